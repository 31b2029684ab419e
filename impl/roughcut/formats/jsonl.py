"""JSON Lines: a record for each sentence or document, with a list of tags or of spans."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any, TypeVar

from ..core.errors import InputError
from ..files.json_records import json_records
from ..files.source import Source
from ..scoring.passages import Passage, TaggedSentence
from .jsonl_fields import PREDICTION_KEYS, REFERENCE_KEYS, Entry, Kind, Side, is_span, record_id
from .jsonl_spans import passages
from .jsonl_tags import tagged_sentences
from .pairing import Record, paired
from .reading import Reading

Converted = TypeVar("Converted", Passage, TaggedSentence)

_KEYS_OF_UNITS = ("text", "tokens", "length")


def read(
    reference: Source, predictions: Sequence[Source], reading: Reading
) -> Iterator[list[Passage]] | Iterator[list[TaggedSentence]]:
    """Each record's reference and predictions: all as tags, or all as spans."""
    kind, rows = _with_kind(_entries(reference, predictions, reading))
    if kind == "tags":
        return _converted(rows, kind, tagged_sentences, reading)
    return _in_one_unit(_converted(rows, kind, passages, reading))


def _entries(
    reference: Source, predictions: Sequence[Source], reading: Reading
) -> Iterator[list[Entry]]:
    gold = Side(reference, REFERENCE_KEYS)
    if reading.alone:
        files = [[gold, Side(reference, PREDICTION_KEYS, shared_keys=())]]
    else:
        files = [[gold], *([Side(source, PREDICTION_KEYS)] for source in predictions)]
    sources = [sides[0].source for sides in files]
    for row in paired(sources, [_records(sides, has_ids=not reading.alone) for sides in files]):
        yield list(chain.from_iterable(row))
    for side in chain.from_iterable(files):
        side.require_found()


def _records(sides: Sequence[Side], *, has_ids: bool) -> Iterator[Record[list[Entry]]]:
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
        source.warnings.warn("one-array", source.location(), message)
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


def _converted(
    rows: Iterator[list[Entry]],
    kind: Kind,
    convert: Callable[[Sequence[Entry], Reading], list[Converted]],
    reading: Reading,
) -> Iterator[list[Converted]]:
    for entries in rows:
        try:
            for entry in entries:
                if entry.kind not in (None, kind):
                    raise entry.error(f"this is not a list of {kind}, as the first list read is")
            converted = convert(entries, reading)
        except InputError as error:
            entries[0].source.warnings.damaged(error)
        else:
            yield converted


def _in_one_unit(rows: Iterator[list[Passage]]) -> Iterator[list[Passage]]:
    """Characters and tokens do not add up."""
    first = None
    for row in rows:
        first = first or row[0]
        if row[0].in_characters != first.in_characters:
            tokens, characters = sorted([first, row[0]], key=lambda each: each.in_characters)
            raise InputError(
                f"{row[0].location}: the spans at {tokens.location} count tokens, and those at "
                f"{characters.location} count characters; "
                "give every record 'text', or only 'tokens'"
            )
        yield row
