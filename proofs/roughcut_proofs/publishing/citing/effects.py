"""What a function could do besides giving its value, which a mere name for it would hide."""

from types import FunctionType
from typing import Any

from ...translator.source import module_of
from ..mentions import reached_from, referents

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
