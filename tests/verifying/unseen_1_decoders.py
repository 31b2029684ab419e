"""Right functions on lists of tags. All are model-written."""

# ruff: noqa: B905, RUF005

import re
from collections import defaultdict
from dataclasses import dataclass


def read_entities(tags):
    entities = []
    start, current = None, None
    for i, tag in enumerate(tags):
        prefix, _, label = tag.partition("-")
        if prefix == "I" and label == current:
            continue
        if current is not None:
            entities.append((start, i, current))
        start, current = (None, None) if tag == "O" else (i, label)
    if current is not None:
        entities.append((start, len(tags), current))
    return entities


def scan_ahead(tags):
    found = []
    i = 0
    while i < len(tags):
        if tags[i] == "O":
            i += 1
            continue
        label = tags[i][2:]
        j = i + 1
        while j < len(tags) and tags[j] == f"I-{label}":
            j += 1
        found.append((i, j, label))
        i = j
    return found


def grow_last(tags):
    chunks = []
    for i, tag in enumerate(tags):
        if tag.startswith("B-"):
            chunks.append([tag[2:], i, i])
        elif tag.startswith("I-"):
            chunks[-1][2] = i
    return chunks


def grow_last_spans(tags):
    return [(first, last + 1, label) for label, first, last in grow_last(tags)]


def iter_chunks(tags):
    begin, open_type = 0, None
    for position, tag in enumerate(tags):
        prefix, label = tag.split("-", 1) if tag != "O" else ("O", None)
        if open_type is not None and (prefix in "BSO" or label != open_type):
            yield begin, position, open_type
            open_type = None
        if prefix != "O" and open_type is None:
            begin, open_type = position, label
        if prefix in ("E", "S"):
            yield begin, position + 1, label
            open_type = None
    if open_type is not None:
        yield begin, len(tags), open_type


def generated_spans(tags):
    return list(iter_chunks(tags))


def continues(previous, tag):
    return previous[0] in "BI" and tag[0] in "IE" and previous[2:] == tag[2:]


def zip_edges(tags):
    padded = ["O"] + list(tags) + ["O"]
    starts = [i for i, tag in enumerate(tags) if tag != "O" and not continues(padded[i], tag)]
    ends = [i + 1 for i, tag in enumerate(tags) if tag != "O" and not continues(tag, padded[i + 2])]
    return [(s, e, tags[s][2:]) for s, e in zip(starts, ends)]


@dataclass
class Mention:
    start: int
    end: int
    label: str


def decode_mentions(tags):
    mentions = []
    start = 0
    for i, tag in enumerate(tags):
        match tag[0]:
            case "S":
                mentions.append(Mention(i, i + 1, tag[2:]))
            case "B":
                start = i
            case "E":
                mentions.append(Mention(start, i + 1, re.sub(r"^[BIES]-", "", tag)))
    return mentions


def mention_spans(tags):
    return [(m.start, m.end, m.label) for m in decode_mentions(tags)]


def set_counts(reference, prediction):
    gold, system = set(read_entities(reference)), set(read_entities(prediction))
    return len(gold & system), len(system - gold), len(gold - system)


def streaming_counts(reference, prediction):
    correct = n_gold = n_system = 0
    matching = False
    last_gold = last_system = "O"
    for gold, system in zip(reference, prediction):
        gold_on, system_on = continues(last_gold, gold), continues(last_system, system)
        if matching and not (gold_on and system_on):
            if not gold_on and not system_on:
                correct += 1
            matching = False
        gold_starts = gold != "O" and not gold_on
        system_starts = system != "O" and not system_on
        if gold_starts and system_starts and gold[2:] == system[2:]:
            matching = True
        n_gold += gold_starts
        n_system += system_starts
        last_gold, last_system = gold, system
    if matching:
        correct += 1
    return correct, n_system - correct, n_gold - correct


def per_type_counts(reference, prediction):
    gold, system = defaultdict(set), defaultdict(set)
    for start, end, label in scan_ahead(reference):
        gold[label].add((start, end))
    for start, end, label in scan_ahead(prediction):
        system[label].add((start, end))
    tp = fp = fn = 0
    for label in set(gold) | set(system):
        tp += len(gold[label] & system[label])
        fp += len(system[label] - gold[label])
        fn += len(gold[label] - system[label])
    return tp, fp, fn


def to_iob2(tags):
    renamed = {"S": "B", "E": "I"}
    return [renamed.get(tag[0], tag[0]) + tag[1:] for tag in tags]


def spans_by_way_of_iob2(tags):
    return read_entities(to_iob2(tags))


CASES = [
    (read_entities, "spans", "IOB2", False),
    (scan_ahead, "spans", "IOB2", False),
    (grow_last_spans, "spans", "IOB2", True),
    (generated_spans, "spans", "IOBES", False),
    (zip_edges, "spans", "IOBES", False),
    (mention_spans, "spans", "IOBES", True),
    (set_counts, "span_counts", "IOB2", False),
    (streaming_counts, "span_counts", "IOBES", False),
    (per_type_counts, set_counts, "IOB2", False),
    (spans_by_way_of_iob2, generated_spans, "IOBES", True),
]
