"""Comparing sums over cuts, segments, pairs of segments and tokens, in one sweep of the sentence.

Each sum has a share that lies before a position. The samples tell which shares keep in step, and
induction on the position shows that they do.
"""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import reduce
from itertools import islice, product
from operator import getitem
from typing import Any

from ...kernel.formulas import INT, Node, make, variable, variables
from ...kernel.theorems import NotProvedError
from ...tactics.automatic.induction import of_sum
from ...tactics.automatic.linear import ONE, coefficients
from ...tactics.facts import Fact
from ...tactics.patterns import is_operation, replaced, with_parts
from .forms import (
    ZERO,
    built,
    every,
    greater,
    implying,
    is_below,
    lesser,
    minus,
    numbers_in,
    plus,
    put,
    up_to,
)
from .scopes import Scope
from .simplifying import Simplifier
from .stretches import solved, threshold

MOST_CHOICES, MOST_ADDED, MOST_TRIED = 1000, 200_000, 2
_INDEX = variable("#index", INT)


def is_a_sum(scope: Scope, node: Node) -> bool:
    return node.operator == "fold" and scope.rows.is_word(node) and bool(of_sum(node, _INDEX))


def swept(simplifier: Simplifier, comparison: Node) -> Fact:
    """Show that one number equals another, or is at most that."""
    scope, sign = simplifier.scope, comparison.operator
    sums = [each for each in numbers_in(comparison) if is_a_sum(scope, each)]
    for steps, now in islice(_balances(scope, simplifier.lists.tokens, comparison), MOST_TRIED):
        inner = scope.under(steps)
        at = inner.position
        then, begun, ended = (replaced(now, at, e) for e in (make("+", at, ONE), ZERO, steps))
        loops = (each for each in scope.rows.inside(now) if is_a_sum(scope, each))
        partial = [*sums, *(each for each in loops if at in variables(each.arguments[0]))]
        with suppress(NotProvedError):
            kept = inner.prove("sweep on", make(sign, then, now), swept=partial)
            grown = scope.induct("sweep on", make(sign, now, begun), steps, [kept])
            (end, start), facts = simplifier.all([ended, begun])
            over = scope.show("the sweep is over", make(sign, end, start), grown, facts)
            return scope.prove("the ends agree", comparison, over, swept=partial)
    raise NotProvedError("since the sums do not keep in step")


def swept_extremes(scope: Scope, tokens: Node, pair: tuple[Node, Node]) -> Fact:
    """Show that two minima have entries together, and are then equal."""
    steps = plus(tokens, 1)
    inner, anywhere = scope.under(steps), scope.between(ZERO, steps)
    at = inner.position

    def are_equal(ends: Iterable[Node]) -> Node:
        parts = [make("minimum", end, *e.arguments[1:]) for end, e in zip(ends, pair, strict=True)]
        one, other = (make("<", make("first", *e.arguments[:2]), e.arguments[0]) for e in parts)
        return every(make("=", one, other), implying(one, make("=", *parts)))

    def are_whole(ends: Iterable[Node]) -> Node:
        sizes = zip(ends, (each.arguments[0] for each in pair), strict=True)
        return every(*(make("=", replaced(end, at, steps), size) for end, size in sizes))

    shares = Shares(anywhere, tokens, at)
    bodies = ([make("apply", body, _INDEX) for body in each.arguments[1:]] for each in pair)
    choices = [shares.ends(each.arguments[0], *b) for each, b in zip(pair, bodies, strict=True)]
    fitting = (
        e for e in product(*choices) if scope.seems(are_whole(e)) and anywhere.seems(are_equal(e))
    )
    for ends in islice(fitting, MOST_TRIED + 1):
        now, why = are_equal(ends), "sweep on"
        with suppress(NotProvedError):
            then = replaced(now, at, make("+", at, ONE))
            kept = inner.prove(why, implying(now, then), swept=pair)
            grown = scope.induct(why, now, steps, [kept, scope.prove(why, replaced(now, at, ZERO))])
            whole = are_equal(each.arguments[0] for each in pair)
            return scope.show("the sweep is over", whole, grown, scope.prove(why, are_whole(ends)))
    raise NotProvedError("since the extremes do not keep in step")


def _balances(scope: Scope, tokens: Node, comparison: Node) -> Iterator[tuple[Node, Node]]:
    """A number of steps, and the gap between the two sides at each, which seems never to grow."""
    gap, sign = make("-", *comparison.arguments), comparison.operator
    # The ends of the sentence are cuts of a special kind, so a sweep may have to leave them out.
    for first, steps in (0, plus(tokens, 1)), (1, plus(tokens, -1)):
        inner = scope.under(steps)
        at = inner.position
        shares = Shares(scope.between(ZERO, steps), tokens, plus(at, first))
        movers = [e for e in numbers_in(gap) if is_a_sum(scope, e) or e in shares.sizes]
        choices = [shares.of(each) for each in movers]
        orders: Iterable[tuple[int, ...]] = product(*(range(len(each)) for each in choices))
        if sign == "=" and {*(weights := coefficients(gap))} <= {*movers, ONE}:
            gains = [
                [weights.get(m, 0) * _gain(inner, e) for e in c]
                for m, c in zip(movers, choices, strict=True)
            ]
            orders = (e for e in islice(orders, MOST_ADDED) if not sum(map(getitem, gains, e)))
        for order in sorted(islice(orders, MOST_CHOICES), key=sum):
            now = with_parts(gap, dict(zip(movers, map(getitem, choices, order), strict=True)))
            then, begun, ended = (replaced(now, at, e) for e in (make("+", at, ONE), ZERO, steps))
            rest = make("+", minus(gap, ended), begun)
            if inner.seems(make(sign, then, now)) and scope.seems(make(sign, rest, ZERO)):
                yield steps, now


