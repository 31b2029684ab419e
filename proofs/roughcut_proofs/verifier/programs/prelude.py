"""The loops of Python's library, written in the proved language and lowered like any helper."""

# These are what `any` and `all` mean, and a tuple must be assigned before it is compared.
# ruff: noqa: SIM110, SIM114

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any


def add_up(entries: Iterable[int], start: int = 0) -> int:
    sum_so_far = start
    for entry in entries:
        sum_so_far += entry
    return sum_so_far


def extreme(entries: Iterable[Any], beats: Callable[[Any, Any], bool], *default: Any) -> Any:
    has_entry = False
    for entry in entries:
        if not has_entry:
            best_so_far = entry
        elif beats(entry, best_so_far):
            best_so_far = entry
        has_entry = True
    if not has_entry:
        for value in default:
            return value
        raise ValueError
    return best_so_far


def extreme_by(
    entries: Iterable[Any], beats: Callable[[Any, Any], bool], key: Any, *default: Any
) -> Any:
    has_entry = False
    for entry in entries:
        its_key = key(entry)
        if not has_entry:
            best_so_far, best_key = entry, its_key
        elif beats(its_key, best_key):
            best_so_far, best_key = entry, its_key
        has_entry = True
    if not has_entry:
        for value in default:
            return value
        raise ValueError
    return best_so_far


def first_of(entries: Iterable[Any], *default: Any) -> Any:
    for entry in entries:
        return entry
    for value in default:
        return value
    raise StopIteration


def is_any(entries: Iterable[Any]) -> bool:
    for entry in entries:
        if entry:
            return True
    return False


def are_all(entries: Iterable[Any]) -> bool:
    for entry in entries:
        if not entry:
            return False
    return True


def contains(entries: Iterable[Any], wanted: Any) -> bool:
    for entry in entries:
        if entry == wanted:
            return True
    return False


def are_equal(one: Sequence[Any], other: Sequence[Any]) -> bool:
    return len(one) == len(other) and all(a == b for a, b in zip(one, other, strict=False))


def bisect_left(a: Sequence[Any], x: Any, lo: int = 0, hi: Any = None, *, key: Any) -> int:
    hi = len(a) if hi is None else hi
    assert int(lo) >= 0
    assert hi >= 0
    while lo < hi:
        middle = (lo + hi) // 2
        if key(a[middle]) < x:
            lo = middle + 1
        else:
            hi = middle
    return lo


def bisect_right(a: Sequence[Any], x: Any, lo: int = 0, hi: Any = None, *, key: Any) -> int:
    hi = len(a) if hi is None else hi
    assert int(lo) >= 0
    assert hi >= 0
    while lo < hi:
        middle = (lo + hi) // 2
        if x < key(a[middle]):
            hi = middle
        else:
            lo = middle + 1
    return lo


def accumulate(iterable: Iterable[int], *, initial: int | None = None) -> Iterator[int]:
    running_sum = 0
    if initial is not None:
        running_sum = initial
        yield running_sum
    for entry in iterable:
        running_sum += entry
        yield running_sum


def pairwise(entries: Iterable[int]) -> Iterator[tuple[int, int]]:
    has_previous, previous = False, 0
    for entry in entries:
        if has_previous:
            yield previous, entry
        has_previous, previous = True, entry


def mapped(function: Callable[..., Any], rows: Iterable[Any]) -> Iterator[Any]:
    for row in rows:
        yield function(*row)


def filtered(function: Callable[[Any], Any], entries: Iterable[Any]) -> Iterator[Any]:
    for entry in entries:
        if function(entry):
            yield entry
