"""AURC (Trautmann et al. 2020): a sentence to a row, and a column of spans for each annotator.

AURC is a table, paired by `sentence_hash`, with `length_in_text`, `merged_segments`, a column for
each annotator, and perhaps the `sentence`. A cell is `('true', None, None)` for no argument, or
like `('false', '(0,15);', 'pro;')`, with a start and a length. `--annotator 12`, which a file
scored alone needs, and `--reference-annotator` choose columns, and rows that they did not label
are left out. The published file has 8,000 rows, 4,968 gold spans and three damaged cells, which
stop a run only if their column is scored.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from ..core.annotation import Annotation
from ..core.errors import InputError, caught
from ..core.items import Dataset, Item
from ..core.messages import quoted
from ..core.options import Options
from ..core.spelling import spelt
from ..files.source import LONGEST_TEXT, Source
from .aurc_cells import spans_in
from .aurc_table import HASH, LENGTH, MERGED, SENTENCE, AurcTable
from .format import Format
from .offsets import differing_units
from .pairing import Record, paired, undamaged

_WHOLE_NUMBER = re.compile(r"([0-9]{1,18})(?:\.0+)?")


class _Entry(NamedTuple):
    """What one side has for a sentence. The cell is read once the sentence's length is known."""

    location: str
    hash: str
    column: str
    cell: str
    length: int | None
    text: str | None


def read(reference: Source, predictions: Sequence[Source] | None, options: Options) -> Dataset:
    return Dataset(_items(reference, predictions, options), {"spans"}, "characters")


def _items(
    reference: Source, predictions: Sequence[Source] | None, options: Options
) -> Iterator[Item]:
    """Each sentence that the chosen annotators all labelled."""
    table, files, is_scored = AurcTable(reference), [reference, *(predictions or ())], False
    table.column(LENGTH)
    columns = [table.annotator_column(options.reference_annotator)]
    if predictions == []:
        if options.annotator is None:
            cause = f"choose whose column is the prediction, as in {spelt('annotator', 12)}"
            raise reference.error(None, f"{cause}, or give a second file")
        columns.append(table.annotator_column(options.annotator))
    sides = [_records(table, columns)]
    for other in map(AurcTable, files[1:]):
        sides.append(_records(other, [other.annotator_column(options.annotator)]))
    for row in paired(files, sides, _unargued, id_name=HASH):
        entries = list(chain.from_iterable(row))
        if unlabelled := next(filter(_is_unlabelled, entries), None):
            message = "the sentence is not scored, as a chosen annotator did not label it"
            reference.warnings.warn("unlabelled-rows", unlabelled.location, message)
            continue
        found = [caught(_passage, each, entries[0]) for each in entries]
        is_scored = True
        if passages := undamaged(found, files * len(columns), Annotation.emptied):
            yield Item(passages[0], passages[1:], entries[0].hash)
    if not is_scored:
        raise reference.error(None, "no sentence can be read that both sides labelled")


def _unargued(gold: list[_Entry]) -> list[_Entry]:
    return [gold[0]._replace(cell="('true', None, None)")]


def _records(table: AurcTable, columns: Sequence[int]) -> Iterator[Record[list[_Entry]]]:
    for number, cells in table.rows():
        location = table.source.location(number)
        if isinstance(cells, InputError):
            yield Record(location, None, cells)
        else:
            key = cells[table.hashes] or None
            yield Record(location, key, caught(_entries, table, cells, columns, location))


def _entries(
    table: AurcTable, cells: list[str], columns: Sequence[int], location: str
) -> list[_Entry]:
    if not (key := cells[table.hashes]):
        raise InputError(f"{location}: {HASH} is empty")
    length = _length(table, cells, location)
    for index, name in table.annotations.items():
        if cells[index] and index not in columns:
            try:
                spans_in(cells[index], length, name)
            except InputError as error:  # It changes no figure, so it does not stop the run.
                message = f"a damaged cell in a column that is not scored. {error}"
                table.source.warnings.warn("damaged-unused-cells", location, message)
    text = _text(table, cells, length, location)
    return [_Entry(location, key, table.annotations[i], cells[i], length, text) for i in columns]


def _length(table: AurcTable, cells: list[str], location: str) -> int | None:
    if (index := table.find(LENGTH)) is None:
        return None
    number = _WHOLE_NUMBER.fullmatch(cells[index])
    if not number or int(number[1]) > LONGEST_TEXT:
        cause = f"{LENGTH} is {quoted(cells[index])}, not a whole number up to {LONGEST_TEXT:,}"
        raise InputError(f"{location}: {cause}")
    return int(number[1])


def _text(table: AurcTable, cells: list[str], length: int | None, location: str) -> str | None:
    """The published file has no sentences; its users fill them in."""
    index = table.find(SENTENCE)
    if index is None or not cells[index]:
        return None
    if length is not None and len(cells[index]) != length:
        message = f"the sentence does not have the length in {LENGTH}, so only the offsets are used"
        table.source.warnings.warn("sentence-lengths", location, message)
        return None
    return cells[index]


def _is_unlabelled(entry: _Entry) -> bool:
    """An annotator sees only some sentences, but the merged annotation covers them all."""
    return not entry.cell and entry.column.lower() != MERGED


def _passage(entry: _Entry, gold: _Entry) -> Annotation:
    if entry.length not in (None, gold.length):
        cause = f"{LENGTH} is {entry.length}, but {gold.location} has {gold.length}"
        raise InputError(f"{entry.location}: {cause}")
    if entry.text and gold.text and entry.text != gold.text:
        cause = differing_units(gold.text, entry.text)
        raise InputError(f"{entry.location}: the sentence differs from {gold.location}: {cause}")
    spans = spans_in(entry.cell, gold.length, f"{entry.location}: {entry.column}")
    return Annotation(gold.text or gold.length, spans=spans, source=entry.location)


FORMAT = Format(
    read,
    {"spans", "annotator", "reference_annotator"},
    re.compile(rf".*\b{MERGED}\b", re.IGNORECASE).match,
    holds_both_sides=True,
    read_alone=lambda source, options: read(source, None, options),
)
