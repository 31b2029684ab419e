"""Dependencies in CoNLL-U, across tokenisations, as the CoNLL 2018 shared task scores them."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from operator import eq

from ..alignment.axis import Axis, Extent
from ..alignment.comparing import add_tokenisation, laid_out
from ..alignment.section import Alignment
from ..alignment.text import Text
from ..core.errors import InputError
from ..core.messages import quoted
from ..core.warnings import Warnings
from ..files.source import Source
from ..measures.ordered import minerrc_ordered
from ..measures.residual import minerr, minerrc
from ..model.protocol import Protocol
from ..model.task import Extra, LeftOut, Pair, Task
from ..scoring.sections import SegmentationErrors
from .conllu_layers import LAYERS, sides
from .conllu_treebank import COLUMNS, UNSPECIFIED, Treebank, columns_of, read_treebank
from .reading import Reading

_FIRST_ID = re.compile(r"1|1-[0-9]+|0\.1")
_SPAN_TAG = re.compile("O|[BIESLU]-.+")


def task(reading: Reading) -> Task:
    protocol = Protocol(verbatim={"uas", "words", "sentences", "tokens"})
    return Task(read, protocol, layers=LAYERS, unit="characters")


def looks_like(opening: str) -> bool:
    """Whether a file that starts so is CoNLL-U, and no file of ten columns that ends in tags."""
    lines = (line for line in re.split("[\r\n]", opening) if line.strip() and line[0] != "#")
    rows = [columns_of(line) for line in lines]
    if not rows or len(rows[0]) != len(COLUMNS):
        return False
    name, _, _, _, _, _, head, _, enhanced, _ = rows[0]
    return (
        bool(_FIRST_ID.fullmatch(name))
        and (head == UNSPECIFIED or head.isdecimal())
        and (enhanced == UNSPECIFIED or enhanced[:1].isdecimal())
        and not any(_SPAN_TAG.fullmatch(row[-1]) for row in rows if len(row) == len(COLUMNS))
    )


def read(
    reference: Source, prediction: Source, reading: Reading
) -> Iterator[Pair | LeftOut | Extra]:
    """A pair for each sentence of the reference. Units are counted from the start of the file."""
    if reading.alone:
        raise reference.error(None, "a CoNLL-U file holds one side; give a prediction too")
    gold_bank = read_treebank(reference)
    if not gold_bank.text.tokens:
        raise reference.error(None, "there is no sentence in this file")
    guess_bank = read_treebank(prediction)
    if not reading.align:
        _require_same_characters(gold_bank.text, guess_bank.text)
    section = Alignment()
    shared = laid_out(gold_bank.text, guess_bank.text, section, prediction.warnings)
    if reading.align:
        add_tokenisation(shared, section)
        section.warn(prediction.warnings)
        yield Extra("alignment", section)
    yield from _passages(gold_bank, guess_bank, shared, prediction.warnings)


def _passages(
    gold_bank: Treebank, guess_bank: Treebank, shared: Axis, warnings: Warnings
) -> Iterator[Pair | LeftOut | Extra]:
    gold, guess, ends = sides(gold_bank, guess_bank, shared)
    damaged = gold.damaged_passages | guess.damaged_passages
    yield Extra("segmentation", SegmentationErrors())
    for passage, (start, end) in enumerate(pairwise([0, *ends])):
        location = gold_bank.text.location(gold_bank.text.breaks[passage])
        if passage in damaged:
            yield LeftOut(location)
            continue
        yield Pair(gold.annotation(passage), guess.annotation(passage), location, size=end - start)
        if gold.tokens[passage] != guess.tokens[passage]:
            gold_cuts, guess_cuts = (
                _cuts(side.tokens[passage], start, end) for side in (gold, guess)
            )
            yield Extra("segmentation", _errors(gold_cuts, guess_cuts, location, warnings))


def _cuts(tokens: Sequence[Extent], start: int, end: int) -> list[int]:
    """Counted from `start`. Each token is a segment, and so is each gap."""
    return sorted({0, end - start, *(edge - start for token in tokens for edge in token)})


def _errors(
    gold: Sequence[int], guess: Sequence[int], location: str, warnings: Warnings
) -> SegmentationErrors:
    errors = SegmentationErrors(minerr(gold, guess), minerr(guess, gold), minerrc(gold, guess))
    try:
        errors.minerrc_ordered = minerrc_ordered(gold, guess)
    except InputError:
        errors.minerrc_ordered = None
        message = "this passage is past the ordered MINERRC's size limit, so it is not given"
        warnings.warn("ordered-too-large", location, message)
    return errors


def _require_same_characters(reference: Text, prediction: Text) -> None:
    if reference.characters == prediction.characters:
        return
    agreed = sum(takewhile(bool, map(eq, reference.characters, prediction.characters)))
    gold, guess = (bisect_right(text.offsets, agreed) - 1 for text in (reference, prediction))
    here, there = prediction.location(guess), reference.location(gold)
    found = quoted(prediction.excerpt(range(guess, len(prediction.tokens))))
    expected = quoted(reference.excerpt(range(gold, len(reference.tokens))))
    if guess == len(prediction.tokens):
        raise InputError(f"{here}: the prediction stops early: {there} goes on with {expected}")
    if gold == len(reference.tokens):
        cause = f"the prediction goes on with {found} after the reference ends at {there}"
    else:
        cause = f"the text is {found}, but {there} has {expected}"
    raise InputError(f"{here}: {cause}. --align scores texts that differ")
