"""What Python's own functions mean. Each is known by identity, so a user's `max` is another."""

import bisect
import itertools
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial, reduce
from typing import Any, Protocol

from roughcut_spec.vocabulary import larger, smaller

from . import prelude, sequences
from .core import choice
from .sequences import Body, Indexed, List, OneShot, Stream, each, indexed, source_of_loop
from .writing import INFINITY, MINUS_INFINITY, NOTHING, Scalar, Writer


class Caller(Protocol):
    code: Writer
    owner: object

    def call(self, function: Any, /, *arguments: Any, **keywords: Any) -> Any: ...

    def truth(self, value: Any) -> Any: ...


@dataclass(frozen=True)
class Primitive:
    """A function that is lowered by `lower(caller, *arguments)`."""

    lower: Callable[..., Any]


_ZERO, _ONE, _ITSELF = Scalar(0), Scalar(1), Primitive(lambda _, entry: entry)


def flag(condition: Any) -> Scalar:
    return Scalar(choice(condition, 1, 0))


def size_of(code: Writer, value: object) -> Any:
    if isinstance(value, tuple):
        return len(value)
    return code.kept(value.size) if isinstance(value, List) else indexed(code, value).size


def arithmetic(code: Writer, operation: Callable[[Any, Any], Any], left: Any, right: Any) -> Scalar:
    one, other = code.integer(left), code.integer(right)
    if operation not in (operator.floordiv, operator.mod):
        return code.result(operation(one, other))
    quotient = code.quotient(one, other)
    return Scalar(quotient if operation is operator.floordiv else one - other * quotient)


def _summarised(caller: Caller, name: str, entries: Any, by_loop: Callable[[], Any]) -> Any:
    """A list that was only appended to knows its sum and extremes, which spares a loop."""
    code = caller.code
    if not (isinstance(entries, List) and isinstance(entries.columns, Scalar)):
        return by_loop()
    result, (then, otherwise) = code.cell(NOTHING), code.branches(entries.is_summed == 1)
    with code.into(then):
        code.require(name == "sum" or entries.size > 0, "has an entry to take")
        code.put(result, code.result(entries.summary[name]))
    with code.into(otherwise):
        code.put(result, by_loop())
    return result


def _sum(caller: Caller, entries: Any, /, start: Any = None) -> Any:
    total = _summarised(caller, "sum", entries, lambda: caller.call(prelude.add_up, entries))
    return total if start is None else arithmetic(caller.code, operator.add, start, total)


def _extreme(
    name: str, caller: Caller, /, *given: Any, key: Any = None, default: Any = None
) -> Any:
    code = caller.code

    def beats(new: Any, old: Any) -> Any:
        return code.less(new, old) if name == "min" else code.less(old, new)

    if not given or (given[1:] and default is not None):
        code.refuse("these arguments do not fit the function")
    if given[1:] and key is None:
        return reduce(lambda old, new: code.chosen(beats(new, old), new, old), given)
    entries, test = given if given[1:] else given[0], Primitive(lambda _, *two: flag(beats(*two)))
    fallback = () if default is None else (default,)
    if key is not None:
        return caller.call(prelude.extreme_by, entries, test, key, *fallback)
    by_loop = partial(caller.call, prelude.extreme, entries, test)
    if default is None or not (isinstance(entries, List) and isinstance(default, Scalar)):
        return by_loop(*fallback) if fallback else _summarised(caller, name, entries, by_loop)
    code.put(result := code.cell(default), default)
    with code.when(entries.size > 0):
        code.put(result, _summarised(caller, name, entries, by_loop))
    return result


def _range(caller: Caller, first: Any, stop: Any = None, step: Any = _ONE, /) -> Indexed:
    bounds = (_ZERO, first) if stop is None else (first, stop)
    start, end, stride = map(caller.code.integer, (*bounds, step))
    if stop is not None:  # numba counts the entries from the difference.
        caller.code.result(larger(end - start, start - end))
    return sequences.progression(caller.code, start, end, stride)


def _zip(caller: Caller, /, *given: Any, strict: Any = None) -> OneShot:
    code = caller.code
    sources = [source_of_loop(code, each) for each in given]
    rows = [source for source in sources if isinstance(source, Indexed)]
    streams = [source for source in sources if isinstance(source, Stream)]
    is_strict = False if strict is None else caller.truth(strict)
    if streams[1:] or not sources or (streams and is_strict is not False):
        code.refuse("put the generators in `list(...)` first")
    watched = tuple(pair for source in sources for pair in source.watched)
    size = code.kept(reduce(smaller, [row.size for row in rows])) if rows else None
    for row in rows:
        code.require(choice(is_strict, row.size == size, True), "has lists of one length")

    def entry(index: Any, streamed: Any = None) -> tuple[Any, ...]:
        return tuple(s.at(index) if isinstance(s, Indexed) else streamed for s in sources)

    def in_step(body: Body) -> None:
        def step(streamed: Any) -> None:
            code.leave_unless(size is None or done < size, whole)
            body(entry(done, streamed))
            code.assign(done, done + 1)

        done = code.variable(0)
        with code.block() as whole:
            each(code, streams[0], step)

    zipped = Stream(in_step, watched) if streams else Indexed(size, entry, watched=watched)
    return OneShot(zipped, code.loop)


