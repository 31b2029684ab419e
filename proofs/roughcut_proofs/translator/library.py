"""What Python's own functions mean. Each is known by identity, so a user's `max` is another."""

import bisect
import collections
import collections.abc
import enum
import functools
import itertools
import logging
import math
import operator
import re
import statistics
import typing
import warnings
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import partial, reduce
from types import GeneratorType
from typing import Any

from roughcut_spec.vocabulary import Collection, Row, first, indices, larger, negate
from roughcut_spec.vocabulary.rows import UnknownSizeError

from ..kernel.formulas import BOOL, INT, REAL
from . import containers, numbers, operators, prelude, reducers
from .attributes import attribute, logged, printed, warned
from .comparisons import compared, equal, refuse_if_compiled, size_of, truth, unequal
from .heap import contents, frozen
from .intrinsics import is_function, keys_of, require_alike, types_in
from .iteration import (
    OneShot,
    as_listing,
    as_tuple,
    is_sequence,
    iterator,
    iterator_over,
    new_list,
    sequence,
)
from .logic import Value, both, either, is_same, sort_of
from .machine import machine, refuse
from .numbers import integer, number
from .objects import Primitive, as_cuts, bound, class_of, require_public
from .sequences import derived, entries_of, joined, length, listing_of, progression, shorter, sliced
from .strings import is_constant, is_text, tabled
from .values import Entries, Listing, Order, listing, options


def _range(begin: Value, stop: Value = prelude.ABSENT, step: Value = 1, /) -> Listing:
    start, end = map(integer, (0, begin) if stop is prelude.ABSENT else (begin, stop))
    if stop is not prelude.ABSENT:  # numba counts the entries from the difference.
        numbers.result(larger(end - start, start - end))
    return progression(start, end, integer(step))


def _len(value: Value, /) -> Value:
    """Only a range can be longer than an index can be."""
    size = size_of(value)
    for guard, content in options(contents(value, takes_entries=False)):
        if type(content) is Listing and content.kind is range:
            fits = either(negate(guard), size < 2**63)
            machine().require_a_length(fits, "has a length below 2**63")
    return size


def _zip(*given: Value, strict: Value = False) -> OneShot:
    def zipped() -> Listing:
        rows = [sequence(each) for each in given] or refuse("give it something to pair")
        for row in rows[1:]:
            is_level = is_same(length(row), length(rows[0])) or length(row) == length(rows[0])
            machine().require(either(not truth(strict), is_level), "has lists of one length")
        bounds = [row.most for row in rows if row.most is not None]
        size = reduce(shorter, (row.positions for row in rows))
        order = Order(True, any(row.order.is_distinct for row in rows))
        return derived(
            size,
            lambda k: tuple(row.at(k) for row in rows),
            order=order,
            most=min(bounds, default=None),
        )

    if type(strict) is not bool:
        refuse("`strict` must be True or False")
    return iterator(zipped)


def _zip_longest(*given: Value, fillvalue: Value = None) -> OneShot:
    def zipped() -> Listing:
        rows = [sequence(each) for each in given] or refuse("give it something to pair")
        size = reduce(larger, map(length, rows))
        filling = derived(size, lambda _: filler)
        return derived(size, lambda k: tuple(joined(row, filling).at(k) for row in rows))

    filler = frozen(fillvalue)
    return iterator(zipped)


def _enumerate(iterable: Value, start: Value = 0) -> Value:
    opened, first_number = iterator_over(iterable), integer(start)
    if not is_same(first_number, 0):
        refuse_if_compiled()
    if type(opened.source) is not Listing:
        return machine().call(prelude.numbered, opened, first_number)

    def numbered() -> Listing:
        items = sequence(opened)

        def at(k: Any) -> Value:
            return k if is_same(first_number, 0) else first_number + k, items.at(k)

        return derived(items.positions, at, order=Order(True, True), most=items.most)

    return iterator(numbered)


def _reversed(items: Value, /) -> OneShot:
    content = as_cuts(contents(items))
    if not is_sequence(content):
        refuse("only a list, a tuple, a range or a string can be reversed", content)

    def backwards() -> Listing:
        whole = sequence(items)
        if whole.source is None or (kept := entries_of(whole)).is_nested or whole.most is not None:
            return sliced(whole, None, None, -1)
        last, order = kept.positions - 1, Order(True, whole.order.is_distinct)
        at, keeps = (lambda k, each=each: each(last - k) for each in (kept.at, kept.keeps))
        return listing_of(Entries(kept.positions, at, keeps, order))

    return iterator(backwards)


def _pairwise(iterable: Value, /) -> Value:
    opened = iterator_over(iterable)
    if type(opened.source) is not Listing:
        return machine().call(prelude.pairwise, opened)

    def pairs() -> Listing:
        items = sequence(opened)
        order, most = Order(True, items.order.is_distinct), items.most and items.most - 1
        return derived(
            items.positions - 1, lambda k: (items.at(k), items.at(k + 1)), order=order, most=most
        )

    return iterator(pairs)


