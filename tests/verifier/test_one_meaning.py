"""Ordinary Python in a claim gets the verdict that Python would give it."""

from fractions import Fraction

import pytest

from roughcut_proofs.deciding import decide
from roughcut_proofs.testing import assume, defined, witness
from roughcut_proofs.translator.machine import Reading
from roughcut_proofs.verifier.claim import Bounds
from roughcut_proofs.verifier.inputs import Segmentations
from roughcut_proofs.verifier.proving import setting_of
from roughcut_proofs.verifier.sizes import TOKENS, Shape
from roughcut_spec import (
    Answers,
    Row,
    Segmentation,
    Subset,
    minerr,
    precision,
    recall,
)
from roughcut_spec.vocabulary import (
    all_of,
    count,
    distance,
    fold,
    for_all,
    if_defined,
    if_else,
    indices,
    larger,
    minimum,
    negate,
    quotient,
    ratio,
    recurse,
    tabulate,
    total,
)
from throwaway_claims import directly, stated, with_and_without_a_proof

FIVE = Bounds(enumerated=2, searched=5, segments=2)


def left_out_alike(reference: Subset, prediction: Subset):
    one, other = [
        Subset.where(side.universe, lambda x: negate(side.has(x)))  # noqa: B023
        for side in (reference, prediction)
    ]
    witness("the sets differ", reference != prediction)
    return distance(one.size, other.size) <= 4


def rebound_after_tabulating(cut: Segmentation):
    weight = 1
    row = tabulate(cut.length, lambda _: weight)
    weight = 0
    witness("there is a sentence", True)
    return row[0] * cut.length < 5


def rebound_after_cutting(cut: Segmentation):
    end = cut.length
    whole = Segmentation(Row(2, lambda index: index * end))
    end = 1
    witness("there is a sentence", True)
    return whole.length < 5


def changed_after_tabulating(cut: Segmentation):
    weights = [1]
    row = tabulate(cut.length, lambda _: weights[0])
    weights[0] = 0
    witness("there is a sentence", True)
    return row[0] * cut.length < 5


@with_and_without_a_proof
@pytest.mark.parametrize(
    "text",
    [left_out_alike, rebound_after_tabulating, rebound_after_cutting, changed_after_tabulating],
)
def test_a_closure_sees_the_same_at_any_size(text, argument):
    result = decide(stated(text, argument, bounds=FIVE))
    assert (result.verdict, result.counterexample.shape.total) == ("refuted", 5)


@with_and_without_a_proof
@pytest.mark.parametrize(
    ("value", "error"),
    [
        (lambda n: quotient(1, n - 7), "ZeroDivisionError"),
        (lambda n: ratio(1, n - 7), "NoneType"),
        (lambda n: minimum(indices(2).where(lambda i: n < 7 + i), lambda i: i), "empty collection"),
        (lambda n: indices(7)[n], "IndexError"),
        (lambda n: tabulate(7, lambda i: i).at(n), "IndexError"),
        (lambda n: tabulate(2, lambda i: quotient(1, n - 7 - i)).size, "ZeroDivisionError"),
        (lambda n: Segmentation([0, n, 7]).length, "must be greater"),
        (lambda n: minerr(Segmentation([0, 7]), Segmentation([0, larger(n, 7)])), "same tokens"),
    ],
)
def test_no_scope_covers_an_input_on_which_the_text_raises(value, error, argument):
    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return 0 * value(cut.length) == 0

    result = decide(stated(text, argument))
    assert result.verdict == "unknown"
    assert error in result.problem
    assert "cut = Segmentation([0, " in result.problem


@pytest.mark.parametrize(
    "value",
    [
        lambda n: if_else(n != 7, ratio(1, n - 7), Fraction(0)),
        lambda n: total(indices(2).where(lambda i: n + i < 7), lambda i: indices(7)[n + i]),
        lambda n: defined(ratio(1, n - 7)),
        lambda n: count(indices(2), lambda i: ratio(i, n - 7) == 1),
    ],
)
def test_an_operation_that_python_never_reaches_is_no_error(value):
    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return 0 * value(cut.length) == 0

    assert decide(stated(text, directly)).scope.description == "all sizes"
    assert "at any length" in decide(stated(text)).scope.description


