"""A user's own constraints between the decisions of an ambiguous prediction."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from .arguments import is_integer
from .errors import InputError
from .messages import printable, quoted


class Decision(NamedTuple):
    """One decision: `prediction[sentence][position]`, so both count from 0."""

    sentence: int
    position: int


@dataclass(frozen=True)
class Constraint:
    """Made by `implies`, `excludes`, `same_label` or `read_constraints`."""

    kind: Literal["implies", "excludes", "same"]
    items: tuple[Decision, ...]
    tags: tuple[str, ...] = ()
    """One for each item, as the prediction writes it. `same` has none."""

    location: str | None = field(default=None, compare=False)
    """`file:line`, if it was read from a file."""

    def item_name(self, item: Decision) -> str:
        """The item as its author wrote it: files count from 1, and Python from 0."""
        if self.location is None:
            return str(tuple(item))
        return f"{item.sentence + 1}:{item.position + 1}"

    def __str__(self) -> str:
        in_python = self.location is None
        words = [self.item_name(item) for item in self.items]
        for index, tag in enumerate(self.tags):
            words[index] += f", {quoted(tag)}" if in_python else f" {printable(tag)}"
        if in_python:
            return f"{'same_label' if self.kind == 'same' else self.kind}({', '.join(words)})"
        return " ".join([self.kind, *words])


def implies(item: tuple[int, int], tag: str, other: tuple[int, int], other_tag: str) -> Constraint:
    """If `item`, a (sentence, position), takes `tag`, then `other` takes `other_tag`.

    >>> print(implies((0, 1), "B-PER", (0, 2), "I-PER"))
    implies((0, 1), 'B-PER', (0, 2), 'I-PER')
    """
    return Constraint("implies", _items("implies", item, other), _tags("implies", tag, other_tag))


def excludes(item: tuple[int, int], tag: str, other: tuple[int, int], other_tag: str) -> Constraint:
    """If `item`, a (sentence, position), takes `tag`, then `other` does not take `other_tag`."""
    items, tags = _items("excludes", item, other), _tags("excludes", tag, other_tag)
    return Constraint("excludes", items, tags)


def same_label(*items: tuple[int, int]) -> Constraint:
    """The items take one label, as labels are compared: B-PER and I-PER have the same one."""
    if len(items) < 2:
        raise InputError(f"same_label: needs two or more items, and was given {len(items)}")
    return Constraint("same", _items("same_label", *items))


def _items(function: str, *given: Any) -> tuple[Decision, ...]:
    return tuple(as_decision(each, f"{function}: item {at}:") for at, each in enumerate(given, 1))


def as_decision(given: Any, name: str) -> Decision:
    is_pair = isinstance(given, tuple | list) and len(given) == 2
    if not (is_pair and all(is_integer(each) and each >= 0 for each in given)):
        shown = printable(repr(given)[:60])
        raise InputError(f"{name} {shown} is not a (sentence, position), counted from 0")
    return Decision(*map(int, given))


def _tags(function: str, *tags: str) -> tuple[str, ...]:
    for number, tag in enumerate(tags, 1):
        if not isinstance(tag, str):
            raise InputError(f"{function}: tag {number} is of type {type(tag).__name__}, not str")
    return tags
