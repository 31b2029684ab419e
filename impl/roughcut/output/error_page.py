"""The list of span errors as one page that needs no network."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib.resources import files
from typing import NamedTuple

from jinja2 import Environment, StrictUndefined

from ..core.messages import printable
from .span_tables import KINDS
from .systems import Report, row_names, signatures, systems_of, title

_SIDES = ("reference", "prediction")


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
    environment.filters["printable"] = printable
    template = (files(__package__) / "error_page.html").read_text("utf-8")
    return environment.from_string(template).render(
        title=title(report)[0],
        signatures=signatures(report),
        names=row_names(report) if "systems" in report else ["prediction"],
        # Each alignment has its own offsets, so one span may be two cases.
        is_aligned=any("alignment" in system for system in systems),
        kinds=KINDS,
        counts=[Counter(error["kind"] for error in each) for each in listed],
        labels=sorted({error[side]["label"] for error in errors for side in _SIDES if error[side]}),
        cases=_cases(listed),
    )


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


def _pieces(error: Report, span: Mapping[str, Sequence[Sequence[int]]] | None) -> list[str]:
    if error["context"] is None:  # Only the offsets are known.
        return ["", ", ".join(f"{a} to {b}" for a, b in span["pieces"]), ""] if span else []
    cuts = (
        [cut - error["context_start"] for piece in span["pieces"] for cut in piece] if span else []
    )
    return [printable(re.sub(r"\s", " ", text)) for text in _cut(error["context"], cuts)]


def _cut(units: str | list[str], cuts: Sequence[int]) -> Iterator[str]:
    for number, (start, end) in enumerate(zip([0, *cuts], [*cuts, len(units)], strict=True)):
        if isinstance(units, str):
            yield units[start:end]
        else:
            gap = "" if number % 2 else " "
            yield gap + " ".join(units[start:end]) + gap
