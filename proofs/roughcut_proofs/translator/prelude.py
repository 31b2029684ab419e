"""The loops of Python's library, written in Python and translated like any helper."""

# These are what the built-in functions mean, so they cannot use them.
# ruff: noqa: SIM110

from collections.abc import Callable, Iterable, Iterator, Sequence
from statistics import StatisticsError
from typing import Any

from .values import Marker

ABSENT: Any = Marker("an argument or an entry that is not there")


def collect(entries: Iterable[Any]) -> list[Any]:
    made = []
    for entry in entries:
        made.append(entry)
    return made


def add_up(entries: Iterable[Any], start: Any) -> Any:
    if isinstance(start, str):
        raise TypeError
    sum_so_far = start
    for entry in entries:
        sum_so_far = sum_so_far + entry
    return sum_so_far


def least(entries: Iterable[Any], key: Any, default: Any) -> Any:
    return _extreme(entries, key, default, lambda new, old: new < old)


def greatest(entries: Iterable[Any], key: Any, default: Any) -> Any:
    return _extreme(entries, key, default, lambda new, old: new > old)


def _extreme(entries: Iterable[Any], key: Any, default: Any, beats: Callable[..., Any]) -> Any:
    best_so_far = best_entry = ABSENT
    for entry in entries:
        value = entry if key is None else key(entry)
        if best_so_far is ABSENT or beats(value, best_so_far):
            best_so_far, best_entry = value, ABSENT if key is None else entry
    if best_so_far is not ABSENT:
        return best_so_far if key is None else best_entry
    if default is ABSENT:
        raise ValueError
    return default


def first_of(entries: Iterable[Any], default: Any) -> Any:
    for entry in entries:
        return entry
    if default is ABSENT:
        raise StopIteration
    return default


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
    return any(entry == wanted for entry in entries)


def reduce(function: Any, entries: Iterable[Any], start: Any = ABSENT, /) -> Any:
    value = start
    for entry in entries:
        value = entry if value is ABSENT else function(value, entry)
    if value is ABSENT:
        raise TypeError
    return value


def bisect(a: Sequence[Any], is_below: Callable[[Any], bool], lo: int, hi: Any) -> int:
    hi = len(a) if hi is None else hi
    while lo < hi:
        middle = (lo + hi) // 2
        if is_below(a[middle]):
            lo = middle + 1
        else:
            hi = middle
    return lo


def bisect_left(a: Sequence[Any], x: Any, lo: int, hi: Any, key: Any) -> int:
    return bisect(a, lambda entry: (entry if key is None else key(entry)) < x, lo, hi)


def bisect_right(a: Sequence[Any], x: Any, lo: int, hi: Any, key: Any) -> int:
    return bisect(a, lambda entry: not x < (entry if key is None else key(entry)), lo, hi)


def accumulate(entries: Iterable[Any], function: Any, initial: Any) -> Iterator[Any]:
    running_sum = ABSENT if function is not None else 0
    is_first = initial is None
    if not is_first:
        running_sum = initial
        yield running_sum
    for entry in entries:
        if function is None:
            running_sum = running_sum + (entry + 0)
        else:
            running_sum = entry if running_sum is ABSENT else function(running_sum, entry)
        yield entry if isinstance(entry, bool) and is_first else running_sum  # True is not 1.
        is_first = False


def numbered(entries: Iterable[Any], number: int) -> Iterator[tuple[int, Any]]:
    for entry in entries:
        yield number, entry
        number += 1


def pairwise(entries: Iterable[Any]) -> Iterator[tuple[Any, Any]]:
    previous = ABSENT
    for entry in entries:
        if previous is not ABSENT:
            yield previous, entry
        previous = entry


def _applied(function: Any, *given: Any) -> Any:
    """Inside a call of ours, the translator allows for an error that only ends an iterator."""
    return function(*given)


def mapped(function: Any, entries: Iterable[Any], /, *others: Iterable[Any]) -> Iterator[Any]:
    if others:
        return (_applied(function, *row) for row in zip(entries, *others, strict=False))
    return (_applied(function, entry) for entry in entries)


