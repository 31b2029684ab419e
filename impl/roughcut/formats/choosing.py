"""Which column of a table, or key of a record, holds a side. If two could, nothing is scored."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, permutations, product
from operator import eq

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt
from .column_names import OF_TAGS, is_tag, meaning

ROLES = ("reference", "prediction")
CELLS_TO_SURVEY = 2_000

_NUMBER = re.compile(r"[-+]?\d+(?:[-.,]\d+)?(?:[eE][-+]?\d+)?%?")
_MARK = re.compile(r"^[BIMESLUWbimes]-|-[BIMESLU]$|^[BIMES]$|[()*]")


class Column:
    """What the first sentences show of one."""

    def __init__(self, index: int, name: str, cells: Iterable[str], options: Options) -> None:
        self.index, self.name, self.meaning = index, name, meaning(name)
        self.cells = list(islice(cells, CELLS_TO_SURVEY))
        relabelling = replace(options.relabelling, collapse_to=None, seen=set())
        self.types: Counter[str] = Counter()
        tags = filled = 0
        for cell, count in Counter(self.cells).items():
            first = cell.partition(options.alternatives or "\n")[0].strip()
            tag = relabelling.label_map.get(first, first)
            filled += count * bool(tag)
            tags += count * is_tag(tag)
            label = None if tag in ("", "o", "*") else relabelling(_MARK.sub("", tag))
            if label is not None:
                self.types[label.casefold()] += count
        self.is_empty, self.is_tagged = not filled, 2 * tags > filled
        self.is_numeric = bool(self.types) and all(map(_NUMBER.fullmatch, self.types))

    def __str__(self) -> str:
        return quoted(self.name) if self.name.strip() else f"column {self.index + 1}"

    def is_like(self, other: "Column") -> bool:
        """Whether the two could annotate the same thing, as chunks and names cannot."""
        if not (self.types and other.types):
            return self.is_tagged and (other.is_tagged or OUTSIDE in other.cells)
        shared = sum(count for label, count in self.types.items() if label in other.types)
        return shared > 0 if self.is_tagged else 2 * shared > self.types.total()

    def rivals(self, other: "Column") -> bool:
        """Whether it has span tags of the other's types, whatever its name says."""
        return self.is_tagged and not self.types.keys().isdisjoint(other.types)

    def is_copy_of(self, other: "Column") -> bool:
        return bool(self.cells and other.cells) and all(map(eq, self.cells, other.cells))


def by_name(
    columns: Sequence[Column], roles: Sequence[str], reference: Column | None
) -> list[Column]:
    """A name that tells the side decides. Without one, a single column must be left that fits."""
    chosen: dict[str, Column] = {}
    for role in sorted(roles, key=lambda role: all(each.meaning != role for each in columns)):
        other = reference or next(iter(chosen.values()), None)
        if not (found := [each for each in columns if each.meaning == role]):
            found = _holding_tags([each for each in columns if each.meaning not in ROLES])
            if len(roles) == 1 and not any(c.is_tagged or c.meaning == "tags" for c in found):
                found = [each for each in columns if each.meaning in ROLES] or found
        found = [each for each in found if not each.is_numeric or each.meaning == "tags"] or found
        if other:
            found = [c for c in found if c.is_like(other) or c.meaning == "tags"] or found
        is_pair = len(found) == 2 and [each.meaning for each in found].count("tags") == 1
        if is_pair and reference and reference.types:
            # Of `labels` and `mine`, the first is the reference if it says the same.
            found = [c for c in found if c.meaning != "tags" or not c.is_copy_of(reference)]
        if len(found) > 1:
            raise InputError(
                f"the {role} could be {found[0]} or {found[1]}; choose with {spelt('columns')}"
            )
        if not found or found[0] in chosen.values():
            alone = ", which a file scored alone needs" * (len(roles) > 1)
            raise InputError(
                f"no name says where the {role} is{alone}; choose with {spelt('columns')}"
            )
        chosen[role] = found[0]
    for own in chosen.values():
        rivals = [c for c in columns if c.is_tagged and c.types and c.meaning in (None, "tags")]
        if rivals and not (own.is_tagged or own.is_empty):
            raise InputError(
                f"{rivals[0]} holds tags, but {own} would be scored; choose with {spelt('columns')}"
            )
        # To some, `output` is what a system should give.
        if own.meaning is None and len(roles) > 1 and "output" in chosen[ROLES[1]].name.lower():
            raise InputError(
                f"the reference could be {own} or {chosen[ROLES[1]]}; choose with "
                f"{spelt('columns')}"
            )
    return [chosen[role] for role in roles]


def _holding_tags(columns: Sequence[Column]) -> list[Column]:
    sure = [each for each in columns if each.is_tagged or each.meaning == "tags"]
    sure = [each for each in sure if each.meaning != "layer"] or sure
    alike = [c for c in columns if c in sure or (c.meaning is None and any(map(c.is_like, sure)))]
    return alike or [each for each in columns if not each.is_empty]


def require_whole_tags(
    chosen: Sequence[Column], others: Sequence[Column], options: Options
) -> None:
    """Marks may be in one column and types in another, and either alone gives other spans."""
    for pair in () if options.columns and options.scheme else product(chosen, others):
        for marks, types in permutations(pair):
            if not {"B", OUTSIDE} <= {*marks.cells} <= {*"BIMESLUO"}:
                continue
            are_outside = (cell.strip(" -_") in ("", OUTSIDE) for cell in types.cells)
            is_paired = all(map(eq, map(OUTSIDE.__eq__, marks.cells), are_outside))
            if is_paired and not any(map(is_tag, {*types.cells} - {OUTSIDE})):
                raise InputError(
                    f"{marks} holds marks and {types} their types; join them, as in B-PER. One "
                    f"alone gives other spans, and needs {spelt('columns')} and {spelt('scheme')}"
                )


def require_no_copy(chosen: Column, others: Iterable[Column], reference: Column) -> None:
    """A file may hold the reference, and beside it a prediction in a form that shows no tags."""
    for each in others if chosen.is_copy_of(reference) else ():
        may_be_it = each.is_tagged or (chosen.meaning != "prediction" and each.name.strip())
        may_be_it = (may_be_it and each.meaning in (None, *OF_TAGS)) or each.rivals(reference)
        if may_be_it and not each.is_copy_of(reference):
            cause = f"{chosen} repeats the reference, so the prediction could be {each}"
            raise InputError(f"{cause}; choose with {spelt('columns')}")
