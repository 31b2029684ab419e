"""The checker's terms, schemas and rules: against plain meaning, the kernel, and false proofs."""

from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import formula_meaning as plain
from roughcut_proofs.kernel import formulas, terms
from roughcut_proofs.kernel.theorems import by_definition
from roughcut_proofs.publishing.certificates import checker
from roughcut_proofs.publishing.certificates.checker import RejectedError, bound, implies, term
from roughcut_proofs.publishing.certificates.derivations import Table, rows_of


def variable(name, sort="Int"):
    return checker.shared("variable", sort, (), name)


x, y, size, point = map(variable, ["x", "y", "size", "point"])
f, kept = variable("f", "Int->Int"), variable("kept", "Int->Bool")
p, q = variable("p", "Real"), variable("q", "Real")
i = bound(0)
FALSE = term("<", 1, 0)


@cache
def as_node(checked):
    """The same tree in the kernel's class, without any of the kernel's checks or rewriting."""
    parts = tuple(map(as_node, checked.parts))
    return formulas._node(checked.head, checked.sort, parts, checked.value)


def as_term(value):
    return checker.read_terms(rows_of(terms.lift(value)))[-1]


def meaning(checked, values, undefined=0):
    named = [(terms.term(as_node(name)), value) for name, value in values.items()]
    return plain.meaning(terms.term(as_node(checked)), named, Fraction(undefined))


def cyclic(entries):
    return lambda position: entries[position % len(entries)]


step = term("lambda", term("lambda", term("-", term("apply", f, i), term("*", 2, bound(1)))))
nested = term("first", i, term("lambda", term("<", term("apply", f, bound(1)), term("+", i, x))))
thirds = term("/", term("to_real", term("apply", f, i)), term("to_real", 3))
WORDS = {
    "fold": (term("fold", size, x, step), point),
    "first": (term("first", size, kept), point),
    "minimum": (term("minimum", size, kept, f), point),
    "minimum of fractions": (term("minimum", size, kept, term("lambda", thirds)), point),
    "minimum over a word": (term("minimum", size, kept, term("lambda", nested)), point),
    "digit": (term("digit", x, size, term("*", point, point)), point),
    "power": (term("power", size, point), f),
    "power at a lambda": (term("power", size, point), term("lambda", nested)),
}


def test_every_word_of_the_kernel_is_known_and_tested():
    assert checker.SIGNATURES.keys() == {*formulas._SIGNATURES, "to_real"}
    assert {word.head for word, _ in WORDS.values()} == checker.WORDS.keys()


@pytest.mark.parametrize("name", WORDS)
@settings(max_examples=settings().max_examples // 4)
@given(
    entries=st.lists(st.integers(-1, 3), min_size=4, max_size=4),
    keeps=st.lists(st.booleans(), min_size=4, max_size=4),
    number=st.integers(-9, 30),
    undefined=st.integers(-9, 9),
)
def test_a_schema_is_true_at_every_size_and_point(name, entries, keeps, number, undefined):
    schema = checker.definition(*WORDS[name])
    values = {f: cyclic(entries), kept: cyclic(keeps), x: number}
    for length, at in product(range(-2, 4), repeat=2):
        assert meaning(schema, values | {size: length, point: at}, undefined) is True


@pytest.mark.parametrize("name", WORDS)
def test_a_schema_is_the_kernels(name):
    word, at = WORDS[name]
    assert (
        as_node(checker.definition(word, at)) is by_definition(as_node(word), as_node(at)).formula
    )


@given(plain.expressions, plain.expressions, st.integers(-2, 3), st.integers(-2, 3))
def test_putting_a_lambda_for_a_function_keeps_the_meaning(outer, inner, one, other):
    def with_inner(names, function):
        return lambda argument: plain.build(inner, (argument, *names), function)

    table, unknowns = cyclic([2, -1, 0]), (plain.x, plain.y)
    replacements = {f: as_term(with_inner(unknowns, plain.f)), x: y, y: x}
    replaced = checker.substituted(as_term(plain.build(outer, unknowns, plain.f)), replacements)
    expected = plain.build(outer, (other, one), with_inner((one, other), table))
    assert meaning(replaced, {x: one, y: other, f: table}) == expected


def outcome(*steps):
    """cvc5's answers to a derivation. A step is its rule, formula, premises and given terms."""
    table = Table()
    listed = [
        {
            "rule": rule,
            "formula": table.number(as_node(formula)),
            "premises": premises,
            "given": [table.number(as_node(each)) for each in given],
            "of": "a test",
            "step": "\n(assert false)",
        }
        for rule, formula, premises, *given in steps
    ]
    derivation = {"terms": table.rows, "steps": listed, "formula": None, "questions": []}
    return [checker.answer(text, 5) for _, _, text in checker.obligations(derivation)]


def by_induction(statement, counter, start, *, premises=(0, 1), at=None):
    """The three steps, as a checker without side conditions would accept them."""

    def where(value):
        return checker.substituted(statement, {counter: value}) if counter is x else statement

    hypothesis = term("and", term("<=", start, counter), statement)
    conclusion = implies(term("<=", start, counter), statement)
    return [
        ("solver", where(at or start), []),
        ("solver", implies(hypothesis, where(term("+", counter, 1))), []),
        ("induction", conclusion, list(premises), statement, counter, start),
    ]


zero, one = term("+", 0, 1).parts
is_self, is_below_next = term("=", x, x), term("<", x, term("+", x, 1))


def test_sound_steps_are_accepted():
    assert outcome(*by_induction(term("<=", y, x), x, y)) == ["unsat", "unsat"]
    instance = ("instantiation", term("=", y, y), [0], x, y)
    assert outcome(("solver", is_self, []), instance) == ["unsat"]


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        ([("axiom", FALSE, [])], "no such rule"),
        ([("solver", FALSE, [0])], "does not come before it"),
        ([("solver", is_self, []), ("solver", FALSE, [-1])], "does not come before it"),
        ([("solver", x, [])], "not a condition"),
        ([("solver", term("=", i, i), [])], "not closed"),
        ([("instantiation", FALSE, [], FALSE)], "takes 1 premises"),
        ([("solver", is_self, []), ("instantiation", FALSE, [0])], "another formula"),
        ([("solver", is_self, []), ("instantiation", is_self, [0], x, i)], "not closed"),
        ([("solver", is_self, []), ("instantiation", term("=", p, p), [0], x, p)], "another sort"),
        (
            [("solver", term("<", 0, 1), []), ("instantiation", term("<", 0, 0), [0], one, zero)],
            "only a variable",
        ),
        ([("definition", FALSE, [], x, y)], "no definition"),
        ([("definition", FALSE, [], term("first", size, kept), p)], "does not apply"),
        ([("definition", FALSE, [], term("power", x, y), point)], "does not apply"),
        ([("definition", FALSE, [], term("first", i, kept), y)], "not closed"),
        ([("definition", FALSE, [], term("first", size, kept), y)], "another formula"),
        (by_induction(is_below_next, x, term("-", x, 1)), "depends on the counter"),
        (by_induction(is_self, term("+", y, 1), zero), "only a variable"),
        (by_induction(term("<=", 1, x), x, zero, at=one), "wrong base case"),
        (by_induction(term("<=", x, 0), x, zero, premises=(0, 0)), "wrong inductive step"),
        (by_induction(is_self, x, zero, premises=(1, 0)), "wrong base case"),
        (by_induction(is_self, x, zero, premises=(0,)), "takes 2 premises"),
    ],
)
def test_an_unsound_step_is_rejected(steps, message):
    with pytest.raises(RejectedError, match=message):
        outcome(*steps)


