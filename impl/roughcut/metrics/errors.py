"""Wrongly labelled units, and how many of them the segmentation forces."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any

from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from ..sweeps import majority_sweep, mislabelled_sweep
from .disputes import disputes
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
    section = LabelErrors
    total: LabelErrors
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        self.total = LabelErrors(0, 0)

    def add(self, item: Item) -> None:
        found = disputes(item)
        if item.reference.labels:
            self.total.total += len(found.mislabelled)
        elif found.passages:
            gold: Any = found.reference  # `mislabelled_sweep` only compares labels.
            guess: Any = found.prediction
            cuts = gold.cuts, guess.cuts
            self.total.total += mislabelled_sweep(*cuts, gold.labels, guess.labels)
            numbers = dict(zip(set(gold.labels), count()))
            labels = list(map(numbers.__getitem__, gold.labels))
            scratch = [0] * len(numbers), [-1] * len(numbers), [0] * len(guess.labels)
            self.total.segmentation += majority_sweep(*cuts, labels, *scratch)

    def samples(self, item: Item) -> Mapping[str, Sequence[int]]:
        return {"errors": disputes(item).mislabelled_by_passage}
