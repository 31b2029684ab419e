"""Assumptions with sample points that meet them: guesses are tried on these, and then proved."""

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from random import Random
from typing import Any

from roughcut_spec.vocabulary import all_of, implies

from ...kernel import theorems
from ...kernel.formulas import BOOL, INT, Node, is_function, variable, variables
from ...kernel.terms import lift, term
from ...tactics.automatic.solving import ARITHMETIC
from ...tactics.evaluating import evaluator
from ...tactics.facts import Fact, Facts, flattened, step
from ...tactics.loops.conjectures import equations_in
from ...tactics.patterns import is_operation, subterms
from ...tactics.samples import Bindings
from ...translator.linear import Sum
from .forms import FALSE, TRUE, ZERO, built, greater, implying, is_below, plus
from .refuting import Refuter

POINTS = 240
_SAMPLE = variable("#sample", INT)
_OPERATIONS: dict[str, Callable[..., Any]] = ARITHMETIC | {
    "/": lambda one, other: Fraction(one) / other if other else 0,
    "div": lambda one, other: one // other if other else 0,
    "and": lambda *each: all(each),
    "not": lambda holds: not holds,
    "ite": lambda holds, then, otherwise: then if holds else otherwise,
    "to_real": lambda number: number,
}


class Scope:
    """An inner scope adds a `position` to its outer one."""

    def __init__(
        self,
        refuter: Refuter,
        assumed: list[Node],
        points: list[Bindings],
        outer: "Scope | None" = None,
    ) -> None:
        self.refuter, self.rows, self.assumed, self.outer = refuter, refuter.rows, assumed, outer
        self.points = points if outer else [e | {_SAMPLE: n} for n, e in enumerate(points)]
        self.depth: int = outer.depth + 1 if outer else 0
        self.position = variable(f"#position-{self.depth}", INT)
        self.names = {self.position}  # The variables of which the outer scope knows nothing.
        self.values, self.guessed = cache(self._values), cache(self._guessed)
        self.under, self.between = cache(self._under), cache(self._between)

    def _under(self, size: Node) -> "Scope":
        """That of the terms of a word."""
        inner = self._between(ZERO, plus(size, -1))
        inner.assumed.append(is_below(inner.position, size))
        return inner

    def _between(self, low: Node, high: Node) -> "Scope":
        """Only the samples of its position lie between the bounds. Nothing is assumed of it."""
        inner, random = Scope(self.refuter, [*self.assumed], [], self), Random(0)
        spans = zip(self.points, self.values(low), self.values(high), strict=True)
        fitting = [(point, start, end) for point, start, end in spans if start <= end]
        for number in range(POINTS * bool(fitting)):
            point, start, end = fitting[number % len(fitting)]
            at = random.choice([start, end, *(random.randint(start, end) for _ in range(4))])
            inner.points.append(point | {inner.position: at})
        return inner

    def among(self, points: list[Bindings], names: set[Node]) -> "Scope":
        """That of a program's variables, of which nothing is assumed either."""
        inner = Scope(self.refuter, self.assumed, points, self)
        inner.names = names
        return inner

    def _values(self, node: Node) -> tuple[Any, ...]:
        if node.operator == "constant":
            return (node.value,) * len(self.points)
        if is_operation(node):
            return tuple(map(_OPERATIONS[node.operator], *map(self.values, node.arguments)))
        if node.operator == "variable":
            return tuple(point.get(node, 0) for point in self.points)
        tabled = self.rows.tabled(node)
        tables = (self.rows.tables[point[_SAMPLE]] for point in self.points)
        if found := self.rows.as_entry(node) or self.rows.as_rank(node):
            pairs = zip(tables, self.values(found[1]), strict=True)
            return tuple(table[tabled.arguments[0]](at) for table, at in pairs)
        evaluate, done = evaluator(tabled), dict[object, Any]()
        names = [_SAMPLE, *(each for each in variables(node) if not is_function(each))]
        keys = list(zip(*map(self.values, names), strict=True))
        for key, point, table in zip(keys, self.points, tables, strict=True):
            if key not in done:
                done[key] = evaluate(point | table)[0]
        return tuple(map(done.__getitem__, keys))

    def sample(self, goal: Node, most: Node) -> None:
        """Give values to the positions at which a goal is to hold, whatever they are."""
        random = Random(0)
        names = (each for each in subterms(goal) if each.operator == "variable")
        for name in [each for each in names if each.sort == INT and each not in self.points[0]]:
            for point, size in zip(self.points, self.values(most), strict=True):
                point[name] = random.randint(-1, random.choice([2, 5, size + 1]))

    def tabulated(self, function: Node) -> list[Callable[[int], Any]]:
        evaluate, tables = evaluator(self.rows.tabled(function)), self.rows.tables
        return [evaluate(point | tables[point[_SAMPLE]])[0] for point in self.points]

    def seems(self, condition: Node) -> bool:
        return all(self.values(condition))

    def equations(self, numbers: list[Node]) -> Iterator[Sum]:
        """Sums that seem to be 0: one for each number that those before it determine."""
        return equations_in(numbers, [*zip(*map(self.values, numbers), strict=True)])

    def _guessed(self, node: Node) -> Node:
        """Without the choices that all samples make alike. It is yet to be proved the same."""
        if node.sort == BOOL and len(seen := {*self.values(node)}) == 1:
            return TRUE if seen.pop() else FALSE
        for look, found in ("at", self.rows.as_entry(node)), ("rank", self.rows.as_rank(node)):
            if found:
                looked_up: Node = getattr(found[0], look)(self.guessed(found[1]))
                return looked_up
        if not (is_operation(node) and node.arguments):
            return node
        alike = (e for e in node.arguments[1:] if self.values(e) == self.values(node))
        if node.operator == "ite" and (branch := next(alike, None)):
            return self.guessed(branch)
        return built(node.operator, *map(self.guessed, node.arguments))

    def statement(self, goal: Node) -> Node:
        return lift(implies(all_of(*map(term, self.assumed)), term(goal)))

    def show(self, why: str, goal: Node, *facts: Facts) -> Fact:
        """A step in logic and linear arithmetic."""
        return step(
            self.refuter.owner, why, self.statement(goal), [*dict.fromkeys(flattened(facts))]
        )

    def prove(self, why: str, goal: Node, *facts: Facts, **how: Any) -> Fact:
        """A step for which words are read where it takes. `how` is for `Refuter.proof`."""
        return self.refuter.proof(why, self.statement(goal), [*flattened(facts)], **how)

    def induct(self, why: str, holds: Node, size: Node, facts: Sequence[Fact], **how: Any) -> Fact:
        """That it holds with the size for the next position. With no `how`, the facts suffice."""
        at, owner = self.under(size).position, self.refuter.owner
        statement = self.statement(implying(built("<=", at, greater(size, ZERO)), holds))
        base, grown = theorems.induction_goals(statement, at, ZERO)
        goals = [(grown, facts), (base, [each.instance({at: ZERO}) for each in facts])]
        late, early = (
            self.refuter.proof(why, goal, given, **how) if how else step(owner, why, goal, given)
            for goal, given in goals
        )
        theorem = theorems.by_induction(statement, at, ZERO, early.theorem, late.theorem)
        return Fact(theorem, early.lemmas | late.lemmas).instance({at: greater(size, ZERO)})
