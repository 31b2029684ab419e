"""From a probability for each tag to the alternatives that are kept."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from ..core.annotation import Annotation, Answer
from ..core.errors import InputError

_ROUNDING = Fraction(105, 100)
"""Probabilities that were rounded may add up to this. Weights that add up to more are odds."""


class Cutoff(NamedTuple):
    """A tag is kept if every rule that is given keeps it. The most likely one always is."""

    threshold: Fraction | None = None
    top_k: int | None = None
    mass: Fraction | None = None


class RankedSentence:
    """A prediction with each token's tags in order of probability, and on a tie as written."""

    def __init__(self, sentence: Annotation) -> None:
        self._sentence = sentence
        self._ranked: dict[int, Sequence[tuple[str, Fraction]]] = {}
        for position, answer in enumerate(sentence.tags if sentence.is_ambiguous else ()):
            if answer is None or isinstance(answer, str):
                continue
            weights = [(tag, weight) for tag, weight in answer.items() if weight is not None]
            if not weights:
                raise InputError(
                    f"{sentence.location(position)}: these alternatives have no probabilities "
                    'to choose by; write them as in {"B-X": 0.7, "O": 0.3}'
                )
            if (total := sum(weight for _, weight in weights)) > _ROUNDING:
                weights = [(tag, weight / total) for tag, weight in weights]
            self._ranked[position] = sorted(weights, key=lambda each: each[1], reverse=True)

    @property
    def has_probabilities(self) -> bool:
        return bool(self._ranked)

    def cut(self, cutoff: Cutoff, *, weighted: bool = True) -> Annotation:
        tags: list[Answer] = list(self._sentence.tags)
        for position, ranked in self._ranked.items():
            kept = ranked[: _how_many(ranked, cutoff)]
            if len(kept) == 1:
                tags[position] = kept[0][0]
            else:
                tags[position] = dict(kept) if weighted else {tag: None for tag, _ in kept}
        is_ambiguous = not all(isinstance(tag, str) for tag in tags)
        return replace(self._sentence, tags=tags, is_ambiguous=is_ambiguous)


def _how_many(ranked: Sequence[tuple[str, Fraction]], cutoff: Cutoff) -> int:
    threshold, top_k, mass = cutoff
    masses = accumulate(probability for _, probability in ranked)
    for count, (_, following) in enumerate(ranked[1:], 1):
        if (
            count == top_k
            or (threshold is not None and following < threshold)
            or (mass is not None and next(masses) >= mass)
        ):
            return count
    return len(ranked)
