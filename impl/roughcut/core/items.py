"""What a reader hands to the driver: a dataset, which is a stream of items."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import Any, Literal, Self, TypeAlias

from .annotation import Annotation
from .batch import Batch
from .counts import RoughCounts
from .protocol import Protocol
from .shapes import Count
from .spans import Segments, segments

View: TypeAlias = Literal["tags", "labels", "spans", "segments", "relations", "alignment"]
"""What items hold. A reader gives `tags`, `spans` or `relations`, and the driver adds the rest.

tags       `Annotation.tags`, as they were written
labels     `Annotation.labels`: plain labels, which make no spans
spans      `Annotation.spans`
segments   `Annotation.flat`, and so `Item.segments()` and `disputes(item)`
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


@dataclass(slots=True, eq=False)
class Item:
    """A sentence, a document or a topic. Nothing in it matches anything in another item.

    If each side is a `Batch`, it is many sentences.
    """

    reference: Annotation
    predictions: Sequence[Annotation]
    """One for each system. A metric is given an item with just its own."""

    name: str = ""
    """For a listing by item, such as the topic."""

    size: int = -1
    """How many units are scored. By default, the reference's length without any gaps."""

    system: int = 0
    """Whose the first prediction is. If the items depend on the system, each has its turn."""

    is_scored: bool = True
    evidence: Any = None
    """What was found in reading it, for a metric to report: why it is left out, for instance."""

    prediction: Annotation = field(init=False, repr=False)
    """The first, which for a metric is the only one."""

    passages: int = field(default=1, init=False)
    """More than one in a batch."""

    is_ambiguous: bool = field(default=False, init=False)
    """Whether some side has a token without exactly one tag. There are then only the tags."""

    matched: Mapping[str, RoughCounts] = field(default_factory=dict, init=False, repr=False)
    """The counts by layer, which the metric `relations` leaves likewise."""

    disputes: Any = field(default=None, init=False, repr=False)
    """Where `metrics.disputes` keeps what it has found."""

    def __post_init__(self) -> None:
        self.prediction = self.predictions[0] if self.predictions else ABSENT
        if isinstance(self.reference, Batch):
            self.passages = len(self.reference.starts) - 1
            self.size = self.reference.starts[-1] - self.passages
        elif self.size < 0:
            self.size = self.reference.length or 0

    @classmethod
    def left_out(cls, systems: int = 1, evidence: Any = None) -> Self:
        """It counts for nothing but keeps its place, so that systems are resampled together."""
        return cls(ABSENT, [ABSENT] * systems, is_scored=False, evidence=evidence)

    @property
    def is_flat(self) -> bool:
        """Whether the spans are known to be just those that make the segmentations."""
        gold, guess = self.reference, self.prediction
        return gold.spans is gold.flat and guess.spans is guess.flat

    @property
    def starts(self) -> Sequence[int]:
        """Where each passage starts, and last where another would, after a gap of one unit."""
        return self.reference.starts if isinstance(self.reference, Batch) else (0, self.size + 1)

    def segments(self) -> tuple[Segments, Segments]:
        """One passage as two labelled segmentations. A plain label is a segment of one token."""
        gold, guess = self.reference, self.prediction
        if gold.labels:
            cuts = range(self.size + 1)
            return Segments(cuts, gold.labels), Segments(cuts, guess.labels)
        return segments(gold.flat, self.size), segments(guess.flat, self.size)

    def passage(self, index: int) -> "Item":
        """One sentence of a batch. Any other item is its own only passage."""
        if not isinstance(self.reference, Batch):
            return self
        batches: Any = self.predictions
        sentences = self.reference.sentence(index), [each.sentence(index) for each in batches]
        return Item(*sentences, system=self.system, evidence=self.evidence)

    def by_system(self) -> list["Item"]:
        """The item once for each prediction."""
        items = []
        for system, own in enumerate(self.predictions, self.system):
            item = Item(self.reference, [own], self.name, self.size, system, self.is_scored)
            item.evidence, item.is_ambiguous = self.evidence, self.is_ambiguous
            items.append(item)
        return items


@dataclass(frozen=True, eq=False, repr=False)
class Dataset:
    """The items, read as they are asked for, and the conventions of their task."""

    items: Iterable[Item]
    views: Set[View]
    unit: str = "tokens"
    item_noun: str = "sentence"
    protocol: Protocol = field(default_factory=Protocol)
    """What counts as the same relation."""

    has_lengths: bool = field(default=True, kw_only=True)
    """Without them, spans make no segmentation."""

    layers: Sequence[str] = ()
    """Layers of relations that are reported even if empty, in this order. The first is the main."""

    optional_layers: Sequence[str] = ()
    """Those that come next, in this order, if some item has them. Any others come last."""

    metrics: Set[str] = frozenset()
    """Those that it asks for by name, beyond the ones that its views allow."""

    choices: Mapping[str, str] = field(default_factory=dict)
    """For the signature: each convention of the reader that affects a score."""

    is_valid: bool = False
    """Whether its relations are valid by construction, so that the driver need not check them."""

    implied: Mapping[str, Any] = field(default_factory=dict)
    """Options that the task fixes."""
