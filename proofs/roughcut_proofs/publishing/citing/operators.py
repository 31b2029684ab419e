"""Python's operators as mathematics, each only on the sorts where its sign means the same."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from numbers import Real
from typing import Any

from roughcut_spec import Row, Segment, Segmentation, Subset

from .evaluating import COLLECTIONS, FROM_THE_END, SEQUENCES, Guess
from .sorts import (
    CUTS,
    NUMBER,
    NUMBERS,
    SEGMENT,
    TEXT,
    TRUTH,
    UNKNOWN,
    Record,
    Sort,
    common,
    require,
)
from .trees import (
    BINDERS,
    EMPTY,
    UNDEFINED,
    ZERO,
    Symbol,
    Tree,
    added,
    call,
    connected,
    constant,
    integer,
    least,
    name,
    negation,
    node,
    relation,
)

DEFINED = Symbol(
    "Defined", "$Defined(x)$ says that $x$ has a value", lambda x: x is not None, "$#1$ is defined"
)
LENGTH = Symbol("Len", "$Len(A)$ is the last cut point of $A$", lambda cuts: cuts[-1])
INNER = Symbol("Inner", "$Inner(A)$ holds the cuts of $A$ but its two ends", lambda a: a[1:-1])
ADJACENT = Symbol(
    "Adj", "$Adj(x)$ lists the pairs of neighbouring entries of $x$", lambda x: [*pairwise(x)]
)
REPEATS = "a count or a sum over a list takes each entry, even if some are equal"
UNDEFINED_VALUES = "an undefined value equals any other undefined value, and no number"
AS_PYTHON = "what a Python function returns is compared as Python does"
_ON_SETS = {"≤": "⊆", "≥": "⊇", "<": "⊊", ">": "⊋", "−": "∖", "∩": "∩", "∪": "∪"}


def taken_for(tree: Tree, kinds: tuple[type, ...], sort: Sort = UNKNOWN) -> Tree:
    """If its sort is unknown, the check is to find that it is of one of these kinds."""
    if tree.sort.kind is object:
        return replace(tree, sort=sort).marked(Guess(kinds))
    require(tree.sort.kind is not iter and issubclass(tree.sort.kind, kinds), "another sort")
    return tree


def is_a_guess(tree: Tree) -> bool:
    """Whether it was only taken for a condition. On a rare input, `f(x) and g(x)` may be 7."""
    inner = (
        tree.parts if tree.head in ("∧", "∨", "⇒", "if") else [getattr(tree.value, "body", None)]
    )
    is_taken = any(isinstance(mark, Guess) and bool in mark.kinds for mark in tree.marks)
    return tree.sort.kind is bool and (is_taken or any(map(is_a_guess, filter(None, inner))))


def require_no_guess_as_a_value(nodes: Iterable[Tree]) -> None:
    """A guess may stand only where nothing but its truth counts."""
    for each in nodes:
        if each.sort.kind is not bool or each.head not in ("∧", "∨", "¬", "⇒", "∀", "∃", "if"):
            values = each.parts[:1] if each.head in BINDERS else each.parts[each.head == "if" :]
            is_guessed = each.head != "1[]" and any(map(is_a_guess, values))
            require(not is_guessed, "the value of what may be no condition")


def number(tree: Tree) -> Tree:
    """Python counts a true condition as 1."""
    require(not is_a_guess(tree), "the value of what may be no condition")
    if tree.sort.kind is bool:
        return constant(int(tree.value)) if tree.head == "truth" else node("1[]", truth(tree))
    return taken_for(tree, (Real,), NUMBER)


def truth(tree: Tree) -> Tree:
    require(tree.sort.kind is object or not tree.sort.is_partial, "the truth of what may be None")
    return taken_for(tree, (bool,), TRUTH)


def condition(tree: Tree) -> Tree:
    """The value as `if` takes it."""
    if tree.head in ("number", "undefined", "text"):
        return constant(bool(tree.value))
    if tree.sort.kind is bool or tree.sort.is_partial:
        return truth(tree)
    if tree.sort.kind is Real:
        return relation(tree, "≠", ZERO)
    is_set = tree.sort.kind in (set, Subset)
    return relation(tree, "≠", EMPTY) if is_set else relation(size(tree), ">", ZERO)


def collection(tree: Tree, kinds: tuple[type, ...] = COLLECTIONS) -> Tree:
    """With the convention by which it is one, if it needs any."""
    return taken_for(tree, kinds).marked(tree.sort.convention)


def converted(tree: Tree, convert: Callable[..., Any], sort: Sort, *others: Tree) -> Tree:
    return Tree("as", (tree, *others), convert, sort).marked(sort.convention)


def as_tuple(entries: Sequence[Tree]) -> Tree:
    require(all(each.sort.kind is not iter for each in entries), "an iterator that is kept")
    return node("tuple", *entries, sort=Sort(Record, tuple(each.sort for each in entries)))


def display(entries: Sequence[Tree], kind: type) -> Tree:
    """A list or a set that is written out."""
    sort = Sort(kind, (as_tuple(entries).sort.entry,), is_distinct=kind is set)
    if kind is set:
        return node("set", *entries, sort=sort)
    return converted(as_tuple(entries), list, sort)


def _require_comparable(one: Sort, other: Sort) -> list[str]:
    """In Python, no list equals a tuple or a set. Gives the notes that the comparison needs."""
    require({one.kind, other.kind}.isdisjoint([iter, range]), "what equals no list")
    if object in (one.kind, other.kind):
        return [AS_PYTHON] * bool(one.entries or other.entries)
    is_plain = one.kind in (Real, bool, str, list, tuple, set, Record, Row)
    is_ours = one.kind.__module__.startswith("roughcut_spec.") and "__eq__" in vars(one.kind)
    require(one.kind is other.kind and (is_plain or is_ours), "values of different sorts")
    pairs = zip(one.entries, other.entries, strict=True)
    return [note for pair in pairs for note in _require_comparable(*pair)]


def related(left: Tree, sign: str, right: Tree) -> Tree:
    kinds = {left.sort.kind, right.sort.kind}
    if sign in "∈∉":
        notes = _require_comparable(left.sort, right.sort.entry)
        listing = right.parts[0] if right.head == "as" else right
        if listing.head == "tuple" and right.sort.entry in (NUMBER, TEXT):
            right = display(listing.parts, set)
        return relation(left, sign, collection(right)).marked(*notes)
    if sign not in "=≠":
        if kinds in ({set}, {Subset}):
            return relation(left, _ON_SETS[sign], right)
        return relation(number(left), sign, number(right))
    if {left.head, right.head} <= {"number", "text", "truth", "undefined"}:
        same = constant(left.value == right.value)
    elif UNDEFINED in (left, right):
        same = negation(call(DEFINED, right if left == UNDEFINED else left, sort=TRUTH))
    elif kinds == {bool}:
        same = node("⇔", condition(left), condition(right), sort=TRUTH)
    elif kinds == {bool, Real}:
        same = relation(number(left), "=", number(right))
    else:
        notes = _require_comparable(left.sort, right.sort)
        is_partial = any(e.sort.is_partial and e.sort.kind is Real for e in (left, right))
        return relation(left, sign, right).marked(*notes, UNDEFINED_VALUES * is_partial)
    return same if sign == "=" else negation(same)


def operation(left: Tree, sign: str, right: Tree) -> Tree:
    kinds = {left.sort.kind, right.sort.kind}
    if kinds in ({set}, {Subset}) and sign in _ON_SETS:
        sort = replace(common([left.sort, right.sort]), convention="", is_distinct=True)
        return node(_ON_SETS[sign], left, right, sort=sort)
    if sign in "∩∪":
        sides = [truth(left), truth(right)]
        require(not any(map(is_a_guess, sides)), "what may be the bits of numbers")
        return connected("∧" if sign == "∩" else "∨", sides)
    if sign == "+" and kinds == {Segment}:
        return converted(node("∪", left, right, sort=NUMBERS), _spanning, SEGMENT)
    left, right = number(left), number(right)
    if sign in "+−":
        return added(left, right, sign)
    if sign == "·" and left == right and left.head == "name":
        return node("^", left, constant(2))
    require(sign != "^" or (integer(right) or 0) > 0, "a power that may not be exact")
    made = node("⌊⌋", node("/", left, right)) if sign == "//" else node(sign, left, right)
    return made.marked("$x mod y$ has the sign of $y$" * (sign == "mod" and least(right) < 0))


def _spanning(tokens: set[int]) -> Segment:
    return Segment(min(tokens), max(tokens) + 1)


def size(tree: Tree) -> Tree:
    if tree.sort.extent and tree.sort.entries == (TEXT,):
        return name(tree.sort.extent)
    may_repeat = tree.head != "name" and not tree.sort.is_distinct and tree.sort != TEXT
    return node("||", collection(tree, (*COLLECTIONS, str))).marked(REPEATS * may_repeat)


def _are_cuts(tree: Tree) -> bool:
    return tree.sort.convention == CUTS and issubclass(tree.sort.kind, SEQUENCES)


def last_cut(cuts: Tree) -> Tree:
    return name(cuts.sort.extent) if cuts.sort.extent else call(LENGTH, cuts)


def entry(owner: Tree, index: Tree) -> Tree:
    position, sort = integer(index := number(index)), owner.sort
    if position is not None and owner.head == "tuple":
        return owner.parts[position]
    if position == -1 and _are_cuts(owner):
        return last_cut(owner)
    is_field = position is not None and sort.kind is Record
    sort = sort.entries[position or 0] if is_field else TEXT if sort == TEXT else sort.entry
    if (position or 0) < 0:
        return node("_", collection(owner, (*SEQUENCES, str)), added(size(owner), index), sort=sort)
    made = node("_", collection(owner, (*SEQUENCES, str)), index, sort=sort)
    return made.marked(FROM_THE_END * (least(index) < 0))


def sliced(owner: Tree, start: Tree | None, stop: Tree | None) -> Tree:
    kind = {Row: list, Segmentation: list, Record: tuple}.get(owner.sort.kind, owner.sort.kind)
    sort = Sort(kind, (owner.sort.entry,), is_distinct=owner.sort.is_distinct)
    sort = {str: TEXT, object: UNKNOWN}.get(kind, sort)
    ends = number(start or ZERO), number(stop or size(owner))
    if _are_cuts(owner) and [*map(integer, ends)] == [1, -1]:
        return call(INNER, collection(owner), sort=sort)
    made = node("slice", collection(owner, (*SEQUENCES, str)), *ends, sort=sort)
    return made.marked(FROM_THE_END * (min(map(least, ends)) < 0))
