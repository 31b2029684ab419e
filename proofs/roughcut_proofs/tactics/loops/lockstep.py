"""Invariants for loops over tags: each is held, token by token, to the history of a leading loop.

What decoders keep between tokens is small: a few strings, some positions that equal each other,
and the spans that one has written and the other not yet. So a `Region` can describe it.
"""

from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from operator import ne
from typing import Any

import z3

from roughcut.core.interruption import z3_check
from roughcut_spec.vocabulary import all_of, for_all, indices

from ...kernel.formulas import Node, is_function, make, substitute, variables
from ...kernel.smtlib import script
from ...kernel.solver import load
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError
from ...translator.runs import Annotation, Edge, Head, Run
from ...translator.stand_ins import SUPPOSED
from ...verifier.goals import Setting
from ...verifier.inputs import Tags
from ..automatic.solving import plain
from ..declaring import OpenClaim
from ..facts import Fact, step
from ..patterns import subterms
from .descriptions import Description
from .followers import Follower, Followers
from .inference import RESULT, Findings
from .regions import NEAR, Region
from .subject import ENTRY
from .unfolding import facts_for

MOST_CASES = 4000
MOST_REPAIRS = 30
MOST_AT_ONCE = 200


@dataclass
class LockStep:
    tags: Mapping[str, Tags]
    progress: Callable[[str], None]
    tries_bounds: bool = True  # Those of each case, which are slow, where equations are not enough.
    findings: Findings = field(default_factory=Findings)
    last: list[Fact] | None = None  # For the result, if it needs the invariants.

    def annotations(self, run: Run, setting: Setting) -> Sequence[Annotation]:
        self.progress("running the loops side by side")
        self.run, self.setting, self.loops = run, setting, Followers(run, setting, self.tags)
        for is_fine in (False, True) if self.tries_bounds else (False,):
            self.is_fine = is_fine
            for follower in self.loops.followers.values():
                Description(self.loops, follower).make()
            lost = self._settle()
            self.findings = Findings(unproved=[lost] if lost else self._open_obligations())
            if not self.findings.unproved:
                return list(self._annotated().values())
        raise NotProvedError(f'at "{self.findings.unproved[0]}": no invariant was found for it')

    def _on_entries(self, follower: Follower) -> list[Any]:
        def of(size: Node, region: Region) -> Any:
            body = lift(follower.in_time(region.formula(is_fine=False)))
            return for_all(
                indices(follower.in_time(term(size))),
                lambda at: term(substitute(body, {ENTRY: lift(at)})),
            )

        found = [of(*each) for each in follower.entries]
        if follower.is_backward and (leader := follower.leader):  # What it wrote stays as it is.
            lists = (
                (e, leader.finals[e], leader.head.sizes[e]) for e in leader.finals if is_function(e)
            )
            found += (follower.in_time(_are_alike(*each)) for each in lists)
        if history := self.loops.histories.get(follower.head):
            for unknown, value in history.after(term(history.rounds)).items():
                if is_function(unknown):
                    found.append(_are_alike(unknown, value, follower.head.sizes[unknown]))
                elif unknown is not history.rounds:
                    found.append(term(unknown) == term(value))
        return found

    def _annotated(self) -> dict[Head, Annotation]:
        found = {}
        for head, follower in self.loops.followers.items():
            by_cases = follower.region.formula(is_fine=self.is_fine)
            described = follower.in_time(all_of(by_cases, *map(term, follower.always)))
            if "rounds" in head.names:
                done, last = map(term, self.run.computed[head.steps.start].arguments)
            elif follower.is_backward and follower.pointer:
                done, last = -term(follower.pointer), NEAR
            else:
                done, last = term(follower.pointer or lift(0)), self.loops.size + NEAR
            found[head] = Annotation(all_of(described, *self._on_entries(follower)), last - done)
        return found

    def _question(self, reached: Node, goal: Node, depth: int = 1) -> tuple[Node, list[Fact]]:
        invariants = {head.holds: lift(each.invariant) for head, each in self.current.items()}
        hypothesis = substitute(reached, invariants)
        return hypothesis, facts_for(self.loops, hypothesis, goal, depth)

    def _examples(
        self, failure: list[Node], facts: list[Fact], wanted: list[Node], varied: int = 0
    ) -> Iterator[list[Any]]:
        """The values of some formulas in a failure. Each differs in one of the first `varied`."""
        given = [*map(lift, self.setting.assumptions), *failure]
        whole = lift(all_of(*map(term, given), *(term(fact.theorem.formula) for fact in facts)))
        text = script([whole, *(make("=", each, each) for each in wanted)], nonlinear=False).text
        reason = yield from _models(text, varied, is_quick=True)
        if reason := reason and (yield from _models(text, varied, is_quick=False)):
            raise NotProvedError(f"since the solver gave up ({reason})")

    def _settle(self) -> str:
        """Add each state to which a round could lead, until there is none. Or say what is lost."""
        edges = [
            (f, edge)
            for f in self.loops.followers.values()
            for edge in (f.head.entry, f.head.again)
        ]
        self.kept: dict[Edge, list[Fact]] = {}
        self.current, agreed = self._annotated(), self._agreed()
        for _ in range(MOST_REPAIRS):
            pending = ((follower, edge) for follower, edge in edges if edge not in self.kept)
            broken = next((f for f, edge in pending if not self._is_kept(f, edge)), None)
            if broken is None:
                return ""
            before, self.current = lift(self.current[broken.head].invariant), self._annotated()
            is_stuck = before is lift(self.current[broken.head].invariant)
            if is_stuck or self._agreed() != agreed or len(broken.region.cases) > MOST_CASES:
                break
            holds = broken.head.holds
            stale = {broken.head.entry, *(e for e in self.kept if holds in variables(e.reached))}
            self.kept = {edge: facts for edge, facts in self.kept.items() if edge not in stale}
        return f"{broken and broken.head.place}: a round keeps the invariant"

    def _agreed(self) -> list[object]:
        """Entries that agree in every run are what is to be proved, so they are not given up."""
        return [region.equations for f in self.loops.followers.values() for _, region in f.entries]

    def _is_kept(self, follower: Follower, edge: Edge) -> bool:
        stage = f"finding the states of the loop at {follower.head.place}"
        self.progress(stage)

        def after(formula: Node) -> Node:
            return substitute(lift(follower.in_time(term(formula))), edge.values)

        goal = substitute(lift(self.current[follower.head].invariant), edge.values)
        hypothesis, facts = self._question(edge.reached, goal)
        regions = [(follower.region, [*map(after, follower.region.formulas), lift(True)])]
        for (_, region), holds in zip(follower.entries, self._on_entries(follower), strict=False):
            fails = substitute(lift(holds), edge.values).arguments[0]
            at = {ENTRY: fails.arguments[0]}
            regions.append((region, [*(substitute(after(e), at) for e in region.formulas), fails]))
        wanted = [node for _, formulas in regions for node in formulas]
        varied, failure = len(follower.region.features), [hypothesis, make("not", goal)]
        is_kept = True
        for values in islice(self._examples(failure, facts, wanted, varied), MOST_AT_ONCE):
            self.progress(stage)  # Which stops a search that is out of time.
            is_kept = False
            for region, formulas in regions:
                (*own, applies), values = values[: len(formulas)], values[len(formulas) :]
                if applies:
                    region.add(own)
        if is_kept:
            self.kept[edge] = facts
        return is_kept

    def _open_obligations(self) -> list[str]:
        self.progress("comparing the results")
        run = self.run
        run.annotate(list(self.current.values()))
        goals = [(each.description, each.condition) for each in run.checks]
        for head, annotation in self.current.items():
            goals.append(
                (f"{head.place}: the loop ends", run.on_loop(head, annotation)[-1].condition)
            )
        safe = run.given_invariants(all_of(*(condition for _, condition in goals)))
        self.safety = facts_for(self.loops, lift(safe), lift(True))
        if compared := [lift(e.condition) for e in run.checks if e.description.endswith(SUPPOSED)]:
            self.safety += self._for_lists(lift(all_of(*map(term, compared))), lift(safe))
        each_safe = [lift(run.given_invariants(condition)) for _, condition in goals]
        values = next(self._examples([make("not", lift(safe))], self.safety, each_safe), ())
        found = [name for (name, _), holds in zip(goals, values, strict=False) if not holds]
        returned = lift(self.setting.stated.returned)
        if not self.loops.bear_on_result:
            self.last = None
            return found
        hypothesis = lift(run.given_invariants(run.finished))
        self.last = self._for_lists(returned, hypothesis)
        if list(self._examples([hypothesis, make("not", returned)], self.last, [])):
            found.append(RESULT)
        return found

    def _for_lists(self, goal: Node, hypothesis: Node) -> list[Fact]:
        ends = lift(all_of(*self._at_the_end(goal)))
        return facts_for(self.loops, hypothesis, goal) + facts_for(self.loops, lift(True), ends, 2)

    def _at_the_end(self, goal: Node) -> list[Any]:
        """The leaders' last states, which may lie a round or two past those of their followers."""
        failing = [each for each in subterms(goal) if each.operator == "first"]
        found = []
        for history in self.loops.histories.values():
            for value in history.after(term(history.rounds)).values():
                entries = (
                    [make("apply", value, at) for at in failing] if is_function(value) else [value]
                )
                found += [term(each) == 0 for each in entries]
        return found

    def proof(self, proof: OpenClaim, without_loops: Callable[[bool], Fact]) -> Fact:
        run, steps = self.run, []

        def show(why: str, condition: Any, facts: list[Fact]) -> None:
            self.progress(f"proving that {why}")
            steps.append(
                step(proof.name, why, proof.statement(run.given_invariants(condition)), facts)
            )

        ending = []
        for head, annotation in zip(run.heads, run.annotations, strict=True):
            *kept, ends = run.on_loop(head, annotation)
            ending.append(ends.condition)
            for edge, obligation in zip((head.entry, head.again), kept, strict=True):
                show(obligation.description, obligation.condition, self.kept[edge])
        show(
            "no error is raised, and the loops end",
            all_of(*(e.condition for e in run.checks), *ending),
            self.safety,
        )
        if self.last is None:
            self.progress(f"proving that {RESULT}")
            steps.append(without_loops(self.setting.stated.returned))
        else:
            show(RESULT, term(self.loops.result), self.last)
        return step(proof.name, "every obligation holds", proof.statement(proof.goal), steps)


def _are_alike(array: Node, other: Node, size: Node) -> Any:
    return for_all(indices(term(size)), lambda at: term(array)(at) == term(other)(at))


def _models(text: str, varied: int, *, is_quick: bool) -> Generator[list[Any], None, str]:
    """Returns why it gave up. An error would keep Z3's terms alive, which is slow to undo."""
    solver = load("", quick=is_quick)
    asserted, *equations = z3.parse_smt2_string(text, ctx=solver.ctx)
    handles = [each.arg(0) for each in equations]
    solver.add(asserted)
    while (answer := z3_check(solver)) == z3.sat:
        model = solver.model()
        values = [model.eval(each, True) for each in handles]
        yield list(map(plain, values))
        solver.add(z3.Or(*map(ne, handles[:varied], values), solver.ctx))
    return solver.reason_unknown() if answer == z3.unknown else ""
