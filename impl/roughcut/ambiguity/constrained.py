"""A user's constraints, applied to the lattices of the sentences that they touch.

The scorer holds back each sentence that `Constrained.touches`. `split` then sorts their pieces
into free ones and connected components, which are independent of each other.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import pairwise

from ..core.constraints import Constraint, Decision
from ..core.errors import InputError, PlainError
from ..core.messages import counted, quoted
from .component import Component, Requirement
from .lattices import Lattice
from .paths import Stretch, stretches
from .sentences import UNANSWERED, Candidate, Sentence
from .solver import RESOURCES, GaveUpError, Solver

_MOST_LISTED = 10


class Constrained:
    def __init__(
        self, constraints: Iterable[Constraint], *, timeout: float, resources: int = RESOURCES
    ) -> None:
        self._constraints = _checked(constraints)
        self._items = {item for each in self._constraints for item in each.items}
        self._sentences = {item.sentence for item in self._items}
        self._solver = Solver(timeout, resources)

    def touches(self, sentence: int) -> bool:
        return sentence in self._sentences

    def split(
        self, held: Iterable[tuple[Sentence, Lattice]], *, sentences: int
    ) -> tuple[list[Stretch], list[Component]]:
        """The free pieces, and the components from the smallest, which a time-out should spare.

        `sentences` is the size of the corpus. Faulty or contradictory constraints are an error.
        """
        by_number: dict[int, Sentence] = {}
        free: list[Stretch] = []
        constrained: list[Stretch] = []
        stretch_of: dict[Decision, int] = {}
        for sentence, lattice in held:
            by_number[sentence.number] = sentence
            for stretch in stretches(sentence, lattice):
                items = self._items.intersection(stretch.places)
                stretch_of |= dict.fromkeys(items, len(constrained))
                (constrained if items else free).append(stretch)

        requirements = [
            requirement
            for index in range(len(self._constraints))
            for requirement in self._requirements(index, by_number, sentences)
        ]
        components = [
            Component([constrained[index] for index in indices], within, self._solver)
            for indices, within in _connected(requirements, stretch_of)
        ]
        components.sort(key=lambda component: component.problem.size)
        for component in components:
            self._require_satisfiable(component)
        return free, components

    def _requirements(
        self, index: int, held: Mapping[int, Sentence], sentences: int
    ) -> Iterator[Requirement]:
        constraint = self._constraints[index]
        try:
            offered = {
                item: _candidates(constraint, item, held, sentences) for item in constraint.items
            }
            named = [
                _choice(constraint, item, tag, offered[item], held)
                for item, tag in zip(constraint.items, constraint.tags, strict=False)
            ]
        except InputError as error:
            raise InputError(f"{self._location(index)}: {error}") from None
        if constraint.kind == "same":
            for item, other in pairwise(constraint.items):
                ours, theirs = _by_label(offered[item]), _by_label(offered[other])
                for label, choices in ours.items():
                    alike = theirs.get(label, frozenset())
                    yield Requirement(item, choices, other, alike, index, is_mutual=True)
        else:
            item, other = constraint.items
            allowed = frozenset(named[1:])
            if constraint.kind == "excludes":
                allowed = frozenset(range(len(offered[other]))) - allowed
            yield Requirement(item, frozenset(named[:1]), other, allowed, index)

    def _require_satisfiable(self, component: Component) -> None:
        problem = component.problem
        with suppress(GaveUpError):
            selection = self._solver.cheapest(problem, [0] * problem.size)
            component.is_satisfiable = selection is not None
        if component.is_satisfiable is False:
            raise self._contradiction(*self._solver.contradiction(problem))

    def _contradiction(self, core: Sequence[int], is_minimal: bool) -> InputError:
        subject = "this constraint" if len(core) == 1 else f"these {len(core):,} constraints"
        caveat = "" if is_minimal else " (the solver gave up on narrowing them down)"
        named = [f"{self._location(index)}: {self._constraints[index]}" for index in core]
        if len(core) > _MOST_LISTED:
            named[_MOST_LISTED:] = ["and " + ", ".join(map(self._location, core[_MOST_LISTED:]))]
        return PlainError(
            f"{self._location(core[0])}: no resolution of the prediction meets {subject}{caveat}:"
            + "".join(f"\n  {each}" for each in named)
        )

    def _location(self, index: int) -> str:
        return self._constraints[index].location or f"constraints[{index}]"


def _checked(constraints: Iterable[Constraint]) -> list[Constraint]:
    advice = "made by implies, excludes, same_label or read_constraints"
    if isinstance(constraints, str) or not isinstance(constraints, Iterable):
        raise InputError(f"constraints: must be a list of constraints, {advice}")
    listed = list(constraints)
    for index, each in enumerate(listed):
        if not isinstance(each, Constraint):
            raise InputError(f"constraints[{index}]: must be a constraint, {advice}")
    return listed


def _candidates(
    constraint: Constraint, item: Decision, held: Mapping[int, Sentence], sentences: int
) -> Sequence[Candidate]:
    name = constraint.item_name(item)
    if item.sentence not in held:
        raise InputError(
            f"there is no item {name}: the prediction has {counted(sentences, 'sentence')}"
        )
    _, tokens, _, prediction = held[item.sentence]
    if item.position >= len(tokens):
        raise InputError(
            f"there is no item {name}: "
            f"the sentence at {prediction.location()} has {counted(len(tokens), 'token')}"
        )
    if tokens[item.position].candidates == (UNANSWERED,):
        raise InputError(
            f"item {name} is unanswered in {prediction.location()}, so it has no decision"
        )
    return tokens[item.position].candidates


def _choice(
    constraint: Constraint,
    item: Decision,
    tag: str,
    candidates: Sequence[Candidate],
    held: Mapping[int, Sentence],
) -> int:
    texts = [str(candidate.text) for candidate in candidates]
    if tag not in texts:
        listed = ", ".join(map(quoted, texts[:_MOST_LISTED]))
        raise InputError(
            f"{quoted(tag)} is not an alternative of item {constraint.item_name(item)}: "
            f"{held[item.sentence].prediction.location(item.position)} has {listed}"
            + ("..." if len(texts) > _MOST_LISTED else "")
        )
    return texts.index(tag)


def _by_label(candidates: Sequence[Candidate]) -> dict[str | None, frozenset[int]]:
    choices: dict[str | None, set[int]] = {}
    for choice, candidate in enumerate(candidates):
        choices.setdefault(candidate.tag.label, set()).add(choice)
    return {label: frozenset(each) for label, each in choices.items()}


def _connected(
    requirements: Sequence[Requirement], stretch_of: Mapping[Decision, int]
) -> Iterable[tuple[list[int], list[Requirement]]]:
    """The stretches and the requirements of each connected component."""
    leaders = {stretch: stretch for stretch in sorted(stretch_of.values())}

    def leader(stretch: int) -> int:
        while leaders[stretch] != stretch:
            leaders[stretch] = leaders[leaders[stretch]]
            stretch = leaders[stretch]
        return stretch

    for each in requirements:
        leaders[leader(stretch_of[each.other])] = leader(stretch_of[each.item])
    found: dict[int, tuple[list[int], list[Requirement]]] = {}
    for stretch in leaders:
        found.setdefault(leader(stretch), ([], []))[0].append(stretch)
    for each in requirements:
        found[leader(stretch_of[each.item])][1].append(each)
    return found.values()
