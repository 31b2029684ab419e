"""Pair the spans of one passage in rounds, from the best kind of pair to the worst."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from itertools import zip_longest
from typing import Literal, TypeAlias

from ..core.annotation import Annotation
from ..core.relations import Extent
from ..core.spans import FlatSpans, Span

Kind: TypeAlias = Literal["missed", "spurious", "wrong_boundary", "wrong_type", "wrong_both"]
SpanError: TypeAlias = tuple[Kind, Span | None, Span | None]
"""Its kind, the reference's span and the prediction's."""

_Indices: TypeAlias = tuple[list[int], list[int]]
"""Of the reference's spans, and of the prediction's."""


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
        kinds = errors_of_flat_spans(FlatSpans.of(golds), FlatSpans.of(guesses))
        return [
            (kind, None if gold is None else golds[gold], None if guess is None else guesses[guess])
            for kind, (ones, others) in kinds.items()
            for gold, guess in zip_longest(ones, others)
            if kind != "wrong_boundary" or golds[gold] != guesses[guess]
        ]
    rest = Unpaired(golds, guesses)
    rest.by_place(same_type=True)
    errors: list[SpanError] = [("wrong_type", *pair) for pair in rest.by_place(same_type=False)]
    errors += [("wrong_boundary", *pair) for pair in rest.by_overlap(same_type=True)]
    errors += [("wrong_both", *pair) for pair in rest.by_overlap(same_type=False)]
    errors += [("missed", gold, None) for gold in rest.golds]
    errors += [("spurious", None, guess) for guess in rest.guesses]
    return errors


def errors_of_flat_spans(golds: FlatSpans, guesses: FlatSpans) -> dict[Kind, _Indices]:
    """The pairs that the rounds give. Equal spans, if any, are among the wrong boundaries."""
    every = range(len(golds)), range(len(guesses))
    alike, rest = _overlapping_in_order(golds, guesses, *every, same_type=True)
    unlike, (missed, spurious) = _overlapping_in_order(golds, guesses, *rest, same_type=False)
    in_place: _Indices = [], []
    displaced: _Indices = [], []
    for gold, guess in zip(*unlike, strict=True):
        is_in_place = (
            golds.starts[gold] == guesses.starts[guess] and golds.ends[gold] == guesses.ends[guess]
        )
        ones, others = in_place if is_in_place else displaced
        ones.append(gold)
        others.append(guess)
    return {
        "wrong_type": in_place,
        "wrong_boundary": alike,
        "wrong_both": displaced,
        "missed": (missed, []),
        "spurious": ([], spurious),
    }


def _overlapping_in_order(
    golds: FlatSpans,
    guesses: FlatSpans,
    ones: Iterable[int],
    others: Iterable[int],
    *,
    same_type: bool,
) -> tuple[_Indices, _Indices]:
    """`interval_matching` for some flat spans, which end in order: the pairs, and the rest."""
    (starts, ends, labels), (other_starts, other_ends, other_labels) = (
        golds.columns,
        guesses.columns,
    )
    paired, partners, unpaired, passed = [], [], [], []
    others = iter(others)
    guess = next(others, -1)
    for gold in ones:
        end = ends[gold]
        while guess >= 0 and other_starts[guess] < end:
            other_end = other_ends[guess]
            if starts[gold] < other_end and (not same_type or labels[gold] == other_labels[guess]):
                paired.append(gold)
                partners.append(guess)
                guess = next(others, -1)
                break
            if end < other_end:
                unpaired.append(gold)
                break
            passed.append(guess)
            guess = next(others, -1)
        else:
            unpaired.append(gold)
    return (paired, partners), (unpaired, [*passed, guess, *others] if guess >= 0 else passed)


def _overlap_matching(golds: dict[int, Extent], guesses: dict[int, Extent]) -> dict[int, int]:
    from ..model.pairing import interval_matching, maximum_matching, overlapping  # Slow to load.

    if not any(extent.fragments for side in (golds, guesses) for extent in side.values()):
        return interval_matching(golds, guesses)
    holders = defaultdict(list)
    for guess, extent in guesses.items():
        holders[extent].append(guess)
    near: dict[Extent, set[int]] = defaultdict(set)
    for expected, found in overlapping(list(set(golds.values())), list(holders)):
        near[expected].update(holders[found])
    return maximum_matching({gold: sorted(near[extent]) for gold, extent in golds.items()})
