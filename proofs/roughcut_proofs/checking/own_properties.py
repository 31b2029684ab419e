"""Properties that a user writes in plain Python, for an audit to ask of their measure."""

import inspect
import reprlib
from collections.abc import Callable, Iterable
from copy import copy
from dataclasses import dataclass
from typing import Any

from roughcut import InputError

from .calls import Caller, Fault, Finding, NotApplicableError
from .families import Family, Instance
from .loading import name_of
from .parameters import POSITION, cuts
from .reports import as_data
from .shadows import plain
from .trials import Function
from .values import brief, is_finite, is_number, snapshot, unwrapped

SIDES = "reference", "prediction", "third"


@dataclass(frozen=True)
class OwnProperty:
    id: str
    sentence: str
    family: Family
    condition: Function  # Takes the measure, then the family's inputs in the measure's form.

    def judge(
        self, function: Function, call: Caller, instance: Instance, note_gap: Callable[[], None]
    ) -> Finding | None:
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

        holds = call.holds(self.condition, self.family, instance, measure)
        if left_out or (holds and not scored):
            raise NotApplicableError
        return None if holds else self._breach(call, plain(instance), plain(scored))

    def _breach(
        self, call: Caller, instance: Instance, scored: list[tuple[Any, Any, Any]]
    ) -> Finding:
        inputs = ", ".join(map(_short, snapshot(call.arguments(self.family, instance)).values()))
        calls = [f"{_short(gold)}, {_short(guess)} give {brief(n)}" for gold, guess, n in scored]
        data = [
            {"reference": _as_json(gold), "prediction": _as_json(guess), "value": as_data(score)}
            for gold, guess, score in scored
        ]
        listed = "; ".join(calls[:4] + ["..."] * (len(calls) > 4))
        detail = f"on {inputs}" + f": {listed}" * bool(calls)
        return Finding(Fault.WRONG_VALUE, detail, {"values": data})


def own_properties(conditions: Iterable[Function], taken: set[str]) -> list[OwnProperty]:
    properties = []
    for condition in conditions:
        family, id = _family_of(condition), name_of(condition)
        summary = (condition.__doc__ or "").strip().partition("\n\n")[0]
        sentence = " ".join(summary.split()).removesuffix(".") or id
        while id in taken:
            id = f"own-{id}"
        taken = taken | {id}
        properties.append(OwnProperty(id, sentence, family, condition))
    return properties


def _family_of(condition: Function) -> Family:
    if not callable(condition):
        raise InputError(f"a property must be a function, but {reprlib.repr(condition)} is not")
    parameters = inspect.signature(condition).parameters.values()
    required = [each for each in parameters if each.default is each.empty][1:]
    has_position = [each.name for each in required[-1:]] == [POSITION.name]
    sides = len(required) - has_position
    is_positional = all(p.kind in (p.POSITIONAL_ONLY, p.POSITIONAL_OR_KEYWORD) for p in required)
    if not (is_positional and 1 <= sides <= len(SIDES)):
        raise InputError(
            f"{name_of(condition)} must take the measure, then one to three segmentations, and "
            "may end with `position`: for example (measure, reference, prediction)"
        )
    return Family((*map(cuts, SIDES[:sides]), *[POSITION] * has_position))


def _short(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:40]} ... {text[-15:]}"


def _as_json(segmentation: Any) -> Any:
    """Whatever the property passed to the measure: spans are lists inside a list."""
    if isinstance(segmentation, list | tuple):
        return list(map(_as_json, segmentation))
    return as_data(segmentation)
