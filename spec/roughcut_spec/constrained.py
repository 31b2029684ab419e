"""MINERRC (Guilluy et al., Definition 7), and the matchings that it amounts to.

The definition takes distinct reference labels, so each reference segment's index is its label.
"""

from .definitions import definition
from .labelling import all_distinct, labellings, mislabelled
from .segmentation import Segmentation, overlap, require_same_sentence
from .vocabulary import (
    Row,
    row_of,
    sequences,
)


@definition
def open_labellings(reference: Segmentation, prediction: Segmentation) -> Row[Row[int]]:
    """Every way to give each predicted segment a reference label, or a new one of its own.

    >>> [list(row) for row in open_labellings(Segmentation([0, 2]), Segmentation([0, 1, 2]))]
    [[0, 0], [1, 0], [0, 2], [1, 2]]
    """
    new = reference.size

    def labelling(chosen: Row[int]) -> Row[int]:
        return row_of(new + j if chosen[j] == new else chosen[j] for j in range(prediction.size))

    return row_of(map(labelling, sequences(prediction.size, new + 1)))


@definition
def minerrc(reference: Segmentation, prediction: Segmentation) -> int:
    """MINERRC: the fewest mislabelled tokens when no two predicted segments share a label.

    Source: Guilluy et al., Definition 7. A predicted segment may take a label that the
    reference lacks, so the minimum always exists.
    Unit: tokens, as in Algorithm 2; the definition's LabErr is a percentage.

    >>> minerrc(Segmentation([0, 1, 2, 10]), Segmentation([0, 8, 9, 10]))
    4
    """
    labels = range(reference.size)
    return min(
        mislabelled(reference, prediction, labels, predicted_labels)
        for predicted_labels in open_labellings(reference, prediction)
        if all_distinct(predicted_labels)
    )


@definition
def minerrc_closed(reference: Segmentation, prediction: Segmentation) -> int:
    """Definition 7 with the reference's labels only. It needs as many as predicted segments.

    >>> minerrc_closed(Segmentation([0, 1, 3]), Segmentation([0, 3]))
    1
    """
    labels = range(reference.size)
    return min(
        mislabelled(reference, prediction, labels, predicted_labels)
        for predicted_labels in labellings(prediction, labels)
        if all_distinct(predicted_labels)
    )


@definition
def is_matching(reference: Segmentation, partners: Row[int]) -> bool:
    """Whether no reference segment has two partners. The index `reference.size` means none."""

    def no_clash(j: int, k: int) -> bool:
        return partners[j] == reference.size or partners[j] != partners[k]

    return all(all(no_clash(j, k) for k in range(j)) for j in range(partners.size))


@definition
def matchings(reference: Segmentation, prediction: Segmentation) -> Row[Row[int]]:
    """Every one-to-one pairing of some predicted segments with reference segments."""
    pairings = sequences(prediction.size, reference.size + 1)
    return row_of(partners for partners in pairings if is_matching(reference, partners))


@definition
def matching_weight(reference: Segmentation, prediction: Segmentation, partners: Row[int]) -> int:
    """Count the tokens that partners share."""
    return sum(
        overlap(reference.segments[partners[j]], prediction.segments[j])
        for j in range(prediction.size)
        if partners[j] != reference.size
    )


@definition
def heaviest_matching(reference: Segmentation, prediction: Segmentation) -> int:
    """The most tokens that the partners of a one-to-one matching share.

    >>> heaviest_matching(Segmentation([0, 1, 2, 10]), Segmentation([0, 8, 9, 10]))
    6
    """
    require_same_sentence(reference, prediction)
    return max(
        matching_weight(reference, prediction, partners)
        for partners in matchings(reference, prediction)
    )
