"""`pytest proofs` itself, run on a copy that has been tampered with."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


@pytest.fixture
def copy(tmp_path):
    for folder in "spec", "impl", "proofs":
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc"))
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    return tmp_path


def pytest_proofs(folder, *options):
    command = [sys.executable, "-m", "pytest", "proofs", "-q", *options]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, encoding="utf-8")


def test_one_claim_can_be_selected_on_two_cores(copy):
    run = pytest_proofs(copy, "-k", "lemma-1", "-n", "2")
    assert run.returncode == 0, run.stdout
    assert "1 proved, 1 refuted: all as expected" in run.stdout


def test_depth_widens_the_printed_scope(copy):
    run = pytest_proofs(copy, "-k", "minerrc-k-is-relaxed-pairing", "--depth", "1")
    assert "bounded  up to 6 tokens, or up to 6 segments each at any length" in run.stdout


def test_a_broken_definition_is_refuted(copy):
    source = copy / "spec" / "roughcut_spec" / "residual.py"
    text = source.read_text(encoding="utf-8")
    source.write_text(
        text.replace("guess.end - gold.end", "gold.end - guess.end"), encoding="utf-8"
    )
    run = pytest_proofs(copy, "-k", "lemma-1 and not printed")
    assert run.returncode == 1
    assert "<- expected proved" in run.stdout
    assert "REFUTED  lemma-1" in run.stdout


def test_a_claim_that_no_test_collects_fails(copy):
    (copy / "proofs" / "roughcut_proofs" / "claims" / "forgotten.py").write_text(
        "from .background import claim\n\n@claim('left-out')\ndef left_out():\n    return True\n"
    )
    run = pytest_proofs(copy, "-k", "collected")
    assert run.returncode == 1
    assert "left-out" in run.stdout
