"""Lemmas on any sums, minima, products and ratios, which the search takes where it needs them."""

from collections.abc import Iterator
from functools import cache
from itertools import permutations
from typing import Any

from roughcut_spec.vocabulary import (
    all_of,
    any_of,
    first,
    if_else,
    implies,
    indices,
    larger,
    smaller,
)

from ...kernel.formulas import INT, REAL, Node, make, variable
from ...kernel.smtlib import is_nonlinear
from ...kernel.terms import lift, term
from ...tactics.facts import Fact
from ...tactics.reasoning import Proof, definition
from ...tactics.words import attaining
from ..reordering import Terms, summed
from ..variables import k


def least_is_attained(proof: Proof, keeps: Terms, entries: Terms, size: int) -> Fact:
    """A minimum of something is one of its entries."""
    least = term(make("minimum", *map(lift, (size, keeps, entries))))
    some = term(make("first", lift(size), lift(keeps)))
    is_attained = implies(some < size, attaining(least) < size)
    return proof.show("by its definition", is_attained, definition(least, some))


def least_takes_a_step(proof: Proof, keeps: Terms, entries: Terms, size: int) -> Fact:
    """A minimum of one more entry is the lower of that and the minimum before."""
    proof.assume(0 <= size)
    ends = size, size + 1
    old, new = (term(make("minimum", *map(lift, (end, keeps, entries)))) for end in ends)
    found = [term(make("first", lift(end), lift(keeps))) for end in ends]
    had, has = (each < end for each, end in zip(found, ends, strict=True))
    lower = if_else(had, smaller(old, entries(size)), entries(size))
    goal = all_of(
        has == any_of(had, keeps(size)), implies(has, new == if_else(keeps(size), lower, old))
    )
    goal = all_of(goal, implies(had, 0 < size), implies(all_of(0 < size, keeps(0)), had))
    points = 0, size, *found, attaining(old), attaining(new)
    read = [definition(word, at) for word in (old, new, *found) for at in points]
    return proof.show("compare where they are attained", goal, read)


def sum_stays(proof: Proof, terms: Terms, start: int, end: int) -> Fact:
    """A sum gains nothing where its terms are 0."""
    proof.assume(0 <= start)
    gaining = first(indices(end), lambda at: all_of(start <= at, terms(at) != 0))
    stays = implies(k <= gaining, summed(k, terms) == summed(start, terms))
    return proof.induct("add a term", stays, on=k, start=start, at=[k]).at(k=end)


def sum_grows_evenly(proof: Proof, terms: Terms, start: int, end: int) -> Fact:
    """Equal terms add their number times the first of them."""
    proof.assume(0 <= start)
    count, each = (
        term(variable(name, lift(like).sort)) for name, like in [("count", k), ("each", terms(0))]
    )
    more = all_of((count + 1) * each == count * each + each, implies(count == 0, count * each == 0))
    law = Proof(proof.name).calculate("one more", more).at(count=k - start, each=terms(start))
    uneven = first(indices(end), lambda at: all_of(start <= at, terms(at) != terms(start)))
    grows = summed(k, terms) == summed(start, terms) + (k - start) * terms(start)
    return proof.induct(
        "add a term", implies(k <= uneven, grows), law, on=k, start=start, at=[k]
    ).at(k=end)


def sums_agree(proof: Proof, terms: Terms, others: Terms, size: int, other_size: int) -> Fact:
    """Sums are equal if their terms are, with 0 for those past the end of the shorter."""
    sides, end = ((terms, size), (others, other_size)), larger(larger(size, other_size), 0)

    def differ(at: int) -> Any:
        one, other = (if_else(at < count, each(at), 0) for each, count in sides)
        return one != other

    one, other = (if_else(k < count, summed(k, each), summed(count, each)) for each, count in sides)
    empty = [definition(summed(count, each), -1) for each, count in sides]
    alike = implies(k <= first(indices(end), differ), one == other)
    return proof.induct("add a term to both", alike, empty, on=k, at=[k]).at(k=end)


@cache
def instance(fact: Fact, *values: tuple[Node, Node]) -> Fact:
    return fact.instance(dict(values))


def factor_names(sort: str) -> list[Node]:
    return [variable(f"#factor{number}", sort) for number in range(4)]


@cache
def nearby_product(sort: str, across: int, up: int) -> Fact:
    a, b, c, d = map(term, factor_names(sort))
    proof = Proof("nearby-product", [a == c + across, b == d + up])
    return proof.calculate("multiply out", a * b == c * d + across * d + up * c + across * up)


@cache
def ratios_in_order() -> Fact:
    a, b, c, d = factor_names(REAL)
    proof = Proof(
        "ratios-in-order", [0 <= term(a), term(a) <= term(c), 0 < term(d), term(d) <= term(b)]
    )
    return proof.calculate("multiply out", term(make("<=", make("/", a, b), make("/", c, d))))


def factored(ratio: Node) -> Iterator[Fact]:
    """A product of integers over a divisor is one of them times a ratio."""
    match ratio:
        case Node("/", _, (Node("to_real", _, (Node("*") as top,)), divisor)) if is_nonlinear(top):
            for factors in dict.fromkeys(permutations(top.arguments)):
                yield instance(
                    _factor_comes_out(),
                    *zip(factor_names(INT), factors, strict=False),
                    (factor_names(REAL)[0], divisor),
                )


@cache
def _factor_comes_out() -> Fact:
    (a, b, *_), divisor = factor_names(INT), factor_names(REAL)[0]
    whole = make("=", make("/", make("*", a, b), divisor), make("*", a, make("/", b, divisor)))
    return Proof("factored-ratio", [term(divisor) != 0]).calculate("multiply out", term(whole))
