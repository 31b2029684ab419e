"""Claims that join the two papers, by taking a segmentation as an equivalence on tokens."""

from fractions import Fraction

from roughcut_spec import (
    Partition,
    Row,
    Segment,
    Segmentation,
    Subset,
    alpha,
    is_definable,
    labelling_accuracy,
    labellings,
    lower,
    min_labelling_error,
    minerr,
    partition_of,
    row_of,
)
from roughcut_spec.definitions import definition as statement
from roughcut_spec.vocabulary import count, indices, negate

from ..lemmas.fits import best_match, fit_of_segment, minerr_bounds_each_fit
from ..lemmas.labellings import (
    error_and_accuracy_add_up,
    minerr_at_most_misplaced,
    misplaced,
    segments_of,
    some_labelling_is_listed,
)
from ..lemmas.segments import in_order, segment_of_token, token_has_segment
from ..lemmas.subsets import alpha_measures_definability
from ..lemmas.variables import i, j, t, within
from ..tactics.declaring import OpenClaim
from ..tactics.reasoning import Fact, definition
from ..tactics.words import attaining, example, examples
from ..verifier.claim import Verdict
from ..verifier.inputs import ReferenceLabels
from ..verifier.statements import assume, show, witness
from .background import claim
from .sources import PAROUBEK


def tokens_in(segment: Segment, sentence: Segmentation) -> Subset:
    return Subset.where(sentence.length, segment.contains)


@statement
def are_exact(classes: Partition, reference: Segmentation) -> bool:
    return all(alpha(classes, tokens_in(gold, reference)) == 1 for gold in reference.segments)


@claim("minerr-zero-iff-definable")
def minerr_is_zero_when_segments_are_exact(
    reference: Segmentation, prediction: Segmentation
) -> bool:
    """MINERR is 0 exactly when every reference segment has α = 1 under the prediction's classes."""
    classes = partition_of(prediction)
    is_zero = minerr(reference, prediction) == 0
    witness("a different prediction scores 0", is_zero and reference != prediction)
    witness("some prediction does not", not is_zero)
    return is_zero == are_exact(classes, reference)


@minerr_is_zero_when_segments_are_exact.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    classes, gold = partition_of(prediction), reference.segments[i]
    target = tokens_in(gold, reference)
    definable = is_definable(classes, target)
    all_exact = are_exact(classes, reference)
    exact = proof.supposing(within(i, reference.size)).show(
        "α is 1 for a union of predicted segments",
        (alpha(classes, target) == 1) == definable,
        alpha_measures_definability(classes, target),
        in_order(reference, i),
        at=[gold.start],
    )
    inside, outside = examples(definable, 2)
    holder = prediction.segment_of[inside]
    if_zero = proof.supposing(minerr(reference, prediction) == 0, within(i, reference.size)).show(
        "with no error, a predicted segment that meets a reference segment lies inside it",
        definable,
        segments_of(inside, prediction),
        segments_of(outside, prediction),
        minerr_bounds_each_fit(reference, prediction, holder),
        fit_of_segment(reference, prediction, holder),
        in_order(reference, i, best_match(reference, prediction.segments[holder])),
    )
    guess = prediction.segments[j]
    home = reference.segment_of[guess.start]
    if_exact = proof.supposing(all_exact).termwise(
        "and conversely its last token then lies in the reference segment of its first",
        minerr(reference, prediction) == 0,
        exact.at(i=home),
        token_has_segment(reference, guess.start),
        [segment_of_token(prediction, token, j) for token in (guess.start, guess.end - 1)],
        fit_of_segment(reference, prediction, j, home),
        index=j,
        at=[home, guess.start, guess.end - 1],
    )
    rough = example(all_exact)
    return proof.show("together", proof.goal, if_exact, if_zero.at(i=rough), exact.at(i=rough))


@statement
def is_settled(reference: Segmentation, prediction: Segmentation, token: int) -> bool:
    """Whether the token lies in the lower approximation of some reference segment."""
    classes = partition_of(prediction)
    return any(lower(classes, tokens_in(gold, reference)).has(token) for gold in reference.segments)


