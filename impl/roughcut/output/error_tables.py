"""What went wrong, as tables: the split of the error, span errors, confusions and alignment."""

from collections import Counter
from collections.abc import Iterator, Mapping

from ..core.messages import counted
from .score_tables import COUNTS_AND_RATIOS, commonest
from .systems import Report, having, short_names, systems_of, titled, unit_of
from .table import Cell, Table, listing, of_columns

ERRORS = {"segmentation": "forced by the segmentation", "labelling": "due to the labelling"}
SEGMENTATION = {
    "minerr": "MINERR",
    "minerr_reversed": "MINERR reversed",
    "minerrc": "MINERRC",
    "minerrc_ordered": "MINERRC, paired in order",
}
KINDS = {
    "missed": "missed",
    "spurious": "spurious",
    "wrong_boundary": "wrong boundary",
    "wrong_type": "wrong type",
    "wrong_both": "both wrong",
}
SPLIT_CAVEAT = (
    "A missed span counts as segmentation and a spurious one as labelling, "
    "so predicting less looks like labelling better."
)
MOST_CONFUSED_UNASKED = 8
MOST_CONFUSED = 50


def error_tables(report: Report) -> Iterator[Table]:
    """The split of the error can mislead, so the span errors stand right below it."""
    systems = systems_of(report)
    caveat = SPLIT_CAVEAT * any("span_errors" in each for each in systems)
    split = ERRORS | {"total": "total"}
    yield from _in_units(report, "errors", split, "Wrongly labelled", " ", caveat)
    names = short_names(report) if "systems" in report else ["count"]
    kinds = [_counts(each.get("span_errors", {}), KINDS) for each in systems]
    yield from of_columns(["Span errors", *names], kinds)
    yield from _in_units(report, "segmentation", SEGMENTATION, "Segmentation error", " in ")


def _counts(section: Report, names: Mapping[str, str]) -> dict[str, Cell]:
    return {
        name: "not computed" if section[key] is None else section[key]
        for key, name in names.items()
        if key in section
    }


def _in_units(
    report: Report, key: str, names: Mapping[str, str], title: str, joint: str, note: str = ""
) -> Iterator[Table]:
    """The counts of several systems side by side, or those of one with their shares."""
    systems = systems_of(report)
    columns, unit = [_counts(each.get(key, {}), names) for each in systems], unit_of(systems[0])
    if "systems" in report:
        return of_columns([title + joint + unit, *short_names(report)], columns, note)
    wholes = {"of all": report.get("tokens")}
    wholes |= {"of errors": columns[0]["total"]} if "total" in columns[0] else {}
    records: dict[str, Report] = {
        name: {unit: count} | {of: count / whole if whole else None for of, whole in wholes.items()}
        if isinstance(count, int)
        else {unit: count}
        for name, count in columns[0].items()
    }
    return listing(title, records.items(), {each: each for each in (unit, *wholes)}, note)


def confusion_tables(report: Report, *, asked: bool) -> Iterator[Table]:
    """One system's matrix comes unasked if it is small."""
    for name, system in having("confusion", report):
        matrix, sizes = system["confusion"], Counter[str]()
        for reference, row in matrix.items():
            sizes.update(row)
            sizes[reference] += sum(row.values())
        if not sizes or (not asked and (name or len(sizes) > MOST_CONFUSED_UNASKED)):
            continue
        labels = sorted(commonest(sizes, MOST_CONFUSED), key=lambda label: label == "O")
        note = f"In {unit_of(system)}. Rows are the reference's labels, columns the prediction's."
        if len(labels) < len(sizes):
            note += f" These are the {len(labels)} commonest of {len(sizes):,} labels."
        rows = [[row, *(matrix.get(row, {}).get(column, 0) for column in labels)] for row in labels]
        yield Table([titled("Confusion", name), *labels], rows, note)


def alignment_tables(report: Report) -> Iterator[Table]:
    if not (section := report.get("alignment")):
        return
    # Dependencies have tokens and sentences as layers, and MINERR is the tokenisation's.
    if "tokens" in section and "sentences" not in report.get("layers", {}):
        matches = [(key, section[key]) for key in ("tokens", "sentences")]
        yield from listing("Tokenisation", matches, COUNTS_AND_RATIOS)
        yield from of_columns(
            ["Tokenisation error", "characters"], [_counts(section, SEGMENTATION)]
        )
    kinds = {f"only in the {side}": each for side, each in section["unaligned"].items()}
    kinds["spelt otherwise"] = section["altered"]
    if section["unsearched"]["count"]:
        kinds["not searched"] = section["unsearched"]
    rows = [
        [name, each["count"], each["characters"], *(one["place"] for one in each["first"][:1])]
        for name, each in kinds.items()
    ]
    note = f"Alignment: {section['method']}."
    if section["joined"]:
        ends = counted(section["joined"], "sentence end")
        note += f" Predicted spans cross {ends} of the reference, where no cut is made."
    yield Table(["Text", "places", "characters", "first"], rows, note)
