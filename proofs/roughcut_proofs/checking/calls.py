"""Calling a user's function so that whatever it does wrong becomes a finding."""

import inspect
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

from .families import Family, Form, Instance
from .loading import name_of
from .options import FIRST_CALL
from .shadows import plain

FITS_IN_MEMORY = 12
"""A right function may want more memory than there is, but hardly for an input of this size."""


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
    positional = [p.name for p in family.parameters if not p.is_keyword]
    keywords = {p.name: None for p in family.parameters if p.is_keyword}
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


class Pace:
    """How long the calls so far took, so that a slow input can be told from an endless loop."""

    def __init__(self) -> None:
        self.largest: dict[int, tuple[int, float]] = {}  # By segments: most tokens, and seconds.
        self.slowest = 0.0

    def record(self, segments: int, tokens: int, seconds: float) -> None:
        self.slowest = max(self.slowest, seconds)
        if tokens >= self.largest.get(segments, (0, 0))[0]:
            self.largest[segments] = max(tokens, 1), seconds

    def estimate(self, segments: int, tokens: int, *, degree: int) -> float:
        """Seconds, were time polynomial in tokens and steeply exponential in segments."""
        return min(
            (
                seconds
                * min(max(tokens // known, 1), 10**20) ** degree
                * 8 ** min(max(segments - most, 0), 30)
                for most, (known, seconds) in self.largest.items()
            ),
            default=0.0,
        )

    def is_leap(self, segments: int, tokens: int) -> bool:
        """Whether code that visits every token could exhaust the machine before it is stopped."""
        return tokens > 10**5 and self.estimate(segments, tokens, degree=1) > 1


@dataclass
class Caller:
    form: Form
    patience: float  # Seconds allowed for one call.
    budget: float
    announce: Callable[[Instance | None], None] = lambda _: None
    pace: Pace = field(default_factory=Pace)
    called: set[int] = field(default_factory=set)

    def __call__(self, function: Callable[..., Any], family: Family, instance: Instance) -> Any:
        positional, keywords = family.arguments(instance, self.form)
        allowed = self.patience
        if id(function) not in self.called:
            self.called.add(id(function))
            allowed = max(allowed, min(FIRST_CALL * allowed, self.budget))
        started = time.perf_counter()
        try:
            with _alarm(allowed):
                result = function(*positional, **keywords)
        except MemoryError as error:
            if plain(instance["size"]) > FITS_IN_MEMORY:
                raise TooLargeError from None
            raise FindingError(Finding(Fault.CRASH, _crash(function, error))) from None
        except Interrupted as error:
            if self.pace.estimate(*bulk(family, instance), degree=2) * 20 > allowed:
                raise TooLargeError from None
            detail = f"{name_of(function)} was still running after {allowed:g} s{_place(error)}"
            raise FindingError(Finding(Fault.NO_RETURN, detail)) from None
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise FindingError(Finding(Fault.CRASH, _crash(function, error))) from None
        if type(instance["size"]) is int:
            self.pace.record(*bulk(family, instance), time.perf_counter() - started)
        fresh, fresh_keywords = family.arguments(instance, self.form)
        pairs = zip(
            [*fresh, *fresh_keywords.values()], [*positional, *keywords.values()], strict=True
        )
        for parameter, (before, after) in zip(family.parameters, pairs, strict=True):
            if not are_equal(before, after):
                change = f"from {reprlib.repr(before)} to {reprlib.repr(after)}"
                detail = f"{name_of(function)} changed `{parameter.name}` {change}"
                raise FindingError(Finding(Fault.CHANGED_ARGUMENT, detail))
        return result


def are_equal(one: Any, other: Any) -> bool:
    try:
        return bool(one == other)
    except (TypeError, ValueError):  # Arrays compare entry by entry, and then have no truth value.
        return False


def bulk(family: Family, instance: Instance) -> tuple[int, int]:
    """The most segments on any side, and the size."""
    sides = [len(instance[name]) - 1 for name in family.segmentations]
    size: int = plain(instance["size"])
    return max(sides, default=0 if family.unit == "tokens" else size), size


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
