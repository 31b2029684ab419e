"""Declaring a claim, and attaching its proof."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property

from roughcut_spec.vocabulary import all_of

from ..kernel.formulas import Node
from ..kernel.terms import lift
from ..kernel.theorems import NotProvedError, formula_of
from ..translator.machine import Reading
from ..verifier.claim import Bounds, Claim, Origin, Text, Verdict
from ..verifier.goals import Evidence, Goal
from ..verifier.inputs import Tags, Values
from ..verifier.proving import goal_of, setting_of
from ..verifier.sizes import Shape
from ..verifier.statements import Statement
from .advice import advice
from .automatic.premises import Law, Library, UnprovedPremiseError
from .facts import Fact, Facts, StepError, step
from .laws import bindings_for, laws_of
from .random_inputs import large_inputs
from .reasoning import Proof

Argument = Callable[..., Fact]
USUAL_BOUNDS = Bounds()

# What a faulty text or proof raises. Its own verdict reports that; other proofs do without it.
_FAULTS = (
    NotProvedError,
    ArithmeticError,
    AttributeError,
    LookupError,
    NameError,
    TypeError,
    ValueError,
)


@dataclass(frozen=True)
class Background:
    """What a claim's proof may rest on. Claims only ever rest on earlier ones."""

    hints: Library = field(default_factory=Library)
    claims: Sequence["DeclaredClaim"] = ()
    subject: Claim | None = None  # If given, claims about other things are not searched.
    searches_ours: bool = True  # If not, the catalogue serves only `proof.use`.

    def library(self) -> Library:
        laws = [law for claim in filter(self._is_usable, self.claims) for law in claim.laws]
        return replace(self.hints, premises=[*self.hints.premises, *laws])

    def conclusions(self) -> dict[Claim, Node]:
        """Of each claim, with what it assumes beyond its inputs being well formed."""
        return {
            claim: lift(all_of(claim.goal.stated.conclusion, *claim.goal.assumptions[1:]))
            for claim in filter(self._is_usable, self.claims)
            if not claim.has_failed
        }

    def _is_usable(self, claim: "DeclaredClaim") -> bool:
        if claim.origin is not Origin.USER and not self.searches_ours:
            return False
        try:
            if any(isinstance(kind, Tags) for kind in claim.kinds.values()):
                return False  # Its formula is too large to be worth matching.
            is_related = self.subject is None or {*claim.dimensions} <= {*self.subject.dimensions}
            return is_related and bool(claim.laws)
        except _FAULTS:
            return False


@dataclass
class OpenClaim(Proof):
    """A proof that starts with a claim's assumptions, and must end by showing its `goal`."""

    stated: Statement = field(default_factory=Statement)
    background: Callable[[], Background] = field(default=Background, kw_only=True)

    @property
    def goal(self) -> bool:
        return self.stated.conclusion

    def use(self, claim: "DeclaredClaim | str", *values: object) -> Fact:
        """A proved claim, or the one with this id, at these values of its parameters."""
        if isinstance(claim, str):
            known = {each.id: each for each in self.background().claims}
            if claim not in known:
                raise NotProvedError(f"where it uses {claim}, which is no earlier, proved claim")
            claim = known[claim]
        return claim.fact().instance(bindings_for(claim.id, claim.goal, values))


