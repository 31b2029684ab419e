"""Wrong rewrites, all model-written, whose bugs lie past a search of small inputs.

Each comes with an input on which it goes wrong.
"""

# ruff: noqa: B905

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

from right_rewrites import merging_pass, shared

WRONG = {}


def wrong(against, *arguments, form="cuts"):
    def register(function):
        WRONG[function.__name__] = function, against, form, arguments
        return function

    return register


def ones(tokens):
    return list(range(tokens + 1))


@wrong("minerr", ones(65_538), [0, 65_537, 65_538])
def scans_a_window(a, b):
    total = 0
    for j in range(len(b) - 1):
        best = 0
        for i in range(min(65_536, len(a) - 1)):
            best = max(best, min(a[i + 1], b[j + 1]) - max(a[i], b[j]))
        total += b[j + 1] - b[j] - best
    return total


@wrong("minerr", [0, 7001], ones(7001))
def skips_one_segment(a, b):
    kept = 0
    for j, guess in enumerate(pairwise(b)):
        if j == 7000:
            continue
        kept += max(shared(gold, guess) for gold in pairwise(a))
    return b[-1] - kept


@wrong("minerr", ones(10_001), [0, 10_001])
def gives_up_merging(gold, guess):
    i = j = at = longest = kept = 0
    while at < gold[-1] and i < 10_000:
        end = min(gold[i + 1], guess[j + 1])
        longest = max(longest, end - at)
        if gold[i + 1] == end:
            i += 1
        if guess[j + 1] == end:
            j, kept, longest = j + 1, kept + longest, 0
        at = end
    return gold[-1] - kept


@wrong("minerr", [*ones(5000), 5002], [0, 5002])
def looks_only_so_far(a, b):
    total = i = 0
    for start, end in pairwise(b):
        while a[i + 1] <= start:
            i += 1
        best, k = 0, i
        while k < len(a) - 1 and a[k] < end and k - i < 5000:
            best = max(best, min(end, a[k + 1]) - max(start, a[k]))
            k += 1
        total += end - start - best
    return total


@wrong("minerr", [0, 10**18, 2 * 10**18 + 1], [0, 2 * 10**18 + 1])
def finite_infinity(a, b):
    total = 0
    for start, end in pairwise(b):
        least = 10**18 - 1
        for s, e in pairwise(a):
            least = min(least, max(s - start, 0) + max(end - e, 0))
        total += least
    return total


@wrong("minerr", ones(5001), [0, 5000, 5001])
def bisects_a_prefix(a, b):
    errors = 0
    for start, end in pairwise(b):
        low = bisect_right(a, start) - 1
        high = bisect_left(a, end, 0, min(len(a), 5000))
        overlaps = (min(end, a[i + 1]) - max(start, a[i]) for i in range(low, high))
        errors += end - start - max(overlaps, default=0)
    return errors


@wrong("minerr", ones(6000), [0, 6000])
def reads_past_the_end(a, b):
    if len(a) == 6001:
        return a[6001]
    return merging_pass(a, b)


@wrong("minerr", ones(4000), [0, 4000])
def falls_off_the_end(a, b):
    if len(a) - len(b) != 3999:
        return merging_pass(a, b)
    return None


@wrong("minerr", ones(3000), [0, 3000])
def hangs_on_one_size(a, b):
    waiting = len(a)
    while waiting == 3001:
        waiting += len(b) - 2
    return merging_pass(a, b)


def capped(x, y):
    return min(max(x, y), 2**70)


@wrong("minerr", [0, 2**71], [0, 2**71])
def has_its_own_max(a, b):
    max = capped
    kept = 0
    for guess in pairwise(b):
        best = 0
        for gold in pairwise(a):
            best = max(best, shared(gold, guess))
        kept += best
    return b[-1] - kept


@wrong("minerr", [0, 3000], ones(3000))
def drops_the_tail(a, b):
    kept = [max(shared(gold, guess) for gold in pairwise(a)) for guess in pairwise(b)]
    return b[-1] - sum(kept[:2999])


@wrong("minerr", ones(4100), [0, 4099, 4100], form="lengths")
def converts_a_batch(gold, guess):
    cuts = [0, *accumulate(gold[:4096])]
    errors = 0
    for span in pairwise(accumulate(guess, initial=0)):
        errors += span[1] - span[0] - max(shared(each, span) for each in pairwise(cuts))
    return errors


@wrong("minerrc", ones(9002), [0, 9000, 9001, 9002])
def forgets_a_weight(a, b):
    i = j = 1
    at = best = before_a = before_b = 0
    while i < len(a):
        end = min(a[i], b[j])
        best = max(best, min(before_a, before_b) + end - at)
        if a[i] == end:
            i, before_a = i + 1, best
        if b[j] == end:
            j, before_b = j + 1, best if i < 9000 else 0
        at = end
    return at - best


@wrong("minerrc", [0, 3000], ones(3000))
def relaxes_long_inputs(a, b):
    if len(b) > 3000:
        return merging_pass(a, b)
    i = j = at = best = before_a = before_b = 0
    while at < a[-1]:
        end = min(a[i + 1], b[j + 1])
        best = max(best, min(before_a, before_b) + end - at)
        if a[i + 1] == end:
            i, before_a = i + 1, best
        if b[j + 1] == end:
            j, before_b = j + 1, best
        at = end
    return at - best


@wrong("mislabelled", ones(4097), [0, 4097], ["x"] * 4096 + ["y"], ["x"])
def wraps_a_label_index(a, b, labels, predicted):
    i = j = count = 0
    while i < len(labels) and j < len(predicted):
        if labels[i % 4096] != predicted[j]:
            count += min(a[i + 1], b[j + 1]) - max(a[i], b[j])
        if a[i + 1] <= b[j + 1]:
            i += 1
        else:
            j += 1
    return count


@wrong("mislabelled", [0, 2**64 + 1], [0, 2**64 + 1], ["x"], ["y"])
def wraps_a_counter(a, b, labels, predicted):
    count = 0
    for gold, label in zip(pairwise(a), labels):
        for guess, given in zip(pairwise(b), predicted):
            if label != given:
                count += shared(gold, guess)
    return count % 2**64 if count > 9 else count


@wrong("fewest_mislabelled", [*ones(1000), 3000], [0, 3000], ["x"] * 1000 + ["y"])
def tries_the_first_labels(a, b, labels):
    errors = 0
    for guess in pairwise(b):
        most = 0
        for label in labels[:1000]:
            votes = sum(shared(g, guess) for g, own in zip(pairwise(a), labels) if own == label)
            most = max(most, votes)
        errors += guess[1] - guess[0] - most
    return errors