def not_negative(n):
    return if_defined(lambda share: share * share >= 0, ratio(1, n - 7))


def returns_none(cut: Segmentation):
    witness("there is a sentence", True)
    return not_negative(cut.length)


def assumes_none(cut: Segmentation):
    assume(not_negative(cut.length))
    witness("there is a sentence", True)
    return cut.length > 0


def has_none_as_a_witness(cut: Segmentation):
    witness("there is a sentence", not_negative(cut.length))
    return cut.length > 0


@with_and_without_a_proof
@pytest.mark.parametrize("text", [returns_none, assumes_none, has_none_as_a_witness])
def test_a_condition_that_may_be_none_is_an_error_where_it_is(text, argument):
    result = decide(stated(text, argument))
    assert result.verdict == "unknown"
    assert "got None on cut = Segmentation([0, 7])" in result.problem


def one_unless_1000(n):
    return if_defined(lambda _: 1, ratio(1, n - 1000))


@pytest.mark.parametrize(
    "value",
    [
        lambda n: fold(indices(n), 1, lambda _, i: one_unless_1000(i)),
        lambda n: fold(indices(n), one_unless_1000(n), lambda so_far, _: so_far),
        lambda n: recurse(lambda _, k: one_unless_1000(k), n, measure=lambda k: k),
        lambda n: recurse(lambda _, k, x: x, n, one_unless_1000(n), measure=lambda k, _: k),
    ],
)
def test_none_is_not_carried_along_as_if_it_were_a_number(value):
    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return value(cut.size) == 1

    needs = setting_of(stated(text), Reading()).stated.requirements
    assert any(each.description.endswith(("works on numbers", "and not None")) for each in needs)
    assert decide(stated(text, directly)).scope.description != "all sizes"


def test_a_python_loop_has_the_formula_of_the_word():
    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return sum(s.length for s in cut.segments) == total(cut.segments, lambda s: s.length)

    assert decide(stated(text, directly)).verdict == "proved"


def test_a_search_stops_where_python_does():
    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return not all(quotient(cut.length, 1 - i) < 0 for i in range(2))

    assert decide(stated(text)).verdict == "bounded"


def test_a_proof_says_so_where_it_cannot_rule_out_an_error():
    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return 0 * quotient(1, cut.size - 1000) == 0

    result = decide(stated(text, directly))
    assert (result.verdict, result.scope.to_dict()) == (
        "proved",
        {"description": "all sizes, wherever it has a value", "wherever_defined": True},
    )


def test_ratios_with_no_value_are_equal_to_each_other_and_to_no_number():
    def swapped(reference: Subset, prediction: Subset):
        witness("there are sets", True)
        return precision(reference, prediction) == recall(prediction, reference)

    def differ(cut: Segmentation):
        witness("there is a sentence", True)
        return ratio(1, cut.length - 4096) != ratio(2, cut.length - 4096)

    assert decide(stated(swapped)).verdict == "bounded"
    assert decide(stated(differ)).scope.description == "one case: 4096 tokens"


def test_all_sizes_does_not_shrink_with_the_condition_that_lemmas_assume(monkeypatch):
    is_valid = Segmentation.is_valid.fget
    shrunk = property(lambda cut: all_of(is_valid(cut), cut.length <= 512))
    monkeypatch.setattr(Segmentation, "is_valid", shrunk)

    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return cut.length <= 512

    assert decide(stated(text, directly)).scope.description == "one case: 513 tokens"


@pytest.mark.parametrize("cuts", [[0, 10**30], range(5000)])
def test_the_inputs_of_a_proof_include_large_ones(cuts):
    assert Segmentations().admits(Segmentation(cuts), Shape({TOKENS: cuts[-1]}))


def test_a_scope_says_which_limits_hold_together():
    def few_alternatives(prediction: Answers):
        witness("there is an item", True)
        return for_all(prediction, lambda labels: labels.size < 4)

    def not_empty(cut: Segmentation):
        witness("there is a sentence", True)
        return cut.length > 0

    together, apart = (decide(stated(t)).scope.to_dict() for t in (few_alternatives, not_empty))
    assert together["regions"] == [{"max_items": 3, "max_labels": 3}]
    assert apart["regions"] == [{"max_tokens": 3}, {"max_segments": 2}]
