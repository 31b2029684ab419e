"""A report as LaTeX tabulars that need no package, and use booktabs' rules if it is loaded."""

import re
from collections.abc import Iterator, Sequence

from .grids import Column, Grid
from .latex_text import escaped
from .systems import Report, remarks, title
from .table import Table
from .tables import tables

# About what fits the text block of the article class, since a tabular breaks in neither direction.
_PAGE_WIDTH = 84
_PAGE_ROWS = 40

_RULES = [rf"\providecommand{{\{rule}rule}}{{\hline}}" for rule in ("top", "mid", "bottom")]


def as_latex(report: Report, *, confusion: bool = False) -> str:
    """A fragment to `\\input`, in ASCII."""
    paragraphs = [
        "\n".join([r"\begingroup\footnotesize\raggedright\setlength{\tabcolsep}{4pt}", *_RULES]),
        *_paragraphs(*title(report)),
        *(part for table in tables(report, confusion=confusion) for part in _table(table)),
        *_paragraphs(*remarks(report)),
        r"\endgroup",
    ]
    return "\n\n".join(paragraphs) + "\n"


def _table(table: Table) -> Iterator[str]:
    grid = Grid.of(table)
    for block in grid.blocks(_PAGE_WIDTH):
        heading, *rows = map(_row, zip(*(column.cells for column in block), strict=True))
        for start in range(0, len(rows), _PAGE_ROWS):
            yield _tabular(block, heading, rows[start : start + _PAGE_ROWS])
    yield from _paragraphs(grid.note)


def _tabular(block: Sequence[Column], heading: str, rows: Sequence[str]) -> str:
    alignment = "".join("r" if column.flush_right else "l" for column in block)
    opening = [r"\medskip\noindent", rf"\begin{{tabular}}{{{alignment}}}"]
    body = [r"\toprule", heading, r"\midrule", *rows, r"\bottomrule"]
    return "\n".join([*opening, *body, r"\end{tabular}"])


def _row(cells: Sequence[str]) -> str:
    row = " & ".join(map(_text, cells))
    # The \\ that ends the row above would take a star for its own.
    return ("{}" if row.lstrip().startswith("*") else "") + row + r" \\"


def _paragraphs(*texts: str) -> list[str]:
    # A signature is one long word, so it may break after each of its fields.
    bar = escaped("|")
    broken = [_text(text).replace(bar, bar + r"\allowbreak{}") for text in texts if text]
    return [rf"\smallskip\noindent {text}" for text in broken]


def _text(text: str) -> str:
    """Escaped, and with no dash made out of two hyphens."""
    return re.sub(r"-(?=-)", "-{}", escaped(text))
