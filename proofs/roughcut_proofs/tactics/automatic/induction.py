"""From an inequality between the terms of some sums to the same between the sums."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import cache, cached_property, partial

from roughcut_spec.vocabulary import all_of, first, if_else, implies, indices, larger, smaller

from ...kernel import theorems
from ...kernel.formulas import Node, constant, make, variable
from ...kernel.terms import lift, term
from ...translator.logic import increase
from ..facts import Fact, reading, step
from ..patterns import replaced
from .linear import as_integer, combination
from .search import Contradiction, Suggestion

_ZERO, _NOWHERE = constant(0), constant(-1)


@dataclass(frozen=True, eq=False)
class Series:
    """A quantity that grows from 0 by one term at each position below `size`."""

    size: Node
    total: Node
    term: Node  # At the family's position.
    up_to: Callable[[Node], Node]
    unfold: Callable[[Node], list[Fact]] = lambda _: []  # How `up_to` grows at a position.


@cache
def of_sum(loop: Node, position: Node) -> Series | None:
    """A `total` or a `count`, or any other fold that only adds."""
    size, start, body = loop.arguments
    so_far = variable("#so-far", loop.sort)
    added = increase(make("apply", make("apply", body, so_far), position), so_far)
    if added is None:
        return None

    def stopped(end: Node) -> Node:
        return make("fold", end, start, body)

    def gain(node: Node) -> Node:
        return node if start.value == 0 else make("-", node, start)

    def unfold(at: Node) -> list[Fact]:
        return [reading(stopped(lift(smaller(0, term(size)))), at), reading(loop, _NOWHERE)]

    return Series(size, gain(loop), lift(added), lambda end: gain(stopped(end)), unfold)


@cache
def of_differences(value: Node, size: Node, position: Node) -> Series:
    """The steps of something that depends on the position, such as a cut: they telescope."""

    def up_to(end: Node) -> Node:
        clamped = lift(larger(term(end), 0))
        return make("-", replaced(value, position, clamped), replaced(value, position, _ZERO))

    following = replaced(value, position, lift(term(position) + 1))
    added = constant(1) if value is position else make("-", following, value)
    return Series(size, up_to(size), added, up_to)


@cache
def of_multiples(product: Node, factor: int, position: Node, owner: str) -> Series:
    """A size times a number is a sum of equal terms."""
    size, each = as_integer(product.arguments[factor]), product.arguments[1 - factor]

    def times(end: Node, number: Node) -> Node:
        return make("*", *((end, number) if factor == 0 else (number, end)))

    def up_to(end: Node) -> Node:
        return lift(if_else(term(end) > 0, term(times(end, each)), 0))

    def unfold(at: Node) -> list[Fact]:
        here, number = term(position), variable("#each", each.sort)
        now, then = (term(times(lift(end), number)) for end in (here, here + 1))
        law = lift(all_of(then == now + term(number), implies(here == 0, now == 0)))
        return [step(owner, "one more", law, [], nonlinear=True).instance({number: each})]

    return Series(size, up_to(size), each, up_to, unfold)


class Form(Enum):
    """What is concluded of a sum whose terms are not negative."""

    NOT_NEGATIVE = auto()
    POSITIVE_WITH_A_TERM = auto()
    AT_LEAST_EACH_TERM = auto()


@dataclass(frozen=True)
class Family:
    """Series over the same positions. A shorter one counts 0 past its end."""

    size: Node
    position: Node
    members: tuple[Series, ...]

    @cached_property
    def terms(self) -> list[Node]:
        return [
            each.term
            if each.size is self.size
            else make("ite", make("<", self.position, each.size), each.term, _ZERO)
            for each in self.members
        ]

    @property
    def in_range(self) -> list[Node]:
        return [make("<=", _ZERO, self.position), make("<", self.position, self.size)]

    def weighted_term(self, weights: Sequence[int]) -> Node:
        return combination(zip(self.terms, weights, strict=True))


@dataclass(frozen=True, eq=False)
class Inequality:
    """That a weighted sum of a family's terms is nowhere negative, under some conditions."""

    owner: str
    family: Family
    weights: tuple[int, ...]
    conditions: list[Node]
    reason: Contradiction

    def summed(self, form: Form, age: int, about: tuple[Node, ...]) -> Suggestion:
        statement = lift(implies(self._assumed, self._conclusion(form)))
        return Suggestion(statement, cache(partial(self._prove, form, statement)), age, about)

    @cached_property
    def _used(self) -> list[tuple[Series, int]]:
        return [pair for pair in zip(self.family.members, self.weights, strict=True) if pair[1]]

    @cached_property
    def _assumed(self) -> bool:
        size = self.family.size
        fitting = [make("<=", each.size, size) for each, _ in self._used if each.size is not size]
        return all_of(*map(term, dict.fromkeys([*self.conditions, *fitting])))

    @cached_property
    def _total(self) -> int:
        total: int = term(combination((each.total, weight) for each, weight in self._used))
        return total

    def _term_at(self, position: int) -> int:
        weighted = self.family.weighted_term(self.weights)
        value: int = term(replaced(weighted, self.family.position, lift(position)))
        return value

    def _first_above(self, form: Form) -> int:
        level = self._total if form is Form.AT_LEAST_EACH_TERM else 0
        return first(indices(term(self.family.size)), lambda at: self._term_at(at) > level)

    def _conclusion(self, form: Form) -> bool:
        if form is Form.NOT_NEGATIVE:
            return self._total >= 0
        is_exceeded = self._first_above(form) < term(self.family.size)
        is_positive = form is Form.POSITIVE_WITH_A_TERM and self._total > 0
        return all_of(self._total >= 0, is_exceeded == is_positive)

    @cached_property
    def _termwise(self) -> Fact:
        assumed = all_of(*map(term, [*self.conditions, *self.family.in_range]))
        goal = lift(implies(assumed, self._term_at(term(self.family.position)) >= 0))
        return step(self.owner, "it holds of each term", goal, self.reason.facts())

    def _prove(self, form: Form, statement: Node) -> Fact:
        position, end = self.family.position, larger(term(self.family.size), 0)
        here = term(position)
        so_far = term(
            combination(
                (each.up_to(lift(smaller(here, term(each.size)))), weight)
                for each, weight in self._used
            )
        )
        holds = [so_far >= 0]
        laws = [law for each, _ in self._used for law in each.unfold(position)]
        if form is not Form.NOT_NEGATIVE:
            above = self._first_above(form)
            holds.append(implies(above < here, self._term_at(above) <= so_far))
            if form is Form.POSITIVE_WITH_A_TERM:
                holds.append(implies(here <= above, so_far <= 0))
            laws.append(reading(lift(above), position))
        invariant = lift(implies(all_of(self._assumed, here <= end), all_of(*holds)))
        base_goal, step_goal = theorems.induction_goals(invariant, position, _ZERO)
        base = step(self.owner, "the sums start at 0", base_goal, laws)
        grown = step(self.owner, "add a term to each", step_goal, [self._termwise, laws])
        theorem = theorems.by_induction(invariant, position, _ZERO, base.theorem, grown.theorem)
        whole = Fact(theorem, grown.lemmas).instance({position: lift(end)})
        return step(self.owner, "take all the terms", statement, [whole, laws])
