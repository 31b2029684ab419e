"""Running a user's code in a process of its own, for the command line.

Whatever the code prints goes to standard error. If it ends its process, or overstays where no
signal can reach it, a new worker starts again, knowing the input on which the last one was lost.
"""

import ctypes
import json
import mmap
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Self

from roughcut import InputError
from roughcut.core.interruption import GLANCE

from ..workers import Ended, Worker, tell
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
LEAST_BUDGET = 2
"""Seconds that a new worker gets, to show again some of what the lost one had shown."""
LONGEST_INPUT = 1 << 25  # As JSON, in bytes.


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
    losses: tuple[Loss, ...] = ()


class _Status(ctypes.Structure):
    """Memory that a worker writes and its supervisor reads, even after the worker's death."""

    _fields_ = (
        ("instance", ctypes.c_char * LONGEST_INPUT),
        ("end", ctypes.c_double),
        ("due", ctypes.c_double),
        # Of the call under way. Between calls, nothing that happens is the subject's doing.
        ("seconds", ctypes.c_double),
        ("is_subject", ctypes.c_bool),
        ("may_be_slow", ctypes.c_bool),
    )

    @classmethod
    def shared_in(cls, folder: str) -> Self:
        with Path(folder, "status").open("a+b") as file:
            if not file.tell():
                file.truncate(ctypes.sizeof(cls))
            return cls.from_buffer(mmap.mmap(file.fileno(), 0))

    def calling(self, instance: dict[str, Any] | None) -> None:
        if instance is not None:
            self.instance = json.dumps(instance).encode()
        self.timing(None)

    def timing(self, call: Call | None) -> None:
        call = call or Call(LONGEST_SILENCE, is_subject=False, may_be_slow=True)
        self.seconds, self.is_subject, self.may_be_slow = call
        self.due = time.monotonic() + call.seconds + GRACE


def answer(job: Job, progress: Callable[[str], None]) -> Answer:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        handover = _Handover(scratch)
        while isinstance(result := _supervise(job, handover, progress), Loss):
            others = [each for each in handover.losses if each.instance != result.instance]
            earlier = [each for each in handover.losses if each.instance == result.instance]
            if any(each.is_repeated for each in earlier):  # It is not the calls that end workers.
                raise InputError(f"{job.address}: nothing was shown, since {result.detail}")
            handover.losses = (*others, replace(result, is_repeated=bool(earlier)))
        return result


def _supervise(job: Job, handover: _Handover, progress: Callable[[str], None]) -> Answer | Loss:
    status = _Status.shared_in(handover.scratch)
    status.instance = b""
    status.timing(None)
    inbox: SimpleQueue[tuple[Worker, Any]] = SimpleQueue()
    exit_status = None
    with Worker(inbox) as worker:
        worker.call(_work, job, handover)
        while exit_status is None and time.monotonic() < status.due:
            with suppress(Empty):
                match inbox.get(timeout=GLANCE)[1]:
                    case str(stage):
                        progress(stage)
                    case Ended(code):
                        exit_status = code
                    case Answer() as found:
                        return found
                    case error:
                        raise error
    handover.end = status.end
    return _loss(job, status, exit_status)


def _loss(job: Job, status: _Status, exit_status: int | None) -> Loss:
    if exit_status is None:
        detail = f"it was still running after {status.seconds:.3g} s"
    else:
        detail = f"it ended its process with status {exit_status}"
    if not status.instance:
        raise InputError(f"{job.address}: while it was being imported, {detail}")
    instance = json.loads(status.instance)
    was_killed = exit_status == -9  # As the system does to what takes too much memory.
    has_crashed = exit_status is not None and not was_killed
    is_too_large = was_killed and instance["size"] > FITS_IN_MEMORY
    is_too_slow = status.may_be_slow and exit_status is None
    is_excused = not status.is_subject or is_too_large or is_too_slow
    return Loss(instance, detail, has_crashed, bool(is_excused))


def _work(job: Job, handover: _Handover) -> Answer:
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"
    try:
        return _run(job, handover, _Status.shared_in(handover.scratch))
    except InputError:
        raise
    except Exception as error:  # Ours, so it must not be taken for the user's crash.
        traceback.print_exc()
        raise InputError(f"roughcut itself failed, and nothing was shown: {error!r}") from None


def _run(job: Job, handover: _Handover, status: _Status) -> Answer:
    # Imported here, so that the supervising process loads no solver.
    from .functions.checks import Check
    from .functions.proofs import verification
    from .functions.reports import CheckResult
    from .loading import load_function, load_functions
    from .measures.auditing import AuditResult, audit_measure

    sys.dont_write_bytecode = True  # Not before, or our own modules would be compiled on every run.
    others = [job.against] if job.against and ":" in job.against else []
    precondition = load_function(job.precondition) if job.precondition else None
    properties = [load_function(address) for address in job.properties]
    function, *older = load_functions(job.address, *others)
    status.end = handover.end or time.monotonic() + job.options.budget
    left = min(max(status.end - time.monotonic(), LEAST_BUDGET), job.options.budget)
    options = replace(job.options, budget=left, precondition=precondition)

    def progress(stage: str) -> None:
        status.calling(None)
        tell(stage)

    watcher = Watcher(progress, status.calling, status.timing, handover.losses)
    against = older[0] if older else str(job.against)
    result: CheckResult | AuditResult
    match options:
        case AuditOptions():
            result = audit_measure(function, watcher, replace(options, properties=properties))
        case VerifyOptions():
            result = verification(function, against, watcher, options)
        case CheckOptions():
            result = CheckResult(Check.of(function, against, options, watcher).searched())
    return Answer(str(result), result.to_dict())
