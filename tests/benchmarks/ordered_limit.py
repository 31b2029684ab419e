"""Time the ordered MINERRC just under its limit: `python tests/benchmarks/ordered_limit.py`."""

from functools import partial

from stopwatch import best_seconds, describe_machine
from workloads import random_pair

import roughcut

# Reference segments, predicted segments and k: one case for each of the four programmes.
CASES = [(10_900, 5_450, 0), (5_450, 10_900, 0), (3_150, 6_300, 1), (1_040, 520, 1)]

if __name__ == "__main__":
    describe_machine()
    for golds, guesses, k in CASES:
        reference, prediction = random_pair(50_000, golds)[0], random_pair(50_000, guesses)[1]
        call = partial(roughcut.minerrc_ordered, reference, prediction, k=k)
        (seconds,) = best_seconds(call, rounds=1)
        print(f"  {golds:6,} against {guesses:6,} segments, k={k}: {seconds:4.1f} s")
