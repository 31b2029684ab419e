"""One side's text, as alignment sees it."""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, groupby


@dataclass(frozen=True)
class Text:
    tokens: Sequence[str]
    """None is empty."""

    breaks: Sequence[int]
    """The position of each sentence's first token, and then the number of tokens."""

    location: Callable[[int], str]
    """Where the token at a position was read. The position after the last is the file's end."""

    @cached_property
    def characters(self) -> str:
        return "".join(self.tokens)

    @cached_property
    def offsets(self) -> Sequence[int]:
        return offsets(self.tokens)

    @property
    def sentence_offsets(self) -> Sequence[int]:
        """Where each sentence that is not empty starts, and where the last one ends."""
        return array("I", (at for at, _ in groupby(map(self.offsets.__getitem__, self.breaks))))

    def spelling(self, positions: range) -> str:
        """These tokens, joined up."""
        return "".join(self.tokens[positions.start : positions.stop])

    def excerpt(self, positions: range) -> str:
        """The first few of these tokens."""
        shown = self.tokens[positions.start : min(positions.stop, positions.start + 8)]
        words = " ".join(word for token in shown for word in token.split()) or "".join(shown)
        return words[:60] + (" ..." if len(positions) > len(shown) or len(words) > 60 else "")


def offsets(pieces: Iterable[str]) -> Sequence[int]:
    """Where each piece starts when they are joined up, and where the last one ends."""
    return array("I", accumulate(map(len, pieces), initial=0))
