"""Calls to Z3: seeded, limited, and each in a context of its own so that none affects another."""

import os
from typing import Any

import z3

from roughcut.core.interruption import z3_check

SECONDS = 60
RESOURCES = 200_000_000  # Z3's own count of work, which is the same on a slow machine.


class GaveUpError(Exception):
    """The solver answered neither yes nor no."""


def load(text: str) -> Any:
    solver = z3.Solver(ctx=z3.Context())
    seed = int(os.environ.get("ROUGHCUT_SOLVER_SEED", "0"))
    solver.set(timeout=1000 * SECONDS, rlimit=RESOURCES, random_seed=seed)
    solver.from_string(text)
    return solver


def is_satisfiable(solver: Any) -> bool:
    answer = z3_check(solver)
    if answer not in (z3.sat, z3.unsat):
        raise GaveUpError(f"the solver gave up ({solver.reason_unknown()})")
    return bool(answer == z3.sat)
