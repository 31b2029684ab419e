"""Layers of labelled relations over the units of a medium (Paroubek and Tannier, equations 1, 2).

Everything that a task annotates is a `Relation`, a label and its arguments:

    Relation("relevant", ("doc-7",))                          a unit known by its name
    Relation("NOUN", (3,))                                    the fourth unit
    Relation("link", (3, 1))                                  two units
    Relation("NP", (Extent(0, 2),))                           a run of units
    Relation("BEFORE", (Ref("events", 0), Ref("times", 2)))   relations of lower layers
    Relation("nsubj", (3, UNALIGNED))                         never matches
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple, TypeAlias

from .spans import Span


class Extent(NamedTuple):
    """Units `start` to `end`, without `end`. It is never empty. `Extent(3, 4)` is unit 3."""

    start: int
    end: int
    fragments: tuple[tuple[int, int], ...] = ()
    """If it is discontinuous, its two or more pieces: in order, with gaps between them."""

    @classmethod
    def covering(cls, pieces: Iterable[tuple[int, int]]) -> "Extent":
        """The units of one or more pieces, which may touch, overlap or be out of order.

        >>> Extent.covering([(4, 6), (0, 2), (2, 3)])
        Extent(start=0, end=6, fragments=((0, 3), (4, 6)))
        """
        joined: list[tuple[int, int]] = []
        for start, end in sorted(pieces):
            if joined and start <= joined[-1][1]:
                joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
            else:
                joined.append((start, end))
        return cls(joined[0][0], joined[-1][1], tuple(joined) if len(joined) > 1 else ())

    @property
    def pieces(self) -> tuple[tuple[int, int], ...]:
        return self.fragments or ((self.start, self.end),)


def range_error(start: int, end: int, length: int | None) -> str | None:
    """Why these are no run of units among `length`, worded to follow what they are."""
    if start < 0:
        return "starts before 0"
    if end < start:
        return "ends before it starts"
    if end == start:
        return "is empty; the end is the first position after the span"
    if length is not None and end > length:
        return f"runs past the end, which is at {length}"
    return None


class Ref(NamedTuple):
    """A relation of a lower layer of the same annotation, by its position there."""

    layer: str
    position: int


class Unaligned(Enum):
    UNALIGNED = "unaligned"


UNALIGNED = Unaligned.UNALIGNED
"""A unit that equation 3 gave no counterpart. It matches nothing, not even itself."""

Argument: TypeAlias = int | str | Extent | Ref | Unaligned


class Relation(NamedTuple):
    label: str
    arguments: tuple[Argument, ...]
    """One or more. Their order counts."""


def as_relations(spans: Iterable[Span]) -> list[Relation]:
    """An extent is never empty, so the place of an empty span is a unit known by its name."""
    return [
        Relation(label, (Extent(start, end, pieces) if start < end else f"at {start}",))
        for start, end, label, pieces in spans
    ]


@dataclass(slots=True)
class Layered:
    """The part of an `Annotation` that equation 1 describes, which is all that `evaluate` reads."""

    units: int | Sequence[str] | None
    """The text, the tokens, or their number. With None, unit numbers have no upper limit."""

    layers: Mapping[str, Sequence[Relation]] = field(default_factory=dict)
    """From the lowest up. Each is a multiset: a relation given twice counts twice."""

    possible: Mapping[str, Sequence[Relation]] = field(default_factory=dict)
    """For a rough reference, by layer: what is acceptable besides the sure ones in `layers`."""

    universe: Mapping[str, int] = field(default_factory=dict)
    """For a reference, by layer: how many different relations there could be."""

    @property
    def length(self) -> int | None:
        units = self.units
        return units if isinstance(units, int) or units is None else len(units)
