"""Definitions that call themselves.

A known measure is unrolled, whether or not the arguments are known. An unknown one leaves the word
standing in the formula, and the kernel's schema then unfolds one call at a time.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, cast

from .requirements import note, noting, only_if, unmet
from .rows import Row, at_any_position, tabulate
from .values import Symbolic, all_of, formula, if_else, is_symbolic, negate, truth

Argument = int | Row[int]


def recurse(step: Callable[..., int], *arguments: Argument, measure: Callable[..., int]) -> int:
    """`step(again, *arguments)`, where `again` is this same computation on other arguments.

    The arguments are integers and rows of integers. Their `measure` must not be negative, and must
    be smaller at each call of `again`. Anything else is an error, so every recursion ends.

    >>> from roughcut_spec.vocabulary import by_cases
    >>> def triangle(again, n):
    ...     return by_cases((n == 0, lambda: 0), otherwise=lambda: n + again(n - 1))
    >>> recurse(triangle, 4, measure=lambda n: n)
    10
    >>> recurse(lambda again, n: again(n) + 1, 4, measure=lambda n: n)
    Traceback (most recent call last):
    ValueError: a recursive call must lower the measure, but takes it from 4 to 4
    """
    kinds = [isinstance(each, Row) for each in arguments]

    def measured(given: Sequence[Argument], limit: int | None) -> tuple[list[Argument], int]:
        if [isinstance(each, Row) for each in given] != kinds:
            raise TypeError("a recursive call must take the same kinds of argument as the first")
        computed = [tabulate(e.size, e.at) if isinstance(e, Row) else e for e in given]
        size = measure(*computed)
        if unmet(0 <= size):
            raise ValueError(f"the measure of a recursion is {size}, but must not be negative")
        if limit is not None and unmet(size < limit):
            raise ValueError(
                f"a recursive call must lower the measure, but takes it from {limit} to {size}"
            )
        return computed, size

    def value(given: Sequence[Argument], size: int) -> int:
        if not is_symbolic(size):
            return step(lambda *inner: value(*measured(inner, size)), *given)

        def measure_of(*parts: Any) -> int:
            with noting(None):  # What the measure requires is noted at each call.
                return measure(*_joined(parts, kinds))

        def any_call(itself: Symbolic, *parts: Any) -> int:
            own = measure_of(*parts)

            def again(*inner: Argument) -> int:
                return cast(int, formula("call", itself, *_split(measured(inner, own)[0])))

            return only_if(all_of(0 <= own, own <= size), step, again, *_joined(parts, kinds))

        word = cast(Symbolic, size).word("recursion", measure_of, any_call, *_split(given))
        # What was noted is about any call, reached or not. No search may take that as unrolled.
        note(word == word)
        return cast(int, word)

    return value(*measured(arguments, None))


def _split(arguments: Sequence[Argument]) -> Iterator[Any]:
    """In a formula, a row is its size and then the function that gives its entries."""
    for each in arguments:
        if isinstance(each, Row):
            yield from (each.size, at_any_position(each.size, each.at))
        elif isinstance(each, int | Symbolic):
            yield each
        else:
            raise TypeError(f"a recursion takes integers and rows of them, not {each!r}")


def _joined(parts: Sequence[Any], kinds: Sequence[bool]) -> list[Argument]:
    remaining = iter(parts)
    return [
        Row(part, Row(part, next(remaining)).entry) if is_row else part
        for is_row, part in zip(kinds, remaining, strict=True)
    ]


def by_cases(*cases: tuple[bool, Callable[[], int]], otherwise: Callable[[], int]) -> int:
    """Python's `if`, `elif` and `else`. Unlike `if_else`, it computes only the case that applies.

    >>> by_cases((False, lambda: [][0]), (True, lambda: 1), otherwise=lambda: 2)
    1
    """
    for position, (condition, compute) in enumerate(cases):
        if truth(condition) is True:
            return compute()
        if condition is not False:
            rest = partial(by_cases, *cases[position + 1 :], otherwise=otherwise)
            return if_else(condition, only_if(condition, compute), only_if(negate(condition), rest))
    return otherwise()
