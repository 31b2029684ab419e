"""The settings of `check` and `audit`, with their defaults. This module loads no solver."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from os import PathLike
from typing import Any

from roughcut import InputError

FORMS = ("cuts", "lengths", "spans")
DIRECTIONS = ("error", "similarity")
FIRST_CALL = 5
"""A function's first call may import or compile, and gets this many times the usual time."""


@dataclass(frozen=True, kw_only=True)
class Options:
    form: str = "cuts"
    tolerance: float | None = None
    budget: float = 30
    max_tokens: int | None = None
    max_segments: int = 4
    call_timeout: float = 2
    seed: int = 0

    def __post_init__(self) -> None:
        _require_choice("form", self.form, FORMS)
        _require_number("tolerance", 0 if self.tolerance is None else self.tolerance)
        _require_number("budget", self.budget, above_zero=True)
        _require_number("call_timeout", self.call_timeout, above_zero=True)
        _require_number("max_tokens", 0 if self.max_tokens is None else self.max_tokens, whole=True)
        _require_number("max_segments", self.max_segments, whole=True)
        _require_number("seed", self.seed, whole=True)


@dataclass(frozen=True, kw_only=True)
class CheckOptions(Options):
    like: str | None = None
    store: str | PathLike[str] | None = ".roughcut/counterexamples"


@dataclass(frozen=True, kw_only=True)
class AuditOptions(Options):
    direction: str | None = None
    budget: float = 60
    max_segments: int = 3

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.direction is not None:
            _require_choice("direction", self.direction, DIRECTIONS)


@dataclass(frozen=True)
class Watcher:
    """Who is told of a search's stages, and of each input before the user's code gets it."""

    progress: Callable[[str], None] = lambda _: None
    calling: Callable[[dict[str, Any] | None], None] = lambda _: None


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
