"""Reward functions, kept apart from matching (Paroubek and Tannier, section 3.2)."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction

from .definitions import definition
from .measures import f_beta, false_negatives, false_positives, true_positives
from .sets import Subset
from .vocabulary import (
    row_of,
)

Reward = Callable[[Subset, Subset], int | Fraction | None]
"""What a prediction is worth to an application, given the reference."""


@definition
def f_beta_reward(beta: Fraction) -> Reward:
    """The paper's example: favour recall, or precision, through β."""
    return lambda reference, prediction: f_beta(reference, prediction, beta=beta)


@definition
def bonus_reward(bonuses: Iterable[int]) -> Callable[[Subset, Subset], int]:
    """Pay each correct annotation its own bonus."""
    row = row_of(bonuses)

    def reward(reference: Subset, prediction: Subset) -> int:
        return sum(row[x] for x in prediction & reference)

    return reward


@definition
@dataclass(frozen=True, eq=False)
class Evaluation:
    """What matched, and what that is worth."""

    true_positives: int
    false_positives: int
    false_negatives: int
    worth: int | Fraction | None


@definition
def evaluate(reference: Subset, prediction: Subset, *, reward: Reward) -> Evaluation:
    """Match by equality, then apply the reward.

    >>> gold, guess = Subset.of({0, 1}, universe=3), Subset.of({1, 2}, universe=3)
    >>> evaluate(gold, guess, reward=bonus_reward([1, 5, 1]))
    Evaluation(true_positives=1, false_positives=1, false_negatives=1, worth=5)
    """
    return Evaluation(
        true_positives(reference, prediction),
        false_positives(reference, prediction),
        false_negatives(reference, prediction),
        reward(reference, prediction),
    )
