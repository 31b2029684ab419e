"""A table as aligned text, LaTeX, HTML or Markdown."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Sequence

from .grids import GAP, Column, Grid, cell_text, is_figure
from .latex_text import escaped
from .plain_text import padded
from .table import Table

INDENT = "  "


def as_text(table: Table, width: int = 100) -> str:
    """Columns that do not fit continue below."""
    grid = Grid.of(table, indent=INDENT)
    blocks = "\n\n".join("\n".join(_aligned(block)) for block in grid.blocks(width))
    note = textwrap.wrap(grid.note, width, initial_indent=INDENT, subsequent_indent=INDENT)
    return "\n".join([blocks, *note])


def _aligned(block: Sequence[Column]) -> Iterator[str]:
    for row in _rows(block):
        cells = zip(row, block, strict=True)
        texts = (padded(text, column.width, right=column.flush_right) for text, column in cells)
        yield (" " * GAP).join(texts).rstrip()


def as_tabulars(grid: Grid, width: int, height: int) -> Iterator[str]:
    """In parts of so many characters and rows, since a tabular breaks in neither direction."""
    for block in grid.blocks(width):
        heading, *rows = (latex_row(map(latex_words, row)) for row in _rows(block))
        alignment = "".join("r" if column.flush_right else "l" for column in block)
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

    grid = Grid.of(table)
    sides = ["right" if column.flush_right else "left" for column in grid.columns]
    rows = []
    for number, texts in enumerate(_rows(grid.columns)):
        tag = "td" if number else "th"
        cells = (
            f'<{tag} style="text-align: {side}">{escape(text)}</{tag}>'
            for side, text in zip(sides, texts, strict=True)
        )
        rows.append(f"<tr>{''.join(cells)}</tr>")
    return f"<table>{''.join(rows)}</table><p><small>{escape(grid.note)}</small></p>"


def as_markdown(table: Table) -> str:
    """Its cells are Markdown too, and none is cut short."""
    columns = zip(*table.rows, strict=True)
    rule = ["--:" if all(map(is_figure, filter(None, each))) else "---" for each in columns]
    rows = [table.heading, rule, *table.rows]
    texts = ([cell_text(cell).replace("|", r"\|") for cell in row] for row in rows)
    return "\n".join(f"| {' | '.join(row)} |" for row in texts)


def _rows(columns: Sequence[Column]) -> Iterator[tuple[str, ...]]:
    return zip(*(column.cells for column in columns), strict=True)
