"""Span errors by kind, and partial credit as in SemEval 2013."""

from collections.abc import Iterator

from .system_tables import RATIOS
from .systems import Report, having, short_names, systems_of
from .table import Cell, Share, Table, of_columns

KINDS = {
    "missed": "missed",
    "spurious": "spurious",
    "wrong_boundary": "wrong boundary",
    "wrong_type": "wrong type",
    "wrong_both": "both wrong",
}
_OUTCOMES = ("correct", "incorrect", "partial", "missed", "spurious")

SPLIT_CAVEAT = (
    "A missed span counts as segmentation and a spurious one as labelling, "
    "so predicting less looks like labelling better."
)


def span_error_tables(report: Report) -> Iterator[Table]:
    names = short_names(report) if "systems" in report else ["count"]
    sections = (system.get("span_errors", {}) for system in systems_of(report))
    columns = [{name: each[key] for key, name in KINDS.items() if each} for each in sections]
    return of_columns(["Span errors", *names], columns)


def semeval_tables(report: Report) -> Iterator[Table]:
    sections = {name: system["semeval"] for name, system in having("semeval", report)}
    if "systems" in report and sections:
        modes = list(next(iter(sections.values())))
        rows: list[list[Cell]] = [
            [name, *(Share(section[mode]["f1"]) for mode in modes)]
            for name, section in sections.items()
        ]
        yield Table(["SemEval 2013 F1", *modes], rows)
    elif sections:
        rows = [
            [mode, *(each[key] for key in _OUTCOMES), *(Share(each[key]) for key in RATIOS)]
            for mode, each in report["semeval"].items()
        ]
        yield Table(["SemEval 2013", *_OUTCOMES, *RATIOS.values()], rows)
