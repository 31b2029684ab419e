"""The functions of the checking benchmark: each bug is real and is found, and no alarm is false."""

import sys
from functools import partial
from pathlib import Path

import pytest

import roughcut_spec as spec
from roughcut_proofs import testing
from segmentation_cases import every_pair, in_spec

pytest.importorskip("numpy")
sys.path.insert(0, str(Path(__file__).resolve().parent / "benchmarks"))

from oracles import ORACLES
from planted import BUGS, CORRECT, PLAIN_AND_CORRECT
from searchers import fails

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="a signal ends the endless loop")

# The budget is wall-clock time: a large one keeps a busy machine from cutting a stage short.
check = partial(testing.check, store=None, budget=600, call_timeout=0.5)


def each(rewrites):
    return pytest.mark.parametrize("rewrite", rewrites, ids=lambda rewrite: rewrite.name)


@pytest.mark.parametrize("name", ORACLES)
def test_the_oracle_of_the_peers_is_the_spec(name):
    for tokens in range(1, 5):
        for pair in every_pair(tokens):
            assert ORACLES[name](*pair) == getattr(spec, name)(*in_spec(*pair))


@each(BUGS)
def test_a_bug_fails_on_its_known_input(rewrite):
    reference, prediction = in_spec(*rewrite.fails_on)
    assert spec.minerr(reference, prediction) >= 0  # The spec refuses an invalid pair.
    assert fails(rewrite.function, rewrite.against, *rewrite.fails_on, seconds=0.5)


@each(BUGS)
def test_a_bug_is_refuted(rewrite):
    result = check(rewrite.function, against=rewrite.against, max_tokens=5).to_dict()
    assert result["verdict"] == "refuted"
    found = result["counterexample"]
    pair = found["reference"], found["prediction"]
    assert fails(rewrite.function, rewrite.against, *pair, seconds=0.5)


@each(CORRECT)
def test_a_correct_rewrite_raises_no_alarm(rewrite):
    result = check(rewrite.function, against=rewrite.against, max_tokens=5, max_segments=3)
    assert result.verdict == "bounded"
    scope = result.to_dict()["scope"]
    assert scope["max_segments"] == (3 if rewrite in PLAIN_AND_CORRECT else None)
