"""Model-written test functions: correct decoders, span counters and scorers on tags."""

# ruff: noqa: B905, RUF005, RUF007

import re
from collections import Counter, defaultdict, namedtuple
from itertools import groupby

Entity = namedtuple("Entity", ["start", "end", "label"])


def read_entities(tags):
    entities = []
    start, current = None, None
    for i, tag in enumerate(tags):
        prefix, _, label = tag.partition("-")
        if current is not None and (prefix != "I" or label != current):
            entities.append((start, i, current))
            current = None
        if prefix != "O" and current is None:
            start, current = i, label
    if current is not None:
        entities.append((start, len(tags), current))
    return entities


def scan_mentions(tags):
    mentions = []
    i, n = 0, len(tags)
    while i < n:
        if tags[i] == "O":
            i += 1
            continue
        label = tags[i][2:]
        j = i + 1
        while j < n and tags[j] == f"I-{label}":
            j += 1
        mentions.append((i, j, label))
        i = j
    return mentions


def grow_last_chunk(tags):
    chunks = []
    for position, tag in enumerate(tags):
        if tag.startswith("B-"):
            chunks.append([position, position + 1, tag.split("-", 1)[1]])
        elif tag.startswith("I-"):
            chunks[-1][1] += 1
    return [tuple(chunk) for chunk in chunks]


def _split_tag(tag):
    if tag == "O":
        return "O", None
    prefix, label = tag.split("-", maxsplit=1)
    return prefix, label


def _end_of_chunk(prev_prefix, prefix, prev_label, label):
    if prev_prefix == "O":
        return False
    if prev_prefix in ("E", "S"):
        return True
    return prefix in ("B", "S", "O") or prev_label != label


def _start_of_chunk(prev_prefix, prefix, prev_label, label):
    if prefix == "O":
        return False
    if prefix in ("B", "S"):
        return True
    return prev_prefix in ("E", "S", "O") or prev_label != label


def conll_chunks(tags):
    prev_prefix, prev_label = "O", None
    begin = 0
    chunks = []
    for i, tag in enumerate(list(tags) + ["O"]):
        prefix, label = _split_tag(tag)
        if _end_of_chunk(prev_prefix, prefix, prev_label, label):
            chunks.append((begin, i, prev_label))
        if _start_of_chunk(prev_prefix, prefix, prev_label, label):
            begin = i
        prev_prefix, prev_label = prefix, label
    return chunks


def bilou_offsets(tags):
    starts = [i for i, tag in enumerate(tags) if tag[0] in "BU"]
    ends = [i + 1 for i, tag in enumerate(tags) if tag[0] in "LU"]
    return [(start, end, tags[start][2:]) for start, end in zip(starts, ends)]


def decode_right_to_left(tags):
    found = []
    end = None
    for i in range(len(tags) - 1, -1, -1):
        tag = tags[i]
        if tag == "O":
            continue
        if end is None:
            end = i + 1
        if tag[0] == "B" or i == 0 or tags[i - 1][2:] != tag[2:]:
            found.append((i, end, tag[2:]))
            end = None
    found.reverse()
    return found


def _iter_iobes(tags):
    for i, tag in enumerate(tags):
        if tag.startswith(("B-", "S-")):
            start = i
        if tag.startswith(("E-", "S-")):
            yield Entity(start, i + 1, tag[2:])


def iobes_entities(tags):
    return [(e.start, e.end, e.label) for e in _iter_iobes(tags)]


def regex_spans(tags):
    shape = "".join(tag[0] for tag in tags)
    return [(m.start(), m.end(), tags[m.start()][2:]) for m in re.finditer(r"U|BI*L", shape)]


def set_counts(reference, prediction):
    gold = set(read_entities(reference))
    guessed = set(read_entities(prediction))
    return len(gold & guessed), len(guessed - gold), len(gold - guessed)


def streaming_counts(reference, prediction):
    correct = n_gold = n_pred = 0
    in_correct = False
    last_gold = last_pred = "O"
    for gold, pred in zip(reference, prediction):
        gold_goes_on = gold[0] == "I" and gold[2:] == last_gold[2:]
        pred_goes_on = pred[0] == "I" and pred[2:] == last_pred[2:]
        if in_correct and not (gold_goes_on and pred_goes_on):
            if not gold_goes_on and not pred_goes_on:
                correct += 1
            in_correct = False
        gold_starts = gold != "O" and not gold_goes_on
        pred_starts = pred != "O" and not pred_goes_on
        if gold_starts and pred_starts and gold[2:] == pred[2:]:
            in_correct = True
        n_gold += gold_starts
        n_pred += pred_starts
        last_gold, last_pred = gold, pred
    if in_correct:
        correct += 1
    return correct, n_pred - correct, n_gold - correct


def slice_counts(reference, prediction):
    tp = fn = 0
    for start, end, _ in iobes_entities(reference):
        if reference[start:end] == prediction[start:end]:
            tp += 1
        else:
            fn += 1
    predicted = sum(1 for tag in prediction if tag[0] in {"B", "S"})
    return tp, predicted - tp, fn


def merge_counts(reference, prediction):
    gold, pred = bilou_offsets(reference), bilou_offsets(prediction)
    i = j = tp = 0
    while i < len(gold) and j < len(pred):
        if gold[i] == pred[j]:
            tp += 1
            i += 1
            j += 1
        elif gold[i][1] <= pred[j][1]:
            i += 1
        else:
            j += 1
    return tp, len(pred) - tp, len(gold) - tp


