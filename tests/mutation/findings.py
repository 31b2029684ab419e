"""What was learnt about each mutant, and how it is reported."""

import tomllib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from comparing import Comparison
from judging import Judgement, Outcome
from mutants import Mutant

EQUIVALENT = "survived, and is equivalent"
UNEXPLAINED = "SURVIVED unexplained"
STALE = "STALE explanation"
TIMED_OUT = "TIMED OUT, so not rejected"
EQUIVALENT_PROOF = "rejected by a proof only, though equivalent"
REJECTED = {
    Outcome.COUNTEREXAMPLE: "rejected by a counterexample to a true claim",
    Outcome.LOST_COUNTEREXAMPLE: "rejected because a false claim is no longer refuted",
    Outcome.CRASH: "rejected by a crash",
    Outcome.VACUITY: "rejected because a claim becomes vacuous",
    Outcome.PROOF_ONLY: "rejected by a proof only",
}
NOT_COMPARED = "Not compared with the original within the time allowed"
CATEGORIES = [*REJECTED.values(), EQUIVALENT_PROOF, EQUIVALENT, UNEXPLAINED, STALE, TIMED_OUT]


def read_equivalents(path: Path) -> dict[str, str]:
    """The reason given for each mutant that is listed as equivalent."""
    groups = tomllib.loads(path.read_text(encoding="utf-8")).get("equivalent", [])
    return {id: " ".join(group["reason"].split()) for group in groups for id in group["mutants"]}


@dataclass(frozen=True)
class Finding:
    mutant: Mutant
    judgement: Judgement
    reason: str
    comparison: Comparison | None  # None if it was not needed, or time ran out.

    @property
    def category(self) -> str:
        outcome = self.judgement.outcome
        if outcome is Outcome.TIMED_OUT or (self.reason and self.comparison is None):
            return TIMED_OUT
        if not self.reason:
            return REJECTED.get(outcome, UNEXPLAINED)
        # The list is not taken at its word: the comparison and every claim must bear it out.
        borne_out = {Outcome.SURVIVED: EQUIVALENT, Outcome.PROOF_ONLY: EQUIVALENT_PROOF}
        return borne_out.get(outcome, STALE) if self.comparison.agrees else STALE

    @property
    def is_notable(self) -> bool:
        return bool(self.reason) or self.judgement.outcome in (
            Outcome.PROOF_ONLY,
            Outcome.SURVIVED,
            Outcome.TIMED_OUT,
        )

    def __str__(self) -> str:
        mutant, judgement = self.mutant, self.judgement
        lines = [
            f"{mutant.id}  {self.category}",
            f"{mutant.file}:{mutant.line}",
            f"- {mutant.before}",
            f"+ {mutant.after}",
            ": ".join(filter(None, [judgement.claim, judgement.detail])),
            self.reason and f"Listed: {self.reason}",
            self.comparison.description if self.comparison else self.is_notable and NOT_COMPARED,
        ]
        return "\n    ".join(filter(None, lines))


def summary(findings: list[Finding]) -> str:
    counts = Counter(finding.category for finding in findings)
    return "\n".join(f"{counts[category]:6}  {category}" for category in CATEGORIES)


def exit_status(findings: list[Finding]) -> int:
    categories = {finding.category for finding in findings}
    if categories & {UNEXPLAINED, STALE}:
        return 1
    return 3 if TIMED_OUT in categories else 0
