"""One side's passages as a single text, with its spans in the characters of that text."""

import re
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate, compress, pairwise

from ..core.annotation import Annotation
from ..core.batch import Batch
from ..core.errors import InputError
from ..core.spans import Span
from ..core.spelling import spelt
from .text import Text, offsets

# A word with its accents, white space, or any other character. From U+2E80 on lie the scripts of
# East Asia, which set no spaces, so there each character stands alone.
_PIECE = re.compile(r"(?:[^\W\u2e80-\U0010ffff]|[\u0300-\u036f])+|\s+|.", re.DOTALL)


class JoinedPassages:
    def __init__(self, parts: Sequence[Annotation], name: str, *, keep_spaces: bool) -> None:
        """Each part is a passage, or a `Batch` of them."""
        self._parts, self._name = parts, name
        self.spans: list[Span] = []
        self._tokens: list[str] = []
        self._first_units = array("I")  # Of each token, in its part.
        self._first_passages = [0]
        self._breaks = array("I", [0])
        self._length = 0
        for part in parts:
            self._add(part, keep_spaces)
        self.text = Text(self._tokens, self._breaks, self._location)

    def share_with(self, other: "JoinedPassages") -> None:
        """Hold equal tokens once."""
        if self._tokens == other._tokens:
            self._tokens = other._tokens
            self.text = replace(self.text, tokens=other._tokens)

    def __len__(self) -> int:
        return len(self._breaks) - 1

    def passage(self, index: int) -> Annotation:
        part, index = self._part_of(index)
        return part.as_read(index) if isinstance(part, Batch) else part

    def passage_at(self, token: int) -> int:
        return min(bisect_right(self._breaks, token), len(self)) - 1

    def _part_of(self, passage: int) -> tuple[Annotation, int]:
        part = bisect_right(self._first_passages, passage) - 1
        return self._parts[part], passage - self._first_passages[part]

    def _add(self, part: Annotation, keep_spaces: bool) -> None:
        units = part.tokens if part.length else part.tokens or ()
        if units is None:
            raise InputError(
                f"{part.location()}: {spelt('align', True)} needs the tokens or the text of each "
                "side"
            )
        ends = [len(units)]
        if isinstance(part, Batch):
            units, ends = list(units), [start - 1 for start in part.starts[1:]]
            for gap in ends:
                units[gap] = ""
        kept = units if keep_spaces else _without_spaces(units, part.spans)
        tokens = kept
        firsts: Sequence[int] = range(len(units))
        if isinstance(units, str):
            edges = offsets(_PIECE.findall(units))
            tokens, firsts = ["".join(kept[a:b]) for a, b in pairwise(edges)], edges
        firsts = list(compress(firsts, tokens))
        self._breaks.extend(len(self._tokens) + bisect_left(firsts, end) for end in ends)
        self._first_passages.append(len(self))
        self._tokens += filter(None, tokens)
        self._first_units.fromlist(firsts)

        at = list(accumulate(map(len, kept), initial=self._length))
        for start, end, label, fragments in part.spans:
            pieces = fragments and tuple((at[first], at[last]) for first, last in fragments)
            self.spans.append(Span(at[start], at[end], label, pieces))
        self._length = at[-1]

    def _location(self, token: int) -> str:
        if not self._parts:
            return f"the empty {self._name}"
        index = self.passage_at(token)
        passage, (part, _) = self.passage(index), self._part_of(index)
        if token == len(self._tokens):
            if passage.tags:
                return passage.location(len(passage.tags) - 1)
            return f"{passage.location()}, at its end"
        unit = self._first_units[token]
        if passage.tags:
            return part.location(unit)
        within = f"offset {unit}" if isinstance(passage.units, str) else f"token {unit + 1}"
        return f"{passage.location()}, {within}"


def _without_spaces(units: Sequence[str], spans: Sequence[Span]) -> Sequence[str]:
    """Each unit without its white space. A span of nothing else keeps one space to stand on."""
    if (joined := "".join(units)).split(maxsplit=1) == [joined]:
        kept = list(units)
    else:
        kept = ["".join(unit.split()) for unit in units]
    if not all(kept):
        for span in spans:
            for start, end in span.fragments or [(span.start, span.end)]:
                if not any(kept[start:end]):
                    kept[start] = " "
    return kept
