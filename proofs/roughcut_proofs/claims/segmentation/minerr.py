"""Claims on MINERR: Definition 6 and Algorithm 1."""

from roughcut_spec import (
    Segment,
    Segmentation,
    algorithm_1,
    joined,
    minerr,
    overlap,
    refines,
    total_shift,
)
from roughcut_spec.definitions import definition as statement
from roughcut_spec.vocabulary import all_of, implies

from ...lemmas.fits import (
    best_match,
    fit_of_segment,
    minerr_at_most_shift,
    only_refinement_costs_nothing,
    refinement_costs_nothing,
)
from ...lemmas.labellings import minerr_triangle
from ...lemmas.segments import in_order
from ...lemmas.variables import j
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact, definition
from ...tactics.words import attaining, summands, up_to
from ...verifier.claim import Bounds, Origin, Verdict
from ...verifier.inputs import SecondSentence
from ...verifier.statements import assume, show, witness
from ..background import claim
from ..sources import GUILLUY

DEFINITION_6 = f"{GUILLUY}, Definition 6"


@claim("algorithm-1", origin=Origin.PAPER, source=f"{GUILLUY}, Algorithm 1")
def algorithm_1_computes_minerr(reference: Segmentation, prediction: Segmentation) -> bool:
    """Algorithm 1 computes Definition 6.

    Definition 6 is read as a sum over predicted segments of a minimum over reference ones; the copy
    that was read has both under the sum.
    """
    witness("a boundary is missed", minerr(reference, prediction) > 0)
    return algorithm_1(reference, prediction) == minerr(reference, prediction)


@algorithm_1_computes_minerr.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    return proof.termwise(
        "the running minimum starts above each segment's best fit, and so ends at it",
        proof.goal,
        fit_of_segment(reference, prediction, j),
        index=j,
    )


@statement
def overlap_loss(reference: Segmentation, guess: Segment) -> int:
    return guess.length - max(overlap(gold, guess) for gold in reference.segments)


@claim("minerr-is-overlap-loss", source=DEFINITION_6)
def minerr_is_overlap_loss(reference: Segmentation, prediction: Segmentation) -> bool:
    """MINERR adds up, over the predicted segments, the length less the largest overlap.

    Divided by the number of tokens, that is the directional Hamming distance, and 1 less purity.
    """
    witness("a boundary is missed", minerr(reference, prediction) > 0)
    lost = sum(overlap_loss(reference, guess) for guess in prediction.segments)
    return minerr(reference, prediction) == lost


@claim("minerr-range", source=DEFINITION_6)
def minerr_range(reference: Segmentation, prediction: Segmentation) -> bool:
    """MINERR lies between 0 and the number of tokens less the number of predicted segments."""
    wrong, most = minerr(reference, prediction), reference.length - prediction.size
    witness("the upper bound is attained, and is not 0", wrong == most and most > 0)
    return 0 <= wrong <= most


@minerr_range.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    so_far = up_to(minerr(reference, prediction), j)
    growing = proof.induct(
        "each predicted segment keeps at least one token",
        implies(j <= prediction.size, all_of(0 <= so_far, so_far <= prediction.cuts[j] - j)),
        fit_of_segment(reference, prediction, j),
        on=j,
    )
    return proof.show("take all the segments", proof.goal, growing.at(j=prediction.size))


@claim("minerr-zero-iff-refinement", source=DEFINITION_6)
def minerr_is_zero_on_refinements(reference: Segmentation, prediction: Segmentation) -> bool:
    """MINERR is 0 exactly when every reference cut is a predicted cut.

    So predicting one segment for each token always scores 0: report both directions.
    """
    is_zero = minerr(reference, prediction) == 0
    witness("a different prediction scores 0", is_zero and reference != prediction)
    witness("some prediction does not", not is_zero)
    return is_zero == refines(prediction, reference)


@minerr_is_zero_on_refinements.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    return proof.show(
        "each direction is a lemma",
        proof.goal,
        refinement_costs_nothing(reference, prediction),
        only_refinement_costs_nothing(reference, prediction),
    )


@claim("minerr-symmetric", source=DEFINITION_6, expected=Verdict.REFUTED)
def minerr_is_symmetric(reference: Segmentation, prediction: Segmentation) -> bool:
    """Swapping the reference and the prediction leaves MINERR the same."""
    witness("the segmentations differ", reference != prediction)
    forward = show("MINERR", minerr(reference, prediction), "token")
    return forward == show("reversed", minerr(prediction, reference), "token")


@claim("minerr-finer-prediction", source=DEFINITION_6)
def finer_prediction_never_costs(
    reference: Segmentation, prediction: Segmentation, finer: Segmentation
) -> bool:
    """Adding cuts to the prediction never raises MINERR."""
    assume(refines(finer, prediction))
    witness("it falls", minerr(reference, finer) < minerr(reference, prediction))
    return minerr(reference, finer) <= minerr(reference, prediction)


