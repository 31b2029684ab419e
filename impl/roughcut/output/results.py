"""The one table that compares systems: a row for each, ranked, with the headline figures."""

from collections.abc import Sequence
from itertools import combinations, groupby
from typing import NamedTuple

from ..core.messages import counted
from .interval_tables import TEST, bracketed, too_few_resamples
from .score_tables import RATIOS
from .systems import Report, layers_of, row_names, systems_of, unit_of
from .table import Cell, Table, percentage


class Figure(NamedTuple):
    value: float | None
    interval_text: str
    is_best: bool


class Row(NamedTuple):
    name: str
    figures: Sequence[Figure]
    beats: str
    """The numbers of the rows that are significantly worse, such as `2, 4-7`."""


class Results(NamedTuple):
    headings: Sequence[str]
    rows: Sequence[Row]
    note: str
    has_intervals: bool
    is_tested: bool

    def as_table(self) -> Table:
        """A system's intervals are on a line below its figures."""
        rows: list[list[Cell]] = []
        for number, row in enumerate(self.rows, 1):
            values = [percentage(figure.value) for figure in row.figures]
            rows.append([f"{number}. {row.name}", *values, *[row.beats] * self.is_tested])
            if self.has_intervals:
                rows.append([None, *(figure.interval_text for figure in row.figures)])
        return Table(["Results, %", *self.headings, *["beats"] * self.is_tested], rows, self.note)


class _Column(NamedTuple):
    heading: str
    values: Sequence[float | None]
    key: str = ""
    """Among the bootstrap's figures."""

    sign: int = 1
    """-1 if less is better, and 0 if neither is."""


def main_layer(report: Report) -> str | None:
    """The key of the layer that ranks systems: the first, or LAS for dependency parses."""
    names = [name for system in systems_of(report) for name in system.get("layers", {})]
    return "las" if "las" in names else next(iter(names), None)


def ranking(report: Report) -> list[int]:
    """The systems' indices, from the best F1 down. Ties keep their order."""
    scores = _f1_ends(report, 0) if _has_ranges(report) else _layer_column(report, "f1").values
    return sorted(range(len(scores)), key=lambda at: (scores[at] is None, -(scores[at] or 0)))


def results(report: Report) -> Results | None:
    """None unless there are several systems, with something to rank them by."""
    if "systems" not in report or not (main_layer(report) or _has_ranges(report)):
        return None
    columns, notes = _ranges(report) if _has_ranges(report) else _scores(report)
    bootstrap, order = report.get("bootstrap"), ranking(report)
    intervals = [each["figures"] for each in bootstrap["systems"]] if bootstrap else None
    beaten = _beaten(report, order)
    rows = [
        Row(
            row_names(report)[system],
            [_figure(column, system, intervals[system] if intervals else {}) for column in columns],
            _runs(beaten[system]) if beaten else "",
        )
        for system in order
    ]
    has_intervals = any(figure.interval_text for row in rows for figure in row.figures)
    if bootstrap and has_intervals:
        notes.append(
            f"In brackets are {bootstrap['level']:.0%} bootstrap intervals, from "
            f"{counted(bootstrap['resamples'], 'resample')} of "
            f"{counted(bootstrap['passages'], 'passage')}."
        )
    if bootstrap and beaten:
        notes.append(f"A system beats those whose F1 is lower at p < 0.05, by {TEST}.")
        notes += too_few_resamples(bootstrap)
    headings = [column.heading for column in columns]
    return Results(headings, rows, " ".join(notes), has_intervals, beaten is not None)


def layer_name(report: Report) -> str:
    """What the main layer is called in tables."""
    key = main_layer(report)
    system = next(each for each in systems_of(report) if key in each.get("layers", {}))
    return dict(zip(system["layers"], layers_of(system), strict=True))[key]


def _scores(report: Report) -> tuple[list[_Column], list[str]]:
    systems = systems_of(report)
    columns = [_layer_column(report, ratio) for ratio in RATIOS]
    notes = [f"Precision, recall and F1 are of {layer_name(report)}, and F1 ranks the systems."]
    if all("segmentation" in each and each.get("tokens") for each in systems):
        shares = [each["segmentation"]["minerrc"] / each["tokens"] for each in systems]
        columns.append(_Column("MINERRC", shares, "minerrc", sign=-1))
        notes.append(
            f"MINERRC is segmentation error over all {unit_of(systems[0])}: less is better."
        )
    elif all(each.get("tags") for each in systems):
        columns.append(_Column("accuracy", [each["tags"]["accuracy"] for each in systems]))
    elif all("mean" in each for each in systems):
        columns.append(_Column("mean F1", [each["mean"]["f1"] for each in systems]))
    elif None not in (rates := _layer_column(report, "aer").values):
        columns.append(_Column("AER", rates, sign=-1))
    return columns, notes


def _layer_column(report: Report, ratio: str) -> _Column:
    layer = main_layer(report)
    values = [each.get("layers", {}).get(layer, {}).get(ratio) for each in systems_of(report)]
    return _Column(RATIOS.get(ratio, ratio), values, f"{layer}.{ratio}")


def _has_ranges(report: Report) -> bool:
    """Whether some system is ambiguous, and so has no single score."""
    return any("potential" in each and not each.get("layers") for each in systems_of(report))


def _f1_ends(report: Report, end: int) -> list[float | None]:
    """Each system's worst F1 (`end` 0) or its best (1). One with no range has just its F1."""
    ranges = (system.get("potential", {}).get("f1") for system in systems_of(report))
    scores = _layer_column(report, "f1").values
    return [ends[end] if ends else f1 for ends, f1 in zip(ranges, scores, strict=True)]


def _ranges(report: Report) -> tuple[list[_Column], list[str]]:
    sections = [each.get("potential", {}) for each in systems_of(report)]
    columns = [
        _Column("decision", [each.get("decision", 1.0) for each in sections], sign=0),
        _Column("worst F1", _f1_ends(report, 0)),
        _Column("best F1", _f1_ends(report, 1), sign=0),
    ]
    notes = ["F1 depends on how the ambiguity is resolved, and the worst ranks the systems."]
    if not all(each.get("exact", True) for each in sections):
        notes.append("The solver gave up on some constraints, so some of these are only bounds.")
    return columns, notes


def _figure(column: _Column, system: int, intervals: Report) -> Figure:
    value, sign = column.values[system], column.sign
    best = max((sign * each for each in column.values if each is not None), default=None)
    is_best = bool(sign) and value is not None and sign * value == best
    interval = intervals.get(column.key)
    return Figure(value, bracketed(interval) if interval else "", is_best)


def _beaten(report: Report, order: Sequence[int]) -> dict[int, list[int]] | None:
    """For each system, the numbers of the rows that it beats. None if F1 was not tested."""
    key, pairs = f"{main_layer(report)}.f1", report.get("bootstrap", {}).get("differences", [])
    tests = [pair.get("tests", {}).get(key) for pair in pairs]
    if not any(tests):
        return None
    beaten: dict[int, list[int]] = {system: [] for system in order}
    for pair, test in zip(combinations(range(len(order)), 2), tests, strict=True):
        if test and test["p_holm"] < 0.05:
            winner, loser = sorted(pair, key=order.index)
            beaten[winner].append(order.index(loser) + 1)
    return beaten


def _runs(numbers: Sequence[int]) -> str:
    """
    >>> _runs([2, 4, 5, 6, 8, 9]), _runs([])
    ('2, 4-6, 8, 9', 'none')
    """
    parts = []
    for _, group in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0]):
        run = [str(number) for _, number in group]
        parts += [f"{run[0]}-{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts) or "none"
