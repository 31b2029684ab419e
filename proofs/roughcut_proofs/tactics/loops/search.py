"""Keeping the candidates that hold together, by the Houdini method of Flanagan and Leino.

Ask for a way to a loop's head that breaks a candidate while all that are left held before, drop
those that it breaks, and ask again. What remains does not depend on the solver's choices.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import z3

from roughcut.core.interruption import z3_check
from roughcut_spec.vocabulary import all_of, implies

from ...kernel.formulas import ARROW, BOOL, Node, substitute, variable, variables
from ...kernel.smtlib import script
from ...kernel.solver import GaveUpError, load
from ...kernel.terms import lift, term
from ...translator.runs import Edge, Head
from ..facts import Fact
from .instances import Instances, reads
from .linear import inside
from .subject import ENTRY

Candidates = dict[Head, dict[Node, None]]
Held = tuple[Head, Node]


class Question:
    """Whether some goals hold on one way through the code, given the invariants along it."""

    def __init__(
        self,
        instances: Instances,
        candidates: Candidates,
        reached: Node,
        goals: Iterable[Node],
        *,
        is_edge: bool = False,
        is_thorough: bool = False,
    ) -> None:
        subject, goals = instances.subject, list(dict.fromkeys(goals))
        mentioned = variables(reached).union(*map(variables, goals))
        self.heads = [head for head in candidates if head.holds in mentioned]
        held = [(head, each) for head in self.heads for each in candidates[head]]
        plain = [reached, *goals, *(each for _, each in held if ENTRY not in variables(each))]
        hypotheses, local = [], set(subject.run.unknowns)
        read = plain
        if any(ENTRY in variables(each) for _, each in held):
            witnessed = instances.meanings.facts(plain, depth=1, is_thorough=False)
            read = [*plain, *(fact.theorem.formula for fact in witnessed)]
        places = {head: self._places(head, read, local) for head in self.heads}
        for head, each in held:
            at = places[head] if ENTRY in variables(each) else [ENTRY]
            taken = (term(substitute(each, {ENTRY: index})) for index in at)
            hypotheses.append(lift(implies(term(head.holds), all_of(*taken))))
        self.places = places
        self.facts = instances.bearing_on([*plain, *hypotheses], is_thorough=is_thorough)
        given = [reached, *map(lift, subject.setting.assumptions)]
        switches = [variable(object(), BOOL) for _ in held]
        given += [
            lift(implies(term(on), term(h))) for on, h in zip(switches, hypotheses, strict=True)
        ]
        facts = [fact.theorem.formula for fact in self.facts]
        # Z3 is slow where integers meet ratios. In a loop, their signs mostly say enough.
        mixed = [n for n in inside([*given, *facts, *goals]) if n.operator == "to_real"]
        self.is_blurred = bool(mixed) and is_edge and not instances.is_wide
        given += map(_has_its_sign, mixed if self.is_blurred else ())
        roots = [lift(all_of(*map(term, given))), lift(all_of(*map(term, facts)))]
        roots += [*switches, *goals, *(facts if self.is_blurred else ())]
        text = script(roots, nonlinear=False).text
        if self.is_blurred:
            text = "(declare-fun ratio (Int) Real)" + text.replace("(to_real ", "(ratio ")
        self.solver = _solver(load("", quick=True, context=instances.context))
        self.given, known, *parsed = z3.parse_smt2_string(text, ctx=self.solver.ctx)
        self.solver.add(self.given, known)
        self.switches = dict(zip(held, parsed, strict=False))
        self.goals = dict(zip(goals, parsed[len(held) :], strict=False))
        self.parsed_facts = parsed[len(held) + len(goals) :]

    def facts_for(self, invariants: Candidates, goals: Iterable[Node]) -> list[Fact]:
        """The kernel's solver sees through what was blurred, so it gets no more than it needs."""
        if not self.is_blurred:
            return self.facts
        solver = _solver(z3.SimpleSolver(ctx=self.solver.ctx))
        held = (on for (head, each), on in self.switches.items() if each in invariants[head])
        solver.add(self.given, *held, z3.Not(z3.And(*map(self.goals.get, goals), solver.ctx)))
        uses = [z3.Bool(f"use{n}", solver.ctx) for n in range(len(self.facts))]
        solver.add(*map(z3.Implies, uses, self.parsed_facts))
        if z3_check(solver, *uses) != z3.unsat:
            return self.facts
        core = {each.get_id() for each in solver.unsat_core()}
        return [fact for fact, use in zip(self.facts, uses, strict=True) if use.get_id() in core]

    @staticmethod
    def _places(head: Head, formulas: list[Node], local: set[Node]) -> list[Node]:
        arrays = [each for each in head.unknowns if each.sort.startswith(ARROW)]
        found = [index for array in arrays for index in reads(array, formulas, local)]
        return list(
            dict.fromkeys([*[ENTRY] * any(ENTRY in variables(f) for f in formulas), *found])
        )

    def broken(self, candidates: Candidates, goals: Sequence[Node]) -> list[Node]:
        """Some goals that can fail together, or none if all hold. Then `used` says why."""
        held = {key: on for key, on in self.switches.items() if key[1] in candidates[key[0]]}
        wanted, solver = [self.goals[goal] for goal in goals], self.solver
        solver.push()
        try:
            solver.add(z3.Not(z3.And(*wanted, solver.ctx)))
            answer = z3_check(solver, *held.values())
            if answer == z3.unsat:
                core = {each.get_id() for each in solver.unsat_core()}
                self.used = [key for key, on in held.items() if on.get_id() in core]
                return []
            if answer != z3.sat:
                raise GaveUpError(f"the solver gave up ({solver.reason_unknown()})")
            model = solver.model()
            return [
                g for g, w in zip(goals, wanted, strict=True) if not z3.is_true(model.eval(w, True))
            ]
        finally:
            solver.pop()


