"""Each rule refuses a falsehood, and accepts the truth that is nearest to it."""

import copy
import dataclasses
from fractions import Fraction
from types import SimpleNamespace

import pytest

from roughcut_proofs.kernel import solver
from roughcut_proofs.kernel.formulas import (
    ARROW,
    BOOL,
    INT,
    REAL,
    Node,
    constant,
    make,
    variable,
)
from roughcut_proofs.kernel.terms import lift, term
from roughcut_proofs.kernel.theorems import (
    NotProvedError,
    Theorem,
    by_definition,
    by_induction,
    by_instantiation,
    by_solver,
    induction_goals,
)
from roughcut_proofs.tactics.reasoning import Proof, definition
from roughcut_proofs.tactics.words import everywhere
from roughcut_spec.vocabulary import (
    all_of,
    any_of,
    exists,
    first,
    for_all,
    if_else,
    implies,
    indices,
    minimum,
    negate,
    quotient,
    row_of,
    sequences,
    tabulate,
    total,
)

n, m, k = (term(variable(name, INT)) for name in "nmk")
r = term(variable("r", REAL))
p, q = (term(variable(name, BOOL)) for name in "pq")
f, g = (term(variable(name, ARROW + INT)) for name in "fg")


def solved(goal, *premises):
    return by_solver(lift(goal), premises, nonlinear=True)


def summed(size, entry):
    return total(indices(size), entry)


def least(size, entry):
    return minimum(indices(size), entry)


def nested(entry):
    return summed(n, lambda i: summed(n, lambda j: entry(i, j)))


def number_listed(entry):
    return exists(sequences(n, m), lambda digits: digits == tabulate(n, entry))


TWINS = {
    "arithmetic": (n < n + m, n < n + 1),
    "negative literal": (n - -3 == n - 3, n - -3 == n + 3),
    "negative fraction": (r + Fraction(-1, 2) > r, r + Fraction(-1, 2) < r),
    "reflected operand": (3 - n == n - 3, 3 - n == -(n - 3)),
    "fractions are dense": (implies(r > 0, r >= 1), implies(n > 0, n >= 1)),
    "division is exact": (quotient(2 * n + 1, 2) == n, quotient(2 * n + 1, 2) > n),
    "a ratio to itself": (quotient(n, n) == 1, implies(n != 0, quotient(n, n) == 1)),
    "zero over anything": (quotient(0, n) == 0, implies(n != 0, quotient(0, n) == 0)),
    "division by plain zero": (quotient(n, 0) == 0, quotient(n, 1) == n),
    "two unknown rows": (f(n) == g(n), implies(n == m, f(n) == f(m))),
    "one name, two sorts": (term(variable("n", REAL)) == n, n + Fraction(0) == n),
    "past the end of a row": (
        row_of([5, 5])[n] == 5,
        implies(any_of(n == 0, n == 1), row_of([5, 5])[n] == 5),
    ),
    "a bound variable is not a free one": (
        summed(n, lambda i: f(i)) == summed(n, lambda _: f(k)),
        summed(n, lambda i: f(i)) == summed(n, lambda j: f(j)),
    ),
    "inner and outer binders": (
        nested(lambda i, j: i - j) == nested(lambda i, j: i - i),
        nested(lambda i, j: i - j) == nested(lambda j, i: j - i),
    ),
    "one pattern, other fillings": (
        summed(n, lambda i: i + m) == summed(n, lambda i: i + k),
        implies(m == k, summed(n, lambda i: i + m) == summed(n, lambda i: i + k)),
    ),
    "one filling, other patterns": (
        summed(n, lambda i: i + m) == summed(n, lambda i: i - m),
        summed(n, lambda i: i + m) == summed(n, lambda i: i + (m + 0)),
    ),
    "exists over nothing": (
        exists(indices(n), lambda _: True),
        implies(n > 0, exists(indices(n), lambda _: True)),
    ),
    "for all over nothing": (
        negate(for_all(indices(n), lambda _: False)),
        implies(n <= 0, for_all(indices(n), lambda _: False)),
    ),
    "for all, outside the range": (
        implies(all_of(for_all(indices(n), lambda i: f(i) > 0), 0 <= k, k <= n), f(k) > 0),
        implies(all_of(for_all(indices(n), lambda i: f(i) > 0), 0 <= k, k < n), f(k) > 0),
    ),
    "first at a negative size": (
        first(indices(n), lambda _: False) == n,
        implies(n >= 0, first(indices(n), lambda _: False) == n),
    ),
    "the minimum of nothing": (
        least(n, lambda _: 7) == 7,
        implies(n > 0, least(n, lambda _: 7) == 7),
    ),
    "the minimum of nothing, unrolled": (
        minimum(indices(2).where(lambda i: f(i) > 0), lambda _: 7) == 7,
        implies(f(1) > 0, minimum(indices(2).where(lambda i: f(i) > 0), lambda _: 7) == 7),
    ),
    "a digit with no choices": (
        sequences(n, m)[k][0] < m,
        implies(m > 0, sequences(n, m)[k][0] < m),
    ),
}


