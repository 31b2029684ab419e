"""Candidate invariants on every entry of a list that a loop fills or changes."""

import operator
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise, permutations, product

from roughcut_spec.vocabulary import all_of, larger, negate, smaller

from ...kernel.formulas import Node, variables
from ...kernel.terms import lift, term
from .guessing import implied, past_an_index, related, stated
from .hints import Axis, Role
from .linear import Sum, sum_of
from .scenes import Measured, Pointer, Scene
from .subject import ENTRY
from .traces import Table


def list_guesses(scene: Scene, array: Node) -> Iterator[Node]:
    """Formulas in which `ENTRY` stands for any index."""
    size, entry = term(size_of(scene, array)), term(array)(term(ENTRY))
    in_range = [0 <= term(ENTRY), term(ENTRY) < size]
    table = scene.table.for_each_entry(lift(size))
    scenes = [_Along(scene, table, *each) for each in _alignments(scene) if table.states]
    # An equation for every entry leaves nothing more to say.
    for guesses in _Along.equation, _Along.partial_knowledge:
        for along in scenes:
            if found := guesses(along, along.measured(entry)):
                for axis, index, _ in scene.subject.indices(found[:1]):
                    if ENTRY in variables(index):
                        scene.known.align(array, axis, sum_of(index).plus(sum_of(ENTRY), -1))
                yield from (stated(term(each), given=in_range) for each in found)
                yield from _lengths(scene, scene.measured(size)) if along.shift.form else ()
                return


def size_of(scene: Scene, array: Node) -> Node:
    return scene.head.sizes[array]


def _anchors(scene: Scene) -> list[tuple[Axis, Measured]]:
    found = ((each.target, value) for each, _, value in scene.values(Role.ANCHOR))
    return [(axis, at) for axis, at in found if axis and not scene.moves(at.node) and not at.guards]


def _alignments(scene: Scene) -> Iterator[tuple[Axis, Sum]]:
    """A list may start where an axis does, or at a step that is fixed during the loop."""
    for axis in filter(None, [*scene.hints.axes, scene.hints.tokens]):
        yield axis, Sum(())
    for pointer in scene.pointers:
        if scene.moves(pointer.base) and (start := sum_of(scene.on_entry(pointer.base))).form:
            yield pointer.axis, Sum(start.form)
    yield from ((axis, sum_of(at.node)) for axis, at in _anchors(scene))


def _lengths(scene: Scene, size: Measured) -> list[Node]:
    """That a filtered list has an entry for each step passed between two anchors."""
    counts = []
    for (axis, first), (_, last) in permutations(_anchors(scene), 2):
        passed = (at for each in scene.on(axis) if scene.moves(each.base) for at in each.indices)
        for at, low, high in product(
            passed, (first.term, first.term + 1), (last.term, last.term + 1)
        ):
            counts.append(scene.measured(smaller(larger(term(at.node), low), high) - low))
    return list(related([size], counts, [operator.eq]))[:1]


class _Along(Scene):
    """A loop's scene, with a further pointer: the step to which a list's entry belongs."""

    def __init__(self, scene: Scene, table: Table, axis: Axis, shift: Sum) -> None:
        vars(self).update({k: v for k, v in vars(scene).items() if not hasattr(Scene, k)})
        self.table, self.shift, self.walking = table, shift, scene.on(axis)
        self.own = [*scene.own, ENTRY]
        self.pointer = Pointer(
            axis, tuple(sum_of(ENTRY).plus(shift).shifted(n) for n in range(-1, 3))
        )
        self.pointers = [self.pointer, *(each for each in scene.pointers if each.axis is not axis)]

    @cached_property
    def positions(self) -> list[Measured]:
        return []

    @cached_property
    def contents(self) -> list[Measured]:
        """What an entry may be."""
        axis = self.pointer.axis
        steps = [self.index(axis, at.node, is_step=True) for at in self.pointer.steps]
        rows = [self.measured(row.at(at.term), like=[at]) for row, at in product(axis.rows, steps)]
        values = [value for role in (Role.AMOUNT, Role.SO_FAR) for *_, value in self.values(role)]
        lengths = [
            self.measured(high.term - low.term, like=[low, high])
            for low, high in pairwise(self.cuts.get(axis, []))
        ]
        terms = [*steps, *self.all_cuts, *rows, *lengths, *values, *self.meetings]
        return self.distinct(each for each in terms if ENTRY in variables(each.node))

    def equation(self, entry: Measured) -> list[Node]:
        everywhere = [each for each in self.contents if not each.guards]
        return list(related([entry], everywhere, [operator.eq]))[:1]

    def partial_knowledge(self, entry: Measured) -> list[Node]:
        """For a list that is changed in place: which entries are final, and bounds on the rest."""
        values = [value for each, _, value in self.values(Role.AMOUNT) if len(each.axes) == 1]
        amounts = [each for each in values if ENTRY in variables(each.node) and not each.guards]
        reached = [
            self.measured(condition)
            for pointer in self.walking
            for at in pointer.indices
            for is_before in [term(self.pointer.indices[1].node) < term(at.node)]
            for condition in (is_before, negate(is_before))
        ]
        passed = [c for c in past_an_index(self) if ENTRY in variables(c.node) and not c.guards]
        mixed = [self.measured(all_of(a.term, b.term)) for a, b in product(reached, passed)]
        equal = [operator.eq]
        final = [
            *implied([*passed, *mixed], [entry], amounts, equal, weakest=True),
            *implied(
                reached, [entry], [c for c in self.contents if not c.guards], equal, weakest=True
            ),
        ]
        return final and [
            *final,
            *related([entry], amounts, [operator.le, operator.ge]),
            *implied(reached, [entry], self.ends, equal, weakest=True),
        ]
