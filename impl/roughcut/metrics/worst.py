"""The passages that a reader should look at first."""

from bisect import insort
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import compress, count, pairwise
from typing import Any, NotRequired, Self, TypedDict

from ..core.errors import InputError
from ..core.items import Item
from ..core.sections import Section
from ..core.shapes import Count, shaped
from ..core.spans import Segments
from ..sweeps import minerr_sweep, minerrc_sweep
from .disputes import disputes
from .metric import Metric, Setup


class Passage(TypedDict):
    place: str
    errors: Count
    minerr: Count
    minerr_reversed: Count
    minerrc: Count
    length: Count
    units: str | list[str] | None
    reference: list[list[int | str]]
    """Each segment's start, end and label."""

    prediction: list[list[int | str]]
    word_starts: NotRequired[list[Count]]


@dataclass
class Worst(Section):
    """Those with the most wrongly labelled units, then the greatest MINERRC, then the earliest."""

    limit: Count
    passages: list[Passage]

    def __add__(self, other: Self) -> Self:
        limit = min(self.limit, other.limit)
        both = self.passages + other.passages
        both.sort(key=lambda passage: (-passage["errors"], -passage["minerrc"]))
        return replace(self, limit=limit, passages=both[:limit])

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        worst = super().from_dict(saved)
        if not all(map(_can_be_drawn, worst.passages)):
            raise InputError("a passage's segments do not cover its units")
        return worst

    def relocated(self, moved: Callable[[str], str]) -> Self:
        passages: list[Any] = [each | {"place": moved(each["place"])} for each in self.passages]
        return replace(self, passages=passages)


class WorstMetric(Metric):
    section = Worst
    takes_batches = True

    def __init__(self, setup: Setup) -> None:
        self._limit = setup.options.worst
        self._kept: list[tuple[tuple[int, int], Item]] = []
        self._to_beat = (0, 0)

    def add(self, item: Item) -> None:
        if not self._limit:
            return
        found = disputes(item)
        units = found.mislabelled_by_passage
        least = sorted(units)[-self._limit :][0]
        # A passage of spans may be cut wrongly, and yet have every label right.
        for index in found.passages or compress(count(), units):
            if units[index] < least or units[index] < self._to_beat[0]:
                continue
            passage = item.passage(index)
            gold, guess = passage.segments()
            if (badness := (units[index], minerrc_sweep(gold.cuts, guess.cuts))) > self._to_beat:
                insort(self._kept, (badness, passage), key=lambda kept: (-kept[0][0], -kept[0][1]))
                del self._kept[self._limit :]
                if len(self._kept) == self._limit:
                    self._to_beat = self._kept[-1][0]

    def result(self) -> Worst:
        return Worst(int(self._limit), [_passage(item, errors) for (errors, _), item in self._kept])


def _passage(item: Item, errors: int) -> Passage:
    reference, prediction = item.reference, item.prediction
    gold, guess = item.segments()
    passage = Passage(
        place=prediction.location(),
        errors=errors,
        minerr=minerr_sweep(gold.cuts, guess.cuts),
        minerr_reversed=minerr_sweep(guess.cuts, gold.cuts),
        minerrc=minerrc_sweep(gold.cuts, guess.cuts),
        length=item.size,
        units=reference.tokens or prediction.tokens,  # type: ignore[typeddict-item]
        reference=_listed(gold),
        prediction=_listed(guess),
    )
    if starts := reference.word_starts():
        passage["word_starts"] = starts
    return passage


def _listed(segments: Segments) -> list[list[int | str]]:
    extents = pairwise(segments.cuts)
    return [
        [start, end, label] for (start, end), label in zip(extents, segments.labels, strict=True)
    ]


def _can_be_drawn(passage: Passage) -> bool:
    for side in (passage["reference"], passage["prediction"]):
        segments = shaped(side, list[tuple[Count, Count, str]])
        starts, ends = [start for start, _, _ in segments], [end for _, end, _ in segments]
        if [0, *ends] != [*starts, passage["length"]] or any(map(int.__ge__, starts, ends)):
            return False
    units = passage["units"]
    return passage["length"] > 0 and (units is None or len(units) == passage["length"])
