"""How much is decided, and how much is certainly or possibly right. All of it is in tokens."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from ..core.counts import ratio
from ..core.sections import Section
from ..core.shapes import Count
from .sentences import Token

CHANCE_UNIT = lcm(*range(1, 41)) * 10**9
"""Chances are rounded to one part in this: summed as they are, their denominators would explode."""


@dataclass
class Decisions(Section):
    tokens: Count = 0
    answered: Count = 0
    decided: Count = 0
    certain: Count = 0
    """The lower approximation of the true positives: no alternative is wrong."""

    possible: Count = 0
    """Their upper approximation: some alternative is right."""

    chances: int = 0
    """The expected number of right tokens, in parts of `CHANCE_UNIT`."""

    derived = ("decision", "alpha")

    @property
    def decision(self) -> Fraction | None:
        return ratio(self.decided, self.answered)

    @property
    def alpha(self) -> Fraction | None:
        """Equation 9."""
        return ratio(self.certain, self.possible)

    def count(self, tokens: Mapping[Token, int]) -> None:
        for token, times in tokens.items():
            right = [each.weight for each in token.candidates if token.is_right(each)]
            weight = sum(each.weight for each in token.candidates)
            answers = token.answers
            self.tokens += times
            self.answered += times * (answers > 0)
            self.decided += times * (answers == 1)
            self.certain += times * (len(right) == len(token.candidates))
            self.possible += times * bool(right)
            self.chances += times * (CHANCE_UNIT * sum(right) // weight)
