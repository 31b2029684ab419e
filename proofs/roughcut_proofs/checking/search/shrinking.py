"""Making a failing instance smaller, one run of tokens, objects or cuts at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import pairwise, product

from ...verifier.inputs import AtLeast, Segments, Tags
from .domains import LABELS_OF, Domain, Instance
from .kinds import Removal, handling


def shrunk(domain: Domain, instance: Instance, fails: Callable[[Instance], bool]) -> Instance:
    """A failing instance from which no single step leads to a smaller one that fails."""
    while better := next(filter(fails, filter(domain.admits, _smaller(domain, instance))), None):
        instance = better
    return instance


def _smaller(domain: Domain, instance: Instance) -> Iterator[Instance]:
    size, sides = instance["size"], domain.segmentations
    cuts = [cut for name in [*sides, *domain.named(Segments)] for cut in instance[name]]
    points = sorted({0, *cuts, size}) if cuts else range(size + 1)
    # Long runs of either sort go first, since each makes all later calls quicker.
    for level in range(len(points).bit_length()):
        for start, end in _runs(points, level):
            yield _without(domain, instance, Removal(start, end))
        for side in sides:
            for start, end in _runs(instance[side][1:], level):
                yield instance | _moved(instance, side, partial(_replacing, start, end, 0))
    for name in domain.named(AtLeast):
        yield from ({**instance, name: instance[name] - n} for n in _halvings(instance[name]))
    for start, end in pairwise(points):
        for excess in _halvings(end - start - 1):
            yield _without(domain, instance, Removal(end - excess, end))
    # Last, with the size settled, cuts move left and tags get plainer: the result then depends
    # little on the start.
    for side in sides:
        for previous, cut in pairwise(instance[side][:-1]):
            for step in _halvings(cut - previous - 1):
                move = partial(_replacing, cut, cut + 1, cut - step)
                yield instance | _moved(instance, side, move)
    for name, level in product(domain.named(Tags), range(size.bit_length())):
        for start, end in _runs(points, level):
            tags = [*instance[name][:start], *["O"] * (end - start), *instance[name][end:]]
            if tags != instance[name]:
                yield {**instance, name: tags}


def _runs(points: Sequence[int], level: int) -> Iterable[tuple[int, int]]:
    """Stretches between the points: at level 0 the whole, at level 1 its halves, and so on."""
    run = len(points) - 1 >> level
    return pairwise([*points[:-1:run], points[-1]]) if run else ()


def _halvings(most: int) -> list[int]:
    return [most >> shift for shift in range(most.bit_length())]


def _replacing(start: int, end: int, new: int, cut: int) -> int:
    return new if start <= cut < end else cut


def _without(domain: Domain, instance: Instance, removal: Removal) -> Instance:
    smaller = {"size": removal.point(instance["size"])}
    smaller |= {n: handling(kind).without(removal, instance[n]) for n, kind in domain.kinds.items()}
    for side in domain.segmentations:
        smaller |= _moved(instance, side, removal.point)
    return smaller


def _moved(instance: Instance, side: str, move: Callable[[int], int]) -> Instance:
    """One side with its cuts moved. A segment that is left empty goes, with its label."""
    cuts, kept = [0], []
    for index, end in enumerate(map(move, instance[side][1:])):
        if end > cuts[-1]:
            cuts.append(end)
            kept.append(index)
    labels = LABELS_OF.get(side, "")
    return {side: cuts} | (
        {labels: [instance[labels][n] for n in kept]} if labels in instance else {}
    )
