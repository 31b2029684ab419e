"""A table of figures, before it is laid out for any medium."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias


class Share(NamedTuple):
    """A ratio from 0 to 1, shown as a percentage. None has nothing to divide by."""

    value: float | None


Cell: TypeAlias = str | int | float | Share | None
"""A string may be a user's own text. None is an empty cell."""


@dataclass(frozen=True)
class Table:
    heading: Sequence[str]
    """The first is the table's title, and heads the column that names the rows."""

    rows: Sequence[Sequence[Cell]]
    note: str = ""
