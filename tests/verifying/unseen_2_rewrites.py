"""These functions are model-written test cases: segmentation measures and right rewrites."""

# ruff: noqa: B905, RUF007

import bisect
from collections import Counter
from itertools import accumulate


def segments(cuts):
    return list(zip(cuts, cuts[1:]))


def shared_cuts_plain(reference, prediction):
    return len([c for c in reference[1:-1] if c in prediction])


def shared_cuts(reference, prediction):
    i = j = 1
    shared = 0
    while i < len(reference) - 1 and j < len(prediction) - 1:
        if reference[i] == prediction[j]:
            shared += 1
            i += 1
            j += 1
        elif reference[i] < prediction[j]:
            i += 1
        else:
            j += 1
    return shared


def jaccard_plain(reference, prediction):
    a, b = set(reference[1:-1]), set(prediction[1:-1])
    if not a and not b:
        return 1.0
    return len(a.intersection(b)) / len(a.union(b))


def jaccard(reference, prediction):
    inner = set(prediction[1:-1])
    both = sum(c in inner for c in reference[1:-1])
    either = len(reference[1:-1]) + len(inner) - both
    return both / either if either else 1.0


def word_hits_plain(reference, prediction):
    return sum(1 for seg in segments(reference) if seg in segments(prediction))


def word_hits(reference, prediction):
    end_of = dict(zip(prediction, prediction[1:]))
    hits = 0
    for k in range(1, len(reference)):
        if end_of.get(reference[k - 1]) == reference[k]:
            hits += 1
    return hits


def near_hits_plain(reference, prediction):
    return sum(any(abs(r - p) <= 2 for p in prediction) for r in reference[1:-1])


def near_hits(reference, prediction):
    n = 0
    for r in reference[1:-1]:
        k = bisect.bisect_left(prediction, r - 2)
        if k < len(prediction) and prediction[k] <= r + 2:
            n += 1
    return n


def displacement_plain(reference, prediction):
    return sum(min(abs(p - r) for r in reference) for p in prediction)


def displacement(reference, prediction):
    total, i = 0, 0
    for p in prediction:
        while reference[i] < p:
            i += 1
        if reference[i] == p:
            continue
        total += min(reference[i] - p, p - reference[i - 1])
    return total


def refines_plain(reference, prediction):
    return all(c in prediction for c in reference)


def refines(reference, prediction):
    if len(prediction) < len(reference):
        return False
    return set(reference).issubset(prediction)


def split_segments_plain(reference, prediction):
    count = 0
    for start, end in segments(reference):
        if any(start < c < end for c in prediction):
            count += 1
    return count


def split_segments(reference, prediction):
    return sum(
        bisect.bisect_left(prediction, end) > bisect.bisect_right(prediction, start)
        for start, end in zip(reference, reference[1:])
    )


def window_errors_plain(reference, prediction):
    k = 3
    errors = 0
    for i in range(reference[-1] - k):
        r = len([c for c in reference if i < c <= i + k])
        p = len([c for c in prediction if i < c <= i + k])
        if r != p:
            errors += 1
    return errors


def window_errors(reference, prediction):
    k = 3
    ref, hyp = set(reference), set(prediction)
    diff = sum((c in ref) - (c in hyp) for c in range(1, k + 1))
    errors = 0
    for i in range(reference[-1] - k):
        errors += diff != 0
        diff -= (i + 1 in ref) - (i + 1 in hyp)
        diff += (i + k + 1 in ref) - (i + k + 1 in hyp)
    return errors


def drift_plain(reference, prediction):
    return sum(
        abs(sum(c <= t for c in reference) - sum(c <= t for c in prediction))
        for t in range(reference[-1] + 1)
    )


def drift(reference, prediction):
    delta = [0] * (reference[-1] + 1)
    for c in reference:
        delta[c] += 1
    for c in prediction:
        delta[c] -= 1
    return sum(abs(d) for d in accumulate(delta))


def purity_plain(reference, prediction):
    total = 0
    for a, b in segments(prediction):
        total += max(max(0, min(b, d) - max(a, c)) for c, d in segments(reference))
    return total / max(1, reference[-1])


def purity(reference, prediction):
    total = 0
    for a, b in segments(prediction):
        best = 0
        for c, d in segments(reference):
            if d <= a:
                continue
            if c >= b:
                break
            best = max(best, min(b, d) - max(a, c))
        total += best
    return total / max(1, reference[-1])


def overlapping_pairs_plain(reference, prediction):
    return sum(
        1 for a, b in segments(reference) for c, d in segments(prediction) if a < d and c < b
    )


