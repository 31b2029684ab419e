"""These functions are model-written: the first of each case or pair is subtly wrong."""

# ruff: noqa: B905, RUF007
from bisect import bisect_left


def decode_split(tags):
    # Wrong: a type with a hyphen is cut short.
    spans = []
    for i, tag in enumerate(tags):
        if tag == "O":
            continue
        parts = tag.split("-")
        if parts[0] == "I" and spans and spans[-1][1] == i and spans[-1][2] == parts[1]:
            spans[-1] = (spans[-1][0], i + 1, parts[1])
        else:
            spans.append((i, i + 1, parts[1]))
    return spans


def decode_bounded(tags):
    # Wrong: entities of more than 30 tokens are cut short.
    max_width = 30
    spans = []
    for i, tag in enumerate(tags):
        if tag.startswith("B-"):
            j = i + 1
            while j < len(tags) and j - i < max_width and tags[j] == "I-" + tag[2:]:
                j += 1
            spans.append((i, j, tag[2:]))
    return spans


def decode_iobes(tags):
    # Wrong: S- does not close its span, so S-X I-X is joined.
    spans, start, label = [], None, None
    for i, tag in enumerate(tags):
        if start is not None and (tag[0] in "OBS" or tag[2:] != label):
            spans.append((start, i, label))
            start = None
        if tag != "O" and start is None:
            start, label = i, tag[2:]
        if tag[0] == "E":
            spans.append((start, i + 1, label))
            start = None
    if start is not None:
        spans.append((start, len(tags), label))
    return spans


def count_by_slices(reference, prediction):
    # Wrong: the predicted span may run on past the gold one.
    tp = 0
    for i, tag in enumerate(reference):
        if tag[0] == "B":
            j = i + 1
            while j < len(reference) and reference[j][0] == "I":
                j += 1
            tp += reference[i:j] == prediction[i:j]
    n_gold = sum(t[0] == "B" for t in reference)
    n_pred = sum(t[0] == "B" for t in prediction)
    return tp, n_pred - tp, n_gold - tp


def count_packed(reference, prediction):
    # Wrong: packed keys collide beyond 100 tokens.
    def keys(tags):
        found = set()
        start = 0
        for i, tag in enumerate(tags):
            if tag[0] in "BU":
                start = i
            if tag[0] in "LU":
                found.add((start * 100 + i, tag[2:]))
        return found

    gold, pred = keys(reference), keys(prediction)
    return len(gold & pred), len(pred - gold), len(gold - pred)


def exact_words(reference, prediction):
    return len(set(zip(reference, reference[1:])) & set(zip(prediction, prediction[1:])))


def exact_words_fast(reference, prediction):
    # Wrong: the prediction may have a cut in between.
    cuts = set(prediction)
    return sum(a in cuts and b in cuts for a, b in zip(reference, reference[1:]))


def drift(reference, prediction):
    return sum(min(abs(p - r) for r in reference) for p in prediction)


def drift_fast(reference, prediction):
    # Wrong: 999 is not infinity.
    total = 0
    for p in prediction:
        best = 999
        for r in reference:
            best = min(best, abs(p - r))
            if r >= p:
                break
        total += best
    return total


def near_cuts(reference, prediction):
    return sum(any(abs(r - p) <= 1 for p in prediction[1:-1]) for r in reference[1:-1])


def near_cuts_merge(reference, prediction):
    # Wrong: one predicted cut may serve two gold cuts.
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


def best_overlaps(reference, prediction):
    return sum(
        max(min(b, d) - max(a, c) for c, d in zip(reference, reference[1:]))
        for a, b in zip(prediction, prediction[1:])
    )


def best_overlaps_local(reference, prediction):
    # Wrong: looks at no more than five gold segments.
    total = 0
    for a, b in zip(prediction, prediction[1:]):
        first = bisect_left(reference, a + 1) - 1
        best = 0
        for k in range(first, min(first + 5, len(reference) - 1)):
            best = max(best, min(b, reference[k + 1]) - max(a, reference[k]))
        total += best
    return total


def disagreements(reference, prediction):
    return sum((t in reference) != (t in prediction) for t in range(1, reference[-1]))


def disagreements_shortcut(reference, prediction):
    # Wrong: equal length and sum do not make equal lists.
    if len(reference) == len(prediction) and sum(reference) == sum(prediction):
        return 0
    return len(reference) + len(prediction) - 2 * len(set(reference) & set(prediction))


CASES = [
    (decode_split, "spans", "IOB2", False),
    (decode_bounded, "spans", "IOB2", True),
    (decode_iobes, "spans", "IOBES", False),
    (count_by_slices, "span_counts", "IOB2", True),
    (count_packed, "span_counts", "BILOU", True),
]
PAIRS = [
    (exact_words_fast, exact_words),
    (drift_fast, drift),
    (near_cuts_merge, near_cuts),
    (best_overlaps_local, best_overlaps),
    (disagreements_shortcut, disagreements),
]
