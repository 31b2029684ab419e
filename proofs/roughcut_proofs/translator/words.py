"""The words of `roughcut_spec.vocabulary`, which are the primitives of formulas themselves."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from roughcut_spec import vocabulary as v
from roughcut_spec.vocabulary import Collection, Row
from roughcut_spec.vocabulary.requirements import noting
from roughcut_spec.vocabulary.rows import always

from ..kernel.formulas import BOOL
from . import numbers
from .comparisons import is_identical
from .heap import frozen
from .intrinsics import no_condition
from .iteration import as_listing
from .logic import Value, both, opposite, sort_of
from .machine import machine, refuse
from .numbers import integer, number
from .objects import Primitive, bound
from .sequences import derived, entries_of, evaluated, length, listing_of, position
from .values import Entries, Listing, Union, choice, one_of, options


def condition(value: Value) -> Any:
    """The words take no number or list for a condition."""
    if type(value) is Union:
        return machine().over(value, condition)
    if value is None:  # That need be no error: `where`, for one, would take it.
        machine().fail("has a condition, and not None")
    return value if sort_of(value) == BOOL else refuse("a condition is needed here", value)


def _kept(value: Value) -> Any:
    """A number that a word may hand back as it is, where True would not become 1."""
    if type(value) is Union:
        return machine().over(value, _kept)
    if value is None:  # `fold` would hand that back too.
        machine().fail("works on numbers")
    return number(no_condition(value))


def _whole(value: Value) -> Any:
    """The same for a size, a position or the value of a recursion."""
    return integer(no_condition(value))


def _collection(value: Value) -> Collection[Value]:
    """A row of the vocabulary. Python's own lists are not."""
    if isinstance(value, Collection):
        return value
    found = entries_of(_as_row(value))
    return Entries(value.positions, value.at) if found.is_nested else found


def _as_one(value: Value) -> Value:
    return machine().over(value, _as_row) if type(value) is Union else value


def _as_row(value: Value) -> Listing:
    if type(value) is not Listing or value.kind is not Row:
        refuse("the vocabulary takes a `Row`; use `row_of`, or Python's own functions", value)
    return value


def _callback(function: Value, check: Callable[[Value], Any] = lambda each: each) -> Any:
    state = machine()
    return lambda *given: state.purely(lambda: check(state.call(function, *given)))


def _ranging(word: Callable[..., Any], check: Callable[[Value], Any]) -> Callable[..., Value]:
    def model(collection: Value, function: Value, /) -> Value:
        state, collection = machine(), _as_one(collection)
        given = _collection(collection)
        if word is v.first and type(collection) is Listing:
            given = Entries(length(collection), collection.at)
        callback, site = _callback(function, check), state.site
        if word is not v.for_all or not state.calls[-1].is_claim:
            return state.purely(word, given, callback)

        def reached(entry: Value) -> Any:
            state.premises.append((site, state.decided))
            return callback(entry)

        state.premises.append((site, False))
        return state.purely(word, given, reached)

    return model


def _fold(collection: Value, start: Value, step: Value) -> Value:
    given = _collection(_as_one(collection))
    return machine().purely(v.fold, given, _kept(start), _callback(step, _kept))


def _implies(premise: Value, conclusion: Value) -> Any:
    state = machine()
    if state.calls[-1].is_claim:
        state.premises.append((state.site, both(state.decided, condition(premise))))
    return v.implies(condition(premise), condition(conclusion))


def _if_else(test: Value, then: Value, otherwise: Value, /) -> Value:
    if (
        sort_of(then)
        and (sort_of(then) == BOOL) == (sort_of(otherwise) == BOOL)
        and sort_of(otherwise)
    ):
        return v.if_else(condition(test), then, otherwise)
    return choice(condition(test), then, otherwise)


def _ratio(top: Any, bottom: Any) -> Value:
    return machine().branch(bottom != 0, lambda: numbers.fraction(top, bottom))


def _if_defined(compute: Value, *ratios: Value) -> Value:
    state = machine()
    are_given = both(*(opposite(is_identical(each, None)) for each in ratios))

    def values() -> list[Value]:
        return [one_of(pair for pair in options(each) if pair[1] is not None) for each in ratios]

    return state.branch(are_given, lambda: state.call(compute, *values()))


def _by_cases(*cases: Value, otherwise: Value) -> Value:
    state = machine()
    if not cases:
        return state.call(otherwise)
    (test, compute), *rest = cases
    return state.branch(
        condition(test), partial(state.call, compute), lambda: _by_cases(*rest, otherwise=otherwise)
    )


