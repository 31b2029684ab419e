"""Checks on the arguments that the rough-set functions share."""

import reprlib
from collections.abc import Iterable, Mapping, Set
from typing import TypeVar

from .errors import InputError

Item = TypeVar("Item")


def described(value: object) -> str:
    """A value and its type, cut short enough for a message."""
    return "None" if value is None else f"the {type(value).__name__} {reprlib.repr(value)}"


def require_set(name: str, value: object) -> None:
    # A list is refused too: read as a set, one label a token would get a plausible, wrong score.
    if not isinstance(value, Set):
        raise InputError(f"{name} must be a set, but is {described(value)}")


def listed(name: str, values: Iterable[Item]) -> list[Item]:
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
