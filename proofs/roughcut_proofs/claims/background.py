"""What the proof of a claim may rest on: the lemmas, and the proved claims before it."""

import inspect
from collections.abc import Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from roughcut_spec import Segment, Segmentation

from ..tactics import declaring
from ..tactics.declaring import Background, DeclaredClaim
from ..verifier.claim import Claim, Origin, Verdict
from ..verifier.sizes import SECOND_TOKENS, TOKENS
from ..verifier.statements import assume, defined, show, witness
from .catalogue import claims


def background(claim: Claim | None, own: Sequence[Claim] = ()) -> Background:
    """`own` are a user's claims, which come after all of ours."""
    from ..lemmas.hints import HINTS  # It is slow to build, and a search for a bug needs none.

    searches_ours = claim is None or _needs_the_catalogue(claim)
    may_name_ours = claim is None or not claim.is_left_to_the_prover
    ours = claims().values() if searches_ours or may_name_ours else ()
    proved = [
        other
        for other in takewhile(lambda other: other is not claim, [*ours, *own])
        if isinstance(other, DeclaredClaim)
        and other.expected is Verdict.PROVED
        and other.seeks_proof
        and "run" not in other.text.__code__.co_names  # What code does is no law of the spec.
    ]
    return Background(HINTS, proved, claim, searches_ours)


def _needs_the_catalogue(claim: Claim) -> bool:
    """It takes a second to read, and says nothing of a measure made of cuts alone."""
    if claim.origin is not Origin.USER:  # One of ours that needs an earlier one names it.
        return not claim.is_left_to_the_prover
    if not {*claim.dimensions} <= {TOKENS, SECOND_TOKENS}:
        return True
    pending: list[Any] = [claim.cell.column.measure if claim.cell else claim.text]
    if comparison := claim.comparison:
        if comparison.like and comparison.domain.segmentations:
            return True
        pending = comparison.functions
    seen: set[int] = set()
    while pending:
        value = pending.pop()
        home = value.__name__ if inspect.ismodule(value) else getattr(value, "__module__", None)
        if id(value) in seen or value in (Segmentation, Segment):
            continue
        seen.add(id(value))
        if str(home).startswith("roughcut_spec"):
            return True
        if value not in (assume, defined, show, witness):
            pending += _named_in(value)
    return False


def _named_in(value: Any) -> list[Any]:
    if inspect.ismodule(value) or inspect.isclass(value):
        return [each for each in vars(value).values() if inspect.isfunction(each)]
    if not inspect.isfunction(value):
        return []
    codes = [value.__code__]
    for code in codes:
        codes += filter(inspect.iscode, code.co_consts)
    named = [value.__globals__.get(name) for code in codes for name in code.co_names]
    named += [*inspect.getclosurevars(value).nonlocals.values(), *(value.__defaults__ or ())]
    return [each for each in named if callable(each) or inspect.ismodule(each)]


claim = partial(declaring.claim, expected=Verdict.PROVED, background=background)
"""Declares one of our claims. Unless it gets a written proof, the automatic prover finds one."""
