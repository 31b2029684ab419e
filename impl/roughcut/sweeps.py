"""The proved algorithms: plain integer loops over cut points.

`pytest proofs` reads this source and proves each function for all sizes: its result, that every
index is in range, that it ends, and that no value leaves 64 bits. numba compiles the same source.
The functions check nothing and call nothing of ours; their callers validate. Editing one re-opens
its proof. The invariants of `majority_sweep` and of the last three are written by hand.
"""

from collections.abc import MutableSequence, Sequence


def first_fault(cuts: Sequence[int]) -> int:
    """The position of the first cut that is out of order, or `len(cuts)` if none is.

    There must be at least one cut.
    """
    if cuts[0] != 0:
        return 0
    size = len(cuts)
    position = 1
    while position < size and cuts[position - 1] < cuts[position]:
        position += 1
    return position


def minerr_sweep(reference: Sequence[int], prediction: Sequence[int]) -> int:
    """MINERR: walk the pieces that the two sets of cuts make, keeping each segment's longest."""
    tokens = reference[len(reference) - 1]
    gold = 0
    guess = 0
    position = 0
    longest = 0
    kept = 0
    while position < tokens:
        gold_end = reference[gold + 1]
        guess_end = prediction[guess + 1]
        end = gold_end if gold_end < guess_end else guess_end
        if end - position > longest:
            longest = end - position
        if gold_end == end:
            gold += 1
        if guess_end == end:
            guess += 1
            kept += longest
            longest = 0
        position = end
    return tokens - kept


def mislabelled_sweep(
    reference: Sequence[int],
    prediction: Sequence[int],
    labels: Sequence[int],
    predicted_labels: Sequence[int],
) -> int:
    """LabErr in tokens: add up the pieces whose two labels differ."""
    tokens = reference[len(reference) - 1]
    gold = 0
    guess = 0
    position = 0
    wrong = 0
    while position < tokens:
        gold_end = reference[gold + 1]
        guess_end = prediction[guess + 1]
        end = gold_end if gold_end < guess_end else guess_end
        if labels[gold] != predicted_labels[guess]:
            wrong += end - position
        if gold_end == end:
            gold += 1
        if guess_end == end:
            guess += 1
        position = end
    return wrong


def majority_sweep(
    reference: Sequence[int],
    prediction: Sequence[int],
    labels: Sequence[int],
    votes: MutableSequence[int],
    first_seen: MutableSequence[int],
    winners: MutableSequence[int],
) -> int:
    """MinLabErr in tokens. Writes each predicted segment's majority label into `winners`.

    Labels are numbers from 0. `votes` and `first_seen` are scratch space with an entry for each
    label, and `first_seen` starts as all -1. A label first seen before the present segment has
    a stale count, so nothing is cleared between segments and the time stays linear.
    """
    tokens = reference[len(reference) - 1]
    gold = 0
    guess = 0
    position = 0
    leader = 0
    most = 0
    kept = 0
    while position < tokens:
        gold_end = reference[gold + 1]
        guess_end = prediction[guess + 1]
        end = gold_end if gold_end < guess_end else guess_end
        label = labels[gold]
        if first_seen[label] < prediction[guess]:
            first_seen[label] = position
            votes[label] = 0
        votes[label] += end - position
        if votes[label] > most or (votes[label] == most and first_seen[label] < first_seen[leader]):
            leader = label
            most = votes[label]
        if gold_end == end:
            gold += 1
        if guess_end == end:
            winners[guess] = leader
            guess += 1
            kept += most
            most = 0
        position = end
    return tokens - kept


def minerrc_sweep(reference: Sequence[int], prediction: Sequence[int]) -> int:
    """MINERRC: the tokens outside the heaviest matching, found in one pass over the forest.

    Each piece is an edge of the overlap graph. Taking it rules out the earlier edges of its two
    segments, which are exactly the pieces since the earlier of their two starts.
    """
    tokens = reference[len(reference) - 1]
    gold = 0
    guess = 0
    position = 0
    heaviest = 0
    before_gold = 0
    before_guess = 0
    while position < tokens:
        gold_end = reference[gold + 1]
        guess_end = prediction[guess + 1]
        end = gold_end if gold_end < guess_end else guess_end
        before_both = before_gold if before_gold < before_guess else before_guess
        if before_both + (end - position) > heaviest:
            heaviest = before_both + (end - position)
        if gold_end == end:
            gold += 1
            before_gold = heaviest
        if guess_end == end:
            guess += 1
            before_guess = heaviest
        position = end
    return tokens - heaviest


def window_sweep(reference: Sequence[int], prediction: Sequence[int], k: int) -> tuple[int, int]:
    """The wrong windows of Pk and of WindowDiff.

    It keeps the segments that hold a window's first and last token, and jumps to the next window
    at which a cut enters or leaves. So the time does not depend on `k` or on the segments' lengths.
    """
    windows = reference[len(reference) - 1] - k
    gold_first = 0
    gold_last = 0
    guess_first = 0
    guess_last = 0
    start = 0
    one_sided = 0
    unequal = 0
    while start < windows:
        gold_leaves = reference[gold_first + 1]
        guess_leaves = prediction[guess_first + 1]
        gold_enters = reference[gold_last + 1] - k
        guess_enters = prediction[guess_last + 1] - k
        leaves = gold_leaves if gold_leaves < guess_leaves else guess_leaves
        enters = gold_enters if gold_enters < guess_enters else guess_enters
        end = leaves if leaves < enters else enters
        if start < end:  # The cuts of the first window enter before anything is counted.
            if gold_last - gold_first != guess_last - guess_first:
                unequal += end - start
                if gold_last == gold_first or guess_last == guess_first:
                    one_sided += end - start
            start = end
        if gold_leaves == end:
            gold_first += 1
        if guess_leaves == end:
            guess_first += 1
        if gold_enters == end:
            gold_last += 1
        if guess_enters == end:
            guess_last += 1
    return one_sided, unequal


def boundary_sweep(reference: Sequence[int], prediction: Sequence[int], tolerance: int) -> int:
    """The largest matching of boundaries: pair the earliest two if they are near, or drop one."""
    gold_stop = len(reference) - 1
    guess_stop = len(prediction) - 1
    gold = 1
    guess = 1
    matched = 0
    while gold < gold_stop and guess < guess_stop:
        if prediction[guess] - reference[gold] > tolerance:
            gold += 1
        elif reference[gold] - prediction[guess] > tolerance:
            guess += 1
        else:
            gold += 1
            guess += 1
            matched += 1
    return matched


def segment_sweep(reference: Sequence[int], prediction: Sequence[int]) -> int:
    """The segments in common: of the pairs that overlap, those that start and end together."""
    guesses = len(prediction) - 1
    gold = 0
    guess = 0
    matched = 0
    while guess < guesses:
        gold_end = reference[gold + 1]
        guess_end = prediction[guess + 1]
        if gold_end == guess_end and reference[gold] == prediction[guess]:
            matched += 1
        if gold_end <= guess_end:
            gold += 1
        if guess_end <= gold_end:
            guess += 1
    return matched
