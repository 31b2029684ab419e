"""The automatic prover, on claims of the benchmark that each need another of its parts."""

from pathlib import Path

import pytest

from roughcut_proofs.checking.own_claims import claims_in
from roughcut_proofs.claims.background import background
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.tactics import strategy
from roughcut_proofs.tactics.automatic import prover, search
from roughcut_proofs.verifier.proving import prove

FOLDER = Path(__file__).parents[1] / "benchmarks" / "new_measures"


@pytest.fixture
def alone(monkeypatch):
    """A claim of the benchmark, which may use none of the others."""
    monkeypatch.setattr(strategy, "large_cases", lambda _: [])  # Or the search would not start.

    def find(id):
        files = sorted(FOLDER.glob("*.py"))
        claim = next(each for file in files for each in claims_in(str(file)) if each.id == id)
        monkeypatch.setattr(claim, "background", background)
        return claim

    return find


@pytest.mark.parametrize(
    ("id", "needed"),
    [
        pytest.param("boundary-of-complement", None, id="objects one at a time"),
        pytest.param("hamming-triangle", None, id="counts term by term"),
        pytest.param("hamming-zero", None, id="a count of 0"),
        pytest.param("lengths-add-up", None, id="a sum that telescopes"),
        pytest.param("squares-exceed-length", None, id="a product inside a sum"),
        pytest.param("minerr-below-worst-for-each", None, id="a product as a sum"),
        pytest.param("worst-below-minerr", None, id="a maximum"),
        pytest.param("coefficients-in-order", None, id="ratios of counts"),
        pytest.param("windows-symmetric", None, id="windows of any width"),
        pytest.param("windows-zero-on-equal", "token-has-segment", id="an assumption on each term"),
        pytest.param("both-ways-triangle", "minerr-triangle", id="a claim in every order"),
        pytest.param("purity-f-range", "minerr-range", id="claims under algebra"),
        pytest.param("minerrc-share", "minerrc-keeps-a-token", id="a lemma"),
        pytest.param("labeller-share", "no-labelling-beats-fewest", id="labels"),
        pytest.param("segment-f-range", "sum-by-values", id="counts over two ranges"),
    ],
)
def test_true_claims_are_proved(id, needed, alone):
    evidence, _, always_has_a_value = prove(alone(id))
    assert always_has_a_value
    assert needed is None or needed in {lemma.name for lemma in evidence.lemmas}


@pytest.mark.parametrize("id", ["sizes-stay-near", "precision-is-not-tiny", "few-impure-segments"])
def test_claims_that_fail_only_at_large_sizes_are_not_proved(id, alone, monkeypatch):
    monkeypatch.setattr(prover, "WORK", 10_000)
    with pytest.raises(NotProvedError, match="the automatic prover found no proof"):
        prove(alone(id))


def test_a_wrong_suggestion_proves_nothing(alone, monkeypatch):
    def wishful(self, hypotheses, watched=()):
        return None

    monkeypatch.setattr(search.Search, "model", wishful)
    monkeypatch.setattr(search.Search, "contradiction", lambda *_: search.Contradiction([], []))
    with pytest.raises(NotProvedError, match="does not follow"):
        prove(alone("sizes-stay-near"))


def test_the_search_stops_at_its_limit_of_work(alone, monkeypatch):
    monkeypatch.setattr(prover, "WORK", 100)
    with pytest.raises(NotProvedError, match="limit of work"):
        prove(alone("hamming-triangle"))


def test_a_proof_keeps_only_what_it_needs_and_is_the_same_each_time(alone):
    once, again = (prove(alone("both-ways-triangle"))[0].theorem for _ in range(2))
    assert [each.formula for each in once.premises] == [each.formula for each in again.premises]
    assert len(once.premises) <= 4