def _group_by(iterable: Value, key: Value = None) -> Value:
    def rows() -> Listing:
        items = replace(sequence(iterable), kind=list)
        keys = items if key is None else sequence(machine().call(prelude.mapped, key, items))
        require_alike(set(types_in(keys_of(keys))))  # Then any key of a group serves as its first.
        return derived(items.positions, lambda at: (at, items, keys), most=items.most)

    def opened(group: Value) -> OneShot:
        """Python takes a group's entries from the source only as they are asked for."""
        made = iterator_over(group)
        return replace(made, watched=made.watched + whole.watched)

    whole = iterator(rows)
    return machine().call(prelude.grouped, whole, Primitive(opened))


def _bisect(
    by_loop: Any, a: Value, x: Value, lo: Value = 0, hi: Value = None, *, key: Value = None
) -> Value:
    state, items = (
        machine(),
        sequence(a) if is_sequence(as_cuts(contents(a))) else refuse("give it a list"),
    )
    is_whole = is_same(lo, 0) and hi is None and key is None
    if is_whole and items.order.is_rising and sort_of(x):
        sign = operator.le if by_loop is prelude.bisect_left else operator.lt
        return first(indices(length(items)), lambda at: sign(number(x), items.at(at)))
    for each in (lo,) if hi is None else (lo, hi):
        state.require(
            both(0 <= integer(each), integer(each) < 2**63), "has bounds that are indices"
        )
    return state.call(by_loop, a, x, integer(lo), hi if hi is None else integer(hi), key)


def _int(value: Value = 0, /) -> Value:
    if is_text(value):
        return tabled(int, value)
    found = number(value)
    return int(found) if type(found) is Fraction else integer(found)


def _float(value: Value = 0, /) -> Value:
    refuse_if_compiled()
    if type(value) is str and re.fullmatch(r"[+-]?inf(inity)?", value.lower()):
        return float(value)
    if type(value) is float or is_text(value):
        return value if type(value) is float else refuse("write the number itself")
    machine().is_exact = False
    return numbers.as_ratio(number(value))


def _fraction(numerator: Value = 0, denominator: Value = prelude.ABSENT) -> Any:
    if denominator is prelude.ABSENT:
        return numbers.as_ratio(number(numerator))
    if denominator is None:
        refuse("give it two numbers")
    for guard, option in options(denominator):
        if option is None:  # Python would take it for no denominator, and raise no error.
            machine().require(negate(guard), "is given two numbers")
    top, bottom = number(numerator), number(denominator)
    found = numbers.fraction(top, bottom)
    return numbers.as_ratio(top) if is_same(bottom, 1) else found


def _rounded(sign: int, value: Value, /) -> Any:
    """`floor`, or with the sign -1 `ceil`, of an integer or of a quotient of two."""
    match found := number(value):
        case Fraction() | int():
            return sign * math.floor(sign * found)
        case _ if sort_of(found) == INT:
            return found
    return refuse("write `a // b`, or `-(-a // b)` to round up")


def _is_instance(value: Value, kinds: Value, /) -> Any:
    def is_one(option: Value) -> bool:
        answers = {
            issubclass(each, kinds)
            for each in _types_of(option, kinds if type(kinds) is not tuple else tuple)
        }
        return answers.pop() if len(answers) == 1 else refuse("its type is not known here", option)

    kinds = _classes(kinds)
    content = contents(value, takes_entries=False)
    return either(*(guard for guard, option in options(content) if is_one(option)))


def _classes(kinds: Value) -> Any:
    """Those whose test goes by the class of a value alone."""
    if isinstance(kinds, tuple):
        return tuple(map(_classes, kinds))
    is_plain = type(kinds) in (type, type(collections.abc.Sequence), enum.EnumType)
    if type(kinds) is type and hasattr(kinds, "__next__"):
        refuse("one kind of iterator is not told from another; name `Iterator`")
    return kinds if is_plain else refuse("name a class, or a tuple of them", kinds)


def _types_of(content: Value, asked: Any) -> tuple[type, ...]:
    if sort := sort_of(content):
        return {BOOL: (bool,), INT: (int,), REAL: (int, float, Fraction)}[sort]
    if kind := class_of(content):
        is_model = [each.__module__ == containers.__name__ for each in (kind, asked)]
        real = getattr(kind, "stands_for", None) if is_model == [True, False] else kind
        return (real,) if real else ()
    if type(content) is OneShot:
        return GeneratorType, zip
    if isinstance(content, Collection):
        return (Row if isinstance(content, Row) else Collection,)
    if type(content) is Listing:
        return (content.kind,)
    return (type(content),) if is_constant(content) or type(content) in (tuple, float) else ()


