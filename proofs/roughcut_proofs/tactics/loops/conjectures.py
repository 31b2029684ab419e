"""Lemmas that sample inputs suggest: linear relations between the numbers that a goal speaks of.

A goal about ratios follows by algebra from some relations between its counts. A goal about running
totals follows term by term, once each total is known in other terms. Each lemma is proved apart.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import permutations, product
from math import lcm
from typing import Any

from roughcut_spec import Segmentation
from roughcut_spec.vocabulary import all_of, for_all, implies, indices

from ...kernel.formulas import INT, Node, postorder, substitute, variable, variables
from ...kernel.smtlib import is_nonlinear
from ...kernel.solver import GaveUpError
from ...kernel.terms import lift, term
from ...translator.linear import Sum, sum_of
from ...translator.logic import is_valid
from ..automatic.induction import of_sum
from ..automatic.quantifiers import sought
from ..declaring import OpenClaim
from ..evaluating import evaluator, value_of
from ..facts import Fact, Facts, reading
from ..patterns import WORDS, is_operation, quantities, replaced, with_parts
from ..reasoning import Proof, definition
from ..samples import Bindings
from ..words import everywhere, example
from .arithmetic import cut_occurs_once
from .meanings import opened, up_to
from .subject import array_of

POSITION, _INNER = variable("#outer", INT), variable("#inner", INT)
MOST_NUMBERS = 40
MOST_COMPARED = 8
MOST_APART = 2  # A bound with a larger constant is likely to be an accident of the samples.

Rows = list[tuple[int, ...]]


def by_algebra(
    proof: OpenClaim, conclusion: bool, samples: Iterable[Bindings], show: Callable[..., Facts]
) -> tuple[Fact, Facts] | None:
    """A proof of a goal about ratios, and the relations under it, which `show` proves."""
    goal = lift(conclusion)
    numbers = _numbers([goal], _takes_algebra)
    if proof.stated.is_costly or not _takes_algebra(goal) or len(numbers) > MOST_NUMBERS:
        return None
    names = {each: variable(object(), INT) for each in numbers}
    # That no divisor is 0 takes relations too.
    needs = (with_parts(lift(each.condition), names) for each in proof.stated.requirements)
    wanted = [with_parts(goal, names)]
    wanted += (each for each in needs if {*quantities(each)} <= {*names.values()})
    rows = [evaluator(*numbers)(given) for given in samples]
    known = [each.node for each in _equations(list(names.values()), rows)]
    relations = [*_bounds(list(names.values()), rows), *(lift(term(e) == 0) for e in known)]

    def follows(given: Sequence[Node]) -> bool:
        with suppress(GaveUpError):
            return is_valid(implies(_all(given), _all(wanted)), nonlinear=True)
        return False

    if not follows(relations):
        return None
    used, values = _fewest(relations, follows), {name: number for number, name in names.items()}
    facts = show(*(term(substitute(each, values)) for each in used)) if used else []
    algebra = Proof(proof.name, [*map(term, used)]).calculate("by algebra", term(wanted[0]))
    fact = proof.show("the counts are related", conclusion, algebra.instance(values), facts)
    return fact, facts


def running_totals(proof: OpenClaim, samples: list[Bindings]) -> Iterator[Fact]:
    """For each running total inside a sum or an extreme, what it is in the others' terms."""
    words = [each for each in quantities(lift(proof.goal)) if each.operator in WORDS]
    for word in () if proof.stated.is_costly else words:
        size, own = word.arguments[0], _numbers(opened(word, POSITION), _is_no_indicator)
        rivals = (body for each in words if each is not word for body in opened(each, POSITION))
        others = [each for each in _numbers([*rivals], _is_no_indicator) if each not in own]
        if any(map(_is_running, own)):
            numbers = [*others, *sorted(own, key=_is_running)]
            rows = [
                evaluator(*numbers)(given | {POSITION: at})
                for given in samples
                for at in range(value_of(size, given))
            ]
            for equation in _equations(numbers, rows):
                if equation.form[-1][0] in filter(_is_running, own):
                    yield _at_every_position(proof, lift(term(equation.node) == 0), size, samples)


def _at_every_position(proof: Proof, holds: Node, size: Node, samples: list[Bindings]) -> Fact:
    here = term(POSITION)
    steps = [fact for each in quantities(holds) if _is_running(each) for fact in _steps_of(each)]
    met = [replaced(holds, POSITION, lift(at)) for at in (0, here, here + 1)]
    met += (each.theorem.formula for each in steps)
    counted = [
        cut_occurs_once(cut, term(wanted))
        for search in everywhere(met, "first")
        for cut in proof.unknowns
        if isinstance(cut, Segmentation) and array_of(cut.cuts) in variables(search)
        if (wanted := sought(search))
    ]
    sums = everywhere([*met, *(each.theorem.formula for each in counted)], "fold")
    related = [
        proof.supposing(0 <= here).automatically("term by term", term(each.node) == 0)
        for each in _by_terms(sums, samples)
    ]
    statement = implies(here < term(size), term(holds))
    growing = proof.induct("a running total", statement, steps, counted, related, on=here)
    always = for_all(indices(term(size)), lambda at: term(replaced(holds, POSITION, lift(at))))
    failing = example(always)
    taken = growing.instance({POSITION: lift(failing)})
    return proof.show("at every position", always, taken, definition(failing, failing))


