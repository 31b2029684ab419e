"""Logic and arithmetic in a normal form, so that formulas which plainly agree are one."""

from collections.abc import Iterator, Mapping
from functools import cache
from math import gcd

from ...kernel.formulas import BOOL, INT, Node, constant, make, postorder, variables
from ...kernel.terms import lift, term
from ...tactics.patterns import abstracted, is_operation
from ...translator.linear import Sum, sum_of
from ...translator.logic import both, chosen, opposite, plain
from ..reordering import summed

TRUE, FALSE, ZERO = constant(True), constant(False), constant(0)
COMPARISONS = "<", "<=", "="


@cache
def built(operator: str, *given: Node) -> Node:
    """Like `make`. Integers are compared as `sum <= constant` or `sum == constant`."""
    node = make(operator, *given)
    match operator, given:
        case "+" | "-" | "*", _ if node.sort == INT:
            return sum_of(node).node
        case "div", (number, Node("constant", _, _, int(divisor))) if divisor > 0:
            return _quotient(sum_of(number), divisor)
        case "<" | "<=" | "=", (left, right) if left.sort == right.sort == INT:
            return _compared(sum_of(left).plus(sum_of(right), -1), operator)
        case "=", (left, right) if left is right:
            return TRUE
        case "=", (left, right) if left.sort == BOOL and {TRUE, FALSE} & {left, right}:
            return built("ite", left, right, built("not", right))
        case "not", (condition,):
            return lift(opposite(plain(condition)))
        case "and", _:
            parts = (p for e in given for p in (e.arguments if e.operator == "and" else [e]))
            return lift(both(*map(plain, parts)))
        case "ite", (Node("not", _, (condition,)), then, otherwise):
            return built("ite", condition, otherwise, then)
        case "ite", _:
            return lift(chosen(*map(plain, node.arguments)))
    return node


def _quotient(number: Sum, divisor: int) -> Node:
    whole = Sum(tuple((a, n // divisor) for a, n in number.form if n % divisor == 0))
    whole = whole.shifted(number.constant // divisor)
    rest = number.plus(whole, -divisor)
    return plus(whole.node, make("div", rest.node, constant(divisor)) if rest.form else 0)


def _compared(gap: Sum, operator: str) -> Node:
    bound = -gap.constant - (operator == "<")
    if not gap.form:
        return constant(bound == 0 if operator == "=" else bound >= 0)
    factor = gcd(*(n for _, n in gap.form)) * (1 if gap.form[0][1] > 0 else -1)
    form = Sum(tuple((atom, n // factor) for atom, n in gap.form)).node
    if operator == "=":
        return FALSE if bound % factor else make("=", form, constant(bound // factor))
    if factor > 0:
        return make("<=", form, constant(bound // factor))
    return make("not", make("<=", form, constant((-bound - 1) // -factor)))


def plus(one: Node, other: Node | int) -> Node:
    return built("+", one, other if isinstance(other, Node) else constant(other))


def minus(one: Node, other: Node) -> Node:
    return built("-", one, other)


def every(*conditions: Node) -> Node:
    return built("and", TRUE, *conditions)


def some(*conditions: Node) -> Node:
    return built("not", every(*(built("not", each) for each in conditions)))


def implying(condition: Node, conclusion: Node) -> Node:
    return some(built("not", condition), conclusion)


def lesser(one: Node, other: Node) -> Node:
    return built("ite", built("<=", one, other), one, other)


def greater(one: Node, other: Node) -> Node:
    return built("ite", built("<=", one, other), other, one)


def is_below(index: Node, size: Node) -> Node:
    return every(built("<=", ZERO, index), built("<", index, size))


def total_of(size: Node, added: Node, position: Node) -> Node:
    if added.operator == "ite" and added.arguments[1:] == (ZERO, constant(1)):  # It is a count.
        added = make("ite", built("not", added.arguments[0]), constant(1), ZERO)
    return lift(summed(term(size), term(abstracted(added, position))))


def up_to(loop: Node, end: Node) -> Node:
    return make("fold", end, *loop.arguments[1:])


def so_far(least: Node, start: Node) -> Iterator[Node]:
    """What a variable that keeps a minimum, or its negation, may hold after this `start`."""
    size, keeps, _ = least.arguments
    is_any = make("<", ZERO if keeps.arguments[:1] == (TRUE,) else make("first", size, keeps), size)
    for value, pick in (least, lesser), (minus(ZERO, least), greater):
        yield from (built("ite", is_any, each, start) for each in (value, pick(value, start)))


def numbers_in(formula: Node) -> list[Node]:
    """What its arithmetic is about."""
    found = postorder([formula], lambda each: each.arguments if is_operation(each) else ())
    return [each for each in found if not is_operation(each)]


def put(formula: Node, others: Mapping[Node, Node]) -> Node:
    """The formula with others in place of some closed parts, and its normal form kept."""
    needed = frozenset.intersection(*map(variables, others)) if others else frozenset()

    @cache
    def changed(node: Node) -> Node:
        if node in others or not node.arguments or not needed <= variables(node):
            return others.get(node, node)
        given = tuple(map(changed, node.arguments))
        if given == node.arguments:
            return node
        return (make if node.loose else built)(node.operator, *given)

    return changed(formula)
