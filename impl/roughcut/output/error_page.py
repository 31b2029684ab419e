"""The list of span errors as one page that needs no network."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from .error_tables import KINDS
from .excerpts import cuts_of, pieces_of
from .systems import Report, row_names, signatures, systems_of, title

_SIDES = ("reference", "prediction")
_LINE_END = re.compile("[\t-\r\x85\u2028\u2029]")
_CONTROL = re.compile("[\0-\x1f\x7f-\x9f\u202d\u202e\ud800-\udfff]")


class _Line(NamedTuple):
    """The reference's version of a case, or a system's."""

    kind: str
    label: str
    pieces: Sequence[str]
    """The context, cut so that every second piece is inside the span."""

    answer: str = ""
    """Equal for two systems just if they made the same error."""

    location: str = ""


@dataclass
class _Case:
    """A span of the reference that some system got wrong, or a span that is spurious."""

    errors: dict[int, Report] = field(default_factory=dict)
    """By system."""

    @property
    def first(self) -> Report:
        return next(iter(self.errors.values()))

    @property
    def reference(self) -> _Line:
        span = self.first["reference"]
        pieces = _pieces(self.first, span)
        return _Line(
            "", span["label"] if span else "", pieces, "", self.first["reference_location"]
        )

    def of(self, system: int) -> _Line:
        if error := self.errors.get(system):
            span = error["prediction"]
            label, answer = (span["label"], str(span)) if span else ("", "missed")
            pieces = _pieces(error, span or error["reference"])
            return _Line(error["kind"], label, pieces, answer, error["location"])
        return (
            self.reference._replace(location="") if self.first["reference"] else _Line("", "", [])
        )


def as_page(report: Report) -> str:
    systems = systems_of(report)
    listed = [system["error_list"]["errors"] for system in systems]
    errors = [error for each in listed for error in each]
    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    places = _without_folders({error["reference_location"] for error in errors})
    for each in listed:
        places |= _without_folders({error["location"] for error in each})
    environment.filters["text"] = _as_written
    environment.filters["place"] = places.get
    template = (files(__package__) / "error_page.html").read_text("utf-8")
    return environment.from_string(template).render(
        title=title(report if "systems" in report else _without_its_folder(report))[0],
        signatures=signatures(report),
        names=row_names(report) if "systems" in report else ["prediction"],
        # Each alignment has its own offsets, so one span may be two cases.
        is_aligned=any("alignment" in system for system in systems),
        kinds=KINDS,
        counts=[Counter(error["kind"] for error in each) for each in listed],
        labels=sorted({error[side]["label"] for error in errors for side in _SIDES if error[side]}),
        cases=_cases(listed),
    )


def _as_written(text: str) -> str:
    """With escapes only for control characters, and for those that reverse letters.

    Joiners and direction marks are spelling, and so is a character newer than this Python.
    """
    return _CONTROL.sub(lambda found: repr(found[0])[1:-1], _LINE_END.sub(" ", text))


def _cases(listed: Sequence[Sequence[Report]]) -> list[_Case]:
    """In reading order, with the errors that systems made on the same span together."""
    cases: dict[object, _Case] = {}
    for system, errors in enumerate(listed):
        repeats = Counter[object]()  # A span may be given twice.
        for error in errors:
            subject = error["reference_location"], bool(error["reference"]), str(_subject(error))
            repeats[subject] += 1
            cases.setdefault((subject, repeats[subject]), _Case()).errors[system] = error
    return sorted(
        cases.values(), key=lambda case: (case.first["passage"], _subject(case.first)["pieces"][0])
    )


def _subject(error: Report) -> Report:
    span: Report = error["reference"] or error["prediction"]
    return span


def _pieces(error: Report, span: Report | None) -> list[str]:
    if error["context"] is None:  # Only the offsets are known.
        return ["", ", ".join(f"{a} to {b}" for a, b in span["pieces"]), ""] if span else []
    return pieces_of(error, cuts_of(span))


def _without_its_folder(system: Report) -> Report:
    name = system.get("name", "")
    return {**system, "name": Path(name).name if Path(name).is_absolute() else name}


def _without_folders(locations: set[str]) -> dict[str, str]:
    """Each from its file's name on, with only the folders that tell such files apart.

    A page gets passed on, and should not show how its maker's disk is laid out.
    """
    folders = {each.rpartition(os.sep)[0] + os.sep for each in locations if os.sep in each}
    shared = min(folders, default="")
    while not all(folder.startswith(shared) for folder in folders):
        shared = shared[: shared.rfind(os.sep, 0, -1) + 1]
    return {each: each.removeprefix(shared) for each in locations}
