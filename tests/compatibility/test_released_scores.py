"""Scoring gives what each release gave, and opens what it saved."""

from pathlib import Path

import observing
import pytest
from differences import RELEASES, assert_kept, cases

import roughcut

pytestmark = pytest.mark.usefixtures("among_inputs")


def each_of(found):
    names = [f"{release} {case}" for release, case, _ in found]
    return pytest.mark.parametrize(("release", "case", "recorded"), found, ids=names)


@each_of(cases("scores"))
def test_command(release, case, recorded):
    assert_kept(case, recorded, observing.outcome(case))


@each_of(cases("calls"))
def test_python_call(release, case, recorded):
    assert_kept(case, recorded, observing.value_of(case, RELEASES[release]["prelude"]))


@each_of([each for each in cases("scores") if "json" in each[2]])
def test_saved_report_opens_whole_and_adds_up(release, case, recorded):
    saved = recorded["json"]
    assert_kept(f"saved {case}", saved, observing.merged([saved]).get("json"))
    opened = (roughcut.Comparison if "systems" in saved else roughcut.Report).from_dict(saved)
    once, twice = (each.get("systems", [each])[0] for each in (saved, (opened + opened).to_dict()))
    assert twice["tokens"] == 2 * once["tokens"]


@each_of(cases("merges"))
def test_saved_shards_merge(release, case, recorded):
    assert_kept(f"merge {case}", recorded["merged"], observing.merged(recorded["shards"]))


@each_of(cases("csv"))
def test_saved_report_is_rendered(release, case, recorded):
    from roughcut.output.latex import as_latex
    from roughcut.output.terminal import as_terminal

    saved = RELEASES[release]["scores"][case]["json"]
    assert_kept(f"csv {case}", recorded, observing.csv_cells(saved))
    assert "roughcut:" in as_terminal(saved)
    assert r"\begin{tabular}" in as_latex(saved)


@each_of(cases("corpora"))
def test_corpus(release, case, recorded, corpora):
    if not Path("corpora").exists():
        Path("corpora").symlink_to(corpora)
    assert_kept(case, recorded, observing.without_text(observing.outcome(case)))
