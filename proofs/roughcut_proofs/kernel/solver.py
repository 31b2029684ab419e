"""Calls to Z3: seeded, limited, and each in a context of its own so that none affects another."""

import os
from contextlib import suppress
from typing import Any

import z3

from roughcut.core.interruption import z3_check

SECONDS = 60
RESOURCES = 200_000_000  # Z3's own count of work, which is the same on a slow machine.
QUICK_RESOURCES = 20_000_000

# Without its heavy nonlinear methods, Z3 settles ratios of small counts case by case.
_QUICK = {"relevancy": 0} | {f"arith.nl.{method}": False for method in ("grobner", "horner", "nra")}

# A context takes 17 MB, and getting that from the system each time would cost more than most
# questions do. Once glibc has freed a block of this size, it keeps smaller ones for reuse.
bytes(31 * 2**20)


class GaveUpError(Exception):
    """The solver answered neither yes nor no."""


def load(text: str, *, quick: bool = False, seconds: float | None = None) -> Any:
    """A quick solver is several times as fast on most questions, and gives up on the others."""
    solver = (z3.SimpleSolver if quick else z3.Solver)(ctx=z3.Context())
    seed = int(os.environ.get("ROUGHCUT_SOLVER_SEED", "0"))
    solver.set(timeout=int(1000 * (seconds or SECONDS)), rlimit=RESOURCES, random_seed=seed)
    if quick:
        solver.set(rlimit=min(RESOURCES, QUICK_RESOURCES), **_QUICK)
    solver.from_string(text)
    return solver


def is_satisfiable(solver: Any) -> bool:
    answer = z3_check(solver)
    if answer not in (z3.sat, z3.unsat):
        raise GaveUpError(f"the solver gave up ({solver.reason_unknown()})")
    return bool(answer == z3.sat)


def has_model(text: str, *, nonlinear: bool) -> bool:
    if not nonlinear:
        with suppress(GaveUpError):
            return is_satisfiable(load(text, quick=True))
    return is_satisfiable(load(text))
