"""Lemmas that sample inputs suggest: linear relations between the numbers that a goal speaks of.

A goal about ratios follows by algebra from some relations between its counts. Each is proved apart.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import permutations, product
from math import gcd
from typing import Any

from roughcut_spec.vocabulary import all_of, any_of, implies

from ...kernel.formulas import INT, Node, postorder, substitute, variable
from ...kernel.smtlib import is_nonlinear
from ...kernel.solver import GaveUpError
from ...kernel.terms import lift, term
from ...translator.linear import Sum
from ...translator.logic import is_valid
from ..automatic.induction import of_sum
from ..automatic.sums import scaled
from ..declaring import OpenClaim
from ..evaluating import evaluator
from ..facts import Fact, Facts
from ..patterns import is_operation, quantities, with_parts
from ..reasoning import Proof
from ..samples import Bindings
from ..words import outermost

POSITION = variable("#outer", INT)
MOST_NUMBERS = 40
MOST_COMPARED = 8
MOST_APART = 2  # A bound with a larger constant is likely to be an accident of the samples.

Rows = list[tuple[int, ...]]


def by_algebra(
    proof: OpenClaim, conclusion: bool, samples: Iterable[Bindings], show: Callable[..., Facts]
) -> tuple[Fact, Facts] | None:
    """A proof of a goal about ratios, and the relations under it, which `show` proves."""
    goal = lift(conclusion)
    numbers = _numbers(goal)
    if proof.stated.is_costly or not _takes_algebra(goal) or len(numbers) > MOST_NUMBERS:
        return None
    names = {each: variable(object(), INT) for each in numbers}
    # That no divisor is 0 takes relations too.
    needs = (with_parts(lift(each.condition), names) for each in proof.stated.requirements)
    wanted = [with_parts(goal, names)]
    wanted += (each for each in needs if {*quantities(each)} <= {*names.values()})
    rows = [evaluator(*numbers)(given) for given in samples]
    known = [each.node for each in equations_in(list(names.values()), rows)]
    relations = [*bounds_in(list(names.values()), rows), *_zero_unless_found(names, rows)]
    relations += (lift(term(each) == 0) for each in known)

    def follows(given: Sequence[Node]) -> bool:
        with suppress(GaveUpError):
            return is_valid(implies(_all(given), _all(wanted)), nonlinear=True)
        return False

    if not follows(relations):
        return None
    used, values = fewest(relations, follows), {name: number for number, name in names.items()}
    facts = show(*(term(substitute(each, values)) for each in used)) if used else []
    algebra = Proof(proof.name, [*map(term, used)]).calculate("by algebra", term(wanted[0]))
    fact = proof.show("the counts are related", conclusion, algebra.instance(values), facts)
    return fact, facts


def _all(conditions: Sequence[Node]) -> Any:
    return all_of(*map(term, conditions))


def _takes_algebra(formula: Node) -> bool:
    """Whether it holds a ratio, chooses by the value of a sum, or takes a sum after a search."""
    outside = list(postorder([formula], lambda each: each.arguments if is_operation(each) else ()))
    choices = [each.arguments[:2] for each in outside if each.operator == "ite"]
    held = [test for test, _ in choices]
    held += (value for test, value in choices if outermost(term(test), "first"))
    folds = (each for part in held for each in quantities(part) if each.operator == "fold")
    return any(map(is_nonlinear, outside)) or any(of_sum(each, POSITION) for each in folds)


def _numbers(formula: Node) -> list[Node]:
    """The integers that its arithmetic is about. A choice by plain tests counts as one."""

    def is_opened(choice: Node) -> bool:
        return _takes_algebra(choice) or bool(outermost(term(choice.arguments[0]), "first"))

    def below(node: Node) -> tuple[Node, ...]:
        is_whole = node.operator == "ite" and node.sort == INT and not is_opened(node)
        return node.arguments if is_operation(node) and not is_whole else ()

    found = (each for each in postorder([formula], below) if not below(each))
    return [each for each in found if each.sort == INT and each.operator != "constant"]


def equations_in(numbers: list[Node], rows: Rows) -> Iterator[Sum]:
    """Sums that are 0 in every row: one for each number that earlier ones determine."""
    rows = [scaled((1, *row)) for row in dict.fromkeys(rows)]
    columns = list(zip(*rows, strict=True))
    reduced: list[tuple[int, list[int]]] = []  # Each with the place of its first entry.
    for place, column in enumerate(columns):
        # After the column's entries come the weights of the columns of which it is made.
        rest = [*column, *(int(n == place) for n in range(len(columns)))]
        for lead, earlier in reduced:
            if factor := rest[lead]:
                rest = [earlier[lead] * a - factor * b for a, b in zip(rest, earlier, strict=True)]
                common = gcd(*rest) * (1 if earlier[lead] > 0 else -1)
                rest = [each // common for each in rest]
        if (lead := next(n for n, entry in enumerate(rest) if entry)) < len(rows):
            reduced.append((lead, rest))
        else:
            constant, *weights = rest[len(rows) :]
            form = (pair for pair in zip(numbers, weights, strict=True) if pair[1])
            yield Sum(tuple(form), constant)


def bounds_in(numbers: list[Node], rows: Rows) -> Iterator[Node]:
    """That one number is at most another, or at least a constant. The plainest come last."""
    columns = dict(zip(numbers, zip(*rows, strict=True), strict=True))
    pairs = permutations(numbers[:MOST_COMPARED], 2)
    for low, high in [*pairs, *product([lift(0)], numbers)]:
        lows = columns.get(low, [0] * len(rows))
        gap = min(above - below for below, above in zip(lows, columns[high], strict=True))
        if abs(gap) <= MOST_APART:
            yield lift(term(low) + gap <= term(high))


def _zero_unless_found(names: dict[Node, Node], rows: Rows) -> Iterator[Node]:
    """That a sum is 0 where a search finds nothing, as for a type that does not occur."""
    columns = dict(zip(names, zip(*rows, strict=True), strict=True))
    for search, summed in permutations(names, 2):
        if (search.operator, summed.operator) == ("first", "fold") and search.arguments[0] in names:
            seen = zip(*(columns[e] for e in (search, search.arguments[0], summed)), strict=True)
            if all(at < end or not value for at, end, value in seen):
                is_found = term(names[search]) < term(names[search.arguments[0]])
                yield lift(any_of(is_found, term(names[summed]) == 0))


def fewest(relations: list[Node], follows: Callable[[list[Node]], bool]) -> list[Node]:
    """Some that are enough, of which none can be spared. The earliest go first."""
    if not relations or follows([]):
        return []
    if not relations[1:]:
        return relations
    early, late = relations[: len(relations) // 2], relations[len(relations) // 2 :]
    early = fewest(early, lambda some: follows([*some, *late]))
    return early + fewest(late, lambda some: follows([*early, *some]))
