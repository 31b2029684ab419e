"""Executing the core language, on plain or on unknown values.

Where the arrays' sizes are known, a loop is unrolled. Where they are not, one arbitrary round is
executed, from a head at which whatever the loop changes is unknown.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from itertools import count
from typing import Any

from ...kernel.formulas import BOOL, INT, Node, variable
from ...kernel.solver import GaveUpError
from ...kernel.terms import Term, lift, term
from . import core
from .core import Values, both, choice, either, evaluator, is_same, opposite
from .runs import Edge, Head, Obligation, Run

MOST_ROUNDS = 1000  # How long a loop is followed on plain values.

Observer = Callable[[core.Loop | core.Divide, Values], None]


@dataclass(frozen=True, eq=False, slots=True)
class _Step:
    """A part of the way to a point of the program."""

    known: Any  # What obligations further on may assume.
    decided: Any  # Just the tests that were passed, which tell this way from every other.


@dataclass(eq=False, slots=True)
class _State:
    path: tuple[_Step, ...]
    values: Values

    @property
    def reached(self) -> Any:
        return both(*(step.known for step in self.path))

    def after(self, known: Any, decided: Any = True) -> "_State":
        return _State((*self.path, _Step(known, decided)), dict(self.values))


def execute(run: Run, rounds: int | None, observe: Observer = lambda *_: None) -> Values | None:
    """Fill in a run, and give the variables' last values, or None if no way leads to the end.

    Loops are unrolled unless `rounds` is None. One whose test is unknown gets that many rounds.
    """
    end = _Machine(run, rounds, observe).block(run.body, _State((), dict(run.inputs)))
    run.finished = end.reached if end else False
    return end.values if end else None


@dataclass
class _Machine:
    run: Run
    rounds: int | None
    observe: Observer
    exits: dict[core.Block, list[_State]] = field(default_factory=dict)
    changing: dict[core.Loop, dict[Node, Node]] = field(default_factory=dict)

    def block(self, body: list[core.Statement], start: _State) -> _State | None:
        state: _State | None = start
        for statement in body:
            if state is None:
                break
            state = self.statement(statement, state)
        return state

    def value(self, expression: Node, state: _State) -> Any:
        value = evaluator(expression)(state.values)
        if type(value) is Term:
            self.run.computed.append(value.node)
        return value

    def statement(self, statement: core.Statement, state: _State) -> _State | None:
        match statement:
            case core.Assign():
                state.values[statement.target] = self.value(statement.value, state)
            case core.Require():
                holds = evaluator(statement.condition)(state.values)
                return self.require(statement.description, holds, state)
            case core.If(condition, then, otherwise):
                holds = self.value(condition, state)
                if type(holds) is bool:
                    return self.block(then if holds else otherwise, state)
                branches = (holds, then), (opposite(holds), otherwise)
                return _merged([self.block(body, state.after(on, on)) for on, body in branches])
            case core.Block(body):
                self.exits[statement] = []
                end = self.block(body, state)
                return _merged([*self.exits.pop(statement), end])
            case core.Exit(block):
                self.exits[block].append(state)
                return None
            case core.Store(array, index, value):
                entry = self.value(value, state)
                if index is None:
                    state.values[array] = lambda _: entry
                else:
                    at, old = self.value(index, state), state.values[array]
                    state.values[array] = _array(lambda i: choice(i == at, entry, old(i)))
            case core.Divide():
                return self.divide(statement, state)
            case core.Loop():
                (self.from_head if self.rounds is None else self.unroll)(statement, state)
                return None
        return state

    def require(self, description: str, holds: Any, state: _State) -> _State | None:
        if holds is not True:
            self.run.checks.append(Obligation(description, either(opposite(state.reached), holds)))
        return None if holds is False else state

    def divide(self, statement: core.Divide, state: _State) -> _State:
        dividend, divisor = (self.value(x, state) for x in (statement.dividend, statement.divisor))
        if Term not in (type(dividend), type(divisor)):
            state.values[statement.target] = dividend // divisor
            self.observe(statement, state.values)
            return state
        self.run.quotients[statement] = unknown = variable(object(), INT)
        self.run.unknowns.append(unknown)
        remainder = dividend - divisor * term(unknown)
        state = state.after(either(divisor <= 0, both(0 <= remainder, remainder < divisor)))
        state.values[statement.target] = term(unknown)
        return state

    def unroll(self, loop: core.Loop, start: _State) -> None:
        state: _State | None = start
        rounds_left, seen = self.rounds or 0, dict(start.values)
        for done in count(1):
            if state is None:
                return
            self.observe(loop, state.values)
            known = state.path
            state = self.block(loop.body, state)
            if state is None:
                return
            rounds_left -= state.path != known
            # On plain values, only a state that comes back shows that a loop is endless.
            is_back = done > 32 and all(
                is_same(state.values[name], value) for name, value in seen.items()
            )
            if is_back or rounds_left < 0:
                state = self.require(f"{loop.place}: the loop ends", False, state)
            elif done == MOST_ROUNDS:
                raise GaveUpError(f"{loop.place}: the loop runs for over {MOST_ROUNDS} rounds")
            elif done.bit_count() == 1:
                seen = dict(state.values)

    def from_head(self, loop: core.Loop, entry: _State) -> None:
        """Make more and more variables unknown, until a round leaves all the others as they are."""
        run, changing = self.run, self.changing.setdefault(loop, {})
        records: list[list[Any]] = [run.checks, run.heads, run.unknowns, run.computed]
        records += self.exits.values()
        lengths = [len(record) for record in records]
        earlier, place, first_step = frozenset(run.unknowns), len(run.heads), len(run.computed)
        holds = variable(object(), BOOL)
        while True:
            unknowns = {name: changing[name] for name in entry.values if name in changing}
            run.unknowns += unknowns.values()
            values = entry.values | {name: term(unknown) for name, unknown in unknowns.items()}
            end = self.block(loop.body, _State(entry.path, values).after(term(holds)))
            changed = [
                name
                for name, value in values.items()
                if end and name not in unknowns and not is_same(end.values[name], value)
            ]
            if not changed:
                break
            changing |= {name: variable(object(), name.sort) for name in changed}
            for record, length in zip(records, lengths, strict=True):
                del record[length:]

        def edge(state: _State | None) -> Edge:
            if state is None:
                return Edge(lift(False), {unknown: unknown for unknown in unknowns.values()})
            held = {unknown: lift(state.values[name]) for name, unknown in unknowns.items()}
            return Edge(lift(state.reached), held)

        steps = range(first_step, len(run.computed))
        head = Head(loop, holds, unknowns, values, edge(entry), edge(end), earlier, steps)
        run.heads.insert(place, head)


def _merged(states: list[_State | None]) -> _State | None:
    """One state for several ways to the same point, of which at most one is taken."""
    reached = [state for state in states if state]
    return reduce(_joined, reversed(reached)) if reached else None


def _joined(other: _State, one: _State) -> _State:
    shared = sum(a is b for a, b in zip(one.path, other.path, strict=False))
    path, ways = one.path[:shared], (one.path[shared:], other.path[shared:])
    known = [both(*(step.known for step in way)) for way in ways]
    decided = [both(*(step.decided for step in way)) for way in ways]
    if not is_same(known[0], opposite(known[1])):
        path += (_Step(either(*known), either(*decided)),)

    def chosen(name: Node, mine: Any, theirs: Any) -> Any:
        if name.sort in (INT, BOOL) or is_same(mine, theirs):
            return choice(decided[0], mine, theirs)
        return _array(lambda index: choice(decided[0], mine(index), theirs(index)))

    values = one.values.items()
    return _State(path, {n: chosen(n, v, other.values[n]) for n, v in values if n in other.values})


def _array(entry: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """Each entry is worked out once, since both sides of a choice rest on the same older array."""
    entries: dict[object, Any] = {}

    def at(index: Any) -> Any:
        key = index.node if type(index) is Term else index
        if key not in entries:
            entries[key] = entry(index)
        return entries[key]

    return at
