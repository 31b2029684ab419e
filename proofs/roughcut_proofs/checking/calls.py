"""Calling a user's function so that whatever it does wrong becomes a finding."""

import inspect
import math
import reprlib
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from roughcut import InputError

from .families import Family, Instance
from .forms import Form
from .loading import name_of
from .options import FIRST_CALL, FITS_IN_MEMORY, Call, Loss, Options, Watcher
from .pace import Pace, bulk
from .shadows import plain

MOST_TOKENS_LISTED = 500_000
"""In a form that has an entry for each token."""
OVERTIME = 2
"""Seconds past the budget in which the call under way may still finish."""


class Fault(StrEnum):
    WRONG_VALUE = "wrong value"
    WRONG_TYPE = "wrong type"
    CRASH = "crash"
    NO_RETURN = "does not return"
    CHANGED_ARGUMENT = "changed argument"


@dataclass(frozen=True)
class Finding:
    fault: Fault
    detail: str
    values: dict[str, Any] = field(default_factory=dict)


class FindingError(Exception):
    def __init__(self, finding: Finding) -> None:
        self.finding = finding


class TooLargeError(Exception):
    """The function ran out of time or memory on an input where it well might: no finding."""


class NotApplicableError(Exception):
    """The question does not arise on this input, which therefore shows nothing."""


class Interrupted(BaseException):  # Not an Exception, which the user's code might catch.
    pass


def require_signature(function: Callable[..., Any], family: Family) -> None:
    if not callable(function):
        raise InputError(f"{reprlib.repr(function)} is not a function")
    passed = [each.name for each in family.parameters if not each.is_in_tags]
    positional, keywords = family.split({name: name for name in passed})
    try:
        # A wrapper speaks for itself, unless it takes whatever it is given.
        own = inspect.signature(function, follow_wrapped=False)
        passes_on = any(p.kind is p.VAR_POSITIONAL for p in own.parameters.values())
        (inspect.signature(function) if passes_on else own).bind(*positional, **keywords)
    except TypeError as error:
        wanted = ", ".join([*positional, *(["*", *keywords] if keywords else [])])
        raise InputError(f"{name_of(function)} must accept ({wanted}), but: {error}") from None
    except ValueError:  # Some compiled functions publish no signature; the first call will tell.
        return