@finer_prediction_never_costs.proof
def _(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, finer: Segmentation
) -> Fact:
    return proof.show(
        "go by way of the coarser prediction, which the finer one fits for nothing",
        proof.goal,
        minerr_triangle(reference, prediction, finer),
        refinement_costs_nothing(prediction, finer),
    )


@claim("minerr-finer-reference", source=DEFINITION_6)
def finer_reference_never_helps(
    reference: Segmentation, prediction: Segmentation, finer: Segmentation
) -> bool:
    """Adding cuts to the reference never lowers MINERR."""
    assume(refines(finer, reference))
    witness("it rises", minerr(finer, prediction) > minerr(reference, prediction))
    return minerr(finer, prediction) >= minerr(reference, prediction)


@finer_reference_never_helps.proof
def _(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, finer: Segmentation
) -> Fact:
    return proof.show(
        "go by way of the finer reference, which fits the coarser one for nothing",
        proof.goal,
        minerr_triangle(reference, finer, prediction),
        refinement_costs_nothing(reference, finer),
    )


@claim("minerr-boundary-shift", source=DEFINITION_6)
def one_token_shift_costs_one(
    reference: Segmentation, prediction: Segmentation, shifted: Segmentation
) -> bool:
    """Moving one predicted cut by one token changes MINERR by at most 1."""
    assume(shifted.size == prediction.size)
    assume(total_shift(prediction, shifted) == 1)
    change = abs(minerr(reference, prediction) - minerr(reference, shifted))
    witness("it changes", change > 0)
    return change <= 1


@one_token_shift_costs_one.proof
def _(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, shifted: Segmentation
) -> Fact:
    return proof.show(
        "the two predictions are within 1 of each other, either way",
        proof.goal,
        minerr_triangle(reference, prediction, shifted),
        minerr_triangle(reference, shifted, prediction),
        minerr_at_most_shift(prediction, shifted),
        minerr_at_most_shift(shifted, prediction),
    )


@claim("minerr-triangle", source=DEFINITION_6)
def minerr_obeys_triangle_inequality(
    reference: Segmentation, middle: Segmentation, prediction: Segmentation
) -> bool:
    """MINERR is at most the sum of MINERR to and from any third segmentation."""
    there, onward = minerr(reference, middle), minerr(middle, prediction)
    direct = minerr(reference, prediction)
    witness("both legs count in full", there > 0 and onward > 0 and (direct == there + onward))
    return direct <= there + onward


@minerr_obeys_triangle_inequality.proof
def _(
    proof: OpenClaim, reference: Segmentation, middle: Segmentation, prediction: Segmentation
) -> Fact:
    return proof.show(
        "compose the best matches", proof.goal, minerr_triangle(reference, middle, prediction)
    )


@claim("minerr-additive", source=DEFINITION_6, bounds=Bounds(enumerated=3, searched=3, segments=2))
def minerr_adds_over_sentences(
    reference: Segmentation,
    prediction: Segmentation,
    next_reference: SecondSentence,
    next_prediction: SecondSentence,
) -> bool:
    """MINERR of two sentences joined is the sum of their MINERRs."""
    front, back = minerr(reference, prediction), minerr(next_reference, next_prediction)
    witness("both sentences have errors", front > 0 and back > 0)
    whole = minerr(joined(reference, next_reference), joined(prediction, next_prediction))
    return whole == front + back


@minerr_adds_over_sentences.proof
def _(
    proof: OpenClaim,
    reference: Segmentation,
    prediction: Segmentation,
    next_reference: Segmentation,
    next_prediction: Segmentation,
) -> Fact:
    whole = minerr(joined(reference, next_reference), joined(prediction, next_prediction))

    def sentence(golds: Segmentation, guesses: Segmentation, skipped: int, offset: int) -> Fact:
        alone = minerr(golds, guesses)
        fit, joint_fit = summands(alone)[j], summands(whole)[offset + j]
        rival = attaining(joint_fit)
        return proof.induct(
            "no segment of the other sentence can be a best match",
            implies(
                j <= guesses.size,
                up_to(whole, offset + j) == up_to(whole, offset) + up_to(alone, j),
            ),
            fit_of_segment(golds, guesses, j),
            definition(joint_fit, skipped + best_match(golds, guesses.segments[j])),
            definition(fit, rival - skipped),
            in_order(reference, rival),
            in_order(next_reference, rival - reference.size),
            on=j,
        ).at(j=guesses.size)

    return proof.show(
        "add the first sentence's segments, then the second's",
        proof.goal,
        sentence(reference, prediction, 0, 0),
        sentence(next_reference, next_prediction, reference.size, prediction.size),
        definition(up_to(whole, 0), -1),
    )
