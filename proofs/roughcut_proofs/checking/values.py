"""Comparing what a function returned with what it should have."""

import math
import reprlib
from collections.abc import Iterator, Set
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from numbers import Integral, Rational, Real
from typing import Any

from roughcut import InputError

from .calls import Fault, Finding, are_equal
from .definitions import Returns
from .shadows import Shadow, is_whole, plain


def is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal | Shadow) and not isinstance(value, bool)


def unwrapped(value: Any) -> Any:
    """The number inside an array or a tensor that has no dimension; any other value as it is."""
    if getattr(value, "ndim", None) != 0 or not hasattr(value, "tolist") or is_number(value):
        return value
    return value[()] if is_number(value[()]) else value.tolist()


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
    if hasattr(number, "as_integer_ratio"):
        return Fraction(*number.as_integer_ratio())
    return Fraction(float(number))


def _is_nearest(rounded: Any, exact: Any) -> bool:
    """Whether no number of the first one's type is closer to the second."""
    if isinstance(rounded, Decimal):
        return bool(rounded == Decimal(exact.numerator) / exact.denominator)
    return bool(rounded == type(rounded)(float(exact)))


def is_finite(number: Any) -> bool:
    if isinstance(number, Decimal):
        return number.is_finite()
    return isinstance(number, Rational | Shadow) or math.isfinite(number)


def snapshot(value: Any) -> Any:
    """A result as it is now, since a later call may reuse it. Arrays become lists."""
    if type(value) in (list, tuple):
        return type(value)(map(snapshot, value))
    if type(value) is dict:
        return {key: snapshot(entry) for key, entry in value.items()}
    if type(value) is set:
        return set(value)
    return value.tolist() if hasattr(value, "tolist") else value


def differ(expected: Any, actual: Any, tolerance: float) -> bool:
    for kind in list, tuple:
        if isinstance(expected, kind) and isinstance(actual, kind):
            pairs = zip(expected, actual, strict=True)
            return len(expected) != len(actual) or any(differ(*pair, tolerance) for pair in pairs)
    if isinstance(expected, dict) and isinstance(actual, dict):
        return expected.keys() != actual.keys() or any(
            differ(entry, actual[key], tolerance) for key, entry in expected.items()
        )
    if not (is_number(expected) and is_number(actual)):
        if _has_no_equality(expected) and _has_no_equality(actual):
            kind_name = type(actual).__name__
            raise InputError(f"results of type {kind_name} cannot be compared; return their data")
        return is_number(expected) != is_number(actual) or not are_equal(expected, actual)
    if not (is_finite(expected) and is_finite(actual)):
        return _not_finite(expected) != _not_finite(actual)
    if tolerance:
        return exceeds(actual, expected, tolerance) or exceeds(expected, actual, tolerance)
    if exactly(actual) == exactly(expected):
        return False
    for rounded, closer in (actual, expected), (expected, actual):
        is_closer = isinstance(closer, Fraction) or (
            isinstance(closer, Decimal) and not isinstance(rounded, Decimal)
        )
        if is_closer and not isinstance(rounded, Rational | Shadow):
            return not _is_nearest(rounded, exactly(closer))
    return True


def _not_finite(number: Any) -> str:
    """One spelling of each infinity and of NaN, whatever the library."""
    if is_finite(number):
        return ""
    return "nan" if isinstance(number, Decimal) and number.is_nan() else repr(float(number))


def _has_no_equality(value: Any) -> bool:
    """Whether `==` asks only if it is the same object, as with a generator."""
    equality: object = type(value).__eq__
    return isinstance(value, Iterator) or (
        equality is object.__eq__ and not isinstance(value, Enum | None)
    )


def shown(value: Any) -> str:
    return str(value) if isinstance(value, Real | Decimal) else reprlib.repr(value)


def brief(score: Any) -> str:
    return shown(score) if isinstance(score, Rational) else f"{float(score):.6g}"


def has_type(value: Any, returns: Returns, tolerance: float) -> bool:
    match returns:
        case Returns.COUNT:
            if isinstance(value, Decimal):  # It counts exactly, as a float may not.
                return True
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
    if returns is Returns.LABELS and is_typed and has_type(expected, returns, tolerance):
        expected, actual = list(expected), list(actual)
    if is_typed and not differ(expected, actual, tolerance):
        return None
    values = {"expected": plain(expected), "actual": plain(actual)}
    is_inexact = is_number(actual) and not isinstance(actual, Rational | Shadow)
    hint = "; floats may need a tolerance" * (is_inexact and not tolerance)
    if is_typed:
        return Finding(Fault.WRONG_VALUE, f"it returned {shown(values['actual'])}{hint}", values)
    given = f"{reprlib.repr(values['actual'])}, of type {type(values['actual']).__name__}"
    return Finding(Fault.WRONG_TYPE, f"it returned {given}, for {returns.value}{hint}", values)
