"""Filtered and sorted lists as rows that rise, and sums over sets as sums over their values."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING, Any

from roughcut_spec import Row
from roughcut_spec.vocabulary import (
    all_of,
    any_of,
    count,
    exists,
    first,
    for_all,
    if_else,
    implies,
    indices,
    maximum,
    minimum,
    negate,
)

from ...kernel.formulas import ARROW, BOOL, INT, Node, constant, function, make, variable, variables
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...tactics.facts import Fact, Facts, reading, step
from ...tactics.loops.arithmetic import if_empty
from ...tactics.patterns import abstracted, match, replaced, subterms
from ...tactics.reasoning import Proof, definition, lemma
from ...tactics.words import example
from ..listings import (
    each_rank_is_taken,
    rank,
    rank_grows,
    rank_is_in_range,
    ranked,
    rises,
)
from ..variables import i, j, k, t, within
from .forms import ZERO, built, implying, plus
from .rows import VALUE, Rising

if TYPE_CHECKING:
    from .scopes import Scope
    from .simplifying import Rewritten, Simplifier

_SIZE, _INDEX = variable("#size", INT), variable("#index", INT)
_KEYS, _KEPT = variable("#keys", ARROW + INT), variable("#kept", ARROW + BOOL)


def has(row: Row[int], value: int) -> bool:
    return exists(indices(row.size), lambda at: row.at(at) == value)


def filtered(kept: Row[bool]) -> Row[int]:
    return Row(rank(kept, kept.size), lambda number: ranked(kept, number))


@lemma
def filtered_positions_rise(proof: Proof, kept: Row[bool], index: int, value: int) -> Fact:
    """The kept positions are listed in order, and nothing else is."""
    row = filtered(kept)
    found = first(indices(row.size), lambda at: row.at(at) == value)
    return proof.show(
        "each has its rank",
        _lists(row, index, value, all_of(within(value, kept.size), kept.at(value))),
        [each_rank_is_taken(kept, each) for each in (index, index + 1, found)],
        [rank_is_in_range(kept, value), rank_grows(kept, row.at(index + 1), row.at(index))],
        definition(found, rank(kept, value)),
    )


def _lists(row: Row[int], index: int, value: int, is_member: bool) -> bool:
    is_rising = implies(within(index, row.size - 1), row.at(index) < row.at(index + 1))
    return all_of(is_rising, has(row, value) == is_member)


def _place(keys: Row[int], number: int) -> Any:
    """Where `sorted` takes an entry from, in the translator's words."""
    is_sorted = for_all(
        indices(keys.size), lambda at: if_else(0 < at, negate(keys.at(at) < keys.at(at - 1)), True)
    )
    return if_else(
        is_sorted,
        number,
        first(indices(keys.size), lambda at: _order(keys, at, keys.size) == number),
    )


def _order(keys: Row[int], at: int, end: int) -> int:
    def is_before(other: int) -> bool:
        is_tied = all_of(other < at, negate(keys.at(at) < keys.at(other)))
        return any_of(keys.at(other) < keys.at(at), is_tied)

    return count(indices(end), is_before)


def in_order(keys: Row[int]) -> Row[int]:
    return Row(keys.size, lambda number: keys.at(_place(keys, number)))


def _earliest(keys: Row[int], end: int, value: int) -> int:
    return first(indices(end), lambda at: keys.at(at) == value)


def are_distinct(keys: Row[int]) -> bool:
    return for_all(indices(keys.size), lambda at: negate(_earliest(keys, at, keys.at(at)) < at))


