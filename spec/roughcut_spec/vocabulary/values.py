"""Words on single values: logic and choice."""

from fractions import Fraction
from typing import Any, TypeVar, cast

T = TypeVar("T")
Number = TypeVar("Number", int, Fraction)


class Symbolic:
    """An unknown value. The proofs package supplies those that are formulas."""

    __slots__ = ()
    may_be_none = False

    def word(self, name: str, *arguments: object) -> Any:
        """Build the formula for the word `name` applied to `arguments`."""
        raise NotImplementedError


def is_symbolic(*values: object) -> bool:
    """Whether any of the values is an unknown."""
    for value in values:  # noqa: SIM110 - a generator here would double the cost of every word.
        if isinstance(value, Symbolic):
            return True
    return False


def may_be_none(value: object) -> bool:
    return isinstance(value, Symbolic) and value.may_be_none


def formula(name: str, *arguments: object) -> Any:
    """Leave a word standing, because one of its arguments is unknown."""
    unknown = next(argument for argument in arguments if isinstance(argument, Symbolic))
    return unknown.word(name, *arguments)


def truth(condition: bool) -> bool:
    """Refuse a number or a container where a condition belongs: only plain values could cope."""
    if type(condition) is not bool and not isinstance(condition, Symbolic):
        raise TypeError(f"expected a condition, got {condition!r}")
    return condition


def all_of(*conditions: bool) -> bool:
    """Python's `and`, which cannot be given a symbolic meaning itself."""
    for condition in conditions:
        if type(condition) is not bool:
            return cast(bool, formula("and", *map(truth, conditions)))
    return False not in conditions


def negate(condition: bool) -> bool:
    """Python's `not`."""
    if type(condition) is bool:
        return not condition
    return cast(bool, formula("not", truth(condition)))


def any_of(*conditions: bool) -> bool:
    """Python's `or`."""
    return negate(all_of(*map(negate, conditions)))


def implies(premise: bool, conclusion: bool) -> bool:
    """True unless the premise holds and the conclusion does not."""
    if type(premise) is bool and type(conclusion) is bool:
        return conclusion or not premise
    return any_of(negate(premise), conclusion)


def if_else(condition: bool, then: T, otherwise: T) -> T:
    """Python's conditional expression, except that both values are computed."""
    if type(condition) is bool:
        return then if condition else otherwise
    chooser = next(filter(may_be_none, (then, otherwise)), truth(condition))
    return cast(T, cast(Symbolic, chooser).word("ite", condition, then, otherwise))


def smaller(left: Number, right: Number) -> Number:
    """Python's `min` of two numbers."""
    return if_else(left <= right, left, right)


def larger(left: Number, right: Number) -> Number:
    """Python's `max` of two numbers."""
    return if_else(left <= right, right, left)


def distance(left: Number, right: Number) -> Number:
    """Python's `abs(left - right)`."""
    return larger(left - right, right - left)
