"""The report's `potential`, `sweep` and `dominance` as tables."""

from collections.abc import Iterator, Sequence

from .score_tables import RATIOS
from .systems import Report, having, one_unit_of, short_names, systems_of, titled, unit_of
from .table import Cell, Share, Table, listing

MEASURE_NAMES = {"accuracy": "accuracy", **RATIOS, "reward_f": "reward F"}
BOUNDS_ONLY = "The solver gave up on some constraints: these are bounds, and may not be reachable."
RULES = {"threshold": "threshold", "top_k": "top k", "mass": "cumulative mass"}
MOST_POINTS = 20
MOST_STAGES = 11


def tables(report: Report) -> Iterator[Table]:
    if "potential" in report:
        yield from (_decisions(report), _ranges(report))
    yield from _dominance(report)
    for name, system in having("potential", report):
        section = system["potential"]
        if section.get("points"):
            yield from _points(section["points"], name)
        elif "points" in section:
            yield _outline(section, name)
        if "narrowing" in section:
            yield _narrowing(section, name)
    for name, system in having("sweep", report):
        yield _sweep(system["sweep"], name)


def headlines(report: Report) -> dict[str, Cell]:
    if not (section := report.get("potential")):
        return {}
    figures: dict[str, Cell] = {"decision": Share(section["decision"])}
    figures["α"] = Share(section["alpha"])
    if section["independent"]:
        figures["expected accuracy"] = Share(section["expected_accuracy"])
    for key in filter(section.__contains__, MEASURE_NAMES):
        for end, value in zip(_ends(section), _shares(section[key]), strict=True):
            figures[f"{measure_name(report, key)}, {end}"] = value
    return figures


def counted_unit(system: Report) -> str:
    """One of what precision, recall and F count: a span, a token, or an item of a sense key."""
    return "span" if system["potential"]["layer"] == "spans" else one_unit_of(system)


def measure_name(system: Report, key: str) -> str:
    is_of_tags = key == "accuracy" and unit_of(system) == "tokens"
    return f"{'tag' if is_of_tags else counted_unit(system)} {MEASURE_NAMES[key]}"


def _ends(section: Report) -> tuple[str, str]:
    return ("worst", "best") if section["exact"] else ("at least", "at most")


def _shares(extremes: Sequence[float] | None) -> list[Share]:
    return [Share(value) for value in extremes or (None, None)]


def _decisions(system: Report) -> Table:
    section = system["potential"]
    rows = [
        ["answered", section["answered"], None],
        ["decided; decision", section["decided"], Share(section["decision"])],
        ["possibly right", section["possible"], None],
        ["certainly right; α", section["certain"], Share(section["alpha"])],
    ]
    note = (
        "Decision: the share of the answered that have exactly one tag. "
        "α: the share of the possibly right that are certainly right."
    )
    if section["independent"]:
        rows.append(["expected accuracy", None, Share(section["expected_accuracy"])])
    else:
        note += " These count every alternative, even one that the other choices rule out."
    return Table(["Ambiguity", unit_of(system), "ratio"], rows, note)


def _ranges(system: Report) -> Table:
    section = system["potential"]
    keys = list(filter(section.__contains__, MEASURE_NAMES))
    rows = [[measure_name(system, key), *_shares(section[key])] for key in keys]
    notes = [] if section["exact"] else [BOUNDS_ONLY]
    if partial := [MEASURE_NAMES[key] for key in section["sometimes_undefined"]]:
        notes.append(f"Resolutions that give no value are left out of: {', '.join(partial)}.")
    title = "Potential performance" if section["exact"] else "Bounds on potential performance"
    return Table([title, *_ends(section)], rows, " ".join(notes))


def _points(points: Sequence[Report], name: str) -> Iterator[Table]:
    shown = _spread(points, MOST_POINTS)
    records = [("TP {tp:,}, FP {fp:,}, FN {fn:,}".format_map(each), each) for each in shown]
    note = f"These are {len(shown)} of {len(points):,}; --json has all."
    return listing(titled("Reachable points", name), records, RATIOS, note * (shown != points))


def _outline(section: Report, name: str) -> Table:
    corners = section["outline"]
    rows = [[f"corner {at}", *each] for at, each in enumerate(corners, 1)]
    note = (
        "Listing the points was beyond its limits. Each corner is reachable; a point inside may "
        "not be."
        if section["exact"]
        else BOUNDS_ONLY
    )
    return Table([titled("Outline", name), "true positives", "predicted"], rows, note)


def _narrowing(section: Report, name: str) -> Table:
    stages, keys = section["narrowing"], ("accuracy", "precision", "f1")
    shown = _spread(stages, MOST_STAGES)
    rows = [
        [
            f"{stage['decisions']:,} decided{'' if stage['exact'] else ' (bounds)'}",
            *(share for key in keys for share in _shares(stage[key])),
        ]
        for stage in shown
    ]
    heading = [end for key in keys for end in (f"{MEASURE_NAMES[key]} from", "to")]
    notes = [] if all(stage["exact"] for stage in shown) else [BOUNDS_ONLY]
    if len(shown) < len(stages):
        notes.append(f"These are {len(shown)} of {len(stages):,} stages; --json has all.")
    return Table([titled("Narrowing", name), *heading], rows, " ".join(notes))


def _sweep(sweep: Report, name: str) -> Table:
    steps = {f"{each['setting']:g}": each for each in sweep["steps"]}
    rows = [
        [setting, Share(step["decision"]), *_shares(step["f1"]), *_shares(step["accuracy"])]
        for setting, step in (steps | {"most likely": sweep["most_likely"]}).items()
    ]
    title = f"By {RULES[sweep['by']]}" + (name and f", {name}")
    heading = [title, "decision", "worst F1", "best F1", "worst accuracy", "best accuracy"]
    note = f"F1 is of {sweep['layer']}. The best is an oracle's, and is no system's result."
    return Table(heading, rows, note)


def _spread(rows: Sequence[Report], most: int) -> Sequence[Report]:
    """Evenly, from the first to the last."""
    if len(rows) <= most:
        return rows
    return [rows[index * (len(rows) - 1) // (most - 1)] for index in range(most)]


def _dominance(report: Report) -> Iterator[Table]:
    names, systems = short_names(report), systems_of(report)
    rows = []
    for found in report.get("dominance", ()):
        one, other = found["indices"]
        verdict = found["verdict"]
        if found["winner_index"] is not None:
            verdict = f"{names[found['winner_index']]} {verdict}"
        if found["where_defined"]:
            verdict += ", where defined"
        measure = measure_name(systems[one], found["measure"])
        rows.append([f"{names[one]} and {names[other]}", measure, verdict])
    if rows:
        is_exact = all(each["potential"]["exact"] for each in systems if "potential" in each)
        note = "" if is_exact else "The solver gave up, so overlapping bounds leave it unknown."
        yield Table(["However it is resolved", "measure", "verdict"], rows, note)
