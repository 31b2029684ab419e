"""Decision against the worst and the best score, as fewer of a tagger's alternatives are kept.

This is Figure 3 of Paroubek and Tannier, with a model's probabilities making the decisions.
"""

from dataclasses import dataclass
from fractions import Fraction
from operator import add
from typing import Any, Literal, Self

from ..ambiguity.section import Potential
from ..core.counts import RATIOS, number
from ..core.errors import InputError
from ..core.items import Item
from ..core.sections import Section, added
from ..core.shapes import shaped
from ..core.warnings import Warnings
from ..tags.probabilities import Cutoff
from .metric import Metric, Setup

SETTINGS: dict[str, list[Any]] = {
    "threshold": [*map(Fraction, ["0.001", "0.01", "0.02", "0.05", "0.1", "0.2", "0.3", "0.4"])],
    "top_k": [5, 4, 3, 2],
    "mass": [*map(Fraction, ["0.999", "0.99", "0.98", "0.95", "0.9", "0.8", "0.7", "0.6"])],
}
"""From the least decided to the most. The most likely tags alone come after them."""


@dataclass
class _SavedSweep:
    by: Literal["threshold", "top_k", "mass"]
    potentials: list[dict[str, Any]]


@dataclass
class Sweep(Section):
    by: str
    potentials: list[Potential]
    """At each setting, and last of the most likely tags. These add up, and their ratios do not."""

    derived = ("layer", "steps", "most_likely")

    @property
    def layer(self) -> str:
        return self.potentials[-1].layer

    @property
    def steps(self) -> list[dict[str, Any]]:
        settings = (each if isinstance(each, int) else float(each) for each in SETTINGS[self.by])
        return list(map(_step, settings, self.potentials))

    @property
    def most_likely(self) -> dict[str, Any]:
        return _step(None, self.potentials[-1])

    def __add__(self, other: Self) -> Self:
        by = added(self.by, other.by)
        return type(self)(by, list(map(add, self.potentials, other.potentials)))

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        sweep = shaped(saved, _SavedSweep)
        if len(sweep.potentials) != len(SETTINGS[sweep.by]) + 1:
            raise InputError("there are not as many ranges as settings")
        return cls(sweep.by, list(map(Potential.from_dict, sweep.potentials)))


class SweepMetric(Metric):
    """An item's evidence is each system's `RankedSentence`."""

    section = Sweep
    takes_ambiguity = True

    def __init__(self, setup: Setup) -> None:
        from ..ambiguity.ranges import RangeFinder  # Slow to load, and seldom needed.

        gold, guess = setup.decoders
        self._by = str(setup.options.sweep).replace("-", "_")
        cutoffs = [Cutoff(**{self._by: setting}) for setting in SETTINGS[self._by]]
        # The metric `potential` gives the same warnings once.
        self._finders = {
            cutoff: RangeFinder(gold.scheme, guess.scheme, setup.options, Warnings())
            for cutoff in [*cutoffs, Cutoff(top_k=1)]
        }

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
        return Sweep(self._by, [finder.finish() for finder in self._finders.values()])


def _step(setting: float | None, potential: Potential) -> dict[str, Any]:
    step: dict[str, Any] = {"setting": setting, "decision": number(potential.decisions.decision)}
    for name in (*RATIOS, "accuracy"):
        ends = potential.ranges.get(name)
        step[name] = ends and (float(ends.worst), float(ends.best))
    return step
