"""The state of a translation: the way that led here, the variables, and what has been required.

Both sides of a test are run, one after the other. Changes to variables are undone in between, and
then each variable gets a choice between its two values.
"""

import ast
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, partial, reduce
from math import inf
from typing import Any, NamedTuple, NoReturn

from roughcut_spec.definitions import is_plain
from roughcut_spec.vocabulary.requirements import noting

from ..kernel.formulas import Node
from ..kernel.terms import Term
from .linear import sum_of
from .logic import Value, both, either, is_same, opposite
from .runs import Run
from .values import EndOfPathError, Marker, NoValueError, Opaque, Union, choice

CAVEATS = NO_LABEL_IS_NONE, TOKENS_FIT = "for labels that are not None", "of fewer than 2^60 tokens"

_UNBORN = Marker("what a cell holds on a way that did not make it")
_UNSURE = TypeError, AttributeError, UnboundLocalError, Exception  # The last may be any.


class RefusalError(Exception):
    """The code has no meaning here. The message says what to write, unless that is said already."""


class EffectError(Exception):
    """What was to become a formula of one position changes something, or needs an invariant."""


class Site(NamedTuple):
    file: str
    node: ast.AST

    @property
    def place(self) -> str:
        return f"{self.file}line {getattr(self.node, 'lineno', 0)}"

    def __str__(self) -> str:
        return f"{self.place}: `{_quoted(self.node)}`"


@cache
def _quoted(node: ast.AST) -> str:
    return ast.unparse(node).splitlines()[0][:70]


@dataclass(frozen=True)
class Reading:
    """Choices between ways to model the same code. Each is sound, and suits another prover."""

    summarises: bool = True  # Whether loops become terms where they can.
    chains: bool = True  # And even if one variable of a loop depends on another.
    expands: frozenset[Any] = frozenset()  # Functions whose loops are not summarised in any case.
    wraps: bool = (
        False  # Whether any index may count from the end. Else none may, unless written so.
    )
    rounds: int | None = None  # If given, loops are unrolled, as far as this where tests are open.
    stand_ins: "tuple[StandIn, ...]" = ()


@dataclass(frozen=True)
class StandIn:
    """A guess that a helper returns what a simpler function of its first argument does."""

    helper: Any
    simpler: Any
    reading: Reading  # In which the two are compared.


@dataclass(eq=False, slots=True)
class Step:
    """A part of the way to a point of the program."""

    decided: Any  # The tests that were passed, which tell this way from every other.
    known: Any  # Those, and the invariants of the loops on the way.


@dataclass(eq=False, slots=True)
class Requirement:
    path: tuple[Step, ...]
    condition: Any
    site: Site
    what: str
    is_error: bool  # Python raises an error if it fails. Otherwise the model would be wrong.
    is_strict: bool  # It is part of what is claimed.

    def after(self, way: tuple[Step, ...]) -> "Requirement":
        rest = self.condition, self.site, self.what, self.is_error, self.is_strict
        return Requirement(way + self.path, *rest)


@dataclass(eq=False, slots=True)
class Cell:
    """A variable, or the contents of something that can change."""

    born: int
    value: Value = _UNBORN


@dataclass(eq=False, slots=True)
class Block:
    """What `return`, `break`, `continue` or an error leaves."""

    born: int
    trail: int


@dataclass(eq=False, slots=True)
class Outcome:
    path: tuple[Step, ...]
    changes: dict[Cell, Value]
    value: Value


