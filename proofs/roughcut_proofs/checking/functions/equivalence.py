"""What `verify` claims of a comparison: that the function returns what its reference does."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from random import Random
from typing import Any

from roughcut_spec import Row, Segmentation, Subset

from ...claims.background import background
from ...claims.definitions import DEFINITIONS, Definition
from ...lemmas import quantities
from ...tactics.declaring import DeclaredClaim
from ...tactics.loops.hints import Hints
from ...tactics.strategy import Strategy
from ...translator.machine import Reading
from ...translator.translation import UnsupportedCodeError
from ...verifier.claim import Bounds, Origin, Verdict
from ...verifier.inputs import (
    Partitions,
    Segmentations,
    Subsets,
    Tables,
    Tags,
    sample,
)
from ...verifier.proving import setting_of
from ...verifier.sizes import Shape
from ...verifier.statements import assume, show
from ..forms import OUTSIDE, TAG_TYPES, Form
from ..loading import name_of
from ..search.calls import Callee, Function, parameters_of
from ..search.domains import LABELS_OF
from ..search.kinds import handling
from .comparison import Comparison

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


def _caller(callee: Callee, comparison: Comparison) -> Callable[[dict[str, Any]], Any]:
    function, fixed = callee.function, dict(callee.fixed)
    positional, keywords = tuple(callee.positional), tuple(callee.keywords)
    converters = {name: handling(kind).argument for name, kind in comparison.inputs.items()}
    converters |= {side: FORMS.get(callee.form, list) for side in comparison.domain.segmentations}
    tagged = dict(LABELS_OF) if callee.form is Form.BIO else {}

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


def value_of(
    definition: Definition, text: Function, fixed: dict[str, Any]
) -> Callable[[dict[str, Any]], Any]:
    """`text` is the definition's own, or what stands in for it."""
    taken = [each.name for each in parameters_of(definition.text)]
    keywords = tuple(name for name in taken if name in definition.keywords or name in fixed)
    positional = tuple(name for name in taken if name in definition.inputs and name not in keywords)

    def value(inputs: dict[str, Any]) -> Any:
        given = inputs | fixed
        found = text(*[given[name] for name in positional], **{n: given[n] for n in keywords})
        return set(found) if isinstance(found, Subset) else found

    return value


def _applying(like: Definition, fixed: dict[str, Any]) -> Callable[[dict[str, Any]], bool]:
    applies: Any = like.applies
    names = tuple(like.inputs)
    return lambda inputs: applies(**{name: (inputs | fixed)[name] for name in names})


def _has_tokens(inputs: dict[str, Any]) -> bool:
    return all(len(each) > 0 for each in inputs.values() if isinstance(each, list))


def _text(comparison: Comparison, needs_tokens: bool) -> Callable[..., bool]:
    reference, like, fixed = comparison.reference, comparison.like, dict(comparison.fixed)

    def caller(function: Any, form: Form) -> Callable[[dict[str, Any]], Any]:
        return _caller(comparison.callee(function, form), comparison)

    actual = caller(comparison.function, comparison.form)
    is_defined = isinstance(reference, Definition)
    expected = (
        value_of(reference, reference.text, fixed)
        if isinstance(reference, Definition)
        else caller(reference, comparison.reference_form)
    )
    conditions = (
        *([_has_tokens] * needs_tokens),
        *([_applying(like, fixed)] if like and like.applies else []),
        *([caller(comparison.precondition, comparison.form)] if comparison.precondition else []),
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
    comparison: Comparison, strategy: Strategy, counter_search: Callable[[], str] = str
) -> DeclaredClaim:
    name, against, form = name_of(comparison.function), comparison.against_name, comparison.form
    has_form = form not in (Form.CUTS, Form.SEGMENTATION)
    words = f"{name} computes {against}" + f" from {form}" * has_form
    id = "-".join(re.findall("[a-z0-9]+", words.lower()))
    needs_tokens = _fails_on_nothing(comparison)
    comparison = replace(comparison, needs_tokens=needs_tokens)
    text = _text(comparison, needs_tokens)
    conditions = [*comparison.conditions, *["of one token or more"] * needs_tokens]
    conditions += ["lists of equal length"] * (len(comparison.domain.named(Tags)) > 1)
    has_sets = any(isinstance(k, Partitions | Subsets | Tables) for k in comparison.inputs.values())
    conditions += ["numbered from 0"] * has_sets
    conditions += ["with classes in order"] * bool(comparison.domain.named(Partitions))
    is_paired = any(isinstance(kind, Segmentations) for kind in comparison.inputs.values())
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
    if not callable(comparison.reference) or not all(
        isinstance(k, Tags) for k in comparison.inputs.values()
    ):
        return False
    try:
        callee = comparison.callee(comparison.reference, comparison.reference_form)
        _caller(callee, comparison)({name: [] for name in comparison.inputs})
    except Exception:
        return True
    return False


def _hints_for(comparison: Comparison) -> Callable[..., Hints] | None:
    """Those of the definition that the functions seem to compute, if it has any."""
    if comparison.like:
        return _HINTS.get(comparison.like.name)
    kinds = list(map(type, comparison.inputs.values()))
    if kinds != [Segmentations] * 2 or isinstance(comparison.reference, Definition):
        return None
    expected = _caller(
        comparison.callee(comparison.reference, comparison.reference_form), comparison
    )
    shape = Shape(dict.fromkeys(comparison.inputs["reference"].dimensions, 12))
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
