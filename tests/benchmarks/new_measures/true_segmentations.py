"""True claims about new measures on segmentations. Model-written, before the prover was."""

from roughcut_proofs.testing import assume, claim, defined
from roughcut_spec import (
    Segmentation,
    all_distinct,
    best_fit,
    fewest_mislabelled,
    labelling_accuracy,
    labelling_error,
    min_labelling_error,
    minerr,
    minerrc,
    mislabelled,
    overlap,
    refines,
)
from roughcut_spec.vocabulary import (
    all_of,
    count,
    distance,
    exists,
    for_all,
    implies,
    indices,
    larger,
    maximum,
    quotient,
    ratio,
    total,
)


def both_ways(one, other):
    return minerr(one, other) + minerr(other, one)


def worse_way(one, other):
    return larger(minerr(one, other), minerr(other, one))


def purity(reference, prediction):
    return 1 - quotient(minerr(reference, prediction), reference.length)


def impure_segments(reference, prediction):
    return count(prediction.segments, lambda guess: best_fit(reference.segments, guess) > 0)


def worst_segment(reference, prediction):
    return maximum(prediction.segments, lambda guess: best_fit(reference.segments, guess))


def kept_tokens(reference, prediction):
    return total(
        prediction.segments,
        lambda guess: maximum(reference.segments, lambda gold: overlap(gold, guess)),
    )


def has_cut(segmentation, position):
    return exists(segmentation.cuts, lambda cut: cut == position)


def missed_cuts(reference, prediction):
    return count(reference.cuts, lambda cut: has_cut(prediction, cut) == False)  # noqa: E712


def shared_cuts(reference, prediction):
    return count(reference.cuts, lambda cut: has_cut(prediction, cut))


def differing_gaps(one, other):
    return count(indices(one.length), lambda gap: has_cut(one, gap) != has_cut(other, gap))


def exact_segments(reference, prediction):
    return count(
        prediction.segments, lambda guess: exists(reference.segments, lambda gold: gold == guess)
    )


def cuts_in_window(segmentation, start, width):
    return segmentation.segment_of[start + width] - segmentation.segment_of[start]


def uneven_windows(one, other, width):
    return count(
        indices(one.length - width),
        lambda at: cuts_in_window(one, at, width) != cuts_in_window(other, at, width),
    )


def split_windows(one, other, width):
    return count(
        indices(one.length - width),
        lambda at: (cuts_in_window(one, at, width) == 0) != (cuts_in_window(other, at, width) == 0),
    )


@claim("both-ways-zero", expected="proved")
def both_ways_zero(reference, prediction):
    return (both_ways(reference, prediction) == 0) == (reference == prediction)


@claim("both-ways-triangle", expected="proved")
def both_ways_triangle(reference, middle, prediction):
    legs = both_ways(reference, middle) + both_ways(middle, prediction)
    return both_ways(reference, prediction) <= legs


@claim("both-ways-range", expected="proved")
def both_ways_range(reference, prediction):
    share = quotient(both_ways(reference, prediction), 2 * reference.length)
    return all_of(0 <= share, share < 1)


@claim("worse-way-triangle", expected="proved")
def worse_way_triangle(reference, middle, prediction):
    legs = worse_way(reference, middle) + worse_way(middle, prediction)
    return worse_way(reference, prediction) <= legs


@claim("worse-way-below-minerrc", expected="proved")
def worse_way_below_minerrc(reference, prediction):
    return worse_way(reference, prediction) <= minerrc(reference, prediction)


@claim("minerrc-share", expected="proved")
def minerrc_share(reference, prediction):
    share = quotient(minerrc(reference, prediction), reference.length)
    return all_of(0 <= share, share < 1)


@claim("minerrc-is-steady", expected="proved", max_size=3)
def minerrc_is_steady(reference, middle, prediction):
    change = distance(minerrc(reference, prediction), minerrc(reference, middle))
    return change <= minerrc(middle, prediction)


@claim("self-distance", expected="proved")
def self_distance(reference):
    return both_ways(reference, reference) + minerrc(reference, reference) == 0


@claim("purity-is-one", expected="proved")
def purity_is_one(reference, prediction):
    return (purity(reference, prediction) == 1) == refines(prediction, reference)


@claim("purity-rises", expected="proved")
def purity_rises(reference, prediction, finer):
    assume(refines(finer, prediction))
    return purity(reference, prediction) <= purity(reference, finer)


@claim("purity-triangle", expected="proved")
def purity_triangle(reference, middle, prediction):
    legs = purity(reference, middle) + purity(middle, prediction)
    return purity(reference, prediction) >= legs - 1


@claim("purity-f-range", expected="proved")
def purity_f_range(reference, prediction):
    there, back = purity(reference, prediction), purity(prediction, reference)
    mean = defined(ratio(2 * there * back, there + back))
    return all_of(0 < mean, mean <= 1)


@claim("impure-below-minerr", expected="proved")
def impure_below_minerr(reference, prediction):
    return impure_segments(reference, prediction) <= minerr(reference, prediction)


@claim("impure-zero", expected="proved")
def impure_zero(reference, prediction):
    return (impure_segments(reference, prediction) == 0) == refines(prediction, reference)


