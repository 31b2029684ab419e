"""The symbolic stage: it hunts in any code, and vouches only for code that it models in full."""

from itertools import product
from typing import Any

from ..verifier.allowlist import obstacle
from .calls import TooLargeError
from .families import Family, Instance
from .modelling import INTEGER_CODE, standing_in
from .pace import bulk
from .parameters import LABELS_OF, LETTERS, POSITION
from .paths import Explorer
from .sampling import LONG_SEGMENTS
from .shadows import Shadow, Trace, plain
from .trials import Failure, Trials

QUERIES_WHEN_HUNTING = 400
"""For each choice of numbers of segments, once there is nothing left to vouch for."""


def explore(trials: Trials) -> Failure | None:
    question, outcome = trials.question, trials.outcome
    family, definition, sides = question.family, question.definition, question.family.segmentations
    if trials.caller.form.is_per_token or trials.caller.arrays:
        outcome.obstacle = "only lists of cuts, lengths or spans can stand for any length"
        return None
    takes_more = any(each.passed and each is not POSITION for each in family.parameters)
    if takes_more or (definition and not (definition.formula or definition.runs_on_shadows)):
        outcome.obstacle = "only measures that take nothing but segmentations are modelled"
    else:
        obstacles = (obstacle(function, INTEGER_CODE) for function in question.functions)
        outcome.obstacle = next(filter(None, obstacles), "")
    answered = trials.answered
    for most in range(1, trials.limits.segments + 1) if sides else []:
        trials.progress(f"every path with {most} segments a side")
        for counts in sorted(product(range(1, most + 1), repeat=len(sides)), key=sum):
            sized = {side: [0] * (count + 1) for side, count in zip(sides, counts, strict=True)}
            is_due = most in counts and (not definition or definition.applies(sized))
            if is_due and (failure := _Walk(trials, sized).failure()):
                return failure
        is_shown = trials.answered > answered and not outcome.obstacle
        outcome.max_segments = most if is_shown else None
    return None


class _Walk:
    """All the paths for one choice of numbers of segments."""

    def __init__(self, trials: Trials, sized: Instance) -> None:
        self.trials = trials
        self.family, self.definition = trials.question.family, trials.question.definition
        self.others = _other_values(self.family, sized)
        self.explorer = Explorer(
            {side: len(cuts) - 1 for side, cuts in sized.items()},
            has_position=POSITION in self.family.parameters,
            is_modelled=not trials.outcome.obstacle,
            on_lapse=self.stop_vouching,
        )
        formula = self.definition and self.definition.formula
        self.formula = self.explorer.formula_of(formula) if formula else None
        self.found: Failure | None = None

    def failure(self) -> Failure | None:
        queries_left = QUERIES_WHEN_HUNTING
        for _ in self.explorer.paths(self.run):
            queries_left -= bool(self.trials.outcome.obstacle)
            if self.found or queries_left < 0:
                break
            self.trials.mind_the_time()
        return self.found

    def stop_vouching(self, reason: str) -> None:
        outcome = self.trials.outcome
        outcome.obstacle, outcome.max_segments = outcome.obstacle or reason, None

    def run(self, shadows: Instance, trace: Trace) -> None:
        """Run on shadows to learn the path, and on plain integers to learn the truth."""
        trials, instance = self.trials, plain(shadows) | self.others
        definition = self.definition
        value: Any = definition and definition.value(instance)

        def expected() -> Any:
            if definition and definition.runs_on_shadows:
                return definition.value(shadows)
            return value if self.formula is None else Shadow(value, self.formula, trace)

        def fails_on_integers() -> bool:
            self.require_affordable(instance)
            if finding := trials.attempt(instance):
                self.found = instance, finding
            return finding is not None

        trials.outcome.paths += 1
        try:
            # Unmodelled code may have a cache, which must fill with integers and not with shadows.
            is_tried = bool(trials.outcome.obstacle)
            if is_tried and fails_on_integers():
                return
            before = trials.answered
            with standing_in(trials.question.functions):
                on_shadows = trials.attempt_with(shadows | self.others, expected)
            between, trace.is_over = trials.answered, True
            if trace.lapse:
                self.stop_vouching(trace.lapse)
            if is_tried or fails_on_integers():
                return
            if on_shadows or between - before != trials.answered - between:
                detail = f": {on_shadows.detail}" if on_shadows else ""
                self.stop_vouching(f"it acts otherwise on unknown cuts{detail}")
        except TooLargeError:
            self.stop_vouching(trace.lapse or "a path took too much time or memory")

    def require_affordable(self, instance: Instance) -> None:
        """Unmodelled code that slows down with length could exhaust the machine."""
        outcome = self.trials.outcome
        may_grow = outcome.obstacle and outcome.largest_sample < LONG_SEGMENTS[-2][1]
        if may_grow and self.trials.caller.pace.is_leap(*bulk(self.family, instance)):
            raise TooLargeError


def _other_values(family: Family, sized: Instance) -> Instance:
    """Values for the parameters that are not cuts: distinct labels, and each option's first."""
    others = {p.name: next(iter(p.small(1, sized))) for p in family.parameters if p.is_keyword}
    names = {parameter.name for parameter in family.parameters}
    for side, labels in LABELS_OF.items():
        if labels in names:
            others[labels] = list(LETTERS[: len(sized[side]) - 1])
    return others
