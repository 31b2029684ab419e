"""Properties that a user writes in plain Python, for an audit to ask of their measure."""

import inspect
import reprlib
from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from roughcut import InputError

from ...verifier.claim import Bounds, Claim, Origin, Verdict
from ...verifier.statements import defined
from ..functions.pictures import abridged
from ..loading import name_of
from ..search.calls import Callee, Finding, Function, NotApplicableError
from ..search.domains import SIDES, Domain, Instance
from ..search.kinds import Positions
from ..search.shadows import plain
from ..search.values import is_finite, is_number, snapshot, unwrapped
from .measure import Measure
from .questions import Scored, breach


@dataclass(frozen=True)
class OwnProperty:
    id: str
    sentence: str
    domain: Domain
    condition: Function  # Takes the measure, then the domain's inputs in the measure's form.

    def judge(self, measure: Measure, instance: Instance) -> Finding | None:
        subject, call = measure.subject, measure.call
        function = partial(subject.function, **{name: instance[name] for name in subject.keywords})
        asked = Callee(self.condition, self.domain, subject.form, list(self.domain.kinds))
        scored: Scored = []
        left_out: list[bool] = []  # Kept here too, since the property may catch the exception.
        precondition = call.options.precondition

        def recording(reference: Any, prediction: Any) -> Any:
            if not precondition or precondition(copy(reference), copy(prediction)):
                try:
                    value = unwrapped(function(copy(reference), copy(prediction)))
                except MemoryError:
                    raise
                except Exception:
                    value = None
                if is_number(value) and is_finite(value):
                    scored.append((snapshot(reference), snapshot(prediction), value))
                    return value
                measure.note_gap(instance)
            left_out.append(True)
            raise NotApplicableError

        holds = call.holds(asked, instance, recording)
        if left_out or (holds and not scored):
            raise NotApplicableError
        if holds:
            return None
        given, found = asked.arguments(plain(instance)).values(), breach(plain(scored))
        inputs = ", ".join(abridged(repr(each)) for each in given)
        return replace(found, detail=f"on {inputs}" + f": {found.detail}" * bool(scored))

    def claim(self, measure: Measure) -> Claim:
        in_form, convert, condition = measure.for_claims(), measure.convert, self.condition
        sides, options = tuple(self.domain.segmentations), tuple(measure.options)
        others = tuple(self.domain.named(Positions))

        def text(**inputs: Any) -> bool:
            def value(reference: Any, prediction: Any) -> Any:
                return defined(in_form(reference, prediction, **{n: inputs[n] for n in options}))

            given = [convert(inputs[name]) for name in sides] + [inputs[name] for name in others]
            return bool(condition(value, *given))

        found = Claim(self.id, text, Origin.USER, "", Verdict.BOUNDED, Bounds())
        found.kinds = self.domain.kinds | measure.options
        return found


def own_properties(conditions: Iterable[Function], taken: set[str]) -> list[OwnProperty]:
    properties = []
    for condition in conditions:
        domain, id = _domain_of(condition), name_of(condition)
        summary = (condition.__doc__ or "").strip().partition("\n\n")[0]
        words = f". In its author's unchecked words: {' '.join(summary.split())}" * bool(summary)
        sentence = f"{id} returns true{words}"
        while id in taken:
            id = f"own-{id}"
        taken = taken | {id}
        properties.append(OwnProperty(id, sentence, domain, condition))
    return properties


def _domain_of(condition: Function) -> Domain:
    if not callable(condition):
        raise InputError(f"a property must be a function, but {reprlib.repr(condition)} is not")
    parameters = inspect.signature(condition).parameters.values()
    required = [each for each in parameters if each.default is each.empty][1:]
    has_position = [each.name for each in required[-1:]] == ["position"]
    sides = len(required) - has_position
    is_positional = all(p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) for p in required)
    if not (is_positional and 1 <= sides <= len(SIDES)):
        raise InputError(
            f"{name_of(condition)} must take the measure, then one to three segmentations, and "
            "may end with `position`: for example (measure, reference, prediction)"
        )
    return Domain.of_segmentations(sides, **{"position": Positions()} if has_position else {})
