"""The whole prediction, kept in memory for resolutions and for narrowing."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeAlias

from .component import Component
from .lattices import Lattice
from .outcomes import Measure, Outcome, Resolution
from .paths import Stretch, stretches
from .sentences import Sentence

Part: TypeAlias = Stretch | Component
"""Decisions that may affect each other, and no others."""


class Corpus:
    def __init__(
        self, kept: Sequence[tuple[Sentence, Lattice]], components: Sequence[Component]
    ) -> None:
        self.sentences = [sentence for sentence, _ in kept]
        self.open = [each for each in kept if each[0].open_items(0, len(each[1]))]
        """The sentences that hold a choice, each with its lattice."""

        self.lattices, self.components = [lattice for _, lattice in kept], components
        taken = {item for each in components for item in each.items}
        pieces = (each for sentence in self.open for each in stretches(*sentence))
        free = (each for each in pieces if each.items and each.items[0] not in taken)
        self.parts: list[Part] = [*free, *components]
        self._firsts = [[token.candidates[0].text for token in each.tokens] for each, _ in kept]

    def attaining(self, measure: Measure, extreme: Fraction, sign: int, most: int) -> Resolution:
        """A resolution at the measure's best (`sign` 1) or its worst (-1), which is `extreme`.

        `most` is the greatest denominator that the measure can have.
        """
        numerator, denominator = extreme.as_integer_ratio()

        def gain(outcome: Outcome) -> int:
            # The first term is greatest, and 0, where the measure is at the extreme. It is 0 too
            # where the measure is undefined, so the larger denominator breaks ties.
            x, y = measure(outcome)
            return (most + 1) * sign * (denominator * y - numerator * x) + x

        tags = list(map(list.copy, self._firsts))
        for part in self.parts:
            for item, choice in part.best(gain).items():
                tags[item[0]][item[1]] = self.text(item, choice)
        return tags

    def text(self, item: tuple[int, int], choice: int) -> str | None:
        return self.sentences[item[0]].tokens[item[1]].candidates[choice].text
