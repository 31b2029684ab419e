"""Right rewrites in many styles, all model-written. Each says what it computes, and from what."""

# ruff: noqa: B905, RUF007

import math
from bisect import bisect_left, bisect_right
from itertools import accumulate, pairwise

RIGHT = {}


def right(against, form="cuts"):
    def register(function):
        RIGHT[function.__name__] = function, against, form
        return function

    return register


def shared(a, b):
    return max(0, min(a[1], b[1]) - max(a[0], b[0]))


def segments(cuts):
    for index in range(len(cuts) - 1):
        yield cuts[index], cuts[index + 1]


@right("minerr")
def merging_pass(gold, guess):
    i = j = at = longest = kept = 0
    while at < gold[-1]:
        end = min(gold[i + 1], guess[j + 1])
        longest = max(longest, end - at)
        if gold[i + 1] == end:
            i += 1
        if guess[j + 1] == end:
            j, kept, longest = j + 1, kept + longest, 0
        at = end
    return gold[-1] - kept


@right("minerr")
def merging_from_one(a, b):
    i, j = 1, 1
    best = errors = 0
    while j < len(b):
        best = max(best, min(a[i], b[j]) - max(a[i - 1], b[j - 1]))
        if a[i] < b[j]:
            i += 1
            continue
        errors += b[j] - b[j - 1] - best
        best = 0
        if a[i] == b[j]:
            i += 1
        j += 1
    return errors


@right("minerr")
def merging_from_the_end(a, b):
    i, j = len(a) - 1, len(b) - 1
    here, longest, lost = a[-1], 0, a[-1]
    while here > 0:
        start = max(a[i - 1], b[j - 1])
        if here - start > longest:
            longest = here - start
        if a[i - 1] == start:
            i -= 1
        if b[j - 1] == start:
            j -= 1
            lost -= longest
            longest = 0
        here = start
    return lost


@right("minerr")
def every_pair(a, b):
    total = 0
    for j in range(1, len(b)):
        least = math.inf
        for i in range(1, len(a)):
            least = min(least, max(a[i - 1] - b[j - 1], 0) + max(b[j] - a[i], 0))
        total += least
    return total


@right("minerr")
def one_expression(reference, prediction):
    return sum(
        min(max(0, s - start) + max(0, end - e) for s, e in pairwise(reference))
        for start, end in pairwise(prediction)
    )


@right("minerr")
def lists_and_a_helper(reference, prediction):
    golds = list(zip(reference, reference[1:]))
    guesses = [(prediction[k], prediction[k + 1]) for k in range(len(prediction) - 1)]
    kept = [max([shared(gold, guess) for gold in golds]) for guess in guesses]
    return reference[-1] - sum(kept)


@right("minerr")
def pointer_behind(a, b):
    total = i = 0
    for start, end in zip(b[:-1], b[1:]):
        while a[i + 1] <= start:
            i += 1
        best, k = 0, i
        while k < len(a) - 1 and a[k] < end:
            best = max(best, min(end, a[k + 1]) - max(start, a[k]))
            k += 1
        total += end - start - best
    return total


@right("minerr")
def inner_cuts(a, b):
    kept, i = 0, 1
    for j in range(len(b) - 1):
        last, longest = b[j], 0
        while a[i] < b[j + 1]:
            longest = max(longest, a[i] - last)
            last = a[i]
            i += 1
        kept += max(longest, b[j + 1] - last)
    return b[-1] - kept


@right("minerr")
def every_cut_inside(reference, prediction):
    errors = 0
    for start, end in pairwise(prediction):
        previous, longest = start, 0
        for cut in reference:
            if start < cut < end:
                longest = max(longest, cut - previous)
                previous = cut
        errors += end - start - max(longest, end - previous)
    return errors


@right("minerr")
def by_bisection(reference, prediction):
    errors = 0
    for start, end in pairwise(prediction):
        low = bisect_right(reference, start) - 1
        high = bisect_left(reference, end)
        errors += end - start
        errors -= max(
            min(end, reference[i + 1]) - max(start, reference[i]) for i in range(low, high)
        )
    return errors


@right("minerr")
def sliced_inner_cuts(reference, prediction):
    kept = 0
    for start, end in pairwise(prediction):
        inner = reference[bisect_right(reference, start) : bisect_left(reference, end)]
        kept += max(b - a for a, b in pairwise([start, *inner, end]))
    return prediction[-1] - kept


@right("minerr")
def filtered_inner_cuts(reference, prediction):
    kept = 0
    for start, end in pairwise(prediction):
        points = [start] + [cut for cut in reference if start < cut < end] + [end]
        kept += max(b - a for a, b in zip(points, points[1:]))
    return prediction[-1] - kept


@right("minerr")
def leaving_early(a, b):
    left = b[-1]
    for j in reversed(range(len(b) - 1)):
        best = None
        for i, cut in enumerate(a[:-1]):
            if a[i + 1] <= b[j]:
                continue
            if cut >= b[j + 1]:
                break
            size = min(a[i + 1], b[j + 1]) - max(cut, b[j])
            if best is None or size > best:
                best = size
        left -= best
    return left


@right("minerr")
def appended_overlaps(reference, prediction):
    errors = []
    for guess in segments(prediction):
        overlaps = []
        for gold in segments(reference):
            if shared(gold, guess) > 0:
                overlaps.append(shared(gold, guess))
        errors.append(guess[1] - guess[0] - max(overlaps))
    return sum(errors)


