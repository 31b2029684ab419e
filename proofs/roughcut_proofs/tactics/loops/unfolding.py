"""The definitions that the solver is given for one step of a proof in lock step."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product

from ...kernel.formulas import Node, variables
from ...kernel.terms import lift, term
from ..facts import Fact, StepError, reading
from ..patterns import conjuncts, subterms
from ..words import outermost
from .folds import is_start
from .followers import Followers, reads, windows
from .linear import Sum, cases, inside, sum_of
from .meanings import POINT, opened
from .stepwise import of_one_term, on_starts

MOST_SOUGHT = 200


def facts_for(loops: Followers, hypothesis: Node, goal: Node, depth: int = 1) -> list[Fact]:
    """Each quantifier is read where another fails and where tags are read, and each history is
    taken back by some rounds.
    """
    facts: dict[Fact, None] = {}
    asserted = list(map(lift, loops.setting.assumptions))
    words = [each for each in inside([goal, hypothesis, *asserted]) if each.operator == "first"]
    failing = [each for each in subterms(goal) if each.operator == "first"]
    for word in failing:  # Which may uncover more.
        facts[fact := reading(word, word)] = None
        inner = (each for each in subterms(fact.theorem.formula) if each.operator == "first")
        failing += [each for each in inner if each not in failing and len(failing) < 40]
    # A check inside a comprehension or a sort is about the entries at any place.
    filled = {array for head in loops.run.heads for array in head.sizes}
    read_at = (at for array, at in reads([hypothesis]) if array in filled)
    known = {*loops.run.unknowns, lift(loops.size)}
    free = (at for at in read_at if variables(at) - known - {*loops.kinds})
    anywhere = (at for at in free if all(each.operator != "first" for each in inside([at])))
    backward = [each for each in loops.followers.values() if each.is_backward]
    sizes = {
        lift(each.in_time(term(size))): None
        for each in backward
        for head in ([each.head, each.leader.head] if each.leader else [])
        for size in head.sizes.values()
    }
    mirrored = [lift(term(size) - 1 - at) for size in sizes for at in (0, *map(term, failing))]
    for word, point in product(
        dict.fromkeys([*words, *failing]), [*failing, *dict.fromkeys(anywhere), *mirrored]
    ):
        if word not in inside(asserted):
            facts[reading(word, point)] = None
    fresh = [goal, *(fact.theorem.formula for fact in facts), *[hypothesis] * bool(backward)]
    for _ in range(depth):
        words = [each for each in inside(fresh) if each.operator in ("recursion", "fold")]
        fresh = [fact.theorem.formula for fact in map(_unfolded, words) if fact not in facts]
        facts |= dict.fromkeys(map(_unfolded, words))
        for word in (each for each in words if each.operator == "fold"):
            facts |= dict.fromkeys(sought_in_the_last_step(word))
    spans = windows([hypothesis, goal, *(fact.theorem.formula for fact in facts)])
    facts |= dict.fromkeys(_unfolded(each) for each in spans if each.operator == "fold")
    searches = [each for each in spans if each.operator == "first"]
    for word, other in product(searches, searches):
        last = lift(term(other.arguments[0]) - 1)
        facts |= dict.fromkeys([reading(word, other), reading(word, last)])
    read = reads([hypothesis, goal, *(fact.theorem.formula for fact in facts)])
    places = dict.fromkeys(
        case for array, index in read if array in loops.kinds for case in cases(index)
    )
    points = dict.fromkeys(each.shifted(by).node for each in [Sum(()), *places] for by in (0, 1))
    for word in (each for each in inside(asserted) if each.operator == "first"):
        facts |= dict.fromkeys(reading(word, point) for point in points)
    return list(facts)


def _unfolded(word: Node) -> Fact:
    """A history is its last round, and a fold its last step."""
    return reading(word, lift(0 if word.operator == "recursion" else term(word.arguments[0]) - 1))


def _place(search: Node, token: Node) -> Node:
    """The step at which it meets a token, even if it runs backwards."""
    (step,) = opened(search, POINT)
    places = (case for _, index in reads([step]) for case in cases(index))
    is_backward = any((POINT, -1) in each.form for each in places)
    return lift(term(search.arguments[0]) - 1 - term(token)) if is_backward else token


def _starts_that_decide(search: Node) -> list[Node]:
    """Those by which it looks for a span, if it does not also say where that ends."""
    (step,) = opened(search, POINT)
    sides = (each.arguments for each in conjuncts(step) if each.operator == "=")
    if any(POINT in dict(sum_of(side).form) for pair in sides for side in pair):
        return []
    folds = outermost(term(step), "fold")
    return [each for each in folds if POINT in variables(each.arguments[0]) and is_start(each)]


def sought_in_the_last_step(fold: Node) -> Iterator[Fact]:
    """Where a step looks for a token, it is read at what it finds, and at the step's own token."""
    last, fresh = lift(term(fold.arguments[0]) - 1), [_unfolded(fold)]
    sought: set[Node] = set()
    for inner in outermost(term(*opened(fold, last)), "fold"):
        if inner.arguments[0].operator == "variable" and variables(last) <= variables(inner):
            yield from of_one_term(inner, last)
    while fresh and len(sought) < MOST_SOUGHT:
        formulas = [each.theorem.formula for each in fresh]
        words = [e for e in inside(formulas) if e.operator == "first" and e not in sought]
        sought.update(words)
        fresh = [reading(word, point) for word in words for point in (word, _place(word, last))]
        yield from fresh
        for word in words:
            for start in _starts_that_decide(word):
                with suppress(StepError):
                    yield from on_starts(start, _place(word, word), last)
