"""The table of properties says of each row what its claim says."""

from dataclasses import replace

import pytest

from roughcut_proofs.claims.catalogue import claims
from roughcut_proofs.claims.measures.criticisms import QUESTIONS
from roughcut_proofs.deciding import Result, Scope
from roughcut_proofs.publishing.citing.phrases import plain
from roughcut_proofs.publishing.citing.rows import rows_for
from roughcut_proofs.publishing.property_table import PropertyTable, as_json, as_text
from roughcut_proofs.verifier.claim import Verdict


def formula(question, has_similarity=False):
    return plain(rows_for([question], {False, has_similarity}).formulas[question])


@pytest.mark.parametrize("render", [as_text, as_json])
def test_a_row_shows_that_its_cut_has_one_place_in_both_cases(render):
    cell = claims()["table-window-diff-size-blind"]
    printed = render(PropertyTable.of([Result(cell, Verdict.PROVED, Scope("all sizes"))]))
    assert "{p}, B) if |S^A| = |S^B|, Free(A, p)" in printed


def test_a_row_follows_its_claim_and_not_its_label():
    mislabelled = replace(QUESTIONS["finer-prediction"], text_for=QUESTIONS["correct-cut"].text_for)
    assert formula(mislabelled) == "M(A, B ∪ {p}) ≤ M(A, B) if p ∈ A and Free(B, p)"


def test_a_similarity_has_its_own_formula_where_it_is_not_the_reverse():
    apart = [id for id, each in QUESTIONS.items() if "similarity" in formula(each, True)]
    assert apart == ["triangle"]


def test_the_key_introduces_every_letter_and_symbol():
    key = plain(rows_for([*QUESTIONS.values()], {False}).key)
    for words in "(A, B, C)", "(A′, B′)", "(p, s)", "Free(A, p) says", "Move(A, p, s) is":
        assert words in key
