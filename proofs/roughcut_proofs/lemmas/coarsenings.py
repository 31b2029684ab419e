"""Lemmas on merging neighbouring segments, and on the segmentations that merging can reach."""

from typing import cast

from roughcut_spec import Row, Segmentation, minerr, refines, total_shift
from roughcut_spec.runs import Run
from roughcut_spec.selections import coarsenings, is_rising, selections
from roughcut_spec.vocabulary import all_of, any_of, first, implies, indices, smaller

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import example
from .segments import cuts_rise, index_of_cut, same_sentence
from .selections import (
    flaws_of,
    is_selection,
    listed_is_selection,
    selection_is_listed,
    selection_leaves_room,
)
from .sums import number_of
from .variables import j, within


def merged(cut: Segmentation, index: int) -> Segmentation:
    return Segmentation(Run(cut.cuts).merging(index).cuts)


def _is_cut_at(cut: Segmentation, position: int, index: int) -> Fact:
    return definition(index_of_cut(cut, position), index)


def _missing_cut(finer: Segmentation, coarser: Segmentation) -> int:
    return cast(int, example(refines(finer, coarser)))


def _keeps_cut(finer: Segmentation, coarser: Segmentation, index: int) -> Fact:
    return definition(_missing_cut(finer, coarser), index)


@lemma
def merging_coarsens(proof: Proof, cut: Segmentation, index: int) -> Fact:
    """Merging two neighbours leaves a segmentation of the same tokens, with no new cut."""
    proof.assume(cut.is_valid, within(index, cut.size - 1))
    coarser = merged(cut, index)
    falling, new = example(coarser.is_valid), _missing_cut(cut, coarser)
    return proof.show(
        "each cut has its old index or the next",
        all_of(same_sentence(cut, coarser), refines(cut, coarser)),
        [definition(example(cut.is_valid), place) for place in (falling, falling + 1)],
        [_is_cut_at(cut, coarser.cuts[new], place) for place in (new, new + 1)],
    )


@lemma
def refinement_is_transitive(
    proof: Proof, fine: Segmentation, middle: Segmentation, coarse: Segmentation
) -> Fact:
    """What refines a refinement is a refinement."""
    proof.assume(refines(fine, middle), refines(middle, coarse))
    missing = _missing_cut(fine, coarse)
    in_middle = index_of_cut(middle, coarse.cuts[missing])
    return proof.show(
        "follow a cut from one to the next",
        refines(fine, coarse),
        _keeps_cut(middle, coarse, missing),
        _keeps_cut(fine, middle, in_middle),
    )


def _first_difference(one: Segmentation, other: Segmentation) -> int:
    shared = indices(smaller(one.size, other.size) + 1)
    return first(shared, lambda index: one.cuts[index] != other.cuts[index])


def spare_merge(finer: Segmentation, coarser: Segmentation) -> int:
    """The segment that ends at the first cut on which the two differ."""
    return _first_difference(finer, coarser) - 1


@lemma
def refinement_has_a_spare_cut(proof: Proof, finer: Segmentation, coarser: Segmentation) -> Fact:
    """A refinement is the same segmentation, or stays a refinement after some merge."""
    proof.assume(same_sentence(finer, coarser), refines(finer, coarser))
    index = spare_merge(finer, coarser)
    differs, rest = _first_difference(finer, coarser), merged(finer, index)
    least = smaller(finer.size, coarser.size)
    same = proof.show(
        "with no such cut, they reach the end together",
        implies(differs > least, finer == coarser),
        [definition(differs, place) for place in (least, example(finer == coarser))],
        [cuts_rise(each, least, each.size) for each in (finer, coarser)],
    )
    later = index_of_cut(finer, coarser.cuts[differs])
    is_spare = all_of(within(index, finer.size - 1), finer.cuts[differs] < coarser.cuts[differs])
    spare = proof.show(
        "the coarser one's cut there comes later in the finer one",
        implies(differs <= least, all_of(is_spare, finer.cuts[index] == coarser.cuts[index])),
        [definition(differs, index), _keeps_cut(finer, coarser, differs)],
        [cuts_rise(finer, *span) for span in [(later, index), (differs, later)]],
        cuts_rise(coarser, index, differs),
    )
    missing = _missing_cut(rest, coarser)
    old = index_of_cut(finer, coarser.cuts[missing])
    return proof.show(
        "so the finer one's cut lies strictly between two of the coarser one's",
        any_of(finer == coarser, all_of(within(index, finer.size - 1), refines(rest, coarser))),
        [same, spare, _keeps_cut(finer, coarser, missing), cuts_rise(finer, index, differs)],
        [cuts_rise(coarser, *span) for span in [(missing, index), (differs, missing)]],
        [_is_cut_at(rest, coarser.cuts[missing], place) for place in (old, old - 1)],
    )


