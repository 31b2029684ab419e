"""The names that the programs of these tests can use."""

# ruff: noqa: F401

import bisect
import enum
import functools
import itertools
import logging
import math
import operator
import re
import statistics
import sys
import typing
import warnings
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import (
    accumulate,
    chain,
    combinations,
    groupby,
    pairwise,
    product,
    takewhile,
    zip_longest,
)
from typing import NamedTuple

from roughcut_spec import Segment, Segmentation, minerr
from roughcut_spec import vocabulary as v

LOGGER = logging.getLogger("sample")
PATTERN = re.compile("([BI])-(.*)")
WEIGHTS, NAMES, SMALL, FROZEN = [3, 1, 2], {"O": 0, "B-X": 1}, {1, 2}, frozenset("BI")
TALLY, STEPS, PLUS_TWO = Counter([1, 1, 2]), range(1, 6, 2), functools.partial(operator.add, 2)
VOCABULARY = {f"word{number}": number for number in range(2001)}


class Side(enum.Enum):
    LEFT = 1
    RIGHT = 2


class Span(NamedTuple):
    start: int
    end: int = 9

    def width(self):
        return self.end - self.start


@dataclass(frozen=True)
class Point:
    x: int
    y: int = 0


@dataclass
class Box:
    size: int
    items: list = field(default_factory=list)

    def grow(self, by):
        self.size += by
        self.items.append(by)
        return self.size


@dataclass
class Checked:
    size: int

    def __post_init__(self):
        self.size = 6 // self.size


class Money:
    UNIT = 100

    def __init__(self, cents):
        self.cents = cents

    @property
    def whole(self):
        return self.cents // self.UNIT

    @staticmethod
    def twice(number):
        return 2 * number

    @classmethod
    def of(cls, whole):
        return cls(whole * cls.UNIT)

    def plus(self, other):
        return Money(self.cents + other.cents)

    def __eq__(self, other):
        return self.cents == other.cents if isinstance(other, Money) else NotImplemented

    def __lt__(self, other):
        return self.cents < other.cents

    def __bool__(self):
        return self.cents != 0


class Euros(Money):
    UNIT = 10

    def plus(self, other):
        return Euros(self.cents - other.cents)


@dataclass(slots=True, kw_only=True)
class Builder:
    LIMIT: typing.ClassVar[int] = 3
    start: int = 1
    end: int | None = field(default=None, init=False)
    found: list = field(default_factory=list, init=False)


class Plain:
    pass


class Odd:
    """Its special methods bend Python's rules."""

    size = 0

    def __init__(self, number):
        self.number = number
        if number > 1:
            self.size = number

    def __eq__(self, other):
        return NotImplemented if self.number else True

    def __ne__(self, other):
        return False

    def __add__(self, other):
        return NotImplemented

    def __radd__(self, other):
        return [self.number]

    def __len__(self):
        return self.number

    def __iter__(self):
        return [self.number]

    def __str__(self):
        return self.number


class Noisy:
    """To compare it changes a list, and can raise an error."""

    def __init__(self, number, log):
        self.number, self.log = number, log

    def __eq__(self, other):
        if self.log is not None:
            self.log.append(1)
        return 6 // self.number == 6 // other.number

    def __lt__(self, other):
        return other

    def get(self):
        return self.number


class Stretch:
    """Its length can be negative, and a dict takes it for a mapping."""

    def __init__(self, end):
        self.end = end

    def __len__(self):
        return self.end

    def __iter__(self):
        return iter([(1, 2)])

    def __getitem__(self, key):
        return key

    def keys(self):
        return [7]


class Undecorated(Box):
    def __post_init__(self):
        self.size = 5


class Fixed(Box):
    size = property(lambda self: 1)


class Seven:
    def __get__(self, instance, owner):
        return 7


class Undecided:
    size, twice = Seven(), functools.partialmethod(max, 2)

    def __lt__(self, other):
        return NotImplemented


class Shade(enum.Enum):
    DARK = 1

    def __ne__(self, other):
        return True


class Private:
    def __init__(self):
        self._Private__size, self.__size = 1, 2

    @staticmethod
    def renamed():
        __size, _Private__size = 1, 2  # noqa: N806
        return __size


@dataclass
class Weighted:
    weight: int = field(init=False, default=1)


class Heavy(Weighted):
    weight = 5


@dataclass
class Borrower:
    size: int
    other: int
    __eq__ = Checked.__eq__


class Noted(Span):
    note = 0


NOTED_SPAN, NOTED_POINTS = Noted(1), (Point(1), Point(1))
for _note, _each in enumerate([*NOTED_POINTS, NOTED_SPAN]):
    vars(_each)["note"] = _note

ORIGIN, PENNY, WHOLE = Point(0, 1), Money(1), Segmentation([0, 2, 5])
WIDTH, NOTHING = Span(1, 4).width, None


def stopped(number):
    if number > 2:
        raise StopIteration
    return number


def clipped(number, low=0, *, high=3):
    if number < low:
        return low
    return min(number, high)


def first_above(numbers, bound):
    for at, number in enumerate(numbers):
        if number > bound:
            return at
    return None


def pushed(numbers, number):
    numbers.append(number)
    return len(numbers)


def runs(numbers):
    start = 0
    for at in range(1, len(numbers) + 1):
        if at == len(numbers) or numbers[at] != numbers[start]:
            yield at - start
            start = at


def positives(numbers):
    for number in numbers:
        if number > 0:
            yield number


def logged(numbers, log):
    for number in numbers:
        log.append(number)
        yield 6 // number


def triangle(number):
    return 0 if number <= 0 else number + triangle(number - 1)


def summed(numbers):
    return numbers[0] + summed(numbers[1:]) if numbers else 0


@functools.cache
def doubled(number):
    return 2 * number
