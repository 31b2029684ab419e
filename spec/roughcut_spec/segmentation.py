"""Segments and segmentations (Guilluy et al., Definition 1)."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from numbers import Integral
from typing import Any

from .definitions import definition
from .vocabulary import (
    Row,
    is_symbolic,
    row_of,
)


@definition
@dataclass(frozen=True)
class Segment:
    """The tokens from `start` up to, but not including, `end`."""

    start: int
    end: int

    @property
    def length(self) -> int:
        return self.end - self.start

    @property
    def tokens(self) -> Row[int]:
        return row_of(range(self.start, self.end))

    def contains(self, token: int) -> bool:
        return self.start <= token < self.end

    def __add__(self, following: "Segment") -> "Segment":
        """Merge with the segment that follows: our reading of `+` in Algorithm 2."""
        return Segment(self.start, following.end)

    def __iter__(self) -> Iterator[int]:
        return iter((self.start, self.end))

    def __repr__(self) -> str:
        return f"Segment({self.start}, {self.end})"


@definition
class Segmentation:
    """Cut points that rise strictly from 0 to the number of tokens. It reads as a list of them.

    Source: Guilluy et al., Definition 1. Its sentence ends the cuts at n, the last index, and
    its formula at n + 1, the number of tokens. We follow the formula.

    >>> cut = Segmentation([0, 3, 8])
    >>> list(cut.segments), cut[1:], 3 in cut
    ([Segment(0, 3), Segment(3, 8)], [3, 8], True)
    >>> Segmentation([0, 3, 3])
    Traceback (most recent call last):
    ValueError: cuts[2] is 3, but must be greater than the cut before it, 3
    """

    def __init__(self, cuts: Iterable[int]) -> None:
        given = row_of(cuts)
        if not (all(map(_is_integer, given)) and is_segmentation(given)):
            raise ValueError(_fault(list(given)))
        self.cuts = row_of(map(int, given))

    @property
    def size(self) -> int:
        """The number of segments."""
        return len(self.cuts) - 1

    @property
    def length(self) -> int:
        """The number of tokens: N, which the paper writes n + 1."""
        return self.cuts[-1]

    @cached_property
    def segments(self) -> Row[Segment]:
        return row_of(Segment(start, end) for start, end in pairwise(self.cuts))

    @cached_property
    def segment_of(self) -> Row[int]:
        """For each token, the index of the segment that holds it."""
        return row_of(
            next((i for i, each in enumerate(self.segments) if each.contains(token)), self.size)
            for token in range(self.length)
        )

    @property
    def is_valid(self) -> bool:
        """Always true of plain cuts, which are checked when they are given."""
        return is_segmentation(self.cuts)

    def __len__(self) -> int:
        return len(self.cuts)

    def __getitem__(self, index: Any) -> Any:
        return self.cuts[index]

    def __iter__(self) -> Iterator[int]:
        return iter(self.cuts)

    def __add__(self, other: list[int]) -> list[int]:
        return self.cuts + other

    def __radd__(self, other: list[int]) -> list[int]:
        return other + self.cuts

    def index(self, cut: int) -> int:
        return self.cuts.index(cut)

    def count(self, cut: int) -> int:
        return self.cuts.count(cut)

    def copy(self) -> list[int]:
        return list(self.cuts)

    def __eq__(self, other: object) -> bool:
        return self.cuts == (other.cuts if isinstance(other, Segmentation) else other)

    def __repr__(self) -> str:
        return f"Segmentation({'...' if is_symbolic(self.cuts.size) else list(self.cuts)})"


Sequence.register(Segmentation)


@definition
def is_segmentation(cuts: Sequence[int]) -> bool:
    """Definition 1 as a condition on one or more integers.

    >>> is_segmentation(row_of([0, 3, 8])), is_segmentation(row_of([0, 3, 3]))
    (True, False)
    """
    return (
        len(cuts) >= 2 and cuts[0] == 0 and all(cuts[i] < cuts[i + 1] for i in range(len(cuts) - 1))
    )


def _is_integer(cut: object) -> bool:
    return isinstance(cut, Integral) and not isinstance(cut, bool)


def _fault(cuts: list[int]) -> str:
    for at, cut in enumerate(cuts if len(cuts) >= 2 else ()):
        if not _is_integer(cut):
            return f"cuts[{at}] is {cut!r}, but must be an integer"
        if at == 0 and cut != 0:
            return f"cuts[0] is {cut}, but must be 0"
        if at > 0 and cut <= cuts[at - 1]:
            return (
                f"cuts[{at}] is {cut}, but must be greater than the cut before it, {cuts[at - 1]}"
            )
    return f"cuts needs 0 and the number of tokens at least, but is {cuts}"


@definition
def require_same_sentence(reference: Segmentation, prediction: Segmentation) -> None:
    """Refuse segmentations of different lengths; no measure is defined on them."""
    if reference.length != prediction.length:
        raise ValueError(
            f"prediction[{prediction.size}] is {prediction.length}, but the reference ends at "
            f"{reference.length}: both must cover the same tokens"
        )


@definition
def overlap(one: Segment, other: Segment) -> int:
    """Count the tokens that two segments share.

    >>> overlap(Segment(0, 3), Segment(2, 6)), overlap(Segment(0, 3), Segment(3, 6))
    (1, 0)
    """
    return max(min(one.end, other.end) - max(one.start, other.start), 0)


@definition
def refines(finer: Segmentation, coarser: Segmentation) -> bool:
    """Whether every cut of `coarser` is a cut of `finer`.

    >>> refines(Segmentation([0, 1, 2]), Segmentation([0, 2]))
    True
    """
    return all(cut in finer.cuts for cut in coarser.cuts)


@definition
def joined(front: Segmentation, back: Segmentation) -> Segmentation:
    """One sentence after another, with a cut between them.

    >>> joined(Segmentation([0, 1, 3]), Segmentation([0, 2]))
    Segmentation([0, 1, 3, 5])
    """

    def cut(index: int) -> int:
        in_front = front.cuts[min(index, front.size)]
        in_back = front.length + back.cuts[max(index - front.size, 0)]
        return in_front if index <= front.size else in_back

    return type(front)(map(cut, range(front.size + back.size + 1)))