class Caller:
    """Calls the user's code in its form, and within the time that the options allow."""

    def __init__(self, options: Options, watcher: Watcher) -> None:
        self.options, self.watcher, self.announce = options, watcher, watcher.calling
        self.form, self.arrays = Form(options.form), options.arrays
        self.patience = options.call_timeout  # Seconds allowed for one call.
        self.end = time.monotonic() + options.budget
        self.is_replaying = False  # A replay may outlast the budget, since a finding needs it.
        self.pace = Pace()
        self.called: set[int] = set()

    def __call__(self, function: Callable[..., Any], family: Family, instance: Instance) -> Any:
        """The function's result. Whatever it does wrong on the way is raised as a finding."""
        self._recall_losses(instance)
        arguments = self.arguments(family, instance)
        positional, keywords = family.split(arguments)
        scale = bulk(family, instance)
        started, cpu_started = time.perf_counter(), time.process_time()
        result = self._guarded(function, positional, keywords, scale, is_subject=True)
        if type(instance["size"]) is int:
            cpu_seconds = time.process_time() - cpu_started
            self.pace.record(*scale, time.perf_counter() - started, cpu_seconds)
        for name, before in self.arguments(family, instance).items():
            if not are_equal(_listed(before), _listed(arguments[name])):
                change = f"from {reprlib.repr(before)} to {reprlib.repr(arguments[name])}"
                detail = f"{name_of(function)} changed `{name}` {change}"
                raise FindingError(Finding(Fault.CHANGED_ARGUMENT, detail))
        return result

    def holds(
        self, condition: Callable[..., Any], family: Family, instance: Instance, *first: Any
    ) -> bool:
        """Ask a precondition or a property. Its own errors say nothing about the function."""
        self._require_below_losses(instance)
        positional, keywords = family.split(self.arguments(family, instance))
        scale, given = bulk(family, instance), [*first, *positional]
        cpu_started = time.process_time()
        try:
            answer = self._guarded(condition, given, keywords, scale, is_subject=False)
        except FindingError as error:
            if type(instance["size"]) is not int:  # It may yet work on plain integers.
                raise
            inputs = ", ".join(map(reprlib.repr, positional))
            raise InputError(f"on {inputs}, {error.finding.detail}") from None
        self.pace.slowest = max(self.pace.slowest, time.process_time() - cpu_started)
        if type(_listed(answer)) is not bool:
            shown = reprlib.repr(plain(answer))
            raise InputError(f"{name_of(condition)} must return True or False, but gave {shown}")
        return bool(answer)

    def require_precondition(self, family: Family, instance: Instance) -> None:
        precondition = self.options.precondition
        was_lost = any(
            not loss.is_excused and loss.instance == plain(instance) for loss in self.watcher.losses
        )
        if precondition and not was_lost and not self.holds(precondition, family, instance):
            raise NotApplicableError

    def arguments(self, family: Family, instance: Instance) -> dict[str, Any]:
        if self.form.is_per_token and instance["size"] > MOST_TOKENS_LISTED:
            raise TooLargeError
        return family.arguments(instance, self.form, self.arrays)

    def _guarded(
        self,
        function: Callable[..., Any],
        positional: list[Any],
        keywords: dict[str, Any],
        scale: tuple[int, int],
        *,
        is_subject: bool,
    ) -> Any:
        left = math.inf if self.is_replaying else max(self.end - time.monotonic(), 0) + OVERTIME
        due = allowed = self.patience
        if id(function) not in self.called:
            self.called.add(id(function))
            due = FIRST_CALL * self.patience
            allowed = max(allowed, min(due, self.options.budget))
        allowed = min(allowed, left)
        may_be_slow = allowed < self.patience or self.pace.estimate(*scale, degree=2) * 20 > allowed
        # A new worker has to warm up anew, so a first call that is cut short cannot be replayed.
        is_cut_short = allowed < due and not self.is_replaying
        self.watcher.timing(Call(allowed, is_subject, may_be_slow or is_cut_short))
        try:
            with _alarm(allowed):
                return function(*positional, **keywords)
        except MemoryError as error:
            if scale[1] > FITS_IN_MEMORY:
                raise TooLargeError from None
            raise FindingError(Finding(Fault.CRASH, _crash(function, error))) from None
        except Interrupted as error:
            if may_be_slow or not is_subject:
                raise TooLargeError from None
            detail = f"{name_of(function)} was still running after {allowed:g} s{_place(error)}"
            raise FindingError(Finding(Fault.NO_RETURN, detail)) from None
        except (KeyboardInterrupt, NotApplicableError):
            raise
        except BaseException as error:
            raise FindingError(Finding(Fault.CRASH, _crash(function, error))) from None
        finally:
            self.watcher.timing(None)

    def _recall_losses(self, instance: Instance) -> None:
        """What ended two workers is a finding, and must not end a third."""
        for loss in self.watcher.losses:
            if loss.instance == plain(instance):
                if loss.is_excused:
                    raise TooLargeError
                if loss.is_repeated:
                    raise FindingError(finding_of(loss))
        self._require_below_losses(instance)

    def _require_below_losses(self, instance: Instance) -> None:
        for loss in () if self.is_replaying else self.watcher.losses:
            # An input of nearly the same size would be likely to cost a worker too.
            lost = loss.instance["size"]
            if plain(instance["size"]) >= max(lost // 4, min(lost, FITS_IN_MEMORY + 1)):
                raise TooLargeError


def finding_of(loss: Loss) -> Finding:
    return Finding(Fault.CRASH if loss.has_crashed else Fault.NO_RETURN, loss.detail)


def _listed(value: Any) -> Any:
    """numpy's arrays and scalars as Python's own values."""
    return value.tolist() if hasattr(value, "tolist") else value


def are_equal(one: Any, other: Any) -> bool:
    try:
        return bool(one == other)
    except (TypeError, ValueError):  # Arrays compare entry by entry, and then have no truth value.
        return False


def _crash(function: Callable[..., Any], error: BaseException) -> str:
    message = " ".join(str(error).split())[:200]
    return (
        f"{name_of(function)} raised {type(error).__name__}{_place(error)}"
        + f": {message}" * bool(message)
    )


def _place(error: BaseException) -> str:
    """The last line reached in the user's own file."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename != __file__]
    own = [frame for frame in frames if frame.filename == frames[0].filename]
    return f" at {Path(own[-1].filename).name}:{own[-1].lineno}" if own else ""


@contextmanager
def _alarm(seconds: float) -> Iterator[None]:
    """Interrupt the block after so long, where signals allow: on Unix, in the main thread."""
    if (
        not hasattr(signal, "setitimer")
        or threading.current_thread() is not threading.main_thread()
    ):
        yield
        return
    tracer, handler = sys.gettrace(), signal.signal(signal.SIGALRM, _interrupt)
    timer = signal.setitimer(signal.ITIMER_REAL, seconds, 0.05)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, handler)
        signal.setitimer(signal.ITIMER_REAL, *timer)
        if sys.gettrace() is not tracer:
            sys.settrace(tracer)


def _interrupt(_: int, frame: FrameType | None) -> None:
    if frame is None or frame.f_globals.get("__name__") in (
        __name__,
        "contextlib",
        "signal",
        "enum",
    ):
        return  # The call is already over.

    def again(_: FrameType, event: str, __: object) -> Any:
        return _raise() if event == "line" else again

    # A bare `except:` would swallow the first interruption; its own line gets a second one.
    sys.settrace(lambda *_: None)
    frame.f_trace = again
    _raise()


def _raise() -> NoReturn:
    raise Interrupted
