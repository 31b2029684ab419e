"""Python's statements as mathematics: cases for `if`, and sums, extremes and the like for loops."""

import ast
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from numbers import Real

from .expressions import Expressions, Frame, pattern_of
from .scopes import Value, bound_by
from .trees import (
    BINDERS,
    CONDITIONS,
    EMPTY,
    FALSE,
    TRUE,
    UNDEFINED,
    ZERO,
    NoNotationError,
    Tree,
    Word,
    added,
    choice,
    connected,
    constant,
    extreme,
    name,
    negation,
    node,
    operands,
    relation,
    substituted,
)
from .values import cast_of, is_lazy

Outcome = dict[str, Value]
"""The local variables at the end of a block. Under a keyword is how the block was left."""

UNREADABLE = NoNotationError, TypeError, LookupError, AttributeError, ValueError
OF_NOTHING = "a maximum over nothing is $−∞$, and a minimum $∞$"
_JUMPS = ast.Return, ast.Raise, ast.Continue, ast.Break
_GROWING = {"append": "++", "extend": "++", "add": "∪", "update": "∪"}
_CHANGING = {*dir(list), *dir(set), *dir(Counter)} - {*dir(tuple), *dir(frozenset)}
_CHANGING -= {"get", "items", "keys", "values", "total", "fromkeys"}
_EFFECTS = ast.Nonlocal, ast.Global, ast.NamedExpr, ast.Yield, ast.YieldFrom
_GATHERED_BY = {"∧": "∀", "∨": "∃", "∪": "collect", "++": "list"}


def assigned(statements: Sequence[ast.AST]) -> set[str]:
    found = set()
    for each in (inner for statement in statements for inner in ast.walk(statement)):
        match each:
            case ast.Name(variable, ast.Store()) | ast.FunctionDef(variable):
                found.add(variable)
            case ast.Attribute(ast.Name(variable), method) if method in _CHANGING:
                found.add(variable)
    return found


def _read(statements: Sequence[ast.AST]) -> list[str]:
    inner = (each for statement in statements for each in ast.walk(statement))
    return [
        each.id for each in inner if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Load)
    ]


def _forget_the_stale(frame: Frame, statement: ast.stmt, rest: list[ast.stmt]) -> None:
    """A lambda or an iterator sees later changes to its variables, and an iterator is used up."""
    for variable in assigned([statement]):
        if is_lazy(value := frame.names.get(variable)):
            changes = frame.names.keys() & _read([statement]) & {variable, *assigned(rest)}
            if changes or (cast_of(value) is iter and _read(rest).count(variable) > 1):
                frame.names[variable] = NoNotationError(f"{variable} is read too late")


def shared_in(function: ast.Lambda | ast.FunctionDef) -> frozenset[str]:
    """Its variables whose value may have another name by the time that they are changed.

    It has no notation if it changes anything but a variable, in a statement of its own.
    """
    shared, read = {e.arg for e in ast.walk(function.args) if isinstance(e, ast.arg)}, set[str]()
    for statement in function.body if isinstance(function.body, list) else [function.body]:
        changed, expected = set[str](), set[ast.AST]()
        for each in ast.walk(statement):
            match each:
                case ast.Expr(
                    ast.Call(ast.Attribute(ast.Name(variable) as owner, verb) as method)
                ) if verb in _GROWING:
                    changed.add(variable)
                    expected |= {owner, method}
                case ast.AugAssign(ast.Name(variable)):
                    changed.add(variable)
                case ast.Name(variable, ast.Load()) if each not in expected:
                    read.add(variable)
                case ast.Assign([ast.Name()], value) | ast.AnnAssign(value=value) if _is_new(value):
                    pass
                case ast.Assign() | ast.AnnAssign():
                    shared |= assigned([each])
                case ast.For(target):
                    shared |= assigned([target])
            if each not in expected and _is_an_effect(each):
                raise NoNotationError(ast.unparse(each))
        shared |= changed & read
    return frozenset(shared)


