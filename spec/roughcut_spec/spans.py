"""From tags to spans, and from spans to the counts behind span F1."""

from dataclasses import dataclass
from typing import TypeVar

from .segmentation import Segment, overlap
from .vocabulary import (
    Collection,
    Row,
    all_of,
    any_of,
    count,
    exists,
    first,
    fold,
    if_else,
    implies,
    indices,
    larger,
    negate,
    smaller,
)

T = TypeVar("T")

INSIDE, BEGIN, END, SINGLE = range(4)
"""The marks I, B, E and S. A scheme's L and U are E and S."""

UNMARKED, ALWAYS_MARKED, MARKED_BETWEEN = range(3)
"""How a scheme marks one edge of a span: IOB2 always marks the opening, and IOB1 only after a span
of the same type."""


@dataclass(frozen=True, eq=False)
class Span:
    extent: Segment
    label: int

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Span):
            raise TypeError(f"cannot compare a span with {other!r}")
        return all_of(self.extent == other.extent, self.label == other.label)

    def __ne__(self, other: object) -> bool:
        return negate(self == other)


@dataclass(frozen=True, eq=False)
class Tagging:
    """A type and a mark for each token. The type 0 is `O`, whose mark does not count."""

    types: Row[int]
    marks: Row[int]

    def begins(self, token: int) -> bool:
        return any_of(self.marks[token] == BEGIN, self.marks[token] == SINGLE)

    def ends(self, token: int) -> bool:
        return any_of(self.marks[token] == END, self.marks[token] == SINGLE)

    def has_type_of(self, token: int, neighbour: int) -> bool:
        """Whether the sentence has such a neighbour, and it has the token's type."""
        nearest = larger(smaller(neighbour, self.types.size - 1), 0)
        return all_of(neighbour == nearest, self.types[nearest] == self.types[token])

    def goes_on(self, token: int) -> bool:
        """conlleval's rule: a span takes in the next token unless a type or a mark parts them."""
        following = smaller(token + 1, self.types.size - 1)
        is_parted = any_of(self.ends(token), self.begins(following))
        return all_of(self.types[token] != 0, self.has_type_of(token, token + 1), negate(is_parted))

    def start_of(self, token: int) -> int:
        """Where the token's span starts: after the last earlier token that does not go on."""
        return fold(indices(token), 0, lambda start, at: if_else(self.goes_on(at), start, at + 1))

    def span_to(self, token: int) -> Span:
        return Span(Segment(self.start_of(token), token + 1), self.types[token])

    def is_last(self, token: int) -> bool:
        return all_of(self.types[token] != 0, negate(self.goes_on(token)))

    def is_well_formed(self, last: int, opening: int, closing: int) -> bool:
        """Whether the span that ends with this token is marked as the scheme requires."""

        def is_right(rule: int, is_marked: bool, has_neighbour: bool) -> bool:
            return all_of(
                implies(rule == ALWAYS_MARKED, is_marked),
                implies(all_of(rule == MARKED_BETWEEN, is_marked), has_neighbour),
            )

        start = self.start_of(last)
        return all_of(
            is_right(opening, self.begins(start), self.has_type_of(start, start - 1)),
            is_right(closing, self.ends(last), self.has_type_of(last, last + 1)),
        )


def decoded(tags: Tagging, opening: int = UNMARKED, closing: int = UNMARKED) -> Collection[Span]:
    """The spans that are well formed in a scheme. With none given that is all, as for conlleval.

    >>> from roughcut_spec import row_of
    >>> tags = Tagging(row_of([0, 1, 1, 1]), row_of([INSIDE, INSIDE, BEGIN, INSIDE]))
    >>> [span.extent for span in decoded(tags)]
    [Segment(1, 2), Segment(2, 4)]
    >>> [span.extent for span in decoded(tags, opening=ALWAYS_MARKED)]
    [Segment(2, 4)]
    """

    def keeps(token: int) -> bool:
        return all_of(tags.is_last(token), tags.is_well_formed(token, opening, closing))

    return Collection(tags.types.size, tags.span_to, keeps)


def listed(collection: Collection[T]) -> Row[T]:
    """Python's `list`: entry k is the one that has k others before it.

    >>> list(listed(indices(5).where(lambda number: number > 2)))
    [3, 4]
    """

    def before(end: int) -> int:
        return count(indices(end), collection.keeps)

    def position(k: int) -> int:
        positions = indices(collection.positions)
        return first(positions, lambda at: all_of(collection.keeps(at), before(at) == k))

    return Row(before(collection.positions), lambda k: collection.at(position(k)))


def exact_matches(reference: Collection[Span], prediction: Collection[Span]) -> int:
    """TP: the reference spans that the prediction has too, with the same extent and label.

    The other predicted spans are FP, and the other reference spans FN.

    >>> from roughcut_spec import row_of
    >>> one, other = Span(Segment(0, 2), 1), Span(Segment(2, 3), 1)
    >>> exact_matches(row_of([one, other]), row_of([other]))
    1
    """
    return count(reference, lambda gold: exists(prediction, lambda guess: guess == gold))


def share_most(one: Segment, other: Segment) -> bool:
    """Whether two spans share more than half of the longer one.

    >>> share_most(Segment(0, 3), Segment(1, 4)), share_most(Segment(0, 2), Segment(1, 2))
    (True, False)
    """
    return 2 * overlap(one, other) > larger(one.length, other.length)
