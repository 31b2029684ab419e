"""The dynamic programme of equation 3, filled in best cell first.

Cell (i, j) has dealt with i reference tokens and j predicted ones. Leaving a token out costs 1, and
a link costs its number of tokens less twice its similarity. A whole alignment then costs the number
of tokens less twice its total similarity, so the cheapest is the most similar.

One fact spares nearly every cell. From (i, j), only the first link can hold the next token of
either side, and it is worth at most 1. So what remains from (i + 1, j + 1) never costs more than
what remains from (i, j), whatever the similarity. Therefore:

- a pair of tokens with similarity 1 can be linked without a look at anything else;
- a cell can be dropped once a later cell of its diagonal has been reached as cheaply.
"""

from collections.abc import Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, product
from typing import NamedTuple

from .similarity import Similarity

LONGEST_RUN = 3
"""The most tokens of one side in a link that the aligner makes."""

EFFORT = 300_000
"""Calls of the similarity in one search, beyond one for each token: about a second."""

_AREA_OF_A_CALL = 50_000
"""In characters times characters. A call on longer runs is slower, and counts as several."""


class Link(NamedTuple):
    """The positions of a run of reference tokens, and of the predicted run that answers to it."""

    reference: range
    prediction: range
    similarity: float
    is_anchor: bool = False
    """Whether it was fixed because the texts agree here, and not chosen by the aligner."""


class Gap(NamedTuple):
    """The positions of the tokens that lie between two links. Either side may have none."""

    reference: range
    prediction: range


class _Trail(NamedTuple):
    """The links on the way to a cell, last first."""

    link: Link
    repeats: int
    """A stretch of perfect pairs is kept as the first and their number."""

    before: "_Trail | None"


class Aligner:
    """Finds the best links in any gap of one pair of texts."""

    def __init__(
        self,
        reference: Sequence[str],
        prediction: Sequence[str],
        similarity: Similarity,
        longest_run: int = LONGEST_RUN,
    ) -> None:
        self.reference, self.prediction = reference, prediction
        self.similarity, self.longest_run = similarity, longest_run
        self.calls = 0

    def best_links(self, gap: Gap, effort: int) -> list[Link] | None:
        """Links with the greatest total similarity, or None if that takes more than `effort`."""
        rows, columns = gap
        last_call = self.calls + effort + len(rows) + len(columns)
        furthest: dict[int, int] = {}
        arrivals = count()
        queue: list[tuple[float, int, int, float, int, int, _Trail | None]] = []

        def reach(cost: float, i: int, j: int, trail: _Trail | None) -> None:
            if furthest.get(i - j, -1) < i:
                # Each token by which one side's remainder exceeds the other's will cost 1.
                at_least = cost + abs((rows.stop - i) - (columns.stop - j))
                heappush(queue, (at_least, -i - j, next(arrivals), cost, i, j, trail))

        reach(0, rows.start, columns.start, None)
        while self.calls <= last_call:
            *_, cost, i, j, trail = heappop(queue)
            if furthest.get(i - j, -1) >= i:
                continue
            if perfect := self._perfect_pairs(i, j, gap):
                trail = _Trail(Link(range(i, i + 1), range(j, j + 1), 1.0), perfect, trail)
                i, j = i + perfect, j + perfect
            # With one side used up, the rest can only be left out, as the estimate assumed.
            if i == rows.stop or j == columns.stop:
                return [self._tightened(link) for link in _unwound(trail)]
            furthest[i - j] = i
            reach(cost + 1, i + 1, j, trail)
            reach(cost + 1, i, j + 1, trail)
            for link in self._links_from(i, j, gap):
                price = len(link.reference) + len(link.prediction) - 2 * link.similarity
                longer = _Trail(link, 1, trail)
                reach(cost + price, link.reference.stop, link.prediction.stop, longer)
        return None

    def link(self, rows: range, columns: range) -> Link:
        gold = "".join(self.reference[rows.start : rows.stop])
        guess = "".join(self.prediction[columns.start : columns.stop])
        self.calls += 1 + len(gold) * len(guess) // _AREA_OF_A_CALL
        return Link(rows, columns, float(self.similarity(gold, guess)))

    def _perfect_pairs(self, i: int, j: int, gap: Gap) -> int:
        most, pairs = min(gap.reference.stop - i, gap.prediction.stop - j), 0
        while pairs < most:
            if self.similarity(self.reference[i + pairs], self.prediction[j + pairs]) != 1:
                break
            pairs += 1
        self.calls += pairs
        return pairs

    def _links_from(self, i: int, j: int, gap: Gap) -> Iterator[Link]:
        row_ends = range(i + 1, min(i + self.longest_run, gap.reference.stop) + 1)
        column_ends = range(j + 1, min(j + self.longest_run, gap.prediction.stop) + 1)
        for row_end, column_end in product(row_ends, column_ends):
            link = self.link(range(i, row_end), range(j, column_end))
            if link.similarity:
                yield link

    def _tightened(self, link: Link) -> Link:
        """The link without end tokens that add nothing to it, which have no counterpart."""
        while True:
            rows, columns = link.reference, link.prediction
            shorter = [(rows[1:], columns), (rows[:-1], columns)] if len(rows) > 1 else []
            shorter += [(rows, columns[1:]), (rows, columns[:-1])] if len(columns) > 1 else []
            others = (self.link(*runs) for runs in shorter)
            as_good = next((each for each in others if each.similarity >= link.similarity), None)
            if as_good is None:
                return link
            link = as_good


def gaps(
    links: Sequence[Link], reference: Sequence[str], prediction: Sequence[str]
) -> Iterator[tuple[int, Gap]]:
    """Each gap that holds a token of these texts, with the number of links before it."""
    i = j = 0
    for position, (rows, columns, _, _) in enumerate(links):
        if rows.start > i or columns.start > j:
            yield position, Gap(range(i, rows.start), range(j, columns.start))
        i, j = rows.stop, columns.stop
    if len(reference) > i or len(prediction) > j:
        yield len(links), Gap(range(i, len(reference)), range(j, len(prediction)))


def _unwound(trail: _Trail | None) -> list[Link]:
    links = []
    while trail is not None:
        link, repeats, trail = trail
        i, j = link.reference.start, link.prediction.start
        for step in range(repeats - 1, 0, -1):
            links.append(Link(range(i + step, i + step + 1), range(j + step, j + step + 1), 1.0))
        links.append(link)
    return links[::-1]
