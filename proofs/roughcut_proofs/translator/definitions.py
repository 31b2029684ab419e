"""Calls of the spec's definitions, which are pure: each is read once for the same arguments."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from roughcut_spec import Row
from roughcut_spec.definitions import is_plain
from roughcut_spec.vocabulary.requirements import noting

from ..kernel.terms import Term
from .heap import holds_places
from .logic import Value
from .machine import Reading, machine
from .source import module_of
from .values import Listing, Record


def _key(value: Value) -> Any:
    if type(value) is Term:
        return value.node
    if isinstance(value, tuple):
        return type(value), *map(_key, value)
    if type(value) is Record:
        return value.kind, *value.fields, *map(_key, value.fields.values())
    return type(value), value


def _is_plain(value: Value) -> bool:
    """Whether Python can be handed the very same value."""
    if type(value) is Listing:
        return value.kind is Row and value.items is not None and all(map(_is_plain, value.items))
    if type(value) is Record:
        is_ours = value.kind.__module__.startswith("roughcut_spec.")
        return is_ours and all(map(_is_plain, value.fields.values()))
    is_no_float = type(value) is Fraction and machine().is_exact
    return value is None or type(value) in (str, int, bool) or is_no_float


def _gives_a_number(function: Callable[..., Any]) -> bool:
    returns = getattr(function, "__annotations__", {}).get("return")
    return returns in (int, bool, Fraction)


def _has_loops(reading: Reading) -> bool:
    return any(module_of(each).startswith("roughcut_spec.") for each in reading.expands)


def applied(
    function: Any, read: Callable[..., Value], given: Any, named: dict[str, Value]
) -> Value:
    """`read` translates the call. Whatever the reading, a definition's loops become terms."""
    state, arguments = machine(), (*given, *named.values())
    reading = state.reading
    if not (reading.summarises and reading.chains) or function in reading.expands:
        reading = replace(reading, summarises=function not in reading.expands, chains=True)
    is_pure = module_of(function).startswith("roughcut_spec.") and not holds_places(arguments)
    is_pure = is_pure and all(type(each) is Term or not callable(each) for each in arguments)
    if state.handlers or state.inputs_fit is not False or not is_pure or _has_loops(reading):
        with state.setting(reading=reading):
            return read()
    key = function, reading, state.is_strict, state.is_exact, *named, _key(arguments)
    if key not in state.definitions:
        if _gives_a_number(function) and all(map(_is_plain, arguments)):
            with suppress(Exception):  # The translation then says which line raises it.
                return _by_python(function, given, named)
        path, first = state.path, len(state.requirements)
        try:
            with state.setting(reading=reading, path=(), outer_path=state.outer_path + path):
                value, after = read(), state.path
        finally:
            required = state.requirements[first:]
            state.requirements[first:] = [each.after(path) for each in required]
        state.path += after
        if not (after or holds_places(value) or state.refusals):
            state.definitions[key] = value, required
        return value
    value, required = state.definitions[key]
    state.requirements += [each.after(state.path) for each in required]
    return value


def _by_python(function: Callable[..., Any], given: Any, named: dict[str, Value]) -> Value:
    state, token = machine(), is_plain.set(True)
    try:
        with noting(None):
            return function(
                *map(state.unload, given), **{n: state.unload(v) for n, v in named.items()}
            )
    finally:
        is_plain.reset(token)
