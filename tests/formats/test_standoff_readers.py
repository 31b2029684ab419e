"""brat and CDCP: files and folders, their faults, and the layers above the spans."""

import gzip
import json
import re
from collections import Counter
from pathlib import Path

import pytest

import score_runs
from roughcut.core.errors import InputError
from roughcut.core.spans import Span

CARS = "red and blue cars"
RED = "T1\tX 0 3\tred\n"
BLUE = "T2\tX 8 12\tblue\n"

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


class Run(score_runs.Run):
    def __init__(self, *paths, format_name="brat", skip=False, **options):
        super().__init__(format_name, *paths, skip_damaged=skip, **options)
        others = {"overlapping-spans", "no-common-label"}
        found = self.warnings.found
        self.of_reader = {kind: each.count for kind, each in found.items() if kind not in others}

    def layers(self, system=0):
        return {name: each for name, each in super().layers(system).items() if name != "tokens"}


def pair(text, reference, prediction=None):
    write({"a.txt": text, "a.ann": reference, "b.ann": prediction or reference})
    return Run("a.ann", "b.ann")


def test_crlf_counts_as_two_characters():
    assert pair("ab\r\ncd", "T1\tX 4 6\tcd\n").rows[0][0].spans == [Span(4, 6, "X")]


@pytest.mark.parametrize(
    ("text", "line", "reason"),
    [
        ("ab\r\ncd", "3 5\tcd", "each CRLF line end counts as one character"),
        ("ab\ncd", "4 6\tcd", "each LF line end counts as two characters"),
        ("ab cd.", "4 6\tcd", "a byte-order mark is counted"),
        ("😀 cd.", "3 5\tcd", "offsets count UTF-16 code units"),
        ("ééé cd", "7 9\tcd", "offsets count UTF-8 bytes"),
        ("ab cd.", "3 4\tcd", "ends are included"),
    ],
)
def test_a_mismatch_is_explained(text, line, reason):
    with pytest.raises(InputError, match=rf"^a\.ann:1: .*Every quotation fits .*if {reason}"):
        pair(text, f"T1\tX {line}\n")


def test_no_explanation_is_offered_that_fits_only_some_spans():
    with pytest.raises(InputError, match=r"^a\.ann:1: the span quotes 'cd'") as caught:
        pair("ab cd.", "T1\tX 4 6\tcd\nT2\tX 0 2\tab\n")
    assert "fits" not in str(caught.value)


@pytest.mark.parametrize(
    ("offsets", "expected"),
    [
        ("0 3;13 17\tred cars", Span(0, 17, "X", ((0, 3), (13, 17)))),
        ("13 17;0 3\tcars red", Span(0, 17, "X", ((0, 3), (13, 17)))),
        ("0 3;13 17\tredcars", Span(0, 17, "X", ((0, 3), (13, 17)))),
        ("0 3;3 7\tred  and", Span(0, 7, "X")),
    ],
)
def test_fragments(offsets, expected):
    assert pair(CARS, f"T1\tX {offsets}\n").rows[0][0].spans == [expected]


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\t", " "),
        lambda text: text.replace("\t", "    "),
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace("\n", "\t\n\n"),
        lambda text: text.rstrip(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
    ],
)
def test_annotations_as_people_save_them(saved):
    clean = RED + BLUE + "R1\tNear Arg1:T1 Arg2:T2\n"
    assert pair(CARS, clean, saved(clean)).layers() == {"spans": (2, 0, 0), "links": (1, 0, 0)}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("T2\tX 8 99\tblue", "runs past the end, which is at 17"),
        ("T2\tX 8 8\tblue", "is empty"),
        ("T2\tX 12 8\tblue", "ends before it starts"),
        ("T2\tX -1 3\tred", "starts before 0"),
        ("T2\tX 0 5;3 7\tred a  and", "fragments overlap at 3"),
        ("T2\tX 8\tblue", "is not a span"),
        ("T2\tX 7 11\tblue", "the span quotes 'blue', but the text at 7 11 is ' blu'"),
        ("R1\tNear Arg1:T1", "is not a relation"),
        ("R1\tNear Arg1:T1 Arg1:T1", "is not a relation"),
        ("E1\tT1", "is not an event"),
        ("N1\tReference T1", "is not a normalisation"),
        ("blue cars", "does not start with an id"),
    ],
)
def test_damaged_lines_are_located(line, cause):
    with pytest.raises(InputError, match=rf"^b\.ann:2: .*{re.escape(cause)}"):
        pair(CARS, RED, f"{RED}{line}\n")


