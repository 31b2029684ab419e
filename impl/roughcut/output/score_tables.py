"""Precision, recall and their kin, as tables."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ..core.messages import counted
from .systems import Report, having, layers_of, names_of, short_names, systems_of
from .table import Cell, Share, Table, cell_text, listing, of_columns

RATIOS = {"precision": "precision", "recall": "recall", "f1": "F1"}
COUNTS_AND_RATIOS = {"tp": "TP", "fp": "FP", "fn": "FN"} | RATIOS
MOST_TYPES = 30
MOST_LAYERS_BY_TYPE = 4
MOST_LISTED = 60
_AVERAGED = RATIOS | {"jaccard": "Jaccard"}
_OUTCOMES = {each: each for each in ("correct", "incorrect", "partial", "missed", "spurious")}


def commonest(sizes: Mapping[str, int], limit: int) -> list[str]:
    """The `limit` largest, in alphabetical order."""
    return sorted(sorted(sizes, key=lambda label: (-sizes[label], label))[:limit])


def type_sizes(*layers: Report) -> Counter[str]:
    sizes: Counter[str] = Counter()
    for layer in layers:
        for label, counts in layer.get("types", {}).items():
            sizes[label] += counts["tp"] + counts["fp"] + counts["fn"]
    return sizes


def tables_of_one(system: Report) -> Iterator[Table]:
    yield from _layers(system)
    yield from listing("SemEval 2013", system.get("semeval", {}).items(), _OUTCOMES | RATIOS)
    headings = {each: each for each in ("correct", "total", "accuracy")}
    yield from listing("Tags", [("all", system.get("tags", {}))], headings)
    if reward := system.get("reward"):
        worth = {key: reward[key] for key in ("earned", "predicted", "expected")}
        amounts = [int(each) if each == int(each) else each for each in worth.values()]
        shares = [Share(reward[key]) for key in ("precision", "recall", "f")]
        heading = ["Reward", *worth, "precision", "recall", f"F{reward['beta']:g}"]
        yield Table(heading, [[reward["layer"], *amounts, *shares]])
    if distance := system.get("distance"):
        row = [", ".join(distance["measures"]), _distance(distance["to_perfect"])]
        yield Table(["Distance", "to a perfect score"], [row])
    scores = _boundary_scores(system)
    note = "Lower is better for Pk and WindowDiff." * (len(scores) > 2)
    yield from of_columns(["Boundaries", "score"], [scores], note)
    yield from _rough(system)
    if "mean" in system:
        yield from _mean(system["mean"])


def _layers(system: Report) -> Iterator[Table]:
    """A table for each layer that has several types, and one for all the rest."""
    layers, note = layers_of(system), ""
    typed = [name for name, layer in layers.items() if len(layer.get("types", ())) > 1]
    if typed and len(layers) > MOST_LAYERS_BY_TYPE:
        typed, note = [], "JSON and CSV hold the figures by type."
    for name in typed:
        yield from _types(name, layers.pop(name))
    headings = COUNTS_AND_RATIOS | {"tn": "TN", "accuracy": "accuracy"}
    yield from listing("Layer", layers.items(), headings, note)


def _types(name: str, layer: Report) -> Iterator[Table]:
    types, notes = layer["types"], []
    records = [(label, types[label]) for label in commonest(type_sizes(layer), MOST_TYPES)]
    if len(records) < len(types):
        notes.append(
            f"These are the {len(records)} commonest of {len(types):,} types. "
            "The averages cover them all, and JSON and CSV list them."
        )
    records.append(("micro average", layer))
    for mean in filter(layer.__contains__, ("macro", "weighted")):
        records.append((f"{mean} average", layer[mean]))
        if which := _undefined(layer[mean]["left_out"], "type"):
            notes.append(f"The {mean} average counts as 0 what is undefined: {which}.")
    if "tn" in layer:
        notes.append(f"TN is {layer['tn']:,}, and accuracy {cell_text(Share(layer['accuracy']))}.")
    title = f"{name[:1].upper()}{name[1:]}"
    return listing(title, records, COUNTS_AND_RATIOS | {"support": "support"}, *notes)


def _undefined(counts: Mapping[str, int], noun: str) -> str:
    return ", ".join(f"{_AVERAGED[key]} of {counted(n, noun)}" for key, n in counts.items() if n)


def _rough_layers(system: Report) -> dict[str, Report]:
    return {name: layer for name, layer in system.get("layers", {}).items() if "possible" in layer}


def _rough(system: Report) -> Iterator[Table]:
    layers = {
        name: {**each, "sure": each["tp"] + each["fn"]}
        | {"predicted": each["tp"] + each["accepted"] + each["fp"]}
        for name, each in _rough_layers(system).items()
    }
    headings = {"sure": "sure", "possible": "only possible", "predicted": "predicted"}
    return listing(
        "Rough reference",
        layers.items(),
        headings | {"tp": "TP", "accepted": "accepted", "aer": "AER"},
        "Accepted predictions match a relation that is only possible.",
        "They count as right for precision, and not for recall.",
        "The reward leaves them out." * (system.get("reward", {}).get("layer") in layers),
    )


def _mean(mean: Report) -> Iterator[Table]:
    noun, notes = mean["over"], []
    records = [(each["name"], each) for each in mean.get("each", [])]
    if len(records) > MOST_LISTED:
        records, notes = [], [f"JSON lists each {noun}."]
    if which := _undefined(mean["undefined_as_zero"], noun):
        notes.append(f"The mean counts what is undefined as 0: {which}.")
    records.append((f"mean of {counted(mean['count'], noun)}", mean))
    return listing(f"By {noun}", records, COUNTS_AND_RATIOS | _AVERAGED, *notes)


def _boundary_scores(system: Report) -> dict[str, Cell]:
    if not (section := system.get("boundaries")):
        return {}
    window, tolerance = section["window"], section["tolerance"]
    names = {"pk": f"Pk, window {window}", "window_diff": f"WindowDiff, window {window}"}
    names = names if window else {}
    names |= {"boundary_f1": f"boundary F1, tolerance {tolerance}", "segment_f1": "segment F1"}
    return {name: Share(section[key]) for key, name in names.items()}


def _distance(distance: float | None) -> Cell:
    return Share(None) if distance is None else float(distance)


def headlines(system: Report) -> dict[str, Cell]:
    """What stands for `tables_of_one` when systems are side by side."""
    scores: dict[str, Cell] = {}
    layers = layers_of(system)
    shown = RATIOS if len(layers) <= MOST_LAYERS_BY_TYPE else {"f1": RATIOS["f1"]}
    for name, layer in layers.items():
        scores |= {f"{name} {ratio}": Share(layer[key]) for key, ratio in shown.items()}
    if tags := system.get("tags"):
        scores["tag accuracy"] = Share(tags["accuracy"])
    if reward := system.get("reward"):
        scores[f"reward F{reward['beta']:g}"] = Share(reward["f"])
    if distance := system.get("distance"):
        scores["distance to a perfect score"] = _distance(distance["to_perfect"])
    scores |= _boundary_scores(system)
    scores |= {f"{name} AER": Share(layer["aer"]) for name, layer in _rough_layers(system).items()}
    if mean := system.get("mean"):
        scores |= {f"mean {name}": Share(mean[key]) for key, name in _AVERAGED.items()}
    if alignment := system.get("alignment"):
        sides = alignment["unaligned"].values()
        scores["Unaligned characters"] = sum(side["characters"] for side in sides)
    return scores


def semeval_by_system(report: Report) -> Iterator[Table]:
    scores = {
        name: {mode: each["f1"] for mode, each in system["semeval"].items()}
        for name, system in having("semeval", report)
    }
    modes = {mode: mode for each in scores.values() for mode in each}
    return listing("SemEval 2013 F1", scores.items(), modes)


def distances(report: Report) -> Iterator[Table]:
    short = dict(zip(names_of(report), short_names(report), strict=True))
    by_pair = {
        " and ".join(short[name] for name in pair["systems"]): _distance(pair["distance"])
        for pair in report.get("distances", ())
    }
    return of_columns(["Between", "distance"], [by_pair])


def f1_by_type(report: Report) -> Iterator[Table]:
    main = next((name for system in systems_of(report) for name in layers_of(system)), "")
    layers = [layers_of(system).get(main, {}) for system in systems_of(report)]
    sizes = type_sizes(*layers)
    if len(sizes) < 2:
        return
    by_system = [layer.get("types", {}) for layer in layers]
    rows = [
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
    rows.append(["macro average", *(Share(e["macro"]["f1"]) if e else None for e in layers)])
    yield Table([f"F1 of {main} by type", *short_names(report)], rows, " ".join(notes))