RESOURCES = 30_000_000


def _solver(solver: Any) -> Any:
    solver.set(rlimit=RESOURCES, relevancy=0, **{"arith.solver": 2})
    return solver


def _has_its_sign(ratio: Node) -> Node:
    value, whole = term(ratio), term(ratio.arguments[0])
    return lift(all_of((0 < value) == (0 < whole), (value < 0) == (whole < 0)))


@dataclass
class Search:
    instances: Instances
    candidates: Candidates
    measures: dict[Head, list[Node]]
    progress: Callable[[str], None]
    questions: dict[Edge, Question] = field(default_factory=dict)
    goals: dict[Edge, dict[Node, Node]] = field(default_factory=dict)  # Each candidate, after it.

    def question(self, head: Head, edge: Edge) -> Question:
        if edge not in self.questions:
            self.goals[edge] = {c: substitute(c, edge.values) for c in self.candidates[head]}
            ends = [falls(head, each) for each in self.measures[head] if edge is head.again]
            goals = [*self.goals[edge].values(), *ends]
            self.questions[edge] = Question(
                self.instances, self.candidates, edge.reached, goals, is_edge=True
            )
        return self.questions[edge]

    def broken(self, head: Head, edge: Edge, asked: Iterable[Node]) -> list[Node]:
        question, after = self.question(head, edge), self.goals[edge]
        asked = list(asked)
        self.progress(f"sifting invariants for {head.place}")
        failing = set(question.broken(self.candidates, [after[each] for each in asked]))
        return [each for each in asked if after[each] in failing]

    def sift(self) -> None:
        heads = list(self.candidates)
        edges = [(head.steps.start, 1, n, head, head.entry) for n, head in enumerate(heads)]
        edges += [(head.steps.stop, 0, -n, head, head.again) for n, head in enumerate(heads)]
        order = [(head, edge) for *_, head, edge in sorted(edges, key=lambda each: each[:3])]
        settled: set[Edge] = set()
        while pending := [(head, edge) for head, edge in order if edge not in settled]:
            head, edge = pending[0]
            while dropped := self.broken(head, edge, self.candidates[head]):
                for each in dropped:
                    del self.candidates[head][each]
                lost = {(head, each) for each in dropped}
                settled = {e for e in settled if lost.isdisjoint(self.questions[e].used)}
            settled.add(edge)

    def rounds_left(self, head: Head) -> Node | None:
        question = self.question(head, head.again)
        measures = {falls(head, each): each for each in self.measures[head]}
        while measures:
            goal = next(iter(measures))
            if not question.broken(self.candidates, [goal]):
                return measures[goal]
            del measures[goal]
        return None

    def needed_for(self, used: Iterable[Held]) -> Candidates:
        """The candidates that were used, and those that keep them true."""
        needed: Candidates = {head: {} for head in self.candidates}
        pending = dict.fromkeys(used)
        while pending:
            head = max((head for head, _ in pending), key=lambda head: head.steps.start)
            new = [each for owner, each in pending if owner is head]
            needed[head] |= dict.fromkeys(new)
            for edge in head.entry, head.again:
                self.broken(head, edge, new)
                pending |= dict.fromkeys(self.questions[edge].used)
            pending = {(h, each): None for h, each in pending if each not in needed[h]}
        return {h: {c: None for c in self.candidates[h] if c in needed[h]} for h in needed}


def falls(head: Head, measure: Node) -> Node:
    left = term(substitute(measure, head.again.values))
    return lift(all_of(0 <= left, left < term(measure)))
