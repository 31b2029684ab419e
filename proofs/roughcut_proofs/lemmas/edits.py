"""Lemmas on a segmentation with a cut added or moved, and on two sentences joined."""

from roughcut_spec import (
    Segmentation,
    can_add_cut,
    can_move_cut,
    has_cut,
    joined,
    refines,
    with_cut,
    with_cut_moved,
)
from roughcut_spec.vocabulary import all_of, any_of, first, if_else, implies, negate

from ..tactics.reasoning import Fact, Proof, lemma
from ..tactics.words import example
from .segments import (
    cuts_rise,
    in_order,
    index_of_cut,
    same_sentence,
    segment_of_token,
    token_has_segment,
)
from .variables import k, within


def is_from(token: int, position: int) -> int:
    """1 for the tokens after a cut at the position, and 0 for those before it."""
    return if_else(position <= token, 1, 0)


@lemma
def segments_follow_tokens(proof: Proof, cut: Segmentation, early: int, late: int) -> Fact:
    """From one token to a later one the segment's index rises, by at most one a token."""
    proof.assume(cut.is_valid, 0 <= early, early <= late, late < cut.length)
    one, other = cut.segment_of[early], cut.segment_of[late]
    return proof.show(
        "no segment between them is empty",
        all_of(0 <= one, one <= other, other - one <= late - early, other < cut.size),
        [token_has_segment(cut, token) for token in (early, late)],
        cuts_rise(cut, other + 1, one),
        cuts_rise(cut, one + 1, other),
    )


@lemma
def cut_separates(proof: Proof, cut: Segmentation, position: int, token: int) -> Fact:
    """The tokens before a cut are those whose segments come before it."""
    proof.assume(cut.is_valid, has_cut(cut, position), within(token, cut.length))
    index, own = index_of_cut(cut, position), cut.segment_of[token]
    return proof.show(
        "cuts rise",
        (token < position) == (own < index),
        token_has_segment(cut, token),
        cuts_rise(cut, own + 1, index),
        cuts_rise(cut, index, own),
    )


@lemma
def adding_a_cut(proof: Proof, cut: Segmentation, position: int) -> Fact:
    """A cut inside a segment gives another segmentation of the same tokens."""
    proof.assume(cut.is_valid, can_add_cut(cut, position))
    finer, split = with_cut(cut, position), cut.segment_of[position]
    fall = example(finer.is_valid)
    return proof.show(
        "the new cut lies between its neighbours",
        same_sentence(cut, finer),
        token_has_segment(cut, position),
        at=[fall, fall - 1, split],
    )


@lemma
def added_cut_renumbers(proof: Proof, cut: Segmentation, position: int, token: int) -> Fact:
    """A new cut raises by one the index of the segment of each token after it."""
    proof.assume(cut.is_valid, can_add_cut(cut, position), within(token, cut.length))
    finer, own = with_cut(cut, position), cut.segment_of[token]
    index = own + is_from(token, position)
    return proof.show(
        "that segment holds the token",
        finer.segment_of[token] == index,
        adding_a_cut(cut, position),
        segment_of_token(finer, token, index),
        [token_has_segment(cut, each) for each in (token, position)],
        in_order(cut, own, cut.segment_of[position]),
    )


@lemma
def added_cut_refines(proof: Proof, cut: Segmentation, position: int) -> Fact:
    """Adding a cut loses none."""
    proof.assume(cut.is_valid, can_add_cut(cut, position))
    goal = refines(with_cut(cut, position), cut)
    return proof.show(
        "each cut keeps its index, or gets the next",
        goal,
        token_has_segment(cut, position),
        at=[example(goal), example(goal) + 1],
    )


@lemma
def moved_cut_has_room(
    proof: Proof, cut: Segmentation, position: int, step: int, index: int
) -> Fact:
    """A cut that can move is an inner one, and stays between its neighbours."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, step))
    own, target = index_of_cut(cut, position), position + step
    is_before = all_of(cut.cuts[index] < position, cut.cuts[index] < target)
    is_after = all_of(position < cut.cuts[index], target < cut.cuts[index])
    return proof.show(
        "no other cut is in its way",
        all_of(
            all_of(0 < own, own < cut.size, cut.cuts[own] == position),
            all_of(0 < target, target < cut.length),
            implies(within(index, own), is_before),
            implies(all_of(own < index, index <= cut.size), is_after),
        ),
        cuts_rise(cut, index, own),
        cuts_rise(cut, own, index),
        at=[index, 0, cut.size],
    )


def room_at(cut: Segmentation, position: int, step: int, *indices: int) -> list[Fact]:
    return [moved_cut_has_room(cut, position, step, index) for index in indices]


@lemma
def room_on_the_way(proof: Proof, cut: Segmentation, position: int, far: int, near: int) -> Fact:
    """A cut that can move some way can stop short, and no other cut lies there."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, far))
    proof.assume(any_of(all_of(0 < near, near <= far), all_of(far <= near, near < 0)))
    movable = can_move_cut(cut, position, near)
    return proof.show(
        "whatever was in its way would be in the way of the longer move",
        all_of(movable, can_add_cut(cut, position + near)),
        room_at(cut, position, far, example(movable), index_of_cut(cut, position + near)),
        token_has_segment(cut, position + near),
        room_at(cut, position, far, cut.segment_of[position + near]),
        in_order(cut, cut.segment_of[position + near]),
    )


