"""Calling a user's function so that whatever it does wrong becomes a finding."""

import gc
import inspect
import math
import reprlib
import signal
import sys
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import deepcopy
from dataclasses import dataclass, field
from enum import StrEnum
from importlib import import_module
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn

from roughcut import InputError
from roughcut.core.interruption import TERMINATIONS
from roughcut_spec import Segmentation

from ...translator.source import own_parameters
from ...verifier.claim import NO_OTHER_ARGUMENTS
from ..forms import Form
from ..loading import name_of
from ..options import FIRST_CALL, FITS_IN_MEMORY, Call, Loss, Options, Watcher
from .domains import LABELS_OF, Domain, Instance
from .kinds import handling
from .pace import Bulk, Pace
from .shadows import plain

Function = Callable[..., Any]

MOST_TOKENS_LISTED = 500_000
"""In a form that has an entry for each token."""
SECONDS_TO_REPLAY = 20
"""Of processor time, for a user's claim on one input."""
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


def parameters_of(function: Any) -> list[inspect.Parameter]:
    if not callable(function):
        raise InputError(f"{reprlib.repr(function)} is not a function")
    # A wrapper speaks for itself, unless it takes whatever it is given.
    own = own_parameters(function)
    if any(each.kind is each.VAR_POSITIONAL for each in own):
        with suppress(ValueError):  # With no signature, the first call will tell.
            return list(inspect.signature(function).parameters.values())
    return own


@dataclass(frozen=True)
class Callee:
    """A function, and how it takes the inputs and the fixed values of these names."""

    function: Function
    domain: Domain
    form: Form
    positional: list[str]
    keywords: list[str] = field(default_factory=list)
    fixed: Mapping[str, Any] = field(default_factory=dict)

    def require_signature(self) -> None:
        signature = inspect.Signature(parameters_of(self.function))
        try:
            signature.bind(*self.positional, **dict.fromkeys(self.keywords))
        except TypeError as error:
            wanted = ", ".join([*self.positional, *["*"] * bool(self.keywords), *self.keywords])
            name, advice = (
                name_of(self.function),
                "; any other parameter needs a default, `set` or `like`",
            )
            raise InputError(
                f"{name} must accept ({wanted}), but: {error}" + advice * ("missing" in str(error))
            ) from None

    @property
    def conventions(self) -> list[str]:
        """What a scope must say of the parameters that have defaults: each is kept, or is not."""
        own = own_parameters(self.function)  # A wrapper may replace the defaults of what it wraps.
        kept = " and ".join(name for name, given in self._options(own) if not given)
        options = self._options(own) + self._options(parameters_of(self.function))
        taken = [f"with {given} passed as {n}" for n, given in options if given not in ("", n)]
        is_open = any(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in own)
        said = f"with the default for {kept}" * bool(kept), NO_OTHER_ARGUMENTS * is_open
        return [*filter(None, said), *dict.fromkeys(taken)]

    def _options(self, parameters: list[inspect.Parameter]) -> list[tuple[str, str]]:
        """Each parameter that has a default, with the name of what it gets, if anything."""
        places = (each.name for each in parameters if each.kind < each.VAR_POSITIONAL)
        named = (each.name for each in parameters if each.kind is not each.POSITIONAL_ONLY)
        filled = dict(zip(places, self.positional, strict=False))
        filled |= {name: name for name in named if name in self.keywords}
        return [(p.name, filled.get(p.name, "")) for p in parameters if p.default is not p.empty]

    def arguments(self, instance: Instance, arrays: bool = False) -> dict[str, Any]:
        """Fresh arguments by name, which the function is free to spoil."""
        if self.form.is_per_token and instance["size"] > MOST_TOKENS_LISTED:
            raise TooLargeError

        def value(name: str) -> Any:
            if name in self.fixed:
                return deepcopy(self.fixed[name])
            if name not in self.domain.segmentations:
                return handling(self.domain.kinds[name]).argument(self.domain.value(instance, name))
            encoded = self.form.of(instance[name], instance.get(LABELS_OF.get(name, "")))
            return import_module("numpy").array(encoded) if arrays else encoded

        return {name: value(name) for name in [*self.positional, *self.keywords]}


