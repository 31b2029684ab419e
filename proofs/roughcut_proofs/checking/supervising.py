"""Running a user's code in a process of its own, for the command line.

Whatever the code prints goes to standard error. If it ends its process, or hangs where no signal
can reach it, the input that it was given is still known, and becomes the finding.
"""

import json
import multiprocessing
import os
import sys
import tempfile
import time
import traceback
import warnings
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from roughcut import InputError

from .options import FIRST_CALL, AuditOptions, CheckOptions, Options, Watcher

SECONDS_TO_START = 120
LARGE = 10**5  # Tokens on which a right function may be too slow, or be killed for its memory.
LONGEST_INPUT = 1 << 16  # As JSON, in bytes.


@dataclass(frozen=True)
class Job:
    """An audit, or with `against` a check. It names functions, since only the worker loads them."""

    address: str
    against: str | None
    options: Options
    only: dict[str, Any] | None = None  # Try this input and no other.
    loss: "Loss | None" = None  # Call nothing, and report this.


@dataclass(frozen=True)
class Answer:
    text: str
    data: dict[str, Any]


@dataclass(frozen=True)
class Loss:
    """A worker that died or fell silent, and the input that it last announced."""

    instance: dict[str, Any] | None
    has_crashed: bool  # As opposed to being stopped, by us or by the system.
    detail: str
    is_repeatable: bool = False


def answer(job: Job, progress: Callable[[str], None]) -> Answer:
    loss = _supervise(job, progress)
    if isinstance(loss, Answer):
        return loss
    if loss.instance is None:
        raise InputError(f"{job.address}: while it was being imported, {loss.detail}")
    if job.against is None:
        raise InputError(f"{job.address} cannot be audited: on {loss.instance}, {loss.detail}")
    if loss.has_crashed or loss.instance["size"] < LARGE:
        progress("replaying")
        again = _supervise(replace(job, only=loss.instance), progress)
        loss = replace(loss, is_repeatable=isinstance(again, Loss))
    report = _supervise(replace(job, loss=loss), progress)
    if isinstance(report, Loss):
        raise InputError(f"{job.address}: while it was being imported, {report.detail}")
    return report


def _supervise(job: Job, progress: Callable[[str], None]) -> Answer | Loss:
    context = multiprocessing.get_context("spawn")
    latest: Any = context.RawArray("c", LONGEST_INPUT)
    calls: Any = context.RawValue("q", 0)
    ours, theirs = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(job, theirs, latest, calls))
    worker.start()
    theirs.close()
    # The worker also reports between the solver's queries, each of which has a shorter limit.
    allowed, seen, since = FIRST_CALL * job.options.call_timeout + 10, 0, time.monotonic()
    try:
        while time.monotonic() - since < (allowed if seen else SECONDS_TO_START):
            if ours.poll(0.1):
                message = ours.recv()
                if isinstance(message, InputError):
                    raise message
                if isinstance(message, Answer):
                    return message
                progress(message)
            if calls.value != seen:
                seen, since = calls.value, time.monotonic()
        has_crashed, detail = False, f"it was stopped after {time.monotonic() - since:.0f} s"
    except EOFError:
        worker.join()
        has_crashed = worker.exitcode != -9
        detail = f"it ended its process with status {worker.exitcode}"
    finally:
        worker.kill()
        worker.join()
    return Loss(json.loads(latest.value or "null"), has_crashed, detail)


def _work(job: Job, pipe: Any, latest: Any, calls: Any) -> None:
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.dont_write_bytecode = True
    warnings.formatwarning = lambda message, *_, **__: f"warning: {message}\n"

    def calling(instance: dict[str, Any] | None) -> None:
        if instance is not None:
            latest.value = json.dumps(instance).encode()
        calls.value += 1

    message: Answer | InputError
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["HYPOTHESIS_STORAGE_DIRECTORY"] = scratch
        try:
            message = _run(job, pipe.send, calling)
        except InputError as error:
            message = error
        except Exception as error:  # Ours, so it must not be taken for the user's crash.
            traceback.print_exc()
            message = InputError(f"roughcut itself failed, and nothing was shown: {error!r}")
    sys.stderr.flush()
    pipe.send(message)


def _run(job: Job, progress: Callable[[str], None], calling: Callable[[Any], None]) -> Answer:
    # Imported here, so that the supervising process loads no solver.
    from .auditing import audit_measure
    from .calls import Fault, Finding
    from .comparison import compare
    from .loading import load_functions
    from .reports import CheckResult
    from .trials import Counterexample, Outcome

    others = [job.against] if job.against and ":" in job.against else []
    function, *older = load_functions(job.address, *others)
    watcher, known = Watcher(progress, calling), None
    if isinstance(job.options, AuditOptions):
        audit = audit_measure(function, watcher, job.options)
        return Answer(str(audit), audit.to_dict())
    assert job.against is not None
    assert isinstance(job.options, CheckOptions)
    if (loss := job.loss) and loss.instance:
        known = Outcome(obstacle=f"on {loss.instance}, {loss.detail}", ran_out_of_time=True)
        if loss.has_crashed or loss.is_repeatable:
            finding = Finding(Fault.CRASH if loss.has_crashed else Fault.NO_RETURN, loss.detail)
            found = Counterexample(loss.instance, finding, "cases tried", False, loss.is_repeatable)
            known = Outcome(counterexample=found)
    against = older[0] if older else job.against
    result = CheckResult(compare(function, against, watcher, job.options, job.only, known))
    return Answer(str(result), result.to_dict())
