"""Dependent decisions (Paroubek and Tannier, section 3.2): which resolutions constraints allow.

A resolution gives each item one tag. The potential performance space under constraints is that
of the allowed resolutions, and each is scored as any other prediction is.
"""

from collections.abc import Callable, Collection, Hashable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import TypeAlias, TypeVar

Item: TypeAlias = tuple[int, int]
"""A sentence and a position in it."""

Resolution: TypeAlias = Sequence[Sequence[str | None]]
Candidate = TypeVar("Candidate", bound=Resolution)


def tag_at(resolution: Resolution, item: Item) -> str | None:
    sentence, position = item
    return resolution[sentence][position]


@dataclass(frozen=True)
class Implies:
    item: Item
    tag: str
    other: Item
    other_tag: str

    def holds(self, resolution: Resolution) -> bool:
        takes_tag = tag_at(resolution, self.item) == self.tag
        return not takes_tag or tag_at(resolution, self.other) == self.other_tag


@dataclass(frozen=True)
class Excludes:
    item: Item
    tag: str
    other: Item
    other_tag: str

    def holds(self, resolution: Resolution) -> bool:
        takes_tag = tag_at(resolution, self.item) == self.tag
        return not (takes_tag and tag_at(resolution, self.other) == self.other_tag)


@dataclass(frozen=True)
class SameLabel:
    items: Sequence[Item]
    label: Callable[[str | None], Hashable]
    """The label of a tag, as the protocol compares it."""

    def holds(self, resolution: Resolution) -> bool:
        return len({self.label(tag_at(resolution, item)) for item in self.items}) == 1


Constraint: TypeAlias = Implies | Excludes | SameLabel


def allowed(
    resolutions: Iterable[Candidate], constraints: Collection[Constraint]
) -> list[Candidate]:
    """The resolutions that meet every constraint.

    >>> allowed([[["N", "N"]], [["N", "V"]]], [Excludes((0, 0), "N", (0, 1), "N")])
    [[['N', 'V']]]
    """
    return [each for each in resolutions if all(rule.holds(each) for rule in constraints)]


def is_minimal_contradiction(
    resolutions: Collection[Resolution], constraints: Collection[Constraint]
) -> bool:
    """Together the constraints allow nothing, and without any one of them they allow something."""
    return not allowed(resolutions, constraints) and all(
        allowed(resolutions, others) for others in combinations(constraints, len(constraints) - 1)
    )
