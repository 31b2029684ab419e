"""The only place where theorems are made.

A theorem is a formula that is true for all values of its variables, and whatever value an
undefined expression (a ratio over zero, the minimum of nothing) is given.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

from roughcut_spec.vocabulary import all_of, implies

from .formulas import BOOL, INT, Node, make, substitute, variables
from .schemas import schema
from .smtlib import script
from .solver import has_model
from .terms import lift, term


class NotProvedError(Exception):
    """A rule did not apply. That does not make the formula false."""


@dataclass(frozen=True, eq=False, init=False, repr=False, slots=True)
class Theorem:
    formula: Node
    rule: str
    premises: tuple["Theorem", ...]
    given: tuple[Node, ...]  # What else the rule was given, so that a certificate can repeat it.

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("theorems come only from the kernel's rules")

    def __init_subclass__(cls) -> NoReturn:
        raise TypeError("theorems come only from the kernel's rules")


def _theorem(formula: Node, rule: str, *premises: Theorem, given: tuple[Node, ...] = ()) -> Theorem:
    if formula.sort != BOOL or formula.loose:
        raise TypeError("a theorem is a closed condition")
    theorem = object.__new__(Theorem)
    for field, value in zip(Theorem.__slots__, (formula, rule, premises, given), strict=True):
        object.__setattr__(theorem, field, value)
    return theorem


def formula_of(theorem: Theorem) -> Node:
    if type(theorem) is not Theorem:
        raise TypeError(f"expected a theorem, got {theorem!r}")
    return theorem.formula


def by_definition(word: Node, point: Node) -> Theorem:
    """A word has its defining property, at any point."""
    if word.loose or point.loose:
        raise TypeError("a bound variable has escaped its binder")
    return _theorem(schema(word, point), "definition", given=(word, point))


def by_solver(goal: Node, premises: Sequence[Theorem], *, nonlinear: bool = False) -> Theorem:
    """The goal holds if Z3 finds that its negation contradicts the premises."""
    premises = tuple(premises)
    obligation = script([*map(formula_of, premises), make("not", goal)], nonlinear=nonlinear)
    if has_model(obligation.text, nonlinear=nonlinear):
        raise NotProvedError("it does not follow from the facts given")
    return _theorem(goal, "algebra" if nonlinear else "solver", *premises)


def by_instantiation(theorem: Theorem, values: Mapping[Node, Node]) -> Theorem:
    """What holds for all values of some variables holds for particular ones."""
    values = dict(values)
    given = tuple(node for pair in values.items() for node in pair)
    return _theorem(substitute(formula_of(theorem), values), "instantiation", theorem, given=given)


def induction_goals(statement: Node, counter: Node, start: Node) -> tuple[Node, Node]:
    """The base case and the step that together show `statement` for `counter >= start`."""
    if counter.sort != INT or counter in variables(start):
        raise TypeError("induction is on an integer variable, from a start that does not hold it")
    following = substitute(statement, {counter: lift(term(counter) + 1)})
    hypothesis = all_of(term(start) <= term(counter), term(statement))
    step = implies(hypothesis, term(following))
    return substitute(statement, {counter: start}), lift(step)


def by_induction(
    statement: Node, counter: Node, start: Node, base: Theorem, step: Theorem
) -> Theorem:
    if (formula_of(base), formula_of(step)) != induction_goals(statement, counter, start):
        raise NotProvedError("the base case or the step is not the one that induction needs")
    conclusion = implies(term(start) <= term(counter), term(statement))
    return _theorem(lift(conclusion), "induction", base, step, given=(statement, counter, start))


def descent_goal(statement: Node, measure: Node, cases: Sequence[Mapping[Node, Node]]) -> Node:
    """That `statement` holds if it does in those of the cases that have a lower measure."""
    if measure.sort != INT:
        raise TypeError("a measure is an integer")
    hypotheses = []
    for values in cases:
        size, holds = (term(substitute(each, values)) for each in (measure, statement))
        hypotheses.append(implies(all_of(0 <= size, size < term(measure)), holds))
    return lift(implies(all_of(*hypotheses), term(statement)))


def by_descent(
    statement: Node, measure: Node, names: Sequence[Node], cases: Sequence[Node], step: Theorem
) -> Theorem:
    """Induction on a measure. `cases` gives values to the variables `names`, case after case.

    A counterexample would lead to others without end, each of a lower measure that is not negative.
    """
    names, cases = tuple(names), tuple(cases)
    starts = range(0, len(cases), len(names))
    values = [dict(zip(names, cases[at : at + len(names)], strict=True)) for at in starts]
    if not cases or formula_of(step) is not descent_goal(statement, measure, values):
        raise NotProvedError("the step is not the one that induction on this measure needs")
    given = statement, measure, lift(len(names)), *names, *cases
    return _theorem(statement, "descent", step, given=given)
