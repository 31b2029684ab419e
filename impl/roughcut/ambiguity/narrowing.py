"""How the ranges narrow as decisions are made (Paroubek and Tannier, Figure 3)."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from .corpus import Corpus, Part
from .outcomes import Choices
from .polygons import Hulls, Polygon, add_hulls
from .section import Stage

MOST_STAGES = 2_000
_SPARE_ARCS = 200_000


def narrowing(
    corpus: Corpus, whole: Hulls, order: Sequence[tuple[int, int]], choices: Choices
) -> Iterator[Stage]:
    """`whole` is the corpus's hulls before any decision. Only the part that changed is redone."""
    parts = corpus.parts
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
        yield stage(made, item, corpus.text(item, choice))


def _stride(parts: Sequence[Part], decisions: Counter[int], length: int) -> int:
    """The decisions from one stage to the next. Each stage would redo a long sentence in full."""
    sizes = [
        (sum(len(step.arcs) for step in parts[index].lattice), made)
        for index, made in decisions.items()
    ]
    budget = _SPARE_ARCS + 8 * sum(arcs for arcs, _ in sizes)
    strides = (max(1, -(-length // MOST_STAGES)) << doublings for doublings in count())
    return next(
        stride
        for stride in strides
        if sum(arcs * min(made, -(-length // stride)) for arcs, made in sizes) <= budget
    )
