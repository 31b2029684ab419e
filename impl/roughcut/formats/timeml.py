"""Temporal relations: TimeML files or folders, aligned by their offsets in the text.

No closure is taken: a link that follows from others matches only if the other side states it.

Give two TimeML files or folders, with the same text but for white space. `links` match by
`relType` and the extents of their ends, `events` by extent and `class`, and `times` by extent and
`type`. `IDENTITY` and `DURING` stay apart from `SIMULTANEOUS`. So the figures are not TempEval-3's.

- A link matches its inverse, and is reported under the pair's first name, such as `BEFORE`. An
  unknown type is compared as written. A repeated link counts once, and a dangling one is damage.
- Instances of one event are not told apart. Links to the creation time are scored, and it is not.
- `SLINK`, `ALINK`, signals, tense and values are not scored. Text outside `TEXT` matters only if
  it is marked.
- Declaring an XML entity is an error. A declared encoding is followed, except from a pipe.
"""

import re
from collections.abc import Iterator, Sequence

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.items import Dataset, Item
from ..core.messages import quoted
from ..core.options import Options
from ..core.protocol import Protocol
from ..core.relations import Relation
from ..files.source import Source
from .folders import annotation_files
from .format import Format, in_turns
from .offsets import first_difference
from .timeml_document import Document, Text

INVERSES = {
    "BEFORE": "AFTER",
    "IBEFORE": "IAFTER",
    "INCLUDES": "IS_INCLUDED",
    "DURING": "DURING_INV",
    "BEGINS": "BEGUN_BY",
    "ENDS": "ENDED_BY",
    "SIMULTANEOUS": "SIMULTANEOUS",
    "IDENTITY": "IDENTITY",
    # TimeML lacks these, which the TempEval campaigns added.
    "BEFORE-OR-OVERLAP": "OVERLAP-OR-AFTER",
    "OVERLAP": "OVERLAP",
    "VAGUE": "VAGUE",
}

_EITHER_WAY = INVERSES | {inverse: label for label, inverse in INVERSES.items()}
_ROOT = re.compile(r"\s*(?:<[?!][^>]*>\s*)*<TimeML(?:\s|>(?![ \t]+[\w-]+\s))")  # No token and tag.


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    return Dataset(
        in_turns(_items, reference, predictions),
        {"relations"},
        "characters",
        "document",
        Protocol(inverses=INVERSES, by_position={"links"}),
        layers=["links", "events", "times"],
        choices={"closure": "none"},
    )


def _items(reference: Source, prediction: Source) -> Iterator[Item]:
    for gold_file, guess_file in _file_pairs(reference, prediction):
        gold = None
        try:
            gold = Document(gold_file)
            guess = Document(guess_file, is_prediction=True)
            _require_same_text(gold.body, guess.body, gold_file, guess_file)
            # Systems often drop or rewrite a header, which matters only if it is annotated.
            if gold.has_annotated_margin or guess.has_annotated_margin:
                _require_same_text(gold.margin, guess.margin, gold_file, guess_file)
        except InputError as error:
            # An error in a link has been through `damaged` already, and has its advice.
            if not prediction.warnings.skip_damaged:
                raise
            prediction.warnings.damaged(error, is_prediction=gold is not None)
            guess = None
        if gold is None:
            yield Item.left_out()
            continue
        expected = _annotation(gold, gold_file)
        found = expected.emptied() if guess is None else _annotation(guess, guess_file)
        yield Item(expected, [found], size=gold.body.length)


def _file_pairs(reference: Source, prediction: Source) -> list[list[Source]]:
    if not reference.path.is_dir():
        return [[reference, prediction]]
    endings = {each.lower() for path in reference.path.rglob("*") for each in path.suffixes}
    suffix = ".xml" if ".xml" in endings and ".tml" not in endings else ".tml"
    return annotation_files([reference, prediction], suffix)


def _require_same_text(gold: Text, guess: Text, reference: Source, prediction: Source) -> None:
    expected, found = str(gold), str(guess)
    if expected != found:
        offset = first_difference(expected, found)
        here, there = (
            f"has {quoted(text.words_at(offset))}" if offset < text.length else "ends"
            for text in (guess, gold)
        )
        raise prediction.error(
            guess.line_at(offset),
            f"the text {here} where {reference.location(gold.line_at(offset))} {there}; "
            "the two must be the same but for white space",
        )


def _annotation(document: Document, source: Source) -> Annotation:
    layers = document.layers() | {"links": list(_distinct_links(document, source))}
    return Annotation(document.body.length + document.margin.length, layers, source=source.name)


def _distinct_links(document: Document, source: Source) -> Iterator[Relation]:
    stated: set[Relation] = set()
    for line, link in document.links:
        label, (first, second) = link
        if link in stated:
            message = "a link that repeats another, or its inverse, counts once"
            source.warn("repeated-link", line, message)
            continue
        stated.add(link)
        if label in _EITHER_WAY:
            stated.add(Relation(_EITHER_WAY[label], (second, first)))
        else:
            message = (
                f"the relType {quoted(label)} has no known inverse, and is compared as written"
            )
            source.warn("unknown-relation", line, message)
        yield link


FORMAT = Format(read, {"match", "min_overlap"}, _ROOT.match, in_folders=[".tml", ".xml"])
