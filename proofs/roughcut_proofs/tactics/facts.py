"""Theorems as proofs handle them: with the lemmas under them, and a reason for each step."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache

from ..kernel import theorems
from ..kernel.formulas import Node, variables
from ..kernel.solver import GaveUpError
from ..kernel.terms import lift
from ..kernel.theorems import NotProvedError, Theorem
from ..translator import translation  # noqa: F401  (It lets the spec take symbolic values.)
from .parameters import coerced

STEPS: dict[Theorem, tuple[str, str]] = {}
"""For each theorem from the solver, the lemma or claim that it is a step of, and its reason."""


@dataclass(frozen=True)
class Lemma:
    """A lemma, or a claim that serves as one."""

    name: str
    sentence: str
    uses: frozenset["Lemma"]


@dataclass(frozen=True)
class Fact:
    """A theorem, with the lemmas that it draws on directly."""

    theorem: Theorem
    lemmas: frozenset[Lemma] = frozenset()

    def at(self, **values: object) -> "Fact":
        """Put particular values for variables, given by name."""
        named = {node.value: node for node in variables(self.theorem.formula)}
        return self.instance(
            {named[name]: coerced(value, named[name].sort) for name, value in values.items()}
        )

    def instance(self, bindings: Mapping[Node, Node]) -> "Fact":
        return Fact(theorems.by_instantiation(self.theorem, bindings), self.lemmas)

    def named(self, name: str, sentence: str) -> "Fact":
        """The same theorem, as a lemma that stands for all those under it."""
        return Fact(self.theorem, frozenset([Lemma(name, sentence, self.lemmas)]))


Facts = Fact | Iterable["Facts"]


class StepError(NotProvedError):
    """A step that failed, with what it takes to explain why."""

    def __init__(
        self,
        owner: str,
        why: str,
        reason: str,
        goal: Node,
        facts: list[Node],
        *,
        is_nonlinear: bool = False,
    ) -> None:
        super().__init__(f'in {owner}, at "{why}": {reason}')
        self.why, self.goal, self.facts, self.is_nonlinear = why, goal, facts, is_nonlinear


def flattened(facts: Facts) -> Iterator[Fact]:
    if isinstance(facts, Fact):
        yield facts
    elif isinstance(facts, list | tuple | Iterator):
        for inner in facts:
            yield from flattened(inner)
    else:
        raise TypeError(
            "a step rests on facts: other steps, instances of lemmas, and proof.use(claim, ...); "
            f"this is of type {type(facts).__name__}"
        )


def definition(word: object, point: object) -> Fact:
    """What one word means at one point, where reading every word there would be too much."""
    node = lift(word)
    if node.operator == "-":  # A maximum is a negated minimum.
        node = node.arguments[1]
    return reading(node, lift(point))


@cache
def reading(word: Node, point: Node) -> Fact:
    return Fact(theorems.by_definition(word, point))


def step(owner: str, why: str, goal: Node, facts: Facts, *, nonlinear: bool = False) -> Fact:
    """Have the kernel show the goal from exactly these facts."""
    given = list(flattened(facts))
    premises = [fact.theorem for fact in given]
    try:
        theorem = theorems.by_solver(goal, premises, nonlinear=nonlinear)
    except (NotProvedError, GaveUpError) as failure:
        formulas = [premise.formula for premise in premises]
        raise StepError(
            owner, why, str(failure), goal, formulas, is_nonlinear=nonlinear
        ) from failure
    STEPS[theorem] = owner, why
    return Fact(theorem, frozenset().union(*(fact.lemmas for fact in given)))


def unfolded(call: int) -> Fact:
    """A recursion is its step, in which each further call asks first for a lower measure."""
    return definition(call, 0)
