"""Hints for any claim, from the terms that it holds: what a loop may be keeping track of.

Each sum gives its partial sums and its terms, each extreme its value and where that is attained,
and each search its result. Those inside another are functions of the outer position.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

from roughcut_spec import Segmentation

from ...kernel.formulas import BOOL, INT, Node, postorder, substitute, variable, variables
from ...kernel.smtlib import parts
from ...kernel.terms import lift, term
from ...translator.logic import increase
from ...verifier.goals import Setting
from ..automatic.premises import Library
from ..patterns import WORDS
from ..words import attaining
from .arithmetic import later_cut_is_greater
from .hints import Axis, Hints, Quantity, Role
from .linear import inside, tidied
from .meanings import Meanings, opened, up_to
from .subject import SLOTS, Subject, is_array

MOST_QUANTITIES = 24
MOST_NESTED = 3


@dataclass(frozen=True)
class _Position:
    """That of a word, as an index into the axis that it reads."""

    index: Node
    axis: Axis
    start: int
    size: Node

    @property
    def step(self) -> Node:
        return tidied(term(self.index) - self.start)


def derived_hints(setting: Setting, about: Node | None = None) -> Callable[..., Hints]:
    """From all that the claim returns, or only from the term that they are `about`."""
    axes, quantities, tokens = [], [], None
    for letter, (name, value) in zip("ijlmn", setting.unknowns.items(), strict=False):
        if isinstance(value, Segmentation):
            order = partial(later_cut_is_greater, value)
            axes.append(Axis(letter, value.size, (), value.cuts, order))
            tokens = tokens or Axis("token", value.length)
            quantities.append(_holder(name, value, tokens))
        elif is_array(value):
            alike = (n for n, axis in enumerate(axes) if lift(axis.size) is lift(value.size))
            if (found := next(alike, None)) is None:
                axes.append(Axis(letter, value.size, [value]))
            else:
                axes[found] = replace(axes[found], rows=[*axes[found].rows, value])
    bare = Hints(axes, quantities, [], tokens, are_derived=True)
    collector = _Collector(Subject(setting.stated.run, setting, lambda **_: bare, Library()))
    collector.visit([about or lift(setting.stated.returned)], ())
    holders = [each for each in quantities if collector.uses(each)]
    hints = replace(
        bare, quantities=[*holders, *islice(collector.quantities.values(), MOST_QUANTITIES)]
    )
    return lambda **_: hints


def _holder(name: str, cut: Segmentation, tokens: Axis) -> Quantity:
    def domain(token: int) -> list[bool]:
        return [0 <= token, token < tokens.size]

    return Quantity(f"{name}_segment", Role.SO_FAR, (tokens,), cut.segment_of.at, domain=domain)


class _Collector:
    def __init__(self, subject: Subject) -> None:
        self.subject, self.meanings = subject, Meanings(subject)
        self.quantities: dict[Node, Quantity] = {}  # By their formulas.
        self.numbers, self.seen = Counter[str](), set[Node]()
        self.read = {array for array, _ in subject.reads(subject.run.computed)}

    def uses(self, holder: Quantity) -> bool:
        found = self.subject.as_entry(self.subject.patterns[holder])
        return bool(found and found[0] in self.read)

    def visit(self, formulas: list[Node], around: tuple[_Position, ...]) -> None:
        self.read.update(array for array, _ in self.subject.reads(formulas))
        for node in self.meanings.terms(formulas):
            if node.operator in WORDS and node not in self.seen and len(around) < MOST_NESTED:
                self.seen.add(node)
                if node.arguments[0].operator != "power":
                    self._word(node, around)

    def _word(self, word: Node, around: tuple[_Position, ...]) -> None:
        position = self._position(word)
        if position is None:
            return
        within, bodies = (*around, position), opened(word, position.step)
        if word.operator == "fold":
            number = self._number("sum")
            so_far = variable(object(), word.sort)
            added = increase(
                lift(term(word.arguments[2])(term(so_far))(term(position.step))), so_far
            )
            whole = self._add(f"total{number}", Role.AMOUNT, word, around) if around else None
            self._add(f"sum{number}", Role.SO_FAR, up_to(word, position.step), within, whole=whole)
            if added is not None:
                self._add(f"term{number}", Role.AMOUNT, lift(added), within)
        elif word.operator == "minimum":
            is_negated = _is_negation(bodies[1])
            name = "max" if is_negated else "min"
            name += self._number(name)
            self._add(name, Role.AMOUNT, lift(-term(word)) if is_negated else word, around)
            where = lift(_shifted(attaining(term(word)), position.start))
            self._add(f"arg{name}", Role.INDEX, where, around, position.axis)
        else:
            where = lift(_shifted(term(word), position.start))
            self._add(f"first{self._number('first')}", Role.INDEX, where, around, position.axis)
        for side in self._compared(bodies):
            self._add(f"part{self._number('part')}", Role.AMOUNT, side, within)
        self.visit(bodies, within)

    def _position(self, word: Node) -> _Position | None:
        subject, size, index = self.subject, word.arguments[0], variable(object(), INT)
        starts = [
            (start.constant, axis)
            for array, start, sign in self.meanings.triggers(word)
            if (axis := subject.cuts.get(array) or subject.rows.get(array))
            if sign > 0 and not start.form
        ]
        start, found = min(starts, key=lambda each: each[0], default=(0, subject.hints.tokens))
        return _Position(index, found, start, size) if found else None

    def _compared(self, bodies: list[Node]) -> Iterator[Node]:
        """What is worked out for a test, or for an entry of a list that is returned."""
        outside = postorder(bodies, lambda node: () if node.operator in WORDS else parts(node))
        for test in (node for node in outside if node.operator in ("<", "<=", "=")):
            is_entry = any(map(self._is_made_by_a_loop, test.arguments))
            for side in (each for each in test.arguments if each.sort != BOOL):
                if is_entry or (_has_a_word(side) and side.operator in ("+", "-")):
                    yield side

    def _is_made_by_a_loop(self, node: Node) -> bool:
        return not variables(node).isdisjoint(self.meanings.unknowns)

    def _number(self, name: str) -> str:
        self.numbers[name] += 1
        return str(self.numbers[name])

    def _add(
        self,
        name: str,
        role: Role,
        value: Node,
        positions: tuple[_Position, ...],
        target: Axis | None = None,
        whole: Quantity | None = None,
    ) -> Quantity | None:
        used = [each for each in positions if each.index in variables(value)]
        is_plain = not value.arguments or (value.operator == "apply" and not _has_a_word(value))
        if is_plain or self._is_made_by_a_loop(value) or len(used) > 1 + (role is Role.SO_FAR):
            return None
        pattern = substitute(
            value, {each.index: slot for each, slot in zip(used, SLOTS, strict=False)}
        )
        own = {each.index for each in used}
        others = {each.index for each in positions} - own

        def at(node: Node, *arguments: Any) -> Any:
            values = {each.index: lift(at) for each, at in zip(used, arguments, strict=True)}
            return term(substitute(node, values))

        def domain(*arguments: Any) -> list[bool]:
            guards = []
            for each in used:
                step, size = term(each.step), term(each.size)
                is_end = role is Role.SO_FAR and each is used[-1]
                guards += [step <= size] if is_end else [0 <= step, step < size]
            known = (lift(each) for each in guards if variables(lift(each)).isdisjoint(others))
            return [at(each, *arguments) for each in known if not self._is_made_by_a_loop(each)]

        axes = tuple(each.axis for each in used)
        whole = whole if whole and whole.axes == axes[:-1] else None
        found = Quantity(name, role, axes, partial(at, value), target, None, domain, whole)
        return self.quantities.setdefault(pattern, found)


def _has_a_word(node: Node) -> bool:
    return any(each.operator in WORDS for each in inside([node]))


def _shifted(position: Any, by: int) -> Any:
    return position + by if by else position


def _is_negation(node: Node) -> bool:
    return (
        node.operator == "-"
        and node.arguments[0].operator == "constant"
        and not node.arguments[0].value
    )
