"""Sums of columns of counts over random draws of passages. Only this part of a run needs numpy."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from typing import Any

import numpy


def resampled_sums(
    columns: Sequence[Sequence[int]], rounds: int, seed: int, progress: Callable[[], None]
) -> Any:
    """Each column's sum, and then its sums over as many passages drawn with replacement."""
    table = _table(columns)
    passages = table.shape[1]
    sums = numpy.empty((1 + rounds, len(table)), table.dtype)
    sums[0] = table.sum(axis=1)
    for row, shares in enumerate(_shares(passages, rounds, seed), 1):
        times_drawn = numpy.bincount((shares * passages).astype(numpy.intp), minlength=passages)
        sums[row] = numpy.einsum("ij,j", table, times_drawn.astype(table.dtype))
        progress()
    return sums.T


def sums_of_halves(columns: Sequence[Sequence[int]], rounds: int, seed: int) -> Iterator[list[int]]:
    """Each column's sum over the passages that a coin picks."""
    table = _table(columns)
    for shares in _shares(table.shape[1], rounds, seed):
        yield numpy.einsum("ij,j", table, (shares < 0.5).astype(table.dtype)).tolist()


def _table(columns: Sequence[Sequence[int]]) -> Any:
    """In the quickest type of integer in which no sum can wrap around."""
    most = max(max(column, default=0) * len(column) for column in columns)
    return numpy.array(columns, "int32" if most < 2**31 else "int64" if most < 2**63 else object)


def _shares(size: int, rounds: int, seed: int) -> Iterator[Any]:
    """What `Random(seed).random` gives. Python and numpy both promise never to change it."""
    *key, position = Random(seed).getstate()[1]
    generator = numpy.random.RandomState()
    generator.set_state({"bit_generator": "MT19937", "state": {"key": key, "pos": position}})
    return (generator.random_sample(size) for _ in range(rounds))
