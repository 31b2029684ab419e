"""A fingerprint of what a claim says: its text, its inputs, and every definition under them.

It is taken from syntax trees, so comments and layout do not count, and it leaves out the fields
that differ between versions of Python. Renaming a variable does change it.
"""

import ast
import hashlib
import json
import sys
import sysconfig
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from pathlib import Path
from types import FunctionType
from typing import Any

from roughcut_spec.vocabulary import for_all

from ... import kernel
from ...verifier.claim import Claim
from ...verifier.inputs import Kind
from ...verifier.sizes import Dimension
from ...verifier.source import MISSING, module_of, resolved, scope_of
from ...verifier.vetting import STATEMENT_WORDS
from .syntax import meaning_of

Definition = FunctionType | type
_OURS = "roughcut", "roughcut_spec", "roughcut_proofs"


@cache
def digest(claim: Claim) -> str:
    closure = _Closure()
    inputs = {name: closure.value(kind) for name, kind in claim.kinds.items()}
    # Rows compare by `for_all`, which they import only when they need it.
    roots = [list(inputs.items()), closure.value(claim.text), closure.value(for_all)]
    return hashlib.sha256(json.dumps([roots, closure.described]).encode()).hexdigest()[:16]


def definitions_under(claim: Claim) -> list[Definition]:
    """The functions and classes that the claim's text reaches, nearest first."""
    closure = _Closure()
    closure.value(claim.text)
    return list(closure.numbers)[1:]


class _Closure:
    def __init__(self) -> None:
        self.numbers: dict[Definition, int] = {}
        self.described: list[Any] = []

    def value(self, value: Any) -> Any:
        if isinstance(value, FunctionType | type) and _states_meaning(value):
            return ["definition", self.definition(value)]
        if isinstance(value, Kind):
            settings = {k: v for k, v in vars(value).items() if k not in ("description", "samples")}
            return [self.value(type(value)), self.value(settings), self.value(value.dimensions)]
        if isinstance(value, Dimension):
            return [value.key, value.least]
        if isinstance(value, dict):
            return [[self.value(key), self.value(entry)] for key, entry in value.items()]
        if isinstance(value, list | tuple):
            return [self.value(entry) for entry in value]
        if isinstance(value, int | float | str | Fraction | None):
            return repr(value)
        # A module counts by the members that are taken from it, not by where it is.
        return getattr(value, "__name__", "") if callable(value) else ""

    def definition(self, definition: Definition) -> int:
        if definition not in self.numbers:
            number = self.numbers[definition] = len(self.described)
            self.described.append(None)
            # A user's helpers and constants may be defined anew, as in a notebook.
            is_ours = module_of(definition).partition(".")[0] in _OURS
            tree, referents = (_read_once if is_ours else _read)(definition)
            used = [self.value(each) for each in referents]
            defaults = [
                getattr(definition, name, None) for name in ("__defaults__", "__kwdefaults__")
            ]
            if not isinstance(definition, type):
                used.append(self.value(defaults))
            self.described[number] = [tree, used]
        return self.numbers[definition]


def _read(definition: Definition) -> tuple[Any, list[Any]]:
    """Its syntax and what it refers to."""
    syntax = meaning_of(definition)
    return _tree(syntax), list(_referents(syntax, scope_of(definition)))


_read_once = cache(_read)  # Most of our definitions are under a great many claims.


@cache
def _states_meaning(definition: Definition) -> bool:
    """All but Python itself, the kernel, and the words by which a text speaks to the verifier."""
    is_given = _is_pythons(definition) or definition in STATEMENT_WORDS
    return not is_given and not f"{module_of(definition)}.".startswith(f"{kernel.__name__}.")


def _is_pythons(definition: Definition) -> bool:
    """The module's name does not settle it: a user's file may be `code.py` or `statistics.py`."""
    module = str(definition.__module__)  # What `contextmanager` wraps is not Python's.
    if module.partition(".")[0] not in sys.stdlib_module_names:
        return False
    if isinstance(definition, type):  # Neither a claim nor a proved function can use a user's.
        return True
    file = definition.__code__.co_filename
    library = Path(sysconfig.get_path("stdlib")).resolve()
    return file.startswith("<") or Path(file).resolve().is_relative_to(library)


def _referents(syntax: ast.AST, scope: dict[str, Any]) -> Iterator[Any]:
    """What each name refers to outside the definition, where it refers to anything."""
    for node in ast.walk(syntax):
        is_read = isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
        if is_read and (value := resolved(node, scope)) is not MISSING:
            yield value


def _tree(node: Any) -> Any:
    if isinstance(node, list):
        return [_tree(each) for each in node]
    if not isinstance(node, ast.AST):
        return repr(node)
    if isinstance(node, ast.JoinedStr):  # Some Pythons put empty strings among its parts.
        return [
            "JoinedStr",
            [_tree(each) for each in node.values if getattr(each, "value", 1) != ""],
        ]
    fields = {name: getattr(node, name, None) for name in sorted(node._fields) if name != "kind"}
    kept = {name: value for name, value in fields.items() if value is not None and value != []}
    return [type(node).__name__, *([name, _tree(value)] for name, value in kept.items())]
