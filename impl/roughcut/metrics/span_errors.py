"""The spans that are not exactly right, counted by what is wrong with them."""

from collections import Counter
from dataclasses import dataclass
from typing import get_args

from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from .disputes import disputes
from .metric import Metric, Setup
from .span_pairs import Kind, errors_of_flat_spans, span_errors


@dataclass
class SpanErrors(Section):
    """Each of the last three is a pair: one false negative and one false positive."""

    missed: Count
    spurious: Count
    wrong_boundary: Count
    wrong_type: Count
    wrong_both: Count


class SpanErrorMetric(Metric):
    section = SpanErrors
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        self._counts = Counter(dict.fromkeys(get_args(Kind), 0))

    def add(self, item: Item) -> None:
        if not item.is_flat:
            self._counts.update(kind for kind, _, _ in span_errors(item.reference, item.prediction))
        elif (found := disputes(item)).passages:
            for kind, sides in errors_of_flat_spans(found.golds, found.guesses).items():
                self._counts[kind] += max(map(len, sides))

    def result(self) -> SpanErrors:
        return SpanErrors(**self._counts)
