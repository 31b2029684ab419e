"""Measures that are no definition of ours, each with rewrites. All are model-written."""

# ruff: noqa: B905

from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

RIGHT, WRONG = {}, {}


def same_as(reference, form="cuts", cases=RIGHT):
    def register(function):
        cases[function.__name__] = function, reference, form
        return function

    return register


def sizes(a, b):
    return len(a) + len(b)


@same_as(sizes)
def sizes_swapped(a, b):
    return len(b) + len(a)


def covering(ref, hyp):
    total = 0.0
    for s, e in pairwise(ref):
        total += (e - s) * max(
            max(0, min(e, b) - max(s, a)) / (max(e, b) - min(s, a)) for a, b in pairwise(hyp)
        )
    return total / ref[-1]


@same_as(covering)
def covering_fast(ref, hyp):
    total, j = 0.0, 0
    for s, e in pairwise(ref):
        best = 0.0
        while hyp[j + 1] <= s:
            j += 1
        i = j
        while i + 1 < len(hyp) and hyp[i] < e:
            a, b = hyp[i], hyp[i + 1]
            best = max(best, (min(e, b) - max(s, a)) / (max(e, b) - min(s, a)))
            i += 1
        total += (e - s) * best
    return total / ref[-1]


def hits(ref, hyp):
    return sum(1 for h in hyp if any(abs(h - r) <= 1 for r in ref))


@same_as(hits)
def hits_loop(ref, hyp):
    n = 0
    for h in hyp:
        if any(abs(h - r) <= 1 for r in ref):
            n += 1
    return n


@same_as(hits)
def hits_fast(ref, hyp):
    n = 0
    for h in hyp:
        i = bisect_left(ref, h - 1)
        if i < len(ref) and ref[i] <= h + 1:
            n += 1
    return n


@same_as(hits, cases=WRONG)
def hits_buggy(ref, hyp):
    n = 0
    for h in hyp:
        i = bisect_left(ref, h - 1)
        if i < len(ref) and ref[i] <= h + 1 and h != 512:
            n += 1
    return n


@same_as(hits)
def hits_by_pointer(ref, hyp):
    n = i = 0
    for h in hyp:
        while ref[i] < h - 1:
            i += 1
        n += ref[i] <= h + 1
    return n


@same_as(hits)
def hits_by_misses(ref, hyp):
    known = set(ref)
    return len(hyp) - sum(not (h - 1 in known or h in known or h + 1 in known) for h in hyp)


def common_cuts(ref, hyp):
    return sum(h in ref for h in hyp[1:-1])


@same_as(common_cuts)
def common_by_merging(ref, hyp):
    i = j = 1
    n = 0
    while i < len(ref) - 1 and j < len(hyp) - 1:
        if ref[i] == hyp[j]:
            n, i, j = n + 1, i + 1, j + 1
        elif ref[i] < hyp[j]:
            i += 1
        else:
            j += 1
    return n


@same_as(common_cuts)
def common_by_sets(ref, hyp):
    return len(set(ref) & set(hyp)) - 2


def worst_distance(ref, hyp):
    return max(min(abs(h - r) for r in ref) for h in hyp)


@same_as(worst_distance)
def worst_by_pointer(ref, hyp):
    worst = i = 0
    for h in hyp:
        while i + 1 < len(ref) and ref[i + 1] <= h:
            i += 1
        nearest = h - ref[i]
        if i + 1 < len(ref):
            nearest = min(nearest, ref[i + 1] - h)
        worst = max(worst, nearest)
    return worst


@same_as(worst_distance)
def worst_by_bisection(ref, hyp):
    worst = 0
    for h in hyp[1:-1]:
        i = bisect_left(ref, h)
        worst = max(worst, min(ref[i] - h, h - ref[i - 1]))
    return worst


def distances(ref, hyp):
    return [min(abs(h - r) for r in ref) for h in hyp]


@same_as(distances)
def distances_by_pointer(ref, hyp):
    found, i = [], 0
    for h in hyp:
        while ref[i] < h:
            i += 1
        found.append(min(ref[i] - h, h - ref[i - 1]) if i else 0)
    return found


def missed(ref, hyp):
    return [r for r in ref if r not in hyp]


@same_as(missed)
def missed_by_pointer(ref, hyp):
    found, j = [], 0
    for r in ref:
        while hyp[j] < r:
            j += 1
        if hyp[j] != r:
            found.append(r)
    return found


@same_as(lambda ref, hyp: {r for r in ref if r not in hyp})
def missed_as_a_set(ref, hyp):
    return set(ref) - set(hyp)


@same_as(lambda ref, hyp: {h: min(abs(h - r) for r in ref) for h in hyp})
def distance_of_each_cut(ref, hyp):
    return {h: min(max(r - h, h - r) for r in reversed(ref)) for h in hyp}


