"""Candidate invariants: the instances of a few templates that hold in every state of the traces.

One template serves a whole family of code. "Once past the best match, the variable holds the best
value" is that of every running maximum, whichever way it walks and whatever it is called.
"""

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import combinations, compress, product
from typing import Any

from roughcut_spec.vocabulary import all_of, any_of, if_else, implies, larger, negate

from ...kernel.formulas import INT, Node, substitute, variables
from ...kernel.terms import lift, term
from .hints import Role
from .linear import sum_of, tidied
from .scenes import Measured, Scene
from .traces import mask

Relation = Callable[[Any, Any], Any]
LEAST_SUPPORT = 4  # A conditional guess needs this many states in which its condition holds.
_PLAIN = "variable", "apply"
_ORDERS: list[Relation] = [operator.le, operator.ge, operator.lt, operator.gt]


def stated(fact: Any, *terms: Measured, given: Sequence[Any] = ()) -> Node:
    guards = dict.fromkeys([*(guard for each in terms for guard in each.guards), *map(lift, given)])
    return lift(implies(all_of(*map(term, guards)), fact) if guards else fact)


def failures(relation: Relation, left: Measured, right: Measured) -> int:
    return ~mask(map(relation, left.column, right.column)) & left.defined & right.defined


def related(
    lefts: Iterable[Measured], rights: Iterable[Measured], relations: Sequence[Relation]
) -> Iterator[Node]:
    for left, right in product(lefts, rights):
        if left.node is not right.node and left.defined & right.defined:
            for relation in relations:
                if not failures(relation, left, right):
                    yield stated(relation(left.term, right.term), left, right)


def guesses(scene: Scene, *, is_wide: bool) -> Iterator[Node]:
    """The narrow guesses serve most code, and are several times as quick to sift."""
    if not scene.table.states:  # Perhaps the loop is never reached.
        yield lift(False)
        return
    yield from _bounds(scene)
    totals = list(_totals(scene, is_wide))
    yield from _slim_order(scene, totals) if scene.is_slim else _order(scene, is_wide)
    if is_wide or scene.hints.are_derived:
        yield from _earlier_tests(scene)
    yield from _differences(scene, scene.amounts, is_wide)
    yield from totals
    yield from _conditional(scene, is_wide)


def _bounds(scene: Scene) -> Iterator[Node]:
    """How far apart the indices can be, and the two sides of each of the loop's tests."""
    pairs = [(term(a), term(b)) for test in scene.comparisons for a, b in [test.arguments]]
    pairs += [(term(each), term(scene.on_entry(each))) for each in scene.numbers]
    sizes = [axis.size for axis in scene.hints.axes]
    fixed = [term(each.base) for each in scene.pointers if not scene.moves(each.base)]
    pairs += product([each.term for each in scene.counters], [term(lift(0)), *sizes, *fixed])
    pairs += combinations([each.term for each in scene.counters], 2)
    seen = set()
    for left, right in pairs:
        gap = sum_of(lift(left - right))
        if scene.is_slim and any(
            scene.moves(atom) and atom.operator not in _PLAIN for atom, _ in gap.form
        ):
            continue
        if (
            gap.node.sort == INT
            and gap.form
            and gap.form not in seen
            and variables(gap.node).isdisjoint(scene.flags)
        ):
            seen.add(gap.form)
            yield from _near(scene, scene.measured(left), scene.measured(right))
    for quantity, _, value in scene.values(Role.INDEX):
        is_far = scene.is_slim and (scene.moves(value.node) or quantity.name.startswith("arg"))
        for pointer in () if is_far else scene.on(quantity.target):
            if scene.moves(pointer.base) or scene.moves(value.node):
                yield from _near(scene, scene.measured(term(pointer.base)), value)
    for flag in scene.flags:
        yield lift(any_of(*(term(flag) == value for value in _values_of(scene, flag))))


def _near(scene: Scene, left: Measured, right: Measured) -> Iterator[Node]:
    defined = (left.defined & right.defined).to_bytes(len(left.column))
    gaps = list(compress(map(operator.sub, left.column, right.column), defined))
    for relation, extreme, sign in (operator.le, max, 1), (operator.ge, min, -1):
        gap = extreme(gaps, default=sign * 9)
        bounds = {gap} if abs(gap) <= 2 else set()
        for bound in sorted(bounds | ({0} if sign * gap < 0 else set())):
            yield stated(relation(left.term, term(tidied(right.term + bound))), left, right)


