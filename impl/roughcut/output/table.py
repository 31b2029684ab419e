"""A table of figures, before it is laid out for any medium."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from ..core.messages import printable

UNDEFINED = "n/a"


class Share(NamedTuple):
    """A ratio from 0 to 1, shown as a percentage. None has nothing to divide by."""

    value: float | None


Cell: TypeAlias = str | int | float | Share | None
"""A string may be a user's own text. None is an empty cell."""


class Table(NamedTuple):
    heading: Sequence[str]
    """The first is the table's title, and heads the column that names the rows."""

    rows: Sequence[Sequence[Any]]
    note: str = ""


def listing(
    title: str,
    records: Iterable[tuple[str, Mapping[str, Any]]],
    headings: Mapping[str, str],
    *notes: str,
) -> Iterator[Table]:
    """A row for each named record of a report, and a column for each key that one of them has.

    A report's integers are counts, and its other numbers are ratios.
    """
    records = list(records)
    keys = [key for key in headings if any(key in record for _, record in records)]
    rows = [[name, *(_figure(record.get(key, "")) for key in keys)] for name, record in records]
    if keys:
        yield Table([title, *(headings[key] for key in keys)], rows, " ".join(filter(None, notes)))


def _figure(value: Any) -> Cell:
    return Share(value) if isinstance(value, float | None) else None if value == "" else value


def of_columns(
    heading: Sequence[str], columns: Sequence[Mapping[str, Cell]], *notes: str
) -> Iterator[Table]:
    """A table with a row for each name in some column, unless there is none."""
    if names := dict.fromkeys(name for column in columns for name in column):
        rows = [[name, *(each.get(name) for each in columns)] for name in names]
        yield Table(heading, rows, " ".join(filter(None, notes)))


def percentage(value: float | None, *, signed: bool = False) -> str:
    """Without the % sign. Rounding never turns a ratio into none or all.

    >>> [percentage(value) for value in (0, 0.00001, 0.41863, 0.99999, 1, None)]
    ['0.00', '0.001', '41.86', '99.999', '100.00', 'n/a']
    """
    if value is None:
        return UNDEFINED
    places = 2
    while 0 < abs(value) < 1 and round(100 * abs(value), places) in (0, 100) and places < 12:
        places += 1
    return f"{100 * value:{'+' if signed and value else ''}.{places}f}"


def cell_text(cell: Cell) -> str:
    if isinstance(cell, Share):
        return UNDEFINED if cell.value is None else f"{percentage(cell.value)}%"
    if isinstance(cell, str | None):
        return printable(cell or "")
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:,.4f}"
