"""The report's `alignment` as tables."""

from ..core.messages import counted
from .system_tables import SEGMENTATION, counts_and_ratios
from .systems import Report
from .table import Cell, Table


def tables(report: Report) -> list[Table]:
    section = report.get("alignment")
    if section is None:
        return []
    # Dependencies have tokens and sentences among their layers, and MINERR is the tokenisation's.
    is_shown = "tokens" in section and "sentences" not in report.get("layers", {})
    return [*(_tokenisation(section) if is_shown else []), _differences(section)]


def headlines(report: Report) -> dict[str, Cell]:
    if "alignment" not in report:
        return {}
    sides = report["alignment"]["unaligned"].values()
    return {"Unaligned characters": sum(side["characters"] for side in sides)}


def _tokenisation(section: Report) -> list[Table]:
    heading = ["Tokenisation", "TP", "FP", "FN", "precision", "recall", "F1"]
    errors = [[name, section[key]] for key, name in SEGMENTATION.items() if key in section]
    return [
        Table(heading, [counts_and_ratios(key, section[key]) for key in ("tokens", "sentences")]),
        Table(["Tokenisation error", "characters"], errors),
    ]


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
