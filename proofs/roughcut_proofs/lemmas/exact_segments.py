"""Lemmas on the segments that two segmentations have in common."""

from roughcut_spec import (
    Row,
    Segment,
    Segmentation,
    can_add_cut,
    can_move_cut,
    matched_segments,
    refines,
    with_cut,
    with_cut_moved,
)
from roughcut_spec.vocabulary import all_of, exists, first, if_else, implies

from ..tactics.reasoning import Fact, Proof, lemma
from ..tactics.words import example, up_to
from .counts import by_injection, full_count_marks_all
from .edits import room_at
from .segments import (
    cuts_rise,
    index_of_cut,
    mutual_refinement,
    same_sentence,
    token_has_segment,
)
from .variables import j


def twin_of(reference: Segmentation, guess: Segment) -> int:
    return first(reference.segments, lambda gold: gold == guess)


def _twins(reference: Segmentation, prediction: Segmentation) -> Row[int]:
    return prediction.segments.map(lambda guess: twin_of(reference, guess))


def _are_shared(reference: Segmentation, prediction: Segmentation) -> Row[bool]:
    golds = reference.segments
    return prediction.segments.map(lambda guess: exists(golds, lambda gold: gold == guess))


@lemma
def shared_segments_map_back(proof: Proof, one: Segmentation, other: Segmentation) -> Fact:
    """Swapping the two segmentations does not lower the number of segments in common."""
    proof.assume(same_sentence(one, other))
    there, back = _twins(one, other), _twins(other, one)
    fewer, index = by_injection(_are_shared(one, other), _are_shared(other, one), there, back)
    return proof.show(
        "a segment is the twin of its twin",
        matched_segments(one, other) <= matched_segments(other, one),
        fewer,
        cuts_rise(other, back[there[index]], index),
        at=[index],
    )


@lemma
def shared_segments_are_symmetric(proof: Proof, one: Segmentation, other: Segmentation) -> Fact:
    """The segments in common are as many either way, and no more than those of either side."""
    proof.assume(same_sentence(one, other))
    shared, both_ways = matched_segments(one, other), [(one, other), (other, one)]
    return proof.show(
        "compare both ways",
        all_of(
            shared == matched_segments(other, one),
            all_of(0 <= shared, shared <= one.size, shared <= other.size, 1 <= one.length),
        ),
        [shared_segments_map_back(*pair) for pair in both_ways],
        [full_count_marks_all(_are_shared(*pair), 0) for pair in both_ways],
        cuts_rise(one, 0, one.size),
    )


@lemma
def shared_segments_share_cuts(proof: Proof, one: Segmentation, other: Segmentation) -> Fact:
    """A segmentation that has every segment of another has its cuts."""
    proof.assume(same_sentence(one, other), matched_segments(one, other) == other.size)
    lacking = example(refines(one, other))
    return proof.show(
        "each cut but the last starts a segment",
        refines(one, other),
        full_count_marks_all(_are_shared(one, other), lacking),
        at=[_twins(one, other)[lacking], one.size],
    )


@lemma
def all_segments_match_if_equal(proof: Proof, one: Segmentation, other: Segmentation) -> Fact:
    """Two segmentations have all their segments in common exactly when they are equal."""
    proof.assume(same_sentence(one, other))
    shared = matched_segments(one, other)
    if_equal = proof.supposing(one == other).induct(
        "each segment is its own twin",
        implies(j <= other.size, up_to(shared, j) == j),
        on=j,
        at=[j, j + 1],
    )
    return proof.show(
        "and if all are in common, each refines the other",
        (2 * shared == one.size + other.size) == (one == other),
        if_equal.at(j=other.size),
        shared_segments_are_symmetric(one, other),
        [shared_segments_share_cuts(*pair) for pair in [(one, other), (other, one)]],
        mutual_refinement(one, other),
    )


def _but_two(end: int, index: int) -> int:
    """The number of indices below `end`, other than `index` and the next."""
    return end - if_else(index < end, 1, 0) - if_else(index + 1 < end, 1, 0)


@lemma
def false_cut_loses_one_segment(proof: Proof, cut: Segmentation, position: int) -> Fact:
    """A lone false cut leaves every segment but the one that it splits."""
    proof.assume(cut.is_valid, can_add_cut(cut, position))
    finer, split = with_cut(cut, position), cut.segment_of[position]
    shared, twin = matched_segments(cut, finer), twin_of(cut, finer.segments[j])
    growing = proof.induct(
        "the two parts end or start at the false cut, and the others are as they were",
        implies(j <= finer.size, up_to(shared, j) == _but_two(j, split)),
        token_has_segment(cut, position),
        on=j,
        at=[j, j - 1, twin, twin + 1],
    )
    return proof.show(
        "take all the segments",
        shared == cut.size - 1,
        growing.at(j=finer.size),
        token_has_segment(cut, position),
    )


@lemma
def moved_cut_loses_two_segments(proof: Proof, cut: Segmentation, position: int, step: int) -> Fact:
    """A lone moved cut leaves every segment but the two beside it."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, step), step != 0)
    moved, own = with_cut_moved(cut, position, step), index_of_cut(cut, position)
    shared, twin = matched_segments(cut, moved), twin_of(cut, moved.segments[j])
    growing = proof.induct(
        "those two end or start where the reference has no cut",
        implies(j <= cut.size, up_to(shared, j) == _but_two(j, own - 1)),
        room_at(cut, position, step, j, j + 1, twin, twin + 1),
        on=j,
        at=[j],
    )
    return proof.show(
        "take all the segments",
        shared == cut.size - 2,
        growing.at(j=cut.size),
        room_at(cut, position, step, 0),
    )
