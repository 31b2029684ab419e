"""A report as tables, for one system or several side by side."""

from collections.abc import Iterator

from . import potential_tables, score_tables
from .error_tables import alignment_tables, confusion_tables, error_tables
from .interval_tables import interval_tables
from .systems import Report, short_names
from .table import Table, of_columns


def tables(report: Report, *, confusion: bool = False) -> Iterator[Table]:
    """All but the table of results."""
    if "systems" in report:
        yield from score_tables.semeval_by_system(report)
        yield from error_tables(report)
        scores = [
            score_tables.headlines(system) | potential_tables.headlines(system)
            for system in report["systems"]
        ]
        yield from of_columns(["Scores", *short_names(report)], scores)
        yield from score_tables.f1_by_type(report)
    else:
        yield from error_tables(report)
        yield from score_tables.tables_of_one(report)
    yield from potential_tables.tables(report)
    yield from alignment_tables(report)
    yield from interval_tables(report)
    yield from score_tables.distances(report)
    yield from confusion_tables(report, asked=confusion)
