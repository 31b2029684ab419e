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
from ..core.messages import counted, printable, quoted
from ..core.options import Options
from ..core.spans import Span
from ..core.spelling import spelt
from ..files.source import LONGEST_TEXT, Source
from .column_text import named_rows
from .format import Format
from .offsets import differing_units, span_over
from .pairing import Record, paired, undamaged

HASH, LENGTH, SENTENCE, MERGED = "sentence_hash", "length_in_text", "sentence", "merged_segments"

_ANNOTATOR = re.compile(r"(?:annotator[_ ]?)?0*(?=[0-9])")
_WHOLE_NUMBER = re.compile(r"([0-9]{1,18})(?:\.0+)?")
_NO_ARGUMENT = "('true', None, None)"
_CELL = re.compile(r"\( *(?:'true' *, *None *, *None|'false' *, *'([^']*)' *, *'([^']*)') *\)")
_START_AND_LENGTH = re.compile(r"\(([0-9]{1,18}), ?([0-9]{1,18})\)")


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
    files, is_scored = [reference, *(predictions or ())], False
    annotators = [options.reference_annotator, *[options.annotator] * (predictions == [])]
    sides = [_records(reference, annotators, [HASH, LENGTH])]
    sides += [_records(each, [options.annotator], [HASH]) for each in files[1:]]
    for row in paired(
        files, sides, lambda gold: [gold[0]._replace(cell=_NO_ARGUMENT)], id_name=HASH
    ):
        entries = list(chain.from_iterable(row))
        # An annotator sees only some sentences, but the merged annotation covers them all.
        if unlabelled := [e for e in entries if not e.cell and e.column.lower() != MERGED]:
            message = "the sentence is not scored, as a chosen annotator did not label it"
            reference.warnings.warn("unlabelled-rows", unlabelled[0].location, message)
            continue
        found = [caught(_passage, each, entries[0]) for each in entries]
        is_scored = True
        if passages := undamaged(found, files * len(annotators), Annotation.emptied):
            yield Item(passages[0], passages[1:], entries[0].hash)
    if not is_scored:
        raise reference.error(None, "no sentence can be read that both sides labelled")


def _records(
    source: Source, annotators: Sequence[str | None], needed: Sequence[str]
) -> Iterator[Record[list[_Entry]]]:
    """An annotator is `12` or `ANNOTATOR_12`, or None for the merged annotation."""
    line, names, rows = named_rows(source)
    labelled = [name for name in names if name.lower().startswith((MERGED, "annotator"))]
    identities = [_ANNOTATOR.sub("", name.lower(), 1) for name in names]
    wanted = [_ANNOTATOR.sub("", (each or MERGED).strip().lower(), 1) for each in annotators]
    for name in *needed, *wanted:
        if identities.count(name) > 1:
            raise source.error(line, f"two columns are named {printable(name)}")
        if name not in identities and name in (*needed, MERGED):
            cause = f"{quoted(' '.join(names))} lacks {name}"
            raise source.error(line, f"the first line must name the columns, and {cause}")
        if name not in identities:
            choice = printable(", ".join([*labelled[:3], *["..."] * bool(labelled[3:])]) or "none")
            cause = f"no column is for the annotator {quoted(name)}; there are: {choice}"
            raise source.error(line, cause)
    if annotators[1:] == [None]:
        cause = f"choose whose column is the prediction, as in {spelt('annotator', 12)}"
        raise source.error(None, f"{cause}, or give a second file")
    columns = [names[identities.index(each)] for each in wanted]

    def entries(row: dict[str, str], key: str, location: str) -> list[_Entry]:
        if not key:
            raise InputError(f"{location}: {HASH} is empty")
        length, text = _length_and_text(row, source, location)
        for name in (name for name in labelled if row[name].strip() and name not in columns):
            if isinstance(
                error := caught(spans_in, row[name], length, printable(name)), InputError
            ):
                message = f"a damaged cell in a column that is not scored. {error}"
                source.warnings.warn("damaged-unused-cells", location, message)
        return [_Entry(location, key, printable(c), row[c].strip(), length, text) for c in columns]

    for number, row in rows:
        location = source.location(number)
        if isinstance(row, InputError):
            yield Record(location, None, row)
        else:
            key = row[names[identities.index(HASH)]].strip()
            yield Record(location, key or None, caught(entries, row, key, location))


def _length_and_text(
    row: dict[str, str], source: Source, location: str
) -> tuple[int | None, str | None]:
    """The published file has no sentences; its users fill them in."""
    row = {name.lower(): cell for name, cell in row.items()}
    if LENGTH not in row:
        return None, row.get(SENTENCE)
    number = _WHOLE_NUMBER.fullmatch(row[LENGTH].strip())
    if not number or (length := int(number[1])) > LONGEST_TEXT:
        cause = f"{LENGTH} is {quoted(row[LENGTH])}, not a whole number up to {LONGEST_TEXT:,}"
        raise InputError(f"{location}: {cause}")
    if (text := row.get(SENTENCE)) and len(text) != length:
        message = f"the sentence does not have the length in {LENGTH}, so only the offsets are used"
        source.warnings.warn("sentence-lengths", location, message)
        return length, None
    return length, text


def _passage(entry: _Entry, gold: _Entry) -> Annotation:
    if entry.length not in (None, gold.length):
        cause = f"{LENGTH} is {entry.length}, but {gold.location} has {gold.length}"
        raise InputError(f"{entry.location}: {cause}")
    if entry.text and gold.text and entry.text != gold.text:
        cause = differing_units(gold.text, entry.text)
        raise InputError(f"{entry.location}: the sentence differs from {gold.location}: {cause}")
    spans = spans_in(entry.cell, gold.length, f"{entry.location}: {entry.column}")
    return Annotation(gold.text or gold.length, spans=spans, source=entry.location)


def spans_in(cell: str, length: int | None, location: str) -> list[Span]:
    """The first field says whether there is NO argument. It is never run as Python.

    >>> [span[:3] for span in spans_in("('false', '(0,4);(6,3);', 'con;pro;')", 9, "a.tsv:2")]
    [(0, 4, 'con'), (6, 9, 'pro')]
    """
    if not (fields := _CELL.fullmatch(cell.strip().replace('"', "'"))):
        example = "('false', '(21,22);(49,132);', 'con;pro;')"
        raise InputError(
            f"{location}: the cell {quoted(cell)} is not {_NO_ARGUMENT} or like {example}"
        )
    if fields[1] is None:
        return []
    pairs, labels = (field.removesuffix(";").split(";") for field in fields.groups())
    if len(pairs) != len(labels):
        sizes = f"{counted(len(pairs), 'span')} and {counted(len(labels), 'label')}"
        raise InputError(f"{location}: the cell {quoted(cell)} has {sizes}")
    spans = []
    for pair, label in zip(pairs, map(str.strip, labels), strict=True):
        if not (numbers := _START_AND_LENGTH.fullmatch(pair.strip())) or not label:
            cause = "is not a start and a length, like (21,22), with a label"
            raise InputError(f"{location}: {quoted(pair)} {cause}")
        start, size = map(int, numbers.groups())
        spans.append(span_over([(start, start + size)], label, length, location))
    return spans


FORMAT = Format(
    read,
    {"spans", "annotator", "reference_annotator"},
    re.compile(rf".*\b{MERGED}\b", re.IGNORECASE).match,
    holds_both_sides=True,
    read_alone=lambda source, options: read(source, None, options),
)