def _is_an_effect(syntax: ast.AST) -> bool:
    if isinstance(syntax, ast.Attribute | ast.Subscript):
        return not isinstance(syntax.ctx, ast.Load) or getattr(syntax, "attr", "") in _CHANGING
    return isinstance(syntax, _EFFECTS)


def _is_new(value: ast.expr | None) -> bool:
    if isinstance(value, ast.Call):
        return getattr(value.func, "id", "") in ("list", "set", "sorted")
    return isinstance(value, ast.List | ast.Set | ast.ListComp | ast.SetComp | ast.BinOp)


@dataclass
class Blocks(Expressions):
    def is_remark(self, syntax: ast.expr, frame: Frame) -> bool:
        """Whether an expression that stands alone is known to change nothing."""
        raise NotImplementedError

    def attempt(self, syntax: ast.expr, frame: Frame) -> Tree:
        """The condition that it raises no error."""
        raise NotImplementedError

    def returned(self, statements: list[ast.stmt], frame: Frame) -> Value:
        result = self.block([*statements, ast.Return(ast.Constant(None))], frame)["return"]
        if isinstance(result, NoNotationError):
            raise result
        return result

    def block(self, statements: list[ast.stmt], frame: Frame) -> Outcome:
        for number, statement in enumerate(statements, 1):
            rest, before = statements[number:], dict(frame.names)
            match statement:
                case ast.Return(value):
                    return {"return": self.value(value, frame) if value else UNDEFINED, "in": TRUE}
                case ast.Raise():  # A theorem says nothing of an input on which the code fails.
                    return {}
                case ast.Continue() | ast.Break():
                    return frame.names | {
                        "in": FALSE,
                        "break": TRUE if isinstance(statement, ast.Break) else FALSE,
                    }
                case ast.If(test, then, otherwise) | ast.Try(
                    [ast.Assign(value=test) | ast.Return(ast.expr() as test)] as then,
                    [ast.ExceptHandler(name=None, body=otherwise)],
                    [],
                    [],
                ):
                    read = self.value if isinstance(statement, ast.If) else self.attempt
                    jumps = any(isinstance(each, _JUMPS) for each in ast.walk(statement))
                    inner = replace(frame, names_values=frame.names_values and jumps)
                    branches = (
                        partial(self.block, each + rest * jumps, inner.knowing({}))
                        for each in (then, otherwise)
                    )
                    outcome: Outcome = self.either(read(test, frame), *branches)
                    if jumps:
                        return outcome
                    frame.names.update(outcome)
                case ast.For(target, source, body, []):
                    found, result = self._loop(target, self.value(source, frame), body, frame)
                    if found != FALSE:
                        left = {"return": result, "in": TRUE}
                        return dict(self.either(found, left.copy, partial(self.block, rest, frame)))
                case _:
                    self._simple(statement, frame)
            _forget_the_stale(frame, statement, rest)
            if frame.names_values:
                self._name_values(frame, before, rest)
        return frame.names | {"in": FALSE, "break": FALSE}

    def _simple(self, statement: ast.stmt, frame: Frame) -> None:
        match statement:
            case ast.FunctionDef(function, decorator_list=[]):
                frame.names[function] = self.closure(statement, frame)
            case ast.Expr(ast.Call(ast.Attribute(ast.Name(owner), method), [given])) if (
                method in _GROWING and owner in frame.names and owner not in frame.shared
            ):
                old, new = frame.names[owner], self.value(given, frame)
                new = (new,) if method in ("append", "add") else new
                if _GROWING[method] == "∪":
                    frame.names[owner] = self.operation(old, "∪", self.as_set(new))
                else:
                    frame.names[owner] = self.operation(old, "+", new)
            case ast.AugAssign(ast.Name(variable) as target, operator, value):
                is_number = self.scope.sort(self.tree(frame.names[variable])) in (Real, bool)
                self.require(is_number or variable not in frame.shared, "a shared list")
                self._assign([target], ast.BinOp(ast.Name(variable), operator, value), frame)
            case ast.Assign(targets, value):
                self._assign(targets, value, frame)
            case ast.AnnAssign(target, _, ast.expr() as value):
                self._assign([target], value, frame)
            case ast.Expr(value) | ast.Assert(value) if self.may_assume(value, frame):
                self.value(value, frame)
            case ast.Expr(value) if self.is_remark(value, frame):
                pass
            case ast.Pass() | ast.Assert():
                pass
            case _:
                raise NoNotationError(ast.unparse(statement))

    def _assign(self, targets: list[ast.expr], syntax: ast.expr, frame: Frame) -> None:
        """A value without notation may serve only a witness, so that matters when it is used."""
        try:
            value = self.value(syntax, frame)
            names = [self.bound(each, value) for each in targets]
        except UNREADABLE as error:
            if self.may_assume(syntax, frame):
                raise
            names = [dict.fromkeys(assigned(targets), NoNotationError(error))]
        for each in names:
            frame.names.update(each)

    def _name_values(self, frame: Frame, before: Outcome, rest: list[ast.stmt]) -> None:
        """A variable that has its final value keeps its name, where that is easier to read."""
        uses = [
            e.id
            for s in rest
            if not isinstance(s, ast.Expr)
            for e in ast.walk(s)
            if isinstance(e, ast.Name)
        ]
        for variable, value in frame.names.items():
            is_new = value is not before.get(variable) and variable not in assigned(rest)
            if not (is_new and isinstance(value, Tree) and value.size > 2 and variable in uses):
                continue
            is_returned = any(
                isinstance(s, ast.Return) and getattr(s.value, "id", "") == variable for s in rest
            )
            if is_returned or value.head in CONDITIONS:
                continue
            if chosen := self.name_for(variable, value, uses):
                frame.names[variable] = self.scope.let(chosen, value)

    def name_for(self, variable: str, value: Tree, uses: list[str]) -> str:
        is_reused = uses.count(variable) > 1
        if self.scope.keeps_names:
            is_wanted = self.is_defining or is_reused or value.size > 12 or value.head == "_"
        elif variable in ("p", "rough_p") and "rough_p" in uses:  # As equation 8 writes them.
            return {"p": "p", "rough_p": "p_≈"}[variable]
        else:
            is_wanted = value.size > 6 and is_reused and "_" not in variable
        return Word(variable) if is_wanted else ""

    def _loop(
        self, target: ast.expr, source: Value, body: list[ast.stmt], frame: Frame
    ) -> tuple[Tree, Value]:
        """Updates the variables. Gives the condition under which it returns, and the value."""
        inner = replace(frame, names_values=False)
        if isinstance(source, tuple | dict) and not any(
            isinstance(e, _JUMPS) for s in body for e in ast.walk(s)
        ):
            for entry in source:
                frame.names.update(self.block(body, inner.knowing(self.bound(target, entry))))
            return FALSE, None
        changed = assigned([target, *body])
        starts = {
            f"#{len(self.scope.ranges)}{v}": v
            for v in sorted(changed - assigned([target]))
            if v in frame.names
        }
        initial = {key: self.tree(frame.names[variable]) for key, variable in starts.items()}
        with self.scope.opened():
            for key, start in initial.items():  # It stands for the value so far.
                self.scope.ranging(relation(name(key), "∈", node("tuple", start)))
            with self.scope.opened() as clauses:
                entry = self.each(source).open(pattern_of(target))
                so_far = {
                    variable: name(key).like(initial[key]) for key, variable in starts.items()
                }
                outcome = self.block(body, inner.knowing(so_far | self.bound(target, entry)))
        own = bound_by(clauses)
        found, leaves = (outcome.get(each, FALSE) for each in ("in", "break"))
        result = self.tree(outcome.get("return", UNDEFINED))
        depends = result.names & own or (found.names | result.names | leaves.names) & starts.keys()
        if depends or FALSE not in (found, leaves):
            raise NoNotationError("a loop that stops at a place of its own")
        frame.names.update(dict.fromkeys(changed, NoNotationError("a loop's own variable")))
        for key, variable in starts.items():
            try:
                step = Step(self, name(key), initial[key], clauses, own, leaves)
                total = step.total(self.tree(outcome.get(variable, name(key))))
                if not total.names & starts.keys():
                    frame.names[variable] = self.scope.hold(total)
            except NoNotationError:
                continue
        return (FALSE if found == FALSE else self.scope.ranged("∃", found, clauses)), result


