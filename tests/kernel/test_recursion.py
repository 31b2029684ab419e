"""Recursion and descent: one meaning, and no falsehood from the kernel or from the checker."""

from fractions import Fraction
from itertools import product

import pytest

from formula_meaning import meaning
from roughcut_proofs.deciding import decide
from roughcut_proofs.kernel.formulas import ARROW, BOOL, INT, REAL, function, make, variable
from roughcut_proofs.kernel.terms import lift, term
from roughcut_proofs.kernel.theorems import (
    NotProvedError,
    by_definition,
    by_descent,
    by_solver,
    descent_goal,
)
from roughcut_proofs.publishing.certificates import checker
from roughcut_proofs.publishing.certificates.derivations import Table, derivation_of, rows_of
from roughcut_proofs.tactics.facts import unfolded
from roughcut_proofs.tactics.reasoning import Proof
from roughcut_proofs.tactics.words import everywhere
from roughcut_proofs.translator.machine import Reading
from roughcut_proofs.verifier.statements import assume, witness
from roughcut_proofs.verifier.translating import translated
from roughcut_spec import Segmentation
from roughcut_spec.vocabulary import (
    Row,
    all_of,
    by_cases,
    implies,
    indices,
    minimum,
    recurse,
    row_of,
    total,
)
from throwaway_claims import stated

n, m = (term(variable(name, INT)) for name in "nm")
f = term(variable("f", ARROW + INT))
FALSE = lift(n < n)


def itself(i):
    return i


def from_zero(deeper):
    return lambda again, i: by_cases((i == 0, lambda: 0), otherwise=lambda: deeper(again, i))


# Each is a step and a measure. Read as an equation, without the measure, most have no solution.
ENDLESS = {
    "f(i) = f(i) + 1": (lambda again, i: again(i) + 1, itself),
    "f(i) = 1 - f(i)": (lambda again, i: 1 - again(i), itself),
    "it rises": (lambda again, i: again(i + 1) + 1, itself),
    "it falls for ever": (lambda again, i: again(i - 1) + 1, itself),
    "there and back": (lambda again, i: again(2 - i) + 1, itself),
    "one of two calls": (from_zero(lambda again, i: again(i - 1) + again(i) + 1), itself),
    "a call on a call": (from_zero(lambda again, i: again(again(0) + i) + 1), itself),
    "under a sum": (lambda again, i: total(indices(i + 1), again) + 1, itself),
    "under a minimum": (lambda again, i: minimum(indices(i + 1), again) - 1, itself),
    "a level measure": (lambda again, i: again(i) + 1, lambda i: i - i),
    "a measure that falls as it rises": (lambda again, i: again(i + 1) + 1, lambda i: 3 - i),
    "from an inner recursion": (
        lambda again, i: recurse(lambda _, j: again(j + 1), i - 1, measure=itself) + 1,
        itself,
    ),
}
triangle = from_zero(lambda again, i: again(i - 1) + i)


def reversing(again, row, weight):
    rest = Row(row.size - 1, lambda i: row[row.size - 1 - i] + weight)
    return by_cases((row.size < 2, lambda: weight), otherwise=lambda: again(rest, row[0]) - row[1])


def reversed_value(row, weight):
    return recurse(reversing, row, weight, measure=lambda row, _: row.size)


CALLS = {name: recurse(step, n, measure=measure) for name, (step, measure) in ENDLESS.items()}
CALLS |= {"it ends": recurse(triangle, n, measure=itself), "rows": reversed_value(Row(n, f), m)}


def unfoldings(call, depth=3):
    """The definition of a call, of every word that this uncovers, and so on."""
    found = {}
    for _ in range(depth):
        formulas = [lift(call), *(each.formula for each in found.values())]
        for word in everywhere(formulas, "recursion", "fold", "minimum", "first"):
            for point in (lift(n), lift(0)):
                found.setdefault((word, point), by_definition(word, point))
    return list(found.values())


def answers(derivation):
    return [checker.answer(text, 10) for _, _, text in checker.obligations(derivation)]


@pytest.mark.parametrize("name", ENDLESS)
def test_a_call_that_does_not_lower_the_measure_is_an_error(name):
    step, measure = ENDLESS[name]
    with pytest.raises(ValueError, match="measure"):
        recurse(step, 1, measure=measure)


