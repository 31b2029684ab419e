"""Measures and their rewrites, model-written without sight of the prover."""

# ruff: noqa: B905, RUF007

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise


def shared_cuts(ref, hyp):
    return sum(1 for cut in ref if cut in hyp)


def shared_cuts_merge(ref, hyp):
    i = j = shared = 0
    while i < len(ref) and j < len(hyp):
        if ref[i] == hyp[j]:
            shared += 1
            i += 1
            j += 1
        elif ref[i] < hyp[j]:
            i += 1
        else:
            j += 1
    return shared


def mean_offset(ref, hyp):
    """Mean distance from a predicted cut to the nearest reference cut."""
    return sum(min(abs(h - r) for r in ref) for h in hyp) / len(hyp)


def mean_offset_bisect(ref, hyp):
    total = 0
    for h in hyp:
        i = bisect_left(ref, h)
        gap = ref[i] - h
        if i > 0:
            gap = min(gap, h - ref[i - 1])
        total += gap
    return total / len(hyp)


def split_segments(ref, hyp):
    """Reference segments with a predicted cut strictly inside."""
    return sum(any(s < h < e for h in hyp) for s, e in pairwise(ref))


def split_segments_bisect(ref, hyp):
    return len([s for s, e in pairwise(ref) if hyp[bisect_right(hyp, s)] < e])


def gap_errors(ref, hyp):
    return sum(1 for i in range(1, ref[-1]) if (i in ref) != (i in hyp))


def gap_errors_sets(ref, hyp):
    return len(set(ref) ^ set(hyp))


def exact_tokens(ref, hyp):
    """Tokens in exactly predicted segments."""
    predicted = list(pairwise(hyp))
    return sum(e - s for s, e in pairwise(ref) if (s, e) in predicted)


def exact_tokens_dict(ref, hyp):
    following = dict(zip(hyp, hyp[1:]))
    total = 0
    for i in range(len(ref) - 1):
        if following.get(ref[i]) == ref[i + 1]:
            total += ref[i + 1] - ref[i]
    return total


def index_drift(ref, hyp):
    """Summed difference between the segment numbers that the two give each token."""
    return sum(abs(sum(r <= t for r in ref) - sum(h <= t for h in hyp)) for t in range(ref[-1]))


def index_drift_running(ref, hyp):
    gold, guess = set(ref), set(hyp)
    lead = total = 0
    for t in range(ref[-1]):
        if t in gold:
            lead += 1
        if t in guess:
            lead -= 1
        total += abs(lead)
    return total


def worst_fragmentation(ref, hyp):
    """The most predicted cuts inside one reference segment."""
    return max(len([h for h in hyp if s < h < e]) for s, e in pairwise(ref))


def worst_fragmentation_bisect(ref, hyp):
    worst = 0
    for s, e in pairwise(ref):
        inside = bisect_left(hyp, e) - bisect_right(hyp, s)
        if inside > worst:
            worst = inside
    return worst


def is_refinement(ref, hyp):
    return all(cut in hyp for cut in ref)


def is_refinement_scan(ref, hyp):
    j = 0
    for cut in ref:
        while hyp[j] < cut:
            j += 1
        if hyp[j] != cut:
            return False
    return True


def length_bias(ref, hyp):
    """Mean predicted segment length less mean reference segment length."""
    gold = [e - s for s, e in pairwise(ref)]
    guess = [e - s for s, e in pairwise(hyp)]
    return sum(guess) / len(guess) - sum(gold) / len(gold)


def length_bias_closed(ref, hyp):
    n = ref[-1]
    return n / (len(hyp) - 1) - n / (len(ref) - 1)


def same_length_pairs(ref, hyp):
    """Pairs of a reference and a predicted segment of equal length."""
    return sum(1 for s, e in pairwise(ref) for a, b in pairwise(hyp) if e - s == b - a)


def same_length_pairs_counter(ref, hyp):
    seen = Counter(b - a for a, b in pairwise(hyp))
    return sum(seen[e - s] for s, e in pairwise(ref))


def mean_offset_right_only(ref, hyp):
    return sum(ref[bisect_left(ref, h)] - h for h in hyp) / len(hyp)


def exact_tokens_ends_only(ref, hyp):
    cuts = set(hyp)
    return sum(e - s for s, e in pairwise(ref) if s in cuts and e in cuts)


def is_refinement_one_step(ref, hyp):
    j = 0
    for cut in ref:
        if hyp[j] < cut:
            j += 1
        if hyp[j] != cut:
            return False
    return True


def shared_cuts_banded(ref, hyp):
    return sum(1 for i, cut in enumerate(ref) if cut in hyp[max(0, i - 32) : i + 33])


def same_length_pairs_capped(ref, hyp):
    seen = Counter(min(b - a, 255) for a, b in pairwise(hyp))
    return sum(seen[min(e - s, 255)] for s, e in pairwise(ref))


RIGHT = [
    (shared_cuts_merge, shared_cuts),
    (mean_offset_bisect, mean_offset),
    (split_segments_bisect, split_segments),
    (gap_errors_sets, gap_errors),
    (exact_tokens_dict, exact_tokens),
    (index_drift_running, index_drift),
    (worst_fragmentation_bisect, worst_fragmentation),
    (is_refinement_scan, is_refinement),
    (length_bias_closed, length_bias),
    (same_length_pairs_counter, same_length_pairs),
]
WRONG = [
    (mean_offset_right_only, mean_offset, ([0, 3], [0, 1, 3])),
    (exact_tokens_ends_only, exact_tokens, ([0, 2], [0, 1, 2])),
    (is_refinement_one_step, is_refinement, ([0, 2], [0, 1, 2])),
    (shared_cuts_banded, shared_cuts, ([0, 40], list(range(41)))),
    (same_length_pairs_capped, same_length_pairs, ([0, 256], [0, 1, 256])),
]
