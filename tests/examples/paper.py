"""Model-written measures, and what a short paper would say of them."""

from bisect import bisect_right
from itertools import pairwise

from roughcut_proofs.testing import claim


def found(gold, guess):
    return sum(1 for cut in gold if any(cut <= other <= cut + 2 for other in guess))


def found_fast(gold, guess):
    count = 0
    for cut in gold:
        after = bisect_right(guess, cut + 2)
        if after > 0 and guess[after - 1] >= cut:
            count += 1
    return count


def mean_found(gold, guess):
    recall, precision = found(gold, guess) / len(gold), found(guess, gold) / len(guess)
    return (recall + precision) / 2


def intact(gold, guess):
    shares = 0.0
    for s, e in pairwise(gold):
        shares += max(max(0, min(e, b) - max(s, a)) for a, b in pairwise(guess)) / (e - s)
    return shares / (len(gold) - 1)


@claim("mean-symmetric", expected="proved")
def mean_symmetric(reference, prediction):
    return mean_found(reference, prediction) == mean_found(prediction, reference)


@claim("mean-range", expected="proved")
def mean_range(reference, prediction):
    return 0 <= mean_found(reference, prediction) <= 1


@claim("intact-range", expected="proved")
def intact_range(reference, prediction):
    return 0 <= intact(reference, prediction) <= 1


@claim("intact-symmetric", expected="refuted")
def intact_symmetric(reference, prediction):
    return intact(reference, prediction) == intact(prediction, reference)
