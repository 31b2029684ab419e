"""The question that constraints come down to: select one option of each group, under rules.

Tiny problems are enumerated, since a call to Z3 costs more than that. The rest go to `solver.py`.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product
from math import gcd, prod
from typing import TYPE_CHECKING

from .budget import Budget
from .problems import Problem, Selection

if TYPE_CHECKING:
    from .solver import Solver

ENUMERATE_UP_TO = 512
"""Selections, before the rules strike any out."""

_REMEMBERED = 256


class Selector:
    """Answers for the problems of one run. Every method may raise `GaveUpError`."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._enumerated = lru_cache(_REMEMBERED)(self._enumerate)
        # Several measures often ask the same thing of a component.
        self._optimised = lru_cache(_REMEMBERED)(self._optimise)

    def cheapest(
        self, problem: Problem, costs: Sequence[int], barred: Collection[int] = ()
    ) -> Selection | None:
        """The least sum of `costs` without the `barred` options. None if nothing is allowed."""
        barred = frozenset(barred)
        if _is_tiny(problem):
            allowed = filter(barred.isdisjoint, self._enumerated(problem))
            return min(allowed, key=lambda each: sum(map(costs.__getitem__, each)), default=None)
        return self._optimised(problem, _reduced(problem, _pooled(problem, costs)), barred)

    def every(self, problem: Problem) -> Iterator[Selection]:
        return iter(self._enumerated(problem)) if _is_tiny(problem) else self._solver.every(problem)

    def contradiction(self, problem: Problem) -> tuple[list[int], bool]:
        """Constraints that allow nothing, and whether each was shown to be needed for that."""
        return self._solver.contradiction(problem)

    @cached_property
    def _solver(self) -> "Solver":
        from .solver import Solver

        return Solver(self._budget)

    def _enumerate(self, problem: Problem) -> list[Selection]:
        with self._budget.spending():
            return list(filter(problem.allows, product(*problem.groups)))

    def _optimise(
        self, problem: Problem, costs: tuple[int, ...], barred: frozenset[int]
    ) -> Selection | None:
        return self._solver.cheapest(problem, costs, barred)


def _is_tiny(problem: Problem) -> bool:
    return prod(map(len, problem.groups)) <= ENUMERATE_UP_TO


def _pooled(problem: Problem, costs: Sequence[int]) -> list[int]:
    """Costs with the same sum for each allowed selection, moved from later items to earlier ones.

    The optimiser then weighs a label once, and not once for every item that must share it.
    """
    pooled = list(costs)
    pairs = [
        sorted((rule.premises, rule.conclusions), reverse=True)
        for rule in problem.rules
        if rule.is_mutual
    ]
    for later, earlier in sorted(filter(all, pairs), reverse=True):
        moved = min(pooled[option] for option in later)
        for option in later:
            pooled[option] -= moved
        for option in earlier:
            pooled[option] += moved
    return pooled


def _reduced(problem: Problem, costs: Sequence[int]) -> tuple[int, ...]:
    """The smallest costs with the same cheapest selections. None of them is negative."""
    above_least = []
    for group in problem.groups:
        least = min(costs[option] for option in group)
        above_least += [costs[option] - least for option in group]
    unit = gcd(*above_least) or 1
    return tuple(cost // unit for cost in above_least)
