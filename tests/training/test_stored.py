"""Models and results that roughcut 0.2.0 wrote, on the planted corpus, still open."""

import json
import shutil
from pathlib import Path

import pytest
from planted import QUICK, WRITERS, conll, run, sentences

from roughcut.training import experiment

STORED = Path(__file__).parent / "stored_by_0.2.0"

pytestmark = pytest.mark.usefixtures("in_a_scratch_folder")


@pytest.mark.parametrize(
    ("name", "flags"), [("spans", []), ("bart", []), ("labels", ["--label-gaps"])]
)
def test_a_model_predicts_the_same_tags(name, flags):
    conll(Path("test"), sentences(1, 6))
    run("predict", STORED / f"{name}.safetensors", "test", "-o", "predicted", *flags)
    assert Path("predicted").read_text() == (STORED / f"{name}.conll").read_text()


def test_results_are_shown_and_go_on(folder, monkeypatch):
    stored = json.loads((STORED / "results.json").read_text())
    stored["results"] = [each for each in stored["results"] if each["model"] != "MINERRC loss"]
    Path("out").mkdir()
    shutil.copy(STORED / "results.json", "out")
    rows = [line for line in (STORED / "tables.txt").read_text().splitlines() if "|" in line]
    assert [
        line for line in run("experiment", "-o", "out").stdout.splitlines() if "|" in line
    ] == rows

    Path("out/results.json").write_text(json.dumps(stored))
    for seed, (part, count) in enumerate([("train", 16), ("dev", 2), ("test", 4)]):
        WRITERS["cdcp"](Path("cdcp", part), sentences(seed, count))
    WRITERS["brat"](Path("ukp"), sentences(3, 20))
    shutil.copytree(folder / "encoder", "encoder")
    monkeypatch.delattr(experiment, "fit")  # Nothing is left to train.
    command = ["experiment", "--cdcp", "cdcp", "--ukp", "ukp", "-o", "out", "--seeds", 1, *QUICK]
    text = run(*command, "--encoder", "encoder", "--epochs", 1).stdout
    assert set(rows) < set(text.splitlines())
    assert "labels the gaps" in text
