"""Model-written functions that are right on small inputs, and wrong as real code goes wrong.

`CASES` gives each one's options for `check`, and an input on which it fails.
"""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

import roughcut
from roughcut_spec import spans

CASES = {}


def wrong(against, on, **options):
    def register(function):
        CASES[function.__name__] = function, on, {"against": against, **options}
        return function

    return register


def decoded(tags):
    found = []
    for token, tag in enumerate(tags):
        if tag[0] == "I" and found and found[-1][1:] == (token, tag[2:]):
            found[-1] = (found[-1][0], token + 1, tag[2:])
        elif tag != "O":
            found.append((token, token + 1, tag[2:]))
    return found


def counts(golds, guesses):
    return len(golds & guesses), len(guesses - golds), len(golds - guesses)


@dataclass
class Config:
    max_length: int = 384
    special_tokens: int = 2


CONFIG = Config()


@wrong("spans", {"tags": ["O"] * 381 + ["B-LOC"]})
def loses_a_full_last_window(tags):
    room = CONFIG.max_length - CONFIG.special_tokens
    found = decoded(tags)
    return [span for span in found if span[1] < len(tags) or len(tags) % room]


@wrong("spans", {"tags": ["O"] * 127 + ["B-ORG", "B-ORG"]})
def stitches_too_eagerly(tags, window=128):
    found = []
    for offset in range(0, len(tags), window):
        for start, end, label in decoded(tags[offset : offset + window]):
            if start == 0 and found and found[-1][1:] == (offset, label):
                found[-1] = (found[-1][0], offset + end, label)
            else:
                found.append((offset + start, offset + end, label))
    return found


@wrong("spans", {"tags": ["B-LOC"] + ["I-LOC"] * 29})
def drops_spans_of_the_widest_width(tags, max_width=30):
    narrow = [span for span in decoded(tags) if span[1] - span[0] < max_width]
    return sorted(narrow + [span for span in decoded(tags) if span[1] - span[0] > max_width])


@wrong("spans", {"tags": ["B-ORG", "I-ORG", "O", "I-ORG", "I-ORG", "B-LOC", "I-LOC"]})
def bridges_a_gap_before_a_place(tags):
    found = decoded(tags)
    for n in range(len(found) - 3, -1, -1):
        (a, b, one), (c, d, two), (e, f, three) = found[n : n + 3]
        is_gap = one == two and c == b + 1 and tags[c][0] == "I" and min(b - a, d - c) > 1
        if is_gap and d == e and three == "LOC" != two and f - e > 1:
            return [*found[:n], (a, d, one), *found[n + 2 :]]
    return found


@wrong(
    "span_counts",
    {"reference": ["B-LOC"] * 300, "prediction": ["B-LOC"] * 150 + ["B-ORG"] + ["B-LOC"] * 149},
)
def takes_equal_ends_for_equal_lists(reference, prediction):
    golds, guesses = decoded(reference), decoded(prediction)
    if (
        len(golds) == len(guesses) > 100
        and golds[:20] + golds[-20:] == guesses[:20] + guesses[-20:]
    ):
        return len(golds), 0, 0
    return counts(set(golds), set(guesses))


@wrong(
    "span_counts",
    {"reference": ["B-LOC"] + ["I-LOC"] * 64, "prediction": ["B-LOC"] + ["O"] * 64},
)
def packs_the_width_into_six_bits(reference, prediction):
    def keys(tags):
        return {(start << 6 | (end - start) & 63, label) for start, end, label in decoded(tags)}

    return counts(keys(reference), keys(prediction))


@wrong("pk", {"reference": [0, 60], "prediction": [0, 1, 60], "k": 48})
def window_falls_between_two_methods(reference, prediction, k, short=48):
    if k < short or k > short:
        return roughcut.pk(reference, prediction, k=k)
    return Fraction(0)


@wrong("boundary_f1", {"reference": [0, 1, 99], "prediction": [0, 41, 99], "tolerance": 40})
def tolerance_is_capped(reference, prediction, tolerance):
    return roughcut.boundary_f1(reference, prediction, tolerance=min(tolerance, 25))


@wrong("minerr", {"reference": [*range(251), 252], "prediction": [0, 252]})
def forgets_a_last_batch_of_one(reference, prediction, batch=250):
    golds = list(pairwise(reference))
    if len(golds) > batch and len(golds) % batch == 1:
        golds.pop()
    ends, kept = [end for _, end in golds], 0
    for start, end in pairwise(prediction):
        touching = golds[bisect_right(ends, start) : bisect_left(ends, end) + 1]
        kept += max((min(end, b) - max(start, a) for a, b in touching), default=1)
    return reference[-1] - kept


@wrong("minerr", {"reference": [*range(0, 121, 2)], "prediction": [0, *range(1, 120, 2), 120]})
def takes_a_long_shift_for_an_offset(reference, prediction):
    shifted = sum(a - 1 == b for a, b in zip(reference[1:-1], prediction[1:], strict=False))
    if shifted >= 50 and shifted == len(reference) - 2:
        return 0
    return roughcut.minerr(reference, prediction)


@wrong("segment_f1", {"reference": [*range(0, 201, 5)], "prediction": [0, 200]})
def equal_lengths_take_a_short_cut(reference, prediction):
    lengths = {end - start for start, end in pairwise(reference)}
    if len(reference) > 32 and len(lengths) == 1 and min(lengths) > 1:
        return Fraction(len(set(reference) & set(prediction)) - 1, len(reference) - 1)
    return roughcut.segment_f1(reference, prediction)


@wrong(
    "mislabelled",
    {
        "reference": [*range(258)],
        "prediction": [0, 257],
        "labels": [f"l{n}" for n in range(257)],
        "predicted_labels": ["l0"],
    },
)
def numbers_labels_in_a_byte(reference, prediction, labels, predicted_labels):
    numbers = {}
    gold = [numbers.setdefault(label, len(numbers)) & 0xFF for label in labels]
    guess = [numbers.setdefault(label, len(numbers)) & 0xFF for label in predicted_labels]
    return int(roughcut.labelling_error(reference, prediction, gold, guess) * reference[-1] / 100)


def longest_piece(reference, prediction):
    return max(end - start for start, end in pairwise(sorted({*reference, *prediction})))


@wrong(longest_piece, {"reference": [0, *range(9, 29)], "prediction": [0, 28]})
def keeps_only_recent_pieces(reference, prediction):
    pieces = [end - start for start, end in pairwise(sorted({*reference, *prediction}))]
    stale = len(pieces) > 16 and set(pieces[-16:]) == {1}
    return max(pieces[-16:] if stale and pieces[0] > 8 else pieces)


@wrong(spans, {"tags": ["B-LOC"] + ["O"] * 200 + ["I-LOC"]}, tags="IOB2")
def skips_padding_without_closing(tags, padding=200):
    found = decoded(tags)
    for n, ((a, b, one), (c, d, two)) in enumerate(pairwise(found)):
        if c - b >= padding and one == two and tags[c][0] == "I":
            return [*found[:n], (a, d, one), *found[n + 2 :]]
    return found
