"""What the sums, searches and extremes in some formulas mean, at the points that bear on them.

A search or an extreme is read at its own witness, and wherever the formulas read the same arrays.
Two sums are equal unless they differ in some term, which is one more witness.
"""

import operator
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, cached_property
from itertools import combinations, islice, permutations, product

from roughcut_spec.vocabulary import smaller

from ...kernel.formulas import (
    ARROW,
    INT,
    Node,
    make,
    outline,
    postorder,
    substitute,
    variable,
    variables,
)
from ...kernel.smtlib import is_nonlinear, parts
from ...kernel.terms import lift, term
from ..evaluating import evaluator
from ..facts import Fact, reading
from ..patterns import WORDS, conjuncts, match
from ..samples import Bindings, sampled
from ..words import attaining
from .arithmetic import (
    COLUMNS,
    KEPT,
    LINKS,
    ROWS,
    count_is_positive,
    count_of_a_stretch,
    counted,
    counted_either_way,
    has_its_rank,
    if_empty,
    linked,
    ranked,
    signs,
    steady,
)
from .hints import Role
from .linear import Sum, cases, inside, sum_of
from .subject import Subject

POINT = variable(object(), INT)
MOST_NESTED = 6  # Rounds in which witnesses uncover further words.
MOST_PAIRS = 12
MOST_FACTS = 1500

Points = dict[Sum, None]
Reads = dict[Node, Points]  # By array.
_ZERO = Sum(())


def opened(word: Node, at: Node) -> list[Node]:
    """What a word looks at in one step. For a fold, that is its step from the start."""
    if word.operator == "fold":
        _, start, step = word.arguments
        return [make("apply", make("apply", step, start), at)]
    return [make("apply", body, at) for body in word.arguments[1:]]


def up_to(fold: Node, end: Node) -> Node:
    return make("fold", end, *fold.arguments[1:])


