"""Subtly WRONG functions. Each comment gives an input that shows it. All are model-written."""

# ruff: noqa: E501, RUF005

from bisect import bisect_left
from itertools import pairwise


def exact_segments(reference, prediction):
    return len(set(pairwise(reference)) & set(pairwise(prediction)))


# Keys collide in long texts: [0, 2002], [0, 1, 1002, 2002] gives 1, not 0.
def exact_segments_packed(reference, prediction):
    gold = {s * 1000 + e for s, e in pairwise(reference)}
    return sum(1 for s, e in pairwise(prediction) if s * 1000 + e in gold)


def drift(reference, prediction):
    return sum(min(abs(p - r) for r in reference) for p in prediction)


# The sentinel is too small: [0, 20000], [0, 10000, 20000] gives 9999, not 10000.
def drift_loop(reference, prediction):
    total = 0
    for p in prediction:
        best = 9999
        for r in reference:
            if abs(p - r) < best:
                best = abs(p - r)
        total += best
    return total


def overshoot(reference, prediction):
    return sum(min(p for p in prediction if p >= r) - r for r in reference)


# `if` for `while`: [0, 3], [0, 1, 2, 3] gives 2, not 0.
def overshoot_sweep(reference, prediction):
    total = j = 0
    for r in reference:
        if prediction[j] < r:
            j += 1
        total += abs(prediction[j] - r)
    return total


def near_misses(reference, prediction):
    return sum(
        1 for p in prediction if p not in reference and any(abs(p - r) <= 2 for r in reference)
    )


# Sees only the first cut in the window: [0, 1], [0, 1] gives 1, not 0.
def near_misses_bisect(reference, prediction):
    count = 0
    for p in prediction:
        r = reference[bisect_left(reference, p - 2)]
        if r != p and r <= p + 2:
            count += 1
    return count


def split_segments(reference, prediction):
    return sum(any(s < p < e for p in prediction) for s, e in pairwise(reference))


# Batches lose the segment between them: list(range(32)) + [33], list(range(34)) gives 0, not 1.
def split_segments_batched(reference, prediction):
    count = 0
    for i in range(0, len(reference), 32):
        for s, e in pairwise(reference[i : i + 32]):
            if any(s < p < e for p in prediction):
                count += 1
    return count


PAIRS = [
    (exact_segments_packed, exact_segments),
    (drift_loop, drift),
    (overshoot_sweep, overshoot),
    (near_misses_bisect, near_misses),
    (split_segments_batched, split_segments),
]


# Compares only the type's last part: ["B-ORG-LOC", "I-LOC"] gives one span, not two.
def spans_by_suffix(tags):
    found = []
    previous = "O"
    for i, tag in enumerate(tags):
        if tag.startswith("I-") and previous.split("-")[-1] == tag.split("-")[-1]:
            start, _, label = found.pop()
            found.append((start, i + 1, label))
        elif tag != "O":
            found.append((i, i + 1, tag[2:]))
        previous = tag
    return found


# A width limit: ["B-LOC"] + ["I-LOC"] * 30 gives two spans, not one.
def spans_bounded(tags, max_width=30):
    found = []
    i = 0
    while i < len(tags):
        j = i + 1
        if tags[i] != "O":
            label = tags[i][2:]
            while j < min(len(tags), i + max_width) and tags[j] == "I-" + label:
                j += 1
            found.append((i, j, label))
        i = j
    return found


# E does not close: ["B-LOC", "E-LOC", "E-LOC"] gives one span, not two.
def spans_unclosed(tags):
    found = []
    start, current = 0, None
    for i, tag in enumerate(list(tags) + ["O"]):
        prefix, label = tag[0], tag[2:]
        if current is not None and (prefix in "BSO" or label != current):
            found.append((start, i, current))
            current = None
        if prefix == "S":
            found.append((i, i + 1, label))
        elif prefix != "O" and current is None:
            start, current = i, label
    return found


def entities(tags):
    """A right IOB2 reader, for the functions below."""
    found = []
    for i, tag in enumerate(tags):
        if tag[0] == "I" and i > 0 and tags[i - 1][2:] == tag[2:]:
            found[-1] = (found[-1][0], i + 1, tag[2:])
        elif tag != "O":
            found.append((i, i + 1, tag[2:]))
    return found


# Misses a prediction that runs on: ["B-LOC", "O"], ["B-LOC", "I-LOC"] gives (1, 0, 0), not (0, 1, 1).
def counts_by_slices(reference, prediction):
    gold = entities(reference)
    tp = sum(1 for s, e, _ in gold if reference[s:e] == prediction[s:e])
    return tp, len(entities(prediction)) - tp, len(gold) - tp


# Truncates as the model does: ["O"] * 128 + ["B-LOC"], ["O"] * 129 gives (0, 0, 0), not (0, 0, 1).
def counts_truncated(reference, prediction, max_length=128):
    gold = set(entities(reference[:max_length]))
    system = set(entities(prediction[:max_length]))
    return len(gold & system), len(system - gold), len(gold - system)


CASES = [
    (spans_by_suffix, "spans", "IOB2", False),
    (spans_bounded, "spans", "IOB2", True),
    (spans_unclosed, "spans", "IOBES", False),
    (counts_by_slices, "span_counts", "IOB2", True),
    (counts_truncated, "span_counts", "IOB2", False),
]