@lemma
def moving_a_cut(proof: Proof, cut: Segmentation, position: int, step: int) -> Fact:
    """Moving a cut between its neighbours gives another segmentation of the same tokens."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, step))
    moved = with_cut_moved(cut, position, step)
    fall = example(moved.is_valid)
    return proof.show(
        "the cuts still rise",
        same_sentence(cut, moved),
        room_at(cut, position, step, fall, fall + 1),
        cuts_rise(cut, fall, fall + 1),
    )


@lemma
def moved_cut_renumbers(
    proof: Proof, cut: Segmentation, position: int, step: int, token: int
) -> Fact:
    """Moving a cut changes the segment of the tokens that it passes, and of no others."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, step), within(token, cut.length))
    moved, own = with_cut_moved(cut, position, step), cut.segment_of[token]
    index = own - is_from(token, position) + is_from(token, position + step)
    return proof.show(
        "that segment holds the token",
        moved.segment_of[token] == index,
        moving_a_cut(cut, position, step),
        segment_of_token(moved, token, index),
        token_has_segment(cut, token),
        room_at(cut, position, step, own - 1, own, own + 1, own + 2),
    )


@lemma
def moved_cut_is_missed(proof: Proof, cut: Segmentation, position: int, step: int) -> Fact:
    """Once a cut has moved, no cut is at its place."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, step), step != 0)
    moved, own = with_cut_moved(cut, position, step), index_of_cut(cut, position)
    return proof.show(
        "it was the only one there",
        all_of(negate(refines(moved, cut)), cut != moved),
        room_at(cut, position, step, own),
        at=[own],
    )


def first_long_segment(cut: Segmentation) -> int:
    return first(cut.segments, lambda segment: segment.length > 1)


@lemma
def short_segments_are_tokens(proof: Proof, cut: Segmentation) -> Fact:
    """With fewer segments than tokens, some segment has two tokens or more."""
    proof.assume(cut.is_valid, cut.size < cut.length)
    long = first_long_segment(cut)
    before = proof.induct(
        "up to the first such, each cut is at its index",
        implies(k <= long, cut.cuts[k] == k),
        on=k,
        at=[k],
    )
    return proof.show("and the last cut is not", long < cut.size, before.at(k=cut.size))


@lemma
def every_cut_or_none(proof: Proof, one: Segmentation, other: Segmentation) -> Fact:
    """Only one segmentation has a single segment, and only one has a segment for each token."""
    proof.assume(same_sentence(one, other), one != other)
    differing = example(one == other)
    return proof.show(
        "in either, the index of a cut fixes its place",
        all_of(
            implies(other.size == 1, all_of(one.size > 1, negate(refines(other, one)))),
            implies(other.size == other.length, one.size < other.size),
        ),
        [cuts_rise(each, 0, differing) for each in (one, other)],
        [cuts_rise(each, differing, each.size) for each in (one, other)],
        in_order(one, 0),
        at=[1],
    )


@lemma
def joining_sentences(proof: Proof, front: Segmentation, back: Segmentation) -> Fact:
    """Two segmentations joined are a segmentation of the tokens of both."""
    proof.assume(front.is_valid, back.is_valid)
    whole = joined(front, back)
    fall = example(whole.is_valid)
    return proof.show(
        "the cuts rise in each part",
        all_of(whole.is_valid, whole.length == front.length + back.length),
        at=[fall, fall - front.size],
    )


@lemma
def joining_renumbers(proof: Proof, front: Segmentation, back: Segmentation, token: int) -> Fact:
    """The segments of the second sentence are numbered on from those of the first."""
    proof.assume(front.is_valid, back.is_valid)
    whole, own, later = joined(front, back), front.segment_of[token], back.segment_of[token]
    return proof.show(
        "that segment holds the token",
        all_of(
            implies(within(token, front.length), whole.segment_of[token] == own),
            implies(
                within(token, back.length),
                whole.segment_of[front.length + token] == front.size + later,
            ),
        ),
        joining_sentences(front, back),
        segment_of_token(whole, token, own),
        segment_of_token(whole, front.length + token, front.size + later),
        [token_has_segment(each, token) for each in (front, back)],
    )
