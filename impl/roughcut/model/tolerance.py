"""Matching by a tolerance, such as overlap, settled by a maximum one-to-one matching.

Two `Ref` arguments match if the relations that they name could be paired, whether or not the lower
layer's matching pairs them. So no count depends on which of several maximum matchings is taken.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence, Set
from functools import cache
from typing import Any

from ..core.counts import RoughCounts
from ..core.errors import InputError
from ..core.layers import Layer, RoughLayer
from ..core.protocol import Matching, MinOverlap
from ..core.relations import Argument, Extent, Ref, Relation
from .normal_form import NormalLayer, in_order
from .pairing import interval_matching, maximum_matching, overlapping

MOST_PAIRS = 5_000_000
"""The pairs that one layer of one passage may give to choose among."""


class TooManyPairsError(InputError):
    def __init__(self) -> None:
        super().__init__(
            f"more than {MOST_PAIRS:,} pairs of relations could match; "
            "split the passage, or match exactly"
        )


class Tolerance:
    """The two sides of one passage."""

    def __init__(
        self,
        reference: Mapping[str, NormalLayer],
        prediction: Mapping[str, NormalLayer],
        matching: Matching,
        by_position: Collection[str] = (),
    ) -> None:
        self._reference, self._prediction = in_order(reference), in_order(prediction)
        self._matching, self._by_position = matching, by_position
        # Only a layer that another refers to, or that is not plain spans, lists its pairs.
        named = {
            each.layer
            for layer in self._reference.values()
            for relation in layer.relations
            for each in relation.arguments
            if isinstance(each, Ref)
        }
        self._same_place: dict[str, list[list[int]]] = {}
        for name in self._reference:
            if name in named or not self._is_spans(name):
                self._same_place[name] = self._pairs(name)

    def count(self, name: str, layer: Layer) -> RoughCounts:
        """Add the counts of the layer `name` to `layer`, and return them."""
        reference, prediction = self._sides(name)
        golds, guesses = reference.relations, prediction.relations
        sure = range(reference.sure)
        if name not in self._reference or self._is_spans(name):
            found = paired = _paired_spans(golds, guesses)
        else:
            edges = {gold: self._same_label(name, gold) for gold in range(len(golds))}
            found = maximum_matching({gold: edges[gold] for gold in sure})
            paired = maximum_matching(edges, found) if len(sure) < len(golds) else found
        missed = [gold for gold in sure if gold not in found]
        wrong = set(range(len(guesses))).difference(paired.values())
        layer.tp.update(golds[gold].label for gold in found)
        layer.fn.update(golds[gold].label for gold in missed)
        layer.fp.update(guesses[guess].label for guess in wrong)
        if isinstance(layer, RoughLayer):
            layer.possible.update(label for label, _ in golds[len(sure) :])
            layer.accepted.update(golds[gold].label for gold in paired if gold not in found)
        if missed and wrong:
            layer.confusions.update(
                (golds[gold].label, guesses[guess].label)
                for gold, guess in self._confused(name, missed, wrong).items()
            )
        accepted, possible = len(paired) - len(found), len(golds) - len(sure)
        return RoughCounts(len(found), len(wrong), len(missed), accepted, possible)

    def _confused(self, name: str, missed: Sequence[int], wrong: Set[int]) -> dict[int, int]:
        reference, prediction = self._sides(name)
        if self._is_spans(name):
            return interval_matching(
                _extents(reference.relations, missed), _extents(prediction.relations, wrong)
            )
        pairs = self._same_place[name]
        return maximum_matching(
            {gold: [guess for guess in pairs[gold] if guess in wrong] for gold in missed}
        )

    def _sides(self, name: str) -> tuple[NormalLayer, NormalLayer]:
        empty = NormalLayer()
        return self._reference.get(name, empty), self._prediction.get(name, empty)

    def _is_spans(self, name: str) -> bool:
        """Whether the layer is continuous spans under overlap, which need no list of pairs."""
        return self._matching == "overlap" and all(
            side.sure == len(side.relations)
            and all(
                len(arguments) == 1 and type(arguments[0]) is Extent and not arguments[0].fragments
                for _, arguments in side.relations
            )
            for side in self._sides(name)
        )

    def _same_label(self, name: str, gold: int) -> list[int]:
        reference, prediction = self._sides(name)
        label, guesses = reference.relations[gold].label, prediction.relations
        return [each for each in self._same_place[name][gold] if guesses[each].label == label]

    def _pairs(self, name: str) -> list[list[int]]:
        """For each relation of the reference, those of the prediction in the same place."""
        reference, prediction = self._sides(name)
        near = self._neighbours(name)
        places = _Places(prediction.relations)
        pairs, total = [], 0
        for gold, (_, arguments) in enumerate(reference.relations):
            choices = [near(argument) for argument in arguments]
            found = places.among(choices)
            if gold in reference.symmetric:
                found |= places.among(choices[::-1])
            elif prediction.symmetric:
                found |= places.among(choices[::-1]) & prediction.symmetric
            pairs.append(sorted(found))
            total += len(found)
            if total > MOST_PAIRS:
                raise TooManyPairsError
        return pairs

    def _neighbours(self, name: str) -> Callable[[Argument], Set[Argument]]:
        """From an argument of the reference to those of the prediction that match it."""
        golds, guesses = (
            sorted({x for _, xs in side.relations for x in xs if isinstance(x, Extent)})
            for side in self._sides(name)
        )
        extents: dict[Extent, set[Argument]] = defaultdict(set)
        for gold, guess in _limited(_matching_extents(golds, guesses, self._matching)):
            extents[gold].add(guess)

        @cache
        def lower(layer: str, position: int) -> Set[Argument]:
            if name in self._by_position:
                return {Ref(layer, each) for each in self._same_place[layer][position]}
            return {Ref(layer, each) for each in self._same_label(layer, position)}

        def near(argument: Argument) -> Set[Argument]:
            if isinstance(argument, Ref):
                return lower(*argument)
            if isinstance(argument, Extent):
                return extents[argument]
            return {argument} if isinstance(argument, str) else set()

        return near


class _Places:
    """Finds relations by their arguments."""

    def __init__(self, relations: Sequence[Relation]) -> None:
        self._relations = relations
        self._holding: dict[tuple[int, Argument], list[int]] = defaultdict(list)
        for position, (_, arguments) in enumerate(relations):
            for slot, argument in enumerate(arguments):
                self._holding[slot, argument].append(position)

    def among(self, choices: Sequence[Set[Argument]]) -> set[int]:
        """Those whose every argument is among the choices for its slot."""
        # Starting from the rarest argument keeps a hub, such as a document's date, cheap.
        rarest = min(
            (
                [self._holding.get((slot, argument), []) for argument in arguments]
                for slot, arguments in enumerate(choices)
            ),
            key=lambda lists: sum(map(len, lists)),
        )
        return {
            position
            for positions in rarest
            for position in positions
            if len(arguments := self._relations[position].arguments) == len(choices)
            and all(each in allowed for each, allowed in zip(arguments, choices, strict=True))
        }


def _matching_extents(
    golds: Sequence[Extent], guesses: Sequence[Extent], matching: Matching
) -> Iterable[tuple[Extent, Extent]]:
    if isinstance(matching, MinOverlap):
        return (pair for pair in _limited(overlapping(golds, guesses)) if matching(*pair))
    if callable(matching):
        return ((gold, guess) for gold in golds for guess in guesses if matching(gold, guess))
    if matching == "overlap":
        return overlapping(golds, guesses)
    return ((gold, gold) for gold in golds)


def _limited(pairs: Iterable[tuple[Extent, Extent]]) -> Iterable[tuple[Extent, Extent]]:
    for total, pair in enumerate(pairs):
        if total >= MOST_PAIRS:
            raise TooManyPairsError
        yield pair


def _paired_spans(golds: Sequence[Relation], guesses: Sequence[Relation]) -> dict[int, int]:
    by_label: dict[str, tuple[list[int], list[int]]] = defaultdict(lambda: ([], []))
    for side, relations in enumerate((golds, guesses)):
        for position, relation in enumerate(relations):
            by_label[relation.label][side].append(position)
    paired: dict[int, int] = {}
    for ones, others in by_label.values():
        if ones and others:
            paired |= interval_matching(_extents(golds, ones), _extents(guesses, others))
    return paired


def _extents(spans: Sequence[Relation], positions: Iterable[int]) -> dict[int, Any]:
    return {position: spans[position].arguments[0] for position in positions}
