"""The translator of loops, on small programs that are right and on ones that are nearly so."""

import ast
import inspect
import runpy
from dataclasses import replace
from itertools import count
from textwrap import indent

import pytest
from formula_meaning import f, meaning
from hypothesis import given
from hypothesis import strategies as st
from throwaway_claims import directly, stated

from roughcut import sweeps
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.verifier.claim import Bounds
from roughcut_proofs.verifier.deciding import decide
from roughcut_proofs.verifier.inputs import AnyIntegers
from roughcut_proofs.verifier.programs.execution import Loop, UnsupportedCodeError, execute
from roughcut_proofs.verifier.programs.running import run
from roughcut_proofs.verifier.proving import prove
from roughcut_proofs.verifier.statements import assume, witness
from roughcut_spec.vocabulary import Row, all_of, indices, is_symbolic, row_of

TINY = Bounds(enumerated=1, searched=2)

WALK = """\
def program(a):
    i = 0
    while i < len(a):
        last = a[i]
        i += 1
    return i
"""
WALKING = Loop(lambda s: all_of(0 <= s.i, s.i <= s.a.size), lambda s: s.a.size - s.i)


@pytest.fixture
def load(tmp_path):
    numbers = count()

    def from_source(source, name="program"):
        path = tmp_path / f"program_{next(numbers)}.py"
        path.write_text(source)
        return runpy.run_path(str(path))[name]

    return from_source


def edited(source, old, new):
    assert old in source
    return source.replace(old, new, 1)


def about(program, loop=WALKING, holds=lambda outcome, a: outcome.result == a.size):
    def text(a: AnyIntegers):
        witness("there is an array", True)
        return holds(run(program, loop, a), a)

    return stated(text, directly, bounds=TINY)


def unmet(result):
    (outcome,) = result.counterexample.statement.runs
    return [each.description for each in outcome.obligations if not each.condition]


def with_body(*lines):
    return edited(WALK, "        last = a[i]\n", indent("\n".join(lines), " " * 8) + "\n")


RIGHT = {
    "walk": WALK,
    "guard in and": with_body("if i + 1 < len(a) and a[i + 1] > 0:", "    last = 0"),
    "guard in or": with_body("if i == 0 or a[i - 1] > 0:", "    last = 0"),
    "guard in a choice": with_body("last = a[i - 1] if i > 0 else 0"),
    "guard by returning": with_body("if i + 1 == len(a):", "    return i + 1", "last = a[i + 1]"),
    "guard against overflow": with_body("if a[i] == 4096:", "    last = a[i] + 1"),
    "write": with_body("a[i] = 4096"),
}
WRONG = {
    "past the end": (with_body("last = a[i + 1]"), "`a[i + 1]` is in range"),
    "negative index": (with_body("last = a[i - 1]"), "`a[i - 1]` is in range"),
    "write past the end": (with_body("a[i + 1] = 0"), "`a[i + 1]` is in range"),
    "rare index": (with_body("if a[i] == 4096:", "    last = a[a[i]]"), "`a[a[i]]` is in range"),
    "late guard": (
        with_body("if a[i + 1] > 0 and i + 1 < len(a):", "    last = 0"),
        "`a[i + 1]` is in range",
    ),
    "guard in the wrong connective": (
        with_body("if i == 0 and a[i - 1] > 0:", "    last = 0"),
        "`a[i - 1]` is in range",
    ),
    "overflow": (with_body("last = a[i] + 1"), "`a[i] + 1` fits 64 bits"),
    "underflow": (with_body("last = 0 - a[i]"), "`0 - a[i]` fits 64 bits"),
    "endless": (edited(WALK, "i += 1", "i += 0"), "the loop ends"),
    "rarely endless": (with_body("if a[i] == 4096:", "    i -= 1"), "the loop ends"),
    "no value": (edited(WALK, "    return i", "    if a[0] != 4096:\n        return i"), "a value"),
    "wrong result": (edited(WALK, "return i", "return i - 1"), None),
    "wrong early result": (with_body("if a[i] == 4096:", "    return 0"), None),
    "wrong result before the loop": (
        edited(WALK, "    i = 0\n", "    i = 0\n    if a[0] == 4096:\n        return 0\n"),
        None,
    ),
}


@pytest.mark.parametrize("name", RIGHT)
def test_a_right_program_is_proved(name, load):
    result = decide(about(load(RIGHT[name])))
    assert (result.verdict, result.problem) == ("proved", "")


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_program_has_no_proof_and_is_refuted(name, load):
    source, fault = WRONG[name]
    claim = about(load(source))
    with pytest.raises(NotProvedError):
        prove(claim)
    result = decide(claim)
    assert result.verdict == "refuted"
    assert fault in unmet(result)[0] if fault else unmet(result) == []


