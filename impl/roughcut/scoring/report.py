"""What `roughcut.score` returns, and its JSON."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from importlib import import_module
from typing import Any, Self

from ..core.errors import InputError
from ..core.warnings import InputWarning
from .counts import Layer
from .distance import distance, point
from .figures import Figures, Section
from .reward import Reward

FORMAT_VERSION = 1
"""Of the JSON. Adding a key leaves it unchanged."""

_PLAIN_KEYS = {"name": str, "tokens": int, "unit": str, "passages": int, "signature": str}

# By name, so that scoring one task does not load the others.
_SECTIONS = {
    "segmentation": "scoring.sections:SegmentationErrors",
    "errors": "scoring.sections:LabelErrors",
    "tags": "scoring.sections:TagAccuracy",
    "confusion": "scoring.sections:Confusion",
    "repairs": "scoring.sections:Repairs",
    "worst": "scoring.worst:Worst",
    "potential": "potential.section:Potential",
    "mean": "model.mean:Mean",
    "alignment": "alignment.section:Alignment",
    "left_out": "formats.left_out:Omissions",
}


@dataclass(frozen=True, repr=False)
class Report:
    """One system's figures. Reports of shards add up to exactly the report of the whole."""

    name: str
    figures: Figures
    signature: str
    warnings: Sequence[InputWarning] = ()
    skipped: Sequence[str] | None = None
    """The fault of each damaged record that was left out, or None if none could be."""

    reward: Reward | None = None
    measures: Sequence[str] = ()
    """The space in which distances are taken."""

    bootstrap: Mapping[str, Any] = field(default_factory=dict)

    @property
    def tokens(self) -> int:
        return self.figures.tokens

    @property
    def format(self) -> str:
        return self.signature.split("|")[1].removeprefix("format:")

    @property
    def layers(self) -> Mapping[str, Layer]:
        return self.figures.layers

    @property
    def sections(self) -> Mapping[str, Any]:
        """The other parts of the JSON, such as `segmentation`, with exact values."""
        return self.figures.sections

    def to_dict(self) -> dict[str, Any]:
        figures = self.figures
        report: dict[str, Any] = {
            "format_version": FORMAT_VERSION,
            "name": self.name,
            "tokens": figures.tokens,
            "unit": figures.unit,
            "passages": figures.passages,
        }
        report |= {name: section.to_dict() for name, section in figures.sections.items()}
        if figures.layers:
            report["layers"] = {name: layer.to_dict() for name, layer in figures.layers.items()}
            if self.reward is not None:
                name, layer = next(iter(figures.layers.items()))
                report["reward"] = {"layer": name} | self.reward.to_dict(layer)
        if self.measures:
            report["distance"] = {
                "measures": list(self.measures),
                "to_perfect": distance(point(report, self.measures)),
            }
        if self.bootstrap:
            report["bootstrap"] = dict(self.bootstrap)
        report["warnings"] = [asdict(warning) for warning in self.warnings]
        if self.skipped is not None:
            report["skipped"] = list(self.skipped)
        return report | {"signature": self.signature}

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        """Open the JSON of a report again."""
        if not isinstance(saved, Mapping) or "format_version" not in saved:
            raise InputError("this is not a report of roughcut score: it has no format_version")
        if saved["format_version"] != FORMAT_VERSION:
            raise InputError(
                f"the report has format_version {saved['format_version']!r}, but this roughcut "
                f"reads {FORMAT_VERSION}; a later one may read it"
            )
        try:
            report = cls._restored(saved)
            (report + report).to_dict()  # Text in place of a count fails here, not later.
            rewritten = report.to_dict()
        except (LookupError, TypeError, ValueError, AttributeError, ArithmeticError) as error:
            raise InputError(f"the report is damaged: {type(error).__name__}: {error}") from None
        # Every ratio and total is worked out again, which shows up most edits.
        for key in saved:
            if not _agrees(saved[key], rewritten.get(key)):
                raise InputError(f"the report is damaged: {key!r} does not agree with its counts")
        return report

    @classmethod
    def _restored(cls, saved: Mapping[str, Any]) -> Self:
        for key, kind in _PLAIN_KEYS.items():
            if type(saved[key]) is not kind:
                raise TypeError(f"{key!r} is not of type {kind.__name__}")
        figures = Figures(saved["tokens"], saved["unit"], saved["passages"])
        figures.layers = {name: _layer(each) for name, each in saved.get("layers", {}).items()}
        figures.sections = {key: _reader(key)(saved[key]) for key in saved if key in _SECTIONS}
        return cls(
            saved["name"],
            figures,
            saved["signature"],
            [InputWarning(**warning) for warning in saved["warnings"]],
            saved.get("skipped"),
            Reward.from_dict(saved["reward"]) if "reward" in saved else None,
            saved["distance"]["measures"] if "distance" in saved else (),
            saved.get("bootstrap", {}),
        )

    def __add__(self, other: "Report") -> "Report":
        """Intervals do not add up, so the sum has none."""
        if not isinstance(other, Report):
            return NotImplemented
        if self.signature != other.signature:
            differing = set(self.signature.split("|")) ^ set(other.signature.split("|"))
            raise InputError(
                "only reports with one signature add up, but these differ in "
                + ", ".join(map(repr, sorted(differing)))
            )
        return replace(
            self,
            name=self.name if self.name == other.name else "merged",
            figures=_sum(self.figures, other.figures),
            warnings=joined([*self.warnings, *other.warnings]),
            skipped=None if self.skipped is None else [*self.skipped, *(other.skipped or ())],
            bootstrap={},
        )

    def __radd__(self, other: object) -> "Report":
        """So that `sum` can start from 0."""
        return self if other == 0 else NotImplemented

    def __str__(self) -> str:
        from ..output.terminal import as_terminal

        return as_terminal(self.to_dict())

    def __repr__(self) -> str:
        return f"<Report of {self.name!r} on {self.tokens:,} {self.figures.unit}>"


