"""What Algorithm 2, as printed, does compute."""

from roughcut_spec import (
    Row,
    Segment,
    Segmentation,
    algorithm_2,
    best_fit,
    minerr,
    minerrc_ordered,
    residual_difference,
    total_shift,
)
from roughcut_spec.runs import Run
from roughcut_spec.vocabulary import (
    all_of,
    by_cases,
    fold,
    implies,
    indices,
    smaller,
)

from ...kernel.terms import term
from ...lemmas.algorithm_2 import (
    an_empty_side_costs_nothing,
    loops_of,
    one_segment_takes_its_best_fit,
    round_of_case_2,
)
from ...lemmas.fits import association_is_shift
from ...lemmas.segments import in_order
from ...lemmas.variables import j
from ...tactics.declaring import OpenClaim
from ...tactics.facts import Fact, Facts, unfolded
from ...tactics.words import outermost, up_to
from ...verifier.claim import Verdict
from ...verifier.statements import assume, show, witness
from ..background import claim
from .algorithms import ALGORITHM_2, UP_TO_FIVE
from .halvings import (
    FEW_SEGMENTS,
    RUN_BY_RUN,
    Pairing,
    cost_of,
    halvings,
    pairings_in_order,
    room_for,
)


@claim(
    "algorithm-2-is-restricted-pairing",
    source=ALGORITHM_2,
    expected=Verdict.BOUNDED,
    obstacle=RUN_BY_RUN,
    bounds=FEW_SEGMENTS,
)
def algorithm_2_misses_pairings(reference: Segmentation, prediction: Segmentation) -> bool:
    """With fewer predicted than reference segments, Algorithm 2 gives the cheapest pairing in order
    in which no median takes the last of several candidates, but at most the number of tokens.

    The medians come from halving the prediction. In particular the last reference segment is never
    paired. This is all that separates it there from the ordered MINERRC.
    """
    assume(prediction.size < reference.size)
    computed = show("Algorithm 2", algorithm_2(reference, prediction), "token")
    witness("the best pairing is missed", computed > minerrc_ordered(reference, prediction))

    def is_tried(pairing: Pairing) -> bool:
        for run, median in halvings(range(prediction.size)):
            room = room_for(run, pairing, reference)
            if len(room) > len(run) and room.stop - pairing[median] == run.stop - median:
                return False
        return True

    tried = filter(is_tried, pairings_in_order(reference, prediction))
    cheapest = min(cost_of(reference, prediction, pairing) for pairing in tried)
    return computed == min(cheapest, reference.length)


@claim(
    "algorithm-2-is-algorithm-3-on-equal-sizes",
    source=ALGORITHM_2,
)
def algorithm_2_adds_distances(reference: Segmentation, prediction: Segmentation) -> bool:
    """With equally many segments, Algorithm 2 adds the distances between corresponding cuts."""
    assume(prediction.size == reference.size)
    witness("the segmentations differ", reference != prediction)
    return algorithm_2(reference, prediction) == total_shift(reference, prediction)


@algorithm_2_adds_distances.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    return proof.show(
        "it calls Algorithm 3 at once",
        proof.goal,
        unfolded(algorithm_2(reference, prediction)),
        association_is_shift(reference, prediction),
    )


@claim(
    "algorithm-2-penalises-splitting",
    source=ALGORITHM_2,
    bounds=UP_TO_FIVE,
)
def algorithm_2_keeps_one_pair(reference: Segmentation, prediction: Segmentation) -> bool:
    """Where the prediction splits a one-segment reference, Algorithm 2 counts every token outside
    the longest pair of neighbours that leaves out the last segment; with no such pair, every token.

    MINERR and the ordered MINERRC are 0 there. Case 2 swaps A and B, and so charges for a split.
    """
    assume(reference.size == 1 and prediction.size > 1)
    cuts, tokens = prediction.cuts, reference.length
    computed = show("Algorithm 2", algorithm_2(reference, prediction), "token")
    witness("there are several such pairs", prediction.size > 3)
    outside = indices(prediction.size - 2).map(lambda j: tokens - (cuts[j + 2] - cuts[j]))
    return computed == fold(outside, tokens, smaller)


