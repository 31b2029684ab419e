"""What a user's function may use if the symbolic search is to vouch for it, and how it is run."""

import bisect
import functools
import inspect
import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from ..verifier.allowlist import Policy
from .shadows import STAND_INS

# Each reaches a number only through its operators, `__index__` or `__hash__`, which a shadow sees.
_TRUSTED = (
    *(abs, all, any, bool, dict, divmod, enumerate, filter, int, iter, len, list, map, max, min),
    *(next, print, range, reversed, set, sorted, sum, tuple, zip),
    *(bisect.bisect_left, bisect.bisect_right, functools.reduce, math.prod),
    *(itertools.accumulate, itertools.chain, itertools.combinations, itertools.islice),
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


@contextmanager
def standing_in(functions: Iterable[Callable[..., Any]]) -> Iterator[None]:
    """Give the files of these functions the stand-ins for builtins, for the length of the block.

    Code elsewhere keeps the real `min` and `max`, which give the same results by more paths.
    """
    changes = []
    try:
        for function in map(inspect.unwrap, functions):
            scope = getattr(function, "__globals__", {})
            for real, stand_in in STAND_INS.items():
                name = real.__name__
                if scope.get(name, getattr(function, "__builtins__", {}).get(name)) is real:
                    changes.append((scope, name, scope.get(name)))
                    scope[name] = stand_in
        yield
    finally:
        for scope, name, own in changes:
            if own is None:
                scope.pop(name, None)
            else:
                scope[name] = own
