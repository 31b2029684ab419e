"""These functions are model-written test cases: each one under test is subtly wrong."""

# ruff: noqa: B905, RUF007

import bisect


def decode_split(tags):
    # Wrong: truncates types that contain a hyphen.
    spans = []
    for i, tag in enumerate(tags):
        if tag.startswith("B-"):
            spans.append((i, i + 1, tag.split("-")[1]))
        elif tag.startswith("I-"):
            start, _, label = spans.pop()
            spans.append((start, i + 1, label))
    return spans


def decode_capped(tags):
    # Wrong: breaks up entities longer than 30 tokens.
    out, i = [], 0
    while i < len(tags):
        j = i + 1
        if tags[i] != "O":
            while j < min(len(tags), i + 30) and tags[j] == "I-" + tags[i][2:]:
                j += 1
            out.append((i, j, tags[i][2:]))
        i = j
    return out


def decode_iobes(tags):
    # Wrong: an E- tag leaves the span open to a following I- or E-.
    spans, prev = [], "O"
    for i, tag in enumerate(tags):
        if tag[0] in "IE" and prev[0] != "S" and prev[2:] == tag[2:]:
            spans[-1] = (spans[-1][0], i + 1, tag[2:])
        elif tag != "O":
            spans.append((i, i + 1, tag[2:]))
        prev = tag
    return spans


def counts_by_prefix(reference, prediction):
    # Wrong: a predicted span that runs past the gold one counts as a hit.
    tp = 0
    for i, tag in enumerate(reference):
        if tag[0] == "B":
            j = i + 1
            while j < len(reference) and reference[j][0] == "I":
                j += 1
            if reference[i:j] == prediction[i:j]:
                tp += 1
    n_gold = sum(t[0] == "B" for t in reference)
    n_pred = sum(t[0] == "B" for t in prediction)
    return tp, n_pred - tp, n_gold - tp


def repair_old(tags):
    out, prev = [], "O"
    for tag in tags:
        out.append("B" + tag[1:] if tag[0] == "I" and prev[2:] != tag[2:] else tag)
        prev = tag
    return out


def repair(tags):
    # Wrong: index -1 wraps round at the first token.
    return [
        "B" + t[1:] if t[0] == "I" and tags[i - 1][2:] != t[2:] else t for i, t in enumerate(tags)
    ]


def near_hits_plain(reference, prediction):
    return sum(any(abs(r - p) <= 2 for p in prediction) for r in reference)


def near_hits(reference, prediction):
    # Wrong: looks only at the first cut at or after r.
    return sum(prediction[bisect.bisect_left(prediction, r)] - r <= 2 for r in reference)


def displacement_plain(reference, prediction):
    return sum(min(abs(p - r) for r in reference) for p in prediction)


def displacement(reference, prediction):
    # Wrong: 1000 is not infinity.
    total = 0
    for p in prediction:
        best = 1000
        for r in reference:
            if abs(p - r) < best:
                best = abs(p - r)
        total += best
    return total


def word_hits_plain(reference, prediction):
    guessed = list(zip(prediction, prediction[1:]))
    return sum(seg in guessed for seg in zip(reference, reference[1:]))


def word_hits(reference, prediction):
    # Wrong: ignores predicted cuts inside the word.
    cuts = set(prediction)
    return sum(a in cuts and b in cuts for a, b in zip(reference, reference[1:]))


def shared_plain(reference, prediction):
    return len([c for c in reference if c in prediction])


def shared_banded(reference, prediction):
    # Wrong: assumes that matching cuts are at most 8 places apart.
    return sum(c in prediction[max(0, i - 8) : i + 9] for i, c in enumerate(reference))


def lost_tokens_plain(reference, prediction):
    return sum(b - a for a, b in zip(reference, reference[1:]) if b not in prediction)


def lost_tokens(reference, prediction):
    # Wrong: the set merges segments of equal length.
    cuts = set(prediction)
    return sum({b - a for a, b in zip(reference, reference[1:]) if b not in cuts})


CASES = [
    (decode_split, "spans", "IOB2", True),
    (decode_capped, "spans", "IOB2", False),
    (decode_iobes, "spans", "IOBES", False),
    (counts_by_prefix, "span_counts", "IOB2", True),
    (repair, repair_old, "IOB2", False),
]
PAIRS = [
    (near_hits, near_hits_plain),
    (displacement, displacement_plain),
    (word_hits, word_hits_plain),
    (shared_banded, shared_plain),
    (lost_tokens, lost_tokens_plain),
]
