"""What a reader hands over: one side's annotation of a sentence or a document."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple, TypeAlias

Answer: TypeAlias = str | Mapping[str, Fraction | None] | None
"""A tag; two or more alternatives, each with its weight if it has one; or None if unanswered."""


@dataclass(slots=True)
class TaggedSentence:
    """Tags as they were written, before any is interpreted."""

    source: str
    line: int | None
    """Where the sentence starts. If None, `source` is an expression such as `reference[3]`."""

    tokens: Sequence[str] | None
    tags: Sequence[Answer]
    token_a_line: bool = True
    is_ambiguous: bool = False
    """Whether some tag is not a string."""

    def location(self, position: int | None = None) -> str:
        if self.line is None:
            return self.source if position is None else f"{self.source}[{position}]"
        if self.token_a_line or position is None:
            return f"{self.source}:{self.line + (position or 0)}"
        return f"{self.source}:{self.line}, tag {position + 1}"


class Span(NamedTuple):
    """Units `start` to `end`, without `end`. It is never empty."""

    start: int
    end: int
    label: str
    fragments: tuple[tuple[int, int], ...] = ()
    """For a discontinuous span, its two or more pieces: in order, with gaps between them."""


@dataclass(slots=True)
class Passage:
    """Spans over `length` units. They may be in any order, overlap or repeat."""

    location: str
    length: int
    spans: Sequence[Span]
    units: Sequence[str] | None = None
    """The text if the units are characters, else the tokens. None if the file has neither."""

    in_characters: bool = True
