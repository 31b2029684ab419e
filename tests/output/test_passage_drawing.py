"""Passages drawn in the terminal."""

import re
from itertools import accumulate, pairwise

from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from sample_reports import passage

from roughcut.output.drawing import drawn

REFERENCE = [[0, 3, "Claim"], [3, 9, "O"]]
PREDICTION = [[0, 7, "Claim"], [7, 9, "O"]]


def test_characters_with_their_text():
    assert drawn(passage(REFERENCE, PREDICTION, "Yes,\nno人."), unit="character") == [
        r"character    0       3       7",
        r"text         Yes     ,\nno   人.",
        r"reference  [ Claim | O       O   ]",
        r"prediction [ Claim   Claim | O   ]",
        r"                     ^^^^^",
    ]


def test_characters_without_text():
    assert drawn(passage(REFERENCE, PREDICTION), unit="character") == [
        "character    0       3       7",
        "reference  [ Claim | O       O ]",
        "prediction [ Claim   Claim | O ]",
        "                     ^^^^^",
    ]


def test_a_missed_boundary_shows_although_no_label_is_wrong():
    assert drawn(passage([[0, 1, "x"], [1, 2, "x"]], [[0, 2, "x"]])) == [
        "token        0   1",
        "reference  [ x | x ]",
        "prediction [ x   x ]",
    ]


def tokens(labels):
    return [[index, index + 1, label] for index, label in enumerate(labels)]


def test_a_long_passage_is_cut_to_its_errors():
    reference, prediction = "ab" * 500, "ab" * 250 + "xb" + "ab" * 249
    assert drawn(passage(tokens(reference), tokens(prediction))) == [
        "token              499   500   501",
        "reference  [ ... | b   | a   | b   | ... ]",
        "prediction [ ... | b   | x   | b   | ... ]",
        "                         ^",
    ]


def test_errors_that_are_not_drawn_are_counted():
    lines = drawn(passage(tokens("a" * 1000), tokens("b" * 1000)))
    hidden = re.fullmatch(r"\.\.\. and (\d+) more places where they differ", lines[-1])
    assert "".join(lines).count("^") + int(hidden[1]) == 1000
    assert len(lines) < 20


@st.composite
def segments(draw, length):
    cuts = sorted(draw(st.sets(st.integers(0, length))) | {0, length})
    return [[a, b, draw(st.sampled_from("xy"))] for a, b in pairwise(cuts)]


@given(segments(12), segments(12))
def test_the_segments_can_be_read_back(reference, prediction):
    positions, *lines = drawn(passage(reference, prediction))
    starts = {found.start(): int(found[0]) for found in re.finditer(r"\d+", positions)}
    for line, side in zip(lines, [reference, prediction], strict=False):
        opened = [(start, line[at]) for at, start in starts.items() if line[at - 2] in "[|"]
        assert opened == [(start, label) for start, _, label in side]


@given(st.lists(st.text("a人\n", min_size=1, max_size=60), min_size=1), st.integers(45, 100))
def test_no_line_is_wider_than_asked(labels, width):
    ends = list(accumulate(map(len, labels)))
    reference = [[end - len(label), end, label] for end, label in zip(ends, labels, strict=True)]
    lines = drawn(passage(reference, [[0, ends[-1], "O"]], "".join(labels)), width=width)
    assert max(map(cell_len, lines)) <= width


def test_a_joiner_is_spelling_only_outside_ascii():
    words = ["می\u200cخواهم", "a\u200cb"]
    passage = {"units": words, "reference": [[0, 2, "X"]], "prediction": [[0, 2, "O"]]}
    assert drawn(passage)[1].split() == ["text", words[0], r"a\u200cb"]
