"""The rough-set functions against the spec, and what they refuse."""

import re
from fractions import Fraction
from itertools import combinations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import roughcut_spec as spec
from roughcut.core.errors import InputError
from roughcut.measures.ambiguity import decision, precision_range
from roughcut.measures.approximation import approximate
from roughcut.measures.information_systems import indiscernibility
from roughcut.measures.sets import accuracy, error_rate, f1, f_measure, jaccard, precision, recall


def subsets(size):
    return [set(some) for count in range(size + 1) for some in combinations(range(size), count)]


def partitions(size):
    """Every partition once, as the class number of each object."""
    if size == 0:
        return [[]]
    return [
        [*numbers, last]
        for numbers in partitions(size - 1)
        for last in range(max(numbers, default=-1) + 2)
    ]


def classes_of(numbers):
    return [{x for x, own in enumerate(numbers) if own == number} for number in set(numbers)]


@st.composite
def partition_and_two_sets(draw, max_size):
    numbers = draw(st.lists(st.integers(0, 4), min_size=1, max_size=max_size))
    members = st.sets(st.integers(0, len(numbers) - 1))
    return numbers, draw(members), draw(members)


def assert_same(actual, expected):
    """Equal, and exact: 0.5 would equal Fraction(1, 2)."""
    assert actual == expected
    assert actual is None or type(actual) is Fraction


def check_approximation(numbers, target):
    rough = approximate(classes_of(numbers), target)
    arguments = spec.Partition(numbers), spec.Subset.of(target, universe=len(numbers))
    assert rough.lower == set(spec.lower(*arguments))
    assert rough.upper == set(spec.upper(*arguments))
    assert rough.boundary == set(spec.boundary(*arguments))
    assert_same(rough.accuracy, spec.alpha(*arguments))


def check_measures(size, reference, prediction, weight):
    pair = spec.Subset.of(reference, universe=size), spec.Subset.of(prediction, universe=size)
    universe = set(range(size))
    assert_same(accuracy(reference, prediction, universe=universe), spec.accuracy(*pair))
    assert_same(error_rate(reference, prediction, universe=universe), spec.error(*pair))
    assert_same(jaccard(reference, prediction), spec.jaccard(*pair))
    assert_same(precision(reference, prediction), spec.precision(*pair))
    assert_same(recall(reference, prediction), spec.recall(*pair))
    assert_same(f1(reference, prediction), spec.f1(*pair))
    assert_same(
        f_measure(reference, prediction, weight=weight), spec.f_measure(*pair, weight=weight)
    )


def check_precision_range(numbers, references, prediction):
    size = len(numbers)
    classes, guess = spec.Partition(numbers), spec.Subset.of(prediction, universe=size)
    candidates = (spec.Subset.of(members, universe=size) for members in subsets(size))
    resolutions = [x for x in candidates if spec.is_resolution(classes, guess, x)]
    for reference in references:
        gold = spec.Subset.of(reference, universe=size)
        scores = [spec.precision(gold, resolution) for resolution in resolutions]
        found = precision_range(reference, prediction, classes=classes_of(numbers))
        if scores:
            assert_same(found.worst, min(scores))
            assert_same(found.best, max(scores))
        else:
            assert found is None


def check_indiscernibility(rows, attributes):
    expected = spec.indiscernibility(
        spec.row_of(spec.row_of(row) for row in rows),
        spec.Subset.of(attributes, universe=len(rows[0])),
    )
    in_order = [set(expected.class_of(x)) for x in expected.representatives]
    assert indiscernibility(dict(enumerate(rows)), attributes=attributes) == in_order


def check_decision(items):
    answers = spec.row_of(spec.Subset.of(labels, universe=3) for labels in items)
    assert_same(decision(labels or None for labels in items), spec.decision(answers))


def test_the_enumeration_of_partitions_gives_the_bell_numbers():
    assert [len(partitions(size)) for size in range(6)] == [1, 1, 2, 5, 15, 52]


@pytest.mark.parametrize("size", range(6))
def test_every_small_approximation(size):
    for numbers, target in product(partitions(size), subsets(size)):
        check_approximation(numbers, target)


@given(partition_and_two_sets(max_size=14))
def test_sampled_approximations(case):
    numbers, target, _ = case
    check_approximation(numbers, target)


@pytest.mark.parametrize("size", range(5))
def test_measures_on_every_small_pair(size):
    for reference, prediction in product(subsets(size), repeat=2):
        check_measures(size, reference, prediction, Fraction(1, 5))


@given(
    st.sets(st.integers(0, 19)),
    st.sets(st.integers(0, 19)),
    st.fractions(Fraction(1, 100), Fraction(99, 100)),
)
def test_measures_on_sampled_pairs(reference, prediction, weight):
    check_measures(20, reference, prediction, weight)


@pytest.mark.parametrize("size", range(5))
def test_every_small_precision_range(size):
    for numbers, prediction in product(partitions(size), subsets(size)):
        check_precision_range(numbers, subsets(size), prediction)


@given(partition_and_two_sets(max_size=6))
def test_sampled_precision_ranges(case):
    numbers, reference, prediction = case
    check_precision_range(numbers, [reference], prediction)


@pytest.mark.parametrize(
    ("reference", "expected"), [({1, 2}, (1, 1)), (set(), (0, 0)), ({2}, (0, 1))]
)
def test_precision_range_with_an_empty_lower_approximation(reference, expected):
    assert precision_range(reference, {1}, classes=[{1, 2}]) == expected