def first_where(body):
    return term("first", size, term("lambda", body))


@pytest.mark.parametrize("rule", ["solver", "algebra"])
@pytest.mark.parametrize(
    ("left", "right"),
    [
        (x, y),
        (variable(1), variable("1")),
        (term("to_real", x), variable("x", "Real")),
        (term("*", x, y), term("*", x, x)),
        (term("*", p, q), term("/", p, q)),
        (term("/", p, p), term("to_real", 1)),
        (term("to_real", -1), term("to_real", 1)),
        (term("power", x, y), term("*", x, y)),
        (first_where(term("<", i, x)), first_where(term("<", i, y))),
        (first_where(term("<", i, x)), first_where(term("<", x, i))),
        (first_where(term("<", i, x)), first_where(term("<=", i, x))),
        tuple(term("fold", x, y, term("lambda", term("lambda", bound(n)))) for n in (0, 1)),
    ],
)
def test_cvc5_is_not_told_that_different_terms_are_equal(rule, left, right):
    assert outcome((rule, term("=", left, right), [])) == ["sat"]


def test_a_step_of_algebra_needs_its_premises():
    positive, inverse = (
        term("<", term("to_real", 0), p),
        term("=", term("/", p, p), term("to_real", 1)),
    )
    shown = ("algebra", implies(positive, inverse), [])
    assert outcome(shown, ("algebra", inverse, [0])) == ["unsat", "sat"]


@pytest.mark.parametrize(
    "row",
    [
        ["variable", "Int) (assert false", "x"],
        ["variable", "Real->Int", "x"],
        ["variable", "Int", None],
        ["constant", "Int", True],
        ["constant", "Bool", 1],
        ["constant", "Int", 0.5],
        ["constant", "Real", 1, 0],
        ["bound", -1],
        ["hole"],
        ["and"],
        ["and", 0, 0],
        ["not", 0],
        ["+", 0, 1],
        ["+", 0, -1],
        ["+", 0, 3],
        ["=", 2, 2],
        ["apply", 0, 0],
        ["apply", 2, 1],
        ["lambda", 0, 0],
        ["div", 0, 1],
        "x",
    ],
    ids=repr,
)
def test_an_ill_formed_term_is_rejected(row):
    before = [["variable", sort, "v"] for sort in ("Int", "Real", "Int->Int")]
    with pytest.raises(RejectedError):
        checker.read_terms([*before, row])


@pytest.mark.parametrize(
    ("status", "formula", "message"),
    [
        ("sat", term("<", term("power", 2, 2), 0), "must be unrolled"),
        ("sat", checker.exists(one, term("=", i, x)), "must be unrolled"),
        ("unsat", term("<", i, i), "not a closed condition"),
        ("unsat", x, "not a closed condition"),
        ("unsat)(assert false", is_self, "is no answer"),
    ],
)
def test_an_ill_formed_question_is_rejected(status, formula, message):
    question = {"of": "", "step": "", "status": status, "terms": rows_of(as_node(formula))}
    derivation = {"terms": [], "steps": [], "formula": None, "questions": [question]}
    with pytest.raises(RejectedError, match=message):
        list(checker.obligations(derivation))


def test_rows_tell_fresh_variables_apart_but_not_by_name():
    def fresh():
        return formulas.variable(object(), "Int")

    def equal(left, right):
        return rows_of(formulas.make("=", left, right))

    same = fresh()
    assert equal(fresh(), fresh()) == equal(fresh(), fresh()) != equal(same, same)
