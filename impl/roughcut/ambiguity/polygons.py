"""Convex polygons on whole numbers, kept in the form in which they add.

If two parts of a corpus are resolved independently, the hull of their summed counts is the
Minkowski sum of their hulls, whose edges are those of both.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cmp_to_key
from itertools import pairwise
from math import gcd
from typing import Self

from .outcomes import Point


def upper_chain(points: Iterable[Point]) -> list[Point]:
    """The hull's vertices, clockwise from the least point to the greatest."""
    chain: list[Point] = []
    for point in sorted(set(points)):
        x, y = point
        while len(chain) > 1:
            (ax, ay), (bx, by) = chain[-2], chain[-1]
            if (bx - ax) * (y - ay) < (by - ay) * (x - ax):
                break
            chain.pop()
        chain.append(point)
    return chain


def edges_of(chain: Sequence[Point]) -> dict[Point, int]:
    """Each edge as the shortest step in its direction, and how many of them it takes."""
    edges = {}
    for (ax, ay), (bx, by) in pairwise(chain):
        length = gcd(bx - ax, by - ay)
        edges[(bx - ax) // length, (by - ay) // length] = length
    return edges


def chain_from(start: Point, edges: Iterable[tuple[Point, int]]) -> list[Point]:
    chain = [start]
    x, y = start
    for (dx, dy), length in edges:
        if length:
            x, y = x + length * dx, y + length * dy
            chain.append((x, y))
    return chain


def _turn(one: Point, other: Point) -> int:
    """Orders directions clockwise, from straight up."""
    halves = (one < (0, 0)) - (other < (0, 0))
    return halves or one[0] * other[1] - one[1] * other[0]


@dataclass
class Polygon:
    """It may be a segment or a point. By default it is the origin, which adds nothing."""

    least: Point = (0, 0)
    edges: Counter[Point] = field(default_factory=Counter)

    @classmethod
    def around(cls, points: Iterable[Point]) -> Self:
        points = list(points)
        over = upper_chain(points)
        under = [(-x, -y) for x, y in upper_chain((-x, -y) for x, y in points)]
        return cls(over[0], Counter(edges_of(over) | edges_of(under)))

    def add(self, other: "Polygon", times: int = 1) -> None:
        """In place. With `times` of -1, a polygon that was added is taken out again."""
        (x, y), (dx, dy) = self.least, other.least
        self.least = (x + times * dx, y + times * dy)
        for direction, length in other.edges.items():
            self.edges[direction] += times * length

    def __add__(self, other: "Polygon") -> "Polygon":
        both = Polygon(self.least, self.edges.copy())
        both.add(other)
        return both

    @property
    def vertices(self) -> list[Point]:
        """Clockwise from the least."""
        directions = sorted(self.edges, key=cmp_to_key(_turn))
        closed = chain_from(self.least, ((each, self.edges[each]) for each in directions))
        return closed[:-1] or closed

    @property
    def slopes(self) -> tuple[Fraction, Fraction] | None:
        """The least and the greatest y / x. None if x is always 0.

        The points where the ratio is at least some value form a half-plane, so its extremes lie
        at vertices. Where x is 0 so is y, and from that vertex the ratio is constant on each edge.
        """
        slopes = [Fraction(y, x) for x, y in self.vertices if x]
        return (min(slopes), max(slopes)) if slopes else None


Hulls = dict[str, Polygon]
"""For each measure, the hull of its denominators and numerators."""


def add_hulls(hulls: Hulls, others: Mapping[str, Polygon], times: int = 1) -> None:
    for name, hull in hulls.items():
        hull.add(others[name], times)
