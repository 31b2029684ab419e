"""Integer formulas as sums, so that `i + 1` and `1 + i` are known for one index."""

from dataclasses import dataclass
from functools import cache
from itertools import count
from typing import Any

from ..kernel.formulas import Node
from ..kernel.terms import lift, term

Form = tuple[tuple[Node, int], ...]
"""A sum without its constant: each formula that is no sum, with its coefficient."""

_ages: dict[Node, int] = {}
_clock = count()


@dataclass(frozen=True)
class Sum:
    form: Form
    constant: int = 0

    def plus(self, other: "Sum", times: int = 1) -> "Sum":
        coefficients = dict(self.form)
        for atom, coefficient in other.form:
            coefficients[atom] = coefficients.get(atom, 0) + times * coefficient
        kept = sorted((pair for pair in coefficients.items() if pair[1]), key=lambda p: _ages[p[0]])
        return Sum(tuple(kept), self.constant + times * other.constant)

    def shifted(self, by: int) -> "Sum":
        return Sum(self.form, self.constant + by)

    @property
    def node(self) -> Node:
        return _node(self)


@cache
def _node(summed: Sum) -> Node:
    total: Any = None
    for atom, coefficient in sorted(summed.form, key=lambda pair: pair[1] < 0):
        part = term(atom) if abs(coefficient) == 1 else abs(coefficient) * term(atom)
        if total is None:
            total = part if coefficient > 0 else -part
        else:
            total = total + part if coefficient > 0 else total - part
    if total is None or not summed.constant:
        return lift(summed.constant if total is None else total)
    return lift(total + summed.constant if summed.constant > 0 else total - -summed.constant)


@cache
def sum_of(node: Node) -> Sum:
    match node.operator, node.arguments:
        case "constant", _ if isinstance(node.value, int):
            return Sum((), node.value)
        case "+" | "-", (left, right):
            return sum_of(left).plus(sum_of(right), 1 if node.operator == "+" else -1)
        case ("*", (Node("constant", _, _, int(times)), other)) | (
            "*",
            (other, Node("constant", _, _, int(times))),
        ):
            return Sum(()).plus(sum_of(other), times)
    _ages.setdefault(node, next(_clock))
    return Sum(((node, 1),))
