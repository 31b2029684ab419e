"""The states in which code reaches each loop on small inputs, and formulas' values there."""

import operator
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import accumulate, islice
from random import Random
from typing import Any

from roughcut_spec import Segment, Segmentation, row_of

from ...kernel.formulas import ARROW, Node, variables
from ...kernel.terms import lift
from ...translator.runs import Edge, Head, Run
from ...verifier.goals import Setting
from ...verifier.inputs import Values
from ..evaluating import evaluator, unset, value_of
from ..values import parts_of
from .hints import Quantity
from .subject import ENTRY, SLOTS, Subject

INPUTS = 48
MOST_STATES = 400
MOST_ROUNDS = 200

Sampler = Callable[[Random, Values], Values]
Column = list[Any]
Bindings = dict[Node, Any]


def random_inputs(random: Random, unknowns: Values) -> Values:
    """Small plain values shaped like the unknowns: segmentations, rows and integers."""
    sides = [name for name, value in unknowns.items() if isinstance(value, Segmentation)]
    pieces = [random.randint(1, random.choice([1, 3, 9])) for _ in range(random.randint(1, 9))]
    cuts, values = [0, *accumulate(pieces)], dict[str, Any]()
    sizes: Bindings = {}
    for name in sides:
        share = random.choice([0.25, 0.5, 0.8])
        inner = [cut for cut in cuts[1:-1] if random.random() < share]
        values[name] = Segmentation([0, *inner, cuts[-1]])
        sizes[lift(unknowns[name].cuts.size)] = len(inner) + 2
    for name, unknown in unknowns.items():
        if name in sides:
            continue
        size, *content = parts_of(unknown).formulas
        if isinstance(unknown, Segment):
            values[name] = Segment(*sorted(random.sample(range(9), 2)))
            continue
        if content[1:]:  # A table, which is left empty.
            values[name] = []
            continue
        if not content:
            values[name] = random.randint(1, 4)
            continue
        sizes |= dict.fromkeys(variables(size) - sizes.keys(), len(pieces))
        choices = 2 if content[-1].sort.endswith("Bool") else 3
        values[name] = row_of(random.randrange(choices) for _ in range(value_of(size, sizes)))
    return values


def bindings(unknowns: Values, inputs: Values) -> Bindings:
    """The plain value of each variable that the unknowns are made of."""
    found: Bindings = {}
    for name, unknown in unknowns.items():
        size, *content = parts_of(unknown).formulas
        if isinstance(unknown, Segment):
            found |= {size: inputs[name].start, content[0]: inputs[name].end}
            continue
        found[size] = len(inputs[name]) if content else inputs[name]
        if len(content) == 1:
            found[content[-1]] = array(dict(enumerate(inputs[name])))
    return found


def array(entries: Mapping[int, Any], otherwise: Any = 0) -> Callable[[int], Any]:
    return lambda index: entries.get(index, otherwise)


def states(run: Run, given: Bindings) -> Iterator[tuple[Head, Bindings]]:
    """The values of the variables each time that a loop's head is reached, by the edges alone."""
    values: Bindings = given | {head.holds: True for head in run.heads}

    def follow(head: Head, edge: Edge) -> bool:
        is_reached, *new = _evaluator_of(edge, head.unknowns)(values)
        if is_reached:
            values.update(zip(head.unknowns, new, strict=True))
            for name, size in head.sizes.items():
                entries = {at: values[name](at) for at in range(value_of(size, values))}
                values[name] = array(entries, unset(name.sort.removeprefix(ARROW)))
        return bool(is_reached)

    def walk(heads: Sequence[Head]) -> Iterator[tuple[Head, Bindings]]:
        while heads:
            head, inner = heads[0], nested_in(heads[0], heads)
            edge = head.entry
            for _ in range(MOST_ROUNDS):
                if not follow(head, edge):
                    break
                yield head, dict(values)
                yield from walk(inner)
                edge = head.again
            heads = heads[1 + len(inner) :]

    return walk(run.heads)


@cache
def _evaluator_of(edge: Edge, unknowns: tuple[Node, ...]) -> Callable[[Bindings], tuple[Any, ...]]:
    return evaluator(edge.reached, *(edge.values[each] for each in unknowns))


