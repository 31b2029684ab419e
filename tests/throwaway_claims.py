"""Claims that exist for one test, and that no catalogue lists."""

import pytest

from roughcut_proofs.tactics.declaring import DECLARED, claim
from roughcut_proofs.verifier.claim import Bounds, Verdict

QUICK = Bounds(enumerated=2, searched=3, segments=2)


def stated(text, argument=None, *, bounds=QUICK, expected=Verdict.PROVED):
    throwaway = claim("throwaway", bounds=bounds)(text)
    DECLARED.remove(throwaway)
    throwaway.argument, throwaway.expected = argument, expected
    return throwaway


def directly(proof, **_):
    return proof.show("the solver sees it", proof.goal)


with_and_without_a_proof = pytest.mark.parametrize("argument", [None, directly])
