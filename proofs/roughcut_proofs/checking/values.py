"""Comparing what a function returned with what it should have."""

import math
import reprlib
from collections.abc import Set
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

from .calls import Fault, Finding, are_equal
from .definitions import Returns
from .shadows import Shadow, is_whole, plain


def is_number(value: Any) -> bool:
    return isinstance(value, Real | Shadow) and not isinstance(value, bool)


def exceeds(one: Any, other: Any, tolerance: float) -> bool:
    """Whether `one` is above `other` by more than the tolerance, taken as absolute or relative."""
    if not tolerance:
        return bool(one > other)
    numerator, denominator = Fraction(str(tolerance)).as_integer_ratio()
    if not (is_whole(one) and is_whole(other)):
        one, other = exactly(one), exactly(other)
    gap = denominator * (one - other)
    return bool(gap > numerator and gap > numerator * abs(one) and gap > numerator * abs(other))


def exactly(number: Any) -> Any:
    """A finite number of any library as one that Python's arithmetic does not round or wrap."""
    if is_whole(number):
        return number
    if isinstance(number, Rational):
        return Fraction(int(number.numerator), int(number.denominator))
    return Fraction(float(number))


def is_finite(number: Any) -> bool:
    return isinstance(number, Rational | Shadow) or math.isfinite(number)


def differ(expected: Any, actual: Any, tolerance: float) -> bool:
    if not (is_number(expected) and is_number(actual)):
        return is_number(expected) != is_number(actual) or not are_equal(expected, actual)
    if not (is_finite(expected) and is_finite(actual)):
        return repr(float(expected)) != repr(float(actual))
    if tolerance:
        return exceeds(actual, expected, tolerance) or exceeds(expected, actual, tolerance)
    if isinstance(actual, float) and isinstance(expected, Fraction):
        return actual != float(expected)  # No float is closer.
    return bool(exactly(actual) != exactly(expected))


def shown(value: Any) -> str:
    return str(value) if isinstance(value, Real) else reprlib.repr(value)


def has_type(value: Any, returns: Returns, tolerance: float) -> bool:
    match returns:
        case Returns.COUNT:
            return is_number(value) and (isinstance(value, Integral | Shadow) or tolerance > 0)
        case Returns.RATIO:
            return value is None or is_number(value)
        case Returns.SET:
            return isinstance(value, Set)
        case Returns.LABELS:
            return isinstance(value, list | tuple)
    return True


def compared(expected: Any, actual: Any, returns: Returns, tolerance: float) -> Finding | None:
    is_typed = has_type(actual, returns, tolerance)
    if is_typed and not differ(
        expected, list(actual) if returns is Returns.LABELS else actual, tolerance
    ):
        return None
    values = {"expected": plain(expected), "actual": plain(actual)}
    is_inexact = is_number(actual) and not isinstance(actual, Rational | Shadow)
    hint = "; floats may need a tolerance" * (is_inexact and not tolerance)
    if is_typed:
        return Finding(Fault.WRONG_VALUE, f"it returned {shown(values['actual'])}{hint}", values)
    given = f"{reprlib.repr(values['actual'])}, of type {type(values['actual']).__name__}"
    return Finding(Fault.WRONG_TYPE, f"it returned {given}, for {returns.value}{hint}", values)
