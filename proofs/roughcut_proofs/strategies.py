"""Hypothesis strategies for the inputs of the measures, as ordinary lists and sets.

They draw lengths and class numbers, never filter, and shrink towards few, short segments.
"""

from itertools import accumulate

from hypothesis import strategies as st

__all__ = [
    "labelled_pairs",
    "partitioned_sets",
    "segmentation_pairs",
    "segmentation_tuples",
    "segmentations",
]

Cuts = list[int]


def segmentations(*, max_segments: int = 10, max_length: int = 10) -> st.SearchStrategy[Cuts]:
    """Cut points, with at most `max_segments` segments of at most `max_length` tokens."""
    if max_segments < 1 or max_length < 1:
        raise ValueError("max_segments and max_length must be at least 1")
    lengths = st.lists(st.integers(1, max_length), min_size=1, max_size=max_segments)
    return lengths.map(lambda drawn: list(accumulate(drawn, initial=0)))


@st.composite
def segmentation_tuples(
    draw: st.DrawFn, size: int, *, max_segments: int = 10, max_length: int = 10
) -> tuple[Cuts, ...]:
    """`size` segmentations of one sentence, which often share cuts.

    The limits apply to the pieces that all their cuts make together.
    """
    _, *inner, end = draw(segmentations(max_segments=max_segments, max_length=max_length))
    owners = [draw(st.integers(1, 2**size - 1)) for _ in inner]
    return tuple(
        [0, *(cut for cut, owner in zip(inner, owners, strict=True) if owner >> side & 1), end]
        for side in range(size)
    )


def segmentation_pairs(
    *, max_segments: int = 10, max_length: int = 10
) -> st.SearchStrategy[tuple[Cuts, ...]]:
    """A reference and a prediction."""
    return segmentation_tuples(2, max_segments=max_segments, max_length=max_length)


@st.composite
def labelled_pairs(
    draw: st.DrawFn, *, max_segments: int = 10, max_length: int = 10, labels: str = "xyz"
) -> tuple[Cuts, Cuts, list[str]]:
    """A reference, a prediction, and one of the letters of `labels` for each reference segment."""
    reference, prediction = draw(
        segmentation_pairs(max_segments=max_segments, max_length=max_length)
    )
    return reference, prediction, [draw(st.sampled_from(labels)) for _ in reference[1:]]


@st.composite
def partitioned_sets(draw: st.DrawFn, *, max_objects: int = 10) -> tuple[list[set[int]], set[int]]:
    """The classes of a partition of the first few integers, and a set of those integers."""
    numbers = draw(st.lists(st.integers(0, max_objects // 2), max_size=max_objects))
    classes = [{x for x, n in enumerate(numbers) if n == number} for number in sorted(set(numbers))]
    return classes, {x for x in range(len(numbers)) if draw(st.booleans())}
