"""A claim in mathematics, read off the text that is decided, so that the two cannot drift apart."""

import ast
import inspect
from dataclasses import dataclass
from types import FunctionType
from typing import Any, cast

from roughcut_spec import Answers, Subset

from ...verifier.claim import Claim
from ...verifier.inputs import Segmentations, Subsets, Tables
from ...verifier.programs.running import run
from ...verifier.sizes import TOKENS
from ...verifier.source import resolved, scope_of
from ...verifier.statements import assume, defined, witness
from .digests import definitions_under
from .expressions import NoNotationError, Translator
from .notation import Binding, Math, applied, holding, row, sign, upright, variable, words
from .syntax import meaning_of

SHORT = 24  # Characters.
_LETTERS = {
    Segmentations: {"reference": "A", "prediction": "B", "middle": "M", "finer": "F", "cut": "A"},
    Subsets: {"reference": "R", "prediction": "H", "target": "X", "one": "X", "other": "Y"},
    Tables: {"reference": "R", "prediction": "H"},
}


@dataclass(frozen=True)
class Formula:
    """For all `parameters`, with the `definitions`: if the `assumptions` hold, so does the rest."""

    parameters: list[tuple[Math, str]]
    has_length: bool  # Whether N stands for the number of tokens.
    definitions: list[Math]
    assumptions: list[Math]
    conclusion: Math
    in_code: list[str]  # Helpers that are used, and have no notation.


def formula_of(claim: Claim) -> Formula | None:
    """None where the text has loops or the like, and must be quoted as code."""
    if any(map(_assumes, definitions_under(claim))):  # It would be missing from the assumptions.
        return None
    text = cast(FunctionType, claim.text)
    syntax = cast(ast.FunctionDef, meaning_of(text))
    translator = _translator(claim, syntax)
    assumptions: list[Math] = []
    translator.on_defined = lambda ratio: assumptions.append(row(ratio, words(" is defined")))
    try:
        definitions, conclusion = _body(translator, syntax.body, assumptions)
    except NoNotationError:
        return None
    helpers, in_code = _helpers(translator.functions)
    parameters = [
        (_introduced(translator.symbols[name], name), kind.description)
        for name, kind in claim.kinds.items()
    ]
    return Formula(
        parameters,
        bool(translator.sentence),
        helpers + definitions,
        list(dict.fromkeys(assumptions)),
        conclusion,
        in_code,
    )


def _assumes(helper: FunctionType | type) -> bool:
    scope = scope_of(helper)
    referents = (resolved(node, scope) for node in ast.walk(meaning_of(helper)))
    return any(each is assume or each is defined for each in referents)


def _introduced(symbol: Math, name: str) -> Math:
    return symbol if symbol.text == name else row(symbol, words(f" ({name})"))


def _translator(claim: Claim, syntax: ast.FunctionDef) -> Translator:
    translator = Translator(scope_of(cast(FunctionType, claim.text)))
    taken = {getattr(node, "id", getattr(node, "arg", "")) for node in ast.walk(syntax)}
    for name, kind in claim.kinds.items():
        letter = _LETTERS.get(type(kind), {}).get(name, name)
        translator.symbols[name] = variable(name if letter in taken else letter)
        taken.add(letter)
        is_answers = isinstance(kind, Tables) and kind.sort == "Bool"
        translator.types[name] = (
            Subset if isinstance(kind, Subsets) else Answers if is_answers else None
        )
        is_whole = (
            isinstance(kind, Segmentations) and kind.dimensions == (TOKENS,) and not kind.short_by
        )
        if is_whole and "N" not in taken:
            translator.sentence.add(name)
    return translator


def _body(
    translator: Translator, statements: list[ast.stmt], assumptions: list[Math] | None
) -> tuple[list[Math], Math]:
    """The definitions that a function makes and uses, and its value."""
    definitions: list[Math] = []
    statements = _needed(statements, translator.scope)
    for statement in statements:
        match statement:
            case ast.Return(ast.expr() as value):
                return definitions, translator.math(value)
            case ast.Expr(ast.Call(function, [condition])) if assumptions is not None and (
                resolved(function, translator.scope) is assume
            ):
                assumptions.append(translator.math(condition))
            case ast.Expr(ast.Call(function, [condition])) if (
                resolved(function, translator.scope) is witness
            ):
                translator.math(condition)  # For the ratios that it assumes to be defined.
            case ast.Assign([target], value):
                for name, meaning in _unpacked(target, value):
                    if not _is_inlined(translator, name, meaning, statements):
                        definitions.append(_definition(translator, name, meaning))
            case ast.FunctionDef(name):
                _declare(translator, name, None)
                definitions.append(_function(translator, variable(name), statement, {}))
            case _:
                raise NoNotationError(ast.unparse(statement))
    raise NoNotationError("nothing is returned")


