"""JSON Lines: a record for each sentence or document, with a list of tags or of spans."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ..core.annotation import Annotation
from ..core.errors import InputError, NotUnderstoodError
from ..core.items import Dataset, Item
from ..core.options import OPTIONS, Options, flag_of
from ..files.json_records import json_records
from ..files.source import Source
from .format import Format, Writer
from .jsonl_exports import is_declined
from .jsonl_fields import (
    PREDICTION_KEYS,
    REFERENCE_KEYS,
    Entry,
    FieldFinder,
    Kind,
    is_span,
    record_id,
)
from .jsonl_spans import passages
from .jsonl_tags import tagged_sentences
from .pairing import Record, paired

_OPENING = re.compile(r'\s*(?:\{\s*"|\[\s*["\[{]|\[\]\s*\[|\[null\b)')
_OF_TAGS = ("tags", "ambiguity", "probabilities")
_KEYS_OF_UNITS = ("text", "tokens", "length")


def read(reference: Source, predictions: Sequence[Source] | None, options: Options) -> Dataset:
    """Each record's reference and predictions: all as tags, or all as spans."""
    kind, rows = _with_kind(_entries(reference, predictions, options))
    items = _converted(rows, kind, options)
    if kind == "tags":
        return Dataset(items, {"tags"}, metrics={"potential"})
    if idle := [name for name in options.given if OPTIONS[name].family in _OF_TAGS]:
        raise reference.error(None, f"{flag_of(min(idle))} applies to tags, but these are spans")
    opening = list(islice(items, 1))
    unit = _unit(opening[0]) if opening else "characters"
    return Dataset(_in_one_unit(chain(opening, items)), {"spans"}, unit)


def _resolution(reference: Annotation, tags: Sequence[str | None], _: Options) -> list[str]:
    words = reference.tokens
    return [json.dumps(({"tokens": words} if words else {}) | {"tags": list(tags)})]


def _entries(
    reference: Source, predictions: Sequence[Source] | None, options: Options
) -> Iterator[list[Entry]]:
    gold = FieldFinder(reference, REFERENCE_KEYS)
    if predictions is None:
        files = [[gold]]
    elif not predictions:
        files = [[gold, FieldFinder(reference, PREDICTION_KEYS, shared_keys=())]]
    else:
        files = [[gold], *([FieldFinder(source, PREDICTION_KEYS)] for source in predictions)]
    sources = [sides[0].source for sides in files]
    declined = kept = 0
    for row in paired(
        sources, [_records(sides, has_ids=bool(predictions)) for sides in files], _unanswered
    ):
        entries = list(chain.from_iterable(row))
        if is_declined(entries[0].fields):
            message = "the reference's answer is reject or ignore, so the record is left out"
            reference.warnings.warn("declined-records", entries[0].location, message)
            declined += 1
        else:
            kept += 1
            yield entries
    if declined and not kept:
        raise reference.error(None, "every record's answer is reject or ignore")
    for side in chain.from_iterable(files):
        side.require_found()


def _unanswered(gold: list[Entry]) -> list[Entry]:
    return [
        gold[0]._replace(
            key=None, items=[] if gold[0].kind != "tags" else ["O"] * len(gold[0].items or ())
        )
    ]


def _records(sides: Sequence[FieldFinder], *, has_ids: bool) -> Iterator[Record[list[Entry]]]:
    source = sides[0].source
    for line, item, value in json_records(source, lambda items: _is_array(items, source)):
        location = source.location(line) if item is None else f"{source.location(line)}[{item}]"
        key = None
        try:
            if isinstance(value, InputError):
                raise value
            key = record_id(value, location) if has_ids else None
            entries = [
                side.entry(value, location, line if item is None else None) for side in sides
            ]
        except InputError as error:
            yield Record(location, key, error)
        else:
            yield Record(location, key, entries)


def _is_array(items: list[Any], source: Source) -> bool:
    """Whether a file's only list holds records, rather than one record's spans or alternatives."""
    if any(is_span(item) and not _has_a_list(item) for item in items) or (
        items and all(map(_is_weights, items))
    ):
        return False
    could_be_alternatives = all(
        isinstance(item, list) and item and all(isinstance(tag, str) for tag in item)
        for item in items
    )
    if items and could_be_alternatives and ".json" not in source.path.suffixes:
        message = (
            "the file is one list of lists, read as a sentence each; for one sentence with "
            'alternatives, write {"tags": [...]}'
        )
        source.warn("one-array", None, message)
    return True


def _has_a_list(item: Any) -> bool:
    return isinstance(item, dict) and any(isinstance(each, list) for each in item.values())


def _is_weights(item: Any) -> bool:
    return (
        isinstance(item, dict)
        and item.keys().isdisjoint(["id", "length"])
        and {type(each) for each in item.values()} in ({int}, {float}, {int, float})
    )


def _with_kind(rows: Iterator[list[Entry]]) -> tuple[Kind, Iterator[list[Entry]]]:
    """Empty lists may be of either kind, so look ahead to the first that is not."""
    opening = []
    for row in rows:
        opening.append(row)
        if kind := next((entry.kind for entry in row if entry.kind), None):
            return kind, chain(opening, rows)
    has_units = any(
        entry.fields.get(key) for row in opening for entry in row for key in _KEYS_OF_UNITS
    )
    return "spans" if has_units else "tags", iter(opening)


def _converted(rows: Iterator[list[Entry]], kind: Kind, options: Options) -> Iterator[Item]:
    convert = tagged_sentences if kind == "tags" else passages
    for number, entries in enumerate(rows):
        try:
            for entry in entries:
                if entry.kind not in (None, kind):
                    raise entry.error(f"this is not a list of {kind}, as the first list read is")
            gold, *guesses = convert(entries, options)
        except InputError as error:
            # Until one record has been read, the file may be sound in a form that is not known.
            entries[0].source.warnings.damaged(error if number else NotUnderstoodError(error))
        else:
            yield Item(gold, guesses)


def _unit(item: Item) -> str:
    return "tokens" if isinstance(item.reference.units, list) else "characters"


def _in_one_unit(items: Iterator[Item]) -> Iterator[Item]:
    """Characters and tokens do not add up."""
    first = None
    for item in items:
        first = first or item
        if _unit(item) != _unit(first):
            raise InputError(
                f"{item.reference.location()}: the spans here count {_unit(item)}, and those at "
                f"{first.reference.location()} count {_unit(first)}; give every record 'text', "
                "or only 'tokens'"
            )
        yield item


FORMAT = Format(
    read,
    {"tags", "spans", "ambiguity", "probabilities", "align"},
    _OPENING.match,
    holds_both_sides=True,
    writer=Writer(".jsonl", _resolution),
    read_alone=lambda source, options: read(source, None, options),
)
