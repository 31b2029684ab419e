"""Decisions that may affect each other, and no others."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol

from .lattices import Lattice, trimmed
from .outcomes import Choices, Value
from .paths import best_path, hulls_of
from .polygons import Hulls

_best_path = lru_cache(4_096)(best_path)  # Pieces are short, and most come many times.


class Part(Protocol):
    @property
    def lattice(self) -> Lattice: ...

    @property
    def items(self) -> Sequence[tuple[int, int]]:
        """Those that have alternatives, as (sentence, position), from left to right."""

    def hulls(self, measures: Collection[str], fixed: Choices) -> tuple[Hulls, bool]:
        """With the `fixed` choices made; and whether they are exact, or only outer bounds."""

    def best(self, value: Value) -> Choices: ...


class FreePart(NamedTuple):
    """A piece of one sentence that no constraint touches."""

    lattice: Lattice
    start: int
    items: Sequence[tuple[int, int]]

    def hulls(self, measures: Collection[str], fixed: Choices) -> tuple[Hulls, bool]:
        made = {position - self.start: choice for (_, position), choice in fixed.items()}
        return hulls_of(trimmed(self.lattice, made), measures), True

    def best(self, value: Value) -> Choices:
        path = _best_path(self.lattice, value)
        return {item: path[item[1] - self.start].choice for item in self.items}