def overlapping_pairs(reference, prediction):
    return len(set(reference + prediction)) - 1


def first_error_plain(reference, prediction):
    wrong = [c for c in reference if c not in prediction] + [
        c for c in prediction if c not in reference
    ]
    return min(wrong) if wrong else reference[-1]


def first_error(reference, prediction):
    for r, p in zip(reference, prediction):
        if r != p:
            return min(r, p)
    return reference[-1]


def gap_errors_plain(reference, prediction):
    errors = 0
    for t in range(1, reference[-1]):
        if (t in reference) != (t in prediction):
            errors += 1
    return errors


def gap_errors(reference, prediction):
    return len(set(reference).symmetric_difference(prediction))


def longest_gap_plain(reference, prediction):
    longest_ref = max([b - a for a, b in segments(reference)], default=0)
    longest_pred = max([b - a for a, b in segments(prediction)], default=0)
    return abs(longest_ref - longest_pred)


def _longest(cuts):
    best = prev = 0
    for cut in cuts:
        if cut - prev > best:
            best = cut - prev
        prev = cut
    return best


def longest_gap(reference, prediction):
    x, y = _longest(reference), _longest(prediction)
    return x - y if x > y else y - x


def tokens_right_plain(reference, prediction):
    right = 0
    for a, b in segments(reference):
        for c, d in segments(prediction):
            if a == c and b == d:
                right += b - a
    return right


def tokens_right(reference, prediction):
    common = set(segments(reference)).intersection(segments(prediction))
    return sum(end - start for start, end in common)


def same_length_plain(reference, prediction):
    return sum(b - a == d - c for a, b in segments(reference) for c, d in segments(prediction))


def same_length(reference, prediction):
    histogram = Counter(d - c for c, d in segments(prediction))
    return sum(histogram[b - a] for a, b in segments(reference))


def boundary_f1_plain(reference, prediction):
    gold, guess = reference[1:-1], prediction[1:-1]
    tp = len([c for c in guess if c in gold])
    if tp == 0:
        return 0.0
    p = tp / len(guess)
    r = tp / len(gold)
    return 2 * p * r / (p + r)


def boundary_f1(reference, prediction):
    tp = len(set(reference).intersection(prediction)) - 2
    if tp <= 0:
        return 0.0
    return 2 * tp / (len(reference) + len(prediction) - 4)


def crossing_plain(reference, prediction):
    return len(
        [
            (c, d)
            for c, d in segments(prediction)
            if any(a < c < b < d or c < a < d < b for a, b in segments(reference))
        ]
    )


def crossing(reference, prediction):
    gold = set(reference)
    n = 0
    for c, d in segments(prediction):
        if c in gold and d in gold:
            continue
        if reference[bisect.bisect_right(reference, c)] < d:
            n += 1
    return n


def linked_pairs_plain(reference, prediction):
    total = 0
    for a, b in segments(reference):
        for c, d in segments(prediction):
            size = min(b, d) - max(a, c)
            if size > 0:
                total += size * (size - 1) // 2
    return total


def linked_pairs(reference, prediction):
    cuts = sorted(set(reference).union(prediction))
    return sum((b - a) * (b - a - 1) // 2 for a, b in zip(cuts, cuts[1:]))


def miss_streak_plain(reference, prediction):
    missed = [c not in prediction for c in reference]
    best = 0
    for i in range(len(missed)):
        j = i
        while j < len(missed) and missed[j]:
            j += 1
        best = max(best, j - i)
    return best


def miss_streak(reference, prediction):
    found = frozenset(prediction)
    best = streak = 0
    for cut in reference:
        streak = 0 if cut in found else streak + 1
        best = max(best, streak)
    return best


PAIRS = [
    (shared_cuts, shared_cuts_plain),
    (jaccard, jaccard_plain),
    (word_hits, word_hits_plain),
    (near_hits, near_hits_plain),
    (displacement, displacement_plain),
    (refines, refines_plain),
    (split_segments, split_segments_plain),
    (window_errors, window_errors_plain),
    (drift, drift_plain),
    (purity, purity_plain),
    (overlapping_pairs, overlapping_pairs_plain),
    (first_error, first_error_plain),
    (gap_errors, gap_errors_plain),
    (longest_gap, longest_gap_plain),
    (tokens_right, tokens_right_plain),
    (same_length, same_length_plain),
    (boundary_f1, boundary_f1_plain),
    (crossing, crossing_plain),
    (linked_pairs, linked_pairs_plain),
    (miss_streak, miss_streak_plain),
]
