"""Lemmas that a minimum over labellings, or over choices, is not a minimum of nothing."""

from typing import Any

from roughcut_spec import (
    Answers,
    Row,
    Segmentation,
    all_distinct,
    labellings,
    matchings,
    open_labellings,
    resolutions,
)
from roughcut_spec.vocabulary import Collection, exists, if_else, indices, sequences

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import example, examples
from .sums import number_of, sequence_is_listed


def is_inhabited(collection: Collection[Any]) -> bool:
    return exists(indices(collection.positions), collection.keeps)


def distinct_open_labellings(one: Segmentation, other: Segmentation) -> Collection[Row[int]]:
    return open_labellings(one, other).where(all_distinct)


def distinct_closed_labellings(one: Segmentation, other: Segmentation) -> Collection[Row[int]]:
    return labellings(other, indices(one.size)).where(all_distinct)


@lemma
def some_sequence_exists(proof: Proof, length: int, choices: int) -> Fact:
    """With anything to choose from, there is a sequence of any length."""
    proof.assume(0 <= length, 0 < choices)
    zeros = sequence_is_listed(Row(length, lambda _: 0), choices, 0)
    return proof.show("take the first choice each time", 0 < sequences(length, choices).size, zeros)


def _is_candidate(
    proof: Proof, distinct: Collection[Row[int]], choice: Row[int], choices: int
) -> Fact:
    number, found = number_of(choice, choices), is_inhabited(distinct)
    clash = examples(distinct.keeps(number), 2)
    return proof.show(
        "that labelling is one of the sequences",
        found,
        [sequence_is_listed(choice, choices, place) for place in clash],
        definition(example(found), number),
    )


@lemma
def some_labelling_is_distinct(
    proof: Proof, reference: Segmentation, prediction: Segmentation
) -> Fact:
    """With new labels allowed, the predicted segments can all have different ones."""
    proof.assume(0 <= reference.size, 0 <= prediction.size)
    all_new = Row(prediction.size, lambda _: reference.size)
    distinct = distinct_open_labellings(reference, prediction)
    return _is_candidate(proof, distinct, all_new, reference.size + 1)


@lemma
def enough_labels_can_be_distinct(
    proof: Proof, reference: Segmentation, prediction: Segmentation
) -> Fact:
    """With no more predicted than reference segments, that needs no new label."""
    proof.assume(0 <= prediction.size, prediction.size <= reference.size)
    distinct = distinct_closed_labellings(reference, prediction)
    return _is_candidate(proof, distinct, indices(prediction.size), reference.size)


@lemma
def some_matching_exists(proof: Proof, reference: Segmentation, prediction: Segmentation) -> Fact:
    """Leaving every segment without a partner is a matching."""
    proof.assume(0 <= reference.size, 0 <= prediction.size)
    alone = Row(prediction.size, lambda _: reference.size)
    return _is_candidate(proof, matchings(reference, prediction), alone, reference.size + 1)


def some_resolution_exists(prediction: Answers, numbered: Collection[Any]) -> Fact:
    """Each item can take its first alternative. `numbered` has an entry for each resolution."""
    labels = prediction[0].universe
    proof = Proof("some-resolution-exists", [0 <= prediction.size, 0 < labels])
    firsts = prediction.map(lambda each: if_else(each.is_inhabited, example(each.is_inhabited), 0))
    number, found = number_of(firsts, labels), is_inhabited(numbered)
    item = example(resolutions(prediction).keeps(number))
    return proof.show(
        "that choice is one of the sequences",
        found,
        sequence_is_listed(firsts, labels, item),
        definition(example(found), number),
    )
