"""Solve problems within a time limit: tiny ones by listing their selections, and the rest by Z3.

Calls to Z3 are seeded and limited, and every model is replayed on plain values.
"""

import math
import re
import time
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property, lru_cache
from itertools import product
from typing import Any

from ..core.interruption import z3_check
from .problems import Problem, Selection, names

ENUMERATE_UP_TO = 512
"""Selections, before the rules strike any out. A call to Z3 costs more than listing these."""

RESOURCES = 200_000_000
"""For one call, in Z3's own count of work, which is the same on a slow machine."""

_REMEMBERED = 256
_SELECTED = re.compile(r"\(define-fun o([0-9]+) \(\) Bool\s+true\)")


class GaveUpError(Exception):
    """A question about constraints was left open: nothing is known of its answer."""


class Solver:
    """Every method may raise `GaveUpError`. All share the seconds, which run only while they do."""

    def __init__(self, seconds: float, resources: int = RESOURCES) -> None:
        self._seconds, self._resources = seconds, resources
        self._enumerated = lru_cache(_REMEMBERED)(self._enumerate)
        # Several measures often ask the same thing of a component.
        self._optimised = lru_cache(_REMEMBERED)(self._optimise)

    def cheapest(
        self, problem: Problem, costs: Sequence[int], barred: frozenset[int] = frozenset()
    ) -> Selection | None:
        """The least sum of `costs` without the `barred` options. None if nothing is allowed."""
        if not _is_tiny(problem):
            return self._optimised(problem, problem.simplified(costs), barred)
        allowed = filter(barred.isdisjoint, self._enumerated(problem))
        return min(allowed, key=lambda each: sum(map(costs.__getitem__, each)), default=None)

    def every(self, problem: Problem) -> Iterator[Selection]:
        if _is_tiny(problem):
            yield from self._enumerated(problem)
            return
        solver = self._loaded("SimpleSolver", problem.statements())
        while selection := self._solution(solver, problem):
            yield selection
            solver.from_string(f"(assert (not (and {names(selection)})))")

    def contradiction(self, problem: Problem) -> tuple[list[int], bool]:
        """Constraints that allow nothing, and whether each was shown to be needed for that."""
        suspects = sorted({index for _, _, index, _ in problem.rules if index is not None})
        declarations = [f"(declare-const c{index} Bool)" for index in suspects]
        solver = self._loaded("SimpleSolver", [*declarations, *problem.statements(switched=True)])
        needed: list[int] = []
        while suspects:
            try:
                if self._solution(solver, problem, dict.fromkeys([*needed, *suspects[:-1]])):
                    needed.append(suspects.pop())
                else:
                    core = {switch.decl().name() for switch in solver.unsat_core()}
                    suspects = [each for each in suspects[:-1] if f"c{each}" in core]
            except GaveUpError:
                return sorted([*needed, *suspects]), False
        return sorted(needed), True

    def _enumerate(self, problem: Problem) -> list[Selection]:
        with self._spending():
            return list(filter(problem.allows, product(*problem.groups)))

    def _optimise(
        self, problem: Problem, costs: tuple[int, ...], barred: frozenset[int]
    ) -> Selection | None:
        z3, _ = self._z3
        with self._spending():
            bars = f"(assert (not (or false {names(sorted(barred))})))"
            penalties = [
                f"(assert-soft (not o{option}) :weight {cost})"
                for option, cost in enumerate(costs)
                if cost
            ]
            optimiser = self._loaded("Optimize", [*problem.statements(), bars, *penalties])
            optimiser.set("maxres.hill_climb", False)  # It about doubles the time here.
        selection = self._solution(optimiser, problem)
        if selection and not barred.isdisjoint(selection):
            raise GaveUpError("the solver's answer goes against a decision")
        if selection and penalties:
            least_possible = z3.OptimizeObjective(optimiser, 0, False).lower().as_long()
            if least_possible != sum(costs[option] for option in selection):
                raise GaveUpError("the solver did not show that its answer is the best")
        return selection

    @cached_property
    def _z3(self) -> tuple[Any, Any]:
        """With a context of our own, so that a caller's use of Z3 changes no answer."""
        import z3

        return z3, z3.Context()

    def _loaded(self, kind: str, statements: Iterable[str]) -> Any:
        z3, context = self._z3
        solver = getattr(z3, kind)(ctx=context)
        solver.from_string("\n".join(statements))
        return solver

    def _solution(
        self, solver: Any, problem: Problem, among: Collection[int] | None = None
    ) -> Selection | None:
        """One that meets every constraint, or those `among` the switched ones."""
        z3, context = self._z3
        with self._spending() as milliseconds:
            solver.set(timeout=milliseconds, rlimit=self._resources, random_seed=0)
            try:
                answer = z3_check(solver, *(z3.Bool(f"c{each}", context) for each in among or ()))
            except z3.Z3Exception as error:  # The optimiser may meet a limit this way.
                raise GaveUpError(f"the solver gave up ({error})") from None
        if answer == z3.unsat:
            return None
        if answer != z3.sat:
            raise GaveUpError(f"the solver gave up ({solver.reason_unknown()})")
        selection = tuple(sorted(map(int, _SELECTED.findall(solver.model().sexpr()))))
        is_one_of_each = len(selection) == len(problem.groups) and all(
            map(range.__contains__, problem.groups, selection)
        )
        if not (is_one_of_each and problem.allows(selection, among)):
            raise GaveUpError("the solver's answer does not meet the constraints")
        return selection

    @contextmanager
    def _spending(self) -> Iterator[int]:
        """Yields the milliseconds that are left."""
        if self._seconds <= 0:
            raise GaveUpError("the time ran out")
        start = time.monotonic()
        try:
            yield math.ceil(1000 * self._seconds)
        finally:
            self._seconds -= time.monotonic() - start


def _is_tiny(problem: Problem) -> bool:
    return math.prod(map(len, problem.groups)) <= ENUMERATE_UP_TO
