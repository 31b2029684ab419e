"""Rewriting a formula from the inside out, with a proof of each change."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, reduce
from itertools import permutations

from roughcut_spec import Row, Segmentation
from roughcut_spec.vocabulary import first, implies

from ...kernel.formulas import (
    BOOL,
    INT,
    Node,
    constant,
    function,
    make,
    substitute,
    variable,
    variables,
)
from ...kernel.smtlib import is_nonlinear
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...tactics.automatic.induction import of_sum
from ...tactics.facts import Fact, reading
from ...tactics.loops.arithmetic import if_empty
from ...tactics.patterns import abstracted, conjuncts, is_operation, replaced, sides, with_parts
from ...tactics.reasoning import Proof
from ...tactics.values import parts_of
from ...tactics.words import attaining, examples
from ...translator.linear import Sum, sum_of
from ...translator.logic import increase
from ..pieces import are_apart, over_pieces, sum_by_pieces
from ..reordering import first_occurrence, over_values, sum_by_values, summed, taken_at
from . import lists
from .forms import (
    FALSE,
    TRUE,
    ZERO,
    built,
    every,
    implying,
    is_below,
    lesser,
    minus,
    numbers_in,
    plus,
    put,
    so_far,
    some,
    total_of,
    up_to,
)
from .scopes import Scope
from .stretches import NoClosedFormError, Stretches

Rewritten = tuple[Node, tuple[Fact, ...]]
"""A formula, and facts from which logic and arithmetic show it equal to the one it replaces."""

_NO_FORM = NoClosedFormError, NotProvedError


class Simplifier:
    def __init__(self, scope: Scope, outer: "Simplifier | None" = None) -> None:
        self.scope, self.rows, self.outer = scope, scope.rows, outer
        self.is_frugal = False  # Whether what samples suggest is mostly beyond what is assumed.
        self.guards: list[Node] = []  # For each minimum that may have no value, whether it has one.
        self.simplified, self.search = cache(self._simplified), cache(self._search)
        self._plainly = cache(self._plainly_so)
        self.within = cache(lambda inner: Simplifier(inner, self))
        self.lists: lists.Lists = outer.lists if outer else lists.Lists(self)

    def under(self, size: Node) -> "Simplifier":
        return self.within(self.scope.under(size))

    def all(self, nodes: Iterable[Node]) -> tuple[list[Node], tuple[Fact, ...]]:
        found = [*map(self.simplified, nodes)]
        return [new for new, _ in found], _joined(*(facts for _, facts in found))

    def equal(self, olds: list[Node], news: list[Node], facts: Iterable[Fact]) -> Fact:
        """A minimum is rewritten only where it has a value, which the tests around it must show."""
        why, goal = (
            "it is the same",
            every(*(make("=", *pair) for pair in zip(olds, news, strict=True))),
        )
        try:
            return self.scope.show(why, goal, [*facts])
        except NotProvedError:
            watched = [*self.scope.assumed, *news, *self.guards]
            return self.scope.prove(why, goal, [*facts], watched=watched)

    def _then(self, new: Node, *facts: Iterable[Fact]) -> Rewritten:
        newer, more = self.simplified(new)
        return newer, _joined(*facts, more)

    def _simplified(self, node: Node) -> Rewritten:
        if not node.arguments:
            return node, ()
        if self.outer and self.scope.names.isdisjoint(variables(node)):
            return self.outer.simplified(node)
        if found := self.lists.entry(node):
            return self._then(found[0], found[1])
        if entry := self.rows.as_entry(node):
            index, facts = self.simplified(entry[1])
            return self._named(entry[0].at(index), facts, self.lists.tokens)
        if rank := self.rows.as_rank(node):
            value, facts = self.simplified(rank[1])
            return self._named(rank[0].rank(value), facts, rank[0].size)
        match node:
            case Node("<", _, (Node("first", _, (size, _)) as word, end)) if end is size:
                if not self.rows.as_rank(word):
                    return self._exists(word)
            case Node("first"):
                return self.search(node)[::2]
            case Node("minimum"):
                return self._extreme(node)
            case Node("fold"):
                return self._fold(node)
            case Node("apply", _, (row, index)) if index.sort == INT:
                index, facts = self.simplified(index)
                return make("apply", row, index), facts
            case Node("ite", _, (test, then, otherwise)):
                test, facts = self.simplified(test)
                if test in (TRUE, FALSE):
                    return self._then(then if test is TRUE else otherwise, facts)
        if not is_operation(node):
            return node, ()
        given, facts = self.all(node.arguments)
        if is_nonlinear(node) and not is_nonlinear(make(node.operator, *given)):
            facts += (_by_a_constant(node, given),)
        return self._decided(built(node.operator, *given), facts)

    def _named(self, node: Node, facts: tuple[Fact, ...], last: Node) -> Rewritten:
        """An entry or a rank at either end of its row goes by one name."""
        for end in ZERO, last:
            if end is not node and len(gaps := {*self.scope.values(minus(node, end))}) == 1:
                name = plus(end, gaps.pop())
                if same := self._plainly(make("=", node, name), 2):
                    return name, (*facts, same)
        return node, facts

    def _plainly_so(self, goal: Node, reach: int = 1) -> Fact | None:
        with suppress(NotProvedError):
            return (
                None if self.is_frugal else self.scope.prove("it is always so", goal, reach=reach)
            )
        return None

    def _decided(self, node: Node, facts: tuple[Fact, ...]) -> Rewritten:
        """Without a test or a choice that always comes out the same."""
        values = self.scope.values
        if node.operator == "not":
            inner, facts = self._decided(node.arguments[0], facts)
            return built("not", inner), facts
        if node.sort == BOOL and node.arguments:
            others = [TRUE, FALSE]
        else:
            others = [*node.arguments[1:]] if node.operator == "ite" else []
        if node.operator == "ite" and node.sort == INT:
            entries = [each for each in numbers_in(node) if self.rows.as_entry(each)]
            fits = self.scope.equations([*entries, node]) if entries[1:] else ()
            others += (minus(node, each.node) for each in fits if each.form[-1] == (node, 1))
        if node.operator == "and":
            others += node.arguments
        if others and not any(
            self.rows.is_word(e) and e not in self.rows.sizes for e in self.rows.inside(node)
        ):
            if (
                node.sort == BOOL
                and (plain := self._by_cuts(node))
                and plain.arguments
                and (same := self._plainly(make("=", node, plain), 3))
            ):
                return plain, (*facts, same)
            for other in (each for each in others if values(each) == values(node)):
                if same := self._plainly(make("=", node, other)):
                    return other, (*facts, same)
        return node, facts

    def _by_cuts(self, test: Node) -> Node | None:
        """A test on a list that was built may come down to whether there are cuts somewhere."""
        ranks = [*filter(None, map(self.rows.as_rank, self.rows.inside(test)))]
        cuts = self.rows.inputs
        values = dict.fromkeys(value for row, value in ranks if row in cuts)
        places = [each for each in values if plus(each, -1) in values][:2]
        if all(row in cuts for row, _ in ranks):
            return None
        tests = [built("<", row.rank(plus(at, -1)), row.rank(at)) for at in places for row in cuts]
        tests += [built("=", at, end) for at in places for end in (ZERO, self.lists.tokens)]
        table = {*zip(self.scope.values(test), *map(self.scope.values, tests), strict=True)}
        return _tabulated(table, tests)

    def _exists(self, word: Node) -> Rewritten:
        """In a list of pieces of one length, it is enough to look at each place in a piece."""
        place, is_found, known = self.search(word)
        if self.rows.is_word(place) and place.operator == "first":
            size, at = place.arguments[0], self.under(place.arguments[0]).scope.position
            test = make("apply", place.arguments[1], at)
            quotients = (e.arguments for e in self.rows.inside(test) if e.operator == "div")
            if width := next(
                (by for number, by in quotients if number is at and not by.arguments), None
            ):
                spots = [plus(built("*", width, at), n) for n in range(sum_of(width).constant)]
                whole = some(*(every(built("<", e, size), put(test, {at: e})) for e in spots))
                pieces = built("div", plus(size, plus(width, -1)), width)
                new = make("first", pieces, abstracted(whole, at))
                read = [reading(place, replaced(each, at, new)) for each in (*spots, at)]
                read += reading(new, make("div", place, width)), reading(place, place)
                same = make("=", is_found, make("<", new, pieces))
                return self._then(
                    same.arguments[1], known, [self.scope.show("by pieces", same, read)]
                )
        return self._decided(is_found, known)

    def _search(self, word: Node) -> tuple[Node, Node, tuple[Fact, ...]]:
        """The position, and whether there is one."""
        size, of_size = self.simplified(word.arguments[0])
        inner = self.under(size)
        at = inner.scope.position
        test, facts = inner.simplified(make("apply", word.arguments[1], at))
        new = make("first", size, abstracted(test, at))
        known = of_size + self._same(word, new, facts, [word, new])
        with suppress(NoClosedFormError):
            kept = Stretches(self.scope, size, test).kept()
            place = reduce(lambda rest, e: built("ite", *e, rest), kept[::-1], _at_least_0(size))
            whole = place, some(*(each for each, _ in kept))
            read = [reading(new, self.scope.guessed(start)) for _, start in kept]
            for place, is_found in dict.fromkeys([(*map(self.scope.guessed, whole),), whole]):
                goal = every(make("=", new, place), make("=", make("<", new, size), is_found))
                with suppress(NotProvedError):
                    return (
                        place,
                        is_found,
                        (*known, self.scope.prove("cuts rise", goal, read, reach=2)),
                    )
        return new, built("<", new, size), known

    def _same(
        self, old: Node, new: Node, facts: Iterable[Fact], points: list[Node], given: Node = TRUE
    ) -> tuple[Fact, ...]:
        """Two words whose bodies the facts show equal, as they are read at these points."""
        if old is new:
            return ()
        size, of_size = self.simplified(old.arguments[0])
        at = self.scope.under(size).position
        olds, news = ([make("apply", body, at) for body in e.arguments[1:]] for e in (old, new))
        olds[1:], news[1:] = (
            [make("ite", each[0], e, ZERO) for e in each[1:]] for each in (olds, news)
        )
        same = self.under(size).equal(olds, news, facts)
        read = [same.instance({at: point}) for point in points]
        read += [reading(word, p) for word in (old, new) for p in points]
        read += [reading(p, p) for p in points if p.operator == "first"]
        return (
            self.scope.show("term by term", implying(given, make("=", old, new)), read, of_size),
        )

    def _extreme(self, word: Node) -> Rewritten:
        """The least of nothing has no value, so the facts hold only where there is something."""
        search = make("first", *word.arguments[:2])
        _, is_found, known = self.search(search)
        size = self.simplified(word.arguments[0])[0]
        inner = self.under(size)
        at = inner.scope.position
        bodies, facts = inner.all(make("apply", each, at) for each in word.arguments[1:])
        new = make("minimum", size, *(abstracted(each, at) for each in bodies))
        points = [search, *(lift(attaining(term(each))) for each in (word, new))]
        known += self._same(word, new, facts, points, make("<", search, word.arguments[0]))
        self.guards += [is_found] * (is_found is not TRUE)
        if is_found is not TRUE and self.scope.seems(is_found):
            with suppress(NotProvedError):
                known += (self.scope.prove("there is an entry", is_found, reach=2),)
        with suppress(*_NO_FORM):
            lowest = Stretches(self.scope, size, *bodies).lowest()
            places = [self.scope.guessed(place) for _, place in lowest]
            value, is_any = ZERO, FALSE
            for (is_kept, _), place in zip(lowest, places, strict=True):
                entry = put(bodies[1], {at: place})
                value = (
                    entry
                    if is_any is FALSE
                    else built(
                        "ite", is_kept, built("ite", is_any, lesser(value, entry), entry), value
                    )
                )
                is_any = some(is_any, is_kept)
            value = self.scope.guessed(value)
            goal = implying(is_found, make("=", new, value))
            read = [reading(new, each) for each in places]
            return value, (*known, self.scope.prove("it lies at an end", goal, read, reach=2))
        return new, known

    def _fold(self, word: Node) -> Rewritten:
        (size, start), of_size = self.all(word.arguments[:2])
        if size is ZERO:
            return start, (*of_size, if_empty(word))
        inner = self.under(size)
        at = inner.scope.position
        if not (series := of_sum(word, at)):
            return self._since_reset(word, size, at, of_size)
        if found := self._over_values(word, size, series.term):
            return self._then(*found, of_size)
        added, facts = inner.simplified(series.term)
        new = total_of(size, added, at)
        known = of_size
        if word is not new:
            same = make("=", up_to(word, at), make("+", start, up_to(new, at)))
            known += self._inducted(
                same, size, [word, new], [inner.equal([series.term], [added], facts), *of_size]
            )
        with suppress(*_NO_FORM):
            stretches, ends = Stretches(self.scope, size, added), self.scope.between(ZERO, size)
            end = variable("#end", INT)
            closed = ends.guessed(put(stretches.total(end), {end: at}))
            holds = make("=", up_to(new, at), closed)
            known += self._inducted(holds, size, [new], [], reach=2, swept=[new])
            return self._then(plus(start, put(closed, {at: _at_least_0(size)})), known)
        if found := self._over_pieces(new, added, at):
            return self._then(make("+", start, found[0]), known, found[1])
        if found := self._apart(new, added, at):
            return self._then(make("+", start, found[0]), known, found[1])
        return (new if start.value == 0 else plus(start, new)), known

    def _apart(self, word: Node, added: Node, at: Node) -> Rewritten | None:
        """A sum of several counts, each of which may then be matched in its own way."""
        parts = sum_of(added)
        if (
            added.sort != INT
            or parts.constant
            or len(parts.form) < 2
            or any(e.operator != "ite" or e.arguments[1].arguments for e, _ in parts.form)
        ):
            return None
        size = word.arguments[0]
        loops = {total_of(size, each, at): times for each, times in parts.form}

        def whole(end: Node) -> Node:
            return Sum(tuple((up_to(each, end), times) for each, times in loops.items())).node

        return whole(size), self._inducted(
            make("=", up_to(word, at), whole(at)), size, [word, *loops], []
        )

    def _running(self, word: Node, size: Node, at: Node, known: tuple[Fact, ...]) -> Rewritten:
        """A fold that keeps the least or the greatest of what its steps offer."""
        state, inner, start = variable("#state", word.sort), self.under(size), word.arguments[1]
        old = make("apply", make("apply", word.arguments[2], state), at)
        step, facts = inner.simplified(old)
        new = make(
            "fold",
            size,
            start,
            function(
                lambda s: abstracted(substitute(step, {state: s}), at),
                state if word.sort != INT else None,
            ),
        )
        with suppress(NotProvedError):
            same = inner.equal([old], [step], facts).instance({state: up_to(word, at)})
            known += self._inducted(
                make("=", up_to(word, at), up_to(new, at)), size, [word, new], [same, *known]
            )
            keeps, offered = _offer(step, state, start)
            ends = self.scope.between(ZERO, size)
            for entry in offered, built("-", ZERO, offered):
                for value in so_far(
                    make("minimum", at, abstracted(keeps, at), abstracted(entry, at)), start
                ):
                    if ends.values(value) == ends.values(up_to(new, at)):
                        known += self._inducted(
                            make("=", up_to(new, at), value), size, [new], [], swept=[new]
                        )
                        return self._then(replaced(value, at, _at_least_0(size)), known)
            return new, known
        return word, ()

    def _over_values(self, word: Node, size: Node, added: Node) -> Rewritten | None:
        """A sum over a set takes each key once. That is one over all numbers, if they are keys."""
        inner, scope = self.under(size), self.scope
        at = inner.scope.position
        if not (found := first_occurrence(added, at)) or word.arguments[1].value != 0:
            return None
        earlier, kept, key = found
        (is_repeated, is_kept, number), facts = inner.all([make("<", earlier, at), kept, key])
        if inner.scope.seems(built("not", is_repeated)):
            return None
        low = min(0, *inner.scope.values(number))
        limit = plus(
            self.lists.tokens,
            max(0, *inner.scope.values(minus(number, self.lists.tokens))) + 1 - low,
        )
        keys = Row(
            term(size),
            term(abstracted(built("ite", kept, make("-", key, constant(low)), constant(-1)), at)),
        )
        value = variable("#value", INT)
        settled = {make("<", earlier, at): FALSE, key: plus(value, low)} | dict.fromkeys(
            conjuncts(kept), TRUE
        )
        terms = abstracted(abstracted(with_parts(added, settled), value), at)
        law = taken_at(
            sum_by_values, abstracted(added, at), terms, parts_of(keys), parts_of(term(limit))
        )
        differing = sides(sides(law.theorem.formula)[1])[0][0].arguments[1]
        own = lift(first(keys, lambda each: each == keys.at(term(at))))
        with suppress(NotProvedError):
            fits = implying(is_kept, is_below(plus(number, -low), limit))
            read = [reading(each, point) for each in (own, earlier) for point in (own, earlier, at)]
            is_same = built("not", make("apply", differing.arguments[1], at))
            same = inner.scope.show(
                "it is the first", is_same, inner.scope.prove("it fits", fits), facts, read
            )
            plain, new = (
                lift(summed(term(size), term(abstracted(added, at)))),
                lift(over_values(term(terms), keys, term(limit))),
            )
            alike = self._inducted(
                make("=", up_to(word, at), up_to(plain, at)), size, [word, plain], []
            )
            sized = scope.prove(
                "no size is negative", every(built("<=", ZERO, size), built("<=", ZERO, limit))
            )
            return new, (
                law,
                same.instance({at: differing}),
                reading(differing, differing),
                sized,
                *alike,
            )
        return None

    def _over_pieces(self, word: Node, added: Node, row: Node) -> Rewritten | None:
        """A sum over all pairs of segments, to which only those that overlap add anything."""
        if added.operator != "fold" or not self.rows.is_word(added):
            return None
        for pair in permutations(self.rows.inputs, 2):
            sizes = [plus(each.size, -1) for each in pair]
            if sizes == [word.arguments[0], added.arguments[0]]:
                scope = self.scope.under(sizes[0]).under(sizes[1])
                column, (one, other) = scope.position, (Segmentation(each.row) for each in pair)
                cell = series.term if (series := of_sum(added, column)) else added
                is_idle = lift(
                    implies(are_apart(one, other, term(row), term(column)), term(cell) == 0)
                )
                table = abstracted(abstracted(cell, column), row)
                with suppress(NotProvedError):
                    idle = scope.seems(is_idle) and scope.prove("they are apart", is_idle, reach=2)
                    if idle:
                        law = taken_at(sum_by_pieces, table, parts_of(one), parts_of(other))
                        points = [*map(lift, examples(term(sides(law.theorem.formula)[0][-1]), 2))]
                        idle = idle.instance(dict(zip((row, column), points, strict=True)))
                        new = lift(over_pieces(term(table), one, other, one.length))
                        return new, (law, idle, *(reading(each, each) for each in points))
        return None

    def _inducted(
        self, holds: Node, size: Node, loops: list[Node], facts: list[Fact], **how: object
    ) -> tuple[Fact, ...]:
        at = self.scope.under(size).position
        steps = [f for e in loops for f in (reading(up_to(e, at), at), if_empty(up_to(e, at)))]
        grown = self.scope.induct("add a term", holds, size, [*steps, *facts], **how)
        return grown, *(if_empty(each) for e in loops for each in (e, up_to(e, ZERO)))

    def _since_reset(self, word: Node, size: Node, at: Node, known: tuple[Fact, ...]) -> Rewritten:
        """A fold whose steps add or start afresh is a sum since the last fresh start."""
        state = variable("#state", word.sort)
        parts = _reset(make("apply", make("apply", word.arguments[2], state), at), state)
        if parts is None:
            return self._running(word, size, at, known)
        resets, fresh, added = parts
        back = make("first", size, abstracted(replaced(resets, at, minus(plus(size, -1), at)), at))
        last, total = minus(plus(size, -1), back), total_of(size, added, at)
        is_reset = make("<", back, size)

        def value(end: Node) -> Node:
            since = minus(up_to(total, end), up_to(total, plus(last, 1)))
            begun = make("+", replaced(fresh, at, last), since)
            return make("ite", is_reset, begun, make("+", word.arguments[1], up_to(total, end)))

        holds = implying(
            implying(is_reset, make("<", last, at)), make("=", up_to(word, at), value(at))
        )
        read = [reading(back, minus(plus(size, -1), at)), reading(back, back)]
        facts = self._inducted(holds, size, [word, total], read)
        return self._then(value(size), known, facts, read[1:])


def _by_a_constant(node: Node, given: list[Node]) -> Fact:
    """A product is opaque to the solver, even once a factor is known."""
    names = [
        variable(name, each.sort) for name, each in zip(("#left", "#right"), given, strict=True)
    ]
    known = [
        each if each.operator == "constant" else name
        for name, each in zip(names, given, strict=True)
    ]
    are_known = every(*(make("=", *pair) for pair in zip(names, known, strict=True)))
    law = implying(are_known, make("=", *(make(node.operator, *each) for each in (names, known))))
    return (
        Proof("constant-factor")
        .calculate("by arithmetic", term(law))
        .instance(dict(zip(names, node.arguments, strict=True)))
    )


def _tabulated(table: set[tuple[bool, ...]], tests: list[Node]) -> Node | None:
    """Each row of the table holds an outcome, and then those of the tests."""
    if len(outcomes := {row[0] for row in table}) < 2:
        return constant(True in outcomes)
    if not tests:
        return None
    if fewer := _tabulated({(row[0], *row[2:]) for row in table}, tests[1:]):
        return fewer
    halves = [{(row[0], *row[2:]) for row in table if row[1] == held} for held in (True, False)]
    then, otherwise = (_tabulated(each, tests[1:]) for each in halves)
    return then and otherwise and built("ite", tests[0], then, otherwise)


def _offer(step: Node, state: Node, start: Node) -> tuple[Node, Node]:
    """Whether a step has anything to put in place of the state, and what."""
    if step is state:
        return FALSE, start
    if step.operator != "ite" or state not in variables(step):
        return TRUE, put(step, {state: start})
    test, (one, other) = (
        step.arguments[0],
        (_offer(each, state, start) for each in step.arguments[1:]),
    )
    is_choice = state in variables(test)
    if FALSE in (one[0], other[0]):
        kept, value = other if one[0] is FALSE else one
        return kept if is_choice else built("ite", test, one[0], other[0]), value
    test = put(test, {state: start})
    return built("ite", test, one[0], other[0]), built("ite", test, one[1], other[1])


def _reset(step: Node, state: Node) -> tuple[Node, Node, Node] | None:
    """Whether a step starts afresh, from what, and otherwise what it adds."""
    if state not in variables(step):
        return TRUE, step, ZERO
    if (added := increase(step, state)) is not None:
        return FALSE, ZERO, lift(added)
    if step.operator == "ite" and state not in variables(test := step.arguments[0]):
        one, other = (_reset(each, state) for each in step.arguments[1:])
        if one and other:
            resets, fresh, gain = (
                built("ite", test, *pair) for pair in zip(one, other, strict=True)
            )
            return (
                resets,
                other[1] if one[0] is FALSE else one[1] if other[0] is FALSE else fresh,
                gain,
            )
    return None


def _at_least_0(size: Node) -> Node:
    return built("ite", built("<=", ZERO, size), size, ZERO)


def _joined(*groups: Iterable[Fact]) -> tuple[Fact, ...]:
    return tuple(dict.fromkeys(fact for group in groups for fact in group))