def test_every_kind_of_line_is_scored_or_counted():
    spans = RED + BLUE + "T3\tPaint 13 17\n"
    run = pair(
        CARS,
        spans + "E1\tPaint:T3 Colour:T1 Colour2:T2\nE2\tCause:T1 Theme:E1\n"
        "R1\tNear Arg1:T1 Arg2:E1\nR2\tNear Arg1:T1 Arg2:T2\nA1\tSure E1 High\nM1\tNegated R1\n"
        "N1\tReference T1 Hues:1\tred\nN2\tReference T2 Hues:2\tblue\n"
        "#1\tAnnotatorNotes T1\tcheck\n*\tEquiv T1 T2\n",
        "R7\tNear Arg2:E9 Arg1:T1\nR8\tNear Arg1:T2 Arg2:T1\nE9\tPaint:T3 Colour:T2\n"
        "A1\tSure E9 Low\nA2\tNegated R7\nN1\tHues Annotation:T1 Referent:1\n"
        "N2\tReference T2 Hues:3\tblue\n" + spans,
    )
    assert run.layers() == {
        "spans": (3, 0, 0),
        "events": (1, 0, 1),
        "roles": (1, 0, 2),
        "links": (1, 1, 1),
        "normalisations": (1, 1, 1),
        "attributes": (1, 1, 1),
    }
    assert run.of_reader == {"unquoted-spans": 2, "unscored-notes": 1, "unscored-equivalences": 1}


def test_a_link_needs_the_places_of_its_ends_but_not_their_labels():
    link = "R1\tNear Arg1:T1 Arg2:T2\n"
    relabelled = pair(CARS, RED + BLUE + link, RED + BLUE.replace("X", "Y") + link)
    assert relabelled.layers() == {"spans": (1, 1, 1), "links": (1, 0, 0)}
    moved = pair(CARS, RED + BLUE + link, RED + "T2\tX 8 17\tblue cars\n" + link)
    assert moved.layers()["links"] == (0, 1, 1)


def test_dangling_references_and_repeated_ids_are_named():
    run = pair(CARS, RED, RED + BLUE * 2 + "R1\tA Arg1:T1 Arg2:T9\nR2\tA Arg1:T1 Arg2:T2\n")
    assert run.layers() == {"spans": (1, 2, 0)}
    assert run.of_reader == {"repeated-ids": 1, "dangling-links": 2}
    assert re.match(r"b\.ann:4: .*'T9'", str(run.warnings.found["dangling-links"]))


def test_a_document_may_be_named_by_its_text():
    write({"a.txt": CARS, "a.ann": RED, "b.txt": CARS + "\n", "b.ann": BLUE})
    assert Run("a.txt", "b.txt").layers() == {"spans": (0, 1, 1)}


def test_the_reference_needs_its_text():
    write({"a.ann": RED})
    with pytest.raises(InputError, match=r"^a\.ann: the reference needs its \.txt"):
        Run("a.ann", "a.ann")
    with pytest.raises(InputError, match=r"^absent\.ann: cannot be read"):
        Run("absent.ann", "a.ann")


def test_another_text_needs_aligning():
    write({"a.txt": "ab\ncd", "a.ann": "", "b.txt": "ab\r\ncd", "b.ann": "T1\tX 4 6\tcd"})
    with pytest.raises(InputError, match=r"^b\.txt:1: .*CRLF line ends.*align=True"):
        Run("a.ann", "b.ann")
    assert [each.length for each in Run("a.ann", "b.ann", align=True).rows[0]] == [5, 6]


def test_folders_are_paired_by_relative_name():
    write({f"gold/{name}.txt": CARS for name in ("x/a", "y/a", "notes")})
    write({"gold/x/a.ann": RED, "gold/y/a.ann": BLUE, "gold/._a.ann": b"\0"})
    write({"run/x/a.ann": "", "run/y/a.ann.gz": gzip.compress(BLUE.encode())})
    Path("run/loop").symlink_to(".")
    run = Run("gold", "run")
    assert run.layers() == {"spans": (1, 0, 1)}
    assert run.of_reader == {"texts-without-annotations": 1}


@pytest.mark.parametrize("folders", [("full", "part"), ("part", "full")])
def test_a_missing_document_is_an_error_even_when_skipping(folders):
    write(dict.fromkeys(["full/a.ann", "full/b.ann", "part/a.ann"], ""))
    with pytest.raises(InputError, match=r"^part: there is no 'b\.ann', though full has it"):
        Run(*folders, skip=True)


