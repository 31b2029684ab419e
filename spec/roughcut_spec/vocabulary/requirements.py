"""What a text needs in order to have a value, such as a divisor that is not zero.

On plain values a requirement that is not met raises an error. On unknowns nobody can tell yet, so
it is noted, for the verifier to prove or to search for a way to break.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any, TypeVar

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Requirement:
    guards: tuple[bool, ...]  # Plain values reach the operation only if all of these hold.
    condition: bool


@dataclass
class _Notes:
    requirements: list[Requirement]
    guards: list[bool] = field(default_factory=list)


_notes: ContextVar[_Notes | None] = ContextVar("requirements", default=None)


@contextmanager
def noting(requirements: list[Requirement] | None) -> Iterator[None]:
    """Add to this list the requirements of all that is computed meanwhile."""
    token = _notes.set(None if requirements is None else _Notes(requirements))
    try:
        yield
    finally:
        _notes.reset(token)


def is_noting() -> bool:
    return _notes.get() is not None


def note(condition: bool) -> None:
    """Record what an operation on unknowns requires."""
    if condition is not True and (notes := _notes.get()):
        notes.requirements.append(Requirement(tuple(notes.guards), condition))


def unmet(condition: bool) -> bool:
    """Whether a requirement is plainly false, so that the caller must raise an error."""
    if type(condition) is not bool:
        note(condition)
    return condition is False


def only_if(condition: bool, compute: Callable[..., T], *arguments: Any) -> T:
    """Compute something that plain values would skip unless the condition held."""
    if condition is True or (notes := _notes.get()) is None:
        return compute(*arguments)
    notes.guards.append(condition)
    try:
        return compute(*arguments)
    finally:
        notes.guards.pop()
