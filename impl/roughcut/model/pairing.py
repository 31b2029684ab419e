"""Maximum one-to-one matchings, and the pairs of extents that overlap. Nothing here recurses."""

from collections.abc import Iterator, Mapping, Sequence
from heapq import heappop, heappush

from ..core.relations import Extent

Edges = Mapping[int, Sequence[int]]
"""For each item of the reference, those of the prediction that it could be paired with."""


def maximum_matching(edges: Edges, start: Mapping[int, int] | None = None) -> dict[int, int]:
    """Pair as many as can be, by augmenting paths. Whatever `start` pairs keeps some partner.

    networkx's algorithms recurse along a path, which a chain of overlaps makes too long.

    >>> maximum_matching({0: [0, 1], 1: [0]}) == {0: 1, 1: 0}
    True
    """
    owners = {guess: gold for gold, guess in (start or {}).items()}
    while True:
        # The searches of one round share what they have seen, so a round takes linear time.
        seen: set[int] = set()
        paired = set(owners.values())
        gained = [_augment(gold, edges, owners, seen) for gold in edges if gold not in paired]
        if not any(gained):
            return {gold: guess for guess, gold in owners.items()}


def _augment(root: int, edges: Edges, owners: dict[int, int], seen: set[int]) -> bool:
    """Find `root` a partner, moving others to new partners if need be."""
    path, through = [(root, iter(edges[root]))], list[int]()
    while True:
        free = next((guess for guess in edges[path[-1][0]] if guess not in owners), None)
        if free is not None:
            owners.update(zip([*through, free], (gold for gold, _ in path), strict=True))
            return True
        while (taken := next((each for each in path[-1][1] if each not in seen), None)) is None:
            path.pop()
            if not path:
                return False
            through.pop()
        seen.add(taken)
        through.append(taken)
        path.append((owners[taken], iter(edges[owners[taken]])))


def interval_matching(
    reference: Mapping[int, Extent], prediction: Mapping[int, Extent]
) -> dict[int, int]:
    """A maximum matching of continuous extents by overlap, without listing the overlaps.

    The extent that ends first takes, of those that it overlaps, the one that ends first. If a
    maximum matching gives these two other partners, those overlap each other, so it can swap.
    """
    waiting: tuple[list[tuple[int, int]], ...] = ([], [])
    paired: dict[int, int] = {}
    for _, is_start, side, end, item in sorted(
        (position, is_start, side, extent.end, item)
        for side, extents in enumerate((reference, prediction))
        for item, extent in extents.items()
        if extent.start < extent.end
        for is_start, position in enumerate((extent.end, extent.start))
    ):
        own, others = waiting[side], waiting[1 - side]
        if is_start:
            heappush(own, (end, item))
        elif own and own[0] == (end, item):
            heappop(own)
            if others:
                _, partner = heappop(others)
                gold, guess = (partner, item) if side else (item, partner)
                paired[gold] = guess
    return paired


def overlapping(
    reference: Sequence[Extent], prediction: Sequence[Extent]
) -> Iterator[tuple[Extent, Extent]]:
    """The pairs that share a unit, by a sweep: once for each two of their pieces that do."""
    open_extents: tuple[set[Extent], ...] = (set(), set())
    events = sorted(
        (position, is_start, side, each)
        for side, extents in enumerate((reference, prediction))
        for each in extents
        for start, end in each.pieces
        if start < end
        for is_start, position in enumerate((end, start))
    )
    for _, is_start, side, extent in events:
        if is_start:
            open_extents[side].add(extent)
            for other in open_extents[1 - side]:
                yield (other, extent) if side else (extent, other)
        else:
            open_extents[side].remove(extent)
