"""Pairings in order and the runs that medians divide them into, at a known number of segments."""

from itertools import combinations

from roughcut_spec import (
    Segmentation,
    residual_difference,
)

from ...verifier.claim import Bounds

RUN_BY_RUN = (
    "The statement halves the prediction again and again inside a minimum over pairings. It does "
    "so with Python's lists and ranges, which need a known number of segments. As a recursion, it "
    "would need lemmas that it splits where the pairing does, and none is written."
)
FEW_SEGMENTS = Bounds(enumerated=5, searched=5, segments=5)

Pairing = tuple[int, ...]
"""For each predicted segment, the index of its reference segment."""


def pairings_in_order(reference: Segmentation, prediction: Segmentation) -> list[Pairing]:
    return list(combinations(range(reference.size), prediction.size))


def cost_of(reference: Segmentation, prediction: Segmentation, pairing: Pairing) -> int:
    golds, guesses = reference.segments, prediction.segments
    return sum(residual_difference(golds[i], guesses[j]) for j, i in enumerate(pairing))


def halvings(block: range) -> list[tuple[range, int]]:
    """A run of predicted segments with its median, and then the same for each of its sides."""
    if not block:
        return []
    median = block[len(block) // 2]
    sides = range(block.start, median), range(median + 1, block.stop)
    return [(block, median), *halvings(sides[0]), *halvings(sides[1])]


def room_for(block: range, pairing: Pairing, reference: Segmentation) -> range:
    """The reference segments that lie between the partners of a run's two neighbours."""
    partners = [-1, *pairing, reference.size]
    return range(partners[block.start] + 1, partners[block.stop + 1])
