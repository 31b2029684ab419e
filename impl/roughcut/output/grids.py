"""A table's cells as text, in blocks that fit a page."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rich.cells import cell_len

from ..core.messages import printable
from .plain_text import shortened
from .table import Cell, Share, Table

UNDEFINED = "n/a"
LONGEST_NAME = 48
LONGEST_ENTRY = 100
GAP = 2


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
    if cell is None:
        return ""
    if isinstance(cell, Share):
        return UNDEFINED if cell.value is None else f"{percentage(cell.value)}%"
    if isinstance(cell, str):
        return printable(cell)
    return f"{cell:,}" if isinstance(cell, int) else f"{cell:,.4f}"


class Column(NamedTuple):
    cells: Sequence[str]
    """The heading comes first."""

    flush_right: bool
    width: int


class Grid(NamedTuple):
    columns: Sequence[Column]
    note: str

    @classmethod
    def of(cls, table: Table, *, indent: str = "") -> "Grid":
        rows = [table.heading, *table.rows]
        laid_out, cut = [], False
        for index in range(max(map(len, rows))):
            cells = [row[index] if index < len(row) else None for row in rows]
            whole = [cell_text(cell) for cell in cells]
            longest = LONGEST_ENTRY if index else LONGEST_NAME
            texts = [shortened(text, longest) for text in whole]
            texts[0] = shortened(whole[0], LONGEST_NAME)
            cut |= texts != whole
            if index == 0:
                texts[1:] = [indent + text for text in texts[1:]]
            flush_right = index > 0 and any(map(is_figure, cells[1:]))
            laid_out.append(Column(texts, flush_right, max(map(cell_len, texts))))
        warning = "Long names are cut in the middle; JSON and CSV hold them whole." if cut else ""
        return cls(laid_out, f"{printable(table.note)} {warning}".strip())

    def blocks(self, width: int) -> Iterator[list[Column]]:
        """As many columns at a time as fit, each time after the one that names the rows."""
        names, *others = self.columns
        block, used = [names], names.width
        for column in others:
            if len(block) > 1 and used + GAP + column.width > width:
                yield block
                block, used = [names], names.width
            block.append(column)
            used += GAP + column.width
        yield block


def is_figure(cell: Cell) -> bool:
    if isinstance(cell, str):
        return cell == UNDEFINED or cell.lstrip("[+-")[:1].isdigit()
    return cell is not None
