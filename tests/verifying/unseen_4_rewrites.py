"""Model-written test functions: segmentation measures and correct rewrites of them."""

# ruff: noqa: B905, RUF007
from bisect import bisect_left, bisect_right
from itertools import pairwise


def boundary_dice(reference, prediction):
    gold, pred = reference[1:-1], prediction[1:-1]
    if not gold and not pred:
        return 1.0
    hits = 0
    for cut in pred:
        if cut in gold:
            hits += 1
    return 2 * hits / (len(gold) + len(pred))


def boundary_dice_sets(reference, prediction):
    total = len(reference) + len(prediction) - 4
    shared = len(set(reference) & set(prediction)) - 2
    return 2 * shared / total if total else 1.0


def word_recall(reference, prediction):
    gold = list(zip(reference, reference[1:]))
    pred = list(zip(prediction, prediction[1:]))
    return len([w for w in gold if w in pred]) / len(gold)


def word_recall_lookup(reference, prediction):
    following = dict(pairwise(prediction))
    found = sum(following.get(a) == b for a, b in pairwise(reference))
    return found / (len(reference) - 1)


def broken_segments(reference, prediction):
    broken = 0
    for k in range(len(reference) - 1):
        if any(reference[k] < c < reference[k + 1] for c in prediction):
            broken += 1
    return broken


def broken_segments_bisect(reference, prediction):
    return sum(
        bisect_left(prediction, hi) > bisect_right(prediction, lo) for lo, hi in pairwise(reference)
    )


def near_hits(reference, prediction):
    return sum(1 for p in prediction[1:-1] if any(abs(p - r) <= 1 for r in reference[1:-1]))


def near_hits_dilated(reference, prediction):
    allowed = set()
    for r in reference[1:-1]:
        allowed.update((r - 1, r, r + 1))
    return len(allowed.intersection(prediction[1:-1]))


def overlapping_pairs(reference, prediction):
    count = 0
    for a, b in zip(reference[:-1], reference[1:]):
        for c, d in zip(prediction[:-1], prediction[1:]):
            if min(b, d) > max(a, c):
                count += 1
    return count


def overlapping_pairs_merge(reference, prediction):
    i = j = 1
    count = 0
    while i < len(reference) and j < len(prediction):
        count += 1
        if reference[i] < prediction[j]:
            i += 1
        elif reference[i] > prediction[j]:
            j += 1
        else:
            i += 1
            j += 1
    return count


def mean_drift(reference, prediction):
    distances = [min(abs(p - r) for r in reference) for p in prediction]
    return sum(distances) / len(distances)


def mean_drift_sweep(reference, prediction):
    total, k = 0, 0
    for p in prediction:
        while reference[k + 1] < p:
            k += 1
        total += min(p - reference[k], reference[k + 1] - p)
    return total / len(prediction)


def gap_accuracy(reference, prediction):
    n = reference[-1]
    if n == 1:
        return 1.0
    agree = [(t in reference) == (t in prediction) for t in range(1, n)]
    return agree.count(True) / len(agree)


def gap_accuracy_sparse(reference, prediction):
    errors = set(reference).symmetric_difference(prediction)
    return 1 - len(errors) / max(1, reference[-1] - 1)


def purity(reference, prediction):
    covered = 0
    for s, e in pairwise(prediction):
        covered += max(len(set(range(s, e)) & set(range(a, b))) for a, b in pairwise(reference))
    return covered / reference[-1]


def purity_intervals(reference, prediction):
    covered = 0
    for s, e in pairwise(prediction):
        best = 0
        for a, b in pairwise(reference):
            if a >= e:
                break
            best = max(best, min(e, b) - max(s, a))
        covered += best
    return covered / prediction[-1]


def mean_length_gap(reference, prediction):
    def mean_length(cuts):
        lengths = [cuts[i] - cuts[i - 1] for i in range(1, len(cuts))]
        return sum(lengths) / len(lengths)

    return abs(mean_length(reference) - mean_length(prediction))


def mean_length_gap_closed(reference, prediction):
    r, p = len(reference) - 1, len(prediction) - 1
    return reference[-1] * abs(r - p) / (r * p)


def window_errors(reference, prediction):
    k = 3
    errors = 0
    for i in range(reference[-1] - k):
        r = len([c for c in reference if i < c <= i + k])
        p = len([c for c in prediction if i < c <= i + k])
        if r != p:
            errors += 1
    return errors


def window_errors_prefix(reference, prediction):
    n = reference[-1]
    gold, pred = set(reference), set(prediction)
    lead = [0]
    for t in range(1, n):
        lead.append(lead[-1] + (t in gold) - (t in pred))
    return sum(a != b for a, b in zip(lead, lead[3:]))


PAIRS = [
    (boundary_dice_sets, boundary_dice),
    (word_recall_lookup, word_recall),
    (broken_segments_bisect, broken_segments),
    (near_hits_dilated, near_hits),
    (overlapping_pairs_merge, overlapping_pairs),
    (mean_drift_sweep, mean_drift),
    (gap_accuracy_sparse, gap_accuracy),
    (purity_intervals, purity),
    (mean_length_gap_closed, mean_length_gap),
    (window_errors_prefix, window_errors),
]
