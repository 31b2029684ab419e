"""Words, schemas, substitution and the solver's text, each against an independent evaluator."""

from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from formula_meaning import build, expressions, f, meaning, x, y
from roughcut_proofs.kernel.formulas import ARROW, BOOL, INT, substitute, variable
from roughcut_proofs.kernel.smtlib import script
from roughcut_proofs.kernel.solver import is_satisfiable, load
from roughcut_proofs.kernel.terms import lift, term
from roughcut_proofs.kernel.theorems import by_definition
from roughcut_spec import vocabulary as words
from roughcut_spec.vocabulary import Row, all_of, fold, indices, row_of, sequences, tabulate

size, point = (term(variable(name, INT)) for name in ("size", "point"))
kept = term(variable("kept", ARROW + BOOL))
numbers = st.integers(-3, 4)
tables = st.lists(numbers, min_size=5, max_size=5)
marks = st.lists(st.booleans(), min_size=5, max_size=5)


def cyclic(entries):
    return lambda position: entries[position % len(entries)]


# Each word as the vocabulary writes it, and as Python does on a list.
OVER_RANGES = {
    "fold": (
        lambda c: words.fold(c, 3, lambda value, entry: 2 * value - entry),
        lambda xs: 3 * 2 ** len(xs) - sum(e * 2**i for i, e in enumerate(reversed(xs))),
    ),
    "total": (lambda c: words.total(c, lambda e: e * e), lambda xs: sum(e * e for e in xs)),
    "count": (lambda c: words.count(c, lambda e: e > 0), lambda xs: sum(e > 0 for e in xs)),
    "exists": (lambda c: words.exists(c, lambda e: e > 1), lambda xs: any(e > 1 for e in xs)),
    "for_all": (lambda c: words.for_all(c, lambda e: e > -2), lambda xs: all(e > -2 for e in xs)),
    "minimum": (lambda c: words.minimum(c, lambda e: e), min),
    "maximum": (
        lambda c: words.maximum(c, lambda e: words.quotient(e, 3)),
        lambda xs: Fraction(max(xs), 3),
    ),
    "map and where": (
        lambda c: words.total(c.map(lambda e: e + 1).where(lambda e: e != 2), lambda e: e),
        lambda xs: sum(e + 1 for e in xs if e != 1),
    ),
}


def three_ways(text, length, entries, keeps):
    """A text's value on plain values, unrolled with unknown entries, and at an unknown size."""
    values = [(size, length), (f, cyclic(entries)), (kept, cyclic(keeps))]
    return [
        text(length, cyclic(entries), cyclic(keeps)),
        meaning(text(length, f, kept), values),
        meaning(text(size, f, kept), values),
    ]


@pytest.mark.parametrize("is_filtered", [False, True])
@pytest.mark.parametrize("name", OVER_RANGES)
@given(length=st.integers(-2, 5), entries=tables, keeps=marks)
def test_a_word_over_a_range_has_one_meaning(name, is_filtered, length, entries, keeps):
    word, python = OVER_RANGES[name]

    def text(length, entry, keep):
        return word((indices(length).where(keep) if is_filtered else indices(length)).map(entry))

    listed = [entries[i] for i in range(length) if keeps[i] or not is_filtered]
    if name in ("minimum", "maximum") and not listed:
        with pytest.raises(ValueError, match="empty"):
            text(length, cyclic(entries), cyclic(keeps))
    else:
        assert three_ways(text, length, entries, keeps) == [python(listed)] * 3


@given(st.integers(-2, 5), tables, marks)
def test_first_has_one_meaning(length, entries, keeps):
    def text(length, entry, keep):
        return words.first(indices(length).where(keep).map(entry), lambda e: e > 0)

    hits = [i for i in range(length) if keeps[i] and entries[i] > 0]
    assert three_ways(text, length, entries, keeps) == [min(hits, default=max(length, 0))] * 3


@given(st.integers(0, 4), st.integers(0, 4), st.lists(st.integers(0, 1), min_size=5, max_size=5))
def test_rows_are_equal_as_lists_are(length, other, entries):
    def rows(length, entry):
        return tabulate(length, entry), Row(other, lambda i: entry(i + 1))

    expected = entries[:length] == entries[1 : other + 1]
    equal = three_ways(lambda n, e, _: Row.__eq__(*rows(n, e)), length, entries, [True])
    unequal = three_ways(lambda n, e, _: Row.__ne__(*rows(n, e)), length, entries, [True])
    assert (equal, unequal) == ([expected] * 3, [not expected] * 3)


