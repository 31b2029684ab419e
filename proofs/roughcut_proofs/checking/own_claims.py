"""Claims that users write about the spec, in their own files."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, ClassVar

from roughcut import InputError

from ..claims.background import background
from ..publishing.explanation import explanation
from ..tactics.declaring import Background, DeclaredClaim, claim_of_kind
from ..tactics.strategy import Strategy
from ..verifier.claim import Bounds, Claim, Origin, Text, Verdict
from ..verifier.deciding import decide
from .loading import load_module


@dataclass(eq=False, repr=False)
class OwnClaim(DeclaredClaim):
    """A user's claim, which is also a test: calling it fails unless its verdict is as expected."""

    # Takes the arguments, defaults and rules of our own claims: so it must name a witness, unless
    # `origin` is `user`. It is always presented as a user's.
    as_in_the_catalogue: ClassVar["classmethod[OwnClaim, ..., Callable[[Text], OwnClaim]]"] = (
        classmethod(claim_of_kind)
    )

    def __post_init__(self) -> None:
        def test() -> None: ...

        # pytest collects whatever wraps a function and is marked as a test, whatever its name.
        test.__code__ = test.__code__.replace(
            co_filename=self.text.__code__.co_filename,
            co_firstlineno=self.text.__code__.co_firstlineno,
        )
        self.__wrapped__, self.__name__, self.__doc__ = test, self.text.__name__, self.text.__doc__
        self.__module__ = self.text.__module__
        self.origin, self.background = Origin.USER, _background
        _declared(self.text.__globals__).append(self)
        Strategy().attach(self)

    @property
    def __test__(self) -> bool:
        return self.seeks_proof or self.expected is not Verdict.PROVED

    @property
    def claim(self) -> "OwnClaim":
        return self

    def __call__(self) -> None:
        __tracebackhide__ = True
        result = decide(self)
        if not result.is_expected:
            raise AssertionError(explanation(result))
        print(explanation(result))

    def __repr__(self) -> str:
        return f"<claim {self.id}>"


def claim(
    id: str,
    *,
    source: str = "",
    repairs: str | tuple[str, ...] = (),
    expected: str = "bounded",
    max_size: int = 4,
    max_segments: int = 4,
) -> Callable[[Text], OwnClaim]:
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
    return OwnClaim.as_in_the_catalogue(
        id,
        origin=Origin.USER,
        source=source,
        expected=Verdict(expected),
        bounds=Bounds(enumerated=min(max_size, 4), searched=max_size, segments=max_segments),
        repairs=repairs,
    )


def _background(claim: DeclaredClaim) -> Background:
    """Ours, then the claims that the user's file imports, then those that it declares."""
    names = claim.text.__globals__
    declared = _declared(names)
    imported = [v for v in names.values() if isinstance(v, OwnClaim) and v not in declared]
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
