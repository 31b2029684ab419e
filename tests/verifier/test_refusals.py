"""Python that could mean one thing on symbolic values and another on plain ones proves nothing."""

from fractions import Fraction
from functools import reduce

import pytest

from roughcut_proofs.deciding import decide
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.testing import assume, witness
from roughcut_proofs.translator.translation import UnsupportedCodeError
from roughcut_proofs.verifier.compiled import run
from roughcut_proofs.verifier.proving import prove
from roughcut_proofs.verifier.statements import state
from roughcut_spec import (
    Evaluation,
    Row,
    Segment,
    Segmentation,
    Subset,
    majority_label,
    minerr,
    precision,
    row_of,
)
from roughcut_spec.vocabulary import (
    all_of,
    any_of,
    by_cases,
    exists,
    if_else,
    indices,
    negate,
    smaller,
    tabulate,
    total,
)
from throwaway_claims import directly, stated, with_and_without_a_proof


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


def has_no_proof(text):
    """The proof itself must fail, whatever the small and the random cases would find."""
    with pytest.raises((NotProvedError, UnsupportedCodeError)):
        prove(stated(text, directly))
    return decide(stated(text, directly)).verdict != "proved"


def test_a_test_for_none_is_read_as_python_reads_it():
    assert has_no_proof(asks_for_none)


@with_and_without_a_proof
@pytest.mark.parametrize(
    "text",
    [
        counts_its_calls,
        appends_in_a_quantifier,
        hands_over_a_method,
        shares_an_iterator,
        passes_an_iterator_on,
    ],
)
def test_a_side_effect_in_a_word_is_refused_with_its_line(text, argument):
    with pytest.raises(UnsupportedCodeError, match=r"line \d+: `.*`: .*side effect"):
        prove(stated(text, directly))
    assert decide(stated(text, argument)).verdict in ("unknown", "refuted")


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
    _ = run
    return (lambda run: run(is_a_large_number, row.size))(lambda function, size: function(size))


@pytest.mark.parametrize(
    "is_long",
    [
        counted_in_keywords,
        counted_in_a_default,
        counted_in_a_label,
        counted_by_a_def,
        zipped_by_a_default,
        zipped_from_a_tuple,
        picked_by_max,
        kept_by_another_list,
        read_by_another_call,
    ],
)
def test_a_falsehood_is_not_proved_under_any_name(is_long):
    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return negate(is_long(cut.segments))

    assert is_long(Segmentation(range(20)).segments)
    assert has_no_proof(text)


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
    assert has_no_proof(text)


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
    assert has_no_proof(text)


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
    assert has_no_proof(text)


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
