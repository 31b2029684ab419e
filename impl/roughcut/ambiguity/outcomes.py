"""The counts that a resolution yields, and the measures that are ratios of them."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from math import lcm
from typing import NamedTuple, TypeAlias

from ..core.counts import f_terms
from ..core.reward import Reward

_REMEMBERED_PAIRS = 65_536

Point: TypeAlias = tuple[int, int]
"""The denominator and the numerator of a measure, so that the measure is a slope."""

Resolution: TypeAlias = list[list[str | None]]
"""The tags of each sentence as they were written, with None where unanswered."""

Choices: TypeAlias = dict[tuple[int, int], int]
"""By (sentence, position), the index of the candidate that is chosen."""


class Outcome(NamedTuple):
    """Counts that add up over the parts of a corpus."""

    tokens: int = 0
    correct: int = 0
    """The tokens whose tag is acceptable."""

    tp: int = 0
    predicted: int = 0
    expected: int = 0
    """What there is to find. It depends on the choice only where `O` is one of several answers."""

    earned: int = 0
    stake: int = 0
    """The reward's F is `earned` over `stake`. Both are scaled to whole numbers."""


NOTHING = Outcome()


def total(outcomes: Iterable[Outcome]) -> Outcome:
    return Outcome(*map(sum, zip(*outcomes, strict=True)))


Measure: TypeAlias = Callable[[Outcome], Point]

Gain: TypeAlias = Callable[[Outcome], int]
"""A linear function to maximise."""

MEASURES: dict[str, Measure] = {
    "accuracy": lambda outcome: (outcome.tokens, outcome.correct),
    "precision": lambda outcome: (outcome.predicted, outcome.tp),
    "recall": lambda outcome: (outcome.expected, outcome.tp),
    "f1": lambda outcome: f_terms(outcome.tp, outcome.expected, outcome.predicted)[::-1],
    "reward_f": lambda outcome: (outcome.stake, outcome.earned),
}


class Range(NamedTuple):
    """The extremes of a measure over the resolutions where it is defined."""

    worst: Fraction
    best: Fraction
    worst_resolution: Resolution | None = None
    best_resolution: Resolution | None = None
    """None unless resolutions were asked for and the range is exact."""

    is_exact: bool = True
    """If not, the solver ran out of time, and the true range lies within this one."""


class Tariff:
    """Turns the labels of one place, a span or a token, into counts."""

    def __init__(self, reward: Reward) -> None:
        self._reward = reward
        self._scale = (
            reward.beta.denominator**2
            * lcm(*(weight.denominator for weight in reward.weights.values()))
            * lcm(*(share.denominator for share in reward.credit.values()))
        )
        self.outcome = lru_cache(_REMEMBERED_PAIRS)(self._outcome)

    def _outcome(self, acceptable: frozenset[str | None], label: str | None) -> Outcome:
        """None is no label. Of several acceptable ones, the most favourable is the reference."""
        answers = [label] if label in acceptable else list(acceptable or [None])
        priced = [self._priced(answer, label) for answer in answers]
        best = max(priced, key=lambda outcome: (outcome.earned, -outcome.stake))
        return best._replace(expected=int(None not in answers))

    def _priced(self, answer: str | None, label: str | None) -> Outcome:
        reward = self._reward
        earned = 0 if answer is None or label is None else reward.earned(answer, label)
        expected, predicted = (
            0 if each is None else reward.weight(each) for each in (answer, label)
        )
        worth, stake = f_terms(earned, expected, predicted, reward.beta)
        return Outcome(
            tp=int(label is not None and label == answer),
            predicted=int(label is not None),
            earned=int(self._scale * worth),
            stake=int(self._scale * stake),
        )
