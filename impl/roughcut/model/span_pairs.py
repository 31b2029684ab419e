"""Pair the spans of one passage in rounds, from the best kind of pair to the worst."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Literal, TypeAlias

from ..core.annotation import Annotation, Extent
from ..core.spans import Span
from .pairing import interval_matching, maximum_matching, overlapping

Kind: TypeAlias = Literal["missed", "spurious", "wrong_boundary", "wrong_type", "wrong_both"]
SpanError: TypeAlias = tuple[Kind, Span | None, Span | None]
"""Its kind, the reference's span and the prediction's."""


class Unpaired:
    """The spans that have no partner yet. Each round pairs as many as it can, one to one."""

    def __init__(self, golds: Sequence[Span], guesses: Sequence[Span]) -> None:
        # Sorted, so that ties break alike however a file was ordered.
        self.golds, self.guesses = sorted(golds), sorted(guesses)

    def by_place(self, *, same_type: bool) -> list[tuple[Span, Span]]:
        def key(span: Span) -> Hashable:
            return span.start, span.end, span.fragments, same_type and span.label

        return self._round(key, lambda golds, guesses: dict(zip(golds, guesses, strict=False)))

    def by_overlap(self, *, same_type: bool) -> list[tuple[Span, Span]]:
        return self._round(lambda span: same_type and span.label, _overlap_matching)

    def _round(
        self,
        key: Callable[[Span], Hashable],
        match: Callable[[dict[int, Extent], dict[int, Extent]], dict[int, int]],
    ) -> list[tuple[Span, Span]]:
        if not self.golds or not self.guesses:
            return []
        groups: dict[Hashable, tuple[dict[int, Extent], ...]] = defaultdict(lambda: ({}, {}))
        for side, spans in enumerate((self.golds, self.guesses)):
            for position, span in enumerate(spans):
                groups[key(span)][side][position] = Extent(span.start, span.end, span.fragments)
        paired: dict[int, int] = {}
        for golds, guesses in groups.values():
            if golds and guesses:
                paired |= match(golds, guesses)
        pairs = [(self.golds[gold], self.guesses[guess]) for gold, guess in paired.items()]
        taken = set(paired.values())
        self.golds = [span for at, span in enumerate(self.golds) if at not in paired]
        self.guesses = [span for at, span in enumerate(self.guesses) if at not in taken]
        return pairs


def span_errors(reference: Annotation, prediction: Annotation) -> list[SpanError]:
    """Every span that has no equal on the other side is in exactly one error."""
    golds, guesses = reference.spans, prediction.spans
    if golds is reference.flat and guesses is prediction.flat:
        return errors_of_flat_spans(golds, guesses)
    rest = Unpaired(golds, guesses)
    rest.by_place(same_type=True)
    errors: list[SpanError] = [("wrong_type", *pair) for pair in rest.by_place(same_type=False)]
    errors += [("wrong_boundary", *pair) for pair in rest.by_overlap(same_type=True)]
    errors += [("wrong_both", *pair) for pair in rest.by_overlap(same_type=False)]
    errors += [("missed", gold, None) for gold in rest.golds]
    errors += [("spurious", None, guess) for guess in rest.guesses]
    return errors


def errors_of_flat_spans(golds: Iterable[Any], guesses: Iterable[Any]) -> list[SpanError]:
    """The same pairs as the rounds give. A span may be any tuple of a start, an end and a label."""
    alike, golds, guesses = _overlapping_in_order(golds, guesses, same_type=True)
    unlike, golds, guesses = _overlapping_in_order(golds, guesses, same_type=False)
    errors: list[SpanError] = [
        ("wrong_boundary", gold, guess) for gold, guess in alike if gold != guess
    ]
    errors += [
        ("wrong_type" if gold[:2] == guess[:2] else "wrong_both", gold, guess)
        for gold, guess in unlike
    ]
    errors += [("missed", gold, None) for gold in golds]
    errors += [("spurious", None, guess) for guess in guesses]
    return errors


def _overlapping_in_order(
    golds: Iterable[Span], guesses: Iterable[Span], *, same_type: bool
) -> tuple[list[tuple[Span, Span]], list[Span], list[Span]]:
    """`interval_matching` for flat spans, which end in order: the pairs, and each side's rest."""
    pairs, other_golds, other_guesses = [], [], []
    guesses = iter(guesses)
    guess = next(guesses, None)
    for gold in golds:
        start, end = gold[0], gold[1]
        while guess and guess[0] < end:
            if start < guess[1] and (gold[2] == guess[2] or not same_type):
                pairs.append((gold, guess))
                guess = next(guesses, None)
                break
            if end < guess[1]:
                other_golds.append(gold)
                break
            other_guesses.append(guess)
            guess = next(guesses, None)
        else:
            other_golds.append(gold)
    return pairs, other_golds, [*other_guesses, guess, *guesses] if guess else other_guesses


def _overlap_matching(golds: dict[int, Extent], guesses: dict[int, Extent]) -> dict[int, int]:
    if not any(extent.fragments for side in (golds, guesses) for extent in side.values()):
        return interval_matching(golds, guesses)
    holders = defaultdict(list)
    for guess, extent in guesses.items():
        holders[extent].append(guess)
    near: dict[Extent, set[int]] = defaultdict(set)
    for expected, found in overlapping(list(set(golds.values())), list(holders)):
        near[expected].update(holders[found])
    return maximum_matching({gold: sorted(near[extent]) for gold, extent in golds.items()})
