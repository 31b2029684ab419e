"""Wrongly labelled units, and how many of them the segmentation forces."""

from dataclasses import dataclass
from operator import ne
from typing import Any

from ..core.items import Difference, Item
from ..core.sections import Section
from ..core.shapes import Count
from ..sweeps import majority_sweep, mislabelled_sweep
from .metric import Metric, Setup


@dataclass
class LabelErrors(Section):
    total: Count
    segmentation: Count
    """Those that no labelling of the predicted segments could avoid: MinLabErr."""

    derived = ("labelling",)

    @property
    def labelling(self) -> int:
        return self.total - self.segmentation


class ErrorMetric(Metric):
    needs = frozenset({"spans", "labels"})
    section = LabelErrors
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        self._errors = LabelErrors(0, 0)

    def add(self, item: Item) -> None:
        for difference in item.differences():
            if item.reference.labels:
                sides = difference.reference.labels, difference.prediction.labels
                difference.mislabelled = sum(map(ne, *sides))
            else:
                self._split(difference)
            self._errors.total += difference.mislabelled

    def _split(self, difference: Difference) -> None:
        gold: Any = difference.reference  # `mislabelled_sweep` only compares labels.
        guess: Any = difference.prediction
        difference.mislabelled = mislabelled_sweep(gold.cuts, guess.cuts, gold.labels, guess.labels)
        # Only a predicted segment that joins two others forces an error.
        if not set(guess.cuts).issuperset(gold.cuts):
            count = len(gold.labels)
            numbers = dict(zip(gold.labels, range(count)))  # noqa: B905 - it is a hot path.
            labels = list(map(numbers.__getitem__, gold.labels))
            scratch = [0] * count, [-1] * count, [0] * len(guess.labels)
            self._errors.segmentation += majority_sweep(gold.cuts, guess.cuts, labels, *scratch)

    def result(self) -> LabelErrors:
        return self._errors

    def totals(self) -> dict[str, int]:
        return {"errors": self._errors.total}


METRIC = ErrorMetric
