"""What a function's code, and that of its helpers, mentions."""

import dis
import re
import sys
from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice, pairwise
from types import CodeType, FunctionType, MethodType, ModuleType

from ...translator.source import captured, module_of, nested

MOST_VISITED = 2_000
_TESTS = "COMPARE_OP", "CONTAINS_OP"
_TYPE = re.compile(r"(?![BIOESLUMW]+$)[A-Z][A-Z_]{2,}")  # Not a string of marks, as "BIO" is.


def constants_in(*functions: object) -> list[int]:
    """The whole numbers, nearest to the functions first."""
    numbers = (each for each in _reachable(functions) if isinstance(each, int | float))
    return list(dict.fromkeys(int(abs(each)) for each in numbers if each % 1 == 0))


def types_in(*functions: object) -> list[str]:
    """The types of span that the code tests for, as in `label == "PER"`, or names a tag of."""
    tested: list[object] = []
    named = []
    for value in _reachable(functions):
        if isinstance(value, CodeType):
            steps = pairwise(dis.get_instructions(value))
            tested += [
                a.argval for a, b in steps if a.opname == "LOAD_CONST" and b.opname in _TESTS
            ]
        elif isinstance(value, set | frozenset):
            tested.append(value)
        elif isinstance(value, str) and (tag := re.fullmatch(r"[BIESLU]-(\w+)", value)):
            named.append(tag[1])
    groups = (each if isinstance(each, tuple | set | frozenset) else [each] for each in tested)
    words = (each for group in groups for each in group if isinstance(each, str))
    return sorted({*named, *filter(_TYPE.fullmatch, words)})


def names_in(function: object) -> set[str]:
    """The names of global variables and of attributes."""
    codes = (each for each in _reachable(function) if isinstance(each, CodeType))
    return {name for code in codes for name in code.co_names}


def _reachable(root: object) -> Iterator[object]:
    pending, seen = deque([root]), dict[int, object]()
    while pending and len(seen) < MOST_VISITED:
        if id(value := pending.popleft()) not in seen:
            seen[id(value)] = value
            yield value
            pending += islice(_parts(value), 200)


def _parts(value: object) -> Iterator[object]:
    match value:
        case FunctionType() if module_of(value).partition(".")[0] not in sys.stdlib_module_names:
            yield from (value.__code__, value.__defaults__, value.__kwdefaults__, captured(value))
            names = sorted({name for code in nested(value.__code__) for name in code.co_names})
            own = [value.__globals__.get(name) for name in names]
            yield from own
            modules = (vars(each) for each in own if isinstance(each, ModuleType))
            yield from (module[name] for module in modules for name in names if name in module)
        case CodeType():
            yield from value.co_consts
        case tuple() | list() | set() | frozenset():
            yield from value
        case dict():
            yield from value.items()
        case partial():
            yield from (value.func, value.args, value.keywords)
        case MethodType():
            yield from (value.__func__, value.__self__)
        case _:
            if type(value).__module__.partition(".")[0] not in sys.stdlib_module_names:
                yield from getattr(value, "__dict__", {}).values()  # As of a configuration.
            if callable(value):
                yield from (getattr(value, "__wrapped__", None), vars(type(value)).get("__call__"))
