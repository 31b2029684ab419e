"""Which keys of a file's records hold an id, the text and each side's annotation."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import Any, Literal, NamedTuple

from ..core.errors import InputError, NotUnderstoodError
from ..core.messages import quoted
from ..core.option_values import id2label
from ..core.options import Options
from ..core.shapes import shaped
from ..core.spelling import spelt
from ..files.json_records import JsonRecord
from ..files.json_text import parse_json, shown
from ..files.source import Source
from .choosing import ROLES, Column, by_name, require_no_copy, require_whole_tags
from .column_names import OF_TAGS, is_tag, meaning
from .jsonl_exports import RELATIONS, entities_by_type, is_pair, plain_record
from .label_ids import are_strings
from .pairing import Record

Kind = Literal["tags", "spans", "strings"]
"""Strings are entities without offsets."""

START_KEYS = ("start", "start_offset", "start_char", "begin")
END_KEYS = ("end", "end_offset", "end_char")
LABEL_KEYS = ("label", "type", "entity_group", "entity_type", "category", "tag", "entity")
QUOTING_KEYS = ("text", "word", "mention", "span", "name", "value", "entity")
RECORDS_TO_SURVEY = 1_000

_TEXT_KEYS, _TOKEN_KEYS = ("text", "data", "sentence"), ("tokens", "words", "sentence")
_Ids: Any = list[str | int]
_ID_KEY = re.compile(r"(?:.*[-_ ])?(?:g?uu?)?idx?|.*[a-z]I[Dd]|ID|index")
_ANNOTATION = re.compile(r"^\s*[\[{`]|```|(?:^| )(?:O|[BI]-\S+)(?: |$)|</\w+>")
"""In a string: JSON, tags or markup."""

_JSON = re.compile(r"\s*+(?:```\w*+\s*+)?([\[{].*[]}])\s*+(?:```\s*+)?", re.DOTALL)
_BETWEEN_WORDS = re.compile(r"\W+")
_MANY_SENTENCES = "a record holds many sentences; give each its own"
_BARE = ""
"""The key of a record that is just a list."""


class Entry(NamedTuple):
    """One side's part of a record."""

    source: Source
    location: str
    line: int | None
    """None if the line holds several records."""

    fields: dict[str, Any]
    items: list[Any] | None
    """Its tags or its spans. None if the side gave no answer."""

    text: str | None
    tokens: list[str] | None
    damage: InputError | None = None

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.location}: {cause}")


