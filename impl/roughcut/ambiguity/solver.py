"""The calls to Z3: seeded, limited, and with every model replayed on plain values.

Problems go in as SMT-LIB text, which is far quicker than building terms one by one. The text
holds only numbers and names of our own.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Any

import z3

from ..core.interruption import z3_check
from .budget import Budget, GaveUpError
from .problems import Problem, Selection

_SEED = 0
_SELECTED = re.compile(r"\(define-fun o([0-9]+) \(\) Bool\s+true\)")


class Solver:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._context = z3.Context()  # So that a caller's own use of Z3 changes no answer.

    def cheapest(
        self, problem: Problem, costs: Sequence[int], barred: Collection[int]
    ) -> Selection | None:
        """No cost may be negative."""
        with self._budget.spending():
            optimiser = z3.Optimize(ctx=self._context)
            optimiser.set("maxres.hill_climb", False)  # It about doubles the time here.
            penalties = [
                f"(assert-soft (not o{option}) :weight {cost})"
                for option, cost in enumerate(costs)
                if cost
            ]
            bars = f"(assert (not {_any(sorted(barred))}))"
            optimiser.from_string("\n".join([*_statements(problem), bars, *penalties]))
        if not self._is_satisfiable(optimiser):
            return None
        selection = _replayed(optimiser, problem)
        if any(option in barred for option in selection):
            raise GaveUpError("the solver's answer goes against a decision")
        if penalties:
            least_possible = z3.OptimizeObjective(optimiser, 0, False).lower().as_long()
            if least_possible != sum(costs[option] for option in selection):
                raise GaveUpError("the solver did not show that its answer is the best")
        return selection

    def every(self, problem: Problem) -> Iterator[Selection]:
        solver = self._loaded(_statements(problem))
        while self._is_satisfiable(solver):
            selection = _replayed(solver, problem)
            yield selection
            solver.from_string(f"(assert (not (and {_names(selection)})))")

    def contradiction(self, problem: Problem) -> tuple[list[int], bool]:
        """For a problem known to allow nothing. Drops each constraint that it can do without."""
        suspects = sorted({index for _, _, index, _ in problem.rules if index is not None})
        switches = {index: z3.Bool(f"c{index}", self._context) for index in suspects}
        declarations = [f"(declare-const c{index} Bool)" for index in suspects]
        solver = self._loaded([*declarations, *_statements(problem, switched=True)])
        needed: list[int] = []
        while suspects:
            others = [*needed, *suspects[:-1]]
            try:
                if self._is_satisfiable(solver, [switches[index] for index in others]):
                    _replayed(solver, problem, among=set(others))
                    needed.append(suspects.pop())
                else:
                    core = {switch.get_id() for switch in solver.unsat_core()}
                    suspects = [each for each in suspects[:-1] if switches[each].get_id() in core]
            except GaveUpError:
                return sorted([*needed, *suspects]), False
        return sorted(needed), True

    def _loaded(self, statements: Iterable[str]) -> Any:
        solver = z3.SimpleSolver(ctx=self._context)
        solver.from_string("\n".join(statements))
        return solver

    def _is_satisfiable(self, solver: Any, assumptions: Sequence[Any] = ()) -> bool:
        with self._budget.spending() as milliseconds:
            solver.set(timeout=milliseconds, rlimit=self._budget.resources, random_seed=_SEED)
            try:
                answer = z3_check(solver, *assumptions)
            except z3.Z3Exception as error:  # The optimiser may meet a limit this way.
                raise GaveUpError(f"the solver gave up ({error})") from None
        if answer == z3.unknown:
            raise GaveUpError(f"the solver gave up ({solver.reason_unknown()})")
        return bool(answer == z3.sat)


def _statements(problem: Problem, *, switched: bool = False) -> Iterator[str]:
    """With `switched`, a constraint holds only if its own variable is assumed."""
    for option in range(problem.size):
        yield f"(declare-const o{option} Bool)"
    for group in problem.groups:
        yield f"(assert {_any(group)}) (assert ((_ at-most 1) {_names(group)}))"
    for premises, conclusions, constraint, _ in problem.rules:
        rule = f"(=> {_any(premises)} {_any(conclusions)})"
        is_optional = switched and constraint is not None
        yield f"(assert (=> c{constraint} {rule}))" if is_optional else f"(assert {rule})"


def _names(options: Iterable[int]) -> str:
    return " ".join(f"o{option}" for option in options)


def _any(options: Iterable[int]) -> str:
    return f"(or false {_names(options)})"


def _replayed(solver: Any, problem: Problem, among: Collection[int] | None = None) -> Selection:
    selection = tuple(sorted(map(int, _SELECTED.findall(solver.model().sexpr()))))
    if not (problem.is_selection(selection) and problem.allows(selection, among)):
        raise GaveUpError("the solver's answer does not meet the constraints")
    return selection
