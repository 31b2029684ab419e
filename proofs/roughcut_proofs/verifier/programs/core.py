"""The core language: eight statements, on integers, conditions and arrays of integers.

An expression is one of the kernel's formulas over the program's variables, so it has no effect
and cannot fail. Whatever could go wrong in Python is said by a `Require` before it.
"""

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from roughcut_spec.vocabulary import all_of, if_else, negate

from ...kernel.formulas import Node
from ...kernel.terms import Term, term

Values = dict[Node, Any]
"""What each variable holds: a plain or unknown value, or for an array a function of the index."""


@dataclass(frozen=True, eq=False, slots=True)
class Assign:
    target: Node
    value: Node


@dataclass(frozen=True, eq=False, slots=True)
class Store:
    array: Node
    index: Node | None  # None stands for every index.
    value: Node


@dataclass(frozen=True, eq=False, slots=True)
class Divide:
    """Python's `//`, for a divisor above zero."""

    target: Node
    dividend: Node
    divisor: Node


@dataclass(frozen=True, eq=False, slots=True)
class Require:
    condition: Node
    description: str


@dataclass(frozen=True, eq=False, slots=True)
class If:
    condition: Node
    then: list["Statement"]
    otherwise: list["Statement"]


@dataclass(frozen=True, eq=False, slots=True)
class Block:
    body: list["Statement"] = field(default_factory=list)


@dataclass(frozen=True, eq=False, slots=True)
class Exit:
    """Go to the end of an enclosing block: this is `break`, `continue` and `return`."""

    block: Block


@dataclass(frozen=True, eq=False, slots=True)
class Loop:
    """Repeat the body until an `Exit` leaves it."""

    place: str
    # For wording invariants only: a name of the source, as a number or as a size and its entries.
    names: dict[str, tuple[Node, ...]]
    sizes: dict[Node, Node]  # Likewise: the variable that holds each array's size.
    body: list["Statement"] = field(default_factory=list)


Statement = Assign | Store | Divide | Require | If | Block | Exit | Loop


def is_same(one: Any, other: Any) -> bool:
    """Whether two values are plainly equal, whatever the unknowns stand for."""
    if type(one) is Term:
        return type(other) is Term and one.node is other.node
    return type(other) is not Term and one == other


# The vocabulary's words, except that what is plain is worked out even beside an unknown.
def both(*conditions: Any) -> Any:
    unknown = []
    for condition in conditions:
        if condition is False:
            return False
        if condition is not True:
            unknown.append(condition)
    return all_of(*unknown) if unknown else True


def opposite(condition: Any) -> Any:
    if type(condition) is bool:
        return not condition
    node = condition.node
    return term(node.arguments[0]) if node.operator == "not" else negate(condition)


def either(*conditions: Any) -> Any:
    return opposite(both(*map(opposite, conditions)))


def choice(condition: Any, then: Any, otherwise: Any) -> Any:
    if type(condition) is bool:
        return then if condition else otherwise
    return then if is_same(then, otherwise) else if_else(condition, then, otherwise)


def _product(left: Any, right: Any) -> Any:
    """A factor that is one of two constants, as a condition is, leaves the product linear."""
    for factor, other in (left, right), (right, left):
        match factor:
            case Term(node=Node("ite", _, (test, Node("constant") as a, Node("constant") as b))):
                return if_else(term(test), a.value * other, b.value * other)
    return left * right


OPERATIONS: dict[str, Callable[..., Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": _product,
    "<": operator.lt,
    "<=": operator.le,
    "=": operator.eq,
    "not": opposite,
    "and": both,
    "ite": choice,
    "apply": operator.call,
}


@cache
def evaluator(expression: Node) -> Callable[[Values], Any]:
    """The function from the variables' values to the expression's."""
    if expression.operator == "constant":
        return lambda _: expression.value
    if expression.operator == "variable":
        return operator.itemgetter(expression)
    operation, operands = OPERATIONS[expression.operator], [*map(evaluator, expression.arguments)]
    if len(operands) == 2:  # Most are, and this halves the time of a run.
        left, right = operands
        return lambda values: operation(left(values), right(values))
    return lambda values: operation(*[operand(values) for operand in operands])
