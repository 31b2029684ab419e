"""JSON Lines: tags and spans in their common spellings, and how records are paired."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from roughcut.core.errors import InputError
from roughcut.core.options import Options
from roughcut.core.spans import Span
from roughcut.files.source import Source
from roughcut.formats import jsonl
from score_runs import Run, saved

TAGS = ["B-X", "O"]

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def read(*texts, skip=False, **options):
    """The files are called a, b and c."""
    paths = [saved(Path(), name, text) for name, text in zip("abc", texts, strict=False)]
    run = Run("jsonl", *paths, skip_damaged=skip, **options)
    run.warnings.found.pop("no-common-label", None)
    return run.rows, run.warnings


def tags(*texts, **options):
    return [[side.tags for side in row] for row in read(*texts, **options)[0]]


@pytest.mark.parametrize(
    "record",
    [
        TAGS,
        {"tags": TAGS, "label": "positive"},
        {"id": 1, "tokens": ["a", "b"], "ner_tags": TAGS, "pos_tags": ["N", "V"]},
        {"labels": [" B-X", "O "]},
        {"tags": ["O", "O"], "prediction": TAGS},
        {"prediction": {"tags": TAGS}},
    ],
)
def test_spellings_of_tags(record):
    assert tags(lines(["O", "O"]), lines(record)) == [[["O", "O"], TAGS]]


@pytest.mark.parametrize(
    "written",
    [
        lambda records: json.dumps(records),
        lambda records: json.dumps(records, indent=2),
        lambda records: "[\n" + ",\n".join(map(json.dumps, records)) + "\n]",
        lambda records: "\n".join(json.dumps(each, indent=2) for each in records),
        lambda records: "\ufeff\r\n" + lines(*records).replace("\n", "\r\n\r\n"),
    ],
)
@pytest.mark.parametrize("records", [[TAGS, []], [{"tags": TAGS}, {"tags": []}]])
def test_layouts_of_a_file(written, records):
    assert tags(lines(*records), written(records)) == [[TAGS, TAGS], [[], []]]


@pytest.mark.parametrize(
    ("text", "place"),
    [('[["O"], ["O", 1]]', "a:1[1][1]"), ('\n[\n["O"],\n\n["O", 1]\n]', "a:5, tag 2")],
)
def test_items_of_an_array_are_located(text, place):
    with pytest.raises(InputError, match=re.escape(f"{place}: the tag is a number")):
        read(text, text)


def test_one_list_of_lists_is_an_array_of_sentences():
    assert tags(*[lines([TAGS, TAGS])] * 2) == [[TAGS, TAGS]] * 2


def test_alternatives_weights_and_unanswered_items():
    prediction = [["A", "B"], {"A": 0.25, "B": 1}, None, "A|B", ["A"]]
    [[gold, guess]], _ = read(lines(["A"] * 5), lines(prediction), alternatives="|")
    either = {"A": None, "B": None}
    assert guess.tags == [either, {"A": Fraction(1, 4), "B": 1}, None, either, "A"]
    assert (gold.is_ambiguous, guess.is_ambiguous) == (False, True)


def test_a_missing_key_is_unanswered_and_never_the_copy_of_the_reference():
    rows, notices = read(lines(TAGS, TAGS), lines({"tags": TAGS, "pred": TAGS}, {"tags": TAGS}))
    assert [row[1].tags for row in rows] == [TAGS, [None, None]]
    assert notices.found["unanswered-records"].first == "b:2"


def test_one_file_holds_both_sides():
    both = lines(
        {"id": 1, "reference": TAGS, "prediction": ["O", "O"]}, {"id": 1, "reference": ["O"]}
    )
    assert tags(both) == [[TAGS, ["O", "O"]], [["O"], [None]]]
    with pytest.raises(InputError, match="a:1: no name or tag says where the prediction is"):
        read(lines({"tags": TAGS}))


def named(*ids):
    return lines(*({"id": each, "tags": [f"T{each}"]} for each in ids))


def test_records_are_paired_by_id():
    assert tags(named(1, 2, 3), named("3", "1", "2")) == [[[f"T{n}"]] * 2 for n in (1, 2, 3)]


@pytest.mark.parametrize(
    ("reference", "prediction", "message"),
    [
        (named(1, 2), named(1), "b: no record has the id '2', which is at a:2"),
        (named(1), named(2, 1), "a: no record has the id '2', which is at b:1"),
        (named(1, 2), named(1, 1, 2), "b:2: an earlier record has the same id, '1'"),
        (named(1, 2), lines(["T1"]) + named(3), "b:2: the id is '3', but a:2 has '2'"),
        (lines(TAGS, TAGS), lines(TAGS), "b:1: the records end here, but there is another at a:2"),
        (lines(TAGS), "\n", "b: the file holds no records"),
        (lines(TAGS), lines({"output": "none"}), "b:1: no list of tags or spans is under"),
        (named(1, 2, 3), "{\n" + named(1), "b: no record has the id '3'"),
    ],
)
def test_what_is_missing_is_an_error_even_when_skipping(reference, prediction, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(reference, prediction, skip=True)


@pytest.mark.parametrize(
    ("record", "message"),
    [
        (["O"], "b:2, tag 2: out of step with a:2, tag 2: this sentence has 1 token"),
        ({"tokens": ["a"], "tags": TAGS}, "b:2: 2 tags for 1 token"),
        (["O", []], "b:2, tag 2: an empty set of alternatives"),
        ([{"O": -1, "B-X": 2}, "O"], "b:2, tag 1: the weight of 'O' is negative"),
        ({"ner_tags": [1, 0]}, "b:2, tag 1: the tag is a number"),
        ([[0, 1, "X"]], "b:2: this is not a list of tags"),
        ("O", "b:2: a record must be a list or an object"),
    ],
)
def test_a_damaged_record_is_located_or_counts_as_empty(record, message):
    texts = lines(["O"], TAGS, ["B-Y"]), lines(["O"], record, ["B-Y"]), lines(["O"], TAGS, ["O"])
    with pytest.raises(InputError, match=re.escape(message)):
        read(*texts)
    assert tags(*texts, skip=True)[1] == [TAGS, ["O", "O"], TAGS]


@pytest.mark.parametrize("broken", range(3))
@pytest.mark.parametrize("sides", [[0], [1], [0, 1]])
def test_a_line_that_is_not_json_stands_for_one_id(broken, sides):
    texts = [named(0, 1, 2), named(2, 0, 1)]
    for side in sides:
        texts[side] = texts[side].replace(f'"T{broken}"]}}', "")
    rows, notices = read(*texts, skip=True)
    expected = [
        ["O" if n == broken else f"T{n}"] for n in range(3) if n != broken or 0 not in sides
    ]
    assert [row[1].tags for row in rows] == expected
    assert len(notices.skipped) == (0 in sides)


@pytest.mark.parametrize(
    "record",
    [
        {"spans": [{"start": 3, "end": 5, "label": "X", "text": "cd"}]},
        {"text": "ab cd", "entities": [{"start_offset": 3, "end_offset": 5, "type": "X"}]},
        {"length": 5, "ents": [{"start": 3.0, "end": 5.0, "entity_group": "X"}]},
        {"label": [[3, 5, " X "]]},
        [[3, 5, "X"]],
        [{"start": 3, "end": 5, "label": "X"}],
    ],
)
def test_spellings_of_spans(record):
    [[_, guess]], notices = read(lines({"text": "ab cd", "spans": []}), lines(record))
    assert (guess.spans, guess.length, guess.units) == ([Span(3, 5, "X")], 5, "ab cd")
    assert not notices.found


@pytest.mark.parametrize(
    ("fields", "length", "in_characters", "warnings"),
    [
        ({"tokens": ["ab", "cd", "e"]}, 3, False, []),
        ({"tokens": ["a", "-", "cd"], "text": "a- cd"}, 5, True, []),
        ({"length": 9}, 9, True, []),
        ({}, 2, True, ["unknown-length"]),
    ],
)
def test_what_offsets_count(fields, length, in_characters, warnings):
    [row], notices = read(lines(fields | {"reference": [[0, 1, "X"]], "prediction": [[0, 2, "X"]]}))
    assert {(side.length, not isinstance(side.units, list)) for side in row} == {
        (length, in_characters)
    }
    assert list(notices.found) == warnings


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ({"spans": [[0, 9, "X"]]}, "b:1, span 1: the span from 0 to 9 runs past the end"),
        ({"spans": [[0, 1, "X"], [1, 1, "X"]]}, "b:1, span 2: the span from 1 to 1 is empty"),
        ({"spans": [[0.5, 1, "X"]]}, "b:1, span 1: as [start, end, label]: expected `float` that"),
        ({"spans": [{"start": 0, "end": 1}]}, "b:1, span 1: the span has no 'label'"),
        ({"spans": [{"start": 3, "end": 5, "label": "X", "text": "cd"}]}, "use offsets='utf-16'"),
        ({"text": "😀 ce", "spans": []}, "b:1: the record differs from a:1: from character 3"),
        ({"tokens": ["😀", "cd"], "spans": []}, "b:1: the spans are over 2 tokens"),
        ({"length": 5, "spans": []}, "b:1: the length is 5, but a:1 has 4 characters"),
    ],
)
def test_faults_of_spans_are_located(record, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(lines({"text": "😀 cd", "spans": []}), lines(record))


def test_tokens_and_characters_are_not_added_up():
    mixed = lines({"text": "a", "spans": []}, {"tokens": ["a"], "spans": []})
    with pytest.raises(
        InputError,
        match="a:2: the spans here count tokens, and the first record's count characters",
    ):
        read(mixed, mixed)


def test_aligning_takes_each_side_as_it_is():
    sides = {"tokens": ["a", "b"], "tags": TAGS}, {"tokens": ["ab"], "tags": ["O"]}
    assert tags(*map(lines, sides), align=True) == [[TAGS, ["O"]]]
    [row], _ = read(*(lines({"text": text, "spans": []}) for text in ("a b", "ab")), align=True)
    assert [side.units for side in row] == ["a b", "ab"]


def test_lines_are_streamed():
    Path("a").write_text(named(*range(3_000)) + "\0")
    items = jsonl.read(Source(Path("a")), [Source(Path("a"))], Options()).items
    assert next(items).reference.tags == ["T0"]
    with pytest.raises(InputError, match="a:3001: a zero byte"):
        list(items)