@pytest.mark.parametrize("name", ENDLESS)
def test_unfolding_it_gives_no_falsehood(name):
    premises = unfoldings(CALLS[name])
    for goal in FALSE, lift(n != 1):
        with pytest.raises(NotProvedError):
            by_solver(goal, premises)


@pytest.mark.parametrize("name", ENDLESS)
def test_nor_does_the_checker_find_one(name):
    premises = unfoldings(CALLS[name], depth=2)
    derivation = derivation_of("forged", by_solver(lift(n == n), premises), [])
    *_, last = derivation["steps"]
    terms = derivation["terms"]
    number = terms.index(["variable", "Int", "n"])
    terms += [["constant", "Int", 1], ["=", number, len(terms)], ["not", len(terms) + 1]]
    derivation["formula"] = last["formula"] = len(terms) - 1
    assert answers(derivation) == ["sat"]


def test_the_checker_rejects_an_unguarded_equation():
    call, table = CALLS["f(i) = f(i) + 1"], Table()
    given = [table.number(lift(each)) for each in (call, 0)]
    forged = {"rule": "definition", "premises": [], "given": given}
    steps = [forged | {"formula": table.number(lift(call == call + 1))}]
    with pytest.raises(checker.RejectedError, match="another formula"):
        answers({"terms": table.rows, "steps": steps, "formula": None, "questions": []})


@pytest.mark.parametrize("name", CALLS)
def test_the_schema_is_true_and_is_the_checkers(name):
    formula = by_definition(lift(CALLS[name]), lift(0)).formula
    for size, undefined in product(range(-2, 5), (-3, 0, 8)):
        values = [(n, size), (m, 2), (f, lambda i: i * i - 3)]
        assert meaning(term(formula), values, Fraction(undefined)) is True
    word, expected = (
        checker.read_terms(rows_of(each))[-1] for each in (lift(CALLS[name]), formula)
    )
    assert checker.definition(word, word) is expected


@pytest.mark.parametrize("size", range(6))
def test_plain_unrolled_and_standing_agree(size):
    values = [(n, size), (m, 2), (f, lambda i: i * i - 3)]
    plain = reversed_value(Row(size, lambda i: i * i - 3), 2)
    unrolled = reversed_value(Row(size, f), m)
    assert not everywhere([lift(unrolled)], "recursion")
    assert meaning(unrolled, values) == meaning(CALLS["rows"], values) == plain


@pytest.mark.parametrize("size", [2, n])
def test_a_row_is_computed_when_it_is_passed(size):
    entry = 1

    def step(again, row):
        nonlocal entry
        entry = 5
        return row[0]

    value = recurse(step, Row(size, lambda _: entry), measure=lambda row: row.size)
    assert meaning(value, [(n, 2)]) == 1


@pytest.mark.parametrize("start", [2, n])
@pytest.mark.parametrize("call", [(), (0, 0), (row_of([0]),)])
def test_a_call_with_other_kinds_of_argument_is_refused(start, call):
    with pytest.raises(TypeError):
        recurse(lambda again, *_: again(*call), start, measure=lambda *given: sum(given))


@pytest.mark.parametrize("other", [Fraction(1, 2), term(variable("share", REAL)), True, itself])
def test_only_integers_and_rows_have_a_formula_but_unrolling_takes_what_python_does(other):
    assert recurse(lambda *_: 7, 2, other, measure=lambda i, _: i) == 7
    for start, inner in (other, 0), (0, other):
        with pytest.raises(TypeError):
            recurse(
                lambda again, *_, inner=inner: again(0, inner), n, start, measure=lambda i, _: i
            )


@pytest.mark.parametrize("name", ENDLESS)
def test_that_a_call_lowers_the_measure_is_needed(name):
    step, measure = ENDLESS[name]

    def text(number):
        return recurse(step, number, measure=measure) == 0

    needs = translated(text, lambda: {"number": n}, Reading()).needs
    with pytest.raises(NotProvedError):
        by_solver(lift(implies(n == 1, all_of(*needs))), [])


def by_unfolding(proof, reference):
    (call,) = everywhere([lift(proof.goal)], "recursion")
    return proof.show("unfold it", proof.goal, unfolded(term(call)))


