"""Verdicts on throw-away claims: each says what was shown, and no more."""

import runpy
from fractions import Fraction

import pytest

from roughcut_proofs.deciding import decide
from roughcut_proofs.kernel import solver
from roughcut_proofs.kernel.terms import lift
from roughcut_proofs.kernel.theorems import NotProvedError
from roughcut_proofs.tactics.declaring import OpenClaim
from roughcut_proofs.tactics.reasoning import Fact, Proof
from roughcut_proofs.translator.library import MODELS
from roughcut_proofs.translator.translation import UnsupportedCodeError
from roughcut_proofs.verifier.claim import Bounds, Verdict
from roughcut_proofs.verifier.inputs import SecondSentence
from roughcut_proofs.verifier.proving import prove
from roughcut_proofs.verifier.statements import assume, defined, state, witness
from roughcut_spec import Segmentation, Subset
from roughcut_spec.vocabulary import (
    all_of,
    any_of,
    for_all,
    if_defined,
    if_else,
    indices,
    is_symbolic,
    negate,
    ratio,
    tabulate,
)
from throwaway_claims import QUICK, directly, stated


def outcome(claim, **options):
    result = decide(claim, **options)
    return result.verdict, result.scope.description


def never_has(tokens):
    def text(cuts: Segmentation):
        witness("there is a sentence", True)
        return cuts.length != tokens

    return text


def test_a_true_claim_is_proved_only_with_a_proof():
    assert outcome(stated(never_has(0), directly)) == ("proved", "all sizes")
    assert outcome(stated(never_has(0))) == (
        "bounded",
        "up to 3 tokens, or up to 2 segments each at any length",
    )


def test_a_case_that_is_found_counts_though_the_search_goes_no_further():
    def text(cuts: Segmentation):
        witness("there is a sentence", True)
        return cuts.length != 77 if cuts.size == 1 else all(n >= 0 for n in range(cuts.length))

    assert outcome(stated(text)) == ("refuted", "one case: 77 tokens")


@pytest.mark.parametrize("expected", [Verdict.PROVED, Verdict.BOUNDED, Verdict.REFUTED])
def test_the_expected_verdict_has_no_influence(expected):
    cases = [(never_has(0), directly), (never_has(0), None), (never_has(2), directly)]
    results = [decide(stated(*case, expected=expected)) for case in cases]
    assert [result.verdict for result in results] == ["proved", "bounded", "refuted"]
    assert [result.verdict for result in results if result.is_expected] == [expected]


def assuming_the_goal(proof, **_):
    proof.assume(proof.goal)
    return directly(proof)


def rewriting_the_goal(proof, **_):
    proof.stated.returned = True
    return directly(proof)


def ending_in_a_special_case(proof, cuts):
    return proof.supposing(cuts.length < 5).show("short sentences", proof.goal)


def showing_something_else(proof, **_):
    return proof.show("anything", True)


@pytest.mark.parametrize(
    "argument",
    [
        directly,
        assuming_the_goal,
        rewriting_the_goal,
        ending_in_a_special_case,
        showing_something_else,
    ],
)
def test_a_false_claim_with_a_proof_is_refuted(argument):
    result = decide(stated(never_has(4096), argument))
    assert result.verdict == "refuted"
    assert result.problem.startswith("The proof fails")


def test_a_proof_of_something_else_does_not_prove_a_true_claim():
    result = decide(stated(never_has(0), showing_something_else))
    assert (result.verdict, result.proof) == ("bounded", None)
    assert "something other than the claim" in result.problem


@pytest.mark.parametrize("returned", [None, True, Fact(lift(True))])
def test_a_proof_must_end_in_a_theorem(returned):
    assert decide(stated(never_has(0), lambda proof, **_: returned)).verdict == "unknown"


def test_a_fault_in_the_language_of_proofs_proves_nothing(monkeypatch):
    monkeypatch.setattr(Proof, "statement", lambda self, goal: lift(True))
    monkeypatch.setattr(OpenClaim, "goal", True)
    with pytest.raises(NotProvedError, match="something other"):
        prove(stated(never_has(4096), directly))