def filtered(function: Any, entries: Iterable[Any], /) -> Iterator[Any]:
    return (each for each in entries if (each if function is None else _applied(function, each)))


def taken_while(condition: Any, entries: Iterable[Any]) -> Iterator[Any]:
    for entry in entries:
        if not condition(entry):
            return
        yield entry


def grouped(rows: Iterable[Any], opened: Any) -> Iterator[tuple[Any, Iterator[Any]]]:
    """Each row has an index, all the entries, and all their keys."""
    start = 0
    for at, entries, keys in rows:
        if at + 1 == len(keys) or keys[at + 1] != keys[at]:
            group = entries[start : at + 1]
            yield keys[at], opened(group)
            group[:] = []  # To read it later is then refused. Python would have moved on.
            start = at + 1


def from_iterables(parts: Iterable[Iterable[Any]], /) -> Iterator[Any]:
    return (entry for part in parts for entry in part)


def product(ones: Sequence[Any], others: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    return ((one, other) for one in ones for other in others)


def pairs(entries: Sequence[Any]) -> Iterator[tuple[Any, Any]]:
    return (
        (entries[i], entries[j]) for i in range(len(entries)) for j in range(i + 1, len(entries))
    )


def item_getter(key: Any, /, *keys: Any) -> Callable[[Any], Any]:
    return lambda row, /: (row[key], *(row[each] for each in keys)) if keys else row[key]


def attribute_getter(name: str, /, *names: str) -> Callable[[Any], Any]:
    if not all(isinstance(each, str) for each in (name, *names)):
        raise TypeError
    return lambda row, /: (
        tuple(getattr(row, n) for n in (name, *names)) if names else getattr(row, name)
    )


def count_of(entries: Iterable[Any], wanted: Any, /) -> int:
    return sum(entry == wanted for entry in entries)


def index_of(entries: Sequence[Any], wanted: Any, start: Any = ABSENT, /) -> int:
    if start is not ABSENT:
        if isinstance(entries, range):
            raise TypeError
        return len(entries[:+start]) + index_of(entries[+start:], wanted)
    found = next((at for at, entry in enumerate(entries) if entry == wanted), len(entries))
    if found == len(entries):
        raise ValueError
    return found


def mean(entries: Iterable[Any], /) -> Any:
    kept = list(entries)
    if not kept:
        raise StatisticsError
    return sum(kept) / len(kept)


def quotient_and_remainder(dividend: int, divisor: int, /) -> tuple[int, int]:
    return +dividend // divisor, dividend % divisor


def is_close(a: Any, b: Any, *, rel_tol: Any = 1e-09, abs_tol: Any = 0) -> Any:
    if rel_tol < 0 or abs_tol < 0:
        raise ValueError
    return +a == +b or abs(a - b) <= max(rel_tol * max(abs(a), abs(b)), abs_tol)


def _require_an_index(items: list[Any], index: int) -> None:
    if not (-(2**63) <= index < 2**63 or -len(items) <= index <= len(items)):
        raise TypeError  # Which error Python raises depends on the caller. None catches this one.


def pop(items: list[Any], index: int = -1, /) -> Any:
    _require_an_index(items, index)
    entry, at = items[:][index], index if index >= 0 else len(items) + index
    items[:] = items[:-1] if index == -1 else items[:at] + items[at + 1 :]
    return entry


def insert(items: list[Any], index: int, entry: Any, /) -> None:
    _require_an_index(items, index)
    items[:] = [*items[:index], entry, *items[index:]]


def remove(items: list[Any], entry: Any, /) -> None:
    items.pop(items.index(entry))


def reverse(items: list[Any]) -> None:
    items[:] = items[::-1]


def sort(items: list[Any], *, key: Any = None, reverse: bool = False) -> None:
    entries = items[:]
    if key is not None:
        items[:] = []  # That is what a key sees of the list.
    items[:] = sorted(entries, key=key, reverse=reverse)


def clear(items: list[Any]) -> None:
    items[:] = []
