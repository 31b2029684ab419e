"""Rows that rise strictly, such as cuts, and the two ways in which a formula looks into one."""

from bisect import bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache, partial
from typing import Any, NamedTuple

from roughcut_spec import Row
from roughcut_spec.vocabulary import all_of, any_of, first, implies, indices

from ...kernel.formulas import ARROW, INT, Node, constant, make, postorder, variable, variables
from ...kernel.smtlib import parts
from ...kernel.terms import lift, term
from ...tactics.patterns import abstracted
from ...tactics.reasoning import Fact, Proof, definition, lemma
from ...tactics.samples import Bindings
from ..listings import later_is_greater, rises
from ..variables import within

EARLY, LATE, VALUE, _AT = (variable(f"#{name}", INT) for name in ("early", "late", "value", "q"))
_ONE = constant(1)


class Laws(NamedTuple):
    """Of EARLY and LATE, which are indexes or else values, and of a VALUE."""

    order: tuple[Fact, ...]  # The later entry is greater, and by how much.
    rank_fits: Fact
    ranks_rise: Fact
    ranks_split: Fact  # The entries that are at most the value are those before its rank.


def _rank(row: Row[int], value: int) -> int:
    return first(indices(row.size), lambda at: value < row.at(at))


@lemma
def rank_splits(proof: Proof, row: Row[int], index: int, value: int) -> Fact:
    """In a row that rises, the entries that are at most a value come before the others."""
    proof.assume(rises(row), within(index, row.size))
    rank = _rank(row, value)
    goal = (row.at(index) <= value) == (index < rank)
    return proof.show("none falls back", goal, later_is_greater(row, rank, index), at=[index])


@lemma
def ranks_rise(proof: Proof, row: Row[int], early: int, late: int) -> Fact:
    """Between two values, a row that rises has an entry for each at most."""
    proof.assume(rises(row), early <= late)
    low, high = _rank(row, early), _rank(row, late)
    return proof.show(
        "the entries between them rise",
        all_of(low <= high, high - low <= late - early),
        later_is_greater(row, low, high - 1),
        at=[high, high - 1],
    )


@dataclass(eq=False)
class Rising:
    """Its `entries` are a variable, or else a step that takes the index to the entry."""

    size: Node
    entries: Node
    laws: Laws = field(init=False)
    members: tuple[Fact, Node] | None = None  # A fact on whether VALUE is an entry, and its gist.

    def __post_init__(self) -> None:
        self.rank = cache(self._rank)

    def at(self, index: Node) -> Node:
        if self.entries.operator == "variable":
            return make("apply", self.entries, index)
        # A fold of one step keeps the entry's own formula from the solver.
        return make("fold", _ONE, index, self.entries)

    def _rank(self, value: Node) -> Node:
        """How many entries are at most the value."""
        return make("first", self.size, abstracted(make("<", value, self.at(_AT)), _AT))

    def learn(self, show: Callable[..., Fact], *rising: Fact) -> None:
        """Prove its laws, where the facts say that it rises."""
        row, why = self.row, "the row rises"
        early, late, value = map(term, (EARLY, LATE, VALUE))
        is_due = all_of(0 <= early, early < late, late < row.size)
        order = row.at(early) < row.at(late), row.at(early) + (late - early) <= row.at(late)
        rank, gain = _rank(row, value), _rank(row, late) - _rank(row, early)
        fits = all_of(0 <= rank, any_of(rank <= row.size, rank == 0))
        grows = implies(early <= late, all_of(0 <= gain, gain <= late - early))
        splits = implies(within(early, row.size), (row.at(early) <= value) == (early < rank))
        greater = later_is_greater(row, early, late)
        self.laws = Laws(
            tuple(show(why, lift(implies(is_due, each)), rising, greater) for each in order),
            show(why, lift(fits), definition(rank, rank)),
            show(why, lift(grows), rising, ranks_rise(row, early, late)),
            show(why, lift(splits), rising, rank_splits(row, early, value)),
        )

    @property
    def row(self) -> Row[int]:
        return Row(term(self.size), lambda index: term(self.at(lift(index))))


class Rows:
    """Those of one goal, with their entries in each sample."""

    def __init__(self, samples: list[Bindings]) -> None:
        self.tables: list[Bindings] = [{} for _ in samples]
        self.known: dict[Node, Rising] = {}
        self.sizes: set[Node] = set()  # And their parts.
        self.as_rank, self.tabled = cache(self._as_rank), cache(self._tabled)

    def add(self, row: Rising, entries: list[list[int]]) -> Rising:
        for table, listed in zip(self.tables, entries, strict=True):
            table[_table(row, "at")] = partial(_entry, listed)
            table[_table(row, "rank")] = partial(bisect_right, listed)
        self.sizes.update(self.inside(row.size))
        return self.known.setdefault(row.entries, row)

    @property
    def inputs(self) -> list[Rising]:
        return [row for row in self.known.values() if row.entries.operator == "variable"]

    def as_entry(self, node: Node) -> tuple[Rising, Node] | None:
        match node:
            case Node("apply", _, (entries, index)) | Node("fold", _, (_, index, entries)):
                return (self.known[entries], index) if entries in self.known else None
        return None

    def _as_rank(self, node: Node) -> tuple[Rising, Node] | None:
        match node.operator == "first" and make("apply", node.arguments[1], _AT):
            case Node("<", _, (value, entry)) if _AT not in variables(value):
                found = self.as_entry(entry)
                if found and found[1] is _AT and found[0].size is node.arguments[0]:
                    return found[0], value
        return None

    def inside(self, *formulas: Node) -> Iterator[Node]:
        """Their closed parts, innermost first. An entry or a rank has only its argument."""
        return postorder([*formulas], self.parts)

    def parts(self, node: Node) -> tuple[Node, ...]:
        found = self.as_entry(node) or self.as_rank(node)
        return found[1:] if found else () if node in self.known else parts(node)

    def is_word(self, node: Node) -> bool:
        is_looked_up = self.as_entry(node) or self.as_rank(node)
        return node.operator in ("fold", "first", "minimum") and not is_looked_up

    def _tabled(self, node: Node) -> Node:
        """The same formula, but quick to work out on a sample."""
        for name, found in ("at", self.as_entry(node)), ("rank", self.as_rank(node)):
            if found:
                return make("apply", _table(found[0], name), self.tabled(found[1]))
        return make(node.operator, *map(self.tabled, node.arguments)) if node.arguments else node


def _table(row: Rising, name: str) -> Node:
    return variable((row.entries, name), ARROW + INT)


def _entry(listed: list[int], index: int) -> Any:
    """Beyond the ends it is erratic, so that no guess comes to rest on it."""
    return listed[index] if 0 <= index < len(listed) else (31 * index + 7 * len(listed)) % 23 - 8