def _gain(scope: Scope, share: Node) -> Any:
    """What a step adds to a share in all the samples, as one number."""
    later = replaced(share, scope.position, make("+", scope.position, ONE))
    return sum(gain * n**3 for n, gain in enumerate(scope.values(make("-", later, share)), 1))


class Shares:
    """The parts of a number that may be said to lie before a `place`."""

    def __init__(self, scope: Scope, tokens: Node, place: Node) -> None:
        self.scope, self.rows, self.place = scope, scope.rows, place
        self.sizes = {tokens: [place, plus(place, -1)]}
        self.sizes[tokens] = [self._held(each, tokens) for each in self.sizes[tokens]]
        for row in self.rows.inputs:
            self.sizes[row.size] = [row.rank(plus(place, -1)), row.rank(place)]

    def of(self, number: Node, depth: int = 0) -> list[Node]:
        found = (
            [*self.sizes[number], number] if number in self.sizes else self._of_sum(number, depth)
        )
        distinct: dict[object, Node] = {}
        for each in found:
            distinct.setdefault(self.scope.values(each), each)
        return [*distinct.values()]

    def _held(self, index: Node, size: Node) -> Node:
        return self.scope.guessed(greater(lesser(index, size), ZERO))

    def _before(self, key: Node, size: Node) -> Node | None:
        """How many terms have their key before the place."""
        test = solved(self.rows, key, plus(self.place, -1), _INDEX)
        found = test and threshold(test, _INDEX)
        return self._held(found[0], size) if found and found[1] else None

    def _looks(self, *bodies: Node) -> tuple[list[Node], list[Node]]:
        """The entries that move with the index, and the numbers whose ranks do."""
        inside = [each for each in self.rows.inside(*bodies) if _INDEX in variables(each)]
        ranked = [found[1] for found in map(self.rows.as_rank, inside) if found]
        return [each for each in inside if self.rows.as_entry(each)], ranked

    def ends(self, size: Node, *bodies: Node) -> list[Node]:
        """How many of a word's positions may be said to lie before the place."""
        entries, ranked = self._looks(*bodies)
        near = [*(plus(each, -1) for each in [*entries, _INDEX]), plus(_INDEX, 1)]
        found = (self._before(key, size) for key in [_INDEX, *entries, *ranked, *near])
        return [*dict.fromkeys(filter(None, found))]

    def _of_sum(self, loop: Node, depth: int) -> Iterator[Node]:
        size, series = loop.arguments[0], of_sum(loop, _INDEX)
        assert series
        entries, ranked = self._looks(series.term)
        yield from (up_to(loop, end) for end in self.ends(size, series.term))
        for end in entries:
            start = put(end, {_INDEX: plus(_INDEX, -1)})
            if start in entries and (passed := self._before(plus(end, -1), size)):
                here = {_INDEX: passed}
                is_open = every(built("<", passed, size), built("<", put(start, here), self.place))
                for part in self._parts(put(series.term, here), is_open, depth):
                    begun = built("ite", self.scope.guessed(is_open), part, ZERO)
                    yield make("+", up_to(loop, passed), begun)
        if _INDEX in ranked and not depth:
            yield from self._ahead(loop, series.term)

    def _ahead(self, loop: Node, added: Node) -> Iterator[Node]:
        """A sum over tokens, taken on to the end of a stretch in which its terms are equal."""
        place, rows, size = self.place, self.rows.inputs, loop.arguments[0]
        for cutting in [*([row] for row in rows), rows]:
            end = reduce(lesser, (row.at(row.rank(place)) for row in cutting))
            is_open = every(
                is_below(place, size),
                *(built("<", row.at(plus(row.rank(place), -1)), place) for row in cutting),
            )
            rest = make("*", minus(end, place), put(added, {_INDEX: place}))
            yield make("+", up_to(loop, self._held(place, size)), make("ite", is_open, rest, ZERO))

    def _parts(self, added: Node, is_open: Node, depth: int) -> Iterator[Node]:
        """Those of the term for the segment that the place lies in."""

        def entries(is_late: bool) -> dict[Node, Node]:
            found = (each for each in self.rows.inside(added) if self.rows.as_entry(each))
            wrong = {
                e: built("<", *((e, self.place) if is_late else (self.place, e))) for e in found
            }
            sure = (e for e in wrong if not any(self.scope.values(every(is_open, wrong[e]))))
            return dict.fromkeys(sure, self.place)

        inner = [each for each in numbers_in(added) if is_a_sum(self.scope, each)]
        if inner and not depth:
            for chosen in islice(product(*(self.of(each, 1) for each in inner)), 30):
                yield with_parts(added, dict(zip(inner, chosen, strict=True)))
        ends, starts = entries(True), entries(False)
        for change in _in_amounts, put:
            yield change(added, ends)
            yield make("-", added, change(added, starts))
        yield put(added, {e: put(e, ends) for e in self.rows.inside(added) if self.rows.as_rank(e)})


def _in_amounts(node: Node, others: dict[Node, Node]) -> Node:
    """Like `put`, but every test stays as it is."""
    if node in others or not is_operation(node) or node.sort == "Bool" or not node.arguments:
        return others.get(node, node)
    return built(node.operator, *(_in_amounts(each, others) for each in node.arguments))
