"""One translation serves every length only where it is right for every length."""

from fractions import Fraction

import pytest

from roughcut_proofs.verifier.claim import Bounds, Claim, Origin, Verdict
from roughcut_proofs.verifier.search import failing, search


def by_its_length(reference):
    return reference.length != 5 or reference.size != 2


def by_a_loop_over_tokens(reference):
    token = 0
    while token < reference.length:
        token += 1
    return token != 5 or reference.size != 2


def by_a_sum_over_tokens(reference):
    return sum(1 for _ in range(reference.length)) != 5 or reference.size != 2


@pytest.mark.parametrize("text", [by_its_length, by_a_loop_over_tokens, by_a_sum_over_tokens])
def test_the_search_finds_the_one_length_that_fails(text):
    claim = Claim("it", text, Origin.USER, "", Verdict.REFUTED, Bounds())
    found = search(claim, claim.bounds, failing)
    assert (list(found.case.values["reference"]), found.is_smallest) == ([0, 1, 5], True)


def share_of_the_first(reference, prediction):
    return Fraction(reference[1], prediction[1]) != Fraction(3, 2)


@pytest.mark.parametrize("cell", [None, "a cell"])
def test_placing_the_cuts_of_a_ratio_finds_what_the_solver_does(cell):
    claim = Claim("it", share_of_the_first, Origin.USER, "", Verdict.REFUTED, Bounds())
    claim.cell = cell
    found = search(claim, claim.bounds, failing, is_brief=True)
    assert [*map(list, found.case.values.values())] == [[0, 3], [0, 2, 3]]
    assert found.is_smallest
