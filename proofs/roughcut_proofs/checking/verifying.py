"""A user's function against a definition: the search of `check`, and a proof for all sizes."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from textwrap import fill
from typing import Any

from roughcut import InputError

from ..claims.implementation.rewrites import Rewrite
from ..publishing.citing.digests import digest
from ..publishing.drawing import aligned, printable
from ..publishing.explanation import WIDTH
from ..tactics.loops.inference import Findings
from ..tactics.loops.supplied import Supplied
from ..verifier.claim import Verdict
from ..verifier.deciding import Result, decide
from .calls import Function
from .checks import compare, searched
from .comparison import comparison_of
from .loading import name_of
from .options import VerifyOptions, Watcher
from .provable import obstacle
from .reports import CheckResult

SECONDS_TO_PROVE = 60
"""The processor time that a proof may take, unless the budget is larger."""
MOST_SHOWN = 12  # Invariants of one loop, in the text of a failed proof.


@dataclass(frozen=True, repr=False)
class VerifyResult:
    """The outcome of `verify`. `str` gives the report, and `to_dict` its JSON."""

    _check: CheckResult
    _proofs: tuple[Result, ...] = ()
    _obstacle: str = ""

    @property
    def verdict(self) -> str:
        """`proved`, `refuted`, `bounded` or `unknown`."""
        is_proved = self._proofs and all(each.verdict is Verdict.PROVED for each in self._proofs)
        is_refuted = self._check.verdict == Verdict.REFUTED
        return str(Verdict.PROVED) if is_proved and not is_refuted else self._check.verdict

    def to_dict(self) -> dict[str, Any]:
        data: dict[str, Any] = self._check.to_dict()
        data |= {"verdict": self.verdict, "not_proved": self._why or None}
        if self.verdict == Verdict.PROVED:
            limits = {"description": "all sizes", "max_tokens": None, "max_segments": None}
            data |= {"scope": data["scope"] | limits, "not_vouched": None, "stopped_early": False}
        return data | {"proofs": [_data(each) for each in self._proofs]}

    def __bool__(self) -> bool:
        raise TypeError("a result is not true or false: read .verdict, or use assert_proved")

    def __repr__(self) -> str:
        return f"<VerifyResult {str(self).splitlines()[0]}>"

    @property
    def _why(self) -> str:
        if self.verdict in (Verdict.PROVED, Verdict.REFUTED):
            return ""
        failed = (each for each in self._proofs if each.verdict is not Verdict.PROVED)
        return self._obstacle or next(failed).problem

    def __str__(self) -> str:
        if self.verdict == Verdict.REFUTED:
            return str(self._check)
        if self.verdict == Verdict.PROVED:
            data = self._check.to_dict()
            headline = f"PROVED  {data['function']} against {data['against']}  (all sizes)"
            return printable("\n\n".join([headline, *map(_success, self._proofs)]))
        failures = [_failure(each) for each in self._proofs if each.verdict is not Verdict.PROVED]
        parts = failures or [fill(f"Not proved: {self._obstacle}.", WIDTH)]
        return printable("\n\n".join([self._check.without_advice, *parts]))


def _rewrite(result: Result) -> Rewrite:
    assert isinstance(result.claim, Rewrite)
    return result.claim


def _data(result: Result) -> dict[str, Any]:
    claim = _rewrite(result)
    found = claim.inference.findings
    return {
        "claim": claim.id,
        "function": claim.name,
        "definition": claim.against,
        "verdict": "proved" if result.verdict is Verdict.PROVED else "unknown",
        "digest": digest(claim),
        "open_obligations": found.unproved,
        "loops": [
            {"place": each.place, "invariants": each.invariants, "rounds_left": each.rounds_left}
            for each in found.loops
        ],
        "rejected_invariants": found.rejected,
    }


def _loops(found: Findings, most: int | None = None) -> list[str]:
    def lines(place: str, invariants: list[str]) -> str:
        shown, left_out = invariants[:most] or ["(nothing)"], invariants[most:] if most else []
        shown += [f"and {len(left_out)} more, which --json lists"] * bool(left_out)
        return "\n    ".join([f"  At the start of each round of the loop at {place}:", *shown])

    return [lines(loop.place, loop.invariants) for loop in found.loops]


def _success(result: Result) -> str:
    claim = _rewrite(result)
    found = claim.inference.findings
    rows = [("claim", claim.id), ("digest", digest(claim))]
    unused = [fill(f"Not used: {each}.", WIDTH) for each in found.rejected]
    return "\n\n".join([fill(claim.sentence, WIDTH), aligned(rows), *unused])


def _failure(result: Result) -> str:
    claim = _rewrite(result)
    found = claim.inference.findings
    if not found.unproved:
        return fill(f"Not proved: {result.problem}.", WIDTH)
    opening = f"Not proved: no invariant was found by which `{claim.name}` meets these obligations."
    advice = (
        "The function may be wrong beyond the scope above. If it is right, give the missing fact "
        "with --invariant, or why a loop ends with --rounds-left. Besides the function's own "
        f"names, these can use {', '.join(found.quantities)}."
    )
    return "\n\n".join(
        [
            "\n  ".join([fill(opening, WIDTH), *found.unproved]),
            *(["\n".join(["What was shown:", *_loops(found, MOST_SHOWN)])] if found.loops else []),
            *(fill(f"Not used: {each}.", WIDTH) for each in found.rejected),
            fill(advice, WIDTH),
        ]
    )


def verification(
    function: str | Function, against: str | Function, watcher: Watcher, options: VerifyOptions
) -> VerifyResult:
    """A glance finds most bugs. The long search is needed only where the proof then fails."""
    supplied = Supplied(options.invariants, options.rounds_left)
    comparison = comparison_of(function, against, options, watcher)
    function, reference = comparison.function, comparison.reference
    against = reference if callable(reference) else reference.name
    functions = [function] if isinstance(against, str) else [function, against]
    few = min(4, 4 if options.max_tokens is None else options.max_tokens)
    glance = replace(
        options, budget=min(options.budget, 1), max_tokens=few, max_segments=0, store=None
    )
    seen = CheckResult(searched(comparison, watcher, options, is_quick=True))
    proofs: list[Result] = []
    name = comparison.like.name if comparison.like else ""
    if not name and len(comparison.domain.segmentations) == 2 and not comparison.fixed:
        name = _likest(functions[-1], watcher, glance)
    reason = next(filter(None, (obstacle(each, name, options) for each in functions)), "")
    if seen.verdict != Verdict.REFUTED and not reason:
        for each in functions:
            claim = Rewrite.of(each, name_of(each), name, options.form, supplied)
            claim.inference.progress = _within(max(options.budget, SECONDS_TO_PROVE), watcher)
            proofs.append(decide(claim))
        if all(each.verdict is Verdict.PROVED for each in proofs):
            return VerifyResult(seen, tuple(proofs))
    longer = CheckResult(searched(comparison, watcher, options))
    if seen.verdict == Verdict.REFUTED != longer.verdict:
        return VerifyResult(seen)
    return VerifyResult(longer, tuple(proofs), reason)


def _likest(function: Function, watcher: Watcher, glance: VerifyOptions) -> str:
    """The definition on two segmentations that a function seems to compute."""
    # They first differ at 2 tokens, which the small cases cover.
    found = CheckResult(compare(function, "minerrc", watcher, glance))
    return "minerr" if found.verdict == Verdict.REFUTED else "minerrc"


def _within(seconds: float, watcher: Watcher) -> Callable[[str], None]:
    end = time.process_time() + seconds

    def progress(stage: str) -> None:
        if time.process_time() > end:
            raise InputError(f"the search for invariants was stopped after {seconds:g} s")
        watcher.progress(stage)

    return progress
