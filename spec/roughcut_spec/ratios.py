"""Ratios, which have no value when there is nothing to divide by."""

from fractions import Fraction

from .definitions import definition


@definition
def share(part: int | Fraction, whole: int | Fraction) -> Fraction | None:
    """Divide exactly, or give None.

    >>> share(2, 6), share(0, 0)
    (Fraction(1, 3), None)
    """
    return Fraction(part, whole) if whole != 0 else None
