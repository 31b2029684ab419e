"""The error that roughcut raises for what a caller passes in."""

from collections.abc import Callable
from typing import Any, TypeVar

Content = TypeVar("Content")


class InputError(ValueError):
    """An argument or a file that cannot be scored. The message says which, where and why."""


class NotUnderstoodError(InputError):
    """What may be sound, in a form that is not read. Skipping it would flatter a system."""


class PlainError(InputError):
    """One that owes nothing to a guess about the input, so its message names none."""


def caught(read: Callable[..., Content], *arguments: Any) -> Content | InputError:
    """What is read, or else the error, for a caller that may go on past damage."""
    try:
        return read(*arguments)
    except InputError as error:
        return error
