"""Check labels and number them, since the sweeps compare integers."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from ..core.arguments import as_sequence, unfit_as_key
from ..core.errors import InputError
from ..core.option_values import refusal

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
            number = numbers[label]
        except (KeyError, TypeError):
            if duty := unfit_as_key(label):
                raise refusal(f"{name}[{position}]", label, duty) from None
            number = numbers[label] = len(numbers)
        row.append(number)
    return row
