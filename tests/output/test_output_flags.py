"""Each form of output through the command, on reports that the scorer makes."""

import csv
import io
import json
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

from roughcut.commands.score import score

REFERENCE = "a B-X\nb I-X\nc O\n\nd B-Y\ne O\n"
PREDICTIONS = {
    "short": "a B-X\nb O\nc O\n\nd B-Y\ne O\n",
    "exact": REFERENCE,
    "unsure": "a B-X\nb I-X|O\nc O\n\nd B-Y\ne O\n",
}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, text in {"gold": REFERENCE, **PREDICTIONS}.items():
        Path(name).write_text(text)

    def printed(*arguments):
        result = CliRunner().invoke(score, ["gold", *arguments], catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return printed


def test_every_form_gives_the_same_figures(run):
    arguments = ["short", "exact", "--bootstrap", "99"]
    report = json.loads(run(*arguments, "--json"))
    for system, intervals in zip(report["systems"], report["bootstrap"]["systems"], strict=True):
        assert intervals["figures"]["spans.f1"]["value"] == system["layers"]["spans"]["f1"]
    rows = list(csv.reader(io.StringIO(run(*arguments, "--csv"))))
    assert ["short", "layers", "spans", "", "", "f1", "0.5"] in rows
    assert ["short", "bootstrap", "spans", "", "exact", "f1.low", "-1.0"] in rows
    assert "spans F1 -50.00 [-100.00, 0.00]" in " ".join(run(*arguments).split())
    assert r"spans F1 & 50.00\% & 100.00\% \\" in run(*arguments, "--latex", "--details")


def test_ambiguous_output_reaches_every_form(run):
    pytest.importorskip("matplotlib")
    arguments = ["unsure", "short", "--alternatives", "|", "--potential"]
    assert "However it is resolved" in run(*arguments, "--plot", "ranges.svg")
    assert "However it is resolved" in run(*arguments, "--latex", "--details")
    assert "unsure,potential,,,,f1.0,0.5\n" in run(*arguments, "--csv")
    assert "50.00 to 100.00" in ElementTree.parse("ranges.svg").getroot().itertext()
