"""Model-written test functions: segmentation measures and correct rewrites of them."""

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


def boundary_confusion_naive(reference, prediction):
    tp = fp = fn = tn = 0
    for gap in range(1, reference[-1]):
        if gap in reference and gap in prediction:
            tp += 1
        elif gap in prediction:
            fp += 1
        elif gap in reference:
            fn += 1
        else:
            tn += 1
    return tp, fp, fn, tn


def boundary_confusion(reference, prediction):
    gold, system = set(reference[1:-1]), set(prediction[1:-1])
    tp = len(gold & system)
    return tp, len(system) - tp, len(gold) - tp, reference[-1] - 1 - len(gold | system)


def word_f1_naive(reference, prediction):
    gold, system = segments(reference), segments(prediction)
    correct = 0
    for word in system:
        if word in gold:
            correct += 1
    return 2 * correct / (len(gold) + len(system))


def word_f1(reference, prediction):
    i = j = 1
    correct = 0
    while i < len(reference) and j < len(prediction):
        if reference[i] < prediction[j]:
            i += 1
        elif reference[i] > prediction[j]:
            j += 1
        else:
            if reference[i - 1] == prediction[j - 1]:
                correct += 1
            i += 1
            j += 1
    return 2 * correct / (len(reference) + len(prediction) - 2)


def disagreeing_pairs_naive(reference, prediction):
    gold, system = segment_ids(reference), segment_ids(prediction)
    count = 0
    for i in range(len(gold)):
        for j in range(i + 1, len(gold)):
            if (gold[i] == gold[j]) != (system[i] == system[j]):
                count += 1
    return count


def disagreeing_pairs(reference, prediction):
    def pairs_within(cuts):
        return sum((b - a) * (b - a - 1) // 2 for a, b in zip(cuts, cuts[1:]))

    common = sorted(set(reference) | set(prediction))
    return pairs_within(reference) + pairs_within(prediction) - 2 * pairs_within(common)


def window_errors_naive(reference, prediction):
    k = 3
    errors = 0
    for left in range(reference[-1] - k):
        in_gold = len([c for c in reference if left < c <= left + k])
        in_system = len([c for c in prediction if left < c <= left + k])
        if in_gold != in_system:
            errors += 1
    return errors


def window_errors(reference, prediction):
    k = 3
    drift = [g - s for g, s in zip(segment_ids(reference), segment_ids(prediction))]
    return sum(before != after for before, after in zip(drift, drift[k:]))


def purity_naive(reference, prediction):
    total = 0
    for start, end in segments(prediction):
        total += max(len(set(range(start, end)) & set(range(a, b))) for a, b in segments(reference))
    return total / reference[-1]


def purity(reference, prediction):
    system_cuts = set(prediction)
    total = best = last = 0
    for cut in sorted(system_cuts.union(reference))[1:]:
        best = max(best, cut - last)
        last = cut
        if cut in system_cuts:
            total += best
            best = 0
    return total / last


def crossing_naive(reference, prediction):
    return sum(
        any(a < start < b < end or start < a < end < b for a, b in segments(reference))
        for start, end in segments(prediction)
    )


def crossing(reference, prediction):
    gold = set(reference)
    count = 0
    for start, end in segments(prediction):
        has_inner_cut = bisect_left(reference, end) > bisect_right(reference, start)
        if has_inner_cut and not (start in gold and end in gold):
            count += 1
    return count


def displacement_naive(reference, prediction):
    return sum(min(abs(cut - gold) for gold in reference) for cut in prediction)


def displacement(reference, prediction):
    total = 0
    right = 1
    for cut in prediction[1:-1]:
        while reference[right] < cut:
            right += 1
        total += min(reference[right] - cut, cut - reference[right - 1])
    return total


def near_hits_naive(reference, prediction):
    hits = 0
    for gold in reference[1:-1]:
        for cut in prediction[1:-1]:
            if abs(gold - cut) <= 1:
                hits += 1
                break
    return hits


def near_hits(reference, prediction):
    reach = {cut + shift for cut in prediction[1:-1] for shift in (-1, 0, 1)}
    return len(reach.intersection(reference[1:-1]))


def split_words_naive(reference, prediction):
    system = segment_ids(prediction)
    return sum(1 for start, end in segments(reference) if len(set(system[start:end])) > 1)


def split_words(reference, prediction):
    spurious = set(prediction) - set(reference)
    return len({bisect_right(reference, cut) for cut in spurious})


def bcubed_precision_naive(reference, prediction):
    gold, system = segment_ids(reference), segment_ids(prediction)
    n = len(gold)
    total = Fraction(0)
    for i in range(n):
        cluster = [j for j in range(n) if system[j] == system[i]]
        total += Fraction(sum(gold[j] == gold[i] for j in cluster), len(cluster))
    return total / n


def bcubed_precision(reference, prediction):
    total = Fraction(0)
    for start, end in segments(prediction):
        inner = reference[bisect_right(reference, start) : bisect_left(reference, end)]
        squares = sum((b - a) ** 2 for a, b in segments([start, *inner, end]))
        total += Fraction(squares, end - start)
    return total / prediction[-1]


PAIRS = [
    (boundary_confusion, boundary_confusion_naive),
    (word_f1, word_f1_naive),
    (disagreeing_pairs, disagreeing_pairs_naive),
    (window_errors, window_errors_naive),
    (purity, purity_naive),
    (crossing, crossing_naive),
    (displacement, displacement_naive),
    (near_hits, near_hits_naive),
    (split_words, split_words_naive),
    (bcubed_precision, bcubed_precision_naive),
]
