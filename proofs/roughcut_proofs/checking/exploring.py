"""The symbolic stage: it hunts in any code, and vouches only for code that it models in full."""

from itertools import product
from typing import Any

from ..allowlist import obstacle
from .calls import TooLargeError, bulk
from .families import LABELS_OF, LETTERS, POSITION, Family, Instance
from .modelling import INTEGER_CODE, for_shadows
from .paths import Explorer
from .sampling import LONG_SEGMENTS
from .shadows import Shadow, Trace, plain
from .trials import Failure, Function, Trials

QUERIES_WHEN_HUNTING = 400
"""For each choice of numbers of segments, once there is nothing left to vouch for."""


def explore(trials: Trials) -> Failure | None:
    question, outcome = trials.question, trials.outcome
    family, definition, sides = question.family, question.definition, question.family.segmentations
    takes_more = any(each.passed and each is not POSITION for each in family.parameters)
    if takes_more or (definition and not (definition.formula or definition.runs_on_shadows)):
        outcome.obstacle = "only measures that take nothing but segmentations are modelled"
    else:
        obstacles = (obstacle(function, INTEGER_CODE) for function in question.functions)
        outcome.obstacle = next(filter(None, obstacles), "")
    functions = [for_shadows(function) for function in question.functions]
    for most in range(1, trials.limits.segments + 1) if sides else []:
        trials.progress(f"every path with {most} segments a side")
        for counts in sorted(product(range(1, most + 1), repeat=len(sides)), key=sum):
            sized = {side: [0] * (count + 1) for side, count in zip(sides, counts, strict=True)}
            is_due = most in counts and (not definition or definition.applies(sized))
            if is_due and (failure := _Walk(trials, sized, functions).failure()):
                return failure
        outcome.max_segments = None if outcome.obstacle else most
    return None


class _Walk:
    """All the paths for one choice of numbers of segments."""

    def __init__(self, trials: Trials, sized: Instance, functions: list[Function]) -> None:
        self.trials, self.functions = trials, functions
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

        def expected() -> Any:
            if self.definition and self.definition.runs_on_shadows:
                return self.definition.value(shadows)
            value: Any = self.definition and self.definition.value(instance)
            return value if self.formula is None else Shadow(value, self.formula, trace)

        trials.outcome.paths += 1
        try:
            self.require_affordable(instance)
            on_shadows = trials.attempt_with(shadows | self.others, self.functions, expected)
            if trace.lapse:
                self.stop_vouching(trace.lapse)
            self.require_affordable(instance)
            if finding := trials.attempt(instance):
                self.found = instance, finding
            elif on_shadows:
                self.stop_vouching(f"it acts otherwise on unknown cuts: {on_shadows.detail}")
        except TooLargeError:
            self.stop_vouching(trace.lapse or "a path took too much time or memory")

    def require_affordable(self, instance: Instance) -> None:
        """Unmodelled code that slows down with length could exhaust the machine."""
        outcome, pace = self.trials.outcome, self.trials.caller.pace
        may_grow = outcome.obstacle and outcome.largest_sample < LONG_SEGMENTS[-2][1]
        if may_grow and pace.estimate(*bulk(self.family, instance), degree=1) > 1:
            raise TooLargeError


def _other_values(family: Family, sized: Instance) -> Instance:
    """Values for the parameters that are not cuts: distinct labels, and each option's first."""
    others = {p.name: next(iter(p.small(1, sized))) for p in family.parameters if p.is_keyword}
    names = {parameter.name for parameter in family.parameters}
    for side, labels in LABELS_OF.items():
        if labels in names:
            others[labels] = list(LETTERS[: len(sized[side]) - 1])
    return others
