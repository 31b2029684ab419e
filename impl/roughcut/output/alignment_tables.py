"""The report's `alignment` as tables."""

from collections.abc import Mapping
from typing import Any

from ..core.messages import counted
from .table import Cell, Share, Table

_MEASURES = {"MINERR": "minerr", "MINERR reversed": "minerr_reversed", "MINERRC": "minerrc"}


def tables(report: Mapping[str, Any]) -> list[Table]:
    section = report.get("alignment")
    if section is None:
        return []
    # Dependencies have tokens and sentences among their layers, and MINERR is the tokenisation's.
    is_shown = "tokens" in section and "sentences" not in report.get("layers", {})
    return [*(_tokenisation(section) if is_shown else []), _differences(section)]


def headlines(report: Mapping[str, Any]) -> dict[str, Cell]:
    if "alignment" not in report:
        return {}
    sides = report["alignment"]["unaligned"].values()
    return {"Unaligned characters": sum(side["characters"] for side in sides)}


def _tokenisation(section: Mapping[str, Any]) -> list[Table]:
    def row(name: str) -> list[Cell]:
        ratios = (Share(section[name][each]) for each in ("precision", "recall", "f1"))
        return [name, *(section[name][each] for each in ("tp", "fp", "fn")), *ratios]

    heading = ["Tokenisation", "TP", "FP", "FN", "precision", "recall", "F1"]
    errors: list[list[Cell]] = [[name, section[key]] for name, key in _MEASURES.items()]
    return [
        Table(heading, [row("tokens"), row("sentences")]),
        Table(["Tokenisation error", "characters"], errors),
    ]


def _differences(section: Mapping[str, Any]) -> Table:
    kinds = {
        "only in the reference": section["unaligned"]["reference"],
        "only in the prediction": section["unaligned"]["prediction"],
        "spelt otherwise": section["altered"],
    }
    if section["unsearched"]["count"]:
        kinds["not searched"] = section["unsearched"]
    rows: list[list[Cell]] = [
        [
            name,
            each["count"],
            each["characters"],
            each["first"][0]["place"] if each["first"] else None,
        ]
        for name, each in kinds.items()
    ]
    note = f"Alignment: {section['method']}."
    if section["joined"]:
        ends = counted(section["joined"], "sentence end")
        note += f" Predicted spans cross {ends} of the reference, where no cut is made."
    return Table(["Text", "places", "characters", "first"], rows, note)
