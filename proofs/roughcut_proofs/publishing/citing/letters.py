"""The letters of a statement, or of one definition in it. No two things in sight share one."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from roughcut_spec import Partition, Segment, Segmentation, Subset

from .sorts import Sort
from .trees import BINDERS, Tree, Word, name

EQUIVALENCE = "≈"
"""A claim's only equivalence relation, which is not repeated under each approximation."""
RESERVED = {"true", "false", "undefined", "if", "otherwise", "mod", "min", "max", "lower", "upper"}
RESERVED |= {"S", "Σ", "N", "N′", "Ω"}
_POOLS = {Segmentation: "ABCEG", Segment: "abcd", Subset: "XYZWV", Partition: "P"}
_ROLES: dict[Any, dict[str, str]] = {
    Segmentation: {"reference": "A", "prediction": "B", "spans": "B", "shifted": "B"}
    | {"middle": "M", "finer": "F"},
    Segment: {"gold": "a", "guess": "b"},
    Subset: {"reference": "R", "prediction": "H", "attributes": "B", "few": "B", "more": "C"},
    None: {"reference": "R", "prediction": "H", "decided": "H", "system": "T", "links": "E"}
    | {"beta": "β", "weight": "λ", "bonuses": "w", "chosen": "L"}
    | {"index": "i", "each": "x", "point": "z"},
}
_STANDARD = "reference", "prediction", "middle", "finer", "third", "target", "chosen"
LONGEST_NAME = 12
"""An author's name for a variable is kept, unless it is longer, or one of our standard ones."""


@dataclass
class Letters:
    keeps_names: bool = True  # Whether the names in the code are an author's.
    taken: set[str] = field(default_factory=lambda: {*RESERVED})
    where: dict[str, Tree] = field(default_factory=dict)

    def _free(self, wanted: str, sort: Sort, used: set[str]) -> str:
        role = wanted.rpartition("_")[2]  # The letter of `other_reference` is A′.
        is_own = wanted.strip("_") == wanted and role not in _STANDARD
        if self.keeps_names and is_own and len(wanted) <= LONGEST_NAME:
            return primed([Word(wanted)], used)
        usual = _ROLES.get(sort.kind, _ROLES[None]).get(role) or _POOLS.get(sort.kind)
        initial = role[:1] if role[:1].isascii() and role[:1].isalpha() and role[0] != "o" else ""
        return primed(usual or initial + "xyuvij" * (role == wanted or not initial), used)

    def parameter(self, wanted: str, sort: Sort) -> Tree:
        self.taken.add(chosen := self._free(wanted, sort, self.taken))
        return name(chosen, sort)

    def let(self, wanted: str, tree: Tree) -> Tree:
        self.taken.add(chosen := primed([wanted], self.taken))
        self.where[chosen] = tree
        return name(chosen, tree.sort)

    def finished(self, trees: Sequence[Tree]) -> tuple[list[Tree], dict[str, Tree]]:
        """With a letter for each bound variable, and with the named values that they need."""
        needed = set[str]().union(*(tree.names for tree in trees))
        for letter, tree in reversed(self.where.items()):
            needed |= tree.names if letter in needed else set()
        used = self.taken - (self.where.keys() - needed)
        where = {k: self._lettered(tree, used) for k, tree in self.where.items() if k in needed}
        return [self._lettered(each, used) for each in trees], where

    def _lettered(self, tree: Tree, used: set[str]) -> Tree:
        if tree.head in BINDERS:
            patterns = (clause.parts[0] for clause in tree.parts[1:] if clause.head == "binds")
            for each in (e for pattern in patterns for e in pattern.walk() if e.head == "name"):
                letter = self._free(each.value.wanted, each.sort, used)
                tree, used = tree.renamed({each.value: letter}), used | {letter}
        return replace(tree, parts=tuple(self._lettered(part, used) for part in tree.parts))


def primed(pool: Sequence[str], used: Iterable[str]) -> str:
    """The first that is free, with as few primes as it takes."""
    offered = (type(each)(each + "′" * primes) for primes in count() for each in pool)
    return next(each for each in offered if each not in used)
