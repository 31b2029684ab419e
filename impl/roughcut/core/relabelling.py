"""The map μ from the labels of a file to those that are compared."""

from collections.abc import Mapping
from dataclasses import dataclass, field

OUTSIDE = "O"
"""The label of what no span covers."""


@dataclass(frozen=True)
class Relabelling:
    """Applied to both sides, in the order of the fields."""

    cut_at: str | None = None
    """Keep what comes before this, so that `Premise:3:Support` becomes `Premise`."""

    label_map: Mapping[str, str] = field(default_factory=dict)
    """A label that is not in it stays. Mapping one to `O` removes its annotations."""

    representatives: Mapping[str, str] = field(default_factory=dict)
    """For each label that has equivalents, the name of its class."""

    collapse_to: str | None = None
    """The one label that every annotation takes."""

    seen: set[str] = field(default_factory=set, compare=False, repr=False)
    """The labels met so far, so that a misspelt one in an option can be pointed out."""

    def __call__(self, label: str) -> str | None:
        """The label to compare, or None for an annotation that is removed."""
        if self.cut_at:
            label = label.partition(self.cut_at)[0] or label
        mapped = self.label_map.get(label, label)
        self.seen.update((label, mapped))
        label = self.representatives.get(mapped, mapped)
        return None if label == OUTSIDE else self.collapse_to or label
