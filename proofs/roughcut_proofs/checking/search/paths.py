"""Every path through some code, for given numbers of segments and any number of tokens.

The code runs on shadows. For each condition that held, the solver is asked for cuts on which the
earlier ones hold and it does not; those cuts are run in turn, until no new path is left.
"""

from collections import deque
from collections.abc import Callable, Iterator
from itertools import pairwise
from typing import Any

import z3

from .domains import Instance
from .shadows import Formulas, Shadow, Trace

MILLISECONDS_A_QUERY = 5_000
MOST_TOKENS_UNMODELLED = 10**15
"""Floats and machine integers fail somewhere past this, which is true but tells nobody much."""


class Explorer:
    def __init__(
        self,
        segments: dict[str, int],
        *,
        has_position: bool,
        is_modelled: bool,
        on_lapse: Callable[[str], None],
    ) -> None:
        self.segments = segments
        self.formulas = Formulas()
        self.on_lapse = on_lapse
        inner = (f"{side}{n}" for side, count in segments.items() for n in range(1, count))
        names = ["size", *inner, *["position"] * has_position]
        self.unknowns = {name: z3.Int(name, self.formulas.context) for name in names}
        self.numbers = {name: self.formulas.add(each) for name, each in self.unknowns.items()}
        self.solver = z3.SimpleSolver(ctx=self.formulas.context)
        # Left to itself, Z3 would swallow Ctrl-C and answer that it cannot tell.
        self.solver.set(timeout=MILLISECONDS_A_QUERY, random_seed=0, ctrl_c=False)
        for cuts in self._sides(self.unknowns).values():
            self.solver.add(*(earlier < later for earlier, later in pairwise(cuts)))
        if has_position:
            self.solver.add(
                self.unknowns["position"] >= 0, self.unknowns["position"] <= self.unknowns["size"]
            )
        if not is_modelled:
            self.solver.add(self.unknowns["size"] <= MOST_TOKENS_UNMODELLED)

    def _sides(self, values: dict[str, Any]) -> dict[str, list[Any]]:
        return {
            side: [0, *(values[f"{side}{n}"] for n in range(1, count)), values["size"]]
            for side, count in self.segments.items()
        }

    def paths(self, run: Callable[[Instance, Trace], None]) -> Iterator[None]:
        """Call `run` on an instance of shadows for each path, yielding between solver calls."""
        longest = 40 + 10 * sum(self.segments.values()) ** 2
        pending = deque([(self._solution(), list[int]())])
        while pending:
            values, promised = pending.popleft()
            if values is None:
                continue
            trace = Trace(self.formulas, longest)
            shadows = {name: Shadow(values[name], n, trace) for name, n in self.numbers.items()}
            loose: Instance = {
                name: shadows[name] for name in ("size", "position") if name in shadows
            }
            try:
                run({**loose, **self._sides(shadows)}, trace)
            finally:
                trace.is_over = True
            yield
            taken = list(trace.conditions)
            if taken[: len(promised)] != promised:
                self.on_lapse("the code did not take the path that the solver foresaw")
                continue
            self.solver.push()
            for index, condition in enumerate(taken):
                if index >= len(promised):
                    opposite = self.formulas.opposite(condition)
                    pending.append((self._solution(opposite), [*taken[:index], opposite]))
                    yield
                self._assert(condition)
            self.solver.pop()
            yield

    # These call Z3 directly, since its wrapper's checks would cost more than the solver does.
    def _assert(self, condition: int) -> None:
        formula = self.formulas.built[condition]
        z3.Z3_solver_assert(self.formulas.context.ctx, self.solver.solver, formula.ast)

    def _solution(self, *conditions: int) -> dict[str, int] | None:
        self.solver.push()
        for condition in conditions:
            self._assert(condition)
        answer, values = z3.Z3_solver_check(self.formulas.context.ctx, self.solver.solver), None
        if answer == z3.Z3_L_TRUE:
            values = self._values(self.solver.model())
        elif answer != z3.Z3_L_FALSE:
            self.on_lapse("the solver could not tell whether a path can be taken")
        self.solver.pop()
        return values

    def _values(self, model: Any) -> dict[str, int]:
        context, value, values = self.formulas.context.ctx, (z3.Ast * 1)(), {}
        for name, unknown in self.unknowns.items():
            if not z3.Z3_model_eval(context, model.model, unknown.ast, True, value):
                raise z3.Z3Exception(f"the model has no value for {name}")
            values[name] = int(z3.Z3_get_numeral_string(context, value[0]))
        return values