def _earlier_tests(scene: Scene) -> Iterator[Node]:
    """That a test of the code came out one way a step ago, as for the entries that were skipped."""
    steps = [each for each in scene.numbers if each.sort == INT]
    for test in scene.tests_on_entries:
        moved = [each for each in steps if each in variables(test)]
        for name, by in [*product(moved, (-1, 1)), *product(moved[:1], [0])]:
            shifted = substitute(test, {name: tidied(term(name) + by)})
            guards = [
                scene.index(axis, index, is_step=is_step)
                for axis, index, is_step in scene.subject.entries([shifted])
            ]
            for outcome in term(shifted), negate(term(shifted)):
                found = scene.measured(outcome, like=guards)
                if found.defined and not found.defined & ~mask(found.column):
                    yield stated(outcome, found)


def _values_of(scene: Scene, flag: Node) -> list[int]:
    return sorted(set(scene.table.column(flag)))


def _single_amounts(scene: Scene) -> list[Measured]:
    return [value for each, _, value in scene.values(Role.AMOUNT) if len(each.axes) < 2]


def _slim_order(scene: Scene, totals: list[Node]) -> Iterator[Node]:
    """The same, but nothing on a total, nor between a ratio and a position."""
    explained = frozenset[Node]().union(*map(variables, totals))
    amounts = [each for each in scene.amounts if each.node not in explained]
    kept = [each for each in _single_amounts(scene) if not scene.is_left_out(each.node)]
    yield from related(amounts, [*kept, scene.ends[0]], _ORDERS[:2])
    places = [each for each in amounts if any(each is position for position in scene.positions)]
    yield from related(places, scene.all_cuts, _ORDERS)
    for one, other in combinations(scene.cuts.values(), 2):
        for left, right in product(one, other):
            if scene.moves(left.node) or scene.moves(right.node):
                yield from related([left], [right], _ORDERS)


def _order(scene: Scene, is_wide: bool) -> Iterator[Node]:
    """How the variables and the cuts lie."""
    amounts, harvested = _single_amounts(scene), scene.harvested if is_wide else []
    fixed = [*scene.all_cuts, *scene.ends, *scene.constants]
    yield from related(scene.amounts, fixed, _ORDERS)
    yield from related([*scene.amounts, *harvested], amounts, _ORDERS[:2])
    for left, right in combinations(scene.amounts, 2):
        yield from related([left], [right], _ORDERS)
    for one, other in combinations(scene.cuts.values(), 2):
        for left, right in product(one, other):
            if scene.moves(left.node) or scene.moves(right.node):
                yield from related([left], [right], _ORDERS)
    moving = [cut for cut in scene.all_cuts if scene.moves(cut.node)]
    yield from related(moving, scene.constants, _ORDERS)
    if is_wide:
        yield from related(harvested, scene.amounts, _ORDERS[:2])
        totals = [value for *_, value in scene.values(Role.SO_FAR) if scene.moves(value.node)]
        yield from related(totals, scene.ends[:1], [operator.eq])
        yield from related(scene.amounts, scene.distinct(totals), _ORDERS[:2])


def _differences(scene: Scene, subjects: list[Measured], is_wide: bool) -> Iterator[Node]:
    """That a variable is where two segments meet, or the distance between two positions."""
    yield from related(subjects, scene.meetings, [operator.eq])
    places = [*scene.all_cuts, *scene.meetings, *scene.amounts, *scene.ends[1:]]
    for subject, low in product(subjects, places):
        if subject is not low:
            raised = list(map(operator.add, subject.column, low.column))
            reach = Measured(lift(subject.term + low.term), raised, low.guards, low.defined)
            highs = (high for high in places if high is not subject and high is not low)
            for high in highs if any(subject.column) and any(low.column) else ():
                if _agree(reach, high) and sum_of(reach.node) != sum_of(high.node):
                    yield stated(subject.term == high.term - low.term, subject, low, high)
                    break
    if is_wide:
        still = [cut for cut in scene.all_cuts if not scene.moves(cut.node)]
        moving = [cut for cut in scene.all_cuts if scene.moves(cut.node)]
        spans = (
            scene.measured(larger(high.term - low.term, 0), like=[low, high])
            for one, other in product(still, moving)
            for low, high in ((one, other), (other, one))
        )
        yield from related(subjects, scene.distinct(spans), [operator.le])


