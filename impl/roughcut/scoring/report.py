"""What `roughcut.score` returns."""

from collections.abc import Mapping
from typing import Any, Self

from .findings import Findings


class Report(Findings):
    """One system's scores. Reports of shards add up to exactly the report of the whole."""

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
        return summed(self, other)
