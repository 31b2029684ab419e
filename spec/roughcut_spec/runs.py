"""The lists of neighbouring segments on which section 4.4.2 of Guilluy et al. recurses."""

from collections.abc import Callable
from dataclasses import dataclass

from .definitions import definition
from .segmentation import Segment
from .vocabulary import (
    Row,
    first,
    indices,
    recurse,
)


@definition
@dataclass(frozen=True, eq=False)
class Run:
    """Neighbouring segments, by their cuts. It may start at any token, and have no segment.

    >>> from roughcut_spec import row_of
    >>> run = Run(row_of([2, 3, 5, 8, 9]))
    >>> run.median, run[2]
    (2, Segment(5, 8))
    >>> run.before(2).cuts, run.after(2).cuts, run.merging(2).cuts
    (row_of([2, 3, 5]), row_of([8, 9]), row_of([2, 3, 5, 9]))
    """

    cuts: Row[int]

    @property
    def size(self) -> int:
        """The number of segments."""
        return self.cuts.size - 1

    @property
    def is_empty(self) -> bool:
        return self.size <= 0

    @property
    def segments(self) -> Row[Segment]:
        return Row(self.size, lambda index: Segment(self.cuts[index], self.cuts[index + 1]))

    @property
    def median(self) -> int:
        """The index at half the size, rounded down."""
        return first(indices(self.size), lambda index: self.size <= 2 * index + 1)

    def __getitem__(self, index: int) -> Segment:
        return self.segments[index]

    def before(self, index: int) -> "Run":
        return Run(Row(index + 1, lambda cut: self.cuts[cut]))

    def after(self, index: int) -> "Run":
        return Run(Row(self.size - index, lambda cut: self.cuts[index + 1 + cut]))

    def merging(self, index: int) -> "Run":
        """With the segment at this index and the next one as one."""
        return Run(Row(self.size, lambda cut: self.cuts[(cut if cut <= index else cut + 1)]))


Cost = Callable[[Run, Run], int]


@definition
def recurse_on_runs(step: Callable[[Cost, Run, Run], int], a: Run, b: Run) -> int:
    """`step(cost, a, b)`, where `cost` does the same for runs of which the second is shorter."""

    def on_cuts(again: Callable[..., int], one: Row[int], other: Row[int]) -> int:
        return step(lambda left, right: again(left.cuts, right.cuts), Run(one), Run(other))

    return recurse(on_cuts, a.cuts, b.cuts, measure=lambda _, other: other.size)
