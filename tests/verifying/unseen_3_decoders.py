"""These functions are model-written: right decoders and span counters for tag lists."""

# ruff: noqa: B905, RUF005, SIM102
from collections import Counter
from itertools import groupby


def bio_to_spans(tags):
    entities = []
    current = None
    for i, tag in enumerate(tags):
        prefix, _, label = tag.partition("-")
        if prefix == "I" and current is not None and current["type"] == label:
            current["end"] = i + 1
            continue
        if current is not None:
            entities.append(current)
        current = None if tag == "O" else {"start": i, "end": i + 1, "type": label}
    if current is not None:
        entities.append(current)
    return [(e["start"], e["end"], e["type"]) for e in entities]


def scan_entities(labels):
    out = []
    i, n = 0, len(labels)
    while i < n:
        if labels[i] == "O":
            i += 1
            continue
        kind = labels[i][2:]
        j = i + 1
        while j < n and labels[j] == f"I-{kind}":
            j += 1
        out.append((i, j, kind))
        i = j
    return out


def decode_backwards(tags):
    found = []
    end = len(tags)
    for i in reversed(range(len(tags))):
        if tags[i] == "O":
            end = i
        elif tags[i].startswith("B-") or i == 0 or tags[i - 1][2:] != tags[i][2:]:
            found.append((i, end, tags[i][2:]))
            end = i
    return found[::-1]


def _split(tag):
    if tag == "O":
        return "O", None
    prefix, label = tag.split("-", 1)
    return prefix, label


def iobes_chunks(sequence):
    chunks = []
    prev_prefix, prev_type = "O", None
    begin = 0
    for position, tag in enumerate(sequence + ["O"]):
        prefix, type_ = _split(tag)
        continues = prev_prefix in ("B", "I") and prefix in ("I", "E") and type_ == prev_type
        if not continues:
            if prev_prefix != "O":
                chunks.append((begin, position, prev_type))
            begin = position
        prev_prefix, prev_type = prefix, type_
    return chunks


def bilou_offsets(tags: list[str]) -> list[tuple[int, int, str]]:
    """Gold data only: every entity is assumed to be closed."""
    starts = [i for i, t in enumerate(tags) if t[0] in "BU"]
    ends = [i + 1 for i, t in enumerate(tags) if t[0] in "LU"]
    return [(s, e, tags[s][2:]) for s, e in zip(starts, ends)]


def mentions_old(tags):
    mentions = []
    for i, tag in enumerate(tags):
        if tag.startswith("B-"):
            mentions.append([i, i + 1, tag[2:]])
        elif tag.startswith("I-") and mentions:
            if mentions[-1][1] == i and mentions[-1][2] == tag[2:]:
                mentions[-1][1] += 1
    return [tuple(m) for m in mentions]


def mentions_new(tags):
    """Strict decoding: stray I- tags are dropped."""

    def walk():
        start, label = None, None
        for i, tag in enumerate(tags):
            if start is not None and tag != "I-" + label:
                yield start, i, label
                start = None
            if tag[0] == "B":
                start, label = i, tag[2:]
        if start is not None:
            yield start, len(tags), label

    return list(walk())


def count_with_sets(reference, prediction):
    gold = set(scan_entities(reference))
    pred = set(scan_entities(prediction))
    return len(gold & pred), len(pred - gold), len(gold - pred)


def count_streaming(reference, prediction):
    correct = n_gold = n_pred = 0
    matching = False
    last_g = last_p = "O"
    for g, p in zip(reference, prediction):
        g_goes_on = g[0] == "I" and g[2:] == last_g[2:]
        p_goes_on = p[0] == "I" and p[2:] == last_p[2:]
        if matching and not (g_goes_on and p_goes_on):
            if not g_goes_on and not p_goes_on:
                correct += 1
            matching = False
        g_starts = g != "O" and not g_goes_on
        p_starts = p != "O" and not p_goes_on
        if g_starts and p_starts and g[2:] == p[2:]:
            matching = True
        n_gold += g_starts
        n_pred += p_starts
        last_g, last_p = g, p
    if matching:
        correct += 1
    return correct, n_pred - correct, n_gold - correct


def count_iobes_slices(reference, prediction):
    stats = Counter()
    start = 0
    for i, tag in enumerate(reference):
        if tag.startswith(("B-", "S-")):
            start = i
        if tag.startswith(("E-", "S-")):
            hit = reference[start : i + 1] == prediction[start : i + 1]
            stats["tp" if hit else "fn"] += 1
    predicted = sum(1 for tag in prediction if tag.startswith(("B-", "S-")))
    return stats["tp"], predicted - stats["tp"], stats["fn"]


def n_entities_old(tags):
    return len(scan_entities(tags))


def n_entities_new(tags):
    total = 0
    for label, run in groupby(tags, key=lambda t: t[2:]):
        if label:
            run = list(run)
            total += 1 + run[1:].count("B-" + label)
    return total


CASES = [
    (bio_to_spans, "spans", "IOB2", False),
    (scan_entities, "spans", "IOB2", False),
    (decode_backwards, scan_entities, "IOB2", False),
    (iobes_chunks, "spans", "IOBES", False),
    (bilou_offsets, "spans", "BILOU", True),
    (mentions_new, mentions_old, "IOB2", False),
    (count_with_sets, "span_counts", "IOB2", False),
    (count_streaming, "span_counts", "IOB2", False),
    (count_iobes_slices, "span_counts", "IOBES", True),
    (n_entities_new, n_entities_old, "IOB2", False),
]
