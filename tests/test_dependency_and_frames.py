"""The positive region beside the spec, and information systems given as data frames."""

from itertools import product

import pytest

import roughcut
import roughcut_spec as spec
from roughcut_proofs.verifier.inputs import up_to_renaming


def as_sets(numbers):
    return [{x for x, number in enumerate(numbers) if number == each} for each in set(numbers)]


@pytest.mark.parametrize("objects", range(5))
def test_dependency_is_that_of_the_spec(objects):
    for pair in product(up_to_renaming(objects, 0), repeat=2):
        ours, theirs = [*map(as_sets, pair)], [*map(spec.Partition, pair)]
        assert roughcut.positive_region(*ours) == set(spec.positive_region(*theirs))
        assert roughcut.degree_of_dependency(*ours) == spec.degree_of_dependency(*theirs)


@pytest.mark.parametrize(
    ("classes", "decisions", "words"),
    [
        ([{1, 2}], [{1}], "classes .*2"),
        ([{1}], [{1, 2}], "decisions .*2"),
        ([{1}], [{1}, {1}], r"decisions\[1\] shares 1 with decisions\[0\]"),
    ],
)
def test_both_must_be_partitions_of_the_same_objects(classes, decisions, words):
    with pytest.raises(roughcut.InputError, match=words):
        roughcut.degree_of_dependency(classes, decisions)


COLUMNS = {"tag": ["NN", "VB", "NN", "NN"], "length": [3, 4, None, None]}


def test_a_polars_frame_has_numbered_objects():
    frame = pytest.importorskip("polars").DataFrame(COLUMNS)
    assert roughcut.indiscernibility(frame) == [{0}, {1}, {2, 3}]
    assert roughcut.indiscernibility(frame, attributes=["tag"]) == [{0, 2, 3}, {1}]


@pytest.mark.parametrize("is_nullable", [False, True])
def test_a_pandas_frame_has_its_index_as_objects(is_nullable):
    frame = pytest.importorskip("pandas").DataFrame(COLUMNS, index=list("abcd"))
    frame = frame.convert_dtypes() if is_nullable else frame
    assert roughcut.indiscernibility(frame) == [{"a"}, {"b"}, {"c", "d"}]
    assert roughcut.indiscernibility(frame, attributes=frame.columns[:1]) == [{*"acd"}, {"b"}]
    assert roughcut.indiscernibility(frame[[]]) == [{*"abcd"}]


@pytest.mark.parametrize("axis", ["index", "columns"])
def test_a_repeated_label_of_a_frame_is_refused(axis):
    frame = pytest.importorskip("pandas").DataFrame([[1, 2], [3, 4]], **{axis: ["a", "a"]})
    with pytest.raises(roughcut.InputError, match=f"table.{axis} has 'a' twice"):
        roughcut.indiscernibility(frame)
