"""A report as aligned plain text."""

from collections.abc import Iterator

from ..core.messages import counted, printable
from .drawing import drawn
from .layouts import INDENT, as_text
from .report_tables import tables
from .results import results
from .systems import Report, having, one_unit_of, remarks, title, titled


def as_terminal(report: Report, *, confusion: bool = False, width: int = 100) -> str:
    """Tables and drawings are folded to `width`. `confusion` asks for even a large matrix."""
    ranked = results(report)
    paragraphs = [
        title(report),
        [as_text(ranked.as_table(), width)] if ranked else [],
        *([as_text(table, width)] for table in tables(report, confusion=confusion)),
        *_worst_passages(report, width),
        remarks(report),
    ]
    return "\n\n".join("\n".join(lines) for lines in paragraphs if any(lines)) + "\n"


def _worst_passages(report: Report, width: int) -> Iterator[list[str]]:
    for name, system in having("worst", report):
        unit = one_unit_of(system)
        for rank, passage in enumerate(system["worst"]["passages"], 1):
            heading = printable(f"{titled(f'Worst passage {rank}', name)}: {passage['place']}")
            figures = printable(
                f"{passage['errors']:,} of {counted(passage['length'], unit)} wrongly labelled, "
                f"MINERR {passage['minerr']:,}, reversed {passage['minerr_reversed']:,}"
            )
            lines = [figures, *drawn(passage, unit=unit, width=width - len(INDENT))]
            yield [heading, *(line and INDENT + line for line in lines)]
