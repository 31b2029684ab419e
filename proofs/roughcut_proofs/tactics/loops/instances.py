"""The instances of the hints' lemmas that bear on some formulas."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, partial
from itertools import product

import z3

from ...kernel.formulas import ARROW, Node, variables
from ...kernel.solver import GaveUpError
from ...kernel.terms import lift, term
from ...kernel.theorems import by_instantiation
from ..facts import Fact, Facts, flattened
from .hints import Axis, Role
from .linear import Sum, cases, inside, sum_of
from .meanings import Meanings
from .subject import SLOTS, Subject

MOST_FACTS = 5000
Points = dict[Sum, None]


class Instances:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.general, self.at = subject, cache(self._general), cache(self._at)
        self.is_wide, self.meanings = False, Meanings(subject)
        self.context = z3.Context()  # One for all the questions, as each would take 17 MB.

    def _general(self, facts: Callable[..., Facts], arity: int) -> list[Fact]:
        return list(flattened(facts(*map(term, SLOTS[:arity]))))

    def _at(self, facts: Callable[..., Facts], *points: Sum) -> list[Fact]:
        values = {slot: point.node for slot, point in zip(SLOTS, points, strict=False)}
        general = self.general(facts, len(points))
        return [Fact(by_instantiation(each.theorem, values), each.lemmas) for each in general]

    def bearing_on(self, formulas: list[Node], *, is_thorough: bool = False) -> list[Fact]:
        """If `is_thorough`, also what is needed to complete a sum that a loop has left early."""
        subject = self.subject
        formulas = [*formulas, *map(lift, subject.setting.assumptions)]
        depth = 2 if self.is_wide and subject.hints.are_derived else 1
        read = partial(self.meanings.facts, depth=depth, is_thorough=self.is_wide or is_thorough)
        found = read(formulas)
        points = self.points([*formulas, *_formulas(found)])
        ruled = self.ruled([*formulas, *_formulas(found)], points[1])
        if ruled and not subject.run.heads:  # The code's own words are read where the rules point.
            found = read([*formulas, *_formulas(ruled)])
            points = self.points([*formulas, *_formulas(found)])
        for axis in subject.hints.axes:
            known = {Sum(()): None, sum_of(lift(axis.size)): None, **points[0][axis]}
            for earlier, later in _neighbours(known):
                found += self.at(axis.order, earlier, later)
        if len(found) + len(ruled) > MOST_FACTS:
            raise GaveUpError("too many facts bear on one question")
        return [*found, *ruled]

    def ruled(self, formulas: list[Node], steps: dict[Axis, Points]) -> list[Fact]:
        hints, found = self.subject.hints, []
        recognised = filter(None, map(self.subject.recognised, inside(formulas)))
        mentioned = [(each, at) for each, given in recognised if given for at in cases(given[0])]
        for rule in (each for each in hints.rules if self.is_wide or not each.is_rare):
            choices = [steps[axis] for axis in rule.axes]
            if rule.about:
                choices[0] = {at: None for each, at in mentioned if each is rule.about}
            for points in product(*choices):
                found += self.at(rule.facts, *points)
        return found

    def points(self, formulas: list[Node]) -> tuple[dict[Axis, Points], dict[Axis, Points]]:
        """For each axis, the cuts that are mentioned, and the steps."""
        subject = self.subject
        cuts, steps = defaultdict[Axis, Points](dict), defaultdict[Axis, Points](dict)
        for axis, index, is_step in subject.indices(formulas):
            for point in cases(index):
                is_cut = any(atom.operator != "variable" for atom, _ in point.form)
                if axis is not subject.hints.tokens or not is_cut:
                    cuts[axis][point] = None
                    if is_step:
                        steps[axis][point] = cuts[axis][point.shifted(1)] = None
        for node in inside(formulas):
            if (
                (found := subject.recognised(node))
                and found[0].role is Role.ANCHOR
                and found[0].target
            ):
                cuts[found[0].target] |= {sum_of(node): None, sum_of(node).shifted(1): None}
        for axis, known in cuts.items():
            steps[axis] |= {point: None for point in known if point.shifted(1) in known}
        for quantity in subject.hints.quantities:
            if quantity.role is Role.INDEX and quantity.target:
                for points in list(product(*(steps[axis] for axis in quantity.axes))):
                    special = sum_of(subject.at(quantity, *(point.node for point in points)))
                    cuts[quantity.target] |= {special: None, special.shifted(1): None}
        return cuts, steps


def _formulas(facts: list[Fact]) -> list[Node]:
    return [each.theorem.formula for each in facts]


def _neighbours(points: Points) -> Iterator[tuple[Sum, Sum]]:
    """Pairs from which the order of all follows: two stretches of points overlap, or lie apart."""
    yield from ((point, point.shifted(1)) for point in points if point.shifted(1) in points)
    lasts = [point for point in points if point.shifted(1) not in points]
    firsts = [point for point in points if point.shifted(-1) not in points]
    for last, first in product(lasts, firsts):
        if last.form != first.form or last.constant < first.constant:
            yield last, first


def reads(formula: Node, formulas: list[Node], among: set[Node] | None = None) -> list[Node]:
    """The indices at which the formulas read an array that the one formula mentions."""
    arrays = {each for each in variables(formula) if each.sort.startswith(ARROW)}
    arrays &= arrays if among is None else among
    found = (
        n.arguments[1]
        for n in inside(formulas)
        if n.operator == "apply" and n.arguments[0] in arrays
    )
    return list(dict.fromkeys(case.node for index in found for case in cases(index)))
