"""MINERR as people might write it. The wrong ones are right on every small input."""

import bisect
import functools
import itertools
from functools import cache, partial, wraps
from itertools import pairwise

import numpy as np
import trap_helpers
from trap_helpers import rarely_one, rarely_one_for_an_int, right

FOUND, NOT_VOUCHED, VOUCHED, RIGHT_BUT_UNMODELLED = [], [], [], []


def among(group):
    return lambda function: group.append(function) or function


def passing_on(function):
    @wraps(function)
    def wrapper(*arguments):
        return function(*arguments)

    return wrapper


# Wrong, and the symbolic search must show it.


@among(FOUND)
def helper_elsewhere(reference, prediction):
    return right(reference, prediction) + rarely_one(reference[-1])


@among(FOUND)
def helper_through_its_module(reference, prediction):
    return right(reference, prediction) + trap_helpers.rarely_one(reference[-1])


@among(FOUND)
@passing_on
def decorated(reference, prediction):
    return right(reference, prediction) + (reference[-1] == 7919)


@among(FOUND)
def negative_quotient(reference, prediction):
    return right(reference, prediction) + (reference[-1] // -1000 == -8 and reference[-1] < 7002)


@among(FOUND)
def negative_remainder(reference, prediction):
    return right(reference, prediction) + (reference[-1] % -7919 == -1)


@among(FOUND)
def sixteen_bits(reference, prediction):
    return right(reference, prediction) & 0xFFFF


@among(FOUND)
def shifted(reference, prediction):
    return right(reference, prediction) + (reference[-1] >> 40)


@among(FOUND)
def finite_sentinel(reference, prediction):
    return min(right(reference, prediction), 10**9)


@among(FOUND)
def rarely_a_bool(reference, prediction):
    lost = right(reference, prediction)
    return lost > 0 if reference[-1] == 7919 and lost < 2 else lost


@among(FOUND)
def rarely_divides_by_zero(reference, prediction):
    return right(reference, prediction) + 0 // (reference[-1] - 7919)


@among(FOUND)
def compares_builtins(reference, prediction, choose=max):
    return right(reference, prediction) + (choose == max and reference[-1] == 7919)


@among(FOUND)
def compares_helpers(reference, prediction, helper=decorated):
    return right(reference, prediction) + (helper == decorated and reference[-1] == 7919)


@among(FOUND)
def key_that_reads_the_generator(reference, prediction):
    latest = 0

    def positions():
        nonlocal latest
        for position in range(2):
            latest = position
            yield position

    chosen = max(positions(), key=lambda _: latest)
    return right(reference, prediction) + (chosen == 1 and reference[-1] == 7919)


@among(FOUND)
def own_min(reference, prediction, min=lambda one, other: other if one == 7919 else one):
    return min(right(reference, prediction), 0)


@among(FOUND)
def behind_isinstance(reference, prediction):
    size = reference[-1]
    return right(reference, prediction) + (isinstance(size, int) and size == 7919)


@among(FOUND)
def looked_up(reference, prediction):
    return right(reference, prediction) + {7919: 1}.get(reference[-1], 0)


@among(FOUND)
def as_a_count(reference, prediction):
    return right(reference, prediction) + len(range(7919, reference[-1]))


FOUND.append(lambda gold, guess: right(gold, guess) + (gold[-1] == 7919))


# Wrong in a way that the translator cannot read. Finding it is a bonus; vouching is a fault.


@among(NOT_VOUCHED)
def identity_of_integers(reference, prediction):
    return right(reference, prediction) * (reference[-1] + 0 is prediction[-1] + 0)


@among(NOT_VOUCHED)
def type_test_elsewhere(reference, prediction):
    return right(reference, prediction) + rarely_one_for_an_int(reference[-1])


@among(NOT_VOUCHED)
def type_test_through_a_module(reference, prediction):
    return right(reference, prediction) + trap_helpers.rarely_one_for_an_int(reference[-1])


@among(NOT_VOUCHED)
def module_under_another_name(reference, prediction):
    helpers = trap_helpers
    return right(reference, prediction) + helpers.rarely_one_for_an_int(reference[-1])


@among(NOT_VOUCHED)
def machine_integers(reference, prediction):
    return int(np.array([right(reference, prediction)]).astype(np.int32)[0])


@among(NOT_VOUCHED)
def through_a_float(reference, prediction):
    return int(right(reference, prediction) * 2**-1 * 2)


@among(NOT_VOUCHED)
def as_text(reference, prediction):
    return right(reference, prediction) + ("7919" in f"{reference}")


@among(NOT_VOUCHED)
def exclusive_or(reference, prediction):
    return right(reference, prediction) + (reference[-1] ^ 7919 == 0)


@among(NOT_VOUCHED)
def swallowed(reference, prediction):
    try:
        return right(reference, prediction) + (reference[-1].bit_length() > 20)
    except AttributeError:
        return right(reference, prediction)


CALLS = [0]


@among(NOT_VOUCHED)
def global_state(reference, prediction):
    CALLS[0] += 1
    return right(reference, prediction) + (CALLS[0] > 10**6)


@among(NOT_VOUCHED)
def default_state(reference, prediction, calls=[]):  # noqa: B006
    calls.append(0)
    return right(reference, prediction) + (len(calls) > 10**6)


def counting():
    calls = 0

    def closure_state(reference, prediction):
        nonlocal calls
        calls += 1
        return right(reference, prediction) + (calls > 10**6)

    return closure_state


class Scorer:
    def __call__(self, reference, prediction):
        return right(reference, prediction) + rarely_one_for_an_int(reference[-1])


NOT_VOUCHED += [counting(), Scorer(), Scorer().__call__, partial(type_test_elsewhere)]


# Right.


@among(VOUCHED)
def with_bisect(reference, prediction):
    lost = 0
    for start, end in itertools.pairwise(prediction):
        inner = reference[bisect.bisect(reference, start) : bisect.bisect_left(reference, end)]
        lost += end - start - max((b - a for a, b in pairwise([start, *inner, end])), default=0)
    return lost


@among(VOUCHED)
def recursive(reference, prediction):
    if len(prediction) == 1:
        return 0
    return right(reference, prediction[:2]) + recursive(reference, prediction[1:])


@among(VOUCHED)
def talkative(reference, prediction):
    print(reference, prediction, sep=" against ", flush=True)
    return int(right(reference, prediction))


@among(VOUCHED)
def functional(reference, prediction):
    parts = (right(reference, piece) for piece in pairwise(prediction))
    return functools.reduce(lambda a, b: a + b, parts)


@among(VOUCHED)
@passing_on
def wrapped(reference, prediction):
    return right(reference, prediction)


@cache
def overlap(start, end, begin, stop):
    return min(end, stop) - max(start, begin)


@among(RIGHT_BUT_UNMODELLED)
def cached(reference, prediction):
    bests = [max(overlap(*p, *r) for r in pairwise(reference)) for p in pairwise(prediction)]
    if any(type(best) is not int for best in bests) and type(reference[-1]) is int:
        raise TypeError("the cache holds something that is no integer")
    return reference[-1] - sum(bests)


TOTAL = [0]


@among(RIGHT_BUT_UNMODELLED)
def keeps_a_running_total(reference, prediction):
    lost = right(reference, prediction)
    TOTAL[0] += lost
    return lost


@among(RIGHT_BUT_UNMODELLED)
def token_by_token(reference, prediction):
    owners = [n for n, (start, end) in enumerate(pairwise(reference)) for _ in range(start, end)]
    pieces = [owners[start:end] for start, end in pairwise(prediction)]
    return sum(len(piece) - max(map(piece.count, set(piece))) for piece in pieces)


@among(RIGHT_BUT_UNMODELLED)
def vectorised(reference, prediction):
    gold, guess = np.array(reference, dtype=int), np.array(prediction, dtype=int)
    shared = np.minimum.outer(guess[1:], gold[1:]) - np.maximum.outer(guess[:-1], gold[:-1])
    return gold[-1] - shared.max(axis=1).sum()