@right("minerr")
def best_by_key(reference, prediction):
    total = 0
    for guess in pairwise(prediction):
        gold = max(pairwise(reference), key=lambda each: shared(each, guess))
        total += guess[1] - guess[0] - shared(gold, guess)
    return total


@right("minerr")
def reference_outside(a, b):
    best = [0] * (len(b) - 1)
    for i in range(len(a) - 1):
        for j in range(len(b) - 1):
            best[j] = max(best[j], min(a[i + 1], b[j + 1]) - max(a[i], b[j]))
    return a[-1] - sum(best)


@right("minerr")
def token_by_token(a, b):
    i = j = run = longest = kept = 0
    for token in range(a[-1]):
        run += 1
        longest = max(longest, run)
        if token + 1 == a[i + 1]:
            i, run = i + 1, 0
        if token + 1 == b[j + 1]:
            kept += longest
            j, run, longest = j + 1, 0, 0
    return a[-1] - kept


@right("minerr")
def with_a_shortcut(a, b):
    if a[-1] != b[-1]:
        raise ValueError("different sentences")
    if a == b:
        return 0
    return b[-1] - sum(max(shared(x, y) for x in pairwise(a)) for y in pairwise(b))


@right("minerr", "lengths")
def using_up_lengths(gold, guess):
    i, left, errors = 0, gold[0], 0
    for length in guess:
        needed, longest = length, 0
        while needed > 0:
            if left == 0:
                i += 1
                left = gold[i]
            piece = min(left, needed)
            longest = max(longest, piece)
            left -= piece
            needed -= piece
        errors += length - longest
    return errors


@right("minerr", "lengths")
def lengths_to_cuts(gold, guess):
    return merging_pass([0, *accumulate(gold)], list(accumulate(guess, initial=0)))


@right("minerr", "lengths")
def running_offsets(gold, guess):
    errors = start = 0
    for length in guess:
        offset = best = 0
        for size in gold:
            best = max(best, min(offset + size, start + length) - max(offset, start))
            offset += size
        errors += length - best
        start += length
    return errors


@right("minerr", "spans")
def touching_spans(golds, guesses):
    errors = 0
    for start, end in guesses:
        touching = [(s, e) for s, e in golds if s < end and e > start]
        errors += end - start - max(min(e, end) - max(s, start) for s, e in touching)
    return errors


@right("minerrc")
def three_weights(a, b):
    i = j = 1
    at = best = before_a = before_b = 0
    while i < len(a):
        end = min(a[i], b[j])
        best = max(best, min(before_a, before_b) + end - at)
        if a[i] == end:
            i, before_a = i + 1, best
        if b[j] == end:
            j, before_b = j + 1, best
        at = end
    return at - best


@right("minerrc")
def matching_by_segment(a, b):
    i = best = before_gold = 0
    for start, end in pairwise(b):
        before_guess = best
        while True:
            piece = min(a[i + 1], end) - max(a[i], start)
            best = max(best, piece + min(before_gold, before_guess))
            if a[i + 1] > end:
                break
            i += 1
            before_gold = best
            if a[i] == end:
                break
    return a[-1] - best


@right("minerrc", "spans")
def matching_on_spans(golds, guesses):
    i = j = best = gold_free = guess_free = 0
    while i < len(golds) and j < len(guesses):
        best = max(best, shared(golds[i], guesses[j]) + min(gold_free, guess_free))
        gold_end, guess_end = golds[i][1], guesses[j][1]
        if gold_end <= guess_end:
            i, gold_free = i + 1, best
        if guess_end <= gold_end:
            j, guess_free = j + 1, best
    return golds[-1][1] - best


@right("mislabelled")
def wrong_pieces(a, b, labels, predicted):
    i = j = wrong = 0
    while i < len(labels) and j < len(predicted):
        if labels[i] != predicted[j]:
            wrong += min(a[i + 1], b[j + 1]) - max(a[i], b[j])
        if a[i + 1] <= b[j + 1]:
            i += 1
        else:
            j += 1
    return wrong


@right("mislabelled", "spans")
def right_pairs(golds, guesses, labels, predicted):
    return golds[-1][1] - sum(
        shared(gold, guess)
        for gold, label in zip(golds, labels)
        for guess, given in zip(guesses, predicted)
        if label == given
    )


@right("mislabelled")
def wrong_tokens(a, b, labels, predicted):
    i = j = wrong = 0
    for token in range(a[-1]):
        while a[i + 1] <= token:
            i += 1
        if b[j + 1] <= token:
            j += 1
        wrong += labels[i] != predicted[j]
    return wrong


@right("mislabelled")
def looked_up_tokens(a, b, labels, predicted):
    return sum(
        labels[bisect_right(a, t) - 1] != predicted[bisect_right(b, t) - 1] for t in range(a[-1])
    )


@right("fewest_mislabelled")
def best_label(a, b, labels):
    errors = 0
    for j in range(len(b) - 1):
        most = 0
        for label in labels:
            votes = 0
            for i in range(len(labels)):
                if labels[i] == label:
                    votes += max(0, min(a[i + 1], b[j + 1]) - max(a[i], b[j]))
            most = max(most, votes)
        errors += b[j + 1] - b[j] - most
    return errors


@right("fewest_mislabelled", "spans")
def least_wrong_label(golds, guesses, labels):
    return sum(
        min(
            sum(shared(gold, guess) for gold, own in zip(golds, labels) if own != label)
            for label in labels
        )
        for guess in guesses
    )
