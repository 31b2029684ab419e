"""Python's statements as mathematics: cases for `if`, and sums and extremes for loops."""

import ast
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial

from .binders import gathered, generator, opened
from .expressions import Expressions, Frame, Value, bound, pattern_of
from .letters import Letters
from .operators import number, require_no_guess_as_a_value
from .primitives import OF_NOTHING, Local
from .sorts import NoNotationError, require
from .trees import EXTREMES, NEUTRAL, UNDEFINED, Tree, Word, added, extreme

LARGEST = 250
"""Nodes in one formula. Nobody reads more, and nested helpers could double it many times."""


def _walk(statements: Iterable[ast.AST]) -> Iterator[ast.AST]:
    return (inner for each in statements for inner in ast.walk(each))


def _mentioned(statements: Iterable[ast.AST]) -> list[str]:
    return [each.id for each in _walk(statements) if isinstance(each, ast.Name)]


def _assigned(syntax: ast.AST) -> Iterator[str]:
    """Its function's own variables, once for each assignment. One in a loop counts twice."""
    match syntax:
        case ast.Name(variable, ast.Store()) | ast.arg(variable) | ast.FunctionDef(variable):
            yield variable
        case ast.Lambda() | ast.comprehension():
            pass
        case _:
            for each in [*ast.iter_child_nodes(syntax)] * (1 + isinstance(syntax, ast.For)):
                yield from _assigned(each)


def _accumulation(variable: str, body: list[ast.stmt]) -> str:
    """Σ, min or max, if the loop does nothing with the variable but gather that in it."""
    heads: list[str] = []
    for each in _walk(body):
        match each:
            case ast.AugAssign(ast.Name(target), ast.Add() | ast.Sub()) if target == variable:
                heads += ["Σ"]
            case ast.Assign([ast.Name(target)], ast.BinOp(ast.Name(old), ast.Add() | ast.Sub())):
                heads += ["Σ"] * 2 * (target == old == variable)
            case ast.Assign([ast.Name(target)], ast.Call(ast.Name("min" | "max" as head), given)):
                is_given = variable in (getattr(each, "id", "") for each in given)
                heads += [head] * 2 * (target == variable and is_given)
    return heads[0] if len({*heads}) == 1 and len(heads) == _mentioned(body).count(variable) else ""