@pytest.mark.parametrize(
    "loop",
    [
        replace(WALKING, invariant=lambda s: False),
        replace(WALKING, invariant=lambda s: True),
        replace(WALKING, invariant=lambda s: s.i == 0),
        replace(WALKING, invariant=lambda s: all_of(1 <= s.i, s.i <= s.a.size)),
        replace(WALKING, rounds_left=lambda s: s.a.size),
        replace(WALKING, rounds_left=lambda s: s.a.size + s.i),
    ],
    ids=["false", "weak", "not kept", "not on entry", "constant bound", "rising bound"],
)
def test_a_wrong_invariant_neither_proves_nor_refutes(loop, load):
    assert decide(about(load(WALK), loop)).verdict == "bounded"


def test_too_few_rounds_do_not_refute_a_right_program(load):
    hasty = replace(WALKING, rounds_left=lambda s: s.a.size - s.i - 1)
    assert decide(about(load(WALK), hasty)).verdict == "bounded"
    stops_early = with_body("if a[i] == 0:", "    return len(a)")
    assert (
        decide(about(load(stops_early), replace(WALKING, rounds_left=lambda s: 1))).verdict
        == "unknown"
    )


def test_a_loop_that_runs_on_without_repeating_is_not_called_endless(load):
    slow = edited(WALK, "    while i < len(a):\n        last = a[i]\n", "    while i < 5000:\n")
    result = decide(about(load(slow), holds=lambda outcome, _: outcome.result == 5000))
    assert (result.verdict, result.is_inconclusive) == ("unknown", True)


def test_an_invariant_cannot_say_one_thing_on_entry_and_another_later(load):
    two_faced = replace(WALKING, invariant=lambda s: not is_symbolic(s.i))
    with pytest.raises(NotProvedError):
        prove(about(load(WALK), two_faced, lambda outcome, _: outcome.result == 4096))


def test_an_invariant_cannot_add_an_assumption(load):
    def invariant(state):
        assume(state.a[0] != 4096)
        return WALKING.invariant(state)

    claim = about(load(WALK), replace(WALKING, invariant=invariant), lambda _, a: a[0] != 4096)
    with pytest.raises(TypeError, match="invariant"):
        prove(claim)


@pytest.mark.usefixtures("unvetted")
def test_nothing_is_assumed_after_code_has_run(load):
    claim = about(load(WALK), holds=lambda outcome, _: assume(outcome.result == 1) is None)
    with pytest.raises(TypeError, match="before running"):
        prove(claim)


@pytest.mark.parametrize(
    ("change", "returned"),
    [("seen = 1", "seen"), ("seen += 1", "seen"), ("a[0] = 1", "0 if a[0] == first else 1")],
)
def test_whatever_a_loop_changes_is_forgotten(change, returned, load):
    def claim(statement):
        source = with_body("if i == 4096:", f"    {statement}")
        source = edited(source, "    i = 0\n", "    i = 0\n    seen = 0\n    first = a[0]\n")
        program = load(edited(source, "return i", f"return {returned}"))
        return about(program, holds=lambda outcome, _: outcome.result == 0)

    assert prove(claim("other = 1")).theorem.rule == "solver"
    with pytest.raises(NotProvedError):
        prove(claim(change))


def test_an_array_of_negative_size_is_no_array(load):
    program = load("def program(a):\n    return len(a)\n")

    def claim(least):
        def text(size: int):
            assume(size >= least)
            return run(program, WALKING, indices(size)).result == size

        return stated(text, directly)

    assert prove(claim(0)).theorem.rule == "solver"
    with pytest.raises(NotProvedError):
        prove(claim(-1))


@pytest.mark.parametrize(
    "lines",
    [
        *("b = a", "a = 0", "len = 0", "b = c = 0", "b, c = 0, 0", "b = a[-1]", "b = a[0:1]"),
        *("b = i * 2", "b = i // 2", "b = True", "b = 0.5", "b = i < 1", "b = 9223372036854775808"),
        *("b = abs(i)", "a.append(0)", "b = (c := 1)", "b = LIMIT", "b = b + 1", "del a[0]"),
        *("break", "continue", "return", "assert i < 0", "raise ValueError", "global g"),
        *("if i:\n    b = 0", "if 0 < i < 2:\n    b = 0", "if i is i:\n    b = 0"),
        *("while i < 0:\n    b = 0", "for b in a:\n    c = 0", "if i > 0:\n    b = 0\nc = b"),
    ],
)
def test_what_has_no_meaning_here_is_refused(lines, load):
    with pytest.raises(UnsupportedCodeError):
        prove(about(load(with_body(lines))))


