"""How far precision and recall can move between the approximations: the repairs of equation 8.

L and U are the lower and upper approximations of the prediction. A resolution is any non-empty
set between them.
"""

from fractions import Fraction

from roughcut_spec import (
    Partition,
    Subset,
    alpha,
    both_lower_precision,
    both_upper_precision,
    boundary,
    is_resolution,
    lower,
    precision,
    recall,
    relaxed_precision,
    true_positives,
    upper,
    upper_precision,
)
from roughcut_spec.vocabulary import all_of, implies, larger, smaller

from ...lemmas.ratios import (
    extra_hits,
    precision_in_window,
    ratio_rises_with_hits,
    scaled_precision,
)
from ...lemmas.subsets import (
    confusion_counts,
    deciders,
    larger_prediction,
    rougher_reference,
    sandwich,
    size_is_positive_if_inhabited,
)
from ...lemmas.variables import x
from ...tactics.declaring import OpenClaim
from ...tactics.reasoning import Fact
from ...tactics.words import example
from ...verifier.claim import Bounds
from ...verifier.statements import assume, defined, witness
from ..background import claim
from ..sources import PAROUBEK

EQUATION_8 = f"{PAROUBEK}, equation 8"
SMALL = Bounds(enumerated=3, searched=4)


def between(reference: Subset, inner: Subset, middle: Subset, outer: Subset) -> list[Fact]:
    """How the true and false positives of three nested predictions compare."""
    return [
        larger_prediction(reference, inner, middle),
        larger_prediction(reference, middle, outer),
        size_is_positive_if_inhabited(middle),
    ]


def hits_and_size(reference: Subset, prediction: Subset) -> tuple[int, int]:
    return true_positives(reference, prediction), prediction.size


def window(classes: Partition, reference: Subset, prediction: Subset, chosen: Subset) -> list[Fact]:
    """That a resolution's precision lies in a window which depends on L and U alone."""
    below, above = lower(classes, prediction), upper(classes, prediction)
    return [
        *between(reference, below, chosen, above),
        precision_in_window(
            *hits_and_size(reference, chosen), *hits_and_size(reference, below), above.size
        ),
    ]


@claim(
    "precision-bound",
    source=EQUATION_8,
    repairs=("equation-8-upper", "equation-8-lower"),
    bounds=SMALL,
)
def resolutions_differ_by_roughness(
    classes: Partition, reference: Subset, prediction: Subset, one: Subset, other: Subset
) -> bool:
    """Any two resolutions differ in precision by at most 1 - α, and the prediction is one of them.

    The bound is sharp: some instance attains it with 0 < α < 1.
    """
    assume(is_resolution(classes, prediction, one))
    assume(is_resolution(classes, prediction, other))
    accuracy = defined(alpha(classes, prediction))
    gap = abs(defined(precision(reference, one)) - defined(precision(reference, other)))
    witness(
        "it is attained with 0 < α < 1", 0 < accuracy and accuracy < 1 and (gap == 1 - accuracy)
    )
    return gap <= 1 - accuracy and is_resolution(classes, prediction, prediction)


@resolutions_differ_by_roughness.proof
def _(
    proof: OpenClaim,
    classes: Partition,
    reference: Subset,
    prediction: Subset,
    one: Subset,
    other: Subset,
) -> Fact:
    member = example(one.is_inhabited)
    is_one_of_them = proof.show(
        "the prediction lies between L and U, and is not empty since U is not",
        is_resolution(classes, prediction, prediction),
        sandwich(classes, prediction),
        at=deciders(member, upper(classes, prediction)),
    )
    return proof.show(
        "both precisions lie in one window of width 1 - α",
        proof.goal,
        is_one_of_them,
        [window(classes, reference, prediction, chosen) for chosen in (one, other)],
    )


def extremes(classes: Partition, reference: Subset, prediction: Subset) -> tuple[Subset, Subset]:
    """L with the wrong part of U, and L with the right part of U."""
    below, above = lower(classes, prediction), upper(classes, prediction)
    return below | (above - reference), below | (above & reference)


