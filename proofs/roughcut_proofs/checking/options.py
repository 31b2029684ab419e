"""The settings of `check` and `audit`, with their defaults. This module loads no solver."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from importlib.util import find_spec
from os import PathLike
from typing import Any, NamedTuple

from roughcut import InputError

from .forms import Form

FORMS = tuple(map(str, Form))
DIRECTIONS = ("error", "similarity")
FIRST_CALL = 5
"""A function's first call may import or compile, and gets this many times the usual time."""
FITS_IN_MEMORY = 12
"""A right function may want more memory than there is, but hardly for an input of this size."""


@dataclass(frozen=True, kw_only=True)
class Options:
    form: str = "cuts"
    arrays: bool = False
    precondition: Callable[..., Any] | None = None
    tolerance: float | None = None
    budget: float = 30
    max_tokens: int | None = None
    min_tokens: int = 0  # Without `max_tokens`, the small cases go at least this far.
    max_segments: int = 4
    call_timeout: float = 2
    seed: int = 0

    def __post_init__(self) -> None:
        _require_choice("form", self.form, FORMS)
        if self.arrays and self.form in (Form.BOUNDARY_STRING, Form.SEGMENTATION):
            raise InputError(f"a {self.form} is no array: for one, use boundaries or cuts")
        if self.arrays and not find_spec("numpy"):
            raise InputError("arrays need numpy: run pip install numpy")
        _require_number("tolerance", 0 if self.tolerance is None else self.tolerance)
        _require_number("budget", self.budget, above_zero=True)
        _require_number("call_timeout", self.call_timeout, above_zero=True)
        _require_number("max_tokens", 0 if self.max_tokens is None else self.max_tokens, whole=True)
        for name in "min_tokens", "max_segments", "seed":
            _require_number(name, getattr(self, name), whole=True)


@dataclass(frozen=True, kw_only=True)
class CheckOptions(Options):
    like: str | None = None
    store: str | PathLike[str] | None = ".roughcut/counterexamples"
    tags: str | None = None
    types: Sequence[str] | None = None  # Or one string, with commas.
    well_formed: bool = False
    set: Mapping[str, Any] | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.set, Mapping | None):
            raise InputError("set must map the names of parameters to their values")


@dataclass(frozen=True, kw_only=True)
class VerifyOptions(CheckOptions):
    invariants: Sequence[str] = ()
    rounds_left: Sequence[str] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        for name, texts in {"invariants": self.invariants, "rounds_left": self.rounds_left}.items():
            if not isinstance(texts, list | tuple) or not all(type(t) is str for t in texts):
                raise InputError(f"{name} must be a list of strings")


@dataclass(frozen=True, kw_only=True)
class AuditOptions(Options):
    direction: str | None = None
    properties: Sequence[Callable[..., Any]] = ()
    budget: float = 60
    max_segments: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.direction is not None:
            _require_choice("direction", self.direction, DIRECTIONS)
        if not isinstance(self.properties, list | tuple):
            raise InputError("properties must be a list of functions")


class Call(NamedTuple):
    """A call of the user's code that is about to be made."""

    seconds: float  # How long it may take.
    is_subject: bool  # It calls what is being checked, and no precondition or property.
    may_be_slow: bool  # A right function too might run out of time here.


@dataclass(frozen=True)
class Loss:
    """A worker that died or had to be killed, and the input that it last announced."""

    instance: dict[str, Any]
    detail: str
    has_crashed: bool  # As opposed to being stopped, by us or by the system.
    is_excused: bool  # A right function might have done the same, so it is no finding.
    is_repeated: bool = False


@dataclass(frozen=True)
class Watcher:
    """What a search tells the process that supervises it, and learns from it."""

    progress: Callable[[str], None] = lambda _: None
    # Each input, before the user's code gets it; or None, as a sign of life.
    calling: Callable[[dict[str, Any] | None], None] = lambda _: None
    # Each call as it starts, and None once it is over.
    timing: Callable[[Call | None], None] = lambda _: None
    losses: tuple[Loss, ...] = ()


def _require_choice(name: str, value: object, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise InputError(f"{name} is {value!r}, but must be one of {', '.join(choices)}")


def _require_number(
    name: str, value: Any, *, above_zero: bool = False, whole: bool = False
) -> None:
    is_number = type(value) is int or (type(value) is float and not whole and math.isfinite(value))
    if not is_number or value < 0 or (above_zero and value == 0):
        kind = "an integer" if whole else "a finite number"
        raise InputError(
            f"{name} is {value!r}, but must be {kind} {'above' if above_zero else 'from'} 0"
        )
