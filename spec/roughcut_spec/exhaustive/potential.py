"""The potential performance space, by scoring every resolution (Paroubek and Tannier, 3.2).

A tag is `O`, a plain label, or a mark and a type such as `B-PER`. An item is the set of its tags,
and is empty if unanswered. A resolution takes one tag of each item, or None where there is none.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product
from math import prod
from typing import NamedTuple

Items = Sequence[Sequence[Collection[str]]]
"""By sentence, then by token."""

Tags = Sequence[str | None]
Resolution = Sequence[Tags]
Range = tuple[Fraction, Fraction] | None
Place = tuple[int, int, int]
"""A sentence, a start and an end."""


@dataclass(frozen=True)
class Protocol:
    scheme: str = "iob2"
    repair: str = "conlleval"
    label_map: Mapping[str, str] = field(default_factory=dict)
    beta: Fraction = Fraction(1)
    weights: Mapping[str, Fraction] = field(default_factory=dict)
    credit: Mapping[tuple[str, str], Fraction] = field(default_factory=dict)


class Tag(NamedTuple):
    mark: str
    written: str | None
    label: str | None


def parsed(text: str | None, protocol: Protocol) -> Tag:
    has_mark = protocol.scheme not in ("plain", "runs")
    mark, written = (text[0], text[2:]) if text and text != "O" and has_mark else ("", text or "O")
    label = protocol.label_map.get(written, written)
    if label == "O":
        return Tag("", None, None)
    return Tag({"L": "E", "U": "S"}.get(mark, mark), written, label)


class Span(NamedTuple):
    start: int
    end: int
    opens_badly: bool
    closes_badly: bool


def spans(texts: Tags, protocol: Protocol) -> dict[Span, str | None]:
    """conlleval's chunks, with their labels. Types as written decide where they end."""
    tags = [parsed(text, protocol) for text in [*texts, "O"]]  # So tags[-1] is before the first.

    def joins(position: int) -> bool:
        before, tag = tags[position - 1], tags[position]
        is_cut = before.mark in ("E", "S") or tag.mark in ("B", "S")
        return tag.written is not None and tag.written == before.written and not is_cut

    def span(start: int) -> Span:
        end = next(position for position in range(start + 1, len(tags)) if not joins(position))
        first, last = tags[start], tags[end - 1]
        is_closed = protocol.scheme in ("bioes", "bilou")
        if protocol.scheme == "iob1":
            opens_badly = first.mark == "B" and tags[start - 1].written != first.written
        else:
            opens_badly = (is_closed or protocol.scheme == "iob2") and first.mark in ("I", "E")
        return Span(start, end, opens_badly, is_closed and last.mark in ("B", "I"))

    return {span(at): tag.label for at, tag in enumerate(tags) if tag.label and not joins(at)}


def faults(texts: Tags, protocol: Protocol) -> int:
    return sum(span.opens_badly + span.closes_badly for span in spans(texts, protocol))


def sequences(sentence: Sequence[Collection[str | None]]) -> list[Tags]:
    return list(product(*(item or [None] for item in sentence)))


def resolutions(items: Items, protocol: Protocol) -> list[Resolution]:
    """Under the strict policy, only those without a fault."""
    allowed = [
        [
            tags
            for tags in sequences(sentence)
            if protocol.repair != "strict" or not faults(tags, protocol)
        ]
        for sentence in items
    ]
    return list(product(*allowed))


Annotations = dict[Place, set[str | None]]
"""The labels of each place. Among a token's, None is `O`."""


def annotated_spans(items: Items, protocol: Protocol) -> Annotations | None:
    """Those of the readings with the fewest faults. None if these differ in more than labels."""
    found: Annotations = {}
    for number, sentence in enumerate(items):
        readings = sequences(sentence)
        fewest = min(faults(tags, protocol) for tags in readings)
        best = [spans(tags, protocol) for tags in readings if faults(tags, protocol) == fewest]
        if any(each.keys() != best[0].keys() for each in best):
            return None
        for span in best[0]:
            if protocol.repair != "discard" or not (span.opens_badly or span.closes_badly):
                found[number, span.start, span.end] = {each[span] for each in best}
    return found


def annotated_tokens(items: Items, protocol: Protocol) -> Annotations:
    return {
        (number, position, position + 1): {parsed(text, protocol).label for text in item}
        for number, sentence in enumerate(items)
        for position, item in enumerate(sentence)
        if item
    }


def layer(reference: Items, protocol: Protocol) -> str:
    has_spans = protocol.scheme != "plain" and annotated_spans(reference, protocol) is not None
    return "spans" if has_spans else "tokens"


def places(
    reference: Items, resolution: Resolution, protocol: Protocol
) -> list[tuple[set[str | None], str | None]]:
    """For each place that either side annotates, the acceptable labels and the predicted one."""
    annotated = annotated_spans if layer(reference, protocol) == "spans" else annotated_tokens
    decided = [[[text] if text else [] for text in tags] for tags in resolution]
    gold, guess = annotated(reference, protocol) or {}, annotated(decided, protocol) or {}
    return [(gold.get(at, {None}), label) for at in gold | guess for label in guess.get(at, {None})]