class Records:
    """A file's records. The first ones settle under which key each of its sides is."""

    def __init__(
        self,
        source: Source,
        values: Iterator[JsonRecord],
        roles: Sequence[str],
        options: Options,
        reference: "Records | None" = None,
    ) -> None:
        self.source, self._roles, self._options = source, roles, options
        self._joined: set[str] = set()
        has_spans = reference and reference.scored.is_tagged
        self._types = reference.scored.types.keys() if reference and has_spans else set()
        rest = ((location, line, self._plain(value, location)) for location, line, value in values)
        opening = list(islice(rest, RECORDS_TO_SURVEY))
        self._records = chain(opening, rest)
        self.sample = [fields for *_, fields in opening if isinstance(fields, dict)]
        self._known = {key for fields in self.sample for key in fields}
        self.columns = [
            Column(index, key, self._cells(key), options)
            for index, key in enumerate(dict.fromkeys(chain.from_iterable(self.sample)))
            if key != _BARE and self._may_annotate(key)
        ]
        try:
            self.keys = self._chosen(reference)
        except InputError as error:
            raise InputError(f"{opening[0][0]}: {error}") from None
        self.scored: Column = Column(0, self.keys[0], self._cells(self.keys[0], _BARE), options)
        self.kinds: list[Kind | None] = []
        for key in self.keys:
            self.kinds.append(self._kind(key, reference or self))
        self.id_keys = [key for key in next(iter(self.sample), ()) if _ID_KEY.fullmatch(key)]

    def entries(self, id_keys: Sequence[str]) -> Iterator[Record[list[Entry]]]:
        """Only `id` must be unique: the sentences of one `doc_id` are taken in order."""
        seen: Counter[str | None] = Counter()
        for location, line, fields in self._records:
            key = None
            try:
                if isinstance(fields, InputError):
                    raise fields
                found = list(map(fields.get, id_keys))
                if not {str, int}.issuperset(map(type, found)):
                    found = [] if None in found else shaped(found, _Ids, f"{location}: the id")
                key = ", ".join(map(str, found)) if found else None
                seen[own := key or str(fields.get("id"))] += 1
                if seen[own] > 1 and "id" in fields and fields.get("annotation_id"):
                    message = "the task was done several times; only the first is scored"
                    self.source.warnings.warn("several-annotations", location, message)
                    continue
                if key and seen[own] > 1 and "id" not in id_keys:
                    key = f"{key} ({seen[own]})"
                entries = [self._entry(each, fields, location, line) for each in self.keys]
            except InputError as error:
                yield Record(location, key, error)
            else:
                yield Record(location, key, entries)

    def _plain(self, value: Any, location: str) -> dict[str, Any] | InputError:
        """With the keys of an inner object beside the others, as in `spans.sc`."""
        if isinstance(value, list) and is_pair(value):
            value = {"text": value[0]} | value[1]
        if isinstance(value, list | InputError):
            return {_BARE: value} if isinstance(value, list) else value
        if not isinstance(value, dict):
            return InputError(
                f"{location}: a record must be a list or an object, not {shown(value)}"
            )
        warn = self.source.warnings.at(location)
        try:
            fields = plain_record(value, warn, is_prediction="prediction" in self._roles)
        except InputError as error:
            raise InputError(f"{location}: {error}") from None
        if (name := self._options.token_column) in fields:
            fields = fields | {"text" if isinstance(fields[name], str) else "tokens": fields[name]}
        for key, each in fields.items():
            if type(each) is str and (inner := self._unquoted(key, each)) is not None:
                fields = fields | {key: inner}
        # Without an entity or a known type, an empty list may as well be under any other key.
        found = entities_by_type(fields, self._types) if self._types else None
        if found or (found == [] and self._types & set(map(str.casefold, fields))):
            rest = {key: each for key, each in fields.items() if not isinstance(each, list)}
            return rest | {"entities": found}
        for key, inner in [each for each in fields.items() if type(each[1]) is dict]:
            if key.startswith(("meta", "_")):
                continue
            is_of_types = self._types and meaning(key) in OF_TAGS
            if (found := entities_by_type(inner, self._types) if is_of_types else None) is None:
                fields = fields | {f"{key}.{name}": each for name, each in inner.items()}
            elif inner or key != "spans":  # spaCy writes that one even if it has none.
                fields = fields | {key: found}
        return fields

    def _unquoted(self, key: str, text: str) -> Any:
        """What a model's answer holds: JSON, perhaps in a fence, or tags between spaces."""
        if (
            key in _TEXT_KEYS
            or key == self._options.token_column
            or meaning(key) not in (None, *OF_TAGS)
        ):
            return None
        if fenced := _JSON.fullmatch(text):
            with suppress(InputError):
                return parse_json(fenced[1], self.source)
        if (" " in text or key in self._joined) and all(map(is_tag, tags := text.split())) and tags:
            self._joined.add(key)
            return tags
        return None

    def _kind(self, key: str, reference: "Records") -> Kind | None:
        items = list(islice(self._items(key, _BARE), 200))
        if all(type(each) is list and kind_of(each) == "tags" for each in items) and any(
            len(each) > len(set(map(str, each))) for each in items
        ):
            raise self.source.error(None, _MANY_SENTENCES)
        # If no record can be read, the form is unknown, and skipping them all would score nothing.
        for fields in () if items else self.sample:
            if type(value := fields.get(key)) is dict and value:
                cause = f"{quoted(key)} must be a list of tags or entities, not {shown(value)}"
                raise self.source.error(None, cause)
        if not items or self._options.scheme == "plain":
            return kind_of(items[0]) if items else None
        advice = f"If they are plain labels, use {spelt('scheme', 'plain')}"
        if are_strings(items) and not any(map(is_tag, items)) and self._quotes_its_texts(key):
            cause = (
                f"{quoted(items[0])} and the rest are in the text, as entities with no label are"
            )
            raise self.source.error(None, f"{cause}; give each its label. {advice}")
        if not all(type(each) is list and [*map(type, each)] == [str, str] for each in items):
            return kind_of(items[0])
        # Two strings are alternatives if the first can be a tag, and else an entity and its label.
        words, tags = zip(*items, strict=True)
        if all(map(is_tag, tags)) and 2 * sum(map(is_tag, words)) < len(words) and "O" in tags:
            cause = f"{shown(items[0])} is a word and its tag; list them under 'tokens' and 'tags'"
            raise self.source.error(None, cause)
        has_tags = reference.kinds[:1] == ["tags"]
        labels = reference.scored.types if has_tags or self._types else ()
        if any(is_tag(first) or first.casefold() in labels for first, _ in items):
            return "tags"
        if has_tags and not reference.scored.is_tagged:
            cause = f"{shown(items[0])} could be two alternatives, or a word and its label"
            raise self.source.error(None, f"{cause}. {advice}")
        return "strings"

    def _quotes_its_texts(self, key: str) -> bool:
        """Whether each string under the key is in the text of its record."""
        for fields in self.sample:
            text = under(_TEXT_KEYS + _TOKEN_KEYS, fields)
            words = f" {_BETWEEN_WORDS.sub(' ', str(text or ''))} "
            own = fields.get(key, fields.get(_BARE))
            for each in own if isinstance(own, list) else ():
                if not text or f" {_BETWEEN_WORDS.sub(' ', str(each)).strip()} " not in words:
                    return False
        return True

    def _may_annotate(self, key: str) -> bool:
        last = key.rpartition(".")[2]
        if meaning(last) in ("words", "text", "sentence", "confidence") or last in RELATIONS:
            return False
        types = {type(fields[key]) for fields in self.sample if key in fields}
        is_named = meaning(key) in OF_TAGS
        is_unanswered = types == {type(None)} and meaning(key) in ROLES
        return is_unanswered or (list in types and (is_named or any(self._cells(key))))

    def _items(self, *keys: str) -> Iterator[Any]:
        lists = (fields.get(key) for fields in self.sample for key in keys)
        return chain.from_iterable(each for each in lists if isinstance(each, list))

    def _cells(self, *keys: str) -> Iterator[str]:
        """Each tag, or for a span its label as a tag."""
        given = self._options.id2label
        names = {} if given is None else id2label("", given)
        for item in self._items(*keys):
            if kind_of(item) != "tags":
                label = item[2] if type(item) is list else under(("labels", *LABEL_KEYS), item)
                label = label[0] if label and type(label) is list else label
                # What follows a line end only tells a copy from another span of that label.
                yield "" if label is None else f"B-{label}\n{item}"
            elif isinstance(item, list | dict):
                is_choice = isinstance(item, list) or {*map(type, item.values())} <= {int, float}
                yield str(next(iter(item), "")) if is_choice else ""
            else:
                yield names.get(item, str(item)) if item is not None else ""

    def _chosen(self, reference: "Records | None") -> list[str]:
        if columns := self._options.columns:
            keys = [str(columns[ROLES.index(role)]) for role in self._roles]
            for key in keys:
                if self.sample and self._known.isdisjoint([key, _BARE]):
                    raise InputError(f"no record has the key {quoted(key)}")
            return keys
        if not self.columns and (
            not self.sample or (_BARE in self._known and len(self._roles) == 1)
        ):
            return [_BARE] * len(self._roles)
        if not self.columns and kind_of(self.sample[0]) == "spans":
            raise InputError("this is one span; wrap the spans of each sentence in a list")
        if not self.columns:
            cause = f"no list of tags or spans is under the keys {shown(list(self.sample[0]))}"
            raise InputError(f"{cause}; if each record is one token, save them as CSV")
        try:
            chosen = by_name(self.columns, self._roles, reference.scored if reference else None)
        except InputError as error:
            raise InputError(self._why_no_key_serves(reference) or error) from None
        require_whole_tags(chosen, self.columns, self._options)
        if reference and chosen[0].is_copy_of(reference.scored):
            shared = {each.name for each in reference.columns}
            # An answer in prose names the types, as in `Oslo (LOC)` or `Location: Oslo`.
            types = "|".join(map(re.escape, self._types)) or "(?!)"
            prose = re.compile(rf"(?i)\b(?:{types})(?:\b|\w*+\W{{0,3}}[:)])")
            unread = [
                key
                for fields in self.sample
                for key, value in fields.items()
                if type(value) is str and key not in reference._known
                if _ANNOTATION.search(value) or prose.search(value)
            ]
            others = [
                each for each in self.columns if each not in chosen and each.name not in shared
            ]
            others += [Column(0, key, (), self._options) for key in dict.fromkeys(unread)]
            require_no_copy(chosen[0], others, reference.scored)
        return [each.name for each in chosen]

    def _why_no_key_serves(self, reference: "Records | None") -> str | None:
        names = [each.name for each in self.columns]
        is_whole_corpus = len(self.sample) == 1 and (
            (reference and len(reference.sample) > 1)
            or any(name.rpartition(".")[2].isdecimal() for name in names)
            or any(type(row) is list and list in map(type, row) for row in self._items(*names))
        )
        if is_whole_corpus:
            return _MANY_SENTENCES
        if all("." in name and self._quotes_its_texts(name) for name in names):
            return (
                "entities are listed by type, which is read only in a prediction's own file; "
                "give each as [text, label]"
            )
        return None

    def _entry(self, key: str, fields: dict[str, Any], location: str, line: int | None) -> Entry:
        for new in fields.keys() - self._known if not self._options.columns else ():
            if meaning(new) in OF_TAGS and isinstance(fields[new], list):
                cause = f"{quoted(new)} comes first here, and {quoted(key)} has been scored"
                raise NotUnderstoodError(f"{location}: {cause}; choose with {spelt('columns')}")
        items = fields.get(key, fields.get(_BARE) if len(self.keys) == 1 else None)
        if items is not None and not isinstance(items, list):
            error = InputError(f"{location}: {quoted(key)} must be a list, not {shown(items)}")
            return Entry(self.source, location, line, fields, None, None, None, error)
        if "." in key and isinstance(inner := fields.get(key.partition(".")[0]), dict):
            fields = fields | inner
        text, tokens = under(_TEXT_KEYS, fields), under(_TOKEN_KEYS, fields)
        text = text if type(text) is str else None
        tokens = tokens if type(tokens) is list and are_strings(tokens) else None
        return Entry(self.source, location, line, fields, items, text, tokens)


def kind_of(item: Any) -> Kind:
    if isinstance(item, dict):
        if under(START_KEYS, item) is not None and under(END_KEYS, item) is not None:
            return "spans"
        return "strings" if isinstance(under(QUOTING_KEYS, item), str) else "tags"
    is_span = (
        type(item) is list and len(item) > 2 and {type(item[0]), type(item[1])} <= {int, float}
    )
    return "spans" if is_span and isinstance(item[2], str) else "tags"


def under(keys: Sequence[str], item: dict[str, Any]) -> Any:
    for key in keys:
        if key in item:
            return item[key]
    return None
