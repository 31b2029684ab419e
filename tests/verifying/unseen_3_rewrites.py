"""These functions are model-written: segmentation measures, each with a right rewrite."""

# ruff: noqa: B905, RUF007
from bisect import bisect_left, bisect_right
from itertools import pairwise


def boundary_dice(reference, prediction):
    gold, pred = reference[1:-1], prediction[1:-1]
    if not gold and not pred:
        return 1.0
    hits = 0
    for b in pred:
        if b in gold:
            hits += 1
    return 2 * hits / (len(gold) + len(pred))


def boundary_dice_sets(reference, prediction):
    total = len(reference) + len(prediction) - 4
    return 1 - len(set(reference) ^ set(prediction)) / total if total else 1.0


def word_recall(reference, prediction):
    gold = [(reference[i], reference[i + 1]) for i in range(len(reference) - 1)]
    pred = [(prediction[i], prediction[i + 1]) for i in range(len(prediction) - 1)]
    return len([w for w in gold if w in pred]) / len(gold)


def word_recall_dict(reference, prediction):
    next_cut = dict(pairwise(prediction))
    return sum(next_cut.get(a) == b for a, b in pairwise(reference)) / (len(reference) - 1)


def mean_drift(reference, prediction):
    distances = [min(abs(p - r) for r in reference) for p in prediction]
    return sum(distances) / len(distances)


def mean_drift_bisect(reference, prediction):
    total = 0
    for p in prediction[1:-1]:
        k = bisect_left(reference, p)
        total += min(reference[k] - p, p - reference[k - 1])
    return total / len(prediction)


def split_segments(reference, prediction):
    """How many gold segments does the system cut into?"""
    count = 0
    for start, end in zip(reference, reference[1:]):
        if any(start < cut < end for cut in prediction):
            count += 1
    return count


def split_segments_sweep(reference, prediction):
    count = j = 0
    for i in range(1, len(reference)):
        while prediction[j] <= reference[i - 1]:
            j += 1
        if prediction[j] < reference[i]:
            count += 1
    return count


def purity(reference, prediction):
    covered = 0
    for a, b in zip(prediction[:-1], prediction[1:]):
        best = 0
        for c, d in zip(reference[:-1], reference[1:]):
            best = max(best, min(b, d) - max(a, c))
        covered += best
    return covered / reference[-1]


def purity_merge(reference, prediction):
    i = j = 1
    position = best = covered = 0
    while j < len(prediction):
        cut = min(reference[i], prediction[j])
        best = max(best, cut - position)
        position = cut
        if reference[i] == cut:
            i += 1
        if prediction[j] == cut:
            covered += best
            best = 0
            j += 1
    return covered / position


def _segment_ids(cuts):
    ids = []
    for k in range(len(cuts) - 1):
        ids.extend([k] * (cuts[k + 1] - cuts[k]))
    return ids


def shared_pairs(reference, prediction):
    """Token pairs that both segmentations keep together."""
    r, p = _segment_ids(reference), _segment_ids(prediction)
    pairs = 0
    for i in range(len(r)):
        for j in range(i):
            if r[i] == r[j] and p[i] == p[j]:
                pairs += 1
    return pairs


def shared_pairs_closed(reference, prediction):
    cuts = sorted(set(reference) | set(prediction))
    return sum((b - a) * (b - a - 1) // 2 for a, b in pairwise(cuts))


def near_hits(reference, prediction):
    hits = 0
    for r in reference[1:-1]:
        for p in prediction[1:-1]:
            if abs(r - p) <= 1:
                hits += 1
                break
    return hits


def near_hits_lookup(reference, prediction):
    inner = set(prediction[1:-1])
    return sum(1 for r in reference[1:-1] if r - 1 in inner or r in inner or r + 1 in inner)


def count_lag(reference, prediction):
    """Summed over tokens, how far ahead the system's segment number is."""
    lag = 0
    for t in range(reference[-1]):
        lag += sum(c <= t for c in prediction) - sum(c <= t for c in reference)
    return lag


def count_lag_closed(reference, prediction):
    n = reference[-1]
    return n * (len(prediction) - len(reference)) + sum(reference) - sum(prediction)


def window_errors(reference, prediction):
    k = 3
    errors = 0
    for i in range(reference[-1] - k + 1):
        in_ref = len([c for c in reference if i < c <= i + k])
        in_pred = len([c for c in prediction if i < c <= i + k])
        if in_ref != in_pred:
            errors += 1
    return errors


def window_errors_bisect(reference, prediction):
    def inside(cuts, lo):
        return bisect_right(cuts, lo + 3) - bisect_right(cuts, lo)

    return sum(inside(reference, i) != inside(prediction, i) for i in range(reference[-1] - 2))


def longest_desync(reference, prediction):
    """Longest stretch between two cuts on which both sides agree."""
    shared = [c for c in reference if c in prediction]
    gaps = [shared[i + 1] - shared[i] for i in range(len(shared) - 1)]
    return max(gaps)


def longest_desync_online(reference, prediction):
    i = j = last = longest = 0
    while i < len(reference) and j < len(prediction):
        if reference[i] < prediction[j]:
            i += 1
        elif reference[i] > prediction[j]:
            j += 1
        else:
            if reference[i] - last > longest:
                longest = reference[i] - last
            last = reference[i]
            i, j = i + 1, j + 1
    return longest


PAIRS = [
    (boundary_dice_sets, boundary_dice),
    (word_recall_dict, word_recall),
    (mean_drift_bisect, mean_drift),
    (split_segments_sweep, split_segments),
    (purity_merge, purity),
    (shared_pairs_closed, shared_pairs),
    (near_hits_lookup, near_hits),
    (count_lag_closed, count_lag),
    (window_errors_bisect, window_errors),
    (longest_desync_online, longest_desync),
]
