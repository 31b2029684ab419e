"""The terms of which an invariant of one loop can be made, with their values in the traces."""

import operator
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, permutations, product
from typing import Any

from roughcut_spec.vocabulary import larger, smaller

from ...kernel.formulas import ARROW, INT, REAL, Node, substitute, variables
from ...kernel.terms import lift, term
from ...translator.runs import Head
from ..patterns import WORDS
from .hints import Axis, Quantity, Role
from .linear import Sum, cases, inside, sum_of, tidied
from .pointers import Pointers, enclosing
from .subject import ENTRY
from .traces import Column, Table

MOST_HARVESTED = 10
MOST_TESTS = 12


@dataclass(frozen=True, eq=False)
class Measured:
    """A term, the conditions under which it means something, and where the traces meet those."""

    node: Node
    column: Column
    guards: tuple[Node, ...]
    defined: int

    @property
    def term(self) -> Any:
        return term(self.node)


@dataclass(frozen=True)
class Pointer:
    axis: Axis
    indices: tuple[Sum, ...]  # Consecutive ones.

    @property
    def base(self) -> Node:
        return Sum(self.indices[0].form).node

    @property
    def steps(self) -> tuple[Sum, ...]:
        return self.indices[:-1] or self.indices


class Scene:
    def __init__(
        self, head: Head, table: Table, known: Pointers, flags: set[Node], *, is_wide: bool
    ) -> None:
        # Derived hints have more quantities, and dearer ones, so the first search takes fewer.
        self.is_slim = known.subject.hints.are_derived and not is_wide
        self.head, self.table, self.known = head, table, known
        self.subject, self.hints, run = known.subject, known.subject.hints, known.subject.run
        self.own = [unknown for unknown in head.unknowns if unknown in known.live]
        self.flags = [unknown for unknown in self.own if unknown in flags]
        self.numbers = [each for each in self.own if each.sort in (INT, REAL) and each not in flags]
        self.arrays = [
            unknown for unknown in self.own if unknown.sort in (ARROW + INT, ARROW + REAL)
        ]
        self.hidden = set(run.unknowns) - (known.live & head.earlier.union(self.own))
        self.in_loop = run.computed[head.steps.start : head.steps.stop]
        self.after_loop = run.computed[head.steps.stop :]
        outer = [unknown for each in enclosing(run, head) for unknown in each.unknowns]
        entering = [head.entry.values[unknown] for unknown in self.own]
        self.used = frozenset[Node]().union(*map(variables, [*self.in_loop, *entering]))
        self.nearby = self.used.union(outer, self.own, [ENTRY])
        self.earlier_flags = [each for each in run.unknowns if each in flags and each in self.used]
        self.pointers = list(self.found_pointers())

    def is_visible(self, node: Node) -> bool:
        return variables(node).isdisjoint(self.hidden)

    def moves(self, node: Node) -> bool:
        return not variables(node).isdisjoint(self.own)

    def is_left_out(self, quantity: Node) -> bool:
        """A slim search follows a quantity that moves only if no inner loop could work it out."""
        return self.is_slim and self.moves(quantity) and bool(self.subject.run.heads[1:])

    def on_entry(self, node: Node) -> Node:
        return tidied(term(substitute(node, self.head.entry.values)))

    def measured(self, value: Any, *guards: Any, like: Iterable[Measured] = ()) -> Measured:
        table, node = self.table, lift(value)
        given = dict.fromkeys([*map(lift, guards), *(g for each in like for g in each.guards)])
        defined, needed = table.everywhere, []
        for guard in given:
            if (where := table.where(guard)) != table.everywhere:
                defined &= where
                needed.append(guard)
        return Measured(node, table.column(node), tuple(needed), defined)

    def distinct(
        self, terms: Iterable[Measured], apart_from: Iterable[Measured] = ()
    ) -> list[Measured]:
        """Terms that agree in every state are most likely equal for a reason, so one will do."""
        seen, kept = {(each.defined, *each.column) for each in apart_from}, []
        for each in terms:
            if each.defined and (key := (each.defined, *each.column)) not in seen:
                seen.add(key)
                kept.append(each)
        return kept

    def found_pointers(self) -> Iterator[Pointer]:
        column, seen = self.table.column, set()
        unknowns = set(self.subject.run.unknowns)
        for axis, form in sorted(self.known.offsets, key=lambda key: len(key[1])):
            node = Sum(form).node
            if not self.is_visible(node) or not variables(node) & unknowns <= self.nearby:
                continue
            if self.moves(node) and form not in self.known.directions:
                changes = list(map(operator.sub, column(node), column(self.on_entry(node))))
                rises, falls = (any(sign * each > 0 for each in changes) for sign in (1, -1))
                self.known.directions[form] = rises - falls
            indices = self.known.around(axis, form, is_still=not self.moves(node))
            key = axis, self.moves(node), len(indices), *column(indices[0].node)
            if key not in seen and max(column(indices[-1].node), default=0) > 0:
                seen.add(key)
                yield Pointer(axis, tuple(indices))

    def index(self, axis: Axis, at: Node, *, is_step: bool) -> Measured:
        return self.measured(
            term(at), 0 <= term(at), term(at) <= term(tidied(axis.size - int(is_step)))
        )

    def cut(self, axis: Axis, at: Sum) -> Measured:
        index = self.index(axis, at.node, is_step=False)
        return index if axis.cuts is None else self.measured(axis.cuts.at(index.term), like=[index])

    def on(self, axis: Axis | None) -> list[Pointer]:
        return [pointer for pointer in self.pointers if pointer.axis is axis]

    @cached_property
    def cuts(self) -> dict[Axis, list[Measured]]:
        return {
            axis: self.distinct(self.cut(axis, at) for each in self.on(axis) for at in each.indices)
            for axis in self.hints.axes
            if axis.cuts is not None
        }

    @cached_property
    def all_cuts(self) -> list[Measured]:
        return [cut for cuts in self.cuts.values() for cut in cuts]

    @cached_property
    def ends(self) -> list[Measured]:
        last = [self.hints.tokens.size] if self.hints.tokens else []
        return [self.measured(each) for each in (0, *last)]

    @cached_property
    def meetings(self) -> list[Measured]:
        """Where two axes meet: the later or earlier of two cuts, or one held within a segment."""
        found = []
        for one, other in combinations(self.cuts.values(), 2):
            for (a, b), pick in product(product(one, other), (larger, smaller)):
                found.append(self.measured(pick(a.term, b.term), like=[a, b]))
        for outer, inner in permutations(self.pointers, 2):
            is_held = outer.axis in self.cuts and inner.axis in self.cuts.keys() - {outer.axis}
            if is_held and not self.moves(outer.base):
                for step, at in product(outer.steps, inner.indices):
                    low, high = (self.cut(outer.axis, step.shifted(n)) for n in (0, 1))
                    cut = self.cut(inner.axis, at)
                    held = smaller(larger(cut.term, low.term), high.term)
                    found.append(self.measured(held, like=[low, high, cut]))
        return self.distinct(found, self.all_cuts)

    @cached_property
    def amounts(self) -> list[Measured]:
        """The changing variables that count tokens, as opposed to steps."""
        indexing = {atom for pointer in self.pointers for atom, _ in pointer.indices[0].form}
        return [self.measured(term(each)) for each in self.numbers if each not in indexing]

    @cached_property
    def counters(self) -> list[Measured]:
        """The changing variables and pointers that may count steps."""

        def counts(unknown: Node) -> bool:
            steps = cases(self.head.again.values[unknown])
            return unknown.sort == INT and all(
                len(step.form) < 2 and _are_variables(step) for step in steps
            )

        moving = [pointer.base for pointer in self.pointers if self.moves(pointer.base)]
        return [
            self.measured(term(each))
            for each in dict.fromkeys([*moving, *filter(counts, self.numbers)])
        ]

    @cached_property
    def comparisons(self) -> list[Node]:
        """The loop's own tests, as far as they can be made at its head."""
        tests = (node for node in inside(self.in_loop) if node.operator in ("<", "<=", "="))
        return [
            n for n in tests if n.arguments[0].sort == INT and self.is_visible(n) and self.moves(n)
        ]

    @cached_property
    def tests_on_entries(self) -> list[Node]:
        """The tests that read an input, with those of inner loops as they are first made."""
        tests = [node for node in inside(self.in_loop) if node.operator in ("<", "<=", "=")]
        heads = self.subject.run.heads
        for inner in reversed(heads[heads.index(self.head) + 1 :]):
            tests = [substitute(test, inner.entry.values) for test in tests]
        return [
            test
            for test in dict.fromkeys(tests)
            if self.is_visible(test) and any(self.subject.entries([test]))
            if not any(node.operator in WORDS for node in inside([test]))
            if variables(test).isdisjoint(each.node for each in self.amounts)
            if test.arguments[0].sort == INT
        ][:MOST_TESTS]

    @cached_property
    def constants(self) -> list[Measured]:
        """Values that the loop uses and does not change."""
        operands = [side for test in self.comparisons for side in test.arguments]
        entering = [self.head.entry.values[unknown] for unknown in self.numbers]
        held = [
            each for each in self.subject.run.unknowns if each in self.used and each.sort == INT
        ]
        nodes = [
            n for n in (*operands, *entering, *held) if self.is_visible(n) and not self.moves(n)
        ]
        terms = (self.measured(term(node)) for node in nodes if node not in self.earlier_flags)
        return self.distinct(terms, [*self.all_cuts, *self.ends])

    @cached_property
    def harvested(self) -> list[Measured]:
        """What the code makes of the loop's variables, such as the best with a last piece."""
        amounts = {each.node for each in self.amounts}
        made = [n for n in inside(self.in_loop) if not variables(n).isdisjoint(amounts)]
        nodes = (
            node
            for node in (*inside(self.after_loop), *made)
            if node.sort == INT and node.operator in ("ite", "-", "+")
            if self.is_visible(node) and not variables(node).isdisjoint(self.numbers)
            if any(case.form and case.node not in self.flags for case in cases(node))
            if not _are_variables(sum_of(node)) or sum_of(node).form[1:]
        )
        return self.distinct(self.measured(term(n)) for n in nodes)[:MOST_HARVESTED]

    @cached_property
    def positions(self) -> list[Measured]:
        """The terms that may be the number of a token."""
        size, terms = self.ends[-1].column, [*self.amounts, *self.all_cuts, *self.meetings]
        shifted = [self.measured(each.term + 1) for each in self.amounts if self.falls(each)]
        return [
            each
            for each in (*terms, *shifted)
            if each.node.sort == INT
            if min(each.column, default=0) >= 0 and all(map(operator.le, each.column, size))
        ]

    def falls(self, each: Measured) -> bool:
        return sum_of(each.node).shifted(-1) in cases(self.head.again.values[each.node])

    def arguments(self, quantity: Quantity) -> Iterator[tuple[Measured, ...]]:
        def on_axis(axis: Axis, *, is_step: bool) -> list[Measured]:
            if axis is self.hints.tokens and not is_step:
                return self.positions
            places = (at for p in self.on(axis) for at in (p.steps if is_step else p.indices))
            return self.distinct(self.index(axis, at.node, is_step=is_step) for at in places)

        def anywhere(axis: Axis) -> list[Measured]:
            places = [self.measured(term(at.node)) for p in self.on(axis) for at in p.indices]
            is_summed = axis is self.hints.tokens and quantity.role is Role.SO_FAR
            return self.distinct([*places, *(self.positions if is_summed else ())])

        if quantity.domain:
            return product(*map(anywhere, quantity.axes))
        last = len(quantity.axes) - 1 if quantity.role is Role.SO_FAR else -1
        return product(*(on_axis(axis, is_step=n != last) for n, axis in enumerate(quantity.axes)))

    def values(self, role: Role) -> Iterator[tuple[Quantity, tuple[Measured, ...], Measured]]:
        for quantity in self.hints.quantities:
            for arguments in self.arguments(quantity) if quantity.role is role else ():
                value = self.subject.at(quantity, *(each.node for each in arguments))
                guards = quantity.domain(*(a.term for a in arguments)) if quantity.domain else []
                found = self.measured(term(value), *guards, like=arguments)
                if not (self.is_slim and found.guards and not self.moves(value)):
                    yield quantity, arguments, found


def _are_variables(summed: Sum) -> bool:
    return all(atom.operator == "variable" for atom, _ in summed.form)
