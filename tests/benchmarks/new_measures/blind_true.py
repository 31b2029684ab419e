"""True claims about new measures, model-written by someone who had not seen the prover."""

from roughcut_proofs.testing import assume, claim, defined, witness
from roughcut_spec import (
    Subset,
    boundary,
    false_negatives,
    false_positives,
    lower,
    minerr,
    minerrc,
    overlap,
    refines,
    true_positives,
    upper,
)
from roughcut_spec.residual import best_fit
from roughcut_spec.vocabulary import (
    all_of,
    count,
    distance,
    exists,
    larger,
    maximum,
    quotient,
    ratio,
    smaller,
    total,
)


def segment_purity(reference, prediction):
    """The share of tokens that lie in their predicted segment's best match."""
    return 1 - quotient(minerr(reference, prediction), reference.length)


def broken_segments(reference, prediction):
    """How many predicted segments cross a reference cut."""
    return count(prediction.segments, lambda guess: best_fit(reference.segments, guess) > 0)


def capped_minerr(reference, prediction, cap):
    """MINERR in which no segment costs more than `cap`."""
    return total(
        prediction.segments, lambda guess: smaller(best_fit(reference.segments, guess), cap)
    )


def boundary_hits(reference, prediction, slack):
    """How many predicted cuts lie within `slack` tokens of a reference cut."""
    return count(
        prediction.cuts,
        lambda cut: exists(reference.cuts, lambda gold: distance(gold, cut) <= slack),
    )


def weighted_error(reference, prediction):
    """Merging costs twice as much as splitting."""
    return 2 * minerr(reference, prediction) + minerr(prediction, reference)


def splitting_penalty(reference, prediction):
    """What the one-to-one constraint adds to the worse direction of MINERR."""
    worse = larger(minerr(reference, prediction), minerr(prediction, reference))
    return minerrc(reference, prediction) - worse


def covered(reference, prediction):
    """The tokens that predicted segments share with their largest overlaps."""
    return total(
        prediction.segments,
        lambda guess: maximum(reference.segments, lambda gold: overlap(gold, guess)),
    )


def slot_errors(reference, prediction):
    """Insertions and deletions."""
    return false_positives(reference, prediction) + false_negatives(reference, prediction)


def overlap_coefficient(reference, prediction):
    """Szymkiewicz and Simpson's coefficient."""
    return ratio(true_positives(reference, prediction), smaller(reference.size, prediction.size))


def sure_hits(classes, reference, prediction):
    """Reference items that the prediction certainly holds."""
    return (lower(classes, prediction) & reference).size


def possible_hits(classes, reference, prediction):
    """Reference items that the prediction may hold."""
    return (upper(classes, prediction) & reference).size


@claim("purity-is-a-share", expected="proved")
def purity_is_a_share(reference, prediction):
    """Segment purity lies between 0 and 1."""
    purity = segment_purity(reference, prediction)
    return all_of(purity >= 0, purity <= 1)


@claim("broken-segments-at-most-minerr", expected="proved")
def broken_segments_at_most_minerr(reference, prediction):
    """Each broken segment costs at least one token."""
    return broken_segments(reference, prediction) <= minerr(reference, prediction)


@claim("a-higher-cap-costs-more", expected="proved")
def a_higher_cap_costs_more(reference, prediction, cap: int):
    """Capped MINERR grows with its cap, and never passes MINERR."""
    assume(cap >= 0)
    witness(
        "the cap bites", capped_minerr(reference, prediction, cap) < minerr(reference, prediction)
    )
    higher = capped_minerr(reference, prediction, cap + 1)
    return all_of(
        capped_minerr(reference, prediction, cap) <= higher, higher <= minerr(reference, prediction)
    )


@claim("slack-never-loses-a-hit", expected="proved")
def slack_never_loses_a_hit(reference, prediction):
    """A cut that is hit exactly is also hit within two tokens."""
    return boundary_hits(reference, prediction, 0) <= boundary_hits(reference, prediction, 2)


@claim("weighted-error-is-zero-only-when-equal", expected="proved")
def weighted_error_is_zero_only_when_equal(reference, prediction):
    """Only the reference itself has a weighted error of 0."""
    assume(weighted_error(reference, prediction) == 0)
    witness("there is an inner cut", reference.size > 1)
    return reference == prediction


@claim("weighted-error-triangle", expected="proved", max_segments=2)
def weighted_error_triangle(reference, middle, prediction):
    """The weighted error obeys the triangle inequality."""
    by_way_of = weighted_error(reference, middle) + weighted_error(middle, prediction)
    return weighted_error(reference, prediction) <= by_way_of


@claim("splitting-penalty-is-not-negative", expected="proved")
def splitting_penalty_is_not_negative(reference, prediction):
    """MINERRC is at least MINERR in either direction."""
    return splitting_penalty(reference, prediction) >= 0


@claim("oversegmenting-breaks-nothing", expected="proved")
def oversegmenting_breaks_nothing(reference, prediction):
    """A prediction that only adds cuts has no broken segment."""
    assume(refines(prediction, reference))
    witness("a cut is added", prediction != reference)
    return broken_segments(reference, prediction) == 0


@claim("covered-and-minerr-make-the-sentence", expected="proved")
def covered_and_minerr_make_the_sentence(reference, prediction):
    """Every token is either covered or counted by MINERR."""
    return covered(reference, prediction) + minerr(reference, prediction) == reference.length


@claim("slot-errors-triangle", expected="proved")
def slot_errors_triangle(reference: Subset, middle: Subset, prediction: Subset):
    """Slot errors obey the triangle inequality."""
    by_way_of = slot_errors(reference, middle) + slot_errors(middle, prediction)
    return slot_errors(reference, prediction) <= by_way_of


@claim("overlap-coefficient-of-a-subset", expected="proved")
def overlap_coefficient_of_a_subset(reference: Subset, prediction: Subset):
    """A prediction inside the reference has an overlap coefficient of 1."""
    assume(prediction <= reference)
    witness("something is missed", prediction != reference)
    return defined(overlap_coefficient(reference, prediction)) == 1


@claim("hits-differ-by-the-boundary", expected="proved")
def hits_differ_by_the_boundary(classes, reference: Subset, prediction: Subset):
    """Possible hits exceed sure hits by no more than the size of the boundary."""
    gap = possible_hits(classes, reference, prediction) - sure_hits(classes, reference, prediction)
    return all_of(gap >= 0, gap <= boundary(classes, prediction).size)
