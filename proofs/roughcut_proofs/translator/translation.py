"""Translating a call from start to end, and letting proofs apply plain functions to formulas."""

import ast
import sys
from collections.abc import Callable, Hashable
from contextlib import suppress
from types import FunctionType, MethodType
from typing import Any

from roughcut import InputError
from roughcut_spec import definitions
from roughcut_spec.vocabulary import Collection, Symbolic

from .boundary import load, unload
from .calls import call
from .heap import NoSummaryError
from .logic import Value
from .machine import EffectError, Machine, Reading, RefusalError, Site
from .objects import Primitive
from .values import EndOfPathError

RAISES = object()
"""The value of code that always raises an error."""

# Each call of the code takes some thirty of the translator's.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 10_000))


class UnsupportedCodeError(InputError):
    """The source uses what has no meaning here. Each line says where, and what to write."""


def translate(compute: Callable[[], Value], site: Site, **settings: Any) -> tuple[Machine, Value]:
    """Begin again whenever it turns out that a loop needs more than its summary."""
    general_loops: set[Hashable] = set()
    while True:
        state = Machine(
            call=call, load=load, unload=unload, site=site, general_loops=general_loops, **settings
        )
        value = RAISES
        try:
            with suppress(EndOfPathError):
                value = state.within(compute)
        except NoSummaryError as error:
            if error.args[0] not in general_loops:
                general_loops.add(error.args[0])
                continue
            state.note_refusal("what the loop leaves is not known; simplify it")
        except (RefusalError, EffectError) as refusal:
            state.note_refusal(str(refusal))
        if state.refusals:
            lines = "\n  ".join(dict.fromkeys(state.refusals))
            raise UnsupportedCodeError(f"This is outside the Python that can be proved:\n  {lines}")
        return state, value


def evaluate(model: Callable[..., Value], *given: Any) -> tuple[Machine, Any]:
    """Run the translation on plain values, in exact arithmetic."""

    def compute() -> Value:
        return unload(model(*map(load, given)))

    return translate(compute, Site("", ast.Name("the call")), reading=Reading(rounds=0))


def apply(function: Callable[..., Any], /, *given: Any, **named: Any) -> Any:
    """A plain function's value on symbolic values, as a claim that called it would have it."""

    def compute() -> Value:
        value = call(
            function, *map(_argument, given), **{n: _argument(v) for n, v in named.items()}
        )
        return unload(value)

    name = getattr(function, "__name__", "it")
    site = Site("", ast.Name(name))
    state, value = translate(compute, site, reading=Reading(), takes_terms=True)
    if value is RAISES or state.run.heads:
        raise TypeError(f"`{name}` has no formula here: it raises an error, or needs an invariant")
    return value


def _argument(value: Any) -> Value:
    """A function that a proof hands over is the proof's own, and is called as it is."""
    if not isinstance(value, FunctionType | MethodType):
        return load(value)
    return Primitive(lambda *given: load(value(*map(unload, given))))


def _holds_symbolic(value: Any) -> bool:
    if isinstance(value, int | str):
        return False
    if isinstance(value, Symbolic | FunctionType | MethodType):
        return isinstance(value, Symbolic) or value.__closure__ is not None
    if isinstance(value, Collection):
        positions = range(value.positions) if type(value.positions) is int else None
        return positions is None or any(
            (kept := value.keeps(at)) is not False
            and (kept is not True or _holds_symbolic(value.at(at)))
            for at in positions
        )
    is_ours = type(value).__module__.startswith("roughcut_spec.")
    inner = vars(value).values() if is_ours else value if isinstance(value, list | tuple) else ()
    return any(map(_holds_symbolic, inner))


def _applied(function: Callable[..., Any], given: tuple[Any, ...], named: dict[str, Any]) -> Any:
    if any(map(_holds_symbolic, (*given, *named.values()))):
        if getattr(function, "__name__", "") != "__init__":
            return apply(function, *given, **named)
        return vars(given[0]).update(vars(apply(type(given[0]), *given[1:], **named)))
    token = definitions.is_plain.set(True)
    try:
        return function(*given, **named)
    finally:
        definitions.is_plain.reset(token)


definitions.readers.append(_applied)
