"""What a search found, as data and as text."""

import json
import math
import reprlib
from collections.abc import Set
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from numbers import Integral, Real
from textwrap import fill, indent
from typing import Any

from ..publishing.drawing import aligned, printable
from ..publishing.explanation import WIDTH
from ..verifier.claim import Verdict
from .comparison import Comparison
from .families import Family
from .forms import Form
from .loading import name_of
from .pasting import LONGEST_WRITTEN_OUT, regression_test
from .pictures import picture
from .provable import obstacle
from .trials import Counterexample, Outcome
from .values import shown

FORMAT_VERSION = 1


def verdict_of(outcome: Outcome) -> Verdict:
    if outcome.counterexample:
        return Verdict.REFUTED
    return Verdict.BOUNDED if outcome.max_tokens or outcome.max_segments else Verdict.UNKNOWN


def scope_of(outcome: Outcome, family: Family) -> str:
    caveat = f"; {family.caveat}" * bool(family.caveat)
    if found := outcome.counterexample:
        size = amount(found.instance["size"], family.unit)
        return f"smallest case: {size}{caveat}" if found.is_smallest else f"one case: {size}"
    parts = []
    if outcome.max_tokens:
        parts.append(f"up to {amount(outcome.max_tokens, family.unit)}")
    if outcome.max_segments:
        parts.append(f"up to {amount(outcome.max_segments, 'segments')} each at any length")
    if not parts:
        return "nothing was shown"
    return ", or ".join(parts) + caveat


def amount(number: int, plural: str) -> str:
    return f"{number:,} {plural.removesuffix('s') if number == 1 else plural}"


def outcome_data(outcome: Outcome, family: Family) -> dict[str, Any]:
    found = outcome.counterexample
    return {
        "verdict": str(verdict_of(outcome)),
        "scope": {
            "description": scope_of(outcome, family),
            "max_tokens": outcome.max_tokens,
            "max_segments": None if found else outcome.max_segments,
            "unit": family.unit,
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
        **{name: value if name == "values" else as_data(value) for name, value in values.items()},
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
    if isinstance(value, Set | list | tuple) and all(type(each) in (int, str) for each in value):
        return (
            sorted(value, key=lambda each: (str(type(each)), each))
            if isinstance(value, Set)
            else list(value)
        )
    return reprlib.repr(value)


@dataclass(frozen=True, repr=False)
class CheckResult:
    """The outcome of `check`. `str` gives the report, and `to_dict` its JSON."""

    _comparison: Comparison

    @property
    def verdict(self) -> str:
        """`bounded`, `refuted` or `unknown`."""
        return str(verdict_of(self._comparison.outcome))

    def to_dict(self) -> dict[str, Any]:
        check = self._comparison
        data = {
            "format_version": FORMAT_VERSION,
            "function": name_of(check.function),
            "against": check.against_name,
            **outcome_data(check.outcome, check.family),
            "form": check.options.form,
            "precondition": check.options.precondition and name_of(check.options.precondition),
            "tolerance": check.options.tolerance or 0,
        }
        copied: dict[str, Any] = json.loads(json.dumps(data))
        return copied

    def __bool__(self) -> bool:
        raise TypeError("a check is not true or false: read .verdict, or use assert_agrees")

    def __repr__(self) -> str:
        return f"<CheckResult {self._headline}>"

    @property
    def _headline(self) -> str:
        check = self._comparison
        subject = f"{name_of(check.function)} against {check.against_name}"
        return f"{self.verdict.upper()}  {subject}  ({scope_of(check.outcome, check.family)})"

    def __str__(self) -> str:
        check = self._comparison
        can_be_proved = (
            self.verdict == Verdict.BOUNDED
            and isinstance(check.against, str)
            and not obstacle(check.function, check.against, check.options)
        )
        advice = "\n\nIt is in the language that `roughcut verify` can prove for all sizes."
        return self.without_advice + advice * can_be_proved

    @property
    def without_advice(self) -> str:
        found = self._comparison.outcome.counterexample
        parts = self._refutation(found) if found else [aligned(self._work_done())]
        return printable("\n\n".join([self._headline, *filter(None, parts)]))

    def _refutation(self, found: Counterexample) -> list[str]:
        check, finding = self._comparison, found.finding
        names = {"expected": check.against_name, "actual": name_of(check.function)}
        replay = "and replayed" if found.is_repeatable else "but a second call did not repeat it"
        return [
            fill(f"{finding.fault.capitalize()}: {finding.detail}.", WIDTH)
            + f"\nFound among the {found.stage}, {replay}.",
            picture(check.family, found.instance),
            self._as_passed(found),
            aligned(
                [(f"{key} ({names[key]})", shown(value)) for key, value in finding.values.items()]
            ),
            "A test to paste:\n\n" + indent(regression_test(check, found), "  "),
        ]

    def _as_passed(self, found: Counterexample) -> str:
        family, form = self._comparison.family, Form(self._comparison.options.form)
        if not form.is_per_token or found.instance["size"] > LONGEST_WRITTEN_OUT:
            return ""
        passed = family.arguments(found.instance, form)
        return aligned([(f"{side} as {form}", repr(passed[side])) for side in family.segmentations])

    def _work_done(self) -> list[tuple[str, str]]:
        check = self._comparison
        outcome, unit = check.outcome, check.family.unit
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
            paths = f"vouch for nothing: {outcome.obstacle or 'no size was completed'}"
        lines = [("small cases", every), ("random cases", sampled), ("symbolic paths", paths)]
        if check.options.tolerance:
            lines.append(("tolerance", f"{check.options.tolerance:g}, absolute or relative"))
        if outcome.ran_out_of_time:
            lines.append(("time", "a stage stopped early, at the budget or at a slow call"))
        if outcome.lost_call:
            lines.append(("given up", outcome.lost_call))
        return lines