def _steps_of(total: Node) -> list[Fact]:
    """Its next term, and those that it already has at the first position."""
    end = sum_of(total.arguments[0])
    points = [end.node, *map(lift, range(min(end.constant, MOST_NUMBERS)))]
    return [reading(up_to(total, lift(0)), point) for point in points]


def _by_terms(sums: list[Node], samples: list[Bindings]) -> Iterator[Sum]:
    """Equations between sums of one length, which seem to hold of their terms."""
    sizes = (each.arguments[0] for each in sums if not _is_running(each))
    for size in dict.fromkeys(filter(variables, sizes)):
        alike = [each for each in sums if each.arguments[0] is size]
        terms = evaluator(*(opened(each, _INNER)[0] for each in alike))
        rows = [
            terms(given | {POSITION: at, _INNER: inner})
            for given in samples
            for at, inner in product(range(4), range(value_of(size, given)))
        ]
        yield from (each for each in _equations(alike, rows) if not each.constant)


def _all(conditions: Sequence[Node]) -> Any:
    return all_of(*map(term, conditions))


def _is_running(number: Node) -> bool:
    return number.operator == "fold" and POSITION in variables(number.arguments[0])


def _takes_algebra(formula: Node) -> bool:
    """Whether it holds a ratio, or chooses between numbers by the value of a sum."""
    outside = list(postorder([formula], lambda each: each.arguments if is_operation(each) else ()))
    tests = (each.arguments[0] for each in outside if each.operator == "ite")
    folds = (each for test in tests for each in quantities(test) if each.operator == "fold")
    return any(map(is_nonlinear, outside)) or any(of_sum(each, POSITION) for each in folds)


def _is_no_indicator(choice: Node) -> bool:
    """An indicator is 1 or 0, by a test that holds no sum."""
    is_constant = all(each.operator == "constant" for each in choice.arguments[1:])
    return not is_constant or any(each.operator == "fold" for each in quantities(choice))


def _numbers(formulas: list[Node], is_opened: Callable[[Node], bool]) -> list[Node]:
    """The integers that their arithmetic is about. A choice is one, unless it `is_opened`."""

    def below(node: Node) -> tuple[Node, ...]:
        is_whole = node.operator == "ite" and node.sort == INT and not is_opened(node)
        return node.arguments if is_operation(node) and not is_whole else ()

    found = (each for each in postorder(formulas, below) if not below(each))
    return [each for each in found if each.sort == INT and each.operator != "constant"]


def _equations(numbers: list[Node], rows: Rows) -> Iterator[Sum]:
    """Sums that are 0 in every row: one for each number that earlier ones determine."""
    rows = list(dict.fromkeys(rows))
    columns = [(1,) * len(rows), *zip(*rows, strict=True)] if rows else []
    reduced: list[tuple[int, list[Fraction]]] = []  # Each with the place of its first entry.
    for place, column in enumerate(columns):
        # After the column's entries come the weights of the columns of which it is made.
        rest = [*map(Fraction, column), *(Fraction(n == place) for n in range(len(columns)))]
        for lead, earlier in reduced:
            if factor := rest[lead] / earlier[lead]:
                rest = [mine - factor * theirs for mine, theirs in zip(rest, earlier, strict=True)]
        if (lead := next(n for n, entry in enumerate(rest) if entry)) < len(rows):
            reduced.append((lead, rest))
        else:
            scale = lcm(*(weight.denominator for weight in rest))
            constant, *weights = (int(scale * weight) for weight in rest[len(rows) :])
            form = (pair for pair in zip(numbers, weights, strict=True) if pair[1])
            yield Sum(tuple(form), constant)


def _bounds(numbers: list[Node], rows: Rows) -> Iterator[Node]:
    """That one number is at most another, or at least a constant. The plainest come last."""
    columns = dict(zip(numbers, zip(*rows, strict=True), strict=True))
    pairs = permutations(numbers[:MOST_COMPARED], 2)
    for low, high in [*pairs, *product([lift(0)], numbers)]:
        lows = columns.get(low, [0] * len(rows))
        gap = min(above - below for below, above in zip(lows, columns[high], strict=True))
        if abs(gap) <= MOST_APART:
            yield lift(term(low) + gap <= term(high))


def _fewest(relations: list[Node], follows: Callable[[list[Node]], bool]) -> list[Node]:
    """Some that are enough, of which none can be spared. The earliest go first."""
    if not relations or follows([]):
        return []
    if not relations[1:]:
        return relations
    early, late = relations[: len(relations) // 2], relations[len(relations) // 2 :]
    early = _fewest(early, lambda some: follows([*some, *late]))
    return early + _fewest(late, lambda some: follows([*early, *some]))
