"""LabErr, MinLabErr and the labelling that reaches it.

`labels` has one label for each reference segment, `predicted_labels` one for each predicted.
"""

from collections.abc import Hashable, Iterable, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import TypeVar

from ..core.arguments import as_sequence, unfit_as_key
from ..core.errors import InputError
from ..core.option_values import refusal
from ..core.relabelling import OUTSIDE
from ..core.spans import Span, segments
from ..sweeps import majority_sweep, mislabelled_sweep
from .pair import Pair, fastest_pair
from .segmentation import SegmentationLike

Label = TypeVar("Label", bound=Hashable)


def labelling_error(
    reference: SegmentationLike,
    prediction: SegmentationLike,
    labels: Iterable[Hashable],
    predicted_labels: Iterable[Hashable],
) -> Fraction:
    """LabErr: the share of tokens whose two labels differ.

    Source: Guilluy et al., Definition 3.
    Unit: percent.

    >>> labelling_error([0, 1, 4], [0, 4], ["x", "y"], ["y"])
    Fraction(25, 1)
    """
    pair = fastest_pair(reference, prediction)
    numbers: dict[Hashable, int] = {}
    gold = _numbered(labels, "labels", cuts=pair.reference, numbers=numbers)
    guess = _numbered(predicted_labels, "predicted_labels", cuts=pair.prediction, numbers=numbers)
    wrong = pair.sweep(mislabelled_sweep, pair.row(gold), pair.row(guess))
    return Fraction(100 * wrong, pair.tokens)


def min_labelling_error(
    reference: SegmentationLike, prediction: SegmentationLike, labels: Iterable[Hashable]
) -> Fraction:
    """MinLabErr: the least LabErr of any labelling of the prediction.

    Source: Guilluy et al., Definition 4.
    Unit: percent.

    >>> min_labelling_error([0, 1, 2], [0, 2], ["x", "y"])
    Fraction(50, 1)
    """
    pair = fastest_pair(reference, prediction)
    wrong, _ = _vote(pair, labels, numbers={})
    return Fraction(100 * wrong, pair.tokens)


def best_labelling(
    reference: SegmentationLike, prediction: SegmentationLike, labels: Iterable[Label]
) -> list[Label]:
    """Give each predicted segment the label that most of its tokens have in the reference.

    On a tie, the label that comes earliest in the segment wins. The LabErr of the result is
    MinLabErr.

    >>> best_labelling([0, 1, 3, 4, 5], [0, 3, 5], ["x", "y", "z", "x"])
    ['y', 'z']
    """
    numbers: dict[Label, int] = {}
    _, winners = _vote(fastest_pair(reference, prediction), labels, numbers=numbers)
    label_of = list(numbers)
    return [label_of[winner] for winner in winners]


def normalised(
    labelled: Sequence[Span], spans: Sequence[Span], length: int, *, label_gaps: bool = False
) -> list[Span]:
    """Step 2b: each span takes its words' majority label. Read literally, so does each gap."""
    if not length:
        return []
    votes, cuts = segments(labelled, length), segments(spans, length).cuts
    winners, starts = best_labelling(votes.cuts, cuts, votes.labels), {span.start for span in spans}
    return [
        Span(start, end, label)
        for (start, end), label in zip(pairwise(cuts), winners, strict=True)
        if label != OUTSIDE and (label_gaps or start in starts)
    ]


def _vote(
    pair: Pair, labels: Iterable[Label], *, numbers: dict[Label, int]
) -> tuple[int, Sequence[int]]:
    """The tokens that are outvoted, and the number of each predicted segment's winning label."""
    gold = pair.row(_numbered(labels, "labels", cuts=pair.reference, numbers=numbers))
    votes = pair.row([0] * len(numbers))
    first_seen = pair.row([-1] * len(numbers))
    winners = pair.row([0] * (len(pair.prediction) - 1))
    return pair.sweep(majority_sweep, gold, votes, first_seen, winners), winners


def _numbered(
    labels: Iterable[Label], name: str, *, cuts: Sequence[int], numbers: dict[Label, int]
) -> list[int]:
    """One number for each segment of `cuts`. A label not yet in `numbers` takes the next one."""
    entries = as_sequence(labels, name, of="labels")
    if len(entries) != len(cuts) - 1:
        raise InputError(
            f"{name} has length {len(entries)}, but must have one label for each segment: "
            f"{len(cuts) - 1}"
        )
    row = []
    for position, label in enumerate(entries):
        try:
            number = numbers[label]
        except (KeyError, TypeError):
            if duty := unfit_as_key(label):
                raise refusal(f"{name}[{position}]", label, duty) from None
            number = numbers[label] = len(numbers)
        row.append(number)
    return row