@pytest.mark.parametrize("length", [-6, 0, 2])
def test_tabulating_keeps_the_size_even_when_it_is_negative(length):
    assert three_ways(lambda n, e, _: tabulate(n, e).size, length, [1], [True]) == [length] * 3


@given(tables, st.integers(0, 4))
def test_a_listed_row_at_an_unknown_position(entries, position):
    assert meaning(row_of(entries)[x], [(x, position)]) == entries[position]


@pytest.mark.parametrize("row", [row_of([1, 2]), tabulate(2, lambda i: i + 1)])
def test_only_brackets_count_from_the_end_of_a_row(row):
    assert row[1] == row.at(1) == row[-1] == 2
    with pytest.raises(IndexError):
        row.at(-1)


@given(tables, st.integers(0, 4))
def test_a_sum_of_ratios_has_one_meaning(entries, size):
    def summed(size, entry):
        return fold(indices(size), 0, lambda so_far, i: so_far + Fraction(1, 3) * entry(i))

    formula = summed(x, f)
    assert meaning(formula, [(x, size), (f, entries.__getitem__)]) == Fraction(
        sum(entries[:size]), 3
    )


@pytest.mark.parametrize(("length", "choices"), list(product(range(4), repeat=2)))
def test_sequences_have_one_meaning(length, choices):
    expected = [row[::-1] for row in product(range(choices), repeat=length)]
    values = [(x, length), (y, choices)]
    for listed in (sequences(length, choices), sequences(length, y), sequences(x, y)):
        rows = [
            tuple(meaning(listed[number][place], values) for place in range(length))
            for number in range(meaning(listed.size, values))
        ]
        assert rows == expected


ON_VALUES = {
    "all_of": (lambda a, b: all_of(a > 0, b > 0, True), lambda a, b: a > 0 and b > 0),
    "any_of": (lambda a, b: words.any_of(a >= 0, b <= 0, False), lambda a, b: a >= 0 or b <= 0),
    "negate": (lambda a, b: words.negate(a != b), lambda a, b: a == b),
    "implies": (lambda a, b: words.implies(a > 0, b < 0), lambda a, b: a <= 0 or b < 0),
    "if_else": (lambda a, b: words.if_else(a < b, -a, b * 2), lambda a, b: -a if a < b else b * 2),
    "smaller": (words.smaller, min),
    "larger": (words.larger, max),
    "distance": (words.distance, lambda a, b: abs(a - b)),
    "quotient": (lambda a, b: words.quotient(a, 2 * b + 1), lambda a, b: Fraction(a) / (2 * b + 1)),
    "ratio": (lambda a, b: words.ratio(a, 2 * b + 1), lambda a, b: Fraction(a) / (2 * b + 1)),
}


@pytest.mark.parametrize("name", ON_VALUES)
def test_a_word_on_values_means_the_same_to_python_and_to_the_solver(name):
    word, python = ON_VALUES[name]
    agreements = []
    for a, b in product([-2, 0, 1, 3], [-2, 0, 1, Fraction(-5, 3)]):
        expected = python(a, b)
        unknown = term(variable("b", lift(b).sort))
        for result in (word(a, b), word(x, b), word(a, unknown), word(x, unknown)):
            assert meaning(result, [(x, a), (unknown, b)]) == expected
            agreements.append(words.implies(all_of(x == a, unknown == b), result == expected))
    disagreement = script([lift(words.negate(all_of(*agreements)))], nonlinear=True)
    assert not is_satisfiable(load(disagreement.text))


def test_nothing_to_divide_by():
    assert (words.ratio(1, 0), words.ratio(x, 0)) == (None, None)
    with pytest.raises(ZeroDivisionError):
        words.quotient(1, 0)


@pytest.mark.parametrize("divide", [words.ratio, words.quotient])
def test_a_ratio_with_no_value_is_not_taken_for_one(divide):
    assert divide(3, words.ratio(1, 2)) == 6
    with pytest.raises(TypeError, match="no value"):
        divide(3, words.ratio(1, 0))


