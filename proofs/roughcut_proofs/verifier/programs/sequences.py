"""Lists, ranges and iterators, in terms of the core's integers and arrays.

Only a `List` changes. Everything else is a recipe for its entries, over values that were kept
when it was made, and is written out wherever an entry is wanted.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from roughcut_spec.vocabulary import larger, smaller

from ...kernel.formulas import ARROW, INT
from ...kernel.terms import Term, lift
from . import core
from .core import both, choice, either
from .writing import INTEGER, Scalar, Writer, is_data, new, scalars_in

Body = Callable[[Any], None]
Watched = tuple[tuple["List", int], ...]
"""Lists that an iterator reads as it goes, each with the number of changes written before it."""


@dataclass(frozen=True, eq=False)
class Indexed:
    size: Any
    at: Callable[[Any], Any]  # For an index that is in range.
    is_list: bool = True
    watched: Watched = ()
    in_order: Callable[[Body], None] | None = None  # The same entries, as they were first made.


@dataclass(frozen=True, eq=False)
class Stream:
    each: Callable[[Body], None]
    watched: Watched = ()


@dataclass(eq=False)
class OneShot:
    """An iterator, such as `zip` gives, which a second loop would find empty."""

    source: Indexed | Stream
    made_in: core.Loop | None
    is_used: bool = False


@dataclass(eq=False)
class List:
    """A list of scalars of one kind, or of tuples of them: an array for each place in the tuple."""

    owner: object  # The code that may change it.
    size: Any
    setup: core.Block = field(default_factory=core.Block)
    columns: Any = None  # Shaped like an entry, with an array for each number. Set on first use.
    changes: int = 0
    # The sum, least and greatest of the entries, while all were appended integers.
    is_summed: Any = field(default_factory=new)
    summary: dict[str, Any] = field(default_factory=lambda: {f: new() for f in _SUMMARIES})


_SUMMARIES: dict[str, Callable[[Any, Any], Any]] = {
    "sum": lambda so_far, entry: so_far + entry,
    "min": smaller,
    "max": larger,
}


def new_list(code: Writer, owner: object, size: Any = None) -> List:
    """An empty list, or one whose size is in a variable."""
    made = List(owner, code.variable(0) if size is None else size)
    code.body.append(made.setup)
    code.assign(made.is_summed, int(size is None))
    for figure in made.summary.values():
        code.assign(figure, 0)
    return made


def _columns(code: Writer, items: List, like: object) -> Any:
    def column(part: object) -> Any:
        if isinstance(part, tuple):
            return tuple(map(column, part))
        if not isinstance(part, Scalar):
            code.refuse("a list that is built up or changed may hold only numbers or tuples")
        code.body.append(core.Store(lift(entries := new(ARROW + INT)), None, lift(0)))
        code.sizes[lift(entries)] = lift(items.size)
        return Scalar(entries, code.variable(INTEGER))

    if items.columns is None:
        with code.into(items.setup.body):
            items.columns = column(like)
    return items.columns


def _shape(value: object) -> object:
    return tuple(map(_shape, value)) if isinstance(value, tuple) else type(value)


def _entry(columns: Any, index: Any) -> Any:
    if isinstance(columns, tuple):
        return tuple(_entry(column, index) for column in columns)
    return Scalar(columns.number(index), columns.kind)


def require_own(code: Writer, owner: object, items: object) -> None:
    if not isinstance(items, List) or items.owner is not owner:
        code.refuse("change only a list that the function made, and not from a comprehension")


def store(code: Writer, owner: object, items: Any, index: Any, value: object) -> None:
    """Set the entry at an index, or with None every entry."""
    _write(code, owner, items, index, value)
    code.assign(items.is_summed, 0)


def _write(code: Writer, owner: object, items: Any, index: Any, value: object) -> None:
    require_own(code, owner, items)
    columns, value = _columns(code, items, value), code.copy(value)
    if _shape(columns) != _shape(value):
        code.refuse("a list's entries must be all numbers, or all tuples of one length")
    for column, part in zip(scalars_in(columns), scalars_in(value), strict=True):
        code.require(either(column.kind == part.kind, items.size == 0), "keeps to one type")
        code.assign(column.kind, part.kind)
        at = None if index is None else lift(index)
        code.body.append(core.Store(lift(column.number), at, lift(part.number)))
    items.changes += 1


def append(code: Writer, owner: object, items: Any, value: object) -> None:
    value = code.copy(value)
    _write(code, owner, items, getattr(items, "size", None), value)
    if isinstance(value, Scalar):
        for name, figure in items.summary.items():
            grown = _SUMMARIES[name](figure, value.number)
            is_first = name != "sum" and items.size == 0
            code.assign(figure, choice(is_first, value.number, grown))
    is_integer = isinstance(value, Scalar) and value.kind == INTEGER
    code.assign(items.is_summed, choice(is_integer, items.is_summed, 0))
    code.assign(items.size, items.size + 1)


def indexed(code: Writer, value: object) -> Indexed:
    """A sequence as it is now."""
    match value:
        case Indexed():
            return value
        case List():
            columns = code.copy(_columns(code, value, Scalar(0)))
            return Indexed(code.kept(value.size), lambda index: _entry(columns, index))
        case tuple([*_, _]):
            if not is_data(value):  # A recipe would later find such an entry changed.
                code.refuse("take a list or a function from a tuple by a constant index")
            return replace(joined(code, [*map(_alone, code.copy(value))]), is_list=False)
    return code.refuse("a list is needed here; an iterator can be put in `list(...)`")


def _alone(entry: object) -> Indexed:
    return Indexed(1, lambda _: entry)


def source_of_loop(code: Writer, value: object) -> Indexed | Stream:
    """Python's `iter`."""
    if isinstance(value, OneShot):
        if value.is_used or value.made_in is not code.loop:
            code.refuse(
                "an iterator is empty after one pass; put it in `list(...)` where it is made"
            )
        value.is_used = True
        return value.source
    if isinstance(value, tuple):
        entries = code.copy(value)

        def unrolled(body: Body) -> None:
            for entry in entries:
                body(entry)

        return Stream(unrolled)
    watched = ((value, value.changes),) if isinstance(value, List) else ()
    return replace(indexed(code, value), watched=watched)


