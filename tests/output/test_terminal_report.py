"""What a terminal shows of a report."""

import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rich.cells import cell_len
from sample_reports import (
    AWKWARD_LABELS,
    labelled,
    layer,
    side_by_side,
    system,
    with_nothing_to_divide_by,
)

from roughcut.output.plain_text import shortened
from roughcut.output.table import percentage
from roughcut.output.terminal import as_terminal

WHOLE_REPORT = """\
tagger: 2,000 tokens in 40 passages; 97.56% of the 41 records were scored

Wrongly labelled              tokens  of all  of errors
  forced by the segmentation       5   0.25%     25.00%
  due to the labelling            15   0.75%     75.00%
  total                           20   1.00%    100.00%

Segmentation error                tokens  of all
  MINERR                               7   0.35%
  MINERR reversed                      9   0.45%
  MINERRC                             14   0.70%
  MINERRC, paired in order  not computed

Spans               TP  FP  FN  precision  recall      F1  support
  LOC                2   1   2     66.67%  50.00%  57.14%        4
  PER                0   0   3        n/a   0.00%   0.00%        3
  micro average      2   1   5     66.67%  28.57%  40.00%        7
  macro average                    33.33%  25.00%  28.57%
  weighted average                 38.10%  28.57%  32.65%
  The macro average counts as 0 what is undefined: precision of 1 type. The weighted average counts
  as 0 what is undefined: precision of 1 type.

Tags   correct  total  accuracy
  all    1,970  2,000    98.50%

Confusion  LOC  PER      O
  LOC        4    0      6
  PER        0    0      6
  O          8    0  1,976
  In tokens. Rows are the reference's labels, columns the prediction's.

Worst passage 1: gold.txt:7
  1 of 3 tokens wrongly labelled, MINERR 1, reversed 1
  token        0    1     2
  text         in   New   York
  reference  [ O  | LOC   LOC  ]
  prediction [ O    O   | LOC  ]
                    ^^^

Repairs, policy conlleval: 0 in the reference, 2 in the prediction
Skipped: 1 damaged record
Signature: roughcut:0.1.0|format:conll
"""


def rows(report, **options):
    """Each line as its cells."""
    return [re.split(r" {2,}", line.strip()) for line in as_terminal(report, **options).split("\n")]


def test_a_whole_report():
    assert as_terminal(system()) == WHOLE_REPORT


@pytest.mark.parametrize("key", system())
def test_any_section_may_be_absent(key):
    partial = {name: section for name, section in system().items() if name != key}
    assert ("Tags" in as_terminal(partial)) == (key != "tags")
    assert "tag accuracy" in as_terminal({"systems": [partial, system("other")]})


def test_a_ratio_with_nothing_to_divide_by_is_no_number():
    text = as_terminal(with_nothing_to_divide_by())
    assert "%" not in text
    assert ["spans", "0", "0", "0", "n/a", "n/a", "n/a"] in rows(with_nothing_to_divide_by())


@given(st.integers(1, 10**9), st.integers(1, 10**9))
def test_rounding_never_claims_none_or_all(right, wrong):
    shown = float(percentage(right / (right + wrong)))
    assert 0 < shown < 100
    assert shown == pytest.approx(100 * right / (right + wrong), abs=0.00501)


@settings(max_examples=30)
@given(st.lists(st.text(st.characters(), min_size=1), min_size=1, max_size=3))
def test_no_text_reaches_the_terminal_as_a_command(labels):
    one, other = labelled(labels), labelled(["\x1b[2J", "\x9b", "\u202e", "\ud800"])
    for report in one, other, {"systems": [one, other]}:
        assert all(map(str.isprintable, as_terminal(report, confusion=True).split("\n")))


def test_columns_line_up_under_wide_and_combining_characters():
    hangul = unicodedata.normalize("NFD", "한글")
    lines = as_terminal(labelled([*AWKWARD_LABELS, hangul, "ＡＢ", "😀"])).split("\n")
    table = [line for line in lines if "28.57%" in line and not line.endswith("%")]
    assert len(table) == len(AWKWARD_LABELS) + 3 + 1
    assert len({cell_len(line) for line in table}) == 1


