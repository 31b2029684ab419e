"""Accuracy on whole tags as they were written, before any repair."""

from dataclasses import dataclass
from fractions import Fraction
from operator import ne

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

    def add(self, item: Item) -> None:
        gold, guess = item.reference.tags, item.prediction.tags
        self._total += item.size
        if self._are_written_alike and gold == guess:
            return
        answers = self._gold_answers, self._guess_answers
        # Most schemes' tags are written just as their answers are.
        if len(gold) < sum(map(len, answers)) or any(list(a) != [*a.values()] for a in answers):
            gold, guess = [*map(answers[0].get, gold)], [*map(answers[1].get, guess)]
        self._wrong += sum(map(ne, gold, guess))

    def result(self) -> TagAccuracy:
        return TagAccuracy(self._total - self._wrong, self._total)
