"""The text around a span error: short enough to list, and with what is needed to show it."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import Literal, NotRequired, TypeAlias, TypedDict
from unicodedata import bidirectional

from ..core.items import Item
from ..core.shapes import Count
from ..core.spans import Span

CONTEXT_TOKENS = 10
CONTEXT_CHARACTERS = 60
LONGEST_STRETCH = 10
"""In contexts. A longer stretch inside a span loses its middle, since long spans may be nested."""

_DIRECTIONS = {"L": -1, "R": 1, "AL": 1}
_BEYOND_CYRILLIC = re.compile("[^\0-\u058f]")

Direction: TypeAlias = Literal["ltr", "rtl"]


class Context(TypedDict):
    context: str | list[str] | None
    """The text or the tokens around both spans, if they are known."""

    context_start: Count
    omitted: NotRequired[list[tuple[Count, Count]]]
    """The stretches of the passage that are left out of the middle of the context."""

    continues: NotRequired[bool]
    """Whether the passage goes on after the context."""

    word_starts: NotRequired[list[Count]]
    """Where alignment took a space out of the text."""

    direction: NotRequired[Direction]


class PassageText:
    """A passage's tokens or characters, if they are known."""

    def __init__(self, item: Item, word_starts: list[int], words: dict[str, str]) -> None:
        """`words` has one copy of each token met so far, which all contexts share."""
        units = item.reference.tokens or item.prediction.tokens
        self._units = [*map(words.setdefault, units, units)] if type(units) is list else units
        self._spans, self._word_starts = item.reference.flat, word_starts
        self._directions: dict[int, Direction] = {}

    def around(self, spans: Sequence[Span]) -> Context:
        units, words = self._units, self._word_starts
        margin = CONTEXT_CHARACTERS if isinstance(units, str) else CONTEXT_TOKENS
        cuts = sorted(
            cut for span in spans for piece in span.fragments or [span[:2]] for cut in piece
        )
        start, end = max(0, cuts[0] - margin), cuts[-1] + margin
        if not units:
            return {"context": None, "context_start": start}
        if isinstance(units, str):  # Whole words, where there are any.
            start = next((at for at in range(start, cuts[0]) if self._parts_words(at)), start)
            end = next((at for at in range(end, cuts[-1], -1) if self._parts_words(at)), end)
        omitted = [
            (first + margin, last - margin)
            for first, last in pairwise(cuts)
            if last - first > LONGEST_STRETCH * margin
        ]
        ends = [start, *(each for stretch in omitted for each in stretch), end]
        kept = list(zip(ends[::2], ends[1::2], strict=True))
        context = [unit for first, last in kept for unit in units[first:last]]
        return {
            "context": "".join(context) if isinstance(units, str) else context,
            "context_start": start,
            "omitted": omitted,
            "continues": end < len(units),
            "word_starts": [
                at for a, b in kept for at in words[bisect_left(words, a) : bisect_left(words, b)]
            ],
            "direction": self._direction(units, cuts[0]) if self._may_be_right_to_left else "ltr",
        }

    def _parts_words(self, at: int) -> bool:
        units, words = self._units or "", self._word_starts
        if not 0 < at < len(units):
            return True
        return units[at].isspace() or bisect_left(words, at) < bisect_left(words, at + 1)

    @cached_property
    def _may_be_right_to_left(self) -> bool:
        return bool(_BEYOND_CYRILLIC.search("".join(self._units or ())))

    @cached_property
    def _inside(self) -> set[int]:
        return {at for span in self._spans for at in range(span.start, span.end)}

    def _direction(self, units: Sequence[str], at: int) -> Direction:
        """That of most words on the line. Those outside spans count first: names may be foreign."""
        start, end = 0, len(units)
        if isinstance(units, str):
            start, end = units.rfind("\n", 0, at) + 1, units.find("\n", at) % (end + 1)
        if start not in self._directions:
            votes = [(_vote(word), at) for word, at in self._words(units, start, end)]
            outside = sum(vote for vote, at in votes if at not in self._inside)
            first = next((vote for vote, _ in votes if vote), 0)
            lead = outside or sum(vote for vote, _ in votes) or first
            self._directions[start] = "rtl" if lead > 0 else "ltr"
        return self._directions[start]

    def _words(self, units: Sequence[str], start: int, end: int) -> list[tuple[str, int]]:
        if not isinstance(units, str):
            return [(token, at) for at, token in enumerate(units)]
        if self._word_starts:
            return [(units[a:b], a) for a, b in pairwise([*self._word_starts, end])]
        return [(each[0], each.start()) for each in re.compile(r"\S+").finditer(units, start, end)]


def _vote(word: str) -> int:
    return next(filter(None, map(_DIRECTIONS.get, map(bidirectional, word))), 0)
