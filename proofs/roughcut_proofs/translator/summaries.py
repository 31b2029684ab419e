"""The value of a loop's variables after any number of rounds, as terms, where that can be said.

Each variable's step is a formula of the position and of other variables. It is solved once those
are: as a sum, a minimum or a maximum, a flag, the last round's value, or else a fold.
A list of fixed length is solved entry by entry.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import permutations
from typing import Any

from roughcut_spec.vocabulary import (
    all_of,
    count,
    exists,
    first,
    fold,
    implies,
    indices,
    larger,
    maximum,
    minimum,
    smaller,
    total,
)
from roughcut_spec.vocabulary.requirements import noting
from roughcut_spec.vocabulary.rows import always, is_inside

from ..kernel.formulas import (
    ARROW,
    INT,
    REAL,
    Node,
    function,
    is_function,
    make,
    postorder,
    substitute,
    variables,
)
from ..kernel.smtlib import parts
from ..kernel.terms import lift, term
from .heap import Unsolved
from .logic import (
    OPERATIONS,
    Value,
    chosen,
    either,
    fresh,
    increase,
    is_same,
    is_valid,
    plain,
    sort_of,
    substitution,
)
from .machine import machine
from .numbers import as_ratio
from .sequences import extended, flattened, listing_of
from .templates import Match, State, Template
from .values import (
    Entries,
    Listing,
    Order,
    Union,
    growth,
    listing,
    rebuilt,
    substituted,
    variables_in,
)

Solution = Callable[[Any], Value]  # Takes the number of rounds.


@dataclass
class Summary:
    loop: Hashable
    template: Template
    position: Any
    entry: Match
    again: Match
    is_ordered: bool
    numbers: dict[Node, Solution] = field(default_factory=dict)
    lists: dict[Listing, Solution] = field(default_factory=dict)

    def __post_init__(self) -> None:
        self.unknowns = frozenset(self.template.unknowns)
        # What holds no variable of the loop's own is the same in every order.
        chains = self.is_ordered and machine().reading.chains
        sizes = self.template.sizes
        pending = [each for each in self.template.unknowns if each not in sizes.values()]
        pending = [
            each for each in pending if each not in sizes or self._is_closed(plain(sizes[each]))
        ]
        while True:
            self.at_position = substitution(self._numbers(self.position) if chains else {})
            for unknown in pending:
                if unknown not in self.numbers:
                    solve = self._entry_by_entry if is_function(unknown) else self._solved
                    self.numbers |= solve(unknown)
            left = [each for each in pending if each not in self.numbers]
            if left == pending or not chains:
                break
            pending = left
        for pattern, value in self.again.lists.items():
            base, added = growth(value)
            if base is pattern and pattern in self.entry.lists:
                added = substituted(self._running_total(pattern, added) or added, self.at_position)
                if variables_in(added).isdisjoint(self.unknowns):
                    self.lists[pattern] = self._appended(self.entry.lists[pattern], added)

    def _numbers(self, rounds: Any) -> dict[Node, Any]:
        with noting(None):
            found = {name: solution(rounds) for name, solution in self.numbers.items()}
        return {n: as_ratio(value) if n.sort == REAL else value for n, value in found.items()}

    def after(self, rounds: Any) -> State:
        put = substitution(self._numbers(rounds))

        def solved(value: Value) -> Value:
            if type(value) is Listing and value in self.lists:
                return self.lists[value](rounds)
            if type(value) in (Listing, Union) or sort_of(value):
                return substituted(value, put)
            return rebuilt(value, solved)

        def if_solved(value: Value) -> Value:
            return (
                value if variables_in(value).isdisjoint(self.unknowns) else Unsolved("", self.loop)
            )

        return {cell: if_solved(solved(value)) for cell, value in self.template.state.items()}

    def of_position(self, formula: Any) -> Callable[[Any], Any]:
        return lambda at: substitution({self.position.node: at})(formula)

    def _step(self, unknown: Node) -> Any:
        return self.at_position(plain(self.again.values[unknown]))

    def _is_closed(self, formula: Any, *own: Node) -> bool:
        return variables(lift(formula)).isdisjoint(self.unknowns.difference(own))

    def _solved(self, unknown: Node) -> dict[Node, Solution]:
        step, start = self._step(unknown), plain(self.entry.values[unknown])
        if counts := self._sums_from_nothing(unknown):
            return counts
        if not self._is_closed(step, unknown):
            is_union = unknown in self.template.unions
            return self._extreme_from_nothing(unknown) if is_union else self._count(unknown)
        found = None
        if unknown in variables(lift(step)):
            found = self._sum(unknown, step, start) or self._flag(unknown, step, start)
            found = found or self._extreme(unknown, step, start)
        if found is None and self.is_ordered:
            found = self._in_order(unknown, step, start)
        return {unknown: found} if found else {}

    def _entry_by_entry(self, row: Node) -> dict[Node, Solution]:
        """A list of fixed length, if each new entry depends on no old one but that in its place."""
        sort = row.sort.removeprefix(ARROW)
        if sort not in (INT, REAL):
            return {}
        index, old = fresh(), fresh(sort)
        step = self.at_position(plain(make("apply", self.again.values[row], index.node)))
        alone = substitution({row: term(function(lambda _: old.node))})(step)
        own = substitution({old.node: term(row)(index)})(alone)
        if not (self._is_closed(alone) and is_valid(step == own)):
            return {}
        start = plain(make("apply", self.entry.values[row], index.node))
        found = self._set_once(old.node, alone, start) or self._sum(old.node, alone, start)
        found = found or self._overwritten(old.node, alone, start)
        if found is None:
            return {}

        def entries(rounds: Any) -> Any:
            entry = lift(as_ratio(found(rounds)) if sort == REAL else found(rounds))
            return term(function(lambda at: substitute(entry, {index.node: at})))

        return {row: entries}

    def _set_once(self, unknown: Node, step: Any, start: Any) -> Solution | None:
        """Where the place that is set moves on by one, only one round can set a given entry."""
        tests = (each for each in postorder([lift(step)], parts) if each.operator == "=")
        pairs = (p for each in tests for p in permutations(each.arguments) if p[0].sort == INT)
        guesses = (self.of_position(term(one) - term(other))(0) for one, other in pairs)
        is_kept = step == term(unknown)
        rounds = (each for each in guesses if unknown not in variables(lift(each)))
        only = next((n for n in rounds if is_valid(either(self.position == n, is_kept))), None)
        if only is None:
            return None
        value = substitution({unknown: start, self.position.node: only})(step)
        return lambda rounds: chosen(is_inside(only, rounds), value, start)

    def _overwritten(self, unknown: Node, step: Any, start: Any) -> Solution | None:
        """What the last round that sets it gives it."""
        sets, value = _unless_kept(lift(step), unknown)
        if value is None or unknown in variables(lift(sets)) | variables(lift(value)):
            return None
        is_set = self.of_position(sets)
        if self.position.node not in variables(lift(value)):
            return lambda rounds: chosen(exists(indices(rounds), is_set), value, start)

        def latest(rounds: Any) -> Any:
            back = first(indices(rounds), lambda at: is_set(rounds - 1 - at))
            return chosen(back < rounds, self.of_position(value)(rounds - 1 - back), start)

        return latest if self.is_ordered else None

    def _sum(self, unknown: Node, step: Any, start: Any) -> Solution | None:
        added = increase(lift(step), unknown)
        return None if added is None else self._summed(start, added)

    def _summed(self, start: Any, added: Any) -> Solution:
        if is_same(added, 0):
            return lambda _: start

        def summed(rounds: Any) -> Any:
            gained = total(indices(rounds), self.of_position(added))
            return gained if not variables(lift(start)) and start == 0 else start + gained

        return summed

    def _flag(self, unknown: Node, step: Any, start: Any) -> Solution | None:
        """A condition that can only be turned on, or only off."""
        if self.template.selectors.get(unknown) is None or unknown in self.template.unions:
            return None
        for last in range(2):
            kept, reached = (substitution({unknown: n})(step) for n in (last, 1 - last))
            if is_same(kept, last):
                turns = self.of_position(OPERATIONS["="](reached, last))
                return lambda rounds: chosen(exists(indices(rounds), turns), last, start)
        return None

    def _in_order(self, unknown: Node, step: Any, start: Any) -> Solution | None:
        if unknown not in variables(lift(step)):
            return lambda rounds: chosen(0 < rounds, self.of_position(step)(rounds - 1), start)
        if not machine().reading.chains:
            return None

        def stepped(value: Any, at: Any) -> Any:
            return substitution({unknown: value, self.position.node: at})(step)

        return lambda rounds: fold(indices(rounds), start, stepped)

    def _extreme(self, unknown: Node, step: Any, start: Any) -> Solution | None:
        for sign in 1, -1:
            keeps, candidate = _unless_kept(
                lift(_from_infinity(lift(step), unknown, sign)), unknown
            )
            pick = smaller if sign > 0 else larger
            if candidate is not None and self._is_closed(keeps) and self._is_closed(candidate):
                best = chosen(keeps, pick(term(unknown), candidate), term(unknown))
                if is_valid(step == best):
                    found = self._best(keeps, candidate, sign)
                    return lambda k: chosen(found(k)[0], pick(start, found(k)[1]), start)
        return None

    def _count(self, unknown: Node) -> dict[Node, Solution]:
        """One of several counts, whose step reads them all, since a key says which one gains."""
        step, others = self._step(unknown), self.unknowns.difference(self.template.selectors)
        if unknown not in others & variables(lift(step)) or any(map(is_function, others)):
            return {}
        gain = substitution(_zeros(others))(step)
        is_sum = self._is_closed(gain) and is_valid(step == term(unknown) + gain)
        return {unknown: self._summed(plain(self.entry.values[unknown]), gain)} if is_sum else {}

    def _varying_option(self, selector: Node) -> int | None:
        """Of a union of two options, the one that holds variables, if only one does."""
        kinds = self.template.selectors[selector] if selector in self.template.unions else ()
        varying = [n for n, each in enumerate(kinds) if variables_in(each) & self.unknowns]
        return varying[0] if len(kinds) == 2 and len(varying) == 1 else None

    def _counts_in(self, selector: Node) -> frozenset[Node]:
        """The numbers of that option, if it holds nothing else that varies."""
        if (number := self._varying_option(selector)) is None:
            return frozenset()
        held = variables_in(self.template.selectors[selector][number]) & self.unknowns
        is_numeric = not any(is_function(e) or e in self.template.selectors for e in held)
        return frozenset(held if is_numeric else ())

    def _sums_from_nothing(self, selector: Node) -> dict[Node, Solution]:
        """Counts that come into being when they first gain, as those of a dict's key do."""
        if not (counts := self._counts_in(selector)):
            return {}
        # A step reads the counts of every key that it might be given, so guess from none at all.
        tallies = {e: held for e in self.template.unions if (held := self._counts_in(e))}
        empty = {each: 1 - (self._varying_option(each) or 0) for each in tallies}
        from_nothing = substitution(empty | _zeros(e for held in tallies.values() for e in held))
        number, steps = 1 - empty[selector], {e: plain(v) for e, v in self.again.values.items()}
        appears = OPERATIONS["="](from_nothing(steps[selector]), number)
        gains = {each: from_nothing(steps[each]) for each in counts}
        if not all(self._is_closed(self.at_position(e)) for e in (appears, *gains.values())):
            return {}
        has = term(selector) == number
        will_have = either(has, appears)
        laws = [steps[selector] == chosen(will_have, number, 1 - number)]
        for each, gain in gains.items():
            grows = steps[each] == chosen(has, term(each), 0) + gain
            laws.append(chosen(will_have, grows, gain == 0))
        if not is_valid(implies(either(has, term(selector) == 1 - number), all_of(*laws))):
            return {}
        had = OPERATIONS["="](plain(self.entry.values[selector]), number)
        is_new = self.of_position(self.at_position(appears))

        def option(rounds: Any) -> Any:
            return chosen(either(had, 0 < count(indices(rounds), is_new)), number, 1 - number)

        starts = {each: chosen(had, plain(self.entry.values[each]), 0) for each in counts}
        sums = {e: self._summed(starts[e], self.at_position(gain)) for e, gain in gains.items()}
        return {selector: option, **sums}

    def _extreme_from_nothing(self, selector: Node) -> dict[Node, Solution]:
        """The same for a variable that starts as None or an infinity."""
        number, kinds = self._varying_option(selector), self.template.selectors[selector]
        if number is None or sort_of(value := kinds[number]) in (None, "Bool"):
            return {}
        steps = self._step(selector), self._step(value.node)
        from_nothing = substitution({selector: 1 - number})
        keeps = OPERATIONS["="](from_nothing(steps[0]), number)
        candidate = _unless_kept(lift(from_nothing(steps[1])), value.node)[1]
        if candidate is None or not (self._is_closed(keeps) and self._is_closed(candidate)):
            return {}
        had, start = (plain(self.entry.values[each]) for each in (selector, value.node))
        has, had = term(selector) == number, OPERATIONS["="](had, number)
        for sign, pick in (1, smaller), (-1, larger):
            best = chosen(keeps, chosen(has, pick(value, candidate), candidate), value)
            will_have = either(has, keeps)
            is_right = all_of(
                steps[0] == chosen(will_have, number, 1 - number),
                implies(will_have, steps[1] == best),
            )
            if is_valid(implies(either(has, term(selector) == 1 - number), is_right)):
                return self._from_nothing(
                    selector, number, had, start, self._best(keeps, candidate, sign), pick
                )
        return {}

    def _from_nothing(
        self, selector: Node, number: int, had: Any, start: Any, found: Solution, pick: Any
    ) -> dict[Node, Solution]:
        def best(rounds: Any) -> Any:
            is_found, extreme = found(rounds)
            return chosen(had, chosen(is_found, pick(start, extreme), start), extreme)

        return {
            selector: lambda rounds: chosen(either(had, found(rounds)[0]), number, 1 - number),
            self.template.selectors[selector][number].node: best,
        }

    def _best(self, keeps: Any, candidate: Any, sign: int) -> Solution:
        """Whether there is a candidate, and the best."""

        def best(rounds: Any) -> tuple[Any, Any]:
            kept = always if keeps is True else self.of_position(keeps)
            is_found = 0 < rounds if keeps is True else exists(indices(rounds), kept)
            candidates, word = (
                Entries(rounds, self.of_position(candidate), kept),
                minimum if sign > 0 else maximum,
            )
            return is_found, 0 if is_found is False else word(candidates, lambda each: each)

        return best

    def _running_total(self, pattern: Listing, added: Listing) -> Listing | None:
        """What a round appends, if that is always the list's last entry and something more."""
        start, size = self.entry.lists[pattern].items, lift(pattern.positions)
        arrays = [array for array, own in self.template.sizes.items() if own is size]
        is_of_numbers = len(arrays) == 1 and sort_of(pattern.at(fresh())) in (INT, REAL)
        if not (self.is_ordered and is_of_numbers and start and len(added.items or ()) == 1):
            return None
        last = len(start) - 1 + self.position
        entry = lift(substitution({size: last + 1})(added.at(0)))
        read = next((e for e in postorder([entry], parts) if e.arguments[:1] == (*arrays,)), None)
        gain = read and increase(entry, read)
        if read is None or gain is None or not self._is_closed(gain := self.at_position(gain)):
            return None
        if not is_valid(implies(0 <= self.position, term(read.arguments[1]) == last)):
            return None
        return listing([self._summed(start[-1], gain)(self.position + 1)])

    def _appended(self, start: Listing, added: Listing) -> Solution:
        order = Order(self.is_ordered and added.order.is_known)

        def part(at: Any) -> Value:
            return substituted(added, substitution({self.position.node: at}))

        def appended(rounds: Any) -> Listing:
            if added.most == 0:
                return start
            if added.most != 1 or type(rounds) is int:
                return extended(start, flattened(rounds, part, order))
            is_added = OPERATIONS["<"](0, added.positions)
            keeps = always if is_added is True else self.of_position(is_added)
            return extended(
                start, listing_of(Entries(rounds, lambda at: part(at).at(0), keeps, order))
            )

        return appended


def _zeros(numbers: Iterable[Node]) -> dict[Node, Any]:
    return {each: as_ratio(0) if each.sort == REAL else 0 for each in numbers}


def _from_infinity(step: Node, unknown: Node, sign: int) -> Any:
    """A guess: the step, were its variable above everything, or with the sign -1 below."""

    @cache
    def worked_out(node: Node) -> Any:
        if node.operator in ("<", "<=") and unknown in node.arguments:
            return (node.arguments[1] is unknown) == (sign > 0)
        if node.operator not in OPERATIONS or unknown not in variables(node):
            return plain(node)
        return OPERATIONS[node.operator](*map(worked_out, node.arguments))

    return worked_out(step)


def _unless_kept(step: Node, unknown: Node) -> tuple[Any, Any]:
    """When a choice is for something other than the variable itself, and for what."""
    if step is unknown:
        return False, None
    if step.operator != "ite" or unknown not in variables(step):
        return True, plain(step)
    test = plain(step.arguments[0])
    (changes, one), (other_changes, other) = (_unless_kept(e, unknown) for e in step.arguments[1:])
    value = other if one is None else one if other is None else chosen(test, one, other)
    return chosen(test, changes, other_changes), value
