"""What a reader hands to the driver: a dataset, which is a stream of items."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeAlias

from .annotation import Annotation
from .counts import RoughCounts
from .protocol import Protocol
from .shapes import Count
from .spans import Segments, segments

View: TypeAlias = Literal["tags", "labels", "spans", "segments", "relations", "alignment"]
"""What items hold. A reader gives `tags`, `spans` or `relations`, and the driver adds the rest.

tags       `Annotation.tags`, as they were written
labels     `Annotation.labels`: plain labels, which make no spans
spans      `Annotation.spans`
segments   `Annotation.flat`, and so `Item.segments()`
relations  `Annotation.layers`
alignment  a `TextAlignment` in `Item.evidence`
"""


ABSENT = Annotation(0)
"""A side that has nothing here. Under `align`, the sides need not have as many sentences."""


@dataclass
class Omission:
    """Why a task's own rules leave a sentence out."""

    sentence: Count
    """Counted from 1 in its file."""

    place: str
    kind: str
    reason: str


@dataclass(slots=True)
class Item:
    """A sentence, a document or a topic. Nothing in it matches anything in another item."""

    reference: Annotation
    predictions: Sequence[Annotation]
    """One for each system. A metric is given an item with just its own."""

    name: str = ""
    """For a listing by item, such as the topic."""

    size: int = -1
    """How many units are scored. By default, the reference's length."""

    system: int = 0
    """Whose the first prediction is. If the items depend on the system, each has its turn."""

    is_scored: bool = True
    evidence: Any = None
    """What was found in reading it, for a metric to report: why it is left out, for instance."""

    prediction: Annotation = field(init=False, repr=False)
    """The first, which for a metric is the only one."""

    differs: bool = field(default=True, init=False)
    """For a metric: whether the two sides' `flat` spans differ."""

    is_ambiguous: bool = field(default=False, init=False)
    """Whether some side has a token without exactly one tag. There are then only the tags."""

    mislabelled: int = field(default=0, init=False)
    """The units whose labels differ. The metric `errors` leaves it here for those after it."""

    matched: Mapping[str, RoughCounts] = field(init=False, repr=False, compare=False)
    """The counts by layer, which the metric `relations` leaves likewise."""

    _segments: tuple[Segments, Segments] | None = field(default=None, init=False, repr=False)

    def __post_init__(self) -> None:
        self.prediction = self.predictions[0] if self.predictions else ABSENT
        if self.size < 0:
            self.size = self.reference.length or 0

    @classmethod
    def left_out(cls, systems: int = 1, evidence: Any = None) -> Self:
        """It counts for nothing but keeps its place, so that systems are resampled together."""
        return cls(ABSENT, [ABSENT] * systems, is_scored=False, evidence=evidence)

    def segments(self) -> tuple[Segments, Segments]:
        """The reference and the prediction as labelled segmentations."""
        if self._segments is None:
            gold, guess = self.reference.flat, self.predictions[0].flat
            self._segments = segments(gold, self.size), segments(guess, self.size)
        return self._segments

    def by_system(self) -> list["Item"]:
        """The item once for each prediction."""
        items = []
        for system, own in enumerate(self.predictions, self.system):
            item = Item(self.reference, [own], self.name, self.size, system, self.is_scored)
            item.evidence, item.is_ambiguous = self.evidence, self.is_ambiguous
            items.append(item)
        return items


@dataclass(frozen=True)
class Dataset:
    """The items, read as they are asked for, and the conventions of their task."""

    items: Iterable[Item]
    views: Set[View]
    unit: str = "tokens"
    item_noun: str = "sentence"
    protocol: Protocol = field(default_factory=Protocol)
    """What counts as the same relation."""

    layers: Sequence[str] = ()
    """Layers of relations that are reported even if empty, in this order. The first is the main."""

    optional_layers: Sequence[str] = ()
    """Those that come next, in this order, if some item has them. Any others come last."""

    metrics: Set[str] = frozenset()
    """Those that it asks for by name, beyond the ones that its views allow."""

    choices: Mapping[str, str] = field(default_factory=dict)
    """For the signature: each convention of the reader that affects a score."""

    implied: Mapping[str, Any] = field(default_factory=dict)
    """Options that the task fixes."""
