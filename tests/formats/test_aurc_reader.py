"""AURC: the choice of annotator, joining two files, and damaged cells."""

import csv
import re
from collections import Counter
from pathlib import Path

import pytest

from roughcut.core.errors import InputError
from score_runs import Run

NONE = "('true', None, None)"
PRO = "('false', '(2,3);', 'pro;')"
BOTH = "('false', '(0,2);(5,5);', 'con;pro;')"
HEADER = ["sentence_hash", "length_in_text", "merged_segments", "ANNOTATOR_00", "ANNOTATOR_12"]
ROWS = [["a", "10", PRO, NONE, BOTH], ["b", "7", NONE, PRO, ""]]

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def table(name, rows, header=HEADER):
    Path(name).write_text("".join("\t".join(row) + "\n" for row in [header, *rows]))
    return name


def read(*paths, skip=False, **options):
    run = Run("aurc", *paths, skip_damaged=skip, **options)
    return [[[span[:3] for span in side.spans] for side in row] for row in run.rows], run.warnings


@pytest.mark.parametrize("annotator", ["12", "012", "ANNOTATOR_12", "annotator_12"])
def test_only_the_rows_of_the_annotator_are_scored(annotator):
    rows, warnings = read(table("a.tsv", ROWS), annotator=annotator)
    assert rows == [[[(2, 5, "pro")], [(0, 2, "con"), (5, 10, "pro")]]]
    assert [(each.first, each.count) for each in warnings.found.values()] == [("a.tsv:3", 1)]


def test_one_annotator_against_another():
    rows, _ = read(table("a.tsv", ROWS), reference_annotator="12", annotator="0")
    assert rows == [[[(0, 2, "con"), (5, 10, "pro")], []]]


@pytest.mark.parametrize(
    ("annotator", "message"),
    [(None, "a.tsv: choose whose column"), ("7", "a.tsv:1: no column is for the annotator '7'")],
)
def test_one_file_needs_one_of_its_annotators(annotator, message):
    with pytest.raises(InputError, match=message):
        read(table("a.tsv", ROWS), annotator=annotator)


def test_two_files_are_joined_on_the_hash():
    run = table("b.tsv", [["b", PRO], ["a", NONE]], ["sentence_hash", "merged_segments"])
    assert read(table("a.tsv", ROWS), run)[0] == [[[(2, 5, "pro")], []], [[], [(2, 5, "pro")]]]


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (ROWS[:1], "b.tsv: no record has the sentence_hash 'b', which is at a.tsv:3"),
        ([*ROWS, ["c", *ROWS[0][1:]]], "a.tsv: no record has the sentence_hash 'c'"),
        ([*ROWS, ROWS[0]], "b.tsv:4: an earlier record has the same sentence_hash"),
        ([ROWS[0], ["b", "8", NONE, "", ""]], "b.tsv:3: length_in_text is 8, but a.tsv:3 has 7"),
        ([ROWS[0], ["b", "7", "", "", ""]], "b.tsv:3: merged_segments: the cell '' is not"),
        ([ROWS[0], [*ROWS[1], "more"]], "b.tsv:3: 6 columns, but the header has 5"),
        ([], "b.tsv: the file holds no records"),
    ],
)
def test_files_that_do_not_fit(rows, message):
    with pytest.raises(InputError, match=re.escape(message)):
        read(table("a.tsv", ROWS), table("b.tsv", rows))


@pytest.mark.parametrize(
    ("cell", "cause"),
    [
        (PRO[2:], "is not ('true', None, None)"),
        ("('false', '(0,1);(2,1);', 'pro;')", "has 2 spans and 1 label"),
        ("('false', '(8,3);', 'pro;')", "runs past the end"),
        ("('false', '(1+1,3);', 'pro;')", "is not a start and a length"),
        ("('true', '(2,3);', 'pro;')", "is not ('true', None, None)"),
        ("open('made', 'w')", "is not ('true', None, None)"),
    ],
)
def test_a_damaged_cell_stops_the_run_only_if_it_is_used(cell, cause):
    path = table("a.tsv", [["c", "10", PRO, cell, PRO], *ROWS])
    with pytest.raises(InputError, match=rf"^a\.tsv:2: ANNOTATOR_00: .*{re.escape(cause)}"):
        read(path, annotator="0")
    rows, warnings = read(path, annotator="0", skip=True)
    assert (len(rows), rows[0][-1], warnings.found["damaged-predictions"].count) == (3, [], 1)
    rows, warnings = read(path, annotator="12")
    assert (len(rows), warnings.found["damaged-unused-cells"].first) == (2, "a.tsv:2")
    assert not Path("made").exists()


@pytest.mark.parametrize("delimiter", ",;\t")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_as_a_spreadsheet_saves_it(delimiter, quoting):
    with Path("b.csv").open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([HEADER, *ROWS, [""] * 5])
    assert read("b.csv", annotator="12")[0] == read(table("a.tsv", ROWS), annotator="12")[0]


@pytest.mark.parametrize("sentence", ['"No," I said', " No, I said "])
def test_sentences_are_kept_as_written(sentence):
    table("a.tsv", [["a", sentence, "12", PRO]], [HEADER[0], "sentence", *HEADER[1:3]])
    [row] = Run("aurc", "a.tsv", "a.tsv").rows
    assert row[0].units == sentence


def test_the_published_file(corpora):
    path = corpora / "aurc" / "AURC_DATA.tsv"
    rows, warnings = read(path, annotator="merged_segments")
    assert Counter(bool(gold) for gold, _ in rows) == {True: 4500, False: 3500}
    assert Counter(span[2] for gold, _ in rows for span in gold) == {"pro": 2542, "con": 2426}
    damage = str(warnings.found["damaged-unused-cells"])
    assert re.search(r"tsv:4215: .* \(3 in all", damage)
    with pytest.raises(InputError, match=r"tsv:7090: ANNOTATOR_39: .* 3 spans and 2 labels"):
        read(path, annotator="39")
