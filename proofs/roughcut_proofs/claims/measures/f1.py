"""The columns of F1 on boundaries, for every tolerance, and on exact segments."""

from roughcut_spec import (
    Segmentation,
    boundary_f1,
    matched_boundaries,
    matched_segments,
    segment_f1,
)
from roughcut_spec.vocabulary import ratio

from ...lemmas.boundary_edits import (
    false_cut_matches_the_rest,
    one_off_matches_as_many,
    own_boundaries_all_match,
)
from ...lemmas.boundary_matchings import matching_is_symmetric, some_pairing_exists
from ...lemmas.edits import every_cut_or_none
from ...lemmas.exact_segments import (
    all_segments_match_if_equal,
    false_cut_loses_one_segment,
    moved_cut_loses_two_segments,
    shared_segments_are_symmetric,
)
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Facts
from ...verifier.claim import Bounds
from ...verifier.statements import witness
from ..background import claim
from .cells import Answers, Column

_BOTH_LACK = {
    *("triangle", "finer-prediction", "correct-cut", "finer-reference", "additive"),
    "near-miss-like-false-cut",
}


def _boundary_basics(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, tolerance: int
) -> Facts:
    return [
        matching_is_symmetric(reference, prediction, tolerance),
        own_boundaries_all_match(reference, tolerance),
    ]


BOUNDARY_F1 = Answers.declared(
    Column("boundary-f1", "boundary F1", boundary_f1, True, some_pairing_exists),
    __name__,
    _boundary_basics,
    lacks={*_BOTH_LACK, "total", "only-equal-is-best", "miss-like-false-cut"},
)


@BOUNDARY_F1.because("the two sides differ in number", "one-segment-loses", "all-cuts-lose")
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation, tolerance: int) -> Facts:
    return every_cut_or_none(reference, prediction)


@BOUNDARY_F1.because("one off is forgiven, or else neither is", "near-miss")
def _(proof: OpenClaim, reference: Segmentation, position: int, step: int, tolerance: int) -> Facts:
    return one_off_matches_as_many(reference, position, step, tolerance)


@BOUNDARY_F1.because("all the other boundaries match", "size-blind")
def _(
    proof: OpenClaim, reference: Segmentation, third: Segmentation, position: int, tolerance: int
) -> Facts:
    return [false_cut_matches_the_rest(each, position, tolerance) for each in (reference, third)]


@BOUNDARY_F1.because("all the other boundaries match", "edge-blind")
def _(proof: OpenClaim, reference: Segmentation, position: int, tolerance: int) -> Facts:
    return [false_cut_matches_the_rest(reference, at, tolerance) for at in (position, position + 1)]


def _segment_basics(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Facts:
    return [
        shared_segments_are_symmetric(reference, prediction),
        all_segments_match_if_equal(reference, prediction),
    ]


SEGMENT_F1 = Answers.declared(
    Column("segment-f1", "segment F1", segment_f1, is_similarity=True),
    __name__,
    _segment_basics,
    lacks={*_BOTH_LACK, "miss-like-false-cut"},
)


@SEGMENT_F1.because("either loses the two segments beside the cut", "near-miss")
def _(proof: OpenClaim, reference: Segmentation, position: int, step: int) -> Facts:
    return [moved_cut_loses_two_segments(reference, position, each) for each in (step, 2 * step)]


@SEGMENT_F1.because("either loses one segment", "size-blind")
def _(proof: OpenClaim, reference: Segmentation, third: Segmentation, position: int) -> Facts:
    return [false_cut_loses_one_segment(each, position) for each in (reference, third)]


@SEGMENT_F1.because("either loses one segment", "edge-blind")
def _(proof: OpenClaim, reference: Segmentation, position: int) -> Facts:
    return [false_cut_loses_one_segment(reference, each) for each in (position, position + 1)]


@claim("f1s-are-shares-matched", bounds=Bounds(enumerated=3), by_definition=True)
def each_f1_is_the_share_matched(reference: Segmentation, prediction: Segmentation) -> bool:
    """Boundary F1 and segment F1 are each twice what matches, over all that the two sides have.

    Unless a tolerance is given, boundaries must match exactly.
    """
    exact = matched_boundaries(reference, prediction, tolerance=0)
    segments = reference.size + prediction.size
    witness("only some boundaries match", 0 < exact and reference != prediction)
    return boundary_f1(reference, prediction) == ratio(2 * exact, segments - 2) and segment_f1(
        reference, prediction
    ) == ratio(2 * matched_segments(reference, prediction), segments)
