"""The proved loops behind `approximate` and `precision_range`, on objects numbered from 0.

A set is a row with 1 for each member and 0 for every other object. Like the loops of `sweeps.py`,
these check nothing, and editing one re-opens its proof.
"""

from collections.abc import MutableSequence, Sequence


def approximation_sweep(
    classes: Sequence[int],
    target: Sequence[int],
    met: MutableSequence[int],
    left: MutableSequence[int],
    lower: MutableSequence[int],
    upper: MutableSequence[int],
) -> int:
    """Write both approximations of the target, and return the number of objects.

    `classes` has the number of each object's class. `met` and `left` are scratch space that starts
    as a 0 for each class, and notes whether the class has an object in the target, and one outside.
    """
    objects = len(classes)
    for member in range(objects):
        if target[member]:
            met[classes[member]] = 1
        else:
            left[classes[member]] = 1
    for member in range(objects):
        lower[member] = 1 - left[classes[member]]
        upper[member] = met[classes[member]]
    return objects


def extremes_sweep(
    reference: Sequence[int], lower: Sequence[int], upper: Sequence[int]
) -> tuple[int, int, int, int]:
    """The hits and the size of the worst set between two approximations, and then of the best.

    A wrong object never raises precision and a right one never lowers it. So the worst set adds to
    the lower approximation all the wrong objects of the upper, and the best all the right ones.
    """
    worst_hits = 0
    worst_size = 0
    best_hits = 0
    best_size = 0
    for member in range(len(reference)):
        if lower[member]:
            worst_hits += reference[member]
            worst_size += 1
            best_hits += reference[member]
            best_size += 1
        elif upper[member]:
            worst_size += 1 - reference[member]
            best_hits += reference[member]
            best_size += reference[member]
    return worst_hits, worst_size, best_hits, best_size
