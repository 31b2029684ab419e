"""The ordered MINERRC and MINERRC(k) by dynamic programming. Tested against the spec, not proved.

The spec's recursion is exponential. Each of its cases has a table here, with one column for each
number of surplus segments used up so far: a band as wide as the two sizes differ.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import pairwise
from operator import add, sub

from ..core.errors import InputError
from ..core.option_values import count
from ..sweeps import minerr_sweep
from .pair import plain_pair
from .pieces import pieces
from .segmentation import SegmentationLike

# Some seconds of work. Past it, a refusal is more use than a call that seems to hang.
MAX_STEPS = 30_000_000


def minerrc_ordered(
    reference: SegmentationLike, prediction: SegmentationLike, *, k: int = 0
) -> int:
    """The cheapest pairing of segments that keeps their order, merging surplus predicted ones.

    With `k` above 0 it is MINERRC(k), which turns to MINERR wherever the numbers of segments
    differ by less than `k`. Input that would take more than 30 million steps is refused at once.

    With m reference segments, n predicted ones and w = |m - n| + 1, a call takes w * min(m, n)
    steps if `k` is 0. Otherwise it takes w * (m + n) if the prediction is longer, and about
    w * n * log2(n) * (k + 10) if the reference is. From `k` = w on, it is never refused.

    Source: Guilluy et al., our reading of the prose of section 4.4.2, and of section 6 for `k`.
    Unit: tokens. It can exceed the length of the sentence.

    >>> minerrc_ordered([0, 1, 2, 10], [0, 8, 9, 10])
    14
    >>> minerrc_ordered([0, 1, 2, 3, 5], [0, 3, 4, 5], k=1)
    3
    """
    gold, guess, _ = plain_pair(reference, prediction)
    return ordered_cost(gold, guess, count("k", k))


def ordered_cost(gold: Sequence[int], guess: Sequence[int], k: int = 0) -> int:
    """`minerrc_ordered` of valid cuts. With no `k`, they may start past 0."""
    if k and abs(len(gold) - len(guess)) < k:
        return minerr_sweep(gold, guess)
    if k or len(gold) * len(guess) > MAX_STEPS:
        _refuse_if_too_large(len(gold) - 1, len(guess) - 1, k)
    if len(gold) > len(guess):
        return _skip_then_relax(gold, guess, k) if k else _skip(gold, guess)
    return _merge_then_relax(gold, guess, k) if k else _merge(gold, guess)


def _refuse_if_too_large(golds: int, guesses: int, k: int) -> None:
    band = abs(golds - guesses) + 1
    if k == 0:
        steps = band * min(golds, guesses)
    elif golds < guesses:
        steps = band * (golds + guesses)
    else:
        steps = band * guesses * guesses.bit_length() * (k + 10)
    if steps > MAX_STEPS:
        raise InputError(
            f"reference has {golds:,} segments and prediction {guesses:,}: with k={k}, "
            f"minerrc_ordered would take {steps:,} steps, and its limit is {MAX_STEPS:,}. "
            "Score shorter passages, or use minerrc, which has no limit"
        )


def _skip(gold: Sequence[int], guess: Sequence[int]) -> int:
    """A longer reference: predicted segments take reference segments in order, skipping some."""
    if len(guess) == 2:  # The commonest case in real output: no span was predicted.
        longest: int = max(map(sub, gold[1:], gold))
        return gold[-1] - gold[0] - longest
    band = len(gold) - len(guess) + 1
    least = [0] * band  # For each number of skips so far, at most.
    for j, (start, end) in enumerate(pairwise(guess)):
        best = -1
        for skips in range(band):
            left, right = gold[j + skips], gold[j + skips + 1]
            cost = least[skips] + (left - start if left > start else 0)
            cost += end - right if end > right else 0
            best = least[skips] = best if 0 <= best < cost else cost
    return least[-1]


def _merge(gold: Sequence[int], guess: Sequence[int]) -> int:
    """A prediction at least as long: keep one of its cuts for each of the reference's, in order.

    A cut that misses its partner makes the segment on one side of it stick out by that much, so
    the residual differences add up to the distances between partner cuts.
    """
    band = len(guess) - len(gold) + 1
    if band == 1:
        return sum(map(abs, map(sub, gold, guess)))
    # Nothing is lost if a cut that both sides have is its own partner.
    shared = set(gold).intersection(guess)
    if len(shared) == len(gold):
        return 0
    guess = [cut for cut in guess if cut not in shared]
    least = [0] * band
    for i, cut in enumerate([cut for cut in gold if cut not in shared]):
        best = -1
        for merges in range(band):
            cost = least[merges] + abs(cut - guess[i + merges])
            best = least[merges] = best if 0 <= best < cost else cost
    return least[-1]


def _skip_then_relax(gold: Sequence[int], guess: Sequence[int], k: int) -> int:
    """MINERRC(k) for a longer reference.

    The spec halves the prediction at its median, and must relax any part that has fewer than `k`
    reference segments to spare. Relaxing never costs more than pairing, so making it a choice
    changes no minimum, and the recursion becomes a cheapest path from left to right.
    """
    band = len(gold) - len(guess) + 1

    def cross(start: int, end: int, before: list[int]) -> list[int]:
        """Carry the least cost for each number of skips over predicted segments `start:end`."""
        if start == end:
            return _running_minimum(before)
        median = (start + end) // 2  # Halving keeps the depth logarithmic.
        paired = _differences(gold[median : median + band + 1], guess[median], guess[median + 1])
        after = cross(median + 1, end, list(map(add, cross(start, median, before), paired)))
        part = guess[start : end + 1]
        for skipped, cost in enumerate(before):
            window = gold[start + skipped : end + min(skipped + k, band)]
            for column, relaxed in enumerate(_relaxed_costs(window, part), skipped):
                after[column] = min(after[column], cost + relaxed)
        return after

    # No pairing costs this much. It is an integer because a float would round large counts.
    unreachable = gold[-1] * len(guess)
    return cross(0, len(guess) - 1, [0] + [unreachable] * (band - 1))[-1]


def _merge_then_relax(gold: Sequence[int], guess: Sequence[int], k: int) -> int:
    """MINERRC(k) for a longer prediction: the least MINERR once it has `k - 1` segments to spare.

    MINERR keeps, of each merged segment, its longest run inside one reference segment. Each list
    holds the most tokens kept for each number of merges so far: `closed` with nothing from the
    present merged segment, `running` with the run that ends here, and `best` with any of its runs.
    """
    merges = len(guess) - len(gold) - (k - 1)
    closed = running = best = [0]
    last_gold = last_guess = 0
    for gold_index, guess_index, shared in pieces(gold, guess):
        if gold_index != last_gold:
            running = closed
        if guess_index != last_guess:
            # Keep this cut and start afresh from `best`, or drop it and spend one merge.
            closed, running, best = (
                [best[0], *_larger(best[1:], state), state[-1]][: merges + 1]
                for state in (closed, running, best)
            )
        running = [kept + shared for kept in running]
        best = _larger(best, running)
        last_gold, last_guess = gold_index, guess_index
    return gold[-1] - best[merges]


def _relaxed_costs(gold: Sequence[int], guess: Sequence[int]) -> list[int]:
    """MINERR of a part of the prediction, for each number of spare segments from 0.

    With none to spare, it may use as many of the first segments of `gold` as it has itself.
    """
    size = len(guess) - 1
    spare = gold[size:]
    costs = [0] * len(spare)
    for start, end in pairwise(guess):
        # The best fit overlaps the segment; if none does, it is the nearest, at one end.
        first = bisect_right(gold, start, 1, size) - 1
        last = bisect_left(gold, end, first + 1, size)
        fit = min(_differences(gold[first : last + 1], start, end))
        costs = list(map(add, costs, _running_minimum([fit, *_differences(spare, start, end)])))
    return costs


def _differences(gold: Sequence[int], start: int, end: int) -> list[int]:
    """ResDiff (Definition 5) of one predicted segment against each segment of `gold`."""
    return [
        (left - start if left > start else 0) + (end - right if end > right else 0)
        for left, right in pairwise(gold)
    ]


def _running_minimum(costs: list[int]) -> list[int]:
    least = costs[0]
    return [least := cost if cost < least else least for cost in costs]


def _larger(ones: list[int], others: list[int]) -> list[int]:
    return [one if one > other else other for one, other in zip(ones, others, strict=False)]
