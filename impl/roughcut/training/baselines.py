"""What can be had with no model."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ..core.spans import Span
from .figures import figures
from .splits import Split

STEP_1 = ("Everything is an argument", "Each sentence is an argument")
STEP_2 = ("Everything has the commonest label", "Each sentence has the commonest label")

_STOPS = frozenset(".!?。")


def baselines(split: Split) -> Iterator[tuple[str, dict[str, float]]]:
    """Each one's name and figures. Training data decides whether a span takes in a full stop."""
    sizes: Counter[str] = Counter()
    balance = 0
    for passage in split.train:
        for start, end, label, _ in passage.spans:
            sizes[label] += end - start
            balance += passage.words[end - 1] in _STOPS
            balance -= not _STOPS.isdisjoint(passage.words[end : end + 1])
    commonest = max(sizes, key=sizes.__getitem__, default="")
    whole = [[Span(0, len(each.words), commonest)] for each in split.test]
    sentences = [list(_sentences(each.words, commonest, balance > 0)) for each in split.test]
    for names in (STEP_1, STEP_2):
        for name, spans in zip(names, (whole, sentences), strict=True):
            yield name, figures(split.test, spans, labelled=names is STEP_2)


def _sentences(words: Sequence[str], label: str, with_stops: bool) -> Iterator[Span]:
    ends = {at for at, word in enumerate(words, 1) if word in _STOPS}
    for start, end in pairwise(sorted({0, *ends, len(words)})):
        if start < (last := end - (end in ends and not with_stops)):
            yield Span(start, last, label)
