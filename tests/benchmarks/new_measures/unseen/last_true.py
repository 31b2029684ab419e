"""Ten measures for comparing segmentations, and true claims about them. All are model-written."""

# ruff: noqa: B905

from collections import Counter
from itertools import pairwise
from statistics import mean

from roughcut_proofs.testing import assume, claim


def inner(cuts):
    return set(cuts[1:-1])


def edge_support(reference, prediction):
    """Half a point for each end of a predicted segment that is a gold cut, averaged."""
    gold = set(reference)
    points = 0.0
    for start, end in pairwise(prediction):
        if start in gold:
            points += 0.5
        if end in gold:
            points += 0.5
    return points / (len(prediction) - 1)


def intact_mass(reference, prediction):
    """Share of tokens whose gold segment the prediction does not split."""
    kept = sum(e - s for s, e in pairwise(reference) if not any(s < c < e for c in prediction))
    return kept / reference[-1]


def drift(reference, prediction):
    """Total distance from each predicted cut to the closest gold cut."""
    return sum(min(abs(p - r) for r in reference) for p in prediction)


def worst_drift(reference, prediction):
    worst = 0
    for one, other in ((reference, prediction), (prediction, reference)):
        for cut in one:
            worst = max(worst, min(abs(cut - c) for c in other))
    return worst


def lenient_recall(reference, prediction, slack):
    gold = reference[1:-1]
    if not gold:
        return 1.0
    found = [g for g in gold if any(abs(g - p) <= slack for p in prediction[1:-1])]
    return len(found) / len(gold)


def repair_cost(reference, prediction, split=2, merge=1):
    """An annotator's effort to turn the prediction into the reference."""
    gold, system = inner(reference), inner(prediction)
    return split * len(gold - system) + merge * len(system - gold)


def length_profile_overlap(reference, prediction):
    """Dice on the bags of segment lengths."""
    gold = Counter(e - s for s, e in pairwise(reference))
    system = Counter(e - s for s, e in pairwise(prediction))
    shared = sum(min(count, system[length]) for length, count in gold.items())
    return 2 * shared / (len(reference) + len(prediction) - 2)


def in_sync_until(reference, prediction):
    """How far a reader gets, as a share of the text, before the first wrong segment."""
    reached = 0
    for r, p in zip(reference, prediction):
        if r != p:
            break
        reached = r
    return reached / reference[-1]


def segment_number(cuts, token):
    return sum(1 for c in cuts[1:] if c <= token)


def index_lag(reference, prediction):
    """Mean gap between a token's segment numbers."""
    return mean(
        abs(segment_number(reference, t) - segment_number(prediction, t))
        for t in range(reference[-1])
    )


def tangles(reference, prediction):
    """Pairs of segments that overlap while neither holds the other."""
    count = 0
    for a, b in pairwise(reference):
        for c, d in pairwise(prediction):
            if a < c < b < d or c < a < d < b:
                count += 1
    return count


@claim("edge-support-range", expected="proved")
def edge_support_range(reference, prediction):
    """Edge support is positive and at most one."""
    return 0 < edge_support(reference, prediction) <= 1


@claim("edge-support-dominates-precision", expected="proved")
def edge_support_dominates_precision(reference, prediction):
    """Partial credit never gives less than exact segment precision."""
    correct = set(pairwise(reference)) & set(pairwise(prediction))
    return edge_support(reference, prediction) >= len(correct) / (len(prediction) - 1)


@claim("intact-mass-range", expected="proved")
def intact_mass_range(reference, prediction):
    """Intact mass is a proportion."""
    return 0 <= intact_mass(reference, prediction) <= 1


@claim("intact-mass-perfect-iff-coarser", expected="proved")
def intact_mass_perfect_iff_coarser(reference, prediction):
    """It is one exactly when no cut is spurious."""
    return (intact_mass(reference, prediction) == 1) == (set(prediction) <= set(reference))


