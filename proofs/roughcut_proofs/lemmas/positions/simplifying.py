"""Rewriting a formula from the inside out, with a proof of each change."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cache, reduce

from ...kernel.formulas import (
    BOOL,
    INT,
    Node,
    constant,
    make,
    variable,
    variables,
)
from ...kernel.smtlib import is_nonlinear
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...tactics.facts import Fact, reading
from ...tactics.patterns import abstracted, is_operation, replaced
from ...tactics.reasoning import Proof
from ...tactics.words import attaining
from ...translator.linear import sum_of
from . import lists
from .folds import Folds
from .forms import (
    FALSE,
    TRUE,
    ZERO,
    built,
    every,
    greater,
    implying,
    lesser,
    minus,
    numbers_in,
    plus,
    put,
    some,
)
from .scopes import Scope
from .stretches import NoClosedFormError, Stretches

Rewritten = tuple[Node, tuple[Fact, ...]]
"""A formula, and facts from which logic and arithmetic show it equal to the one it replaces."""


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

    def then(self, new: Node, *facts: Iterable[Fact]) -> Rewritten:
        """Go on from a formula that the facts show equal to the old one."""
        newer, more = self.simplified(new)
        return newer, _joined(*facts, more)

    def _simplified(self, node: Node) -> Rewritten:
        if not node.arguments:
            return node, ()
        if self.outer and self.scope.names.isdisjoint(variables(node)):
            return self.outer.simplified(node)
        if found := self.lists.entry(node):
            return self.then(found[0], found[1])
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
                return Folds(self).simplified(node)
            case Node("apply", _, (row, index)) if index.sort == INT:
                index, facts = self.simplified(index)
                return make("apply", row, index), facts
            case Node("ite", _, (test, then, otherwise)):
                test, facts = self.simplified(test)
                if test in (TRUE, FALSE):
                    return self.then(then if test is TRUE else otherwise, facts)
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
                return self.then(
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
            place = reduce(lambda rest, e: built("ite", *e, rest), kept[::-1], greater(size, ZERO))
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
        with suppress(NoClosedFormError, NotProvedError):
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


def _joined(*groups: Iterable[Fact]) -> tuple[Fact, ...]:
    return tuple(dict.fromkeys(fact for group in groups for fact in group))
