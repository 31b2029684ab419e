"""A piece of a lattice, cut into sub-lattices that each hold one constrained decision.

Within each, dynamic programming settles the other decisions. So the solver's problem grows with
the constraints, and not with the sentences that they touch.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias

from .lattices import Arc, Step
from .outcomes import NOTHING, Outcome, total

Gain: TypeAlias = Callable[[Outcome], int]
"""A linear function."""

Trail: TypeAlias = "tuple[Arc, Trail] | None"
"""A path's last arc, and the trail before it."""


class Crossing(NamedTuple):
    """All that the rest of a component needs to know of a path through a sub-lattice."""

    source: int
    choice: int
    """At the constrained step."""

    target: int


class Sublattice:
    """Its first step is the constrained one, except in a piece's first, which may lead up to it."""

    def __init__(self, steps: Sequence[Step], constrained: int) -> None:
        self.steps, self._constrained = steps, constrained
        self._starts = [
            Crossing(source, -1, source) for source in sorted({arc.source for arc in steps[0].arcs})
        ]
        self.crossings = list(self.best(lambda _: 0, {}))

    def best(self, gain: Gain, fixed: Mapping[int, int]) -> dict[Crossing, tuple[int, Trail]]:
        """The best path for each crossing that makes the `fixed` choice at each of its steps."""
        reached: dict[Crossing, tuple[int, Trail]] = dict.fromkeys(self._starts, (0, None))
        for index in range(len(self.steps)):
            before, reached, choice = reached, {}, fixed.get(index)
            for origin, arc, crossing in self._moves(index, before):
                if choice is None or choice == arc.choice:
                    so_far, trail = before[origin]
                    so_far += gain(arc.outcome)
                    if crossing not in reached or so_far > reached[crossing][0]:
                        reached[crossing] = so_far, (arc, trail)
        return reached

    def outcomes(self, limit: int) -> dict[Crossing, set[Outcome]] | None:
        """Those of the paths that make each crossing. None if one has more than `limit`."""
        reached = {start: {NOTHING} for start in self._starts}
        for index in range(len(self.steps)):
            before, reached = reached, {}
            for origin, arc, crossing in self._moves(index, before):
                found = reached.setdefault(crossing, set())
                found.update(total((so_far, arc.outcome)) for so_far in before[origin])
                if len(found) > limit:
                    return None
        return reached

    def _moves(
        self, index: int, origins: Mapping[Crossing, object]
    ) -> Iterator[tuple[Crossing, Arc, Crossing]]:
        """How step `index` extends the crossings made so far."""
        ending_in: dict[int, list[Crossing]] = {}
        for origin in origins:
            ending_in.setdefault(origin.target, []).append(origin)
        is_constrained = index == self._constrained
        for arc in self.steps[index].arcs:
            for origin in ending_in.get(arc.source, ()):
                choice = arc.choice if is_constrained else origin.choice
                yield origin, arc, Crossing(origin.source, choice, arc.target)


def arcs_of(trail: Trail) -> list[Arc]:
    arcs = []
    while trail is not None:
        arc, trail = trail
        arcs.append(arc)
    return arcs[::-1]