class Meanings:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.unknowns = subject, frozenset(subject.run.unknowns)
        self.is_nested = False
        self.triggers, self.steady = cache(self._triggers), cache(steady)

    def terms(self, formulas: Iterable[Node]) -> Iterator[Node]:
        """Their parts, but none inside a term on which lemmas say all that there is to say."""
        is_sealed = self.subject.is_sealed
        found = postorder(list(formulas), lambda node: () if is_sealed(node) else parts(node))
        return (node for node in found if not is_sealed(node))

    def _triggers(self, word: Node) -> list[tuple[Node, Sum, int]]:
        """Each array that a word reads: where at its first step, and in which direction."""
        found = []
        for array, index in self.subject.reads(opened(word, POINT)):
            for case in cases(index):
                sign = dict(case.form).get(POINT, 0)
                rest = case.plus(sum_of(POINT), -sign)
                if abs(sign) == 1 and POINT not in variables(rest.node):
                    found.append((array, rest, sign))
        return list(dict.fromkeys(found))

    def seems_steady(self, gap: Node, size: Node) -> bool:
        """Whether small inputs bear it out. They say nothing of a loop's state, or of a witness."""
        if self.is_nested or not variables(gap).isdisjoint(self.unknowns):
            return True
        ends = evaluator(*(substitute(gap, {POINT: at}) for at in (lift(0), size)))
        return all(operator.eq(*ends(given)) for given in self.samples)

    @cached_property
    def samples(self) -> list[Bindings]:
        return [given for _, given in islice(sampled(self.subject.setting), 16)]

    def facts(self, formulas: list[Node], *, depth: int, is_thorough: bool) -> list[Fact]:
        """`depth` is how many words inside one another are read at other points than their own."""
        found: dict[Fact, None] = {}
        seen: set[Node] = set()
        level: list[tuple[list[Node], Reads]] = [(formulas, {})]
        for left in reversed(range(depth + 1)):
            following = []
            for given, inherited in level:
                if len(found) > MOST_FACTS:
                    break
                own = _Witnesses(
                    self, seen, is_thorough and left == depth, is_thorough and left > 1
                )
                own.add(given)
                found |= own.facts
                if left:
                    reads = self._reads(own.formulas, inherited)
                    for group in self._instances(own, reads, depth == 1):
                        found |= dict.fromkeys(group)
                        following.append(([each.theorem.formula for each in group], reads))
            level = following
            if left == 1:  # The innermost words are left unread, and only their arithmetic counts.
                break
        everything = self.terms([*formulas, *(fact.theorem.formula for fact in found)])
        products = (n for n in everything if is_nonlinear(n) and n.operator != "div")
        return [*found, *map(signs, products)]

    def _reads(self, formulas: list[Node], inherited: Reads) -> Reads:
        reads: Reads = defaultdict(dict, {array: dict(at) for array, at in inherited.items()})
        for array, index in self.subject.reads(formulas):
            reads[array] |= dict.fromkeys(cases(index))
        return reads

    def _instances(self, own: "_Witnesses", reads: Reads, is_narrow: bool) -> Iterable[list[Fact]]:
        """Grouped by their point, so that the words which they uncover there meet one another."""
        groups: dict[Sum, list[Fact]] = defaultdict(list)
        searches = [word for word in own.words if word.operator != "fold"]
        searches = [word for word in searches if not self.is_a_bisection(word)]
        untied = [word for word in searches if not self.triggers(word)]
        counters = [n for n in self.terms(own.formulas) if n in self.unknowns and n.sort == INT]
        anywhere = [sum_of(n) for n in (*untied, *counters) if n.operator != "minimum"]
        for word in searches:
            points = dict.fromkeys([_ZERO] if self.triggers(word) else [_ZERO, *anywhere])
            for array, start, sign in self.triggers(word):
                found = (_ZERO.plus(at.plus(start, -1), sign) for at in reads[array])
                others = [each for each in self.triggers(word) if each[0] is array and is_narrow]
                points |= {
                    point: None
                    for point in found
                    if all(at.plus(point, way) in reads[array] for _, at, way in others)
                }
            for point in points:
                if point.form or point.constant >= 0:
                    groups[point].append(reading(word, point.node))
                    if rank := match(_RANKED, word):
                        groups[point].append(has_its_rank(rank[KEPT], rank[POINT], point.node))
        return groups.values()

    def is_a_bisection(self, word: Node) -> bool:
        """If so, it is read on both sides of its result; the order of the cuts says the rest."""
        match word.operator, opened(word, POINT):
            case "first", [Node("<" | "<=", _, (bound, Node("apply", _, (array, index))))]:
                is_rising = array in self.subject.cuts and dict(sum_of(index).form).get(POINT) == 1
                return is_rising and POINT not in variables(bound)
        return False


