"""One tool on one function, in a process of its own, which `bug_finding.py` starts.

The function is in `subject.py` in the working directory. Each clock starts after the imports.
"""

import contextlib
import importlib
import io
import json
import os
import re
import signal
import sys
import time
from functools import partial
from itertools import accumulate, product
from pathlib import Path
from random import Random
from unittest import mock

from oracles import agrees

SEEDS = 3
SHORT_EXAMPLES, LONG_EXAMPLES = 2_000, 50
CALL_SECONDS = 2
GRACE_SECONDS = 10


def cpu_seconds():
    times = os.times()
    return time.process_time() + times.children_user + times.children_system


def fails(function, against, reference, prediction, seconds=CALL_SECONDS):
    """Whether one plain call disagrees with the oracle, raises, or does not return."""

    def interrupt(*_):
        raise TimeoutError

    before = signal.signal(signal.SIGVTALRM, interrupt)
    signal.setitimer(signal.ITIMER_VIRTUAL, seconds)
    try:
        return not agrees(function, against, reference, prediction)
    except Exception:
        return True
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def with_roughcut(function, against, **options):
    from roughcut_proofs.checking.search import stages
    from roughcut_proofs.testing import check

    symbolic = []

    def timed(stage, trials):
        start = cpu_seconds()
        try:
            return stage(trials)
        finally:
            symbolic.append(cpu_seconds() - start)

    start, wall_start = cpu_seconds(), time.monotonic()
    both = {name: partial(timed, getattr(stages, name)) for name in ("solve", "explore")}
    with mock.patch.multiple(stages, **both):
        result = check(function, against=against, store=None, **options).to_dict()
    seconds, wall = cpu_seconds() - start, time.monotonic() - wall_start
    found = result["counterexample"] or {}
    return {
        "input": [found["reference"], found["prediction"]] if found else None,
        "found_by": found.get("found_by"),
        "seconds": seconds,
        "symbolic_seconds": sum(symbolic),
        "wall_seconds": wall,
        "segments": result["scope"]["max_segments"],
        "stopped_early": result["stopped_early"],
    }


def lengths(longest):
    from hypothesis import strategies as st

    return st.one_of(st.integers(1, most) for most in (4, 100, 10**5, 2**32) if most <= longest)


def independent_pairs(longest):
    """One side's own lengths, which a harvested literal can be, and any cuts on the other."""
    from hypothesis import strategies as st

    @st.composite
    def both_sides(draw):
        one = [0, *accumulate(draw(st.lists(lengths(longest), min_size=1, max_size=5)))]
        other = sorted({0, one[-1], *draw(st.lists(st.integers(0, one[-1]), max_size=4))})
        return [one, other] if draw(st.booleans()) else [other, one]

    return both_sides()


def pairs(least_pieces, most_pieces, longest):
    """The lengths of the pieces at mixed scales, and which side cuts after each."""
    from hypothesis import strategies as st

    def cuts(pieces):
        *inner, tokens = accumulate(length for length, _ in pieces)
        owned = list(zip(inner, (owner for _, owner in pieces), strict=False))
        return [
            [0, *(cut for cut, owner in owned if owner in (side, "both")), tokens]
            for side in ("reference", "prediction")
        ]

    piece = st.tuples(lengths(longest), st.sampled_from(["both", "reference", "prediction"]))
    return st.lists(piece, min_size=least_pieces, max_size=most_pieces).map(cuts)


def with_hypothesis(function, against, per_token, seeds=SEEDS):
    import hypothesis

    longest = 100 if per_token else 2**32
    rounds = [
        (pairs(1, 10, longest), SHORT_EXAMPLES),
        *((pairs(size, 2 * size, 4), LONG_EXAMPLES // 2) for size in (30, 400)),
        (independent_pairs(longest), SHORT_EXAMPLES),
    ]

    def search(seed):
        for strategy, examples in rounds:
            with contextlib.suppress(hypothesis.errors.NoSuchExample):
                return first_failure(strategy, examples, seed)
        return None

    def first_failure(strategy, examples, seed):
        settings = hypothesis.settings(
            max_examples=examples,
            database=None,
            deadline=None,
            derandomize=False,
            phases=[hypothesis.Phase.generate],
        )
        return hypothesis.find(
            strategy,
            lambda pair: fails(function, against, *pair),
            settings=settings,
            random=Random(seed),
        )

    start = cpu_seconds()
    found = [pair for pair in map(search, range(seeds)) if pair]
    return {
        "input": found[0] if found else None,
        "seeds": len(found),
        "seconds": (cpu_seconds() - start) / seeds,
    }


CONTRACT = '''
from oracles import agrees
from subject import {name}


def shape({parameters}) -> bool:
    """
    pre: {increasing}
    post: _
    """
    return agrees({name}, "{against}", [{reference}], [{prediction}])
'''


def contract(name, against, golds, guesses):
    """A contract on plain integers for one shape, and the names of the cuts on each side."""
    sides = [
        ["0", *(f"{letter}{n}" for n in range(1, count)), "tokens"]
        for letter, count in (("r", golds), ("p", guesses))
    ]
    names = [*sides[0][1:-1], *sides[1][1:]]
    # `&` makes one branch of the precondition, where `and` would make one for each cut.
    steps = (f"({cuts[n - 1]} < {cuts[n]})" for cuts in sides for n in range(1, len(cuts)))
    text = CONTRACT.format(
        name=name,
        against=against,
        parameters=", ".join(f"{each}: int" for each in names),
        increasing=" & ".join(steps),
        reference=", ".join(sides[0]),
        prediction=", ".join(sides[1]),
    )
    return text, names, sides


def with_crosshair(function, against, segments, budget):
    """Check the shapes smallest first. Each has an equal share of the CPU time that is left."""
    from crosshair.main import unwalled_main

    # CrossHair overlooks its time limit in a loop that makes no new decision.
    signal.setitimer(signal.ITIMER_PROF, budget + GRACE_SECONDS)
    shapes = sorted(product(range(1, segments + 1), repeat=2), key=lambda s: (max(s), sum(s)))
    start, unconfirmed, found = cpu_seconds(), [], None
    for index, shape in enumerate(shapes):
        text, names, sides = contract(function.__name__, against, *shape)
        module = "shape_{}_{}".format(*shape)
        Path(f"{module}.py").write_text(text)
        importlib.invalidate_caches()
        share = max(budget - (cpu_seconds() - start), 0) / (len(shapes) - index)
        with contextlib.redirect_stdout(io.StringIO()) as output:
            options = ["--report_all", "--analysis_kind=PEP316", f"--per_condition_timeout={share}"]
            status = unwalled_main(["check", *options, f"{module}.shape"])
        report = output.getvalue()
        if status:
            call = re.search(r"when calling shape\((.*?)\)", report)
            if not call:
                raise RuntimeError(f"CrossHair gave no input: {report}")
            values = {"0": 0, **dict(zip(names, map(int, call[1].split(",")), strict=True))}
            found = [[values[name] for name in side] for side in sides]
            break
        if "Confirmed over all paths" not in report:
            unconfirmed.append(max(shape))
    return {
        "input": found,
        "seconds": cpu_seconds() - start,
        "segments": None if found else min(unconfirmed, default=segments + 1) - 1 or None,
    }


TOOLS = {"roughcut": with_roughcut, "hypothesis": with_hypothesis, "crosshair": with_crosshair}

if __name__ == "__main__":
    tool, name, against, options = sys.argv[1:]
    sys.path.insert(0, str(Path.cwd()))
    function = getattr(importlib.import_module("subject"), name)
    print(json.dumps(TOOLS[tool](function, against, **json.loads(options))))
