"""What a report holds, and its JSON."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, TypeVar

from ..core.layers import Layer
from ..core.reward import Reward
from ..core.warnings import InputWarning
from .distance import distance, point
from .scores import Scores
from .signature import parts_of

FORMAT_VERSION = 1
"""Of the JSON. Adding a key leaves it unchanged."""


@dataclass(frozen=True, repr=False)
class Findings:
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


AnyReport = TypeVar("AnyReport", bound=Findings)
