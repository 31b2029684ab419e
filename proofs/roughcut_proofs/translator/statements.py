"""Python's statements. One that is refused is noted, and the rest are read for more refusals."""

from __future__ import annotations

import ast
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from importlib import import_module
from typing import Any

from . import containers, operators
from .attributes import attribute
from .comparisons import equal, is_identical
from .expressions import OPERATORS, Expressions, has_minus, reader
from .heap import contents
from .iteration import Body, each
from .logic import Value, both, either, opposite
from .loops import repeat
from .machine import Block, Cell, EffectError, RefusalError, machine, refuse
from .objects import set_attribute
from .scopes import own_nodes
from .source import MISSING
from .values import UNBOUND, EndOfPathError, Opaque, options

REFUSED = Opaque("")
"""The value of what was refused. Its uses need no message of their own."""
_CAUGHT = Opaque("an error can only be caught", is_printable=True)


@dataclass
class Statements(Expressions):
    """The statements of one call."""

    whole: Block
    consumer: Body | None = None  # What a generator gives its values to.
    loops: list[tuple[Block, Block]] = field(default_factory=list)

    def function(self, body: list[ast.stmt]) -> Value:
        *earlier, last = body
        if not isinstance(last, ast.Return):
            return self.block(body)
        if self.is_conclusion(last):
            self.expect(last)
        self.block(earlier)
        return self.collecting(last, Statements.returned)

    def block(self, statements: list[ast.stmt]) -> None:
        for node in statements:
            if self.collecting(node, reader(type(self), type(node))) is REFUSED:
                self.after_refusal(node)

    def collecting(self, node: ast.stmt, read: Callable[[Any, Any], Value]) -> Value:
        state = machine()
        path = state.path
        self.at(node)
        try:
            return read(self, node)
        except (RefusalError, EffectError) as refusal:
            is_final = isinstance(refusal, RefusalError) or (
                state.allows_loops and not state.barrier
            )
            if self.scope.file is None or not is_final:
                raise
            state.note_refusal(str(refusal))
            state.path = path
            return REFUSED

    def after_refusal(self, node: ast.stmt) -> None:
        for inner in own_nodes([node]):
            name = (
                inner.id
                if isinstance(getattr(inner, "ctx", None), ast.Store)
                and isinstance(inner, ast.Name)
                else ""
            )
            if isinstance(home := self.scope.home(name), Cell):
                with machine().setting(barrier=0):
                    machine().write(home, REFUSED)
        if isinstance(node, ast.Return):
            machine().leave(self.whole, REFUSED)
        for body in getattr(node, "body", []), getattr(node, "orelse", []):
            if not isinstance(node, ast.FunctionDef | ast.ClassDef):
                with suppress(EndOfPathError):
                    machine().block(partial(self.round, body, None))

    def _pass(self, node: ast.stmt) -> None:
        pass

    _nonlocal = _pass

    def _expr(self, node: ast.Expr) -> None:
        match node.value:
            case ast.Yield(value) if self.consumer:
                self.give(value and self.value(value))
            case ast.YieldFrom(value) if self.consumer:
                each(self.value(value), self.give)
            case _:
                self.value(node.value)

    def give(self, value: Value) -> None:
        state = machine()
        with state.setting(site=state.site):
            self.consumer(value)  # type: ignore[misc]

    def _assign(self, node: ast.Assign) -> None:
        value = self.value(node.value)
        for target in node.targets:
            self.store(target, value)

    def _annassign(self, node: ast.AnnAssign) -> None:
        if not isinstance(node.target, ast.Name):
            self.require_type(node.annotation if node.value else refuse("give it a value"))
        if node.value:
            self.store(node.target, self.value(node.value))

    def _augassign(self, node: ast.AugAssign) -> None:
        def changed(old: Value) -> Value:
            value = operators.in_place(OPERATORS[type(node.op)], old, self.value(node.value))
            machine().run.computed += [value.node] if hasattr(value, "node") else []
            return value

        match node.target:
            case ast.Name(name):
                self.scope.assign(name, changed(self.scope.read(name)))
            case ast.Attribute(_, name):
                owner = self.owner(node.target)
                set_attribute(owner, name, changed(attribute(owner, name)))
            case ast.Subscript(base, index) if not isinstance(index, ast.Slice):
                items, at, may_wrap = self.value(base), self.value(index), has_minus(index)
                value = changed(operators.item(items, at, may_wrap=may_wrap))
                operators.set_item(items, at, value, may_wrap=may_wrap)
            case _:
                refuse("assign the slice with `=`")

    def _delete(self, node: ast.Delete) -> None:
        for target in node.targets:
            match target:
                case ast.Name(name):
                    self.scope.read(name)
                    self.scope.assign(name, UNBOUND)
                case ast.Subscript(base, index) if not isinstance(index, ast.Slice):
                    _delete_entry(self.value(base), self.value(index))
                case _:
                    refuse("delete a name or a single entry")

    def _if(self, node: ast.If) -> None:
        for inner in filter(self.is_conclusion, own_nodes([node]) if self.scope.is_claim else ()):
            self.expect(inner)
        machine().branch(
            self.condition(node.test), *(partial(self.block, b) for b in (node.body, node.orelse))
        )

    def _match(self, node: ast.Match) -> None:
        subject = self.value(node.subject)

        def from_case(cases: list[ast.match_case]) -> None:
            if cases:
                case, *rest = cases
                fits = self.fits(case.pattern, subject)
                if guard := case.guard:
                    fits = machine().branch(fits, lambda: self.condition(guard), lambda: False)
                machine().branch(fits, partial(self.block, case.body), partial(from_case, rest))

        from_case(node.cases)

    def fits(self, pattern: ast.pattern, subject: Value) -> Any:
        match pattern:
            case ast.MatchValue(value):
                return equal(subject, machine().unasked(self.value, value))
            case ast.MatchSingleton(value):
                return is_identical(subject, value)
            case ast.MatchOr(patterns) if not _binds(pattern):
                return either(*(self.fits(each, subject) for each in patterns))
            case ast.MatchAs(None, name):
                if name:
                    self.scope.assign(name, subject)
                return True
            case ast.MatchSequence(patterns) if type(subject) is tuple and not _binds(pattern):
                if len(patterns) == len(subject):
                    return both(*map(self.fits, patterns, subject))
        return refuse("match constants, `|`, `_` or a tuple of those; or write `if` and `elif`")

    def round(self, body: list[ast.stmt], whole: Block | None, rest: Block) -> None:
        self.loops.append((whole or rest, rest))
        try:
            self.block(body)
        finally:
            self.loops.pop()

    def _for(self, node: ast.For) -> None:
        state, iterable = machine(), self.value(node.iter)

        def whole_loop(whole: Block) -> None:
            def one_round(entry: Value) -> None:
                self.name_in_loop(node.target, entry)
                state.block(partial(self.round, node.body, whole))
                self.at(node)

            each(iterable, one_round)
            self.block(node.orelse)

        state.block(whole_loop)

    def _while(self, node: ast.While) -> None:
        state = machine()

        def whole_loop(whole: Block) -> None:
            def one_round(end: Block, _: Any) -> None:
                self.at(node)
                state.branch(opposite(self.condition(node.test)), lambda: state.leave(end))
                state.block(partial(self.round, node.body, whole))

            state.block(lambda end: repeat(partial(one_round, end)))
            self.block(node.orelse)

        state.block(whole_loop)

    def _break(self, node: ast.stmt) -> None:
        machine().leave(self.loops[-1][isinstance(node, ast.Continue)])

    _continue = _break

    def is_conclusion(self, node: ast.AST) -> bool:
        """Whether the claim itself, and not a function inside it, returns more than a constant."""
        is_own = self.scope.is_claim and type(getattr(self.scope.outer, "syntax", 0)) is ast.Module
        return is_own and isinstance(node, ast.Return) and not isinstance(node.value, ast.Constant)

    def returned(self, node: ast.Return) -> Value:
        def compute() -> Value:
            return node.value and self.value(node.value)

        if self.is_conclusion(node):
            return self.reached(node, compute)
        return compute()

    def _return(self, node: ast.Return) -> None:
        machine().leave(self.whole, self.returned(node))

    def _assert(self, node: ast.Assert) -> None:
        if machine().handlers:
            refuse("test the condition with `if`; Python can be run without its assertions")
        # In a claim it is a part of what is claimed, which no scope may waive. Under -O Python
        # skips it, so it must hold and do nothing.
        error = AssertionError if __debug__ and not self.scope.is_claim else None
        holds = partial(self.condition, node.test)
        machine().require(holds() if __debug__ else machine().unasked(holds), "holds", error)

    def _raise(self, node: ast.Raise) -> None:
        state, kind = machine(), node.exc.func if isinstance(node.exc, ast.Call) else node.exc
        # What the error is made from could raise another, so only our own library's are caught.
        if kind and self.scope.file is None:
            state.fail("raises no error", self.value(kind))
        state.fail("raises no error", Exception)

    def _try(self, node: ast.Try) -> None:
        state = machine()
        yields = any(isinstance(n, ast.Yield | ast.YieldFrom) for n in own_nodes(node.body))
        if len(node.handlers) != 1 or node.finalbody or yields:
            refuse("write one `except`, with no `finally` and no `yield`; or test with `if`")
        (handler,) = node.handlers
        caught = state.unasked(self.value, handler.type) if handler.type else BaseException
        kinds = caught if isinstance(caught, tuple) else (caught,)
        # Python reads a variable there only once the error is raised.
        names = (getattr(each, "id", "") for each in ast.walk(handler.type or ast.Pass()))
        if any(isinstance(self.scope.home(name), Cell) for name in names) or not all(
            isinstance(each, type) and issubclass(each, BaseException) for each in kinds
        ):
            refuse("name the errors that are caught")

        def whole_try(whole: Block) -> None:
            def tried(handled: Block) -> None:
                with state.setting(handlers=(*state.handlers, (kinds, handled))):
                    self.block(node.body)
                self.block(node.orelse)
                state.leave(whole)

            state.block(tried)
            if handler.name:
                self.scope.assign(handler.name, _CAUGHT)
            first, name = len(state.exits), self.scope.home(handler.name or "")
            try:
                self.block(handler.body)
            finally:  # Python deletes the name on every way out.
                if isinstance(name, Cell):
                    state.write(name, UNBOUND)
                    for _, outcome in state.exits[first:]:
                        outcome.changes[name] = UNBOUND

        state.block(whole_try)

    def _functiondef(self, node: ast.FunctionDef) -> None:
        if node.decorator_list:
            refuse("take the decorator off, or define the function at the top of the file")
        for owner in [node, *ast.iter_child_nodes(node.args)]:
            if annotation := getattr(owner, "annotation", getattr(owner, "returns", None)):
                self.require_type(annotation)
        self.scope.assign(node.name, self._lambda(node))

    def require_type(self, annotation: ast.expr) -> None:
        """Python works out such an annotation each time that it meets it."""
        if self.scope.file is None:
            return
        parts = [node for node in ast.walk(annotation) if isinstance(node, ast.expr)]
        homes = {node.id: self.scope.home(node.id) for node in parts if isinstance(node, ast.Name)}
        try:
            if any(isinstance(node, ast.Call | ast.NamedExpr | ast.Starred) for node in parts):
                raise TypeError
            if all(isinstance(home, Cell) or name in home for name, home in homes.items()):
                values = {name: home[name] for name, home in homes.items()}  # type: ignore[index]
                values = {name: value for name, value in values.items() if value is not MISSING}
                eval(compile(ast.Expression(annotation), "", "eval"), values | {"__builtins__": {}})
        except Exception:
            refuse(f"put the annotation `{ast.unparse(annotation)}` in quotes")

    def _import(self, node: ast.Import) -> None:
        for alias in node.names:
            self.scope.assign(alias.asname or alias.name, _module(alias.name))

    def _importfrom(self, node: ast.ImportFrom) -> None:
        module = _module("." * node.level + (node.module or ""))
        for alias in node.names:
            self.scope.assign(alias.asname or alias.name, attribute(module, alias.name))


def _delete_entry(owner: Value, index: Value) -> None:
    for _, content in options(contents(owner, takes_entries=False)):
        if getattr(content, "kind", None) not in (list, containers.Dict, containers.DefaultDict):
            refuse("`del` takes an entry of a list or a dict; write `pop`")
    machine().call(attribute(owner, "pop"), index)


def _module(name: str) -> Value:
    """Importing these does nothing else."""
    known = "bisect", "collections", "fractions", "functools", "itertools", "math", "operator", "re"
    return import_module(name) if name in known else refuse("import at the top of the file")


def _binds(pattern: ast.pattern) -> bool:
    return any(
        getattr(node, "name", None) or isinstance(node, ast.MatchStar) for node in ast.walk(pattern)
    )
