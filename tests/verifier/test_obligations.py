"""The obligations of loops, on small programs that are right and on ones that are nearly so."""

import inspect
import runpy
from dataclasses import replace
from fractions import Fraction
from itertools import count
from textwrap import indent

import pytest

from roughcut import sweeps
from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.deciding import decide
from roughcut_proofs.kernel.terms import term
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.tactics.loops.written import Written, by_hand
from roughcut_proofs.translator.machine import Reading
from roughcut_proofs.translator.runs import Annotation
from roughcut_proofs.translator.translation import UnsupportedCodeError
from roughcut_proofs.verifier.claim import Bounds
from roughcut_proofs.verifier.compiled import run
from roughcut_proofs.verifier.inputs import AnyIntegers
from roughcut_proofs.verifier.proving import prove, setting_of
from roughcut_proofs.verifier.statements import assume, state, witness
from roughcut_spec import Row, Segmentation, row_of
from roughcut_spec.vocabulary import all_of, if_else, indices
from throwaway_claims import directly, stated

TINY = Bounds(enumerated=1, searched=2)

WALK = """\
def program(a):
    i = 0
    while i < len(a):
        last = a[i]
        i += 1
    return i
"""
WALKING = Written("a i", lambda s: all_of(0 <= s.i, s.i <= s.a.size), lambda s: s.a.size - s.i)


@pytest.fixture
def load(tmp_path):
    """A function from source text. It comes from a real file, since its source is read."""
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
        return holds(run(program, a), a)

    claim = stated(text, directly, bounds=TINY)
    claim.annotator = by_hand(loop)
    return claim


def unmet(result):
    checks = result.counterexample.statement.run.checks
    return [each.description for each in checks if not each.condition]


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
    "negative index": (with_body("last = a[i - 2]"), "`a[i - 2]` is in range"),
    "write past the end": (with_body("a[i + 1] = 0"), "`a[i + 1] = 0` is in range"),
    "rare index": (with_body("if a[i] == 4096:", "    last = a[a[i]]"), "`a[a[i]]` is in range"),
    "late guard": (
        with_body("if a[i + 1] > 0 and i + 1 < len(a):", "    last = 0"),
        "`a[i + 1]` is in range",
    ),
    "guard in the wrong connective": (
        with_body("if i == 0 and a[i - 2] > 0:", "    last = 0"),
        "`a[i - 2]` is in range",
    ),
    "overflow": (with_body("last = a[i] + 1"), "`a[i] + 1` fits 64 bits"),
    "underflow": (with_body("last = 0 - a[i]"), "`0 - a[i]` fits 64 bits"),
    "long range": (with_body("last = len(range(a[i], 1))"), "`range(a[i], 1)` fits 64 bits"),
    "endless": (edited(WALK, "i += 1", "i += 0"), " ends"),
    "rarely endless": (with_body("if a[i] == 4096:", "    i -= 1"), " ends"),
    "no value": (
        edited(WALK, "    return i", "    if a[0] != 4096:\n        return i"),
        None,
    ),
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


def test_a_loop_that_runs_on_without_repeating_is_not_called_endless(load):
    slow = edited(WALK, "    while i < len(a):\n        last = a[i]\n", "    while i < 5000:\n")
    result = decide(about(load(slow), holds=lambda outcome, _: outcome.result == 5000))
    assert (result.verdict, result.is_inconclusive) == ("unknown", True)


def test_an_invariant_cannot_speak_of_a_later_loop(load):
    claim = about(load(with_body("for b in a:", "    last = b")))

    def annotator(loops, _):
        return [Annotation(term(loops.heads[1].unknowns[0]) < 0), Annotation()]

    claim.annotator = annotator
    with pytest.raises(TypeError, match="later value"):
        prove(claim)


def test_a_loop_without_an_annotation_is_an_open_obligation(load):
    loops = setting_of(about(load(WALK)), Reading()).stated.run
    assert [each.condition for each in loops.obligations] == [False]


def test_an_invariant_cannot_add_an_assumption(load):
    def invariant(state):
        assume(state.a[0] != 4096)
        return WALKING.invariant(state)

    claim = about(load(WALK), replace(WALKING, invariant=invariant), lambda _, a: a[0] != 4096)
    with pytest.raises(TypeError, match="inside a claim"):
        prove(claim)


