"""A fingerprint of what a claim says: of its formula, in which every definition is unfolded."""

import ast
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from hashlib import sha256
from pathlib import Path
from types import FunctionType
from typing import Any

from roughcut_spec.vocabulary import all_of, implies, is_symbolic

from ...kernel.formulas import Node
from ...kernel.terms import lift
from ...translator.machine import Reading
from ...translator.source import Definition, NoSourceError, module_of, scope_of, source_of
from ...verifier.claim import Claim
from ...verifier.goals import Setting
from ...verifier.proving import setting_of
from ..mentions import entries_of, resolved
from .canonical import fingerprint, rows_of

_MACHINERY = "roughcut_proofs.kernel.", "roughcut_proofs.verifier.", "roughcut_proofs.translator."
_STANDARD_LIBRARY = str(Path(ast.__file__).parent)


@cache
def digest(claim: Claim) -> str:
    formulas = _formulas(claim)
    return fingerprint(rows_of(*formulas), list(claim.kinds)) if formulas else source_digest(claim)


def _formulas(claim: Claim) -> list[Node]:
    """Empty if there is none for all sizes, or its conclusion is a mere "true" or "false"."""
    try:
        setting = setting_of(claim, Reading())
    except Exception:  # A claim can be refuted or bounded though its text needs known sizes.
        return []
    stated = setting.stated
    if stated.run.heads or stated.run.checks:
        return list(_with_loops(setting))
    formula = lift(implies(all_of(*setting.assumptions), stated.returned))
    return [formula] * is_symbolic(stated.returned)


def _with_loops(setting: Setting) -> Iterator[Node]:
    """The statement and the loops' edges. Invariants belong to the proof, so they are left out."""
    run = setting.stated.run
    yield from run.unknowns  # First, so that they are numbered in the order of their making.
    yield from map(lift, [run.finished, *(each.condition for each in run.checks)])
    for edge in (edge for head in run.heads for edge in (head.entry, head.again)):
        yield from [edge.reached, *(node for pair in edge.values.items() for node in pair)]
    yield from map(lift, [*setting.assumptions, setting.stated.returned])


def source_digest(claim: Claim) -> str:
    """It survives comments and layout, but no change to the code."""
    described: list[object] = [(name, kind.description) for name, kind in claim.kinds.items()]
    for each in [claim.text, *definitions_under(claim)]:
        syntax = ast.parse(ast.unparse(source_of(each).syntax))
        for node in ast.walk(syntax):
            if isinstance(node, ast.FunctionDef | ast.ClassDef):
                node.body, node.decorator_list = node.body[bool(ast.get_docstring(node)) :], []
        constants = (
            v for v in referents(each) if isinstance(v, int | float | str | Fraction | None)
        )
        described += [ast.unparse(syntax), *constants]
    return sha256(repr(described).encode()).hexdigest()[:16]


def definitions_under(claim: Claim) -> list[Definition]:
    """The functions and classes that the claim's text reaches, nearest first."""
    return reached_from(claim.text)


def reached_from(function: Any) -> list[Definition]:
    found = [function]
    for each in found:
        reached = (value for value in referents(each) if is_a_definition(value))
        found += [value for value in dict.fromkeys(reached) if value not in found]
    return found[1:]


def referents(definition: Any) -> Iterator[Any]:
    """What its names and defaults refer to, and what those hold."""
    scope = scope_of(definition)
    values = [resolved(node, scope) for node in _names_in(definition)]
    values += [getattr(definition, "__wrapped__", None)]
    values += [getattr(definition, name, None) for name in ("__defaults__", "__kwdefaults__")]
    for value in values:
        held = tuple(value.items()) if type(value) is dict else value
        yield from entries_of(tuple(held) if type(held) is list else held)


@cache
def _names_in(definition: Definition) -> list[ast.AST]:
    try:
        syntax = source_of(definition).syntax
    except NoSourceError:  # As for code that a library compiles itself.
        return []
    body = syntax.body if isinstance(syntax.body, list) else [syntax.body]
    nodes = (node for part in body for node in ast.walk(part))
    return [node for node in nodes if isinstance(node, ast.Name | ast.Attribute)]


def is_a_definition(value: object) -> bool:
    """Python's own are not, nor are the words by which a text speaks to the verifier."""
    if not isinstance(value, FunctionType | type) or module_of(value).startswith(_MACHINERY):
        return False
    if isinstance(value, type):  # Neither a claim nor a proved function can use a user's.
        return value.__module__.startswith("roughcut")
    file = value.__code__.co_filename
    return not file.startswith(("<frozen", _STANDARD_LIBRARY)) or "-packages" in file
