"""One side's passages as a single text, with its spans in the characters of that text."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.spans import Span
from .text import Text, offsets

# A word with its accents, white space, or any other character. From U+2E80 on lie the scripts of
# East Asia, which set no spaces, so there each character stands alone.
_PIECE = re.compile(r"(?:[^\W\u2e80-\U0010ffff]|[\u0300-\u036f])+|\s+|.", re.DOTALL)


class JoinedPassages:
    def __init__(self, passages: Sequence[Annotation], name: str, *, keep_spaces: bool) -> None:
        self.passages, self._name = passages, name
        self.spans: list[Span] = []
        self._tokens: list[str] = []
        self._first_units: list[int] = []
        self._breaks = [0]
        self._length = 0
        for passage in passages:
            self._add(passage, keep_spaces)
        self.text = Text(self._tokens, self._breaks, self._location)

    def passage_at(self, token: int) -> Annotation:
        return self.passages[min(bisect_right(self._breaks, token), len(self.passages)) - 1]

    def _add(self, passage: Annotation, keep_spaces: bool) -> None:
        units = passage.tokens if passage.length else passage.tokens or ()
        if units is None:
            raise InputError(
                f"{passage.location()}: --align needs the tokens or the text of each side"
            )
        kept = units if keep_spaces else _without_spaces(units, passage.spans)
        edges: Sequence[int] = range(len(units) + 1)
        if isinstance(units, str):
            edges = offsets(_PIECE.findall(units))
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

    def _location(self, token: int) -> str:
        if not self.passages:
            return f"the empty {self._name}"
        passage = self.passage_at(token)
        if passage.tags:
            is_past = token == len(self._tokens)
            return passage.location(len(passage.tags) - 1 if is_past else self._first_units[token])
        if token == len(self._tokens):
            return f"{passage.location()}, at its end"
        unit = self._first_units[token]
        within = f"offset {unit}" if isinstance(passage.units, str) else f"token {unit + 1}"
        return f"{passage.location()}, {within}"


def _without_spaces(units: Sequence[str], spans: Sequence[Span]) -> list[str]:
    """Each unit without its white space. A span of nothing else keeps one space to stand on."""
    kept = ["".join(unit.split()) for unit in units]
    if not all(kept):
        for span in spans:
            for start, end in span.fragments or [(span.start, span.end)]:
                if not any(kept[start:end]):
                    kept[start] = " "
    return kept
