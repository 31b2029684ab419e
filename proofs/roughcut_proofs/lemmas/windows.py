"""Lemmas on the windows that Pk and WindowDiff count as wrong."""

from roughcut_spec import (
    Segmentation,
    can_add_cut,
    can_move_cut,
    has_cut,
    pk_errors,
    window_diff_errors,
    with_cut,
    with_cut_moved,
)
from roughcut_spec.vocabulary import all_of, distance, if_else, larger, smaller

from ..tactics.reasoning import Fact, Facts, Proof, lemma
from ..tactics.words import up_to
from .edits import (
    added_cut_renumbers,
    adding_a_cut,
    cut_separates,
    every_cut_or_none,
    first_long_segment,
    is_from,
    moved_cut_renumbers,
    moving_a_cut,
    room_at,
    room_on_the_way,
    segments_follow_tokens,
    short_segments_are_tokens,
)
from .segments import cuts_rise, in_order, same_sentence, segment_of_token, token_has_segment
from .variables import t


def window_errors(reference: Segmentation, prediction: Segmentation, k: int) -> tuple[int, int]:
    return pk_errors(reference, prediction, k=k), window_diff_errors(reference, prediction, k=k)


def _at_most(fewer: tuple[int, int], more: tuple[int, int]) -> bool:
    return all_of(*(one <= other for one, other in zip(fewer, more, strict=True)))


def _windows_over(position: int, length: int, k: int, end: int) -> int:
    """How many of the windows that start before `end` span the gap at the position."""
    return larger(smaller(smaller(position, length - k), end) - larger(position - k, 0), 0)


def _start_over(position: int, length: int, k: int) -> int:
    """The last window that spans the gap at the position."""
    return smaller(position, length - k) - 1


@lemma
def window_errors_are_a_count(
    proof: Proof, reference: Segmentation, prediction: Segmentation, k: int
) -> Fact:
    """Wrong windows are some of the windows, the same either way, and none on equal inputs."""
    proof.assume(same_sentence(reference, prediction), k >= 1)
    pairs = (reference, prediction), (prediction, reference), (reference, reference)
    counts = list(zip(*(window_errors(*pair, k) for pair in pairs), strict=True))

    def holds(end: int) -> bool:
        most = smaller(end, larger(reference.length - k, 0))
        partial = ([up_to(each, end) for each in three] for three in counts)
        return all_of(*(all_of(0 <= n, n <= most, n == back, own == 0) for n, back, own in partial))

    growing = proof.induct("each window adds at most one", holds(t), on=t)
    return proof.show(
        "take all the tokens",
        all_of(holds(reference.length), reference.length >= 1),
        growing.at(t=reference.length),
        cuts_rise(reference, 0, reference.size),
    )


@lemma
def window_errors_triangle(
    proof: Proof, left: Segmentation, middle: Segmentation, right: Segmentation, k: int
) -> Fact:
    """The counts of wrong windows obey the triangle inequality."""
    proof.assume(same_sentence(left, middle, right))
    legs = (window_errors(*pair, k) for pair in [(left, right), (left, middle), (middle, right)])
    return proof.termwise(
        "a window on which the ends disagree has one of them disagree with the middle",
        all_of(*(direct <= there + onward for direct, there, onward in zip(*legs, strict=True))),
        index=t,
    )


@lemma
def wrong_window_is_counted(
    proof: Proof, reference: Segmentation, prediction: Segmentation, k: int, start: int
) -> Fact:
    """A count of wrong windows is positive if one window is wrong."""
    proof.assume(0 <= start, start + k < reference.length, k >= 1)
    counts = window_errors(reference, prediction, k)
    gold, guess = (
        each.segment_of[start + k] - each.segment_of[start] for each in (reference, prediction)
    )
    are_wrong = (gold == 0) != (guess == 0), gold != guess

    def holds(end: int) -> bool:
        return all_of(
            *(
                up_to(counted, end) >= if_else(all_of(start < end, is_wrong), 1, 0)
                for counted, is_wrong in zip(counts, are_wrong, strict=True)
            )
        )

    growing = proof.induct("it adds one when it is passed", holds(t), on=t)
    return proof.show("take them all", holds(reference.length), growing.at(t=reference.length))


@lemma
def no_cut_fails_a_window(
    proof: Proof, reference: Segmentation, prediction: Segmentation, k: int
) -> Fact:
    """Wrongly predicting one segment gets a window wrong, if there is a window."""
    proof.assume(same_sentence(reference, prediction), 1 <= k, k < reference.length)
    proof.assume(prediction.size == 1, reference != prediction)
    boundary = reference.cuts[1]
    start = _start_over(boundary, reference.length, k)
    return proof.show(
        "take a window over the first boundary",
        _at_most((1, 1), window_errors(reference, prediction, k)),
        every_cut_or_none(reference, prediction),
        in_order(reference, 0),
        [segment_of_token(reference, token, 0) for token in (start, start + k)],
        segments_follow_tokens(prediction, start, start + k),
        wrong_window_is_counted(reference, prediction, k, start),
    )


@lemma
def every_cut_fails_a_window(
    proof: Proof, reference: Segmentation, prediction: Segmentation, k: int
) -> Fact:
    """Wrongly predicting every cut gets a window of WindowDiff wrong, if there is a window."""
    proof.assume(same_sentence(reference, prediction), 1 <= k, k < reference.length)
    proof.assume(prediction.size == prediction.length, reference != prediction)
    long = first_long_segment(reference)
    gap = reference.cuts[long] + 1
    start = _start_over(gap, reference.length, k)

    def alone(token: int) -> Facts:
        own = prediction.segment_of[token]
        return [token_has_segment(prediction, token), in_order(prediction, own)]

    return proof.show(
        "take a window over a gap that the reference does not cut",
        window_diff_errors(reference, prediction, k=k) >= 1,
        every_cut_or_none(reference, prediction),
        short_segments_are_tokens(reference),
        in_order(reference, long),
        [segment_of_token(reference, token, long) for token in (gap - 1, gap)],
        segments_follow_tokens(reference, start, gap - 1),
        segments_follow_tokens(reference, gap, start + k),
        [alone(start), alone(start + k)],
        wrong_window_is_counted(reference, prediction, k, start),
    )


