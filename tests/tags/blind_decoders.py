"""Functions on tags, model-written without sight of the prover."""

# ruff: noqa: B905, RUF005 - They stay as they were written.

from collections import Counter


def decode_sentinel(tags):
    spans, start, current = [], 0, None
    for i, tag in enumerate(list(tags) + ["O"]):
        if current is not None and tag != "I-" + current:
            spans.append((start, i, current))
            current = None
        if tag != "O" and current is None:
            start, current = i, tag[2:]
    return spans


def decode_lookahead(tags):
    spans = []
    start = 0
    for i, tag in enumerate(tags):
        if tag == "O":
            start = i + 1
            continue
        prefix, kind = tag.split("-", 1)
        following = tags[i + 1] if i + 1 < len(tags) else "O"
        if prefix in ("E", "S") or following not in (f"I-{kind}", f"E-{kind}"):
            spans.append((start, i + 1, kind))
            start = i + 1
    return spans


def decode_inner_while(tags):
    spans = []
    i, n = 0, len(tags)
    while i < n:
        if tags[i] == "O":
            i += 1
            continue
        kind = tags[i][2:]
        j = i + 1
        while j < n and tags[j] == "I-" + kind:
            j += 1
        spans.append((i, j, kind))
        i = j
    return spans


def decode_open_record(tags):
    spans = []
    entity = None
    for i, tag in enumerate(tags):
        prefix, _, kind = tag.partition("-")
        if entity and (prefix in ("O", "B", "U") or kind != entity["type"]):
            spans.append((entity["start"], i, entity["type"]))
            entity = None
        if prefix != "O" and entity is None:
            entity = {"start": i, "type": kind}
        if prefix in ("L", "U"):
            spans.append((entity["start"], i + 1, kind))
            entity = None
    if entity:
        spans.append((entity["start"], len(tags), entity["type"]))
    return spans


def decode_in_place(tags):
    spans = []
    for i, tag in enumerate(tags):
        if tag.startswith("I-") and spans and spans[-1][1] == i and spans[-1][2] == tag[2:]:
            spans[-1][1] = i + 1
        elif tag != "O":
            spans.append([i, i + 1, tag[2:]])
    return [tuple(span) for span in spans]


def iter_chunks(tags):
    """Yield (type, first, last), with the last token included, as seqeval does."""
    first, previous = 0, "O"
    for i, tag in enumerate(tags):
        joined = previous[0] in "BI" and tag[0] in "IE" and previous[2:] == tag[2:]
        if not joined:
            if previous != "O":
                yield previous[2:], first, i - 1
            first = i
        previous = tag
    if previous != "O":
        yield previous[2:], first, len(tags) - 1


def decode_adapter(tags):
    return [(first, last + 1, kind) for kind, first, last in iter_chunks(tags)]


def decode_trusting(tags):
    """For well-formed BILOU only."""
    spans, start = [], 0
    for i, tag in enumerate(tags):
        if tag[0] in "BU":
            start = i
        if tag[0] in "LU":
            spans.append((start, i + 1, tag[2:]))
    return spans


def type_counts(tags):
    return Counter(kind for _, _, kind in decode_sentinel(tags))


def type_counts_direct(tags):
    counts = Counter()
    previous = "O"
    for tag in tags:
        if tag != "O" and (tag[0] == "B" or previous == "O" or previous[2:] != tag[2:]):
            counts[tag[2:]] += 1
        previous = tag
    return counts


def counts_by_sets(gold, predicted):
    truth, guess = set(decode_lookahead(gold)), set(decode_lookahead(predicted))
    return len(truth & guess), len(guess - truth), len(truth - guess)


def counts_streaming(gold, predicted):
    correct = n_gold = n_predicted = 0
    matching = False
    last_g = last_p = "O"
    for g, p in zip(gold, predicted):
        g_continues = g[0] == "I" and last_g != "O" and last_g[2:] == g[2:]
        p_continues = p[0] == "I" and last_p != "O" and last_p[2:] == p[2:]
        if matching and not (g_continues and p_continues):
            if not g_continues and not p_continues:
                correct += 1
            matching = False
        g_starts = g != "O" and not g_continues
        p_starts = p != "O" and not p_continues
        if g_starts and p_starts and g[2:] == p[2:]:
            matching = True
        n_gold += g_starts
        n_predicted += p_starts
        last_g, last_p = g, p
    if matching:
        correct += 1
    return correct, n_predicted - correct, n_gold - correct


def decode_last_hyphen(tags):
    spans = []
    for i, tag in enumerate(tags):
        kind = tag.split("-")[-1]
        if tag[0] == "I" and spans and spans[-1][1:] == (i, kind):
            spans[-1] = (spans[-1][0], i + 1, kind)
        elif tag != "O":
            spans.append((i, i + 1, kind))
    return spans


def decode_bridging(tags):
    spans = []
    for i, tag in enumerate(tags):
        if tag.startswith("I-") and spans and spans[-1][2] == tag[2:]:
            spans[-1][1] = i + 1
        elif tag != "O":
            spans.append([i, i + 1, tag[2:]])
    return [tuple(span) for span in spans]


def decode_past_end(tags):
    spans, start = [], 0
    for i, tag in enumerate(tags):
        following = tags[i + 1] if i + 1 < len(tags) else "O"
        if tag == "O":
            start = i + 1
        elif tag[0] == "S" or following not in ("I-" + tag[2:], "E-" + tag[2:]):
            spans.append((start, i + 1, tag[2:]))
            start = i + 1
    return spans


def decode_max_width(tags):
    spans, i = [], 0
    while i < len(tags):
        j = i + 1
        if tags[i] != "O":
            while j < len(tags) and j - i < 30 and tags[j] == "I-" + tags[i][2:]:
                j += 1
            spans.append((i, j, tags[i][2:]))
        i = j
    return spans


def counts_by_start(gold, predicted):
    truth = {start: kind for start, _, kind in decode_sentinel(gold)}
    guess = decode_sentinel(predicted)
    correct = sum(truth.get(start) == kind for start, _, kind in guess)
    return correct, len(guess) - correct, len(truth) - correct


RIGHT = [
    (decode_sentinel, "spans", "IOB2", False),
    (decode_lookahead, "spans", "IOBES", False),
    (decode_inner_while, "spans", "IOB2", False),
    (decode_open_record, "spans", "BILOU", False),
    (decode_in_place, decode_sentinel, "IOB2", False),
    (decode_adapter, "spans", "IOBES", False),
    (decode_trusting, "spans", "BILOU", True),
    (type_counts_direct, type_counts, "IOB2", False),
    (counts_by_sets, "span_counts", "IOBES", False),
    (counts_streaming, "span_counts", "IOB2", False),
]
WRONG = [
    (decode_last_hyphen, "spans", "IOB2", True, (["B-ORG-LOC"],)),
    (decode_bridging, "spans", "IOB2", False, (["B-LOC", "O", "I-LOC"],)),
    (decode_past_end, "spans", "IOBES", False, (["E-LOC", "E-LOC"],)),
    (decode_max_width, "spans", "IOB2", True, (["B-LOC"] + ["I-LOC"] * 30,)),
    (counts_by_start, "span_counts", "IOB2", True, (["B-LOC", "I-LOC"], ["B-LOC", "O"])),
]
