"""From tags to spans, and from spans to the counts behind span F1."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, TypeVar

from .definitions import definition
from .segmentation import Segment, overlap
from .vocabulary import (
    Row,
    row_of,
)

T = TypeVar("T")

INSIDE, BEGIN, END, SINGLE = range(4)
"""The marks I, B, E and S. A scheme's L and U are E and S."""

UNMARKED, ALWAYS_MARKED, MARKED_BETWEEN = range(3)
"""How a scheme marks one edge of a span: IOB2 always marks the opening, and IOB1 only after a span
of the same type."""


@definition
@dataclass(frozen=True)
class Span:
    extent: Segment
    label: Any


@definition
@dataclass(frozen=True, eq=False)
class Tagging:
    """A type and a mark for each token. The type `outside` is `O`, whose mark does not count."""

    types: Row[Any]
    marks: Row[int]
    outside: Any = 0

    def begins(self, token: int) -> bool:
        return self.marks[token] == BEGIN or self.marks[token] == SINGLE

    def ends(self, token: int) -> bool:
        return self.marks[token] == END or self.marks[token] == SINGLE

    def has_type_of(self, token: int, neighbour: int) -> bool:
        """Whether the sentence has such a neighbour, and it has the token's type."""
        nearest = max(min(neighbour, self.types.size - 1), 0)
        return neighbour == nearest and self.types[nearest] == self.types[token]

    def goes_on(self, token: int) -> bool:
        """conlleval's rule: a span takes in the next token unless a type or a mark parts them."""
        following = min(token + 1, self.types.size - 1)
        is_parted = self.ends(token) or self.begins(following)
        return (
            self.types[token] != self.outside
            and self.has_type_of(token, token + 1)
            and (not is_parted)
        )

    def start_of(self, token: int) -> int:
        """Where the token's span starts: after the last earlier token that does not go on."""
        start = 0
        for at in range(token):
            start = start if self.goes_on(at) else at + 1
        return start

    def span_to(self, token: int) -> Span:
        return Span(Segment(self.start_of(token), token + 1), self.types[token])

    def is_last(self, token: int) -> bool:
        return self.types[token] != self.outside and (not self.goes_on(token))

    def is_well_formed(self, last: int, opening: int, closing: int) -> bool:
        """Whether the span that ends with this token is marked as the scheme requires."""

        def is_right(rule: int, is_marked: bool, has_neighbour: bool) -> bool:
            is_due, is_between = rule == ALWAYS_MARKED, rule == MARKED_BETWEEN and is_marked
            return (not is_due or is_marked) and (not is_between or has_neighbour)

        start = self.start_of(last)
        return is_right(
            opening, self.begins(start), self.has_type_of(start, start - 1)
        ) and is_right(closing, self.ends(last), self.has_type_of(last, last + 1))


@definition
def decoded(tags: Tagging, opening: int = UNMARKED, closing: int = UNMARKED) -> Row[Span]:
    """The spans that are well formed in a scheme. With none given that is all, as for conlleval.

    >>> from roughcut_spec import row_of
    >>> tags = Tagging(row_of([0, 1, 1, 1]), row_of([INSIDE, INSIDE, BEGIN, INSIDE]))
    >>> [span.extent for span in decoded(tags)]
    [Segment(1, 2), Segment(2, 4)]
    >>> [span.extent for span in decoded(tags, opening=ALWAYS_MARKED)]
    [Segment(2, 4)]
    """
    return row_of(
        tags.span_to(token)
        for token in range(len(tags.types))
        if tags.is_last(token) and tags.is_well_formed(token, opening, closing)
    )


@definition
def listed(collection: Iterable[T]) -> Row[T]:
    """Python's `list`: entry k is the one that has k others before it.

    >>> list(listed(number for number in range(5) if number > 2))
    [3, 4]
    """
    return row_of(list(collection)[:])  # A slice goes by the index, and so do proofs about it.


@definition
def exact_matches(reference: Row[Span], prediction: Row[Span]) -> int:
    """TP: the reference spans that the prediction has too, with the same extent and label.

    The other predicted spans are FP, and the other reference spans FN.

    >>> from roughcut_spec import row_of
    >>> one, other = Span(Segment(0, 2), 1), Span(Segment(2, 3), 1)
    >>> exact_matches(row_of([one, other]), row_of([other]))
    1
    """
    return sum(gold in prediction for gold in reference)


@definition
def share_most(one: Segment, other: Segment) -> bool:
    """Whether two spans share more than half of the longer one.

    >>> share_most(Segment(0, 3), Segment(1, 4)), share_most(Segment(0, 2), Segment(1, 2))
    (True, False)
    """
    return 2 * overlap(one, other) > max(one.length, other.length)