def nested_in(head: Head, heads: Sequence[Head]) -> Sequence[Head]:
    """The loops through which a round of this one may pass."""
    first = heads.index(head) + 1
    passed = [n for n, each in enumerate(heads) if each.holds in variables(head.again.reached)]
    last = max([first - 1, *passed])
    inside_last = nested_in(heads[last], heads) if last >= first else ()
    return heads[first : last + 1 + len(inside_last)]


@dataclass(frozen=True, eq=False)
class State:
    values: Bindings
    quantity: Callable[..., int]


class Table:
    """Some states, in which a formula gives a column of values."""

    def __init__(self, subject: Subject, states: list[State]) -> None:
        self.subject = subject
        self.states = (
            states if len(states) <= MOST_STATES else Random(0).sample(states, MOST_STATES)
        )
        self.everywhere = mask([True] * len(self.states))
        self.column = cache(self._column)

    def _column(self, node: Node) -> Column:
        if node.operator == "constant":
            return [node.value] * len(self.states)
        if node.operator == "variable":
            return [state.values.get(node, unset(node.sort)) for state in self.states]
        if node.operator in _PLAINLY:
            return list(map(_PLAINLY[node.operator], *map(self.column, node.arguments)))
        if found := self.subject.recognised(node):
            rows = zip(self.states, *map(self.column, found[1]), strict=True)
            return [state.quantity(found[0], *arguments) for state, *arguments in rows]
        evaluate = evaluator(node)
        return [evaluate(state.values)[0] for state in self.states]

    def where(self, condition: Node) -> int:
        return mask(self.column(condition))

    def for_each_entry(self, size: Node) -> "Table":
        """A state for each entry of a list in each of these."""
        states = [
            State(state.values | {ENTRY: index}, state.quantity)
            for state, entries in zip(self.states, self.column(size), strict=True)
            for index in range(entries)
        ]
        return Table(self.subject, states)


_PLAINLY: dict[str, Callable[..., Any]] = {
    "ite": lambda condition, then, otherwise: then if condition else otherwise,
    "and": lambda *conditions: all(conditions),
    "not": operator.not_,
    "apply": operator.call,
    "to_real": operator.pos,
    **{"+": operator.add, "-": operator.sub, "*": operator.mul},
    **{"<": operator.lt, "<=": operator.le, "=": operator.eq},
}


def mask(conditions: Any) -> int:
    """A set of states, as an integer with a byte for each."""
    return int.from_bytes(bytes(conditions))


def sampled(setting: Setting, sampler: Sampler) -> Iterator[tuple[Values, Bindings]]:
    """Inputs that meet the claim's own assumptions."""
    random, assumed = Random(0), evaluator(*map(lift, setting.assumptions[1:]))
    for _ in range(10 * INPUTS):
        inputs = sampler(random, setting.unknowns)
        if all(assumed(given := bindings(setting.unknowns, inputs))):
            yield inputs, given


def tables(subject: Subject, sampler: Sampler) -> dict[Head, Table]:
    run = subject.run
    found: dict[Head, list[State]] = {head: [] for head in run.heads}
    for inputs, given in islice(sampled(subject.setting, sampler), INPUTS if run.heads else 0):
        quantity = _plain_quantities(subject, inputs, given)
        for head, values in states(run, given):
            found[head].append(State(values, quantity))
    return {head: Table(subject, found[head]) for head in run.heads}


def _plain_quantities(subject: Subject, inputs: Values, given: Bindings) -> Callable[..., int]:
    @cache
    def twins() -> dict[Quantity, Quantity]:
        plain = subject.hints_for(**inputs)
        return dict(zip(subject.hints.quantities, plain.quantities, strict=True))

    @cache
    def value(quantity: Quantity, *arguments: int) -> Any:
        if not quantity.plainly:
            return value_of(
                subject.patterns[quantity], given | dict(zip(SLOTS, arguments, strict=False))
            )
        with suppress(LookupError, ValueError):  # Out of range, where no candidate looks.
            return twins()[quantity].plainly(*arguments)  # type: ignore[misc]
        return 0

    return value