@pytest.mark.parametrize(
    "source",
    [
        edited(WALK, "return i", "return last"),
        edited(WALK, "    return i", "    while i < 0:\n        i += 1\n    return i"),
        edited(WALK, "    return i", "    else:\n        i = 0\n    return i"),
        edited(WALK, "(a)", "(a, *more)"),
        edited(WALK, "(a)", "(a, *, step=1)"),
        "def program(len):\n    return len(len)\n",
        "len = sum\n" + WALK,
        "import functools\n@functools.cache\n" + WALK,
        "def same(function):\n    return function\n@same\n" + WALK,
        "def outer():\n" + indent(WALK, "    ") + "    return program\nprogram = outer()\n",
    ],
    ids=range(10),
)
def test_a_function_that_is_not_plain_is_refused(source, load):
    with pytest.raises(UnsupportedCodeError):
        prove(about(load(source)))


def test_source_that_changed_after_it_was_loaded_is_refused(tmp_path, load):
    program = load(edited(WALK, "return i", "return 4097"))
    (tmp_path / "program_0.py").write_text(WALK)
    with pytest.raises(UnsupportedCodeError, match="unchanged since"):
        run(program, WALKING, row_of([0]))


def test_a_function_given_new_code_is_read_again(load):
    program = load(WALK)
    assert prove(about(program)).theorem.rule == "solver"
    program.__code__ = load(WRONG["wrong early result"][0]).__code__
    with pytest.raises(NotProvedError):
        prove(about(program))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("kept += longest", "kept += longest if longest != 4096 else 0"),
        ("tokens - kept", "tokens - kept if len(reference) < 4096 else 0"),
    ],
)
def test_editing_a_sweep_reopens_its_proof(old, new, load, monkeypatch):
    claim, source = claims()["impl-minerr"], inspect.getsource(sweeps)
    monkeypatch.setattr(sweeps, "minerr_sweep", load(source, "minerr_sweep"))
    assert prove(claim).theorem.rule == "solver"
    monkeypatch.setattr(sweeps, "minerr_sweep", load(edited(source, old, new), "minerr_sweep"))
    with pytest.raises(NotProvedError):
        prove(claim)


atoms = st.sampled_from(["i", "u", "v", "0", "1", "len(a)", "a[i]", "a[0]", "a[u]"])
signs = st.sampled_from(["<", "<=", ">", ">=", "==", "!="])
comparisons = st.builds("{} {} {}".format, atoms, signs, atoms)
conditions = comparisons | st.builds(
    "{} {} {}".format, comparisons, st.sampled_from(["and", "or"]), comparisons
)
values = (
    atoms
    | st.builds("{} {} {}".format, atoms, st.sampled_from("+-"), atoms)
    | st.builds("{} if {} else {}".format, atoms, conditions, atoms)
)
assignments = st.builds(
    "{} {} {}".format,
    st.sampled_from(["u", "v", "a[i]", "a[v]"]),
    st.sampled_from(["=", "+=", "-="]),
    values,
)
blocks = st.recursive(
    assignments | assignments | values.map("return {}".format),
    lambda inner: (
        st.builds("{}\n{}".format, inner, inner)
        | st.builds(
            lambda test, then, otherwise: (
                f"if {test}:\n{indent(then, '    ')}\nelse:\n{indent(otherwise, '    ')}"
            ),
            conditions,
            inner,
            inner,
        )
    ),
    max_leaves=5,
)


class Unwrapping(list):
    def __getitem__(self, index):
        return super().__getitem__(index if index >= 0 else len(self))

    def __setitem__(self, index, value):
        super().__setitem__(index if index >= 0 else len(self), value)


@given(blocks, st.lists(st.integers(-1, 2), min_size=1, max_size=3))
def test_a_random_program_does_what_its_source_is_read_to(block, entries):
    source = edited(with_body(block), "    i = 0\n", "    i = 0\n    u = 0\n    v = 0\n")
    source = edited(source, "return i", "return u - v")
    namespace, array = {}, Unwrapping(entries)
    exec(source, namespace)
    try:
        expected = namespace["program"](array), list(array)
    except IndexError:
        expected = None

    def plain(formula):
        return meaning(formula, [(f, lambda i: dict(enumerate(entries)).get(i, 99))])

    for row in (row_of(entries), Row(len(entries), f)):
        outcome = execute(ast.parse(source).body[0], WALKING, {"a": row})
        is_safe = plain(all_of(*(each.condition for each in outcome.obligations)))
        modelled = plain(outcome.result), list(map(plain, outcome.arrays["a"]))
        assert (modelled if is_safe else None) == expected
        assert plain(outcome.finished) or not is_safe