@pytest.mark.parametrize("size", range(1, 4))
def test_indiscernibility_on_every_small_table(size):
    for rows in product(product([0, 1], repeat=2), repeat=size):
        for attributes in subsets(2):
            check_indiscernibility(rows, attributes)


@given(
    st.lists(st.tuples(*[st.integers(0, 2)] * 3), min_size=1, max_size=10),
    st.sets(st.integers(0, 2)),
)
def test_indiscernibility_on_sampled_tables(rows, attributes):
    check_indiscernibility(rows, attributes)


def test_named_attributes_are_matched_by_name_and_all_count_by_default():
    table = {"a": {"x": 1, "y": 2}, "b": {"y": 2, "x": 1}, "c": {"y": 1, "x": 1}}
    assert indiscernibility(table) == [{"a", "b"}, {"c"}]
    assert indiscernibility(table, attributes=iter(["x"])) == [{"a", "b", "c"}]
    assert indiscernibility({}) == []


@pytest.mark.parametrize("size", range(1, 4))
def test_decision_on_every_small_prediction(size):
    for items in product(subsets(3), repeat=size):
        check_decision(items)


@given(st.lists(st.sets(st.integers(0, 2)), min_size=1, max_size=20))
def test_decision_on_sampled_predictions(items):
    check_decision(items)


def test_objects_need_no_order_and_classes_may_be_an_iterator():
    rough = approximate(iter([{None, ("NP", 0, 2)}, frozenset({"x"})]), {None: 0, "x": 0}.keys())
    assert (rough.lower, rough.boundary) == ({"x"}, {None, ("NP", 0, 2)})


class Counted(int):
    """An object that counts how often it is hashed or compared: work, without a clock."""

    uses = 0

    def __hash__(self):
        Counted.uses += 1
        return super().__hash__()

    def __eq__(self, other):
        Counted.uses += 1
        return super().__eq__(other)


def test_work_is_linear():
    def work(size):
        table = {Counted(x): (Counted(x // 2),) for x in range(size)}
        reference, prediction = ({Counted(x) for x in range(0, size, step)} for step in (2, 3))
        Counted.uses = 0
        precision_range(reference, prediction, classes=indiscernibility(table))
        return Counted.uses

    assert work(3000) < 11 * work(300)


ONE = {1}
REFUSALS = {
    "classes[2] shares 2 with classes[0]": lambda: approximate([{1, 2}, {3}, {2, 3}], ONE),
    "classes[1] is empty": lambda: approximate([ONE, set()], ONE),
    "classes[0] must be a set, but is the str 'ab'": lambda: approximate(["ab"], {"a"}),
    "classes[0] must be a set, but is the int 1": lambda: approximate(ONE, ONE),
    "classes must be a list, but is None": lambda: approximate(None, ONE),
    "classes must be a list, but is the dict": lambda: approximate({"a": ONE}, ONE),
    "target must be a set, but is the str 'a'": lambda: approximate([{"a"}], "a"),
    "target holds 2, which is in no class": lambda: approximate([ONE], {1, 2}),
    "reference holds 2, which is in no class": lambda: precision_range({2}, set(), classes=[ONE]),
    "prediction holds 2, which is in no class": lambda: precision_range(ONE, {2}, classes=[ONE]),
    "reference must be a set, but is the list [0, 1]": lambda: precision([0, 1], [1, 0]),
    "prediction must be a set, but is the str 'a'": lambda: recall({"a"}, "a"),
    "universe must be a set, but is the int 5": lambda: accuracy(ONE, ONE, universe=5),
    "reference holds 2, which is not in the universe": lambda: accuracy({2}, ONE, universe=ONE),
    "prediction holds 2, which is not in the": lambda: error_rate(ONE, {2}, universe=ONE),
    "prediction[1] must be a set, but is the str 'NN'": lambda: decision([{"VB"}, "NN"]),
    "prediction[0] is empty": lambda: decision([set()]),
    "prediction must be a list, but is the str": lambda: decision("NN"),
    "table must be a dict": lambda: indiscernibility([(1, 2)]),
    "table[1] must be a dict, a tuple or a list": lambda: indiscernibility({1: "NN"}),
    "table[2] has the attributes [0], but table[1] has [0, 1]": lambda: indiscernibility(
        {1: (0, 0), 2: (0,)}, attributes=[0]
    ),
    "table[2] has the attributes ['y']": lambda: indiscernibility({1: {"x": 0}, 2: {"y": 0}}),
    "table[1][0] is [], but must be hashable": lambda: indiscernibility({1: ([],)}),
    "table[1][0] is nan": lambda: indiscernibility({1: (float("nan"),)}),
    "attributes must be a list": lambda: indiscernibility({1: {"x": 0}}, attributes="x"),
    "attributes[1] is -1": lambda: indiscernibility({1: (0,)}, attributes=[0, -1]),
    "attributes[0] is True": lambda: indiscernibility({1: (0, 0)}, attributes=[True, False]),
    "attributes[0] is [0]": lambda: indiscernibility({1: (0,)}, attributes=[[0]]),
}


@pytest.mark.parametrize("message", REFUSALS)
def test_bad_arguments_are_named(message):
    with pytest.raises(InputError, match=f"^{re.escape(message)}"):
        REFUSALS[message]()


@pytest.mark.parametrize("weight", [0.5, "1/2", True, None, Fraction(0), Fraction(1), Fraction(2)])
def test_a_bad_weight_is_refused_even_without_a_true_positive(weight):
    with pytest.raises(InputError, match=r"^weight must be a Fraction strictly between 0 and 1"):
        f_measure({1}, {2}, weight=weight)
