"""The mark on a definition that lets a written proof apply it to symbolic values."""

import operator
from collections.abc import Callable
from contextvars import ContextVar
from functools import cached_property, wraps
from types import FunctionType
from typing import Any, TypeVar, cast

Marked = TypeVar("Marked", bound=Callable[..., Any])

readers: list[Callable[..., Any]] = []
"""The translator, once the proofs are loaded."""
is_plain: ContextVar[bool] = ContextVar("is_plain", default=False)
"""Set where no value is symbolic, so that none need be looked at."""


def definition(marked: Marked) -> Marked:
    """On plain values a function or a method just runs. On symbolic ones its source is read."""
    if not isinstance(marked, type):
        return cast(Marked, _dispatching(marked, marked))
    for name, member in list(vars(marked).items()):
        match member:
            case property():
                setattr(marked, name, property(_dispatching(member.fget, member.fget)))
            case cached_property():
                member.func = _dispatching(member.func, member.func)
            case staticmethod():
                setattr(marked, name, staticmethod(definition(member.__func__)))
            case FunctionType() if name == "__eq__":
                setattr(marked, name, _dispatching(member, operator.eq))
                setattr(marked, "__ne__", _dispatching(object.__ne__, operator.ne))  # noqa: B010
            case FunctionType() if member.__code__.co_filename != "<string>" and name != "__repr__":
                setattr(marked, name, definition(member))
    return marked


def _dispatching(function: Any, meaning: Any) -> Callable[..., Any]:
    @wraps(function)
    def applied(*given: Any, **named: Any) -> Any:
        if is_plain.get() or not readers:
            return function(*given, **named)
        return readers[0](meaning, given, named)

    return applied
