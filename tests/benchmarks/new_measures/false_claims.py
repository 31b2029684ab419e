"""False claims about new measures, most of them only past any bounded search. Model-written."""

from roughcut_proofs.testing import assume, claim, defined
from roughcut_spec import Subset, best_fit, boundary, lower, minerr, minerrc, precision, refines
from roughcut_spec.vocabulary import count, distance, implies, indices, quotient, total


@claim("both-ways-stays-small", expected="proved")
def both_ways_stays_small(reference, prediction):
    return minerr(reference, prediction) + minerr(prediction, reference) <= 1000


@claim("few-impure-segments", expected="proved")
def few_impure_segments(reference, prediction):
    return count(prediction.segments, lambda guess: best_fit(reference.segments, guess) > 0) <= 9


@claim("minerrc-stays-near", expected="proved")
def minerrc_stays_near(reference, prediction):
    return minerrc(reference, prediction) <= minerr(reference, prediction) + 20


@claim("purity-floor", expected="proved")
def purity_floor(reference, prediction):
    return 10 * quotient(minerr(reference, prediction), reference.length) <= 9


@claim("refinement-the-wrong-way", expected="proved")
def refinement_the_wrong_way(reference, prediction):
    assume(refines(reference, prediction))
    return minerr(reference, prediction) == 0


@claim("sizes-stay-near", expected="proved")
def sizes_stay_near(one: Subset, other: Subset):
    return distance((~one).size, (~other).size) <= 7


@claim("precision-is-not-tiny", expected="proved")
def precision_is_not_tiny(reference: Subset, prediction: Subset):
    share = defined(precision(reference, prediction))
    return implies(share > 0, 12 * share >= 1)


@claim("lower-is-nearly-additive", expected="proved", max_size=3)
def lower_is_nearly_additive(classes, one: Subset, other: Subset):
    apart = lower(classes, one).size + lower(classes, other).size
    return lower(classes, one | other).size <= apart + 6


@claim("boundary-stays-small", expected="proved")
def boundary_stays_small(classes, target):
    return boundary(classes, target).size <= 10 * target.size


@claim("positions-add-up-slowly", expected="proved")
def positions_add_up_slowly(reference):
    return total(indices(reference.size), lambda index: index) <= 5 * reference.length
