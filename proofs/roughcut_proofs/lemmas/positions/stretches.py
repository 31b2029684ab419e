"""Guessing closed forms. Where rows rise, a test on the position changes at a rank or an entry.

So the positions fall into a few stretches, in each of which all the tests come out alike.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import reduce
from itertools import product

from ...kernel.formulas import INT, Node, constant, make, variables
from ...tactics.patterns import conjuncts
from ...translator.linear import Sum, sum_of
from .forms import (
    FALSE,
    TRUE,
    ZERO,
    built,
    every,
    greater,
    is_below,
    lesser,
    minus,
    numbers_in,
    plus,
    put,
    some,
)
from .rows import Rows
from .scopes import Scope

MOST_STRETCHES, MOST_SHIFTED = 16, 8


class NoClosedFormError(Exception):
    pass


@dataclass(frozen=True)
class Stretch:
    """The positions from all the `starts` to before all the `ends`, if the `guards` hold."""

    bodies: tuple[Node, ...]
    starts: tuple[Node, ...]
    ends: tuple[Node, ...]
    guards: tuple[Node, ...] = ()

    @property
    def start(self) -> Node:
        return reduce(greater, self.starts)

    @property
    def end(self) -> Node:
        return reduce(lesser, self.ends)

    @property
    def is_there(self) -> Node:
        return every(*self.guards, *(built("<", *pair) for pair in product(self.starts, self.ends)))


def solved(rows: Rows, number: Node, bound: Node, at: Node) -> Node | None:
    """`number <= bound`, with the position compared only to what does not depend on it."""
    gap = sum_of(number).plus(sum_of(bound), -1)
    moving = [(atom, times) for atom, times in gap.form if at in variables(atom)]
    if len(moving) != 1:
        return None
    ((atom, times),) = moving
    rest = gap.plus(sum_of(atom), -times).node
    most = built("div", minus(ZERO, rest) if times > 0 else plus(rest, -1), constant(abs(times)))
    found: Node | None = None
    if atom is at:
        found = built("<=", at, most)
    elif entry := rows.as_entry(atom):
        found = solved(rows, entry[1], plus(entry[0].rank(most), -1), at)
    elif (rank := rows.as_rank(atom)) and (
        below := solved(rows, rank[1], plus(rank[0].at(most), -1), at)
    ):
        found = every(built("<=", ZERO, most), some(built("<=", rank[0].size, most), below))
    return found if times > 0 or found is None else built("not", found)


def threshold(test: Node, at: Node) -> tuple[Node, bool] | None:
    """For a comparison of the position itself: where it changes, and whether it holds before."""
    if test.operator == "not":
        found = threshold(test.arguments[0], at)
        return found and (found[0], not found[1])
    gap = sum_of(make("-", *test.arguments)) if test.operator == "<=" else Sum(())
    sign = dict(gap.form).get(at, 0)
    rest = gap.plus(sum_of(at), -sign).node
    if abs(sign) != 1 or at in variables(rest):
        return None
    return (minus(constant(1), rest), True) if sign > 0 else (rest, False)


class Stretches:
    """Those of a word in `scope`. Its first body says where a position counts."""

    def __init__(self, scope: Scope, size: Node, *bodies: Node) -> None:
        self.scope, self.rows, self.inner = scope, scope.rows, scope.under(size)
        self.at, self.size = self.inner.position, size
        self.found: list[Stretch] = []
        bodies = (self._equated(bodies[0]), *bodies[1:])
        self._split(Stretch(bodies, (ZERO,), (size,)))

    def _moves(self, node: Node) -> bool:
        return self.at in variables(node)

    def _equated(self, body: Node) -> Node:
        """Where a test has fixed an entry, the other tests may speak of that value."""
        tests = conjuncts(body)
        for test in (
            each for each in tests if each.operator == "=" and each.arguments[0].sort == INT
        ):
            gap = sum_of(make("-", *test.arguments))
            match [pair for pair in gap.form if self._moves(pair[0])]:
                case [(entry, 1 | -1 as sign)]:
                    value = {entry: sum_of(entry).plus(gap, -sign).node}
                    return every(*(each if each is test else put(each, value) for each in tests))
        return body

    def _split(self, stretch: Stretch) -> None:
        if stretch.bodies[0] in (FALSE, ZERO) or not any(self.scope.values(stretch.is_there)):
            return
        if len(self.found) > MOST_STRETCHES:
            raise NoClosedFormError

        def taking(test: Node, value: Node) -> Stretch:
            return replace(stretch, bodies=tuple(put(e, {test: value}) for e in stretch.bodies))

        nodes = [*self.rows.inside(*stretch.bodies)]
        tests = [e for e in nodes if e.operator in ("<=", "=") and e.arguments[0].sort == INT]
        for test in filter(self._moves, tests):
            if found := threshold(test, self.at):
                place, holds = self.scope.guessed(found[0]), found[1]
                early, late = (taking(test, constant(e)) for e in (holds, not holds))
                self._split(replace(early, ends=self._with(stretch.ends, place, "<=")))
                self._split(replace(late, starts=self._with(stretch.starts, place, ">=")))
                return
            if plainer := self._solved(test):
                self._split(taking(test, plainer))
                return
        choices = (e for e in nodes if e.operator in ("ite", "and") and self._moves(e))
        for guard in (
            g for e in choices for g in e.arguments[: 1 if e.operator == "ite" else None]
        ):
            if not self._moves(guard):
                guard = guard.arguments[0] if guard.operator == "not" else guard
                for value, held in (TRUE, guard), (FALSE, built("not", guard)):
                    self._split(replace(taking(guard, value), guards=(*stretch.guards, held)))
                return
        is_inside = every(
            *stretch.guards,
            is_below(minus(self.at, stretch.start), minus(stretch.end, stretch.start)),
        )
        for test in filter(self._moves, tests):
            outcomes = zip(self.inner.values(test), self.inner.values(is_inside), strict=True)
            if len(
                seen := {holds for holds, is_due in outcomes if is_due}
            ) == 1 and self._is_of_one_row(test):
                self._split(taking(test, constant(seen.pop())))
                return
        self.found.append(stretch)

    def _is_of_one_row(self, test: Node) -> bool:
        """If so, the order of that row may settle it."""
        looks = [self.rows.as_entry(each) for each in numbers_in(test)]
        return len({each and each[0] for each in looks}) == 1 and all(looks)

    def _with(self, bounds: tuple[Node, ...], new: Node, sign: str) -> tuple[Node, ...]:
        def is_tighter(one: Node, other: Node) -> bool:
            return self.scope.seems(built("<=", *((one, other) if sign == "<=" else (other, one))))

        if any(is_tighter(old, new) for old in bounds):
            return bounds
        return (*(old for old in bounds if not is_tighter(new, old)), new)

    def _solved(self, test: Node) -> Node | None:
        number, bound = test.arguments
        found = solved(self.rows, number, bound, self.at)
        if found and test.operator == "=":
            below = solved(self.rows, number, plus(bound, -1), self.at)
            return below and every(found, built("not", below))
        return found

    def _is_single(self, stretch: Stretch) -> bool:
        is_wide = built("<", plus(stretch.start, 1), stretch.end)
        return not any(self.scope.values(every(stretch.is_there, is_wide)))

    def _taken(self, stretch: Stretch, body: Node) -> Node:
        """A body that is the same all through the stretch."""
        if self._moves(body) and not self._is_single(stretch):
            raise NoClosedFormError
        return put(body, {self.at: stretch.start})

    def kept(self) -> list[tuple[Node, Node]]:
        """In order, whether each stretch has a position that counts, and its first."""
        return [(every(e.is_there, self._taken(e, e.bodies[0])), e.start) for e in self.found]

    def lowest(self) -> list[tuple[Node, Node]]:
        """The same, but with the position at which the second body is least."""
        found = []
        for stretch, (is_kept, start) in zip(self.found, self.kept(), strict=True):
            ways = {*self._directions(stretch.bodies[1])} if not self._is_single(stretch) else {1}
            if 0 in ways or len(ways) > 1:
                raise NoClosedFormError
            found.append((is_kept, plus(stretch.end, -1) if -1 in ways else start))
        return found

    def _directions(self, number: Node) -> Iterator[int]:
        for atom, times in sum_of(number).form:
            looked_up = self.rows.as_entry(atom) or self.rows.as_rank(atom)
            ways = self._directions(looked_up[1]) if looked_up else [int(atom is self.at)]
            yield from (way if times > 0 else -way for way in ways if self._moves(atom))

    def total(self, end: Node) -> Node:
        """The sum of the body, up to an end that is at most the size."""
        total = ZERO
        for whole in self.found:
            ends = (*(each for each in whole.ends if each is not self.size), end)
            stretch, (body,) = replace(whole, ends=ends), whole.bodies
            if body.sort == INT and (running := self._running(self._linear(body))):
                gain = minus(*(put(running, {self.at: e}) for e in (stretch.end, stretch.start)))
            elif self._is_single(whole):
                gain = self._taken(whole, body)
            else:
                gain = built("*", minus(stretch.end, stretch.start), self._taken(whole, body))
            total = plus(total, built("ite", stretch.is_there, gain, ZERO))
        return total

    def _linear(self, number: Node) -> Sum:
        """A rank rises by 1 just at a cut, so a choice by that test is a difference of ranks."""
        total = Sum((), sum_of(number).constant)
        for atom, times in sum_of(number).form:
            part = sum_of(atom)
            match atom:
                case Node(
                    "ite", _, (Node("<=", _, (gap, Node(value=int(bound)))), then, otherwise)
                ):
                    part_then = self._linear(then)
                    change = self._linear(otherwise).plus(part_then, -1)
                    if not change.form and {*self.inner.values(gap)} == {bound, bound + 1}:
                        part = part_then.plus(sum_of(gap).shifted(-bound), change.constant)
            total = total.plus(part, times)
        return total

    def _running(self, added: Sum) -> Node | None:
        """A formula of the position that grows by this much at each step."""
        running = Sum(())
        for _ in range(len(added.form)):
            for atom, times in (pair for pair in added.form if self._moves(pair[0])):
                steps = range(MOST_SHIFTED + 1)
                later = [put(atom, {self.at: plus(self.at, n)}) for n in steps]
                if n := next((n for n in steps[1:] if later[n] in dict(added.form)), 0):
                    added = added.plus(sum_of(atom), -times).plus(sum_of(later[n]), times)
                    running = reduce(lambda a, b: a.plus(sum_of(b), -times), later[:n], running)
                    break
        if any(self._moves(atom) for atom, _ in added.form) or added.form:
            return None
        return running.plus(sum_of(self.at), added.constant).node
