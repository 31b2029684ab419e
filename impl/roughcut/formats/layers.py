"""The evaluation model's own form: JSON, with one passage on each line, or an array of them.

A line has these keys:

- `layers_version`, `layers`: 1, on every line; each layer's relations. The first layer that is
  over no other is the main one.
- `units`, `id`: a text, tokens or their number; a name. If both sides have them, they must agree.
- `universe`: in the reference, how many relations each layer could have
- `meta`: anything of your own, here or in a relation. Other keys are refused.
- a relation's `label`, `over`, `id`: a string; its arguments in order; a name for higher layers,
  unique in the line
- a relation's `possible`: in the reference, `true` if it is acceptable but not required. Nothing
  may be over it.

An argument is a unit (`3`, from 0), an extent (`[0, 2]`, without its end), a discontinuous one
(`[[0, 2], [5, 6]]`), a named unit (`{"name": "doc-7"}`), or the id of a relation in a lower layer.
A cycle, a dangling id or a unit out of range is an error. `tests/examples/chunks-reference.jsonl`
has two layers.
"""

import re
from collections.abc import Iterator, Sequence

from ..core.annotation import Annotation
from ..core.errors import InputError, caught
from ..core.items import Dataset, Item
from ..core.options import Options
from ..files.json_records import JsonRecord, json_records
from ..files.json_text import shown
from ..files.source import Source
from .format import Format
from .layers_record import Passage, passage_in
from .pairing import Record, paired, undamaged

_OPENING = re.compile(r'\s*(?:\{.*"layers"\s*:|(?s:(?:\[|\{\s*\n).*?"layers"\s*:\s*\{))')


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    return Dataset(_items([reference, *predictions]), {"relations"}, "units", "passage")


def _items(sources: Sequence[Source]) -> Iterator[Item]:
    for first, *others in paired(sources, list(map(_records, sources))):
        found = [gold := caught(_passage, first, None)]
        found += [caught(_passage, each, gold) for each in others]
        if passages := undamaged(found, sources, _emptied):
            # Not damage to skip: if one line is missing, every later pair is wrong.
            yield Item(passages[0][1], [_fitting(each, passages[0]) for each in passages[1:]])


def _records(source: Source) -> Iterator[Record[JsonRecord]]:
    return (Record(each.location, None, each) for each in json_records(source, bool))


def _passage(record: JsonRecord, gold: Passage | InputError | None) -> Passage:
    if isinstance(record.value, InputError):
        raise record.value
    if isinstance(gold, InputError):
        raise gold
    try:
        passage = passage_in(record.value, gold and gold.annotation)
    except InputError as cause:
        raise InputError(f"{record.location}: {cause}") from None
    passage.annotation.source = record.location
    return passage


def _emptied(gold: Passage) -> Passage:
    return Passage(None, gold.annotation.emptied())


def _fitting(guess: Passage, gold: Passage) -> Annotation:
    here, there = guess.annotation.source, gold.annotation.source
    if None not in (gold.id, guess.id) and str(gold.id) != str(guess.id):
        cause = f"the id is {shown(guess.id)}, but {shown(gold.id)} at {there}"
        raise InputError(f"{here}: {cause}; list the passages in one order")
    if difference := gold.annotation.difference_in_units(guess.annotation):
        raise InputError(f"{here}: the units are not those at {there}: {difference}")
    return guess.annotation


FORMAT = Format(read, {"match", "min_overlap"}, _OPENING.match)
