"""Making a failing instance with segmentations smaller, one piece of the sentence at a time."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise

from .families import Family, Instance
from .parameters import LABELS_OF

_POINTS: list[str] = ["size", "position"]


def shrunk(family: Family, instance: Instance, fails: Callable[[Instance], bool]) -> Instance:
    """A failing instance from which no single step leads to a smaller one that fails."""
    while family.segmentations:
        candidates = filter(family.admits, _smaller(family, instance))
        better = next(filter(fails, candidates), None)
        if better is None:
            break
        instance = better
    return instance


def _smaller(family: Family, instance: Instance) -> Iterator[Instance]:
    points = sorted({cut for side in family.segmentations for cut in instance[side]})
    run = len(points) - 1
    while run:
        for start in range(0, len(points) - run, run):
            yield _without(family, instance, points[start], points[start + run])
        run //= 2
    for side in family.segmentations:
        for cut in instance[side][1:-1]:
            yield {**instance, **_moved(instance, side, partial(_replacing, cut, 0))}
    for start, end in pairwise(points):
        for excess in _halvings(end - start - 1):
            yield _without(family, instance, end - excess, end)
    # Last, with the length settled, cuts move left: the result then depends little on the start.
    for side in family.segmentations:
        for previous, cut in pairwise(instance[side][:-1]):
            for step in _halvings(cut - previous - 1):
                yield {**instance, **_moved(instance, side, partial(_replacing, cut, cut - step))}


def _halvings(most: int) -> list[int]:
    return [most >> shift for shift in range(most.bit_length())]


def _replacing(old: int, new: int, cut: int) -> int:
    return new if cut == old else cut


def _without(family: Family, instance: Instance, start: int, end: int) -> Instance:
    """The instance with the tokens from `start` to `end` taken out."""

    def move(point: int) -> int:
        return point if point <= start else max(start, point - (end - start))

    smaller: Instance = {
        **instance,
        **{key: move(instance[key]) for key in _POINTS if key in instance},
    }
    for side in family.segmentations:
        smaller |= _moved(instance, side, move)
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
