"""The table of properties says of each row what its claim says."""

from dataclasses import replace

import pytest

from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.claims.measures.criticisms import QUESTIONS
from roughcut_proofs.deciding import Result, Scope, decide
from roughcut_proofs.publishing.citing.phrases import plain
from roughcut_proofs.publishing.citing.rows import rows_for
from roughcut_proofs.publishing.property_table import PropertyTable, as_json, as_text
from roughcut_proofs.publishing.records import record
from roughcut_proofs.publishing.report.page import render
from roughcut_proofs.verifier.claim import Verdict


def formula(question, has_similarity=False):
    return plain(rows_for([question], {False, has_similarity}).formulas[question])


@pytest.mark.parametrize("write", [as_text, as_json])
def test_a_row_shows_that_its_cut_has_one_place_in_both_cases(write):
    cell = claims()["table-window-diff-size-blind"]
    printed = write(PropertyTable.of([Result(cell, Verdict.PROVED, Scope("all sizes"))]))
    assert "{p}, B) if |S^A| = |S^B|, Free(A, p)" in printed


def test_a_row_follows_its_claim_and_not_its_label():
    mislabelled = replace(QUESTIONS["finer-prediction"], text_for=QUESTIONS["correct-cut"].text_for)
    assert formula(mislabelled) == "M(A, B ∪ {p}) ≤ M(A, B) if p ∈ A and Free(B, p)"


def test_a_similarity_has_its_own_formula_where_it_is_not_the_reverse():
    apart = [id for id, each in QUESTIONS.items() if "similarity" in formula(each, True)]
    assert apart == ["triangle"]


def test_a_cell_on_its_own_is_stated_as_its_row():
    result = Result(claims()["table-pk-shift-by-one"], Verdict.PROVED, Scope("all sizes"))
    assert record(result)["statement"] == (
        "With Pk as M, for every integer k from 1, wherever it has a value: "
        "|M(A, B) − M(A, Move(B, p, 1))| ≤ 1 if Movable(B, p, 1)."
    )


def test_words_that_leave_out_an_assumption_are_followed_by_it(own_claim):
    result = decide(
        own_claim('''
        @claim("own", expected="proved")
        def own(reference):
            """There is one segment."""
            assume(reference.length == 1)
            return reference.size == 1
    ''')
    )
    said = "There is one segment. Assuming `reference.length == 1`."
    assert record(result)["statement"] == said
    assert "segment. Assuming <code>reference.length == 1</code>." in render([result])


def test_the_key_introduces_every_letter_and_symbol():
    key = plain(rows_for([*QUESTIONS.values()], {False}).key)
    for words in "(A, B, C)", "(A′, B′)", "(p, s)", "Free(A, p) says", "Move(A, p, s) is":
        assert words in key