@dataclass
class Statements(Expressions):
    letters: Letters = field(default_factory=Letters)
    is_defining: bool = False
    open_calls: list[ast.AST] = field(default_factory=list)

    def attempt(self, syntax: ast.expr, frame: Frame) -> Tree:
        """The condition that it raises no error."""
        raise NotImplementedError

    def closure(self, syntax: ast.Lambda | ast.FunctionDef, frame: Frame) -> Local:
        given = syntax.args
        names = [each.arg for each in given.args]
        is_plain = not (given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs)
        header = filter(None, [given, getattr(syntax, "returns", None)])
        is_plain &= not any(isinstance(each, ast.Call) for each in _walk(header))
        require(is_plain and not given.defaults, "an inner function with unusual parameters")
        is_late = frame.rebound.intersection(_mentioned([syntax])).difference(names)
        require(not is_late, "an inner function that could see a variable change")
        inner = replace(frame.knowing({}), names_values=False)

        def apply(*values: Value, **keywords: Value) -> Value:
            return self.entered(syntax, inner, dict(zip(names, values, strict=False)) | keywords)

        return Local(apply, names[0] if names else "x")

    def entered(
        self, syntax: ast.Lambda | ast.FunctionDef, frame: Frame, values: dict[str, Value]
    ) -> Value:
        require(self.open_calls.count(syntax) < 3, "a recursion")
        lines = syntax.body if isinstance(syntax.body, list) else [ast.Return(syntax.body)]
        require(not any(type(e) in (ast.Yield, ast.YieldFrom) for e in _walk(lines)), "a generator")
        counts = Counter(name for each in [syntax.args, *lines] for name in _assigned(each))
        frame = replace(
            frame,
            outside={name: each for name, each in frame.outside.items() if name not in counts},
            names={name: each for name, each in frame.names.items() if name not in counts},
            rebound=frozenset(name for name, times in counts.items() if times > 1),
        )
        self.open_calls.append(syntax)
        try:
            result = self._block([*lines, ast.Return(None)], frame.knowing(values))["return"]
        finally:
            self.open_calls.pop()
        if isinstance(result, Tree):
            require(result.size <= LARGEST, "too long to read")
            require_no_guess_as_a_value(result.walk())
        return result

    def _block(self, statements: list[ast.stmt], frame: Frame) -> dict[str, Value]:
        """The variables at its end, or else what it returns."""
        for done, statement in enumerate(statements, 1):
            rest, changed = statements[done:], dict[str, Value]()
            match statement:
                case ast.Return(value):
                    return {"return": self.value(value, frame) if value else UNDEFINED}
                case ast.Continue():
                    break
                # A theorem says nothing of an input on which the code fails.
                case ast.Assert(test) | ast.If(test, [ast.Raise()], []):
                    self.test(test, frame)
                case ast.If(test, then, otherwise) | ast.Try(
                    [ast.Assign(value=test) | ast.Return(ast.expr() as test)] as then,
                    [ast.ExceptHandler(name=None, body=otherwise)],
                    [],
                    [],
                ):
                    holds = (self.test if type(statement) is ast.If else self.attempt)(test, frame)
                    jumps = any(type(e) in (ast.Return, ast.Continue) for e in ast.walk(statement))
                    inner = replace(frame, names_values=frame.names_values and jumps)
                    ways = (
                        partial(self._block, e + rest * jumps, inner) for e in (then, otherwise)
                    )
                    outcome: dict[str, Value] = self.either(holds, *ways)
                    if jumps:
                        return outcome
                    frame = replace(frame, names=outcome)
                case ast.For(target, source, body, []):
                    frame, changed = self._loop(target, source, body, frame)
                case ast.FunctionDef(function, decorator_list=[]):
                    changed = {function: self.closure(statement, frame)}
                case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
                    for target, value in zip(targets, values, strict=True):
                        changed |= bound(target, self.value(value, frame))
                case ast.Assign(targets, value):
                    held = self.value(value, frame)
                    changed = {k: v for each in targets for k, v in bound(each, held).items()}
                case ast.AnnAssign(target, _, ast.expr() as value):
                    changed = bound(target, self.value(value, frame))
                case ast.AugAssign(ast.Name(variable), operator, value):
                    old = frame.knowing({variable: number(frame.names[variable])})
                    changed = {
                        variable: self.tree(ast.BinOp(ast.Name(variable), operator, value), old)
                    }
                case ast.Expr(value):
                    self.value(value, frame)
                case ast.Pass():
                    pass
                case _:
                    raise NoNotationError(ast.unparse(statement))
            frame = frame.knowing(changed)
            if frame.names_values:
                frame.names |= {key: self._named(key, each, rest) for key, each in changed.items()}
        return frame.names

    def _named(self, variable: str, value: Value, rest: list[ast.stmt]) -> Value:
        """A variable that has its final value keeps its name, where that is easier to read."""
        uses = _mentioned(each for each in rest if not isinstance(each, ast.Expr))
        is_final = variable not in (name for each in rest for name in _assigned(each))
        is_returned = any(isinstance(e, ast.Return) and _mentioned([e]) == [variable] for e in rest)
        is_term = isinstance(value, Tree) and value.size > 2 and value.sort.kind is not bool
        if is_returned or not (is_final and is_term and variable in uses) or value.head == "tuple":
            return value
        is_reused = uses.count(variable) > 1
        if self.letters.keeps_names:
            is_wanted = self.is_defining or is_reused or value.size > 12 or value.head == "_"
        elif variable in ("p", "rough_p") and "rough_p" in uses:  # As equation 8 writes them.
            return self.letters.let({"p": "p", "rough_p": "p_≈"}[variable], value)
        else:
            is_wanted = value.size > 6 and is_reused and "_" not in variable
        return self.letters.let(Word(variable), value) if is_wanted else value

    def _loop(
        self, target: ast.expr, source: ast.expr, body: list[ast.stmt], frame: Frame
    ) -> tuple[Frame, dict[str, Value]]:
        """The variables that it leaves alone, and its totals. Any other is gone after it."""
        require(not any(type(each) is ast.Return for each in _walk(body)), "a return from a loop")
        own = {name for each in [target, *body] for name in _assigned(each)}
        kept = replace(frame, names={k: v for k, v in frame.names.items() if k not in own})
        heads = {name: _accumulation(name, body) for name in frame.names if name in own}
        heads = {k: head for k, head in heads.items() if head and k not in _assigned(target)}
        for head in {*heads.values()} - {"Σ"}:
            require(self.value(ast.Name(head), frame) is EXTREMES[head].function, f"another {head}")
        each, clauses = opened(self.tree(source, kept), pattern_of(target))
        starts = {name: NEUTRAL[head] for name, head in heads.items()} | bound(target, each)
        with self.within(loops=1):
            after = self._block(body, replace(kept.knowing(starts), names_values=False))
        totals = {}
        for name, head in heads.items():
            start, total = (
                number(frame.names[name]),
                gathered(head, generator(after[name], clauses)),
            )
            is_sum = head == "Σ"
            totals[name] = (
                added(start, total) if is_sum else extreme(head, [start, total.marked(OF_NOTHING)])
            )
        return kept, totals