@algorithm_2_keeps_one_pair.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    golds, guesses, tokens = Run(reference.cuts), Run(prediction.cuts), reference.length
    return _pair_by_pair(
        proof,
        reference,
        prediction,
        "nothing is left of the reference on either side of the pair",
        round_of_case_2(golds, guesses, tokens, j, partners=1),
        an_empty_side_costs_nothing(guesses.before(j), golds.before(0), tokens),
        an_empty_side_costs_nothing(guesses.after(j + 1), golds.after(0), tokens),
        in_order(prediction, j, j + 1),
    )


def _pair_by_pair(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, why: str, *facts: Facts
) -> Fact:
    """That the second recursive case keeps in step with the claim's own loop, given round j."""
    tokens, rounds = reference.length, prediction.size - 2
    _, loop = loops_of(Run(reference.cuts), Run(prediction.cuts), tokens)
    (claimed,) = map(term, outermost(proof.goal, "fold"))
    agree = all_of(up_to(loop, j) == up_to(claimed, j), up_to(loop, j) <= tokens)
    growing = proof.induct(why, implies(j <= rounds, agree), *facts, on=j)
    computed = unfolded(algorithm_2(reference, prediction))
    return proof.show("take every pair but the last", proof.goal, growing.at(j=rounds), computed)


@claim(
    "algorithm-2-on-two-reference-segments",
    source=ALGORITHM_2,
    bounds=UP_TO_FIVE,
)
def algorithm_2_scores_three_segments(reference: Segmentation, prediction: Segmentation) -> bool:
    """Against two reference segments, Algorithm 2 scores at most three of a longer prediction's.

    It takes the cheapest way to set a pair of predicted neighbours, not the last pair, against one
    reference segment, and a single predicted segment on the other's side against the other. That
    is not the last on its side unless it is alone there, and an empty side costs nothing. Both
    ResDiffs take the predicted segments first. The result is at most the number of tokens.
    """
    assume(reference.size == 2 and prediction.size > 2)
    front, back, guesses = reference.segments[0], reference.segments[1], prediction.segments
    computed = show("Algorithm 2", algorithm_2(reference, prediction), "token")
    witness("a refinement has a cost", minerr(reference, prediction) == 0 and computed > 0)

    def single(start: int, end: int, gold: Segment) -> int:
        tried = Row(max(end - start - 1, 1), lambda index: guesses[start + index])
        return by_cases((start == end, lambda: 0), otherwise=lambda: best_fit(tried, gold))

    def with_pair(j: int) -> int:
        pair = Segment(guesses[j].start, guesses[j + 1].end)
        return min(
            residual_difference(pair, front) + single(j + 2, guesses.size, back),
            residual_difference(pair, back) + single(0, j, front),
        )

    return computed == fold(indices(guesses.size - 2).map(with_pair), reference.length, smaller)


@algorithm_2_scores_three_segments.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    golds, guesses, tokens = Run(reference.cuts), Run(prediction.cuts), reference.length
    left, right = guesses.before(j), guesses.after(j + 1)

    def fits(side: Run, start: int, gold: Segment) -> Row[int]:
        return Row(side.size, lambda index: residual_difference(guesses[start + index], gold))

    return _pair_by_pair(
        proof,
        reference,
        prediction,
        "the other reference segment is alone on one side of the pair, and the other side is empty",
        round_of_case_2(golds, guesses, tokens, j, partners=2),
        [an_empty_side_costs_nothing(left, golds.before(index), tokens) for index in (0, 1)],
        an_empty_side_costs_nothing(right, golds.after(1), tokens),
        one_segment_takes_its_best_fit(left, golds.before(1), tokens, fits(left, 0, golds[0])),
        one_segment_takes_its_best_fit(right, golds.after(0), tokens, fits(right, j + 2, golds[1])),
    )
