"""MINERR and MINERRC. The sweeps are called directly, on cuts that are valid by construction."""

from dataclasses import dataclass

from ..core.errors import InputError
from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from ..measures.ordered import ordered_cost
from ..sweeps import minerr_sweep, minerrc_sweep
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
    needs = frozenset({"segments"})
    section = SegmentationErrors
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        self._errors, self._warnings = SegmentationErrors(0, 0, 0, 0), setup.warnings

    def add(self, item: Item) -> None:
        errors = self._errors
        for difference in item.differences():
            gold, guess = difference.reference.cuts, difference.prediction.cuts
            if gold == guess:
                continue
            errors.minerr += minerr_sweep(gold, guess)
            errors.minerr_reversed += minerr_sweep(guess, gold)
            errors.minerrc += minerrc_sweep(gold, guess)
            try:
                if errors.minerrc_ordered is not None:
                    errors.minerrc_ordered += ordered_cost(gold, guess)
            except InputError:
                errors.minerrc_ordered = None
                location = item.passage(difference.passage).prediction.location()
                self._warnings.warn("ordered-too-large", location, _TOO_LARGE)

    def result(self) -> SegmentationErrors:
        return self._errors

    def totals(self) -> dict[str, int]:
        names = "minerr", "minerr_reversed", "minerrc"
        return {name: getattr(self._errors, name) for name in names}


METRIC = SegmentationMetric
