"""Formulas as shared trees: building the same one twice gives the same object.

A bound variable is a de Bruijn index, the number of binders between it and its own. It has no
name, so no substitution can capture it.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache

INT, REAL, BOOL = "Int", "Real", "Bool"
ARROW = "Int->"
"""`ARROW + BOOL` is the sort of a condition on integers. Only steps take anything else."""

Signature = dict[tuple[str, ...], str]
_ARITHMETIC: Signature = {(INT, INT): INT, (REAL, REAL): REAL}
_ORDER: Signature = {(INT, INT): BOOL, (REAL, REAL): BOOL}
_SIGNATURES: dict[str, Signature] = {
    **dict.fromkeys(("+", "-", "*"), _ARITHMETIC),
    **dict.fromkeys(("<", "<="), _ORDER),
    "=": {**_ORDER, (BOOL, BOOL): BOOL},
    "/": {(REAL, REAL): REAL},
    "div": {(INT, INT): INT},  # Python's `//`, for a divisor above zero.
    "to_real": {(INT,): REAL},
    "not": {(BOOL,): BOOL},
    "ite": {(BOOL, sort, sort): sort for sort in (INT, REAL, BOOL)},
    "fold": {(INT, INT, ARROW + ARROW + INT): INT, (INT, REAL, f"({REAL})->{ARROW}{REAL}"): REAL},
    "first": {(INT, ARROW + BOOL): INT},
    "minimum": {(INT, ARROW + BOOL, ARROW + sort): sort for sort in (INT, REAL)},
    "power": {(INT, INT): INT},
    "digit": {(INT, INT, INT): INT},
}
_MIXING = "+", "-", "*", "<", "<=", "=", "ite"


@dataclass(frozen=True, eq=False, init=False, repr=False, slots=True)
class Node:
    operator: str
    sort: str
    arguments: tuple["Node", ...]
    value: Hashable  # A variable's name, a constant's value or a bound variable's index.
    loose: int  # How many binders it needs around it. A closed formula needs none.

    def __init__(self, *_: object, **__: object) -> None:
        raise TypeError("formulas come only from variable, constant, make and function")


@cache
def _node(operator: str, sort: str, arguments: tuple[Node, ...], value: Hashable) -> Node:
    loose = max([argument.loose for argument in arguments], default=0)
    if operator == "bound" and isinstance(value, int):
        loose = value + 1
    if operator == "lambda":
        loose = max(loose - 1, 0)
    node = object.__new__(Node)
    for field, part in zip(Node.__slots__, (operator, sort, arguments, value, loose), strict=True):
        object.__setattr__(node, field, part)
    return node


def variable(name: Hashable, sort: str) -> Node:
    return _node("variable", sort, (), name)


def constant(value: object) -> Node:
    sort = {bool: BOOL, int: INT, Fraction: REAL}.get(type(value))
    if sort is None:
        raise TypeError(f"a formula holds only booleans, integers and fractions, not {value!r}")
    return _node("constant", sort, (), value)


@cache
def make(operator: str, *arguments: Node) -> Node:
    """Apply an operator, checking sorts, and reading integers as fractions where Python would."""
    if operator == "/" or (operator in _MIXING and REAL in (each.sort for each in arguments)):
        arguments = tuple(make("to_real", a) if a.sort == INT else a for a in arguments)
    match operator, arguments:
        case "to_real", (Node("constant", "Int", _, int(value)),):
            return constant(Fraction(value))
        case "apply", (applied, argument) if applied.sort.startswith(_arrow(argument.sort)):
            if applied.operator == "lambda":
                return _open(applied.arguments[0], argument, 0)
            result = applied.sort.removeprefix(_arrow(argument.sort))
            return _node(operator, result, arguments, None)
        case "lambda", (body,):
            return _node(operator, ARROW + body.sort, arguments, None)
        case "lambda", (body, like) if (
            is_function(like) or like.sort == REAL
        ):  # Only its sort matters.
            return _node(operator, _arrow(like.sort) + body.sort, arguments, None)
        case "recursion", (measure, step, *given) if given:
            sort = "".join(_arrow(argument.sort) for argument in given) + INT
            is_plain = all(argument.sort in (INT, ARROW + INT) for argument in given)
            if is_plain and (measure.sort, step.sort) == (sort, _arrow(sort) + sort):
                return _node(operator, INT, arguments, None)
        case "and", (_, *_) if all(argument.sort == BOOL for argument in arguments):
            return _node(operator, BOOL, arguments, None) if arguments[1:] else arguments[0]
    sorts = tuple(argument.sort for argument in arguments)
    if sorts not in _SIGNATURES.get(operator, ()):
        raise TypeError(f"`{operator}` does not apply to {', '.join(sorts)}")
    return _node(operator, _SIGNATURES[operator][sorts], arguments, None)


def is_function(node: Node) -> bool:
    return "->" in node.sort


def _arrow(sort: str) -> str:
    return ARROW if sort == INT else f"({sort})->"


def function(body_at: Callable[[Node], Node], like: Node | None = None) -> Node:
    """The formula for a Python function of one integer, or of one value `like` this."""
    parameter = variable(object(), like.sort if like else INT)

    body = _replaced(
        body_at(parameter), {parameter}, lambda _, depth: _bound(depth, parameter.sort)
    )
    return make("lambda", body, *([like] if like else []))


def substitute(formula: Node, values: Mapping[Node, Node]) -> Node:
    """Replace variables, all at once, by closed formulas of their sorts."""
    for name, value in values.items():
        if name.operator != "variable" or value.sort != name.sort or value.loose:
            raise TypeError("only a variable can be replaced, by a closed formula of its sort")

    return _replaced(formula, {*values}, lambda name, _: values[name])


def _replaced(formula: Node, names: set[Node], put: Callable[[Node, int], Node]) -> Node:
    """`put` gives what stands for one of the variables, under so many binders."""
    done: dict[tuple[Node, int], Node] = {}

    def replace(node: Node, depth: int) -> Node:
        if names.isdisjoint(variables(node)):
            return node
        if (key := (node, depth)) not in done:
            done[key] = put(node, depth) if node in names else _rebuild(node, depth, replace)
        return done[key]

    return replace(formula, 0)


@cache
def variables(node: Node) -> frozenset[Node]:
    if node.operator == "variable":
        return frozenset([node])
    return frozenset().union(*map(variables, node.arguments))


def postorder(roots: list[Node], parts: Callable[[Node], tuple[Node, ...]]) -> Iterator[Node]:
    """Each node once, after its parts. Unrolled formulas are too deep for recursion."""
    seen: set[Node] = set()
    pending = [(root, False) for root in reversed(roots)]
    while pending:
        node, expanded = pending.pop()
        if expanded:
            yield node
        elif node not in seen:
            seen.add(node)
            pending += [(node, True), *((part, False) for part in reversed(parts(node)))]


@cache
def outline(node: Node) -> tuple[Node, tuple[Node, ...]]:
    """Split a function into its pattern and the closed parts that fill the pattern's holes."""
    patterns, fillings = [], list[Node]()
    for argument in node.arguments:
        hole = _node("hole", argument.sort, (), None), (argument,)
        pattern, filling = outline(argument) if argument.loose else hole
        patterns.append(pattern)
        fillings += filling
    return _node(node.operator, node.sort, tuple(patterns), node.value), tuple(fillings)


def _bound(index: int, sort: str) -> Node:
    return _node("bound", sort, (), index)


def _rebuild(node: Node, depth: int, change: Callable[[Node, int], Node]) -> Node:
    depth += node.operator == "lambda"
    return make(node.operator, *[change(argument, depth) for argument in node.arguments])


@cache
def _open(node: Node, argument: Node, depth: int) -> Node:
    """Remove the binder that is `depth` binders up, putting `argument` for its variable."""
    if node.loose <= depth:
        return node
    if node.operator == "bound":
        if node.value != depth:
            return _bound(node.loose - 2, node.sort)
        if node.sort != argument.sort:
            raise TypeError("a bound variable is not of its binder's sort")
        return _shift(argument, depth, 0)
    return _rebuild(node, depth, lambda part, inner: _open(part, argument, inner))


@cache
def _shift(node: Node, binders: int, depth: int) -> Node:
    """Keep loose variables pointing at their own binders from under some more."""
    if node.loose <= depth:
        return node
    if node.operator == "bound":
        return _bound(node.loose - 1 + binders, node.sort)
    return _rebuild(node, depth, lambda part, inner: _shift(part, binders, inner))
