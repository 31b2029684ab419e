"""What a search found, as data and as text.

`check --json` has these keys:

- `format_version`: 1
- `function`, `against`, `form`, `precondition`, `tolerance`, `tags`, `set`: what was compared
- `verdict`: `bounded`, `refuted` or `unknown`
- `scope`: `max_tokens` and `max_segments`, each `null` if nothing was shown; their `description`;
  and the `unit` of `max_tokens`, which for sets is `objects`
- `counterexample`: `null`, or each input (segmentations as cuts), its `size`, `expected`,
  `actual`, `fault`, `detail`, `found_by`, `smallest` and `repeatable`
- `left_out`: the first error of the function that was compared with, or `null`
- `not_vouched`: why `max_segments` is `null`
- `samples`, `largest_sample`, `paths`, `stopped_early`: the work done, and whether the budget or a
  slow call cut a stage short

`verify --json` has the same keys, and its verdict may be `proved`. It adds `not_proved`, the
reason for a failure, and `proofs`, which lists each loop's invariants. A saved counterexample is
one JSON file, with `format_version` 1.

`audit --json` gives `format_version` (1), `function`, `direction`, `tolerance`, `precondition`,
`inputs_left_out`, `properties` and the `key` to their formulas. Each property has an `id`, a
`statement` and the keys above. Its counterexample lists the `values` that break it.
"""

import json
import math
from collections.abc import Set
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from textwrap import fill, indent
from typing import Any

from ...publishing.drawing import aligned, printable
from ...publishing.explanation import WIDTH
from ...tactics.strategy import Strategy
from ...verifier.claim import Verdict
from ...verifier.inputs import Tags
from ..loading import name_of
from ..search.domains import Domain
from ..search.trials import Counterexample, Outcome
from ..search.values import ROUNDING, shown
from .checks import Check
from .equivalence import claim_of, obstacle
from .pasting import LONGEST_WRITTEN_OUT, regression_test
from .pictures import picture

FORMAT_VERSION = 1


def verdict_of(outcome: Outcome) -> Verdict:
    if outcome.counterexample:
        return Verdict.REFUTED
    return Verdict.BOUNDED if outcome.max_tokens or outcome.max_segments else Verdict.UNKNOWN


def scope_of(outcome: Outcome, domain: Domain) -> str:
    caveat = f"; {domain.caveat}" * bool(domain.caveat)
    if found := outcome.counterexample:
        size = amount(found.instance["size"], domain.unit)
        return f"smallest case: {size}{caveat}" if found.is_smallest else f"one case: {size}"
    parts = []
    if outcome.max_tokens:
        parts.append(f"up to {amount(outcome.max_tokens, domain.unit)}")
    if outcome.max_segments:
        parts.append(f"up to {amount(outcome.max_segments, 'segments')} each at any length")
    if not parts:
        return "nothing was shown"
    return ", or ".join(parts) + caveat


def amount(number: int, plural: str) -> str:
    return f"{number:,} {plural.removesuffix('s') if number == 1 else plural}"


def outcome_data(outcome: Outcome, domain: Domain) -> dict[str, Any]:
    found = outcome.counterexample
    return {
        "verdict": str(verdict_of(outcome)),
        "scope": {
            "description": scope_of(outcome, domain),
            "max_tokens": outcome.max_tokens,
            "max_segments": None if found else outcome.max_segments,
            "unit": domain.unit,
        },
        "counterexample": found and _counterexample_data(found),
        "not_vouched": outcome.obstacle or None,
        "samples": outcome.samples,
        "largest_sample": outcome.largest_sample,
        "paths": outcome.paths,
        "stopped_early": outcome.ran_out_of_time,
    }


def _counterexample_data(found: Counterexample) -> dict[str, Any]:
    values = {"expected": None, "actual": None, **found.finding.values}
    return {
        **found.instance,
        **{name: as_data(value) for name, value in values.items()},
        "fault": str(found.finding.fault),
        "detail": found.finding.detail,
        "found_by": found.stage,
        "smallest": found.is_smallest,
        "repeatable": found.is_repeatable,
    }


def as_data(value: Any) -> Any:
    """Whatever a user's function returned, as something that JSON can hold."""
    if value is None or isinstance(value, bool | str):
        return value
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else str(value)
    if isinstance(value, Decimal):
        return int(value) if value.is_finite() and value == value.to_integral() else str(value)
    if isinstance(value, Integral):
        return int(value)
    if isinstance(value, Real):
        return float(value) if math.isfinite(value) else str(value)
    if isinstance(value, Set):
        return sorted(map(as_data, value), key=lambda each: (len(str(each)), str(each)))
    if isinstance(value, list | tuple):
        return list(map(as_data, value))
    if isinstance(value, dict) and all(type(key) is str for key in value):
        return {key: as_data(entry) for key, entry in value.items()}
    return shown(value)


