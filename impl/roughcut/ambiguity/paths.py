"""Dynamic programmes over the paths of a lattice: their hull, the best one, and every count."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple, TypeAlias

from ..core.constraints import Decision
from .lattices import Arc, Lattice, pieces, trimmed
from .outcomes import MEASURES, Choices, Gain, Measure, Outcome, Point
from .polygons import Hulls, Polygon, chain_from, edges_of, upper_chain
from .sentences import Sentence

Tally: TypeAlias = tuple[int, int, int]
"""True positives, predicted and expected."""

_Moves: TypeAlias = dict[frozenset[tuple[int, Point]], list[int]]
"""A step seen by one measure: sets of (source, gain), each with the targets that it leads to."""

_LONGEST_CHAIN = 4


class Stretch(NamedTuple):
    """A piece of a sentence's lattice, in its place."""

    sentence: int
    start: int
    lattice: Lattice
    items: Sequence[tuple[int, int]]
    """Those that have alternatives, as (sentence, position), from left to right."""

    @property
    def places(self) -> list[Decision]:
        return [Decision(self.sentence, self.start + at) for at in range(len(self.lattice))]

    def hulls(self, measures: Collection[str], fixed: Choices) -> tuple[Hulls, bool]:
        """With the `fixed` choices made. Unlike a component's, they are always exact."""
        made = {position - self.start: choice for (_, position), choice in fixed.items()}
        return hulls_of(trimmed(self.lattice, made), measures), True

    def best(self, gain: Gain) -> Choices:
        _, path = _remembered_path(self.lattice, gain)
        return {item: path[item[1] - self.start].choice for item in self.items}


def stretches(sentence: Sentence, lattice: Lattice) -> Iterator[Stretch]:
    start = 0
    for piece in pieces(lattice):
        yield Stretch(sentence.number, start, piece, sentence.open_items(start, start + len(piece)))
        start += len(piece)


def hulls_of(lattice: Lattice, measures: Collection[str]) -> Hulls:
    return hulls_with(partial(_hull, lattice), lattice, measures)


def hulls_with(
    hull: Callable[[Measure], Polygon], lattice: Lattice, measures: Collection[str]
) -> Hulls:
    """Calls `hull` for as few of the measures as it can."""
    hulls = {"precision": hull(MEASURES["precision"])}
    if (expected := _constant_expected(lattice)) is not None:
        # Recall and F are then linear images of the same counts.
        corners = [
            Outcome(tp=tp, predicted=predicted, expected=expected)
            for predicted, tp in hulls["precision"].vertices
        ]
        for name in ("recall", "f1"):
            hulls[name] = Polygon.around(map(MEASURES[name], corners))
    return {name: hulls.get(name) or hull(MEASURES[name]) for name in measures}


def _constant_expected(lattice: Lattice) -> int | None:
    by_step = [{arc.outcome.expected for arc in step.arcs} for step in lattice]
    return sum(map(max, by_step)) if all(len(values) == 1 for values in by_step) else None


def _hull(lattice: Lattice, measure: Measure) -> Polygon:
    moves = {step: _moves(step.arcs, measure) for step in set(lattice)}
    steps = [moves[step] for step in lattice]
    least, over = _upper_edges(steps, 1)
    # Turned half round, the lower side of the hull is its upper side.
    _, under = _upper_edges(steps, -1)
    over.update({(-dx, -dy): length for (dx, dy), length in under.items()})
    return Polygon(least, over)


def _moves(arcs: Sequence[Arc], measure: Measure) -> _Moves:
    incoming: dict[int, list[tuple[int, Point]]] = {}
    for source, target, _, outcome in arcs:
        incoming.setdefault(target, []).append((source, measure(outcome)))
    moves: _Moves = {}
    for target, ways in incoming.items():
        moves.setdefault(frozenset(ways), []).append(target)
    return moves


def _upper_edges(steps: Sequence[_Moves], sign: int) -> tuple[Point, Counter[Point]]:
    """The first point and the edges of the upper side of the hull. Each state carries its own."""
    settled: Counter[Point] = Counter()
    chains = {0: [(0, 0)]}
    for moves in steps:
        reached = [
            upper_chain(
                [
                    (x + sign * dx, y + sign * dy)
                    for source, (dx, dy) in ways
                    for x, y in chains[source]
                ]
            )
            for ways in moves
        ]
        if max(map(len, reached)) > _LONGEST_CHAIN:
            reached = _without_shared_edges(reached, settled)
        chains = {
            target: chain
            for targets, chain in zip(moves.values(), reached, strict=True)
            for target in targets
        }
    (last,) = chains.values()
    settled.update(edges_of(last))
    return last[0], settled


def _without_shared_edges(chains: list[list[Point]], settled: Counter[Point]) -> list[list[Point]]:
    """Move the edges that every state has into `settled`: they are in the final hull in any case.

    This keeps chains short, so that a long sentence takes about linear time.
    """
    edges = [edges_of(chain) for chain in chains]
    for direction in edges[0]:
        if shared := min(each.get(direction, 0) for each in edges):
            settled[direction] += shared
            for each in edges:
                each[direction] -= shared
    return [chain_from(chain[0], each.items()) for chain, each in zip(chains, edges, strict=True)]


def best_path(lattice: Lattice, gain: Gain) -> tuple[int, list[Arc]]:
    """The greatest gain, and the arcs that earn it."""
    totals = {lattice[0].arcs[0].source: 0}
    entries: list[dict[int, Arc]] = []
    for step in lattice:
        reached: dict[int, int] = {}
        entry = {}
        for arc in step.arcs:
            source, target, _, outcome = arc
            so_far = totals[source] + gain(outcome)
            if target not in reached or so_far > reached[target]:
                reached[target], entry[target] = so_far, arc
        totals = reached
        entries.append(entry)
    ((state, most),) = totals.items()
    path = []
    for entry in reversed(entries):
        path.append(entry[state])
        state = entry[state].source
    return most, path[::-1]


_remembered_path = lru_cache(4_096)(best_path)  # Pieces are short, and most come many times.


def tallies_of(lattice: Lattice, limit: int) -> set[Tally] | None:
    """Those of every path, or None if there are more than `limit`. No state may be a dead end."""
    tallies = {lattice[0].arcs[0].source: {(0, 0, 0)}}
    for step in lattice:
        reached: dict[int, set[Tally]] = {}
        for source, target, _, outcome in step.arcs:
            x, y, z = outcome.tp, outcome.predicted, outcome.expected
            sums = ((a + x, b + y, c + z) for a, b, c in tallies[source])
            reached.setdefault(target, set()).update(sums)
        if max(map(len, reached.values())) > limit:
            return None
        tallies = reached
    (last,) = tallies.values()
    return last


def summed(ones: set[Tally] | None, others: set[Tally] | None, limit: int) -> set[Tally] | None:
    """None is more than `limit`. Adding never makes fewer, so there is no way back under it."""
    sums = {(a + x, b + y, c + z) for a, b, c in others or () for x, y, z in ones or ()}
    return sums if 0 < len(sums) <= limit else None