def _integers(value: Value) -> Any:
    """An argument of a recursion."""
    if isinstance(value, Row) or type(value) is Listing:
        row = value if isinstance(value, Row) else Row(length(_as_row(value)), value.at)
        return row.map(_whole)
    return _whole(value)


def _recurse(step: Value, *arguments: Value, measure: Value) -> Value:
    def stepped(again: Any, *given: Any) -> Any:
        itself = Primitive(lambda *inner: again(*map(_integers, inner)))
        return _callback(step, _whole)(itself, *given)

    machine().is_costly = True
    recursion = partial(v.recurse, measure=_callback(measure, _whole))
    return machine().purely(recursion, stepped, *map(_integers, arguments))


def _row_of(values: Value, /) -> Value:
    if type(values) is Union:
        return machine().over(values, _row_of)
    if isinstance(values, Row) or (type(values) is Listing and values.kind is Row):
        return values
    items = as_listing(values)
    if not items.order.is_known:
        refuse("the order of a set is not known; use `sorted`")
    return replace(items, kind=Row, grown=None)


def _tabulate(size: Value, entry: Value) -> Value:
    state, size = machine(), _whole(size)
    made = listing_of(evaluated(Entries(size, lambda at: frozen(state.call(entry, at)))))
    return replace(made, kind=Row) if state.least(size) >= 0 else Row(size, _checked(made))


def _checked(items: Listing) -> Callable[[Any], Value]:
    return lambda at: items.at(position(items, _whole(at), may_wrap=False))


def _sequences(size: Value, choices: Value, /) -> Listing:
    state, size, choices = machine(), _whole(size), _whole(choices)
    state.is_costly = True
    for each in size, choices:
        state.require(state.least(each) >= 0 or 0 <= each, "is not negative", ValueError)
    with noting(None):
        rows = v.sequences(size, choices)

    def row(number: Any) -> Listing:
        digits = noting(None)(rows.at)(number)
        return derived(size, noting(None)(digits.at), kind=Row, is_sized=True)

    return derived(state.at_least(rows.size, 0), row, kind=Row)


def member(value: Value, content: Value, name: str) -> tuple[Value] | None:
    """What a row or a collection has beyond Python's sequences."""
    is_row = type(value) is Listing and value.kind is Row
    if not (is_row or isinstance(value, Collection)):
        return None
    whole = Row(length(value), value.at) if is_row else value
    if name == "positions" or (name == "size" and isinstance(whole, Row)):
        return (whole.positions,)
    if name in ("at", "keeps"):
        return (bound(Primitive(lambda at, /: _at(whole, getattr(whole, name), _whole(at)))),)
    if name in ("map", "where"):
        check = condition if name == "where" else lambda each: each
        return (bound(Primitive(lambda rule, /: getattr(whole, name)(_callback(rule, check)))),)
    return None


def _at(whole: Collection[Value], read: Callable[[Any], Value], at: Any) -> Value:
    machine().require(both(0 <= at, at < whole.positions), "is in range")
    return read(at)


def _taking(check: Callable[[Value], Any], word: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *given: word(*map(check, given))


def _collection_of(positions: Value, at: Value, keeps: Value = always) -> Value:
    kept = always if keeps is always else _callback(keeps, condition)
    return Collection(_whole(positions), _callback(at), kept)


WORDS: dict[Any, Callable[..., Value]] = {
    **{word: _taking(condition, word) for word in (v.all_of, v.any_of, v.negate)},
    **{word: _taking(_kept, word) for word in (v.smaller, v.larger)},
    **{word: _ranging(word, condition) for word in (v.count, v.first, v.exists, v.for_all)},
    **{word: _ranging(word, _kept) for word in (v.minimum, v.maximum)},
    v.total: _ranging(v.total, number),
    v.distance: _taking(number, v.distance),
    v.fold: _fold,
    v.implies: _implies,
    v.if_else: _if_else,
    v.quotient: _taking(number, numbers.fraction),
    v.ratio: _taking(number, _ratio),
    v.if_defined: _if_defined,
    v.by_cases: _by_cases,
    v.recurse: _recurse,
    v.indices: lambda size: v.indices(_whole(size)),
    v.Row: lambda size, at: Row(_whole(size), _callback(at)),
    v.Collection: _collection_of,
    v.row_of: _row_of,
    v.tabulate: _tabulate,
    v.sequences: _sequences,
}
