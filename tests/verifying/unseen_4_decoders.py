"""Model-written test functions: correct decoders and span counters on tag lists."""

# ruff: noqa: B905, RUF005
from collections import Counter
from itertools import groupby


def get_entities(tags):
    entities = []
    start, label = None, None
    for i, tag in enumerate(tags):
        prefix, _, kind = tag.partition("-")
        if prefix == "I" and kind == label:
            continue
        if label is not None:
            entities.append((start, i, label))
        if prefix == "O":
            start, label = None, None
        else:
            start, label = i, kind
    if label is not None:
        entities.append((start, len(tags), label))
    return entities


def scan_mentions(labels):
    """Jump from one mention to the next."""
    out = []
    i, n = 0, len(labels)
    while i < n:
        if labels[i] == "O":
            i += 1
            continue
        etype = labels[i][2:]
        j = i + 1
        while j < n and labels[j] == "I-" + etype:
            j += 1
        out.append((i, j, etype))
        i = j
    return out


def grow_last_span(seq):
    spans = []
    for pos, t in enumerate(seq):
        if t.startswith("B-"):
            spans.append([pos, pos + 1, t.split("-", 1)[1]])
        elif t.startswith("I-"):
            spans[-1][1] = pos + 1
    return [tuple(s) for s in spans]


def _joined(left, right):
    return left[0] in "BI" and right[0] in "IE" and left[2:] == right[2:]


def iobes_by_edges(tags):
    padded = ["O"] + list(tags) + ["O"]
    starts = [i for i, t in enumerate(tags) if t != "O" and not _joined(padded[i], t)]
    ends = [i + 1 for i, t in enumerate(tags) if t != "O" and not _joined(t, padded[i + 2])]
    return [(s, e, tags[s][2:]) for s, e in zip(starts, ends)]


def bilou_to_offsets(tags: list[str]) -> list[tuple[int, int, str]]:
    result = []
    begin = -1
    for index, tag in enumerate(tags):
        if tag == "O":
            continue
        action, name = tag.split("-", maxsplit=1)
        if action in {"B", "U"}:
            begin = index
        if action in {"L", "U"}:
            result.append((begin, index + 1, name))
    return result


def chunks_conll(seq):
    chunks = []
    prev_tag, prev_type, begin = "O", "", 0
    for i, chunk in enumerate(seq + ["O"]):
        tag, type_ = chunk[0], chunk[2:]
        boundary = prev_tag in ("E", "S", "O") or tag in ("B", "S", "O") or type_ != prev_type
        if boundary and prev_tag != "O":
            chunks.append((begin, i, prev_type))
        if boundary and tag != "O":
            begin = i
        prev_tag, prev_type = tag, type_
    return chunks


def confusion(reference, prediction):
    gold = set(get_entities(reference))
    pred = set(get_entities(prediction))
    return len(gold & pred), len(pred - gold), len(gold - pred)


def streaming_counts(reference, prediction):
    counts = Counter()
    last_g = last_p = "O"
    matching = False
    for g, p in zip(reference, prediction):
        g_cont = g.startswith("I-") and g[2:] == last_g[2:]
        p_cont = p.startswith("I-") and p[2:] == last_p[2:]
        if matching and not g_cont and not p_cont:
            counts["correct"] += 1
        matching = matching and g_cont and p_cont
        g_new = g != "O" and not g_cont
        p_new = p != "O" and not p_cont
        if g_new and p_new and g[2:] == p[2:]:
            matching = True
        counts["gold"] += g_new
        counts["pred"] += p_new
        last_g, last_p = g, p
    tp = counts["correct"] + int(matching)
    return tp, counts["pred"] - tp, counts["gold"] - tp


def bilou_slice_counts(reference, prediction):
    tp = sum(1 for s, e, _ in bilou_to_offsets(reference) if reference[s:e] == prediction[s:e])
    n_gold = sum(t[0] in "BU" for t in reference)
    n_pred = sum(t[0] in "BU" for t in prediction)
    return tp, n_pred - tp, n_gold - tp


def count_mentions_old(tags):
    return len(get_entities(tags))


def count_mentions(tags):
    total = 0
    for tag, run in groupby(tags):
        if tag.startswith("B-"):
            total += len(list(run))
    return total


CASES = [
    (get_entities, "spans", "IOB2", False),
    (scan_mentions, get_entities, "IOB2", False),
    (grow_last_span, "spans", "IOB2", True),
    (iobes_by_edges, chunks_conll, "IOBES", False),
    (bilou_to_offsets, "spans", "BILOU", True),
    (chunks_conll, "spans", "IOBES", False),
    (confusion, "span_counts", "IOB2", False),
    (streaming_counts, confusion, "IOB2", False),
    (bilou_slice_counts, "span_counts", "BILOU", True),
    (count_mentions, count_mentions_old, "IOB2", True),
]
