"""Guessing what holds at the head of a loop that walks along the cuts.

Its pointers keep the cuts that they point at in some order. Any other number that it keeps is made
of those, and of the parts of the reference's sums and extremes that lie behind the pointers.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, product

from ...kernel.formulas import BOOL, INT, Node, make, variables
from ...tactics.automatic.induction import of_sum
from ...tactics.loops.linear import cases
from ...tactics.patterns import replaced
from ...translator.runs import Edge, Head
from .forms import (
    TRUE,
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
    so_far,
    some,
    up_to,
)
from .rows import VALUE, Rising, Rows
from .scopes import Scope
from .sweeps import Shares, is_a_sum

NEAR = -1, 0, 1
MOST_APART = 6  # A bound with a larger constant is likely to be an accident of the samples.


class Code:
    """How the loops use their variables."""

    def __init__(self, rows: Rows, edges: Sequence[Edge], result: Node, needs: list[Node]) -> None:
        self.result, steps = result, [pair for edge in edges for pair in edge.values.items()]
        formulas = [result, *needs, *(edge.reached for edge in edges)]
        self.live: set[Node] = set()
        while new := {name for each in formulas for name in variables(each)} - self.live:
            self.live |= new
            formulas += (value for name, value in steps if name in new)
        seen = [*rows.inside(*formulas)]
        self.names = [e for e in dict.fromkeys(name for name, _ in steps) if e in self.live]
        self.tests = [each for each in seen if each.operator == "<="]
        # The rows that each variable indexes. One that is tested has None among them.
        self.uses: dict[Node, set[Rising | None]] = defaultdict(set)
        looks = [(None, test) for test in self.tests], filter(None, map(rows.as_entry, seen))
        for row, where in (pair for each in looks for pair in each):
            for name in numbers_in(where):
                self.uses[name].add(row)
        # An inner loop has a name of its own for what it takes over.
        copies = [(name, e.form[0][0]) for name, to in steps for e in cases(to) if len(e.form) == 1]
        for one, other in copies * 3:
            if other in self.names:
                self.uses[one] = self.uses[other] = self.uses[one] | self.uses[other]


class Conjectures:
    """On the states in `scope`."""

    def __init__(self, head: Head, scope: Scope, tokens: Node, code: Code) -> None:
        self.head, self.scope, self.rows, self.tokens = head, scope, scope.rows, tokens
        self.flags = [e for e in head.unknowns if e.sort == BOOL and e in code.live]
        self.own = [e for e in head.unknowns if e.sort != BOOL and e in code.live]
        self.names = [e for e in code.names if e in head.earlier and e.sort != BOOL] + self.own
        self.tests = [*filter(self._is_at_hand, code.tests)]
        self.pointers = [each for each in self.names if each.sort == INT and code.uses[each]]
        self.pointed = [
            (r, e) for e in self.pointers for r in self.rows.inputs if r in code.uses[e]
        ]
        self.counters = [each for each in self.pointers if code.uses[each] == {None}]
        self.entries = {
            row.at(plus(name, n)): scope.guessed(is_below(plus(name, n), row.size))
            for row, name in self.pointed
            for n in NEAR
        }
        self.sizes = [tokens, *(row.size for row in self.rows.inputs)]
        self.words = [*filter(self._is_fixed, filter(self.rows.is_word, numbers_in(code.result)))]

    def _is_fixed(self, node: Node) -> bool:
        return variables(node) <= self.scope.refuter.inputs

    def _is_at_hand(self, node: Node) -> bool:
        known = self.scope.refuter.inputs | {*self.names}
        return variables(node) <= known and not any(map(self.rows.is_word, self.rows.inside(node)))

    def bounds(self) -> Iterator[Node]:
        searches = [each for each in self.words if each.operator == "first"]
        pairs = [*combinations([ZERO, *self.sizes, *self.pointers], 2), *_across(self.entries)]
        pairs += *product(self.entries, self.counters), *product(self.pointers, searches)
        gaps = [minus(*pair) for pair in pairs] + [each.arguments[0] for each in self.tests]
        starts = {e: self.head.entry.values[e] for e in self.pointers if e in self.own}
        moved = {
            e: built("not", built("=", e, at)) for e, at in starts.items() if self._is_fixed(at)
        }
        for gap in dict.fromkeys(each for each in gaps if variables(each) & {*self.own}):
            reads = filter(None, map(self.rows.as_entry, numbers_in(gap)))
            fits = every(*(is_below(index, row.size) for row, index in reads))
            begun = [*(moved[e] for e in moved if e in variables(gap)), some(*moved.values()), TRUE]
            for signed in gap, minus(ZERO, gap):
                guards = (every(fits, each) for each in begun)
                lowest = {self._lowest(signed, guard): guard for guard in guards}
                for low, guard in lowest.items():
                    if low is not None and abs(low) <= MOST_APART:
                        yield implying(guard, built("<=", plus(ZERO, low), signed))
        for flag in self.flags:
            yield from filter(self.scope.seems, (flag, built("not", flag)))

    def _lowest(self, number: Node, guard: Node) -> int | None:
        pairs = zip(self.scope.values(number), self.scope.values(guard), strict=True)
        return min((value for value, holds in pairs if holds and number.sort == INT), default=None)

    def rounds_left(self) -> Iterator[Node]:
        """Each pointer's way to either end, and then those of two together."""
        end, own = plus(self.tokens, MOST_APART), [e for e in self.pointers if e in self.own]
        ways = [(minus(end, each), plus(each, MOST_APART)) for each in own]
        yield from (way for pair in ways for way in pair)
        for one, other in combinations(ways, 2):
            yield from (plus(*pair) for pair in product(one, other))

    def equations(self) -> Iterator[Node]:
        indexes = {name for _, name in self.pointed}
        for number, name in enumerate(self.own):
            others = [e for e in self.names if e in indexes or e not in self.own[number:]]
            if self._counts(name):
                yield from self._fitted(name, others)
            elif name not in indexes:
                others += filter(self._counts, self.counters)
                yield from islice(self._formulas_for(name, [*dict.fromkeys(others)]), 1)

    def _counts(self, name: Node) -> bool:
        """Whether each round moves it by one step, as a `for` does."""
        return (
            name in self.counters
            and name in self.own
            and not variables(minus(self.head.again.values[name], name))
        )

    def _formulas_for(self, name: Node, others: list[Node]) -> Iterator[Node]:
        scope, rows = self.scope, self.rows
        pointers = [each for each in others if each in self.pointers]
        plain = [*pointers, *others, *self.sizes]
        entries = [entry for entry, fits in self.entries.items() if fits is TRUE]
        places = [pick(*pair) for pair in _across(entries) for pick in (greater, lesser)]
        near = [
            row.at(self._held(plus(e, n), plus(row.size, -1)))
            for row, e in self.pointed
            for n in NEAR
        ]
        places = self._distinct([*entries, *map(scope.guessed, places), *near])
        spots = [*(each for each in pointers if each in self.counters), *places]
        ranks = [row.rank(plus(e, n)) for row in rows.inputs for e in spots for n in (0, -1)]
        yield from self._fitted(name, [*plain, *places, *ranks])
        steps = [plus(each, n) for each in pointers for n in NEAR]
        sums = [each for each in self.words if is_a_sum(scope, each)]
        yield from self._fitted(name, [*plain, *entries, *self._partly(sums, steps)])
        inner = [each for word in self.words for at in steps for each in self._inside(word, at)]
        listed = [row for row in rows.known.values() if row not in rows.inputs]
        further = [
            plus(row.rank(plus(e, -1)), n)
            for row in listed
            for e in (*pointers, *places)
            for n in NEAR
        ]
        ends = self._distinct([*steps, *further, *(plus(e, n) for e in places for n in (0, 1))])
        start = self.head.entry.values[name]
        for word, at in product([*self.words, *inner], ends):
            if word.operator == "minimum" and self._is_at_hand(start):
                least = make("minimum", self._held(at, word.arguments[0]), *word.arguments[1:])
                yield from filter(scope.seems, (make("=", name, e) for e in so_far(least, start)))
        yield from self._fitted(name, [*plain, *entries, *self._partly([*sums, *inner], steps)])
        for word, at in product(self.words, further):
            yield from self._fitted(name, self._inside(word, self._held(at, word.arguments[0])))
        for place in self._distinct(plus(e, n) for n in (0, 1) for e in spots) if sums else ():
            shares = Shares(scope, self.tokens, place)
            yield from self._fitted(name, [*plain, *(e for each in sums for e in shares.of(each))])

    def _distinct(self, numbers: Iterable[Node]) -> list[Node]:
        found: dict[object, Node] = {}
        for each in numbers:
            found.setdefault(self.scope.values(each), each)
        return [*found.values()]

    def _fitted(self, name: Node, numbers: list[Node]) -> Iterator[Node]:
        for each in self.scope.equations([*self._distinct(numbers), name]):
            if each.form[-1][0] is name:
                yield make("=", each.node, ZERO)

    def _held(self, index: Node, size: Node) -> Node:
        return self.scope.guessed(greater(lesser(index, size), ZERO))

    def _partly(self, words: list[Node], ends: list[Node]) -> list[Node]:
        sums = (each for each in words if is_a_sum(self.scope, each))
        return [up_to(each, self._held(end, each.arguments[0])) for each in sums for end in ends]

    def _inside(self, word: Node, at: Node) -> list[Node]:
        """What one term of a sum or an extreme is made of."""
        if word.operator == "fold":
            body = series.term if (series := of_sum(word, VALUE)) else ZERO
        else:
            body = make("apply", word.arguments[-1], VALUE)
        return [replaced(e, VALUE, at) for e in numbers_in(body) if VALUE in variables(e)]


def _across(entries: Iterable[Node]) -> list[tuple[Node, Node]]:
    pairs = combinations(entries, 2)
    return [(one, other) for one, other in pairs if one.arguments[0] is not other.arguments[0]]
