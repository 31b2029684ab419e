"""Seeded input for the benchmarks."""

import numpy as np


def random_pair(tokens, segments, *, seed=0):
    """Two int64 arrays of cuts, drawn independently, so a processor cannot predict the sweep."""
    random = np.random.default_rng(seed)

    def cuts():
        inner = np.sort(random.choice(tokens - 1, segments - 1, replace=False)) + 1
        return np.concatenate([[0], inner, [tokens]]).astype(np.int64)

    return cuts(), cuts()


def per_token(cuts):
    """The index of each token's segment: the form that scikit-learn takes."""
    return np.repeat(np.arange(len(cuts) - 1), np.diff(cuts))


def intervals(cuts):
    """A start and an end for each segment: the form that mir_eval takes."""
    return np.column_stack([cuts[:-1], cuts[1:]]).astype(float)
