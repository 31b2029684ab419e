"""A segmentation that is checked once, and the other forms that one may take."""

import reprlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, SupportsIndex, TypeAlias, final

from ..core.arguments import as_sequence, is_integer
from ..core.errors import InputError
from ..sweeps import first_fault
from .compiled import Int64Array, int64_array

_ONLY_INT = frozenset({int})


class HasCuts(Protocol):
    """A `Segmentation`, ours or the spec's."""

    @property
    def cuts(self) -> Iterable[SupportsIndex]: ...


SegmentationLike: TypeAlias = Iterable[SupportsIndex] | HasCuts


@final
@dataclass(frozen=True, init=False, repr=False)
class Segmentation:
    """Cut points that rise strictly from 0 to the number of tokens.

    It keeps a copy of its own, so the measures need not check it again. Any sequence, iterator or
    flat array of integers will do, and they may be of any size. Floats, booleans, sets and arrays
    with masked entries are refused.

    Source: Guilluy et al., Definition 1.

    >>> sentence = Segmentation([0, 3, 8])
    >>> sentence.cuts, sentence.size, sentence.length
    ((0, 3, 8), 2, 8)
    """

    cuts: tuple[int, ...]

    def __init__(self, cuts: SegmentationLike) -> None:
        object.__setattr__(self, "cuts", tuple(checked_cuts(getattr(cuts, "cuts", cuts), "cuts")))

    @property
    def size(self) -> int:
        """The number of segments."""
        return len(self.cuts) - 1

    @property
    def length(self) -> int:
        """The number of tokens."""
        return self.cuts[-1]

    @cached_property
    def _int64_cuts(self) -> Int64Array | None:
        return int64_array(self.cuts)

    def __reduce__(self) -> tuple[type["Segmentation"], tuple[tuple[int, ...]]]:
        # Leaves the cached array out, so that a pickle loads where numpy is missing.
        return Segmentation, (self.cuts,)

    def __repr__(self) -> str:
        return f"Segmentation({list(self.cuts)})"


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
