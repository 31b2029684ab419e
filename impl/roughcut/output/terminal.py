"""A report as aligned plain text."""

import textwrap
from collections.abc import Iterator

from ..files.places import counted, printable
from .drawing import drawn
from .grids import GAP, Grid
from .plain_text import padded
from .system_tables import Report, one_unit_of
from .table import Table
from .tables import remarks, systems_of, tables, title

_INDENT = "  "


def as_terminal(report: Report, *, confusion: bool = False, width: int = 100) -> str:
    """Tables and drawings are folded to `width`. `confusion` asks for even a large matrix."""
    paragraphs = [
        [title(report)],
        *(lines for table in tables(report, confusion=confusion) for lines in _table(table, width)),
        *(lines for system in systems_of(report) for lines in _worst(system, width)),
        remarks(report),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if any(lines)) + "\n"


def _table(table: Table, width: int) -> Iterator[list[str]]:
    grid = Grid.of(table, indent=_INDENT)
    blocks = list(grid.blocks(width))
    for block in blocks:
        aligned = [
            [padded(cell, size, right=column.flush_right) for cell in column.cells]
            for column, size in zip(block, [column.width for column in block], strict=True)
        ]
        lines = [(" " * GAP).join(row).rstrip() for row in zip(*aligned, strict=True)]
        if block is blocks[-1]:
            lines += textwrap.wrap(
                grid.note, width, initial_indent=_INDENT, subsequent_indent=_INDENT
            )
        yield lines


def _worst(system: Report, width: int) -> Iterator[list[str]]:
    unit = one_unit_of(system)
    for rank, passage in enumerate(system.get("worst", {}).get("passages", []), 1):
        heading = (
            f"Worst {rank}, {passage['place']}: {passage['errors']:,} of "
            f"{counted(passage['length'], unit)} wrong, "
            f"MINERR {passage['minerr']:,}, reversed {passage['minerr_reversed']:,}"
        )
        lines = drawn(passage, unit=unit, width=width - len(_INDENT))
        yield [printable(heading), *(line and _INDENT + line for line in lines)]
