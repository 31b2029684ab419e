"""Word pieces, and the windows through which an encoder sees a passage of any length."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import Any, NamedTuple


class Window(NamedTuple):
    pieces: list[int]
    """With the encoder's special tokens around them."""

    words: range
    """Those of the passage that this window answers for."""

    firsts: list[int]
    """Where in `pieces` each of those words begins."""


class Splitter:
    """Cuts passages into windows of at most `size` pieces, for one tokenizer."""

    def __init__(self, tokenizer: Any, size: int) -> None:
        self._tokenizer = tokenizer
        probe = tokenizer("a", return_special_tokens_mask=True)
        is_special, pieces = probe["special_tokens_mask"], probe["input_ids"]
        self._before = pieces[: is_special.index(0)]
        self._after = pieces[len(pieces) - is_special[::-1].index(0) :]
        self._room = size - len(self._before) - len(self._after)
        self._known: dict[str, list[int]] = {}

    def windows(self, words: Sequence[str], *, overlapping: bool) -> Iterator[Window]:
        """Exactly one window answers for each word, and none of its pieces is dropped.

        If they overlap, each shows an eighth of its size on either side of what it answers for.
        """
        spelt = self._spelt(words)
        pieces = list(chain.from_iterable(spelt))
        firsts = list(accumulate(map(len, spelt), initial=0))[:-1]
        margin = self._room // 8 if overlapping and len(pieces) > self._room else 0
        count = -(-len(pieces) // (self._room - 2 * margin))
        for index in range(count):
            start, end = (len(pieces) * each // count for each in (index, index + 1))
            shown = max(0, start - margin)
            if own := range(bisect_left(firsts, start), bisect_left(firsts, end)):
                yield Window(
                    self._before + pieces[shown : end + margin] + self._after,
                    own,
                    [firsts[word] - shown + len(self._before) for word in own],
                )

    def _spelt(self, words: Sequence[str]) -> list[list[int]]:
        if new := list(set(words) - self._known.keys()):
            # Some tokenizers tell the start of a word by the space before it.
            spaced = [f" {word}" for word in new]
            found = self._tokenizer(spaced, add_special_tokens=False, split_special_tokens=True)
            for word, pieces in zip(new, found["input_ids"], strict=True):
                self._known[word] = pieces or [self._tokenizer.unk_token_id or 0]
        return [self._known[word] for word in words]
