"""Pieces of lattices that constraints tie together, and the best that they reach.

Each piece is cut into sections that hold one constrained decision. The solver selects only how to
cross each section, and dynamic programming settles the other decisions. So its problem grows with
the constraints, and not with the sentences that they touch.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from ..core.constraints import Decision
from .lattices import Lattice, Step, trimmed
from .outcomes import Choices, Gain, Measure, Outcome, Point, total
from .paths import Stretch, Tally, best_path, hulls_of, hulls_with, summed, tallies_of
from .polygons import Hulls, Polygon
from .problems import Problem, Rule
from .solver import GaveUpError, Solver

_SELECTIONS_PER_TALLY = 10
"""Many selections may have the same counts, so listing the counts needs a limit on those too."""


class Requirement(NamedTuple):
    """If `item` makes one of `choices`, then `other` makes one of `other_choices`."""

    item: Decision
    choices: frozenset[int]
    other: Decision
    other_choices: frozenset[int]
    constraint: int
    is_mutual: bool = False


class _Crossing(NamedTuple):
    """The paths through a section that agree in their two ends and in the constrained choice."""

    source: int
    choice: int
    target: int
    lattice: Lattice
    start: int
    """Of the section, in the component's lattice."""


class Component:
    """Each section is a group of the problem, and its crossings are the group's options."""

    def __init__(
        self, stretches: Sequence[Stretch], requirements: Sequence[Requirement], solver: Solver
    ) -> None:
        self.stretches, self._requirements, self._solver = stretches, requirements, solver
        self.is_satisfiable: bool | None = None
        """None until that is settled."""

        self.lattice = tuple(step for each in stretches for step in each.lattice)
        self.items = sorted(item for each in stretches for item in each.items)
        self._places = [place for each in stretches for place in each.places]
        self._vertices: dict[Outcome, Choices] = {}
        self._undecided: tuple[Hulls, bool] | None = None

        constrained = {item for each in requirements for item in (each.item, each.other)}
        self._crossings: list[_Crossing] = []
        self._group_of: dict[Decision, range] = {}
        start = 0
        for stretch in stretches:
            marked = [at for at, place in enumerate(stretch.places) if place in constrained]
            live = trimmed(stretch.lattice, {})
            for at, (first, end) in zip(marked, pairwise([0, *marked[1:], len(live)]), strict=True):
                before = len(self._crossings)
                self._crossings += _crossings(live[first:end], at - first, start + first)
                self._group_of[self._places[start + at]] = range(before, len(self._crossings))
            start += len(live)
        groups = list(self._group_of.values())
        self.problem = Problem(groups, [*self._joins(groups), *map(self._rule, requirements)])

    def solved(self, gain: Gain, fixed: Choices) -> tuple[Outcome, Choices] | None:
        """A resolution with the most gain. None if the constraints rule out the `fixed` choices."""
        lattices = [each.lattice for each in self._crossings]
        for option, (*_, lattice, start) in enumerate(self._crossings if fixed else ()):
            if made := self._made(fixed, start, len(lattice)):
                lattices[option] = trimmed(lattice, made)
        paths = [best_path(each, gain) if each[0].arcs else None for each in lattices]
        selection = self._solver.cheapest(
            self.problem,
            costs=[-path[0] if path else 0 for path in paths],
            barred=frozenset(option for option, path in enumerate(paths) if not path),
        )
        if selection is None:
            return None
        arcs = [arc for option in selection if (path := paths[option]) for arc in path[1]]
        chosen: Choices = dict(zip(self._places, (arc.choice for arc in arcs), strict=True))
        # The choices themselves are checked, so that a slip in making the problem cannot pass.
        for item, choices, other, other_choices, *_ in self._requirements:
            if chosen[item] in choices and chosen[other] not in other_choices:
                raise GaveUpError("the solver's answer does not meet the constraints")
        return total(arc.outcome for arc in arcs), {item: chosen[item] for item in self.items}

    def allows(self, fixed: Choices) -> bool:
        return self.solved(lambda _: 0, fixed) is not None

    def hulls(self, measures: Collection[str], fixed: Choices) -> tuple[Hulls, bool]:
        """And whether they are exact. If the solver gives up, they are those of no constraints."""
        if self._undecided and not fixed:
            return self._undecided
        try:
            hull = partial(self._hull, fixed, {} if fixed else self._vertices)
            found = hulls_with(hull, self.lattice, measures), True
        except GaveUpError:
            made = self._made(fixed, 0, len(self.lattice))
            found = hulls_of(trimmed(self.lattice, made), measures), False
        if not fixed:
            self._undecided = found
            self.is_satisfiable = self.is_satisfiable or bool(self._vertices) or None
        return found

    def best(self, gain: Gain) -> Choices:
        """Only after `hulls` has given exact ones: the best is then at one of their vertices."""
        return self._vertices[max(self._vertices, key=gain)]

    def tallies(self, limit: int) -> set[Tally] | None:
        """Every reachable one. None if listing them takes more than the limits allow."""
        of_option = [tallies_of(each.lattice, limit) for each in self._crossings]
        found: set[Tally] = set()
        try:
            for count, selection in enumerate(self._solver.every(self.problem)):
                sums: set[Tally] | None = {(0, 0, 0)}
                for option in selection:
                    sums = summed(sums, of_option[option], limit)
                found |= sums or set()
                if not sums or len(found) > limit or count > _SELECTIONS_PER_TALLY * limit:
                    return None
        except GaveUpError:
            return None
        return found

    def _hull(self, fixed: Choices, found: dict[Outcome, Choices], measure: Measure) -> Polygon:
        """Push each edge of what was found outwards, until none moves."""
        tried: set[Point] = set()
        directions = [(1, 0), (0, 1), (-1, 0), (0, -1)]
        while directions:
            for direction in directions:
                solution = self.solved(partial(_along, direction, measure), fixed)
                if solution is None:
                    raise GaveUpError("the solver finds no resolution where it had found one")
                found.setdefault(*solution)
            tried.update(directions)
            hull = Polygon.around(map(measure, found))
            directions = [(-dy, dx) for dx, dy in hull.edges if (-dy, dx) not in tried]
        return hull

    def _made(self, fixed: Choices, start: int, length: int) -> dict[int, int]:
        places = enumerate(self._places[start : start + length])
        return {at: fixed[place] for at, place in places if place in fixed}

    def _joins(self, groups: Sequence[range]) -> Iterator[Rule]:
        """Each starts in the state where the one before ends. Between pieces, that is state 0."""
        for before, after in pairwise(groups):
            states = sorted({self._crossings[option].target for option in before})
            for state in states if len(states) > 1 else ():
                yield Rule(
                    tuple(each for each in before if self._crossings[each].target == state),
                    tuple(each for each in after if self._crossings[each].source == state),
                )

    def _rule(self, requirement: Requirement) -> Rule:
        premises, conclusions = (
            tuple(each for each in self._group_of[item] if self._crossings[each].choice in choices)
            for item, choices in (requirement[:2], requirement[2:4])
        )
        return Rule(premises, conclusions, requirement.constraint, requirement.is_mutual)


def _crossings(section: Lattice, constrained: int, start: int) -> Iterator[_Crossing]:
    for source in sorted({arc.source for arc in section[0].arcs}):
        for choice in sorted({arc.choice for arc in section[constrained].arcs}):
            *body, last = trimmed(section, {constrained: choice}, source)
            for target in sorted({arc.target for arc in last.arcs}):
                end = Step([arc for arc in last.arcs if arc.target == target], last.width)
                yield _Crossing(source, choice, target, trimmed((*body, end), {}), start)


def _along(direction: Point, measure: Measure, outcome: Outcome) -> int:
    x, y = measure(outcome)
    return direction[0] * x + direction[1] * y
