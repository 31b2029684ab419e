"""Which systems a report is about, and what is said above and below its tables."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import PurePath
from typing import Any, TypeAlias

from rich.cells import cell_len

from ..core.messages import counted, printable
from ..core.warnings import InputWarning

Report: TypeAlias = Mapping[str, Any]
"""The JSON of one system's report, or of several side by side."""

LONGEST_NAME = 21
"""So that two of them, with a word between, name a row uncut."""


def systems_of(report: Report) -> Sequence[Report]:
    systems: Sequence[Report] = report.get("systems", [report])
    return systems


def unit_of(system: Report) -> str:
    return str(system.get("unit", "tokens"))


def one_unit_of(system: Report) -> str:
    return unit_of(system).removesuffix("s")


def layers_of(system: Report) -> dict[str, Report]:
    """By the name to show. Beside `errors`, the layer `tokens` may be counting characters."""
    layers = system.get("layers", {})
    if unit_of(system) == "items" and "senses" in layers:
        # Each word has senses of its own, so a listing by type says little. JSON and CSV keep it.
        layers = {**layers, "senses": {**layers["senses"], "types": {}}}
    # After alignment the unit has a layer of its own, and `tokens` is the tokenisation.
    is_of_units = "errors" in system and unit_of(system) not in layers
    renamed = {"tokens": unit_of(system)} if is_of_units else {}
    return {renamed.get(name, name): layer for name, layer in layers.items()}


def names_of(report: Report) -> list[str]:
    systems = enumerate(systems_of(report), 1)
    return [system.get("name") or f"system {number}" for number, system in systems]


def short_names(report: Report) -> list[str]:
    """To head a column: without the folder that all share, or else numbered as `title` explains."""
    names = _without_shared_folder(names_of(report))
    if len(set(names)) == len(names) and all(cell_len(name) <= LONGEST_NAME for name in names):
        return names
    return [f"system {number}" for number in range(1, len(names) + 1)]


def having(section: str, report: Report) -> list[tuple[str, Report]]:
    """The systems that have a section, by short name. One that is scored alone needs none."""
    names = short_names(report) if "systems" in report else [""]
    return [each for each in zip(names, systems_of(report), strict=True) if section in each[1]]


def titled(subject: str, name: str) -> str:
    return f"{subject} of {name}" if name else subject


def row_names(report: Report) -> list[str]:
    """To name a row, where there is room for a long one. Equal names are numbered."""
    names = _without_shared_folder(names_of(report))
    return names if len(set(names)) == len(names) else short_names(report)


def title(report: Report) -> list[str]:
    """A line on what was scored, and then a line for each system that had to be numbered."""
    sizes = {_size(system) for system in systems_of(report)}
    size = sizes.pop() if len(sizes) == 1 else ""
    if "systems" not in report:
        return [printable(": ".join(filter(None, [report.get("name"), size])))]
    lines = [": ".join(filter(None, [counted(len(report["systems"]), "system"), size]))]
    names, short = names_of(report), short_names(report)
    if short != _without_shared_folder(names):
        lines += [f"{number} is {name}" for number, name in zip(short, names, strict=True)]
    return [printable(line) for line in lines]


def remarks(report: Report) -> list[str]:
    """What was repaired or skipped, and the signature."""
    return [*_remark(_repairs, report), *_remark(_skipped, report), *signatures(report)]


def warnings_of(report: Report) -> list[str]:
    """Each once, although every system has those about the reference."""
    return list(dict.fromkeys(map(printable, _warnings(report))))


def _warnings(report: Report) -> Iterator[str]:
    for system in systems_of(report):
        yield from (str(InputWarning(**warning)) for warning in system["warnings"])
        skipped = system.get("skipped", [])
        yield from (f"skipped {error}" for error in skipped[:10])
        if len(skipped) > 10:
            yield f"skipped {len(skipped):,} records in all; --json lists them"


def signatures(report: Report) -> list[str]:
    return _remark(_signature, report)


def _without_shared_folder(names: list[str]) -> list[str]:
    paths = [PurePath(name) for name in names]
    folders = paths[0].parents
    shared = next((each for each in folders if all(each in path.parents for path in paths)), None)
    if shared and shared.parts:
        names = [str(path.relative_to(shared)) for path in paths]
    return [printable(name) for name in names]


def _size(system: Report) -> str:
    sizes = [(system.get("tokens"), one_unit_of(system)), (system.get("passages"), "passage")]
    if unit_of(system) == "items":  # Each is a passage of its own.
        del sizes[1]
    size = " in ".join(counted(count, unit) for count, unit in sizes if count is not None)
    return size + _share_scored(system)


def _share_scored(system: Report) -> str:
    skipped = len(system.get("skipped") or ()) + system.get("left_out", {}).get("count", 0)
    if not skipped or not (scored := system.get("passages")):
        return ""
    if re.search(r"\|format:(?:trec|timeml)\b", system.get("signature", "")):
        # There a record is a line or a link, and the rest of its passage is still scored.
        whole = max(scored - skipped, 0)
        return f"; at least {_percent(whole, scored)} of them were scored whole"
    total = scored + skipped
    return f"; {_percent(scored, total)} of the {total:,} records were scored"


def _percent(part: int, whole: int) -> str:
    return f"{min(100 * part / whole, 99.99):.2f}%"


def _remark(about: Callable[[Report], str], report: Report) -> list[str]:
    """One line if it holds for every system, and otherwise a line each."""
    texts = [printable(about(system)) for system in systems_of(report)]
    if len(set(texts)) == 1:
        return texts[:1] if texts[0] else []
    named = zip(short_names(report), texts, strict=True)
    return [f"{text} ({name})" for name, text in named if text]


def _repairs(system: Report) -> str:
    if not (repairs := system.get("repairs")):
        return ""
    return (
        f"Repairs, policy {repairs['policy']}: {repairs['reference']:,} in the reference, "
        f"{repairs['prediction']:,} in the prediction"
    )


def _skipped(system: Report) -> str:
    skipped = system.get("skipped")
    return f"Skipped: {counted(len(skipped), 'damaged record')}" if skipped else ""


def _signature(system: Report) -> str:
    return f"Signature: {system['signature']}" if "signature" in system else ""
