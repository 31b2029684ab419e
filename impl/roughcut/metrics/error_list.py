"""Each span error with its text, its context and its location, for people to read."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Self, TypedDict

from ..core.annotation import Annotation
from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from ..core.spans import Span
from ..model.span_pairs import Kind, SpanError, span_errors
from .metric import Metric, Setup

CONTEXT_TOKENS = 10
CONTEXT_CHARACTERS = 60


class ListedSpan(TypedDict):
    label: str
    pieces: list[tuple[Count, Count]]
    """The start and the end of each, in its passage. Only a discontinuous span has several."""


class ListedError(TypedDict):
    kind: Kind
    passage: Count
    """Among those scored, from 1."""

    location: str
    reference_location: str
    reference: ListedSpan | None
    prediction: ListedSpan | None
    context: str | list[str] | None
    """The text or the tokens around both spans, if they are known."""

    context_start: Count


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

    def __init__(self, setup: Setup) -> None:
        self._list = ErrorList(0, [])

    @classmethod
    def applies(cls, setup: Setup) -> bool:
        return setup.options.errors

    def add(self, item: Item) -> None:
        self._list.passages += 1
        errors = span_errors(item.reference, item.prediction)
        errors.sort(key=lambda error: min(filter(None, error[1:])))
        self._list.errors += [_listed(each, item, self._list.passages) for each in errors]

    def result(self) -> ErrorList:
        return self._list


def _listed(error: SpanError, item: Item, passage: int) -> ListedError:
    kind, gold, guess = error
    spans = list(filter(None, (gold, guess)))
    units = item.reference.tokens or item.prediction.tokens
    margin = CONTEXT_CHARACTERS if isinstance(units, str) else CONTEXT_TOKENS
    start = max(0, min(span.start for span in spans) - margin)
    context = units[start : max(span.end for span in spans) + margin] if units else None
    return ListedError(
        kind=kind,
        passage=passage,
        location=_location(item.prediction, spans[-1]),
        reference_location=_location(item.reference, spans[0]),
        reference=gold and _span(gold),
        prediction=guess and _span(guess),
        context=context if context is None or isinstance(context, str) else list(context),
        context_start=start,
    )


def _location(side: Annotation, span: Span) -> str:
    return side.location(span.start if side.tags else None)


def _span(span: Span) -> ListedSpan:
    return ListedSpan(label=span.label, pieces=list(span.fragments or [(span.start, span.end)]))


METRIC = ErrorListMetric
