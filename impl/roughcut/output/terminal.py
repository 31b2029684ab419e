"""A report as aligned plain text."""

import textwrap
from collections.abc import Iterator

from ..core.messages import counted, printable
from .drawing import drawn
from .grids import GAP, Grid
from .plain_text import padded
from .report_tables import tables
from .results import results
from .systems import Report, having, one_unit_of, remarks, title, titled
from .table import Table

_INDENT = "  "


def as_terminal(report: Report, *, confusion: bool = False, width: int = 100) -> str:
    """Tables and drawings are folded to `width`. `confusion` asks for even a large matrix."""
    ranked = results(report)
    paragraphs = [
        title(report),
        *(_table(ranked.as_table(), width) if ranked else ()),
        *(lines for table in tables(report, confusion=confusion) for lines in _table(table, width)),
        *_worst_passages(report, width),
        remarks(report),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if any(lines)) + "\n"


def _table(table: Table, width: int) -> Iterator[list[str]]:
    grid = Grid.of(table, indent=_INDENT)
    blocks = list(grid.blocks(width))
    for block in blocks:
        aligned = [
            [padded(cell, column.width, right=column.flush_right) for cell in column.cells]
            for column in block
        ]
        lines = [(" " * GAP).join(row).rstrip() for row in zip(*aligned, strict=True)]
        if block is blocks[-1]:
            lines += textwrap.wrap(
                grid.note, width, initial_indent=_INDENT, subsequent_indent=_INDENT
            )
        yield lines


def _worst_passages(report: Report, width: int) -> Iterator[list[str]]:
    for name, system in having("worst", report):
        unit = one_unit_of(system)
        for rank, passage in enumerate(system["worst"]["passages"], 1):
            heading = printable(f"{titled(f'Worst passage {rank}', name)}: {passage['place']}")
            figures = printable(
                f"{passage['errors']:,} of {counted(passage['length'], unit)} wrongly labelled, "
                f"MINERR {passage['minerr']:,}, reversed {passage['minerr_reversed']:,}"
            )
            lines = [figures, *drawn(passage, unit=unit, width=width - len(_INDENT))]
            yield [heading, *(line and _INDENT + line for line in lines)]
