"""Sums of multiples of terms, in which like terms cancel."""

from collections.abc import Iterable
from functools import cache, reduce

from ...kernel.formulas import Node, constant, make

ONE = constant(1)


@cache
def coefficients(node: Node) -> dict[Node, int]:
    """An integer term as multiples of other terms, and of `ONE`."""
    match node:
        case Node("constant", _, _, int(value)):
            multiples = [(ONE, value)]
        case Node("+" | "-" as sign, _, (left, right)):
            multiples = [*_scaled(left, 1), *_scaled(right, 1 if sign == "+" else -1)]
        case Node("*", _, (Node("constant", _, _, int(factor)), other)):
            multiples = _scaled(other, factor)
        case Node("*", _, (other, Node("constant", _, _, int(factor)))):
            multiples = _scaled(other, factor)
        case _:
            multiples = [(node, 1)]
    found: dict[Node, int] = {}
    for term, factor in multiples:
        found[term] = found.get(term, 0) + factor
    return {term: factor for term, factor in found.items() if factor}


def _scaled(node: Node, factor: int) -> list[tuple[Node, int]]:
    return [(term, factor * each) for term, each in coefficients(node).items()]


def combination(multiples: Iterable[tuple[Node, int]]) -> Node:
    terms = [
        constant(factor) if term is ONE else term if factor == 1 else _times(factor, term)
        for term, factor in sorted(multiples, key=lambda multiple: multiple[0] is ONE)
        if factor
    ]
    return reduce(lambda left, right: make("+", left, right), terms) if terms else constant(0)


def _times(factor: int, term: Node) -> Node:
    return make("*", constant(factor), term)


def as_integer(node: Node) -> Node:
    """The integer that is read as this ratio, if there is one."""
    return node.arguments[0] if node.operator == "to_real" else node


@cache
def difference(left: Node, right: Node) -> Node:
    return combination(coefficients(make("-", left, right)).items())


def differ_by_a_constant(left: Node, right: Node) -> bool:
    return set(coefficients(difference(left, right))) <= {ONE}
