"""Bring a record to one form: an object, with each list of tags or spans under an outer key."""

import ast
import json
import re
from collections.abc import Sequence, Set
from contextlib import suppress
from itertools import zip_longest
from typing import Any, Literal

from ..core.errors import InputError
from ..core.options import Options
from ..files.json_text import parse_json, shown
from ..files.source import Source
from .fields import OF_TAGS, ROLES, is_tag, meaning
from .jsonl_exports import entities_by_type, is_pair, is_quoting_span, plain_record
from .locating import squeezed

Kind = Literal["tags", "spans", "strings"]
"""Strings are entities without offsets."""

START_KEYS = ("start", "start_offset", "start_char", "begin")
END_KEYS = ("end", "end_offset", "end_char")
LABEL_KEYS = ("label", "type", "entity_group", "entity_type", "category", "tag", "entity")
QUOTING_KEYS = ("text", "word", "mention", "span", "name", "value", "entity")
TEXT_KEYS, TOKEN_KEYS = ("text", "data", "sentence"), ("tokens", "words", "sentence")
BARE = "[]"
"""The key of a record that is just a list."""

_JSON = re.compile(r"\s*+(?:```\w*+\s*+)?([\[{].*[]}])\s*+(?:```\s*+)?", re.DOTALL)
_AMID_PROSE = re.compile(r"[^][{}]*+([\[{].*[]}])[^][{}]*+", re.DOTALL)
_AROUND_AN_ANSWER = re.compile(r"\A(?: ?<(?:s|pad)>)+|(?: ?<(?:/s|pad|eos|\|\w+\|)>)+\s*\Z")
_OF_A_MODEL = re.compile(r"respon|complet|answer|generat|reply", re.IGNORECASE)


class Normaliser:
    """For one file. `types` are the reference's, in lower case, if they are known."""

    def __init__(
        self, source: Source, options: Options, types: Set[str], *, is_prediction: bool
    ) -> None:
        self._source, self._options, self._types = source, options, types
        self._is_prediction, self._joined = is_prediction, set[str]()

    def plain(self, value: Any, location: str) -> dict[str, Any] | InputError:
        """With the keys of an inner object beside the others, as in `spans.sc`."""
        if isinstance(value, list) and is_pair(value):
            value = {"text": value[0]} | value[1]
        if isinstance(value, list | InputError):
            return {BARE: value} if isinstance(value, list) else value
        if not isinstance(value, dict):
            return InputError(
                f"{location}: a record must be a list or an object, not {shown(value)}"
            )
        warn = self._source.warnings.at(location)
        try:
            fields = plain_record(value, warn, is_prediction=self._is_prediction)
        except InputError as error:
            raise InputError(f"{location}: {error}") from None
        for key, each in fields.items():
            is_one_answer = type(each) is list and len(each) == 1 and key not in TOKEN_KEYS
            text = each[0] if is_one_answer else each
            if type(text) is str and (inner := self._unquoted(key, text)) is not None:
                fields = fields | {key: inner}
        if (name := self._options.token_column) in fields:
            fields = fields | {"text" if isinstance(fields[name], str) else "tokens": fields[name]}
        # Without an entity or a known type, an empty list may as well be under any other key.
        found = entities_by_type(fields, self._types) if self._types else None
        if found or (found == [] and self._types & set(map(str.casefold, fields))):
            rest = {key: each for key, each in fields.items() if not isinstance(each, list)}
            return rest | {"entities": found}
        objects = {key: each for key, each in fields.items() if type(each) is dict}
        listed = {name for key in objects if meaning(key) in ROLES for name in objects[key]}
        for key, inner in objects.items():
            if key.startswith(("meta", "_")):
                fields = fields | {f"{key}.{n}": e for n, e in inner.items() if type(e) is not list}
                continue
            types = self._types or {*map(str.casefold, inner)}
            is_side = meaning(key) in OF_TAGS or _OF_A_MODEL.search(key) or listed & inner.keys()
            is_of_types = is_side and (self._types or _are_types(inner, key))
            if kind_of(inner) == "spans" and {*map(type, inner.values())} == {list}:
                rows = zip_longest(*inner.values())  # As Hugging Face's datasets keep spans.
                fields = fields | {key: [dict(zip(inner, row, strict=True)) for row in rows]}
            elif (found := entities_by_type(inner, types) if is_of_types else None) is None:
                fields = fields | {f"{key}.{name}": each for name, each in inner.items()}
            elif inner or key != "spans":  # spaCy writes that one even if it has none.
                fields = fields | {key: found}
        return fields

    def _unquoted(self, key: str, text: str) -> Any:
        """What a cell or a model's answer holds: JSON, a list as Python prints it, or tags."""
        if key in TEXT_KEYS or meaning(key) not in (None, "words", *OF_TAGS):
            return None
        # A prompt may hold JSON too, so only an answer may have words around it.
        is_answer = meaning(key) == ROLES[1] or _OF_A_MODEL.search(key)
        parts = text.split("</think>")[-1].split("```")
        answer = parts[1] if len(parts) == 3 else "```".join(parts)
        if fenced := _AMID_PROSE.fullmatch(answer) if is_answer else _JSON.fullmatch(text):
            with suppress(InputError):
                return parse_json(fenced[1], self._source)
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                # numpy prints no commas, and Python would join the strings.
                if squeezed(repr(value := ast.literal_eval(fenced[1]))) == squeezed(fenced[1]):
                    return parse_json(json.dumps(value), self._source)
        tags = _AROUND_AN_ANSWER.sub(" ", text).split()
        if (" " in text or key in self._joined) and tags and all(map(is_tag, tags)):
            self._joined.add(key)
            return tags
        return None


def kind_of(item: Any) -> Kind:
    if isinstance(item, dict):
        if under(START_KEYS, item) is not None and under(END_KEYS, item) is not None:
            return "spans"
        return "strings" if isinstance(under(QUOTING_KEYS, item), str) else "tags"
    is_span = (
        type(item) is list and len(item) > 2 and {type(item[0]), type(item[1])} <= {int, float}
    )
    return "spans" if (is_span and isinstance(item[2], str)) or is_quoting_span(item) else "tags"


def under(keys: Sequence[str], item: dict[str, Any]) -> Any:
    for key in keys:
        if key in item:
            return item[key]
    return None


def _are_types(inner: dict[str, Any], key: str) -> bool:
    """Where no reference says what the types are. spaCy's `spans` has groups."""
    are_lists = {*map(type, inner.values())} <= {list}
    return key != "spans" and are_lists and not any(map(meaning, inner))
