"""What a word needs in order to have a value, such as a divisor that is not zero.

On plain values a requirement that is not met raises an error. On symbolic ones nobody can tell
yet, so it is noted, to be proved or to have a way to break it searched for.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, Protocol, TypeVar

T = TypeVar("T")


class Notes(Protocol):
    def note(self, condition: bool) -> None: ...

    def only_if(self, condition: bool, compute: Callable[..., Any], *arguments: Any) -> Any: ...


_notes: ContextVar[Notes | None] = ContextVar("requirements", default=None)


@contextmanager
def noting(notes: Notes | None) -> Iterator[None]:
    """Tell these notes the requirements of all that is computed meanwhile."""
    token = _notes.set(notes)
    try:
        yield
    finally:
        _notes.reset(token)


def note(condition: bool) -> None:
    """Record what an operation on symbolic values requires."""
    if condition is not True and (notes := _notes.get()):
        notes.note(condition)


def unmet(condition: bool) -> bool:
    """Whether a requirement is plainly false, so that the caller must raise an error."""
    if type(condition) is not bool:
        note(condition)
    return condition is False


def only_if(condition: bool, compute: Callable[..., T], *arguments: Any) -> T:
    """Compute something that plain values would skip unless the condition held."""
    if condition is True or (notes := _notes.get()) is None:
        return compute(*arguments)
    value: T = notes.only_if(condition, compute, *arguments)
    return value
