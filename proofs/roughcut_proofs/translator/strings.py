"""Strings need no theory. Each is one of finitely many, so Python itself fills in a table."""

import re
from collections.abc import Callable
from enum import Enum
from itertools import product
from math import prod
from typing import Any

from ..kernel.formulas import BOOL, Node
from ..kernel.terms import Term
from .classes import is_plain_enumeration
from .heap import contents, new
from .logic import OPERATIONS, Value, both, either, is_valid, opposite, plain
from .machine import machine, refuse
from .sequences import length
from .values import Listing, Opaque, Union, listing, one_of, options

Table = list[tuple[Any, Any]]
"""Plain values, each with the condition under which it is the one."""

MESSAGE = Opaque("a string with a number in it can only be printed", is_printable=True)
MOST_ROWS = 5000
_CONSTANTS = {str, int, bool, type(None), re.Pattern, re.Match, re.RegexFlag}


def is_constant(value: Value) -> bool:
    is_member = isinstance(value, Enum) and is_plain_enumeration(type(value))
    return is_member or type(value) in _CONSTANTS


def is_text(value: Value) -> bool:
    if type(value) is not Union:
        return type(value) is str
    return all(type(option) is str for _, option in value.options)


def table_of(value: Value) -> Table | None:
    """None if the value could be any of infinitely many."""
    match value := contents(value):
        case Union():
            tables = [(guard, table_of(option)) for guard, option in value.options]
            if any(table is None for _, table in tables):
                return None
            return [(both(guard, c), each) for guard, table in tables for c, each in table or ()]
        case Term() if value.node.sort == BOOL:
            return [(value, True), (opposite(value), False)]
        case Term(node=Node("ite", "Int", (test, *sides))):
            return table_of(
                Union(
                    tuple(zip((plain(test), opposite(plain(test))), map(plain, sides), strict=True))
                )
            )
        case Term(node=Node("+" | "-" as sign, "Int", operands)):
            rows = table_of(tuple(map(plain, operands)))
            return rows and [(guard, OPERATIONS[sign](*row)) for guard, row in rows]
        case Listing(items=tuple(items)) if value.order.is_known and value.kind is list:
            rows = table_of(items)
            return rows and [(guard, list(row)) for guard, row in rows]
        case Listing(most=int(most)) if value.order.is_known and value.kind is list and most < 9:
            # Such as a slice of what `split` gives, which has one of a few lengths.
            lengths = ((OPERATIONS["="](length(value), size), size) for size in range(most + 1))
            possible = (pair for pair in lengths if not is_valid(opposite(pair[0])))
            rows = table_of(
                Union(tuple((g, listing(map(value.at, range(n)))) for g, n in possible))
            )
            return rows and [row for row in rows if not is_valid(opposite(row[0]))]
        case tuple() if type(value) is tuple:
            columns = [table_of(each) for each in value]
            if None in columns or prod(map(len, filter(None, columns))) > MOST_ROWS:
                return None
            cells = product(*filter(None, columns))
            rows = [(both(*(g for g, _ in row)), tuple(v for _, v in row)) for row in cells]
            return [row for row in rows if row[0] is not False]
    return [(True, value)] if is_constant(value) else None


def tabled(function: Callable[..., Any], /, *given: Value, **named: Value) -> Value:
    """Call a pure function of Python's own on every value that its arguments can have."""
    state, rows = machine(), table_of((*given, *named.values()))
    if rows is None:
        refuse("a string can be made only from tags and constants", *given)
    results: dict[object, tuple[list[Any], Any]] = {}
    for guard, row in rows:
        try:
            found = function(*row[: len(given)], **dict(zip(named, row[len(given) :], strict=True)))
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError) as error:
            state.require(opposite(guard), f"raises no {type(error).__name__}", type(error))
        else:
            key = id(found) if type(found) is re.Match else repr(found)
            results.setdefault(key, ([], found))[0].append(guard)
    value = one_of((either(*guards), _value(found)) for guards, found in results.values())
    return state.over(value, new) if any(type(o) is Listing for _, o in options(value)) else value


def _value(found: Any) -> Value:
    if type(found) in (tuple, list):
        return tuple(map(_value, found)) if type(found) is tuple else listing(map(_value, found))
    return found if is_constant(found) else refuse(f"it gives a {type(found).__name__}")


def by_kind(value: Value, compute: Callable[[Value], Value]) -> Value:
    """Compute with each option of a union, but with all its strings at once."""
    strings = tuple(option for option in options(value) if type(option[1]) is str)
    if len(strings) < 2:
        return machine().over(value, compute)
    if len(strings) == len(value.options):
        return compute(value)
    together = either(*(guard for guard, _ in strings)), Union(strings)
    others = (option for option in value.options if type(option[1]) is not str)
    return machine().over(Union((together, *others)), compute)
