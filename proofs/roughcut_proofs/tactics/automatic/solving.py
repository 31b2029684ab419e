"""A solver that takes formulas one at a time, and reads them as the kernel does."""

import operator
from collections.abc import Callable, Hashable, Iterable, Sequence
from fractions import Fraction
from functools import cache
from typing import Any

import z3

from roughcut.core.interruption import z3_check

from ...kernel.formulas import ARROW, BOOL, INT, REAL, Node, outline
from ...kernel.smtlib import is_nonlinear, parts
from ...kernel.solver import GaveUpError
from ..patterns import is_operation

RESOURCES = 20_000_000
"""Z3's own count of work for one question, which is the same on a slow machine."""
MILLISECONDS = 4000
"""Far more than that takes. Now and then Z3 works without counting."""

ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "=": operator.eq,
    "<": operator.lt,
    "<=": operator.le,
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "div": operator.floordiv,
}
_LOGIC = {"div": operator.truediv, "and": z3.And, "not": z3.Not, "ite": z3.If, "to_real": z3.ToReal}


@cache
def is_opaque(node: Node) -> bool:
    """Whether the linear solver knows no more of it than that equal parts give equal values."""
    return not is_operation(node) or is_nonlinear(node)


def symbol_of(node: Node) -> Hashable:
    if node.operator == "lambda":
        return outline(node)[0]
    return (node.operator, node.sort, *(a.sort for a in node.arguments)) if node.arguments else node


class Translation:
    """Formulas as Z3's expressions, in one context."""

    def __init__(self, context: Any, *, nonlinear: bool = False) -> None:
        self.context, self.nonlinear = context, nonlinear
        self._expressions: dict[Node, Any] = {}
        self._symbols: dict[Hashable, Any] = {}
        self._sorts = {
            INT: z3.IntSort(context),
            REAL: z3.RealSort(context),
            BOOL: z3.BoolSort(context),
            ARROW: z3.DeclareSort("Function", context),
        }

    def __call__(self, node: Node) -> Any:
        if node not in self._expressions:
            self._expressions[node] = self._built(node, [self(part) for part in parts(node)])
        return self._expressions[node]

    def _built(self, node: Node, operands: list[Any]) -> Any:
        if node.operator == "constant":
            literal = {INT: z3.IntVal, REAL: z3.RealVal, BOOL: z3.BoolVal}[node.sort]
            return literal(node.value, self.context)
        if is_operation(node) and (self.nonlinear or not is_nonlinear(node)):
            return (_LOGIC.get(node.operator) or ARITHMETIC[node.operator])(*operands)
        key = symbol_of(node)
        if key not in self._symbols:
            sorts = [self._sorts.get(n.sort, self._sorts[ARROW]) for n in (*parts(node), node)]
            self._symbols[key] = z3.Function(f"s{len(self._symbols)}", *sorts)
        return self._symbols[key](*operands)


def new_solver(context: Any, resources: int = RESOURCES) -> Any:
    solver = z3.SimpleSolver(ctx=context)
    # Z3's older arithmetic is many times as quick where integers meet ratios.
    solver.set(rlimit=resources, timeout=MILLISECONDS, **{"arith.solver": 2})
    return solver


def is_satisfiable(solver: Any, assumptions: Iterable[Any] = ()) -> bool:
    answer = z3_check(solver, *assumptions)
    if answer == z3.unknown:
        raise GaveUpError(f"the solver gave up ({solver.reason_unknown()})")
    return bool(answer == z3.sat)


def resources_used(solver: Any) -> int:
    counts = solver.statistics()
    return int(counts.get_key_value("rlimit count")) if "rlimit count" in counts.keys() else 0  # noqa: SIM118


def plain(value: Any) -> bool | int | Fraction:
    """A value of a model. An irrational one is rounded, which is enough to guide a search."""
    if z3.is_bool(value):
        return bool(z3.is_true(value))
    if z3.is_algebraic_value(value):
        value = value.approx(12)
    return Fraction(value.as_string()) if value.is_real() else int(value.as_string())


def needed(translation: Translation, formulas: Sequence[Node]) -> list[Node]:
    """Of contradictory formulas, some that still are, with none to spare. The earliest go first."""
    solver = new_solver(translation.context)
    switches = {f: z3.Bool(f"use{n}", translation.context) for n, f in enumerate(formulas)}
    for formula, switch in switches.items():
        solver.add(z3.Implies(switch, translation(formula)))
    kept = list(switches)
    for spare in [None, *formulas]:
        if spare is None or spare in kept:
            rest = [formula for formula in kept if formula is not spare]
            if not is_satisfiable(solver, [switches[formula] for formula in rest]):
                core = {switch.get_id() for switch in solver.unsat_core()}
                kept = [formula for formula in rest if switches[formula].get_id() in core]
    return kept
