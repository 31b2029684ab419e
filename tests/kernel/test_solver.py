"""The settings that each question to Z3 gets."""

import pytest
import z3

from roughcut_proofs.kernel import solver


@pytest.mark.parametrize("ask", [solver.at_a_glance, solver.load])
@pytest.mark.parametrize("seed", [None, 7])
def test_every_solver_takes_the_seed(ask, seed, monkeypatch):
    settings = {}
    monkeypatch.setattr(z3.Solver, "set", lambda _, **given: settings.update(given))
    monkeypatch.delenv("ROUGHCUT_SOLVER_SEED", raising=False)
    if seed:
        monkeypatch.setenv("ROUGHCUT_SOLVER_SEED", str(seed))
    ask("(assert true)")
    assert settings["random_seed"] == (seed or 0)
