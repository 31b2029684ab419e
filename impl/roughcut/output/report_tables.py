"""A report as tables, for one system or several side by side."""

from collections.abc import Iterator, Mapping, Sequence

from ..core.messages import counted
from . import alignment_tables, boundary_tables, model_tables, potential_tables
from .interval_tables import interval_tables
from .span_tables import SPLIT_CAVEAT, semeval_tables, span_error_tables
from .sweep_tables import sweep_tables
from .system_tables import (
    MOST_LAYERS_BY_TYPE,
    MOST_TYPES,
    RATIOS,
    commonest,
    confusion_tables,
    distance_cell,
    error_counts,
    error_tables,
    f_name,
    layer_tables,
    segmentation_counts,
    summary_tables,
    type_sizes,
)
from .systems import Report, having, layers_of, names_of, short_names, systems_of, titled, unit_of
from .table import Cell, Share, Table, of_columns

_OTHER_SECTIONS = (boundary_tables, model_tables, potential_tables, alignment_tables)


def tables(report: Report, *, confusion: bool = False) -> list[Table]:
    """All but the results table. One system's confusion matrix comes unasked if it is small."""
    others = [table for module in _OTHER_SECTIONS for table in module.tables(report)]
    others += sweep_tables(report)
    if "systems" not in report:
        return [
            *_with_span_errors(error_tables(report), report),
            *layer_tables(report),
            *semeval_tables(report),
            *summary_tables(report),
            *others,
            *interval_tables(report),
            *confusion_tables(report, "Confusion", asked=confusion),
        ]
    systems, names = report["systems"], short_names(report)
    matrices = [
        table
        for name, system in having("confusion", report)
        if confusion
        for table in confusion_tables(system, titled("Confusion", name), asked=True)
    ]
    return [
        *semeval_tables(report),
        *_with_span_errors(_headline_tables(systems, names), report),
        *_f1_by_type(systems, names),
        *others,
        *interval_tables(report),
        *_distances(report),
        *matrices,
    ]


def _with_span_errors(tables: Iterator[Table], report: Report) -> Iterator[Table]:
    """The split of the error comes first, and can mislead without these counts beside it."""
    counts, systems = list(span_error_tables(report)), systems_of(report)
    if counts and any("errors" in system for system in systems):
        yield next(tables)._replace(note=SPLIT_CAVEAT)
    yield from counts
    yield from tables


def _headline_tables(systems: Sequence[Report], names: Sequence[str]) -> Iterator[Table]:
    columns = [_headlines(system) for system in systems]
    for heading in dict.fromkeys(heading for column in columns for heading in column):
        yield from of_columns([heading, *names], [column.get(heading, {}) for column in columns])


def _headlines(system: Report) -> dict[str, Mapping[str, Cell]]:
    """By the title of their table, and then by row."""
    unit = unit_of(system)
    return {
        f"Wrongly labelled {unit}": error_counts(system),
        f"Segmentation error in {unit}": segmentation_counts(system.get("segmentation", {})),
        "Scores": _scores(system),
    }


def _scores(system: Report) -> dict[str, Cell]:
    scores: dict[str, Cell] = {}
    layers = layers_of(system)
    shown = RATIOS if len(layers) <= MOST_LAYERS_BY_TYPE else {"f1": RATIOS["f1"]}
    for name, layer in layers.items():
        scores |= {f"{name} {ratio}": Share(layer[key]) for key, ratio in shown.items()}
    if tags := system.get("tags"):
        scores["tag accuracy"] = Share(tags["accuracy"])
    if reward := system.get("reward"):
        scores[f"reward {f_name(reward)}"] = Share(reward["f"])
    if distance := system.get("distance"):
        scores["distance to a perfect score"] = distance_cell(distance["to_perfect"])
    for module in _OTHER_SECTIONS:
        scores |= module.headlines(system)
    return scores


def _f1_by_type(systems: Sequence[Report], names: Sequence[str]) -> Iterator[Table]:
    main = next((name for system in systems for name in layers_of(system)), "")
    layers = [layers_of(system).get(main, {}) for system in systems]
    sizes = type_sizes(*layers)
    if len(sizes) < 2:
        return
    by_system = [layer.get("types", {}) for layer in layers]
    rows: list[list[Cell]] = [
        [label, *(Share(types[label]["f1"]) if label in types else None for types in by_system)]
        for label in commonest(sizes, MOST_TYPES)
    ]
    notes = []
    if len(rows) < len(sizes):
        notes.append(f"These are the {len(rows)} commonest of {len(sizes):,} types.")
    if any(0 < len(types) < len(sizes) for types in by_system):
        notes.append("Each macro average is over the types in the reference or in that prediction.")
    if left_out := sum(layer["macro"]["left_out"]["f1"] for layer in layers if layer):
        notes.append(f"The macro averages count {counted(left_out, 'undefined value')} as 0.")
    rows.append(
        ["macro average", *(Share(each["macro"]["f1"]) if each else None for each in layers)]
    )
    yield Table([f"F1 of {main} by type", *names], rows, " ".join(notes))


def _distances(report: Report) -> Iterator[Table]:
    if pairs := report.get("distances"):
        short = dict(zip(names_of(report), short_names(report), strict=True))
        rows: list[list[Cell]] = [
            [" and ".join(short[name] for name in pair["systems"]), distance_cell(pair["distance"])]
            for pair in pairs
        ]
        yield Table(["Between", "distance"], rows)
