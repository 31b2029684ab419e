"""A part of the corpus that a user's constraints tie together, explored through the solver."""

from collections.abc import Collection, Mapping
from functools import partial
from itertools import chain

from ..core.constraints import Decision
from .constrained import Component, GaveUpError, Solution
from .lattices import trimmed
from .outcomes import Choices, Measure, Outcome, Point, Value
from .paths import Tally, hulls_of, hulls_with
from .polygons import Hulls, Polygon
from .sentences import Sentence

_AXES = [(1, 0), (0, 1), (-1, 0), (0, -1)]


class ConstrainedPart:
    def __init__(
        self, component: Component, sentences: Mapping[int, Sentence], measures: Collection[str]
    ) -> None:
        self._component = component
        stretches = component.stretches
        self.lattice = [step for _, piece in stretches for step in piece.steps]
        self._item_at = [
            (number, start + offset)
            for number, (start, steps) in stretches
            for offset in range(len(steps))
        ]
        self.items = sorted(
            (number, position)
            for number, (start, steps) in stretches
            for position in sentences[number].open_positions(start, start + len(steps))
        )
        self._vertices: dict[Outcome, Solution] = {}
        self._undecided = self._solve(measures, {}, self._vertices)

    @property
    def may_be_contradictory(self) -> bool:
        return not (self._component.is_satisfiable or self._vertices)

    def hulls(self, measures: Collection[str], fixed: Choices) -> tuple[Hulls, bool]:
        return self._solve(measures, fixed, {}) if fixed else self._undecided

    def best(self, value: Value) -> Choices:
        """Only if the hulls are exact: the best is then at one of their vertices."""
        solution = self._vertices[max(self._vertices, key=value)]
        choices = dict(zip(self._item_at, chain.from_iterable(solution.choices), strict=True))
        return {item: choices[item] for item in self.items}

    def allows(self, fixed: Choices) -> bool:
        """Raises `GaveUpError` if that is not settled in time."""
        return self._component.best(lambda _: 0, _by_item(fixed)) is not None

    def tallies(self, limit: int) -> set[Tally] | None:
        try:
            outcomes = self._component.outcomes(limit)
        except GaveUpError:
            return None
        return None if outcomes is None else {(o.tp, o.predicted, o.expected) for o in outcomes}

    def _solve(
        self, measures: Collection[str], fixed: Choices, found: dict[Outcome, Solution]
    ) -> tuple[Hulls, bool]:
        try:
            hull = partial(self._hull, _by_item(fixed), found)
            return hulls_with(hull, self.lattice, measures), True
        except GaveUpError:
            made = {at: fixed[item] for at, item in enumerate(self._item_at) if item in fixed}
            return hulls_of(trimmed(self.lattice, made), measures), False

    def _hull(
        self, fixed: Mapping[Decision, int], found: dict[Outcome, Solution], measure: Measure
    ) -> Polygon:
        """Push each edge of what was found outwards, until none moves."""
        tried: set[Point] = set()
        directions = _AXES
        while directions:
            for direction in directions:
                solution = self._component.best(partial(_along, direction, measure), fixed)
                if solution is None:
                    raise GaveUpError("the solver finds no resolution where it had found one")
                found.setdefault(solution.outcome, solution)
            tried.update(directions)
            hull = Polygon.around(map(measure, found))
            directions = [(-dy, dx) for dx, dy in hull.edges if (-dy, dx) not in tried]
        return hull


def _along(direction: Point, measure: Measure, outcome: Outcome) -> int:
    x, y = measure(outcome)
    return direction[0] * x + direction[1] * y


def _by_item(fixed: Choices) -> dict[Decision, int]:
    return {Decision(*item): choice for item, choice in fixed.items()}