class _Witnesses:
    """What holds of some words at no point but their own, and of the words which that uncovers."""

    def __init__(
        self, meanings: Meanings, seen: set[Node], is_thorough: bool, is_swapping: bool
    ) -> None:
        self.meanings, self.subject, self.seen = meanings, meanings.subject, seen
        self.is_thorough, self.is_swapping = is_thorough, is_swapping
        self.is_outermost = not seen
        self.facts: dict[Fact, None] = {}
        self.formulas: list[Node] = []
        self.words: list[Node] = []
        self.sums: list[Node] = []  # Those that the code or the reference takes in full.
        self.ends: dict[Node, Points] = defaultdict(dict)  # By the outline of a fold's step.
        self.steps: set[Node] = set()
        self.completed: set[Node] = set()
        self.swapped: list[Node] = []  # Those to be compared with a count from the other side.

    def add(self, formulas: list[Node]) -> None:
        for nested in range(MOST_NESTED):
            self.meanings.is_nested = nested > bool(self.swapped) or not self.is_outermost
            self.formulas += formulas
            new = [n for n in self.meanings.terms(formulas) if n not in self.seen]
            self.seen.update(new)
            words = [n for n in new if n.operator in WORDS and n.arguments[0].operator != "power"]
            if not (nested or self.subject.run.heads):  # The reference's sum, to compare with.
                words += [n for n in self.subject.totals_in(formulas) if n not in self.seen]
                self.seen.update(words)
            self.words += words
            found = [*self.subject.lemmas_on(formulas), *self._searches(words), *self._folds(words)]
            found = [fact for fact in found if fact not in self.facts]
            self.facts |= dict.fromkeys(found)
            formulas = [fact.theorem.formula for fact in found]
            if not formulas or len(self.facts) > MOST_FACTS:
                break
        self.formulas += formulas

    def _searches(self, words: list[Node]) -> Iterator[Fact]:
        for word in words:
            if word.operator == "first":
                is_sorted = self.meanings.is_a_bisection(word)
                yield reading(word, lift(term(word) - 1) if is_sorted else word)
            elif word.operator == "minimum":
                yield reading(word, lift(attaining(term(word))))
        extremes = (word for word in words if word.operator == "minimum")
        for one, other in islice(permutations(extremes, 2), MOST_PAIRS):
            # Two extremes are equal if each bounds the other where that is attained.
            is_alike = outline(one.arguments[2])[0] is outline(other.arguments[2])[0]
            starts = self._starts(one), self._starts(other)
            for array in () if is_alike else [each for each in starts[0] if each in starts[1]][:1]:
                at = sum_of(lift(attaining(term(other)))).plus(starts[1][array])
                yield reading(one, at.plus(starts[0][array], -1).node)

    def _folds(self, words: list[Node]) -> Iterator[Fact]:
        folds = [word for word in words if word.operator == "fold"]
        wholes = (self._whole(each) for each in folds)
        new = [each for each in dict.fromkeys(wholes) if each and each not in self.sums]
        for fold in [*folds, *new]:
            self.steps.add(fold.arguments[2])
            self._ends(fold).update(dict.fromkeys([_ZERO, *cases(fold.arguments[0])]))
            yield if_empty(fold)
        pairs = [*combinations(new, 2), *product(self.swapped, new)]
        for one, other in islice((pair for pair in pairs if self._are_rivals(*pair)), MOST_PAIRS):
            yield from self._compared(one, other)
        self.swapped = new if self.is_swapping and not self.sums else []
        self.sums += new
        for found in islice(filter(None, (match(_LINKED, each) for each in self.swapped)), 1):
            yield counted_either_way().instance(found)
        for fold in new:
            yield from self._telescoped(fold)
            if (kept := _as_count(fold)) and self._is_a_stretch(kept):
                yield count_of_a_stretch(kept, fold.arguments[0])
            elif kept and self.is_thorough:
                yield count_is_positive(kept, fold.arguments[0])
        known = (each for each in [*self.words, *new] if each.operator == "fold")
        for fold in {each.arguments[1:]: each for each in known}.values():
            ends = self._ends(fold)
            yield from (reading(fold, end.node) for end in ends if end.shifted(1) in ends)
        for fold in self.sums:
            if self.is_thorough or fold in self.completed:
                yield from self._flat(fold)

    def _is_a_stretch(self, kept: Node) -> bool:
        """Whether it only holds a cut between bounds."""
        tests = conjuncts(make("apply", kept, POINT))
        sides = [side for test in tests for side in test.arguments if POINT in variables(side)]
        are_cuts = (
            side.operator == "apply" and side.arguments[0] in self.subject.cuts for side in sides
        )
        return (
            all(test.operator in ("<", "<=") for test in tests)
            and len(sides) == len(tests)
            and all(are_cuts)
        )

    def _ends(self, fold: Node) -> Points:
        return self.ends[outline(fold.arguments[2])[0]]

    def _whole(self, fold: Node) -> Node | None:
        """The fold, if it is taken in full, or the whole of an inner sum that a loop is amid."""
        quantity, arguments = self.subject.recognised(fold) or (None, ())
        if not sum_of(fold.arguments[0]).form:
            return None
        if not (quantity and quantity.role is Role.SO_FAR and self._moves(arguments[-1])):
            return None if fold.arguments[2] in self.steps else fold
        if quantity.whole:
            self.completed.add(whole := self.subject.at(quantity.whole, *arguments[:-1]))
            return whole
        return None

    def _moves(self, node: Node) -> bool:
        return not variables(node).isdisjoint(self.meanings.unknowns)

    def _are_rivals(self, one: Node, other: Node) -> bool:
        is_alike = self._ends(one) is self._ends(other)
        return not is_alike and self.subject.inputs_in(one) == self.subject.inputs_in(other)

    def _compared(self, one: Node, other: Node) -> Iterator[Fact]:
        """Two sums grow alike where they read the same entries, or one by what the other lacks."""
        starts = [self._starts(each) for each in (one, other)]
        shared = [array for array in starts[0] if array in starts[1]]
        if not shared and all(starts):
            return
        shift = starts[0][shared[0]].plus(starts[1][shared[0]], -1) if shared else _ZERO
        if (shift.form[0][1] if shift.form else shift.constant) < 0:
            one, other, shift = other, one, _ZERO.plus(shift, -1)
            starts.reverse()
        sizes = sum_of(one.arguments[0]), sum_of(other.arguments[0]).plus(shift, -1)
        size = sizes[0].node
        if sizes[0] != sizes[1]:
            size = lift(smaller(*(term(each.node) for each in sizes)))
        mine = term(up_to(one, POINT))
        theirs = term(up_to(other, sum_of(POINT).plus(shift).node))
        passed = [term(a)(term(sum_of(POINT).plus(at).node)) for a, at in starts[0].items()]
        passed = [each for each in passed if each.node.sort == INT]
        gaps = [mine - theirs, *(mine + theirs - each for each in (term(POINT), *passed))]
        if gap := next((g for g in map(lift, gaps) if self.meanings.seems_steady(g, size)), None):
            yield self.meanings.steady(gap, POINT, size, size)

    def _starts(self, fold: Node) -> dict[Node, Sum]:
        rising = (each for each in self.meanings.triggers(fold) if each[2] > 0)
        ordered = sorted(rising, key=lambda each: (-len(each[1].form), -each[1].constant))
        return {array: start for array, start, _ in ordered}

    def _telescoped(self, fold: Node) -> Iterator[Fact]:
        """Lengths add up to a cut, and boundaries to the index of a segment."""
        triggers, size = self.meanings.triggers(fold), fold.arguments[0]
        for array, start in self._starts(fold).items() if len(triggers) == 2 else ():
            if array.sort == ARROW + INT and (array, start.shifted(1), 1) in triggers:
                gap = make(
                    "-", up_to(fold, POINT), make("apply", array, sum_of(POINT).plus(start).node)
                )
                if self.meanings.seems_steady(gap, size):
                    yield self.meanings.steady(gap, POINT, size, size)

    def _flat(self, fold: Node) -> Iterator[Fact]:
        """A sum gains nothing before its first term that is not 0, or after its last."""
        size = fold.arguments[0]
        backwards = up_to(fold, make("-", size, POINT))
        near = {_ZERO.form, sum_of(size).form, *(each.form for each in cases(size))}
        for end in list(self._ends(fold)):
            if end.form not in near and not self._is_witness(end):
                yield self.meanings.steady(up_to(fold, POINT), POINT, size, end.node)
                yield self.meanings.steady(backwards, POINT, size, sum_of(size).plus(end, -1).node)

    def _is_witness(self, end: Sum) -> bool:
        """Whether it is the place of a change, as `steady` brings in."""
        searches = (atom for atom, _ in end.form if atom.operator == "first")
        return any(n.operator == "fold" for atom in searches for n in inside(opened(atom, POINT)))


_RANK = variable(object(), INT)
_RANKED = ranked(POINT, _RANK)
_LINKED = lift(linked(term(ROWS), term(COLUMNS), term(LINKS)))


@cache
def _as_count(fold: Node) -> Node | None:
    found = match(counted(POINT), fold)
    return found[KEPT] if found else None
