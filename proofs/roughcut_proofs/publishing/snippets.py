"""A counterexample as a short program, made from the claim's own source."""

import ast
import inspect
import re
import reprlib
from collections import defaultdict
from fractions import Fraction
from types import FunctionType
from typing import Any, cast

import roughcut_spec
from roughcut_spec import vocabulary

from ..translator.source import scope_of, source_of
from ..verifier.cases import Case
from ..verifier.claim import Claim


def definition_of(claim: Claim) -> str:
    """The function that states a claim, without its decorator and docstring."""
    lines = source_of(claim.text).text.splitlines()
    function = _syntax(claim)
    body_start = function.body[ast.get_docstring(function) is not None].lineno
    signature = lines[function.lineno - 1 : function.body[0].lineno - 1]
    given = [f"# {each}" for each in bindings(claim)]
    return "\n".join([*given, *signature, *lines[body_start - 1 :]])


def bindings(claim: Claim) -> list[str]:
    """`name = value`, for each constant of the text, and each function that it has renamed."""
    meanings = {
        name: getattr(value, "__name__", None) or reprlib.repr(value)
        for name, value in sorted(scope_of(cast(FunctionType, claim.text)).items())
        if hasattr(value, "__name__") or " at 0x" not in repr(value)
    }
    return [f"{name} = {text}" for name, text in meanings.items() if name != text]


def with_closure_named(claim: Claim, text: str) -> str:
    """Quoted source, with each name that one member of a family of claims fixes filled in."""
    values = inspect.getclosurevars(claim.text).nonlocals
    closure = {name: getattr(value, "__name__", repr(value)) for name, value in values.items()}
    word = r"""'[^']*'|"[^"]*"|[.\w]+=(?!=)|\.?\w+"""  # No string, keyword or attribute is one.
    return re.sub(word, lambda found: closure.get(found[0], found[0]), text)


def reproduction(claim: Claim, case: Case) -> str:
    """Python that needs no solver, and ends by printing `the claim holds: False`."""
    given = [f"{name} = {value!r}" for name, value in case.values.items()]
    function = _syntax(claim)
    if rest := function.args.kwarg:
        named = {each.arg for each in function.args.args}
        others = {name: value for name, value in case.values.items() if name not in named}
        given = [*given[: len(named)], f"{rest.arg} = {others!r}"]
    body = function.body[ast.get_docstring(function) is not None :]
    printing = _Printing()
    steps = [ast.unparse(step) for node in body for step in printing.steps(node)]
    program = "\n".join([*given, *steps])
    return "\n".join([*_preamble(claim, program), "", program])


def _syntax(claim: Claim) -> ast.FunctionDef:
    (function,) = ast.parse(source_of(claim.text).text).body
    assert isinstance(function, ast.FunctionDef)
    return function


class _Printing(ast.NodeTransformer):
    """Turns `assume` into `assert`, and `show` and `return` into `print`; drops `witness`."""

    def __init__(self) -> None:
        self.prints: list[ast.stmt] = []

    def steps(self, node: ast.stmt) -> list[ast.stmt]:
        self.prints = []
        match node:
            case ast.Expr(ast.Call(ast.Name("witness"))):
                return []
            case ast.Expr(ast.Call(ast.Name("assume"), [condition])):
                return [ast.Assert(self.visit(condition))]
            case ast.Return(ast.expr() as value):
                verdict = _print(ast.Constant("the claim holds:"), self.visit(value))
                return [*self.prints, verdict]
            case ast.Assign([ast.Name(name)], ast.Call(ast.Name("show"), [label, value, *unit])):
                node.value = self.visit(value)
                return [*self.prints, node, _print(label, ast.Name(name), *unit)]
        changed = self.visit(node)
        return [*self.prints, changed]

    def visit_Call(self, node: ast.Call) -> Any:
        self.generic_visit(node)
        match node:
            case ast.Call(ast.Name("show"), [_, value, *_]):
                self.prints.append(_print(*node.args))
                return value
            case ast.Call(ast.Name("defined"), [value]):
                return value
        return node


def _print(*arguments: ast.expr) -> ast.stmt:
    if len(arguments) == 3:  # A name, a value and its unit.
        name, value, unit = arguments
        arguments = ast.Constant(f"{ast.literal_eval(name)}, in {_plural(unit)}:"), value
    return ast.Expr(ast.Call(ast.Name("print"), list(arguments), []))


def _plural(unit: ast.expr) -> str:
    return str(ast.literal_eval(unit)).replace("token", "tokens")


def _preamble(claim: Claim, program: str) -> list[str]:
    """Imports for the names that the program uses, and values for the claim's constants."""
    names = [node for node in ast.walk(ast.parse(program)) if isinstance(node, ast.Name)]
    assigned = {node.id for node in names if isinstance(node.ctx, ast.Store)}
    known = {"Fraction": Fraction, **vars(roughcut_spec), **claim.text.__globals__}
    known |= inspect.getclosurevars(claim.text).nonlocals
    imports: dict[str, list[str]] = defaultdict(list)
    constants = []
    for name in sorted({node.id for node in names} - assigned):
        if name not in known:
            continue
        value = known[name]
        original = getattr(value, "__name__", name)
        homes = [home for home in (roughcut_spec, vocabulary) if vars(home).get(original) is value]
        if homes or callable(value):
            module = homes[0].__name__ if homes else value.__module__
        else:
            constants.append(f"{name} = {value!r}")
            continue
        imports[module].append(name if original == name else f"{original} as {name}")
    lines = [
        f"from {module} import {', '.join(found)}" for module, found in sorted(imports.items())
    ]
    return lines + constants
