"""A report as tables and remarks, for one system or several side by side."""

from collections.abc import Callable, Iterator, Sequence
from importlib import import_module
from importlib.util import find_spec

from ..files.places import counted, printable
from .interval_tables import interval_tables
from .system_tables import (
    ERRORS,
    RATIOS,
    SEGMENTATION,
    Report,
    confusion_tables,
    distance_cell,
    error_tables,
    f_name,
    layer_tables,
    one_unit_of,
    summary_tables,
    unit_of,
)
from .table import Cell, Share, Table

_OTHER_SECTIONS = [
    import_module(name)
    for area in ("model", "potential", "alignment")
    if find_spec(name := f"roughcut.output.{area}_tables")
]


def systems_of(report: Report) -> Sequence[Report]:
    systems: Sequence[Report] = report.get("systems", [report])
    return systems


def names_of(report: Report) -> list[str]:
    systems = enumerate(systems_of(report), 1)
    return [system.get("name") or f"system {number}" for number, system in systems]


def tables(report: Report, *, confusion: bool = False) -> list[Table]:
    """In reading order. A small confusion matrix of a single system comes unasked."""
    others = [table for module in _OTHER_SECTIONS for table in module.tables(dict(report))]
    if "systems" in report:
        return [*_side_by_side(report), *others, *interval_tables(report), *_distances(report)]
    return [
        *error_tables(report),
        *layer_tables(report),
        *summary_tables(report),
        *others,
        *interval_tables(report),
        *confusion_tables(report, asked=confusion),
    ]


def title(report: Report) -> str:
    sizes = list(dict.fromkeys(map(_size, systems_of(report))))
    subject = (
        counted(len(report["systems"]), "system") if "systems" in report else report.get("name")
    )
    return printable(": ".join(filter(None, [subject, *sizes[: len(sizes) == 1]])))


def remarks(report: Report) -> list[str]:
    """What was repaired or skipped, and the signature."""
    return [*_remark(_repairs, report), *_remark(_skipped, report), *signatures(report)]


def signatures(report: Report) -> list[str]:
    return _remark(_signature, report)


def _remark(about: Callable[[Report], str], report: Report) -> list[str]:
    """One line if it holds for every system, and otherwise a line each."""
    texts = [printable(about(system)) for system in systems_of(report)]
    if len(set(texts)) == 1:
        return texts[:1] if texts[0] else []
    named = zip(names_of(report), texts, strict=True)
    return [f"{printable(name)}: {text}" for name, text in named if text]


def _size(system: Report) -> str:
    sizes = [(system.get("tokens"), one_unit_of(system)), (system.get("passages"), "passage")]
    return " in ".join(counted(count, unit) for count, unit in sizes if count is not None)


def _repairs(system: Report) -> str:
    if not (repairs := system.get("repairs")):
        return ""
    return (
        f"Repairs ({repairs['policy']}): {repairs['reference']:,} in the reference, "
        f"{repairs['prediction']:,} in the prediction"
    )


def _skipped(system: Report) -> str:
    skipped = system.get("skipped")
    return f"Skipped: {counted(len(skipped), 'damaged record')}" if skipped else ""


def _signature(system: Report) -> str:
    return f"Signature: {system['signature']}" if "signature" in system else ""


def _side_by_side(report: Report) -> Iterator[Table]:
    columns = [_headlines(system) for system in report["systems"]]
    for heading in dict.fromkeys(heading for column in columns for heading in column):
        figures = [column.get(heading, {}) for column in columns]
        names = dict.fromkeys(name for column in figures for name in column)
        if rows := [[name, *(column.get(name) for column in figures)] for name in names]:
            yield Table([heading, *names_of(report)], rows)


def _headlines(system: Report) -> dict[str, dict[str, Cell]]:
    errors, measures = system.get("errors", {}), system.get("segmentation", {})
    scores: dict[str, Cell] = {}
    for name, layer in system.get("layers", {}).items():
        scores |= {f"{name} {ratio}": Share(layer[key]) for key, ratio in RATIOS.items()}
    if tags := system.get("tags"):
        scores["tag accuracy"] = Share(tags["accuracy"])
    if reward := system.get("reward"):
        scores[f"reward {f_name(reward)}"] = Share(reward["f"])
    if distance := system.get("distance"):
        scores["distance to a perfect score"] = distance_cell(distance["to_perfect"])
    for module in _OTHER_SECTIONS:
        scores |= module.headlines(dict(system))
    return {
        f"Wrongly labelled {unit_of(system)}": {
            name: errors[key] for key, name in (ERRORS | {"total": "total"}).items() if errors
        },
        "Segmentation error": {
            name: measures[key] for key, name in SEGMENTATION.items() if key in measures
        },
        "Scores": scores,
    }


def _distances(report: Report) -> Iterator[Table]:
    if pairs := report.get("distances"):
        rows = [[*pair["systems"], distance_cell(pair["distance"])] for pair in pairs]
        yield Table(["Between", "and", "distance"], rows)
