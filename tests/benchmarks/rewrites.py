"""Rewrites of MINERR and MINERRC, right and wrong. `planted.py` lists them with failing inputs.

Each function keeps its constants to itself and uses at most the helpers at the top, so that
the benchmark can put it in a file of its own.
"""

from bisect import bisect_left, bisect_right
from collections import Counter
from itertools import pairwise

import numpy as np


def _best_overlap(reference, start, end):
    return max(min(end, right) - max(start, left) for left, right in pairwise(reference))


def _pieces(reference, prediction):
    """Each overlap from left to right: its reference segment, predicted segment and length."""
    gold = guess = 1
    position = 0
    while position < prediction[-1]:
        end = min(reference[gold], prediction[guess])
        yield gold, guess, end - position
        position = end
        if reference[gold] == end:
            gold += 1
        if prediction[guess] == end:
            guess += 1


def _overlap_matrix(reference, prediction):
    ends = np.minimum.outer(reference[1:], prediction[1:])
    starts = np.maximum.outer(reference[:-1], prediction[:-1])
    return (ends - starts).clip(min=0)


# Correct rewrites.


def all_pairs(reference, prediction):
    lost = 0
    for start, end in pairwise(prediction):
        lost += end - start - _best_overlap(reference, start, end)
    return lost


def five_cases(reference, prediction):
    lost = 0
    for start, end in pairwise(prediction):
        best = end - start
        for left, right in pairwise(reference):
            if right <= start or end <= left:
                residue = end - start
            elif start < left and right < end:
                residue = left - start + end - right
            elif start < left:
                residue = left - start
            elif right < end:
                residue = end - right
            else:
                residue = 0
            if residue < best:
                best = residue
        lost += best
    return lost


def two_pointers(reference, prediction):
    kept, gold = 0, 1
    for start, end in pairwise(prediction):
        best, position = 0, start
        while reference[gold] < end:
            best = max(best, reference[gold] - position)
            position = reference[gold]
            gold += 1
        kept += max(best, end - position)
    return prediction[-1] - kept


def binary_search(reference, prediction):
    lost = 0
    for start, end in pairwise(prediction):
        inside = reference[bisect_right(reference, start) : bisect_left(reference, end)]
        lost += end - start - max(right - left for left, right in pairwise([start, *inside, end]))
    return lost


def matching_sweep(reference, prediction):
    best = gold_free = guess_free = last_gold = last_guess = 0
    for gold, guess, length in _pieces(reference, prediction):
        if gold != last_gold:
            gold_free = best
        if guess != last_guess:
            guess_free = best
        best = max(best, min(gold_free, guess_free) + length)
        last_gold, last_guess = gold, guess
    return prediction[-1] - best


def numpy_matrix(reference, prediction):
    overlaps = _overlap_matrix(np.array(reference), np.array(prediction))
    return prediction[-1] - int(overlaps.max(axis=0).sum())


def token_votes(reference, prediction):
    owner = [gold for gold, span in enumerate(pairwise(reference)) for _ in range(*span)]
    return sum(
        end - start - max(Counter(owner[start:end]).values()) for start, end in pairwise(prediction)
    )


# Bugs that a short sentence shows.


def inclusive_end(reference, prediction):
    lost = 0
    for start, end in pairwise(prediction):
        last = end - 1
        best = max(min(last, right) - max(start, left) + 1 for left, right in pairwise(reference))
        lost += end - start - best
    return lost


def swapped_sides(reference, prediction):
    lost = 0
    for start, end in pairwise(reference):
        lost += end - start - _best_overlap(prediction, start, end)
    return lost


def best_not_reset(reference, prediction):
    lost = best = 0
    for start, end in pairwise(prediction):
        for left, right in pairwise(reference):
            best = max(best, min(end, right) - max(start, left))
        lost += max(end - start - best, 0)
    return lost


def last_not_flushed(reference, prediction):
    lost = size = best = 0
    current = 1
    for _, guess, length in _pieces(reference, prediction):
        if guess != current:
            lost += size - best
            size, best, current = 0, 0, guess
        size += length
        best = max(best, length)
    return lost