def _agree(left: Measured, right: Measured) -> bool:
    defined = left.defined & right.defined
    if defined.bit_count() * 3 < len(left.column):
        return False
    return all(
        compress(map(operator.eq, left.column, right.column), defined.to_bytes(len(left.column)))
    )


def _totals(scene: Scene, is_wide: bool) -> Iterator[Node]:
    """That a variable has changed since the loop began by as much as a total so far, or a position.

    This one template covers counting what is kept or what is lost, up or down, from either end.
    """
    subjects = [*scene.amounts, *scene.counters, *(scene.harvested if is_wide else ())]
    for one, other in combinations(scene.amounts, 2):
        subjects += [scene.measured(one.term + other.term), scene.measured(one.term - other.term)]
    places = [*scene.positions, *scene.counters]
    totals = [place for place in places if scene.moves(place.node)]
    sums = list(scene.values(Role.SO_FAR))
    for quantity, arguments, value in sums:
        *others, last = arguments
        if quantity.whole and others and scene.moves(others[0].node):  # Amid a sum of sums.
            outer = (each for _, at, each in sums if [a.node for a in at] == [others[0].node])
            amid = if_else(all_of(*map(term, value.guards)), value.term, 0)
            totals += [scene.measured(each.term + amid, like=[each]) for each in outer]
        if scene.moves(last.node) and not any(scene.moves(each.node) for each in others):
            cuts = quantity.axes[-1].cuts
            passed = last.term if cuts is None else cuts.at(last.term)
            totals += [value, scene.measured(passed - value.term, like=[value])]
    changes = [(total, sign, _change(scene, total, sign)) for total in totals for sign in (1, -1)]
    for subject in scene.distinct(subjects):
        change, start = _change(scene, subject, 1), _start(scene, subject)
        for total, sign, other in changes if any(change.column) else ():
            if _agree(change, other):
                now = tidied(start + sign * (total.term - _start(scene, total)))
                if now is not tidied(subject.term):
                    yield stated(subject.term == term(now), subject, total)


def _start(scene: Scene, each: Measured) -> Any:
    node = scene.on_entry(each.node)
    return term(node) if any(scene.table.column(node)) else 0


def _change(scene: Scene, each: Measured, sign: int) -> Measured:
    return scene.measured(sign * (each.term - _start(scene, each)), like=[each])


def _conditional(scene: Scene, is_wide: bool) -> Iterator[Node]:
    amounts, harvested = _single_amounts(scene), scene.harvested if is_wide else []
    passed, flagged = list(past_an_index(scene)), _flag_conditions(scene)
    begun = [
        scene.measured(condition)
        for counter in scene.counters
        if counter.node.operator == "variable" or not scene.is_slim
        for is_first in [counter.term == term(scene.on_entry(counter.node))]
        for condition in (is_first, negate(is_first))
    ]
    equal = [operator.eq]
    yield from implied(passed, [*scene.amounts, *harvested], amounts, equal)
    for flag in scene.flags:
        values = [scene.measured(value) for value in _values_of(scene, flag)]
        subject = [scene.measured(term(flag))]
        yield from implied([*passed, *begun, *flagged], subject, values, equal)
        yield from implied(_tests(scene) if is_wide else [], subject, values, equal, weakest=True)
    pairs = [value for each, _, value in scene.values(Role.AMOUNT) if each.axes[1:]]
    places = [*scene.all_cuts, *scene.meetings]
    yield from implied(flagged, [*scene.amounts, *harvested], amounts, _ORDERS[:2])
    if scene.hints.are_derived:  # A sliding window has the value of the last round, once begun.
        yield from related(scene.amounts, amounts, equal)
        yield from implied(begun, scene.amounts, [*amounts, scene.ends[0]], equal)
    if is_wide:
        tests = [*_tests(scene), *flagged, *begun[1::2]]
        yield from implied(list(_past_in_tokens(scene)), scene.amounts, amounts, equal)
        totals = [value for *_, value in scene.values(Role.SO_FAR)]
        others = scene.distinct([*amounts, *places, *scene.ends, *scene.constants, *totals])
        yield from related(scene.amounts, [*pairs, *totals], equal)
        yield from implied(tests, scene.amounts, others, equal, weakest=True)
        yield from implied(tests, harvested, amounts, [*equal, *_ORDERS[:2]], weakest=True)
        yield from implied(flagged, scene.amounts, [*pairs, *harvested], equal)
        moving = [each for each in pairs if scene.moves(each.node)]
        yield from implied(passed, moving, amounts, equal)
        indices = [value for *_, value in scene.values(Role.INDEX)]
        yield from implied(flagged, scene.counters, indices, equal)


