"""Wrongly labelled units, and how many of them the segmentation forces."""

from dataclasses import dataclass
from itertools import repeat
from operator import ne

from ..core.items import Item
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
            (gold, labels), (guess, predicted_labels) = difference.reference, difference.prediction
            if item.reference.labels:
                difference.mislabelled = sum(map(ne, labels, predicted_labels))
            else:
                numbers = {label: number for number, label in enumerate(labels)}
                expected = list(map(numbers.__getitem__, labels))
                found = list(map(numbers.get, predicted_labels, repeat(-1)))
                difference.mislabelled = mislabelled_sweep(gold, guess, expected, found)
                # Only a predicted segment that joins two labels forces an error.
                if len(numbers) > 1 and not set(guess).issuperset(gold):
                    scratch = [0] * len(labels), [-1] * len(labels), [0] * len(found)
                    self._errors.segmentation += majority_sweep(gold, guess, expected, *scratch)
            self._errors.total += difference.mislabelled

    def result(self) -> LabelErrors:
        return self._errors

    def totals(self) -> dict[str, int]:
        return {"errors": self._errors.total}


METRIC = ErrorMetric
