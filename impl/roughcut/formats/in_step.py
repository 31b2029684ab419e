"""Tags are paired by position, so a system may rewrite words, but not move or divide them."""

from collections import defaultdict, deque
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby
from operator import ne
from unicodedata import category, normalize

from ..core.annotation import Annotation
from ..core.errors import InputError, NotUnderstoodError
from ..core.messages import counted, quoted
from ..core.spelling import spelt
from ..files.source import Source

_RECENT = deque[list[str]](maxlen=100)
"""For each side and length, the last sentences that differed."""


class StepCheck:
    """For one prediction's sentences. It refuses where another pairing would fit better."""

    def __init__(self, *, can_align: bool = True) -> None:
        self._can_align = can_align
        self._differing: dict[tuple[int, int], deque[list[str]]] = defaultdict(_RECENT.copy)

    def require(self, gold: Annotation, guess: Annotation, source: Source) -> None:
        size, expected = len(guess.tags or guess.tokens or ()), len(gold.tags or gold.tokens or ())
        if size == expected and (gold.units == guess.units or not (gold.tokens and guess.tokens)):
            return
        pairs = list(zip(gold.tokens or (), guess.tokens or (), strict=False))
        differing = [at for at, (one, other) in enumerate(pairs) if one != other]
        parting = differing[0] if differing else min(size, expected)
        here, there = guess.location(parting), gold.location(parting)
        sides = [[_bare(word) for word in each.tokens or ()] for each in (gold, guess)]
        cause = f"this sentence has {counted(size, 'token')} in the prediction and {expected:,}"
        cause += " in the reference"
        if size > expected and not differing:
            cause += f", and goes on with {quoted(str((guess.tokens or guess.tags)[expected]))}"
        if change := _change(*sides) if size == expected else cause:
            advice = (
                "Give a tag for each token, none cut off or added, and the sentences in one order"
            )
            if pairs and self._can_align and _start_alike(gold, guess):
                advice = f"If the prediction has its own tokenisation, use {spelt('align', True)}"
            raise InputError(f"{here}: out of step with {there}: {change}. {advice}")
        words = ([set(each.split()) for each in pairs[at]] for at in differing)
        if any(one and other and (one < other or other < one) for one, other in words):
            cause = f"a token has more or fewer words than at {there}"
            raise InputError(f"{here}: {cause}; if the rows are spans, give them in JSON Lines")
        if self._fits_another(sides):
            raise NotUnderstoodError(
                f"{here}: out of step with {there}: an earlier sentence fits better. Put the "
                "sentences in one order, or if they are, leave out the prediction's words"
            )
        message = "the token differs from the reference's; tags are paired by position"
        source.warnings.warn("rewritten-tokens", here, message, count=len(differing))

    def _fits_another(self, sides: Sequence[list[str]]) -> bool:
        from rapidfuzz.distance import Hamming
        from rapidfuzz.process import extractOne

        # A word's first piece still has its first letters, and [UNK] fits any word.
        sides = [words + [word[:2] for word in words] for words in sides]
        differing = [b for a, b in zip(*sides, strict=True) if a != b]
        for side, words in enumerate(sides) if {b[:1] for b in differing} - {*"[<"} else ():
            others = self._differing[1 - side, len(words)]
            if extractOne(words, others, scorer=Hamming.distance, score_cutoff=len(differing) - 1):
                return True
            self._differing[side, len(words)].append(words)
        return False


@lru_cache(maxsize=50_000)
def _bare(word: str) -> str:
    """Without its case, its accents or a tokenizer's mark."""
    letters = normalize("NFKD", word.strip("#▁Ġġ").casefold())
    return "".join(each for each in letters if category(each)[0] != "M") or word


def _change(gold: Sequence[str], guess: Sequence[str]) -> str | None:
    """What has happened to as many words, if it is more than rewriting."""
    from rapidfuzz.distance import Indel

    pairs = zip(gold, guess, strict=True)
    runs = [[*run] for differs, run in groupby(pairs, lambda pair: ne(*pair)) if differs]
    changed = [pair for run in runs for pair in run]
    # A word may be cut to its first piece, or replaced by a sign such as [UNK].
    unlike = sum(a[:2] != b[:2] and (a + b).isalnum() for a, b in changed)
    if unlike > 1 and 2 * unlike > len(gold):
        return "most words differ"
    if {one for one, _ in changed} & {other for _, other in changed}:
        return "words have moved"
    for run in runs:
        joined = Indel.distance(*map("".join, zip(*run, strict=True)))
        if 2 * joined < sum(Indel.distance(*pair) for pair in run):
            return "the words are divided in another way"
    return None


def _start_alike(gold: Annotation, guess: Annotation) -> bool:
    """Whether the texts could be one, cut into other tokens and sentences."""
    from rapidfuzz.distance import LCSseq

    texts = ("".join(each.tokens or ()).casefold() for each in (gold, guess))
    shorter, longer = sorted(("".join(filter(str.isalnum, text)) for text in texts), key=len)
    shorter = shorter[:200]
    return 3 * LCSseq.similarity(shorter, longer[: len(shorter) * 5 // 4]) >= 2 * len(shorter)
