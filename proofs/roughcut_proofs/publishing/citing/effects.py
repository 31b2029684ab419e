"""What a function could do besides giving its value, which a mere name for it would hide."""

import gc
import sys
from collections.abc import Iterable
from logging import Logger
from types import FunctionType, ModuleType
from typing import Any

from ...translator.source import module_of
from ...verifier.compiled import run
from ...verifier.statements import assume, defined
from ..mentions import is_a_definition, reached_from, referents
from .libraries import library_of

_CHANGE_NOTHING = "builtins", "math", "itertools", "fractions", "roughcut_spec"


def may_change_its_arguments(function: Any) -> bool:
    home = (
        module_of(function)
        if isinstance(function, FunctionType | type)
        else getattr(function, "__module__", "")
    )
    return str(home).partition(".")[0] not in _CHANGE_NOTHING


def is_recursive(function: Any) -> bool:
    return any(
        e is function for each in [function, *reached_from(function)] for e in referents(each)
    )


def can_assume(value: object) -> bool:
    under, seen = [value], {id(value)}
    for each in under:
        if each is assume or each is defined or each is run:
            return True
        new = {id(inner): inner for inner in _reached(each) if id(inner) not in seen}
        under += new.values()
        seen |= new.keys()
    return False


def _reached(value: Any) -> Iterable[Any]:
    """Through code, and whatever a value holds. The spec and Python's library never assume."""
    if isinstance(value, FunctionType):
        is_read = is_a_definition(value) and not module_of(value).startswith("roughcut_spec.")
        return referents(value) if is_read else ()
    if isinstance(value, type):
        is_pythons = value.__module__.partition(".")[0] in sys.stdlib_module_names
        is_read = not (is_pythons or value.__module__.startswith("roughcut") or library_of(value))
        return (*vars(value).values(), *value.__bases__) if is_read else ()
    if isinstance(value, ModuleType | Logger) or library_of(type(value)):  # They lead everywhere.
        return ()
    return type(value), *gc.get_referents(value)