@dataclass(eq=False)
class Machine:
    reading: Reading
    call: Callable[..., Value]
    load: Callable[[Any], Value]
    unload: Callable[[Value], Any]
    site: Site
    home: str = ""  # The file that messages need not name.
    takes_terms: bool = False  # Whether it serves a written proof, whose values are not trusted.
    models: dict[Any, Callable[..., Value]] = field(default_factory=dict)  # Beside Python's own.
    recursions: tuple[tuple[ast.AST, Callable[..., Value]], ...] = ()
    general_loops: set[Hashable] = field(default_factory=set)  # Those that have no summary.
    run: Run = field(default_factory=Run)
    path: tuple[Step, ...] = ()
    outer_path: tuple[Step, ...] = ()  # What leads to a definition that is read for any caller.
    requirements: list[Requirement] = field(default_factory=list)
    refusals: list[str] = field(default_factory=list)
    premises: list[tuple[Site, Any]] = field(default_factory=list)  # Which should be able to hold.
    exits: list[tuple[Block, Outcome]] = field(default_factory=list)
    trail: list[tuple[Cell, Value]] = field(default_factory=list)
    marked: list[Cell] = field(default_factory=list)  # Those whose flags were set, in order.
    bounds: dict[Node, int] = field(default_factory=dict)  # The least values of some formulas.
    held: list[Any] = field(default_factory=list)  # The lengths of inputs, which fit in memory.
    tokens: Sequence[Any] = ()  # The length of each sentence among the inputs.
    loaded: dict[int, tuple[object, Value]] = field(default_factory=dict)
    definitions: dict[Hashable, tuple[Value, list[Requirement]]] = field(default_factory=dict)
    cached: dict[Any, set[Any]] = field(default_factory=dict)  # The types of each cache's keys.
    handlers: tuple[tuple[tuple[type, ...], Block], ...] = ()
    calls: tuple[Any, ...] = ()  # The scopes of the functions under way.
    names: dict[str, Value] = field(default_factory=dict)  # For the innermost loop's head.
    watched: list[tuple[Cell, Value]] | None = None
    being_made: tuple[Cell, ...] = ()
    clock: int = 0
    loop_depth: int = 0  # How many loops are being read for one arbitrary round.
    barrier: int = 0  # Nothing born before this may change.
    allows_loops: bool = True
    is_strict: bool = False
    is_exact: bool = True  # No float has been taken for a ratio.
    is_costly: bool = False
    caveats: set[str] = field(default_factory=set)  # What the scope must say of the inputs.
    inputs_fit: Any = False  # Where this holds, the code is numba's, and must keep to 64 bits.

    @contextmanager
    def setting(self, **settings: Any) -> Iterator[None]:
        before = {name: getattr(self, name) for name in settings}
        vars(self).update(settings)
        try:
            yield
        finally:
            vars(self).update(before)

    def within(self, compute: Callable[..., Any], *arguments: Any) -> Any:
        """Compute as a part of this translation, even once it is over."""
        tokens = CURRENT.set(self), is_plain.set(False)
        try:
            with noting(self):
                return compute(*arguments)
        finally:
            CURRENT.reset(tokens[0])
            is_plain.reset(tokens[1])

    def tick(self) -> int:
        self.clock += 1
        return self.clock

    def cell(self, value: Value) -> Cell:
        self.trail.append((made := Cell(self.tick(), value), _UNBORN))
        return made

    def read(self, cell: Cell) -> Value:
        if self.watched is not None:
            self.watched.append((cell, cell.value))
        return cell.value

    def write(self, cell: Cell, value: Value) -> None:
        if cell.born < self.barrier:
            raise EffectError("it has a side effect inside a quantifier or a sum; write a loop")
        self.trail.append((cell, cell.value))
        cell.value = value

    def undo(self, length: int) -> None:
        while len(self.trail) > length:
            cell, value = self.trail.pop()
            cell.value = value

    def outcome(self, since: int, value: Value) -> Outcome:
        return Outcome(self.path, {cell: cell.value for cell, _ in self.trail[since:]}, value)

    def checkpoint(self) -> Callable[[], None]:
        """A function that takes back all that happens from now on."""
        run, path, trail = self.run, self.path, len(self.trail)
        records: list[list[Any]] = [self.requirements, self.refusals, self.premises, self.exits]
        records += run.heads, run.unknowns, run.computed
        lengths = [len(record) for record in records]

        def restore() -> None:
            self.undo(trail)
            self.path = path
            for record, length in zip(records, lengths, strict=True):
                del record[length:]

        return restore

    @property
    def decided(self) -> Any:
        return both(*(step.decided for step in self.path))

    @property
    def known(self) -> Any:
        return both(*(step.known for step in self.path))

    def cases(self, options: Iterable[tuple[Any, Callable[[], Value]]]) -> Value:
        """Run whichever option's condition holds. Exactly one must."""
        path, trail, exits, outcomes = self.path, len(self.trail), len(self.exits), []
        for condition, compute in options:
            if condition is True:
                return compute()
            if condition is not False:
                self.path = (*path, Step(condition, condition))
                try:
                    outcomes.append(self.outcome(trail, compute()))
                except EndOfPathError as end:
                    self._account_for(end)
                finally:
                    self.undo(trail)
                    self.path = path
        return self._resume(outcomes, is_whole=len(self.exits) == exits)

    def branch(self, condition: Any, then: Callable[[], Value], otherwise: Any = None) -> Value:
        if type(condition) is bool:
            return then() if condition else otherwise and otherwise()
        return self.cases([(condition, then), (opposite(condition), otherwise or (lambda: None))])

    def block(self, body: Callable[[Block], Value], scope: Any = None) -> Value:
        """Run the body, and join its end with each way out of it. `scope` ends with it."""
        path, block, first = self.path, Block(self.tick(), len(self.trail)), len(self.exits)
        try:
            value = body(block)
            if len(self.exits) == first:
                return value
            ends = [self.outcome(block.trail, value)]
        except EndOfPathError as end:
            self._account_for(end)
            ends = []
        own = [outcome for left, outcome in self.exits[first:] if left is block]
        self.exits[first:] = [pair for pair in self.exits[first:] if pair[0] is not block]
        for outcome in [*own, *ends] if scope and not scope.is_captured else ():
            for cell in scope.cells.values():
                outcome.changes.pop(cell, None)
        self.undo(block.trail)
        self.path = path
        return self._resume([*own, *ends], is_whole=len(self.exits) == first)

    def _account_for(self, end: EndOfPathError) -> None:
        if type(end) is NoValueError:
            with suppress(EndOfPathError):
                self.fail("has an entry to take")

    @contextmanager
    def to_its_end(self) -> Iterator[None]:
        try:
            yield
        except EndOfPathError as end:
            self._account_for(end)

    def leave(self, block: Block, value: Value = None) -> NoReturn:
        if block.born < self.barrier:
            raise EffectError("it leaves a quantifier or a sum early; write a loop")
        self.exits.append((block, self.outcome(block.trail, value)))
        raise EndOfPathError

    def _resume(self, outcomes: list[Outcome], *, is_whole: bool) -> Value:
        """If the outcomes are the whole of what can happen, their tests say nothing any more."""
        if not outcomes:
            raise EndOfPathError
        joined = reduce(_joined, reversed(outcomes))
        for cell, value in joined.changes.items():
            self.write(cell, value)
        steps = joined.path[len(self.path) :]
        if is_whole:
            has_loops = not all(is_same(step.known, step.decided) for step in steps)
            steps = tuple(Step(True, step.known) for step in steps if has_loops)
        self.path += steps
        return joined.value

    def only_if(self, condition: Any, compute: Callable[..., Value], *arguments: Any) -> Value:
        """Compute what Python skips unless the condition holds, and what has no effects."""
        trail, before = len(self.trail), (self.barrier, self.allows_loops, self.path)
        self.barrier, self.allows_loops = self.tick(), False
        self.path += () if condition is True else (Step(condition, condition),)
        try:
            value = compute(*arguments)
        except EndOfPathError:
            raise EffectError("it raises an error on every entry that it reaches") from None
        finally:
            self.barrier, self.allows_loops, self.path = before
        del self.trail[trail:]
        return value

    def purely(self, compute: Callable[..., Value], *arguments: Any) -> Value:
        return self.only_if(True, compute, *arguments)

    def sealed(self, compute: Callable[[], Value]) -> Value:
        """Compute something that may change nothing outside it."""
        with self.setting(barrier=self.tick()):
            return compute()

    def unasked(self, compute: Callable[..., Value], *arguments: Any) -> Value:
        """Compute what Python may skip, repeat or put off: so it may change and raise nothing."""
        with self.setting(barrier=self.tick(), is_strict=True, handlers=()):
            return compute(*arguments)

    def attempt(self, as_term: Callable[[], Value], by_loop: Callable[[], Value]) -> Value:
        restore = self.checkpoint()
        try:
            return as_term()
        except EffectError:
            restore()
        return by_loop()

    def require(self, condition: Any, what: str, error: type | None = None) -> None:
        """Python raises the error unless the condition holds. With none, the model needs it."""
        if condition is True or any(is_same(condition, step.decided) for step in self.path):
            return
        # Our library takes fewer types than Python's, and an iterator may swallow or change a stop.
        # Which error an unbound name raises depends on how it was compiled.
        is_unsure = self.handlers or any(scope.file is None for scope in self.calls)
        if error is StopIteration or (error in _UNSURE and is_unsure):
            error = None
        for caught, block in reversed(self.handlers):
            if error and issubclass(error, caught):
                self.branch(opposite(condition), partial(self.leave, block, error))
                return
        self.requirements.append(
            Requirement(self.path, condition, self.site, what, bool(error), self.is_strict)
        )
        if condition is False:
            raise EndOfPathError

    def require_a_length(self, fits: Any, what: str) -> None:
        """Python's lengths end at 2**63, so a list of the tokens needs a limit on their number."""
        if type(fits) is Term and (vast := [n >= 2**60 for n in self.tokens if type(n) is Term]):
            self.caveats.add(TOKENS_FIT)
            fits = either(fits, *vast)
        self.require(fits, what, OverflowError)

    def fail(self, what: str, error: type | None = None) -> NoReturn:
        self.require(False, what, error)
        raise EndOfPathError

    def note_refusal(self, advice: str) -> None:
        if advice or not self.refusals:
            self.refusals.append(
                f"{self.site}: {advice or 'it rests on something that is not modelled'}"
            )

    def note(self, condition: Any) -> None:
        """What the vocabulary requires. It does not say which error, so none can be caught."""
        self.require(condition, "has a value", None if self.handlers else ValueError)

    def over(self, value: Value, compute: Callable[[Value], Value]) -> Value:
        """Compute with each option of a union. One that cannot be modelled must not occur."""
        if type(value) is not Union:
            return compute(value)
        refusals: list[RefusalError] = []

        def with_option(option: Value) -> Value:
            restore = self.checkpoint()
            try:
                return compute(option)
            except RefusalError as refusal:
                restore()  # Ways that have already left a call have no end to go to any more.
                refusals.append(refusal)
                self.fail(f"can be modelled ({refusal})")

        ruled_out = {opposite(s.decided).node for s in self.path if type(s.decided) is Term}
        possible = [pair for pair in value.options if pair[0].node not in ruled_out]
        try:
            return self.cases(
                (guard, lambda o=option: with_option(o)) for guard, option in possible
            )
        except EndOfPathError:
            if refusals:
                raise refusals[0] from None
            raise

    def least(self, number: Any) -> float:
        """A lower bound that follows from the form of an integer."""
        if type(number) is not Term:
            return number  # type: ignore[no-any-return]
        summed = sum_of(number.node)
        parts = (times * self._least(atom) if times > 0 else -inf for atom, times in summed.form)
        return max(self.bounds.get(number.node, -inf), summed.constant + sum(parts))

    def _least(self, atom: Node) -> float:
        match atom:
            case _ if atom in self.bounds:
                return self.bounds[atom]
            case Node("first"):
                return 0
            case Node("ite", _, (Node("<=", _, sides), *picked)) if sides == (*picked[::-1],):
                return max(self.least(Term(side)) for side in sides)
        return -inf

    def at_least(self, number: Any, bound: int) -> Any:
        """Remember what holds of a number wherever the code has it."""
        if type(number) is Term:
            self.bounds[number.node] = max(bound, self.bounds.get(number.node, bound))
        return number


def _joined(other: Outcome, one: Outcome) -> Outcome:
    """One outcome for two ways to the same point, of which at most one is taken."""
    shared = sum(a is b for a, b in zip(one.path, other.path, strict=False))
    ways = one.path[shared:], other.path[shared:]
    decided = [both(*(step.decided for step in way)) for way in ways]
    step = Step(either(*decided), either(*(both(*(step.known for step in way)) for way in ways)))
    changes = {}
    for cell in one.changes | other.changes:
        mine, theirs = (each.changes.get(cell, cell.value) for each in (one, other))
        if mine is _UNBORN or theirs is _UNBORN:
            changes[cell] = theirs if mine is _UNBORN else mine
        else:
            changes[cell] = choice(decided[0], mine, theirs)
    path = one.path[:shared] + (step,) * (step.known is not True)
    return Outcome(path, changes, choice(decided[0], one.value, other.value))


CURRENT: ContextVar[Machine] = ContextVar("machine")
machine = CURRENT.get


def refuse(advice: str, *values: Value) -> NoReturn:
    """If one of the values could not be looked at, that is the better reason."""
    raise RefusalError(next((each.advice for each in values if type(each) is Opaque), advice))
