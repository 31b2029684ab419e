"""The door that every claim passes: its text must mean the same on unknowns as on plain values.

So it may not tell one from the other, which the allow-list sees to, and it may not count how often
a word calls it back, which `effects` sees to.
"""

import ast
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import reduce
from pathlib import Path
from types import FunctionType
from typing import Any

import roughcut_spec
from roughcut import InputError
from roughcut_spec import vocabulary

from .allowlist import Inspection, Policy
from .effects import CHANGING_METHODS, CONSUMERS, ITERATORS, lasting_effect
from .programs.running import call, run
from .source import resolved, scope_of, source_of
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

# `is` and formatting see what an unknown really is. The others keep state between calls.
_REFUSED = ast.Is, ast.IsNot, ast.JoinedStr, ast.Mod, ast.Nonlocal, ast.Yield, ast.YieldFrom


def _code_that_is_run(node: ast.AST, scope: dict[str, Any]) -> list[ast.expr]:
    """The translator reads the function that `run` or `call` is given."""
    if isinstance(node, ast.Call) and any(resolved(node.func, scope) is f for f in (run, call)):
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
    if found := lasting_effect(inspection.seen) or next(_unlisted(inspection.seen), ""):
        raise InputError(found)


def _unlisted(functions: list[FunctionType]) -> Iterator[str]:
    """The assumptions that go with a verdict are quoted from the calls that the source names."""
    for function in functions:
        syntax, scope = source_of(function).syntax, scope_of(function)
        nodes = list(ast.walk(syntax))
        called = {node.func for node in nodes if isinstance(node, ast.Call)}
        defaults = function.__defaults__, *(function.__kwdefaults__ or {}).values()
        for node in nodes:
            value = defaults if node is syntax else resolved(node, scope)
            if node not in called and _can_assume(value):
                place = f"{Path(function.__code__.co_filename).name}:{getattr(node, 'lineno', 0)}"
                yield f"{place}: call `assume` and `defined` directly, so that each use is listed"


def _can_assume(value: object) -> bool:
    if type(value) is tuple:
        return any(map(_can_assume, value))
    return value is assume or value is defined
