"""Many columns of counts in one integer for each passage, so that one sum serves them all."""

from collections.abc import Sequence
from itertools import accumulate


class Packed:
    def __init__(self, columns: Sequence[Sequence[int]]) -> None:
        # A field is wide enough for its largest count to be drawn every time, so none carries.
        widths = [(max(column, default=0) * len(column)).bit_length() for column in columns]
        self._fields = list(zip(accumulate(widths, initial=0), widths, strict=False))
        self.rows = [
            sum(count << shift for count, (shift, _) in zip(counts, self._fields, strict=True))
            for counts in zip(*columns, strict=True)
        ]

    def unpacked(self, total: int) -> list[int]:
        """Each column's part of a sum of as many rows as there are, or fewer."""
        return [(total >> shift) & ((1 << width) - 1) for shift, width in self._fields]
