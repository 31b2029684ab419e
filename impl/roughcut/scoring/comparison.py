"""Several systems on the same reference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any, Self

from ..core.errors import InputError
from .distance import distance, point
from .findings import FORMAT_VERSION, Shown
from .report import Report


@dataclass(frozen=True, repr=False)
class Comparison(Shown):
    systems: Sequence[Report]
    bootstrap: Mapping[str, Any] = field(default_factory=dict)
    guesses: str = field(default="", compare=False)
    """What ends each warning when it is shown. No report holds it: shards may guess differently."""

    def to_dict(self) -> dict[str, Any]:
        systems = [report.to_dict() for report in self.systems]
        whole: dict[str, Any] = {"format_version": FORMAT_VERSION, "systems": systems}
        if self.bootstrap:
            whole["bootstrap"] = dict(self.bootstrap)
        if all("potential" in report for report in systems):
            from ..ambiguity.dominance import dominance

            whole["dominance"] = dominance(systems)
        if measures := self.systems[0].measures:
            whole["distances"] = [
                {
                    "systems": [one["name"], other["name"]],
                    "distance": distance(point(one, measures), point(other, measures)),
                }
                for one, other in combinations(systems, 2)
            ]
        return whole

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        from .reopening import intervals_in, require_agreement, require_version

        systems = saved.get("systems") if isinstance(saved, Mapping) else None
        if not isinstance(systems, list) or not systems:
            raise InputError("this is not a comparison: it has no list of systems")
        require_version(saved)
        reports = [Report.from_dict(each) for each in systems]
        if len({tuple(report.measures) for report in reports}) > 1:
            raise InputError(
                "the report is damaged: its systems' distances have different measures"
            )
        comparison = cls(reports, intervals_in(saved, [report.name for report in reports]))
        require_agreement(saved, comparison.to_dict())
        return comparison

    def __add__(self, other: "Comparison") -> "Comparison":
        """System by system, in their order."""
        if not isinstance(other, Comparison):
            return NotImplemented
        from .summing import summed_systems

        return Comparison(summed_systems(self.systems, other.systems))