@lemma
def refinement_is_same_or_longer(proof: Proof, finer: Segmentation, coarser: Segmentation) -> Fact:
    """A refinement is the same segmentation, or has more segments."""
    proof.assume(same_sentence(finer, coarser), refines(finer, coarser))
    index = spare_merge(finer, coarser)
    return proof.descend(
        "merge at a spare cut",
        any_of(finer == coarser, finer.size > coarser.size),
        refinement_has_a_spare_cut(finer, coarser),
        merging_coarsens(finer, index),
        measure=finer.size,
        of=[finer],
        to=[[merged(finer, index)]],
    )


@lemma
def listed_is_coarsening(proof: Proof, cut: Segmentation, size: int, number: int) -> Fact:
    """Each of the `coarsenings` is a segmentation of the same tokens, with no new cut."""
    listed = coarsenings(cut, size)
    proof.assume(cut.is_valid, 1 <= size, size <= cut.size, listed.keeps(number))
    coarser, inner = listed.at(number), selections(size - 1, cut.size - 1).at(number)
    falling, new = example(coarser.is_valid), _missing_cut(cut, coarser)
    starts, ends = (0, inner[falling - 1] + 1), (inner[falling] + 1, cut.size)
    return proof.show(
        "it keeps the two ends, and inner cuts whose indices rise",
        all_of(same_sentence(cut, coarser), refines(cut, coarser)),
        listed_is_selection(size - 1, cut.size - 1, number),
        [selection_leaves_room(inner, cut.size - 1, at) for at in (falling - 1, falling, new - 1)],
        definition(example(is_rising(inner)), falling - 1),
        [cuts_rise(cut, start, end) for start in starts for end in ends],
        [_is_cut_at(cut, coarser.cuts[new], at) for at in (0, inner[new - 1] + 1, cut.size)],
    )


def _inner_cuts(finer: Segmentation, coarser: Segmentation, size: int) -> Row[int]:
    return Row(size - 1, lambda place: index_of_cut(finer, coarser.cuts[place + 1]) - 1)


def number_of_coarsening(finer: Segmentation, coarser: Segmentation, size: int) -> int:
    return number_of(_inner_cuts(finer, coarser, size), finer.size - 1)


@lemma
def coarsening_is_listed(
    proof: Proof, finer: Segmentation, coarser: Segmentation, size: int
) -> Fact:
    """Any segmentation that has no new cut is one of the `coarsenings` of its size."""
    proof.assume(same_sentence(finer, coarser), refines(finer, coarser), coarser.size == size)
    inner, listed = _inner_cuts(finer, coarser, size), coarsenings(finer, size)
    number = number_of_coarsening(finer, coarser, size)
    stray, falling, following = flaws_of(inner, finer.size - 1)
    is_same = listed.at(number) == coarser
    in_order = proof.show(
        "its inner cuts are inner cuts of the finer one, in the same order",
        is_selection(inner, finer.size - 1),
        [_keeps_cut(finer, coarser, place + 1) for place in (stray, falling, following)],
        [cuts_rise(coarser, *span) for span in [(0, stray + 1), (stray + 1, size)]],
        cuts_rise(coarser, falling + 1, following + 1),
        cuts_rise(finer, inner[following] + 1, inner[falling] + 1),
    )
    return proof.show(
        "so their indices are one of the selections",
        all_of(within(number, listed.positions), listed.keeps(number), is_same),
        in_order,
        selection_is_listed(inner, finer.size - 1, example(is_same) - 1),
        _keeps_cut(finer, coarser, example(is_same)),
    )


@lemma
def same_cuts_shift_alike(
    proof: Proof, reference: Segmentation, one: Segmentation, other: Segmentation
) -> Fact:
    """Equal segmentations are equally far from the reference."""
    proof.assume(one == other, one.size == reference.size)
    goal = total_shift(reference, one) == total_shift(reference, other)
    return proof.termwise("cut by cut", goal, index=j, at=[j])


@lemma
def same_cuts_err_alike(
    proof: Proof, reference: Segmentation, one: Segmentation, other: Segmentation
) -> Fact:
    """Equal segmentations have the same MINERR."""
    proof.assume(one == other)
    cuts = [definition(example(one == other), place) for place in (j, j + 1)]
    goal = minerr(reference, one) == minerr(reference, other)
    return proof.termwise("segment by segment", goal, cuts, index=j)