def counts_summed_over_types(reference, prediction):
    gold, pred = defaultdict(set), defaultdict(set)
    for start, end, label in conll_chunks(reference):
        gold[label].add((start, end))
    for start, end, label in conll_chunks(prediction):
        pred[label].add((start, end))
    tp = fp = fn = 0
    for label in set(gold) | set(pred):
        hits = len(gold[label] & pred[label])
        tp += hits
        fp += len(pred[label]) - hits
        fn += len(gold[label]) - hits
    return tp, fp, fn


def n_entities_old(tags):
    return len(scan_mentions(tags))


def n_entities_new(tags):
    return sum(
        tag != "O" and (tag.startswith("B-") or prev[2:] != tag[2:])
        for prev, tag in zip(["O"] + tags, tags)
    )


def type_histogram_old(tags):
    histogram = {}
    for _, _, label in conll_chunks(tags):
        histogram[label] = histogram.get(label, 0) + 1
    return histogram


def type_histogram_new(tags):
    return dict(Counter(tag[2:] for tag in tags if tag[0] in "ES"))


def micro_f1_old(reference, prediction):
    gold, pred = scan_mentions(reference), scan_mentions(prediction)
    tp = len([span for span in pred if span in gold])
    fp = len([span for span in pred if span not in gold])
    fn = len([span for span in gold if span not in pred])
    if tp == 0:
        return 0.0
    return 2 * tp / (2 * tp + fp + fn)


def micro_f1_new(reference, prediction):
    gold, pred = set(read_entities(reference)), set(read_entities(prediction))
    total = len(gold) + len(pred)
    return 2 * len(gold.intersection(pred)) / total if total else 0.0


def to_iobes_old(tags):
    converted = ["O"] * len(tags)
    for start, end, label in read_entities(tags):
        if end - start == 1:
            converted[start] = "S-" + label
        else:
            converted[start] = "B-" + label
            for k in range(start + 1, end - 1):
                converted[k] = "I-" + label
            converted[end - 1] = "E-" + label
    return converted


def to_iobes_new(tags):
    converted = []
    for i, tag in enumerate(tags):
        continued = i + 1 < len(tags) and tags[i + 1].startswith("I-")
        if tag == "O" or continued:
            converted.append(tag)
        else:
            converted.append({"B": "S", "I": "E"}[tag[0]] + tag[1:])
    return converted


def longest_entity_old(tags):
    return max((end - start for start, end, _ in bilou_offsets(tags)), default=0)


def longest_entity_new(tags):
    best = length = 0
    for tag in tags:
        if tag == "O":
            continue
        length = 1 if tag[0] in ("B", "U") else length + 1
        best = max(best, length)
    return best


def strict_spans_old(tags):
    spans = []
    for start, tag in enumerate(tags):
        label = tag[2:]
        if tag[0] == "S":
            spans.append((start, start + 1, label))
        elif tag[0] == "B":
            for last in range(start + 1, len(tags)):
                if tags[last] == "E-" + label and all(
                    t == "I-" + label for t in tags[start + 1 : last]
                ):
                    spans.append((start, last + 1, label))
    return spans


def strict_spans_new(tags):
    spans = []
    pending = None
    for i, tag in enumerate(tags):
        prefix, label = tag[0], tag[2:]
        if prefix == "B":
            pending = (i, label)
            continue
        if prefix == "S":
            spans.append((i, i + 1, label))
        elif pending is not None and pending[1] == label:
            if prefix == "I":
                continue
            spans.append((pending[0], i + 1, label))
        pending = None
    return spans


def grouped_spans(tags):
    spans = []
    offset = 0
    for label, group in groupby(tags, key=lambda tag: tag[2:]):
        run = list(group)
        if label:
            cuts = [k for k, tag in enumerate(run) if k == 0 or tag[0] == "B"] + [len(run)]
            spans.extend((offset + a, offset + b, label) for a, b in zip(cuts, cuts[1:]))
        offset += len(run)
    return spans


CASES = [
    (read_entities, "spans", "IOB2", False),
    (scan_mentions, "spans", "IOB2", False),
    (grow_last_chunk, "spans", "IOB2", True),
    (conll_chunks, "spans", "IOBES", False),
    (bilou_offsets, "spans", "BILOU", True),
    (decode_right_to_left, "spans", "IOB2", False),
    (iobes_entities, "spans", "IOBES", True),
    (regex_spans, "spans", "BILOU", True),
    (grouped_spans, "spans", "IOB2", False),
    (set_counts, "span_counts", "IOB2", False),
    (streaming_counts, "span_counts", "IOB2", False),
    (slice_counts, "span_counts", "IOBES", True),
    (merge_counts, "span_counts", "BILOU", True),
    (counts_summed_over_types, "span_counts", "IOBES", False),
    (n_entities_new, n_entities_old, "IOB2", False),
    (type_histogram_new, type_histogram_old, "IOBES", True),
    (micro_f1_new, micro_f1_old, "IOB2", False),
    (to_iobes_new, to_iobes_old, "IOB2", True),
    (longest_entity_new, longest_entity_old, "BILOU", True),
    (strict_spans_new, strict_spans_old, "IOBES", False),
]
