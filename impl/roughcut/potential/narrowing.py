"""How the ranges narrow as decisions are made (Paroubek and Tannier, Figure 3)."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Protocol

from .corpus import Choices, Corpus
from .lattices import Piece, trimmed
from .paths import hulls_of
from .polygons import Hulls, Polygon, add_hulls
from .section import Stage

MOST_STAGES = 2_000
_SPARE_ARCS = 200_000


class Part(Protocol):
    """Decisions that may affect each other, and no others."""

    @property
    def items(self) -> Collection[tuple[int, int]]: ...

    @property
    def arcs(self) -> int: ...

    def hulls(self, measures: Collection[str], fixed: Choices) -> tuple[Hulls, bool]:
        """With the `fixed` choices made; and whether they are exact, or outer bounds."""


@dataclass
class FreePart:
    """A piece of one sentence that no constraint touches."""

    number: int
    piece: Piece
    items: Collection[tuple[int, int]]

    @property
    def arcs(self) -> int:
        return sum(len(step.arcs) for step in self.piece.steps)

    def hulls(self, measures: Collection[str], fixed: Choices) -> tuple[Hulls, bool]:
        made = {position - self.piece.start: choice for (_, position), choice in fixed.items()}
        return hulls_of(trimmed(self.piece.steps, made), measures), True


def narrowing(
    corpus: Corpus,
    parts: Sequence[Part],
    whole: Hulls,
    order: Sequence[tuple[int, int]],
    choices: Choices,
) -> Iterator[Stage]:
    """`whole` is the corpus's hulls before any decision. Only the part that changed is redone."""
    part_of = {item: index for index, part in enumerate(parts) for item in part.items}
    stride = _stride(parts, Counter(part_of[item] for item in order if item in part_of), len(order))
    hulls = {name: hull + Polygon() for name, hull in whole.items()}
    fixed: list[Choices] = [{} for _ in parts]
    current = [part.hulls(hulls, {}) for part in parts]
    bounded = {index for index, (_, is_exact) in enumerate(current) if not is_exact}
    changed: set[int] = set()

    def stage(made: int, item: tuple[int, int] | None, choice: str | None) -> Stage:
        ranges = {name: hull.slopes for name, hull in hulls.items()}
        return Stage(made, item, choice, ranges, not bounded)

    yield stage(0, None, None)
    for made, item in enumerate(order, 1):
        choice = choices.get(item, 0)
        if item in part_of:
            fixed[part_of[item]][item] = choice
            changed.add(part_of[item])
        if made % stride and made < len(order):
            continue
        for index in changed:
            add_hulls(hulls, current[index][0], -1)
            current[index] = parts[index].hulls(hulls, fixed[index])
            add_hulls(hulls, current[index][0])
            (bounded.discard if current[index][1] else bounded.add)(index)
        changed.clear()
        yield stage(made, item, corpus.sentences[item[0]].tokens[item[1]].candidates[choice].text)


def _stride(parts: Sequence[Part], decisions: Counter[int], length: int) -> int:
    """The decisions from one stage to the next. Each stage would redo a long sentence in full."""
    sizes = [(parts[index].arcs, made) for index, made in decisions.items()]
    budget = _SPARE_ARCS + 8 * sum(arcs for arcs, _ in sizes)
    strides = (max(1, -(-length // MOST_STAGES)) << doublings for doublings in count())
    return next(
        stride
        for stride in strides
        if sum(arcs * min(made, -(-length // stride)) for arcs, made in sizes) <= budget
    )
