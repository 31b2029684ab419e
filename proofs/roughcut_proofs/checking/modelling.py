"""What a user's function may use if the symbolic search is to vouch for it, and how it is run."""

import bisect
import functools
import itertools
import math
from collections.abc import Callable
from types import FunctionType
from typing import Any

from ..allowlist import Policy
from .shadows import STAND_INS

# Each reaches a number only through its operators, `__index__` or `__hash__`, which a shadow sees.
_TRUSTED = (
    *(abs, all, any, bool, dict, divmod, enumerate, filter, int, iter, len, list, map, max, min),
    *(next, print, range, reversed, set, sorted, sum, tuple, zip),
    *(bisect, bisect.bisect_left, bisect.bisect_right, functools.reduce, math.prod),
    *(itertools, itertools.accumulate, itertools.chain, itertools.combinations, itertools.islice),
    *(itertools.pairwise, itertools.permutations, itertools.product),
)
_METHODS = {
    *("append", "clear", "copy", "count", "extend", "index", "insert", "pop", "remove", "reverse"),
    *("sort", "add", "discard", "get", "items", "keys", "setdefault", "update", "values"),
}

INTEGER_CODE = Policy(
    trusts=lambda value: any(value is known for known in _TRUSTED),
    allows_attribute=_METHODS.__contains__,
)


def for_shadows(function: Callable[..., Any]) -> Callable[..., Any]:
    """A copy of the function, and of those in its file, that calls the stand-ins for builtins.

    Code elsewhere keeps the real `min` and `max`, which give the same results by more paths.
    """
    if type(function) is not FunctionType:
        return function
    original = function.__globals__
    scope: dict[str, Any] = {}

    def adapted(value: Any) -> Any:
        if type(value) is FunctionType and value.__globals__ is original:
            copy = FunctionType(value.__code__, scope, None, value.__defaults__, value.__closure__)
            copy.__kwdefaults__ = value.__kwdefaults__
            vars(copy).update(vars(value))
            return copy
        return next((stand_in for real, stand_in in STAND_INS.items() if real is value), value)

    real_builtins = function.__builtins__  # type: ignore[attr-defined]
    scope["__builtins__"] = {name: adapted(value) for name, value in real_builtins.items()}
    scope |= {name: adapted(value) for name, value in original.items() if name != "__builtins__"}
    copied: Callable[..., Any] = adapted(function)
    return copied
