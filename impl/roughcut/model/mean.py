"""Ratios averaged over topics or items, as campaigns report them."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, Self

from ..scoring.counts import RATIOS, Counts, number

AVERAGED = (*RATIOS, "jaccard")


@dataclass
class Mean:
    """As in trec_eval, a ratio with nothing to divide by counts as 0. The report says how often."""

    layer: str
    over: str
    """What a passage is called: `topic`, `item`."""

    counts: Counter[Counts] = field(default_factory=Counter)
    """How many passages had each outcome."""

    each: list[tuple[str, Counts]] | None = None
    """The passages by name, if they are listed."""

    def add(self, name: str, counts: Counts) -> None:
        self.counts[counts] += 1
        if self.each is not None:
            self.each.append((name, counts))

    def of(self, ratio: str) -> Fraction | None:
        """The mean `precision`, `recall`, `f1` or `jaccard`. None if there is no passage."""
        values = (times * (getattr(counts, ratio) or 0) for counts, times in self.counts.items())
        return Fraction(sum(values), self.counts.total()) if self.counts else None

    def undefined(self, ratio: str) -> int:
        return sum(times for counts, times in self.counts.items() if getattr(counts, ratio) is None)

    def __add__(self, other: Self) -> "Mean":
        each = None if self.each is None or other.each is None else self.each + other.each
        return Mean(self.layer, self.over, self.counts + other.counts, each)

    def to_dict(self) -> dict[str, Any]:
        saved: dict[str, Any] = {ratio: number(self.of(ratio)) for ratio in AVERAGED}
        saved |= {
            "layer": self.layer,
            "over": self.over,
            "count": self.counts.total(),
            "undefined_as_zero": {ratio: self.undefined(ratio) for ratio in AVERAGED},
            "outcomes": [[*counts, times] for counts, times in sorted(self.counts.items())],
        }
        if self.each is not None:
            saved["each"] = [
                {"name": name, **counts.to_dict(), "jaccard": number(counts.jaccard)}
                for name, counts in self.each
            ]
        return saved

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        counts = Counter({Counts(tp, fp, fn): times for tp, fp, fn, times in saved["outcomes"]})
        mean = cls(saved["layer"], saved["over"], counts)
        if "each" in saved:
            mean.each = [(x["name"], Counts(x["tp"], x["fp"], x["fn"])) for x in saved["each"]]
        return mean
