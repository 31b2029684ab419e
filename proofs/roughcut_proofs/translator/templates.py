"""What the variables of a loop can be at the start of any round.

A template is a value in which each part that changes is a new variable: a number for a number or
a condition, a selector for the options of a union, and a length and arrays for a list.
"""

import re
from collections import defaultdict
from dataclasses import astuple, dataclass, field
from functools import partial, reduce
from operator import gt
from typing import Any

from roughcut_spec.vocabulary import Collection, negate

from ..kernel.formulas import ARROW, BOOL, INT, REAL, Node, function, substitute
from ..kernel.terms import Term, lift, term
from .heap import Reference, is_view, new
from .logic import Value, both, chosen, either, fresh, is_same, is_valid, sort_of, substitution
from .machine import Cell, machine, refuse
from .numbers import as_ratio
from .sequences import length
from .values import (
    IN_ORDER,
    UNBOUND,
    Listing,
    Opaque,
    Order,
    Record,
    Transient,
    Union,
    Wrapped,
    choice,
    kind_of,
    listing,
    one_of,
    options,
    parts,
    rebuilt,
    remembered,
    substituted,
    variables_in,
)

State = dict[Cell, Value]

MOST_OPTIONS = 200
_OWNED, _LOCKED = "owned", "locked"
_STALE = Opaque("it comes from an earlier round of a loop; work it out again where it is used")


def owned(state: State, start: int) -> State:
    """The state with the contents of each object that a round has made, in place of the object."""
    holders: dict[Reference, list[Any]] = defaultdict(list)  # When each place holds it.
    shared: set[Reference] = set()

    def count(value: Value, when: Any = True) -> None:
        if type(value) is Reference and value.born > start and value not in shared:
            # What is put under a key that varies is in several slots, but never in two at once.
            others = holders[value]
            if others and (
                others[MOST_OPTIONS:] or not is_valid(negate(both(when, either(*others))))
            ):
                shared.add(value)
            others.append(when)
            for _ in range(1 + (value in shared)):  # What a shared object holds is shared too.
                count(value.value, value in shared or when)
        elif type(value) is Union:
            for guard, option in value.options:
                count(option, both(when, guard))
        else:
            for part in parts(value, into_lists=False):
                count(part, when)

    def content(reference: Reference, option: Value) -> Value:
        tag = _LOCKED if reference.is_locked or reference in shared else _OWNED
        return changed(option) if is_view(option) else Wrapped(tag, (changed(option),))

    def changed(value: Value) -> Value:
        if type(value) is Reference and value.born > start:
            return one_of((guard, content(value, each)) for guard, each in options(value.value))
        maker = value.tag if is_view(value) else value
        is_young = isinstance(maker, Transient | Reference) and maker.born > start
        if is_young or isinstance(value, Collection | re.Match):
            return _STALE
        return rebuilt(value, changed)

    for value in state.values():
        count(value)
    return {cell: changed(value) for cell, value in state.items()}


def instance(value: Value) -> Value:
    """A template as a variable holds it."""
    if type(value) is Wrapped and value.tag in (_OWNED, _LOCKED):
        made = new(instance(value.parts[0]))
        made.is_locked = value.tag == _LOCKED
        return made
    if type(value) is Union:
        return Union(tuple((guard, instance(option)) for guard, option in value.options))
    return rebuilt(value, instance)


class _MismatchError(Exception):
    pass


@dataclass
class Match:
    """What the variables of a template stand for in some state."""

    values: dict[Node, Node]
    lists: dict[Listing, Listing] = field(default_factory=dict)  # Those that are always there.


