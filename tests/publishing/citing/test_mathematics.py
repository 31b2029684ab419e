import inspect
import re

import pytest

from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.publishing.citing.formats import plain
from roughcut_proofs.publishing.citing.mathematics import explained, sentences, statement_of
from roughcut_proofs.publishing.citing.written import WRITTEN


def lines(claim):
    return [plain(each) for each in sentences(statement_of(claim), "Then")]


def test_every_claim_of_the_catalogue_has_notation():
    assert [id for id, claim in claims().items() if statement_of(claim) is None] == []
    assert WRITTEN.keys() <= claims().keys()


@pytest.mark.parametrize(
    ("id", "conclusion"),
    [
        ("lemma-1", "100 MINERR(A, B) / N = MinLabErr(A, B, L^A)"),
        ("minerr-zero-iff-refinement", "MINERR(A, B) = 0 if and only if A ⊆ B"),
        ("approximation-sandwich", "lower(X) ⊆ X ⊆ upper(X)"),
        ("jaccard-from-f1", "J(R, H) = F_1(R, H) / (2 − F_1(R, H))"),
        ("segments-partition", "∀t ∈ {0, …, N − 1}: |{a ∈ S^A: t ∈ a}| = 1"),
        ("equation-8-with-roughness-upper-lower-half", "p · (1 − (1 − α(H))) ≤ p_≈"),
    ],
)
def test_conclusion(id, conclusion):
    assert lines(claims()[id])[-1] == f"Then {conclusion}."


def test_no_claim_loses_its_assumptions():
    for id, claim in claims().items():
        # That a count is defined goes without saying.
        words = "assume" if id.startswith("table-minerr") else "assume|defined"
        assumes = re.search(rf"\b({words})\(", inspect.getsource(claim.text))
        assert statement_of(claim).assumptions or not assumes, id


def test_a_ratio_in_a_witness_is_assumed_too():
    assert "F_1(R, H)" in lines(claims()["f-alpha-is-f-beta"])[-2]


def test_a_written_statement_introduces_the_letters_that_it_is_given():
    """Otherwise a change of letters would leave the statement speaking of other variables."""
    for id in WRITTEN:
        statement, (_, *rest) = statement_of(claims()[id]), lines(claims()[id])
        said = " ".join([*rest, plain(explained(statement))])
        for symbol in statement.letters.values():
            is_used = re.search(rf"(?<![A-Za-z]){re.escape(symbol.text)}(?![A-Za-z])", said)
            assert is_used or symbol.text == "≈", (id, symbol.text)


@pytest.mark.parametrize(
    ("expression", "conclusion"),
    [
        ("n - (n - 1) == -(n + 1) * n", "n − (n − 1) = (−(n + 1)) · n"),
        ("quotient(n, 2 * n) != Fraction(1, 2)", "n / (2 n) ≠ 1 / 2"),
        ("negate(any_of(n < 0, all_of(n > 1, n > 2)))", "¬(n < 0 ∨ (n > 1 ∧ n > 2))"),
        ("implies(implies(n > 0, n > 1), n > 2)", "(n > 0 ⇒ n > 1) implies n > 2"),
        ("(n > 0) + (n > 1) <= 2", "[n > 0] + [n > 1] ≤ 2"),
        ("sum(s.length for s in reference.segments) + 1 > n", "(Σ_{a ∈ S^A} |a|) + 1 > n"),
        ("for_all(reference.cuts, lambda n: n < limit)", "∀x ∈ A: x < n + 1"),
    ],
)
def test_brackets_and_binders_keep_the_meaning(own_claim, expression, conclusion):
    claim = own_claim(f"""
        from fractions import Fraction
        @claim("own")
        def own(reference, n: int):
            limit = n + 1
            return {expression}
    """)
    assert lines(claim)[-1] == f"Then {conclusion}."


def test_a_users_measure_is_defined_in_the_statement(own_claim):
    claim = own_claim("""
        def worse_way(reference, prediction):
            return larger(minerr(reference, prediction), minerr(prediction, reference))
        def min_lab_err(reference, prediction):
            return 2 * worse_way(reference, prediction)
        @claim("lemma-1-of-mine")
        def own(reference, prediction):
            return min_lab_err(reference, prediction) == min_lab_err(prediction, reference)
    """)
    assert lines(claim)[1:] == [
        "Write WorseWay(A, B) = max(MINERR(A, B), MINERR(B, A)) "
        "and MinLabErr′(A, B) = 2 WorseWay(A, B).",
        "Then MinLabErr′(A, B) = MinLabErr′(B, A).",
    ]


def test_a_measure_with_a_loop_is_named_and_described(own_claim):
    claim = own_claim('''
        def longest(cut):
            """The longest segment's length."""
            most = 0
            for segment in cut.segments:
                most = larger(most, segment.length)
            return most
        @claim("own")
        def own(reference):
            return longest(reference) <= reference.length
    ''')
    assert lines(claim)[-1] == "Then Longest(A) ≤ N."
    assert "The longest segment's length" in plain(explained(statement_of(claim)))


def test_a_helpers_assumption_is_stated(own_claim):
    claim = own_claim("""
        def whole(reference):
            assume(reference.size == 1)
            return reference
        @claim("impl-minerr")
        def own(reference, prediction):
            unused = whole(reference)
            return minerr(reference, prediction) == 0
    """)
    assert lines(claim)[1:] == ["Assume that |S^A| = 1.", "Then MINERR(A, B) = 0."]


def test_a_count_over_a_list_is_not_taken_for_the_size_of_a_set(own_claim):
    claim = own_claim("""
        @claim("own")
        def own(reference, labels):
            return count(labels, lambda label: label == labels[0]) <= 1
    """)
    assert "even if some are equal" in plain(explained(statement_of(claim)))
