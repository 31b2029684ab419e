"""Claims that users write about the spec, in their own files."""

from collections.abc import Callable
from typing import Any

from roughcut import InputError

from ..claims.background import background
from ..deciding import decide
from ..publishing.explanation import explanation
from ..tactics import declaring
from ..tactics.declaring import Background, DeclaredClaim
from ..tactics.strategy import Strategy
from ..verifier.claim import Bounds, Claim, Origin, Text, Verdict
from .loading import load_module
from .search.calls import replay_limit


def _test(claim: Claim) -> None:
    __tracebackhide__ = True
    result = decide(claim)
    if not result.is_expected:
        raise AssertionError(explanation(result))
    print(explanation(result))


def _as_own(claim: DeclaredClaim) -> DeclaredClaim:
    """List a claim with those of its file, and make it a test."""

    def test() -> None: ...

    # pytest collects whatever wraps a function and is marked as a test, whatever its name.
    text, code = claim.text, claim.text.__code__
    test.__code__ = test.__code__.replace(
        co_filename=code.co_filename, co_firstlineno=code.co_firstlineno
    )
    vars(claim).update(
        __wrapped__=test, __name__=text.__name__, __doc__=text.__doc__, __module__=text.__module__
    )
    claim.test, claim.time_limit = _test, replay_limit
    _declared(text.__globals__).append(claim)
    Strategy().attach(claim)
    return claim


def claim(
    id: str,
    *,
    source: str = "",
    repairs: str | tuple[str, ...] = (),
    expected: str = "bounded",
    max_size: int = 4,
    max_segments: int = 4,
) -> Callable[[Text], DeclaredClaim]:
    """Declare a statement about the spec, which `pytest` and `roughcut prove FILE.py` decide.

    The function's docstring is the sentence. With `expected="proved"` it is proved for all sizes:
    by its `.proof` if it has one, and otherwise automatically. Else it is searched up to `max_size`
    tokens or objects, and where it visits no single tokens, up to `max_segments` segments at any
    length. Pass `expected="refuted"` for a statement that should have a counterexample.
    """
    if expected not in (Verdict.PROVED, Verdict.BOUNDED, Verdict.REFUTED):
        raise InputError(f"expected is {expected!r}, but must be proved, bounded or refuted")
    for name, limit in {"max_size": max_size, "max_segments": max_segments}.items():
        if type(limit) is not int or limit < 1:
            raise InputError(f"{name} is {limit!r}, but must be an integer above 0")
    declare = declaring.claim(
        id,
        origin=Origin.USER,
        source=source,
        expected=Verdict(expected),
        bounds=Bounds(enumerated=min(max_size, 4), searched=max_size, segments=max_segments),
        repairs=repairs,
        background=_background,
    )
    return lambda text: _as_own(declare(text))


def _background(claim: DeclaredClaim) -> Background:
    """Ours, then the claims that the user's file imports, then those that it declares."""
    names = claim.text.__globals__
    declared = _declared(names)
    named = (each for each in names.values() if isinstance(each, DeclaredClaim) and each.test)
    imported = [each for each in named if each not in declared]
    own = (each for each in [*imported, *declared] if each is claim or each.id != claim.id)
    return background(claim, list(dict.fromkeys(own)))


def _declared(names: dict[str, Any]) -> list[Claim]:
    """Kept apart from the module's functions, where one could hide another."""
    declared: list[Claim] = names.setdefault("_roughcut_claims", [])
    return declared


def claims_in(path: str) -> list[Claim]:
    declared = _declared(vars(load_module(path)))
    ids = [each.id for each in declared]
    if not ids:
        raise InputError(f"{path} declares no claim; use roughcut_proofs.testing.claim")
    if repeated := [id for id in ids if ids.count(id) > 1]:
        raise InputError(f"{path} has two claims called {repeated[0]}")
    return declared