def _class_of(content: Value) -> type:
    kind = class_of(content)
    return kind if kind and kind.__module__ != containers.__name__ else refuse("use `isinstance`")


def _get_attribute(value: Value, name: Value, /) -> Value:
    require_public(value, name if type(name) is str else refuse("name the attribute plainly"))
    return attribute(value, name)


def _partial(function: Value, /, *given: Value, **named: Value) -> Value:
    if not all(is_function(option) for _, option in options(function)):
        refuse("give it a function")
    return bound(function, *given, **named)


def _rearranging(
    function: Any, count: int | None, on_any: Any, /, *given: Value, **named: Value
) -> Value:
    """A function of `itertools` that never looks at an entry, so that Python can run it."""
    if is_same(named.get("repeat"), 0):  # Python would not even open the lists.
        refuse("repeat at least once")
    lists, rest = [sequence(each) for each in given[:count]], given[len(given[:count]) :]
    are_plain = all(each is None or type(each) is int for each in (*rest, *named.values()))
    if are_plain and all(each.items is not None for each in lists):
        return iterator(lambda: listing(function(*(each.items for each in lists), *rest, **named)))
    if on_any and not named and (are_plain and rest == (2,) if count else len(lists) == 2):
        return machine().call(on_any, *lists)
    raise UnknownSizeError(f"`{function.__name__}` needs lists of known length, or else pairs")


def _accumulate(iterable: Value, func: Value = None, *, initial: Value = None) -> Value:
    return machine().call(prelude.accumulate, iterator_over(iterable), func, initial)


MODELS: dict[Any, Callable[..., Value]] = {
    len: _len,
    abs: numbers.absolute,
    int: _int,
    float: _float,
    bool: lambda value=False, /: truth(value),
    str: partial(tabled, str),
    Fraction: _fraction,
    sum: reducers.add_up,
    math.fsum: lambda values, /: _float(reducers.add_up(values)),
    min: partial(reducers.extreme, "<"),
    max: partial(reducers.extreme, ">"),
    any: reducers.is_any,
    all: reducers.are_all,
    next: reducers.first_of,
    sorted: reducers.sort,
    iter: iterator_over,
    range: _range,
    zip: _zip,
    enumerate: _enumerate,
    reversed: _reversed,
    list: lambda values=(), /: new_list(values),
    tuple: lambda values=(), /: as_tuple(as_listing(values)),
    isinstance: _is_instance,
    type: lambda value, /: _class_of(contents(value)),
    getattr: _get_attribute,
    partial: _partial,
    typing.cast: lambda _, value, /: value,
    math.floor: partial(_rounded, 1),
    math.ceil: partial(_rounded, -1),
    itertools.pairwise: _pairwise,
    itertools.groupby: _group_by,
    itertools.chain: lambda *parts: machine().call(prelude.from_iterables, parts),
    itertools.accumulate: _accumulate,
    itertools.zip_longest: _zip_longest,
    itertools.combinations: partial(_rearranging, itertools.combinations, 1, prelude.pairs),
    itertools.permutations: partial(_rearranging, itertools.permutations, 1, None),
    itertools.product: partial(_rearranging, itertools.product, None, prelude.product),
    itertools.takewhile: lambda test, values, /: machine().call(
        prelude.taken_while, test, iterator_over(values)
    ),
    bisect.bisect_left: partial(_bisect, prelude.bisect_left),
    bisect.bisect_right: partial(_bisect, prelude.bisect_right),
    operator.index: integer,
    operator.eq: equal,
    operator.ne: unequal,
    **{vars(operator)[name]: partial(operators.binary, name) for name in ("add", "sub", "mul")},
    **{
        vars(operator)[n]: partial(compared, s)
        for n, s in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items()
    },
    **{
        each: partial(tabled, each)
        for each in (re.match, re.fullmatch, re.search, re.split, re.sub)
    },
    print: printed,
    warnings.warn: warned,
    **dict.fromkeys((logging.warning, logging.info, logging.debug), logged),
}
"""Each takes the values of the arguments."""

WRITTEN: dict[Any, Any] = {
    set: containers.Set,
    frozenset: containers.FrozenSet,
    dict: containers.Dict,
    dict.fromkeys: containers.from_keys,
    collections.Counter: containers.Counter,
    collections.defaultdict: containers.default_dict,
    map: prelude.mapped,
    filter: prelude.filtered,
    divmod: prelude.quotient_and_remainder,
    functools.reduce: prelude.reduce,
    itertools.chain.from_iterable: prelude.from_iterables,
    math.isclose: prelude.is_close,
    operator.itemgetter: prelude.item_getter,
    operator.attrgetter: prelude.attribute_getter,
    statistics.mean: prelude.mean,
    statistics.fmean: prelude.mean,
}
"""Each is Python, which is translated in its place."""
