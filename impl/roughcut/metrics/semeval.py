"""The four ways to score entities of SemEval 2013, task 9: strict, exact, type and partial."""

from dataclasses import dataclass
from fractions import Fraction

from ..core.counts import f_score, ratio
from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from .metric import Metric, Setup
from .span_pairs import Unpaired


@dataclass
class Outcomes(Section):
    correct: Count
    incorrect: Count
    partial: Count
    """Each earns half."""

    missed: Count
    spurious: Count

    derived = ("possible", "actual", "precision", "recall", "f1")

    @property
    def possible(self) -> int:
        return self.correct + self.incorrect + self.partial + self.missed

    @property
    def actual(self) -> int:
        return self.correct + self.incorrect + self.partial + self.spurious

    @property
    def precision(self) -> Fraction | None:
        return ratio(2 * self.correct + self.partial, 2 * self.actual)

    @property
    def recall(self) -> Fraction | None:
        return ratio(2 * self.correct + self.partial, 2 * self.possible)

    @property
    def f1(self) -> Fraction | None:
        return f_score(2 * self.correct + self.partial, 2 * self.possible, 2 * self.actual)


@dataclass
class SemEval(Section):
    strict: Outcomes
    exact: Outcomes
    type: Outcomes
    partial: Outcomes


class SemEvalMetric(Metric):
    """The correct pairs are as many as can be, and then so are the other pairs that overlap."""

    section = SemEval

    def __init__(self, setup: Setup) -> None:
        self._strict, self._exact, self._type = (Outcomes(0, 0, 0, 0, 0) for _ in range(3))

    def add(self, item: Item) -> None:
        for outcomes, pair_correctly, same_type in (
            (self._strict, Unpaired.by_place, True),
            (self._exact, Unpaired.by_place, False),
            (self._type, Unpaired.by_overlap, True),
        ):
            rest = Unpaired(item.reference.spans, item.prediction.spans)
            outcomes.correct += len(pair_correctly(rest, same_type=same_type))
            outcomes.incorrect += len(rest.by_overlap(same_type=False))
            outcomes.missed += len(rest.golds)
            outcomes.spurious += len(rest.guesses)

    def result(self) -> SemEval:
        exact = self._exact
        partial = Outcomes(exact.correct, 0, exact.incorrect, exact.missed, exact.spurious)
        return SemEval(self._strict, exact, self._type, partial)