@claim("minerr-at-most-boundary")
def minerr_lies_in_the_boundary(reference: Segmentation, prediction: Segmentation) -> bool:
    """MINERR is at most the number of tokens in no reference segment's lower approximation."""
    wrong = minerr(reference, prediction)
    unsettled = sum(
        not is_settled(reference, prediction, token) for token in range(reference.length)
    )
    witness("only some tokens are in the boundary", wrong > 0 and unsettled < reference.length)
    return wrong <= unsettled


@minerr_lies_in_the_boundary.proof
def _(proof: OpenClaim, reference: Segmentation, prediction: Segmentation) -> Fact:
    homes = prediction.segments.map(lambda guess: reference.segment_of[guess.start])
    own = prediction.segment_of[t]
    start, settler = prediction.cuts[own], example(is_settled(reference, prediction, t))
    by_token = proof.termwise(
        "a settled token shares its reference segment with the first token of its class",
        misplaced(reference, prediction, homes)
        <= count(
            indices(reference.length),
            lambda token: negate(is_settled(reference, prediction, token)),
        ),
        token_has_segment(prediction, t),
        segment_of_token(prediction, start, own),
        [segment_of_token(reference, token, settler) for token in (t, start)],
        index=t,
        at=[t, start],
    )
    best_is_better = minerr_at_most_misplaced(reference, prediction, homes)
    return proof.show("and MINERR is no worse", proof.goal, by_token, best_is_better)


@statement
def accuracy_ceiling(
    reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Fraction:
    return max(
        labelling_accuracy(reference, prediction, labels, chosen)
        for chosen in labellings(prediction, labels)
    )


@claim("minlaberr-is-pps-ceiling")
def min_labelling_error_caps_accuracy(
    reference: Segmentation, prediction: Segmentation, labels: ReferenceLabels
) -> bool:
    """The best accuracy that labelling the prediction can reach is 100 less MinLabErr."""
    forced = min_labelling_error(reference, prediction, labels)
    witness("it is below 100", forced > 0)
    return accuracy_ceiling(reference, prediction, labels) == 100 - forced


@min_labelling_error_caps_accuracy.proof
def _(
    proof: OpenClaim, reference: Segmentation, prediction: Segmentation, labels: Row[int]
) -> Fact:
    best, least = (
        accuracy_ceiling(reference, prediction, labels),
        min_labelling_error(reference, prediction, labels),
    )
    candidates = labellings(prediction, labels)
    return proof.show(
        "the labelling with the least error has the most accuracy",
        proof.goal,
        some_labelling_is_listed(prediction, labels),
        definition(best, attaining(least)),
        definition(least, attaining(best)),
        [
            error_and_accuracy_add_up(reference, prediction, labels, candidates[attaining(extreme)])
            for extreme in (best, least)
        ],
    )


@statement
def segment_counts(reference: Segmentation, prediction: Segmentation) -> Row[int]:
    """TP, FP, FN and TN, where the universe is every span of the sentence."""
    hits = sum(any(gold == guess for gold in reference.segments) for guess in prediction.segments)
    spans = sum(reference.length - start for start in range(reference.length))
    spurious, missed = prediction.size - hits, reference.size - hits
    return row_of([hits, spurious, missed, spans - hits - spurious - missed])


@claim("measures-are-count-functions", expected=Verdict.REFUTED, source=f"{PAROUBEK}, section 2")
def counts_determine_minerr(
    reference: Segmentation,
    prediction: Segmentation,
    other_reference: Segmentation,
    other_prediction: Segmentation,
) -> bool:
    """Equal TP, FP, FN and TN on segments give equal MINERR.

    The rough-set paper says that all performance measures are functions of those counts. MINERR is
    not, when the things counted are exactly matching segments; that unit is not the paper's.
    """
    assume(
        segment_counts(reference, prediction) == segment_counts(other_reference, other_prediction)
    )
    witness("the references differ", reference != other_reference)
    one = show("MINERR", minerr(reference, prediction), "token")
    return one == show("the other MINERR", minerr(other_reference, other_prediction), "token")
