"""One side's annotation of a passage: its relations, and what readers and metrics add to them."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from fractions import Fraction
from typing import Any, TypeAlias

from .messages import quoted
from .relabelling import OUTSIDE
from .relations import Layered, Relation
from .spans import Span
from .validation import validate

Answer: TypeAlias = str | Mapping[str, Fraction | None] | None
"""A tag; two or more alternatives, each with its weight if it has one; or None if unanswered."""


@dataclass(slots=True)
class Annotation(Layered):
    """One side's annotation of one passage: a sentence, a document, a topic or an item.

    Where the two sides are segmented differently, a reader gives the prediction's arguments in
    the reference's units, and `UNALIGNED` for those that have no counterpart.
    """

    # These are for readers and metrics.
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

    is_over_units: bool = field(default=False, repr=False)
    """Whether each argument of each relation is known to be an integer."""

    labels: Sequence[str] = field(default=(), repr=False)
    """Decoded from plain tags, and relabelled."""

    numbers: Sequence[int] = field(default=(), repr=False)
    """Its tags as `decode_sweep` took them."""

    repairs: Sequence[int] = field(default=(), repr=False)
    """The token at which each ill-formed span of its tags begins."""

    flat: Sequence[Span] = field(default=(), repr=False)
    """The spans that make its segmentation: whole, disjoint and in order."""

    @property
    def tokens(self) -> Sequence[str] | None:
        """The tokens or the text, if they are known."""
        return None if isinstance(self.units, int) else self.units

    def word_starts(self) -> list[int]:
        """Where spaces go, if the units are the characters of words that were aligned."""
        return []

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
        validate(self, name)

    def to_networkx(self) -> Any:
        """A `MultiDiGraph`, with an edge from each relation to each of its arguments."""
        from .graph import as_graph

        self.validate()
        return as_graph(self)
