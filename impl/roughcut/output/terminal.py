r"""A report as aligned plain text.

`as_terminal(report.to_dict())` gives it.

In a drawing, each column is a stretch that neither side cuts, headed by its offset from 0. `|` is
a cut, and `^` marks a wrong label.

- `n/a` is a ratio with nothing to divide by. `not computed` is an ordered MINERRC past its size
  limit.
- Percentages have two decimals, and more where rounding would give a false 0 or 100.
- Control characters are spelt out, as in `\x1b`, and so are invisible ones in a label.
- After their results table, several predictions go side by side, named without the folder that
  they share. If a name is still longer than 21 columns, the systems are numbered.

The tables are kept short. JSON and CSV hold what they leave out.

- Types of a layer: the 30 commonest; the averages cover all
- Layers: more than 4 share one table, without their types
- Confusion matrix: shown for one system with up to 8 labels; `--confusion` shows the 50 commonest,
  for each system
- Labels: 48 columns, cut in the middle
- Width: the terminal's, or 100 in a file or pipe; a wider table continues below
- Drawings: 32 columns of text a stretch; a long passage keeps the stretches that differ and their
  neighbours, in up to 3 folds
"""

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
