"""Which of a run's unknowns matter, and which sums of them are indices into an axis."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from ...kernel.formulas import INT, Node, substitute, variables
from ...kernel.terms import lift
from ...translator.runs import Head, Run
from .hints import Axis
from .linear import Form, Sum, cases, inside, sum_of
from .subject import Subject


def live_unknowns(run: Run, wanted: Node) -> set[Node]:
    """Those on which a test, an obligation or the result depends."""
    edges = [edge for head in run.heads for edge in (head.entry, head.again)]
    roots = [wanted, lift(run.finished), *(edge.reached for edge in edges)]
    roots += [lift(check.condition) for check in run.checks]
    live: set[Node] = set()
    while roots:
        found = variables(roots.pop()) - live
        live |= found
        roots += [edge.values[each] for edge in edges for each in found if each in edge.values]
    return live.intersection(run.unknowns)


def flags(run: Run) -> set[Node]:
    """The unknowns that only ever take one of a few constants."""
    sources = {
        unknown: [case for edge in (head.entry, head.again) for case in cases(edge.values[unknown])]
        for head in run.heads
        for unknown in head.unknowns
        if unknown.sort == INT
    }
    found = set(sources)
    while others := {
        unknown
        for unknown in found
        if any(case.form and case.node not in found for case in sources[unknown])
    }:
        found -= others
    return found


@dataclass
class Pointers:
    """For each axis and form, the constants that the code adds to it when it reads the axis."""

    subject: Subject
    live: set[Node]
    offsets: dict[tuple[Axis, Form], set[int]] = field(default_factory=dict)
    directions: dict[Form, int] = field(default_factory=dict)  # Up, down, or 0 for neither.

    def __post_init__(self) -> None:
        run = self.subject.run
        self.code = [*run.computed, *(lift(check.condition) for check in run.checks)]
        for axis, index, is_step in self.subject.indices(self.code):
            self.note(axis, index)
            self.note(axis, sum_of(index).shifted(is_step).node)
        hints = self.subject.hints
        walked = {axis for each in hints.quantities for axis in (*each.axes, each.target)}
        if hints.are_derived and hints.tokens and hints.tokens in walked:  # No array is read there.
            for rounds in (head.names["rounds"] for head in run.heads if "rounds" in head.names):
                self.note(hints.tokens, lift(rounds))
                self.note(hints.tokens, lift(rounds + 1))
        self.spread()

    def note(self, axis: Axis, index: Node) -> None:
        for case in cases(index):
            if self.varies(case):
                self.offsets.setdefault((axis, case.form), set()).add(case.constant)

    def varies(self, index: Sum) -> bool:
        own = variables(index.node).intersection(self.subject.run.unknowns)
        return bool(own) and own <= self.live

    def align(self, array: Node, axis: Axis, shift: Sum) -> None:
        """Learn that a list's entry at each index speaks of the axis at that index plus a shift."""
        for node in inside(self.code):
            if node.operator == "apply" and node.arguments[0] is array:
                for case in cases(node.arguments[1]):
                    self.note(axis, case.plus(shift).node)
        self.spread()

    def spread(self) -> None:
        """What a pointer starts as is a pointer too, and so is a variable that is set to one."""
        for _ in self.subject.run.heads:
            for (axis, form), offsets in list(self.offsets.items()):
                for linked in self.linked(form):
                    if self.varies(linked) and (axis, linked.form) not in self.offsets:
                        self.offsets[axis, linked.form] = {
                            each + linked.constant for each in offsets
                        }

    def linked(self, form: Form) -> Iterator[Sum]:
        node = Sum(form).node
        for head in self.subject.run.heads:
            for edge in head.entry, head.again:
                if not variables(node).isdisjoint(edge.values):
                    yield from cases(substitute(node, edge.values))
                for unknown, value in edge.values.items():
                    for case in cases(value) if unknown.sort == INT else ():
                        if case.form == form:
                            yield sum_of(unknown).shifted(-case.constant)

    def around(self, axis: Axis, form: Form, *, is_still: bool) -> list[Sum]:
        """The indices that an invariant may need: those that are read, and the one just left."""
        read = self.offsets[axis, form] | ({0} if form[0][1] > 0 and not form[1:] else set())
        direction = self.directions.get(form, 0)
        low, high = min(read) - (direction >= 0), max(read) + (direction <= 0)
        if is_still and max(read) - min(read) == 1:
            low, high = min(read), max(read)
        return [Sum(form, offset) for offset in range(max(low, high - 3), high + 1)]


def enclosing(run: Run, head: Head) -> list[Head]:
    before = run.heads[: run.heads.index(head)]
    return [outer for outer in before if outer.steps.stop > head.steps.start]
