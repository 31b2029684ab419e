"""Ordinary Python in a claim gets the verdict that Python would give it, or is refused."""

from fractions import Fraction
from functools import reduce

import pytest

from roughcut_proofs.statements import assume, defined, witness
from roughcut_proofs.verifier.claim import Bounds
from roughcut_proofs.verifier.deciding import decide
from roughcut_proofs.verifier.inputs import Segmentations
from roughcut_proofs.verifier.programs.running import call
from roughcut_proofs.verifier.sizes import TOKENS, Shape
from roughcut_proofs.verifier.statements import state
from roughcut_spec import (
    Answers,
    Evaluation,
    Row,
    Segment,
    Segmentation,
    Subset,
    majority_label,
    minerr,
    precision,
    recall,
    row_of,
)
from roughcut_spec.vocabulary import (
    all_of,
    any_of,
    by_cases,
    count,
    distance,
    exists,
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
    smaller,
    tabulate,
    total,
)
from throwaway_claims import directly, stated

FIVE = Bounds(enumerated=2, searched=5, segments=2)
with_and_without_a_proof = pytest.mark.parametrize("argument", [None, directly])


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


def asks_for_none(reference: Subset, prediction: Subset):
    assume(reference.size >= 5)
    return precision(reference, prediction) is not None


def counts_its_calls(cut: Segmentation):
    calls = []

    def one_more(_):
        same = calls
        same += [1]
        return len(same)

    return total(indices(cut.length), one_more) < cut.length + 20


def appends_in_a_quantifier(cut: Segmentation):
    calls = []
    total(indices(cut.length), lambda _: len([calls.append(1)]))
    return len(calls) < 5


def hands_over_a_method(cut: Segmentation):
    calls = []
    tabulate(cut.length, calls.append)
    return len(calls) < 5


def shares_an_iterator(cut: Segmentation):
    pending = (number for number in (1, 2))
    return total(indices(cut.length), lambda _: sum(pending)) >= cut.length


def summed_for_each(row, numbers):
    return total(row, lambda _: sum(numbers))


def passes_an_iterator_on(cut: Segmentation):
    return summed_for_each(indices(cut.length), reversed([1, 2])) >= cut.length


@with_and_without_a_proof
@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (asks_for_none, 2, "defined(...)"),
        (counts_its_calls, 5, "in place"),
        (appends_in_a_quantifier, 2, "in place"),
        (hands_over_a_method, 2, "call it directly"),
        (shares_an_iterator, 1, "list(...)"),
        (passes_an_iterator_on, 1, "list(...)"),
    ],
)
def test_what_could_mean_two_things_is_refused_with_its_line(text, line, words, argument):
    result = decide(stated(text, argument))
    assert result.verdict == "unknown"
    assert f"test_one_meaning.py:{text.__code__.co_firstlineno + line}: " in result.problem
    assert words in result.problem


def counted_in_keywords(row, **kept):
    kept["calls"] = 0

    def is_late(_):
        kept["calls"] = kept["calls"] + 1
        return kept["calls"] > 10

    return exists(row, is_late)


def counted_in_a_default(row, make=list):
    calls = make()
    return exists(row, lambda _: len([calls.append(0)]) + len(calls) > 11)


def counted_in_a_label(row):
    calls = []

    def is_late(_):
        same = majority_label(row_of([calls]), Segment(0, 1))
        same += [0]
        return len(same) > 10

    return exists(row, is_late)


def counted_by_a_def(row):
    calls = []

    def is_late(_):
        def inner(_=calls.append(0)):  # noqa: B008
            calls = []
            return len(calls)

        return len(calls) > 10

    return exists(row, is_late)


def is_past_ten(numbers):
    for (number,) in numbers:
        return number > 10
    return False


def zipped_by_a_default(row, make=zip):
    numbers = make(range(99))
    return exists(row, lambda _: is_past_ten(numbers))


MAKERS = (zip,)


def zipped_from_a_tuple(row):
    numbers = MAKERS[0](range(99))
    return exists(row, lambda _: is_past_ten(numbers))


def picked_by_max(row):
    numbers = max(zip(range(99)), zip(range(99)), key=lambda _: 0)
    return exists(row, lambda _: is_past_ten(numbers))


def kept_by_another_list(row):
    numbers = (lambda list: list(zip(range(99))))(lambda same: same)
    return exists(row, lambda _: is_past_ten(numbers)) if list(range(1)) else False


def is_a_large_number(size):
    return isinstance(size, int) and size > 10


def read_by_another_call(row):
    _ = call
    return (lambda call: call(is_a_large_number, row.size))(lambda function, size: function(size))