@claim("worst-below-minerr", expected="proved")
def worst_below_minerr(reference, prediction):
    worst = worst_segment(reference, prediction)
    return all_of(0 <= worst, worst <= minerr(reference, prediction))


@claim("minerr-below-worst-for-each", expected="proved")
def minerr_below_worst_for_each(reference, prediction):
    return minerr(reference, prediction) <= prediction.size * worst_segment(reference, prediction)


@claim("kept-and-lost", expected="proved")
def kept_and_lost(reference, prediction):
    return kept_tokens(reference, prediction) + minerr(reference, prediction) == reference.length


@claim("lengths-add-up", expected="proved")
def lengths_add_up(reference):
    return total(reference.segments, lambda segment: segment.length) == reference.length


@claim("squares-exceed-length", expected="proved")
def squares_exceed_length(reference):
    squares = total(reference.segments, lambda segment: segment.length * segment.length)
    return squares >= reference.length


@claim("missed-cuts-zero", expected="proved")
def missed_cuts_zero(reference, prediction):
    return (missed_cuts(reference, prediction) == 0) == (minerr(reference, prediction) == 0)


@claim("missed-cuts-fall", expected="proved")
def missed_cuts_fall(reference, prediction, finer):
    assume(refines(finer, prediction))
    return missed_cuts(reference, finer) <= missed_cuts(reference, prediction)


@claim("shared-cuts-symmetric", expected="proved")
def shared_cuts_symmetric(reference, prediction):
    return shared_cuts(reference, prediction) == shared_cuts(prediction, reference)


@claim("gaps-triangle", expected="proved")
def gaps_triangle(reference, middle, prediction):
    legs = differing_gaps(reference, middle) + differing_gaps(middle, prediction)
    return differing_gaps(reference, prediction) <= legs


@claim("gaps-zero", expected="proved")
def gaps_zero(reference, prediction):
    return (differing_gaps(reference, prediction) == 0) == (reference == prediction)


@claim("exact-segments-are-pure", expected="proved")
def exact_segments_are_pure(reference, prediction):
    exact, impure = exact_segments(reference, prediction), impure_segments(reference, prediction)
    return exact + impure <= prediction.size


@claim("exact-segments-all-found", expected="proved")
def exact_segments_all_found(reference, prediction):
    assume(reference == prediction)
    return exact_segments(reference, prediction) == reference.size


@claim("segment-f-range", expected="proved")
def segment_f_range(reference, prediction):
    f = quotient(2 * exact_segments(reference, prediction), reference.size + prediction.size)
    return all_of(0 <= f, f <= 1)


@claim("windows-symmetric", expected="proved")
def windows_symmetric(reference, prediction, width: int):
    assume(all_of(1 <= width, width < reference.length))
    there = quotient(uneven_windows(reference, prediction, width), reference.length - width)
    back = quotient(uneven_windows(prediction, reference, width), prediction.length - width)
    return all_of(there == back, 0 <= there, there <= 1)


@claim("split-below-uneven", expected="proved")
def split_below_uneven(reference, prediction, width: int):
    assume(width >= 1)
    split = split_windows(reference, prediction, width)
    return split <= uneven_windows(reference, prediction, width)


@claim("windows-zero-on-equal", expected="proved")
def windows_zero_on_equal(reference, prediction, width: int):
    assume(width >= 1)
    return implies(reference == prediction, uneven_windows(reference, prediction, width) == 0)


@claim("labeller-share", expected="proved", max_size=3)
def labeller_share(reference, prediction, labels, predicted_labels):
    wrong = mislabelled(reference, prediction, labels, predicted_labels)
    avoidable = wrong - fewest_mislabelled(reference, prediction, labels)
    return all_of(0 <= avoidable, avoidable <= reference.length)


@claim("accuracy-ceiling", expected="proved", max_size=3)
def accuracy_ceiling(reference, prediction, labels, predicted_labels):
    assume(all_distinct(labels))
    accuracy = labelling_accuracy(reference, prediction, labels, predicted_labels)
    return accuracy <= 100 * purity(reference, prediction)


@claim("labelling-error-symmetric", expected="proved", max_size=3)
def labelling_error_symmetric(reference, prediction, labels, predicted_labels):
    there = labelling_error(reference, prediction, labels, predicted_labels)
    return there == labelling_error(prediction, reference, predicted_labels, labels)


@claim("refinement-can-be-labelled", expected="proved")
def refinement_can_be_labelled(reference, prediction, labels):
    assume(refines(prediction, reference))
    return min_labelling_error(reference, prediction, labels) == 0


@claim("one-segment-is-free", expected="proved")
def one_segment_is_free(reference, prediction):
    assume(reference.size == 1)
    return minerr(reference, prediction) == 0


@claim("single-tokens-are-free", expected="proved")
def single_tokens_are_free(reference, prediction):
    assume(for_all(prediction.segments, lambda segment: segment.length == 1))
    return minerr(reference, prediction) == 0


@claim("no-cut-loses-all-but-longest", expected="proved")
def no_cut_loses_all_but_longest(reference):
    longest = maximum(reference.segments, lambda segment: segment.length)
    return minerr(reference, Segmentation([0, reference.length])) == reference.length - longest


@claim("finer-has-more-segments", expected="proved")
def finer_has_more_segments(prediction, finer):
    assume(refines(finer, prediction))
    return finer.size >= prediction.size