@lemma
def sorted_keys_rise(proof: Proof, keys: Row[int], index: int, value: int) -> Fact:
    """Different keys, once sorted, rise and are the same keys."""
    size, row = keys.size, in_order(keys)
    proof.assume(are_distinct(keys))

    def below(bound: int, end: int = size) -> int:
        return count(indices(end), lambda at: keys.at(at) < bound)

    def holder(number: int) -> int:
        return first(indices(size), lambda at: _order(keys, at, size) == number)

    def distinct(one: int, other: int) -> list[Fact]:
        pairs = (one, other), (other, one)
        outer = [definition(example(are_distinct(keys)), late) for _, late in pairs]
        return [*outer, *(definition(_earliest(keys, b, keys.at(b)), a) for a, b in pairs)]

    def for_all_keys(why: str, holds: bool, *facts: Any) -> Fact:
        return proof.induct(why, implies(k <= size, holds), facts, on=k, at=[k]).at(k=size)

    own = _earliest(keys, size, t)
    is_own = implies(within(i, size), _order(keys, i, k) == below(keys.at(i), k))
    ranks = for_all_keys("no two are tied", is_own, distinct(i, k))
    gain = below(t + 1, k) == below(t, k) + if_else(own < k, 1, 0)
    steps = for_all_keys("a bound passes one key at most", gain, distinct(own, k))
    ordered = all_of(
        0 <= below(t, k), below(t, k) <= k, implies(t <= j, below(t, k) <= below(j, k))
    )
    grows = for_all_keys("a higher bound passes no fewer", ordered)
    low, high = minimum(indices(size), keys.at), maximum(indices(size), keys.at) + 1
    ends = for_all_keys(
        "all lie between the extremes", all_of(below(low, k) == 0, below(high, k) == k)
    )
    is_held = implies(within(index, below(low + j)), holder(index) < size)
    met = [steps.at(t=low + j), ranks.at(i=_earliest(keys, size, low + j)), ends]
    met.append(definition(holder(index), _earliest(keys, size, low + j)))
    taken = proof.supposing(0 < size).induct("each rank is passed", is_held, met, on=j)
    held = proof.show(
        "take all the keys",
        implies(within(index, size), holder(index) < size),
        [taken.at(j=high - low), ends],
        at=[0],
    )
    found, source = _earliest(row, size, value), _earliest(keys, size, value)
    numbers = index, index + 1, found, below(value)
    here, there, _, same = (keys.at(holder(each)) for each in numbers)
    return proof.show(
        "a key's place is the number of lower keys",
        _lists(row, index, value, has(keys, value)),
        [held.instance({lift(index): lift(each)}) for each in numbers],
        [ranks.at(i=each) for each in (source, *map(holder, numbers))],
        [grows.at(t=a, j=b) for a, b in [(there, here), (value + 1, same), (same + 1, value)]],
        [
            grows.at(t=value, j=value),
            steps.at(t=value),
            steps.at(t=same),
            distinct(index, index + 1),
        ],
        [definition(found, each) for each in (source, below(value))],
        [definition(source, each) for each in (found, holder(found))],
        definition(_earliest(keys, size, same), holder(below(value))),
        definition(example(term(lift(_place(keys, 0)).arguments[0])), index + 1),
    )


_FILTERED = lift(ranked(Row(term(_SIZE), term(_KEPT)), term(_INDEX)))
_PLACE = lift(_place(Row(term(_SIZE), term(_KEYS)), term(_INDEX)))


