"""What linear arithmetic can say of a product or a ratio: its sign, and how it lies to its parts.

These laws settle most shares and weighted terms, at a fraction of the cost of `algebra`.
"""

from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations

from roughcut_spec.vocabulary import all_of, implies

from ...kernel.formulas import Node, make, substitute, variable
from ...kernel.smtlib import is_nonlinear
from ...kernel.terms import lift, term
from ..facts import Fact, step
from .models import Model
from .search import Suggestion


def broken(model: Model) -> Iterator[Suggestion]:
    """The laws that the model's products and ratios break."""
    found = [node for node in model.terms if is_nonlinear(node)]
    for node in found:
        for law in _laws(node):
            if model.predict(law.formula) is False:
                yield law
    for one, other in combinations(found, 2):
        for law in _orders(one, other):
            if model.predict(law.formula) is False:
                yield law


@cache
def _laws(node: Node) -> list[Suggestion]:
    names = [variable(name, node.sort) for name in ("#left", "#right")]
    whole, left, right = map(term, (make(node.operator, *names), *names))
    if node.operator == "*":
        laws = [*_of_product(whole, left, right), *_of_product(whole, right, left)]
    elif node.operator == "/":
        laws = [
            implies(0 < right, _lie_alike(whole, 0, left, 0)),
            implies(0 < right, _lie_alike(whole, 1, left, right)),
            implies(0 < left, implies(0 < right, _lie_alike(whole, left, 1, right))),
        ]
    else:
        is_natural = all_of(0 <= left, 0 < right)
        laws = [
            implies(is_natural, all_of(0 <= whole, whole <= left, (whole < 1) == (left < right)))
        ]
        laws += [implies(all_of(0 < right, left == right), whole == 1)]
        laws += [implies(right == 1, whole == left)]
    return [_instance(law, dict(zip(names, node.arguments, strict=True))) for law in laws]


def _of_product(whole: int, left: int, right: int) -> list[bool]:
    return [
        implies(left == 0, whole == 0),
        implies(0 < left, _lie_alike(whole, 0, right, 0)),
        implies(0 < left, _lie_alike(whole, left, right, 1)),
        implies(left < 0, _lie_alike(whole, 0, 0, right)),
    ]


@cache
def _orders(one: Node, other: Node) -> list[Suggestion]:
    """Two products with a factor in common, or two ratios over one whole, lie as the rest does."""
    if (one.operator, one.sort) != (other.operator, other.sort) or one.operator == "div":
        return []
    names = [variable(name, one.sort) for name in ("#first", "#second", "#third", "#fourth")]
    values = dict(zip(names, (*one.arguments, *other.arguments), strict=True))
    wholes = [term(make(one.operator, *each)) for each in (names[:2], names[2:])]
    places = [(1, 3), (0, 2), (0, 3), (1, 2)] if one.operator == "*" else [(1, 3)]
    laws = []
    for here, there in places:
        if values[names[here]] is values[names[there]]:
            common, same, *rest = (term(names[at]) for at in (here, there, here ^ 1, there ^ 1))
            laws.append(implies(all_of(common == same, 0 < common), _lie_alike(*wholes, *rest)))
    return [_instance(law, values) for law in laws]


def _lie_alike(one: int, other: int, third: int, fourth: int) -> bool:
    return all_of((one < other) == (third < fourth), (other < one) == (fourth < third))


def _instance(law: bool, values: dict[Node, Node]) -> Suggestion:
    prove = partial(_at, lift(law), values)
    return Suggestion(substitute(lift(law), values), prove, about=None)


def _at(law: Node, values: dict[Node, Node]) -> Fact:
    return _proved(law).instance(values)


@cache
def _proved(law: Node) -> Fact:
    return step("products-and-ratios", "by algebra", law, [], nonlinear=True)
