"""The symbolic stage. It looks for bugs in any code, and is exhaustive if it models all of it."""

from itertools import product
from string import ascii_lowercase

from ...verifier.inputs import Labels, Numbers
from ..forms import Form
from .calls import TooLargeError
from .domains import Domain, Instance, Positions
from .modelling import obstacle, standing_in
from .pace import bulk
from .paths import Explorer
from .shadows import Trace, plain
from .trials import Failure, Trials

QUERIES_WHEN_HUNTING = 400
"""For each choice of numbers of segments, once there is nothing left to vouch for."""


def explore(trials: Trials) -> Failure | None:
    domain, outcome, options = trials.domain, trials.outcome, trials.caller.options
    sides = domain.segmentations
    if not sides or Form(options.form).is_per_token or options.arrays:
        outcome.obstacle = "only lists of cuts, lengths or spans can stand for any length"
        return None
    if len(domain.kinds) > len(sides) + len(domain.named(Positions)):
        outcome.obstacle = "only measures that take nothing but segmentations are modelled"
    elif options.form == Form.SEGMENTATION:
        outcome.obstacle = "a `Segmentation` is not modelled"
    else:
        outcome.obstacle = obstacle(trials.code)
    answered = trials.answered
    for most in range(1, trials.limits.segments + 1):
        trials.progress(f"every path with {most} segments a side")
        for counts in sorted(product(range(1, most + 1), repeat=len(sides)), key=sum):
            segments = dict(zip(sides, counts, strict=True))
            if most in counts and (failure := _Walk(trials, segments).failure()):
                return failure
        is_shown = trials.answered > answered and not outcome.obstacle
        outcome.max_segments = most if is_shown else None
    return None


class _Walk:
    """All the paths for one choice of numbers of segments."""

    def __init__(self, trials: Trials, segments: dict[str, int]) -> None:
        self.trials, self.others = trials, _other_values(trials.domain, segments)
        self.explorer = Explorer(
            segments,
            has_position=bool(trials.domain.named(Positions)),
            is_modelled=not trials.outcome.obstacle,
            on_lapse=self.stop_vouching,
        )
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
            with standing_in(trials.code):
                on_shadows = trials.attempt(shadows | self.others)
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
        may_grow = outcome.obstacle and outcome.largest_sample < 10**10
        if may_grow and self.trials.caller.pace.is_leap(*bulk(self.trials.domain, instance)):
            raise TooLargeError


def _other_values(domain: Domain, segments: dict[str, int]) -> Instance:
    """Values for the inputs that are not cuts: distinct labels, and each option's least."""
    others: Instance = {}
    for name, kind in domain.kinds.items():
        if isinstance(kind, Labels):
            others[name] = list(ascii_lowercase[: segments[kind.of]])
        elif isinstance(kind, Numbers) and not isinstance(kind, Positions):
            others[name] = kind.samples[0]
    return others
