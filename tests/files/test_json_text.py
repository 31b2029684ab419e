"""JSON is read as its standard has it, and every fault is located."""

import json
from fractions import Fraction
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from roughcut.core.errors import InputError
from roughcut.files.json_text import DEEPEST, filled_lines, parse_json
from roughcut.files.source import Source
from roughcut.tags.answers import answer, split_alternatives

SOURCE = Source(Path("a.json"))
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=8,
)


@given(VALUES, st.booleans())
def test_what_json_writes_is_read_back(value, ensure_ascii):
    assert parse_json(json.dumps(value, ensure_ascii=ensure_ascii), SOURCE) == value


@given(st.lists(st.sampled_from([*'[]{}",:\\\n1-', '"a"', "NaN", "1e999", "\\ud800"])).map("".join))
def test_any_text_is_parsed_as_python_does_or_refused(text):
    try:
        value = parse_json(text, SOURCE)
    except InputError as fault:
        value = fault
    assert str(value).startswith("a.json:") or value == json.loads(text)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('{"a": {"a": 1},\n "\\u0061": 2}', 'a.json:2: .*duplicate key "a"'),
        ('["NaN",\n NaN]', "a.json:2: not valid JSON: .* column 2"),
        ("[1e999]", "a.json:1: 1e999 is not a finite number"),
        ("9" * 5000, "a.json:1: a number is longer than 100 characters"),
        ('[\n\n"\\ud83d"]', "a.json:3: not valid JSON: .* escape"),
        ("[" * 100_000, "a.json:1: lists and objects are nested more than 100 deep"),
        ("{'a': None}", "a.json:1: not valid JSON: key must be a string"),
        ("[1,\n2\n\n", "a.json:2: not valid JSON: EOF"),
    ],
    ids=lambda each: each[:20],
)
def test_faults_are_located(text, message):
    with pytest.raises(InputError, match=message):
        parse_json(text, SOURCE)


def test_the_limit_on_nesting_ignores_brackets_in_strings():
    text = "[" * DEEPEST + '"[[\\"["' + "]" * DEEPEST
    assert parse_json(text, SOURCE) == json.loads(text)


def test_lines_keep_their_numbers(tmp_path):
    (path := tmp_path / "a.jsonl").write_text("1\n\n[2]\n{\n")
    source = Source(path)
    lines = ((number, parse_json(line, source, number)) for number, line in filled_lines(source))
    assert [next(lines), next(lines)] == [(1, 1), (3, [2])]
    with pytest.raises(InputError, match=r"a\.jsonl:4: not valid JSON"):
        next(lines)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("NN", "NN"),
        (None, None),
        (["NN", "NN"], "NN"),
        (("VB", "NN"), {"VB": None, "NN": None}),
        ({"VB", "NN"}, {"NN": None, "VB": None}),
        ({"NN": 0.1, "VB": 2}, {"NN": Fraction(1, 10), "VB": Fraction(2)}),
        ({"NN": 0.1, "VB": 0}, "NN"),
    ],
)
def test_answers_keep_their_order(value, expected):
    assert repr(answer(value, "here")) == repr(expected)


@pytest.mark.parametrize(
    ("value", "cause"),
    [
        ([], "an empty set of alternatives"),
        ({}, "an empty set of alternatives"),
        ("", "an empty tag"),
        (3, "the tag is a number"),
        (True, "a tag must be a string"),
        (["NN", ["VB"]], "a tag must be a string"),
        ({"NN": -1, "VB": 2}, "the weight of 'NN' is negative"),
        ({"NN": 0, "VB": 0}, "every alternative has the weight 0"),
        ({"NN": float("nan")}, "the weight of 'NN' is nan"),
        ({"NN": "1"}, "the weight of 'NN' must be a number"),
    ],
)
def test_bad_answers_are_located(value, cause):
    with pytest.raises(InputError, match=f"^here: {cause}"):
        answer(value, "here")


def test_splitting_alternatives():
    assert split_alternatives("NN|VB|NN", "|", "here") == {"NN": None, "VB": None}
    assert split_alternatives("|", "|", "here") == "|"
    with pytest.raises(InputError, match="here: an empty alternative"):
        split_alternatives("NN|", "|", "here")
