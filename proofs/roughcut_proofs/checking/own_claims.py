"""Claims that users write about the spec, in their own files."""

import inspect
from collections.abc import Callable
from types import ModuleType

from roughcut import InputError

from ..publishing.explanation import explanation
from ..tactics.declaring import DeclaredClaim, require_id
from ..verifier.claim import Bounds, Claim, Origin, Text, Verdict
from ..verifier.deciding import decide
from .loading import load_module


def claim(
    id: str,
    *,
    source: str = "",
    repairs: str | tuple[str, ...] = (),
    expected: str = "bounded",
    max_size: int = 4,
    max_segments: int = 4,
) -> Callable[[Text], Callable[[], None]]:
    """Declare a statement about the spec, which `pytest` and `roughcut prove FILE.py` decide.

    The function's docstring is the sentence. It is searched up to `max_size` tokens or objects,
    and where it visits no single tokens, up to `max_segments` segments at any length. Pass
    `expected="refuted"` for a statement that should have a counterexample.
    """
    require_id(id)
    if expected not in (Verdict.BOUNDED, Verdict.REFUTED):
        raise InputError(f"expected is {expected!r}, but must be bounded or refuted")
    for name, limit in {"max_size": max_size, "max_segments": max_segments}.items():
        if type(limit) is not int or limit < 1:
            raise InputError(f"{name} is {limit!r}, but must be an integer above 0")
    bounds = Bounds(enumerated=min(max_size, 4), searched=max_size, segments=max_segments)
    repaired = (repairs,) if isinstance(repairs, str) else repairs

    def declare(text: Text) -> Callable[[], None]:
        own = DeclaredClaim(id, text, Origin.USER, source, Verdict(expected), bounds, repaired)

        def test() -> None:
            __tracebackhide__ = True
            result = decide(own)
            if not result.is_expected:
                raise AssertionError(explanation(result))
            print(explanation(result))

        # pytest collects a function that is so marked, whatever its name.
        vars(test).update(__test__=True, claim=own)
        test.__name__, test.__module__, test.__doc__ = text.__name__, text.__module__, text.__doc__
        _declared(inspect.getmodule(text)).append(own)
        return test

    return declare


def _declared(module: ModuleType | None) -> list[Claim]:
    """Kept apart from the module's names, where one function could hide another."""
    declared: list[Claim] = vars(module).setdefault("_roughcut_claims", []) if module else []
    return declared


def claims_in(path: str) -> list[Claim]:
    declared = _declared(load_module(path))
    ids = [each.id for each in declared]
    if not ids:
        raise InputError(f"{path} declares no claim; use roughcut_proofs.testing.claim")
    if repeated := [id for id in ids if ids.count(id) > 1]:
        raise InputError(f"{path} has two claims called {repeated[0]}")
    return declared
