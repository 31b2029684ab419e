"""The report's `alignment` as tables."""

from collections.abc import Iterator

from ..core.messages import counted
from .system_tables import counts_and_ratios, segmentation_counts
from .systems import Report
from .table import Cell, Table, of_columns


def tables(report: Report) -> Iterator[Table]:
    if section := report.get("alignment"):
        # Dependencies have tokens and sentences as layers, and MINERR is the tokenisation's.
        if "tokens" in section and "sentences" not in report.get("layers", {}):
            yield from _tokenisation(section)
        yield _differences(section)


def headlines(report: Report) -> dict[str, Cell]:
    if "alignment" not in report:
        return {}
    sides = report["alignment"]["unaligned"].values()
    return {"Unaligned characters": sum(side["characters"] for side in sides)}


def _tokenisation(section: Report) -> Iterator[Table]:
    heading = ["Tokenisation", "TP", "FP", "FN", "precision", "recall", "F1"]
    yield Table(heading, [counts_and_ratios(key, section[key]) for key in ("tokens", "sentences")])
    yield from of_columns(["Tokenisation error", "characters"], [segmentation_counts(section)])


def _differences(section: Report) -> Table:
    kinds = {
        "only in the reference": section["unaligned"]["reference"],
        "only in the prediction": section["unaligned"]["prediction"],
        "spelt otherwise": section["altered"],
    }
    if section["unsearched"]["count"]:
        kinds["not searched"] = section["unsearched"]
    rows: list[list[Cell]] = [
        [name, each["count"], each["characters"], *(one["place"] for one in each["first"][:1])]
        for name, each in kinds.items()
    ]
    note = f"Alignment: {section['method']}."
    if section["joined"]:
        ends = counted(section["joined"], "sentence end")
        note += f" Predicted spans cross {ends} of the reference, where no cut is made."
    return Table(["Text", "places", "characters", "first"], rows, note)
