"""What linear arithmetic can say of a product or a ratio: its sign, and how it lies to others.

These laws settle most shares and weighted terms, at a fraction of the cost of `algebra`. Each is a
function of the operands and the value, and runs on a model's numbers before it becomes a formula.
"""

from collections.abc import Callable, Iterator
from functools import cache
from itertools import permutations

from roughcut_spec.vocabulary import all_of, implies

from ...kernel.formulas import Node, make, substitute, variable
from ...kernel.smtlib import is_nonlinear
from ...kernel.terms import lift, term
from ..facts import Fact, step
from .models import Model
from .search import Suggestion

Law = Callable[..., bool]
MOST_PAIRS = 6


def _alike(one: int, other: int, third: int, fourth: int) -> bool:
    return all_of((one < other) == (third < fourth), (other < one) == (fourth < third))


def _either_way(law: Law) -> list[Law]:
    """A law of the last product, and the same with its factors swapped."""
    return [law, lambda *given: law(*given[:-3], given[-2], given[-3], given[-1])]


# `x` and `y` give `z`, and `a` and `b` give `c`.
_OF_ONE: dict[str, list[Law]] = {
    "*": [
        *_either_way(lambda x, y, z: implies(x == 0, z == 0)),
        *_either_way(lambda x, y, z: implies(0 < x, _alike(z, 0, y, 0))),
        *_either_way(lambda x, y, z: implies(0 < x, _alike(z, x, y, 1))),
        *_either_way(lambda x, y, z: implies(x < 0, _alike(z, 0, 0, y))),
    ],
    "/": [
        lambda x, y, z: implies(0 < y, _alike(z, 0, x, 0)),
        lambda x, y, z: implies(0 < y, _alike(z, 1, x, y)),
        lambda x, y, z: implies(all_of(0 < x, 0 < y), _alike(z, x, 1, y)),
    ],
    "div": [
        lambda x, y, z: implies(all_of(0 <= x, 0 < y), all_of(0 <= z, z <= x, (z < 1) == (x < y))),
        lambda x, y, z: implies(all_of(0 < y, x == y), z == 1),
        lambda x, y, z: implies(y == 1, z == x),
    ],
}
_OF_TWO: dict[str, list[Law]] = {
    "*": [
        lambda a, b, c, x, y, z: implies(all_of(a == y, b == x), c == z),
        *_either_way(lambda a, b, c, x, y, z: implies(all_of(0 < a, a == x), _alike(c, z, b, y))),
        *_either_way(lambda a, b, c, x, y, z: implies(all_of(0 < b, b == x), _alike(c, z, a, y))),
    ],
    "/": [
        lambda a, b, c, x, y, z: implies(all_of(0 < b, b == y), _alike(c, z, a, x)),
        lambda a, b, c, x, y, z: implies(all_of(0 <= a, a <= x, 0 < y, y <= b), c <= z),
    ],
}


def broken(model: Model) -> Iterator[Suggestion]:
    """The laws that the model's products and ratios break."""
    found = {
        node: [*map(model.value, (*node.arguments, node))]
        for node in model.terms
        if is_nonlinear(node)
    }
    laws = [
        _instance(law, node)
        for node, values in found.items()
        for law in _OF_ONE[node.operator]
        if not law(*values)
    ]
    yield from laws
    for one, other in () if laws else permutations(list(found)[:MOST_PAIRS], 2):
        if (one.operator, one.sort) == (other.operator, other.sort):
            for law in _OF_TWO.get(one.operator, ()):
                if not law(*found[one], *found[other]):
                    yield _instance(law, one, other)


def _instance(law: Law, *nodes: Node) -> Suggestion:
    values: dict[Node, Node] = {}
    general: list[Node] = []
    for node in nodes:
        names = [variable(f"#operand{len(values) + at}", node.sort) for at in range(2)]
        values |= zip(names, node.arguments, strict=True)
        general += [*names, make(node.operator, *names)]
    formula = lift(law(*map(term, general)))
    return Suggestion(
        substitute(formula, values), lambda: _proved(formula).instance(values), about=None
    )


@cache
def _proved(law: Node) -> Fact:
    return step("products-and-ratios", "by algebra", law, [], nonlinear=True)
