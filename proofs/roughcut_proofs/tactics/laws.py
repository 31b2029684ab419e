"""A claim's statement, in the forms in which other proofs take it."""

from collections.abc import Callable, Sequence

from roughcut_spec.vocabulary import all_of, implies

from ..kernel.formulas import Node, substitute
from ..kernel.terms import lift, term
from ..verifier.goals import Goal
from .automatic.premises import Law
from .facts import Fact
from .patterns import WORDS, conjuncts, quantities
from .values import parts_of


def laws_of(name: str, goal: Goal, fact: Callable[[], Fact]) -> list[Law]:
    """One for each conclusion, since a goal may share its terms with just one of them."""
    parameters, sizes = [*map(parts_of, goal.unknowns.values())], _sizes(goal)
    assumed = [lift(each.condition) for each in goal.stated.assumptions]
    laws = []
    for conclusion in conjuncts(lift(goal.stated.conclusion)):
        found = (each for formula in (conclusion, *assumed) for each in quantities(formula))
        words = tuple(dict.fromkeys(each for each in found if each.operator in WORDS))
        formula = lift(implies(all_of(*goal.assumptions), term(conclusion)))
        laws.append(Law(name, formula, words, parameters, sizes, fact))
    return laws


def bindings_for(name: str, goal: Goal, values: Sequence[object]) -> dict[Node, Node]:
    """What to put for the variables of a claim's formula to take it at these values."""
    if len(values) != len(goal.unknowns):
        raise TypeError(f"{name} needs a value for each of {', '.join(goal.unknowns)}")
    bindings: dict[Node, Node] = {}
    for (parameter, unknown), value in zip(goal.unknowns.items(), values, strict=True):
        wanted, given = parts_of(unknown), parts_of(value)
        if given.kind != wanted.kind and (given.kind, wanted.kind) != ("int", "Fraction"):
            raise TypeError(f"`{parameter}` of {name} takes {wanted.kind}, not {given.kind}")
        bindings = wanted.bound_to(given) | bindings
    return {size: substitute(value, bindings) for size, value in _sizes(goal).items()} | bindings


def _sizes(goal: Goal) -> dict[Node, Node]:
    """The number of tokens is no part of a segmentation, but is assumed to be its last cut."""
    found: dict[Node, Node] = {}
    for condition in conjuncts(lift(goal.assumptions[0])):
        match condition:
            case Node("=", _, (length, Node("-", _, (Node("variable") as size, short_by)))):
                is_whole = short_by.value == 0
                found.setdefault(size, length if is_whole else lift(term(length) + term(short_by)))
    return found
