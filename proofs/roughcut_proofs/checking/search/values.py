"""Comparing what a function returned with what it should have."""

import math
import reprlib
from collections import Counter
from collections.abc import Iterator, Set
from decimal import Decimal
from enum import Enum
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from roughcut import InputError
from roughcut_spec import Row, Segmentation, Subset

from .calls import Fault, Finding, are_equal
from .shadows import is_whole

ROUNDING = 1e-9
"""Unless a tolerance is given, a float equals a number that is this near, relatively."""
CANCELLATION = 1e-13
"""Or this near in all: `1 - share` keeps the absolute error of `share`, however small it is."""

_REPR = reprlib.Repr()
_REPR.maxlist = _REPR.maxtuple = _REPR.maxdict = _REPR.maxset = 12
_REPR.maxother = _REPR.maxstring = 200


def is_number(value: Any) -> bool:
    return isinstance(value, Real | Decimal) and not isinstance(value, bool)


def is_float(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, Rational)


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
    return isinstance(number, Rational) or math.isfinite(number)


def snapshot(value: Any) -> Any:
    """A result as it is now, since a later call may reuse it. Arrays and rows become lists."""
    match value:
        case int() | str():
            return value
        case list() | Row():
            return list(map(snapshot, value))
        case tuple():
            return tuple(map(snapshot, value))
        case dict():
            entries = {key: snapshot(entry) for key, entry in value.items()}
            return Counter(entries) if isinstance(value, Counter) else entries
        case set() | Subset():
            return set(value)
        case Segmentation():
            return list(value.cuts)
    return value.tolist() if getattr(value, "ndim", 0) else unwrapped(value)


def differ(expected: Any, actual: Any, tolerance: float | None) -> bool:
    """A tolerance of None allows for rounding, and one of 0 only for the nearest float."""
    if type(expected) is type(actual) and type(actual) in (int, str) and not tolerance:
        return bool(expected != actual)
    for kind in list, tuple:
        if isinstance(expected, kind) and isinstance(actual, kind):
            pairs = zip(expected, actual, strict=True)
            return len(expected) != len(actual) or any(differ(*pair, tolerance) for pair in pairs)
    if isinstance(expected, dict) and isinstance(actual, dict):
        are_counters = isinstance(expected, Counter) and isinstance(actual, Counter)
        return (expected.keys() != actual.keys() and not are_counters) or any(
            differ(expected[key], actual[key], tolerance) for key in {**expected, **actual}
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
    is_exact = all(isinstance(each, Rational) for each in (expected, actual))
    if tolerance is None and not is_exact:
        gap, scale = abs(exactly(actual) - exactly(expected)), abs(exactly(expected))
        if gap <= CANCELLATION or gap <= scale * Fraction(ROUNDING):
            return False
    for rounded, closer in (actual, expected), (expected, actual):
        is_closer = isinstance(closer, Fraction) or (
            isinstance(closer, Decimal) and not isinstance(rounded, Decimal)
        )
        if is_closer and not isinstance(rounded, Rational):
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
    return str(value) if isinstance(value, Real | Decimal) else _REPR.repr(value)


def brief(score: Any) -> str:
    return shown(score) if isinstance(score, Rational) else f"{float(score):.6g}"


def mismatch(expected: Any, actual: Any) -> Finding:
    """The finding for two results that differ. None is a value of any ratio, but of no count."""
    if _sort_of(expected) != _sort_of(actual) or (actual is None and type(expected) is int):
        return wrong_type(expected, actual, _sort_of(expected))
    values = {"expected": expected, "actual": actual}
    return Finding(Fault.WRONG_VALUE, f"it returned {shown(actual)}", values)


def wrong_type(expected: Any, actual: Any, wanted: str) -> Finding:
    detail = f"it returned {shown(actual)}, of type {type(actual).__name__}, for {wanted}"
    return Finding(Fault.WRONG_TYPE, detail, {"expected": expected, "actual": actual})


def _sort_of(value: Any) -> str:
    if value is None or is_number(value):
        return "a number"
    sorts = {Set: "a set", dict: "a dict"}
    names = (name for sort, name in sorts.items() if isinstance(value, sort))
    return next(names, f"a {type(value).__name__}")
