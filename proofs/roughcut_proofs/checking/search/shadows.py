"""Integers that remember how they were computed from the cut points.

A shadow has a value, so ordinary code runs on it, and a formula. Each comparison is recorded as a
branch. An operation that has no exact formula carries on with the value alone.
"""

import math
import operator
from collections.abc import Callable
from numbers import Number, Rational
from typing import Any

import z3

LARGEST_COUNT = 10**7
"""A shadow used as a count or an index past this would cost the time or memory of the whole run."""


# The solver rounds so that the remainder is not negative; Python rounds down.
_QUOTIENT = "(ite (> {1} 0) (div {0} {1}) (div (- {0}) (- {1})))"
_COMPARISONS: dict[Callable[..., Any], str] = {
    operator.lt: "(< {0} {1})",
    operator.le: "(<= {0} {1})",
    operator.gt: "(> {0} {1})",
    operator.ge: "(>= {0} {1})",
    operator.eq: "(= {0} {1})",
    operator.ne: "(distinct {0} {1})",
}
_FORMULAS = _COMPARISONS | {
    operator.add: "(+ {0} {1})",
    operator.sub: "(- {0} {1})",
    operator.mul: "(* {0} {1})",
    operator.floordiv: _QUOTIENT,
    operator.mod: "(- {0} (* {1} " + _QUOTIENT + "))",
}


class Trace:
    """One run: what it computed, and the first conditions that held along it, as SMT-LIB text."""

    def __init__(self, longest: int) -> None:
        self.longest, self.is_over = longest, False
        self._names: dict[str, str] = {}
        self._conditions: dict[str, None] = {}

    def named(self, formula: str) -> str:
        """A name keeps the text short, however often a number is used."""
        return self._names.setdefault(formula, f"t{len(self._names)}")

    def branch(self, condition: str, holds: bool) -> bool:
        if len(self._conditions) < self.longest:
            self._conditions[condition if holds else f"(not {condition})"] = None
        return holds

    def conditions(self, symbols: dict[str, Any]) -> list[Any]:
        """For the solver, in terms of the symbols that the first shadows were named after."""
        lines = [f"(define-fun {name} () Int {formula})" for formula, name in self._names.items()]
        lines += [f"(assert {condition})" for condition in self._conditions]
        return list(z3.parse_smt2_string("".join(lines), decls=symbols))


def is_whole(value: object) -> bool:
    return type(value) in (int, bool, Shadow)


def _current(value: Any) -> Any:
    """A shadow that the user's code kept from an earlier run is a plain number."""
    return value.value if type(value) is Shadow and value.trace.is_over else value


def _exact(operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    """Apply an operation to two whole numbers, one of which may be a shadow."""
    left, right = _current(left), _current(right)
    if type(left) is not Shadow and type(right) is not Shadow:
        return operation(left, right)
    trace = (left if type(left) is Shadow else right).trace
    if operation in (operator.floordiv, operator.mod) and right == 0:
        raise ZeroDivisionError("integer division or modulo by zero")
    operands = (each.formula if type(each) is Shadow else int(each) for each in (left, right))
    formula = _FORMULAS[operation].format(*operands)
    value = operation(plain(left), plain(right))
    if operation in _COMPARISONS:
        return trace.branch(formula, value)
    return Shadow(int(value), trace.named(formula), trace)


def _rewritten(operation: Callable[..., Any], left: Any, right: Any) -> Any:
    """Shifts, masks and powers by a known number, in plain arithmetic; otherwise None."""
    if operation is operator.and_ and type(left) is int:
        left, right = right, left
    if type(right) is not int or right < 0:
        return None
    if operation is operator.and_ and right & (right + 1) == 0:
        return left % (right + 1)
    if operation in (operator.lshift, operator.rshift) and right <= 1024:
        return left * 2**right if operation is operator.lshift else left // 2**right
    return math.prod([left] * right) if operation is operator.pow and right <= 8 else None


def _binary(operation: Callable[[Any, Any], Any], *, swap: bool = False) -> Callable[..., Any]:
    def method(self: "Shadow", other: Any) -> Any:
        left, right = (other, self) if swap else (self, other)
        if is_whole(other):
            if operation in _FORMULAS:
                return _exact(operation, left, right)
            if (rewritten := _rewritten(operation, left, right)) is not None:
                return rewritten
        elif not isinstance(other, Number):
            return NotImplemented
        if operation in _COMPARISONS and isinstance(other, float) and math.isfinite(other):
            numerator, denominator = other.as_integer_ratio()
            return operation(self * denominator, numerator)
        return operation(plain(left), plain(right))

    return method


def _of_the_value(convert: Callable[..., Any]) -> Callable[..., Any]:
    def method(self: "Shadow", *arguments: Any) -> Any:
        if convert is operator.index and abs(self.value) > LARGEST_COUNT:
            raise MemoryError
        return convert(self.value, *arguments)

    return method


@Rational.register
class Shadow:
    __slots__ = ("formula", "trace", "value")

    def __init__(self, value: int, formula: str, trace: Trace) -> None:
        self.value, self.formula, self.trace = value, formula, trace

    __add__, __radd__ = _binary(operator.add), _binary(operator.add, swap=True)
    __sub__, __rsub__ = _binary(operator.sub), _binary(operator.sub, swap=True)
    __mul__, __rmul__ = _binary(operator.mul), _binary(operator.mul, swap=True)
    __floordiv__, __rfloordiv__ = _binary(operator.floordiv), _binary(operator.floordiv, swap=True)
    __mod__, __rmod__ = _binary(operator.mod), _binary(operator.mod, swap=True)
    __truediv__, __rtruediv__ = _binary(operator.truediv), _binary(operator.truediv, swap=True)
    __pow__, __rpow__ = _binary(operator.pow), _binary(operator.pow, swap=True)
    __lshift__, __rlshift__ = _binary(operator.lshift), _binary(operator.lshift, swap=True)
    __rshift__, __rrshift__ = _binary(operator.rshift), _binary(operator.rshift, swap=True)
    __and__, __rand__ = _binary(operator.and_), _binary(operator.and_, swap=True)
    __or__, __ror__ = _binary(operator.or_), _binary(operator.or_, swap=True)
    __xor__, __rxor__ = _binary(operator.xor), _binary(operator.xor, swap=True)
    __lt__, __le__, __gt__ = _binary(operator.lt), _binary(operator.le), _binary(operator.gt)
    __ge__, __eq__, __ne__ = _binary(operator.ge), _binary(operator.eq), _binary(operator.ne)

    __index__, __hash__ = _of_the_value(operator.index), _of_the_value(hash)
    __int__, __round__, __float__ = _of_the_value(int), _of_the_value(round), _of_the_value(float)
    __repr__, __format__ = _of_the_value(repr), _of_the_value(format)
    numerator, denominator = property(_of_the_value(int)), 1

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __neg__(self) -> Any:
        return 0 - self

    def __pos__(self) -> Any:
        return self

    def __invert__(self) -> Any:
        return -1 - self

    def __abs__(self) -> Any:
        return self if self >= 0 else -self

    def __divmod__(self, other: Any) -> Any:
        return self // other, self % other

    def __rdivmod__(self, other: Any) -> Any:
        return other // self, other % self


def plain(value: Any) -> Any:
    """The same value with each shadow in it replaced by its integer."""
    if type(value) in (list, tuple):
        return type(value)(map(plain, value))
    if type(value) is dict:
        return {key: plain(entry) for key, entry in value.items()}
    return value.value if type(value) is Shadow else value
