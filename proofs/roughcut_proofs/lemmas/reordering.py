"""Lemmas that add up the terms of a sum in another way. Each holds of integers and of ratios."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from roughcut_spec import Row, Segmentation
from roughcut_spec.vocabulary import all_of, first, if_else, implies, indices, negate, total

from ..kernel.formulas import Node, variable
from ..kernel.terms import lift, term
from ..tactics.reasoning import Fact, Proof, definition, sentence_of
from ..tactics.values import Parts, parts_of
from ..verifier.unknowns import Parameter
from .segments import cuts_rise
from .variables import j, k, t

Terms = Callable[..., Any]
_KINDS: dict[str, Any] = {kind.__name__: kind for kind in (int, Fraction, Segmentation)}
_KINDS |= {"Row[int]": Row[int], "Row[bool]": Row[bool]}


def summed(size: int, terms: Terms) -> Any:
    return total(indices(term(lift(size))), lambda at: terms(at))


def sum_reverses(proof: Proof, terms: Terms, size: int) -> Fact:
    """A sum is the same from its last term to its first."""
    proof.assume(0 <= size)

    def backwards(end: int) -> Any:
        return summed(end, lambda at: terms(size - 1 - at))

    whole = summed(size, terms)
    growing = proof.induct(
        "one more from the end is one fewer from the start",
        implies(k <= size, backwards(k) + summed(size - k, terms) == whole),
        definition(whole, size - 1 - k),
        on=k,
    )
    empty = definition(summed(0, terms), -1)
    return proof.show("take all the terms", backwards(size) == whole, growing.at(k=size), empty)


def sums_swap(proof: Proof, table: Terms, rows: int, columns: int) -> Fact:
    """A table has the same sum by rows as by columns."""
    proof.assume(0 <= rows, 0 <= columns)

    def by_rows(height: int, width: int) -> Any:
        return summed(height, lambda row: summed(width, table(row)))

    def column(height: int, at: int) -> Any:
        return summed(height, lambda row: table(row)(at))

    def by_columns(height: int, width: int) -> Any:
        return summed(width, lambda at: column(height, at))

    empty = proof.induct(
        "columns of nothing", by_columns(0, j) == 0, definition(column(0, j), -1), on=j
    )
    longer = proof.supposing(0 <= k).induct(
        "a further row adds an entry to each column",
        by_columns(k + 1, j) == by_columns(k, j) + summed(j, table(k)),
        definition(column(k, j), k),
        on=j,
    )
    growing = proof.induct(
        "add row after row",
        by_rows(k, columns) == by_columns(k, columns),
        [each.at(j=columns) for each in (empty, longer)],
        on=k,
    )
    goal = by_rows(rows, columns) == by_columns(rows, columns)
    return proof.show("take all the rows", goal, growing.at(k=rows))


def sum_by_segments(proof: Proof, terms: Terms, cut: Segmentation) -> Fact:
    """A sum over tokens can be taken a segment at a time."""
    proof.assume(cut.is_valid)

    def inside(index: int, end: int) -> Any:
        return summed(end, lambda at: terms(cut.cuts[index] + at))

    def by_segments(end: int) -> Any:
        return summed(end, lambda index: inside(index, cut.cuts[index + 1] - cut.cuts[index]))

    start = cut.cuts[k]
    further = proof.supposing(0 <= start).induct(
        "each token of the segment adds its term",
        summed(start + j, terms) == summed(start, terms) + inside(k, j),
        on=j,
    )
    growing = proof.induct(
        "add segment after segment",
        implies(k <= cut.size, by_segments(k) == summed(start, terms)),
        further.at(j=cut.cuts[k + 1] - start),
        [cuts_rise(cut, 0, k), cuts_rise(cut, k, k + 1)],
        on=k,
    )
    goal = by_segments(cut.size) == summed(cut.length, terms)
    return proof.show("take all the segments", goal, growing.at(k=cut.size))


def sum_by_positions(
    proof: Proof, terms: Terms, cut: Segmentation, skipped: int, size: int
) -> Fact:
    """A sum over some consecutive cuts is one over all positions, with 0 where there is none.

    A term depends on the cut's index, and on its position.
    """
    proof.assume(cut.is_valid, 0 <= skipped, 0 <= size, skipped + size <= cut.size + 1)

    def index(position: int) -> int:
        return first(indices(size), lambda at: cut.cuts[skipped + at] == position)

    def passed(position: int) -> int:
        return first(indices(size), lambda at: position <= cut.cuts[skipped + at])

    def spread(end: int) -> Any:
        return summed(end, lambda at: if_else(index(at) < size, terms(index(at))(at), 0))

    def gathered(end: int) -> Any:
        return summed(end, lambda at: terms(at)(cut.cuts[skipped + at]))

    here, then, found = passed(t), passed(t + 1), index(t)
    spans = [(here, here + 1), (here, found), (found, here)]
    moves = proof.show(
        "a position holds the next cut, or none",
        if_else(found < size, all_of(found == here, then == here + 1), then == here),
        [cuts_rise(cut, skipped + one, skipped + other) for one, other in spans],
        at=[here, here + 1, then, found],
    )
    none = proof.show("no cut is before 0", passed(0) == 0, cuts_rise(cut, 0, skipped), at=[0])
    growing = proof.induct(
        "both gain the term of a cut when they pass it",
        spread(t) == gathered(here),
        [moves, none],
        on=t,
    )
    end = cut.length + 1
    return proof.show(
        "all the cuts are passed by the end",
        spread(end) == gathered(size),
        growing.at(t=end),
        [cuts_rise(cut, each, cut.size) for each in (0, skipped + passed(end))],
    )


def sum_by_keys(
    proof: Proof, terms: Terms, owners: Row[int], keys: Row[int], kept: Row[bool]
) -> Fact:
    """Adding the terms of each different key adds each term whose key is there once."""
    proof.assume(0 <= owners.size, 0 <= keys.size)

    def earliest(end: int, key: int) -> int:
        return first(indices(end), lambda at: all_of(kept.at(at), keys.at(at) == key))

    def gain(index: int, end: int) -> Any:
        is_new = all_of(kept.at(index), negate(earliest(index, keys.at(index)) < index))
        owned = summed(end, lambda at: if_else(owners.at(at) == keys.at(index), terms(at), 0))
        return if_else(is_new, owned, 0)

    def covered(seen: int, end: int) -> Any:
        return summed(end, lambda at: if_else(earliest(seen, owners.at(at)) < seen, terms(at), 0))

    def by_keys(end: int) -> Any:
        return summed(end, lambda index: gain(index, owners.size))

    key = owners.at(j)
    empty = proof.induct("no key has no terms", covered(term(lift(0)), j) == 0, on=j)
    longer = proof.supposing(0 <= k).induct(
        "a key adds its terms unless it came before",
        covered(k + 1, j) == covered(k, j) + gain(k, j),
        on=j,
        at=[k, earliest(k, key), earliest(k + 1, key)],
    )
    growing = proof.induct(
        "add key after key",
        by_keys(k) == covered(k, owners.size),
        [each.at(j=owners.size) for each in (empty, longer)],
        on=k,
    )
    return growing.at(k=keys.size)


def factor_comes_out(proof: Proof, terms: Terms, size: int, factor: Any) -> Fact:
    """A factor of every term is one of the sum."""
    return _distributes(proof, terms, size, factor, lambda each, by: by * each)


def divisor_comes_out(proof: Proof, terms: Terms, size: int, divisor: Any) -> Fact:
    """A divisor of every term is one of the sum."""
    proof.assume(divisor != 0)
    return _distributes(proof, terms, size, divisor, lambda each, by: each.word("/", each, by))


def _distributes(proof: Proof, terms: Terms, size: int, by: Any, scaled: Terms) -> Fact:
    one, other = (term(variable(name, lift(by).sort)) for name in ("one", "other"))
    law = proof.calculate(
        "multiply out",
        all_of(
            scaled(one + other, by) == scaled(one, by) + scaled(other, by),
            implies(one == 0, scaled(one, by) == 0),
        ),
    )
    growing = proof.induct(
        "add a term to both",
        summed(k, lambda at: scaled(terms(at), by)) == scaled(summed(k, terms), by),
        law.at(one=summed(k, terms), other=terms(k)),
        on=k,
    )
    return growing.at(k=size)


def equal_terms_multiply(proof: Proof, terms: Terms, size: int) -> Fact:
    """A sum of equal terms is their number times the first."""
    each = term(variable("each", lift(terms(0)).sort))
    law = proof.calculate(
        "one more", all_of((k + 1) * each == k * each + each, implies(k == 0, k * each == 0))
    )
    alike = first(indices(size), lambda at: terms(at) != terms(0))
    growing = proof.induct(
        "add a term to both",
        implies(k <= alike, summed(k, terms) == k * terms(0)),
        law.at(each=terms(0)),
        on=k,
        at=[k],
    )
    return growing.at(k=size)


def taken_at(lemma: Callable[..., Fact], terms: Node, *values: Parts) -> Fact:
    """One of these lemmas, for a function that gives the terms. Its sort says which version."""
    kinds = tuple(value.kind for value in values)
    general = _general(lemma, terms.sort, kinds)
    bindings = {variable("terms", terms.sort): terms}
    for unknown, value in zip(_unknowns(kinds), values, strict=True):
        bindings |= parts_of(unknown).bound_to(value)
    return general.instance(bindings)


def _unknowns(kinds: tuple[str, ...]) -> list[Any]:
    return [Parameter(f"given{at}", _KINDS[kind]).unknown() for at, kind in enumerate(kinds)]


@cache
def _general(lemma: Callable[..., Fact], sort: str, kinds: tuple[str, ...]) -> Fact:
    name = lemma.__name__.replace("_", "-")
    fact = lemma(Proof(name), term(variable("terms", sort)), *_unknowns(kinds))
    return fact.named(name, sentence_of(lemma))
