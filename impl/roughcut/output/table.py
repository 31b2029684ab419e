"""A table of figures, before it is laid out for any medium."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, TypeAlias


class Share(NamedTuple):
    """A ratio from 0 to 1, shown as a percentage. None has nothing to divide by."""

    value: float | None


Cell: TypeAlias = str | int | float | Share | None
"""A string may be a user's own text. None is an empty cell."""


class Table(NamedTuple):
    heading: Sequence[str]
    """The first is the table's title, and heads the column that names the rows."""

    rows: Sequence[Sequence[Cell]]
    note: str = ""


def of_columns(
    heading: Sequence[str], columns: Sequence[Mapping[str, Cell]], note: str = ""
) -> Iterator[Table]:
    """A table with a row for each name in some column, unless there is none."""
    if names := dict.fromkeys(name for column in columns for name in column):
        yield Table(
            heading, [[name, *(each.get(name) for each in columns)] for name in names], note
        )
