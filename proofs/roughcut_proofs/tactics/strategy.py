"""The ways to try a claim that has no written proof: how to read its loops, and by which prover."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from roughcut_spec import decoded
from roughcut_spec.vocabulary import all_of

from ..kernel.formulas import Node
from ..kernel.solver import GaveUpError
from ..kernel.terms import lift
from ..kernel.theorems import NotProvedError
from ..translator.machine import Reading
from ..translator.runs import Annotation, Run
from ..translator.source import undecorated
from ..translator.translation import UnsupportedCodeError
from ..verifier.cases import large_cases
from ..verifier.goals import Goal, Setting
from ..verifier.inputs import Tags
from ..verifier.proving import setting_of
from .declaring import DeclaredClaim, OpenClaim
from .facts import Fact, Facts, step
from .loops.conjectures import by_algebra
from .loops.decoders import named_by, stand_ins
from .loops.derived import derived_hints
from .loops.hints import Hints
from .loops.inference import Findings, Inference, LoopFindings, without_loops
from .loops.instances import Instances
from .loops.lockstep import LockStep
from .loops.subject import Subject
from .loops.supplied import Supplied
from .loops.tokens import by_tokens
from .loops.wording import Wording
from .reasoning import Proof
from .samples import sampled, sampled_tags
from .words import outermost

THE_CLAIM = "the claim itself"


@dataclass
class Strategy:
    supplied: Supplied = field(default_factory=Supplied)
    progress: Callable[[str], None] = lambda _: None
    functions: Sequence[Any] = ()  # Those that are compared, the reference last.
    hints_for: Callable[..., Hints] | None = None
    known: Callable[..., Facts] = lambda **_: ()  # What the automatic prover is told beforehand.
    findings: Findings = field(default_factory=Findings)  # Of the first search for invariants.
    may_wrap: bool = False  # Whether reading negative indexes as Python does might help.
    _relations: Facts = ()  # Those between the counts, if the proof was by algebra.
    _is_glancing: bool = False  # Whether only the prover by positions is to be tried.
    _by_positions: Callable[[bool], Fact] | None = None  # If the proof was by that.
    _swept: set[object] = field(default_factory=set)  # The statements and readings that it has had.
    _along_cuts: Facts = ()  # What shows the obligations, if it gave the invariants.
    _failures: dict[Node, NotProvedError] = field(default_factory=dict)

    def attach(self, claim: DeclaredClaim) -> None:
        self.claim, claim.by_default = claim, self.proof
        claim.annotator, claim.readings = self.annotations, self.readings
        claim.on_needs = self.on_needs

    @property
    def tags(self) -> dict[str, Tags]:
        return {name: kind for name, kind in self.claim.kinds.items() if isinstance(kind, Tags)}

    def readings(self) -> Iterator[Reading]:
        self._failures.clear()
        self._swept.clear()
        self.findings, self.may_wrap = Findings(), False
        if self.tags:
            yield from self._readings_of_tags()
            return
        each_alone = [Reading(expands=frozenset([each])) for each in self.functions]
        ways = [Reading(chains=False), *each_alone[:1], Reading(), *each_alone[1:]]
        if self.hints_for:
            ways = [Reading(expands=frozenset(self.functions)), Reading(chains=False), Reading()]
            with suppress(UnsupportedCodeError):
                if self.subject(setting_of(self.claim, ways[1])).is_sum_against_sum:
                    ways[:2] = ways[1::-1]
        else:
            with suppress(UnsupportedCodeError):
                if self.functions and not self.supplied.invariants:
                    self._is_glancing = True
                    yield (
                        ways[0] if setting_of(self.claim, Reading()).stated.run.heads else Reading()
                    )
        self._is_glancing = False
        for way in ways:
            # Where a definition's own lemmas left a loop open, the long search gets no further.
            if not (self.hints_for and self.findings.unproved and way == Reading()):
                yield way
        if self.may_wrap:
            yield replace(ways[0], wraps=True)

    def _readings_of_tags(self) -> Iterator[Reading]:
        listing = frozenset([undecorated(decoded)])
        beside_a_loop = Reading(chains=False, expands=listing, wraps=True)
        as_loops = Reading(summarises=False, expands=listing, wraps=True)
        is_a_decoder = len(self.tags) == 1 and bool(self.functions)
        if len(self.tags) == 1:
            yield beside_a_loop
        if is_a_decoder:
            yield as_loops
        kind, callers = next(iter(self.tags.values())), self.functions or [self.claim.text]
        helpers = stand_ins(
            (e for caller in callers for e in named_by(caller)), kind, beside_a_loop
        )
        as_sums = Reading(wraps=True, stand_ins=helpers)
        if not helpers:
            yield replace(as_sums, expands=frozenset(self.functions[:1] or named_by(callers[0])))
        yield as_sums
        if len(self.tags) > 1:
            yield beside_a_loop
        if not is_a_decoder:
            yield as_loops
        elif len(both := stand_ins(callers, kind, beside_a_loop)) > max(len(helpers), 1):
            yield replace(as_sums, stand_ins=both)  # Two decoders may be equal by way of `spans`.

    def subject(self, setting: Setting) -> Subject:
        hints_for = self.hints_for or derived_hints(setting)
        return Subject(
            setting.stated.run, setting, hints_for, self.claim.background(self.claim).hints
        )

    def on_needs(self, goal: Goal) -> Facts:
        """What may show that nothing raises an error, before the long search is tried."""
        needs = [lift(each.condition) for each in goal.stated.requirements]
        with suppress(NotProvedError, GaveUpError):
            if needs and self._by_positions:
                return self._by_positions(all_of(*goal.stated.needs))
        with suppress(GaveUpError):
            if needs and self.functions and not self.tags:
                return [self._relations, Instances(self.subject(goal)).bearing_on(needs)]
        return self._relations

    def annotations(self, run: Run, setting: Setting) -> Sequence[Annotation]:
        self._along_cuts = ()
        if not run.heads:
            return []
        try:
            return self._inferred(run, setting)
        except NotProvedError:
            with suppress(NotProvedError, GaveUpError):
                return self._by_pointers(run, setting)
            if self._is_glancing:  # The search will be made again, and in full.
                self.findings = Findings()
            raise

    def _by_pointers(self, run: Run, setting: Setting) -> Sequence[Annotation]:
        reading, make = self.claim.reading, self.claim.background(self.claim).hints.along_cuts
        is_due = self.functions and not (self.tags or reading.expands or setting.stated.is_costly)
        if not (is_due and make) or reading in self._swept:
            raise NotProvedError("since no invariant was found")
        self._swept.add(reading)
        self.progress("following the pointers")
        proof = Proof(self.claim.id, [*setting.assumptions], unknowns=[*setting.unknowns.values()])
        found = make(proof, run, setting.stated.returned)
        self._along_cuts, self.findings = found.facts, Findings()
        for head, each in zip(run.heads, found.annotations, strict=True):
            wording = Wording(self.subject(setting), head)
            lines = wording.of_all(found.invariants[head])
            self.findings.loops.append(
                LoopFindings(head.place, lines, wording.of(lift(each.rounds_left)))
            )
        annotations: Sequence[Annotation] = found.annotations
        return annotations

    def _inferred(self, run: Run, setting: Setting) -> Sequence[Annotation]:
        background = self.claim.background(self.claim)
        self.prover: Inference | LockStep
        if self.tags:
            self.prover = LockStep(self.tags, self.progress)
        else:
            hints_for = self.hints_for or derived_hints(setting)
            self.prover = Inference(
                hints_for,
                supplied=self.supplied,
                progress=self.progress,
                library=background.hints,
                is_brief=self._is_glancing,
            )
        try:
            return self.prover.annotations(run, setting)
        except GaveUpError as limit:  # Its limit is on work, so another run would end the same.
            raise NotProvedError(f"since {limit}") from None
        finally:
            found = self.prover.findings
            self.may_wrap |= any("not negative" in each for each in found.unproved)
            if not (self.findings.unproved and found.unproved):
                self.findings = found

    def proof(self, proof: OpenClaim, /, **unknowns: Any) -> Fact:
        setting = Setting(unknowns, tuple(proof.assumptions), proof.stated)
        self._by_positions = None
        if self._along_cuts:
            return step(
                proof.name, "every obligation holds", proof.statement(proof.goal), self._along_cuts
            )
        if proof.stated.run.heads:
            if isinstance(self.prover, LockStep):
                return self.prover.proof(proof, partial(self._on_tags, proof, setting))
            return self.prover.proof(proof)
        if self.tags:
            try:
                return self._on_tags(proof, setting, proof.goal)
            except NotProvedError:
                if self.functions and outermost(proof.goal, "fold"):  # Its loops are tried next.
                    raise
        self.may_wrap |= any(not each.is_error for each in proof.stated.requirements)
        statement = proof.statement(proof.goal)
        if self.functions and not self.tags:
            quick = [partial(without_loops, proof, self.subject(setting))] * (not self._is_glancing)
            for way in (*quick, partial(self._swept_through, proof)):
                with suppress(NotProvedError, GaveUpError):
                    fact, self.findings = way(), Findings()
                    return fact
            if self._is_glancing or self.claim.reading != Reading():
                # The long search waits for the plainest reading, and for those with loops.
                raise NotProvedError("since the automatic prover found no proof")
        if statement in self._failures:  # Another reading gave the same formula.
            self.may_wrap = self.may_wrap and not _is_read_rightly(proof)
            raise self._failures[statement]
        try:
            self.progress("searching for a proof")
            if not (self.functions or proof.stated.is_costly):
                _require_true_at_random(self.claim)
            found = self._from_samples(proof, setting) if self.functions and not self.tags else None
            fact = found or proof.automatically(THE_CLAIM, proof.goal, self.known(**unknowns))
        except NotProvedError as gap:
            self._failures[statement], self.may_wrap = gap, False
            raise
        self.findings = Findings()
        return fact

    def _swept_through(self, proof: OpenClaim) -> Fact:
        statement, make = proof.statement(proof.goal), proof.background().hints.by_positions
        if statement in self._swept or proof.stated.is_costly or not make:
            raise NotProvedError("since the automatic prover found no proof")
        self._swept.add(statement)
        self.progress("comparing position by position")
        prover = make(proof)
        fact, self._by_positions = prover(proof.goal), prover
        return fact

    def _on_tags(self, proof: OpenClaim, setting: Setting, goal: bool) -> Fact:
        def show(*conditions: bool) -> Fact:
            return by_tokens(proof, setting, self.tags, self.progress, all_of(*conditions))

        samples = sampled_tags(setting, self.tags)
        return self._by_algebra(proof, goal, samples, show) or show(goal)

    def _from_samples(self, proof: OpenClaim, setting: Setting) -> Fact | None:
        """Two versions of a function mostly work out the same numbers on their way."""

        def show(*conditions: bool) -> Facts:
            return [proof.automatically("the counts are related", each) for each in conditions]

        samples = [given for _, given in sampled(setting)]
        with suppress(NotProvedError):
            return self._by_algebra(proof, proof.goal, samples, show)
        return None

    def _by_algebra(self, *given: Any) -> Fact | None:
        fact, self._relations = by_algebra(*given) or (None, [])
        return fact


def _is_read_rightly(proof: OpenClaim) -> bool:
    """Whether its indexes are never negative, so that to let them wrap would change nothing."""
    needs = (each.condition for each in proof.stated.requirements if not each.is_error)
    with suppress(NotProvedError):
        return bool(proof.automatically("no index is negative", all_of(*needs)))
    return False


def _require_true_at_random(claim: DeclaredClaim) -> None:
    """The verdict will try the same cases, which take far less time than a search that fails."""
    if not all(case.statement.conclusion for case in large_cases(claim)):
        raise NotProvedError("since the claim is false")
