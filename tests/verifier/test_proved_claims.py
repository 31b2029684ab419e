"""Second opinions on what is proved: the search for counterexamples, and the public functions."""

import pytest

from roughcut import sweeps
from roughcut.measures import pair, residual
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.deciding import decide
from roughcut_proofs.kernel import solver
from roughcut_proofs.publishing.records import record, table
from roughcut_proofs.verifier.cases import survey
from roughcut_proofs.verifier.claim import Bounds, Verdict
from roughcut_proofs.verifier.search import failing, search
from roughcut_spec.vocabulary.rows import UnknownSizeError

PROVED = {id: claim for id, claim in claims().items() if claim.expected is Verdict.PROVED}


def disagreement(claim):
    """A counterexample, from the widest search that the solver finishes. One must finish."""
    for size, segments in (3, 2), (2, 1), (1, 1):
        try:
            return search(claim, Bounds(searched=size, segments=segments), failing).case
        except solver.GaveUpError:
            continue
        except UnknownSizeError:  # A range depends on a number, so no query covers it.
            return survey(claim, claim.bounds.enumerated + 1).counterexample
    raise AssertionError("the solver gave up at every size")


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(solver, "RESOURCES", 300_000)


@pytest.mark.usefixtures("impatient")
@pytest.mark.parametrize("claim", PROVED.values(), ids=PROVED)
def test_the_search_refutes_no_proved_claim(claim):
    assert disagreement(claim) is None


@pytest.mark.usefixtures("impatient")
def test_that_search_can_refute():
    assert disagreement(claims()["minerr-symmetric"])


def test_a_public_function_wired_to_another_loop_is_not_proved(monkeypatch):
    monkeypatch.setattr(residual, "minerr_sweep", sweeps.minerrc_sweep)
    result = decide(claims()["impl-minerr"])
    assert result.verdict == "unknown"
    assert "roughcut.minerr gives 1 on its plain path" in result.problem


def test_nor_is_one_that_is_wrong_only_when_compiled(monkeypatch):
    pytest.importorskip("numba")
    monkeypatch.setattr(pair, "compiled", lambda loop: lambda *rows: loop(*rows) + len(rows) - 1)
    assert "on its compiled path" in decide(claims()["impl-minerr"]).problem


def test_a_claim_on_code_says_which_file_it_read():
    lines = [line for line, _ in table([record(decide(claims()["impl-validation"]))])]
    assert f"The code was read from {sweeps.__file__}" in lines
