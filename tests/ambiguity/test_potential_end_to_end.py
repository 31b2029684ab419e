"""Through `roughcut.score`: the WNUT figures, scoring resolutions again, tables and plots."""

import json
import random
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from potential_cases import fractions, tags_of

import roughcut
from roughcut.output.figure import draw
from roughcut.output.potential_tables import headlines, tables

SYSTEMS = ["uh_ritual", "arcada", "spinningbytes.txt"]
REFERENCE = [["B-X", "O", "B-Y"]]
UNDECIDED = [[{"B-X", "O"}, {"O", "B-X"}, "B-Y"]]


def plain_scores(reference, resolution, **options):
    report = roughcut.score(reference, resolution, **options).to_dict()
    found = report["layers"]["spans"] | {"accuracy": report["tags"]["accuracy"]}
    return found | {"reward_f": report.get("reward", {}).get("f")}


def assert_attained(reference, ranges, **options):
    for name, (worst, best, *resolutions, _) in ranges.items():
        again = [plain_scores(reference, each, **options)[name] for each in resolutions]
        assert again == [float(worst), float(best)], name


def test_wnut_combined(corpora):
    reference = corpora / "wnut17/emerging.test.annotated"
    systems = [corpora / "wnut17/submissions" / name for name in SYSTEMS]
    report = roughcut.score(reference, systems, combine=True, resolutions=True, narrowing=True)
    found = report.sections["potential"]
    counts = found.decisions
    assert (counts.tokens, counts.decided) == (23_394, 22_226)
    assert (counts.certain, counts.possible) == (21_536, 22_445)
    assert found.ranges["f1"][:2] == fractions("119/562", "554/863")

    sentences = reference.read_text(encoding="utf-8").strip().split("\n\n")
    gold = [[line.split("\t")[-1] for line in each.split("\n")] for each in sentences]
    assert_attained(gold, {"f1": found.ranges["f1"]})
    # The first alternative is the first system's: 355 right of its 617 and the reference's 1,079.
    assert len(found.narrowing) == 1 + 23_394 - 22_226
    assert found.narrowing[-1].ranges["f1"] == (Fraction(2 * 355, 617 + 1079),) * 2


@pytest.mark.parametrize("repair", ["conlleval", "discard", "strict"])
@pytest.mark.parametrize("scheme", ["iob1", "iob2", "bioes"])
def test_the_plain_scorer_gives_each_resolution_its_extreme(scheme, repair):
    rng = random.Random(f"{scheme} {repair}")
    marks = {"iob1": "II", "iob2": "BI", "bioes": "BE"}[scheme]
    spans = [[f"{mark}-{label}" for mark in marks] + ["O"] for label in rng.choices("XYZ", k=25)]
    truth = [tag for span in spans for tag in span]
    prediction = [{tag, *rng.sample(tags_of(scheme, "XYZ"), 2)} for tag in truth]
    options = {
        "scheme": scheme,
        "repair": repair,
        "beta": 2,
        "weights": {"X": Fraction(7, 3)},
        "credit": {("X", "Y"): Fraction(1, 2)},
    }
    report = roughcut.score([truth], [prediction], resolutions=True, **options)
    ranges = report.sections["potential"].ranges
    assert len(ranges) == 5
    assert_attained([truth], ranges, **options)


def test_marks_are_not_compared_with_a_side_that_has_none():
    report = roughcut.score([["X", "X"]], [["B-X", {"I-X", "O"}]], scheme="runs,iob2")
    assert report.to_dict()["potential"]["accuracy"] == [0.5, 1]


def test_a_saved_report_opens_again():
    saved = roughcut.score(REFERENCE, UNDECIDED, points=True, narrowing=True).to_dict()
    assert roughcut.Report.from_dict(json.loads(json.dumps(saved))).to_dict() == saved


def timed_out():
    tied = roughcut.same_label(*((0, position) for position in range(12)))
    options = {"constraints": [tied], "timeout": 0, "points": True}
    return roughcut.score([["A"] * 12], [[{"A", "B"}] * 12], **options).to_dict()


def test_tables_never_call_a_bound_the_best():
    report = timed_out()
    _, ranges, outline = tables(report)
    assert list(ranges.heading) == ["Bounds on potential performance", "at least", "at most"]
    assert "bounds" in outline.note
    assert not any("best" in name or "worst" in name for name in headlines(report))
    assert (list(tables({})), headlines({})) == ([], {})


def test_the_verdict_names_the_winner():
    systems = {"poor": [["O", "O", "B-X"]], "open": UNDECIDED}
    (table,) = tables(roughcut.compare(REFERENCE, systems).to_dict())
    assert table.rows[-1] == ["poor and open", "span F1", "open wins"]


def test_plots_say_what_they_show_and_take_names_as_text(tmp_path):
    def drawn_texts(report):
        draw(report, path := tmp_path / "ranges.svg")
        return {each.text for each in ElementTree.parse(path).findall(".//{*}text")}

    pytest.importorskip("matplotlib")
    systems = {r"$\nonsense$": UNDECIDED, "_silent": [[None] * 3]}
    both = roughcut.compare(REFERENCE, systems, points=True, narrowing=True).to_dict()
    assert drawn_texts(both) >= {*systems, "Every reachable point", "As decisions are made"}
    bounded = drawn_texts(timed_out())
    assert bounded >= {"Bounds (solver gave up)", "Outer bound of the counts"}
    assert bounded.isdisjoint({"Worst to best", "Every reachable point", "Outline of the counts"})