@pytest.mark.parametrize(
    ("tokens", "scope"),
    [
        (2, "smallest case: 2 tokens"),
        (6, "smallest case: 6 tokens"),
        (4096, "one case: 4096 tokens"),
    ],
)
def test_smallest_is_said_only_when_every_smaller_size_was_ruled_out(tokens, scope):
    result = decide(stated(never_has(tokens)))
    assert (result.verdict, result.scope.description) == ("refuted", scope)
    assert result.is_smallest == scope.startswith("smallest")
    assert list(result.counterexample.values["cuts"].cuts) == [0, tokens]


def test_a_smaller_case_with_more_segments_is_found():
    def text(cuts: Segmentation):
        witness("there is a sentence", True)
        return all_of(cuts.length != 4096, cuts.size != 5)

    assert outcome(stated(text)) == ("refuted", "smallest case: 5 tokens")


def test_a_smaller_case_outside_the_bounds_is_found():
    def text(one: Segmentation, other: SecondSentence):
        witness("there are sentences", True)
        lopsided = all_of(one.length == 4, other.length == 1)
        return negate(any_of(lopsided, all_of(one.length == 3, other.length == 3)))

    scope = "smallest case: 4 tokens and 1 token in the second sentence"
    assert outcome(stated(text)) == ("refuted", scope)


def test_a_case_without_a_size_is_not_called_smallest():
    def text(number: int):
        witness("there is a number", True)
        return all_of(number != -2, number != 100)

    assert outcome(stated(text)) == ("refuted", "one case")


def test_a_parameter_may_share_its_name_with_a_size():
    def text(cuts: Segmentation, tokens: int):
        witness("there is a sentence", True)
        return any_of(cuts.length != 4096, tokens != 7)

    assert outcome(stated(text)) == ("refuted", "one case: 4096 tokens")


def test_depth_raises_the_scope_and_can_refute():
    def text(members: Subset):
        witness("there is a member", members.is_inhabited)
        return members.size < 5

    assert outcome(stated(text)) == ("bounded", "up to 3 objects")
    assert decide(stated(text), depth=1).scope.limits == {"max_objects": 4}
    assert outcome(stated(text), depth=2) == ("refuted", "smallest case: 5 objects")
    with pytest.raises(ValueError, match="depth"):
        decide(stated(text), depth=-1)


def test_a_text_that_visits_each_token_is_not_vouched_for_at_any_length():
    def text(cuts: Segmentation):
        witness("there is a sentence", True)
        return for_all(indices(cuts.length), lambda token: token < 100)

    assert outcome(stated(text)) == ("bounded", "up to 3 tokens")


@pytest.mark.parametrize(
    ("longest", "wanted", "verdict", "problem"),
    [
        (2, 2, "proved", ""),
        (5000, 4096, "proved", ""),
        (0, 1, "vacuous", "nothing meets the assumptions"),
        (2, 3, "vacuous", "is a witness that it has that length"),
        (2, None, "vacuous", "names no witness"),
    ],
)
def test_a_claim_needs_an_instance_and_a_witness(longest, wanted, verdict, problem):
    def text(cuts: Segmentation):
        assume(cuts.length <= longest)
        if wanted:
            witness("it has that length", cuts.length == wanted)
        return cuts.length > 0

    result = decide(stated(text, directly))
    assert result.verdict == verdict
    assert problem in result.problem
    lengths = [case.values["cuts"].length for case in result.witnesses.values()]
    assert lengths == ([wanted] if verdict == "proved" else [])


@pytest.mark.parametrize("argument", [None, directly])
def test_a_solver_that_gives_up_shows_nothing(monkeypatch, argument):
    def text(a: int, b: int):
        witness("there are numbers", True)
        return a * a + b * b >= 2 * a * b

    monkeypatch.setattr(solver, "RESOURCES", 1)
    result = decide(stated(text, argument))
    assert (result.verdict, result.is_inconclusive) == ("unknown", True)


@pytest.mark.parametrize(("least", "verdict"), [(0, "unknown"), (1, "refuted")])
def test_giving_up_on_a_proof_is_not_taken_for_a_bounded_check(monkeypatch, least, verdict):
    def text(a: int):
        witness("there are numbers", True)
        return a + a >= 2 * a + least

    def giving_up(*_, **__):
        raise solver.GaveUpError("the solver gave up (timeout)")

    monkeypatch.setattr("roughcut_proofs.kernel.theorems.has_model", giving_up)
    result = decide(stated(text, directly))
    assert (result.verdict, result.is_inconclusive) == (verdict, verdict == "unknown")


