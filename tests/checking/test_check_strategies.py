"""The public strategies give valid inputs within their limits, and reach the limits."""

from itertools import pairwise

import pytest
from hypothesis import find, given

from roughcut_proofs import strategies


def lengths(cuts):
    return [end - start for start, end in pairwise(cuts)]


@given(strategies.segmentation_tuples(3, max_segments=4, max_length=5))
def test_segmentations_of_one_sentence(sides):
    assert len(sides) == 3
    assert len({(cuts[0], cuts[-1]) for cuts in sides}) == 1
    assert all(cuts[0] == 0 and min(lengths(cuts)) > 0 for cuts in sides)
    pieces = lengths(sorted(set().union(*sides)))
    assert len(pieces) <= 4
    assert max(pieces) <= 5


def test_they_reach_their_limits_and_shrink():
    cuts = strategies.segmentations(max_segments=2, max_length=3)
    assert find(cuts, lambda drawn: drawn[-1] >= 6) == [0, 3, 6]
    unequal = find(strategies.segmentation_pairs(), lambda pair: pair[0] != pair[1])
    assert sorted(unequal) == [[0, 1, 2], [0, 2]]


@given(strategies.labelled_pairs(labels="ab"))
def test_one_label_for_each_reference_segment(drawn):
    reference, _, labels = drawn
    assert len(labels) == len(reference) - 1
    assert set(labels) <= {"a", "b"}


@given(strategies.partitioned_sets(max_objects=6))
def test_classes_partition_the_objects(drawn):
    classes, target = drawn
    objects = sorted(x for members in classes for x in members)
    assert objects == list(range(6))[: len(objects)]
    assert all(classes)
    assert target <= set(objects)


def test_bad_limits_are_refused_at_once():
    with pytest.raises(ValueError, match="at least 1"):
        strategies.segmentations(max_length=0)
