"""Segments and segmentations (Guilluy et al., Definition 1)."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from numbers import Integral

from .vocabulary import (
    Row,
    all_of,
    exists,
    first,
    for_all,
    if_else,
    indices,
    is_symbolic,
    larger,
    negate,
    row_of,
    smaller,
    tabulate,
)
from .vocabulary.requirements import is_noting, note, unmet
from .vocabulary.rows import require_integers


@dataclass(frozen=True, eq=False)
class Segment:
    """The tokens from `start` up to, but not including, `end`."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def tokens(self) -> Row[int]:
        return Row(self.length, lambda offset: self.start + offset)

    def contains(self, token: int) -> bool:
        return all_of(self.start <= token, token < self.end)

    def __add__(self, following: "Segment") -> "Segment":
        """Merge with the segment that follows: our reading of `+` in Algorithm 2."""
        return Segment(self.start, following.end)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Segment):
            raise TypeError(f"cannot compare a segment with {other!r}")
        return all_of(self.start == other.start, self.end == other.end)

    def __ne__(self, other: object) -> bool:
        return negate(self == other)

    def __repr__(self) -> str:
        return f"Segment({self.start}, {self.end})"


class Segmentation:
    """Cut points that rise strictly from 0 to the number of tokens.

    Source: Guilluy et al., Definition 1. Its sentence ends the cuts at n, the last index, and
    its formula at n + 1, the number of tokens. We follow the formula.

    >>> list(Segmentation([0, 3, 8]).segments)
    [Segment(0, 3), Segment(3, 8)]
    >>> Segmentation([0, 3, 3])
    Traceback (most recent call last):
    ValueError: cuts[2] is 3, but must be greater than the cut before it, 3
    """

    def __init__(self, cuts: Iterable[int]) -> None:
        row = row_of(cuts)
        self.cuts = tabulate(row.size, row.at)
        if is_symbolic(row.size) or is_symbolic(*self.cuts):
            if is_noting():
                require_integers(self.cuts)
                note(is_segmentation(self.cuts))
        else:
            self.cuts = row_of(_checked_cuts(list(self.cuts)))

    @property
    def size(self) -> int:
        """The number of segments."""
        return self.cuts.size - 1

    @property
    def length(self) -> int:
        """The number of tokens: N, which the paper writes n + 1."""
        return self.cuts[self.size]

    @property
    def segments(self) -> Row[Segment]:
        return Row(self.size, lambda index: Segment(self.cuts[index], self.cuts[index + 1]))

    @cached_property
    def segment_of(self) -> Row[int]:
        """For each token, the index of the segment that holds it."""
        return tabulate(
            self.length,
            lambda token: first(self.segments, lambda segment: segment.contains(token)),
        )

    @property
    def is_valid(self) -> bool:
        """Always true of plain cuts, which are checked when they are given."""
        return is_segmentation(self.cuts)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Segmentation):
            raise TypeError(f"cannot compare a segmentation with {other!r}")
        return self.cuts == other.cuts

    def __ne__(self, other: object) -> bool:
        return negate(self == other)

    def __repr__(self) -> str:
        return f"Segmentation({'...' if is_symbolic(self.size) else list(self.cuts)})"


def is_segmentation(cuts: Row[int]) -> bool:
    """Definition 1 as a condition on one or more integers.

    >>> is_segmentation(row_of([0, 3, 8])), is_segmentation(row_of([0, 3, 3]))
    (True, False)
    """
    rising = for_all(indices(cuts.size - 1), lambda index: cuts[index] < cuts[index + 1])
    return all_of(cuts.size >= 2, cuts[0] == 0, rising)


def _checked_cuts(cuts: list[int]) -> list[int]:
    if len(cuts) < 2:
        raise ValueError(f"cuts needs 0 and the number of tokens at least, but is {cuts}")
    for position, cut in enumerate(cuts):
        if isinstance(cut, bool) or not isinstance(cut, Integral):
            raise ValueError(f"cuts[{position}] is {cut!r}, but must be an integer")
        if position == 0 and cut != 0:
            raise ValueError(f"cuts[0] is {cut}, but must be 0")
        if position > 0 and cut <= cuts[position - 1]:
            raise ValueError(
                f"cuts[{position}] is {cut}, but must be greater than the cut before it, "
                f"{cuts[position - 1]}"
            )
    return [int(cut) for cut in cuts]


def require_same_sentence(reference: Segmentation, prediction: Segmentation) -> None:
    """Refuse plain segmentations of different lengths; no measure is defined on them."""
    if unmet(reference.length == prediction.length):
        raise ValueError(
            f"prediction[{prediction.size}] is {prediction.length}, but the reference ends at "
            f"{reference.length}: both must cover the same tokens"
        )


def overlap(one: Segment, other: Segment) -> int:
    """Count the tokens that two segments share.

    >>> overlap(Segment(0, 3), Segment(2, 6)), overlap(Segment(0, 3), Segment(3, 6))
    (1, 0)
    """
    return larger(smaller(one.end, other.end) - larger(one.start, other.start), 0)


def refines(finer: Segmentation, coarser: Segmentation) -> bool:
    """Whether every cut of `coarser` is a cut of `finer`.

    >>> refines(Segmentation([0, 1, 2]), Segmentation([0, 2]))
    True
    """
    return for_all(coarser.cuts, lambda cut: exists(finer.cuts, lambda other: other == cut))


def joined(front: Segmentation, back: Segmentation) -> Segmentation:
    """One sentence after another, with a cut between them.

    >>> joined(Segmentation([0, 1, 3]), Segmentation([0, 2]))
    Segmentation([0, 1, 3, 5])
    """

    def cut(index: int) -> int:
        # Both branches are computed, so each index is held inside its own row.
        in_front = front.cuts[smaller(index, front.size)]
        in_back = front.length + back.cuts[larger(index - front.size, 0)]
        return if_else(index <= front.size, in_front, in_back)

    return type(front)(Row(front.size + back.size + 1, cut))