@given(st.text("a人\u0301"), st.integers(3, 20))
def test_shortened_text_fits(text, width):
    short = shortened(text, width)
    assert cell_len(short) <= width
    assert (short == text) == (cell_len(text) <= width)


def test_long_labels_are_cut_and_it_says_so():
    text = as_terminal(labelled(["a", "start" + "x" * 5000 + "end"]), confusion=True, width=120)
    assert re.search(r"startx+\.\.\.x+end", text)
    assert "Long names are cut" in text
    assert max(map(len, text.split("\n"))) <= 120


def test_many_types_are_cut_to_the_commonest_but_averaged_whole():
    spans = layer({f"T{size:04}": (size, 0, 0) for size in range(1, 1001)})
    report = system(layers={"spans": spans})
    for whole in report, {"systems": [report, report]}:
        text = as_terminal(whole)
        assert re.findall(r"T\d{4}", text) == [f"T{size:04}" for size in range(971, 1001)]
        assert "the 30 commonest of 1,000 types" in text
    assert ["micro average", "500,500", "0", "0", *["100.00%"] * 3, "500,500"] in rows(report)


def test_a_large_confusion_matrix_comes_on_request_folded_to_the_width():
    report = {"confusion": {f"label{n:02}": {"O": 700 + n} for n in range(60)}}
    assert "Confusion" not in as_terminal(report)
    text = as_terminal(report, confusion=True, width=60)
    assert max(map(len, text.split("\n"))) <= 60
    assert re.findall(r"7\d\d", text) == [str(700 + n) for n in range(11, 60)]
    assert "the 50 commonest of 61 labels" in " ".join(text.split())


def test_many_layers_read_as_one_table():
    names = ["tokens", "sentences", "words", "upos", "uas", "las"]
    report = {"layers": {name: layer({"A": (1, 0, 1), "B": (1, 2, 1)}) for name in names}}
    assert rows(report)[:7] == [
        ["Layer", "TP", "FP", "FN", "precision", "recall", "F1"],
        *([name, "2", "2", "2", "50.00%", "50.00%", "50.00%"] for name in names),
    ]


def test_a_layer_of_characters_is_not_called_tokens():
    report = system(unit="characters", layers={"tokens": layer({"A": (1, 0, 1), "B": (1, 2, 1)})})
    assert "\nCharacters " in as_terminal(report)
    assert "oken" not in as_terminal(report) + as_terminal({"systems": [report, report]})


def test_systems_go_side_by_side():
    report = side_by_side("runs/a", "runs/b")
    report["systems"][1] |= {
        "errors": {"total": 9, "segmentation": 8, "labelling": 1},
        "layers": {"spans": layer({"LOC": (4, 0, 0), "ORG": (0, 1, 0), "PER": (3, 0, 0)})},
        "skipped": [],
    }
    shown = rows(report)
    assert shown[2][0] == "Results, %"
    for row in [
        ["Wrongly labelled tokens", "a", "b"],
        ["forced by the segmentation", "5", "8"],
        ["MINERRC, paired in order", "not computed", "not computed"],
        ["spans F1", "40.00%", "93.33%"],
        ["LOC", "57.14%", "100.00%"],
        ["Each macro average is over the types in the reference or in that prediction."],
        ["wrongly labelled", "10.00 [10.00, 10.00]", "12.00 [12.00, 12.00]"],
        ["resamples left out", "41", "41"],
        ["Difference [95% interval]", "a - b"],
        ["wrongly labelled", "-2.00 [-2.00, -2.00]"],
        ["a and b", "0.1250"],
        ["Worst passage 1 of b: gold.txt:7"],
        ["Skipped: 1 damaged record (a)"],
    ]:
        assert row in shown
    assert as_terminal(report).count("Signature") == 1


@pytest.mark.parametrize("names", [["x" * 40 + digit + "x" * 40 for digit in "12"], ["a", "a"]])
def test_names_that_would_be_confused_are_numbered(names):
    shown = rows({"systems": [system(name) for name in names]})
    assert shown[1:3] == [[f"system 1 is {names[0]}"], [f"system 2 is {names[1]}"]]
    assert ["Scores", "system 1", "system 2"] in shown
