"""A user's function against a definition: the search of `check`, and a proof for all sizes."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from textwrap import fill
from typing import Any

from roughcut import InputError

from ...deciding import FaultError, Result, decide
from ...publishing.citing.digests import digest
from ...publishing.drawing import aligned, printable
from ...publishing.explanation import WIDTH
from ...tactics.loops.inference import Findings, LoopFindings
from ...tactics.loops.supplied import Supplied
from ...tactics.strategy import Strategy
from ...verifier import search
from ...verifier.cases import replay
from ...verifier.claim import Claim, Verdict
from ...verifier.inputs import Tags
from ..loading import name_of
from ..options import VerifyOptions, Watcher
from ..search.calls import Fault, Function
from .checks import Check
from .comparison import comparison_of
from .equivalence import claim_of
from .reports import CheckResult

SECONDS_TO_PROVE = 60
"""The processor time that a proof may take, unless the budget is larger."""
MOST_SHOWN = 12  # Invariants of one loop, in the text of a failed proof.
LONGEST_REPLAYED = 10_000  # Tokens in a counterexample. A definition of the spec may visit each.


@dataclass(frozen=True, repr=False)
class VerifyResult(CheckResult):
    """The outcome of `verify`. `str` gives the report, and `to_dict` its JSON."""

    _proof: Result | None = None
    _findings: Findings = field(default_factory=Findings)

    @property
    def verdict(self) -> str:
        """`proved`, `refuted`, `bounded` or `unknown`."""
        return str(Verdict.PROVED) if self._theorem else super().verdict

    def to_dict(self) -> dict[str, Any]:
        data = super().to_dict()
        data |= {"verdict": self.verdict, "not_proved": self._why or None}
        if theorem := self._theorem:
            limits = {"max_tokens": None, "max_segments": None, **theorem.scope.to_dict()}
            data |= {"scope": data["scope"] | limits, "not_vouched": None, "stopped_early": False}
        return data | {"proofs": [_data(self._proof, self._findings)] if self._proof else []}

    @property
    def _theorem(self) -> Result | None:
        is_proved = self._proof and self._proof.verdict is Verdict.PROVED
        return self._proof if is_proved and not self._check.outcome.counterexample else None

    @property
    def _why(self) -> str:
        return self._proof.problem if self._proof and self.verdict != Verdict.REFUTED else ""

    @property
    def _scope(self) -> str:
        return self._theorem.scope.description if self._theorem else super()._scope

    def __str__(self) -> str:
        if theorem := self._theorem:
            return printable(f"{self._headline}\n\n{_success(theorem, self._findings)}")
        if self.verdict == Verdict.REFUTED:
            return self.without_advice
        return printable(f"{self.without_advice}\n\n{_failure(self._why, self._findings)}")


def _data(result: Result, found: Findings) -> dict[str, Any]:
    comparison = result.claim.comparison
    return {
        "claim": result.claim.id,
        "function": name_of(comparison.function),
        "definition": comparison.against_name,
        "verdict": "proved" if result.verdict is Verdict.PROVED else "unknown",
        "digest": digest(result.claim),
        "open_obligations": found.unproved,
        "loops": [
            {"place": each.place, "invariants": each.invariants, "rounds_left": each.rounds_left}
            for each in found.loops
        ],
        "rejected_invariants": found.rejected,
    }


def _invariants(loop: LoopFindings) -> str:
    shown, left_out = loop.invariants[:MOST_SHOWN] or ["(nothing)"], loop.invariants[MOST_SHOWN:]
    shown += [f"and {len(left_out)} more, which --json lists"] * bool(left_out)
    return "\n    ".join([f"  At the start of each round of the loop at {loop.place}:", *shown])


def _success(result: Result, found: Findings) -> str:
    rows = [("claim", result.claim.id), ("digest", digest(result.claim))]
    notes = [fill(f"Not used: {each}.", WIDTH) for each in found.rejected]
    if result.claim.comparison.domain.named(Tags):
        notes.append("It covers these types alone. Give those of your corpus with --types.")
    return "\n\n".join([fill(result.claim.sentence, WIDTH), aligned(rows), *notes])


def _failure(why: str, found: Findings) -> str:
    if not found.unproved:
        return f"Not proved: {why}" if "\n" in why else fill(f"Not proved: {why}.", WIDTH)
    opening = "Not proved: no invariant, or fact that a loop keeps true, was found to show these:"
    advice = (
        "The function may be wrong beyond the scope above. If it is right, give the missing fact "
        "with --invariant, or why a loop ends with --rounds-left. Besides the function's own "
        f"names, these can use {', '.join(found.quantities)}."
    )
    return "\n\n".join(
        [
            "\n  ".join([fill(opening, WIDTH), *found.unproved]),
            *(
                ["\n".join(["What was shown:", *map(_invariants, found.loops)])]
                if found.loops
                else []
            ),
            *(fill(f"Not used: {each}.", WIDTH) for each in found.rejected),
            *[fill(advice, WIDTH)] * bool(found.quantities),
        ]
    )


def claimed(
    function: str | Function, against: str | Function, watcher: Watcher, options: VerifyOptions
) -> tuple[Claim, Strategy, Callable[[], Check]]:
    """The claim that every command decides, how it is tried, and the quick search before that."""
    comparison = comparison_of(function, against, options, watcher)

    @cache
    def glance() -> Check:
        return Check(comparison, options, watcher).searched(is_glance=True)

    def counter_search() -> search.Findings | None:
        if found := glance().outcome.counterexample:
            size, domain = found.instance["size"], comparison.domain
            has_returned = found.finding.fault in (Fault.WRONG_VALUE, Fault.WRONG_TYPE)
            if has_returned and size <= LONGEST_REPLAYED:
                case = replay(claim, domain.values(found.instance), domain.shape(size))
                if case and not case.statement.conclusion:
                    return search.Findings(case, found.is_smallest)
            report = CheckResult(glance())
            scope = report.to_dict()["scope"]["description"]
            raise FaultError(scope, str(report).partition("\n\n")[2])
        if options.arrays:
            raise InputError("proofs are about lists, and not arrays")
        strategy.progress = _within(max(options.budget, SECONDS_TO_PROVE), watcher)
        return None

    strategy = Strategy(Supplied(options.invariants, options.rounds_left))
    claim = claim_of(comparison, strategy, counter_search)
    return claim, strategy, glance


def verification(
    function: str | Function, against: str | Function, watcher: Watcher, options: VerifyOptions
) -> VerifyResult:
    """A glance finds most bugs. The long search is needed only where the proof then fails."""
    claim, strategy, glance = claimed(function, against, watcher, options)
    check = glance()
    if check.outcome.counterexample:
        return VerifyResult(check)
    proof = decide(claim)
    if proof.verdict is not Verdict.PROVED:
        check = Check(claim.comparison, options, watcher).searched()
    return VerifyResult(check, proof, strategy.findings)


def _within(seconds: float, watcher: Watcher) -> Callable[[str], None]:
    end = time.process_time() + seconds

    def progress(stage: str) -> None:
        if time.process_time() > end:
            raise InputError(f"the search for invariants was stopped after {seconds:g} s")
        watcher.progress(stage)

    return progress
