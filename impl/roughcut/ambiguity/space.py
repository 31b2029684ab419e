"""The potential performance space of one layer: hulls, and on request every point."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, Self

from msgspec import Meta

from ..core.errors import InputError
from ..core.shapes import Count, shaped
from .lattices import Lattice, trimmed
from .outcomes import MEASURES, Outcome
from .paths import Tally, hulls_of, summed, tallies_of
from .polygons import Hulls, Polygon, add_hulls

_Whole = Annotated[int, Meta(ge=0)]  # A reward's counts are scaled, and can pass 64 bits.


@dataclass
class _SavedSpace:
    hulls: dict[str, Annotated[list[tuple[_Whole, _Whole]], Meta(min_length=1)]]
    tallies: list[tuple[Count, Count, Count]] | None
    limit: Count


@dataclass
class Space:
    hulls: Hulls
    tallies: set[Tally] | None
    """None unless they were asked for, and are no more than `limit`."""

    limit: int = 0

    @classmethod
    def of_nothing(cls, measures: Collection[str], limit: int) -> Self:
        return cls({name: Polygon() for name in measures}, {(0, 0, 0)} if limit else None, limit)

    def add_pieces(self, pieces: Mapping[Lattice, int]) -> None:
        """Take in pieces, with how often each occurs. Every occurrence is resolved on its own."""
        # Tokens of many different labels yield the same few counts, which are solved once.
        alike: dict[Hashable, tuple[Lattice, int]] = {}
        for steps, times in pieces.items():
            key = frozenset(arc.outcome for arc in steps[0].arcs) if len(steps) == 1 else steps
            alike[key] = steps, times + alike.get(key, (steps, 0))[1]
        for lattice, times in alike.values():
            add_hulls(self.hulls, hulls_of(lattice, self.hulls), times)
            if self.tallies is not None:
                self.add_tallies(tallies_of(trimmed(lattice, {}), self.limit), times)

    def move(self, outcome: Outcome, times: int) -> None:
        """Take in a piece that has no choice."""
        for name, hull in self.hulls.items():
            hull.add(Polygon(MEASURES[name](outcome)), times)
        if self.tallies is not None:
            self.add_tallies({(outcome.tp, outcome.predicted, outcome.expected)}, times)

    def add_tallies(self, tallies: set[Tally] | None, times: int = 1) -> None:
        if tallies is not None and len(tallies) == 1:
            tallies, times = {(times * a, times * b, times * c) for a, b, c in tallies}, 1
        while times and self.tallies:
            self.tallies, times = summed(self.tallies, tallies, self.limit), times - 1

    def __add__(self, other: "Space") -> "Space":
        if self.hulls.keys() != other.hulls.keys():
            raise InputError("the two reports have the ranges of different measures")
        hulls = {name: hull + other.hulls[name] for name, hull in self.hulls.items()}
        both = Space(hulls, self.tallies, min(self.limit, other.limit))
        both.add_tallies(other.tallies)
        return both

    def to_dict(self) -> dict[str, Any]:
        return {
            "hulls": {name: list(map(list, hull.vertices)) for name, hull in self.hulls.items()},
            "tallies": None if self.tallies is None else list(map(list, sorted(self.tallies))),
            "limit": self.limit,
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        space = shaped(saved, _SavedSpace)
        if not MEASURES.keys() - {"reward_f"} <= space.hulls.keys() <= MEASURES.keys():
            raise InputError("the hulls are not those of the measures")
        hulls = {name: Polygon.around(vertices) for name, vertices in space.hulls.items()}
        return cls(hulls, set(space.tallies) if space.tallies else None, space.limit)
