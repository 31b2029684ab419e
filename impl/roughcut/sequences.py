"""Read an argument whose order matters, whichever container it came in."""

from collections.abc import Iterable, Mapping, Set
from typing import Any

from .errors import InputError


def as_sequence(values: Any, name: str, *, of: str) -> list[Any] | tuple[Any, ...]:
    """The entries of `values`, an array's as plain Python values. Errors call it `name`."""
    if type(values) is list or type(values) is tuple:
        return values
    # Sets and mappings have no order to rely on, and a string is likelier one value than many.
    if not isinstance(values, Iterable) or isinstance(
        values, (str, bytes, bytearray, Set, Mapping)
    ):
        raise InputError(f"{name} must be a sequence of {of}, not {type(values).__name__}")
    dimensions = getattr(values, "ndim", 1)
    if dimensions != 1:
        raise InputError(f"{name} has {dimensions} dimensions, but must have 1")
    # `tolist` would pass numpy's dates and durations off as integers.
    holds_times = getattr(getattr(values, "dtype", None), "kind", None) in ("m", "M")
    if hasattr(values, "tolist") and not holds_times:
        return list(values.tolist())
    return list(values)
