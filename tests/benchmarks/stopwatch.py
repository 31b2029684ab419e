"""How the benchmarks measure: CPU time, best of several, with the rivals taking turns."""

import math
import os
import platform
import time
import tracemalloc
from importlib.metadata import version
from unittest import mock


def best_seconds(*calls, rounds=5):
    """The least CPU time of each call. Taking turns spreads a busy spell over all of them."""
    best = [math.inf] * len(calls)
    for _ in range(rounds):
        for index, call in enumerate(calls):
            start = time.process_time()
            call()
            best[index] = min(best[index], time.process_time() - start)
    return best


def peak_bytes(call):
    """The most memory that the call holds at once, its result included and its input not."""
    tracemalloc.start()
    try:
        call()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def without_numba():
    """A context in which roughcut runs as it does without the `fast` extra."""
    return mock.patch("roughcut.measures.pair.numba_works", return_value=False)


def compile_early():
    """As the docs advise a program that makes many large calls."""
    mock.patch("roughcut.measures.pair.COMPILE_FROM", 100_000).start()


def describe_machine():
    packages = ("numba", "numpy", "scikit-learn", "scipy", "mir_eval")
    print(f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    print(", ".join(f"{package} {version(package)}" for package in packages))
