"""Calls. A function's source is read in the place of its call, so it needs no rule of its own."""

import ast
import gc
import re
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from types import BuiltinFunctionType, CodeType, FunctionType
from typing import Any

from roughcut_spec.vocabulary.rows import UnknownSizeError

from . import containers, intrinsics, prelude, recursion
from .classes import CACHED, defined_in
from .definitions import applied
from .heap import frozen, new
from .iteration import Body, Stream, iterator
from .library import MODELS, WRITTEN
from .logic import Value, sort_of
from .machine import machine, refuse
from .objects import Bound, Primitive, class_of, instantiate
from .scopes import Closure, Function, Scope, body_of, facts_of
from .source import NoSourceError, nested, scope_of, source_of, undecorated
from .stand_ins import replaced
from .statements import Statements
from .values import Union
from .words import WORDS

MOST_NESTED = 100
_LIBRARY = vars(prelude), vars(containers)


def call(function: Value, /, *given: Value, **named: Value) -> Value:
    state = machine()
    match function:
        case FunctionType() | BuiltinFunctionType() | type():
            pass
        case Closure():
            return _called(function, _bound(function, given, named))
        case Bound():
            return call(function.function, *function.arguments, *given, **function.keywords | named)
        case Primitive():
            return _modelled(function.model, given, named)
        case Union():
            return state.over(function, lambda each: call(each, *given, **named))
        case _ if function is None or sort_of(function):
            state.fail("calls a function")
        case _ if not callable(function):
            refuse("this is not a function", function)
    if model := state.models.get(function) or MODELS.get(function) or WORDS.get(function):
        return _modelled(model, given, named)
    for each in state.reading.stand_ins:
        if each.helper is function and given:
            return replaced(each, lambda: call(function, *given, **named), given[0])
    match function := WRITTEN.get(function, function):
        case FunctionType() if (marked := undecorated(function)) is not function:
            return applied(marked, lambda: call(marked, *given, **named), given, named)
        case FunctionType() if function in state.reading.expands:
            with state.setting(reading=replace(state.reading, summarises=False)):
                return call(closure_of(function), *given, **named)
        case FunctionType() if function.__globals__ is vars(intrinsics):
            return function(*given, **named)
        case FunctionType():
            return call(closure_of(function), *given, **named)
        case type():
            return _modelled(partial(instantiate, function), given, named)
        # Later calls share its result, so that may not change. `wraps` can name another function.
        case _ if type(function) is CACHED and function.__wrapped__ in gc.get_referents(function):
            keys = [*map(_cache_key, given)], {n: _cache_key(v) for n, v in named.items()}
            seen = state.cached.setdefault(function, set())
            for name, key in [*enumerate(keys[0]), *keys[1].items()]:
                seen.update(intrinsics.types_in(key, (name,)))
            intrinsics.require_alike(seen)
            return state.sealed(lambda: frozen(call(function.__wrapped__, *keys[0], **keys[1])))
    name = getattr(function, "__name__", type(function).__name__)
    refuse(f"`{name}` is not modelled; the manual lists the library that is")


def _cache_key(value: Value) -> Value:
    """An object that cannot change here, such as `self`, may also go by its identity."""
    kind = class_of(frozen(value))
    if kind and all(defined_in(kind, n) is vars(object)[n] for n in ("__eq__", "__hash__")):
        return value
    return intrinsics.as_key(value)


def _modelled(model: Callable[..., Value], given: tuple[Value, ...], named: Any) -> Value:
    try:
        return model(*given, **named)
    except TypeError as error:
        if isinstance(error, UnknownSizeError) and machine().reading.rounds is not None:
            raise  # The search may know more sizes next time.
        is_call = error.__traceback__ and not error.__traceback__.tb_next
        refuse("these arguments do not fit the function" if is_call else str(error))
    except (IndexError, ValueError, ZeroDivisionError) as error:
        refuse(str(error))


