"""Which token each loop over tags is about to read, which loop it follows, and runs of them."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import product
from typing import Any

from roughcut_spec.vocabulary import implies, larger, smaller

from ...kernel.formulas import INT, Node, substitute, variables
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...translator.logic import both, chosen
from ...translator.runs import Head, Run
from ...translator.stand_ins import SUPPOSED
from ...verifier.goals import Setting
from ...verifier.inputs import Tags
from ..evaluating import evaluator
from ..patterns import WORDS
from ..samples import Bindings, sampled_tags
from ..words import outermost
from .histories import History
from .linear import cases, inside, sum_of
from .pointers import live_unknowns
from .regions import Feature, Region
from .subject import array_of
from .traces import nested_in, states


@dataclass(eq=False)
class Follower:
    """A loop, with the terms of its invariant, which hold the leader's own unknowns."""

    head: Head
    arrays: frozenset[Node]  # The tags that it reads.
    pointer: Node | None  # The token that it is about to read.
    is_backward: bool = False  # Then it has read the tokens from its pointer on.
    leader: History | None = None
    time: Node | None = None  # The leader's rounds at that token.
    region: Region = field(default_factory=lambda: Region((), ()))
    entries: list[tuple[Node, Region]] = field(default_factory=list)  # Below a size, at `ENTRY`.
    always: list[Node] = field(default_factory=list)  # What holds in every case.
    seen: list[Bindings] = field(default_factory=list)

    def in_time(self, value: Any) -> Any:
        if not (self.leader and self.time):
            return term(lift(value))
        return term(substitute(lift(value), self.leader.after(term(self.time)) | self.leader.ends))


def reads(formulas: list[Node]) -> Iterator[tuple[Node, ...]]:
    """Each array that is read, with the index."""
    return (node.arguments for node in inside(formulas) if node.operator == "apply")


def windows(formulas: list[Node]) -> list[Node]:
    """The searches and sums through a span, which starts where a fold says."""
    words = (each for each in inside(formulas) if each.operator in ("first", "fold"))
    return [each for each in words if outermost(term(each.arguments[0]), "fold")]


