"""A helper that is shown to return what a simpler function does, whose result then replaces it."""

from collections.abc import Callable
from typing import Any

from ..kernel.formulas import INT
from .comparisons import equal
from .heap import contents, frozen, new
from .logic import Value, fresh, sort_of
from .machine import StandIn, machine, refuse
from .values import Listing, options

SUPPOSED = "returns what was supposed"


def replaced(stand_in: StandIn, read: Callable[[], Value], argument: Value) -> Value:
    """`read` translates the call of the helper. That both agree is one more obligation."""
    state = machine()

    def simpler() -> Value:
        return state.unasked(lambda: frozen(state.call(stand_in.simpler, argument)))

    with state.setting(reading=stand_in.reading):
        found, expected = state.sealed(lambda: frozen(read())), simpler()
        if type(found) is not Listing or _layout(found) != _layout(expected):
            refuse("its result has another layout than was supposed")
        with state.setting(is_strict=True):
            state.require(equal(found, expected), SUPPOSED)
    first = len(state.requirements)
    result = new(simpler())
    # That it raises no error is required above.
    state.requirements[first:] = [each for each in state.requirements[first:] if not each.is_error]
    frozen(result)  # The helper's own list may be held elsewhere too, so this one may not change.
    return result


def _layout(value: Value) -> Any:
    """Equal values with one layout cannot be told apart, as 1 and True can."""
    if type(value) is Listing and value.kind is list and value.most != 0:
        return list, _layout(contents(value.at(fresh())))
    if type(value) is tuple:
        return tuple(map(_layout, value))
    kinds = (each for _, each in options(value) if each is not None)
    return {
        INT if sort_of(each) == INT else str if type(each) is str else object() for each in kinds
    }
