"""Check labels and number them, since the sweeps compare integers."""

import reprlib
from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from ..core.arguments import as_sequence
from ..core.errors import InputError

Label = TypeVar("Label", bound=Hashable)


def numbered(
    labels: Iterable[Label], name: str, *, cuts: Sequence[int], numbers: dict[Label, int]
) -> list[int]:
    """One number for each segment of `cuts`. A label not yet in `numbers` takes the next one."""
    entries = as_sequence(labels, name, of="labels")
    if len(entries) != len(cuts) - 1:
        raise InputError(
            f"{name} has length {len(entries)}, but must have one label for each segment: "
            f"{len(cuts) - 1}"
        )
    row = []
    for position, label in enumerate(entries):
        try:
            number = numbers.get(label)
        except TypeError:
            raise _refusal(name, position, label, "be hashable") from None
        if number is None:
            # A dictionary would match NaN by identity, and the result would depend on it.
            if not _equals_itself(label):
                raise _refusal(name, position, label, "be equal to itself")
            number = numbers[label] = len(numbers)
        row.append(number)
    return row


def _equals_itself(label: object) -> bool:
    try:
        return bool(label == label)
    except TypeError:  # pandas' missing value is neither equal nor unequal.
        return False


def _refusal(name: str, position: int, label: object, duty: str) -> InputError:
    return InputError(f"{name}[{position}] is {reprlib.repr(label)}, but a label must {duty}")
