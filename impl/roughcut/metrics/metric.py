"""What the driver asks of a metric.

For speed, sentences of tags travel in batches of about 10,000 tokens: one `Item` whose sides are
each a `Batch`, the sentences end to end with an unscored `O` after each. A format gets this
without doing anything. A metric is given single sentences unless it sets `takes_batches = True`.
It then finds `item.passages` sentences, with their spans by position in the batch, and
`disputes(item)` gives the spans that have no equal. `tests/scoring/test_batches.py` compares runs
with and without batches; add the option that turns a new metric on to its list.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, NamedTuple

from ..core.items import Dataset, Item
from ..core.layers import Layer
from ..core.options import Options
from ..core.sections import Section
from ..core.warnings import Warnings
from ..tags.decoding import Decoder


class Setup(NamedTuple):
    """What is known of a system before its first item."""

    dataset: Dataset
    options: Options
    warnings: Warnings
    decoders: Sequence[Decoder]
    """The reference's and the system's, if there are tags."""


class Metric(ABC):
    """Adds up one system's items. It needs `add`, and one of `total`, `result` and `layers`."""

    total: Section | None = None
    """Its section of the report, if `add` keeps that up to date."""

    section: ClassVar[type[Section]] = Section
    """What `result` returns, by which a saved report is checked and opened."""

    takes_ambiguity: ClassVar[bool] = False
    """If not, it is dropped at the first ambiguous item, since it has no single value."""

    takes_batches: bool = False
    """Whether an item may be a `Batch` of sentences, which is much faster."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    @abstractmethod
    def add(self, item: Item) -> None: ...

    def check(self, item: Item) -> None:  # noqa: B027
        """Raise an `InputError` if an item of tags is damaged, before any system has counted it."""

    def skip(self, item: Item) -> None:  # noqa: B027
        """Called in place of `add` for an item that is left out."""

    def result(self) -> Section | None:
        return self.total

    def layers(self) -> Mapping[str, Layer]:
        return {}

    def samples(self, item: Item) -> Mapping[str, Sequence[int]]:
        """What the bootstrap resamples: counts for each passage of the item that was just added."""
        return {}


def layer_samples(name: str, *counts: Sequence[int]) -> dict[str, Sequence[int]]:
    return dict(zip((f"{name}.tp", f"{name}.fp", f"{name}.fn"), counts, strict=True))


def by_passage(starts: Sequence[int], counts: Iterable[tuple[int, int]]) -> list[int]:
    """The sum in each passage, of counts that come with their positions and in their order."""
    sums, passage = [0] * (len(starts) - 1), 0
    for position, count in counts:
        while starts[passage + 1] <= position:
            passage += 1
        sums[passage] += count
    return sums
