"""Adding a cut and moving one: the small errors whose cost tells measures apart."""

from .definitions import definition
from .segmentation import Segmentation


@definition
def has_cut(segmentation: Segmentation, position: int) -> bool:
    """Whether the position is one of the cuts.

    >>> has_cut(Segmentation([0, 3, 8]), 3), has_cut(Segmentation([0, 3, 8]), 4)
    (True, False)
    """
    return position in segmentation.cuts


@definition
def can_add_cut(segmentation: Segmentation, position: int) -> bool:
    """Whether the position lies between two tokens of one segment.

    >>> [can_add_cut(Segmentation([0, 1, 3]), position) for position in range(-1, 5)]
    [False, False, False, True, False, False]
    """
    is_inside = 0 < position < segmentation.length
    is_free = is_inside and (not has_cut(segmentation, position))
    # Said apart, since a search then skips the sizes at which every gap is cut.
    return is_free if segmentation.size < segmentation.length else False


@definition
def with_cut(segmentation: Segmentation, position: int) -> Segmentation:
    """Split one segment, where `can_add_cut` allows it.

    >>> with_cut(Segmentation([0, 3, 8]), 5)
    Segmentation([0, 3, 5, 8])
    """
    cuts, size = segmentation.cuts, segmentation.size
    split = next(
        (i for i, each in enumerate(segmentation.segments) if each.contains(position)), size
    )

    def cut(index: int) -> int:
        later = position if index == split + 1 else cuts[max(index - 1, 0)]
        inner = cuts[min(index, size)] if index <= split else later
        return segmentation.length if index == size + 1 else inner

    return type(segmentation)(map(cut, range(len(cuts) + 1)))


@definition
def can_move_cut(segmentation: Segmentation, position: int, step: int) -> bool:
    """Whether an inner cut at the position can move by `step` and neither meet nor pass another.

    >>> [can_move_cut(Segmentation([0, 2, 4]), 2, step) for step in (-2, -1, 1, 2)]
    [False, True, True, False]
    """
    target = position + step
    others = (cut for cut in segmentation.cuts if cut != position)
    has_room = all(cut < target if cut < position else target < cut for cut in others)
    is_inside = 0 < position < segmentation.length
    return is_inside and has_cut(segmentation, position) and has_room


@definition
def with_cut_moved(segmentation: Segmentation, position: int, step: int) -> Segmentation:
    """Move the cut at the position by `step` tokens, where `can_move_cut` allows it.

    >>> with_cut_moved(Segmentation([0, 3, 8]), 3, -1)
    Segmentation([0, 2, 8])
    """
    cuts = segmentation.cuts

    def cut(index: int) -> int:
        inner = position + step if cuts[index] == position else cuts[index]
        # The last cut stays a known number when the position is unknown.
        return segmentation.length if index == segmentation.size else inner

    return type(segmentation)(map(cut, range(len(cuts))))
