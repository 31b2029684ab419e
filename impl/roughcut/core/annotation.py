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
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from .messages import quoted
from .relabelling import OUTSIDE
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


Answer: TypeAlias = str | Mapping[str, Fraction | None] | None
"""A tag; two or more alternatives, each with its weight if it has one; or None if unanswered."""


def as_relations(spans: Iterable[Span]) -> list[Relation]:
    """An extent is never empty, so the place of an empty span is a unit known by its name."""
    return [
        Relation(label, (Extent(start, end, pieces) if start < end else f"at {start}",))
        for start, end, label, pieces in spans
    ]


@dataclass(slots=True)
class Annotation:
    """One side's annotation of one passage: a sentence, a document, a topic or an item.

    Where the two sides are segmented differently, a reader gives the prediction's arguments in
    the reference's units, and `UNALIGNED` for those that have no counterpart.
    """

    units: int | Sequence[str] | None
    """The text, the tokens, or their number. With None, unit numbers have no upper limit."""

    layers: Mapping[str, Sequence[Relation]] = field(default_factory=dict)
    """From the lowest up. Each is a multiset: a relation given twice counts twice."""

    possible: Mapping[str, Sequence[Relation]] = field(default_factory=dict)
    """For a rough reference, by layer: what is acceptable besides the sure ones in `layers`."""

    universe: Mapping[str, int] = field(default_factory=dict)
    """For a reference, by layer: how many different relations there could be."""

    # The rest is for readers and metrics. `evaluate` looks only at the fields above.
    _: KW_ONLY
    tags: Sequence[Answer] = field(default=(), repr=False)
    """One for each token, as written."""

    spans: Sequence[Span] = field(default=(), repr=False)
    """The lowest layer, `spans`, in a form that is quick to match. They may overlap or repeat."""

    source: str = field(default="", repr=False)
    line: int | None = field(default=None, repr=False)
    """Where it starts. If None, `source` says it all, as `reference[3]` or `a.ann` does."""

    lines: Sequence[int] = field(default=(), repr=False)
    """Each token's line, if other lines come between them."""

    token_a_line: bool = field(default=True, repr=False)
    is_ambiguous: bool = field(default=False, repr=False)
    """Whether some tag is not a string."""

    labels: Sequence[str] = field(default=(), repr=False)
    """Decoded from plain tags, and relabelled."""

    repairs: Sequence[int] = field(default=(), repr=False)
    """The token at which each ill-formed span of its tags begins."""

    flat: Sequence[Span] = field(default=(), repr=False)
    """The spans that make its segmentation: whole, disjoint and in order."""

    @property
    def length(self) -> int | None:
        units = self.units
        return units if isinstance(units, int) or units is None else len(units)

    @property
    def tokens(self) -> Sequence[str] | None:
        """The tokens or the text, if they are known."""
        return None if isinstance(self.units, int) else self.units

    def location(self, position: int | None = None) -> str:
        """Where it was read, or where the tag at `position` was."""
        if self.line is None:
            return self.source if position is None else f"{self.source}[{position}]"
        if position is not None and position < len(self.lines):
            return f"{self.source}:{self.lines[position]}"
        if self.token_a_line or position is None:
            return f"{self.source}:{self.line + (position or 0)}"
        return f"{self.source}:{self.line}, tag {position + 1}"

    def emptied(self) -> "Annotation":
        """The same passage, from a system that delivered nothing."""
        layers: dict[str, list[Relation]] = {name: [] for name in self.layers}
        tags = [OUTSIDE] * len(self.tags)
        return Annotation(self.units, layers, tags=tags, source=self.source, line=self.line)

    def difference_in_units(self, other: "Annotation") -> str:
        """How another's units differ from these, as far as both say what they are."""
        if isinstance(self.units, Sequence) and isinstance(other.units, Sequence):
            for position, (own, found) in enumerate(zip(self.units, other.units, strict=False)):
                if own != found:
                    return f"unit {position} is {quoted(str(found))}, not {quoted(str(own))}"
        if None not in (self.length, other.length) and self.length != other.length:
            return f"their number is {other.length:,}, not {self.length:,}"
        return ""

    def validate(self, name: str = "annotation") -> None:
        """Raise an `InputError` that names the first error, such as a cycle."""
        from .validation import validate

        validate(self, name)

    def to_networkx(self) -> Any:
        """A `MultiDiGraph`, with an edge from each relation to each of its arguments."""
        from .graph import as_graph

        self.validate()
        return as_graph(self)
