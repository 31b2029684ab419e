"""The kinds of argument that a measure takes: how to list, sample, check and pass each.

An instance holds only lists, integers and strings, so that it can be stored as JSON.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise, product
from typing import Any

from hypothesis import strategies as st

from ..verifier.inputs import up_to_renaming
from .forms import OUTSIDE, TAG_TYPES

Instance = dict[str, Any]
LABELS_OF = {"reference": "labels", "prediction": "predicted_labels"}
LETTERS = "xyzuvwabcdefghijklmnopqrst"


@dataclass(frozen=True)
class Parameter:
    """Each function here takes the size, and the values of the parameters to the left."""

    name: str
    small: Callable[[int, Instance], Iterable[Any]]
    sample: Callable[[int, Instance], st.SearchStrategy[Any]]
    admits: Callable[[Any, int, Instance], bool]
    passed: Callable[[Any], Any] | None  # None for a segmentation, which the form decides.
    is_keyword: bool = False
    is_in_tags: bool = False  # It is no argument, but reaches the function inside BIO tags.


def _is_subset(value: Any, size: int, _: object = None) -> bool:
    is_integers = type(value) is list and all(type(entry) is int for entry in value)
    return is_integers and value == sorted({entry for entry in value if 0 <= entry < size})


def _subsets(size: int, _: object = None) -> list[list[int]]:
    return [list(chosen) for n in range(size + 1) for chosen in combinations(range(size), n)]


def _some_subset(size: int, _: object = None) -> st.SearchStrategy[list[int]]:
    flags = st.lists(st.booleans(), min_size=size, max_size=size)
    return flags.map(lambda drawn: [x for x, is_member in enumerate(drawn) if is_member])


def cuts(name: str) -> Parameter:
    return Parameter(
        name,
        lambda size, _: ([0, *(n + 1 for n in inner), size] for inner in _subsets(size - 1)),
        lambda size, _: st.nothing(),  # Segmentations are sampled together, by their family.
        lambda value, size, _: _is_subset(value, size + 1) and value[:1] + value[-1:] == [0, size],
        None,
    )


def segment(name: str) -> Parameter:
    return Parameter(
        name,
        lambda size, _: map(list, combinations(range(size + 1), 2)),
        lambda size, _: st.sets(st.integers(0, size), min_size=2, max_size=2).map(sorted),
        lambda value, size, _: _is_subset(value, size + 1) and len(value) == 2,
        tuple,
    )


def labels(name: str, *, of: str) -> Parameter:
    def small(_: int, earlier: Instance) -> Iterator[list[str]]:
        rows = up_to_renaming(len(earlier[of]) - 1, len(set(earlier.get("labels", []))))
        return ([LETTERS[number] for number in row] for row in rows)

    def sample(_: int, earlier: Instance) -> st.SearchStrategy[list[str]]:
        return _label_pattern(LETTERS[:4], len(earlier[of]) - 1)

    def admits(value: Any, _: int, earlier: Instance) -> bool:
        return type(value) is list and list(map(type, value)) == [str] * (len(earlier[of]) - 1)

    return Parameter(name, small, sample, admits, list)


def tag_types(of: str) -> Parameter:
    """A label for each segment, as BIO tags can show them: two runs of O would be one."""

    def admits(value: Any, _: int, earlier: Instance) -> bool:
        is_row = type(value) is list and len(value) == len(earlier[of]) - 1
        return is_row and all(each in TAG_TYPES for each in value) and value == runs_apart(value)

    def small(size: int, earlier: Instance) -> Iterator[list[str]]:
        rows = map(list, product(TAG_TYPES, repeat=len(earlier[of]) - 1))
        return (row for row in rows if admits(row, size, earlier))

    def sample(_: int, earlier: Instance) -> st.SearchStrategy[list[str]]:
        return _label_pattern(TAG_TYPES, len(earlier[of]) - 1).map(runs_apart)

    return Parameter(LABELS_OF[of], small, sample, admits, list, is_in_tags=True)


def runs_apart(labels: list[str]) -> list[str]:
    """The labels with a type in place of each O that follows another."""
    pairs = pairwise(["", *labels])
    return [TAG_TYPES[0] if before == label == OUTSIDE else label for before, label in pairs]


def _label_pattern(labels: Sequence[str], size: int) -> st.SearchStrategy[list[str]]:
    pattern = st.lists(st.sampled_from(labels), min_size=min(size, 12), max_size=12)
    return pattern.map(lambda drawn: (drawn * size)[:size])


def subset(name: str) -> Parameter:
    return Parameter(name, _subsets, _some_subset, _is_subset, set)


def _grouped(numbers: Iterable[int]) -> list[list[int]]:
    classes: dict[int, list[int]] = {}
    for member, number in enumerate(numbers):
        classes.setdefault(number, []).append(member)
    return list(classes.values())


CLASSES = Parameter(
    "classes",
    lambda size, _: map(_grouped, up_to_renaming(size, 0)),
    lambda size, _: st.lists(st.integers(0, size // 2), min_size=size, max_size=size).map(_grouped),
    lambda value, size, _: (
        type(value) is list
        and all(_is_subset(members, size) and members for members in value)
        and sorted(member for members in value for member in members) == list(range(size))
    ),
    lambda value: [set(members) for members in value],
)


def answers(name: str) -> Parameter:
    """One set of labels out of three for each item, passed as None where it is empty."""
    return Parameter(
        name,
        lambda size, _: map(list, product(_subsets(3), repeat=size)),
        lambda size, _: st.lists(_some_subset(3), min_size=size, max_size=size),
        lambda value, size, _: (
            type(value) is list and len(value) == size and all(_is_subset(v, 3) for v in value)
        ),
        lambda value: [set(each) or None for each in value],
    )


def option(
    name: str, values: Callable[[int], list[Any]], passed: Callable[[Any], Any]
) -> Parameter:
    return Parameter(
        name,
        lambda size, _: values(size),
        lambda size, _: st.sampled_from(values(size)),
        lambda value, size, _: any(type(value) is type(v) and value == v for v in values(size)),
        passed,
        is_keyword=True,
    )


UNIVERSE = option("universe", lambda size: [list(range(size))], set)
WEIGHT = option("weight", lambda _: ["1/2", "1/5", "3/4"], Fraction)
BETA = option("beta", lambda _: ["1", "2", "1/2"], Fraction)
K = option("k", lambda _: [0, 1, 2, 3], int)
POSITION = Parameter(
    "position",
    lambda size, _: range(size + 1),
    lambda size, _: st.integers(0, size),
    lambda value, size, _: type(value) is int and 0 <= value <= size,
    lambda value: value,  # Not `int`, which would fix a position that stands for many.
)
