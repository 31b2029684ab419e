"""The spec's guards against bad plain input, and its reprs, which the mutation check leaves out."""

import operator
import re

import pytest

import roughcut_spec as spec
from roughcut_spec import Partition, Segmentation, Subset

SHORT, LONG = Segmentation([0, 2]), Segmentation([0, 1, 3])
PAIR, TRIPLE = Subset.of({0}, universe=2), Subset.of({0}, universe=3)


def refusal(message, error=ValueError):
    return pytest.raises(error, match=re.escape(message))


@pytest.mark.parametrize(
    ("cuts", "message"),
    [
        ([], "cuts needs 0 and the number of tokens at least, but is []"),
        ([0], "cuts needs 0 and the number of tokens at least, but is [0]"),
        ([1, 2], "cuts[0] is 1, but must be 0"),
        ([-1, 2], "cuts[0] is -1, but must be 0"),
        ([0, 0], "cuts[1] is 0, but must be greater than the cut before it, 0"),
        ([0, -1], "cuts[1] is -1, but must be greater than the cut before it, 0"),
        ([0, 3, 3], "cuts[2] is 3, but must be greater than the cut before it, 3"),
        ([0, 1, 5, 4, 2], "cuts[3] is 4, but must be greater than the cut before it, 5"),
        ([0, 1.0], "cuts[1] is 1.0, but must be an integer"),
        ([0, True], "cuts[1] is True, but must be an integer"),
        ([False, 1], "cuts[0] is False, but must be an integer"),
        ([0, 1, "2"], "cuts[2] is '2', but must be an integer"),
    ],
)
def test_an_invalid_segmentation_names_the_position(cuts, message):
    with refusal(message):
        Segmentation(cuts)


def test_the_smallest_segmentation_is_accepted():
    assert list(Segmentation(iter([0, 1])).cuts) == [0, 1]


@pytest.mark.parametrize(
    "measure",
    [
        spec.minerr,
        spec.minerrc,
        spec.minerrc_closed,
        spec.minerrc_ordered,
        spec.heaviest_matching,
        spec.algorithm_1,
        spec.algorithm_2,
        lambda *pair: spec.minerrc_k(*pair, k=1),
        lambda *pair: spec.mislabelled(*pair, "xy", "x"),
        lambda *pair: spec.labelling_error(*pair, "xy", "x"),
        lambda *pair: spec.labelling_accuracy(*pair, "xy", "x"),
        lambda *pair: spec.min_labelling_error(*pair, "xy"),
        lambda *pair: spec.fewest_mislabelled(*pair, "xy"),
        lambda *pair: spec.training_loss(*pair, 0),
    ],
)
def test_measures_refuse_different_sentences(measure):
    with refusal("prediction[1] is 2, but the reference ends at 3"):
        measure(LONG, SHORT)


def test_a_longer_prediction_is_refused_too():
    with refusal("prediction[2] is 3, but the reference ends at 2"):
        spec.minerr(SHORT, LONG)


@pytest.mark.parametrize("labels", ["x", "xyzu"])
def test_labels_and_tags_must_have_the_right_length(labels):
    with refusal(f"labels has {len(labels)} entries for 2 segments"):
        spec.token_labels(LONG, labels)
    with refusal(f"tags has {len(labels)} entries for 3 tokens"):
        spec.normalise_labels(labels, LONG)


def test_basic_association_needs_equally_many_segments():
    with refusal("cannot pair 2 reference segments with 1 predicted"):
        spec.basic_association(LONG.segments, SHORT.segments)
    with refusal("cannot pair 1 reference segments with 2 predicted"):
        spec.basic_association(SHORT.segments, LONG.segments)


@pytest.mark.parametrize("stray", [-1, 2])
def test_members_must_lie_in_the_universe(stray):
    with refusal(f"members {{{stray}}} lie outside the universe, range(2)"):
        Subset.of({0, stray}, universe=2)


@pytest.mark.parametrize("combine", [operator.and_, operator.or_, operator.sub, operator.le])
def test_subsets_combine_only_within_one_universe(combine):
    with refusal("the universes differ: 2 and 3 objects"):
        combine(PAIR, TRIPLE)
    with refusal("expected a Subset", TypeError):
        combine(PAIR, 1)


@pytest.mark.parametrize("compare", [operator.eq, operator.ne])
@pytest.mark.parametrize("value", [PAIR, Partition([0])])
def test_comparing_with_another_type_is_an_error_and_not_false(value, compare):
    with refusal(f"cannot compare a {type(value).__name__.lower()} with [0, 2]", TypeError):
        compare(value, [0, 2])


def test_a_subset_is_true_if_it_has_a_member():
    assert [bool(Subset.of(members, universe=2)) for members in ([], [1])] == [False, True]


@pytest.mark.parametrize(
    "text",
    [
        "Segment(1, 3)",
        "Segmentation([0, 1, 3])",
        "Partition([0, 0, 1])",
        "Subset.of({1}, universe=2)",
    ],
)
def test_a_repr_is_the_code_that_makes_the_value(text):
    assert repr(eval(text, vars(spec).copy())) == text
