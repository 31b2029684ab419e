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


def test_a_keyword_keeps_its_place_among_the_defaults(own_claim):
    claim = own_claim("""
        def cost(a, b, merges=0, splits=0):
            value = merges * minerr(a, b)
            for _ in range(1):
                value = value + splits * minerr(b, a)
            return value
        @claim("own")
        def own(reference, prediction):
            return cost(reference, prediction, splits=1) == minerr(prediction, reference)
    """)
    assert lines(claim)[-1] == "Then Cost(A, B, 0, 1) = MINERR(B, A)."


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


HELPERS = """
from roughcut_proofs.inputs import AnyIntegers, Links
def lengths(side):
    return side.segments.map(lambda segment: segment.length)
def first_twice(side) -> Row[Segment]:
    return Row(2, lambda _: side.segments[0])
def share(side) -> int:
    for _ in range(1):
        value = ratio(1, side.size - 1)
    return value
def has_segments(side) -> bool:
    for _ in range(1):
        value = side.size
    return value
def plain_precision(reference, prediction):
    return precision(reference, prediction)
"""


@pytest.fixture
def stating(own_claim):
    """The claim with these lines as its text."""

    def declare(text, parameters="reference, n: int, target"):
        return own_claim(f'{HELPERS}@claim("own")\ndef own({parameters}):\n    {text}')

    return declare


@pytest.mark.parametrize(
    ("expression", "conclusion"),
    [
        (
            "implies(for_all(reference.segments, lambda s: s.length == 1), n > 0)",
            "(∀a ∈ S^A: |a| = 1) implies n > 0",
        ),
        (
            "exists(reference.cuts, lambda c: c == n) == (n > 0)",
            "(∃c ∈ A: c = n) if and only if n > 0",
        ),
        (
            "all(c > 0 for c in reference.cuts if exists(indices(n), lambda d: d < c) if n > 0)",
            "∀c ∈ A, (∃d ∈ {0, …, n − 1}: d < c), n > 0: c > 0",
        ),
        ("with_cut(reference, n + 1).cuts[1] == n", "(A ∪ {n + 1})_1 = n"),
        ("has_cut(joined(reference, with_cut(reference, n)), n)", "n ∈ A ⊕ (A ∪ {n})"),
        ("has_cut(with_cut(joined(reference, reference), n), n)", "n ∈ (A ⊕ A) ∪ {n}"),
        (
            "negate(can_add_cut(with_cut(reference, n), n))",
            "¬(n ∈ {0, …, Len((A ∪ {n}))} ∖ (A ∪ {n}))",
        ),
        ("has_segments(reference) + 1 > n", "HasSegments(A) + 1 > n"),
        ("len(range(n)) >= 0", "|{0, …, n − 1}| ≥ 0"),
    ],
)
def test_a_formula_reads_only_one_way(stating, expression, conclusion):
    assert lines(stating(f"return {expression}"))[-1] == f"Then {conclusion}."


@pytest.mark.parametrize(
    "text",
    [
        "return indices(n).size == n",
        "return list(reference.cuts)[n - 1] > 0",
        "return (n, 0) != [n, 0]",
        "return list(target) <= list(~target)",
        "return sum(x for x in 2 * [n]) == 2 * n",
        "witness('it is reset', (n := 0) == 0); return n == 0",
        "ends = [n]; _ = ends.append(1); return len(ends) == 2",
        "return reference.length > 1 and defined(ratio(1, reference.length - 1)) > 0",
        "return 1 < reference.length < defined(ratio(1, reference.length - 1))",
    ],
)
def test_what_python_means_otherwise_has_no_notation(stating, text):
    assert statement_of(stating(text)) is None


def test_links_are_not_counted_as_pairs_where_the_code_counts_rows(stating):
    text = "return count(links, lambda each: True) == reference.size"
    assert statement_of(stating(text, "reference, prediction, links: Links")) is None


def test_two_lists_are_said_to_be_equally_long(stating):
    claim = stating("return x.size == y.size", "x: AnyIntegers, y: AnyIntegers")
    assert lines(claim)[0] == "Let x and y be equally long, non-empty lists of integers."


@pytest.mark.parametrize(
    "ratio",
    ["share(reference)", "if_else(n > 0, minerr(reference, reference), ratio(1, n))"],
)
def test_that_a_ratio_is_defined_is_stated_whatever_its_annotation(stating, ratio):
    assert lines(stating(f"defined({ratio}); return n != 0"))[1].endswith(" is defined.")


@pytest.mark.parametrize(
    ("expression", "gloss", "is_needed"),
    [
        ("total(lengths(reference), lambda x: x) == n", "even if some are equal", True),
        ("count(first_twice(reference), lambda s: s.length > 0) == 2", "even if some", True),
        ("total(reference.segments, lambda s: count(s.tokens, s.contains)) > 0", "even if", False),
        ("precision(target, target) != 0", "an undefined value", True),
        ("plain_precision(target, target) == plain_precision(~target, target)", "an undef", True),
        ("ratio(1, n) == ratio(2, n)", "an undefined value", True),
        ("all_of(*(r != 0 for r in (1, ratio(1, n))))", "an undefined value", True),
        ("defined(precision(target, target)) == 1", "an undefined value", False),
    ],
)
def test_a_convention_is_explained_where_it_is_used(stating, expression, gloss, is_needed):
    glosses = plain(explained(statement_of(stating(f"return {expression}"))))
    assert (gloss in glosses) == is_needed
