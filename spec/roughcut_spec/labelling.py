"""Labellings and their errors (Guilluy et al., Definitions 2 to 4).

`labels` has one label for each reference segment, `predicted_labels` one for each predicted.
"""

from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

from .definitions import definition
from .segmentation import Segmentation, require_same_sentence
from .vocabulary import (
    Row,
    row_of,
    sequences,
)

Label = TypeVar("Label")


@definition
def token_labels(segmentation: Segmentation, labels: Iterable[Label]) -> Row[Label]:
    """Give each token the label of its segment.

    Source: Guilluy et al., the remark after Definition 2.

    >>> list(token_labels(Segmentation([0, 1, 3]), ["x", "y"]))
    ['x', 'y', 'y']
    """
    row = row_of(labels)
    if len(row) != segmentation.size:
        raise ValueError(f"labels has {len(row)} entries for {segmentation.size} segments")
    return row_of(row[index] for index in segmentation.segment_of)


@definition
def labellings(prediction: Segmentation, labels: Iterable[Label]) -> Row[Row[Label]]:
    """Every way to give each predicted segment one of `labels`.

    Source: Guilluy et al., Definition 2, which leaves the set of labels open. We draw on the
    reference's; the claim `error-decomposition` shows that no other label would do better.
    """
    row = row_of(labels)
    return row_of(row_of(row[i] for i in chosen) for chosen in sequences(prediction.size, len(row)))


@definition
def all_distinct(labels: Iterable[Label]) -> bool:
    """Whether the labels are "two-by-two distinct", as Lemma 1 and Definition 7 require."""
    row = row_of(labels)
    return all(all(row[i] != row[k] for k in range(i)) for i in range(len(row)))


@definition
def mislabelled(
    reference: Segmentation,
    prediction: Segmentation,
    labels: Iterable[Label],
    predicted_labels: Iterable[Label],
) -> int:
    """Count the tokens whose two labels differ: the cardinal in Definition 3."""
    require_same_sentence(reference, prediction)
    gold, guess = token_labels(reference, labels), token_labels(prediction, predicted_labels)
    return sum(gold[token] != guess[token] for token in range(reference.length))


@definition
def labelling_error(
    reference: Segmentation,
    prediction: Segmentation,
    labels: Iterable[Label],
    predicted_labels: Iterable[Label],
) -> Fraction:
    """LabErr: the share of tokens whose two labels differ.

    Source: Guilluy et al., Definition 3.
    Unit: percent.

    >>> labelling_error(Segmentation([0, 1, 4]), Segmentation([0, 4]), ["x", "y"], ["y"])
    Fraction(25, 1)
    """
    wrong = mislabelled(reference, prediction, labels, predicted_labels)
    return Fraction(100 * wrong, reference.length)


@definition
def labelling_accuracy(
    reference: Segmentation,
    prediction: Segmentation,
    labels: Iterable[Label],
    predicted_labels: Iterable[Label],
) -> Fraction:
    """The share of tokens whose two labels agree.

    Unit: percent.

    >>> labelling_accuracy(Segmentation([0, 1, 4]), Segmentation([0, 4]), ["x", "y"], ["y"])
    Fraction(75, 1)
    """
    require_same_sentence(reference, prediction)
    gold, guess = token_labels(reference, labels), token_labels(prediction, predicted_labels)
    right = sum(gold[token] == guess[token] for token in range(reference.length))
    return Fraction(100 * right, reference.length)


@definition
def min_labelling_error(
    reference: Segmentation, prediction: Segmentation, labels: Iterable[Label]
) -> Fraction:
    """MinLabErr: the least LabErr of any labelling of the prediction.

    Source: Guilluy et al., Definition 4.
    Unit: percent.

    >>> min_labelling_error(Segmentation([0, 1, 2]), Segmentation([0, 2]), ["x", "y"])
    Fraction(50, 1)
    """
    row = row_of(labels)
    return min(
        labelling_error(reference, prediction, row, predicted_labels)
        for predicted_labels in labellings(prediction, row)
    )


@definition
def fewest_mislabelled(
    reference: Segmentation, prediction: Segmentation, labels: Iterable[Label]
) -> int:
    """MinLabErr as a number of tokens; the claim `minlaberr-in-tokens` ties the two together.

    >>> fewest_mislabelled(Segmentation([0, 1, 2]), Segmentation([0, 2]), ["x", "y"])
    1
    """
    row = row_of(labels)
    return min(
        mislabelled(reference, prediction, row, predicted_labels)
        for predicted_labels in labellings(prediction, row)
    )
