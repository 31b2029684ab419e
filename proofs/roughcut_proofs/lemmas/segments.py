"""Lemmas on cut points, and on the segment that holds a token."""

from itertools import permutations

from roughcut_spec import Segmentation, has_cut, refines
from roughcut_spec.vocabulary import all_of, first, implies, smaller

from ..tactics.reasoning import Fact, Proof, lemma
from ..tactics.words import example
from .variables import k, within


def same_sentence(one: Segmentation, *others: Segmentation) -> bool:
    """Whether all are segmentations of the same tokens."""
    alike = (all_of(other.is_valid, other.length == one.length) for other in others)
    return all_of(one.is_valid, *alike)


@lemma
def cuts_rise(proof: Proof, cut: Segmentation, earlier: int, later: int) -> Fact:
    """From one cut to a later one there is at least a token for each segment."""
    proof.assume(cut.is_valid, 0 <= earlier, later <= cut.size)
    return proof.induct(
        "no segment is empty",
        cut.cuts[earlier] + (later - earlier) <= cut.cuts[later],
        on=later,
        start=earlier,
        at=[later],
    )


def in_order(segmentation: Segmentation, *segments: int) -> list[Fact]:
    """How some segments lie: each inside the sentence, and one after another by index."""
    spans = [(0, index) for index in segments] + [(0, segmentation.size)]
    spans += [(index, index + 1) for index in segments]
    spans += [(index + 1, segmentation.size) for index in segments]
    spans += [(earlier + 1, later) for earlier, later in permutations(segments, 2)]
    return [cuts_rise(segmentation, earlier, later) for earlier, later in spans]


@lemma
def token_has_segment(proof: Proof, cut: Segmentation, token: int) -> Fact:
    """Every token lies in a segment."""
    proof.assume(cut.is_valid, 0 <= token)
    index = cut.segment_of[token]
    holds = all_of(within(index, cut.size), cut.segments[index].contains(token))
    before = proof.induct(
        "a token before cut k + 1 is before cut k or in segment k",
        implies(all_of(k <= cut.size, token < cut.cuts[k]), holds),
        on=k,
        at=[k],
    )
    return proof.show(
        "take the last cut", implies(token < cut.length, holds), before.at(k=cut.size)
    )


@lemma
def segment_of_token(proof: Proof, cut: Segmentation, token: int, index: int) -> Fact:
    """A token lies in its own segment and in no other."""
    proof.assume(cut.is_valid)
    own = cut.segment_of[token]
    in_sentence = within(token, cut.length)
    in_segment = all_of(within(index, cut.size), cut.segments[index].contains(token))
    return proof.show(
        "any other segment ends before it or starts after it",
        all_of(
            implies(in_sentence, all_of(within(own, cut.size), cut.segments[own].contains(token))),
            in_segment == all_of(in_sentence, own == index),
        ),
        token_has_segment(cut, token),
        in_order(cut, own, index),
    )


def index_of_cut(segmentation: Segmentation, position: int) -> int:
    return first(segmentation.cuts, lambda cut: cut == position)


@lemma
def mutual_refinement(proof: Proof, one: Segmentation, other: Segmentation) -> Fact:
    """Segmentations that refine each other are equal."""
    proof.assume(same_sentence(one, other), refines(one, other), refines(other, one))
    in_other, in_one = index_of_cut(other, one.cuts[k + 1]), index_of_cut(one, other.cuts[k + 1])
    agree = proof.induct(
        "neither's next cut can come before the other's",
        implies(all_of(k <= one.size, k <= other.size), one.cuts[k] == other.cuts[k]),
        [cuts_rise(one, *span) for span in [(k, k + 1), (in_one, k), (k + 1, in_one)]],
        [cuts_rise(other, *span) for span in [(k, k + 1), (in_other, k), (k + 1, in_other)]],
        on=k,
        at=[k + 1],
    )
    return proof.show(
        "and they reach the end together",
        one == other,
        [agree.at(k=index) for index in (one.size, other.size, example(one == other))],
        cuts_rise(one, other.size, one.size),
        cuts_rise(other, one.size, other.size),
    )


@lemma
def some_cut_differs(proof: Proof, one: Segmentation, other: Segmentation) -> Fact:
    """Where two segmentations first part, one has an inner cut that the other lacks."""
    proof.assume(same_sentence(one, other), one != other)
    index = example(one == other)
    position = smaller(one.cuts[index], other.cuts[index])
    found = [(each, index_of_cut(each, position)) for each in (one, other)]
    return proof.show(
        "the cuts before it are the same, and those after it lie further on",
        all_of(
            0 < index,
            index <= smaller(one.size, other.size),
            one.cuts[index - 1] == other.cuts[index - 1],
            one.cuts[index] != other.cuts[index],
            0 < position,
            position < one.length,
            has_cut(one, position) != has_cut(other, position),
        ),
        [cuts_rise(each, *span) for each, at in found for span in [(at, index - 1), (index, at)]],
        [cuts_rise(each, *span) for each, _ in found for span in [(0, index), (index, each.size)]],
        [cuts_rise(each, index - 1, index) for each, _ in found],
        [cuts_rise(one, other.size, one.size), cuts_rise(other, one.size, other.size)],
        at=[index - 1, index, one.size, other.size],
    )
