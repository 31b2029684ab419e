"""The marks at the ends of spans. A shard may be too small to show its scheme, and the sum not."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count
from ..core.spans import FlatSpans
from ..measures.span_sweeps import UNMARKED
from ..tags.schemes import MARKS, guess_scheme
from .metric import Metric, Setup

_MARKS = "IBES"
"""By the remainder of a tag's number, as `decode_sweep` takes it."""


@dataclass
class SpanEnds(Section):
    sides: dict[str, dict[str, Count]]
    """For each side whose scheme was guessed, its spans by their first and last marks: `BE`."""

    def rules(self, side: str) -> tuple[bool, bool]:
        """In the scheme that these suggest, whether a span's first tag is marked, and its last."""
        marks = Counter[str]()
        for ends, count in self.sides.get(side, {}).items():
            marks.update(dict.fromkeys(ends, count))
        scheme = guess_scheme(marks)
        return scheme.opening != UNMARKED, scheme.closing != UNMARKED

    def ill_formed(self, side: str) -> int:
        opens, closes = self.rules(side)
        return sum(
            count
            for ends, count in self.sides[side].items()
            if (opens and ends[:1] not in "BS") or (closes and ends[1:] not in "ES")
        )


class SpanEndsMetric(Metric):
    section = SpanEnds
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        self._sides = {
            side: Counter[int]()
            for side, decoder in zip(("reference", "prediction"), setup.decoders, strict=True)
            if decoder.scheme.lenient and decoder.scheme.name in MARKS
        }

    def add(self, item: Item) -> None:
        for side, pairs in self._sides.items():
            own = getattr(item, side)
            tags, spans = own.numbers, FlatSpans.of(own.spans)
            extents = zip(spans.starts, spans.ends, strict=True)
            # Both tags have one type, so this is 20 times that, plus the marks in base 4.
            pairs.update([4 * tags[start] + tags[end - 1] for start, end in extents])

    def result(self) -> SpanEnds:
        found = defaultdict[str, Counter[str]](Counter)
        for side, pairs in self._sides.items():
            for pair, count in pairs.items():
                found[side][_MARKS[pair % 20 // 4] + _MARKS[pair % 4]] += count
        return SpanEnds({side: dict(sorted(ends.items())) for side, ends in found.items()})
