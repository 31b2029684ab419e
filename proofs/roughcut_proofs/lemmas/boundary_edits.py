"""Lemmas on the boundaries that still match when a prediction has one error."""

from roughcut_spec import (
    Segmentation,
    can_add_cut,
    can_move_cut,
    matched_boundaries,
    with_cut,
    with_cut_moved,
)
from roughcut_spec.boundaries import boundaries
from roughcut_spec.vocabulary import all_of, distance, if_else, implies

from ..tactics.reasoning import Fact, Proof, lemma
from .boundary_matchings import (
    best_pairs,
    matching_is_symmetric,
    most_pairs,
    most_pairs_grow,
    near_boundaries_add_a_pair,
    partners_are_near_and_unique,
    some_boundaries_match,
)
from .counts import full_count_marks_all
from .edits import adding_a_cut, room_at, room_on_the_way
from .segments import index_of_cut, token_has_segment
from .variables import t


@lemma
def own_boundaries_all_match(proof: Proof, cut: Segmentation, tolerance: int) -> Fact:
    """Against itself, a segmentation matches all its boundaries."""
    proof.assume(cut.is_valid, 0 <= tolerance)
    sides = boundaries(cut), boundaries(cut), tolerance
    growing = proof.induct(
        "pair each with itself",
        implies(t < cut.size, t <= most_pairs(*sides, t, t)),
        most_pairs_grow(*sides, t, t, t, t),
        near_boundaries_add_a_pair(*sides, t, t),
        on=t,
    )
    matched = matched_boundaries(cut, cut, tolerance=tolerance)
    return proof.show("take them all", cut.size - 1 <= matched, growing.at(t=cut.size - 1))


@lemma
def false_cut_matches_the_rest(
    proof: Proof, cut: Segmentation, position: int, tolerance: int
) -> Fact:
    """With a lone false cut, every boundary of the reference is matched."""
    proof.assume(cut.is_valid, can_add_cut(cut, position), 0 <= tolerance)
    finer, split = with_cut(cut, position), cut.segment_of[position]
    sides = boundaries(cut), boundaries(finer), tolerance

    def place(index: int) -> int:
        return index + if_else(split <= index, 1, 0)

    growing = proof.induct(
        "pair each with itself, passing over the false cut",
        implies(t < cut.size, t <= most_pairs(*sides, t, place(t))),
        token_has_segment(cut, position),
        most_pairs_grow(*sides, t, place(t), t, place(t)),
        near_boundaries_add_a_pair(*sides, t, place(t)),
        most_pairs_grow(*sides, t + 1, place(t) + 1, t + 1, place(t + 1)),
        on=t,
    )
    return proof.show(
        "take them all",
        all_of(
            matched_boundaries(cut, finer, tolerance=tolerance) == cut.size - 1,
            matched_boundaries(finer, cut, tolerance=tolerance) == cut.size - 1,
        ),
        growing.at(t=cut.size - 1),
        token_has_segment(cut, position),
        adding_a_cut(cut, position),
        matching_is_symmetric(cut, finer, tolerance),
    )


@lemma
def moved_cut_matches_the_rest(
    proof: Proof, cut: Segmentation, position: int, step: int, tolerance: int
) -> Fact:
    """With a lone moved cut all other boundaries match, and it too if it is near enough."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, step), 0 <= tolerance)
    moved, own = with_cut_moved(cut, position, step), index_of_cut(cut, position)
    sides = boundaries(cut), boundaries(moved), tolerance

    def lost(end: int) -> int:
        return if_else(all_of(own <= end, distance(step, 0) > tolerance), 1, 0)

    growing = proof.induct(
        "pair each with the one of its index",
        implies(t < cut.size, t - lost(t) <= most_pairs(*sides, t, t)),
        room_at(cut, position, step, t + 1),
        most_pairs_grow(*sides, t, t, t, t),
        most_pairs_grow(*sides, t, t, t + 1, t + 1),
        near_boundaries_add_a_pair(*sides, t, t),
        on=t,
    )
    matched, last = matched_boundaries(cut, moved, tolerance=tolerance), cut.size - 1
    return proof.show("take them all", last - lost(last) <= matched, growing.at(t=last))


@lemma
def one_off_matches_as_many(
    proof: Proof, cut: Segmentation, position: int, step: int, tolerance: int
) -> Fact:
    """A lone cut that is one token off leaves as many boundaries matched as one that is two off."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, 2 * step))
    proof.assume(distance(step, 0) == 1, 0 <= tolerance)
    near, far = (with_cut_moved(cut, position, each) for each in (step, 2 * step))
    golds, index = boundaries(cut), index_of_cut(cut, position) - 1
    sides = golds, boundaries(far), tolerance
    best = best_pairs(*sides, golds.size, golds.size)
    return proof.show(
        "a tolerance forgives one off, and without one neither has a partner",
        matched_boundaries(cut, far, tolerance=tolerance)
        <= matched_boundaries(cut, near, tolerance=tolerance),
        room_on_the_way(cut, position, 2 * step, step),
        moved_cut_matches_the_rest(cut, position, step, tolerance),
        some_boundaries_match(cut, far, tolerance),
        full_count_marks_all(best.map(lambda partner: partner < golds.size), index),
        partners_are_near_and_unique(*sides, best, index, index),
        room_at(cut, position, 2 * step, best[index] + 1),
    )
