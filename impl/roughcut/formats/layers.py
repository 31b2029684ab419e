"""The evaluation model's own form: JSON Lines, with one passage on each line.

A line has these keys:

- `layers_version`, `layers`: 1, on every line; each layer's relations. The first layer that is
  over no other is the main one.
- `units`, `id`: a text, tokens or their number; a name. If both sides have them, they must agree.
- `universe`: in the reference, how many relations each layer could have
- `meta`: anything of your own, here or in a relation. Other keys get a warning.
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
from itertools import zip_longest
from typing import NamedTuple

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.items import Dataset, Item
from ..core.messages import counted
from ..core.options import Options
from ..files.json_text import filled_lines, parse_json, shown
from ..files.source import Source
from .format import Format, in_turns
from .layers_record import annotation_in, unknown_keys


class _Passage(NamedTuple):
    line: int
    name: object
    annotation: Annotation


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    return Dataset(in_turns(_items, reference, predictions), {"relations"}, "units", "passage")


def _items(reference: Source, prediction: Source) -> Iterator[Item]:
    passages = 0
    for gold_line, guess_line in zip_longest(filled_lines(reference), filled_lines(prediction)):
        so_far = counted(passages, "passage")
        if gold_line is None:
            cause = f"the reference ends after {so_far}, but the prediction goes on"
            raise prediction.error(guess_line[0], cause)
        location = reference.location(gold_line[0])
        if guess_line is None:
            raise prediction.error(None, f"the file ends after {so_far}, but {location} goes on")
        passages += 1
        gold = _passage(reference, gold_line, None)
        if gold is None:
            yield Item.left_out()
            continue
        guess = _passage(prediction, guess_line, gold.annotation)
        guess = guess or gold._replace(annotation=gold.annotation.emptied())
        # Not damage to skip: if one line is missing, every later pair is wrong.
        if None not in (gold.name, guess.name) and str(gold.name) != str(guess.name):
            cause = f"the id is {shown(guess.name)}, but {shown(gold.name)} at {location}"
            raise prediction.error(guess.line, f"{cause}; list the passages in one order")
        if difference := gold.annotation.difference_in_units(guess.annotation):
            raise prediction.error(
                guess.line, f"the units are not those at {location}: {difference}"
            )
        gold.annotation.source = location
        yield Item(gold.annotation, [guess.annotation])
    if not passages:
        raise reference.error(None, "the file has no passages")


def _passage(
    source: Source, numbered: tuple[int, str], reference: Annotation | None
) -> _Passage | None:
    """None if it is damaged and may be skipped."""
    line, text = numbered
    try:
        record = parse_json(text, source, line)
        try:
            annotation = annotation_in(record, reference)
        except InputError as cause:
            raise source.error(line, str(cause)) from None
    except InputError as error:
        source.warnings.damaged(error, is_prediction=reference is not None)
        return None
    if unknown := list(unknown_keys(record)):
        message = 'a key that the form does not have is ignored; keep your own under "meta"'
        location = f"{source.location(line)}, key {shown(unknown[0])}"
        source.warnings.warn("unknown-key", location, message, count=len(unknown))
    return _Passage(line, record.get("id"), annotation)


FORMAT = Format(read, {"match", "min_overlap"}, re.compile(r'\s*\{.*"layers"\s*:').match)
