"""A fingerprint of what a claim says: of its formula, in which every definition is unfolded."""

import ast
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from hashlib import sha256

from roughcut_spec.vocabulary import all_of, implies, is_symbolic

from ...kernel.formulas import Node
from ...kernel.terms import lift
from ...translator.machine import Reading
from ...translator.source import source_of
from ...verifier.claim import Claim
from ...verifier.goals import Setting
from ...verifier.proving import setting_of
from ..mentions import definitions_under, referents
from .canonical import fingerprint, rows_of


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
