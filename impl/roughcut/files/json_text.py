"""JSON as its standard has it, with every fault located."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from ..core.messages import printable, quoted
from .source import LONGEST_TEXT, Source

DEEPEST = 100
"""Lists and objects within one another. Python's parser recurses, so there must be a limit."""

LONGEST_NUMBER = 100
"""In characters."""

# The closing quotation mark is optional, or an unclosed string would be searched over and over.
_STRING = r'"[^"\\]*(?:\\.[^"\\]*)*"?'
_NUMBER = r"NaN|-?Infinity|-?[0-9]+(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?"
_STRING_OR_BRACKET = re.compile(rf"{_STRING}|[][{{}}]", re.DOTALL)
_TOKEN = re.compile(
    rf"(?P<string>{_STRING})(?P<colon>\s*:)?|(?P<number>{_NUMBER})|[{{}}]", re.DOTALL
)
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")


def parse_json(text: str, source: Source, line: int | None = None) -> Any:
    """The one value in `text`, which starts on `line` of `source`, or is the whole file.

    Python's parser is more lenient: here a repeated key, NaN, an infinite number and half of a
    surrogate pair are errors too.
    """
    try:
        return _parsed(text)
    except json.JSONDecodeError as error:
        cause = f"{error.msg} at column {error.colno}"
        raise source.error((line or 1) + error.lineno - 1, cause) from None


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


class _RefusedError(Exception):
    """Raised by the parser's hooks, which are not told where they are."""


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries = dict(pairs)
    if len(entries) < len(pairs):
        raise _RefusedError
    return entries


def _integer(text: str) -> int:
    if len(text) > LONGEST_NUMBER:
        raise _RefusedError
    return int(text)


def _decimal(text: str) -> float:
    if _number_fault(text):
        raise _RefusedError
    return float(text)


_DECODER = json.JSONDecoder(
    object_pairs_hook=_object, parse_int=_integer, parse_float=_decimal, parse_constant=_decimal
)


def _parsed(text: str) -> Any:
    if text.count("[") + text.count("{") > DEEPEST:
        for position, depth, _ in brackets(text):
            if depth > DEEPEST:
                cause = f"lists and objects are nested more than {DEEPEST} deep"
                raise json.JSONDecodeError(cause, text, position)
    try:
        value = _DECODER.decode(text)
    except json.JSONDecodeError as error:
        raise _reworded(error) from None
    except _RefusedError:
        raise next(_refusals(text)) from None
    if _ESCAPED_SURROGATE.search(text) and (refusal := next(_refusals(text), None)):
        raise refusal
    return value


def _reworded(error: json.JSONDecodeError) -> json.JSONDecodeError:
    rest, position = error.doc[error.pos :].strip(), error.pos
    if not rest:
        cause, position = "it stops short", len(error.doc.rstrip())
    elif rest.startswith(("'", "None", "True", "False", "(")):
        cause = "Python's spelling, as from print and not json.dump,"
    else:
        cause = error.msg[0].lower() + error.msg[1:].removesuffix(" at")
    return json.JSONDecodeError(f"not valid JSON: {cause}", error.doc, position)


def _number_fault(text: str) -> str | None:
    if len(text) > LONGEST_NUMBER:
        return f"a number is longer than {LONGEST_NUMBER} characters"
    return None if math.isfinite(float(text)) else f"{text} is not a finite number"


def _refusals(text: str) -> Iterator[json.JSONDecodeError]:
    """What Python's parser would let through. The text is well formed as far as the first."""
    open_objects: list[set[str]] = []
    for token in _TOKEN.finditer(text):
        cause = None
        if token["string"]:
            string = json.loads(token["string"])
            if _SURROGATE.search(string):
                cause = "half of a surrogate pair, which is no character, is in the string"
            elif token["colon"] and open_objects:
                if string in open_objects[-1]:
                    cause = f"the key {quoted(string)} is repeated"
                open_objects[-1].add(string)
        elif token["number"]:
            cause = _number_fault(token["number"])
        elif token[0] == "{":
            open_objects.append(set())
        else:
            open_objects.pop()
        if cause:
            yield json.JSONDecodeError(cause, text, token.start())
