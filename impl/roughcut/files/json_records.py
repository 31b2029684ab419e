"""A file of JSON records: one to a line, spread over lines, or the items of one array."""

from collections.abc import Callable, Iterator
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple

from ..core.errors import InputError, caught
from .in_memory import RecordsInMemory
from .json_text import DEEPEST, brackets, filled_lines, parse_json
from .source import LONGEST_TEXT, Source

_Line = tuple[int, str]


class JsonRecord(NamedTuple):
    location: str
    """With its index from 0, if it is in memory or shares its line with another record."""

    line: int | None
    """None unless it has the line to itself."""

    value: Any
    """Or the InputError that says why the line is not JSON."""


def json_records(source: Source, is_array: Callable[[list[Any]], bool]) -> Iterator[JsonRecord]:
    """Each record. Only a file with one to a line is streamed, and survives a damaged line.

    If the file is a single list, `is_array` says whether it holds records or is itself one.
    """
    if isinstance(source, RecordsInMemory):
        yield from (
            JsonRecord(f"{source.name}[{at}]", None, each)
            for at, each in enumerate(source.values())
        )
        return
    lines = filled_lines(source)
    opening = list(islice(lines, 3))
    lines = chain(opening, lines)
    if len(opening) > 1 and _has_a_value_a_line(opening, source):
        for number, line in lines:
            yield JsonRecord(
                source.location(number), number, caught(parse_json, line, source, number)
            )
        return
    pieces = list(_top_level_pieces(_joined(lines, source)))
    for number, text in pieces:
        value = parse_json(text, source, number)
        if len(pieces) == 1 and isinstance(value, list) and _holds_records(value, is_array):
            yield from _items(value, text, source, number)
        else:
            yield JsonRecord(source.location(number), number, value)


def _has_a_value_a_line(opening: list[_Line], source: Source) -> bool:
    """Inside a larger value, no whole value is on the first or last line, or follows another."""
    first, *others = (
        not isinstance(caught(parse_json, line, source, number), InputError)
        for number, line in opening
    )
    return first or all(others)


def _joined(lines: Iterator[_Line], source: Source) -> str:
    """The lines as one text, each on the line that it had in the file."""
    parts, previous, size = [], 1, 0
    for number, line in lines:
        parts.append("\n" * (number - previous) + line)
        previous, size = number, size + len(parts[-1])
        if size > LONGEST_TEXT:
            cause = f"the file is longer than {LONGEST_TEXT:,} characters; put a record to a line"
            raise source.error(None, cause)
    return "".join(parts)


def _top_level_pieces(text: str) -> Iterator[_Line]:
    """The text cut after each outermost value, with the line on which each piece starts."""
    # Past the limit on nesting, or after a stray bracket, the parser will refuse the rest.
    sound = takewhile(lambda bracket: 1 <= bracket[1] <= DEEPEST, brackets(text))
    ends = (position + 1 for position, depth, opens in sound if depth == 1 and not opens)
    start, number = 0, 1
    for end in chain(ends, [len(text)]):
        piece = text[start:end]
        if piece.strip():
            blank_lines = piece.count("\n", 0, len(piece) - len(piece.lstrip()))
            yield number + blank_lines, piece.split("\n", blank_lines)[-1]
        start, number = end, number + piece.count("\n")


def _holds_records(items: list[Any], is_array: Callable[[list[Any]], bool]) -> bool:
    return all(isinstance(item, list | dict) for item in items) and is_array(items)


def _items(items: list[Any], text: str, source: Source, number: int) -> Iterator[JsonRecord]:
    lines, previous = [], 0
    for position, depth, opens in brackets(text):
        if depth == 2 and opens:
            number += text.count("\n", previous, position)
            previous = position
            lines.append(number)
    share_lines = len(set(lines)) < len(lines)
    for index, (line, item) in enumerate(zip(lines, items, strict=True)):
        location = source.location(line) + f"[{index}]" * share_lines
        yield JsonRecord(location, None if share_lines else line, item)
