"""Calls to Z3: seeded, limited, and such that none affects the answer to another."""

import os
import threading
from contextlib import suppress
from functools import cache
from typing import Any

import z3

from roughcut.core.interruption import z3_check

SECONDS = 60
RESOURCES = 200_000_000  # Z3's own count of work, which is the same on a slow machine.
QUICK_RESOURCES = 20_000_000
GLANCE_RESOURCES = 300_000  # So little that Ctrl-C can wait.

# Without its heavy nonlinear methods, Z3 settles ratios of small counts case by case.
_QUICK = {"relevancy": 0} | {f"arith.nl.{method}": False for method in ("grobner", "horner", "nra")}

# A context takes 17 MB, and getting that from the system each time would cost more than most
# questions do. Once glibc has freed a block of this size, it keeps smaller ones for reuse.
bytes(31 * 2**20)


class GaveUpError(Exception):
    """The solver answered neither yes nor no."""


def _seed() -> int:
    return int(os.environ.get("ROUGHCUT_SOLVER_SEED", "0"))


def load(
    text: str, *, quick: bool = False, seconds: float | None = None, context: Any = None
) -> Any:
    """A quick solver is several times as fast on most questions, and gives up on the others."""
    solver = (z3.SimpleSolver if quick else z3.Solver)(ctx=context or z3.Context())
    solver.set(timeout=int(1000 * (seconds or SECONDS)), rlimit=RESOURCES, random_seed=_seed())
    if quick:
        solver.set(rlimit=min(RESOURCES, QUICK_RESOURCES), **_QUICK)
    solver.from_string(text)
    return solver


def is_satisfiable(solver: Any) -> bool:
    answer = z3_check(solver)
    if answer not in (z3.sat, z3.unsat):
        raise GaveUpError(f"the solver gave up ({solver.reason_unknown()})")
    return bool(answer == z3.sat)


def at_a_glance(text: str) -> bool | None:
    """Whether it has a model, if that is easy. To make a context would take longer than to tell."""
    solver = z3.SimpleSolver(ctx=_context_of(threading.get_ident()))
    solver.set(rlimit=min(RESOURCES, GLANCE_RESOURCES), ctrl_c=False, random_seed=_seed(), **_QUICK)
    solver.from_string(text)
    answer = solver.check()
    return None if answer == z3.unknown else bool(answer == z3.sat)


@cache
def _context_of(thread: int) -> Any:
    return z3.Context()


def has_model(text: str, *, nonlinear: bool) -> bool:
    if not nonlinear:
        if (answer := at_a_glance(text)) is not None:
            return answer
        with suppress(GaveUpError):
            return is_satisfiable(load(text, quick=True))
    return is_satisfiable(load(text))
