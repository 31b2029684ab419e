"""MINERRC (Guilluy et al., Definition 7), and the matchings that it amounts to.

The definition takes distinct reference labels, so each reference segment's index is its label.
"""

from .labelling import all_distinct, labellings, mislabelled
from .segmentation import Segmentation, overlap, require_same_sentence
from .vocabulary import (
    Collection,
    Row,
    any_of,
    for_all,
    if_else,
    indices,
    maximum,
    minimum,
    sequences,
    total,
)


def open_labellings(reference: Segmentation, prediction: Segmentation) -> Row[Row[int]]:
    """Every way to give each predicted segment a reference label, or a new one of its own.

    >>> [list(row) for row in open_labellings(Segmentation([0, 2]), Segmentation([0, 1, 2]))]
    [[0, 0], [1, 0], [0, 2], [1, 2]]
    """
    new = reference.size

    def labelling(chosen: Row[int]) -> Row[int]:
        return Row(prediction.size, lambda j: if_else(chosen[j] == new, new + j, chosen[j]))

    return sequences(prediction.size, new + 1).map(labelling)


def minerrc(reference: Segmentation, prediction: Segmentation) -> int:
    """MINERRC: the fewest mislabelled tokens when no two predicted segments share a label.

    Source: Guilluy et al., Definition 7. A predicted segment may take a label that the
    reference lacks, so the minimum always exists.
    Unit: tokens, as in Algorithm 2; the definition's LabErr is a percentage.

    >>> minerrc(Segmentation([0, 1, 2, 10]), Segmentation([0, 8, 9, 10]))
    4
    """
    labels = indices(reference.size)
    return minimum(
        open_labellings(reference, prediction).where(all_distinct),
        lambda predicted_labels: mislabelled(reference, prediction, labels, predicted_labels),
    )


def minerrc_closed(reference: Segmentation, prediction: Segmentation) -> int:
    """Definition 7 with the reference's labels only. It needs as many as predicted segments.

    >>> minerrc_closed(Segmentation([0, 1, 3]), Segmentation([0, 3]))
    1
    """
    labels = indices(reference.size)
    return minimum(
        labellings(prediction, labels).where(all_distinct),
        lambda predicted_labels: mislabelled(reference, prediction, labels, predicted_labels),
    )


def is_matching(reference: Segmentation, partners: Row[int]) -> bool:
    """Whether no reference segment has two partners. The index `reference.size` means none."""

    def no_clash(j: int, k: int) -> bool:
        return any_of(partners[j] == reference.size, partners[j] != partners[k])

    return for_all(indices(partners.size), lambda j: for_all(indices(j), lambda k: no_clash(j, k)))


def matchings(reference: Segmentation, prediction: Segmentation) -> Collection[Row[int]]:
    """Every one-to-one pairing of some predicted segments with reference segments."""
    pairings = sequences(prediction.size, reference.size + 1)
    return pairings.where(lambda partners: is_matching(reference, partners))


def matching_weight(reference: Segmentation, prediction: Segmentation, partners: Row[int]) -> int:
    """Count the tokens that partners share."""
    return total(
        indices(prediction.size).where(lambda j: partners[j] != reference.size),
        lambda j: overlap(reference.segments[partners[j]], prediction.segments[j]),
    )


def heaviest_matching(reference: Segmentation, prediction: Segmentation) -> int:
    """The most tokens that the partners of a one-to-one matching share.

    >>> heaviest_matching(Segmentation([0, 1, 2, 10]), Segmentation([0, 8, 9, 10]))
    6
    """
    require_same_sentence(reference, prediction)
    return maximum(
        matchings(reference, prediction),
        lambda partners: matching_weight(reference, prediction, partners),
    )
