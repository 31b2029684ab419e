"""A description of some states: by cases on a few finite features, with bounds on differences.

It starts from the states that were seen, and only ever grows, so a search that adds each state
which breaks it must come to an end.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations
from typing import Any

from ...kernel.formulas import Node
from ...kernel.terms import lift, term
from ...translator.logic import both, chosen, either, opposite

NEAR = 2
"""Differences beyond this are not told apart."""

ENOUGH = 5
_NONE = -99  # For a feature that means nothing.

Case = tuple[Hashable, ...]
Bounds = dict[tuple[int, int], tuple[int, int]]


@dataclass(frozen=True)
class Feature:
    """A number with few values, which means something only under a condition."""

    value: Node
    given: Node = field(default_factory=lambda: lift(True))

    def has(self, value: Hashable) -> Any:
        given = _plain(self.given)
        return opposite(given) if value == _NONE else both(given, term(self.value) == value)


@dataclass
class Region:
    """The conditions of the `numbers` must follow from the `features`."""

    features: Sequence[Feature]
    numbers: Sequence[Feature]
    cases: dict[Case, Bounds] = field(default_factory=dict)
    related: set[tuple[int, int]] | None = None  # The pairs of which one case may say more.
    _seen: set[tuple[Any, ...]] = field(default_factory=set)

    @property
    def formulas(self) -> list[Node]:
        """Those whose values `add` takes, with one for each feature first."""
        features = (lift(chosen(_plain(e.given), term(e.value), _NONE)) for e in self.features)
        return [*features, *(node for each in self.numbers for node in (each.value, each.given))]

    @property
    def equations(self) -> set[tuple[Case, tuple[int, int] | None]]:
        """Each case, alone and with each pair of numbers whose difference it fixes."""
        return {
            (case, pair)
            for case, bounds in self.cases.items()
            for pair in [None, *(p for p, ends in bounds.items() if _is_fixed(*ends))]
        }

    def add(self, values: Sequence[Any]) -> None:
        case, rest = tuple(values[: len(self.features)]), values[len(self.features) :]
        numbers: tuple[Any, ...] = tuple(
            v if given else None for v, given in zip(rest[::2], rest[1::2], strict=True)
        )
        if (case, numbers) in self._seen:
            return
        self._seen.add((case, numbers))
        if case not in self.cases:
            known = [place for place, number in enumerate(numbers) if number is not None]
            self.cases[case] = dict.fromkeys(combinations(known, 2), (NEAR + 1, -NEAR - 1))
        bounds = self.cases[case]
        for pair, (low, high) in bounds.items():
            gap = numbers[pair[0]] - numbers[pair[1]]
            if (gap < low and low >= -NEAR) or (gap > high and high <= NEAR):
                gap = max(-NEAR - 1, min(gap, NEAR + 1))
                bounds[pair] = min(low, gap), max(high, gap)

    def discount_chance(self, clock: int) -> None:
        """Relate only the numbers that kept their distance in some case, while this one varied."""
        times = Counter(
            case for case, _ in {(case, numbers[clock]) for case, numbers in self._seen}
        )
        tried = {case for case, count in times.items() if count >= ENOUGH}
        self.related = {pair for case, pair in self.equations if pair and case in tried}

    def formula(self, *, is_fine: bool) -> Any:
        """Unless it `is_fine`, a case has only equations of its own, and no other bounds."""
        everywhere = self._hull(list(self.cases.values()))
        numbers = [term(each.value) for each in self.numbers]

        @cache
        def within(pair: tuple[int, int], low: int, high: int) -> Any:
            one, other = (numbers[place] for place in pair)
            if _is_fixed(low, high):
                return one == other + low if low else one == other
            return both(low < -NEAR or other + low <= one, high > NEAR or one <= other + high)

        def own(bounds: Bounds) -> Any:
            related = bounds.keys() if self.related is None else self.related
            equal = {p: ends for p, ends in bounds.items() if p in related and _is_fixed(*ends)}
            kept = _spanning(equal)
            # One term stands for each class of equal ones.
            derived = {later for (_, later), gaps in kept.items() if gaps == (0, 0)}
            for pair, (low, high) in bounds.items() if is_fine else ():
                if derived.isdisjoint(pair) and pair not in kept:
                    kept[pair] = (
                        min(low, NEAR) if low >= 0 else -NEAR - 1,
                        max(high, -NEAR) if high <= 0 else NEAR + 1,
                    )
            return both(
                *(within(p, *ends) for p, ends in kept.items() if everywhere.get(p) != ends)
            )

        shared = (
            either(
                *(opposite(_plain(self.numbers[each].given)) for each in pair),
                within(pair, *_loosened(*limits)),
            )
            for pair, limits in everywhere.items()
        )
        return both(
            *shared, self._by_cases(list(self.cases), 0, lambda case: own(self.cases[case]))
        )

    @staticmethod
    def _hull(all_bounds: list[Bounds]) -> Bounds:
        hull: Bounds = {}
        for pair, (low, high) in (each for bounds in all_bounds for each in bounds.items()):
            least, most = hull.get(pair, (low, high))
            hull[pair] = min(least, low), max(most, high)
        return hull

    def _by_cases(self, cases: list[Case], depth: int, leaf: Callable[[Case], Any]) -> Any:
        if not cases or depth == len(self.features):
            return bool(cases) and leaf(cases[0])
        by_value: dict[Hashable, list[Case]] = defaultdict(list)
        for case in cases:
            by_value[case[depth]].append(case)
        alike: dict[Node, list[Any]] = defaultdict(list)
        for value, group in sorted(by_value.items(), key=lambda each: repr(each[0])):
            alike[lift(self._by_cases(group, depth + 1, leaf))].append(
                self.features[depth].has(value)
            )
        tests = {inner: either(*values) for inner, values in alike.items()}
        rules = (either(opposite(test), _plain(inner)) for inner, test in tests.items())
        return both(either(*tests.values()), *rules)


def _plain(node: Node) -> Any:
    return node.value if node.operator == "constant" else term(node)


def _loosened(low: int, high: int) -> tuple[int, int]:
    """A gap that was always past what is told apart is only known to be at least that."""
    return min(low, NEAR + 1), max(high, -NEAR - 1)


def _is_fixed(low: int, high: int) -> bool:
    return -NEAR <= low == high <= NEAR


def _spanning(equal: Bounds) -> Bounds:
    """Enough of the equations to imply them all."""
    kept: Bounds = {}
    classes: dict[int, int] = {}
    for pair, ends in equal.items():
        one, other = (classes.setdefault(each, each) for each in pair)
        if one != other:
            kept[pair] = ends
            classes = {each: one if was == other else was for each, was in classes.items()}
    return kept