def closure_of(function: FunctionType, *, is_claim: bool = False) -> Closure:
    state, code = machine(), function.__code__
    if not is_claim and (known := state.loaded.get(id(function))):
        return known[1]  # type: ignore[no-any-return]
    try:
        syntax = _syntax_of(code, code.co_filename)
    except NoSourceError:
        refuse(f"`{function.__name__}` must come from a file, unchanged since its import")
    if not isinstance(syntax, Function):
        refuse(f"`{function.__name__}` must not be async")
    names = code.co_varnames[: code.co_argcount]
    given = dict(zip(reversed(names), reversed(function.__defaults__ or ()), strict=False))
    defaults = {
        name: state.load(v) for name, v in (given | (function.__kwdefaults__ or {})).items()
    }
    module = function.__globals__
    is_ours = any(module is each for each in _LIBRARY) or str(module.get("__name__")).startswith(
        "roughcut_spec."
    )
    file = "" if code.co_filename == state.home else _named(code.co_filename)
    scope = Scope(ast.Module([], []), scope_of(function), None if is_ours else file, is_claim)
    made = Closure(born=0, syntax=syntax, scope=scope, defaults=defaults)
    if not is_claim:
        state.loaded[id(function)] = function, made
    return made


@cache
def _named(file: str) -> str:
    return f"{Path(file).name}, "


@cache
def _syntax_of(code: CodeType, file: str) -> ast.AST:
    names = (name for each in nested(code) for name in each.co_varnames + each.co_cellvars)
    if any(re.match("_[^_].*__", name) for name in names):  # How a class renames `__name`.
        refuse("use a name that does not start with two underscores")
    return source_of(code).syntax


@cache
def _parameters(syntax: Function) -> tuple[list[str], list[str]]:
    """Those that can be given by position, and those that can by name."""
    groups = syntax.args.posonlyargs, syntax.args.args, syntax.args.kwonlyargs
    first, either, last = ([each.arg for each in group] for group in groups)
    return first + either, either + last


def _bound(
    function: Closure, given: tuple[Value, ...], named: Mapping[str, Value]
) -> dict[str, Value]:
    wanted, (positional, keywords) = function.syntax.args, _parameters(function.syntax)
    values = dict(zip(positional, given, strict=False))
    has_more = named or wanted.kwonlyargs or wanted.vararg or wanted.kwarg
    if len(given) == len(positional) and not has_more:
        return values
    others = {name: value for name, value in named.items() if name not in keywords}
    is_twice = any(name in values for name in named if name in keywords)
    values = {**function.defaults, **values, **{n: v for n, v in named.items() if n in keywords}}
    is_extra = (len(given) > len(positional) and not wanted.vararg) or (others and not wanted.kwarg)
    if is_twice or is_extra or not all(name in values for name in (*positional, *keywords)):
        refuse("these arguments do not fit the function")
    if wanted.vararg:
        values[wanted.vararg.arg] = given[len(positional) :]
    if wanted.kwarg:
        values[wanted.kwarg.arg] = new(intrinsics.with_slots(containers.Dict, others))
    return values


def _called(function: Closure, values: dict[str, Value]) -> Value:
    is_generator, uses_global = facts_of(function.syntax)
    if uses_global:
        refuse("return the new value, in place of `global`")
    if is_generator:
        return iterator(lambda: Stream(partial(_run, function, values)))
    if recursion.applies(function):
        return recursion.call(function, values, lambda inner: _run(function, inner, None))
    return _run(function, values, None)


def _run(function: Closure, values: dict[str, Value], consumer: Body | None) -> Value:
    state, scope = machine(), function.scope.inner(function.syntax)
    calls, site = state.calls, state.site
    if len(calls) > MOST_NESTED:
        refuse("functions call each other too deeply; write a loop, or one that calls itself")
    scope.declare(values)
    state.calls, scope.called_at = (*calls, scope), site.node
    try:
        body = body_of(function.syntax)
        value = state.block(lambda whole: Statements(scope, whole, consumer).function(body), scope)
    finally:
        state.calls = calls
    state.site = site
    return value
