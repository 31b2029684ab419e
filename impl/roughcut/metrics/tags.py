"""Accuracy on whole tags as they were written, before any repair."""

from dataclasses import dataclass
from fractions import Fraction
from itertools import compress
from operator import is_not
from typing import Any

from ..core.counts import ratio
from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from .metric import Metric, Setup


@dataclass
class TagAccuracy(Section):
    correct: Count
    total: Count

    derived = ("accuracy",)

    @property
    def accuracy(self) -> Fraction | None:
        return ratio(self.correct, self.total)


class TagMetric(Metric):
    section = TagAccuracy
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        gold, guess = setup.decoders
        self._gold_answers, self._guess_answers = gold.answers, guess.answers
        self._are_written_alike = gold.scheme.suffixed == guess.scheme.suffixed
        self._wrong = self._total = 0

    @classmethod
    def applies(cls, setup: Setup) -> bool:
        """A label without a mark is never the same answer as a tag with one."""
        has_marks = {decoder.scheme.name != "runs" for decoder in setup.decoders}
        return "tags" in setup.dataset.views and len(has_marks) == 1

    def add(self, item: Item) -> None:
        gold, guess = item.reference.tags, item.prediction.tags
        self._total += item.size
        if self._are_written_alike and gold == guess:
            return
        pairs: Any = zip(gold, guess)  # noqa: B905 - the reader has compared the lengths.
        if self._are_written_alike:
            pairs = compress(pairs, map(is_not, gold, guess))  # Quicker than `!=`.
        for expected, found in pairs:
            self._wrong += self._gold_answers[expected] != self._guess_answers[found]

    def result(self) -> TagAccuracy:
        return TagAccuracy(self._total - self._wrong, self._total)


METRIC = TagMetric
