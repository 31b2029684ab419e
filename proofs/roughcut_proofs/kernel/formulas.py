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
SORTS: dict[type, str] = {bool: BOOL, int: INT, Fraction: REAL}

Signature = dict[tuple[str, ...], str]
_ARITHMETIC: Signature = {(INT, INT): INT, (REAL, REAL): REAL}
_ORDER: Signature = {(INT, INT): BOOL, (REAL, REAL): BOOL}
_SIGNATURES: dict[str, Signature] = {
    **dict.fromkeys(("+", "-", "*"), _ARITHMETIC),
    **dict.fromkeys(("<", "<="), _ORDER),
    "=": {**_ORDER, (BOOL, BOOL): BOOL},
    "/": {(REAL, REAL): REAL},
    "div": {(INT, INT): INT},  # Python's `//`, for a divisor above zero.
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


_SETTERS = [vars(Node)[field].__set__ for field in Node.__slots__]


@cache
def _node(operator: str, sort: str, arguments: tuple[Node, ...], value: Hashable) -> Node:
    loose = value + 1 if operator == "bound" and isinstance(value, int) else 0
    for argument in arguments:
        if argument.loose > loose:
            loose = argument.loose
    if operator == "lambda" and loose:
        loose -= 1
    node = object.__new__(Node)
    for put, part in zip(_SETTERS, (operator, sort, arguments, value, loose), strict=True):
        put(node, part)
    return node


def variable(name: Hashable, sort: str) -> Node:
    return _node("variable", sort, (), name)


def constant(value: object) -> Node:
    sort = SORTS.get(type(value))
    if sort is None:
        raise TypeError(f"a formula holds only booleans, integers and fractions, not {value!r}")
    return _node("constant", sort, (), value)


@cache
def make(operator: str, *arguments: Node) -> Node:
    """Apply an operator, checking sorts, and reading integers as fractions where Python would."""
    sorts = tuple([argument.sort for argument in arguments])
    if INT in sorts and (operator == "/" or (operator in _MIXING and REAL in sorts)):
        return make(operator, *[make("to_real", a) if a.sort == INT else a for a in arguments])
    if sorts in _SIGNATURES.get(operator, ()):
        return _node(operator, _SIGNATURES[operator][sorts], arguments, None)
    match operator, arguments:
        case "to_real", (Node("constant", "Int", _, int(value)),):
            return constant(Fraction(value))
        case "to_real", (Node(_, "Int"),):
            return _node(operator, REAL, arguments, None)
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
        case "and", (_, *_) if {*sorts} == {BOOL}:
            return _node(operator, BOOL, arguments, None) if arguments[1:] else arguments[0]
    raise TypeError(f"`{operator}` does not apply to {', '.join(sorts)}")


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
    above: list[Node] = []
    pending = [iter(roots)]
    while pending:
        for node in pending[-1]:
            if node not in seen:
                seen.add(node)
                above.append(node)
                pending.append(iter(parts(node)))
                break
        else:
            pending.pop()
            if above:
                yield above.pop()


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
