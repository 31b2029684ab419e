"""Writing core statements, and the scalars that they work on."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, NoReturn

from ...kernel.formulas import INT, Node, variable
from ...kernel.terms import Term, lift, term
from . import core
from .core import both, choice, either, opposite

# What a scalar is. The first three are in the order in which Python compares them.
MINUS_INFINITY, INTEGER, INFINITY, NONE, LABEL, UNBOUND = range(-1, 5)


class UnsupportedCodeError(Exception):
    """The source uses something that has no meaning here."""


@dataclass(frozen=True, eq=False)
class Scalar:
    """An integer (True is 1), an infinity, None, or a label, which can only be told from others."""

    number: Any
    kind: Any = INTEGER


NOTHING = Scalar(0, NONE)


def scalar_of(value: object) -> Scalar | None:
    if type(value) is int or type(value) is bool:
        return Scalar(int(value))
    if type(value) is float and math.isinf(value):
        return Scalar(1, INFINITY) if value > 0 else Scalar(-1, MINUS_INFINITY)
    return NOTHING if value is None else None


def fits_64_bits(value: Any) -> Any:
    return both(-(2**63) <= value, value < 2**63)


def new(sort: str = INT) -> Any:
    return term(variable(object(), sort))


@dataclass
class Writer:
    """The core program so far, and the piece of source that is being lowered."""

    inputs_fit: Any  # Where this holds, no integer may leave 64 bits.
    body: list[core.Statement] = field(default_factory=list)
    loop: core.Loop | None = None
    place: str = ""
    text: str = ""
    names: list[Callable[[], Mapping[str, tuple[Node, ...]]]] = field(default_factory=list)

    sizes: dict[Node, Node] = field(default_factory=dict)

    def refuse(self, advice: str) -> NoReturn:
        raise UnsupportedCodeError(
            f"{self.place}: `{self.text}` is outside the proved language: {advice}"
        )

    def refuse_if_compiled(self) -> None:
        """To numba a slice is a view, an operator acts on each entry, and an infinity rounds."""
        if self.inputs_fit is not False:
            self.refuse("numba gives this another meaning; use single integer entries")

    def require(self, condition: Any, what: str) -> None:
        if condition is not True:
            self.body.append(core.Require(lift(condition), f"{self.place}: `{self.text}` {what}"))

    def assign(self, target: Any, value: Any) -> None:
        self.body.append(core.Assign(target.node, lift(value)))

    def kept(self, value: Any) -> Any:
        """An expression's present value, whatever is assigned later."""
        if type(value) is not Term:
            return value
        copy = new(value.node.sort)
        self.assign(copy, value)
        return copy

    def variable(self, start: Any) -> Any:
        counter = new(lift(start).sort)
        self.assign(counter, start)
        return counter

    def exit(self, block: core.Block) -> None:
        self.body.append(core.Exit(block))

    @contextmanager
    def into(self, body: list[core.Statement]) -> Iterator[None]:
        outer, self.body = self.body, body
        yield
        self.body = outer

    @contextmanager
    def block(self) -> Iterator[core.Block]:
        self.body.append(block := core.Block())
        with self.into(block.body):
            yield block

    def branches(self, condition: Any) -> tuple[list[core.Statement], list[core.Statement]]:
        self.body.append(statement := core.If(lift(condition), [], []))
        return statement.then, statement.otherwise

    @contextmanager
    def when(self, condition: Any) -> Iterator[None]:
        with self.into(self.branches(condition)[0]):
            yield

    @contextmanager
    def naming(self, visible: Callable[[], Mapping[str, tuple[Node, ...]]]) -> Iterator[None]:
        self.names.append(visible)
        yield
        self.names.pop()

    def name(self, name: str, number: Any) -> None:
        if self.loop:
            self.loop.names[name] = (lift(number),)

    @contextmanager
    def repeating(self) -> Iterator[None]:
        outer, loop = self.loop, core.Loop(self.place, {}, self.sizes)
        self.body.append(loop)
        self.loop = loop
        with self.into(loop.body):
            yield
        self.loop = outer
        names = {name: value for visible in self.names for name, value in visible().items()}
        loop.names.update(names | loop.names)

    def leave_unless(self, condition: Any, block: core.Block) -> None:
        with self.when(opposite(condition)):
            self.exit(block)

    def scalar(self, value: object) -> Scalar:
        return value if isinstance(value, Scalar) else self.refuse("a number is needed here")

    def integer(self, value: object) -> Any:
        scalar = self.scalar(value)
        self.require(scalar.kind == INTEGER, "works on integers")
        return scalar.number

    def result(self, number: Any) -> Scalar:
        """The result of arithmetic."""
        self.require(either(opposite(self.inputs_fit), fits_64_bits(number)), "fits 64 bits")
        return Scalar(number)

    def quotient(self, dividend: Any, divisor: Any) -> Any:
        if core.is_same(divisor, 1):
            return dividend
        self.require(0 < divisor, "divides by a number above zero")
        self.body.append(core.Divide(lift(target := new()), lift(dividend), lift(divisor)))
        return target

    def equal(self, left: object, right: object) -> Any:
        if isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right):
            return both(*map(self.equal, left, right))
        one, other = self.scalar(left), self.scalar(right)
        # A label may be a number, but which one is not known.
        is_told = either((one.kind == LABEL) == (other.kind == LABEL), one.kind == NONE)
        self.require(either(is_told, other.kind == NONE), "compares a label only with a label")
        return both(one.kind == other.kind, one.number == other.number)

    def less(self, left: object, right: object) -> Any:
        if isinstance(left, tuple) and isinstance(right, tuple) and len(left) == len(right):
            is_less = False
            for one, other in zip(reversed(left), reversed(right), strict=True):
                is_less = either(self.less(one, other), both(self.equal(one, other), is_less))
            return is_less
        a, b = self.scalar(left), self.scalar(right)
        self.require(both(a.kind <= INFINITY, b.kind <= INFINITY), "compares numbers")
        return either(a.kind < b.kind, both(a.kind == b.kind, a.number < b.number))

    def chosen(self, condition: Any, then: Any, otherwise: Any) -> Any:
        """One of two scalars, or of two tuples of them."""
        if isinstance(then, tuple) and isinstance(otherwise, tuple):
            return tuple(self.chosen(condition, *two) for two in zip(then, otherwise, strict=True))
        a, b = self.scalar(then), self.scalar(otherwise)
        picked = choice(condition, a.number, b.number), choice(condition, a.kind, b.kind)
        return Scalar(*map(self.kept, picked))

    def copy(self, value: Any) -> Any:
        """A value as it is now. Lists and functions are shared, as in Python."""
        if isinstance(value, Scalar):
            return Scalar(self.kept(value.number), self.kept(value.kind))
        return tuple(map(self.copy, value)) if isinstance(value, tuple) else value

    def cell(self, like: object) -> Any:
        """Variables that can hold a scalar, or a tuple of them."""
        if isinstance(like, tuple):
            return tuple(map(self.cell, like))
        if not isinstance(like, Scalar):
            self.refuse("which list or function this is must not depend on a test")
        return Scalar(new(), new())

    def put(self, cell: Any, value: object) -> None:
        if isinstance(cell, Scalar) and isinstance(value, Scalar):
            self.assign(cell.number, value.number)
            self.assign(cell.kind, value.kind)
        elif isinstance(cell, tuple) and isinstance(value, tuple) and len(cell) == len(value):
            for part, entry in zip(cell, value, strict=True):
                self.put(part, entry)
        else:
            self.refuse("give a number and a tuple, or tuples of two lengths, different names")


def scalars_in(value: object) -> Iterator[Scalar]:
    if isinstance(value, Scalar):
        yield value
    elif isinstance(value, tuple):
        for part in value:
            yield from scalars_in(part)


def is_data(value: object) -> bool:
    """Whether it is a scalar or a tuple of them, which variables of the core can hold."""
    return all(map(is_data, value)) if isinstance(value, tuple) else isinstance(value, Scalar)