@claim("precision-range", source=EQUATION_8, bounds=SMALL)
def extreme_resolutions_bound_precision(
    classes: Partition, reference: Subset, prediction: Subset, chosen: Subset
) -> bool:
    """The least and greatest precision of a resolution are those of L ∪ (U - R) and L ∪ (U ∩ R),
    where those are non-empty.
    """
    assume(is_resolution(classes, prediction, chosen))
    worst, best = extremes(classes, reference, prediction)
    least, greatest = defined(precision(reference, worst)), defined(precision(reference, best))
    p = defined(precision(reference, chosen))
    witness("a resolution lies strictly between", least < p < greatest)
    return (
        is_resolution(classes, prediction, worst)
        and is_resolution(classes, prediction, best)
        and (least <= p)
        and (p <= greatest)
    )


@extreme_resolutions_bound_precision.proof
def _(
    proof: OpenClaim, classes: Partition, reference: Subset, prediction: Subset, chosen: Subset
) -> Fact:
    below, above = lower(classes, prediction), upper(classes, prediction)
    worst, best = extremes(classes, reference, prediction)

    def resolves(extreme: Subset) -> Fact:
        return proof.show(
            "an extreme lies between L and U",
            is_resolution(classes, prediction, extreme),
            size_is_positive_if_inhabited(extreme),
            at=[example(below <= extreme), example(extreme <= above)],
        )

    def improves(poorer: Subset, richer: Subset) -> list[Fact]:
        hits, size = hits_and_size(reference, poorer)
        more_hits, other_size = hits_and_size(reference, richer)
        counted = proof.termwise(
            "it has more hits and fewer misses",
            all_of(
                0 <= hits,
                hits <= more_hits,
                more_hits <= other_size,
                other_size - more_hits <= size - hits,
            ),
            index=x,
            at=[x],
        )
        return [counted, ratio_rises_with_hits(hits, size, more_hits, other_size)]

    return proof.show(
        "each resolution improves on the worst, and the best improves on it",
        proof.goal,
        [resolves(worst), resolves(best), improves(worst, chosen), improves(chosen, best)],
    )


def growing_to_upper(classes: Partition, reference: Subset, prediction: Subset) -> list[Fact]:
    below, above = lower(classes, prediction), upper(classes, prediction)
    return [
        sandwich(classes, prediction),
        *between(reference, below, prediction, above),
        scaled_precision(
            *hits_and_size(reference, prediction), below.size, *hits_and_size(reference, above)
        ),
    ]


@claim("precision-range-of-empty-extremes", source=EQUATION_8, bounds=SMALL)
def empty_extremes_fix_precision(
    classes: Partition, reference: Subset, prediction: Subset, chosen: Subset
) -> bool:
    """If L ∪ (U - R) is empty, every resolution has precision 1; if L ∪ (U ∩ R) is, precision 0."""
    assume(is_resolution(classes, prediction, chosen))
    worst, best = extremes(classes, reference, prediction)
    p = defined(precision(reference, chosen))
    witness("the worst is empty", worst.size == 0)
    witness("the best is empty", best.size == 0)
    return implies(worst.size == 0, p == 1) and implies(best.size == 0, p == 0)


@claim("precision-of-upper", source=EQUATION_8, repairs="equation-8-upper", bounds=SMALL)
def upper_keeps_a_share_of_precision(
    classes: Partition, reference: Subset, prediction: Subset
) -> bool:
    """The precision of U lies between α p and α p + 1 - α."""
    p, accuracy = defined(precision(reference, prediction)), defined(alpha(classes, prediction))
    rough_p = defined(upper_precision(classes, reference, prediction))
    witness("precision changes with 0 < α < 1", 0 < accuracy and accuracy < 1 and (rough_p != p))
    return accuracy * p <= rough_p <= accuracy * p + 1 - accuracy


