"""JSON as its standard has it, with every error located."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

import jiter

from ..core.errors import NotUnderstoodError
from ..core.messages import printable
from .source import LONGEST_TEXT, Source

DEEPEST = 100
"""Lists and objects within one another."""

LONGEST_NUMBER = 100
"""In characters."""

# The closing quotation mark is optional, or an unclosed string would be searched over and over.
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"?'
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|[][{{}}]", re.DOTALL)
_STRING_OR_NUMBER = re.compile(rf"{_STRING}|(-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)", re.DOTALL)
_LARGE_NUMBER = re.compile(r"[0-9](?:[0-9]{30}|[eE]\+?[0-9]{3})")


def parse_json(text: str, source: Source, line: int | None = None) -> Any:
    """The one value in `text`, which starts on `line` of `source`, or is the whole file.

    A repeated key, NaN, an infinite number and half of a surrogate pair are errors.
    """
    first_line = line or 1
    for position, cause in _past_limits(text):
        raise source.error(first_line + text.count("\n", 0, position), cause)
    encoded = text.rstrip(" \t\r\n").encode(errors="surrogatepass")
    try:
        return jiter.from_json(encoded, allow_inf_nan=False, catch_duplicate_keys=True)
    except ValueError as error:
        if text.lstrip().startswith(("```", "~~~", "#", "//")):
            cause = "not valid JSON: a Markdown fence or a comment; remove the line"
            raise NotUnderstoodError(f"{source.location(first_line)}: {cause}") from None
        cause, _, where = str(error).rpartition(" at line ")
        row, _, column = where.partition(" column ")
        cause = f"not valid JSON: {printable(cause[:100])} at column {column}"
        raise source.error(first_line + int(row) - 1, cause) from None


def _past_limits(text: str) -> Iterator[tuple[int, str]]:
    """Where the text goes past a limit. Most text is too plain to need a search."""
    if text.count("[") + text.count("{") > DEEPEST:
        too_deep = f"lists and objects are nested more than {DEEPEST} deep"
        yield from ((at, too_deep) for at, depth, _ in brackets(text) if depth > DEEPEST)
    if _LARGE_NUMBER.search(text):
        for token in _STRING_OR_NUMBER.finditer(text):
            if len(number := token[1] or "0") > LONGEST_NUMBER:
                yield token.start(), f"a number is longer than {LONGEST_NUMBER} characters"
            elif math.isinf(float(number)):
                yield token.start(), f"{number} is not a finite number"


def filled_lines(source: Source) -> Iterator[tuple[int, str]]:
    """The lines that are not blank. One may hold a whole document, so it may be long."""
    return (each for each in source.lines(longest=LONGEST_TEXT) if each[1].strip())


def brackets(text: str) -> Iterator[tuple[int, int, bool]]:
    """Each bracket outside strings: its position, its depth from 1, and whether it opens."""
    depth = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        first = text[token.start()]
        if first in "[{":
            depth += 1
            yield token.start(), depth, True
        elif first != '"':
            yield token.start(), depth, False
            depth -= 1


def shown(value: object) -> str:
    """A parsed value as JSON spells it, cut short for a message."""
    text = json.dumps(value, ensure_ascii=False)
    return printable(text if len(text) <= 60 else f"{text[:60]}...")
