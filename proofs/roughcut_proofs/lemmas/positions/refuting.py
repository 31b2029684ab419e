"""Proving a goal on entries and ranks: each model that the solver finds is met with more facts."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, combinations, islice, pairwise, permutations
from math import prod
from typing import Any, NamedTuple

import z3

from ...kernel.formulas import INT, REAL, Node, make, outline, postorder, variable, variables
from ...kernel.smtlib import is_nonlinear
from ...kernel.solver import GaveUpError
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...tactics.automatic.induction import of_sum
from ...tactics.automatic.models import Model
from ...tactics.automatic.solving import Translation, is_satisfiable, new_solver, resources_used
from ...tactics.facts import Fact, reading, step
from ...tactics.loops.arithmetic import count_is_positive, count_rises, if_empty, signs
from ...tactics.patterns import abstracted, replaced, subterms
from ...tactics.values import parts_of
from ...tactics.words import attaining
from ...translator.linear import Sum, sum_of
from ..reordering import taken_at
from .forms import ZERO, plus
from .laws import (
    factor_names,
    factored,
    instance,
    least_is_attained,
    least_takes_a_step,
    nearby_product,
    ratios_in_order,
    sum_grows_evenly,
    sum_stays,
    sums_agree,
)
from .rows import EARLY, LATE, VALUE, Rising, Rows

WORK, MOST_FACTS, MOST_AT_ONCE = 5000, 300, 12
"""The first is for a whole goal, and counts facts and questions. The others are for one step."""
NEAR = range(-2, 3)
RESOURCES = 10_000_000
_POINT = variable("#point", INT)


class OpenError(NotProvedError):
    """No fact within reach rules out these values."""

    def __init__(self, why: str, value: Callable[[Node], Any]) -> None:
        super().__init__(f'at "{why}"')
        self.value = value


class Offer(NamedTuple):
    age: int  # How many steps from the goal it is.
    prove: Callable[[], Fact]
    key: object
    about: Node | None = None  # Its terms matter only while this one does.


class Refuter:
    def __init__(self, owner: str, rows: Rows, sealed: set[Node], inputs: set[Node]) -> None:
        """Of the `sealed` words, the order of the rows says all that there is to say."""
        self.owner, self.rows, self.sealed, self.work_left = owner, rows, sealed, WORK
        self.inputs, self.proved = inputs, dict[Node, Fact]()
        self.translation = Translation(z3.Context())
        self.triggers = cache(self._triggers)

    def proof(
        self,
        why: str,
        goal: Node,
        facts: Sequence[Fact],
        reach: int = 3,
        swept: Sequence[Node] = (),
        watched: Sequence[Node] = (),
    ) -> Fact:
        """The `swept` sums and minima only take a step, since that is what the goal is about.

        If any formulas are `watched`, only their words are read.
        """
        if goal in self.proved:
            return self.proved[goal]
        search = _Search(self, swept)
        search.assume(make("not", goal), facts, watched)
        if search.is_refuted(reach):
            return self.proved.setdefault(goal, step(self.owner, why, goal, [*search.facts]))
        raise OpenError(why, search.value)

    def spend(self, work: int = 1) -> None:
        self.work_left -= work
        if self.work_left < 0:
            raise GaveUpError("the search reached its limit of work")

    def _triggers(self, *bodies: Node) -> list[tuple[Rising, bool, Sum, int]]:
        """What they look up: the row, whether by rank, where at the point 0, and the direction."""
        found = []
        for node in self.rows.inside(*bodies):
            if looked_up := self.rows.as_entry(node) or self.rows.as_rank(node):
                where = sum_of(looked_up[1])
                sign = dict(where.form).get(_POINT, 0)
                start = where.plus(sum_of(_POINT), -sign)
                if abs(sign) == 1 and _POINT not in variables(start.node):
                    found.append((looked_up[0], node.operator == "first", start, sign))
        return found


class _Search:
    def __init__(self, refuter: Refuter, swept: Sequence[Node]) -> None:
        self.refuter, self.rows, self.translation = refuter, refuter.rows, refuter.translation
        self.solver = new_solver(self.translation.context, RESOURCES)
        self.swept = {outline(each.arguments[2])[0] for each in swept}
        self.outer_steps = {
            each.arguments[2] for each in swept if variables(each.arguments[2]) <= refuter.inputs
        }
        self.tests = {each.arguments[1] for each in swept if each.operator == "minimum"}
        self.facts: dict[Fact, None] = {}
        self.ages: dict[Node, int] = {}
        self.value: Callable[[Node], Any] = lambda _: True  # In the latest model.
        self.taken: set[object] = set()
        self.points: dict[object, list[Node]] = defaultdict(list)  # Where each word has been read.
        self.about: dict[Node | None, list[Node]] = defaultdict(list)  # Facts that matter with it.
        self.witnesses: set[Node] = set()  # Searches of which only what they find matters.

    def assume(self, negation: Node, facts: Sequence[Fact], watched: Sequence[Node]) -> None:
        self.solver.add(self.translation(negation))
        for formula in watched or [negation]:
            self._meet(formula, 0, None)
        for row in self.rows.inputs:  # The assumptions speak of the ends, which seldom matter.
            self.ages |= dict.fromkeys((row.at(ZERO), row.at(plus(row.size, -1))), 1)
        for fact in facts:
            self._add(fact, None if watched else 0)

    def is_refuted(self, reach: int) -> bool:
        while len(self.facts) < MOST_FACTS * max(reach, 1):
            before = resources_used(self.solver)
            try:
                if not is_satisfiable(self.solver):
                    return True
            except GaveUpError:
                return False
            finally:
                self.refuter.spend(1 + (resources_used(self.solver) - before) // 50_000)
            self._survey()
            if broken := self._broken(0) or [
                *islice(chain(self._miscalculations(), self._misdivisions()), MOST_AT_ONCE)
            ]:
                for fact in broken:
                    self._add(fact, None)
                continue
            offers = [
                *self._readings(reach),
                *self._ranks(),
                *self._on_sums(),
                *self._on_extremes(),
            ]
            offers = [each for each in offers if each.age <= reach and each.key not in self.taken]
            nearest = min((each.age for each in offers), default=None)
            if (nearest is None or nearest > 1) and (broken := self._broken(1)):
                for fact in broken:
                    self._add(fact, None)
                continue
            if nearest is None:
                return False
            for each in [each for each in offers if each.age == nearest][:MOST_AT_ONCE]:
                self.taken.add(each.key)
                self._add(each.prove(), nearest, each.about)
        return False

    def _add(self, fact: Fact, age: int | None, about: Node | None = None) -> None:
        if fact not in self.facts:
            self.refuter.spend()
            self.facts[fact] = None
            self.solver.add(self.translation(fact.theorem.formula))
            if age is not None:
                self._meet(fact.theorem.formula, age, about)

    def _meet(self, formula: Node, age: int, about: Node | None) -> None:
        """Each new word comes with what holds of it at any point."""
        self.about[about].append(formula)
        new = [*postorder([formula], lambda n: () if n in self.ages else self.rows.parts(n))]
        new = [each for each in new if each not in self.ages]
        self.ages |= dict.fromkeys(new, age)
        for node in new:
            if found := self.rows.as_rank(node):
                self._add(instance(found[0].laws.rank_fits, (VALUE, found[1])), None)
            elif is_nonlinear(node) and node.operator != "div":
                self._add(signs(node), None)
                for fact in factored(node):
                    self._add(fact, age, node)
            elif not self.rows.is_word(node) or node in self.refuter.sealed:
                continue
            elif node.operator == "first" and node.arguments[1] in self.tests:
                self.witnesses.add(node)
                self._add(reading(node, node), None)
            elif node.operator == "minimum" and node.arguments[2] in self.outer_steps:
                self.witnesses.add(node)
            elif node.operator == "minimum":
                brought = {lift(attaining(term(node))), make("first", *node.arguments[:2])}
                self.witnesses |= brought - self.ages.keys()
                size, *bodies = node.arguments
                self._add(taken_at(least_is_attained, *bodies, parts_of(term(size))), age, node)
            else:
                self._add(
                    reading(node, node) if node.operator == "first" else if_empty(node), age, node
                )

    def _survey(self) -> None:
        """Find the terms that the model's values rest on."""
        model = Model(self.solver.model(), self.translation)
        self.value, matter = model.value, dict[Node, None]()
        pending = self.about[None][::-1]
        while pending:
            if (node := pending.pop()) not in matter:
                matter[node] = None
                below = self.rows.parts(node)
                if node.operator == "and" and not self.value(node):
                    below = (min((e for e in below if not self.value(e)), key=self._cost),)
                elif node.operator == "ite":
                    below = below[0], below[1 if self.value(below[0]) else 2]
                pending += (*self.about.get(node, ()), *below)[::-1]
        # The arguments at which each row is looked up, by index and by rank, each with its age.
        self.looks: dict[tuple[Rising, bool], dict[Node, int]] = defaultdict(dict)
        for node in sorted(matter, key=self.ages.__getitem__):
            if found := self.rows.as_entry(node) or self.rows.as_rank(node):
                self.looks[found[0], node.operator == "first"][found[1]] = self.ages[node]
        self.words = [e for e in matter if self.rows.is_word(e) and e not in self.refuter.sealed]
        self.ratios = [each for each in matter if each.operator == "/" and is_nonlinear(each)]
        self.products = [each for each in matter if each.operator == "*" and is_nonlinear(each)]

    def _cost(self, condition: Node) -> tuple[int, int]:
        return self.ages[condition], len(subterms(condition))

    def _disorders(self, row: Rising, strength: int) -> Iterator[Fact]:
        """The laws of order that the model breaks: the plain ones, or those on how far."""
        size = self.value(row.size)
        places, bounds = (
            {self.value(e): e for e in reversed(self.looks[row, k])} for k in (False, True)
        )
        inside = sorted(each for each in places.items() if 0 <= each[0] < size)
        for (low, early), (high, late) in pairwise(inside):
            if self.value(row.at(late)) - self.value(row.at(early)) < (high - low) ** strength:
                yield instance(row.laws.order[strength], (EARLY, early), (LATE, late))
        for (low, early), (high, late) in pairwise(sorted(bounds.items())):
            if not 0 <= self.value(row.rank(late)) - self.value(row.rank(early)) <= high - low:
                yield instance(row.laws.ranks_rise, (EARLY, early), (LATE, late))
        for bound, value in bounds.items():
            rank = self.value(row.rank(value))
            split = bisect_left(inside, (rank,))
            for at, index in inside[max(split - 1, 0) : split + 1]:
                if (self.value(row.at(index)) <= bound) != (at < rank):
                    yield instance(row.laws.ranks_split, (EARLY, index), (VALUE, value))

    def _broken(self, strength: int) -> list[Fact]:
        return [f for row in self.rows.known.values() for f in self._disorders(row, strength)]

    def _miscalculations(self) -> Iterator[Fact]:
        """Products are opaque, but follow from one another where their factors are close."""
        for node in self.products:
            factors = [*map(self.value, node.arguments)]
            if self.value(node) == factors[0] * factors[1]:
                continue
            zero, (left, right) = (
                ZERO if node.sort == INT else make("to_real", ZERO),
                node.arguments,
            )
            near = [
                (zero, right),
                (left, zero),
                *(e.arguments for e in self.products if e.sort == node.sort),
            ]
            for base in near:
                gaps = [mine - self.value(e) for mine, e in zip(factors, base, strict=True)]
                known = 0 if zero in base else self.value(make("*", *base))
                expected = known + factors[0] * factors[1] - prod(map(self.value, base))
                if all(gap in NEAR for gap in gaps) and self.value(node) != expected:
                    values = zip(factor_names(node.sort), (*node.arguments, *base), strict=True)
                    yield instance(nearby_product(node.sort, *map(int, gaps)), *values)
                    break

    def _misdivisions(self) -> Iterator[Fact]:
        """Ratios are opaque too, but keep the order of their parts."""
        for pair in permutations(self.ratios, 2):
            a, b, c, d = parts = [part for each in pair for part in each.arguments]
            is_due = 0 <= self.value(a) <= self.value(c) and 0 < self.value(d) <= self.value(b)
            if is_due and self.value(pair[0]) > self.value(pair[1]):
                yield instance(ratios_in_order(), *zip(factor_names(REAL), parts, strict=True))

    def _readings(self, reach: int) -> Iterator[Offer]:
        """Each word, and each rule on a row's members, at one term for each new position."""
        searches = [(each, self.ages[each]) for each in self.words if each.operator == "first"]
        for word in self.words:
            if word.operator != "fold" and self.ages[word] < reach and word not in self.witnesses:
                size = word.arguments[0]
                end = self.value(word if word.operator == "first" else size)
                others = [(each, age + (each.arguments[0] is not size)) for each, age in searches]
                others += (
                    (ZERO, 1),
                    (plus(size, -1), 1),
                    (plus(word, -1) if word.operator == "first" else ZERO, self.ages[word] + 1),
                )
                for age, point in self._new_points(word, _opened(word), others, range(end)):
                    age = max(age, self.ages[word]) + 1
                    yield Offer(age, partial(self._read, word, point), (word, point), word)
        for row in self.rows.known.values():
            if row.members and (
                self.looks[row, False] or self.looks[row, True] or self._is_counted(row)
            ):
                gist = replaced(row.members[1], VALUE, _POINT)
                for age, point in self._new_points(row, [gist], [], None):
                    yield Offer(age + 1, partial(self._read, row, point), (row, point))

    def _is_counted(self, row: Rising) -> bool:
        """Whether its size matters, and not just as a part of another's."""
        wholes = (each.size for each in self.rows.known.values() if each.size is not row.size)
        return row.size in self.words and row.size not in self.rows.inside(*wholes)

    def _read(self, subject: Any, point: Node) -> Fact:
        self.points[subject].append(point)
        if isinstance(subject, Node):
            return reading(subject, point)
        return instance(subject.members[0], (VALUE, point))

    def _new_points(
        self,
        subject: object,
        bodies: list[Node],
        others: list[tuple[Node, int]],
        span: range | None,
    ) -> list[tuple[int, Node]]:
        found = [*others]
        triggers = self.refuter.triggers(*bodies)
        for row, is_rank, start, sign in triggers:
            # A test for a cut takes its rank, and that of the place before, which is a lesser clue.
            doubt = is_rank and (row, True, start.shifted(1), sign) in triggers
            places = [*self.looks[row, is_rank].items()]
            for other, age in () if doubt else self.looks[row, not is_rank].items():
                rank = row.rank(other)
                places += (
                    [(row.at(other), age)]
                    if is_rank
                    else [(plus(rank, n), age + 1) for n in (-1, 0)]
                )
            found += [
                (Sum(()).plus(sum_of(at).plus(start, -1), sign).node, n + doubt) for at, n in places
            ]
        done, best = {*map(self.value, self.points[subject])}, dict[int, tuple[int, Node]]()
        for point, age in sorted(found, key=lambda each: each[1]):
            position = self.value(point)
            if position not in done and (span is None or position in span):
                best.setdefault(position, (age, point))
        return [*best.values()]

    def _ranks(self) -> Iterator[Offer]:
        """The entries beside each rank, and ranks in one row for what is looked up in another."""
        for row in self.rows.known.values():
            for value, age in self.looks[row, True].items():
                rank = row.rank(value)
                yield Offer(age + 2, partial(reading, rank, plus(rank, -1)), (rank,), rank)
        words = (e for e in self.words if e.operator != "fold" and e not in self.witnesses)
        triggers = (each for word in words for each in self.refuter.triggers(*_opened(word)))
        for row in dict.fromkeys(row for row, is_rank, _, _ in triggers if not is_rank):
            done = {*map(self.value, self.looks[row, True])}
            for (other, is_rank), places in [*self.looks.items()]:
                for place, age in places.items() if other is not row else ():
                    value = place if is_rank else other.at(place)
                    if self.value(value) not in done:
                        done.add(self.value(value))
                        fits = partial(instance, row.laws.rank_fits, (VALUE, value))
                        yield Offer(age + 1, fits, row.rank(value))

    def _on_extremes(self) -> Iterator[Offer]:
        """The same minimum taken one entry further."""
        for one, other in permutations((e for e in self.ages if e.operator == "minimum"), 2):
            (size, *bodies), (longer, *others) = one.arguments, other.arguments
            if bodies == others and self.value(longer) == self.value(size) + 1:
                prove = partial(taken_at, least_takes_a_step, *bodies, parts_of(term(size)))
                yield Offer(max(self.ages[one], self.ages[other]), prove, (one,))

    def _on_sums(self) -> Iterator[Offer]:
        """The same fold taken to different ends, and different sums term by term."""
        families: dict[object, dict[int, Node]] = defaultdict(dict)
        loops = sorted((e for e in self.words if e.operator == "fold"), key=self.ages.__getitem__)
        for loop in loops:
            size, *rest = map(self.value, loop.arguments)
            families[(*rest,)].setdefault(size, loop)
        sizes = self.rows.sizes
        idle = {e.arguments[2] for e in sizes if e.operator == "fold"} - self.outer_steps
        loops = [each for each in loops if each in sizes or each.arguments[2] not in idle]
        for family in (
            e for e in families.values() if next(iter(e.values())).arguments[2] not in idle
        ):
            ends = {0: ZERO} | {n: loop.arguments[0] for n, loop in family.items() if n >= 0}
            for (low, start), (high, end) in pairwise(sorted(ends.items())):
                loop, age = family[high], self.ages[family[high]]
                if high <= low + 2 or start is not ZERO:
                    delay = min(high - low, 2) - (start is not ZERO)
                    yield Offer(age + delay, partial(reading, loop, start), (loop, start), loop)
                if (
                    (terms := _terms(loop))
                    and (high > low + 1 or start is ZERO)
                    and loop.arguments[2] not in self.outer_steps
                ):
                    given = terms, parts_of(term(start)), parts_of(term(end))
                    yield Offer(age + 1, partial(taken_at, sum_stays, *given), given, loop)
                    if start is not ZERO:
                        yield Offer(
                            age + 1, partial(taken_at, sum_grows_evenly, *given), (given,), loop
                        )
        free = (each for each in loops if outline(each.arguments[2])[0] not in self.swept)
        sums = {each: terms for each in free if (terms := _terms(each))}
        for loop in sums:
            if kept := _counted(loop):
                law = (
                    partial(count_rises, kept, ZERO)
                    if loop in sizes
                    else partial(count_is_positive, kept)
                )
                yield Offer(self.ages[loop], partial(law, loop.arguments[0]), loop, loop)
        for one, other in combinations((each for each in sums if each not in sizes), 2):
            is_alike = outline(one.arguments[2])[0] is outline(other.arguments[2])[0]
            if one.sort == other.sort and not is_alike and self.value(one) != self.value(other):
                counts = (parts_of(term(each.arguments[0])) for each in (one, other))
                prove = partial(taken_at, sums_agree, sums[one], sums[other], *counts)
                yield Offer(self.ages[other] + 1, prove, (one, other), other)


def _opened(word: Node) -> list[Node]:
    return [make("apply", each, _POINT) for each in word.arguments[1:]]


def _terms(loop: Node) -> Node | None:
    series = of_sum(loop, _POINT)
    return abstracted(series.term, _POINT) if series and series.total is loop else None


def _counted(loop: Node) -> Node | None:
    match (series := of_sum(loop, _POINT)) and series.term:
        case Node("ite", "Int", (kept, Node(value=1), Node(value=0))):
            return abstracted(kept, _POINT)
    return None