def worth(
    pairs: Iterable[tuple[set[str | None], str | None]], protocol: Protocol
) -> tuple[Fraction, Fraction, Fraction]:
    """Earned, predicted and expected. A wrong label meets the answer that favours it most."""

    def weight(label: str | None) -> Fraction:
        return Fraction(0) if label is None else protocol.weights.get(label, Fraction(1))

    def earns(answer: str | None, label: str | None) -> Fraction:
        share = 1 if answer == label else protocol.credit.get((answer or "O", label or "O"), 0)
        return share * min(weight(answer), weight(label))

    earned = predicted = expected = Fraction(0)
    for acceptable, label in pairs:
        favourable = max(acceptable, key=lambda answer: (earns(answer, label), -weight(answer)))
        answer = label if label in acceptable else favourable
        earned += earns(answer, label)
        predicted += weight(label)
        expected += weight(answer)
    return earned, predicted, expected


def counts(reference: Items, resolution: Resolution, protocol: Protocol) -> tuple[int, ...]:
    """True positives, predicted and expected: the worth when every label weighs 1."""
    return tuple(map(int, worth(places(reference, resolution, protocol), Protocol())))


def correct_tokens(reference: Items, resolution: Resolution, protocol: Protocol) -> int:
    def answer(text: str) -> tuple[str, str | None]:
        return parsed(text, protocol).mark, parsed(text, protocol).label

    return sum(
        text is not None and answer(text) in map(answer, item)
        for sentence, tags in zip(reference, resolution, strict=True)
        for item, text in zip(sentence, tags, strict=True)
    )


def scores(
    reference: Items, resolution: Resolution, protocol: Protocol
) -> dict[str, Fraction | None]:
    pairs = places(reference, resolution, protocol)
    tp, found, gold = worth(pairs, Protocol())
    earned, predicted, expected = worth(pairs, protocol)
    ratios: dict[str, tuple[Fraction | int, Fraction | int]] = {
        "accuracy": (correct_tokens(reference, resolution, protocol), sum(map(len, reference))),
        "precision": (tp, found),
        "recall": (tp, gold),
        "f1": (2 * tp, found + gold),
        "reward_f": ((1 + protocol.beta**2) * earned, protocol.beta**2 * expected + predicted),
    }
    return {name: Fraction(a) / b if b else None for name, (a, b) in ratios.items()}


def extremes(values: Iterable[Fraction | None]) -> Range:
    """Over the values that are defined."""
    defined = [value for value in values if value is not None]
    return (min(defined), max(defined)) if defined else None


def expected_accuracy(
    reference: Items,
    prediction: Items,
    protocol: Protocol,
    weight: Callable[[int, int, str], Fraction],
) -> Fraction:
    """The mean over resolutions, each as likely as the product of its tags' weights."""
    every = resolutions(prediction, protocol)
    odds = [
        prod(
            (
                weight(number, position, text)
                for number, tags in enumerate(resolution)
                for position, text in enumerate(tags)
                if text
            ),
            start=Fraction(1),
        )
        for resolution in every
    ]
    right = [correct_tokens(reference, resolution, protocol) for resolution in every]
    weighted = sum((a * b for a, b in zip(odds, right, strict=True)), Fraction(0))
    return weighted / sum(odds) / sum(map(len, reference))


def outline(points: Collection[tuple[int, int]]) -> set[tuple[int, int]]:
    """The vertices of the convex hull: the points that alone go furthest in some direction."""
    reach = 2 * max(max(axis) - min(axis) for axis in zip(*points, strict=True))
    vertices = set()
    for dx, dy in product(range(-reach - 1, reach + 2), repeat=2):
        furthest = max(dx * x + dy * y for x, y in points)
        there = {(x, y) for x, y in points if dx * x + dy * y == furthest}
        if len(there) == 1:
            vertices |= there
    return vertices


def narrowing(
    allowed: Sequence[Resolution], order: Sequence[tuple[int, int]], choices: Resolution
) -> list[list[Resolution]]:
    """Figure 3: the resolutions that are left before any decision, and after each."""
    return [
        [
            resolution
            for resolution in allowed
            if all(resolution[number][at] == choices[number][at] for number, at in order[:made])
        ]
        for made in range(len(order) + 1)
    ]


def verdict(ones: Collection[Fraction], others: Collection[Fraction]) -> tuple[str, int | None]:
    """What holds of every pair of two systems' scores, and which of the two it favours."""
    signs = {(one > other) - (one < other) for one in ones for other in others}
    if not signs:
        return "undefined", None
    if signs == {0}:
        return "tie", None
    if {1, -1} <= signs:
        return "depends", None
    return "never loses" if 0 in signs else "wins", 0 if 1 in signs else 1
