"""What a function could do besides giving its value, which a mere name for it would hide."""

import ast
import bisect
import sys
from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from types import FunctionType, ModuleType
from typing import Any

from roughcut_spec import Partition, Row, Segment, Segmentation, Subset

from ...translator.source import module_of, scope_of, source_of
from ...verifier.compiled import run
from ...verifier.statements import assume, defined
from ..mentions import resolved
from .digests import is_a_definition, reached_from, referents
from .libraries import is_ours, library_of

_READERS = {abs, all, any, bool, dict, enumerate, float, frozenset, int, isinstance, len, list, max}
_READERS |= {min, print, range, reversed, round, set, sorted, str, sum, tuple, zip, map, filter}
_READERS |= {bisect.bisect_left, bisect.bisect_right, Counter, Fraction, ValueError}
_UNCHANGING = str, tuple, frozenset, Segmentation, Segment, Subset, Partition, Row
_READINGS = {name for each in _UNCHANGING for name in dir(each) if name[0] != "_"}
_READINGS |= {"cuts", "start", "end", "get", "items", "keys", "values", "total"}
_NEW = ast.Constant, ast.BinOp, ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp


def changes_nothing(function: Any, callers: tuple[Any, ...] = ()) -> bool:
    """Whether it is plain that the function changes only lists that it has made itself."""
    home = str(getattr(function, "__module__", ""))
    if function in callers or function in _READERS or home in ("math", "itertools"):
        return True
    if is_ours(function) or (isinstance(function, type) and home.startswith("roughcut_spec.")):
        return True
    if not isinstance(function, FunctionType):
        return False
    nodes, scope = [*ast.walk(source_of(function).syntax)], scope_of(function)
    pairs = (pair for e in nodes if isinstance(e, ast.Assign) for pair in _paired(e))
    made = {target for target, value in pairs if _is_new(value, scope)}
    made |= {each.target for each in nodes if isinstance(each, ast.AugAssign)}
    stores = [e for e in nodes if isinstance(e, ast.Name) and not isinstance(e.ctx, ast.Load)]
    own = {each.id for each in stores} - {each.id for each in stores if each not in made}
    own -= {each.arg for each in nodes if isinstance(each, ast.arg)}
    changed = (owner for each in nodes for owner in _changed_by(each, scope))
    called = (each for each in referents(function) if callable(each))
    return all(getattr(each, "id", "") in own for each in changed) and all(
        changes_nothing(each, (*callers, function)) for each in called
    )


def _paired(assignment: ast.Assign) -> Iterable[tuple[ast.expr, ast.expr]]:
    match assignment:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)) if len(targets) == len(values):
            is_spread = any(isinstance(each, ast.Starred) for each in [*targets, *values])
            return [] if is_spread else zip(targets, values, strict=True)
    return [(each, assignment.value) for each in assignment.targets]


def _is_new(value: ast.expr, scope: dict[str, Any]) -> bool:
    if isinstance(value, ast.Call):
        return resolved(value.func, scope) in (list, set, dict, sorted, len, Counter)
    return isinstance(value, _NEW)


def _changed_by(syntax: ast.AST, scope: dict[str, Any]) -> list[ast.AST]:
    match syntax:
        case ast.AugAssign(ast.Name(), ast.Add() | ast.Sub(), ast.Constant(int() | float())):
            return []
        case ast.AugAssign(ast.Name() as owner):
            return [owner]
        case ast.Subscript(owner, _, context) if not isinstance(context, ast.Load):
            return [owner]
        case ast.Attribute(owner, name, context):
            is_read = name in _READINGS or isinstance(resolved(owner, scope), ModuleType)
            return [] if is_read and isinstance(context, ast.Load) else [owner]
        case ast.Match() | ast.Import() | ast.ImportFrom():
            return [syntax]
    return []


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
    """Through functions, classes and wrappers. The spec and Python's library never assume."""
    if isinstance(value, FunctionType):
        is_read = is_a_definition(value) and not module_of(value).startswith("roughcut_spec.")
        return referents(value) if is_read else ()
    if isinstance(value, type):
        is_pythons = value.__module__.partition(".")[0] in sys.stdlib_module_names
        is_read = not (is_pythons or value.__module__.startswith("roughcut") or library_of(value))
        return (*vars(value).values(), *value.__bases__) if is_read else ()
    held = "__wrapped__", "__func__", "func", "fget"
    return type(value), *(getattr(value, each, None) for each in held)
