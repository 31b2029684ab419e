"""The tables of one system's report."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ..core.messages import counted
from .grids import cell_text
from .systems import Report, layers_of, unit_of
from .table import Cell, Share, Table

ERRORS = {"segmentation": "forced by the segmentation", "labelling": "due to the labelling"}
SEGMENTATION = {
    "minerr": "MINERR",
    "minerr_reversed": "MINERR reversed",
    "minerrc": "MINERRC",
    "minerrc_ordered": "MINERRC ordered",
}
RATIOS = {"precision": "precision", "recall": "recall", "f1": "F1"}
NOT_COMPUTED = "not computed"

MOST_TYPES = 30
MOST_LAYERS_BY_TYPE = 4
MOST_CONFUSED_UNASKED = 8
MOST_CONFUSED = 50


def error_counts(report: Report) -> dict[str, int]:
    """The wrongly labelled units, by the name of their row."""
    errors = report.get("errors")
    return {name: errors[key] for key, name in (ERRORS | {"total": "total"}).items() if errors}


def segmentation_counts(section: Report) -> dict[str, int | str]:
    return {
        name: NOT_COMPUTED if section[key] is None else section[key]
        for key, name in SEGMENTATION.items()
        if key in section
    }


def error_tables(report: Report) -> Iterator[Table]:
    def row(name: str, count: int | str, *wholes: int | None) -> list[Cell]:
        if isinstance(count, str):
            return [name, count]
        return [name, count, *(Share(count / whole if whole else None) for whole in wholes)]

    units = report.get("tokens")
    if errors := error_counts(report):
        rows = [row(name, count, units, errors["total"]) for name, count in errors.items()]
        yield Table(["Wrongly labelled", unit_of(report), "of all", "of errors"], rows)
    if measures := segmentation_counts(report.get("segmentation", {})):
        rows = [row(name, count, units) for name, count in measures.items()]
        yield Table(["Segmentation error", unit_of(report), "of all"], rows)


def layer_tables(report: Report) -> Iterator[Table]:
    """A table for each layer that has several types, and one for all the rest."""
    layers = layers_of(report)
    typed = {name: layer for name, layer in layers.items() if len(layer.get("types", ())) > 1}
    if len(layers) > MOST_LAYERS_BY_TYPE:
        yield _layers(layers, "JSON and CSV hold the figures by type." if typed else "")
        return
    for name, layer in typed.items():
        yield _types(name, layer)
    if rest := {name: layer for name, layer in layers.items() if name not in typed}:
        yield _layers(rest)


def commonest(sizes: Mapping[str, int], limit: int) -> list[str]:
    """The `limit` largest, in alphabetical order."""
    return sorted(sorted(sizes, key=lambda label: (-sizes[label], label))[:limit])


def type_sizes(*layers: Report) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for layer in layers:
        for label, counts in layer.get("types", {}).items():
            sizes[label] += counts["tp"] + counts["fp"] + counts["fn"]
    return sizes


def counts_and_ratios(name: str, figures: Report) -> list[Cell]:
    return [name, figures["tp"], figures["fp"], figures["fn"], *_shares(figures)]


def _shares(figures: Report) -> list[Cell]:
    return [Share(figures[key]) for key in RATIOS]


def _support(figures: Report) -> int:
    return int(figures["tp"] + figures["fn"])


def _layers(layers: Mapping[str, Report], note: str = "") -> Table:
    heading = ["Layer", "TP", "FP", "FN", *RATIOS.values()]
    rows = [counts_and_ratios(name, layer) for name, layer in layers.items()]
    if any("tn" in layer for layer in layers.values()):
        heading += ["TN", "accuracy"]
        for row, layer in zip(rows, layers.values(), strict=True):
            row += [layer["tn"], Share(layer["accuracy"])] if "tn" in layer else [None, None]
    return Table(heading, rows, note)


def _types(name: str, layer: Report) -> Table:
    types, means = layer["types"], [mean for mean in ("macro", "weighted") if mean in layer]
    shown = commonest(type_sizes(layer), MOST_TYPES)
    rows: list[list[Cell]] = [
        *([*counts_and_ratios(label, types[label]), _support(types[label])] for label in shown),
        [*counts_and_ratios("micro average", layer), _support(layer)],
        *([f"{mean} average", None, None, None, *_shares(layer[mean])] for mean in means),
    ]
    notes = []
    if len(shown) < len(types):
        notes.append(
            f"These are the {len(shown)} commonest of {len(types):,} types. "
            "The averages cover them all, and JSON and CSV list them."
        )
    for mean in means:
        left_out = layer[mean]["left_out"].items()
        if which := [f"{RATIOS[key]} of {counted(n, 'type')}" for key, n in left_out if n]:
            notes.append(f"The {mean} average counts as 0 what is undefined: {', '.join(which)}.")
    if "tn" in layer:
        notes.append(f"TN is {layer['tn']:,}, and accuracy {cell_text(Share(layer['accuracy']))}.")
    title = f"{name[:1].upper()}{name[1:]}"
    return Table([title, "TP", "FP", "FN", *RATIOS.values(), "support"], rows, " ".join(notes))


def summary_tables(report: Report) -> Iterator[Table]:
    if tags := report.get("tags"):
        yield Table(
            ["Tags", "correct", "total", "accuracy"],
            [["all", tags["correct"], tags["total"], Share(tags["accuracy"])]],
        )
    if reward := report.get("reward"):
        worth = ["earned", "predicted", "expected"]
        shares = [Share(reward[key]) for key in ("precision", "recall", "f")]
        yield Table(
            ["Reward", *worth, "precision", "recall", f_name(reward)],
            [[reward["layer"], *(_amount(reward[key]) for key in worth), *shares]],
        )
    if distance := report.get("distance"):
        yield Table(
            ["Distance", "to a perfect score"],
            [[", ".join(distance["measures"]), distance_cell(distance["to_perfect"])]],
        )


def f_name(reward: Report) -> str:
    return f"F{reward['beta']:g}"


def distance_cell(distance: float | None) -> Cell:
    return Share(None) if distance is None else float(distance)


def _amount(worth: float) -> int | float:
    return int(worth) if worth == int(worth) else worth


def confusion_tables(report: Report, title: str, *, asked: bool) -> Iterator[Table]:
    matrix = report.get("confusion", {})
    sizes: Counter[str] = Counter()
    for reference, row in matrix.items():
        sizes.update(row)
        sizes[reference] += sum(row.values())
    if not sizes or (len(sizes) > MOST_CONFUSED_UNASKED and not asked):
        return
    labels = sorted(commonest(sizes, MOST_CONFUSED), key=lambda label: label == "O")
    note = f"In {unit_of(report)}. Rows are the reference's labels, columns the prediction's."
    if len(labels) < len(sizes):
        note += f" These are the {len(labels)} commonest of {len(sizes):,} labels."
    rows = [[row, *(matrix.get(row, {}).get(column, 0) for column in labels)] for row in labels]
    yield Table([title, *labels], rows, note)