def test_what_is_assumed_after_code_has_run_does_not_excuse_its_errors(load):
    def holds(outcome, _):
        assume(outcome.result < 0)
        return True

    with pytest.raises(NotProvedError):
        prove(about(load(WRONG["rare index"][0]), holds=holds))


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

    assert prove(claim("other = 1"))[0].theorem.rule == "solver"
    with pytest.raises(NotProvedError):
        prove(claim(change))


def test_an_array_of_negative_size_is_no_array(load):
    program = load("def program(a):\n    return len(a)\n")

    def claim(least):
        def text(size: int):
            assume(size >= least)
            return run(program, indices(size)).result == size

        return stated(text, directly)

    assert prove(claim(0))[0].theorem.rule == "solver"
    with pytest.raises(NotProvedError):
        prove(claim(-1))


def test_an_error_in_code_that_returns_a_pair_is_a_counterexample(load):
    program = load(edited(with_body("last = a[i + 1]"), "return i", "return i, i"))
    result = decide(about(program, holds=lambda outcome, a: outcome.results[1] == a.size))
    assert result.verdict == "refuted"
    assert "`a[i + 1]`" in unmet(result)[0]


def test_an_entry_that_has_no_value_is_an_error_even_if_the_code_skips_it(load):
    program = load("def program(a):\n    return 0\n")

    def text(cut: Segmentation):
        witness("there is a sentence", True)
        return run(program, Row(1, lambda _: indices(7)[cut.length])).result == 0

    result = decide(stated(text, directly))
    assert result.verdict == "unknown"
    assert "IndexError" in result.problem
    assert "Segmentation([0, 7])" in result.problem


@pytest.mark.parametrize("entry", [(1, 2, 3), Fraction(1, 2), "x"])
def test_code_is_not_given_entries_that_it_would_be_read_as_taking_for_others(entry, load):
    with pytest.raises(UnsupportedCodeError, match="holds integers"):
        state(lambda: run(load(WALK), row_of([entry])).result == 1, {})


def test_an_array_has_no_entry_past_its_ends_when_the_code_has_run(load):
    program = load("def program(a):\n    return 0\n")

    def text(cut: Segmentation):
        witness("there is a sentence", True)
        left = run(program, Row(cut.size, lambda _: 5)).arrays["a"]
        return left.at(if_else(cut.size < 20, 0, -1)) == 5

    assert decide(stated(text, directly)).verdict != "proved"


def test_a_failed_step_calls_a_loops_unknowns_by_their_names(load):
    problem = decide(about(load(WALK), replace(WALKING, invariant=lambda s: s.i == 0))).problem
    assert "\n  i@3 = 0\n" in problem
    assert "undefined" not in problem


def test_source_that_changed_after_it_was_loaded_is_refused(tmp_path, load):
    program = load(edited(WALK, "return i", "return 4097"))
    (tmp_path / "program_0.py").write_text(WALK)
    with pytest.raises(UnsupportedCodeError, match="unchanged since"):
        prove(about(program))


def test_a_function_given_new_code_is_read_again(load):
    program = load(WALK)
    assert prove(about(program))[0].theorem.rule == "solver"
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
    assert prove(claim)[0].theorem.rule == "solver"
    monkeypatch.setattr(sweeps, "minerr_sweep", load(edited(source, old, new), "minerr_sweep"))
    with pytest.raises(NotProvedError):
        prove(claim)


@pytest.mark.parametrize(
    ("id", "name", "edits"),
    [
        (
            "impl-minerr",
            "minerr_sweep",
            {
                "longest": "widest",
                "gold_end if gold_end < guess_end else guess_end": "min(gold_end, guess_end)",
                "reference[len(reference) - 1]": "reference[-1]",
                "gold = 0\n    guess = 0": "gold = guess = 0",
            },
        ),
        ("impl-minlaberr", "majority_sweep", {"leader": "front_runner", "kept": "right"}),
    ],
)
def test_a_reworded_sweep_is_still_proved(id, name, edits, load, monkeypatch):
    source = inspect.getsource(sweeps)
    for old, new in edits.items():
        assert old in source
        source = source.replace(old, new)
    monkeypatch.setattr(sweeps, name, load(source, name))
    assert prove(claims()[id])[0].theorem.rule == "solver"
