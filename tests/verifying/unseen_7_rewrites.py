"""Model-written test functions: segmentation measures and their exact rewrites."""

# ruff: noqa: B905, RUF007

from bisect import bisect_left, bisect_right
from fractions import Fraction


def segments(cuts):
    return list(zip(cuts, cuts[1:]))


def segment_ids(cuts):
    ids = []
    for number, (start, end) in enumerate(segments(cuts)):
        ids.extend([number] * (end - start))
    return ids


def boundary_counts_old(reference, prediction):
    tp = fp = fn = 0
    for position in range(1, reference[-1]):
        if position in reference and position in prediction:
            tp += 1
        elif position in prediction:
            fp += 1
        elif position in reference:
            fn += 1
    return tp, fp, fn


def boundary_counts(reference, prediction):
    shared = len(set(reference) & set(prediction))
    return shared - 2, len(prediction) - shared, len(reference) - shared


def word_recall_old(reference, prediction):
    gold = segments(reference)
    found = [word for word in gold if word in segments(prediction)]
    return len(found) / len(gold)


def word_recall(reference, prediction):
    next_cut = dict(zip(prediction, prediction[1:]))
    hits = sum(next_cut.get(start) == end for start, end in zip(reference, reference[1:]))
    return hits / (len(reference) - 1)


def window_errors_old(reference, prediction, k=3):
    errors = 0
    for left in range(reference[-1] - k):
        in_gold = len([cut for cut in reference if left < cut <= left + k])
        in_guess = len([cut for cut in prediction if left < cut <= left + k])
        if in_gold != in_guess:
            errors += 1
    return errors


def window_errors(reference, prediction, k=3):
    gold, guess = segment_ids(reference), segment_ids(prediction)
    return sum(gold[i + k] - gold[i] != guess[i + k] - guess[i] for i in range(len(gold) - k))


def pk_old(reference, prediction):
    n = reference[-1]
    k = max(1, n // (2 * (len(reference) - 1)))
    gold, guess = segment_ids(reference), segment_ids(prediction)
    outcomes = []
    for i in range(n - k):
        outcomes.append((gold[i] == gold[i + k]) != (guess[i] == guess[i + k]))
    return sum(outcomes) / len(outcomes) if outcomes else 0.0


def pk(reference, prediction):
    n = reference[-1]
    k = max(1, n // (2 * (len(reference) - 1)))
    if n <= k:
        return 0.0

    def together(cuts, i):
        return cuts[bisect_right(cuts, i)] > i + k

    return sum(together(reference, i) != together(prediction, i) for i in range(n - k)) / (n - k)


def disputed_pairs_old(reference, prediction):
    gold, guess = segment_ids(reference), segment_ids(prediction)
    disputed = 0
    for j in range(len(gold)):
        for i in range(j):
            if (gold[i] == gold[j]) != (guess[i] == guess[j]):
                disputed += 1
    return disputed


def disputed_pairs(reference, prediction):
    def pairs_within(cuts):
        return sum((b - a) * (b - a - 1) // 2 for a, b in segments(cuts))

    both = sorted(set(reference) | set(prediction))
    return pairs_within(reference) + pairs_within(prediction) - 2 * pairs_within(both)


def purity_old(reference, prediction):
    total = 0
    for start, end in segments(prediction):
        total += max(len(set(range(start, end)) & set(range(a, b))) for a, b in segments(reference))
    return Fraction(total, reference[-1])


def purity(reference, prediction):
    gold = set(reference)
    guess = set(prediction)
    total = longest = last = 0
    for cut in sorted(gold | guess)[1:]:
        longest = max(longest, cut - last)
        last = cut
        if cut in guess:
            total += longest
            longest = 0
    return Fraction(total, last)


def worst_miss_old(reference, prediction):
    return max(min(abs(cut - other) for other in prediction) for cut in reference)


def worst_miss(reference, prediction):
    worst = 0
    for cut in reference[1:-1]:
        j = bisect_left(prediction, cut)
        worst = max(worst, min(prediction[j] - cut, cut - prediction[j - 1]))
    return worst


def broken_words_old(reference, prediction):
    broken = 0
    for start, end in segments(reference):
        if any(start < cut < end for cut in prediction):
            broken += 1
    return broken


def broken_words(reference, prediction):
    broken = j = 0
    for i in range(len(reference) - 1):
        while prediction[j] <= reference[i]:
            j += 1
        if prediction[j] < reference[i + 1]:
            broken += 1
    return broken


def near_hits_old(reference, prediction):
    hits = 0
    for cut in prediction[1:-1]:
        for gold in reference[1:-1]:
            if abs(cut - gold) <= 1:
                hits += 1
                break
    return hits


def near_hits(reference, prediction):
    accepted = {cut + shift for cut in reference[1:-1] for shift in (-1, 0, 1)}
    return len(accepted.intersection(prediction[1:-1]))


def overlapping_pairs_old(reference, prediction):
    return len(
        [
            (gold, guess)
            for gold in segments(reference)
            for guess in segments(prediction)
            if max(gold[0], guess[0]) < min(gold[1], guess[1])
        ]
    )


def overlapping_pairs(reference, prediction):
    return len({*reference, *prediction}) - 1


PAIRS = [
    (boundary_counts, boundary_counts_old),
    (word_recall, word_recall_old),
    (window_errors, window_errors_old),
    (pk, pk_old),
    (disputed_pairs, disputed_pairs_old),
    (purity, purity_old),
    (worst_miss, worst_miss_old),
    (broken_words, broken_words_old),
    (near_hits, near_hits_old),
    (overlapping_pairs, overlapping_pairs_old),
]
