"""From tags to cuts, in every scheme."""

from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughcut.tags import TagColumn, parse_tag


def read(texts):
    column = TagColumn()
    cuts = column.segment([parse_tag(text) for text in texts], first_line=1)
    return cuts, column.repairs.count


@pytest.mark.parametrize(
    ("tags", "cuts", "repairs"),
    [
        ("O O O", [0, 3], 0),
        ("O B-X I-X", [0, 1, 3], 0),
        ("O I-X I-X", [0, 1, 3], 1),
        ("B-X I-Y I-Y", [0, 1, 3], 1),
        ("I-X B-X I-X", [0, 1, 3], 1),
        ("B-GPE-LOC I-ORG-LOC", [0, 1, 2], 1),
        ("U-X U-X", [0, 1, 2], 0),
        ("B-X L-X I-X L-X", [0, 2, 4], 1),
        ("S-X I-X", [0, 1, 2], 1),
        ("B-X O S-X", [0, 1, 2, 3], 1),
        ("E-X E-X", [0, 1, 2], 2),
        ("O I-O O", [0, 1, 2, 3], 1),
    ],
)
def test_cuts_and_repairs(tags, cuts, repairs):
    assert read(tags.split()) == (cuts, repairs)


# The prefixes of a span's only token, and of its first, inner and last tokens.
SCHEMES = {"IOB2": "BBII", "BIOES": "SBIE", "BILOU": "UBIL", "IOB1": "IIII", "IO": "IIII"}


@pytest.mark.parametrize("scheme", SCHEMES)
@given(st.lists(st.tuples(st.sampled_from([None, "X", "a-b"]), st.integers(1, 3)), min_size=1))
def test_segments_written_in_a_scheme_are_read_back(scheme, drawn):
    only, first, inner, last = SCHEMES[scheme]
    tags, lengths, previous = [], [], "start"
    for span_type, length in drawn:
        prefixes = only if length == 1 else first + inner * (length - 2) + last
        if scheme == "IOB1" and span_type == previous:
            prefixes = "B" + prefixes[1:]
        tags += [f"{prefix}-{span_type}" if span_type else "O" for prefix in prefixes]
        # Runs of O are maximal, and IO cannot part two spans of one type.
        if span_type == previous and (span_type is None or scheme == "IO"):
            lengths[-1] += length
        else:
            lengths.append(length)
        previous = span_type

    cuts, repairs = read(tags)
    assert cuts == [0, *accumulate(lengths)]
    assert repairs == 0 or scheme in ("IOB1", "IO")
