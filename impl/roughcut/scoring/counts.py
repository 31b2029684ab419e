"""True and false positives and negatives, and equations 4 to 6 on their numbers."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, Self

from ..measures.sets import ratio

RATIOS = ("precision", "recall", "f1")


def number(value: Fraction | None) -> float | None:
    """A ratio as JSON holds it."""
    return None if value is None else float(value)


class Counts(NamedTuple):
    tp: int
    fp: int
    fn: int

    @property
    def precision(self) -> Fraction | None:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Fraction | None:
        return ratio(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> Fraction | None:
        return ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def jaccard(self) -> Fraction | None:
        return ratio(self.tp, self.tp + self.fp + self.fn)

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {name: number(getattr(self, name)) for name in RATIOS}


@dataclass
class Layer:
    """What matched in one layer of annotation, by label."""

    tp: Counter[str] = field(default_factory=Counter)
    fp: Counter[str] = field(default_factory=Counter)
    fn: Counter[str] = field(default_factory=Counter)
    confusions: Counter[tuple[str, str]] = field(default_factory=Counter)
    """Of the false ones, pairs in the same place: by the reference's label and the prediction's."""

    tn: int | None = None
    """None unless there is a universe."""

    @property
    def counts(self) -> Counts:
        return Counts(self.tp.total(), self.fp.total(), self.fn.total())

    @property
    def by_label(self) -> dict[str, Counts]:
        labels = sorted(self.tp + self.fp + self.fn)
        return {label: Counts(self.tp[label], self.fp[label], self.fn[label]) for label in labels}

    def __add__(self, other: Self) -> "Layer":
        return Layer(
            self.tp + other.tp,
            self.fp + other.fp,
            self.fn + other.fn,
            self.confusions + other.confusions,
            None if self.tn is None or other.tn is None else self.tn + other.tn,
        )

    def to_dict(self) -> dict[str, Any]:
        counts, by_label = self.counts, self.by_label
        figures = counts.to_dict() | {"jaccard": number(counts.jaccard)}
        if self.tn is not None:
            universe = sum(counts) + self.tn
            figures["tn"] = self.tn
            figures["accuracy"] = number(ratio(counts.tp + self.tn, universe))
            figures["error"] = number(ratio(counts.fp + counts.fn, universe))
        return figures | {
            "macro": _macro(list(by_label.values())),
            "types": {label: each.to_dict() for label, each in by_label.items()},
            "confusions": nested(self.confusions),
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        tp, fp, fn = (
            Counter({label: counts[name] for label, counts in saved["types"].items()})
            for name in Counts._fields
        )
        return cls(tp, fp, fn, flattened(saved["confusions"]), saved.get("tn"))


def nested(pairs: Counter[tuple[str, str]]) -> dict[str, dict[str, int]]:
    """A matrix for JSON, without its zeros."""
    rows: dict[str, dict[str, int]] = {}
    for (row, column), count in sorted(pairs.items()):
        if count:
            rows.setdefault(row, {})[column] = count
    return rows


def flattened(rows: Mapping[str, Mapping[str, int]]) -> Counter[tuple[str, str]]:
    return Counter({(row, column): rows[row][column] for row in rows for column in rows[row]})


def _macro(labels: Sequence[Counts]) -> dict[str, Any]:
    """The mean of each ratio over the labels that have it, and how many do not."""
    means, left_out = {}, {}
    for name in RATIOS:
        values = [value for each in labels if (value := getattr(each, name)) is not None]
        means[name] = number(sum(values, Fraction(0)) / len(values) if values else None)
        left_out[name] = len(labels) - len(values)
    return means | {"left_out": left_out}
