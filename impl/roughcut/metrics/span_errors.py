"""The spans that are not exactly right, counted by what is wrong with them."""

from dataclasses import dataclass
from typing import get_args

from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from ..model.span_pairs import Kind, span_errors
from .metric import Metric, Setup


@dataclass
class SpanErrors(Section):
    """Each of the last three is a pair: one false negative and one false positive."""

    missed: Count
    spurious: Count
    wrong_boundary: Count
    wrong_type: Count
    wrong_both: Count


class SpanErrorMetric(Metric):
    needs = frozenset({"spans"})
    section = SpanErrors
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        self._counts = dict.fromkeys(get_args(Kind), 0)

    def add(self, item: Item) -> None:
        golds, guesses = item.reference.spans, item.prediction.spans
        if not guesses:
            self._counts["missed"] += len(golds)
        elif not golds:
            self._counts["spurious"] += len(guesses)
        elif golds != guesses:
            for kind, _, _ in span_errors(item.reference, item.prediction):
                self._counts[kind] += 1

    def result(self) -> SpanErrors:
        return SpanErrors(**self._counts)


METRIC = SpanErrorMetric
