"""Model-written test functions: the first of each case or pair is subtly WRONG."""

from itertools import pairwise


def decode_split(tags):
    spans = []
    for i, tag in enumerate(tags):
        if tag[0] == "B":
            spans.append((i, i + 1, tag.split("-")[-1]))
        elif tag[0] == "I":
            start, _, kind = spans.pop()
            spans.append((start, i + 1, kind))
    return spans


def decode_bounded(tags, max_width=30):
    spans = []
    for i, tag in enumerate(tags):
        if tag.startswith("B-"):
            j = i + 1
            while j < min(len(tags), i + max_width) and tags[j].startswith("I-"):
                j += 1
            spans.append((i, j, tag[2:]))
    return spans


def decode_iobes(tags):
    spans = []
    previous = "O"
    for i, tag in enumerate(tags):
        if tag != "O":
            if tag[0] in "IE" and previous[0] in "BIE" and previous[2:] == tag[2:]:
                spans[-1] = (spans[-1][0], i + 1, tag[2:])
            else:
                spans.append((i, i + 1, tag[2:]))
        previous = tag
    return spans


def counts_by_slices(reference, prediction):
    tp = 0
    for i, tag in enumerate(reference):
        if tag.startswith("B-"):
            j = i + 1
            while j < len(reference) and reference[j].startswith("I-"):
                j += 1
            tp += reference[i:j] == prediction[i:j]
    gold = sum(t.startswith("B-") for t in reference)
    pred = sum(t.startswith("B-") for t in prediction)
    return tp, pred - tp, gold - tp


def counts_by_keys(reference, prediction):
    def keys(tags):
        found, start = set(), 0
        for i, tag in enumerate(tags):
            if tag[0] in "BU":
                start = i
            if tag[0] in "LU":
                found.add((start * 100 + i, tag[2:]))
        return found

    gold, pred = keys(reference), keys(prediction)
    return len(gold & pred), len(pred - gold), len(gold - pred)


def exact_words(reference, prediction):
    return len(set(pairwise(reference)) & set(pairwise(prediction)))


def exact_words_by_cuts(reference, prediction):
    cuts = set(prediction)
    return sum(a in cuts and b in cuts for a, b in pairwise(reference))


def near_hits(reference, prediction):
    return sum(any(abs(p - r) <= 1 for r in reference[1:-1]) for p in prediction[1:-1])


def near_hits_merge(reference, prediction):
    i = j = 1
    hits = 0
    while i < len(reference) - 1 and j < len(prediction) - 1:
        if abs(reference[i] - prediction[j]) <= 1:
            hits += 1
            i += 1
            j += 1
        elif reference[i] < prediction[j]:
            i += 1
        else:
            j += 1
    return hits


def total_drift(reference, prediction):
    return sum(min(abs(p - r) for r in reference) for p in prediction)


def total_drift_loop(reference, prediction):
    total = 0
    for p in prediction:
        best = 9999
        for r in reference:
            if abs(p - r) < best:
                best = abs(p - r)
        total += best
    return total


def shared_cuts(reference, prediction):
    return len([c for c in prediction if c in reference])


def shared_cuts_batched(reference, prediction):
    gold = set(reference)
    shared = 0
    for start in range(0, len(prediction) - 1, 64):
        shared += sum(c in gold for c in prediction[start : start + 64])
    return shared


def broken_segments(reference, prediction):
    return sum(any(a < c < b for c in prediction) for a, b in pairwise(reference))


def broken_segments_sweep(reference, prediction):
    broken, j = 0, 0
    for a, b in pairwise(reference):
        if prediction[j] <= a:
            j += 1
        if a < prediction[j] < b:
            broken += 1
    return broken


CASES = [
    (decode_split, "spans", "IOB2", True),
    (decode_bounded, "spans", "IOB2", True),
    (decode_iobes, "spans", "IOBES", False),
    (counts_by_slices, "span_counts", "IOB2", True),
    (counts_by_keys, "span_counts", "BILOU", True),
]
PAIRS = [
    (exact_words_by_cuts, exact_words),
    (near_hits_merge, near_hits),
    (total_drift_loop, total_drift),
    (shared_cuts_batched, shared_cuts),
    (broken_segments_sweep, broken_segments),
]
