"""A table as aligned text, LaTeX, HTML or Markdown."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest

from rich.cells import cell_len

from ..core.messages import printable
from .latex_text import escaped
from .plain_text import padded, shortened
from .table import UNDEFINED, Cell, Table, cell_text

INDENT = GAP = "  "
LONGEST_NAME = 48
LONGEST_ENTRY = 100


class Grid:
    """A table's cells as text, with the long ones cut short."""

    def __init__(self, table: Table, indent: str = "") -> None:
        whole, cells = [], list(zip_longest(table.heading, *table.rows))
        self.rows: list[list[str]] = []
        for number, row in enumerate(zip(*cells, strict=True)):
            whole.append(texts := list(map(cell_text, row)))
            limits = [LONGEST_NAME, *[LONGEST_ENTRY if number else LONGEST_NAME] * len(texts)]
            self.rows.append(list(map(shortened, texts, limits)))
        cut = "Long names are cut in the middle; JSON and CSV hold them whole."
        self.note = f"{printable(table.note)} {cut * (self.rows != whole)}".strip()
        for texts in self.rows[1:]:
            texts[0] = indent + texts[0]
        self.widths = [max(map(cell_len, column)) for column in zip(*self.rows, strict=True)]
        self.flush_right = [False, *(any(map(_is_figure, column[1:])) for column in cells[1:])]

    def blocks(self, width: int) -> Iterator[list[int]]:
        """As many columns at a time as fit, each time after the one that names the rows."""
        block = [0]
        for column in range(1, len(self.widths)):
            used = sum(self.widths[each] + len(GAP) for each in block)
            if len(block) > 1 and used + self.widths[column] > width:
                yield block
                block = [0]
            block.append(column)
        yield block


def _is_figure(cell: Cell) -> bool:
    if isinstance(cell, str):
        return cell == UNDEFINED or cell.lstrip("[+-")[:1].isdigit()
    return cell is not None


def as_text(table: Table, width: int = 100) -> str:
    """Columns that do not fit continue below."""

    def line(row: Sequence[str], block: Sequence[int]) -> str:
        cells = (padded(row[at], grid.widths[at], right=grid.flush_right[at]) for at in block)
        return GAP.join(cells).rstrip()

    grid = Grid(table, INDENT)
    blocks = ("\n".join(line(row, block) for row in grid.rows) for block in grid.blocks(width))
    note = textwrap.wrap(grid.note, width, initial_indent=INDENT, subsequent_indent=INDENT)
    return "\n".join(["\n\n".join(blocks), *note])


def as_tabulars(grid: Grid, width: int, height: int) -> Iterator[str]:
    """In parts of so many characters and rows, since a tabular breaks in neither direction."""
    for block in grid.blocks(width):
        heading, *rows = (latex_row(latex_words(row[at]) for at in block) for row in grid.rows)
        alignment = "".join("r" if grid.flush_right[at] else "l" for at in block)
        for start in range(0, len(rows), height):
            yield tabular(alignment, heading, rows[start : start + height])


def tabular(alignment: str, heading: str, rows: Sequence[str]) -> str:
    body = [r"\toprule", heading, r"\midrule", *rows, r"\bottomrule"]
    return "\n".join([rf"\begin{{tabular}}{{{alignment}}}", *body, r"\end{tabular}"])


def latex_row(cells: Iterable[str]) -> str:
    row = " & ".join(cells)
    # The \\ that ends the row above would take a star for its own.
    return ("{}" if row.lstrip().startswith("*") else "") + row + r" \\"


def latex_words(text: str) -> str:
    """Escaped, and with no dash made out of two hyphens."""
    return re.sub(r"-(?=-)", "-{}", escaped(text))


def as_html(table: Table) -> str:
    from html import escape

    grid, rows = Grid(table), []
    for number, texts in enumerate(grid.rows):
        tag = "td" if number else "th"
        cells = (
            f'<{tag} style="text-align: {"right" if is_right else "left"}">{escape(text)}</{tag}>'
            for is_right, text in zip(grid.flush_right, texts, strict=True)
        )
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return f"<table>{''.join(rows)}</table><p><small>{escape(grid.note)}</small></p>"


def as_markdown(table: Table) -> str:
    """Its cells are Markdown too, and none is cut short."""
    columns = zip(table.heading, *table.rows, strict=True)
    rule = ["--:" if all(map(_is_figure, filter(None, own))) else "---" for _, *own in columns]
    rows = [table.heading, rule, *table.rows]
    texts = ([cell_text(cell).replace("|", r"\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in texts)
