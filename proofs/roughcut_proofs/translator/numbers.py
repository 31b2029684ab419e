"""Arithmetic. `/` and floats are exact ratios, and an infinity can only be added to or compared."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from roughcut_spec.vocabulary import if_else, larger

from ..kernel.formulas import BOOL, INT, REAL, Node
from ..kernel.terms import Term, term
from .logic import OPERATIONS, Value, both, chosen, distributed, either, opposite, sort_of
from .machine import machine, refuse
from .values import Label, Union

_NO_ARITHMETIC = "a label can only be compared with another, by == and !="


def number(value: Value) -> Any:
    """An integer or a ratio. True is 1."""
    if sort := sort_of(value):
        return if_else(value, 1, 0) if sort == BOOL else value
    if type(value) is Union:
        return machine().over(value, number)
    if value is None or type(value) is str:
        machine().fail("works on numbers", TypeError if value is None else None)
    refuse(_NO_ARITHMETIC if type(value) is Label else "a finite number is needed here", value)


def _operands(left: Value, right: Value) -> tuple[Any, Any]:
    """With None on the left, Python still asks the right, which may have an answer."""
    return (number(right), number(left)) if left is None else (number(left), number(right))


def integer(value: Value, /) -> Any:
    if type(value) is Union:
        return machine().over(value, integer)
    if value is None:  # That need be no error: a slice, for one, would take it.
        machine().fail("has an integer, and not None")
    found = number(value)
    return found if sort_of(found) == INT else refuse("an integer is needed here, not a ratio")


def is_number(value: Value) -> bool:
    return sort_of(value) is not None or type(value) is float


def of_float(value: float) -> Value:
    """The float 0.2 is read as it is written, as 1/5."""
    if value != value:
        refuse("return None in place of NaN")
    if abs(value) == float("inf"):
        return value
    machine().is_exact = False
    return Fraction(repr(value))


def within_64_bits(value: Any) -> Any:
    return both(-(2**63) <= value, value < 2**63)


def result(value: Any) -> Any:
    """Under numba, arithmetic is on 64 bits."""
    state = machine()
    if state.inputs_fit is not False:
        state.require(
            either(opposite(state.inputs_fit), within_64_bits(integer(value))), "fits 64 bits"
        )
    return value


def ratio(numerator: Any, denominator: Any) -> Any:
    machine().require(denominator != 0, "does not divide by zero", ZeroDivisionError)
    return OPERATIONS["/"](numerator, denominator)


def fraction(numerator: Any, denominator: Any) -> Any:
    if not machine().is_exact and REAL in (sort_of(numerator), sort_of(denominator)):
        refuse("an exact quotient takes no floats; write `/`")
    return ratio(numerator, denominator)


def floor_quotient(dividend: Any, divisor: Any) -> Any:
    dividend, divisor, state = integer(dividend), integer(divisor), machine()
    state.require(divisor != 0, "does not divide by zero", ZeroDivisionError)
    divide = OPERATIONS["div"]
    if state.least(divisor) >= 0:
        return divide(dividend, divisor)
    return chosen(0 < divisor, divide(dividend, divisor), divide(-dividend, -divisor))


def _true_quotient(left: Any, right: Any) -> Any:
    machine().is_exact = False
    return ratio(left, right)


def _power(base: Any, exponent: Any) -> Any:
    if type(exponent) is not int or not 0 <= exponent <= (8 if type(base) is Term else 1000):
        refuse("the exponent must be a small constant that is not negative")
    if exponent == 0:
        return 1 if sort_of(base) == INT else Fraction(1)
    return base if exponent == 1 else _power(base, exponent - 1) * base


_ARITHMETIC: dict[str, Callable[[Any, Any], Any]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": lambda left, right: distributed(operator.mul, left, right),
    "truediv": _true_quotient,
    "floordiv": floor_quotient,
    "mod": lambda left, right: left - right * floor_quotient(left, right),
    "pow": _power,
}
_ON_CONDITIONS: dict[str, Callable[[Any, Any], Any]] = {
    "and": both,
    "or": either,
    "xor": operator.ne,
}


def arithmetic(name: str, left: Value, right: Value) -> Value:
    if name in _ON_CONDITIONS and sort_of(left) == sort_of(right) == BOOL:
        return _ON_CONDITIONS[name](left, right)
    if name not in _ARITHMETIC:
        refuse("the operators on numbers are +, -, *, /, //, % and **")
    if name in ("add", "sub") and (type(left) is float) != (type(right) is float):
        number(right if type(left) is float else left)
        machine().is_exact = False  # The number becomes a float first, which it may overflow.
        return left if type(left) is float else _ARITHMETIC[name](0, right)
    value = _ARITHMETIC[name](*_operands(left, right))
    is_smaller = name == "mod" or (name == "floordiv" and machine().least(number(right)) >= 0)
    return value if is_smaller else result(value)


def negative(value: Value) -> Value:
    return -value if type(value) is float else result(-number(value))


def absolute(value: Value, /) -> Any:
    match given := number(value):
        case Term(node=Node("-", _, (left, right))):
            return result(larger(term(given.node), term(right) - term(left)))
    return result(larger(given, -given))


def as_ratio(value: Any) -> Any:
    return value if sort_of(value) == REAL else OPERATIONS["to_real"](value)


def ordered(compare: Callable[[Any, Any], Any], left: Value, right: Value) -> Any:
    if float in (type(left), type(right)):  # Any finite number lies as 0 does to an infinity.
        left, right = (e if type(e) is float else (number(e), 0)[1] for e in (left, right))
        return compare(left, right)
    return compare(*_operands(left, right))
