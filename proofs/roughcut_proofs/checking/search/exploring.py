"""Looking for bugs along the paths of any code, with the solver choosing the cuts.

The code runs on shadows. For each condition that held, the solver is asked for cuts on which the
earlier ones hold and it does not, and those are run in turn. Finding nothing shows nothing.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise, product
from string import ascii_lowercase
from typing import Any

import z3

from ...verifier.inputs import Labels, Numbers
from .calls import TooLargeError
from .domains import Domain, Instance
from .kinds import Positions
from .shadows import Shadow, Trace
from .trials import Failure, Trials

MOST_QUERIES = 400
"""For each choice of numbers of segments."""
MILLISECONDS_A_QUERY = 2_000
MOST_TOKENS = 10**15
"""Floats and machine integers fail somewhere past this, which is true but tells nobody much."""


def explore(trials: Trials) -> Failure | None:
    sides, most = trials.domain.segmentations, trials.options.max_segments
    if not trials.takes_any_length:
        return None
    if trials.outcome.max_segments == most:
        most = min(most, 1)  # The values agree. A wrong type, such as False for 0, may remain.
    for counts in sorted(product(range(1, most + 1), repeat=len(sides)), key=sum):
        explorer = _Explorer(trials, dict(zip(sides, counts, strict=True)))
        steps = islice(explorer.steps(), MOST_QUERIES if sum(counts) <= 2 * most else 0)
        if failure := next(filter(None, steps), None):
            return failure
    return None


class _Explorer:
    def __init__(self, trials: Trials, segments: dict[str, int]) -> None:
        self.trials, self.segments = trials, segments
        inner = (f"{side}{n}" for side, count in segments.items() for n in range(1, count))
        positions = trials.domain.named(Positions)
        self.symbols = {name: z3.Int(name) for name in ["size", *inner, *positions]}
        self.solver, size = z3.SimpleSolver(), self.symbols["size"]
        # Left to itself, Z3 would swallow Ctrl-C and answer that it cannot tell.
        self.solver.set(timeout=MILLISECONDS_A_QUERY, random_seed=0, ctrl_c=False)
        self.solver.add(*(z3.And(0 <= each, each <= size) for each in self.symbols.values()))
        self.solver.add(size <= MOST_TOKENS)
        for side in segments:
            cuts = self._instance(self.symbols)[side]
            self.solver.add(*(earlier < later for earlier, later in pairwise(cuts)))

    def _instance(self, values: dict[str, Any]) -> Instance:
        domain = self.trials.domain
        cuts = {
            side: [0, *(values[f"{side}{n}"] for n in range(1, count)), values["size"]]
            for side, count in self.segments.items()
        }
        loose = {name: values[name] for name in ["size", *domain.named(Positions)]}
        return loose | cuts | _other_inputs(domain, self.segments)

    def steps(self) -> Iterator[Failure | None]:
        """One for each run and each question to the solver."""
        trials = self.trials
        pending = deque((values, 0) for values in self._solutions())
        while pending:
            values, known = pending.popleft()
            instance, trace = self._instance(values), Trace(MOST_QUERIES)
            if trials.is_leap(instance):
                continue
            shadows = {name: Shadow(value, name, trace) for name, value in values.items()}
            trials.outcome.paths += 1
            try:
                with suppress(TooLargeError):
                    # Integers first: they tell the truth, and a cache must not fill with shadows.
                    yield trials.first_failure([instance])
                    trials.attempt(self._instance(shadows))
            finally:
                trace.is_over = True
            self.solver.push()
            for index, condition in enumerate(trace.conditions(self.symbols)):
                if index >= known:
                    trials.mind_the_time()
                    pending += ((each, index + 1) for each in self._solutions(z3.Not(condition)))
                    yield None
                self.solver.add(condition)
            self.solver.pop()

    def _solutions(self, *conditions: Any) -> Iterator[dict[str, int]]:
        """At most one."""
        if self.solver.check(*conditions) == z3.sat:
            model = self.solver.model()
            yield {name: model.eval(each, True).as_long() for name, each in self.symbols.items()}


def _other_inputs(domain: Domain, segments: dict[str, int]) -> Instance:
    """Values for the inputs that are not cuts: distinct labels, and each option's least."""
    others: Instance = {}
    for name, kind in domain.kinds.items():
        if isinstance(kind, Labels):
            others[name] = list(ascii_lowercase[: segments[kind.of]])
        elif isinstance(kind, Numbers) and not isinstance(kind, Positions):
            others[name] = kind.samples[0]
    return others
