"""Checks of your own functions and statements, for Python and for your own pytest suite."""

from collections.abc import Callable
from typing import Any

from roughcut.core.interruption import interruptible

from .checking.auditing import AuditResult, audit_measure
from .checking.comparison import compare
from .checking.options import AuditOptions, CheckOptions, VerifyOptions, Watcher
from .checking.own_claims import claim
from .checking.reports import CheckResult
from .checking.verifying import VerifyResult, verification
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
def check(function: Function, *, against: str | Function, **options: Any) -> CheckResult:
    """Look for an input on which `function` differs from a definition, or from another function.

    The options are those of `roughcut check`: `like`, `form`, `arrays`, `tolerance`, `budget`,
    `max_tokens`, `max_segments`, `call_timeout`, `seed`; `precondition`, a function; and `store`,
    a folder or None.
    """
    return CheckResult(compare(function, against, Watcher(), CheckOptions(**options)))


def assert_agrees(
    function: Function, *, against: str | Function, on: dict[str, Any] | None = None, **options: Any
) -> None:
    """Fail with the report of `check`, unless the search ends in agreement.

    With `on`, such as `{"reference": [0, 2], "prediction": [0, 1, 2]}`, try that input alone.
    """
    __tracebackhide__ = True
    with interruptible():
        outcome = compare(function, against, Watcher(), CheckOptions(**options), only=on)
    result = CheckResult(outcome)
    if result.verdict == "refuted" or (on is None and result.verdict == "unknown"):
        raise AssertionError(str(result))


@interruptible()
def verify(function: Function, *, against: str | Function, **options: Any) -> VerifyResult:
    """Prove that `function` computes a definition for all sizes, or find where it goes wrong.

    Two functions are proved equal when both compute one definition. The options are those of
    `check`, and `invariants` and `rounds_left`, which are lists of Python expressions.
    """
    return verification(function, against, Watcher(), VerifyOptions(**options))


def assert_proved(function: Function, *, against: str | Function, **options: Any) -> None:
    """Fail with the report of `verify`, unless the function is proved for all sizes."""
    __tracebackhide__ = True
    result = verify(function, against=against, **options)
    if result.verdict != "proved":
        raise AssertionError(str(result))


@interruptible()
def audit(function: Function, **options: Any) -> AuditResult:
    """Find out which properties a segmentation measure has.

    The options are those of `roughcut audit`: `direction`, `form`, `arrays`, `tolerance`,
    `budget`, `max_tokens`, `max_segments`, `call_timeout`, `seed`; `precondition`, a function;
    and `properties`, a list of functions.
    """
    return audit_measure(function, Watcher(), AuditOptions(**options))
