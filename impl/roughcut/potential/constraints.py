"""A user's own constraints between decisions, from Python or from a file.

Nothing here loads the solver. `constrained.py` checks constraints against a prediction.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from numbers import Integral
from typing import Literal, NamedTuple

from ..core.errors import InputError
from ..core.messages import printable, quoted
from ..files.source import Source

_ITEM = re.compile("([0-9]{1,12}):([0-9]{1,12})")
_FORMS = {
    "implies": "implies 1:2 B-PER 1:3 I-PER",
    "excludes": "excludes 1:2 VB 1:5 VB",
    "same": "same 1:2 4:7",
}


class Item(NamedTuple):
    """One decision: `prediction[sentence][position]`, so both count from 0."""

    sentence: int
    position: int


@dataclass(frozen=True)
class Constraint:
    """Made by `implies`, `excludes`, `same_label` or `read_constraints`."""

    kind: Literal["implies", "excludes", "same"]
    items: tuple[Item, ...]
    tags: tuple[str, ...] = ()
    """One for each item, as the prediction writes it. `same` has none."""

    location: str | None = field(default=None, compare=False)
    """`file:line`, if it was read from a file."""

    def item_name(self, item: Item) -> str:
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


def _items(function: str, *given: object) -> tuple[Item, ...]:
    items = []
    for number, item in enumerate(given, 1):
        if not (isinstance(item, tuple | list) and len(item) == 2 and all(map(_is_index, item))):
            raise InputError(
                f"{function}: item {number} is {printable(repr(item)[:60])}, "
                "not a (sentence, position) counted from 0"
            )
        items.append(Item(int(item[0]), int(item[1])))
    return tuple(items)


def _is_index(value: object) -> bool:
    return isinstance(value, Integral) and not isinstance(value, bool) and int(value) >= 0


def _tags(function: str, *tags: str) -> tuple[str, ...]:
    for number, tag in enumerate(tags, 1):
        if not isinstance(tag, str):
            raise InputError(f"{function}: tag {number} is of type {type(tag).__name__}, not str")
    return tags


def read_constraints(source: Source) -> tuple[Constraint, ...]:
    """One constraint a line. A faulty line is never skipped: that would widen the range."""
    found = tuple(_parse(line, source, number) for number, line in statements(source))
    if not found:
        source.warnings.warn("no-constraints", source.location(), "the file holds no constraint")
    return found


def statements(source: Source) -> Iterator[tuple[int, str]]:
    """The lines that are neither blank nor comments, with their numbers."""
    lines = ((number, line.strip()) for number, line in source.lines())
    return ((number, line) for number, line in lines if line and not line.startswith("#"))


def _parse(line: str, source: Source, number: int) -> Constraint:
    kind, *fields = line.split()
    if kind == "same":
        if len(fields) < 2:
            raise source.error(number, f"same takes two or more items, as in `{_FORMS[kind]}`")
        items = tuple(parse_item(text, source, number) for text in fields)
        return Constraint("same", items, location=source.location(number))
    if kind not in _FORMS:
        raise source.error(
            number,
            f"a constraint starts with implies, excludes or same, as in `{_FORMS['implies']}`, "
            f"and this line starts with {quoted(kind)}",
        )
    if len(fields) != 4:
        # Between tabs, a tag may hold spaces.
        fields = [text.strip() for text in line.removeprefix(kind).split("\t") if text.strip()]
    if len(fields) != 4:
        raise source.error(
            number, f"{kind} takes an item, a tag, an item and a tag, as in `{_FORMS[kind]}`"
        )
    return Constraint(
        "implies" if kind == "implies" else "excludes",
        tuple(parse_item(text, source, number) for text in fields[::2]),
        tuple(fields[1::2]),
        source.location(number),
    )


def parse_item(text: str, source: Source, number: int) -> Item:
    found = _ITEM.fullmatch(text)
    if not found or not int(found[1]) or not int(found[2]):
        raise source.error(
            number, f"{quoted(text)} is not an item: write SENTENCE:TOKEN, both counted from 1"
        )
    return Item(int(found[1]) - 1, int(found[2]) - 1)
