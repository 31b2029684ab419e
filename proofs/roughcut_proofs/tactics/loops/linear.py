"""Taking apart the formulas of a loop."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from ...kernel.formulas import Node, postorder
from ...kernel.smtlib import parts
from ...kernel.terms import lift
from ...translator.linear import Form as Form
from ...translator.linear import Sum as Sum
from ...translator.linear import sum_of as sum_of


def tidied(value: Any) -> Node:
    return sum_of(lift(value)).node


@cache
def cases(node: Node) -> tuple[Sum, ...]:
    """The sums between which a formula chooses."""
    summed = sum_of(node)
    match summed.form:
        case ((Node("ite", _, (_, *branches)), 1),):
            found = (case.shifted(summed.constant) for each in branches for case in cases(each))
            return tuple(dict.fromkeys(found))
    return (summed,)


def inside(formulas: list[Node]) -> Iterator[Node]:
    """Each part of the formulas that holds no bound variable."""
    return postorder(formulas, parts)
