"""How a message names an option: as a keyword in Python, and as a flag on the command line."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from shlex import quote

_SHORT_FLAGS = {"label_map": "--map", "weights": "--weight"}
_is_command_line = ContextVar("is_command_line", default=False)


def flag_of(name: str) -> str:
    return _SHORT_FLAGS.get(name) or f"--{name.replace('_', '-')}"


def spelt(name: str, value: str | int | Mapping[str, str] | None = None) -> str:
    """An option, and perhaps its value, as the user would write them.

    >>> advice = [("scheme", "plain"), ("header", True), ("label_map", {"0": "O"})]
    >>> [spelt(*each) for each in advice]
    ["scheme='plain'", 'header=True', "label_map={'0': 'O'}"]
    >>> with on_the_command_line():
    ...     [spelt(*each) for each in advice]
    ['--scheme plain', '--header', '--map 0=O']
    """
    if not _is_command_line.get():
        return name if value is None else f"{name}={value!r}"
    if value is None or value is True:
        return flag_of(name)
    words = map("=".join, value.items()) if isinstance(value, Mapping) else [str(value)]
    return " ".join(f"{flag_of(name)} {quote(word)}" for word in words)


@contextmanager
def on_the_command_line() -> Iterator[None]:
    before = _is_command_line.set(True)
    try:
        yield
    finally:
        _is_command_line.reset(before)
