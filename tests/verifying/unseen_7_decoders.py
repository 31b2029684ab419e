"""Model-written test functions: tag decoders, span counters and scorers that are right."""

# ruff: noqa: B905, RUF005

from collections import Counter, defaultdict


def read_entities(tags):
    entities = []
    i = 0
    while i < len(tags):
        if tags[i] == "O":
            i += 1
            continue
        label = tags[i][2:]
        j = i + 1
        while j < len(tags) and tags[j] == f"I-{label}":
            j += 1
        entities.append((i, j, label))
        i = j
    return entities


def grow_last_span(tags):
    found = []
    for position, tag in enumerate(tags):
        prefix, _, label = tag.partition("-")
        if prefix == "O":
            continue
        if prefix == "I" and found and found[-1][1] == position and found[-1][2] == label:
            found[-1][1] += 1
        else:
            found.append([position, position + 1, label])
    return [tuple(span) for span in found]


def bilou_offsets(tags):
    offsets = []
    start = None
    for i, tag in enumerate(tags):
        if tag.startswith("U-"):
            offsets.append((i, i + 1, tag[2:]))
        elif tag.startswith("B-"):
            start = i
        elif tag.startswith("L-"):
            if start is None:
                raise ValueError(f"L- without B- at token {i}")
            offsets.append((start, i + 1, tag[2:]))
            start = None
    return offsets


def split_tag(tag):
    if tag == "O":
        return "O", None
    prefix, label = tag.split("-", 1)
    return prefix, label


def lenient_iobes_chunks(tags):
    chunks = []
    begin, previous_prefix, previous_label = 0, "O", None
    for i, tag in enumerate(list(tags) + ["O"]):
        prefix, label = split_tag(tag)
        continues = (
            previous_prefix in ("B", "I") and prefix in ("I", "E") and label == previous_label
        )
        if not continues:
            if previous_prefix != "O":
                chunks.append((begin, i, previous_label))
            begin = i
        previous_prefix, previous_label = prefix, label
    return chunks


def zip_the_edges(tags):
    starts = [i for i, tag in enumerate(tags) if tag[0] in "BS"]
    ends = [i + 1 for i, tag in enumerate(tags) if tag[0] in "ES"]
    return [(start, end, tags[start][2:]) for start, end in zip(starts, ends)]


def confusion_by_sets(reference, prediction):
    gold = set(grow_last_span(reference))
    guessed = set(grow_last_span(prediction))
    return len(gold & guessed), len(guessed - gold), len(gold - guessed)


def streaming_counts(reference, prediction):
    correct = n_gold = n_guessed = 0
    matching = False
    for gold, guess in zip(reference, prediction):
        if matching:
            gold_goes_on, guess_goes_on = gold.startswith("I-"), guess.startswith("I-")
            if not gold_goes_on and not guess_goes_on:
                correct += 1
            matching = gold_goes_on and guess_goes_on
        if gold.startswith("B-"):
            n_gold += 1
            matching = gold == guess
        if guess.startswith("B-"):
            n_guessed += 1
    if matching:
        correct += 1
    return correct, n_guessed - correct, n_gold - correct


def counts_by_slices(reference, prediction):
    hits = sum(
        reference[start:end] == prediction[start:end] for start, end, _ in bilou_offsets(reference)
    )
    n_gold = sum(1 for tag in reference if tag[0] in {"B", "U"})
    n_predicted = sum(1 for tag in prediction if tag[0] in {"B", "U"})
    return hits, n_predicted - hits, n_gold - hits


def mentions_per_type(tags):
    return dict(Counter(tag[2:] for tag in tags if tag.startswith(("E-", "S-"))))


def mentions_per_type_old(tags):
    totals = defaultdict(int)
    for _, _, label in lenient_iobes_chunks(tags):
        totals[label] += 1
    return dict(totals)


def micro_f1(reference, prediction):
    tp, fp, fn = confusion_by_sets(reference, prediction)
    return 2 * tp / (2 * tp + fp + fn) if tp else 0.0


def micro_f1_old(reference, prediction):
    gold = read_entities(reference)
    predicted = read_entities(prediction)
    if not gold or not predicted:
        return 0.0
    correct = 0
    for entity in predicted:
        if entity in gold:
            correct += 1
    return 2 * correct / (len(gold) + len(predicted))


CASES = [
    (read_entities, "spans", "IOB2", False),
    (grow_last_span, "spans", "IOB2", False),
    (bilou_offsets, "spans", "BILOU", True),
    (lenient_iobes_chunks, "spans", "IOBES", False),
    (zip_the_edges, "spans", "IOBES", True),
    (confusion_by_sets, "span_counts", "IOB2", False),
    (streaming_counts, "span_counts", "IOB2", True),
    (counts_by_slices, "span_counts", "BILOU", True),
    (mentions_per_type, mentions_per_type_old, "IOBES", True),
    (micro_f1, micro_f1_old, "IOB2", False),
]
