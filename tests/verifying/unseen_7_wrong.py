"""Model-written test functions: rewrites in which the new version has a subtle bug."""

# ruff: noqa: B905, RUF007

from bisect import bisect_left


def decode_bilou(tags):
    spans, start = [], 0
    for i, tag in enumerate(tags):
        if tag[0] in "BU":
            start = i
        if tag[0] in "LU":
            spans.append((start, i + 1, tag.split("-")[1]))
    return spans


def decode_bio(tags):
    spans = []
    start = label = None
    for i, tag in enumerate(tags):
        if tag == "O" or tag.startswith("B-") or tag[2:] != label:
            if start:
                spans.append((start, i, label))
            start, label = (None, None) if tag == "O" else (i, tag[2:])
    if start is not None:
        spans.append((start, len(tags), label))
    return spans


def merge_pieces(tags):
    spans = []
    for i, tag in enumerate(tags):
        if tag == "O":
            continue
        prefix, label = tag.split("-", 1)
        if prefix == "I" and spans and spans[-1][2] == label:
            spans[-1] = (spans[-1][0], i + 1, label)
        else:
            spans.append((i, i + 1, label))
    return spans


def count_by_slices(reference, prediction):
    tp = 0
    for start, tag in enumerate(reference):
        if tag.startswith("B-"):
            end = start + 1
            while end < len(reference) and reference[end].startswith("I-"):
                end += 1
            tp += reference[start:end] == prediction[start:end]
    n_gold = sum(tag.startswith("B-") for tag in reference)
    n_predicted = sum(tag.startswith("B-") for tag in prediction)
    return tp, n_predicted - tp, n_gold - tp


def count_in_one_pass(reference, prediction):
    tp = n_gold = n_predicted = 0
    opened_together = False
    for gold, guess in zip(reference, prediction):
        n_gold += gold[0] in "BS"
        n_predicted += guess[0] in "BS"
        if gold[0] in "BS":
            opened_together = gold == guess
        if gold[0] in "ES" and gold == guess and opened_together:
            tp += 1
    return tp, n_predicted - tp, n_gold - tp


CASES = [
    (decode_bilou, "spans", "BILOU", True),
    (decode_bio, "spans", "IOB2", True),
    (merge_pieces, "spans", "IOB2", False),
    (count_by_slices, "span_counts", "IOB2", True),
    (count_in_one_pass, "span_counts", "IOBES", True),
]


def segments(cuts):
    return list(zip(cuts, cuts[1:]))


def correct_words_old(reference, prediction):
    return sum(1 for word in segments(reference) if word in segments(prediction))


def correct_words(reference, prediction):
    cuts = set(prediction)
    return sum(start in cuts and end in cuts for start, end in segments(reference))


def tolerant_recall_old(reference, prediction):
    return sum(any(abs(cut - guess) <= 2 for guess in prediction[1:-1]) for cut in reference[1:-1])


def tolerant_recall(reference, prediction):
    inner = prediction[1:-1]
    hits = 0
    for cut in reference[1:-1]:
        if bisect_left(inner, cut + 2) > bisect_left(inner, cut - 2):
            hits += 1
    return hits


def window_errors_old(reference, prediction, k=4):
    errors = 0
    for left in range(reference[-1] - k):
        window = range(left + 1, left + k + 1)
        if sum(p in reference for p in window) != sum(p in prediction for p in window):
            errors += 1
    return errors


def window_errors(reference, prediction, k=4):
    gold, guess = set(reference), set(prediction)
    errors = balance = 0
    for right in range(1, reference[-1]):
        balance += (right in gold) - (right in guess)
        if right > k + 1:
            balance -= (right - k in gold) - (right - k in guess)
        if right >= k and balance != 0:
            errors += 1
    return errors


def coverage_old(reference, prediction):
    return sum(
        max(min(end, b) - max(start, a) for a, b in segments(prediction))
        for start, end in segments(reference)
    )


def coverage(reference, prediction):
    total = 0
    for start, end in segments(reference):
        inside = [cut for cut in prediction if start < cut < end]
        if inside:
            total += max(inside[0] - start, end - inside[-1])
        else:
            total += end - start
    return total


def total_drift_old(reference, prediction):
    return sum(min(abs(cut - guess) for guess in prediction) for cut in reference)


def total_drift(reference, prediction):
    total = j = 0
    for cut in reference:
        if j + 1 < len(prediction) and abs(prediction[j + 1] - cut) <= abs(prediction[j] - cut):
            j += 1
        total += abs(prediction[j] - cut)
    return total


PAIRS = [
    (correct_words, correct_words_old),
    (tolerant_recall, tolerant_recall_old),
    (window_errors, window_errors_old),
    (coverage, coverage_old),
    (total_drift, total_drift_old),
]
