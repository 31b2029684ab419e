"""Finding one formula in another: which values of its variables make a pattern a given term."""

from collections.abc import Mapping
from functools import cache, partial

from ..kernel.formulas import INT, Node, function, make, postorder, substitute, variable, variables
from ..kernel.smtlib import INTERPRETED, parts

Bindings = Mapping[Node, Node]

WORDS = "fold", "first", "minimum"
_OPERATIONS = {*INTERPRETED, "constant"}


def is_operation(node: Node) -> bool:
    """Whether it is logic or arithmetic, as opposed to a word, a variable or an entry of a row."""
    return node.operator in _OPERATIONS


def parameter_sort(function: Node) -> str:
    return function.arguments[1].sort if function.arguments[1:] else INT


@cache
def subterms(node: Node) -> tuple[Node, ...]:
    """The formula and every part of it that depends on no bound variable, innermost first."""
    return tuple(postorder([node], parts))


@cache
def quantities(node: Node) -> tuple[Node, ...]:
    """What the formula's logic and arithmetic are about, from left to right."""
    found = postorder([node], lambda each: each.arguments if is_operation(each) else ())
    return tuple(each for each in found if not is_operation(each))


def conjuncts(node: Node) -> list[Node]:
    """The conditions that together make this one."""
    match node:
        case Node("and", _, arguments):
            return [each for argument in arguments for each in conjuncts(argument)]
        case Node("not", _, (Node("not", _, (inner,)),)):
            return conjuncts(inner)
    return [node]


def sides(implication: Node) -> tuple[list[Node], Node]:
    """The assumptions and the conclusion of an implication. Anything else assumes nothing."""
    match implication:
        case Node("not", _, (Node("and", _, (assumed, Node("not", _, (conclusion,)))),)):
            return conjuncts(assumed), conclusion
    return [], implication


@cache
def match(pattern: Node, target: Node, only: Node | None = None) -> Bindings | None:
    """Values for the pattern's variables, or for `only` one of them, that make it the target."""
    matcher = _Matcher(variables(pattern) if only is None else frozenset([only]))
    if not matcher.walk(pattern, target, ()):
        return None
    for entry, found, opened in matcher.postponed:
        if entry.arguments[0] not in matcher.bindings and not (
            found.operator == "apply" and matcher.walk_arguments(entry, found, opened)
        ):
            return None
        if found.operator == "apply" and matcher.bindings[entry.arguments[0]] is found.arguments[0]:
            matcher.walk(entry.arguments[1], found.arguments[1], opened)
    is_whole = matcher.bindings.keys() == matcher.free
    return (
        matcher.bindings if is_whole and substitute(pattern, matcher.bindings) is target else None
    )


class _Matcher:
    """It only proposes values, and may overlook a difference: `match` then checks them."""

    def __init__(self, free: frozenset[Node]) -> None:
        self.free = free
        self.bindings: dict[Node, Node] = {}
        self.postponed: list[tuple[Node, Node, tuple[Node, ...]]] = []

    def walk(self, pattern: Node, target: Node, opened: tuple[Node, ...]) -> bool:
        """`opened` stands for the variables of the binders above."""
        if pattern.sort != target.sort:
            return False
        if self.free.isdisjoint(variables(pattern)):
            return pattern is target
        row, positions = pattern, list[Node]()
        while row.operator == "apply" and row.arguments[1] in opened:
            row, positions = row.arguments[0], [*positions, row.arguments[1]]
        if row in self.free:
            # An unknown row, read at a bound position, is whatever the target says of it.
            for position in positions:
                target = abstracted(target, position)
            is_closed = variables(target).isdisjoint(opened)
            return is_closed and self.bindings.setdefault(row, target) is target
        if pattern.operator == "apply" and pattern.arguments[0] in self.free:
            self.postponed.append((pattern, target, opened))
            return True
        if (pattern.operator, len(pattern.arguments)) != (target.operator, len(target.arguments)):
            return False
        if pattern.operator == "lambda":
            bound = variable(f"#bound{len(opened)}", parameter_sort(pattern))
            inside = make("apply", pattern, bound), make("apply", target, bound)
            return self.walk(*inside, (*opened, bound))
        return self.walk_arguments(pattern, target, opened)

    def walk_arguments(self, pattern: Node, target: Node, opened: tuple[Node, ...]) -> bool:
        pairs = zip(pattern.arguments, target.arguments, strict=True)
        return all(self.walk(one, other, opened) for one, other in pairs)


@cache
def abstracted(body: Node, position: Node) -> Node:
    """The function that gives `body` at the variable `position`."""
    match body:
        case Node("apply", _, (row, at)) if at is position and at not in variables(row):
            return row
    return function(partial(replaced, body, position))


@cache
def replaced(formula: Node, name: Node, value: Node) -> Node:
    return substitute(formula, {name: value})


def with_parts(formula: Node, others: Mapping[Node, Node]) -> Node:
    """The formula with others in place of some of its closed parts, the outermost first."""

    @cache
    def changed(node: Node) -> Node:
        if node in others or not node.arguments:
            return others.get(node, node)
        return make(node.operator, *map(changed, node.arguments))

    return changed(formula)
