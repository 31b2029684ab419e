"""Loops: unrolled where their length is plain, as terms where they only accumulate, and else by
one arbitrary round, from a head at which whatever they change is unknown.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import count
from typing import Any

from roughcut_spec.vocabulary import first, indices, larger
from roughcut_spec.vocabulary.rows import is_inside

from ..kernel.formulas import BOOL, variables
from ..kernel.solver import GaveUpError
from ..kernel.terms import Term, lift
from .heap import NoSummaryError, Reference, Unsolved
from .logic import Value, both, either, fresh, is_same, opposite
from .machine import Block, EffectError, Outcome, Requirement, Step, machine, refuse
from .runs import Edge, Head
from .sequences import MOST_LISTED
from .summaries import Summary
from .templates import Match, State, Template, instance, owned
from .values import EndOfPathError, Entries, rebuilt

Round = Callable[[Any], Any]  # Takes the number of rounds before it.

MOST_PASSES = 16
MOST_ROUNDS = 1000  # How long a loop is followed on plain values.
_ANY_ORDER = ", whatever the order of the set"
_UNORDERED = "the order of a set is not known; only count, add or compare in it, or use `sorted`"


def loop_over(entries: Entries, body: Callable[[Value], Any]) -> None:
    state, size, is_ordered = machine(), entries.positions, entries.order.is_known

    def one_round(position: Any) -> None:
        state.branch(entries.keeps(position), lambda: (body(entries.at(position)), None)[1])

    if type(size) is int and (size <= 0 or (is_ordered and size <= MOST_LISTED)):
        for position in range(size):
            one_round(position)
        return
    loop = state.site.node
    if loop not in state.general_loops and (state.reading.summarises or not is_ordered):
        restore = state.checkpoint()
        try:
            _summarise(loop, one_round, size, is_ordered=is_ordered)
        except (NoSummaryError, EffectError) as error:
            if isinstance(error, NoSummaryError):
                if error.args[0] is not loop:
                    raise
                state.general_loops.add(loop)
            restore()
        else:
            return
    if not is_ordered:
        refuse(_UNORDERED)
    rounds = size if state.least(size) >= 0 else larger(size, 0)

    def until(end: Block) -> None:
        def tested(position: Any) -> None:
            state.run.computed += [lift(position < rounds)] * (type(position) is Term)
            state.branch(opposite(position < rounds), lambda: state.leave(end))
            one_round(position)

        repeat(tested, is_counted=True)

    state.block(until)


def loop_in_parts(
    whole: Entries, body: Callable[[Value], Any], by_parts: Callable[[], None]
) -> None:
    """A loop over each part of a set gives simpler terms, but Python would interleave the parts."""
    state = machine()
    restore, site, start = state.checkpoint(), state.site, state.tick()
    trail, exits, required = len(state.trail), len(state.exits), len(state.requirements)
    loop_over(whole, body)
    is_open = any(_ANY_ORDER in each.what for each in state.requirements[required:])
    if is_open or state.exits[exits:] or state.refusals:  # The order may matter.
        return
    changed = (cell for cell, _ in state.trail[trail:] if cell.born < start)
    unsolved = {cell: cell.value for cell in changed if type(cell.value) is Unsolved}
    restore()
    state.site = site
    by_parts()
    for cell, value in unsolved.items():
        state.write(cell, value)


def repeat(one_round: Round, *, is_counted: bool = False) -> None:
    """Rounds without end, which only an exit stops."""
    state = machine()
    if state.reading.rounds is not None:
        _unroll(one_round, state.reading.rounds, is_counted=is_counted)
    elif state.allows_loops:
        _from_head(one_round, is_counted=is_counted)
    else:
        raise EffectError("a loop that needs an invariant cannot stand inside a quantifier")
    raise EndOfPathError


def _unroll(one_round: Round, rounds_left: int, *, is_counted: bool) -> None:
    state = machine()
    site, start, trail = state.site, state.tick(), len(state.trail)
    seen: State = {}
    for done in count():
        path = state.path
        one_round(done)
        rounds_left -= state.path != path
        # On plain values, only a state that comes back shows that a loop is endless.
        is_back = done > 32 and all(is_same(cell.value, value) for cell, value in seen.items())
        if rounds_left < 0 or (is_back and not is_counted):
            with state.setting(site=site):
                state.fail("ends")
        if done == MOST_ROUNDS:
            raise GaveUpError(f"{site.place}: the loop runs for over {MOST_ROUNDS} rounds")
        if done >= 32 and done.bit_count() == 1:
            seen = {cell: cell.value for cell, _ in state.trail[trail:] if cell.born < start}


@dataclass(frozen=True)
class _Settled:
    template: Template
    position: Any
    entry: Match
    again: Match | None  # None if no round ever ends.
    names: dict[str, Value]


def _settled(one_round: Round, step_at: Callable[[Any], Step]) -> _Settled:
    """Make more and more of the state unknown, until a round from there changes nothing else.

    The machine is left at the end of that round.
    """
    state, template = machine(), Template()
    start, position = state.tick(), state.at_least(fresh(), 0)
    for _ in range(MOST_PASSES):
        restore, marks, unknowns = state.checkpoint(), len(state.marked), len(state.run.unknowns)
        trail, before = len(state.trail), {cell: cell.value for cell in template.state}
        for cell, value in template.state.items():
            state.write(cell, instance(value))
        state.run.unknowns += [*template.unknowns, position.node]
        state.path += (step_at(position),)
        names, after = _names(), None
        with (
            state.setting(names=names, loop_depth=state.loop_depth + 1, is_strict=True),
            state.to_its_end(),
        ):
            one_round(position)
            for cell, old in state.trail[trail:]:
                if cell.born < start:
                    before.setdefault(cell, old)
            changed = (
                c for c, old in before.items() if c in template.state or not is_same(c.value, old)
            )
            after = owned({cell: cell.value for cell in changed}, start)
        again = None if after is None else template.match(after)
        if (after is None or again) and all(cell.born > start for cell in state.marked[marks:]):
            entry = template.match(owned({cell: before[cell] for cell in template.state}, start))
            return _Settled(template, position, entry or refuse("simplify the loop"), again, names)
        varying = set(state.run.unknowns[unknowns:])
        restore()
        if after is not None and not again:
            template = template.widened(owned(before, start), after, varying)
    refuse("the loop's variables change type from round to round; keep each to a few types")


def _names() -> dict[str, Value]:
    cells = {
        name: cell
        for scope in machine().calls
        if not scope.is_claim
        for name, cell in scope.cells.items()
    }
    return {name: _shown(cell.value) for name, cell in cells.items()}


def _shown(value: Value) -> Value:
    return rebuilt(value.value if type(value) is Reference else value, _shown)


def _from_head(one_round: Round, *, is_counted: bool) -> None:
    state, holds = machine(), fresh(BOOL)
    run, reached, place = state.run, state.known, state.site.place
    earlier, index, first_step = frozenset(run.unknowns), len(run.heads), len(run.computed)
    found = _settled(one_round, lambda _: Step(True, holds))
    template, position = found.template, found.position.node
    unknowns = (*template.unknowns, *[position] * is_counted)
    entry = Edge(lift(reached), found.entry.values | {position: lift(0)})
    again = Edge(lift(False), {each: each for each in unknowns})
    if found.again:
        again = Edge(lift(state.known), found.again.values | {position: lift(found.position + 1)})
    names = found.names | ({"rounds": found.position} if is_counted else {})
    steps = range(first_step, len(run.computed))
    guides = steps, names, state.within, template.sizes, template.selectors
    run.heads.insert(index, Head(place, holds.node, unknowns, entry, again, earlier, *guides))


def _summarise(loop: Hashable, one_round: Round, size: Any, *, is_ordered: bool) -> None:
    state = machine()
    restore, depth, exits = state.checkpoint(), len(state.path) + 1, len(state.exits)
    start, required, refused = state.tick(), len(state.requirements), len(state.refusals)

    def inside(position: Any) -> Step:
        return Step(is_inside(position, size), is_inside(position, size))

    with state.setting(allows_loops=False):
        found = _settled(one_round, inside)
    ways_out, needs = [outcome for _, outcome in state.exits[exits:]], state.requirements[required:]
    leaves = either(*(both(*(step.decided for step in way.path[depth:])) for way in ways_out))
    refusals = state.refusals[refused:]
    restore()
    state.refusals += refusals  # The summary would lack the statements that were refused.
    forgotten = (
        {} if is_ordered else _same_in_any_order(loop, ways_out, start, found.template.state)
    )
    again = found.again or Match({each: each for each in found.template.unknowns})
    summary = Summary(loop, found.template, found.position, found.entry, again, is_ordered)
    leaves = summary.at_position(leaves)
    if not variables(lift(leaves)).isdisjoint(summary.unknowns):
        raise NoSummaryError(loop)
    stop = size if leaves is False else first(indices(size), summary.of_position(leaves))

    def go_to(rounds: Any) -> None:
        for cell, value in summary.after(rounds).items():
            state.write(cell, instance(value))

    def reached(position: Any) -> Step:
        is_reached = True if leaves is False or not is_ordered else position <= stop
        return Step(is_reached, is_reached)

    # Any round is run once more, now on the values that it really has, for what it requires.
    # Its number is a new variable, since the summary's lists would replace their own in an index.
    position = state.at_least(fresh(), 0)
    state.path += inside(position), reached(position)
    with _keeping(state.requirements, state.refusals, state.premises, restore=restore):
        go_to(position)
        with state.setting(allows_loops=False):
            one_round(position)
    for need in needs:
        holds = either(opposite(both(*(s.decided for s in need.path[depth:]))), need.condition)
        if not is_ordered and (_is_left_out(need) or variables(lift(holds)) & summary.unknowns):
            # That round met the partial results of one order only.
            state.requirements.append(replace(need, what=need.what + _ANY_ORDER))
        elif _is_left_out(need):
            way, holds = (*need.path[:depth], reached(found.position)), summary.at_position(holds)
            state.requirements.append(
                replace(need, path=way, condition=holds, is_strict=state.is_strict)
            )

    def last_round() -> None:
        required = len(state.requirements)
        go_to(stop)
        with state.setting(allows_loops=False), state.to_its_end():
            one_round(stop)
        # The rest was required of any round above.
        state.requirements[required:] = filter(_is_left_out, state.requirements[required:])
        for _, outcome in state.exits[exits:]:
            outcome.changes.update(forgotten)
        raise EndOfPathError

    state.branch(leaves is not False and stop < size, last_round, lambda: go_to(size))


def _is_left_out(need: Requirement) -> bool:
    """Whether it marks a way on which Python goes on, and the translation does not."""
    return need.condition is False and not need.is_error


@contextmanager
def _keeping(*records: list[Any], restore: Callable[[], None]) -> Iterator[None]:
    with machine().to_its_end():
        yield
    kept = [list(record) for record in records]
    restore()
    for record, entries in zip(records, kept, strict=True):
        record[:] = entries


def _same_in_any_order(
    loop: Hashable, ways_out: list[Outcome], start: int, varying: State
) -> State:
    """A loop over a set may say that it was left, but nothing of the round in which that was."""
    if len(ways_out) > 1 or any(type(way.value) not in (bool, type(None)) for way in ways_out):
        raise NoSummaryError(loop)
    changes = ways_out[0].changes if ways_out else {}
    return {
        cell: Unsolved("", loop)
        for cell, value in changes.items()
        if cell.born < start
        and (cell in varying or not (is_same(value, cell.value) or type(value) is bool))
    }
