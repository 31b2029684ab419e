"""Proving a claim that runs a function, with no invariant written."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from roughcut_spec.vocabulary import all_of, for_all, implies, indices, larger

from ...kernel.formulas import Node, substitute, variables
from ...kernel.solver import GaveUpError
from ...kernel.terms import lift, term
from ...kernel.theorems import NotProvedError, by_instantiation
from ...translator.runs import Annotation, Head, Run
from ...verifier.goals import Setting
from ..automatic.premises import Library
from ..declaring import DeclaredClaim, OpenClaim
from ..facts import Fact, Facts, step
from ..reasoning import Proof, definition
from ..words import example, outermost
from .derived import derived_hints
from .guessing import guesses, measures
from .hints import Hints
from .instances import Instances
from .lists import list_guesses, size_of
from .pointers import Pointers, flags, live_unknowns
from .scenes import Scene
from .search import Candidates, Held, Question, Search, falls
from .subject import ENTRY, Subject
from .supplied import Supplied
from .traces import tables
from .wording import Wording

RESULT = "the result is right"
MOST_AIMS = 3


@dataclass(frozen=True)
class LoopFindings:
    place: str
    invariants: list[str]
    rounds_left: str | None


@dataclass
class Findings:
    """What was found, in the function's own names."""

    loops: list[LoopFindings] = field(default_factory=list)
    unproved: list[str] = field(default_factory=list)  # The obligations that are left open.
    rejected: list[str] = field(default_factory=list)  # Why each supplied formula was of no use.
    quantities: list[str] = field(default_factory=list)  # Those that the hints name.


@dataclass
class Inference:
    """Gives a claim its invariants, and then proves it with them."""

    hints_for: Callable[..., Hints]
    supplied: Supplied = field(default_factory=Supplied)
    progress: Callable[[str], None] = lambda _: None
    library: Library = field(default_factory=Library)  # Lemmas beside those of the hints.
    findings: Findings = field(default_factory=Findings)  # Of the latest search.
    is_brief: bool = False  # Whether to stop after the first and narrowest search.
    attempts: dict[Run, "_Attempt"] = field(default_factory=dict)

    def attach(self, claim: DeclaredClaim) -> None:
        claim.annotator = self.annotations
        claim.proof(self.proof)

    def annotations(self, run: Run, setting: Setting) -> Sequence[Annotation]:
        self.findings, limit = Findings(), None
        for attempt, is_wide in self._searches(run, setting):
            try:
                found = attempt.search_once(is_wide)
            except GaveUpError as error:
                limit = error
                continue
            # If a later search gets no further, its facts only hide the useful ones.
            if len(found.unproved) < len(self.findings.unproved) or not self.findings.unproved:
                self.findings = found
            if not found.unproved:
                self.attempts[run] = attempt
                return attempt.annotations()
        if limit and not self.findings.unproved:
            raise limit
        raise NotProvedError(f'at "{self.findings.unproved[0]}": no invariant was found for it')

    def _searches(self, run: Run, setting: Setting) -> Iterator[tuple["_Attempt", bool]]:
        """With whether each is wide. A loop may keep one sum, from which the others follow."""

        def attempt(hints_for: Callable[..., Hints], aim: Node | None = None) -> _Attempt:
            subject = Subject(run, setting, hints_for, self.library)
            return _Attempt(subject, self.supplied, self.progress, aim)

        whole = attempt(self.hints_for)
        yield whole, False
        if self.is_brief:
            return
        returned, unknowns = lift(setting.stated.returned), {*run.unknowns}
        sums = [e for e in outermost(term(returned), "fold") if unknowns.isdisjoint(variables(e))]
        is_one_number = len(unknowns & variables(returned)) == 1
        if whole.subject.hints.are_derived and is_one_number and not self.supplied.invariants:
            for each in sums[:MOST_AIMS] if sums[1:] else ():
                yield attempt(derived_hints(setting, each), each), False
        yield whole, True

    def proof(self, proof: OpenClaim, **_: Any) -> Fact:
        steps = self.attempts[proof.stated.run].steps(proof)
        return step(proof.name, "every obligation holds", proof.statement(proof.goal), steps)


def without_loops(proof: OpenClaim, subject: Subject) -> Fact:
    """A goal that holds no loop, from the same facts as the last question on one that does."""
    instances, goals = Instances(subject), [lift(proof.goal)]
    for instances.is_wide, is_thorough in (False, False), (False, True), (True, True):
        question = Question(instances, {}, lift(True), goals, is_thorough=is_thorough)
        if not question.broken({}, goals):
            why = "the two agree term by term"
            return step(proof.name, why, proof.statement(proof.goal), question.facts)
    raise NotProvedError("since it does not follow term by term")