@pytest.mark.parametrize(
    ("is_long", "words"),
    [
        (counted_in_keywords, "in place"),
        (counted_in_a_default, "in place"),
        (counted_in_a_label, "in place"),
        (counted_by_a_def, "in place"),
        (zipped_by_a_default, "`row, make=zip` hands on"),
        (zipped_from_a_tuple, "`MAKERS` hands on"),
        (picked_by_max, "list(...)"),
        (kept_by_another_list, "list(...)"),
        (read_by_another_call, "`isinstance` is not modelled"),
    ],
)
def test_what_is_refused_is_refused_under_any_name(is_long, words):
    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return negate(is_long(cut.segments))

    assert is_long(Segmentation(range(20)).segments)
    result = decide(stated(text, directly))
    assert result.verdict == "unknown"
    assert words in result.problem


def are_equal(one, other):
    return one == other


def holds_somewhere(row, *, condition):
    return exists(row, condition)


def compared_by_name(row):
    method = row[0].contains
    return method == row[0].contains


@pytest.mark.parametrize(
    "is_kept",
    [
        lambda row: row[0].contains == row[0].contains,
        lambda row: len({row[0].contains, row[0].contains}) == 1,
        lambda row: are_equal(row[0].contains, other=row[0].contains),
        lambda row: are_equal(*map(lambda _: row[0].contains, "ab")),  # noqa: C417
        lambda row: Row(1, row[0].contains).at == Row(1, row[0].contains).at,
        lambda row: Row(row[0].contains, abs).size == Row(row[0].contains, abs).size,
        lambda row: reduce(abs, (), row[0].contains) == reduce(abs, (), row[0].contains),
        lambda row: if_else(True, row[0].contains, 0) == if_else(True, row[0].contains, 0),
        compared_by_name,
    ],
)
def test_a_method_is_not_compared(is_kept):
    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return any_of(cut.length < 100, negate(is_kept(tabulate(cut.size, cut.segments.at))))

    assert is_kept(tabulate(1, Segmentation([0, 100]).segments.at))
    result = decide(stated(text, directly))
    assert result.verdict == "unknown"
    assert "could be compared by identity" in result.problem


def test_a_method_that_is_only_called_may_be_passed_on():
    def text(cut: Segmentation):
        tokens, is_early = indices(cut.length), cut.segments[0].contains
        witness("there is a sentence", True)
        return all_of(
            holds_somewhere(tokens, condition=is_early),
            exists(tokens.where(is_early), is_early),
            Subset.where(cut.length, is_early).has(0),
            Row(1, at=is_early)[0],
            *map(is_early, [0]),
        )

    assert decide(stated(text)).verdict == "bounded"


def test_what_compares_by_identity_is_not_tabulated_at_an_unknown_size():
    def text(cut: Segmentation):
        row = tabulate(cut.length, lambda _: Evaluation(0, 0, 0, 0))
        witness("there is a sentence", True)
        return any_of(cut.length < 100, row[0] != row[0])

    assert not state(text, {"cut": Segmentation([0, 100])}).returned
    assert decide(stated(text, directly)).verdict != "proved"


@pytest.mark.parametrize(
    "value",
    [
        lambda n, one: row_of([1, 1])[one],
        lambda n, one: Segmentation([0, one]).length,
        lambda n, one: Segmentation(Row(n + 1, lambda index: index * one)).length,
        lambda n, one: by_cases(
            (n < 100, lambda: 0), otherwise=lambda: Segmentation([0, Fraction(1), n]).length
        ),
    ],
)
def test_a_fraction_is_no_position_and_no_cut(value):
    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return 0 * value(cut.length, if_else(cut.length < 100, 1, Fraction(1))) == 0

    with pytest.raises((TypeError, ValueError)):
        state(text, {"cut": Segmentation([0, 100])})
    result = decide(stated(text, directly))
    assert result.verdict == "unknown"
    assert "integer" in result.problem


def least(values, calls=0):
    calls += 1
    return reduce(smaller, values)


def both_ways(reference, prediction):
    errors, parts = 0, []
    for pair in (reference, prediction), (prediction, reference):
        errors += minerr(*pair)
        parts.append(minerr(*pair))
    return errors, least(part for part in parts)


def test_loops_lists_and_iterators_that_leave_nothing_behind_are_taken():
    def text(reference: Segmentation, prediction: Segmentation):
        errors, lesser = both_ways(reference, prediction)
        pairs = zip([lesser], [errors], strict=True)
        errors -= lesser
        witness("there is a sentence", True)
        return all_of(lesser <= errors, *(one <= other for one, other in pairs))

    assert decide(stated(text)).verdict == "bounded"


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

    assert "cannot be carried along" in decide(stated(text, directly)).problem


def test_a_python_loop_over_unknowns_is_told_which_words_to_use():
    def text(cut: Segmentation):
        return sum(span.length for span in cut.segments) == cut.length

    assert "write total, count" in decide(stated(text, directly)).problem


def test_a_search_stops_where_python_does():
    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return negate(for_all(indices(2), lambda i: quotient(cut.length, 1 - i) < 0))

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
