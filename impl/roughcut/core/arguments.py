"""Checks on the arguments of public functions."""

import operator
import reprlib
from collections.abc import Iterable, Mapping, Set
from contextlib import suppress
from numbers import Integral
from typing import Any, TypeVar

from .errors import InputError

Entry = TypeVar("Entry")


def described(value: object) -> str:
    """A value and its type, cut short enough for a message."""
    return "None" if value is None else f"the {type(value).__name__} {reprlib.repr(value)}"


def require_set(name: str, value: object) -> None:
    # A list is refused too: read as a set, one label a token would get a plausible, wrong score.
    if not isinstance(value, Set):
        raise InputError(f"{name} must be a set, but is {described(value)}")


def listed(name: str, values: Iterable[Entry]) -> list[Entry]:
    """The values as a list, so that an iterator can be read twice."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list, but is {described(values)}")
    return list(values)


def require_within(name: str, members: Set[object], universe: Set[object], *, outside: str) -> None:
    """Refuse members that the universe lacks; `outside` words that for the message."""
    if strays := [member for member in members if member not in universe]:
        raise InputError(f"{name} holds {one_of(strays)}, which is {outside}")


def one_of(members: Iterable[object]) -> str:
    """Name a member, and the same one on every run, whatever order hashing gives."""
    return min(map(repr, members))


def as_sequence(values: Any, name: str, *, of: str) -> list[Any] | tuple[Any, ...]:
    """The entries of `values`, an array's as plain Python values. Errors call it `name`."""
    if type(values) is list or type(values) is tuple:
        return values
    # Sets and mappings have no order to rely on, and a string is likelier one value than many.
    if not isinstance(values, Iterable) or isinstance(
        values, (str, bytes, bytearray, Set, Mapping)
    ):
        raise InputError(f"{name} must be a sequence of {of}, not {type(values).__name__}")
    dimensions = getattr(values, "ndim", 1)
    if dimensions != 1:
        raise InputError(f"{name} has {dimensions} dimensions, but must have 1")
    # `tolist` would pass numpy's dates and durations off as integers.
    holds_times = getattr(getattr(values, "dtype", None), "kind", None) in ("m", "M")
    if hasattr(values, "tolist") and not holds_times:
        return list(values.tolist())
    return list(values)


def is_integer(value: Any) -> bool:
    """Whether `value` can count tokens. Booleans and numpy's durations are `Integral`, too."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        return False
    try:
        operator.index(value)
    except TypeError:
        return False
    return True


def unfit_as_key(value: object) -> str | None:
    """What a value must be, and is not, to be grouped with its equals in a dict."""
    try:
        hash(value)
    except TypeError:
        return "hashable"
    with suppress(TypeError):  # pandas' missing value is neither equal nor unequal.
        if value == value:
            return None
    # A dict would match NaN by identity, and the result would depend on it.
    return "equal to itself; write a missing value as None"