class Followers:
    def __init__(self, run: Run, setting: Setting, tags: Mapping[str, Tags]) -> None:
        self.run, self.setting, self.tags = run, setting, tags
        self.kinds = {array_of(setting.unknowns[name]): kind for name, kind in tags.items()}
        self.size = setting.unknowns[next(iter(tags))].size
        # They do not if they are all in helpers for which something stands in.
        self.bear_on_result = not variables(lift(setting.stated.returned)).isdisjoint(run.unknowns)
        supposed = (each.condition for each in run.checks if each.description.endswith(SUPPOSED))
        wanted = setting.stated.returned if self.bear_on_result else both(*supposed)
        self.result = lift(implies(run.finished, wanted))
        self.live = live_unknowns(run, self.result)
        self.followers = {head: self._follower(head) for head in run.heads}
        if any(map(self._goes_through_a_span, run.heads)):
            raise NotProvedError("since a loop goes through the open span again")
        self._choose_leaders()
        self._observe()

    def tag(self, array: Node, index: Any) -> Feature:
        number, last = term(array)(index), len(self.kinds[array].tags) - 1
        is_inside = both(0 <= index, index < self.size)
        return Feature(lift(chosen(both(1 <= number, number <= last), number, 0)), lift(is_inside))

    def enclosing(self, head: Head) -> list[Head]:
        return [each for each in self.run.heads if head in nested_in(each, self.run.heads)]

    def round(self, head: Head) -> list[Node]:
        return [head.again.reached, *(v for u, v in head.again.values.items() if u in self.live)]

    def code(self, head: Head) -> list[Node]:
        return [*self.round(head), *self.run.computed[head.steps.start : head.steps.stop]]

    def _goes_through_a_span(self, head: Head) -> bool:
        """No state describes that. The same loop may do better as a sum."""
        kept = {*head.unknowns[:-1]} - {*head.sizes.values()}
        words = (each for each in inside(self.round(head)) if each.operator in WORDS)
        return "rounds" in head.names and any(variables(e.arguments[0]) & kept for e in words)

    def _follower(self, head: Head) -> Follower:
        own_reads = [
            (array, index) for array, index in reads(self.code(head)) if array in self.kinds
        ]
        arrays = frozenset(array for array, _ in own_reads)
        own = [each for each in head.unknowns if each.sort == INT]
        places = [case for _, index in own_reads for case in cases(index)]
        if "rounds" in head.names:  # Perhaps it starts at a token that an outer loop has reached.
            forward = [p for p in places if (own[-1], 1) in p.form and len(p.form) < 3]
            backward = [p for p in places if (own[-1], -1) in p.form and len(p.form) < 3]
            if backward and not forward:
                return Follower(head, arrays, lift(self.size - term(own[-1])), is_backward=True)
            pointer = min(forward, key=lambda p: (len(p.form), abs(p.constant)), default=None)
            return Follower(head, arrays, pointer.node if pointer else None)
        moving = [each for each in own if any(place.form == sum_of(each).form for place in places)]
        for each, step in product(reversed(moving), (1, -1)):
            if sum_of(each).shifted(step) in cases(head.again.values[each]):
                is_backward = step < 0
                return Follower(head, arrays, sum_of(each).shifted(is_backward).node, is_backward)
        return Follower(head, arrays, next(iter(moving), None))

    def _groups(self) -> Iterator[list[Follower]]:
        """The loops that read the same tags. Those that fill lists go apart, if both kinds pair."""
        if not all(each.arrays for each in self.followers.values()):
            raise NotProvedError("since a loop reads no tags")
        for arrays in dict.fromkeys(each.arrays for each in self.followers.values()):
            alike = [e for e in self.followers.values() if e.arrays == arrays and e.pointer]
            filling = [each for each in alike if self._fills_a_list(each.head)]
            others = [each for each in alike if each not in filling]
            yield from (filling, others) if filling[1:] and others[1:] else [alike]

    def _fills_a_list(self, head: Head) -> bool:
        return any(self.live.intersection(each.sizes) for each in (head, *self.enclosing(head)))

    def _intricacy(self, follower: Follower) -> tuple[bool, bool, int]:
        """The plainest loop leads: best one that writes whole spans, and never reads them back."""
        head = follower.head
        looks_back = any(array in head.sizes for array, _ in reads(self.round(head)))
        is_narrow = len(self.live.intersection(head.sizes)) == 1
        return is_narrow, looks_back, len(self.live.intersection(head.unknowns))

    def _rounds(self, head: Head) -> Node:
        """How many a counted loop has."""
        return self.run.computed[head.steps.start].arguments[-1]

    def _choose_leaders(self) -> None:
        local, self.histories = set(self.run.unknowns), dict[Head, History]()
        for alike in self._groups():
            histories = (
                History.of(each.head, self.live, local, self._rounds(each.head))
                for each in sorted(alike, key=self._intricacy)
                if "rounds" in each.head.names
                if not (self.enclosing(each.head) or each.is_backward)
            )
            leader = next(filter(None, histories), None)
            if leader is None or not alike[1:] or not leader.unknowns:
                continue
            self.histories[leader.head] = leader
            lead = sum_of(self.followers[leader.head].pointer or leader.rounds).constant
            for each in alike:
                if each.head is not leader.head and each.pointer:
                    time = term(each.pointer) if not lead else larger(term(each.pointer) - lead, 0)
                    each.leader, each.time = leader, lift(smaller(time, term(leader.last)))

    def _observe(self) -> None:
        for given in sampled_tags(self.setting, self.tags):
            trace: dict[Head, list[Bindings]] = {head: [] for head in self.run.heads}
            for head, values in states(self.run, given):
                trace[head].append(values)
            for follower in self.followers.values():
                for values in trace[follower.head]:
                    if follower.leader and follower.time:
                        (time,), led = evaluator(follower.time)(values), trace[follower.leader.head]
                        if time >= len(led):
                            raise NotProvedError("since the loop that leads is left early")
                        values |= {each: led[time][each] for each in follower.leader.head.unknowns}
                        values |= {at: led[-1][of] for of, at in follower.leader.finals.items()}
                    follower.seen.append(values)
