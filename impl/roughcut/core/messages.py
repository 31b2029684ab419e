"""Users' file names and text in messages: shown, and never sent to the terminal as commands."""

from pathlib import Path


def location(path: Path | str, line: int | None = None) -> str:
    """`file:line`."""
    name = printable(str(path))
    return name if line is None else f"{name}:{line}"


def quoted(text: str) -> str:
    """A piece of a file: escaped, and cut short."""
    return repr(text) if len(text) <= 60 else f"{text[:60]!r}..."


def printable(text: str) -> str:
    """The text on one line, with each control or invisible character as its escape."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else repr(each)[1:-1] for each in text)


def counted(count: int, noun: str) -> str:
    """`1 span`, `1,200 spans`."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
