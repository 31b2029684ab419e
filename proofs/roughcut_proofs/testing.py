"""Checks of your own functions and statements, for Python and for your own pytest suite."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from roughcut.core.interruption import interruptible

from .checking.functions.checks import Check
from .checking.functions.proofs import VerifyResult, verification
from .checking.functions.reports import CheckResult
from .checking.measures.auditing import AuditResult, audit_measure
from .checking.options import AuditOptions, CheckOptions, VerifyOptions, Watcher
from .checking.own_claims import claim
from .verifier.statements import assume, defined, show, witness

__all__ = [
    "AuditResult",
    "CheckResult",
    "VerifyResult",
    "assert_agrees",
    "assert_proved",
    "assume",
    "audit",
    "check",
    "claim",
    "defined",
    "show",
    "verify",
    "witness",
]

Function = Callable[..., Any]


@interruptible()
def check(function: str | Function, *, against: str | Function, **options: Any) -> CheckResult:
    """Look for an input on which `function` differs from a definition, or from another function.

    Either function may be given by its address. The options are those of `roughcut check`: `like`,
    `form`, `arrays`, `tags`, `well_formed`, `tolerance`, `budget`, `max_tokens`, `max_segments`,
    `call_timeout`, `seed`; `types`, a list; `set`, a dict; `precondition`, a function; and `store`,
    a folder or None.
    """
    return CheckResult(Check.of(function, against, CheckOptions(**options), Watcher()).searched())


def assert_agrees(
    function: str | Function,
    *,
    against: str | Function,
    on: dict[str, Any] | None = None,
    min_tokens: int = 0,
    min_segments: int = 0,
    **options: Any,
) -> None:
    """Fail with the report of `check`, unless the search ends in agreement.

    A slow machine gets less far within the budget. To fail then, require every input of up to
    `min_tokens` tokens, and every path with up to `min_segments` segments.

    With `on`, such as `{"reference": [0, 2], "prediction": [0, 1, 2]}`, try that input alone.
    """
    __tracebackhide__ = True
    required = {"max_tokens": min_tokens, "max_segments": min_segments}
    options.setdefault("max_segments", max(min_segments, CheckOptions.max_segments))
    with interruptible():
        asked = Check.of(
            function, against, CheckOptions(min_tokens=min_tokens, **options), Watcher()
        )
        result = CheckResult(asked.searched() if on is None else asked.tried_on(on))
    if result.verdict == "refuted" or (on is None and result.verdict == "unknown"):
        raise AssertionError(str(result))
    reached = result.to_dict()["scope"]
    for key, least in required.items():
        if (reached[key] or 0) < least:
            shortfall = f"The search fell short of {key.replace('max', 'min')}={least}"
            raise AssertionError(f"{shortfall}:\n\n{result.without_advice}")


@contextmanager
def _rare_collections() -> Iterator[None]:
    """Formulas are never freed, so looking through them often would waste a fifth of a proof."""
    usual = gc.get_threshold()
    gc.set_threshold(usual[0] and max(usual[0], 100_000))
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@interruptible()
@_rare_collections()
def verify(function: str | Function, *, against: str | Function, **options: Any) -> VerifyResult:
    """Prove that `function` computes a definition for all sizes, or find where it goes wrong.

    The reference may also be any other function. The options are those of
    `check`, and `invariants` and `rounds_left`, which are lists of Python expressions.
    """
    return verification(function, against, Watcher(), VerifyOptions(**options))


def assert_proved(function: str | Function, *, against: str | Function, **options: Any) -> None:
    """Fail, with the counterexample or the reason, unless the function is proved for all sizes."""
    __tracebackhide__ = True
    result = verify(function, against=against, **options)
    if result.verdict == "refuted":
        raise AssertionError(str(result))
    if result.verdict != "proved":
        data = result.to_dict()
        unproved = [each for proof in data["proofs"] for each in proof["open_obligations"]]
        advice = "Print the result of `verify` for what was shown, and pass `invariants=[...]`."
        lines = [str(result).partition("\n")[0], f"Not proved: {data['not_proved']}"]
        raise AssertionError("\n".join([*lines, *unproved, *[advice] * bool(unproved)]))


@interruptible()
def audit(function: Function, **options: Any) -> AuditResult:
    """Find out which properties a segmentation measure has.

    The options are those of `roughcut audit`: `direction`, `form`, `arrays`, `tolerance`,
    `budget`, `max_tokens`, `max_segments`, `call_timeout`, `seed`; `precondition`, a function;
    and `properties`, a list of functions.
    """
    return audit_measure(function, Watcher(), AuditOptions(**options))
