"""The columns of MINERR and MINERRC."""

from roughcut_spec import Segmentation, minerr, minerrc, with_cut, with_cut_moved

from ...lemmas.edited_matchings import (
    correct_cut_keeps_matching,
    minerrc_adds_up,
    one_step_costs_one,
)
from ...lemmas.edits import added_cut_refines, every_cut_or_none, moved_cut_is_missed
from ...lemmas.prefixes import gain_never_falls
from ...lemmas.totality import some_labelling_is_distinct
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Facts
from .cells import Answers, Column


def _distance(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Facts:
    return [
        proof.use("minerrc-is-metric", reference, reference, prediction),
        proof.use("minerr-at-most-minerrc", reference, prediction),
    ]


def _minerr_basics(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Facts:
    return proof.use("minerr-range", reference, prediction)


def _zero_on_refinements(proof: OpenClaim, one: Segmentation, other: Segmentation) -> Facts:
    return proof.use("minerr-zero-iff-refinement", one, other)


MINERR = Answers.declared(
    Column("minerr", "MINERR", minerr),
    __name__,
    _minerr_basics,
    lacks={
        *("only-equal-is-best", "symmetric", "at-most-one", "all-cuts-lose"),
        *("miss-like-false-cut", "false-cut-loses", "size-blind", "near-miss-like-false-cut"),
    },
)


@MINERR.because("equal inputs score 0", "equal-is-best")
def _(proof: OpenClaim, _: Segmentation, __: Segmentation, third: Segmentation) -> Facts:
    return _distance(proof, third, third)


@MINERR.because("it is a claim already", "triangle")
def _(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, third: Segmentation
) -> Facts:
    return proof.use("minerr-triangle", reference, third, prediction)


@MINERR.because("one more cut refines the prediction", "finer-prediction", "correct-cut")
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation, position: int) -> Facts:
    finer = with_cut(prediction, position)
    never_costs = proof.use("minerr-finer-prediction", reference, prediction, finer)
    return [never_costs, added_cut_refines(prediction, position)]


@MINERR.because("one more cut refines the reference", "finer-reference")
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation, position: int) -> Facts:
    finer = with_cut(reference, position)
    never_helps = proof.use("minerr-finer-reference", reference, prediction, finer)
    return [never_helps, added_cut_refines(reference, position)]


@MINERR.because("it is a claim already", "additive")
def _(proof: OpenClaim, *sides: Segmentation) -> Facts:
    return proof.use("minerr-additive", *sides)


@MINERR.because("the two predictions are within 1 of each other, either way", "shift-by-one")
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation, position: int) -> Facts:
    moved = with_cut_moved(prediction, position, 1)
    return [
        one_step_costs_one(prediction, position, 1),
        [
            [proof.use("minerr-triangle", reference, *pair), _distance(proof, *pair)]
            for pair in [(prediction, moved), (moved, prediction)]
        ],
    ]


@MINERR.because("one token off costs at most 1, and any missed cut at least 1", "near-miss")
def _(proof: OpenClaim, reference: Segmentation, position: int, step: int) -> Facts:
    near, far = (with_cut_moved(reference, position, each) for each in (step, 2 * step))
    return [
        one_step_costs_one(reference, position, step),
        proof.use("minerr-at-most-minerrc", reference, near),
        moved_cut_is_missed(reference, position, 2 * step),
        _zero_on_refinements(proof, reference, far),
    ]


@MINERR.because("one segment refines nothing else", "one-segment-loses")
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Facts:
    return [
        _distance(proof, reference, reference),
        _zero_on_refinements(proof, reference, prediction),
        every_cut_or_none(reference, prediction),
    ]


@MINERR.because("a false cut is free anywhere", "edge-blind")
def _(proof: OpenClaim, reference: Segmentation, position: int) -> Facts:
    return [
        [
            added_cut_refines(reference, each),
            _zero_on_refinements(proof, reference, with_cut(reference, each)),
        ]
        for each in (position, position + 1)
    ]


def _minerrc_basics(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Facts:
    return proof.use("minerrc-is-metric", reference, reference, prediction)


MINERRC = Answers.declared(
    Column("minerrc", "MINERRC", minerrc, has_a_value=some_labelling_is_distinct),
    __name__,
    _minerrc_basics,
    lacks={
        *("at-most-one", "finer-prediction", "finer-reference"),
        *("miss-like-false-cut", "size-blind", "edge-blind"),
    },
)


@MINERRC.because("it is a metric", "triangle")
def _(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, third: Segmentation
) -> Facts:
    return proof.use("minerrc-is-metric", reference, third, prediction)


@MINERRC.because("it counts tokens", "at-most-length")
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Facts:
    return gain_never_falls(reference, prediction, 0, reference.length)


@MINERRC.because("the part that holds the overlap keeps the partner", "correct-cut")
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation, position: int) -> Facts:
    return correct_cut_keeps_matching(reference, prediction, position)


@MINERRC.because("no overlap crosses the join", "additive")
def _(proof: OpenClaim, *sides: Segmentation) -> Facts:
    return minerrc_adds_up(*sides)


@MINERRC.because("the two predictions are within 1 of each other", "shift-by-one")
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation, position: int) -> Facts:
    moved = with_cut_moved(prediction, position, 1)
    return [
        one_step_costs_one(prediction, position, 1),
        _minerrc_basics(proof, prediction, moved),
        proof.use("minerrc-is-metric", reference, prediction, moved),
        proof.use("minerrc-is-metric", reference, moved, prediction),
    ]


@MINERRC.because(
    "one token off costs at most 1, and any error at least 1",
    "near-miss",
    "near-miss-like-false-cut",
)
def _(proof: OpenClaim, reference: Segmentation, position: int, step: int) -> Facts:
    return [
        one_step_costs_one(reference, position, step),
        moved_cut_is_missed(reference, position, 2 * step),
    ]
