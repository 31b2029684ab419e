"""The values of flags, as Python's options take them."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import click

from ..core.messages import quoted
from ..files.source import Source

Parser = Callable[[click.Context, click.Parameter, Any], Any]


def parsed_by(parse: Callable[[Any], Any]) -> Parser:
    def callback(_: click.Context, flag: click.Parameter, value: Any) -> Any:
        try:
            return None if value in (None, ()) else parse(value)
        except (ValueError, ZeroDivisionError):
            given = value if isinstance(value, str) else " ".join(value)
            raise click.BadParameter(f"{quoted(given)} is not of the form {flag.metavar}") from None

    return callback


def number(text: str) -> Fraction:
    if "e" in text.lower():  # 1e999999999 would take minutes to write out.
        raise ValueError(text)
    return Fraction(text)


def names(text: str) -> list[str]:
    return [each.strip() for each in text.split(",")]


def column(text: str) -> int | str:
    return int(text) if text.lstrip("+-").isdecimal() else text


def columns(text: str) -> tuple[int | str, int | str]:
    reference, prediction = map(column, names(text))
    return reference, prediction


def groups(texts: Sequence[str]) -> list[list[str]]:
    return [names(text) for text in texts]


def label_map(texts: Sequence[str]) -> dict[str, str]:
    return _unique([(old, new) for text in texts for old, new in _assigned(text)])


def weights(texts: Sequence[str]) -> dict[str, Fraction]:
    return _unique([(label, number(worth)) for text in texts for label, worth in _assigned(text)])


def credit(texts: Sequence[str]) -> dict[tuple[str, str], Fraction]:
    pairs = []
    for text in texts:
        (gold, share), (guess, _) = _assigned(text)
        pairs.append(((gold, guess), number(share)))
    return _unique(pairs)


PARSERS: dict[str, Callable[[Any], Any]] = {
    "NUMBER": number,
    "SECONDS": number,
    "MEASURE,...": names,
    "NAME,...": names,
    "COLUMN": column,
    "REF,PRED": columns,
    "A,B": groups,
    "OLD=NEW": label_map,
    "LABEL=N": weights,
    "REF,PRED=N": credit,
}
"""By the form that the table of options gives for a value."""


def read_label_map(path: Path) -> dict[str, str]:
    """A label and what it becomes, on each line."""
    source = Source(path)
    found: dict[str, str] = {}
    for number, line in source.lines():
        cells = [cell.strip() for cell in line.split("\t" if "\t" in line.strip() else None)]
        if not (cells := list(filter(None, cells))):
            continue
        if len(cells) != 2:
            raise source.error(number, f"expected a label and its new name, found {quoted(line)}")
        if found.setdefault(cells[0], cells[1]) != cells[1]:
            raise source.error(number, f"{quoted(cells[0])} already has another name")
    if not found:
        raise source.error(None, "the label map is empty")
    return found


def _assigned(text: str) -> list[tuple[str, str]]:
    """`A,B=C` gives each of A and B the value C."""
    labels, equals, value = text.rpartition("=")
    if not (equals and value and (all(names(labels)) or not labels.strip())):
        raise ValueError(text)
    return [(label, value.strip()) for label in names(labels)]


def _unique(pairs: Sequence[tuple[Any, Any]]) -> dict[Any, Any]:
    found: dict[Any, Any] = {}
    for key, value in pairs:
        if found.setdefault(key, value) != value:
            raise click.BadParameter(f"{key!r} is given two values")
    return found
