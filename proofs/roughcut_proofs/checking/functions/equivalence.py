"""What `verify` claims of a comparison: that the function returns what its reference does."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

from roughcut_spec import Row, Segmentation

from ...claims.background import background
from ...claims.definitions import DEFINITIONS, Definition
from ...lemmas import quantities
from ...tactics.declaring import DeclaredClaim
from ...tactics.loops.hints import Hints
from ...tactics.random_inputs import sample
from ...tactics.strategy import Strategy
from ...translator.machine import Reading
from ...translator.translation import UnsupportedCodeError
from ...verifier.claim import Bounds, Origin, Verdict
from ...verifier.inputs import Segmentations, Tags
from ...verifier.proving import setting_of
from ...verifier.statements import assume, show
from ..forms import OUTSIDE, TAG_TYPES, Form
from ..loading import name_of
from ..search.domains import LABELS_OF
from ..search.kinds import handling
from .comparison import Comparison, OnInputs

_HINTS: dict[str, Callable[..., Hints]] = {
    "minerr": quantities.minerr_hints,
    "minerrc": quantities.minerrc_hints,
    "mislabelled": quantities.mislabelled_hints,
    "fewest_mislabelled": quantities.fewest_mislabelled_hints,
}
"""A fast loop for these rests on lemmas, and not only on the parts of the definition."""


def _starts(cut: Segmentation, token: int) -> bool:
    return token == 0 or cut.segment_of[token] != cut.segment_of[token - 1]


def _gaps(cut: Segmentation) -> list[int]:
    return [int(cut.segment_of[gap + 1] != cut.segment_of[gap]) for gap in range(cut.length - 1)]


FORMS: dict[Form, Callable[[Segmentation], Any]] = {
    Form.CUTS: lambda cut: list(cut.cuts),
    Form.SEGMENTATION: lambda cut: cut,
    Form.LENGTHS: lambda cut: [end - start for start, end in pairwise(cut.cuts)],
    Form.SPANS: lambda cut: list(pairwise(cut.cuts)),
    Form.IDS: lambda cut: list(cut.segment_of),
    Form.BOUNDARIES: _gaps,
    Form.BOUNDARY_STRING: lambda cut: "".join("1" if gap else "0" for gap in _gaps(cut)),
    Form.STARTS: lambda cut: [int(_starts(cut, token)) for token in range(cut.length)],
    Form.ENDS: lambda cut: [*_gaps(cut), 1],
    Form.BI: lambda cut: ["B" if _starts(cut, token) else "I" for token in range(cut.length)],
}
"""What `Form.of` gives, said of each token, as a proof needs it."""


def bio_tags(cut: Segmentation, types: Any) -> list[str]:
    def tag(token: int) -> str:
        kind = types[cut.segment_of[token]] if types else TAG_TYPES[0]
        return OUTSIDE if kind == OUTSIDE else f"{'B' if _starts(cut, token) else 'I'}-{kind}"

    return [tag(token) for token in range(cut.length)]


def _caller(comparison: Comparison, function: Any, form: Form) -> OnInputs:
    """What `Callee.arguments` does for a search, in Python that the translator reads."""
    callee, fixed = comparison.callee(function, form), dict(comparison.fixed)
    positional, keywords = tuple(callee.positional), tuple(callee.keywords)
    converters = {name: handling(kind).argument for name, kind in comparison.inputs.items()}
    converters |= {side: FORMS.get(form, list) for side in comparison.domain.segmentations}
    tagged = dict(LABELS_OF) if form is Form.BIO else {}

    def argument(inputs: dict[str, Any], name: str) -> Any:
        if name in fixed:
            return fixed[name]
        if name in tagged:
            return bio_tags(inputs[name], inputs.get(tagged[name]))
        return converters[name](inputs[name])

    def called(inputs: dict[str, Any]) -> Any:
        named = {name: argument(inputs, name) for name in keywords}
        return function(*[argument(inputs, name) for name in positional], **named)

    return called


def _has_tokens(inputs: dict[str, Any]) -> bool:
    return all(len(each) > 0 for each in inputs.values() if isinstance(each, list))


def _expected(comparison: Comparison) -> OnInputs:
    if isinstance(comparison.reference, Definition):
        return comparison.defined_by(comparison.reference.text)
    return _caller(comparison, comparison.reference, comparison.reference_form)


def _text(comparison: Comparison) -> Callable[..., bool]:
    precondition, form = comparison.precondition, comparison.form
    actual, expected = _caller(comparison, comparison.function, form), _expected(comparison)
    is_defined = isinstance(comparison.reference, Definition)
    conditions = (
        *([_has_tokens] * comparison.needs_tokens),
        *([comparison.applies] if comparison.applies else []),
        *([_caller(comparison, precondition, form)] if precondition else []),
    )

    def text(**inputs: Any) -> bool:
        for condition in conditions:
            assume(bool(condition(inputs)))
        wanted, returned = show("expected", expected(inputs)), show("returned", actual(inputs))
        if (
            is_defined
            and isinstance(wanted, (list, tuple, Row))
            and isinstance(returned, (list, tuple))
        ):
            return list(returned) == list(wanted)
        return bool(returned == wanted)

    return text


def claim_of(
    comparison: Comparison, strategy: Strategy, counter_search: Callable[[], object] = lambda: None
) -> DeclaredClaim:
    name, against, form = name_of(comparison.function), comparison.against_name, comparison.form
    has_form = form not in (Form.CUTS, Form.SEGMENTATION)
    words = f"{name} computes {against}" + f" from {form}" * has_form
    id = "-".join(re.findall("[a-z0-9]+", words.lower()))
    comparison = replace(comparison, needs_tokens=_fails_on_nothing(comparison))
    text, domain = _text(comparison), comparison.domain
    conditions = [
        *comparison.conditions,
        *["of one token or more"] * comparison.needs_tokens,
        *comparison.conventions,
    ]
    is_paired = bool(domain.segmentations)
    given = f"the {form} of any segmentations of one sentence" if is_paired else "any input"
    given += f" ({'; '.join(conditions)})" * bool(conditions)
    text.__doc__ = (
        f"Given {given}, `{name}` ends, raises no error and returns what `{against}` does."
    )
    claim = DeclaredClaim(id, text, Origin.USER, "", Verdict.PROVED, Bounds(2), is_automatic=True)
    claim.needs_witness, claim.must_be_total, claim.background = False, True, background
    claim.kinds, claim.conditions, claim.comparison = comparison.inputs, conditions, comparison
    claim.home = getattr(getattr(comparison.function, "__code__", None), "co_filename", "")
    claim.counter_search = counter_search
    sides = [comparison.function, comparison.reference]
    strategy.functions = [each for each in sides if callable(each)]
    strategy.hints_for = _hints_for(comparison)
    strategy.attach(claim)
    return claim


def _fails_on_nothing(comparison: Comparison) -> bool:
    """Whether the reference has no value on empty sequences of tags, which are then left out."""
    if not callable(comparison.reference) or comparison.domain.named(Tags) != [*comparison.inputs]:
        return False
    try:
        _expected(comparison)({name: [] for name in comparison.inputs})
    except Exception:
        return True
    return False


def _hints_for(comparison: Comparison) -> Callable[..., Hints] | None:
    """Those of the definition that the functions seem to compute, if it has any."""
    if comparison.like:
        return _HINTS.get(comparison.like.name)
    if list(map(type, comparison.inputs.values())) != [Segmentations] * 2:
        return None
    expected, shape = _expected(comparison), comparison.domain.shape(12)
    cases = [dict(sample(comparison.inputs, Random(seed), shape)) for seed in range(12)]
    for name in "minerr", "minerrc":
        with suppress(Exception):
            fast: Any = DEFINITIONS[name].fast
            if all(expected(case) == fast(*map(list, case.values())) for case in cases):
                return _HINTS[name]
    return None


def obstacle(claim: DeclaredClaim) -> str:
    """What keeps the functions out of the Python that can be proved, or an empty string."""
    try:
        setting_of(claim, Reading())
    except UnsupportedCodeError as refusal:
        return str(refusal)
    return ""
