"""Time Pk and WindowDiff beside nltk and segeval: `python tests/benchmarks/windows.py`.

Each library gets its input ready-made in its own form, and must agree with roughcut's answer.
"""

import math
from functools import partial
from importlib import import_module

import numpy as np
import segeval
from against_peers import show
from stopwatch import best_seconds, compile_early, describe_machine, without_numba
from workloads import random_pair

import roughcut

nltk = import_module("nltk.metrics.segmentation")
PEERS = {
    roughcut.pk: (nltk.pk, segeval.pk),
    roughcut.window_diff: (nltk.windowdiff, segeval.window_diff),
}


def gaps(cuts):
    marks = np.full(cuts[-1] - 1, ord("0"), np.uint8)
    marks[cuts[1:-1] - 1] = ord("1")
    return marks.tobytes().decode()


def plainly(call):
    with without_numba():
        return call()


def one_document(tokens, segment_length, *, with_segeval):
    k = segment_length // 2
    print(f"{tokens:,} tokens, {segment_length} to a segment, window {k}, lists")
    arrays = random_pair(tokens, tokens // segment_length)
    cuts, strings = [each.tolist() for each in arrays], [gaps(each) for each in arrays]
    masses = [tuple(np.diff(each).tolist()) for each in reversed(arrays)]
    for measure, (of_nltk, of_segeval) in PEERS.items():
        ours, peers = partial(measure, *cuts, k=k), {"nltk": partial(of_nltk, *strings, k)}
        if with_segeval:
            peers["segeval"] = partial(of_segeval, *masses, window_size=k)
        assert all(math.isclose(ours(), peer()) for peer in peers.values())
        fast, plain, *theirs = best_seconds(ours, partial(plainly, ours), *peers.values(), rounds=3)
        for name, seconds in zip(peers, theirs, strict=True):
            show(f"{name}, {measure.__name__}", seconds)
            show("  roughcut", fast, peer=seconds, target=10)
            show("  roughcut without numba", plain, peer=seconds)


if __name__ == "__main__":
    describe_machine()
    compile_early()
    one_document(2_000_000, 25, with_segeval=False)
    one_document(1_000_000, 200, with_segeval=False)
    one_document(50_000, 25, with_segeval=True)
