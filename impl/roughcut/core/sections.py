"""One part of a report. Its sum, its JSON and its validation follow from its fields."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from typing import Any, ClassVar, Self

import msgspec

from .errors import InputError
from .shapes import shaped


@dataclass
class Section:
    """Fields are what adds up over shards: counts, and lists, dicts and sections of them."""

    derived: ClassVar[tuple[str, ...]] = ()
    """The properties that the JSON has too, such as ratios."""

    def __add__(self, other: Self) -> Self:
        names = (each.name for each in fields(self))
        sums = {name: added(getattr(self, name), getattr(other, name)) for name in names}
        return replace(self, **sums)

    def to_dict(self) -> dict[str, Any]:
        names = [*(each.name for each in fields(self)), *self.derived]
        return {name: _as_json(getattr(self, name)) for name in names}

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        return shaped(saved, cls)

    def relocated(self, moved: Callable[[str], str]) -> Self:
        """With `moved` applied to each location, for a batch that comes after others."""
        return self


def added(one: Any, other: Any) -> Any:
    """An unknown count leaves the sum unknown. A text names a policy, which must be the same."""
    if one is None or other is None:
        return None
    if isinstance(one, dict):
        shared = {key: added(one[key], other[key]) for key in one if key in other}
        return type(one)({**one, **other, **shared})
    if not isinstance(one, str):
        return one + other
    if one != other:
        raise InputError(f"one report has {one!r} where the other has {other!r}")
    return one


def _as_json(value: Any) -> Any:
    if isinstance(value, Section):
        return value.to_dict()
    if isinstance(value, list):
        return list(map(_as_json, value))
    return float(value) if isinstance(value, Fraction) else msgspec.to_builtins(value)
