"""Lowering Python's statements and calls to the core. What has no meaning here is refused.

A call is written out in place, so a helper or a generator needs no rule of its own.
"""

import ast
import inspect
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from types import FunctionType
from typing import Any

from ..source import NoSourceError, scope_of, source_of
from . import core, prelude, sequences
from .expressions import ARITHMETIC, Expressions
from .library import Primitive, listed
from .scopes import NO_RECURSION, Closure, Scope, bound_in, outside, own_nodes
from .sequences import Body, Indexed, List, OneShot, Stream, each, indexed, source_of_loop
from .writing import NOTHING, Writer

_MODULES = "bisect", "itertools", "math", "operator"  # Importing these does nothing else.
_ADVICE: dict[type, str] = {
    ast.Try: "test the condition with `if`",
    ast.Delete: "keep an index into the list",
    ast.Match: "write `if` and `elif`",
    **dict.fromkeys((ast.Global, ast.Nonlocal), "return the new value"),
    **dict.fromkeys((ast.Import, ast.ImportFrom), "import at the top of the file"),
}


@dataclass
class Lowering(Expressions):
    """The lowering of one call."""

    calls: tuple[ast.AST, ...] = ()  # The functions under way, the present one last.
    file: str = ""  # That of the function to be proved, which messages need not name.
    whole: core.Block = field(default_factory=core.Block)
    result: Any = None
    consumer: Body | None = None  # What a generator gives its values to.
    loops: list[tuple[core.Block, core.Block]] = field(default_factory=list)

    def call(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any:
        code = self.code
        if type(function) is FunctionType:
            function = self.loaded(function)
        if isinstance(function, Primitive):
            _bound(code, inspect.signature(function.lower), (self, *arguments), keywords)
            return function.lower(self, *arguments, **keywords)
        if not isinstance(function, Closure):
            code.refuse("this is not a function")
        syntax = function.syntax
        if syntax in self.calls and function.scope.file is not None:
            code.refuse(NO_RECURSION)
        given = _bound(code, _signature(function), arguments, keywords)
        given = {name: code.copy(value) for name, value in given.items()}
        nodes = own_nodes(_body(syntax))
        if not any(isinstance(node, ast.Yield | ast.YieldFrom) for node in nodes):
            return self.written_out(function, given, self.owner, None)
        stream = Stream(lambda body: self.written_out(function, given, object(), body))
        return OneShot(stream, code.loop)

    def loaded(self, function: FunctionType) -> Closure:
        code, path = self.code, function.__code__.co_filename
        try:
            syntax = source_of(function).syntax
        except NoSourceError:
            code.refuse(f"`{function.__name__}` must come from a file, unchanged since its import")
        if not isinstance(syntax, ast.FunctionDef | ast.Lambda):
            code.refuse(f"`{function.__name__}` must not be async")
        names = function.__code__.co_varnames[: function.__code__.co_argcount]
        given = dict(zip(reversed(names), reversed(function.__defaults__ or ()), strict=False))
        given |= function.__kwdefaults__ or {}
        defaults = {name: outside(code, value) for name, value in given.items()}
        file = "" if path == self.file else f"{Path(path).name}, "
        is_prelude = function.__globals__ is vars(prelude)
        scope = Scope(code, set(), scope_of(function), None if is_prelude else file)
        return Closure(syntax, scope, defaults)

    def written_out(
        self, function: Closure, given: dict[str, Any], owner: object, consumer: Body | None
    ) -> Any:
        code, body = self.code, _body(function.syntax)
        assigned = bound_in(body)
        scope = Scope(code, assigned | set(given), function.scope, function.scope.file)
        inner = Lowering(code, scope, owner, (*self.calls, function.syntax), self.file)
        inner.consumer = consumer
        code.body += [scope.setup, inner.whole]
        returns = [node for node in own_nodes(body) if isinstance(node, ast.Return)]
        with code.into(inner.whole.body), code.naming(scope.visible):
            for name, value in given.items():
                (scope.assign if name in assigned else scope.fix)(name, value)
            if returns == body[-1:] and returns[0].value:  # So it may also be a list.
                inner.block(body[:-1])
                return inner.value(returns[0].value)
            inner.block(body)
            if isinstance(inner.result, tuple):
                code.require(False, "returns a value")
            else:
                inner.leave(NOTHING)
        return inner.result

    def leave(self, value: Any) -> None:
        self.result = self.code.cell(value) if self.result is None else self.result
        self.code.put(self.result, value)
        self.code.exit(self.whole)

    def block(self, statements: list[ast.stmt]) -> None:
        for statement in statements:
            with self.reading(statement):
                self.statement(statement)

    def statement(self, node: ast.stmt) -> None:
        code, scope = self.code, self.scope
        match node:
            case ast.Pass() | ast.Expr(ast.Constant()) | ast.AnnAssign(ast.Name(), _, None):
                pass
            case ast.Assign(targets, value):
                self.assign(targets, value)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self.assign([target], value)
            case ast.AugAssign(target, op, value) if type(op) in ARITHMETIC:
                self.update(target, op, value)
            case ast.Expr(ast.Yield(ast.expr() as value)) if self.consumer:
                self.consumer(code.copy(self.value(value)))
            case ast.Expr(ast.Call(ast.Attribute(base, "append"), [value], [])):
                sequences.append(code, self.owner, self.value(base), self.value(value))
            case ast.Expr(ast.Call(ast.Attribute(base, "extend"), [value], [])):
                self.extend(self.value(base), self.value(value))
            case ast.Expr(value):
                self.value(value)
            case ast.If(test, then, otherwise):
                branches, known = code.branches(self.condition(test)), scope.known
                for branch, statements in zip(branches, (then, otherwise), strict=True):
                    scope.known = dict(known)
                    with code.into(branch):
                        self.block(statements)
                scope.known = known
                scope.forget(node)
            case ast.For() | ast.While():
                self.loop(node)
            case ast.Break() | ast.Continue():
                code.exit(self.loops[-1][isinstance(node, ast.Continue)])
            case ast.Return(value):
                self.leave(self.value(value) if value else NOTHING)
            case ast.Assert(test):
                code.require(self.condition(test), "holds")
            case ast.Raise():
                code.require(False, "raises no error")
            case ast.FunctionDef(name, _, _, []):
                scope.fix(name, self.closure(node))
            case ast.Import(names) if all(each.name in _MODULES for each in names):
                for alias in names:
                    scope.fix(alias.asname or alias.name, import_module(alias.name))
            case ast.ImportFrom(str(module), names, 0) if module in _MODULES:
                for alias in names:
                    member = self.member(import_module(module), alias.name)
                    scope.assign(alias.asname or alias.name, member)
            case _:
                code.refuse(_ADVICE.get(type(node), "write it with integers, lists and loops"))

    def loop(self, node: ast.For | ast.While) -> None:
        code, scope = self.code, self.scope

        def one_round(entry: Any = None) -> None:
            scope.forget(node)
            if isinstance(node, ast.For):
                self.name_in_loop(node.target, entry)
                self.store(node.target, code.copy(entry))
            with code.block() as rest:
                self.loops.append((whole, rest))
                self.block(node.body)
                self.loops.pop()
            scope.forget(node)

        source = source_of_loop(code, self.value(node.iter)) if isinstance(node, ast.For) else None
        scope.forget(node)
        with code.block() as whole:
            if source:
                each(code, source, one_round)
            elif isinstance(node, ast.While):
                with code.block() as rounds, code.repeating():
                    code.leave_unless(self.condition(node.test), rounds)
                    one_round()
            self.block(node.orelse)
        scope.forget(node)

    def assign(self, targets: list[ast.expr], source: ast.expr) -> None:
        value = self.code.copy(self.value(source))
        is_changed = isinstance(targets[0], ast.Name) and self.is_changed(targets[0].id)
        if isinstance(value, Indexed) and value.is_list and is_changed and self.is_new(source):
            value = sequences.collected(self.code, self.owner, value)
        for target in targets:
            self.store(target, value)

    def is_changed(self, name: str) -> bool:
        for node in ast.walk(self.calls[-1]):
            match node:
                case (
                    ast.Subscript(ast.Name(changed), _, ast.Store())
                    | ast.Attribute(ast.Name(changed))
                    | ast.AugAssign(ast.Name(changed))
                ) if changed == name:
                    return True
        return False

    def is_new(self, source: ast.expr) -> bool:
        """Whether an expression that gives a list gives one that has no other name."""
        match source:
            case ast.Call(ast.Name(name)):
                return bool(self.scope.read(name) == Primitive(listed))
            case ast.ListComp() | ast.List() | ast.BinOp() | ast.Subscript(_, ast.Slice()):
                return True
        return False

    def store(self, target: ast.expr, value: Any) -> None:
        code = self.code
        for part, entry in self.unpacked(target, value):
            match part:
                case ast.Name(name):
                    self.scope.assign(name, entry)
                case ast.Subscript(base, index) if not isinstance(index, ast.Slice):
                    items = self.value(base)
                    sequences.store(code, self.owner, items, self.position(items, index), entry)
                case _:
                    code.refuse("assign to names, or to single entries of a list")

    def update(self, target: ast.expr, op: ast.operator, operand: ast.expr) -> None:
        code = self.code
        match target:
            case ast.Name(name):
                old, change = self.scope.read(name), self.value(operand)
                if isinstance(old, List | Indexed):
                    code.refuse_if_compiled()
                    self.extend(old if isinstance(op, ast.Add) else None, change)
                else:
                    self.scope.assign(name, code.copy(self.combined(old, op, change)))
            case ast.Subscript(base, index) if not isinstance(index, ast.Slice):
                at = self.position(items := self.value(base), index)
                sequences.require_own(code, self.owner, items)
                old, changes = code.copy(indexed(code, items).at(at)), items.changes
                changed = self.combined(old, op, self.value(operand))
                if items.changes != changes:  # Python would look for the entry's place anew.
                    code.refuse("the right side changes the list; work it out on a line before")
                sequences.store(code, self.owner, items, at, changed)
            case _:
                code.refuse("assign to names, or to single entries of a list")

    def extend(self, items: Any, entries: Any) -> None:
        code, source = self.code, source_of_loop(self.code, entries)
        sequences.require_own(code, self.owner, items)
        each(code, source, lambda entry: sequences.append(code, self.owner, items, entry))


def _body(syntax: ast.FunctionDef | ast.Lambda) -> list[ast.stmt]:
    if isinstance(syntax, ast.FunctionDef):
        return syntax.body
    return [ast.copy_location(ast.Return(syntax.body), syntax)]


def _signature(function: Closure) -> inspect.Signature:
    given, kinds = function.syntax.args, inspect.Parameter
    groups = [
        (kinds.POSITIONAL_ONLY, given.posonlyargs),
        (kinds.POSITIONAL_OR_KEYWORD, given.args),
        (kinds.VAR_POSITIONAL, [given.vararg] if given.vararg else []),
        (kinds.KEYWORD_ONLY, given.kwonlyargs),
    ]
    if given.kwarg:
        function.scope.code.refuse("name each parameter, in place of `**`; a decorator has these")
    return inspect.Signature(
        [
            kinds(each.arg, kind, default=function.defaults.get(each.arg, kinds.empty))
            for kind, names in groups
            for each in names
        ]
    )


def _bound(
    code: Writer, signature: inspect.Signature, arguments: tuple[Any, ...], keywords: dict[str, Any]
) -> dict[str, Any]:
    try:
        bound = signature.bind(*arguments, **keywords)
    except TypeError as error:
        code.refuse(str(error))
    bound.apply_defaults()
    return dict(bound.arguments)