@lemma
def false_cut_fails_its_windows(proof: Proof, cut: Segmentation, position: int, k: int) -> Fact:
    """For WindowDiff, a lone false cut gets wrong exactly the windows that span it."""
    proof.assume(cut.is_valid, can_add_cut(cut, position), k >= 1)
    wrong = window_diff_errors(cut, with_cut(cut, position), k=k)

    def holds(end: int) -> bool:
        return up_to(wrong, end) == _windows_over(position, cut.length, k, end)

    growing = proof.induct(
        "each of them has one cut more",
        holds(t),
        [added_cut_renumbers(cut, position, token) for token in (t, t + k)],
        on=t,
    )
    return proof.show(
        "and the same the other way round",
        all_of(holds(cut.length), window_diff_errors(with_cut(cut, position), cut, k=k) == wrong),
        growing.at(t=cut.length),
        adding_a_cut(cut, position),
        window_errors_are_a_count(cut, with_cut(cut, position), k),
    )


@lemma
def correct_cut_mends_windows(
    proof: Proof, reference: Segmentation, prediction: Segmentation, position: int, k: int
) -> Fact:
    """Adding a cut of the reference to the prediction gets no further window of Pk wrong."""
    proof.assume(same_sentence(reference, prediction), k >= 1)
    proof.assume(has_cut(reference, position), can_add_cut(prediction, position))
    finer = with_cut(prediction, position)
    return proof.termwise(
        "a window that spans it has a cut on both sides",
        pk_errors(reference, finer, k=k) <= pk_errors(reference, prediction, k=k),
        [added_cut_renumbers(prediction, position, token) for token in (t, t + k)],
        [cut_separates(reference, position, token) for token in (t, t + k)],
        segments_follow_tokens(prediction, t, t + k),
        index=t,
    )


def _after_moving(cut: Segmentation, position: int, step: int, k: int) -> Facts:
    """How the window that starts at `t` changes when a cut moves."""
    return [
        [moved_cut_renumbers(cut, position, step, token) for token in (t, t + k)],
        [cut_separates(cut, position, token) for token in (t, t + k)],
        segments_follow_tokens(cut, t, t + k),
        room_at(cut, position, step, 0),
    ]


@lemma
def moved_cut_fails_two_gaps(
    proof: Proof, cut: Segmentation, position: int, step: int, k: int
) -> Fact:
    """With a window of 1, a moved cut gets two windows wrong: where it was, and where it is."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, step), step != 0, k == 1)
    moved = with_cut_moved(cut, position, step)
    counts, passed = (
        window_errors(cut, moved, k),
        is_from(t, position) + is_from(t, position + step),
    )
    growing = proof.induct(
        "a window of 1 holds one cut or none",
        all_of(*(up_to(each, t) == passed for each in counts)),
        _after_moving(cut, position, step, k),
        moving_a_cut(cut, position, step),
        segments_follow_tokens(moved, t, t + k),
        on=t,
    )
    return proof.show(
        "both are passed by the end",
        all_of(*(each == 2 for each in counts)),
        growing.at(t=cut.length),
        room_at(cut, position, step, 0),
    )


@lemma
def one_off_fails_fewer_windows(
    proof: Proof, cut: Segmentation, position: int, step: int, k: int
) -> Fact:
    """A lone cut that is one token off gets no more windows wrong than one that is two off."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, 2 * step))
    proof.assume(distance(step, 0) == 1, k >= 1)
    steps, has_room = (step, 2 * step), room_on_the_way(cut, position, 2 * step, step)
    near, far = (window_errors(cut, with_cut_moved(cut, position, each), k) for each in steps)
    wide = proof.supposing(k >= 2).termwise(
        "a window that parts the cut from the nearer place parts it from the further one",
        _at_most(near, far),
        has_room,
        [_after_moving(cut, position, each, k) for each in steps],
        index=t,
    )
    narrow = [moved_cut_fails_two_gaps(cut, position, each, k) for each in steps]
    return proof.show(
        "a window of 1 scores both alike", _at_most(near, far), wide, narrow, has_room
    )


@lemma
def one_off_beats_false_cut(
    proof: Proof, cut: Segmentation, position: int, step: int, k: int
) -> Fact:
    """From a window of 2, WindowDiff charges a cut one token off no more than a false cut there."""
    proof.assume(cut.is_valid, can_move_cut(cut, position, step), distance(step, 0) == 1, k >= 2)
    target = position + step
    near = window_diff_errors(cut, with_cut_moved(cut, position, step), k=k)
    before, after = smaller(position, target), larger(position, target)
    only_before = if_else(all_of(before - k >= 0, before - k < t), 1, 0)
    only_after = if_else(all_of(after - 1 + k < cut.length, after - 1 < t), 1, 0)
    growing = proof.induct(
        "at most two windows span one of the two gaps and not the other",
        up_to(near, t) <= only_before + only_after,
        _after_moving(cut, position, step, k),
        on=t,
    )
    return proof.show(
        "and at least as many span the false cut",
        near <= window_diff_errors(cut, with_cut(cut, target), k=k),
        growing.at(t=cut.length),
        room_on_the_way(cut, position, step, step),
        false_cut_fails_its_windows(cut, target, k),
    )
