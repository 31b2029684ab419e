"""The ranges that ambiguous output can still reach."""

from ..ambiguity.section import Potential
from ..core.items import Item
from .metric import Metric, Setup


class PotentialMetric(Metric):
    """Unless they were asked for, the ranges are reported only if some item was ambiguous."""

    section = Potential
    takes_ambiguity = takes_batches = True  # If ranges are asked for, no batches are made.

    def __init__(self, setup: Setup) -> None:
        from ..ambiguity.ranges import Prepared, RangeFinder  # Slow to load, and seldom needed.

        gold, guess = setup.decoders
        self._finder = RangeFinder(gold.scheme, guess.scheme, setup.options, setup.warnings)
        self._is_wanted = setup.options.asks_for_ranges
        self._prepared: Prepared | None = None

    def check(self, item: Item) -> None:
        self._prepared = None
        if item.is_ambiguous or self._finder.needs_lattice():
            self._prepared = self._finder.prepare(item.reference, item.prediction)

    def add(self, item: Item) -> None:
        self._is_wanted |= item.is_ambiguous
        if self._prepared:
            self._finder.add(self._prepared)
        else:
            self._finder.add_decided(item)

    def result(self) -> Potential | None:
        return self._finder.finish() if self._is_wanted else None
