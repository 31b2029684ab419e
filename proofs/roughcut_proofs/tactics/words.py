"""Taking the spec's own formulas apart, so that a proof never restates a definition."""

from typing import Any, cast

from roughcut_spec import Row
from roughcut_spec.vocabulary import all_of, first, indices

from ..kernel.formulas import Node, make, postorder
from ..kernel.smtlib import parts
from ..kernel.terms import lift, term


def outermost(formula: object, operator: str) -> list[Node]:
    """The uses of a word that lie inside no other word, from left to right."""

    def below(node: Node) -> tuple[Node, ...]:
        return () if node.operator in ("fold", "first", "minimum", "recursion") else node.arguments

    return [node for node in postorder([lift(formula)], below) if node.operator == operator]


def everywhere(formulas: list[Node], *operators: str) -> list[Node]:
    """The uses of some words that do not depend on a bound variable."""
    return [node for node in postorder(formulas, parts) if node.operator in operators]


def up_to(loop: int, end: int) -> int:
    """A sum, a count or a fold, stopped before position `end`."""
    return cast(int, term(make("fold", lift(end), *lift(loop).arguments[1:])))


def summands(summed: int) -> Row[int]:
    """The terms of a sum or a count that leaves no position out."""
    size, _, step = lift(summed).arguments

    def summand(position: int) -> Any:
        _, added = lift(term(step)(0)(position)).arguments
        return term(added)

    return Row(term(size), summand)


def example(quantified: bool) -> Any:
    """The position that makes an `exists` true, or a `for_all` false, if any does."""
    (position,) = examples(quantified, 1)
    return position


def examples(quantified: bool, depth: int) -> list[Any]:
    """`example`, for each of `depth` nested quantifiers from the outside in."""
    if depth == 0:
        return []
    searches = [
        node.arguments[0]
        for node in postorder([lift(quantified)], _connected)
        if node.operator == "<"
        and node.arguments[0].operator == "first"
        and node.arguments[0].arguments[0] is node.arguments[1]
    ]
    position, condition = term(searches[-1]), term(searches[-1].arguments[1])
    return [position, *examples(condition(position), depth - 1)]


def _connected(node: Node) -> tuple[Node, ...]:
    return node.arguments if node.operator in ("and", "not") else ()


def attaining(extreme: Any) -> int:
    """The first position at which a minimum or a maximum is attained."""
    (word,) = outermost(extreme, "minimum")
    size, keeps, entry = map(term, word.arguments)
    return first(indices(size), lambda i: all_of(keeps(i), entry(i) == term(word)))


def positions_attaining(*formulas: object) -> list[int]:
    """`attaining`, for every minimum in the formulas that depends on no bound variable."""
    return [attaining(term(word)) for word in everywhere([*map(lift, formulas)], "minimum")]
