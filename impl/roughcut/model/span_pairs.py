"""Pair the spans of one passage in rounds, from the best kind of pair to the worst."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import Literal, TypeAlias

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
        return _of_flat_spans(golds, guesses)
    return _in_rounds(golds, guesses)


def _in_rounds(golds: Sequence[Span], guesses: Sequence[Span]) -> list[SpanError]:
    rest = Unpaired(golds, guesses)
    rest.by_place(same_type=True)
    errors: list[SpanError] = [("wrong_type", *pair) for pair in rest.by_place(same_type=False)]
    errors += [("wrong_boundary", *pair) for pair in rest.by_overlap(same_type=True)]
    errors += [("wrong_both", *pair) for pair in rest.by_overlap(same_type=False)]
    errors += [("missed", gold, None) for gold in rest.golds]
    errors += [("spurious", None, guess) for guess in rest.guesses]
    return errors


def _of_flat_spans(golds: Sequence[Span], guesses: Sequence[Span]) -> list[SpanError]:
    """The fast path. Only where some span overlaps two is there a choice, and a need for rounds."""
    errors: list[SpanError] = []
    gold = guess = 0
    while gold < len(golds) and guess < len(guesses):
        expected, found = golds[gold], guesses[guess]
        if expected == found:
            gold, guess = gold + 1, guess + 1
        elif expected.end <= found.start:
            errors.append(("missed", expected, None))
            gold += 1
        elif found.end <= expected.start:
            errors.append(("spurious", None, found))
            guess += 1
        else:
            first_gold, first_guess = gold, guess
            gold, guess = _past_overlaps(golds, guesses, gold + 1, guess + 1)
            if gold - first_gold > 1 or guess - first_guess > 1:
                errors += _in_rounds(golds[first_gold:gold], guesses[first_guess:guess])
            elif expected.label == found.label:
                errors.append(("wrong_boundary", expected, found))
            else:
                is_in_place = expected[:2] == found[:2]
                errors.append(("wrong_type" if is_in_place else "wrong_both", expected, found))
    errors += [("missed", each, None) for each in golds[gold:]]
    errors += [("spurious", None, each) for each in guesses[guess:]]
    return errors


def _past_overlaps(
    golds: Sequence[Span], guesses: Sequence[Span], gold: int, guess: int
) -> tuple[int, int]:
    """From these on, each side's first span that no chain of overlaps ties to those before."""
    while True:
        if gold < len(golds) and golds[gold].start < guesses[guess - 1].end:
            gold += 1
        elif guess < len(guesses) and guesses[guess].start < golds[gold - 1].end:
            guess += 1
        else:
            return gold, guess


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
