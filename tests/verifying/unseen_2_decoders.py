"""These functions are model-written test cases: right functions on tag sequences."""

# ruff: noqa: B905, RUF005, SIM110

from collections import Counter, defaultdict
from itertools import groupby


def get_entities(tags):
    entities = []
    start, current = None, None
    for i, tag in enumerate(tags):
        prefix, _, label = tag.partition("-")
        if prefix == "I" and label == current:
            continue
        if current is not None:
            entities.append((start, i, current))
        if prefix == "O":
            start, current = None, None
        else:
            start, current = i, label
    if current is not None:
        entities.append((start, len(tags), current))
    return entities


def scan_chunks(labels):
    out = []
    i, n = 0, len(labels)
    while i < n:
        if labels[i] == "O":
            i += 1
            continue
        kind = labels[i][2:]
        j = i + 1
        while j < n and labels[j] == "I-" + kind:
            j += 1
        out.append((i, j, kind))
        i = j
    return out


def grow_last(seq):
    found = []
    for pos, t in enumerate(seq):
        if t.startswith("B-"):
            found.append([pos, pos + 1, t.split("-", 1)[1]])
        elif t.startswith("I-"):
            found[-1][1] = pos + 1
    return [tuple(x) for x in found]


def _ends(prev, tag):
    if prev == "O":
        return False
    return prev[0] in "ES" or tag[0] in "BSO" or prev[2:] != tag[2:]


def _begins(prev, tag):
    if tag == "O":
        return False
    return tag[0] in "BS" or prev[0] in "ESO" or prev[2:] != tag[2:]


def conll_chunks(tags):
    chunks = []
    prev, begin = "O", 0
    for i, tag in enumerate(tags + ["O"]):
        if _ends(prev, tag):
            chunks.append((begin, i, prev[2:]))
        if _begins(prev, tag):
            begin = i
        prev = tag
    return chunks


def bilou_offsets(tags: list[str]) -> list[tuple[int, int, str]]:
    offsets = []
    start = -1
    for i, tag in enumerate(tags):
        if tag.startswith("U-"):
            offsets.append((i, i + 1, tag[2:]))
        elif tag.startswith("B-"):
            start = i
        elif tag.startswith("L-"):
            offsets.append((start, i + 1, tag[2:]))
    return offsets


def zip_edges(tags):
    starts = [i for i, t in enumerate(tags) if t[0] in ("B", "S")]
    ends = [i + 1 for i, t in enumerate(tags) if t[0] in ("E", "S")]
    return [(s, e, tags[s][2:]) for s, e in zip(starts, ends)]


def decode_backwards(tags):
    result = []
    end = None
    for i in range(len(tags) - 1, -1, -1):
        tag = tags[i]
        if tag == "O":
            continue
        if end is None:
            end = i + 1
        if tag[0] == "B" or i == 0 or tags[i - 1][2:] != tag[2:]:
            result.append((i, end, tag[2:]))
            end = None
    return result[::-1]


def n_entities_old(tags):
    return len(get_entities(tags))


def n_entities(tags):
    return sum(
        cur != "O" and (cur[0] == "B" or prev[2:] != cur[2:])
        for prev, cur in zip(["O"] + tags, tags)
    )


def type_counts_old(tags):
    counts = {}
    for _, _, label in scan_chunks(tags):
        counts[label] = counts.get(label, 0) + 1
    return counts


def type_counts(tags):
    return dict(Counter(t[2:] for t in tags if t.startswith("B-")))


def to_iobes_old(tags):
    out = ["O"] * len(tags)
    for start, end, label in get_entities(tags):
        if end - start == 1:
            out[start] = "S-" + label
        else:
            out[start] = "B-" + label
            for k in range(start + 1, end - 1):
                out[k] = "I-" + label
            out[end - 1] = "E-" + label
    return out


def to_iobes(tags):
    new = []
    for i, tag in enumerate(tags):
        goes_on = i + 1 < len(tags) and tags[i + 1].startswith("I-")
        if tag == "O" or goes_on:
            new.append(tag)
        elif tag.startswith("B-"):
            new.append(f"S-{tag[2:]}")
        else:
            new.append(f"E-{tag[2:]}")
    return new


def bilou_to_bio_old(tags):
    out = []
    for tag in tags:
        if tag.startswith("U-"):
            out.append("B-" + tag[2:])
        elif tag.startswith("L-"):
            out.append("I-" + tag[2:])
        else:
            out.append(tag)
    return out


TO_BIO = {"B": "B", "I": "I", "L": "I", "O": "O", "U": "B"}


def bilou_to_bio(tags):
    return [TO_BIO[t[0]] + t[1:] for t in tags]


