"""What `roughcut.score` returns, and its JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Self

from ..core.layers import Layer
from ..core.reward import Reward
from ..core.warnings import InputWarning
from .distance import distance, point
from .keywords import speaking_python, with_keywords
from .scores import Scores
from .signature import parts_of

FORMAT_VERSION = 1
"""Of the JSON. Adding a key leaves it unchanged."""


@dataclass(frozen=True, repr=False)
class Report:
    """One system's scores. Reports of shards add up to exactly the report of the whole."""

    name: str
    figures: Scores
    signature: str
    warnings: Sequence[InputWarning] = ()
    skipped: Sequence[str] | None = None
    """The error in each damaged record that was left out, or None if none could be."""

    reward: Reward | None = None
    measures: Sequence[str] = ()
    """The space in which distances are taken."""

    bootstrap: Mapping[str, Any] = field(default_factory=dict)
    _shards: Mapping[int, str] | None = field(default=None, compare=False)
    """In a sum, the name of each shard by its fingerprint, so that a copy is noticed."""

    @property
    def tokens(self) -> int:
        return self.figures.tokens

    @property
    def format(self) -> str:
        return parts_of(self.signature)["format"]

    @property
    def layers(self) -> Mapping[str, Layer]:
        return self.figures.layers

    @property
    def sections(self) -> Mapping[str, Any]:
        """The other parts of the JSON, such as `segmentation`, with exact values."""
        return self.figures.sections

    def to_dict(self) -> dict[str, Any]:
        report: dict[str, Any] = {
            "format_version": FORMAT_VERSION,
            "name": self.name,
            "tokens": self.figures.tokens,
            "unit": self.figures.unit,
            "passages": self.figures.passages,
        }
        report |= {name: section.to_dict() for name, section in self.sections.items()}
        if self.layers:
            report["layers"] = {name: layer.to_dict() for name, layer in self.layers.items()}
            if self.reward is not None:
                name, layer = next(iter(self.layers.items()))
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

    def metrics(self, *, by_type: bool = False) -> dict[str, float]:
        """Flat floats for a logger: `precision`, `recall`, `f1`, `accuracy`, `minerr` and more.

        An undefined ratio has no key. `by_type` adds keys such as `f1/PER`.
        """
        from ..output.flat import as_flat

        return as_flat(self.to_dict(), by_type=by_type)

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        """Open the JSON of a report again. It is checked against its types and its own counts."""
        from .reopening import reopened

        return reopened(saved, cls)

    def __add__(self, other: "Report") -> "Report":
        """`other` counts as coming after this one. Intervals do not add up, so the sum has none."""
        from .summing import summed

        if not isinstance(other, Report):
            return NotImplemented
        with speaking_python():
            return respelt(summed(self, other))

    def __radd__(self, other: object) -> "Report":
        """So that `sum` can start from 0."""
        return self if other == 0 else NotImplemented

    def __str__(self) -> str:
        from ..output.terminal import as_terminal

        return as_terminal(self.to_dict())

    def __repr__(self) -> str:
        from ..output.notebook import headline
        from ..output.systems import warnings_of

        saved = self.to_dict()
        subject = f"Report of {self.name!r} on {self.tokens:,} {self.figures.unit}"
        return (
            "<" + "\n  Warning: ".join([f"{subject}: {headline(saved)}", *warnings_of(saved)]) + ">"
        )

    def _repr_html_(self) -> str:
        from ..output.notebook import as_html

        return as_html(self.to_dict())


def respelt(report: Report) -> Report:
    """For a caller in Python, with keywords in place of flags."""
    warnings = [replace(each, message=with_keywords(each.message)) for each in report.warnings]
    skipped = report.skipped and list(map(with_keywords, report.skipped))
    return replace(report, warnings=warnings, skipped=skipped)


def joined(warnings: Sequence[InputWarning]) -> list[InputWarning]:
    """One warning for each thing that is said, with the first location and the whole count."""
    found: dict[tuple[str, str], InputWarning] = {}
    for each in warnings:
        found.setdefault((each.kind, each.message), replace(each, count=0)).count += each.count
    return list(found.values())