class Caller:
    """Calls the user's code within the time that the options allow."""

    def __init__(self, options: Options, watcher: Watcher) -> None:
        self.options, self.watcher = options, watcher
        self.patience = options.call_timeout  # Seconds allowed for one call.
        self.end = time.monotonic() + options.budget
        self.is_replaying = False  # A replay may outlast the budget, since a finding needs it.
        self.pace = Pace()
        self.called: set[int] = set()

    def announce(self, instance: Instance | None) -> None:
        is_plain = instance is None or type(instance["size"]) is int
        self.watcher.calling(instance if is_plain else plain(instance))

    def result(
        self, callee: Callee, instance: Instance, *first: Any, is_subject: bool = True
    ) -> Any:
        """Whatever the function does wrong on the way is raised as a finding."""
        if is_subject:
            self._recall_losses(instance)
        self._require_below_losses(instance)
        arguments = callee.arguments(instance, self.options.arrays)
        positional = [*first, *(arguments[name] for name in callee.positional)]
        keywords = {name: arguments[name] for name in callee.keywords}
        bulk = Bulk.of(callee.domain, instance)
        started, cpu_started = time.perf_counter(), time.process_time()
        result = self._guarded(callee.function, positional, keywords, bulk, is_subject)
        if type(instance["size"]) is int:
            cpu_seconds = time.process_time() - cpu_started
            self.pace.record(bulk, time.perf_counter() - started, cpu_seconds)
        fresh = callee.arguments(instance, self.options.arrays) if is_subject else {}
        for name, before in fresh.items():
            is_input = name not in callee.fixed and not isinstance(before, Segmentation)
            if is_input and not are_equal(_listed(before), _listed(arguments[name])):
                change = f"from {reprlib.repr(before)} to {reprlib.repr(arguments[name])}"
                detail = f"{name_of(callee.function)} changed `{name}` {change}"
                raise FindingError(Finding(Fault.CHANGED_ARGUMENT, detail))
        return result

    def holds(self, condition: Callee, instance: Instance, *first: Any) -> bool:
        """Ask a precondition or a property. Its own errors say nothing about the function."""
        try:
            answer = self.result(condition, instance, *first, is_subject=False)
        except FindingError as error:
            if type(instance["size"]) is not int:  # It may yet work on plain integers.
                raise
            inputs = ", ".join(map(reprlib.repr, condition.arguments(instance).values()))
            raise InputError(f"on {inputs}, {error.finding.detail}") from None
        if type(_listed(answer)) is not bool:
            name, shown = name_of(condition.function), reprlib.repr(plain(answer))
            raise InputError(f"{name} must return True or False, but gave {shown}")
        return bool(answer)

    def require(self, precondition: Callee | None, instance: Instance) -> None:
        was_lost = any(
            not loss.is_excused and loss.instance == plain(instance) for loss in self.watcher.losses
        )
        if precondition and not was_lost and not self.holds(precondition, instance):
            raise NotApplicableError

    def _guarded(
        self,
        function: Function,
        positional: list[Any],
        keywords: dict[str, Any],
        bulk: Bulk,
        is_subject: bool,
    ) -> Any:
        left = math.inf if self.is_replaying else max(self.end - time.monotonic(), 0) + OVERTIME
        due = allowed = self.patience
        if id(function) not in self.called:
            self.called.add(id(function))
            due = FIRST_CALL * self.patience
            allowed = max(allowed, min(due, self.options.budget))
        allowed = min(allowed, left)
        may_be_slow = allowed < self.patience or self.pace.may_exceed(allowed / 20, bulk)
        # A new worker has to warm up anew, so a first call that is cut short cannot be replayed.
        is_cut_short = allowed < due and not self.is_replaying
        self.watcher.timing(Call(allowed, is_subject, may_be_slow or is_cut_short))
        try:
            with alarm(allowed):
                result = function(*positional, **keywords)
                return list(result) if isinstance(result, Iterator) else result
        except MemoryError as error:
            if bulk.amounts[0] > FITS_IN_MEMORY:
                raise TooLargeError from None
            raise FindingError(Finding(Fault.CRASH, _crash(function, error))) from None
        except Interrupted as error:
            if may_be_slow or not is_subject:
                raise TooLargeError from None
            detail = f"{name_of(function)} was still running after {allowed:g} s{_place(error)}"
            raise FindingError(Finding(Fault.NO_RETURN, detail)) from None
        except BaseException as error:
            if isinstance(error, NotApplicableError) or _is_ctrl_c(error):
                raise
            raise FindingError(Finding(Fault.CRASH, _crash(function, error))) from error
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

    def _require_below_losses(self, instance: Instance) -> None:
        for loss in () if self.is_replaying else self.watcher.losses:
            # An input of nearly the same size would be likely to cost a worker too.
            lost = loss.instance["size"]
            if plain(instance["size"]) >= max(lost // 4, min(lost, FITS_IN_MEMORY + 1)):
                raise TooLargeError


def finding_of(loss: Loss) -> Finding:
    return Finding(Fault.CRASH if loss.has_crashed else Fault.NO_RETURN, loss.detail)


def _is_ctrl_c(error: BaseException) -> bool:
    """Code can raise KeyboardInterrupt too. A worker ignores the key, and our handler notes it."""
    handlers = [signal.getsignal(each) for each in (signal.SIGINT, *TERMINATIONS)]
    is_foreign = callable(handlers[0]) and not hasattr(handlers[0], "heard")
    was_heard = any(getattr(each, "heard", 0) for each in handlers)
    return isinstance(error, KeyboardInterrupt) and (was_heard or is_foreign)


def _listed(value: Any) -> Any:
    """numpy's arrays and scalars as Python's own values."""
    return value.tolist() if hasattr(value, "tolist") else value


def are_equal(one: Any, other: Any) -> bool:
    try:
        return bool(one == other)
    except (TypeError, ValueError):  # Arrays compare entry by entry, and then have no truth value.
        return False


def _crash(function: Function, error: BaseException) -> str:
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
def alarm(seconds: float, *, of_processor: bool = False) -> Iterator[None]:
    """Interrupt the block after so long, where signals allow: on Unix, in the main thread."""
    if (
        not hasattr(signal, "setitimer")
        or threading.current_thread() is not threading.main_thread()
    ):
        yield
        return
    clock = signal.ITIMER_PROF if of_processor else signal.ITIMER_REAL
    number = signal.SIGPROF if of_processor else signal.SIGALRM
    tracer, handler = sys.gettrace(), signal.signal(number, _interrupt)
    # In a large process, one search for garbage could use up a short allowance.
    is_paused = of_processor and gc.isenabled()
    timer = signal.setitimer(clock, seconds, 0.05)
    try:
        if is_paused:
            gc.disable()
        yield
    finally:
        signal.setitimer(clock, 0)
        if is_paused:
            gc.enable()
        signal.signal(number, handler)
        signal.setitimer(clock, *timer)
        if sys.gettrace() is not tracer:
            sys.settrace(tracer)


@contextmanager
def replay_limit(values: Mapping[str, Any]) -> Iterator[None]:
    """The solver is good at finding the one input on which a loop never ends."""
    try:
        with alarm(SECONDS_TO_REPLAY, of_processor=True):
            yield
    except Interrupted:
        given = ", ".join(f"{name} = {value!r:.200}" for name, value in values.items())
        raise InputError(
            f"It was stopped after {SECONDS_TO_REPLAY:g} s on {given}, where it may never end"
        ) from None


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
