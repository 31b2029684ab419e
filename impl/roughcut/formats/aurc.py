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
from typing import NamedTuple

from ..core.annotation import Annotation
from ..core.errors import InputError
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
    is_scored, sources = (
        False,
        [reference, *([reference] if predictions == [] else predictions or ())],
    )
    for entries in _entries(reference, predictions, options):
        if unlabelled := next((each for each in entries if _is_unlabelled(each)), None):
            message = "the sentence is not scored, as a chosen annotator did not label it"
            reference.warnings.warn("unlabelled-rows", unlabelled.location, message)
            continue
        found = [_passage(each, entries[0]) for each in entries]
        is_scored = True
        if passages := undamaged(found, sources, Annotation.emptied):
            yield Item(passages[0], passages[1:], entries[0].hash)
    if not is_scored:
        raise reference.error(None, "no sentence can be read that both sides labelled")


def _entries(
    reference: Source, predictions: Sequence[Source] | None, options: Options
) -> Iterator[list[_Entry]]:
    table = AurcTable(reference)
    table.column(LENGTH)
    gold = table.annotator_column(options.reference_annotator)
    if predictions is None:
        rows = paired([reference], [_records(table, [gold])], id_name=HASH)
    elif predictions:
        sides = [_records(table, [gold])]
        for other in map(AurcTable, predictions):
            sides.append(_records(other, [other.annotator_column(options.annotator)]))
        rows = paired([reference, *predictions], sides, _unargued, id_name=HASH)
    elif options.annotator is None:
        raise reference.error(
            None,
            f"choose whose column is the prediction, as in {spelt('annotator', 12)}, or give a "
            "second file",
        )
    else:
        both = _records(table, [gold, table.annotator_column(options.annotator)])
        rows = paired([reference], [both], id_name=HASH)
    return ([entry for entries in row for entry in entries] for row in rows)


def _unargued(gold: list[_Entry]) -> list[_Entry]:
    return [gold[0]._replace(cell="('true', None, None)")]


def _records(table: AurcTable, columns: Sequence[int]) -> Iterator[Record[list[_Entry]]]:
    hashes = table.column(HASH)
    unused: list[tuple[int, InputError]] = []
    for number, cells in table.rows():
        location = table.source.location(number)
        if isinstance(cells, InputError):
            yield Record(location, None, cells)
            continue
        try:
            if not cells[hashes]:
                raise InputError(f"{location}: {HASH} is empty")
            length = _length(table, cells, location)
        except InputError as error:
            yield Record(location, cells[hashes] or None, error)
            continue
        unused += ((number, each) for each in _faults(table, cells, length, besides=columns))
        text = _text(table, cells, length, location)
        entries = [
            _Entry(location, cells[hashes], table.annotations[i], cells[i], length, text)
            for i in columns
        ]
        yield Record(location, cells[hashes], entries)
    if unused:
        _note_unused(unused, table.source)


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


def _faults(
    table: AurcTable, cells: list[str], length: int | None, *, besides: Sequence[int]
) -> Iterator[InputError]:
    for index, name in table.annotations.items():
        if cells[index] and index not in besides:
            try:
                spans_in(cells[index], length, name)
            except InputError as error:
                yield error


def _note_unused(errors: Sequence[tuple[int, InputError]], source: Source) -> None:
    """Damage in the other annotators' cells changes no figure, so it does not stop the run."""
    first, *others = dict.fromkeys(line for line, _ in errors)
    message = f"a damaged cell in a column that is not scored. {errors[0][1]}"
    if others:
        message += (
            f". Other lines: {', '.join(map(str, others[:10]))}{'...' if others[10:] else ''}"
        )
    source.warn("damaged-unused-cells", first, message, count=len(errors))


def _is_unlabelled(entry: _Entry) -> bool:
    """An annotator sees only some sentences, but the merged annotation covers them all."""
    return not entry.cell and entry.column.lower() != MERGED


def _passage(entry: _Entry, gold: _Entry) -> Annotation | InputError:
    location = f"{entry.location}: {entry.column}"
    if entry.length not in (None, gold.length):
        cause = f"{LENGTH} is {entry.length}, but {gold.location} has {gold.length}"
        return InputError(f"{entry.location}: {cause}")
    if entry.text and gold.text and entry.text != gold.text:
        cause = differing_units(gold.text, entry.text)
        return InputError(f"{entry.location}: the sentence differs from {gold.location}: {cause}")
    length = gold.length or 0
    try:
        spans = spans_in(entry.cell, length, location)
    except InputError as error:
        return error
    return Annotation(gold.text or length, spans=spans, source=entry.location)


FORMAT = Format(
    read,
    {"spans", "annotator", "reference_annotator"},
    re.compile(rf".*\b{MERGED}\b", re.IGNORECASE).match,
    holds_both_sides=True,
    read_alone=lambda source, options: read(source, None, options),
)
