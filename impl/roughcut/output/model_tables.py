"""Means over topics or items, and figures against a rough reference."""

from collections.abc import Iterator

from ..core.messages import counted
from .system_tables import RATIOS
from .systems import Report
from .table import Cell, Share, Table

MOST_LISTED = 60

_AVERAGED = RATIOS | {"jaccard": "Jaccard"}


def tables(report: Report) -> list[Table]:
    return [*_rough(report), *([_mean(report["mean"])] if "mean" in report else [])]


def headlines(report: Report) -> dict[str, Cell]:
    figures: dict[str, Cell] = {
        f"{name} AER": Share(layer["aer"]) for name, layer in _rough_layers(report).items()
    }
    if mean := report.get("mean"):
        figures |= {f"mean {name}": Share(mean[key]) for key, name in _AVERAGED.items()}
    return figures


def _rough_layers(report: Report) -> dict[str, Report]:
    return {name: layer for name, layer in report.get("layers", {}).items() if "possible" in layer}


def _rough(report: Report) -> Iterator[Table]:
    layers = _rough_layers(report)
    rows: list[list[Cell]] = [
        [
            name,
            layer["tp"] + layer["fn"],
            layer["possible"],
            layer["tp"] + layer["accepted"] + layer["fp"],
            layer["tp"],
            layer["accepted"],
            Share(layer["aer"]),
        ]
        for name, layer in layers.items()
    ]
    note = (
        "Accepted predictions match a relation that is only possible. "
        "They count as right for precision, and not for recall."
    )
    if report.get("reward", {}).get("layer") in layers:
        note += " The reward leaves them out."
    if rows:
        heading = ["Rough reference", "sure", "only possible", "predicted", "TP", "accepted", "AER"]
        yield Table(heading, rows, note)


def _mean(mean: Report) -> Table:
    each, notes = mean.get("each", []), []
    if len(each) > MOST_LISTED:
        each = []
        notes.append(f"JSON lists each {mean['over']}.")
    if undefined := {key: count for key, count in mean["undefined_as_zero"].items() if count}:
        which = ", ".join(
            f"{_AVERAGED[key]} of {counted(count, mean['over'])}"
            for key, count in undefined.items()
        )
        notes.append(f"The mean counts what is undefined as 0: {which}.")

    def row(name: str, figures: Report) -> list[Cell]:
        counts = [figures.get(key) for key in ("tp", "fp", "fn") if each]
        return [name, *counts, *(Share(figures[key]) for key in _AVERAGED)]

    return Table(
        [f"By {mean['over']}", *(["TP", "FP", "FN"] if each else []), *_AVERAGED.values()],
        [
            *(row(figures["name"], figures) for figures in each),
            row(f"mean of {counted(mean['count'], mean['over'])}", mean),
        ],
        " ".join(notes),
    )
