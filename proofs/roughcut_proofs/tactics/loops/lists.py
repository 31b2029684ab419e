"""Candidate invariants on every entry of a list that a loop fills or changes."""

import operator
from collections.abc import Iterator
from itertools import product

from roughcut_spec.vocabulary import all_of, negate

from ...kernel.formulas import Node, variables
from ...kernel.terms import lift, term
from .guessing import implied, past_an_index, related, stated
from .hints import Axis, Role
from .linear import Sum, sum_of
from .scenes import Measured, Pointer, Scene
from .subject import ENTRY


def list_guesses(scene: Scene, array: Node) -> Iterator[Node]:
    """Formulas in which `ENTRY` stands for any index."""
    size, entry = term(size_of(scene, array)), term(array)(term(ENTRY))
    in_range = [0 <= term(ENTRY), term(ENTRY) < size]
    table = scene.table.for_each_entry(lift(size))
    for axis, shift in _alignments(scene) if table.states else ():
        along = _Along(scene, table, axis, shift)
        found = list(along.guesses(along.measured(entry)))
        if along.is_aligned:
            scene.known.align(array, axis, shift)
            yield from (stated(term(each), given=in_range) for each in found)


def size_of(scene: Scene, array: Node) -> Node:
    (name,) = (name for name, unknown in scene.head.unknowns.items() if unknown is array)
    return lift(scene.head.values[scene.head.loop.sizes[name]])


def _alignments(scene: Scene) -> Iterator[tuple[Axis, Sum]]:
    """A list may start where an axis does, or at a step that is fixed during the loop."""
    for axis in scene.hints.axes:
        yield axis, Sum(())
    if scene.hints.tokens:
        yield scene.hints.tokens, Sum(())
    for quantity, _, value in scene.values(Role.INDEX):
        if quantity.target and not scene.moves(value.node) and not value.guards:
            yield quantity.target, sum_of(value.node)
    for pointer in scene.pointers:
        if scene.moves(pointer.base) and (start := sum_of(scene.on_entry(pointer.base))).form:
            yield pointer.axis, Sum(start.form)


class _Along(Scene):
    """A loop's scene, with a further pointer: the one to which a list's entry belongs."""

    def __init__(self, scene: Scene, table: object, axis: Axis, shift: Sum) -> None:
        vars(self).update(
            {k: v for k, v in vars(scene).items() if not hasattr(Scene, k)}, table=table
        )
        index = sum_of(ENTRY).plus(shift)
        self.pointer = Pointer(axis, tuple(index.shifted(n) for n in range(-1, 3)))
        self.walking = scene.on(axis)
        others = [each for each in scene.pointers if each.axis is not axis]
        self.pointers, self.is_aligned = [self.pointer, *others], False

    def guesses(self, entry: Measured) -> Iterator[Node]:
        def own(terms: list[Measured]) -> list[Measured]:
            return [each for each in terms if ENTRY in variables(each.node)]

        values = [(len(each.axes), value) for each, _, value in self.values(Role.AMOUNT)]
        amounts = own([value for arity, value in values if arity == 1])
        totals = [
            value
            for each, _, value in self.values(Role.SO_FAR)
            if each.axes[-1] is self.pointer.axis
        ]
        rows = [
            self.measured(row.at(index.term), like=[index])
            for row, at in product(self.pointer.axis.rows, self.pointer.steps)
            for index in [self.index(self.pointer.axis, at.node, is_step=True)]
        ]
        places = [*self.all_cuts, *self.meetings, *(value for _, value in values), *totals, *rows]
        contents = self.distinct(own(places))
        reached = [
            self.measured(condition)
            for pointer in self.walking
            for at in pointer.indices
            for is_before in [term(self.pointer.indices[1].node) < term(at.node)]
            for condition in (is_before, negate(is_before))
        ]
        passed = own(list(past_an_index(self)))
        mixed = [
            self.measured(all_of(a.term, b.term), like=[b]) for a, b in product(reached, passed)
        ]
        equal = [operator.eq]
        exact = [
            *related([entry], [each for each in contents if not each.guards], equal),
            *implied([*passed, *mixed], [entry], amounts, equal, weakest=True),
            *implied(reached, [entry], contents, equal, weakest=True),
        ]
        self.is_aligned = bool(exact)
        yield from exact
        yield from related([entry], [*amounts, *self.ends], [operator.le, operator.ge])
        yield from implied(reached, [entry], self.ends, equal, weakest=True)