@pytest.mark.parametrize(
    ("for_the_solver", "argument", "problem"),
    [
        (True, directly, "the solver says proved"),
        (True, None, "the solver says bounded"),
        (False, None, "does not replay"),
    ],
)
def test_a_disagreement_with_plain_values_shows_nothing(
    for_the_solver, argument, problem, monkeypatch
):
    monkeypatch.setitem(MODELS, is_symbolic, is_symbolic)  # A model that is wrong.

    def text(number: int):
        witness("there is a number", True)
        return is_symbolic(number) == for_the_solver

    result = decide(stated(text, argument))
    assert (result.verdict, result.is_inconclusive) == ("unknown", False)
    assert problem in result.problem


def test_a_text_that_raises_on_a_small_case_shows_nothing():
    def text(cuts: Segmentation):
        witness("there is a sentence", True)
        return cuts.cuts[2] == cuts.cuts[2]

    result = decide(stated(text, directly))
    assert result.verdict == "unknown"
    assert "IndexError" in result.problem


def test_a_row_of_negative_size_is_the_same_to_a_proof_and_to_python():
    def text(number: int):
        witness("there is a number", True)
        return tabulate(number + 5, lambda i: i).size == number + 5

    assert decide(stated(text, directly)).verdict == "proved"
    assert tabulate(-6 + 5, lambda i: i).size == -6 + 5


def by_calculation(proof, **_):
    return proof.calculate("the solver sees it", proof.goal)


@pytest.mark.parametrize(
    ("value", "verdict"),
    [
        (lambda n: ratio(1, n - 100), "proved"),
        (lambda n: if_defined(lambda r: ratio(1, r), ratio(2, n - 100)), "proved"),
        (lambda n: if_else(n > 50, ratio(1, n - 100), Fraction(5)), "proved"),
        (lambda n: if_else(n > 50, Fraction(5), ratio(1, n - 100)), "refuted"),
        (lambda n: if_else(ratio(1, n - 100) == 1, Fraction(5), Fraction(6)), "refuted"),
    ],
    ids=["plain", "nested", "branch taken", "branch not taken", "comparison"],
)
def test_defined_assumes_only_that_the_value_exists(value, verdict):
    def text(number: int):
        defined(value(number))
        witness("there is a number", True)
        return number != 100

    assert decide(stated(text, by_calculation)).verdict == verdict


@pytest.mark.parametrize(
    "inside",
    [
        lambda size, body: for_all(indices(size), body),
        lambda size, body: all(body(i) for i in range(size)),
        lambda size, body: [body(i) for i in range(size)],
    ],
    ids=["word", "all", "list"],
)
def test_nothing_is_assumed_inside_a_quantifier(inside):
    def text(number: int):
        inside(number, lambda i: assume(number != 100 + i) is None)
        return number != 100

    with pytest.raises(UnsupportedCodeError, match="in a quantifier"):
        prove(stated(text, directly))


def test_nothing_is_assumed_inside_a_proof():
    def argument(proof, cuts):
        assume(cuts.length != 4096)
        return directly(proof)

    with pytest.raises(TypeError, match="only inside a claim"):
        prove(stated(never_has(4096), argument))


def test_the_search_covers_at_least_what_is_enumerated():
    bounds = Bounds(enumerated=4, searched=1, segments=QUICK.segments)
    assert decide(stated(never_has(0), bounds=bounds)).scope.limits["max_tokens"] == 4


GONE = "a condition whose source is gone"


@pytest.mark.parametrize(
    ("bound", "later", "printed"),
    [(1, "1", "number > 1"), (2, "9", GONE), (3, "(", GONE)],
)
def test_an_assumption_is_quoted_only_from_the_source_that_ran(tmp_path, bound, later, printed):
    source = "def text(number):\n    assume(number > {})\n    return True\n"
    path = tmp_path / "mine.py"
    path.write_text(source.format(bound))
    text = runpy.run_path(str(path), {"assume": assume})["text"]
    path.write_text(source.format(later))
    (assumption,) = state(text, {"number": 5}).assumptions
    assert str(assumption).startswith(printed)
