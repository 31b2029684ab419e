"""MINERR and MINERRC. The sweeps are called directly, on cuts that are valid by construction."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..core.errors import InputError
from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from ..measures.ordered import ordered_cost
from ..sweeps import minerr_sweep, minerrc_sweep
from .disputes import disputes
from .metric import Metric, Setup

_TOO_LARGE = "this passage is past the ordered MINERRC's size limit, so it is not given"


@dataclass
class SegmentationErrors(Section):
    """In units, summed over items."""

    minerr: Count
    minerr_reversed: Count
    minerrc: Count
    minerrc_ordered: Count | None
    """None if an item was past its size limit."""


class SegmentationMetric(Metric):
    section = SegmentationErrors
    total: SegmentationErrors
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        self.total, self._warnings = SegmentationErrors(0, 0, 0, 0), setup.warnings

    def add(self, item: Item) -> None:
        errors, found = self.total, disputes(item)
        gold, guess = found.reference.cuts, found.prediction.cuts
        errors.minerr += minerr_sweep(gold, guess)
        errors.minerr_reversed += minerr_sweep(guess, gold)
        errors.minerrc += minerrc_sweep(gold, guess)
        if errors.minerrc_ordered is None:
            return
        # The ordered measure is no sum over stretches: it may pair segments that lie far apart.
        for passage, gold, guess in found.cuts_by_passage():
            try:
                errors.minerrc_ordered += ordered_cost(gold, guess)
            except InputError:
                errors.minerrc_ordered = None
                location = item.passage(passage).prediction.location()
                self._warnings.warn("ordered-too-large", location, _TOO_LARGE)
                return

    def samples(self, item: Item) -> Mapping[str, Sequence[int]]:
        minerr, reverse, minerrc = ([0] * item.passages for _ in range(3))
        for passage, gold, guess in disputes(item).cuts_by_passage():
            if gold[0]:
                gold, guess = [0, *gold], [0, *guess]
            minerr[passage], reverse[passage] = minerr_sweep(gold, guess), minerr_sweep(guess, gold)
            minerrc[passage] = minerrc_sweep(gold, guess)
        return {"minerr": minerr, "minerr_reversed": reverse, "minerrc": minerrc}
