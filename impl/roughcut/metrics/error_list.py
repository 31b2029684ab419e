"""Each span error with its text, its context and its location, for people to read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self, TypedDict

from ..core.annotation import Annotation
from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from ..core.spans import Span
from .contexts import Context, PassageText
from .disputes import disputes
from .metric import Metric, Setup
from .span_pairs import Kind, SpanError, span_errors


class ListedSpan(TypedDict):
    label: str
    pieces: list[tuple[Count, Count]]
    """The start and the end of each, in its passage. Only a discontinuous span has several."""


class ListedError(Context):
    kind: Kind
    passage: Count
    """Among those scored, from 1."""

    location: str
    reference_location: str
    reference: ListedSpan | None
    prediction: ListedSpan | None


@dataclass
class ErrorList(Section):
    passages: Count
    errors: list[ListedError]

    def __add__(self, other: Self) -> Self:
        later: Any = [each | {"passage": each["passage"] + self.passages} for each in other.errors]
        return replace(self, passages=self.passages + other.passages, errors=self.errors + later)

    def relocated(self, moved: Callable[[str], str]) -> Self:
        errors: list[Any] = [each.copy() for each in self.errors]
        for each in errors:
            each |= {key: moved(each[key]) for key in ("location", "reference_location")}
        return replace(self, errors=errors)


class ErrorListMetric(Metric):
    section = ErrorList
    total: ErrorList
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        self.total = ErrorList(0, [])
        self._words: dict[str, str] = {}

    def add(self, item: Item) -> None:
        for index in disputes(item).passages if item.is_flat else [0]:
            passage, number = item.passage(index), self.total.passages + index + 1
            errors = span_errors(passage.reference, passage.prediction)
            errors.sort(key=lambda error: min(filter(None, error[1:])))
            text = PassageText(passage, passage.reference.word_starts(), self._words)
            self.total.errors += [_listed(each, passage, number, text) for each in errors]
        self.total.passages += item.passages


def _listed(error: SpanError, item: Item, passage: int, text: PassageText) -> ListedError:
    kind, gold, guess = error
    spans = list(filter(None, (gold, guess)))
    return ListedError(
        kind=kind,
        passage=passage,
        location=_location(item.prediction, spans[-1]),
        reference_location=_location(item.reference, spans[0]),
        reference=gold and _span(gold),
        prediction=guess and _span(guess),
        **text.around(spans),
    )


def _location(side: Annotation, span: Span) -> str:
    return side.location(span.start if side.tags else None)


def _span(span: Span) -> ListedSpan:
    return ListedSpan(label=span.label, pieces=list(span.fragments or [(span.start, span.end)]))