def _needed(statements: list[ast.stmt], scope: dict[str, Any]) -> list[ast.stmt]:
    """Without the witnesses and what only they use, unless they assume something."""
    needed: list[ast.stmt] = []
    read: set[str] = set()
    for statement in reversed(statements):
        names = [node for node in ast.walk(statement) if isinstance(node, ast.Name)]
        written = {node.id for node in names if isinstance(node.ctx, ast.Store)}
        referents = [resolved(node, scope) for node in ast.walk(statement)]
        has_effect = any(each is defined or each is run for each in referents)
        is_aside = isinstance(statement, ast.Assign) or any(each is witness for each in referents)
        if not is_aside or written & read or has_effect:
            needed.insert(0, statement)
            read |= {node.id for node in names if isinstance(node.ctx, ast.Load)}
    return needed


def _unpacked(target: ast.expr, value: ast.expr) -> list[tuple[ast.expr, ast.expr]]:
    match target, value:
        case ast.Tuple(names), ast.Tuple(values) if len(names) == len(values):
            return list(zip(names, values, strict=True))
    return [(target, value)]


def _is_inlined(
    translator: Translator, target: ast.expr, value: ast.expr, statements: list[ast.stmt]
) -> bool:
    """Put a value in place of its name if it is short or used once, and nothing can capture it."""
    nodes = [node for statement in statements for node in ast.walk(statement)]
    bound = {node.arg for node in nodes if isinstance(node, ast.arg)}
    if not isinstance(target, ast.Name) or not bound.isdisjoint(translator.symbols):
        return False
    meaning = translator.math(value)
    uses = sum(isinstance(node, ast.Name) and node.id == target.id for node in nodes) - 1
    if uses > 1 and len(meaning.text) > SHORT:
        return False
    _declare(translator, target.id, translator.type_of(value))
    translator.symbols[target.id] = meaning
    return True


def _declare(translator: Translator, name: str, kind: Any) -> None:
    if name in translator.symbols:  # In mathematics a name has one value.
        raise NoNotationError(f"{name} is assigned twice")
    translator.symbols[name], translator.types[name] = variable(name), kind


def _definition(translator: Translator, target: ast.expr, value: ast.expr) -> Math:
    meaning = holding(translator.math(value), Binding.SERIES)
    for name in target.elts if isinstance(target, ast.Tuple) else [target]:
        if not isinstance(name, ast.Name):
            raise NoNotationError(ast.unparse(target))
        _declare(translator, name.id, translator.type_of(value) if name is target else None)
    return row(translator.math(target), sign("=", spaced=True), meaning)


def _function(
    outer: Translator, name: Math, syntax: ast.FunctionDef, types: dict[str, Any]
) -> Math:
    if syntax.args.defaults or syntax.args.kwonlyargs or syntax.args.vararg:
        raise NoNotationError(syntax.name)
    names = [parameter.arg for parameter in syntax.args.args]
    translator = outer.binding(names)
    translator.types |= types
    local, value = _body(translator, syntax.body, None)
    head = row(applied(name, *map(variable, names)), sign("=", spaced=True))
    clauses = (row(words(", with " if n == 0 else " and "), each) for n, each in enumerate(local))
    return row(head, holding(value, Binding.SERIES), *clauses)


def _helpers(functions: list[FunctionType]) -> tuple[list[Math], list[str]]:
    """Definitions for the functions that the spec does not have, as far as they have a notation."""
    definitions, in_code, seen = [], [], set()
    for function in functions:  # The list grows as helpers turn out to use others.
        is_given = function.__module__.startswith(
            ("roughcut_spec", "roughcut.", "roughcut_proofs.verifier.programs")
        )
        if is_given or function in seen:
            continue
        seen.add(function)
        translator = Translator(scope_of(function), functions=functions)
        try:
            syntax = meaning_of(function)
            if not isinstance(syntax, ast.FunctionDef):
                raise NoNotationError(function.__name__)
            types = inspect.get_annotations(function)
            definitions.append(_function(translator, upright(function.__name__), syntax, types))
        except NoNotationError:
            in_code.append(function.__name__)
    return definitions[::-1], in_code
