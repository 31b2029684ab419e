"""How two tokenisations differ, and what stayed unaligned."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, chain, pairwise
from typing import TYPE_CHECKING, Any, Self, TypedDict

from ..core.counts import Counts
from ..core.errors import InputError
from ..core.items import Item
from ..core.layers import Layer
from ..core.sections import Section
from ..core.shapes import Count, shaped
from ..measures.residual import minerr, minerrc
from .metric import Metric

if TYPE_CHECKING:
    from ..alignment.axis import Axis, Layout
    from ..alignment.comparing import TextAlignment
    from ..alignment.text import Text

FIRST_PLACES = 5
_SENTENCES_AT_ONCE = 100

_WARNINGS = {
    "unaligned-reference": "text without a counterpart in the prediction; its annotation is missed",
    "unaligned-prediction": "text without a counterpart in the reference; its annotation is wrong",
    "altered": "text that is spelt otherwise in the reference, and is scored as if it were not",
    "unsearched": "a stretch too unlike the reference to search; all of it is left unaligned",
}


class Excerpt(TypedDict):
    place: str
    text: str


@dataclass
class Stretches(Section):
    """Runs of one side's tokens: counted, with the first few locations."""

    count: Count
    tokens: Count
    characters: Count
    first: list[Excerpt]

    def __post_init__(self) -> None:
        self.first = self.first[:FIRST_PLACES]
        if len(self.first) != min(self.count, FIRST_PLACES):
            raise InputError("the first places do not agree with the count")


@dataclass
class Unaligned(Section):
    reference: Stretches
    prediction: Stretches


@dataclass
class Matches(Section):
    tp: Count
    fp: Count
    fn: Count

    def to_dict(self) -> dict[str, Any]:
        return Counts(self.tp, self.fp, self.fn).to_dict()


@dataclass
class Tokenisation(Section):
    """Tokens and sentences that begin and end together, and errors in characters."""

    tokens: Matches
    sentences: Matches
    minerr: Count
    minerr_reversed: Count
    minerrc: Count


@dataclass
class Alignment(Section):
    unaligned: Unaligned
    altered: Stretches
    """Predicted tokens whose counterpart is spelt otherwise."""

    unsearched: Stretches
    """Of the prediction's unaligned tokens, those in gaps whose search was given up."""

    joined: Count
    """The reference's sentence ends that are no cut, because a predicted span crosses them."""

    tokenisation: Tokenisation | None = None
    """None if either side is a text, and so has no tokens of its own."""

    derived = ("method",)

    @property
    def method(self) -> str:
        differences = self.unaligned.reference, self.unaligned.prediction, self.altered
        is_searched = any(each.count for each in differences)
        return "optimal between anchors" if is_searched else "by characters"

    def to_dict(self) -> dict[str, Any]:
        saved = super().to_dict()
        return (saved.pop("tokenisation") or {}) | saved

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        alignment = super().from_dict(saved)
        tokenisation = shaped(saved, Tokenisation) if "tokens" in saved else None
        return replace(alignment, tokenisation=tokenisation)


class AlignmentMetric(Metric):
    """Every item of a system has the same evidence: how the two whole texts were aligned."""

    section = Alignment
    takes_batches = True
    _alignment: Alignment | None = None

    def add(self, item: Item) -> None:
        self._alignment = self._alignment or _summary(item.evidence)

    def result(self) -> Alignment | None:
        if found := self._alignment:
            unaligned = found.unaligned
            kinds = unaligned.reference, unaligned.prediction, found.altered, found.unsearched
            for (kind, message), stretches in zip(_WARNINGS.items(), kinds, strict=True):
                if stretches.count:
                    location = stretches.first[0]["place"]
                    self.setup.warnings.warn(kind, location, message, count=stretches.count)
        return found

    def layers(self) -> dict[str, Layer]:
        """A task of relations has its own layer of tokens."""
        tokenisation = self._alignment and self._alignment.tokenisation
        if not tokenisation or "tokens" in self.setup.dataset.layers:
            return {}
        tp, fp, fn = (Counter(token=count) for count in vars(tokenisation.tokens).values())
        return {"tokens": Layer(tp, fp, fn)}


def _summary(found: "TextAlignment") -> Alignment:
    gold, guess = found.axis.reference.text, found.axis.prediction.text
    return Alignment(
        Unaligned(
            _stretches(gold, [gap.reference for gap in found.unaligned]),
            _stretches(guess, [gap.prediction for gap in found.unaligned]),
        ),
        _stretches(guess, found.altered),
        _stretches(guess, [gap.prediction for gap in found.unsearched]),
        found.joined,
        _tokenisation(found.axis) if found.has_tokens and (gold.tokens or guess.tokens) else None,
    )


def _stretches(text: "Text", runs: Sequence[range]) -> Stretches:
    runs = list(filter(None, runs))
    return Stretches(
        len(runs),
        sum(map(len, runs)),
        sum(text.offsets[run.stop] - text.offsets[run.start] for run in runs),
        [
            Excerpt(place=text.location(run.start), text=text.excerpt(run))
            for run in runs[:FIRST_PLACES]
        ],
    )


def _tokenisation(axis: "Axis") -> Tokenisation:
    layouts = gold, guess = axis.reference, axis.prediction

    def first_token(layout: "Layout", column: int) -> int:
        return bisect_left(layout.text.offsets, layout.character_at(column))

    # As for spans, the reference's sentence ends are cuts on both sides, even inside a hole.
    ends, _ = axis.passage_ends(())
    before = filter(None, (first_token(guess, end) for end in ends))
    offsets = guess.text.offsets
    ends, _ = axis.passage_ends(guess.extent(offsets[at - 1], offsets[at]) for at in before)
    ends = [0, *ends]
    sentences = _matches(axis, gold.text.sentence_offsets, guess.text.sentence_offsets)
    total = Tokenisation(Matches(0, 0, 0), sentences, 0, 0, 0)
    for first in range(0, len(ends) - 1, _SENTENCES_AT_ONCE):
        cuts = ends[first : first + _SENTENCES_AT_ONCE + 1]
        ones, others = (
            each.text.offsets[first_token(each, cuts[0]) : first_token(each, cuts[-1]) + 1]
            for each in layouts
        )
        total.tokens += _matches(axis, ones, others)
        if gold.is_shared and ones == others:
            continue
        tokens = gold.extents(ones), guess.extents(others)
        ones, others = _disputed(*(sorted({*cuts, *chain.from_iterable(each)}) for each in tokens))
        if len(ones) > 1:
            total.minerr += minerr(ones, others)
            total.minerr_reversed += minerr(others, ones)
            total.minerrc += minerrc(ones, others)
    return total


def _disputed(gold: Sequence[int], guess: Sequence[int]) -> list[list[int]]:
    """The cuts without the segments that both sides have. Those are most, and cost nothing."""
    shared = set(pairwise(gold)).intersection(pairwise(guess))
    return [
        list(accumulate((b - a for a, b in pairwise(side) if (a, b) not in shared), initial=0))
        for side in (gold, guess)
    ]


def _matches(axis: "Axis", gold: Sequence[int], guess: Sequence[int]) -> Matches:
    """Of the pieces between these characters of each side."""
    if axis.reference.is_shared and gold == guess:
        return Matches(len(gold) - 1, 0, 0)
    shared = len(set(axis.reference.extents(gold)).intersection(axis.prediction.extents(guess)))
    return Matches(shared, len(guess) - 1 - shared, len(gold) - 1 - shared)