def each(code: Writer, source: Indexed | Stream, body: Body) -> None:
    """Write the loop that gives each entry to the body."""
    place, text = code.place, code.text
    if isinstance(source, Stream):
        source.each(body)
    elif source.in_order:
        source.in_order(body)
    else:
        done = code.variable(0)
        with code.block() as whole, code.repeating():
            code.name("rounds", done)
            code.leave_unless(done < source.size, whole)
            body(source.at(done))
            code.assign(done, done + 1)
    code.place, code.text = place, text
    if any(items.changes != changes for items, changes in source.watched):
        code.refuse("a list changes while a loop runs over it; loop over its indices")


def collected(code: Writer, owner: object, source: Indexed | Stream) -> List:
    items = new_list(code, owner)
    each(code, source, lambda entry: append(code, owner, items, entry))
    return items


def position(code: Writer, size: Any, index: Any, *, may_wrap: bool) -> Any:
    """An index that is in range. It counts from the end only if it is written with a minus."""
    if may_wrap:
        index = choice(index < 0, index + size, index)
    what = "is in range" if may_wrap else "is in range, and its index is not negative"
    code.require(both(0 <= index, index < size), what)
    return code.kept(index)


def progression(code: Writer, start: Any, stop: Any, step: Any) -> Indexed:
    """Python's `range`."""
    if type(step) is Term or step == 0:
        code.refuse("the step must be a constant other than 0")
    start, span = code.kept(start), stop - start if step > 0 else start - stop
    size = code.quotient(span + (abs(step) - 1), abs(step)) if abs(step) > 1 else span
    return Indexed(code.kept(larger(size, 0)), lambda k: Scalar(start + step * k), is_list=False)


def sliced(code: Writer, whole: Indexed, start: Any, stop: Any, step: Any) -> Indexed:
    """Python's slice. A bound that is left out is None."""
    if type(step) is Term:
        code.refuse("the step must be a constant other than 0")
    lowest, highest = (0, whole.size) if step > 0 else (-1, whole.size - 1)

    def bound(given: Any, default: Any, *, is_lower: bool) -> Any:
        # Only the side on which a bound could add entries needs holding inside the list.
        if given is None:
            return default
        at = choice(given < 0, given + whole.size, given)
        return larger(at, lowest) if is_lower else smaller(at, highest)

    first = bound(start, lowest if step > 0 else highest, is_lower=step > 0)
    last = bound(stop, highest if step > 0 else lowest, is_lower=step < 0)
    places = progression(code, first, last, step)
    return Indexed(places.size, lambda k: whole.at(places.at(k).number), whole.is_list)


def joined(code: Writer, parts: list[Indexed]) -> Indexed:
    """One sequence after another."""
    if len(parts) == 1:
        return parts[0]
    front, back = parts[0], joined(code, parts[1:])

    def at(index: Any) -> Any:
        then, otherwise = code.branches(index < front.size)
        with code.into(then):
            entry = front.at(index)
            code.put(cell := code.cell(entry), entry)
        with code.into(otherwise):
            code.put(cell, back.at(index - front.size))
        return cell

    return Indexed(front.size + back.size, at)