@pytest.mark.parametrize("impostor", [1, 0, None, [], "x"])
def test_a_plain_value_that_is_no_condition_is_refused(impostor):
    for use in (
        words.negate,
        all_of,
        lambda c: words.if_else(c, 1, 2),
        lambda c: words.exists(indices(1), lambda _: c),
        lambda c: words.total(indices(1).where(lambda _: c), lambda i: i),
    ):
        assert use(True) is not None
        with pytest.raises(TypeError, match="expected a condition"):
            use(impostor)


SCHEMAS = {
    "fold": words.fold(indices(size).where(kept), x, lambda value, i: 2 * value + f(i)),
    "first": words.first(indices(size), kept),
    "minimum": words.minimum(indices(size).where(kept), f),
    "minimum of fractions": words.minimum(indices(size), lambda i: words.quotient(f(i), 2)),
    "digit": sequences(y, size)[x][point],
}


@pytest.mark.parametrize("name", SCHEMAS)
@given(entries=tables, keeps=marks, number=st.integers(-9, 30), undefined=st.integers(-9, 9))
def test_a_schema_is_true_at_every_size_and_point(name, entries, keeps, number, undefined):
    formula = term(by_definition(lift(SCHEMAS[name]), lift(point)).formula)
    values = [(f, cyclic(entries)), (kept, cyclic(keeps)), (x, number)]
    for length, at in product(range(-2, 4), range(-2, 5)):
        assert meaning(formula, [*values, (size, length), (point, at)], Fraction(undefined)) is True


def test_the_schema_of_power_is_true_of_every_small_row():
    formula = term(by_definition(lift(sequences(size, x).size), lift(f)).formula)
    for length, base, entries in product(
        range(-1, 4), range(-1, 4), product(range(-1, 4), repeat=2)
    ):
        for undefined in (Fraction(0), Fraction(3)):
            values = [(size, length), (x, base), (f, cyclic(entries))]
            assert meaning(formula, values, undefined) is True


@given(expressions, numbers, numbers, tables)
def test_nested_words_have_one_meaning(tree, a, b, entries):
    values = [(x, a), (y, b), (f, cyclic(entries))]
    assert meaning(build(tree, (x, y), f), values) == build(tree, (a, b), cyclic(entries))


@given(expressions, expressions, expressions, numbers, numbers, tables)
def test_substitution_is_evaluation_at_the_new_values(tree, for_x, for_f, a, b, entries):
    """The function put for `f` has binders of its own, and is applied under those of the tree."""
    old = cyclic(entries)
    replaced = substitute(
        lift(build(tree, (x, y), f)),
        {
            lift(x): lift(build(for_x, (x, y), f)),
            lift(f): lift(lambda i: build(for_f, (i, x, y), f)),
        },
    )
    expected = build(tree, (build(for_x, (a, b), old), b), lambda i: build(for_f, (i, a, b), old))
    assert meaning(term(replaced), [(x, a), (y, b), (f, old)]) == expected


def test_a_function_is_applied_under_binders_without_capture():
    def text(length, function):
        return words.total(
            indices(length), lambda i: words.total(indices(i), lambda j: function(7 * i + j))
        )

    def inner(argument):
        return words.total(indices(3), lambda k: (k + 1) * argument + k)

    replaced = substitute(lift(text(x, f)), {lift(f): lift(inner)})
    assert meaning(term(replaced), [(x, 4)]) == text(4, inner)


@given(expressions, expressions, numbers, tables)
def test_a_curried_function_is_applied_one_argument_at_a_time(tree, argument, a, entries):
    curried = term(lift(lambda i: lambda j: build(tree, (j, i, x), f)))
    applied = lift(lambda k: curried(build(argument, (k, x), f))(k))
    old = cyclic(entries)
    expected = build(tree, (2, build(argument, (2, a), old), a), old)
    assert meaning(term(applied), [(x, a), (f, old)])(2) == expected


@given(st.lists(expressions, min_size=2, max_size=4), numbers, numbers, tables)
def test_the_solver_never_rules_out_what_is_the_case(trees, a, b, entries):
    """Hiding words and functions from the solver must not make two different ones the same."""
    facts = [x == a, y == b]
    for tree, (names, values) in product(trees, [((x, y), (a, b)), ((y, x), (b, a))]):
        facts.append(build(tree, names, f) == build(tree, values, cyclic(entries)))
    assert is_satisfiable(load(script(list(map(lift, facts)), nonlinear=False).text))