@pytest.mark.parametrize("step", ["show", "calculate"])
@pytest.mark.parametrize("name", TWINS)
def test_a_falsehood_does_not_follow(name, step):
    falsehood, _ = TWINS[name]
    readings = readings_of(falsehood)
    with pytest.raises(NotProvedError, match="does not follow"):
        getattr(Proof(name), step)("false", falsehood, readings)


@pytest.mark.parametrize("name", TWINS)
def test_its_true_twin_follows(name):
    _, truth = TWINS[name]
    readings = readings_of(truth)
    fact = Proof(name).calculate("true", truth, readings)
    assert fact.theorem.formula is lift(implies(True, truth))


def readings_of(formula):
    found = everywhere([lift(formula)], "fold", "first", "minimum", "digit")
    return [definition(term(word), point) for word in found for point in (0, k)]


def test_a_sum_unfolds_only_from_zero_upwards():
    def unfolding(size):
        return summed(size + 1, f) == summed(size, f) + f(size)

    reading = by_definition(lift(summed(n, f)), lift(k))
    assert solved(implies(k >= 0, unfolding(k)), reading).premises == (reading,)
    with pytest.raises(NotProvedError):
        solved(implies(k >= -1, unfolding(k)), reading)


def test_only_rows_of_integers_are_among_the_sequences():
    """No number has the digit 1/2, though 1/2 lies between 0 and the base."""
    size = lift(sequences(n, m).size)
    proof = Proof("listed", [n == 1, m == 2])
    assert proof.show(
        "1 is a digit", number_listed(lambda _: 1), definition(term(size), lambda _: 1)
    )
    with pytest.raises(NotProvedError):
        proof.show(
            "2 is not", number_listed(lambda _: 2), definition(term(size), lambda _: 2), at=[0]
        )
    with pytest.raises(TypeError, match="no defining schema"):
        by_definition(size, lift(lambda _: Fraction(1, 2)))


@pytest.mark.parametrize(
    "word", [summed(n, f), first(indices(n), lambda i: f(i) > 0), least(n, f)], ids=range(3)
)
def test_a_word_is_read_only_at_an_integer(word):
    assert by_definition(lift(word), lift(k)).rule == "definition"
    for point in (r, p, f):
        with pytest.raises(TypeError):
            by_definition(lift(word), lift(point))


def test_only_words_have_definitions():
    with pytest.raises(TypeError, match="no defining schema"):
        by_definition(lift(n + 1), lift(k))


def test_instantiation_captures_no_variable():
    constant_sum = lift(summed(n, lambda _: m) == summed(n, lambda _: m + 0))
    leaked = []
    lift(lambda i: leaked.append(i) or i)
    instance = by_instantiation(solved(term(constant_sum)), {lift(m): lift(leaked[0])})
    assert instance.formula is lift(
        summed(n, lambda _: leaked[0]) == summed(n, lambda _: leaked[0] + 0)
    )
    assert instance.formula is not lift(summed(n, lambda i: i) == summed(n, lambda i: i + 0))


def test_instantiation_is_simultaneous():
    swapped = by_instantiation(solved(implies(n < m, n <= m)), {lift(n): lift(m), lift(m): lift(n)})
    assert swapped.formula is lift(implies(m < n, m <= n))


ESCAPED = lift(lambda i: i).arguments[0]


@pytest.mark.parametrize(
    ("name", "value"),
    [(n, Fraction(1, 2)), (n, True), (n, f), (0, 5), (n + 0, 5), (n, term(ESCAPED))],
    ids=["fraction", "condition", "function", "constant", "compound", "bound"],
)
def test_instantiation_replaces_only_a_variable_by_its_like(name, value):
    theorem = solved(implies(n + 0 > 0, n >= 1))
    assert by_instantiation(theorem, {lift(n): lift(m)}).formula is lift(implies(m + 0 > 0, m >= 1))
    with pytest.raises(TypeError, match="only a variable"):
        by_instantiation(theorem, {lift(name): lift(value)})


def test_an_escaped_bound_variable_makes_no_theorem():
    with pytest.raises(TypeError, match="escaped"):
        solved(term(ESCAPED) == term(ESCAPED))
    with pytest.raises(TypeError, match="escaped"):
        by_definition(lift(summed(n, f)), ESCAPED)


def test_a_copy_of_a_variable_is_another_variable():
    """Were they one to the solver and two to substitution, n == n would give 0 == n."""
    twin = copy.deepcopy(n)
    assert solved(twin == twin).rule == "algebra"
    with pytest.raises(NotProvedError):
        solved(n == twin)