def repair_old(tags):
    fixed = []
    for start, end, label in scan_chunks(tags):
        fixed.extend(["O"] * (start - len(fixed)))
        fixed.append("B-" + label)
        fixed.extend(["I-" + label] * (end - start - 1))
    return fixed + ["O"] * (len(tags) - len(fixed))


def repair(tags):
    fixed = list(tags)
    for i, tag in enumerate(tags):
        if tag.startswith("I-") and (i == 0 or tags[i - 1][2:] != tag[2:]):
            fixed[i] = tag.replace("I-", "B-", 1)
    return fixed


def longest_gap_old(tags):
    return max((len(list(g)) for k, g in groupby(tags) if k == "O"), default=0)


def longest_gap(tags):
    best = run = 0
    for tag in tags:
        run = run + 1 if tag == "O" else 0
        if run > best:
            best = run
    return best


def set_counts(reference, prediction):
    gold = set(conll_chunks(reference))
    pred = set(conll_chunks(prediction))
    return len(gold.intersection(pred)), len(pred - gold), len(gold - pred)


def streaming_counts(reference, prediction):
    correct = n_gold = n_pred = 0
    matching = False
    last_g = last_p = "O"
    for g, p in zip(reference, prediction):
        g_cont = g[0] == "I" and g[2:] == last_g[2:]
        p_cont = p[0] == "I" and p[2:] == last_p[2:]
        if matching and not (g_cont and p_cont):
            if not g_cont and not p_cont:
                correct += 1
            matching = False
        g_new = g != "O" and not g_cont
        p_new = p != "O" and not p_cont
        if g_new:
            n_gold += 1
        if p_new:
            n_pred += 1
        if g_new and p_new and g[2:] == p[2:]:
            matching = True
        last_g, last_p = g, p
    if matching:
        correct += 1
    return correct, n_pred - correct, n_gold - correct


def slice_counts(reference, prediction):
    gold = bilou_offsets(reference)
    tp = sum(1 for s, e, _ in gold if reference[s:e] == prediction[s:e])
    predicted = len([t for t in prediction if t[0] in "BU"])
    return tp, predicted - tp, len(gold) - tp


def f1_old(reference, prediction):
    gold, pred = get_entities(reference), get_entities(prediction)
    hits = len([span for span in pred if span in gold])
    precision = hits / len(pred) if pred else 0.0
    recall = hits / len(gold) if gold else 0.0
    if precision + recall == 0:
        return 0.0
    return 2 * precision * recall / (precision + recall)


def f1(reference, prediction):
    tp, fp, fn = streaming_counts(reference, prediction)
    return 2 * tp / (2 * tp + fp + fn) if tp else 0.0


def token_recall_old(reference, prediction):
    total = right = 0
    for i in range(len(reference)):
        if reference[i] != "O":
            total += 1
            if (
                prediction[i] != "O"
                and reference[i].split("-", 1)[1] == prediction[i].split("-", 1)[1]
            ):
                right += 1
    return right / total if total > 0 else 0.0


def token_recall(reference, prediction):
    hits = [g[2:] == p[2:] for g, p in zip(reference, prediction) if g != "O"]
    return sum(hits) / max(len(hits), 1)


def missed_by_type_old(reference, prediction):
    pred = get_entities(prediction)
    missed = defaultdict(int)
    for span in get_entities(reference):
        if span not in pred:
            missed[span[2]] += 1
    return dict(missed)


def missed_by_type(reference, prediction):
    lost = set(scan_chunks(reference)) - set(scan_chunks(prediction))
    return dict(Counter(label for _, _, label in lost))


def exact_match_old(reference, prediction):
    return conll_chunks(reference) == conll_chunks(prediction)


def exact_match(reference, prediction):
    for g, p in zip(reference, prediction):
        if g != p:
            return False
    return True


CASES = [
    (get_entities, "spans", "IOB2", False),
    (scan_chunks, "spans", "IOB2", False),
    (grow_last, "spans", "IOB2", True),
    (conll_chunks, "spans", "IOBES", False),
    (bilou_offsets, "spans", "BILOU", True),
    (zip_edges, "spans", "IOBES", True),
    (decode_backwards, "spans", "IOB2", False),
    (n_entities, n_entities_old, "IOB2", False),
    (type_counts, type_counts_old, "IOB2", True),
    (to_iobes, to_iobes_old, "IOB2", True),
    (bilou_to_bio, bilou_to_bio_old, "BILOU", False),
    (repair, repair_old, "IOB2", False),
    (longest_gap, longest_gap_old, "IOB2", False),
    (set_counts, "span_counts", "IOBES", False),
    (streaming_counts, "span_counts", "IOB2", False),
    (slice_counts, "span_counts", "BILOU", True),
    (f1, f1_old, "IOB2", False),
    (token_recall, token_recall_old, "IOBES", False),
    (missed_by_type, missed_by_type_old, "IOB2", False),
    (exact_match, exact_match_old, "IOBES", True),
]
