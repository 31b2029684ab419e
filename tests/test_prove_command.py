import contextlib
import io
import json
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut_proofs.claims import catalogue
from roughcut_proofs.cli import main
from roughcut_proofs.deciding import decide
from roughcut_proofs.kernel import solver
from roughcut_proofs.publishing.snippets import reproduction
from roughcut_proofs.verifier.cases import survey
from roughcut_proofs.verifier.claim import Origin, Verdict

TESTS = Path(__file__).parent
REFUTED = [claim for claim in catalogue.claims().values() if claim.expected is Verdict.REFUTED]


def roughcut(*arguments):
    return CliRunner().invoke(main, arguments, prog_name="roughcut")


def test_json_gives_verdict_scope_and_counterexample():
    result = roughcut(
        "prove", "--json", "lemma-1", "lemma-1-as-printed", "minerrc-k-is-relaxed-pairing"
    )
    proved, refuted, bounded = json.loads(result.stdout)["claims"]
    assert result.exit_code == 0
    assert (proved["verdict"], proved["counterexample"]) == ("proved", None)
    assert proved["assumptions"] == ["all_distinct(labels)"]
    assert "cuts-rise" in proved["lemmas"]
    assert refuted["counterexample"] == {
        "reference": [0, 1, 2],
        "prediction": [0, 2],
        "labels": ["x", "y"],
    }
    assert (refuted["smallest"], refuted["values"]) == (True, {"MINERR": 1, "MinLabErr": "50"})
    assert (bounded["verdict"], bounded["scope"]["max_segments"]) == ("bounded", 5)
    assert bounded["obstacle"]


@pytest.mark.parametrize("command", ["prove", "explain"])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [("lemma1", "lemma-1"), ("Equation 9", "equation-9"), ("sandwich", "approximation-sandwich")],
)
def test_unknown_id_gets_the_nearest(command, typed, meant):
    result = roughcut(command, typed)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"the nearest are {meant}" in result.stderr


def test_unexpected_verdict_exits_1(monkeypatch):
    wrong = replace(catalogue.claims()["minerr-symmetric"], expected=Verdict.PROVED)
    monkeypatch.setitem(catalogue.claims(), wrong.id, wrong)
    result = roughcut("prove", wrong.id)
    assert result.exit_code == 1
    assert "refuted  smallest case: 2 tokens  <- expected proved" in result.stdout


def test_solver_giving_up_exits_3(monkeypatch):
    monkeypatch.setattr(solver, "RESOURCES", 1)
    result = roughcut("prove", "minerr-range")
    assert result.exit_code == 3
    assert "unknown" in result.stdout


def test_explain_draws_the_counterexample():
    assert (
        "Smallest case: 2 tokens. Replayed without the solver.\n\n"
        "  token         0   1\n"
        "  reference   [ x | y ]\n"
        "  prediction  [ x   x ]    one best labelling\n"
        "                    ^ mislabelled\n\n"
        "  MINERR     1 token\n"
        "  MinLabErr  50 percent\n"
    ) in roughcut("explain", "lemma-1-as-printed").stdout


def test_explain_prints_that_ratios_are_assumed_defined():
    assert "alpha(classes, target) is defined" in roughcut("explain", "alpha-range").stdout


def test_explain_survives_a_terminal_without_greek():
    result = CliRunner(charset="ascii").invoke(main, ["explain", "alpha-range"])
    assert (result.exit_code, result.exception) == (0, None)


@pytest.mark.parametrize("claim", REFUTED, ids=lambda claim: claim.id)
def test_each_counterexample_reproduces_from_its_snippet(claim):
    case = survey(claim, claim.bounds.enumerated).counterexample or decide(claim).counterexample
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        exec(reproduction(claim, case), {})
    assert printed.getvalue().endswith("the claim holds: False\n")


def test_every_erratum_and_slip_has_a_repair():
    errata = [claim for claim in REFUTED if claim.origin is not Origin.OURS]
    assert errata
    assert [claim.id for claim in errata if not (claim.remedy or catalogue.repairs_of(claim))] == []
    repaired = {id for claim in catalogue.claims().values() for id in claim.repairs}
    assert repaired <= {claim.id for claim in REFUTED}


def test_scoring_loads_no_solver():
    program = (
        "import sys; from roughcut_proofs.cli import main\n"
        "main(['score', sys.argv[1]], standalone_mode=False)\n"
        "print(sorted({'z3', 'numba'} & set(sys.modules)))"
    )
    example = TESTS / "examples" / "arguments.conll"
    output = subprocess.check_output([sys.executable, "-c", program, example], text=True)
    assert output.endswith("[]\n")