@upper_keeps_a_share_of_precision.proof
def _(proof: OpenClaim, classes: Partition, reference: Subset, prediction: Subset) -> Fact:
    growing = growing_to_upper(classes, reference, prediction)
    return proof.show("U keeps every hit and every miss", proof.goal, growing)


def relaxing(classes: Partition, reference: Subset, scored: Subset, *, to: Subset) -> list[Fact]:
    """What putting one of its approximations for the reference does to the precision of a set."""
    hits, new_hits = true_positives(reference, scored), true_positives(to, scored)
    spare = boundary(classes, reference).size
    return [
        rougher_reference(classes, reference, scored),
        confusion_counts(reference, scored),
        extra_hits(smaller(hits, new_hits), larger(hits, new_hits), spare, scored.size),
    ]


@claim("relaxed-precision-bound", source=EQUATION_8, repairs="equation-8-relaxed", bounds=SMALL)
def relaxing_gains_at_most_the_boundary(
    classes: Partition, reference: Subset, prediction: Subset
) -> bool:
    """Relaxed precision lies between p and p + (1 - α(R)) |upper R| / |H|."""
    p = defined(precision(reference, prediction))
    rough_p = defined(relaxed_precision(classes, reference, prediction))
    roughness = 1 - defined(alpha(classes, reference))
    room = roughness * Fraction(upper(classes, reference).size, prediction.size)
    witness("precision rises", rough_p > p)
    return p <= rough_p <= p + room


@claim(
    "both-upper-precision-bound", source=EQUATION_8, repairs="equation-8-both-upper", bounds=SMALL
)
def both_uppers_add_their_slack(classes: Partition, reference: Subset, prediction: Subset) -> bool:
    """U against upper R has a precision between α p and α p + 1 - α + |boundary R| / |U|."""
    p, accuracy = defined(precision(reference, prediction)), defined(alpha(classes, prediction))
    rough_p = defined(both_upper_precision(classes, reference, prediction))
    room = Fraction(boundary(classes, reference).size, upper(classes, prediction).size)
    witness("precision changes with 0 < α < 1", 0 < accuracy and accuracy < 1 and (rough_p != p))
    return accuracy * p <= rough_p <= accuracy * p + 1 - accuracy + room


@claim(
    "both-lower-precision-bound", source=EQUATION_8, repairs="equation-8-both-lower", bounds=SMALL
)
def both_lowers_add_their_slack(classes: Partition, reference: Subset, prediction: Subset) -> bool:
    """L against lower R has a precision between p - (1 - α) - |boundary R| / |L| and p + 1 - α."""
    p, accuracy = defined(precision(reference, prediction)), defined(alpha(classes, prediction))
    rough_p = defined(both_lower_precision(classes, reference, prediction))
    room = Fraction(boundary(classes, reference).size, lower(classes, prediction).size)
    witness("precision changes with α < 1", accuracy < 1 and rough_p != p)
    return p - (1 - accuracy) - room <= rough_p <= p + 1 - accuracy


@both_lowers_add_their_slack.proof
def _(proof: OpenClaim, classes: Partition, reference: Subset, prediction: Subset) -> Fact:
    below, above = lower(classes, prediction), upper(classes, prediction)
    sure = hits_and_size(reference, below)
    return proof.show(
        "approximate the prediction, then the reference",
        proof.goal,
        sandwich(classes, prediction),
        window(classes, reference, prediction, prediction),
        precision_in_window(*sure, *sure, above.size),
        relaxing(classes, reference, below, to=lower(classes, reference)),
    )


@claim("recall-range", source=f"{PAROUBEK}, section 3.2", bounds=SMALL)
def recall_lies_between_the_approximations(
    classes: Partition, reference: Subset, prediction: Subset, chosen: Subset
) -> bool:
    """A resolution's recall lies between those of L and U."""
    assume(is_resolution(classes, prediction, chosen))
    least = defined(recall(reference, lower(classes, prediction)))
    greatest = defined(recall(reference, upper(classes, prediction)))
    r = defined(recall(reference, chosen))
    witness("it lies strictly between", least < r < greatest)
    return least <= r <= greatest
