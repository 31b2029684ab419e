"""Adding a cut and moving one: the small errors whose cost tells measures apart."""

from .segmentation import Segmentation
from .vocabulary import (
    Row,
    all_of,
    exists,
    first,
    for_all,
    if_else,
    larger,
    negate,
    smaller,
)


def has_cut(segmentation: Segmentation, position: int) -> bool:
    """Whether the position is one of the cuts.

    >>> has_cut(Segmentation([0, 3, 8]), 3), has_cut(Segmentation([0, 3, 8]), 4)
    (True, False)
    """
    return exists(segmentation.cuts, lambda cut: cut == position)


def can_add_cut(segmentation: Segmentation, position: int) -> bool:
    """Whether the position lies between two tokens of one segment.

    >>> [can_add_cut(Segmentation([0, 1, 3]), position) for position in range(-1, 5)]
    [False, False, False, True, False, False]
    """
    is_inside = all_of(0 < position, position < segmentation.length)
    is_free = all_of(is_inside, negate(has_cut(segmentation, position)))
    # Said apart, since a search then skips the sizes at which every gap is cut.
    return if_else(segmentation.size < segmentation.length, is_free, False)


def with_cut(segmentation: Segmentation, position: int) -> Segmentation:
    """Split one segment, where `can_add_cut` allows it.

    >>> with_cut(Segmentation([0, 3, 8]), 5)
    Segmentation([0, 3, 5, 8])
    """
    cuts, size = segmentation.cuts, segmentation.size
    split = first(segmentation.segments, lambda segment: segment.contains(position))

    def cut(index: int) -> int:
        # Every branch is computed, so each index is held inside the row.
        later = if_else(index == split + 1, position, cuts[larger(index - 1, 0)])
        inner = if_else(index <= split, cuts[smaller(index, size)], later)
        return if_else(index == size + 1, segmentation.length, inner)

    return type(segmentation)(Row(cuts.size + 1, cut))


def can_move_cut(segmentation: Segmentation, position: int, step: int) -> bool:
    """Whether an inner cut at the position can move by `step` and neither meet nor pass another.

    >>> [can_move_cut(Segmentation([0, 2, 4]), 2, step) for step in (-2, -1, 1, 2)]
    [False, True, True, False]
    """
    target = position + step
    others = segmentation.cuts.where(lambda cut: cut != position)
    has_room = for_all(others, lambda cut: if_else(cut < position, cut < target, target < cut))
    is_inside = all_of(0 < position, position < segmentation.length)
    return all_of(is_inside, has_cut(segmentation, position), has_room)


def with_cut_moved(segmentation: Segmentation, position: int, step: int) -> Segmentation:
    """Move the cut at the position by `step` tokens, where `can_move_cut` allows it.

    >>> with_cut_moved(Segmentation([0, 3, 8]), 3, -1)
    Segmentation([0, 2, 8])
    """
    cuts = segmentation.cuts

    def cut(index: int) -> int:
        inner = if_else(cuts[index] == position, position + step, cuts[index])
        # The last cut stays a known number when the position is unknown.
        return if_else(index == segmentation.size, segmentation.length, inner)

    return type(segmentation)(Row(cuts.size, cut))