@claim("intact-mass-falls-with-refinement", expected="proved")
def intact_mass_falls_with_refinement(reference, middle, prediction):
    """More cuts never raise it."""
    assume(all(c in prediction for c in middle))
    return intact_mass(reference, prediction) <= intact_mass(reference, middle)


@claim("drift-counts-false-alarms", expected="proved")
def drift_counts_false_alarms(reference, prediction):
    """Each false alarm costs at least one."""
    return drift(reference, prediction) >= len(inner(prediction) - inner(reference))


@claim("drift-scales", expected="proved")
def drift_scales(reference, prediction, k: int):
    """Finer tokens multiply the drift."""
    assume(k >= 1)
    return drift([k * c for c in reference], [k * c for c in prediction]) == k * drift(
        reference, prediction
    )


@claim("worst-drift-triangle", expected="proved")
def worst_drift_triangle(reference, middle, prediction):
    """The triangle inequality holds."""
    return worst_drift(reference, prediction) <= worst_drift(reference, middle) + worst_drift(
        middle, prediction
    )


@claim("worst-drift-at-most-half", expected="proved")
def worst_drift_at_most_half(reference, prediction):
    """No cut is more than half the text away from the other side's."""
    return worst_drift(reference, prediction) <= reference[-1] / 2


@claim("lenient-recall-grows-with-slack", expected="proved")
def lenient_recall_grows_with_slack(reference, prediction, k: int):
    """More slack never hurts."""
    assume(k >= 0)
    return lenient_recall(reference, prediction, k) <= lenient_recall(reference, prediction, k + 1)


@claim("lenient-recall-generalises-recall", expected="proved")
def lenient_recall_generalises_recall(reference, prediction):
    """With no slack it is boundary recall."""
    assume(len(reference) > 2)
    return lenient_recall(reference, prediction, 0) == len(
        inner(reference) & inner(prediction)
    ) / len(inner(reference))


@claim("repair-cost-triangle", expected="proved")
def repair_cost_triangle(reference, middle, prediction):
    """Repairing in two stages is never cheaper."""
    return repair_cost(reference, prediction) <= repair_cost(reference, middle) + repair_cost(
        middle, prediction
    )


@claim("repair-cost-asymmetry", expected="proved")
def repair_cost_asymmetry(reference, prediction):
    """The two directions differ by the difference in the number of segments."""
    return repair_cost(reference, prediction) - repair_cost(prediction, reference) == len(
        reference
    ) - len(prediction)


@claim("length-profile-symmetric", expected="proved")
def length_profile_symmetric(reference, prediction):
    """The overlap of length profiles is symmetric."""
    return length_profile_overlap(reference, prediction) == length_profile_overlap(
        prediction, reference
    )


@claim("length-profile-identity", expected="proved")
def length_profile_identity(reference):
    """A perfect prediction scores one."""
    return length_profile_overlap(reference, reference) == 1


@claim("in-sync-perfect-iff-equal", expected="proved")
def in_sync_perfect_iff_equal(reference, prediction):
    """Only the reference itself scores one."""
    return (in_sync_until(reference, prediction) == 1) == (list(reference) == list(prediction))


@claim("in-sync-ultrametric", expected="proved")
def in_sync_ultrametric(reference, middle, prediction):
    """One minus the score is an ultrametric."""
    return in_sync_until(reference, prediction) >= min(
        in_sync_until(reference, middle), in_sync_until(middle, prediction)
    )


@claim("index-lag-triangle", expected="proved")
def index_lag_triangle(reference, middle, prediction):
    """Index lag obeys the triangle inequality."""
    return index_lag(reference, prediction) <= index_lag(reference, middle) + index_lag(
        middle, prediction
    )


@claim("tangles-symmetric", expected="proved")
def tangles_symmetric(reference, prediction):
    """Tangles do not depend on which side is gold."""
    return tangles(reference, prediction) == tangles(prediction, reference)


@claim("refinement-has-no-tangles", expected="proved")
def refinement_has_no_tangles(reference, prediction):
    """A mere change of granularity is not penalised."""
    assume(inner(reference).issubset(inner(prediction)))
    return tangles(reference, prediction) == 0
