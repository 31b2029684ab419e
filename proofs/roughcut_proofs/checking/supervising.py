"""Running a user's code in a process of its own, for the command line.

Whatever the code prints goes to standard error. If it ends its process, or overstays where no
signal can reach it, a new worker takes over with what was shown so far, and with the input on
which the last one was lost.
"""

import json
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from multiprocessing import resource_tracker
from typing import Any

from roughcut import InputError

from ..workers import end_with_parent
from .options import (
    FITS_IN_MEMORY,
    AuditOptions,
    Call,
    CheckOptions,
    Loss,
    Options,
    VerifyOptions,
    Watcher,
)

LONGEST_SILENCE = 120
"""Seconds without a sign of life outside a call, as while the user's file is imported."""
GRACE = 1
"""Seconds that an overdue call gets to answer the worker's own alarm."""
LONGEST_INPUT = 1 << 22  # As JSON, in bytes.


@dataclass(frozen=True)
class Job:
    """An audit, or with `against` a check. It names functions, since only the worker loads them."""

    address: str
    against: str | None
    options: Options
    precondition: str | None = None
    properties: tuple[str, ...] = ()


@dataclass(frozen=True)
class Answer:
    text: str
    data: dict[str, Any]


@dataclass
class _Handover:
    """What a worker inherits from those before it."""

    scratch: str
    end: float | None = None  # Of the budget, which starts once the user's code is imported.
    records: bytes = pickle.dumps([])  # Left pickled, since their classes would load the solver.
    losses: tuple[Loss, ...] = ()


@dataclass(frozen=True)
class _Progress:
    stage: str
    records: bytes


class _Status:
    """Memory that a worker writes and its supervisor reads, even after the worker's death."""

    def __init__(self, context: Any) -> None:
        self.instance = context.RawArray("c", LONGEST_INPUT)
        self.end = context.RawValue("d", 0)
        self.due = context.RawValue("d", time.monotonic() + LONGEST_SILENCE)
        # Of the call under way. Between calls, nothing that happens is the subject's doing.
        self.seconds = context.RawValue("d", LONGEST_SILENCE)
        self.is_subject, self.may_be_slow = context.RawValue("b"), context.RawValue("b")

    def calling(self, instance: dict[str, Any] | None) -> None:
        if instance is not None:
            self.instance.value = json.dumps(instance).encode()
        self.timing(None)

    def timing(self, call: Call | None) -> None:
        call = call or Call(LONGEST_SILENCE, is_subject=False, may_be_slow=True)
        self.seconds.value, self.is_subject.value, self.may_be_slow.value = call
        self.due.value = time.monotonic() + call.seconds + GRACE


def answer(job: Job, progress: Callable[[str], None]) -> Answer:
    with tempfile.TemporaryDirectory() as scratch:
        handover = _Handover(scratch)
        while isinstance(result := _supervise(job, handover, progress), Loss):
            others = [each for each in handover.losses if each.instance != result.instance]
            earlier = [each for each in handover.losses if each.instance == result.instance]
            if any(each.is_repeated for each in earlier):  # It is not the calls that end workers.
                raise InputError(f"{job.address}: nothing was shown, since {result.detail}")
            handover.losses = (*others, replace(result, is_repeated=bool(earlier)))
        return result


def _supervise(job: Job, handover: _Handover, progress: Callable[[str], None]) -> Answer | Loss:
    context = multiprocessing.get_context("spawn")
    status = _Status(context)
    ours, theirs = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(job, handover, theirs, status))
    exit_status = None
    try:
        with _holding_back_ctrl_c():
            worker.start()
        theirs.close()
        while time.monotonic() < status.due.value:
            try:
                message = ours.recv() if ours.poll(0.1) else None
            except (EOFError, OSError):  # Windows has BrokenPipeError for the end of a pipe.
                worker.join(GRACE)
                exit_status = worker.exitcode
                break
            if isinstance(message, InputError):
                raise message
            if isinstance(message, Answer):
                return message
            if message:
                handover.records = message.records
                progress(message.stage)
    finally:
        if worker.pid:
            worker.kill()
            worker.join()
    handover.end = status.end.value
    return _loss(job, status, exit_status)


