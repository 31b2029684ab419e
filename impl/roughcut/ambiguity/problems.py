"""A component of constraints with all that concerns tags and spans taken out."""

from collections.abc import Collection
from dataclasses import dataclass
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
    groups: tuple[range, ...]
    """The options are numbered from 0, group after group."""

    rules: tuple[Rule, ...]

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

    def is_selection(self, options: Selection) -> bool:
        return len(options) == len(self.groups) and all(
            option in group for option, group in zip(options, self.groups, strict=True)
        )
