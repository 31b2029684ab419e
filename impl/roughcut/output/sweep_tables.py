"""The report's `sweep` as a table for each system."""

from collections.abc import Iterator

from .systems import Report, having
from .table import Cell, Share, Table

RULES = {"threshold": "threshold", "top_k": "top k", "mass": "cumulative mass"}


def sweep_tables(report: Report) -> Iterator[Table]:
    for name, system in having("sweep", report):
        sweep = system["sweep"]
        rows = [_row(f"{step['setting']:g}", step) for step in sweep["steps"]]
        title = f"By {RULES[sweep['by']]}" + (name and f", {name}")
        yield Table(
            [title, "decision", "worst F1", "best F1", "worst accuracy", "best accuracy"],
            [*rows, _row("most likely", sweep["most_likely"])],
            f"F1 is of {sweep['layer']}. The best is an oracle's, and is no system's result.",
        )


def _row(name: str, step: Report) -> list[Cell]:
    ends = [end for key in ("f1", "accuracy") for end in step[key] or (None, None)]
    return [name, *map(Share, [step["decision"], *ends])]
