"""The main layer's ratios averaged over topics or items, as campaigns report them."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self

from ..core.counts import RATIOS, Counts, number
from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count, shaped
from .metric import Metric, Setup

AVERAGED = (*RATIOS, "jaccard")


@dataclass
class _SavedItem:
    name: str
    tp: Count
    fp: Count
    fn: Count


@dataclass
class _SavedMean:
    layer: str
    over: str
    outcomes: list[tuple[Count, Count, Count, Count]]
    each: list[_SavedItem] = field(default_factory=list)


@dataclass
class Mean(Section):
    """As in trec_eval, a ratio with nothing to divide by counts as 0. The report says how often."""

    layer: str
    over: str
    """What an item is called: `topic`, `item`."""

    counts: Counter[Counts]
    """How many items had each outcome."""

    each: list[tuple[str, Counts]]
    """The items that have a name."""

    def of(self, ratio: str) -> Fraction | None:
        """The mean `precision`, `recall`, `f1` or `jaccard`. None if there is no item."""
        values = (times * (getattr(counts, ratio) or 0) for counts, times in self.counts.items())
        return Fraction(sum(values), self.counts.total()) if self.counts.total() else None

    def undefined(self, ratio: str) -> int:
        return sum(times for counts, times in self.counts.items() if getattr(counts, ratio) is None)

    def to_dict(self) -> dict[str, Any]:
        saved: dict[str, Any] = {ratio: number(self.of(ratio)) for ratio in AVERAGED}
        saved |= {
            "layer": self.layer,
            "over": self.over,
            "count": self.counts.total(),
            "undefined_as_zero": {ratio: self.undefined(ratio) for ratio in AVERAGED},
            "outcomes": [[*counts, times] for counts, times in sorted(self.counts.items())],
        }
        if self.each:
            saved["each"] = [
                {"name": name, **counts.to_dict(), "jaccard": number(counts.jaccard)}
                for name, counts in self.each
            ]
        return saved

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        mean = shaped(saved, _SavedMean)
        counts = Counter({Counts(tp, fp, fn): times for tp, fp, fn, times in mean.outcomes})
        each = [(item.name, Counts(item.tp, item.fp, item.fn)) for item in mean.each]
        return cls(mean.layer, mean.over, counts, each)


class MeanMetric(Metric):
    section = Mean
    total: Mean
    takes_ambiguity = True

    def __init__(self, setup: Setup) -> None:
        self.total = Mean(setup.dataset.layers[0], setup.dataset.item_noun, Counter(), [])
        self._warnings = setup.warnings

    def add(self, item: Item) -> None:
        counts = item.matched[self.total.layer].lower
        self.total.counts[counts] += 1
        if item.name:
            self.total.each.append((item.name, counts))
        if not counts.tp and any(getattr(counts, ratio) is None for ratio in AVERAGED):
            message = (
                f"one side has nothing for this {self.total.over}, so a ratio has nothing to "
                "divide by; it counts as 0 in the mean"
            )
            self._warnings.warn("undefined-as-zero", item.reference.location(), message)
