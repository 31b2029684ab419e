"""The door that every claim passes: its text must mean the same on unknowns as on plain values.

So it may not tell one from the other, which the allow-list sees to, and it may not count how often
a word calls it back, which `effects` sees to. Nor may it ask whether two objects are the very same,
which `identities` sees to.
"""

import ast
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any

import roughcut_spec
from roughcut import InputError
from roughcut_spec import vocabulary

from .allowlist import Inspection, Policy
from .effects import CHANGING_METHODS, CONSUMERS, ITERATORS, Body, lasting_effect
from .identities import comparable_method
from .programs.running import call, run
from .source import resolved
from .statements import assume, defined, show, witness

STATEMENT_WORDS = assume, defined, show, witness, run, call
_WORDS = [
    getattr(module, name) for module in (roughcut_spec, vocabulary) for name in module.__all__
]
_LIBRARY = [
    *(word for word in _WORDS if word not in (vocabulary.is_symbolic, vocabulary.Symbolic)),
    *(roughcut_spec, vocabulary, *STATEMENT_WORDS),
    *(*ITERATORS, *CONSUMERS, Fraction, abs, len, range, reduce, sum),
]
_CLASSES = [each for each in _LIBRARY if isinstance(each, type) and "roughcut" in each.__module__]
_ATTRIBUTES = {
    *(name for kind in _CLASSES for name in [*dir(kind), *getattr(kind, "__annotations__", ())]),
    *("cuts", "class_numbers", "result", "results", "arrays"),
    *("fromkeys", "items", "keys", "values", "stop", *CHANGING_METHODS),
}
_METHODS = {
    *("at", "keeps"),
    *(name for kind in _CLASSES for name in dir(kind) if callable(getattr(kind, name, None))),
}

# `is` and formatting see what an unknown really is. The others keep state between calls.
_REFUSED = ast.Is, ast.IsNot, ast.JoinedStr, ast.Mod, ast.Nonlocal, ast.Yield, ast.YieldFrom


def _code_that_is_run(node: ast.Call, scope: dict[str, Any]) -> list[ast.expr]:
    """The translator reads the function that `run` or `call` is given."""
    if any(resolved(node.func, scope) is f for f in (run, call)):
        return [each for each in node.args[:1] if _is_name(each)]
    return []


def _is_name(node: ast.expr) -> bool:
    return _is_name(node.value) if isinstance(node, ast.Attribute) else isinstance(node, ast.Name)


_CLAIMS = Policy(
    trusts=lambda value: type(value) is Fraction or any(value is known for known in _LIBRARY),
    allows_attribute=lambda name: name in _ATTRIBUTES and not name.startswith("_"),
    refuses=lambda node: isinstance(node, _REFUSED),
    skips=_code_that_is_run,
)


def vet(text: Callable[..., bool]) -> None:
    """Raise an error that names the first line which could mean two things."""
    inspection = Inspection(_CLAIMS)
    if found := inspection.obstacle(text):
        advice = "A claim may use only roughcut_spec, its vocabulary, and helpers that do"
        if found.endswith("None` is not modelled"):
            advice = "Say `defined(...)` to assume that a ratio has a value"
        raise InputError(f"{found}. {advice}")
    bodies = list(map(Body, inspection.seen))
    if found := lasting_effect(bodies) or comparable_method(bodies, _METHODS):
        raise InputError(found)