class Lists:
    def __init__(self, simplifier: Simplifier) -> None:
        self.simplifier, self.scope, self.rows = simplifier, simplifier.scope, simplifier.rows
        cuts = next(iter(self.rows.known.values()))
        self.tokens = cuts.at(plus(cuts.size, -1))
        self.row = cache(self._row)

    def entry(self, node: Node) -> Rewritten | None:
        """If it is an entry of a list that depends on no position, the same as that of a row."""
        if node.sort != INT or not (listed := _listed(node)):
            return None
        size, content, index = listed
        if not (variables(size) | variables(content)) <= self._inputs:
            return None
        if not (row := self.row(size, content)):
            return None
        return row.at(index), _unwrapped(row.at(index))

    @property
    def _inputs(self) -> frozenset[Node]:
        return frozenset().union(*map(variables, self.scope.assumed), self.scope.points[0])

    def _row(self, size: Node, content: Node) -> Rising | None:
        source, value, at = Row(term(size), term(content)), term(VALUE), term(_INDEX)
        if content.sort == ARROW + BOOL:
            whole, law, known = filtered(source), filtered_positions_rise(source, at, value), []
            is_member = all_of(within(value, source.size), source.at(value))
        else:
            whole, law = in_order(source), sorted_keys_rise(source, at, value)
            is_member = has(source, value)
            distinct, facts = self.simplifier.simplified(lift(are_distinct(source)))
            if not self.scope.seems(distinct):
                return None
            shown = self.scope.prove("the keys differ", distinct)
            known = [self.scope.show("the keys differ", lift(are_distinct(source)), shown, facts)]
        length, facts = self.simplifier.simplified(lift(whole.size))
        entries = function(lambda index: function(lambda _: lift(whole.at(term(index)))))
        row = Rising(length, entries)
        wrapped = row.row
        failing = lift(example(rises(wrapped)))
        reads: list[Facts] = [
            *(_unwrapped(row.at(lift(term(failing) + n))) for n in (0, 1)),
            reading(failing, failing),
        ]
        reads += [_unwrapped(row.at(failing)), law.instance({_INDEX: failing}), known, facts]
        rising = self.scope.show("the list rises", lift(rises(wrapped)), reads)
        row.learn(self.scope.show, rising)
        self.rows.add(row, self._entries(size, content))
        ours, theirs = (lift(_earliest(each, each.size, value)) for each in (wrapped, whole))
        reads = [reading(word, point) for word in (ours, theirs) for point in (ours, theirs)]
        reads += [_unwrapped(row.at(each)) for each in (ours, theirs)]
        members = lift(has(wrapped, value) == is_member)
        same = self.scope.show("its members", members, reads, law, known, facts)
        anywhere = self.simplifier.within(self.scope.between(constant(-3), plus(self.tokens, 3)))
        position = anywhere.scope.position
        sides, facts = anywhere.all(replaced(each, VALUE, position) for each in members.arguments)
        gist = make("=", *sides)
        fact = self.scope.show("its members", gist, same.instance({VALUE: position}), facts)
        row.members = (
            fact.instance({position: VALUE}),
            make("apply", abstracted(gist, position), VALUE),
        )
        self._bound(
            row, anywhere.scope, self.tokens if content.sort == ARROW + INT else plus(size, -1)
        )
        return row

    def _bound(self, row: Rising, scope: Scope, highest: Node) -> None:
        """Most lists stay within the sentence, or within the list that they were taken from."""
        at = scope.position
        rank, highest = row.rank(at), self.simplifier.simplified(highest)[0]
        for test, end in (built("<", at, ZERO), ZERO), (built("<=", highest, at), row.size):
            if scope.seems(goal := implying(test, make("=", rank, end))):
                with suppress(NotProvedError):
                    beside = reading(rank, plus(rank, -1))
                    fact = scope.prove("its ends", goal, beside, reach=2).instance({at: VALUE})
                    both = make("and", row.laws.rank_fits.theorem.formula, fact.theorem.formula)
                    fits = step(scope.refuter.owner, "its ends", both, [row.laws.rank_fits, fact])
                    row.laws = row.laws._replace(rank_fits=fits)

    def _entries(self, size: Node, content: Node) -> list[list[int]]:
        size = self.simplifier.simplified(size)[0]
        inner = self.simplifier.under(size)
        at = inner.scope.position
        body = inner.simplified(make("apply", content, at))[0]
        tables = self.scope.tabulated(abstracted(body, at))
        found = [
            [*map(table, range(n))]
            for table, n in zip(tables, self.scope.values(size), strict=True)
        ]
        if body.sort == BOOL:
            return [[at for at, is_kept in enumerate(each) if is_kept] for each in found]
        return [*map(sorted, found)]


def _unwrapped(entry: Node) -> tuple[Fact, ...]:
    return reading(entry, ZERO), if_empty(make("fold", ZERO, *entry.arguments[1:]))


@cache
def _listed(node: Node) -> tuple[Node, Node, Node] | None:
    """The size of the source, which positions it keeps or else its keys, and the index."""
    if node.operator == "first" and (found := match(_FILTERED, node)):
        return found[_SIZE], found[_KEPT], found[_INDEX]
    for place in subterms(node):
        is_likely = place.operator == "ite" and place.arguments[2].operator == "first"
        if (
            is_likely
            and (found := match(_PLACE, place))
            and make("apply", found[_KEYS], place) is node
        ):
            return found[_SIZE], found[_KEYS], found[_INDEX]
    return None
