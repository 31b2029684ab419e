"""Time and memory at ten times the size: `python tests/benchmarks/growth.py`."""

from functools import partial

import numpy as np
from stopwatch import best_seconds, compile_early, describe_machine, peak_bytes, without_numba
from workloads import random_pair

import roughcut

SWEPT = ["minerr", "minerrc", "labelling_error", "min_labelling_error", "best_labelling"]


def call_of(name, segments):
    reference, prediction = random_pair(5 * segments, segments)
    labels = np.random.default_rng(0).integers(20, size=(2, segments)).tolist()
    rows = {"labelling_error": 2, "min_labelling_error": 1, "best_labelling": 1}.get(name, 0)
    if name == "minerrc_ordered":
        # Its time is linear only while the difference in size is held still.
        prediction = np.delete(prediction, range(1, 11))
    return partial(getattr(roughcut, name), reference, prediction, *labels[:rows])


def compare(names, segments):
    print(f"  from {segments:,} to {10 * segments:,} segments a side")
    for name in names:
        calls = call_of(name, segments), call_of(name, 10 * segments)
        short, long = best_seconds(*calls)
        small, large = map(peak_bytes, calls)
        print(
            f"  {name:<20}{1000 * short:8.1f} to {1000 * long:6.1f} ms ({long / short:4.1f} times)"
            f"{small / 1e3:10,.0f} to {large / 1e3:6,.0f} kB ({large / small:4.1f} times)"
        )


if __name__ == "__main__":
    describe_machine()
    compile_early()
    print("With numba")
    compare(SWEPT, 200_000)
    print("Without numba")
    with without_numba():
        compare([*SWEPT, "minerrc_matching", "minerrc_ordered"], 20_000)