@dataclass
class Step:
    """What one iteration makes of one variable."""

    reader: Blocks
    so_far: Tree
    start: Tree
    clauses: list[Tree]
    own: set[str]  # The names that the loop binds.
    leaves: Tree  # When it breaks off.

    def total(self, new: Tree) -> Tree:
        """The variable's value after the loop."""
        ranged, so_far, clauses = self.reader.scope.ranged, self.so_far, self.clauses
        if new == so_far:
            return self.start
        if new.head == "⇒":
            new = connected("∨", [negation(new.parts[0]), new.parts[1]])
        if new.head == "if" and so_far in new.parts[1:]:
            test, value = (
                new.parts[:2] if new.parts[2] == so_far else (negation(new.parts[0]), new.parts[2])
            )
            *others, last = operands("∧", test)
            if (
                last.head == "chain"
                and set(last.parts) == {value, so_far}
                and last.value[0] in "<≤>≥"
            ):
                is_higher = (last.value[0] in ">≥") == (last.parts[0] == value)
                better = extreme("max" if is_higher else "min", [so_far, value])
                return replace(self, clauses=[*clauses, *others]).total(better)
            is_once = test == self.leaves or (
                self.leaves == FALSE and so_far.value not in value.names
            )
            if is_once and not value.names & self.own and so_far.value not in test.names:
                found = ranged("∃", test, clauses)
                if test == self.leaves and (gain := self._gain(value)):
                    return added(self.start, choice(found, gain, ZERO))
                return choice(found, substituted(value, {so_far.value: self.start}), self.start)
            self.reader.require(self.leaves == FALSE, "a loop that breaks off")
            return replace(self, clauses=[*clauses, test]).total(value)
        head = new.value if new.head == "call" else "" if new.head in BINDERS else new.head
        if (
            head in ("min", "max", *_GATHERED_BY)
            and so_far in new.parts[: 1 if head == "++" else None]
        ):
            return self._combined(head, [each for each in new.parts if each != so_far])
        if self.leaves != FALSE or not (gain := self._gain(new)):
            raise NoNotationError("a loop that does more than accumulate")
        return added(self.start, ranged("Σ", gain, clauses))

    def _combined(self, head: str, terms: list[Tree]) -> Tree:
        ranged, clauses = self.reader.scope.ranged, self.clauses
        if head in "∧∨":
            term = connected(head, terms)
            if self.leaves in (FALSE, term if head == "∨" else negation(term)):
                return connected(head, [self.start, ranged(_GATHERED_BY[head], term, clauses)])
        if self.leaves != FALSE:
            raise NoNotationError("a loop that breaks off")
        if head in ("min", "max"):
            best = ranged(head, extreme(head, terms) if terms[1:] else terms[0], clauses)
            is_neutral = self.start == constant(inf if head == "min" else -inf)
            return (best if is_neutral else extreme(head, [self.start, best])).noting(OF_NOTHING)
        (term,) = terms
        if term.head not in ("list", "collect") and (
            term.head not in ("tuple", "set") or len(term.parts) != 1
        ):
            raise NoNotationError("a loop that adds several entries at once")
        made = ranged(_GATHERED_BY[head], term.parts[0], [*clauses, *term.parts[1:]])
        made = made if self.start in (EMPTY, node("tuple")) else node(head, self.start, made)
        return replace(made, cast=set if head == "∪" else list)

    def _gain(self, new: Tree) -> Tree | None:
        """What is added to the value so far."""
        if new == self.so_far:
            return ZERO
        if new.head == "if" and all(gains := [self._gain(each) for each in new.parts[1:]]):
            return choice(new.parts[0], *filter(None, gains))
        if new.head in ("+", "−") and (gain := self._gain(new.parts[0])):
            return added(gain, new.parts[1], new.head)
        if new.head == "+" and (gain := self._gain(new.parts[1])):
            return added(new.parts[0], gain)
        return None
