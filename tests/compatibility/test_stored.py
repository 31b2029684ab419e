"""What users stored with a release opens whole."""

import json
from pathlib import Path

import pytest
from recordings import RELEASES, assert_kept, differences, each_of, invoke

import roughcut
from roughcut.output.csv_text import as_csv
from roughcut.output.latex import as_latex
from roughcut.output.terminal import as_terminal

each_release = pytest.mark.parametrize("release", RELEASES)


@each_of("reports")
def test_a_report_opens_adds_up_and_is_shown(release, case, recorded, in_a_scratch_folder):
    Path("saved.json").write_text(json.dumps(recorded), "utf-8")
    opened = json.loads(invoke("merge saved.json --json").stdout)
    assert_kept(f"saved {case}", differences(recorded, opened))

    report = (roughcut.Comparison if "systems" in recorded else roughcut.Report).from_dict(recorded)
    once, twice = (each.get("systems", [each])[0] for each in (opened, (report + report).to_dict()))
    assert twice["tokens"] == 2 * once["tokens"]

    assert once["signature"] in as_terminal(recorded)
    assert once["signature"].partition("|")[0] in as_csv(recorded)
    assert r"\begin{tabular}" in as_latex(recorded)


@each_release
@pytest.mark.usefixtures("among_its_files")
def test_files_of_layers_give_the_counts_that_they_gave(release):
    def counts(report):
        return {
            name: (each["tp"], each["fp"], each["fn"]) for name, each in report["layers"].items()
        }

    line = "score tests/examples/chunks-reference.jsonl tests/examples/chunks-prediction.jsonl"
    now = json.loads(invoke(f"{line} --json").stdout)
    assert counts(now) == counts(RELEASES[release]["reports"][line])


@each_release
@pytest.mark.usefixtures("among_its_files")
def test_a_saved_counterexample_is_tried(release):
    line = "check needle.py:wrong_at_one_size --against minerr --max-tokens 2 --max-segments 0"
    found = json.loads(invoke(f"{line} --json").stdout)["counterexample"]
    assert (found["reference"][-1], found["found_by"]) == (7919, "saved counterexamples")


@each_release
@pytest.mark.usefixtures("among_its_files")
def test_a_bundle_rechecks(release):
    pytest.importorskip("cvc5")
    found = json.loads(invoke("recheck bundle --json").stdout)
    assert (found["passed"], found["failures"], len(found["claims"])) == (True, [], 2)


@pytest.mark.parametrize(
    ("old", "new", "paths"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 1, "c": 2}]}, []),
        ({"a": [{"b": 1}]}, {"a": [{"b": 1.0}]}, ["a.0.b"]),
        ({"a": [1], "b": None}, {"a": [1, 2]}, ["a", "b"]),
    ],
)
def test_what_counts_as_a_departure(old, new, paths):
    assert [path for path, _ in differences(old, new)] == paths