@dataclass
class Template:
    state: State = field(default_factory=dict)
    unknowns: list[Node] = field(default_factory=list)
    sizes: dict[Node, Node] = field(default_factory=dict)
    selectors: dict[Node, tuple[Any, ...]] = field(default_factory=dict)
    unions: dict[Node, Union] = field(default_factory=dict)  # By their selectors.

    def widened(self, before: State, after: State, varying: set[Node]) -> "Template":
        """One that fits both states. What holds none of the `varying` variables can stay."""
        wider, is_old = Template(), fresh(BOOL)
        varying = {*varying, *self.unknowns, is_old.node}
        for cell, value in after.items():
            joined = choice(is_old, self.state.get(cell, before[cell]), value)
            wider.state[cell] = wider._general(joined, varying, ())
        return wider

    def _unknown(self, sort: str, places: tuple[tuple[Any, Any], ...]) -> tuple[Node, Any]:
        """A new variable, and its entry at the places: each an index, and the size of its list."""
        made = fresh(ARROW * len(places) + sort)
        self.unknowns.append(made.node)
        if places:
            self.sizes[made.node] = lift(places[0][1])
        return made.node, reduce(Term.__call__, (index for index, _ in places), made)

    def _general(self, value: Value, varying: set[Node], places: tuple[Any, ...]) -> Value:
        inner = partial(self._general, varying=varying, places=places)
        if variables_in(value).isdisjoint(varying):
            return value
        match value:
            case Term() if value.node.sort == BOOL:
                name, flag = self._unknown(INT, places)
                self.selectors[name] = False, True
                return flag == 1
            case Term():
                return self._unknown(value.node.sort, places)[1]
            case Union():
                if len(value.options) > MOST_OPTIONS:
                    refuse("the loop makes ever more strings; keep a list of them")
                name, selector = self._unknown(INT, places)
                guards = [selector == n for n in range(len(value.options) - 1)]
                guards.append(both(*map(negate, guards)))
                self.selectors[name] = kinds = tuple(inner(each) for _, each in value.options)
                self.unions[name] = Union(tuple(zip(guards, kinds, strict=True)))
                return self.unions[name]
            case Listing(items=tuple(items)):
                return listing(map(inner, items), value.kind, Order(value.order.is_known))
            case Listing():
                index, size = fresh(), inner(length(value))
                if self._owner(size):  # Any other may be below 0 where the list is not made.
                    machine().at_least(size, 0)
                entry = self._general(value.at(index), varying, (*places, (index, size)))
                at = remembered(lambda at: substituted(entry, substitution({index.node: at})))
                order = Order(value.order.is_known)
                return Listing(size, at, value.kind, order=order, is_sized=True)
        return rebuilt(value, inner)

    def match(self, state: State) -> Match | None:
        """A variable of an option that the state lacks gets 0."""
        found = Match({unknown: _zero(unknown.sort) for unknown in self.unknowns})
        try:
            for cell, value in state.items():
                self._match(self.state[cell], value, found, (), found.lists)
        except (KeyError, _MismatchError):
            return None
        return found

    def _match(
        self, pattern: Value, value: Value, found: Match, at: tuple[Node, ...], lists: Any
    ) -> None:
        def each(patterns: Any, values: Any, lists: Any = lists) -> None:
            for pair in zip(patterns, values, strict=True):
                self._match(*pair, found, at, lists)

        if type(pattern) is Union:
            patterns = {kind_of(option): (guard, option) for guard, option in pattern.options}
            given = [(guard, kind_of(option), option) for guard, option in options(value)]
            each([patterns[kind][1] for _, kind, _ in given], [o for *_, o in given], {})
            if self._owner(pattern.options[0][0]) not in self.unions:
                return each([patterns[kind][0] for _, kind, _ in given], [g for g, *_ in given])
            numbered = one_of((guard, list(patterns).index(kind)) for guard, kind, _ in given)
            return each([term(pattern.options[0][0].node.arguments[0])], [numbered])
        if type(value) is Union or kind_of(pattern) != kind_of(value):
            raise _MismatchError
        if name := self._owner(pattern):
            found.values[name] = _function(_encoded(value, name.sort), at)
        elif sort_of(pattern):
            if not is_same(pattern, value):
                raise _MismatchError
        elif type(pattern) is Listing:
            has_other_limits = pattern.limits and pattern.limits is not value.limits
            # Equal entries are not enough: cuts are known to rise only where they were checked.
            if has_other_limits or any(map(gt, astuple(pattern.order), astuple(value.order))):
                raise _MismatchError
            lists[pattern] = value
            each([length(pattern)], [length(value)])
            if pattern.items is not None:
                each(pattern.items, map(value.at, range(pattern.positions)), {})
            elif value.most != 0:
                index = fresh()
                self._match(pattern.at(index), value.at(index), found, (*at, index.node), {})
        elif type(pattern) is Record:
            is_unordered = pattern.fields.get(IN_ORDER) is False
            is_shuffled = list(value.fields) != list(pattern.fields)
            if not value.fields.keys() <= pattern.fields.keys() or (
                is_shuffled and pattern.fields.get(IN_ORDER) is True
            ):
                raise _MismatchError
            fields = value.fields | {IN_ORDER: False} if is_unordered else value.fields
            each(pattern.fields.values(), (fields.get(n, UNBOUND) for n in pattern.fields))
        else:
            each(parts(pattern), parts(value))
        return None

    def _owner(self, leaf: Value) -> Node | None:
        """The variable of which this is the value, or an entry, or the test for 1."""
        node = leaf.node if type(leaf) is Term else None
        while node is not None and node.operator in ("=", "apply"):
            node = node.arguments[0]
        return node if node in self.unknowns else None


def _encoded(value: Any, sort: str) -> Node:
    if sort_of(value) == BOOL:
        return lift(chosen(value, 1, 0))
    if sort_of(value) == REAL and not sort.endswith(REAL):
        raise _MismatchError
    return lift(as_ratio(value) if sort.endswith(REAL) else value)


def _function(body: Node, at: tuple[Node, ...]) -> Node:
    for index in reversed(at):
        body = function(partial(_with_index, body, index))
    return body


def _with_index(body: Node, index: Node, other: Node) -> Node:
    return substitute(body, {index: other})


def _zero(sort: str) -> Node:
    return _function(_encoded(0, sort), tuple(fresh().node for _ in range(sort.count(ARROW))))