def _enumerate(caller: Caller, /, iterable: Any, start: Any = _ZERO) -> OneShot:
    code = caller.code
    source, first = source_of_loop(code, iterable), code.kept(code.integer(start))
    if isinstance(source, Indexed):
        numbered = Indexed(source.size, lambda k: (code.result(first + k), source.at(k)))
        return OneShot(replace(numbered, watched=source.watched), code.loop)

    def counting(body: Body) -> None:
        def step(entry: Any) -> None:
            body((code.result(number), entry))
            code.assign(number, number + 1)

        number = code.variable(first)
        each(code, source, step)

    return OneShot(Stream(counting), code.loop)


def _reversed(caller: Caller, entries: Any, /) -> OneShot:
    code = caller.code
    whole = indexed(code, entries)
    watched = source_of_loop(code, entries).watched
    return OneShot(
        replace(sequences.sliced(code, whole, None, None, -1), watched=watched), code.loop
    )


def _pairwise(caller: Caller, entries: Any, /) -> Any:
    code = caller.code
    source = source_of_loop(code, entries)
    if isinstance(source, Stream):
        return caller.call(prelude.pairwise, OneShot(source, code.loop))
    size = code.kept(larger(source.size - 1, 0))
    pairs = Indexed(size, lambda k: (source.at(k), source.at(k + 1)), watched=source.watched)
    return OneShot(pairs, code.loop)


def listed(caller: Caller, entries: Any = (), /) -> Indexed | List:
    """Python's `list`."""
    code = caller.code
    source = source_of_loop(code, entries)
    if isinstance(source, Stream) or any(items.changes != n for items, n in source.watched):
        return sequences.collected(code, caller.owner, source)
    return replace(source, is_list=True, watched=())


def _tuple(caller: Caller, entries: Any, /) -> Indexed:
    return replace(indexed(caller.code, listed(caller, entries)), is_list=False)


def _chain(caller: Caller, /, *given: Any) -> OneShot:
    def in_turn(body: Body) -> None:
        for part in given:
            each(caller.code, source_of_loop(caller.code, part), body)

    given = caller.code.copy(given)
    return OneShot(Stream(in_turn), caller.code.loop)


def _iterator(code: Writer, entries: Any) -> OneShot:
    """Python's `iter`, which its library applies at once, and a generator only when first read."""
    return OneShot(source_of_loop(code, entries), code.loop)


def _next(caller: Caller, entries: Any, default: Any = None, /) -> Any:
    if not isinstance(entries, OneShot):
        caller.code.refuse("`next` takes a generator")
    return caller.call(prelude.first_of, entries, *(() if default is None else (default,)))


def _bisect(search: Any, caller: Caller, /, *given: Any, key: Any = _ITSELF, **bounds: Any) -> Any:
    return caller.call(search, *given, key=key, **bounds)


def _float(caller: Caller, text: Any, /) -> Scalar:
    caller.code.refuse_if_compiled()
    name = text.lower() if isinstance(text, str) else ""
    if not re.fullmatch("[+-]?inf(inity)?", name):
        caller.code.refuse("count in integers; the only floats are the two infinities")
    return Scalar(-1, MINUS_INFINITY) if name.startswith("-") else Scalar(1, INFINITY)


def _absolute(caller: Caller, value: Any, /) -> Scalar:
    number = caller.code.integer(value)
    return caller.code.result(larger(number, -number))


def _by_prelude(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda caller, /, *given: caller.call(function, *given)


LIBRARY: dict[object, Callable[..., Any]] = {
    len: lambda caller, entries, /: Scalar(size_of(caller.code, entries)),
    abs: _absolute,
    int: lambda caller, value, /: Scalar(caller.code.integer(value)),
    bool: lambda caller, value, /: flag(caller.truth(value)),
    float: _float,
    sum: _sum,
    min: partial(_extreme, "min"),
    max: partial(_extreme, "max"),
    any: _by_prelude(prelude.is_any),
    all: _by_prelude(prelude.are_all),
    next: _next,
    range: _range,
    zip: _zip,
    enumerate: _enumerate,
    reversed: _reversed,
    list: listed,
    tuple: _tuple,
    map: lambda caller, f, /, *given: caller.call(prelude.mapped, f, _zip(caller, *given)),
    filter: lambda caller, f, entries, /: caller.call(
        prelude.filtered, f, _iterator(caller.code, entries)
    ),
    itertools.pairwise: _pairwise,
    itertools.chain: _chain,
    itertools.accumulate: lambda caller, entries, /, *, initial=NOTHING: caller.call(
        prelude.accumulate, _iterator(caller.code, entries), initial=initial
    ),
    bisect.bisect_left: partial(_bisect, prelude.bisect_left),
    bisect.bisect_right: partial(_bisect, prelude.bisect_right),
    operator.add: lambda caller, a, b, /: arithmetic(caller.code, operator.add, a, b),
    operator.sub: lambda caller, a, b, /: arithmetic(caller.code, operator.sub, a, b),
}
