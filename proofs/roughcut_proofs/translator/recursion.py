"""A function that calls itself, as the kernel's `recursion`, with a measure that is tried for."""

import ast
from collections.abc import Callable
from functools import cache, partial
from itertools import permutations, product
from typing import Any

from roughcut_spec.vocabulary import Row, implies, larger, recurse
from roughcut_spec.vocabulary.requirements import noting

from ..kernel.formulas import INT
from ..kernel.terms import Term
from .heap import contents
from .logic import Value, both, fresh, is_same, is_valid, sort_of
from .machine import machine, refuse
from .objects import as_cuts
from .scopes import Closure, Function, body_of
from .sequences import derived, length
from .values import Listing, variables_in

Arguments = dict[str, Value]


@cache
def _names_itself(syntax: Function) -> bool:
    calls = (
        node for part in body_of(syntax) for node in ast.walk(part) if isinstance(node, ast.Call)
    )
    return any(getattr(each.func, "id", 0) == getattr(syntax, "name", 1) for each in calls)


def applies(function: Closure) -> bool:
    state = machine()
    return (
        state.reading.rounds is None
        and function.scope.file is not None
        and _names_itself(function.syntax)
    )


def _carried(value: Value) -> Any:
    """An integer or a list of them, as a recursion takes it. Anything else may not change."""
    if type(items := contents(value)) is Listing and items.order.is_known and items.kind is list:
        is_plain = items.most != 0 and sort_of(items.at(fresh())) == INT
        return Row(length(items), items.at) if is_plain else None
    return value if sort_of(value) == INT else None


def call(function: Closure, values: Arguments, run: Callable[[Arguments], Value]) -> Value:
    state = machine()
    for itself, again in reversed(state.recursions):
        if itself is function:
            return again(values)
    state.is_costly = True
    carried = {
        name: each for name, value in values.items() if (each := _carried(value)) is not None
    }
    fixed = [length(e) for v in values.values() if type(e := as_cuts(contents(v))) is Listing]

    def step(call_again: Callable[..., Any], *given: Any) -> Any:
        def again(inner: Arguments) -> Any:
            changed = [_carried(inner[name]) for name in carried]
            kept = (
                is_same(inner[name], value) for name, value in values.items() if name not in carried
            )
            if any(each is None for each in changed) or not all(kept):
                refuse("a recursion may change only integers and lists of them; or write a loop")
            return call_again(*changed)

        own = (derived(e.size, noting(None)(e.at)) if isinstance(e, Row) else e for e in given)
        with state.setting(recursions=(*state.recursions, (function, again))):
            value = state.purely(run, values | dict(zip(carried, own, strict=True)))
        return value if sort_of(value) == INT else refuse("a recursion must return an integer")

    def measure(high: int, low: int, extra: int, *given: Any) -> Any:
        sizes = [*(e.size if isinstance(e, Row) else e for e in given), *fixed, 0]
        return larger(sizes[high] - sizes[low] + extra, 0)  # Or any would do where it is below 0.

    places = permutations(reversed(range(len(carried) + len(fixed) + 1)), 2)
    for extra, (high, low) in product((0, 1), list(places)):
        restore, depth, first = state.checkpoint(), len(state.path), len(state.requirements)
        size = partial(measure, high, low, extra)
        if min(high, low) >= len(carried) or type(size(*carried.values())) is not Term:
            continue
        with state.setting(is_strict=True, handlers=()):
            value = recurse(step, *carried.values(), measure=size)
        notes = [
            each
            for each in state.requirements[first:]
            if each.what == "has a value" and each.path[depth:]
        ]
        if all(is_valid(implies(both(*(s.decided for s in n.path)), n.condition)) for n in notes):
            return value
        restore()
    if not any(variables_in(contents(value)) for value in values.values()):
        return run(values)
    refuse("no argument is seen to fall with each call; write a loop")
