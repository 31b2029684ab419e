"""Exact division, and ratios that have no value when there is nothing to divide by."""

from collections.abc import Callable
from fractions import Fraction
from typing import Any, TypeVar, cast

from .requirements import note, only_if, unmet
from .values import Symbolic, all_of, formula, if_else, implies, is_symbolic, negate

T = TypeVar("T")


def _on_value(method: str) -> Callable[..., Any]:
    return lambda self, *others: getattr(value_of(self), method)(*others)


class Maybe(Symbolic):
    """An unknown that is None unless `has_value` holds, and can be compared and chosen as such."""

    __slots__ = ("has_value", "value")
    may_be_none = True

    def __init__(self, has_value: bool, value: Any) -> None:
        self.has_value, self.value = has_value, value

    def word(self, name: str, *arguments: Any) -> Any:
        if name != "ite":
            return formula(name, *map(value_of, arguments))
        condition, then, otherwise = arguments[0], *map(split, arguments[1:])
        return Maybe(*(if_else(condition, *pair) for pair in zip(then, otherwise, strict=True)))

    __add__, __sub__, __mul__ = map(_on_value, ("__add__", "__sub__", "__mul__"))
    __radd__, __rsub__, __rmul__ = map(_on_value, ("__radd__", "__rsub__", "__rmul__"))
    __lt__, __le__, __gt__, __ge__ = map(_on_value, ("__lt__", "__le__", "__gt__", "__ge__"))
    __neg__, __bool__ = map(_on_value, ("__neg__", "__bool__"))

    def __eq__(self, other: object) -> bool:
        has_value, value = split(other)
        return all_of(self.has_value == has_value, implies(has_value, self.value == value))

    def __ne__(self, other: object) -> bool:
        return negate(self == other)


def split(ratio: Any) -> tuple[bool, Any]:
    """Whether a ratio has a value, and which if it has."""
    if isinstance(ratio, Maybe):
        return ratio.has_value, ratio.value
    return (False, 0) if ratio is None else (True, ratio)


def value_of(ratio: T | None) -> T:
    """A ratio that is about to be used as a number."""
    if ratio is not None and not isinstance(ratio, Maybe):
        return ratio
    has_value, value = split(ratio)
    if unmet(has_value):
        raise TypeError("cannot compute with a ratio that has no value")
    return cast(T, value)


def quotient(numerator: int | Fraction, denominator: int | Fraction) -> Fraction:
    """Divide exactly. By zero, that is an error."""
    top, bottom = value_of(numerator), value_of(denominator)
    if is_symbolic(top, bottom):
        note(bottom != 0)
        return cast(Fraction, formula("/", top, bottom))
    return Fraction(top, bottom)


def ratio(numerator: int | Fraction, denominator: int | Fraction) -> Fraction | None:
    """Divide exactly, giving None when there is nothing to divide by.

    >>> ratio(2, 6), ratio(0, 0)
    (Fraction(1, 3), None)
    """
    top, bottom = value_of(numerator), value_of(denominator)
    if not is_symbolic(bottom):
        return quotient(top, bottom) if bottom else None
    return cast(Fraction, Maybe(bottom != 0, formula("/", top, bottom)))


def if_defined(compute: Callable[..., Fraction | None], *ratios: Any) -> Fraction | None:
    """`compute(*ratios)`, or None if one of the ratios is None.

    >>> if_defined(lambda share: 1 - share, ratio(1, 3)), if_defined(abs, ratio(1, 0))
    (Fraction(2, 3), None)
    """
    if any(each is None for each in ratios):
        return None
    if not any(isinstance(each, Maybe) for each in ratios):
        return compute(*ratios)
    conditions, values = zip(*map(split, ratios), strict=True)
    given = all_of(*conditions)
    has_value, value = split(only_if(given, compute, *values))
    unknown = value if is_symbolic(value) else if_else(given, value, value)
    return cast(Fraction, Maybe(all_of(given, has_value), unknown))
