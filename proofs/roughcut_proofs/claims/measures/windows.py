"""The columns of Pk and WindowDiff, for every window."""

from roughcut_spec import (
    Segmentation,
    can_move_cut,
    cuts_in_window,
    pk,
    window_diff,
    window_diff_errors,
    with_cut,
    with_cut_moved,
)
from roughcut_spec.vocabulary import all_of, count, implies, larger, smaller

from ...lemmas.edits import segments_follow_tokens
from ...lemmas.ratios import division_keeps_order, shares_keep_a_sum
from ...lemmas.segments import cuts_rise, token_has_segment
from ...lemmas.variables import j
from ...lemmas.windows import (
    correct_cut_mends_windows,
    every_cut_fails_a_window,
    false_cut_fails_its_windows,
    no_cut_fails_a_window,
    one_off_beats_false_cut,
    one_off_fails_fewer_windows,
    window_errors,
    window_errors_are_a_count,
    window_errors_triangle,
)
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact, Facts
from ...tactics.words import up_to
from ...verifier.claim import Bounds
from ...verifier.inputs import Window
from ...verifier.statements import assume, defined, witness
from ..background import claim
from .cells import Answers, Column
from .criticisms import CONCLUSIONS


def _basics(proof: OpenClaim, reference: Segmentation, prediction: Segmentation, k: int) -> Facts:
    return window_errors_are_a_count(reference, prediction, k)


_BOTH_LACK = {
    *("total", "only-equal-is-best", "finer-prediction", "finer-reference", "additive"),
    *("near-miss-like-false-cut", "edge-blind"),
}
PK = Answers.declared(
    Column("pk", "Pk", pk),
    __name__,
    _basics,
    lacks={*_BOTH_LACK, "all-cuts-lose", "miss-like-false-cut", "false-cut-loses", "size-blind"},
)
WINDOW_DIFF = Answers.declared(
    Column("window-diff", "WindowDiff", window_diff),
    __name__,
    _basics,
    lacks={*_BOTH_LACK, "correct-cut"},
)


@PK.because("a window that is wrong directly is wrong on one leg", "triangle")
@WINDOW_DIFF.because("a window that is wrong directly is wrong on one leg", "triangle")
def _(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, third: Segmentation, k: int
) -> Facts:
    pairs = (reference, prediction), (reference, third), (third, prediction)
    counts = zip(*(window_errors(*pair, k) for pair in pairs), strict=True)
    return [
        window_errors_triangle(reference, third, prediction, k),
        [shares_keep_a_sum(direct, a, b, reference.length - k) for direct, a, b in counts],
    ]


@PK.because("two off fails every window that one off does, or as many", "near-miss")
@WINDOW_DIFF.because("two off fails every window that one off does, or as many", "near-miss")
def _(proof: OpenClaim, reference: Segmentation, position: int, step: int, k: int) -> Facts:
    return one_off_fails_fewer_windows(reference, position, step, k)


@PK.because("some window holds the first boundary", "one-segment-loses")
@WINDOW_DIFF.because("some window holds the first boundary", "one-segment-loses")
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation, k: int) -> Facts:
    return no_cut_fails_a_window(reference, prediction, k)


@PK.because("every window that holds the cut is then right", "correct-cut")
def _(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, position: int, k: int
) -> Facts:
    return correct_cut_mends_windows(reference, prediction, position, k)


@WINDOW_DIFF.because("some window holds a gap that is not cut", "all-cuts-lose")
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation, k: int) -> Facts:
    return every_cut_fails_a_window(reference, prediction, k)


@WINDOW_DIFF.because("some window holds the false cut", "false-cut-loses")
def _(proof: OpenClaim, reference: Segmentation, position: int, k: int) -> Facts:
    return false_cut_fails_its_windows(reference, position, k)


@WINDOW_DIFF.because("each fails the windows over that place", "miss-like-false-cut", "size-blind")
def _(
    proof: OpenClaim, reference: Segmentation, third: Segmentation, position: int, k: int
) -> Facts:
    return [false_cut_fails_its_windows(each, position, k) for each in (reference, third)]


@claim("window-diff-forgives-near-misses", source=CONCLUSIONS, bounds=Bounds(enumerated=4))
def near_miss_beats_false_cut(reference: Segmentation, position: int, step: int, k: Window) -> bool:
    """With a window of 2 or more, WindowDiff scores a cut moved by one token no worse than a false
    cut added there.

    So its cell for that question is refuted by a window of 1 alone.
    """
    assume(k >= 2)
    assume(step == -1 or step == 1)
    assume(can_move_cut(reference, position, step))
    near = defined(window_diff(reference, with_cut_moved(reference, position, step), k=k))
    false = defined(window_diff(reference, with_cut(reference, position + step), k=k))
    witness("it scores better", near < false)
    return near <= false


@near_miss_beats_false_cut.proof
def _(proof: OpenClaim, reference: Segmentation, position: int, step: int, k: int) -> Fact:
    guesses = with_cut_moved(reference, position, step), with_cut(reference, position + step)
    near, false = (window_diff_errors(reference, each, k=k) for each in guesses)
    return proof.show(
        "it fails no more windows",
        proof.goal,
        one_off_beats_false_cut(reference, position, step, k),
        division_keeps_order(near, false, reference.length - k),
    )


@claim("window-holds-its-cuts", bounds=Bounds(enumerated=4))
def a_window_holds_the_cuts_between_its_ends(cut: Segmentation, start: int, k: Window) -> bool:
    """The cuts in a window are those after its first token, up to and including its last."""
    assume(0 <= start and start + k < cut.length)
    inside = sum(start < position <= start + k for position in cut.cuts)
    witness("it holds several", inside > 1)
    return cuts_in_window(cut, start, k) == inside


@a_window_holds_the_cuts_between_its_ends.proof
def _(proof: OpenClaim, cut: Segmentation, start: int, k: int) -> Fact:
    early, late = cut.segment_of[start], cut.segment_of[start + k]
    inside = count(cut.cuts, lambda position: all_of(start < position, position <= start + k))
    placed = segments_follow_tokens(cut, start, start + k)
    growing = proof.induct(
        "they are those that start the segments after the first token's",
        implies(j <= cut.cuts.size, up_to(inside, j) == larger(smaller(j - 1, late) - early, 0)),
        placed,
        [token_has_segment(cut, token) for token in (start, start + k)],
        [[cuts_rise(cut, j, own), cuts_rise(cut, own + 1, j)] for own in (early, late)],
        on=j,
    )
    return proof.show("take all the cuts", proof.goal, growing.at(j=cut.cuts.size), placed)
