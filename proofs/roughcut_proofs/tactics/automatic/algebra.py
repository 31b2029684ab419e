"""Products and ratios of unknowns, which the search otherwise treats as opaque.

The comparisons that hold in a model are read as polynomials in real variables, where the solver
is complete. If they cannot all hold, that is a lemma of algebra.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from fractions import Fraction
from functools import cache, partial
from itertools import combinations
from typing import Any

import z3

from roughcut.core.interruption import z3_check
from roughcut_spec.vocabulary import all_of, any_of, negate

from ...kernel.formulas import (
    BOOL,
    INT,
    REAL,
    Node,
    constant,
    make,
    substitute,
    variable,
    variables,
)
from ...kernel.smtlib import is_nonlinear
from ...kernel.terms import lift, term
from ..facts import Fact, step
from ..patterns import is_operation, quantities, subterms
from .linear import as_integer
from .models import Model
from .search import Attempt, Suggestion
from .solving import MILLISECONDS, Translation, plain

RESOURCES = 400_000
"""For one question. Algebra that takes more would be slow in the kernel too."""


@dataclass(frozen=True)
class Review:
    """A lemma that rules the model out; or else values for its terms that algebra allows."""

    lemmas: list[Suggestion]
    values: dict[Node, Fraction]


class Detail(IntEnum):
    """How much of a model is put to the test. More detail gives lemmas that rule out less."""

    STATED = auto()  # The comparisons that the facts make.
    SIGNS = auto()  # And the sign of each operand, and which of the two is larger.
    ORDER = auto()  # And the order of all the quantities in them.


def review(attempt: Attempt, model: Model, detail: Detail) -> Review:
    products = [node for node in model.terms if is_nonlinear(node)]
    if not products:
        return Review([], {})
    reader = _Polynomials(model)
    conditions = [*_unstated(products, detail), *_connected(model, products)]
    polynomials = list(dict.fromkeys(map(reader.comparison, reversed(conditions))))[::-1]
    solver = _RealSolver(attempt)
    if solver.check(polynomials) == z3.sat:
        return Review([], {node: solver.value(name) for node, name in reader.names.items()})
    if solver.answer != z3.unsat:
        return Review([], {})
    lemma = lift(negate(all_of(*map(term, solver.needed(polynomials)))))
    values = {name: _real(node) for node, name in reader.names.items() if name in variables(lemma)}
    prove = partial(_calculated, attempt.owner, lemma, values)
    lemmas = [Suggestion(substitute(lemma, values), prove, about=None)]
    lemmas += [_as_fractions(attempt.owner, node) for node in products if _is_of_integers(node)]
    return Review(lemmas, {})


def _connected(model: Model, products: list[Node]) -> list[Node]:
    """The comparisons that bear on the products, the remotest first."""
    spoken_of = {each: _taken(model, each) for each in model.comparisons}
    reached = {each for node in products for each in _taken(model, node)}
    found: dict[Node, None] = {}
    while True:
        more = [
            comparison
            for comparison, terms in spoken_of.items()
            if comparison not in found
            and not reached.isdisjoint(terms)
            and (_has_product(comparison) or not any(map(_is_pointwise, terms - reached)))
        ]
        if not more:
            return sorted(found, key=lambda each: not _has_product(each))[::-1]
        found |= dict.fromkeys(more)
        reached.update(*(spoken_of[comparison] for comparison in more))


def _taken(model: Model, node: Node) -> set[Node]:
    """Its quantities, in the branches that the model takes."""
    if node.operator == "ite":
        return _taken(model, node.arguments[1 if model.value(node.arguments[0]) else 2])
    if not is_operation(node):
        return {node}
    return set().union(*(_taken(model, each) for each in node.arguments))


@cache
def _is_pointwise(node: Node) -> bool:
    return any(each.operator == "first" for each in subterms(node))


def _has_product(node: Node) -> bool:
    return any(map(is_nonlinear, subterms(node)))


def _unstated(products: list[Node], detail: Detail) -> Iterator[Node]:
    pairs: list[tuple[Node, Node]] = []
    if detail >= Detail.ORDER:
        numbers = (each for node in products for each in quantities(node) if each.sort != BOOL)
        pairs += combinations(dict.fromkeys([constant(0), *numbers]), 2)
    for node in products if detail >= Detail.SIGNS else ():
        operands = map(as_integer, node.arguments)
        pairs += combinations([*operands, constant(0)], 2)
    for one, other in pairs:
        yield from (make("<", one, other), make("<", other, one))


class _Polynomials:
    """Comparisons as they hold in a model, with a real variable for each quantity."""

    def __init__(self, model: Model) -> None:
        self.model = model
        self.names: dict[Node, Node] = {}

    def comparison(self, node: Node) -> Node:
        left, right = (term(self._polynomial(argument)) for argument in node.arguments)

        def is_below(low: int, high: int) -> bool:
            return low + 1 <= high if node.arguments[0].sort == INT else low < high

        holds, fails = {
            "<": (is_below(left, right), right <= left),
            "<=": (left <= right, is_below(right, left)),
            "=": (left == right, any_of(is_below(left, right), is_below(right, left))),
        }[node.operator]
        return lift(holds if self.model.value(node) else fails)

    def _polynomial(self, node: Node) -> Node:
        if not is_operation(node) or node.operator == "div":
            return self.names.setdefault(node, variable(f"#real{len(self.names)}", REAL))
        if node.operator == "constant":
            return _real(node)
        if node.operator == "to_real":
            return self._polynomial(node.arguments[0])
        if node.operator == "ite":
            condition, then, otherwise = node.arguments
            return self._polynomial(then if self.model.value(condition) else otherwise)
        return make(node.operator, *map(self._polynomial, node.arguments))


class _RealSolver:
    def __init__(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self.translation = Translation(attempt.translation.context, nonlinear=True)
        self.tactic = z3.Tactic("qfnra-nlsat", self.translation.context)

    def check(self, conditions: Sequence[Node]) -> Any:
        self.solver = self.tactic.solver()
        self.solver.set(rlimit=RESOURCES, timeout=MILLISECONDS)
        self.solver.add(*map(self.translation, conditions))
        self.answer = z3_check(self.solver)
        self.attempt.spend(10_000 if self.answer == z3.unknown else 100)
        return self.answer

    def value(self, name: Node) -> Fraction:
        return Fraction(plain(self.solver.model().eval(self.translation(name), True)))

    def needed(self, conditions: list[Node]) -> list[Node]:
        """Drop what can be spared, a run at a time."""
        run = len(conditions)
        while run > 1:
            run, start = (run + 2) // 3, 0
            while start < len(conditions):
                rest = conditions[:start] + conditions[start + run :]
                if self.check(rest) == z3.unsat:
                    conditions = rest
                else:
                    start += run
        return conditions


def _is_of_integers(node: Node) -> bool:
    return node.operator == "*" and node.sort == INT


def _real(node: Node) -> Node:
    return make("to_real", node) if node.sort == INT else node


def _calculated(owner: str, lemma: Node, values: dict[Node, Node]) -> Fact:
    return step(owner, "by algebra", lemma, [], nonlinear=True).instance(values)


def _as_fractions(owner: str, product: Node) -> Suggestion:
    one, other = names = variable("#one", INT), variable("#other", INT)
    lemma = make("=", _real(make("*", one, other)), make("*", _real(one), _real(other)))
    values = dict(zip(names, product.arguments, strict=True))
    prove = partial(_calculated, owner, lemma, values)
    return Suggestion(substitute(lemma, values), prove, about=None)
