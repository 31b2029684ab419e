"""A file's records, also where it lists them by key or in a table."""

import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from ..core.batch import Batch
from ..core.errors import InputError
from ..core.options import Options
from ..files.in_memory import RecordsInMemory
from ..files.json_records import JsonRecord, json_records
from ..files.json_text import filled_lines
from ..files.source import Source
from . import conll
from .column_text import SENTENCE_A_ROW, has_a_sentence_a_line, named_rows
from .conll_layout import Layout
from .fields import OF_TAGS, ROLES, meaning
from .jsonl_fields import holds_sentences
from .jsonl_records import BARE, LABEL_KEYS, kind_of, under

_JSON = re.compile(r'(?m)^\s*(?:\{ *(?:"|}|\r?$)|\[ *(?:["\[\]{]|null|-?\d+[],]|\r?$))|\A\s*\Z')


def values_in(source: Source, options: Options, role: str) -> Iterator[JsonRecord]:
    opening = "" if isinstance(source, RecordsInMemory) else source.opening()
    if SENTENCE_A_ROW.match(opening):
        return (JsonRecord(source.location(at), at, row) for at, row in named_rows(source)[2])
    if has_a_sentence_a_line(opening):
        return (JsonRecord(source.location(at), at, s.split()) for at, s in filled_lines(source))
    if not _JSON.search(opening[:2_000]):
        return _sentences(source, options, role)
    records = json_records(source, _is_array)
    first = list(islice(records, 2))
    return _unpacked(first[0]) if len(first) == 1 else chain(first, records)


def _is_array(items: list[Any]) -> bool:
    """Whether a file's only list holds records, rather than one record's spans or weights."""

    def is_record(item: Any) -> bool:
        if not isinstance(item, dict):
            return kind_of(item) == "tags"
        types = set(map(type, item.values()))
        is_weights = bool(types) and types <= {int, float} and not item.keys() & {"id", "length"}
        is_entity = kind_of(item) != "tags" and isinstance(under(LABEL_KEYS, item), str)
        return list in types or not (is_weights or is_entity)

    return not items or any(map(is_record, items))


def _unpacked(record: JsonRecord) -> Iterator[JsonRecord]:
    rows = _rows_in(record.value) if isinstance(record.value, dict) else {}
    found = (JsonRecord(f"{record.location}[{at}]", None, row) for at, row in rows.items())
    return found if rows else iter([record])


def _rows_in(fields: dict[str, Any]) -> dict[Any, Any]:
    """One object may hold all sentences: as `y_true` and `y_pred`, by id, or as pandas has them."""
    match fields:
        case {"columns": [*names], "data": [*rows]} if all(type(row) is list for row in rows):
            return dict(enumerate(dict(zip(map(str, names), row, strict=False)) for row in rows))
        case {"schema": dict(), "data": [*rows]}:
            return dict(enumerate(rows))
    columns = {
        key: dict(enumerate(each)) if isinstance(each, list) else each
        for key, each in fields.items()
        if isinstance(each, list | dict)
    }
    are_ids = all(re.search(r"\d", key) and meaning(key) not in OF_TAGS for key in fields)
    if are_ids and len(columns) == len(fields) > 1:
        return {
            key: {"id": key} | (each if isinstance(each, dict) else {BARE: each})
            for key, each in fields.items()
        }
    places = {tuple(each) for each in columns.values()}
    is_frame = all(type(each) is dict and "".join(each).isdecimal() for each in fields.values())
    has_sentences = is_frame or any(holds_sentences([*each.values()]) for each in columns.values())
    if len(places) != 1 or not has_sentences:
        return {}
    return {at: {key: columns[key][at] for key in columns} for at in places.pop()}


def _sentences(source: Source, options: Options, role: str) -> Iterator[JsonRecord]:
    """The other side of a file of JSON may be in columns."""
    key = str(options.columns[ROLES.index(role)]) if options.columns else "tags"
    layout = Layout(source, options, [role])
    for (found,) in conll.sentences(layout, options):
        if isinstance(found, InputError):
            yield JsonRecord(source.name, None, found)
            continue
        is_batch = isinstance(found, Batch)
        for each in map(found.as_read, range(len(found.starts) - 1)) if is_batch else [found]:
            name = layout.table.sentence_ids.get(each.line)
            fields = {"tokens": each.tokens, key: list(each.tags), "sentence_no": name}
            yield JsonRecord(each.location(), each.line, fields)
