"""One side's passages as a single text, with its spans in the characters of that text."""

import re
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from ..core.errors import InputError
from ..scoring.passages import Passage, Span
from .text import Text, offsets

# A word with its accents, white space, or any other character. From U+2E80 on lie the scripts of
# East Asia, which set no spaces, so there each character stands alone.
_PIECE = re.compile(r"(?:[^\W\u2e80-\U0010ffff]|[\u0300-\u036f])+|\s+|.", re.DOTALL)


@dataclass(slots=True)
class PlacedPassage(Passage):
    """One whose reader can say where each token was, as when each has a line."""

    token_location: Callable[[int], str] = field(kw_only=True)


class Side:
    def __init__(self, passages: Sequence[Passage], name: str, *, keep_spaces: bool) -> None:
        self.passages, self._name = passages, name
        self.spans: list[Span] = []
        self._tokens: list[str] = []
        self._first_units: list[int] = []
        self._breaks = [0]
        self._length = 0
        for passage in passages:
            self._add(passage, keep_spaces)
        self.text = Text(self._tokens, self._breaks, self._place)

    def passage_at(self, token: int) -> Passage:
        return self.passages[min(bisect_right(self._breaks, token), len(self.passages)) - 1]

    def _add(self, passage: Passage, keep_spaces: bool) -> None:
        units = passage.units
        if units is None:
            raise InputError(
                f"{passage.location}: --align needs the tokens or the text of each side"
            )
        kept = units if keep_spaces else _without_spaces(units, passage.spans)
        edges: Sequence[int] = range(len(units) + 1)
        if passage.in_characters:
            edges = offsets(_PIECE.findall("".join(units)))
        for start, end in pairwise(edges):
            if token := "".join(kept[start:end]):
                self._tokens.append(token)
                self._first_units.append(start)
        self._breaks.append(len(self._tokens))

        at, before = offsets(kept), self._length
        for start, end, label, fragments in passage.spans:
            pieces = tuple((before + at[first], before + at[last]) for first, last in fragments)
            self.spans.append(Span(before + at[start], before + at[end], label, pieces))
        self._length += at[-1]

    def _place(self, token: int) -> str:
        if not self.passages:
            return f"the empty {self._name}"
        passage = self.passage_at(token)
        if isinstance(passage, PlacedPassage) and passage.length:
            is_past = token == len(self._tokens)
            return passage.token_location(
                passage.length - 1 if is_past else self._first_units[token]
            )
        if token == len(self._tokens):
            return f"{passage.location}, at its end"
        unit = self._first_units[token]
        within = f"offset {unit}" if passage.in_characters else f"token {unit + 1}"
        return f"{passage.location}, {within}"


def _without_spaces(units: Sequence[str], spans: Sequence[Span]) -> list[str]:
    """Each unit without its white space. A span of nothing else keeps one space to stand on."""
    kept = ["".join(unit.split()) for unit in units]
    if not all(kept):
        for span in spans:
            for start, end in span.fragments or [(span.start, span.end)]:
                if not any(kept[start:end]):
                    kept[start] = " "
    return kept