def past_an_index(scene: Scene) -> Iterator[Measured]:
    """The conditions that a pointer has passed a special step, such as the best match."""
    for quantity, _, value in scene.values(Role.INDEX):
        for pointer in () if scene.is_left_out(value.node) else scene.on(quantity.target):
            if scene.moves(pointer.base) or scene.moves(value.node):
                direction = scene.known.directions.get(pointer.indices[0].form, 0)
                for at in pointer.indices:
                    is_past = value.term < term(at.node)
                    for condition in [is_past, negate(is_past)][
                        direction < 0 : 2 - (direction > 0)
                    ]:
                        yield scene.measured(condition, like=[value])


def _past_in_tokens(scene: Scene) -> Iterator[Measured]:
    """The conditions that a position lies beyond a special step, in the direction that it moves."""
    for quantity, _, value in scene.values(Role.INDEX):
        if quantity.target in scene.cuts:
            start, end = (scene.cut(quantity.target, sum_of(value.node).shifted(n)) for n in (0, 1))
            for each in scene.amounts:
                if any(each is position for position in scene.positions):
                    yield scene.measured(end.term <= each.term, like=[value])
                    yield scene.measured(each.term <= start.term, like=[value])


def _flag_conditions(scene: Scene) -> list[Measured]:
    return [
        scene.measured(term(flag) == value)
        for flag in dict.fromkeys([*scene.flags, *filter(scene.is_visible, scene.earlier_flags)])
        for value in _values_of(scene, flag)
    ]


def _tests(scene: Scene) -> list[Measured]:
    tests = [scene.measured(term(test)) for test in scene.comparisons]
    for one, other in combinations(scene.cuts.values(), 2):
        for a, b in product(one, other):
            if scene.moves(a.node) or scene.moves(b.node):
                tests += [
                    scene.measured(test, like=[a, b])
                    for test in (a.term < b.term, a.term <= b.term)
                ]
    return scene.distinct([*tests, *(scene.measured(negate(t.term), like=[t]) for t in tests)])


def implied(
    conditions: Sequence[Measured],
    lefts: Iterable[Measured],
    rights: Iterable[Measured],
    relations: Sequence[Relation],
    *,
    weakest: bool = False,
) -> Iterator[Node]:
    """Relations that fail somewhere, but nowhere under one of the conditions."""
    holding = [(each, mask(each.column) & each.defined) for each in conditions]
    for left, right, relation in product(lefts, rights, relations):
        if not (failing := failures(relation, left, right)):
            continue
        defined = left.defined & right.defined
        found = [
            (condition, where & defined)
            for condition, where in holding
            if not where & failing and (where & defined).bit_count() >= LEAST_SUPPORT
            if left.node not in condition.node.arguments
        ]
        for condition, where in found:
            if not (weakest and any(where != other and not where & ~other for _, other in found)):
                fact = relation(left.term, right.term)
                yield stated(fact, left, right, condition, given=[condition.term])


def measures(scene: Scene) -> Iterator[Node]:
    """Guesses at a bound on the rounds left: the distance that one or two things have to go."""
    column, found = scene.table.column, []
    gaps = [term(b) - term(a) for test in scene.comparisons for a, b in [test.arguments]]
    gaps += [-gap for gap in gaps]
    for pointer in scene.pointers:
        gaps += [pointer.axis.size - term(pointer.base), term(pointer.base)]
    for amount in scene.amounts:
        gaps += [scene.ends[-1].term - amount.term, amount.term]
    for node in dict.fromkeys(map(tidied, gaps)):
        if (
            node.sort == INT
            and scene.moves(node)
            and all(map(operator.le, column(node), column(scene.on_entry(node))))
        ):
            found.append(term(node) + max(2, 2 - min(column(node), default=0)))
    pairs = (one + other for one, other in combinations(found[:8], 2))
    yield from dict.fromkeys(map(tidied, [*found, *pairs, sum(found), 0]))
