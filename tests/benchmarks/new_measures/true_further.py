"""True claims written once the prover worked, to find what it lacked. Model-written."""

from fractions import Fraction

from roughcut_proofs.inputs import Bonuses, SecondSentence
from roughcut_proofs.testing import assume, claim, defined
from roughcut_spec import (
    Partition,
    Subset,
    alpha,
    best_fit,
    is_definable,
    joined,
    lower,
    minerr,
    minerrc,
    mislabelled,
    precision,
    recall,
    refines,
    upper,
)
from roughcut_spec.vocabulary import (
    all_of,
    count,
    distance,
    exists,
    for_all,
    implies,
    indices,
    negate,
    quotient,
    ratio,
    total,
)


def both_ways(one, other):
    return minerr(one, other) + minerr(other, one)


def blend(one, other, weight):
    return weight * minerr(one, other) + (1 - weight) * minerr(other, one)


def has_cut(segmentation, position):
    return exists(segmentation.cuts, lambda cut: cut == position)


def cuts_in_window(segmentation, start, width):
    return count(indices(width), lambda offset: has_cut(segmentation, start + offset + 1))


def window_errors(one, other, width):
    return count(
        indices(one.length - width),
        lambda at: cuts_in_window(one, at, width) != cuts_in_window(other, at, width),
    )


def worth(members, bonuses):
    return total(indices(members.universe).where(members.has), lambda x: bonuses[x])


@claim("both-ways-adds-up", expected="proved", max_size=2, max_segments=2)
def both_ways_adds_up(reference, prediction, gold: SecondSentence, guess: SecondSentence):
    whole = both_ways(joined(reference, gold), joined(prediction, guess))
    return whole == both_ways(reference, prediction) + both_ways(gold, guess)


@claim("blend-triangle", expected="proved", max_size=3)
def blend_triangle(reference, middle, prediction, weight: Fraction):
    assume(all_of(0 <= weight, weight <= 1))
    legs = blend(reference, middle, weight) + blend(middle, prediction, weight)
    return blend(reference, prediction, weight) <= legs


@claim("both-ways-is-steady", expected="proved", max_size=3)
def both_ways_is_steady(reference, middle, prediction):
    change = distance(both_ways(reference, prediction), both_ways(reference, middle))
    return change <= both_ways(middle, prediction)


@claim("four-way-detour", expected="proved", max_size=3)
def four_way_detour(reference, middle, third, prediction):
    legs = minerr(reference, middle) + minerr(middle, third) + minerr(third, prediction)
    return minerr(reference, prediction) <= legs


@claim("excess-zero-on-equal", expected="proved")
def excess_zero_on_equal(reference, prediction):
    assume(reference == prediction)
    return minerrc(reference, prediction) - minerr(reference, prediction) == 0


@claim("equal-predictions-score-alike", expected="proved", max_size=3)
def equal_predictions_score_alike(reference, middle, prediction):
    assume(middle == prediction)
    return both_ways(reference, middle) == both_ways(reference, prediction)


@claim("minerr-per-segment", expected="proved")
def minerr_per_segment(reference, prediction):
    mean = quotient(minerr(reference, prediction), prediction.size)
    return all_of(0 <= mean, mean < reference.length)


@claim("squared-errors", expected="proved")
def squared_errors(reference, prediction):
    def squared(guess):
        return best_fit(reference.segments, guess) * best_fit(reference.segments, guess)

    return total(prediction.segments, squared) >= minerr(reference, prediction)


@claim("refinement-is-transitive", expected="proved", max_size=3)
def refinement_is_transitive(reference, prediction, finer):
    assume(all_of(minerr(reference, prediction) == 0, refines(finer, prediction)))
    return refines(finer, reference)


@claim("missed-cuts-below-size", expected="proved")
def missed_cuts_below_size(reference, prediction):
    missed = count(reference.cuts, lambda cut: negate(has_cut(prediction, cut)))
    return missed <= reference.size - 1


@claim("starts-are-segments", expected="proved")
def starts_are_segments(reference):
    starts = count(indices(reference.length), lambda token: has_cut(reference, token))
    return starts == reference.size


@claim("counted-windows-triangle", expected="proved", max_size=3)
def counted_windows_triangle(reference, middle, prediction, width: int):
    assume(width >= 1)
    legs = window_errors(reference, middle, width) + window_errors(middle, prediction, width)
    return window_errors(reference, prediction, width) <= legs


@claim("counted-windows-on-equal", expected="proved", max_size=3)
def counted_windows_on_equal(reference, prediction, width: int):
    assume(all_of(width >= 1, reference == prediction))
    return window_errors(reference, prediction, width) == 0


@claim("own-labels-are-right", expected="proved", max_size=3)
def own_labels_are_right(reference, labels):
    return mislabelled(reference, reference, labels, labels) == 0


@claim("worth-is-modular", expected="proved", max_size=2)
def worth_is_modular(one: Subset, other: Subset, bonuses: Bonuses):
    together = worth(one | other, bonuses) + worth(one & other, bonuses)
    return together == worth(one, bonuses) + worth(other, bonuses)


@claim("finer-classes-raise-alpha", expected="proved", max_size=3)
def finer_classes_raise_alpha(classes, fine: Partition, target):
    objects = indices(classes.universe)
    assume(for_all(objects, lambda x: fine.class_of(x) <= classes.class_of(x)))
    return defined(alpha(classes, target)) <= defined(alpha(fine, target))


@claim("definable-sets-meet", expected="proved", max_size=3)
def definable_sets_meet(classes, one: Subset, other: Subset):
    assume(all_of(is_definable(classes, one), is_definable(classes, other)))
    return lower(classes, one - other) == upper(classes, one - other)


@claim("rough-membership", expected="proved", max_size=3)
def rough_membership(classes, target, x: int):
    assume(all_of(0 <= x, x < classes.universe))
    degree = defined(ratio((classes.class_of(x) & target).size, classes.class_of(x).size))
    return all_of(
        (degree == 1) == lower(classes, target).has(x),
        (degree > 0) == upper(classes, target).has(x),
    )


@claim("informedness-range", expected="proved")
def informedness_range(reference: Subset, prediction: Subset):
    informed = defined(recall(reference, prediction)) + defined(recall(~reference, ~prediction)) - 1
    return all_of(-1 <= informed, informed <= 1, implies(informed == 1, reference == prediction))


@claim("precision-and-recall-cross", expected="proved")
def precision_and_recall_cross(reference: Subset, prediction: Subset):
    assume(prediction.size <= reference.size)
    return defined(recall(reference, prediction)) <= defined(precision(reference, prediction))
