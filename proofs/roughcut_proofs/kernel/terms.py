"""Formulas that stand in for Python's numbers and booleans while the spec's text runs.

Only operators that mean the same to Python and to the solver exist. Anything else, such as `/`,
`//`, `~`, hashing or a truth test, raises instead of giving a quietly wrong formula.
"""

from collections.abc import Callable, Sequence
from fractions import Fraction
from functools import partial, reduce
from types import FunctionType, MethodType
from typing import Any, NoReturn

from roughcut_spec.vocabulary import Symbolic, negate
from roughcut_spec.vocabulary.ratios import Maybe, value_of

from .formulas import (
    INT,
    REAL,
    SORTS,
    Node,
    constant,
    function,
    is_function,
    make,
    substitute,
    variable,
)


def lift(value: object) -> Node:
    """The formula for a term, a plain value, or a Python function of one integer."""
    if type(value) is Term:
        return value.node
    if type(value) in SORTS:
        return constant(value)
    if isinstance(value, Maybe):
        return lift(value_of(value))
    if isinstance(value, FunctionType | MethodType):
        return function(lambda parameter: _carried(value(Term(parameter))))
    return constant(value)


def _carried(value: object) -> Node:
    """What a word hands on. Python would hand on None too, with no error."""
    if isinstance(value, Maybe):
        raise TypeError("a ratio that may be None cannot be carried along; use quotient")
    return lift(value)


def term(node: Node) -> Any:
    """A formula as a value that the spec, annotated with plain types, accepts."""
    return Term(node)


def called(callee: Any, arguments: Sequence[object]) -> Any:
    """A function of several arguments takes them one after another."""
    return reduce(Term.__call__, arguments, callee)


def curried(body: Callable[..., object], likes: Sequence[Node | None]) -> Node:
    """The formula for a Python function of several parameters, as `function` takes each."""
    if not likes:
        return _carried(body())
    return function(lambda first: curried(partial(body, Term(first)), likes[1:]), likes[0])


def parameters_for(arguments: Sequence[Node]) -> list[Node | None]:
    """What `curried` needs for a function of these integers and rows, whatever their values."""
    return [lift(lambda _: 0) if is_function(each) else None for each in arguments]


def _fold(size: Node, start: Node, step: Callable[..., object]) -> Node:
    """A sum that starts as an integer is one of ratios, if it gains any."""
    if start.sort == INT:
        steps = curried(step, [None, None])
        if not steps.sort.endswith(REAL):
            return make("fold", size, start, steps)
        start = make("to_real", start)

    def as_ratio(*given: object) -> Term:
        value = _carried(step(*given))
        return Term(make("to_real", value) if value.sort == INT else value)

    return make("fold", size, start, curried(as_ratio, [constant(Fraction(0)), None]))


def _operator(name: str, *, swap: bool = False) -> Callable[["Term", object], Any]:
    if swap:
        return lambda self, other: Term(make(name, lift(other), self.node))
    return lambda self, other: Term(make(name, self.node, lift(other)))


class Term(Symbolic):
    __slots__ = ("node",)

    def __init__(self, node: Node) -> None:
        self.node = node

    def word(self, name: str, *arguments: object) -> Any:
        match name, arguments:
            case "undefined", (*_, alike):
                return Term(variable(object(), lift(alike).sort))
            case "integer", _:
                if self.node.sort != INT:
                    raise TypeError("a position or a cut must be an integer, and not a fraction")
                return self
            case "function", (_, body):
                return Term(function(lambda at: substitute(lift(body), {self.node: at})))
            case "fold", (size, start, FunctionType() as step):
                return Term(_fold(lift(size), _carried(start), step))
            case "recursion", (FunctionType() as measure, FunctionType() as step, *parts):
                given = [*map(_carried, parts)]
                likes = parameters_for(given)
                itself = curried(lambda *_: 0, likes)
                return Term(
                    make(name, curried(measure, likes), curried(step, [itself, *likes]), *given)
                )
            case "call", (itself, *parts):
                return called(itself, [Term(_carried(part)) for part in parts])
        return Term(make(name, *map(lift, arguments)))

    __add__, __radd__ = _operator("+"), _operator("+", swap=True)
    __sub__, __rsub__ = _operator("-"), _operator("-", swap=True)
    __mul__, __rmul__ = _operator("*"), _operator("*", swap=True)
    __lt__, __gt__ = _operator("<"), _operator("<", swap=True)
    __le__, __ge__ = _operator("<="), _operator("<=", swap=True)
    __call__ = _operator("apply")

    def __eq__(self, other: object) -> Any:
        return (
            NotImplemented if isinstance(other, Maybe) else Term(make("=", self.node, lift(other)))
        )

    def __ne__(self, other: object) -> Any:
        return negate(self == other)

    def __neg__(self) -> Any:
        return 0 - self

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "an unknown has no truth value, so Python's if, and, or, not, in, min and chained "
            "comparisons cannot use it; write if_else, all_of, any_of, negate, exists or smaller"
        )

    def __index__(self) -> NoReturn:
        raise TypeError(
            "Python cannot loop over an unknown number of entries, nor index a list by an unknown; "
            "write total, count, minimum, maximum, for_all or fold, on indices(...) or a Row"
        )