@dataclass(eq=False, repr=False)
class DeclaredClaim(Claim):
    """A claim with all that is not trusted: its proof, and what that may rest on."""

    is_automatic: bool = False  # Whether the automatic prover stands in for a proof not written.
    background: Callable[["DeclaredClaim"], Background] = lambda _: Background()
    argument: Argument | None = field(default=None, init=False)
    by_default: Argument = field(default_factory=lambda: _automatically, init=False)
    # Facts for showing that it raises no error.
    on_needs: Callable[[Goal], Facts] = field(default_factory=lambda: _no_facts, init=False)
    test: Callable[[Claim], None] | None = field(default=None, init=False)  # For a user's pytest.
    _shown: Fact | None = field(default=None, init=False, repr=False)
    _is_tried: bool = field(default=False, init=False, repr=False)

    def __repr__(self) -> str:
        return f"<claim {self.id}>"

    @property
    def __test__(self) -> bool:
        return bool(self.test) and (self.seeks_proof or self.expected is not Verdict.PROVED)

    def __call__(self) -> None:
        """Fail unless the verdict is as expected."""
        __tracebackhide__ = True
        if self.test is None:
            raise TypeError(f"{self.id} is no test; give it to `decide`")
        self.test(self)

    def proof(self, argument: Argument) -> Argument:
        """Attach a proof. It takes an `OpenClaim` and then the claim's own parameters."""
        self.argument, self.readings = argument, lambda: [Reading()]
        if self.expected is Verdict.BOUNDED:  # Or else a broken proof would go unnoticed.
            self.expected = Verdict.PROVED
        return argument

    @property
    def seeks_proof(self) -> bool:
        return self.argument is not None or self.is_automatic

    @property
    def is_left_to_the_prover(self) -> bool:
        return self.argument is None and self.is_automatic

    @property
    def has_failed(self) -> bool:
        return self._is_tried and self._shown is None

    def large_inputs(self) -> Iterable[tuple[Values, Shape]]:
        return large_inputs(self)

    def attempt(self, goal: Goal) -> Fact:
        background = cache(lambda: self.background(self))
        proof = OpenClaim(
            self.id,
            [*goal.assumptions],
            goal.stated,
            library=cache(lambda: background().library()),
            unknowns=[*goal.unknowns.values()],
            background=background,
        )
        # Until it succeeds, the claim is of no use to others, nor to its own proof.
        self._shown, self._is_tried = None, True
        try:
            fact = (self.argument or self.by_default)(proof, **goal.unknowns)
        except StepError as failure:
            said = advice(failure, background().conclusions(), goal.stated.run)
            raise NotProvedError(said) from failure.__cause__
        except KeyboardInterrupt:
            self._is_tried = False
            raise
        if not isinstance(fact, Fact):
            raise TypeError(f"the proof of {self.id} must return its last step")
        self._shown = fact if formula_of(fact.theorem) is goal.formula else None
        return fact

    def fact(self) -> Fact:
        """The claim as a theorem, for other proofs to rest on."""
        if self.seeks_proof and not self._is_tried:
            with suppress(*_FAULTS):
                self.attempt(self.goal)
        if self._shown is None:
            raise UnprovedPremiseError(self.id)
        return self._shown.named(self.id, self.sentence)

    @cached_property
    def goal(self) -> Goal:
        """With its loops as terms, as the claims that rest on it have them."""
        return goal_of(self)

    @cached_property
    def laws(self) -> list[Law]:
        """None if it has loops that need invariants, since nothing matches its formula."""
        if self.origin is Origin.USER and setting_of(self, self.reading).stated.run.heads:
            return []
        return laws_of(self.id, self.goal, self.fact)

    def attempt_total(self, goal: Goal, evidence: Evidence, *, wherever_defined: bool) -> Fact:
        steps, known = [Fact(evidence.theorem, evidence.lemmas)], self.on_needs(goal)
        for assumed, needs in goal.needs(wherever_defined=wherever_defined).items():
            proof = Proof(
                self.id,
                [*goal.assumptions[:assumed]],
                library=self._library_for_totality,
                unknowns=[*goal.unknowns.values()],
            )
            try:
                met = proof.show("nothing raises an error", all_of(*needs), steps[0], known)
            except NotProvedError:
                met = proof.automatically("nothing raises an error", all_of(*needs))
            # The lemmas that are listed with a claim are those of its statement.
            steps.append(Fact(met.theorem))
        whole = goal.formula_for(wherever_defined=wherever_defined)
        return step(self.id, "and nothing raises an error", whole, steps)

    def _library_for_totality(self) -> Library:
        """That a new measure's divisor is not 0 may take our claims. Ours need only the lemmas."""
        background = self.background(self)
        return background.library() if self.origin is Origin.USER else background.hints


def _no_facts(_: Goal) -> Facts:
    return []


def _automatically(proof: OpenClaim, /, **_: object) -> Fact:
    return proof.automatically("the claim itself", proof.goal)


DECLARED: list[DeclaredClaim] = []
"""Every claim ever declared, so that one which no test collects can be noticed."""


def claim(
    id: str,
    *,
    origin: Origin = Origin.OURS,
    source: str = "",
    expected: Verdict | None = None,
    bounds: Bounds = USUAL_BOUNDS,
    repairs: str | tuple[str, ...] = (),
    remedy: str = "",
    obstacle: str = "",
    by_definition: bool = False,
    background: Callable[[DeclaredClaim], Background] = lambda _: Background(),
) -> Callable[[Text], DeclaredClaim]:
    """Declare a claim. The docstring's first paragraph is its sentence, the rest a remark.

    It is expected to be proved. Saying so outright lets the automatic prover look for the proof.
    """
    if not isinstance(id, str) or not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", id):
        raise ValueError(f"claim id {id!r} must be lower-case words joined by hyphens")
    if expected not in (None, Verdict.PROVED, Verdict.BOUNDED, Verdict.REFUTED):
        raise ValueError(f"claim {id} cannot expect `{expected}`, which is always a failure")
    is_strict = origin is not Origin.USER
    if is_strict and (expected == Verdict.BOUNDED) != bool(obstacle):
        raise ValueError(f"claim {id}: a bounded claim, and no other, names its obstacle")

    def declare(text: Text) -> DeclaredClaim:
        declared = DeclaredClaim(
            id,
            text,
            origin,
            source,
            Verdict(expected or Verdict.PROVED),
            bounds,
            repairs=(repairs,) if isinstance(repairs, str) else repairs,
            remedy=remedy,
            obstacle=obstacle,
            by_definition=by_definition,
            needs_witness=is_strict,
            is_automatic=expected == Verdict.PROVED,
            background=background,
        )
        DECLARED.append(declared)
        return declared

    return declare
