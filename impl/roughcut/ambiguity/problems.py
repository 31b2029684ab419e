"""The integer problem that a connected group of constraints gives the solver.

It is to select one option of each group, under rules, at the least cost.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from math import gcd
from typing import NamedTuple, TypeAlias

Selection: TypeAlias = tuple[int, ...]
"""One option of each group, in order."""


class Rule(NamedTuple):
    """If one of the `premises` is selected, so is one of the `conclusions`."""

    premises: tuple[int, ...]
    conclusions: tuple[int, ...]
    constraint: int | None = None
    """The index of the constraint that it comes from. None if it only joins up a path."""

    is_mutual: bool = False
    """Whether the other rules of its constraint make its converse hold too."""


@dataclass(frozen=True, eq=False)
class Problem:
    groups: Sequence[range]
    """The options are numbered from 0, group after group."""

    rules: Sequence[Rule]

    @property
    def size(self) -> int:
        return self.groups[-1].stop

    def allows(self, selection: Selection, among: Collection[int] | None = None) -> bool:
        """Whether the selection meets every constraint, or just those `among` the given."""
        selected = set(selection)
        return all(
            selected.isdisjoint(premises)
            or not selected.isdisjoint(conclusions)
            or not (among is None or constraint is None or constraint in among)
            for premises, conclusions, constraint, _ in self.rules
        )

    def simplified(self, costs: Sequence[int]) -> tuple[int, ...]:
        """The smallest costs with the same cheapest selections. None of them is negative.

        They move from later items to earlier ones that must share their label, so that the
        optimiser weighs that label once.
        """
        pooled = list(costs)
        pairs = [sorted(rule[:2], reverse=True) for rule in self.rules if rule.is_mutual]
        moves = [*sorted(filter(all, pairs), reverse=True), *((each, ()) for each in self.groups)]
        for later, earlier in moves:
            moved = min(pooled[option] for option in later)
            for option in later:
                pooled[option] -= moved
            for option in earlier:
                pooled[option] += moved
        unit = gcd(*pooled) or 1
        return tuple(cost // unit for cost in pooled)

    def statements(self, *, switched: bool = False) -> Iterator[str]:
        """In SMT-LIB, which is far quicker than building terms, with no text of the user's.

        With `switched`, a constraint holds only if its own variable is assumed.
        """
        for option in range(self.size):
            yield f"(declare-const o{option} Bool)"
        for group in self.groups:
            yield f"(assert (or {names(group)})) (assert ((_ at-most 1) {names(group)}))"
        for premises, conclusions, constraint, _ in self.rules:
            rule = f"(=> (or false {names(premises)}) (or false {names(conclusions)}))"
            is_optional = switched and constraint is not None
            yield f"(assert (=> c{constraint} {rule}))" if is_optional else f"(assert {rule})"


def names(options: Iterable[int]) -> str:
    return " ".join(f"o{option}" for option in options)