class _Attempt:
    def __init__(
        self,
        subject: Subject,
        supplied: Supplied,
        progress: Callable[[str], None],
        aim: Node | None,
    ) -> None:
        """With an `aim`, it looks only for a proof that the loops leave that sum."""
        self.subject, self.run, self.supplied, self.progress = (
            subject,
            subject.run,
            supplied,
            progress,
        )
        self.instances, run = Instances(subject), subject.run
        self.result = lift(implies(run.finished, subject.setting.stated.returned))
        self.tables, self.flags = tables(subject), flags(run)
        self.pointers = Pointers(subject, live_unknowns(run, self.result))
        self.scenes: dict[Head, Scene] = {}
        self.closing: list[Fact] = []
        left = variables(lift(subject.setting.stated.returned)) & {*run.unknowns}
        self.aimed = {name: aim for name in left if aim and name.sort == aim.sort}

    def search_once(self, is_wide: bool) -> Findings:
        self.instances.is_wide = is_wide
        candidates, bounds, offered = self.guessed(is_wide)
        self.search = search = Search(self.instances, candidates, bounds, self.progress)
        search.sift()
        checks = {lift(each.condition): each.description for each in reversed(self.run.checks)}
        kept = (term(name) == term(aim) for name, aim in self.aimed.items())
        wanted = lift(implies(self.run.finished, all_of(*kept))) if self.aimed else self.result
        goals = [*reversed(checks), wanted]
        self.last = Question(self.instances, candidates, lift(True), goals)
        if not is_wide and self.last.broken(candidates, goals):
            self.last = Question(self.instances, candidates, lift(True), goals, is_thorough=True)
        failing: list[Node] = []
        while broken := self.last.broken(candidates, [g for g in goals if g not in failing]):
            failing += broken
        if self.aimed and not failing and not self.is_closed():
            failing = [wanted]
        unproved = [checks.get(goal, RESULT) for goal in goals if goal in failing]
        used: list[Held] = list(self.last.used)
        self.rounds_left = {}
        for head in self.run.heads:
            self.rounds_left[head] = search.rounds_left(head)
            if self.rounds_left[head] is None:
                unproved.append(f"{head.place}: the loop ends")
            else:
                used += search.questions[head.again].used
        self.invariants = candidates if unproved else search.needed_for(used)
        findings = Findings(unproved=list(dict.fromkeys(unproved)))
        for head, found in self.invariants.items():
            wording, left = Wording(self.subject, head), self.rounds_left[head]
            lines = wording.of_all(found)
            findings.loops.append(
                LoopFindings(head.place, lines, wording.of(left) if left else None)
            )
        findings.quantities = [each.signature for each in self.subject.hints.quantities]
        findings.rejected = self.supplied.rejected(offered, candidates, self.tables)
        return findings

    def is_closed(self) -> bool:
        """Whether the automatic prover shows the result, with the aim for what the loops leave."""
        setting = self.subject.setting
        proof = Proof("the result", [*setting.assumptions], library=lambda: self.subject.library)
        proof.unknowns = [*setting.unknowns.values()]
        with suppress(NotProvedError):
            rest = substitute(lift(setting.stated.returned), self.aimed)
            self.closing = [proof.automatically(RESULT, term(rest))]
        return bool(self.closing)

    def guessed(self, is_wide: bool) -> tuple[Candidates, dict[Head, list[Node]], Any]:
        candidates, bounds, offered = {}, {}, {}
        for head in self.run.heads:
            self.progress(f"guessing invariants for {head.place}")
            scene = self.scenes[head] = Scene(
                head, self.tables[head], self.pointers, self.flags, is_wide=is_wide
            )
            offered[head] = self.supplied.invariants_at(self.subject, head)
            found = [part for parts in offered[head].values() for part in parts]
            found += guesses(scene, is_wide=is_wide)
            found += [each for array in scene.arrays for each in list_guesses(scene, array)]
            candidates[head] = dict.fromkeys(found)
            bounds[head] = [*self.supplied.measures_at(self.subject, head), *measures(scene)]
        return candidates, bounds, offered

    def on_entries(self, head: Head) -> Any:
        """The part of a loop's invariant that speaks of every entry of its lists, if any does."""
        scene, found = self.scenes[head], self.invariants[head]
        if not (parts := [term(each) for each in found if ENTRY in variables(each)]):
            return None
        longest = reduce(larger, (term(size_of(scene, array)) for array in scene.arrays))
        body = lift(all_of(*parts))
        return for_all(indices(longest), lambda k: term(substitute(body, {ENTRY: lift(k)})))

    def annotations(self) -> list[Annotation]:
        found = []
        for head, invariants in self.invariants.items():
            parts = [term(each) for each in invariants if ENTRY not in variables(each)]
            parts += [each for each in [self.on_entries(head)] if each is not None]
            found.append(Annotation(all_of(*parts), term(self.rounds_left[head] or lift(0))))
        return found

    def facts(
        self, question: Question, asked: Sequence[Node] = (), goal: Any = None
    ) -> list[Facts]:
        """A question's facts, with the entry at which a goal on every entry would fail."""
        facts = list(question.facts_for(self.invariants, asked))
        for head in question.heads:
            if (held := self.on_entries(head)) is not None:
                facts += [definition(example(held), term(at)) for at in question.places[head]]
        if goal is None:
            return list(facts)
        values = {ENTRY: lift(example(goal))}
        taken = [Fact(by_instantiation(each.theorem, values), each.lemmas) for each in facts]
        return [taken, definition(example(goal), example(goal))]

    def steps(self, proof: OpenClaim) -> list[Fact]:
        run, steps = self.run, []

        def show(why: str, conditions: list[bool], facts: Facts) -> None:
            self.progress(f"proving that {why}")
            goal = proof.statement(run.given_invariants(all_of(*conditions)))
            steps.append(step(proof.name, why, goal, facts))

        for head, annotation in zip(run.heads, run.annotations, strict=True):
            entry, *again = run.on_loop(head, annotation)
            held = self.on_entries(head)
            for edge, obligations in (head.entry, [entry]), (head.again, again):
                goal = None if held is None else term(substitute(lift(held), edge.values))
                why = ", and ".join(each.description.rpartition(": ")[2] for each in obligations)
                asked = [self.search.goals[edge][each] for each in self.invariants[head]]
                asked += [falls(head, lift(annotation.rounds_left))] * (edge is head.again)
                facts = self.facts(self.search.questions[edge], asked, goal)
                show(f"{head.place}: {why}", [each.condition for each in obligations], facts)
        safe = [each.condition for each in run.checks]
        facts = [*self.facts(self.last), *self.closing]
        show(f"no error is raised, and {RESULT}", [*safe, term(self.result)], facts)
        return steps