def splits(ref, hyp):
    inside = [sum(s < h < e for h in hyp) for s, e in pairwise(ref)]
    return sum(n > 0 for n in inside), max(e - s for s, e in pairwise(hyp))


@same_as(splits)
def splits_in_one_pass(ref, hyp):
    split = longest = 0
    for s, e in pairwise(ref):
        split += hyp[bisect_right(hyp, s)] < e
    for j in range(1, len(hyp)):
        if hyp[j] - hyp[j - 1] > longest:
            longest = hyp[j] - hyp[j - 1]
    return split, longest


def pairs_together(ref, hyp):
    return sum(
        max(0, min(e, b) - max(s, a)) ** 2 for s, e in pairwise(ref) for a, b in pairwise(hyp)
    )


@same_as(pairs_together)
def pairs_by_merging(ref, hyp):
    i = j = total = 0
    while i < len(ref) - 1 and j < len(hyp) - 1:
        total += (min(ref[i + 1], hyp[j + 1]) - max(ref[i], hyp[j])) ** 2
        if ref[i + 1] <= hyp[j + 1]:
            i += 1
        else:
            j += 1
    return total


@same_as("segment_f1")
def segment_f1_by_sets(ref, hyp):
    golds, guesses = set(pairwise(ref)), set(pairwise(hyp))
    return 2 * len(golds & guesses) / (len(golds) + len(guesses))


@same_as("segment_f1")
def segment_f1_by_pointer(ref, hyp):
    matched = i = 0
    for start, end in pairwise(hyp):
        while ref[i] < start:
            i += 1
        if ref[i] == start and ref[i + 1] == end:
            matched += 1
    return 2 * matched / (len(ref) + len(hyp) - 2)


@same_as("pk", "ids")
def pk_on_ids(ref, hyp, k):
    windows = len(ref) - k
    return sum((ref[i] == ref[i + k]) != (hyp[i] == hyp[i + k]) for i in range(windows)) / windows


@same_as("pk")
def pk_by_bisection(ref, hyp, k):
    def is_whole(cuts, start):
        return bisect_right(cuts, start) == bisect_right(cuts, start + k)

    return sum(is_whole(ref, i) != is_whole(hyp, i) for i in range(ref[-1] - k)) / (ref[-1] - k)


@same_as("window_diff", "boundaries")
def window_diff_by_slices(ref, hyp, k):
    windows = len(ref) - k + 1
    return sum(sum(ref[i : i + k]) != sum(hyp[i : i + k]) for i in range(windows)) / windows


@same_as("window_diff", "boundaries")
def window_diff_by_prefixes(ref, hyp, k):
    a, b = [0, *accumulate(ref)], [0, *accumulate(hyp)]
    wrong = 0
    for i in range(len(ref) - k + 1):
        wrong += a[i + k] - a[i] != b[i + k] - b[i]
    return wrong / (len(ref) - k + 1)


@same_as("jaccard")
def jaccard_of_sets(reference, prediction):
    either = reference | prediction
    return len(reference & prediction) / len(either) if either else None


@same_as("lower")
def lower_by_classes(classes, target):
    return {member for each in classes if each <= target for member in each}


@same_as("boundary_f1")
def exact_boundary_f1(ref, hyp):
    inner = len(ref) + len(hyp) - 4
    return 2 * sum(cut in ref[1:-1] for cut in hyp[1:-1]) / inner if inner else None


def differences(a, b):
    return sum(x != y for x, y in zip(a, b))


def differences_by_index(a, b):
    same = 0
    for at in range(min(len(a), len(b))):
        if a[at] == b[at]:
            same += 1
    return min(len(a), len(b)) - same


def confusion(ref, hyp):
    gold, guess = set(ref), set(hyp)
    return len(gold & guess), len(guess - gold), len(gold - guess)


@same_as(confusion)
def confusion_by_merging(ref, hyp):
    i = j = both = 0
    while i < len(ref) and j < len(hyp):
        if ref[i] == hyp[j]:
            both, i, j = both + 1, i + 1, j + 1
        elif ref[i] < hyp[j]:
            i += 1
        else:
            j += 1
    return both, len(hyp) - both, len(ref) - both


def flips(ref, hyp):
    return sum((at in ref) != (at in hyp) for at in range(ref[-1] + 1))


@same_as(flips)
def flips_by_marks(ref, hyp):
    gold, guess = [0] * (ref[-1] + 1), [0] * (ref[-1] + 1)
    for cut in ref:
        gold[cut] = 1
    for cut in hyp:
        guess[cut] = 1
    return sum(one != other for one, other in zip(gold, guess))