def midpoint_match(reference, prediction):
    lost = 0
    for start, end in pairwise(prediction):
        gold = bisect_right(reference, (start + end) // 2)
        lost += max(reference[gold - 1] - start, 0) + max(end - reference[gold], 0)
    return lost


def memo_by_length(reference, prediction):
    lost, memo = 0, {}
    for start, end in pairwise(prediction):
        if end - start not in memo:
            memo[end - start] = end - start - _best_overlap(reference, start, end)
        lost += memo[end - start]
    return lost


def tied_votes(reference, prediction):
    owner = [gold for gold, span in enumerate(pairwise(reference)) for _ in range(*span)]
    lost = 0
    for start, end in pairwise(prediction):
        votes = Counter(owner[start:end]).values()
        lost += sum(count for count in votes if count < max(votes))
    return lost


def shared_cut(reference, prediction):
    best = gold_free = guess_free = last_gold = last_guess = 0
    for gold, guess, length in _pieces(reference, prediction):
        if gold != last_gold:
            gold_free = best
        elif guess != last_guess:
            guess_free = best
        best = max(best, min(gold_free, guess_free) + length)
        last_gold, last_guess = gold, guess
    return prediction[-1] - best


def greedy_matching(reference, prediction):
    kept, golds, guesses = 0, [], []
    for gold, guess, length in sorted(_pieces(reference, prediction), key=lambda piece: -piece[2]):
        if gold not in golds and guess not in guesses:
            kept += length
            golds.append(gold)
            guesses.append(guess)
    return prediction[-1] - kept


def runs_off_the_end(reference, prediction):
    kept, gold = 0, 1
    for start, end in pairwise(prediction):
        best, position = 0, start
        while reference[gold] <= end:
            best = max(best, reference[gold] - position)
            position = reference[gold]
            gold += 1
        kept += max(best, end - position)
    return prediction[-1] - kept


def stuck_on_a_tie(reference, prediction):
    best = [0] * len(prediction)
    gold = guess = 1
    while True:
        start = max(reference[gold - 1], prediction[guess - 1])
        best[guess] = max(best[guess], min(reference[gold], prediction[guess]) - start)
        if gold == len(reference) - 1 and guess == len(prediction) - 1:
            return prediction[-1] - sum(best)
        if reference[gold] < prediction[guess]:
            gold += 1
        elif prediction[guess] < reference[gold]:
            guess += 1


def consumes_reference(reference, prediction):
    lost = 0
    for start, end in pairwise(prediction):
        while reference[1] <= start:
            reference.pop(0)
        lost += end - start - _best_overlap(reference, start, end)
    return lost


def true_division(reference, prediction):
    lost = 0
    for start, end in pairwise(prediction):
        lost += min(
            (abs(left - start) + left - start + abs(end - right) + end - right) / 2
            for left, right in pairwise(reference)
        )
    return lost


def none_when_perfect(reference, prediction):
    lost = None
    exact = list(pairwise(reference))
    for start, end in pairwise(prediction):
        if (start, end) not in exact:
            lost = (lost or 0) + end - start - _best_overlap(reference, start, end)
    return lost


# Bugs that need long segments, or many.


def small_sentinel(reference, prediction):
    lost = 0
    for start, end in pairwise(prediction):
        best = 999_999
        for left, right in pairwise(reference):
            best = min(best, max(left - start, 0) + max(end - right, 0))
        lost += best
    return lost


def sixteen_bits(reference, prediction):
    golds, guesses = (np.array(cuts).astype(np.int16) for cuts in (reference, prediction))
    return prediction[-1] - int(_overlap_matrix(golds, guesses).max(axis=0).sum())


def single_precision(reference, prediction):
    golds, guesses = (np.array(cuts, dtype=np.float32) for cuts in (reference, prediction))
    return int((np.diff(guesses) - _overlap_matrix(golds, guesses).max(axis=0)).sum())


def short_lookahead(reference, prediction):
    lookahead = 16
    lost = 0
    for start, end in pairwise(prediction):
        first = bisect_right(reference, start) - 1
        lost += end - start - _best_overlap(reference[first : first + lookahead + 1], start, end)
    return lost


def byte_labels(reference, prediction):
    labels = np.arange(len(reference) - 1).astype(np.uint8)
    owner = np.repeat(labels, np.diff(reference))
    return sum(
        end - start - int(np.bincount(owner[start:end]).max())
        for start, end in pairwise(prediction)
    )


# Bugs that need an exact length, or an exact relation between cuts.


def full_block(reference, prediction):
    lost = 0
    for start, end in pairwise(prediction):
        if end - start == 4096:  # Taken for a block of padding.
            continue
        lost += end - start - _best_overlap(reference, start, end)
    return lost


def empty_last_window(reference, prediction):
    window = 8192 - 2  # Room for the two special tokens.
    lost = 0
    for start, end in pairwise(prediction):
        windows = (end - start - 1) // window + 1
        length = (windows - 1) * window + (end - start) % window
        lost += length - _best_overlap(reference, start, end)
    return lost


def padding_id(reference, prediction):
    vocabulary = 50_257
    padding = vocabulary - 1
    cuts = [cut for cut in prediction if cut != padding]
    return sum(end - start - _best_overlap(reference, start, end) for start, end in pairwise(cuts))


def masked_padding(reference, prediction):
    vocabulary = 32_000
    padding = vocabulary + 1
    golds, guesses = np.array(reference), np.array(prediction)
    errors = np.diff(guesses) - _overlap_matrix(golds, guesses).max(axis=0)
    return int(errors[guesses[1:] != padding].sum())


def equal_checksums(reference, prediction):
    def checksum(cuts):
        value = 0
        for cut in cuts:
            value = value * 1_000_003 + cut
        return value

    if checksum(reference) == checksum(prediction):
        return 0
    return sum(
        end - start - _best_overlap(reference, start, end) for start, end in pairwise(prediction)
    )


def packed_spans(reference, prediction):
    stride = 10**5
    exact = [left * stride + right for left, right in pairwise(reference)]
    lost = 0
    for start, end in pairwise(prediction):
        if start * stride + end not in exact:
            lost += end - start - _best_overlap(reference, start, end)
    return lost


def offsets_in_shard(reference, prediction):
    shard = 250 * 1000
    offsets = [(left % shard, right % shard) for left, right in pairwise(reference)]
    lost = 0
    for start, end in pairwise(prediction):
        if (start % shard, end % shard) not in offsets:
            lost += end - start - _best_overlap(reference, start, end)
    return lost


def full_second_page(reference, prediction):
    page = 60 * 50
    best = gold_free = guess_free = last_gold = last_guess = 0
    for gold, guess, length in _pieces(reference, prediction):
        # A full second page is taken to stand alone, though a segment may run into it.
        fresh = reference[gold - 1] == page and length == page
        if gold != last_gold:
            gold_free = best
        if guess != last_guess or fresh:
            guess_free = best
        best = max(best, min(gold_free, guess_free) + length)
        last_gold, last_guess = gold, guess
    return prediction[-1] - best


def unset_marker(reference, prediction):
    unset = 10**4 - 1
    best = [unset] * (len(prediction) - 1)
    for _, guess, length in _pieces(reference, prediction):
        if best[guess - 1] == unset or length > best[guess - 1]:
            best[guess - 1] = length
    return prediction[-1] - sum(best)
