"""Decision against the worst and the best score, as fewer of a tagger's alternatives are kept.

This is Figure 3 of Paroubek and Tannier, with a model's probabilities making the decisions.
"""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any, Literal

from msgspec import Meta

from ..ambiguity.section import Potential
from ..core.counts import RATIOS, number
from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from ..core.warnings import Warnings
from ..tags.probabilities import Cutoff
from .metric import Metric, Setup

SETTINGS: dict[str, list[Any]] = {
    "threshold": [*map(Fraction, ["0.001", "0.01", "0.02", "0.05", "0.1", "0.2", "0.3", "0.4"])],
    "top_k": [5, 4, 3, 2],
    "mass": [*map(Fraction, ["0.999", "0.99", "0.98", "0.95", "0.9", "0.8", "0.7", "0.6"])],
}
"""From the least decided to the most. The most likely tags alone come after them."""

_Ratio = Annotated[float, Meta(ge=0, le=1)]
_Ends = tuple[_Ratio, _Ratio] | None


@dataclass
class Step(Section):
    setting: Count | _Ratio | None
    """None for the most likely tags."""

    decision: _Ratio | None
    precision: _Ends
    recall: _Ends
    f1: _Ends
    accuracy: _Ends


@dataclass
class Sweep(Section):
    by: Literal["threshold", "top_k", "mass"]
    layer: str
    steps: list[Step]
    most_likely: Step

    adds_up = False


class SweepMetric(Metric):
    """An item's evidence is each system's `RankedSentence`."""

    section = Sweep
    takes_ambiguity = True

    def __init__(self, setup: Setup) -> None:
        from ..ambiguity.ranges import RangeFinder  # Slow to load, and seldom needed.

        gold, guess = setup.decoders
        self._by: Any = str(setup.options.sweep).replace("-", "_")
        cutoffs = [Cutoff(**{self._by: setting}) for setting in SETTINGS[self._by]]
        # The metric `potential` gives the same warnings once.
        self._finders = {
            cutoff: RangeFinder(gold.scheme, guess.scheme, setup.options, Warnings())
            for cutoff in [*cutoffs, Cutoff(top_k=1)]
        }

    @classmethod
    def applies(cls, setup: Setup) -> bool:
        return setup.options.sweep is not None

    def check(self, item: Item) -> None:
        # Without their weights, which no range depends on, tokens repeat and are solved once.
        ranked = item.evidence[item.system]
        self._prepared = [
            finder.prepare(item.reference, ranked.cut(cutoff, weighted=False))
            for cutoff, finder in self._finders.items()
        ]

    def add(self, item: Item) -> None:
        for finder, prepared in zip(self._finders.values(), self._prepared, strict=True):
            finder.add(prepared)

    def result(self) -> Sweep:
        *found, most_likely = (finder.finish() for finder in self._finders.values())
        settings = (each if isinstance(each, int) else float(each) for each in SETTINGS[self._by])
        steps = list(map(_step, settings, found))
        return Sweep(self._by, most_likely.layer, steps, _step(None, most_likely))


def _step(setting: float | None, potential: Potential) -> Step:
    ranges = map(potential.ranges.get, (*RATIOS, "accuracy"))
    ends = (each and (float(each.worst), float(each.best)) for each in ranges)
    return Step(setting, number(potential.decisions.decision), *ends)


METRIC = SweepMetric