def _loss(job: Job, status: _Status, exit_status: int | None) -> Loss:
    if exit_status is None:
        detail = f"it was still running after {status.seconds.value:.3g} s"
    else:
        detail = f"it ended its process with status {exit_status}"
    if not status.instance.value:
        raise InputError(f"{job.address}: while it was being imported, {detail}")
    instance = json.loads(status.instance.value)
    was_killed = exit_status == -9  # As the system does to what takes too much memory.
    has_crashed = exit_status is not None and not was_killed
    is_too_large = was_killed and instance["size"] > FITS_IN_MEMORY
    is_too_slow = status.may_be_slow.value and exit_status is None
    is_excused = not status.is_subject.value or is_too_large or is_too_slow
    return Loss(instance, detail, has_crashed, bool(is_excused))


@contextmanager
def _holding_back_ctrl_c() -> Iterator[None]:
    """A worker inherits this, so that Ctrl-C cannot reach it before it has set it aside."""
    if sys.platform == "win32":
        yield
        return
    resource_tracker.ensure_running()  # Starting it would let the signal through again.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _work(job: Job, handover: _Handover, pipe: Any, status: _Status) -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    end_with_parent(parent.join)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.dont_write_bytecode = True
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = handover.scratch
    message: Answer | InputError
    try:
        message = _run(job, handover, status, pipe.send)
    except InputError as error:
        message = error
    except Exception as error:  # Ours, so it must not be taken for the user's crash.
        traceback.print_exc()
        message = InputError(f"roughcut itself failed, and nothing was shown: {error!r}")
    sys.stderr.flush()
    pipe.send(message)


def _watcher(handover: _Handover, status: _Status, send: Callable[[_Progress], None]) -> Watcher:
    inherited, pickled = iter(pickle.loads(handover.records)), handover.records
    records: list[Any] = []

    def resumed(fresh: Any) -> Any:
        records.append(next(inherited, fresh))
        return records[-1]

    def progress(stage: str) -> None:
        nonlocal pickled
        # A counterexample holds whatever the function returned, and the search is over by then.
        with suppress(pickle.PicklingError, TypeError, AttributeError):
            pickled = pickle.dumps(records)
        status.calling(None)
        send(_Progress(stage, pickled))

    return Watcher(progress, status.calling, status.timing, resumed, handover.losses)


def _run(job: Job, handover: _Handover, status: _Status, send: Callable[[Any], None]) -> Answer:
    # Imported here, so that the supervising process loads no solver.
    from .auditing import audit_measure
    from .comparison import compare
    from .loading import load_function, load_functions
    from .reports import CheckResult
    from .verifying import verification

    others = [job.against] if job.against and ":" in job.against else []
    precondition = load_function(job.precondition) if job.precondition else None
    properties = [load_function(address) for address in job.properties]
    function, *older = load_functions(job.address, *others)
    status.end.value = handover.end or time.monotonic() + job.options.budget
    left = max(status.end.value - time.monotonic(), 1e-9) if handover.end else job.options.budget
    options = replace(job.options, budget=left, precondition=precondition)
    watcher = _watcher(handover, status, send)
    if isinstance(options, AuditOptions):
        audit = audit_measure(function, watcher, replace(options, properties=properties))
        return Answer(str(audit), audit.to_dict())
    assert job.against is not None
    assert isinstance(options, CheckOptions)
    against = older[0] if older else job.against
    if isinstance(options, VerifyOptions):
        verified = verification(function, against, watcher, options)
        return Answer(str(verified), verified.to_dict())
    result = CheckResult(compare(function, against, watcher, options))
    return Answer(str(result), result.to_dict())