def test_a_damaged_document_is_empty_in_a_prediction_and_left_out_of_a_reference():
    good = RED + BLUE + "R1\tNear Arg1:T1 Arg2:T2\n"
    write({f"{folder}/{name}.ann": good for folder in "gpq" for name in "ab"})
    write({"g/a.txt": CARS, "g/b.txt": CARS, "q/a.ann": "T1\tX 1 4\tred\n\nnonsense\n"})
    run = Run("g", "p", "q", skip=True)
    assert run.layers(0) == {"spans": (4, 0, 0), "links": (2, 0, 0)}
    assert run.layers(1) == {"spans": (2, 0, 2), "links": (1, 0, 1)}
    write({"q/a.txt": CARS, "q/b.txt": CARS})
    with pytest.raises(
        InputError, match=r"a\.ann:1: .*2 faults in 1 of 2 documents\. skip_damaged"
    ):
        Run("q", "p", "g")
    run = Run("q", "p", "g", skip=True)
    assert run.layers(0) == run.layers(1) == {"spans": (2, 0, 0), "links": (1, 0, 0)}
    [skipped] = run.warnings.skipped
    assert re.fullmatch(r"q.a\.ann:1: .*Other damaged lines: 3", skipped)


def comment(**changes):
    fields = {"prop_offsets": [[0, 3], [3, 7], [7, 17]], "prop_labels": ["a", "a", "b"]}
    return json.dumps(fields | {"reasons": [[[0, 1], 2]], "evidences": None} | changes)


@pytest.mark.parametrize(
    ("changes", "links"),
    [
        ({}, (1, 0, 0)),
        ({"prop_offsets": [[0.0, 3.0], [3.0, 7.0], [7.0, 17.0]]}, (1, 0, 0)),
        ({"reasons": [[[0, 0], 2], [[1, 1], 2]]}, (0, 2, 1)),
        ({"reasons": [], "evidences": [[[0, 1], 2]]}, (0, 1, 1)),
        ({"prop_offsets": [[7, 17], [3, 7], [0, 3]], "reasons": [[[1, 2], 0]]}, (1, 0, 0)),
    ],
)
def test_cdcp_links_match_as_whole_ranges(changes, links):
    write({"a.txt": CARS, "a.ann.json": comment(), "b.ann.json": comment(**changes)})
    assert Run("a.txt", "b.ann.json", format_name="cdcp").layers()["links"] == links


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[]", "1: expected `object`"),
        ("{}", "1: prop_offsets: expected `array`, got `null`"),
        (comment(prop_labels=["a"]), "1: prop_labels: 1 label for 3 propositions"),
        (comment(prop_labels=["a", 1, "b"]), "1: prop_labels: expected `str`, got `int` at `[1]`"),
        (comment(prop_offsets=[[0, 3], [3, 7], [7, 18]]), "1: prop_offsets[2]: the span from 7"),
        (
            comment(prop_offsets=[[0, 3], [3, "7"], [7, 9]]),
            "1: prop_offsets: expected `float`, got",
        ),
        (comment(reasons=[[[1, 2], 3]]), "1: reasons[0]: [[1, 2], 3] is not a range and a target"),
        (comment(reasons=[[0, 1]]).replace('"reasons', '\n"reasons'), "2: reasons: expected"),
    ],
)
def test_cdcp_faults_are_located(content, message):
    write({"a.txt": CARS, "a.ann.json": content})
    with pytest.raises(InputError, match=re.escape(f"a.ann.json:{message}")):
        Run("a.ann.json", "a.ann.json", format_name="cdcp")


def test_arg2020_stops_with_the_extent_of_its_damage(corpora):
    essays = corpora / "arg2020" / "essays"
    with pytest.raises(InputError, match=r"_136\.ann:9: .* 119 faults in 7 of 145 documents"):
        Run(essays, essays)


def test_arg2020_without_its_damaged_essays(corpora):
    run = Run(*[corpora / "arg2020" / "essays"] * 2, skip=True)
    essays = {int(re.search(r"_(\d+)\.ann:\d+: ", each)[1]) for each in run.warnings.skipped}
    assert essays == {6, 72, 82, 95, 136, 138, 139}
    assert run.layers() == {"spans": (2970, 0, 0), "links": (433, 0, 0)}


def test_all_of_arg2020_is_accounted_for(corpora):
    run = Run(*[corpora / "arg2020" / "essays"] * 2, trust_offsets=True)
    labels = Counter(span.label for row in run.rows for span in row[0].spans)
    assert labels == {"Claim": 2784, "Premise": 482, "Opinion": 4, "Matter_of_fact": 2}
    # Of the 479 relations, 8 have an end that is undefined or defined twice.
    assert run.of_reader == {"misquoted-spans": 119, "dangling-links": 8, "repeated-ids": 1}
    assert run.layers() == {"spans": (3272, 0, 0), "links": (479 - 8, 0, 0)}


def test_cdcp_test_set_as_a_task(corpora):
    run = Run(*[corpora / "cdcp" / "test"] * 2, format_name="cdcp")
    assert (run.figures.passages, run.layers()) == (
        150,
        {"spans": (1026, 0, 0), "links": (252, 0, 0)},
    )
