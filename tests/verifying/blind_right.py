"""Right rewrites, model-written by someone who had not seen the prover.

`CASES` gives each one's definition and form of input.
"""

# ruff: noqa: B905, RUF007

import bisect
from bisect import bisect_left, bisect_right
from itertools import pairwise


def overhang(gold_span, pred_span):
    gold_start, gold_end = gold_span
    pred_start, pred_end = pred_span
    return max(0, gold_start - pred_start) + max(0, pred_end - gold_end)


def paper_formula(gold_spans, pred_spans):
    """minerr, spans: Definition 6 in one line, with a helper."""
    return sum(min(overhang(g, p) for g in gold_spans) for p in pred_spans)


def purity(gold, pred):
    """minerr, cuts: all tokens less the best overlaps, as cluster purity is computed."""
    n_tokens = gold[-1]
    best_overlaps = [
        max(min(p_end, g_end) - max(p_start, g_start) for g_start, g_end in pairwise(gold))
        for p_start, p_end in pairwise(pred)
    ]
    return n_tokens - sum(best_overlaps)


def masses(gold_lengths, pred_lengths):
    """minerr, lengths: running offsets over segeval's masses."""
    errors = 0
    p_start = 0
    for p_len in pred_lengths:
        p_end = p_start + p_len
        g_start = best = 0
        for g_len in gold_lengths:
            g_end = g_start + g_len
            shared = min(p_end, g_end) - max(p_start, g_start)
            if shared > best:
                best = shared
            g_start = g_end
        errors += p_len - best
        p_start = p_end
    return errors


def bisected_window(ref, hyp):
    """minerr, cuts: bisect finds the reference segments that each predicted one touches."""
    total = 0
    for start, end in zip(hyp[:-1], hyp[1:]):
        first = bisect_right(ref, start) - 1
        last = bisect_left(ref, end)
        if last - first == 1:
            continue
        longest = 0
        for k in range(first, last):
            longest = max(longest, min(end, ref[k + 1]) - max(start, ref[k]))
        total += end - start - longest
    return total


def two_pointers(ref, hyp):
    """minerr, cuts: one merging pass over the pieces of the common refinement."""
    i = j = 1
    position = biggest = kept = 0
    while i < len(ref) and j < len(hyp):
        boundary = min(ref[i], hyp[j])
        biggest = max(biggest, boundary - position)
        position = boundary
        if hyp[j] == boundary:
            kept, biggest = kept + biggest, 0
            j += 1
        if ref[i] == boundary:
            i += 1
    return hyp[-1] - kept


def skip_and_stop(gold, system):
    """minerr, spans: every pair, skipping what lies before and stopping at what lies after."""
    cost = 0
    for s_begin, s_end in system:
        best = s_end - s_begin
        for g_begin, g_end in gold:
            if g_end <= s_begin:
                continue
            if g_begin >= s_end:
                break
            if g_begin <= s_begin < s_end <= g_end:
                best = 0
                break
            best = min(best, max(g_begin - s_begin, 0) + max(s_end - g_end, 0))
        cost += best
    return cost


def right_to_left(reference, prediction):
    """minerr, cuts: from the end, walking over the reference cuts inside each segment."""
    if len(reference) == 2:
        return 0
    lost = 0
    r = len(reference) - 2
    for p in range(len(prediction) - 1, 0, -1):
        lo, hi = prediction[p - 1], prediction[p]
        while reference[r] >= hi:
            r -= 1
        edge, widest = hi, 0
        while reference[r] > lo:
            widest = max(widest, edge - reference[r])
            edge = reference[r]
            r -= 1
        widest = max(widest, edge - lo)
        lost += (hi - lo) - widest
    return lost


def segment_cost(boundaries, left, right):
    k = bisect.bisect_right(boundaries, left)
    if boundaries[k] >= right:
        return 0
    longest = boundaries[k] - left
    while boundaries[k + 1] < right:
        longest = max(longest, boundaries[k + 1] - boundaries[k])
        k += 1
    return right - left - max(longest, right - boundaries[k])


def cost_per_segment(boundaries, predicted):
    """minerr, cuts: a helper with a loop and an early return, summed over the prediction."""
    return sum(segment_cost(boundaries, a, b) for a, b in pairwise(predicted))


def chain_matching(ref, hyp):
    """minerrc, cuts: the heaviest matching along the chain of overlapping pairs."""
    i = j = 0
    best = ref_free = hyp_free = 0
    while i < len(ref) - 1 and j < len(hyp) - 1:
        shared = min(ref[i + 1], hyp[j + 1]) - max(ref[i], hyp[j])
        best = max(best, min(ref_free, hyp_free) + shared)
        ref_end, hyp_end = ref[i + 1], hyp[j + 1]
        if ref_end <= hyp_end:
            i += 1
            ref_free = best
        if hyp_end <= ref_end:
            j += 1
            hyp_free = best
    return ref[-1] - best


def confusion_mass(gold, pred, gold_labels, pred_labels):
    """mislabelled, spans: the overlap of every pair whose labels differ."""
    wrong = 0
    for (g_start, g_end), g_label in zip(gold, gold_labels):
        for (p_start, p_end), p_label in zip(pred, pred_labels):
            if g_label != p_label:
                wrong += max(0, min(g_end, p_end) - max(g_start, p_start))
    return wrong


def token_by_token(ref, hyp, ref_tags, hyp_tags):
    """mislabelled, cuts: token accuracy, with a pointer into each side."""
    correct = 0
    r = h = 0
    for token in range(ref[-1]):
        if token == ref[r + 1]:
            r += 1
        if token == hyp[h + 1]:
            h += 1
        if ref_tags[r] == hyp_tags[h]:
            correct += 1
    return ref[-1] - correct


def tokens_with(label, cuts, labels, start, end):
    votes = 0
    for i, other in enumerate(labels):
        if other == label:
            votes += max(0, min(end, cuts[i + 1]) - max(start, cuts[i]))
    return votes


def majority_oracle(gold, pred, labels):
    """fewest_mislabelled, cuts: each predicted segment takes its majority label."""
    errors = 0
    for start, end in pairwise(pred):
        majority = max(tokens_with(label, gold, labels, start, end) for label in labels)
        errors += end - start - majority
    return errors


CASES = [
    (paper_formula, "minerr", "spans"),
    (purity, "minerr", "cuts"),
    (masses, "minerr", "lengths"),
    (bisected_window, "minerr", "cuts"),
    (two_pointers, "minerr", "cuts"),
    (skip_and_stop, "minerr", "spans"),
    (right_to_left, "minerr", "cuts"),
    (cost_per_segment, "minerr", "cuts"),
    (chain_matching, "minerrc", "cuts"),
    (confusion_mass, "mislabelled", "spans"),
    (token_by_token, "mislabelled", "cuts"),
    (majority_oracle, "fewest_mislabelled", "cuts"),
]
