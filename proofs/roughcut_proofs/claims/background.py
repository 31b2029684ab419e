"""What the proof of a claim may rest on: the lemmas, and the proved claims before it."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from ..lemmas.hints import HINTS
from ..tactics import declaring
from ..tactics.declaring import Background, DeclaredClaim
from ..verifier.claim import Claim, Verdict
from .catalogue import claims


def background(claim: Claim | None, own: Sequence[Claim] = ()) -> Background:
    """`own` are a user's claims, which come after all of ours."""
    earlier = takewhile(lambda other: other is not claim, [*claims().values(), *own])
    proved = [
        other
        for other in earlier
        if isinstance(other, DeclaredClaim)
        and other.expected is Verdict.PROVED
        and other.seeks_proof
        and "run" not in other.text.__code__.co_names  # What code does is no law of the spec.
    ]
    return Background(HINTS, proved, claim)


claim = partial(declaring.claim, background=background)
"""Declares one of our claims, for which the automatic prover and `proof.use` have the library."""
