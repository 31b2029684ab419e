"""Executing the source of a plain integer loop, on plain or on unknown values.

The language is small: integer variables, arrays that are parameters, `+`, `-`, comparisons, `len`,
`if`, `return`, and one `while` loop at the top level. Anything else is refused, never skipped.

Where the arrays' sizes are known the loop is unrolled. Where they are not, it is replaced by its
invariant, by Hoare's rule. The invariant is not trusted: a wrong one leaves a false obligation.
On plain values only the code decides, so neither a wrong invariant nor a wrong bound can refute it.
"""

import ast
import operator
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from types import SimpleNamespace
from typing import Any

from roughcut_spec import Row
from roughcut_spec.vocabulary import (
    all_of,
    any_of,
    for_all,
    if_else,
    implies,
    is_symbolic,
    negate,
    tabulate,
)

from ...kernel.formulas import ARROW, INT, Node, substitute, variable
from ...kernel.solver import GaveUpError
from ...kernel.terms import lift, term

State = SimpleNamespace
EXTRA_ROUNDS = 1000  # How long a plain loop is followed past the bound on its rounds.
_ARITHMETIC = {ast.Add: operator.add, ast.Sub: operator.sub}
_COMPARISONS = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


class UnsupportedCodeError(Exception):
    """The source uses something that has no meaning here."""


@dataclass(frozen=True)
class Loop:
    """What stays true at the head of a loop, and a bound on the rounds that are left."""

    invariant: Callable[[State], bool]
    rounds_left: Callable[[State], int]


@dataclass(frozen=True, eq=False)
class Obligation:
    description: str
    condition: bool


@dataclass(eq=False)
class Run:
    """If every obligation holds, the function ends, `finished` holds, and it returns `result`."""

    obligations: list[Obligation] = field(default_factory=list)
    finished: bool = False
    result: int = 0
    arrays: dict[str, Row[int]] = field(default_factory=dict)  # As the function leaves them.
    loop_states: list[State] = field(default_factory=list)  # On entry, in any round, and after it.


@dataclass(frozen=True, eq=False)
class _Path:
    reached: bool  # Everything known here, which obligations may assume.
    branch: bool  # Just the conditions under which an assignment here takes effect.

    def under(self, condition: bool) -> "_Path":
        return _Path(all_of(self.reached, condition), all_of(self.branch, condition))


def fits_64_bits(value: int) -> bool:
    return all_of(-(2**63) <= value, value < 2**63)


def execute(source: ast.FunctionDef, loop: Loop, arrays: dict[str, Row[int]]) -> Run:
    machine = _Machine(source, loop, arrays)
    start, are_arrays = _Path(True, True), all_of(*(0 <= a.size for a in arrays.values()))
    machine.require(source, "no array has a negative size", start, are_arrays)
    end = machine.block(source.body, start)
    machine.require(source, "a value is returned", end, False)
    return machine.run


