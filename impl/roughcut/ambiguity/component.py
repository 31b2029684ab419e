"""Pieces of lattices that constraints tie together, and the best that they reach."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, islice, pairwise
from types import MappingProxyType
from typing import NamedTuple

from ..core.constraints import Decision
from .budget import GaveUpError
from .lattices import Piece, trimmed
from .outcomes import NOTHING, Outcome, total
from .problems import Problem, Rule
from .selections import Selector
from .sublattices import Gain, Sublattice, Trail, arcs_of

_SELECTIONS_PER_OUTCOME = 10
"""Many selections may share an outcome, so listing the outcomes needs a limit on those too."""


class Stretch(NamedTuple):
    sentence: int
    piece: Piece


class Requirement(NamedTuple):
    """If `item` makes one of `choices`, then `other` makes one of `other_choices`."""

    item: Decision
    choices: frozenset[int]
    other: Decision
    other_choices: frozenset[int]
    constraint: int
    is_mutual: bool = False


class Solution(NamedTuple):
    outcome: Outcome
    choices: tuple[tuple[int, ...], ...]
    """For each stretch, the choice at each of its steps."""


class Component:
    """Each sub-lattice is a group of the problem, and its crossings are the group's options."""

    def __init__(
        self, stretches: Sequence[Stretch], requirements: Sequence[Requirement], selector: Selector
    ) -> None:
        self.stretches = tuple(stretches)
        self.is_satisfiable: bool | None = None
        """None until that is settled."""

        self._requirements, self._selector = requirements, selector
        items = {item for each in requirements for item in (each.item, each.other)}
        self._sublattices: list[Sublattice] = []
        self._sublattice_at: dict[Decision, tuple[int, int]] = {}
        """For each step of each stretch, the index of its sub-lattice and its index there."""

        for stretch in stretches:
            self._add_sublattices(stretch, items)
        ends = accumulate(
            (len(sublattice.crossings) for sublattice in self._sublattices), initial=0
        )
        self._groups = tuple(range(start, end) for start, end in pairwise(ends))
        self._crossings = [
            crossing for sublattice in self._sublattices for crossing in sublattice.crossings
        ]
        self.problem = Problem(self._groups, (*self._joins(), *map(self._rule, requirements)))

    def best(
        self, gain: Gain, fixed: Mapping[Decision, int] = MappingProxyType({})
    ) -> Solution | None:
        """The most of a linear `gain`. None if the constraints rule out the `fixed` choices."""
        fixed_in: list[dict[int, int]] = [{} for _ in self._sublattices]
        for item in self._sublattice_at if fixed else ():
            if item in fixed:
                sublattice, step = self._sublattice_at[item]
                fixed_in[sublattice][step] = fixed[item]
        paths: list[tuple[int, Trail] | None] = []
        for each, decided in zip(self._sublattices, fixed_in, strict=True):
            paths += map(each.best(gain, decided).get, each.crossings)
        selection = self._selector.cheapest(
            self.problem,
            costs=[-path[0] if path else 0 for path in paths],
            barred=[option for option, path in enumerate(paths) if not path],
        )
        if selection is None:
            return None
        taken = (paths[option] for option in selection)
        arcs = [arc for path in taken if path for arc in arcs_of(path[1])]
        choices = [arc.choice for arc in arcs]
        self._replay(dict(zip(self._sublattice_at, choices, strict=True)))
        rest = iter(choices)
        return Solution(
            total(arc.outcome for arc in arcs),
            tuple(tuple(islice(rest, len(piece.steps))) for _, piece in self.stretches),
        )

    def outcomes(self, limit: int) -> set[Outcome] | None:
        """Every reachable one. None if listing them takes more than `limit` allows."""
        of_option = []
        for sublattice in self._sublattices:
            if (of_crossing := sublattice.outcomes(limit)) is None:
                return None
            of_option += [of_crossing[crossing] for crossing in sublattice.crossings]
        found: set[Outcome] = set()
        for count, selection in enumerate(self._selector.every(self.problem)):
            sums = {NOTHING}
            for option in selection:
                sums = {total((one, other)) for one in sums for other in of_option[option]}
                if len(sums) > limit:
                    return None
            found |= sums
            if len(found) > limit or count > _SELECTIONS_PER_OUTCOME * limit:
                return None
        return found

    def _add_sublattices(self, stretch: Stretch, constrained: set[Decision]) -> None:
        sentence, (start, steps) = stretch
        items = [Decision(sentence, start + index) for index in range(len(steps))]
        marked = [index for index, item in enumerate(items) if item in constrained]
        live = trimmed(steps, {})
        bounds = pairwise([0, *marked[1:], len(steps)])
        for index, (first, end) in zip(marked, bounds, strict=True):
            for step, item in enumerate(items[first:end]):
                self._sublattice_at[item] = len(self._sublattices), step
            self._sublattices.append(Sublattice(live[first:end], index - first))

    def _joins(self) -> Iterator[Rule]:
        """Each starts in the state where the one before ends. Between pieces, that is state 0."""
        for before, after in pairwise(self._groups):
            states = sorted({self._crossings[option].target for option in before})
            for state in states if len(states) > 1 else ():
                yield Rule(
                    tuple(each for each in before if self._crossings[each].target == state),
                    tuple(each for each in after if self._crossings[each].source == state),
                )

    def _rule(self, requirement: Requirement) -> Rule:
        item, choices, other, other_choices, constraint, is_mutual = requirement
        premises, conclusions = self._options(item, choices), self._options(other, other_choices)
        return Rule(premises, conclusions, constraint, is_mutual)

    def _options(self, item: Decision, choices: Iterable[int]) -> tuple[int, ...]:
        group = self._groups[self._sublattice_at[item][0]]
        return tuple(option for option in group if self._crossings[option].choice in choices)

    def _replay(self, chosen: Mapping[Decision, int]) -> None:
        """Checks the choices themselves, so that a slip in making the problem cannot pass."""
        for item, choices, other, other_choices, *_ in self._requirements:
            if chosen[item] in choices and chosen[other] not in other_choices:
                raise GaveUpError("the solver's answer does not meet the constraints")