@dataclass(frozen=True, repr=False)
class CheckResult:
    """The outcome of `check`. `str` gives the report, and `to_dict` its JSON."""

    _check: Check

    @property
    def verdict(self) -> str:
        """`bounded`, `refuted` or `unknown`."""
        return str(verdict_of(self._check.outcome))

    def to_dict(self) -> dict[str, Any]:
        comparison, outcome = self._check.comparison, self._check.outcome
        tags = next((k for k in comparison.inputs.values() if isinstance(k, Tags)), None)
        data = {
            "format_version": FORMAT_VERSION,
            "function": name_of(comparison.function),
            "against": comparison.against_name,
            **outcome_data(outcome, self._domain),
            "form": str(comparison.form),
            "precondition": comparison.precondition and name_of(comparison.precondition),
            "tolerance": self._check.options.tolerance or ROUNDING * outcome.is_rounded or 0,
            "tags": tags
            and {key: getattr(tags, key) for key in ("scheme", "types", "well_formed")},
            "set": as_data(dict(comparison.fixed)),
            "left_out": outcome.left_out or None,
        }
        copied: dict[str, Any] = json.loads(json.dumps(data))
        return copied

    def __bool__(self) -> bool:
        raise TypeError(
            "a result is not true or false: read .verdict, or use assert_agrees or assert_proved"
        )

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self._headline}>"

    @property
    def _domain(self) -> Domain:
        comparison, outcome = self._check.comparison, self._check.outcome
        return comparison.domain.where(
            f"where {comparison.against_name} raises no error" * bool(outcome.left_out),
            "to within rounding" * outcome.is_rounded,
        )

    @property
    def _scope(self) -> str:
        return scope_of(self._check.outcome, self._domain)

    @property
    def _headline(self) -> str:
        comparison = self._check.comparison
        subject = f"{name_of(comparison.function)} against {comparison.against_name}"
        return f"{self.verdict.upper()}  {subject}  ({self._scope})"

    def __str__(self) -> str:
        can_be_proved = self.verdict == Verdict.BOUNDED and not (
            self._check.options.arrays or obstacle(claim_of(self._check.comparison, Strategy()))
        )
        advice = "\n\n`roughcut verify` reads this Python, and may prove it for all sizes."
        return self.without_advice + advice * can_be_proved

    @property
    def without_advice(self) -> str:
        found = self._check.outcome.counterexample
        parts = self._refutation(found) if found else [aligned(self._work_done())]
        return printable("\n\n".join([self._headline, *filter(None, parts)]))

    def _refutation(self, found: Counterexample) -> list[str]:
        comparison, finding = self._check.comparison, found.finding
        names = {"expected": comparison.against_name, "actual": name_of(comparison.function)}
        replay = "and repeated by" if found.is_repeatable else "but not repeated by"
        return [
            fill(f"{finding.fault.capitalize()}: {finding.detail}.", WIDTH)
            + f"\nFound among the {found.stage}, {replay} a second call.",
            picture(comparison.domain, found.instance),
            self._as_passed(found),
            aligned(
                [(f"{key} ({names[key]})", shown(value)) for key, value in finding.values.items()]
            ),
            "A test to paste:\n\n" + indent(regression_test(self._check, found), "  "),
        ]

    def _as_passed(self, found: Counterexample) -> str:
        comparison, form = self._check.comparison, self._check.comparison.form
        if not form.is_per_token or found.instance["size"] > LONGEST_WRITTEN_OUT:
            return ""
        passed = comparison.callee(comparison.function, form).arguments(found.instance)
        sides = comparison.domain.segmentations
        return aligned([(f"{side} as {form}", repr(passed[side])) for side in sides])

    def _work_done(self) -> list[tuple[str, str]]:
        check = self._check
        outcome, unit = check.outcome, check.comparison.domain.unit
        every = f"all {outcome.cases:,} agree, up to {amount(outcome.max_tokens or 0, unit)}"
        if not outcome.max_tokens:
            every = "no size was completed"
        sampled = (
            f"{outcome.samples:,} agree, the largest of {amount(outcome.largest_sample, unit)}"
        )
        if not outcome.samples:
            sampled = "none was tried"
        if outcome.max_segments:
            paths = f"every path agrees, up to {amount(outcome.max_segments, 'segments')} a side"
        else:
            paths = f"not exhaustive: {outcome.obstacle or 'no size was completed'}"
        lines = [("small cases", every), ("random cases", sampled), ("symbolic paths", paths)]
        if check.options.tolerance:
            lines.append(("tolerance", f"{check.options.tolerance:g}, absolute or relative"))
        if outcome.is_rounded:
            lines.append(("rounding", f"floats within {ROUNDING:g}, relatively, count as equal"))
        if outcome.left_out:
            count = amount(outcome.inputs_left_out, "inputs")
            lines.append(("left out", f"{count}; on the first, {outcome.left_out}"))
        if outcome.inputs_left_out > outcome.inputs_compared:
            advice = "that is most of them: mend it, or rule them out with a precondition"
            is_for_tags = not check.comparison.domain.named(Tags) and "'int' object" in lines[-1][1]
            return [lines[-1], ("", advice), *[("", "if it takes tags, add --tags")] * is_for_tags]
        if outcome.ran_out_of_time:
            lines.append(
                ("time", "some cases were left out: a call was slow, or the budget ran out")
            )
        for loss in check.caller.watcher.losses[-1:]:
            size = loss.instance["size"]
            lines.append(("given up", f"on an input of size {size:,}, {loss.detail}"))
        return lines