def _sum(one: Figures, other: Figures) -> Figures:
    if one.unit != other.unit:
        raise InputError(f"one report counts {one.unit} and the other {other.unit}")
    if ("potential" in one.sections) != ("potential" in other.sections):
        raise InputError("only one report has ranges; score every shard with --potential")
    total = one + other
    if "potential" in one.sections:
        # A shard without ambiguity has single figures too, which the whole then lacks.
        for name in one.layers.keys() ^ other.layers.keys():
            del total.layers[name]
        for name in one.sections.keys() ^ other.sections.keys():
            del total.sections[name]
    return total


def joined(warnings: Sequence[InputWarning]) -> list[InputWarning]:
    """One notice for each thing that is said, with the first place and the whole count."""
    found: dict[tuple[str, str], InputWarning] = {}
    for warning in warnings:
        found.setdefault(
            (warning.kind, warning.message), replace(warning, count=0)
        ).count += warning.count
    return list(found.values())


def _agrees(saved: Any, rewritten: Any) -> bool:
    """Keys added since the report was saved do not matter, nor does a float's last digit."""
    if isinstance(saved, Mapping) and isinstance(rewritten, Mapping):
        return all(key in rewritten and _agrees(saved[key], rewritten[key]) for key in saved)
    if isinstance(saved, list | tuple) and isinstance(rewritten, list | tuple):
        return len(saved) == len(rewritten) and all(map(_agrees, saved, rewritten))
    if isinstance(saved, float) and isinstance(rewritten, float):
        return math.isclose(saved, rewritten)
    return bool(saved == rewritten)


def _reader(key: str) -> Callable[[Any], Section]:
    module, _, name = _SECTIONS[key].partition(":")
    return getattr(import_module(f"roughcut.{module}"), name).from_dict  # type: ignore[no-any-return]


def _layer(saved: Mapping[str, Any]) -> Layer:
    if "possible" not in saved:
        return Layer.from_dict(saved)
    from ..model.rough import layer_from_dict

    return layer_from_dict(saved)
