"""Helpers that live in another module than the functions that call them."""

from itertools import pairwise


def right(reference, prediction):
    return sum(
        end - start - max(min(end, stop) - max(start, begin) for begin, stop in pairwise(reference))
        for start, end in pairwise(prediction)
    )


def rarely_one(number):
    return 1 if number == 7919 else 0


def rarely_one_for_an_int(number):
    return 1 if type(number) is int and number == 7919 else 0
