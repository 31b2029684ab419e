"""Proofs that users write, and the claims that they use as facts."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from roughcut_proofs import inputs
from roughcut_proofs.checking.own_claims import claims_in
from roughcut_proofs.deciding import decide
from roughcut_proofs.publishing.records import record
from roughcut_proofs.tactics.automatic import prover
from roughcut_proofs.verifier.inputs import _BY_NAME, _BY_TYPE

ROOT = Path(__file__).parents[2]
HEAD = """
from functools import partial
from roughcut_proofs import testing
from roughcut_proofs.proving import lemma
from roughcut_proofs.testing import witness
from roughcut_spec import Segmentation, Subset, minerr
claim = partial(testing.claim, max_size=2, max_segments=2)
"""
GROWS = """
@claim("grows"{options})
def grows(one: Subset, other: Subset):
    return one.size <= (one | other).size
"""
PROOF = """
@{name}.proof
def _(proof, one, other):
    return {step}
"""
AUTOMATIC = GROWS.format(options=', expected="proved"')
FALSE_PAST_THE_BOUND = """
@claim("small", expected="proved")
def small(one: Subset, other: Subset):
    return (one | other).size <= 50
"""
SWAPPED = """
@claim("swapped", expected="proved")
def swapped(one: Subset, other: Subset):
    return other.size <= (other | one).size
"""


def proof(name, step):
    return PROOF.format(name=name, step=step)


@pytest.fixture
def last(tmp_path, monkeypatch):
    """The result of the last claim in a file."""
    monkeypatch.setattr(sys, "path", list(sys.path))

    def run(*parts):
        (tmp_path / "own.py").write_text(HEAD + "".join(parts))
        return decide(claims_in(str(tmp_path / "own.py"))[-1])

    return run


def test_the_prover_runs_only_when_a_proof_is_asked_for(last):
    assert last(GROWS.format(options="")).verdict == "bounded"
    found = record(last(AUTOMATIC))
    assert (found["verdict"], found["automatic"]) == ("proved", True)


@pytest.mark.parametrize("claim", ["grows", '"grows"'])
def test_a_proved_claim_is_a_fact(claim, last):
    step = f'proof.show("swap", proof.goal, proof.use({claim}, other, one))'
    found = record(last(AUTOMATIC, SWAPPED, proof("swapped", step)))
    assert (found["verdict"], found["uses"], found["automatic"]) == ("proved", ["grows"], False)


def test_the_prover_uses_earlier_claims_of_the_file(last):
    assert record(last(AUTOMATIC, SWAPPED))["uses"] == ["grows"]


def test_the_prover_does_without_an_earlier_claim_whose_proof_is_broken(last):
    result = last(AUTOMATIC, proof("grows", 'proof.show("trust me", proof.goal)'), SWAPPED)
    assert (result.verdict, record(result)["uses"]) == ("proved", [])


def test_an_earlier_claim_that_is_false_proves_nothing(last, monkeypatch):
    monkeypatch.setattr(prover, "WORK", 10_000)
    again = FALSE_PAST_THE_BOUND.replace("small", "again")
    assert last(FALSE_PAST_THE_BOUND, again).verdict == "bounded"


@pytest.mark.parametrize(
    ("used", "words"),
    [
        ("proof.use(grows, other, one)", "uses grows, which is not proved"),
        ("proof.use(swapped, one, other)", "uses swapped, which is not proved"),
        ('proof.use("minerr-symmetric", one, other)', "no earlier, proved claim"),
        ('proof.use("minerr-range", one, other)', "takes Segmentation, not Subset"),
        ('proof.use("subset-equality", one)', "a value for each of one, other"),
        ("grows", "proof.use(claim, ...)"),
    ],
)
def test_what_is_no_fact_is_refused(used, words, last):
    step = f'proof.show("swap", proof.goal, {used})'
    result = last(GROWS.format(options=""), SWAPPED, proof("swapped", step))
    assert not result.is_expected
    assert words in result.problem


def test_a_lemma_of_the_users_has_the_library(last):
    result = last("""
@lemma
def not_negative(proof, one: Segmentation, other: Segmentation):
    proof.assume(one.is_valid, other.is_valid, one.length == other.length)
    return proof.automatically("it is in range", minerr(one, other) >= 0)

@claim("mine")
def mine(reference, prediction):
    return minerr(prediction, reference) > -1

@mine.proof
def _(proof, reference, prediction):
    return proof.show("by the lemma", proof.goal, not_negative(prediction, reference))
""")
    assert {"not-negative", "minerr-range"} <= set(record(result)["lemmas"])


def test_a_failed_step_shows_values_that_defeat_it_and_a_lemma_that_would_help(last):
    result = last("""
@claim("mine")
def mine(reference, prediction):
    return minerr(prediction, reference) >= 0

@mine.proof
def _(proof, reference, prediction):
    return proof.show("it is obvious", proof.goal)
""")
    assert 'at "it is obvious"' in result.problem
    assert "Its goal: 0 <= minerr(prediction, reference)\n" in result.problem
    assert "  minerr(prediction, reference) = -1\n" in result.problem
    assert 'proof.use("minerr-range", reference, prediction)' in result.problem


def test_under_pytest_a_right_proof_passes_and_a_broken_one_fails(tmp_path):
    right = GROWS.format(options="") + proof("grows", 'proof.automatically("each", proof.goal)')
    broken = SWAPPED.replace(', expected="proved"', "") + proof(
        "swapped", 'proof.show("trust me", proof.goal)'
    )
    (tmp_path / "test_mine.py").write_text(HEAD + right + broken)
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", "test_mine.py"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert "1 failed, 1 passed" in printed
    assert "FAILED test_mine.py::swapped" in printed
    assert "the facts so far allow the goal to fail when" in printed


def test_every_kind_of_parameter_is_documented():
    page = (ROOT / "docs/guides/claims.md").read_text(encoding="utf-8")
    table = page[page.index("## Parameters") : page.index("## The automatic prover")]
    classes = [kind.__name__ for kind in _BY_TYPE if isinstance(kind, type)]
    names = {*inputs.__all__, *_BY_NAME, *classes, "Answers", "InformationSystem"}
    assert names <= set(re.findall(r"`(\w+)`", table))
    assert len(_BY_TYPE) == len(classes) + 2


def test_the_tutorial_shows_the_file_that_it_runs():
    page = (ROOT / "docs/tutorials/measure.md").read_text(encoding="utf-8")
    shown = "\n\n".join(re.findall(r"```python\n(.*?)```", page, re.DOTALL))
    source = (ROOT / "tests" / "examples" / "purity.py").read_text(encoding="utf-8")
    assert source.partition("\n\n")[2] == shown