def test_a_claim_that_loops_only_past_the_search_is_not_proved_outright():
    def text(reference: Segmentation):
        def step(again, i):
            return by_cases((i < 50, lambda: 0), otherwise=lambda: 0 * again(i))

        witness("any", True)
        return recurse(step, reference.size, measure=itself) == 0

    assert decide(stated(text, by_unfolding)).scope.wherever_defined


def test_a_call_that_is_never_reached_does_not_spoil_the_verdict():
    def text(half: int):
        assume(half >= 0)
        witness("any", True)
        return recurse(from_zero(lambda again, i: 0 * again(i - 2)), 2 * half, measure=itself) == 0

    result = decide(stated(text, lambda proof, half: by_unfolding(proof, half)))
    assert (result.verdict, result.scope.wherever_defined) == ("proved", True)


def test_descent_proves_a_truth_and_the_checker_repeats_it():
    call, proof = CALLS["it ends"], Proof("test", [n >= 0])
    fact = proof.descend("true", call >= n, unfolded(call), measure=n, of=[n], to=[[n - 1]])
    assert answers(derivation_of("test", fact.theorem, [])) == ["unsat"]
    with pytest.raises(NotProvedError):
        proof.descend("false", call <= n, unfolded(call), measure=n, of=[n], to=[[n - 1]])


# A false statement, a measure, and the instance from which the statement would follow.
CIRCULAR = {
    "from itself": (n < n, n, n),
    "from below, for ever": (n < n, n, n - 1),
    "from above": (n < n, n, n + 1),
    "from above, with a falling measure": (n < n, 0 - n, n + 1),
    "with a level measure": (n < n, m, n - 1),
    "past a missing base": (n < 0, n, n - 1),
}


def forged_descent(statement, measure, value, step):
    table = Table()
    step, statement, *given = (
        table.number(lift(e)) for e in (step, statement, measure, 1, n, value)
    )
    reason = {"of": "a test", "step": "circular"}
    steps = [
        {"rule": "solver", "premises": [], "given": [], "formula": step, **reason},
        {"rule": "descent", "premises": [0], "given": [statement, *given], "formula": statement},
    ]
    return {"terms": table.rows, "steps": steps, "formula": statement, "questions": []}


@pytest.mark.parametrize("name", CIRCULAR)
def test_a_circular_descent_fails_in_both(name):
    statement, measure, value = CIRCULAR[name]
    needed = descent_goal(lift(statement), lift(measure), [{lift(n): lift(value)}])
    with pytest.raises(NotProvedError):
        by_solver(needed, [])
    assert answers(forged_descent(statement, measure, value, term(needed))) == ["sat"]

    unguarded = implies(statement, statement)
    step = by_solver(lift(unguarded), [])
    with pytest.raises(NotProvedError, match="not the one"):
        by_descent(lift(statement), lift(measure), [lift(n)], [lift(value)], step)
    with pytest.raises(checker.RejectedError, match="wrong inductive step"):
        answers(forged_descent(statement, measure, value, unguarded))


def test_a_measure_is_an_integer_in_both():
    share = term(variable("share", REAL))
    with pytest.raises(TypeError, match="integer"):
        descent_goal(FALSE, lift(share), [{lift(n): lift(n)}])
    with pytest.raises(checker.RejectedError, match="does not apply"):
        answers(forged_descent(n < n, share, n, n == n))


def test_an_ill_sorted_recursion_is_refused_by_both():
    measure, step, start = lift(CALLS["it ends"]).arguments
    condition = variable("p", BOOL)
    for parts in (step, measure, start), (measure, step, condition), (measure, step, start, start):
        with pytest.raises(TypeError):
            make("recursion", *parts)
        with pytest.raises(checker.RejectedError):
            checker.term("recursion", *(checker.read_terms(rows_of(p))[-1] for p in parts))


def test_a_bound_variable_of_another_sort_is_never_replaced():
    (body, _) = function(lambda row: make("apply", row, lift(0)), lift(f)).arguments
    with pytest.raises(TypeError, match="binder's sort"):
        make("apply", make("lambda", body), lift(1))
    rows = rows_of(make("lambda", body))
    with pytest.raises(checker.RejectedError, match="lambda's sort"):
        checker.term("apply", checker.read_terms(rows)[-1], 1)
