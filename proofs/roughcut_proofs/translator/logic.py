"""Building formulas so that whatever is plain is worked out, even beside a symbolic value."""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from typing import Any

from roughcut_spec.vocabulary import negate

from ..kernel.formulas import INT, SORTS, Node, make, substitute, variable, variables
from ..kernel.smtlib import script
from ..kernel.solver import has_model
from ..kernel.terms import Term, lift, term

Value = Any
"""Whatever a name of the source can hold: see `values`."""


def fresh(sort: str = INT) -> Any:
    return term(variable(object(), sort))


def sort_of(value: Value) -> str | None:
    """Of a number or a condition. Anything else has none."""
    return value.node.sort if type(value) is Term else SORTS.get(type(value))


def is_same(one: Value, other: Value) -> bool:
    """Whether two values are plainly one, whatever the variables stand for."""
    if one is other or type(one) is not type(other):
        return one is other
    if type(one) is Term:
        return one.node is other.node
    return type(one) in (int, Fraction, str, float) and one == other


def both(*conditions: Any) -> Any:
    nodes: dict[Node, None] = {}
    for condition in conditions:
        if condition is False:
            return False
        if condition is not True:
            nodes[condition.node] = None
    for node in nodes:
        if node.operator == "not" and node.arguments[0] in nodes:
            return False
    return Term(make("and", *nodes)) if nodes else True


def opposite(condition: Any) -> Any:
    if type(condition) is not Term:
        return negate(condition)
    node = condition.node
    return Term(node.arguments[0] if node.operator == "not" else make("not", node))


def either(*conditions: Any) -> Any:
    return opposite(both(*map(opposite, conditions)))


def chosen(condition: Any, then: Any, otherwise: Any) -> Any:
    """One of two numbers, or of two conditions."""
    if type(condition) is bool or is_same(then, otherwise):
        return then if condition is not False else otherwise
    if type(then) is bool:
        return either(condition, otherwise) if then else both(opposite(condition), otherwise)
    if type(otherwise) is bool:
        return either(opposite(condition), then) if otherwise else both(condition, then)
    return Term(make("ite", condition.node, lift(then), lift(otherwise)))


def distributed(operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """An operand that is one of a few constants, as a condition is, leaves nothing to work out."""
    for is_left, operand in (True, left), (False, right):
        if type(operand) is Term and _is_table(operand.node) and operand.node.arguments:
            test, *sides = map(plain, operand.node.arguments)
            pairs = ((side, right) if is_left else (left, side) for side in sides)
            return chosen(test, *(distributed(operation, *pair) for pair in pairs))
    return operation(left, right)


@cache
def _is_table(node: Node, depth: int = 4) -> bool:
    if node.operator == "ite" and depth:
        return all(_is_table(side, depth - 1) for side in node.arguments[1:])
    return node.operator == "constant"


def _divided(name: str, plainly: Callable[[Any, Any], Any]) -> Callable[[Any, Any], Any]:
    def divide(left: Any, right: Any) -> Any:
        is_plain = Term not in (type(left), type(right)) and right != 0
        return plainly(left, right) if is_plain else term(make(name, lift(left), lift(right)))

    return divide


OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": _divided("/", Fraction),
    "div": _divided("div", operator.floordiv),
    "<": lambda left, right: distributed(operator.lt, left, right),
    "<=": lambda left, right: distributed(operator.le, left, right),
    "=": lambda left, right: distributed(operator.eq, left, right),
    "to_real": lambda number: plain(make("to_real", lift(number))),
    "not": negate,
    "and": both,
    "ite": chosen,
}


def plain(node: Node) -> Any:
    return node.value if node.operator == "constant" else term(node)


def substitution(values: Mapping[Node, Any]) -> Callable[[Any], Any]:
    """Puts values for variables in a number or a condition, and works out what becomes plain."""
    nodes = {name: lift(value) for name, value in values.items()}
    if not any(node.operator == "constant" for node in nodes.values()):
        replaced = cache(lambda node: term(substitute(node, nodes)))
        return lambda value: replaced(value.node) if type(value) is Term else value

    @cache
    def worked_out(node: Node) -> Any:
        if variables(node).isdisjoint(nodes):
            return plain(node)
        if node.operator not in OPERATIONS:
            return plain(substitute(node, nodes))
        return OPERATIONS[node.operator](*map(worked_out, node.arguments))

    return lambda value: worked_out(value.node) if type(value) is Term else value


def increase(node: Node, so_far: Node) -> Any:
    """What a formula adds to another, or None if it does more than add."""
    if node is so_far:
        return 0
    if node.operator == "ite" and not _holds(node.arguments[0], so_far):
        one, other = (increase(branch, so_far) for branch in node.arguments[1:])
        return (
            None if one is None or other is None else chosen(plain(node.arguments[0]), one, other)
        )
    if node.operator in ("+", "-"):
        left, right = node.arguments
        if node.operator == "+" and _holds(right, so_far):
            left, right = right, left
        if not _holds(right, so_far) and (rest := increase(left, so_far)) is not None:
            if node.operator == "-":
                return rest - plain(right)
            return plain(right) if is_same(rest, 0) else rest + plain(right)
    return None


@cache
def _holds(node: Node, part: Node) -> bool:
    return node is part or any(_holds(argument, part) for argument in node.arguments)


def is_valid(condition: Any, *, nonlinear: bool = False) -> bool:
    """Whether it holds by logic and arithmetic alone."""
    return not has_model(
        script([lift(negate(condition))], nonlinear=nonlinear).text, nonlinear=nonlinear
    )
