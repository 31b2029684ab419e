"""Files of constraints, and of the order of decisions."""

import re

from ..core.constraints import Constraint, Decision
from ..core.messages import quoted
from ..files.source import Source

_ITEM = re.compile("([0-9]{1,12}):([0-9]{1,12})")
_FORMS = {
    "implies": "implies 1:2 B-PER 1:3 I-PER",
    "excludes": "excludes 1:2 VB 1:5 VB",
    "same": "same 1:2 4:7",
}


class Order(list[tuple[int, int]]):
    """Decisions from a file, with where each was read."""

    locations: list[str]


def read_order(source: Source) -> Order:
    """Decisions written as SENTENCE:TOKEN."""
    order = Order()
    order.locations = []
    for number, line in source.statements():
        for text in line.split():
            order.append(parse_item(text, source, number))
            order.locations.append(f"{source.location(number)}: {text}")
    if not order:
        raise source.error(None, "there is no decision; write each as SENTENCE:TOKEN, as in 1:2")
    return order


def read_constraints(source: Source) -> tuple[Constraint, ...]:
    """One constraint a line. A faulty line is never skipped: that would widen the range."""
    found = tuple(_parse(line, source, number) for number, line in source.statements())
    if not found:
        source.warn("no-constraints", None, "the file holds no constraint")
    return found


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


def parse_item(text: str, source: Source, number: int) -> Decision:
    found = _ITEM.fullmatch(text)
    if not found or not int(found[1]) or not int(found[2]):
        raise source.error(
            number, f"{quoted(text)} is not an item: write SENTENCE:TOKEN, both counted from 1"
        )
    return Decision(int(found[1]) - 1, int(found[2]) - 1)