class _Machine:
    def __init__(self, source: ast.FunctionDef, loop: Loop, arrays: dict[str, Row[int]]) -> None:
        self.source, self.loop, self.arrays = source, loop, dict(arrays)
        self.numbers: dict[str, int] = {}
        self.assigned: set[str] = set()  # The variables that have a value on every path to here.
        self.run = Run(arrays=dict(arrays))
        self.has_failed = False  # Whether an obligation is plainly false.
        self.inputs_fit = all_of(
            *(all_of(fits_64_bits(a.size), for_all(a, fits_64_bits)) for a in arrays.values())
        )

    def require(self, node: ast.stmt | ast.expr, what: str, path: _Path, holds: bool) -> None:
        condition = implies(path.reached, holds)
        self.run.obligations.append(Obligation(f"line {node.lineno}: {what}", condition))
        self.has_failed |= condition is False

    def state(self) -> State:
        return State(**self.arrays, **{name: self.numbers[name] for name in self.assigned})

    def block(self, statements: list[ast.stmt], path: _Path) -> _Path:
        for statement in statements:
            path = self.statement(statement, path)
        return path

    def statement(self, node: ast.stmt, path: _Path) -> _Path:
        match node:
            case ast.Expr(ast.Constant(str())):
                pass
            case ast.Assign([target], value):
                self.assign(target, self.number(value, path), path)
            case ast.AugAssign(target, op, value):
                changed = ast.copy_location(ast.BinOp(target, op, value), node)
                self.assign(target, self.number(changed, path), path)
            case ast.If(test, then, otherwise):
                holds, before = self.condition(test, path), set(self.assigned)
                after_then = self.block(then, path.under(holds))
                assigned_then, self.assigned = self.assigned, before
                after_otherwise = self.block(otherwise, path.under(negate(holds)))
                self.assigned &= assigned_then
                if any(isinstance(inner, ast.Return) for inner in ast.walk(node)):
                    return replace(
                        path, reached=any_of(after_then.reached, after_otherwise.reached)
                    )
            case ast.While(_, _, []) if node in self.source.body and not self.run.loop_states:
                sizes = (array.size for array in self.arrays.values())
                return (self.by_invariant if is_symbolic(*sizes) else self.unrolled)(node, path)
            case ast.Return(ast.expr() as value):
                self.leave(self.number(value, path), path)
                return replace(path, reached=False)
            case _:
                raise _unsupported(node)
        return path

    def leave(self, value: int, path: _Path) -> None:
        run = self.run
        if run.finished is False:
            run.result, run.arrays = value, dict(self.arrays)
        else:
            run.result = if_else(path.reached, value, run.result)
            for name, array in self.arrays.items():
                run.arrays[name] = _overlaid(run.arrays[name], lambda _: path.reached, array.at)
        run.finished = any_of(run.finished, path.reached)

    def unrolled(self, node: ast.While, path: _Path) -> _Path:
        before, exits, seen = set(self.assigned), [], set[tuple[Node, ...]]()
        self.run.loop_states.append(self.state())
        rounds = operator.index(self.loop.rounds_left(self.state()))
        for done in count():
            continues = self.condition(node.test, path)
            if done >= rounds:
                # The bound may be at fault. Only a repeated state shows that a loop is endless.
                goes_on = all_of(path.reached, continues) is True and not self.has_failed
                if not goes_on or (now := self.snapshot(before)) in seen:
                    break
                if len(seen) == EXTRA_ROUNDS:
                    raise GaveUpError(f"line {node.lineno}: the loop runs on past its bound")
                seen.add(now)
            exits.append(all_of(path.reached, negate(continues)))
            path = self.block(node.body, path.under(continues))
            self.assigned = set(before)
        self.require(node, "the loop ends within its rounds", path, negate(continues))
        return _Path(any_of(path.reached, *exits), True)

    def snapshot(self, names: set[str]) -> tuple[Node, ...]:
        entries = (entry for array in self.arrays.values() for entry in array)
        return tuple(map(lift, (*(self.numbers[name] for name in sorted(names)), *entries)))

    def by_invariant(self, node: ast.While, path: _Path) -> _Path:
        changing: dict[str, Node] = {}
        for inner in ast.walk(node):
            match inner:
                case ast.Name(name, ast.Store()) if name in self.assigned:
                    changing[name] = variable(object(), INT)
                case ast.Subscript(ast.Name(name), _, ast.Store()) if name in self.arrays:
                    changing[name] = variable(object(), ARROW + INT)
        on_entry, entry = self.values_of(changing), self.state_of(changing)
        for name, unknown in changing.items():
            if name in self.arrays:
                self.arrays[name] = Row(self.arrays[name].size, term(unknown))
            else:
                self.numbers[name] = term(unknown)
        head, saved = self.state(), (dict(self.numbers), dict(self.arrays), set(self.assigned))
        # Each is asked once and then instantiated, so it cannot say different things of two states.
        invariant, left = lift(self.loop.invariant(head)), lift(self.loop.rounds_left(head))
        if left.sort != INT:
            raise TypeError("the rounds that are left must be an integer")
        holds_on_entry = term(substitute(invariant, on_entry))
        self.require(node, "the invariant holds on entry", path, holds_on_entry)
        known = _Path(all_of(path.reached, term(invariant)), True)
        continues = self.condition(node.test, known)
        end = self.block(node.body, _Path(all_of(known.reached, continues), True))
        self.assigned = saved[2]
        self.run.loop_states += [entry, head, self.state_of(changing)]
        after = self.values_of(changing)
        kept, left_after = (term(substitute(each, after)) for each in (invariant, left))
        self.require(node, "a round keeps the invariant", end, kept)
        self.require(node, "the loop ends", end, all_of(0 <= left_after, left_after < term(left)))
        self.numbers, self.arrays, self.assigned = saved
        return _Path(all_of(known.reached, negate(continues)), True)

    def state_of(self, changing: dict[str, Node]) -> State:
        """The state as the instantiated invariant speaks of it, for a proof to refer to."""
        state = self.state()
        for name, value in zip(changing, self.values_of(changing).values(), strict=True):
            is_array = name in self.arrays
            setattr(
                state, name, Row(self.arrays[name].size, term(value)) if is_array else term(value)
            )
        return state

    def values_of(self, changing: dict[str, Node]) -> dict[Node, Node]:
        """What each variable and array that the loop changes holds now."""
        return {
            unknown: lift(self.arrays[name].at if name in self.arrays else self.numbers[name])
            for name, unknown in changing.items()
        }

    def assign(self, target: ast.expr, value: int, path: _Path) -> None:
        match target:
            case ast.Name(name) if name not in self.arrays and name != "len":
                self.numbers[name] = if_else(path.branch, value, self.numbers.get(name, value))
                self.assigned.add(name)
            case ast.Subscript(ast.Name(name)) if name in self.arrays:
                index = self.index(target, self.arrays[name], path)
                self.arrays[name] = _overlaid(
                    self.arrays[name], lambda at: all_of(path.branch, at == index), lambda _: value
                )
            case _:
                raise _unsupported(target)

    def index(self, node: ast.Subscript, array: Row[int], path: _Path) -> int:
        index = self.number(node.slice, path)
        in_range = all_of(0 <= index, index < array.size)
        self.require(node, f"`{ast.unparse(node)}` is in range", path, in_range)
        return index

    def number(self, node: ast.expr, path: _Path) -> int:
        match node:
            case ast.Constant(value) if type(value) is int and fits_64_bits(value):
                return value
            case ast.Name(name) if name in self.assigned:
                return self.numbers[name]
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                result: int = _ARITHMETIC[type(op)](
                    self.number(left, path), self.number(right, path)
                )
                fits = implies(self.inputs_fit, fits_64_bits(result))
                self.require(node, f"`{ast.unparse(node)}` fits 64 bits", path, fits)
                return result
            case ast.Subscript(ast.Name(name)) if name in self.arrays:
                array = self.arrays[name]
                index = self.index(node, array, path)
                # Out of range, any value will do: the obligation just added is then false.
                is_outside = not is_symbolic(index, array.size) and not 0 <= index < array.size
                return 0 if is_outside else array[index]
            case ast.Call(ast.Name("len"), [ast.Name(name)], []) if name in self.arrays:
                return self.arrays[name].size
            case ast.IfExp(test, then, otherwise):
                holds = self.condition(test, path)
                return if_else(
                    holds,
                    self.number(then, path.under(holds)),
                    self.number(otherwise, path.under(negate(holds))),
                )
        raise _unsupported(node)

    def condition(self, node: ast.expr, path: _Path) -> bool:
        match node:
            case ast.Compare(left, [op], [right]) if type(op) in _COMPARISONS:
                compare: Callable[[Any, Any], bool] = _COMPARISONS[type(op)]
                return compare(self.number(left, path), self.number(right, path))
            case ast.BoolOp(op, operands):
                # An operand is evaluated only if those before it have not settled the matter.
                undecided, is_and = True, isinstance(op, ast.And)
                for operand in operands:
                    holds = self.condition(operand, path.under(undecided))
                    undecided = all_of(undecided, holds if is_and else negate(holds))
                return undecided if is_and else negate(undecided)
        raise _unsupported(node)


def _unsupported(node: ast.stmt | ast.expr) -> UnsupportedCodeError:
    code = ast.unparse(node).splitlines()[0]
    return UnsupportedCodeError(f"line {node.lineno}: `{code}` is outside the proved language")


def _overlaid(array: Row[int], where: Callable[[int], bool], new: Callable[[int], int]) -> Row[int]:
    return tabulate(array.size, lambda at: if_else(where(at), new(at), array.at(at)))
