"""Reports as CSV, read back with the standard library."""

import csv
import io
from collections import Counter

from hypothesis import example, given, settings
from hypothesis import strategies as st
from sample_reports import AWKWARD_LABELS, labelled, side_by_side, system

from roughcut.output.csv_text import as_csv


def read(report):
    heading, *rows = csv.reader(io.StringIO(as_csv(report), newline=""), strict=True)
    assert heading == ["system", "section", "layer", "label", "against", "figure", "value"]
    values = {tuple(row[:6]): row[6] for row in rows}
    assert len(values) == len(rows)
    assert {len(row) for row in rows} == {7}
    return values


def numbers_in(content):
    if isinstance(content, dict | list):
        parts = content.values() if isinstance(content, dict) else content
        return [number for part in parts for number in numbers_in(part)]
    return [repr(content)] if isinstance(content, int | float) else []


def test_each_figure_has_its_row():
    values = read(side_by_side("a", "b"))
    assert values["a", "errors", "", "", "", "labelling"] == "15"
    assert values["a", "layers", "spans", "", "", "precision"] == repr(2 / 3)
    assert values["a", "layers", "spans", "", "", "macro.left_out.precision"] == "1"
    assert values["b", "types", "spans", "PER", "", "precision"] == ""
    assert values["b", "confusion", "", "O", "LOC", "count"] == "8"
    assert values["b", "bootstrap", "spans", "", "", "f1.value"] == "0.4"
    assert values["a", "bootstrap", "", "", "b", "errors.low"] == "-0.02"
    assert values["a", "distances", "", "", "b", "distance"] == "0.125"
    assert values["b", "signature", "", "", "", ""] == "roughcut:0.1.0|format:conll"


def test_no_number_is_lost():
    report = side_by_side("a", "b", "c")
    for each in report["systems"]:
        each["worst"]["passages"][0] |= {"reference": [], "prediction": []}
    assert not Counter(numbers_in(report)) - Counter(read(report).values())


def test_an_unknown_section_is_written_by_path():
    values = read(system(later={"range": [0.25, None], "a.b": {"c": 1}, "a": {"b.c": True}}))
    assert {key[5]: value for key, value in values.items() if key[1] == "later"} == {
        "range.0": "0.25",
        "range.1": "",
        '"a.b".c': "1",
        'a."b.c"': "true",
    }


WITHOUT_CONTROLS = st.characters(exclude_categories=["Cc", "Cs"], include_characters="\t\r\n")


@settings(max_examples=40)
@given(st.lists(st.text(WITHOUT_CONTROLS, min_size=1), min_size=1, max_size=3, unique=True))
@example([label for label in AWKWARD_LABELS if "\x1b" not in label])
def test_labels_come_back_whole_and_none_is_a_formula(labels):
    values = read(labelled(labels))
    found = {key[3].removeprefix("'") for key in values if key[1:3] == ("types", "spans")}
    assert found == set(labels)
    for key, value in values.items():
        assert not any(cell.lstrip().startswith(tuple("=+-@")) for cell in (*key, value))


def test_control_characters_are_spelt_out():
    labels = {key[3] for key in read(labelled(["\x1b[2J", "a\x00", "\udcff"]))}
    assert labels == {"", r"\x1b[2J", r"a\x00", r"\udcff"}