def induction(statement, start, *, base=None, step=None):
    goals = induction_goals(lift(statement), lift(n), lift(start))
    base, step = (
        given or solved(term(goal)) for given, goal in zip((base, step), goals, strict=True)
    )
    return by_induction(lift(statement), lift(n), lift(start), base, step)


def test_induction_concludes_only_from_its_start():
    assert induction(n >= 3, 3).formula is lift(implies(term(lift(3)) <= n, n >= 3))


@pytest.mark.parametrize(("statement", "start"), [(n >= 3, 2), (n <= 3, 3)], ids=["base", "step"])
def test_induction_needs_both_halves(statement, start):
    with pytest.raises(NotProvedError, match="does not follow"):
        induction(statement, start)


def test_induction_refuses_another_base_case_or_step():
    base_at_three = solved(term(induction_goals(lift(n >= 3), lift(n), lift(3))[0]))
    with pytest.raises(NotProvedError, match="not the one"):
        induction(n >= 3, 2, base=base_at_three)
    with pytest.raises(NotProvedError, match="not the one"):
        induction(n <= 3, 3, step=solved(implies(n <= 3, n <= 3)))


@pytest.mark.parametrize(
    ("counter", "start"),
    [(r, Fraction(0)), (n, n - 1), (n + 0, 0), (n, Fraction(1, 2))],
    ids=["fraction", "moving start", "compound", "fractional start"],
)
def test_induction_is_on_an_integer_variable_from_a_fixed_start(counter, start):
    assert len(induction_goals(lift(n >= m), lift(n), lift(m))) == 2
    with pytest.raises(TypeError):
        induction_goals(lift(n >= m), lift(counter), lift(start))


def test_a_theorem_cannot_be_made_or_changed_by_hand():
    theorem, false = solved(True), lift(False)
    attempts = [
        lambda: Theorem(false, "solver", ()),
        lambda: type("Mine", (Theorem,), {}),
        lambda: dataclasses.replace(theorem, formula=false),
        lambda: setattr(theorem, "formula", false),
        lambda: solved(False, SimpleNamespace(formula=false)),
        lambda: solved(False, false),
        lambda: by_instantiation(SimpleNamespace(formula=false), {}),
    ]
    for attempt in attempts:
        with pytest.raises((TypeError, AttributeError)):
            attempt()
    assert theorem.formula is lift(True)


def test_a_formula_cannot_be_made_or_changed_by_hand():
    """Its sort and its count of binders would no longer be those of its parts."""
    assert make("+", lift(n), lift(m)) is lift(n + m)
    with pytest.raises(TypeError, match="formulas come only"):
        Node("constant", INT, (), Fraction(1, 2), 0)
    with pytest.raises(TypeError, match="formulas come only"):
        dataclasses.replace(lift(n + m), arguments=(lift(n), ESCAPED))


def test_equal_python_values_of_different_types_stay_apart():
    for values in [(True, 1, Fraction(1)), (Fraction(0), 0, False)]:
        assert [type(constant(value).value) for value in values] == list(map(type, values))


def test_a_solver_that_gives_up_proves_nothing(monkeypatch):
    goal = implies(all_of(n > 1, m > 1), n * m > n)
    assert solved(goal).formula is lift(goal)
    monkeypatch.setattr(solver, "RESOURCES", 1)
    with pytest.raises(solver.GaveUpError):
        solved(goal)


@pytest.mark.parametrize(
    "python",
    [
        *("p and q", "p or q", "not p", "1 if p else 0", "0 < n < 2", "all([p, q])", "bool(n)"),
        *("min(n, m)", "sorted([n, m])", "n in [1, 2]", "n in {1, 2}", "n in range(3)"),
        *("(n, 1) == (m, 1)", "[n] < [m]", "{1: 2}[n]", "[1, 2][n]", "range(n)", "int(n)"),
        *("n / 2", "n // 2", "n % 2", "n ** 2", "abs(n)", "~p", "p & q", "p | q", "-p"),
        *("p + 1", "n + True", "n == True", "p == 1", "p < q", "sum([p, q])"),
        *("n == None", "n != 'x'", "n == 0.5", "n == (1,)", "if_else(p, 1, None)"),
        *("if_else(n, 1, 2)", "if_else(p, 1, q)", "all_of(p, 1)", "negate(n)", "f(r)"),
        *("list(indices(n))", "len(indices(n))", "1 in indices(n)", "bool(indices(n))"),
        *("indices(n) == [0]", "summed(n, lambda i: p)"),
    ],
)
def test_python_that_would_mean_something_else_is_refused(python):
    with pytest.raises(TypeError):
        eval(python, globals() | {"if_else": if_else})
