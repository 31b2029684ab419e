"""Properties that a user writes in plain Python, for an audit to ask of their measure."""

import inspect
import reprlib
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from roughcut import InputError

from ..functions.pictures import abridged
from ..loading import name_of
from ..search.calls import Callee, Caller, Fault, Finding, Function, NotApplicableError
from ..search.domains import SIDES, Domain, Instance, Positions
from ..search.shadows import plain
from ..search.values import brief, is_finite, is_number, snapshot, unwrapped


@dataclass(frozen=True)
class OwnProperty:
    id: str
    sentence: str
    domain: Domain
    condition: Function  # Takes the measure, then the domain's inputs in the measure's form.

    def judge(
        self, subject: Callee, call: Caller, instance: Instance, note_gap: Callable[[], None]
    ) -> Finding | None:
        function = partial(subject.function, **{name: instance[name] for name in subject.keywords})
        asked = Callee(self.condition, self.domain, subject.form, list(self.domain.kinds))
        scored: list[tuple[Any, Any, Any]] = []
        left_out: list[bool] = []  # Kept here too, since the property may catch the exception.
        precondition = call.options.precondition

        def measure(reference: Any, prediction: Any) -> Any:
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
                note_gap()
            left_out.append(True)
            raise NotApplicableError

        holds = call.holds(asked, instance, measure)
        if left_out or (holds and not scored):
            raise NotApplicableError
        return None if holds else _breach(asked, plain(instance), plain(scored))


def _breach(asked: Callee, instance: Instance, scored: list[tuple[Any, Any, Any]]) -> Finding:
    inputs = ", ".join(abridged(repr(each)) for each in asked.arguments(instance).values())
    found = breach(scored)
    return replace(found, detail=f"on {inputs}" + f": {found.detail}" * bool(scored))


def breach(scored: list[tuple[Any, Any, Any]]) -> Finding:
    """The finding for some calls of a measure, with their values, that break a property."""
    calls = [f"{abridged(repr(a))}, {abridged(repr(b))} give {brief(n)}" for a, b, n in scored]
    data = [dict(zip(("reference", "prediction", "value"), each, strict=True)) for each in scored]
    listed = "; ".join(calls[:4] + ["..."] * (len(calls) > 4))
    return Finding(Fault.WRONG_VALUE, listed, {"values": data})


def own_properties(conditions: Iterable[Function], taken: set[str]) -> list[OwnProperty]:
    properties = []
    for condition in conditions:
        domain, id = _domain_of(condition), name_of(condition)
        summary = (condition.__doc__ or "").strip().partition("\n\n")[0]
        sentence = " ".join(summary.split()).removesuffix(".") or id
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
