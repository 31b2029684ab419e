"""Pk, WindowDiff, and F1 on boundaries and on segments, as a table."""

from collections.abc import Iterator

from .systems import Report
from .table import Cell, Share, Table, of_columns


def tables(report: Report) -> Iterator[Table]:
    """Systems side by side have these among their scores."""
    scores = headlines(report)
    note = "Lower is better for Pk and WindowDiff." * (len(scores) > 2)
    return of_columns(["Boundaries", "score"], [scores], note)


def headlines(system: Report) -> dict[str, Cell]:
    if not (section := system.get("boundaries")):
        return {}
    window, tolerance = section["window"], section["tolerance"]
    names = {"pk": f"Pk, window {window}", "window_diff": f"WindowDiff, window {window}"}
    names = names if window else {}
    names |= {"boundary_f1": f"boundary F1, tolerance {tolerance}", "segment_f1": "segment F1"}
    return {name: Share(section[key]) for key, name in names.items()}
