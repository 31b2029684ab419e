"""Check cut points, and say where they go wrong."""

import reprlib
from collections.abc import Sequence

from ..core.arguments import as_sequence, is_integer
from ..core.errors import InputError
from ..sweeps import first_fault

_ONLY_INT = frozenset({int})


def checked_cuts(values: object, name: str) -> Sequence[int]:
    """`values` as Python integers that rise strictly from 0. Errors call it `name`."""
    cuts = integer_cuts(values, name)
    if len(cuts) < 2:
        raise InputError(f"{name} needs 0 and the number of tokens at least, but is {list(cuts)}")
    position = first_fault(cuts)
    if position == 0:
        raise InputError(f"{name}[0] is {cuts[0]}, but must be 0")
    if position < len(cuts):
        raise InputError(
            f"{name}[{position}] is {cuts[position]}, but must be greater than the cut before it, "
            f"{cuts[position - 1]}"
        )
    return cuts


def integer_cuts(values: object, name: str) -> Sequence[int]:
    """`values` as Python integers, which cannot wrap around as numpy's do."""
    entries = as_sequence(values, name, of="cuts")
    if _ONLY_INT.issuperset(map(type, entries)):
        return entries
    for position, entry in enumerate(entries):
        if not is_integer(entry):
            raise InputError(f"{name}[{position}] is {reprlib.repr(entry)}, but must be an integer")
    return [int(entry) for entry in entries]
