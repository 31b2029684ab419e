"""Searches and extremes as folds, and sums of one term, so that all grow a token at a time."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from roughcut_spec.vocabulary import (
    all_of,
    first,
    fold,
    if_else,
    implies,
    indices,
    smaller,
)

from ...kernel.formulas import ARROW, BOOL, INT, Node, function, make, variable
from ...kernel.terms import lift, term
from ..facts import Fact, reading
from ..patterns import quantities, with_parts
from ..reasoning import Proof
from ..words import attaining, outermost
from .arithmetic import if_empty
from .meanings import up_to

_KEEPS, _VALUES = variable("#keeps", ARROW + BOOL), variable("#values", ARROW + INT)
_AT, _ONLY, _SIZE = (variable(f"#{name}", INT) for name in ("at", "only", "size"))


def as_folds(goal: Node, size: Node) -> tuple[Node, list[Fact]]:
    """The goal with a fold for each search and minimum over the tags, and why that is the same."""
    others, facts = {}, []
    for word in quantities(goal):
        if word.operator in ("first", "minimum") and quantities(word.arguments[0]) == (size,):
            end, keeps, *values = word.arguments
            given = {_SIZE: end, _KEEPS: keeps, **dict(zip([_VALUES], values, strict=False))}
            if values and word.sort == INT:
                others[word] = lift(_least(term(end), term(keeps), term(values[0])))
                facts.append(_on_minima().instance(given))
            elif not values:
                others[make("<", word, end)] = lift(_seen(term(end), term(keeps)) == 1)
                facts.append(_on_searches().instance(given))
    return with_parts(goal, others), facts


def _seen(end: Any, keeps: Any) -> Any:
    return fold(indices(end), 0, lambda seen, at: if_else(keeps(at), 1, seen))


def _least(end: Any, keeps: Any, values: Any) -> Any:
    def step(least: Any, at: Any) -> Any:
        lower = if_else(_seen(at, keeps) == 1, smaller(least, values(at)), values(at))
        return if_else(keeps(at), lower, least)

    return fold(indices(end), 0, step)


def _is_seen_once_passed() -> Fact:
    at, size, keeps = map(term, (_AT, _SIZE, _KEEPS))
    holds = _seen(at, keeps) == if_else(first(indices(size), keeps) < at, 1, 0)
    return Proof("searches").induct("it is passed", implies(at <= size, holds), on=at, at=[at])


@cache
def _on_searches() -> Fact:
    size, keeps = term(_SIZE), term(_KEEPS)
    holds = (first(indices(size), keeps) < size) == (_seen(size, keeps) == 1)
    facts = _is_seen_once_passed().instance({_AT: _SIZE}), if_empty(lift(_seen(size, keeps)))
    return Proof("searches").show("take every position", holds, facts)


@cache
def _on_minima() -> Fact:
    at, size, keeps, values = map(term, (_AT, _SIZE, _KEEPS, _VALUES))
    proof, word = Proof("minima"), term(make("minimum", _SIZE, _KEEPS, _VALUES))
    earliest, best, so_far = first(indices(size), keeps), attaining(word), _least(at, keeps, values)
    holds = all_of(implies(earliest < at, word <= so_far), implies(best < at, so_far == word))
    own = [reading(each, each) for each in map(lift, (earliest, best))]
    growing = proof.induct(
        "none is lower, and one attains it",
        implies(at <= size, holds),
        _is_seen_once_passed(),
        own,
        on=at,
        at=[at, best],
    )
    whole = implies(earliest < size, word == _least(size, keeps, values))
    return proof.show("take every position", whole, growing.instance({_AT: _SIZE}), at=[earliest])


def of_one_term(summed: Node, only: Node) -> Iterator[Fact]:
    """A sum is its term at one position, unless it has another."""
    values = function(lambda end: up_to(summed, end))
    fact = _on_one_term().instance({_VALUES: values, _ONLY: only, _SIZE: summed.arguments[0]})
    (other,) = outermost(term(fact.theorem.formula), "first")
    yield from (fact, reading(other, other), reading(summed, other), reading(summed, only))
    yield if_empty(up_to(summed, lift(0)))


@cache
def _on_one_term() -> Fact:
    at, only, size, value = map(term, (_AT, _ONLY, _SIZE, _VALUES))
    other = first(indices(size), lambda k: all_of(k != only, value(k + 1) != value(k)))
    gained = if_else(all_of(0 <= only, only < at), value(only + 1) - value(only), 0)
    holds = implies(at <= other, value(at) == value(0) + gained)
    shown = Proof("one-term").induct("no other step changes it", holds, on=at, at=[at])
    return shown.instance({_AT: _SIZE})


def on_starts(start: Node, one: Node, other: Node) -> Iterator[Fact]:
    """Spans that end at two tokens start apart, since starts never fall."""
    for early, late in (one, other), (other, one):
        yield reading(start, early)
        yield _starts_rise(up_to(start, _AT)).instance({_ONLY: early, _AT: early})
        yield _starts_rise(up_to(start, _AT)).instance({_ONLY: lift(term(early) + 1), _AT: late})


@cache
def _starts_rise(start: Node) -> Fact:
    at, early = term(_AT), term(_ONLY)
    is_later = implies(all_of(0 <= early, early <= at), term(up_to(start, _ONLY)) <= term(start))
    holds = all_of(term(start) <= at, is_later)
    return Proof("starts").induct("it stays, or moves up to the token", holds, on=at)
