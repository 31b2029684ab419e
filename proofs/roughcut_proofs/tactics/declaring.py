"""Declaring a claim, and attaching its proof."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field

from ..verifier.claim import Bounds, Claim, Origin, Text, Verdict
from ..verifier.goals import Goal
from ..verifier.statements import Statement
from .reasoning import Fact, Proof

Argument = Callable[..., Fact]
USUAL_BOUNDS = Bounds()


@dataclass
class OpenClaim(Proof):
    """A proof that starts with a claim's assumptions, and must end by showing its `goal`."""

    stated: Statement = field(default_factory=Statement)

    @property
    def goal(self) -> bool:
        return self.stated.conclusion


@dataclass(eq=False)
class DeclaredClaim(Claim):
    argument: Argument | None = field(default=None, init=False)

    def proof(self, argument: Argument) -> Argument:
        """Attach a proof. It takes an `OpenClaim` and then the claim's own parameters."""
        self.argument = argument
        return argument

    @property
    def seeks_proof(self) -> bool:
        return self.argument is not None

    def attempt(self, goal: Goal) -> Fact:
        assert self.argument is not None
        return self.argument(OpenClaim(self.id, [*goal.assumptions], goal.stated), **goal.unknowns)


DECLARED: list[DeclaredClaim] = []
"""Every claim ever declared, so that one which no test collects can be noticed."""


def require_id(id: str) -> None:
    if not isinstance(id, str) or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", id):
        raise ValueError(f"claim id {id!r} must be lower-case words joined by hyphens")


def claim(
    id: str,
    *,
    origin: Origin = Origin.OURS,
    source: str = "",
    expected: Verdict = Verdict.PROVED,
    bounds: Bounds = USUAL_BOUNDS,
    repairs: str | tuple[str, ...] = (),
    remedy: str = "",
    obstacle: str = "",
    by_definition: bool = False,
) -> Callable[[Text], DeclaredClaim]:
    """Declare a claim. The docstring's first paragraph is its sentence, the rest a remark."""
    require_id(id)
    if expected not in (Verdict.PROVED, Verdict.BOUNDED, Verdict.REFUTED):
        raise ValueError(f"claim {id} cannot expect `{expected}`, which is always a failure")
    if (expected is Verdict.BOUNDED) != bool(obstacle):
        raise ValueError(f"claim {id}: a bounded claim, and no other, names its obstacle")
    repaired = (repairs,) if isinstance(repairs, str) else repairs

    def declare(text: Text) -> DeclaredClaim:
        DECLARED.append(
            DeclaredClaim(
                id,
                text,
                origin,
                source,
                expected,
                bounds,
                repaired,
                remedy,
                obstacle,
                by_definition,
            )
        )
        return DECLARED[-1]

    return declare
