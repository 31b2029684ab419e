"""Rewriting a sum, or any other fold, into a closed form or a plainer word."""

from __future__ import annotations

from contextlib import suppress
from itertools import permutations
from typing import TYPE_CHECKING

from roughcut_spec import Row, Segmentation
from roughcut_spec.vocabulary import first, implies

from ...kernel.formulas import (
    INT,
    Node,
    constant,
    function,
    make,
    substitute,
    variable,
    variables,
)
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...tactics.automatic.induction import of_sum
from ...tactics.facts import Fact, reading
from ...tactics.loops.arithmetic import if_empty
from ...tactics.patterns import abstracted, conjuncts, replaced, sides, with_parts
from ...tactics.values import parts_of
from ...tactics.words import examples
from ...translator.linear import Sum, sum_of
from ...translator.logic import increase
from ..pieces import are_apart, over_pieces, sum_by_pieces
from ..reordering import first_occurrence, over_values, sum_by_values, summed, taken_at
from .forms import (
    FALSE,
    TRUE,
    ZERO,
    built,
    every,
    greater,
    implying,
    is_below,
    minus,
    plus,
    put,
    so_far,
    total_of,
    up_to,
)
from .stretches import NoClosedFormError, Stretches

if TYPE_CHECKING:
    from .simplifying import Rewritten, Simplifier


class Folds:
    def __init__(self, simplifier: Simplifier) -> None:
        self.scope, self.rows, self.lists = simplifier.scope, simplifier.rows, simplifier.lists
        self.all, self.then, self.under = simplifier.all, simplifier.then, simplifier.under

    def simplified(self, word: Node) -> Rewritten:
        (size, start), of_size = self.all(word.arguments[:2])
        if size is ZERO:
            return start, (*of_size, if_empty(word))
        inner = self.under(size)
        at = inner.scope.position
        if not (series := of_sum(word, at)):
            return self._since_reset(word, size, at, of_size)
        if found := self._over_values(word, size, series.term):
            return self.then(*found, of_size)
        added, facts = inner.simplified(series.term)
        new = total_of(size, added, at)
        known = of_size
        if word is not new:
            same = make("=", up_to(word, at), make("+", start, up_to(new, at)))
            known += self._inducted(
                same, size, [word, new], [inner.equal([series.term], [added], facts), *of_size]
            )
        with suppress(NoClosedFormError, NotProvedError):
            stretches, ends = Stretches(self.scope, size, added), self.scope.between(ZERO, size)
            end = variable("#end", INT)
            closed = ends.guessed(put(stretches.total(end), {end: at}))
            holds = make("=", up_to(new, at), closed)
            known += self._inducted(holds, size, [new], [], reach=2, swept=[new])
            return self.then(plus(start, put(closed, {at: greater(size, ZERO)})), known)
        if found := self._over_pieces(new, added, at):
            return self.then(make("+", start, found[0]), known, found[1])
        if found := self._apart(new, added, at):
            return self.then(make("+", start, found[0]), known, found[1])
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
                        return self.then(replaced(value, at, greater(size, ZERO)), known)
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
        return self.then(value(size), known, facts, read[1:])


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
            resets, fresh, gain = (built("ite", test, *e) for e in zip(one, other, strict=True))
            for plain, rest in (one, other), (other, one):  # What has no effect may be anything.
                fresh = rest[1] if plain[0] is FALSE else fresh
                gain = rest[2] if plain[0] is TRUE else gain
            return resets, fresh, gain
    return None
