"""Lemmas that add up the terms of a sum in another way. Each holds of integers and of ratios."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache
from typing import Any

from roughcut_spec import Row, Segmentation
from roughcut_spec.vocabulary import all_of, first, if_else, implies, indices, negate, total

from ..kernel.formulas import INT, REAL, Node, constant, make, variable, variables
from ..kernel.terms import lift, term
from ..tactics.parameters import Parameter
from ..tactics.patterns import conjuncts, replaced
from ..tactics.reasoning import Fact, Proof, definition, sentence_of
from ..tactics.values import Parts, parts_of
from ..tactics.words import everywhere, up_to
from .segments import cuts_rise, token_has_segment
from .variables import j, k, t

Terms = Callable[..., Any]
_EARLIER = variable("#earlier", INT)
_KINDS: dict[str, Any] = {kind.__name__: kind for kind in (int, Fraction, Segmentation)}
_KINDS |= {"Row[int]": Row[int], "Row[bool]": Row[bool]}


def summed(size: int, terms: Terms) -> Any:
    return total(indices(term(lift(size))), lambda at: terms(at))


def equal_terms_add_up(proof: Proof, terms: Terms, others: Terms, size: int) -> Fact:
    """Sums are equal if their terms are."""
    differing = first(indices(size), lambda at: terms(at) != others(at))
    alike = implies(k <= differing, summed(k, terms) == summed(k, others))
    growing = proof.induct("add a term to both", alike, on=k, at=[k])
    sums = summed(size, terms), summed(size, others)
    empty = [definition(each, -1) for each in sums]
    goal = implies(size <= differing, sums[0] == sums[1])
    return proof.show("take all the terms", goal, growing.at(k=size), empty)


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


def lengths_add_up(proof: Proof, terms: Terms, cut: Segmentation, end: int) -> Fact:
    """The lengths of the first segments add up to the cut after them."""
    differing = first(indices(cut.size), lambda at: terms(at) != cut.cuts[at + 1] - cut.cuts[at])
    proof.assume(cut.is_valid, cut.size <= differing)
    growing = proof.induct(
        "add segment after segment",
        implies(k <= cut.size, summed(k, terms) == cut.cuts[k]),
        on=k,
        at=[k],
    )
    return growing.at(k=end)


def lengths_find_segment(proof: Proof, terms: Terms, cut: Segmentation, token: int) -> Fact:
    """A token's segment is the first at which the lengths add up to more than its position."""
    adding, own = lengths_add_up(proof, terms, cut, k), cut.segment_of[token]
    found = first(indices(cut.size), lambda at: token < summed(at + 1, terms))
    return proof.supposing(0 <= token, token < cut.length).show(
        "each sum is a cut",
        found == own,
        [adding.at(k=each + 1) for each in (own, found)],
        [token_has_segment(cut, token), cuts_rise(cut, found + 1, own)],
        at=[own],
    )


def shifted(terms: Terms, size: int, start: int) -> Any:
    return summed(size + start, lambda at: if_else(start <= at, terms(at), 0))


def sum_shifts(proof: Proof, terms: Terms, size: int, start: int) -> Fact:
    """A sum from some start is one from 0, with 0 for each term before the start."""
    proof.assume(0 <= start, 0 <= size)
    whole = shifted(terms, size, start)
    before = proof.induct("nothing is added", implies(k <= start, up_to(whole, k) == 0), on=k)
    growing = proof.induct(
        "add a term to both",
        shifted(terms, k, start) == summed(k, lambda at: terms(start + at)),
        before.at(k=start),
        on=k,
    )
    return growing.at(k=size)


def over_values(terms: Terms, keys: Row[int], limit: int) -> Any:
    """Each number below the limit adds a term, if it is a key. That may depend on where it is."""

    def gain(key: int) -> Any:
        at = first(keys, lambda each: each == key)
        return if_else(at < keys.size, terms(at)(key), 0)

    return summed(limit, gain)


def sum_by_values(proof: Proof, added: Terms, terms: Terms, keys: Row[int], limit: int) -> Fact:
    """A sum over different keys, such as cuts, is one over all numbers, with 0 for the others."""
    proof.assume(0 <= keys.size, 0 <= limit)

    def gain(at: int, below: int) -> Any:
        key = keys.at(at)
        counts = all_of(0 <= key, key < below, first(keys, lambda each: each == key) == at)
        return if_else(counts, terms(at)(key), 0)

    def by_entries(end: int, below: int) -> Any:
        return summed(end, lambda at: gain(at, below))

    holder = first(keys, lambda each: each == t)
    empty = proof.induct("no number is below 0", by_entries(k, term(lift(0))) == 0, on=k)
    more = if_else(holder < k, terms(holder)(t), 0)
    wider = proof.supposing(0 <= t).induct(
        "a further number lets in the first entry that has it",
        implies(k <= keys.size, by_entries(k, t + 1) == by_entries(k, t) + more),
        on=k,
    )
    growing = proof.induct(
        "add number after number",
        over_values(terms, keys, t) == by_entries(keys.size, t),
        [each.at(k=keys.size) for each in (empty, wider)],
        on=t,
    )
    differing = first(indices(keys.size), lambda at: added(at) != gain(at, limit))
    alike = equal_terms_add_up(proof, added, lambda at: gain(at, limit), keys.size)
    is_same = summed(keys.size, added) == over_values(terms, keys, limit)
    return proof.show(
        "take all the entries and all the numbers",
        implies(keys.size <= differing, is_same),
        [alike, growing.at(t=limit)],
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


def mean_lies_between_terms(proof: Proof, terms: Terms, size: int) -> Fact:
    """Some term is at least the mean, and some term is at most the mean."""
    proof.assume(0 < size)
    whole = summed(size, terms)
    level = term(variable("level", REAL))
    steps = proof.calculate(
        "one more", all_of((k + 1) * level == k * level + level, implies(k == 0, k * level == 0))
    )
    high = first(indices(size), lambda at: level <= terms(at))
    low = first(indices(size), lambda at: terms(at) <= level)
    gap = summed(k, terms) - k * level
    growing = proof.induct(
        "terms on one side of a level keep the sum on that side",
        all_of(
            implies(k == 0, gap == 0),
            implies(all_of(0 < k, k <= high), gap < 0),
            implies(all_of(0 < k, k <= low), 0 < gap),
        ),
        steps,
        on=k,
        at=[k],
    )
    one = term(variable("one", lift(whole).sort))
    undone = proof.calculate("multiply out", size * one.word("/", one, size) == one).at(one=whole)
    mean = whole.word("/", whole, size)
    found = (term(replaced(lift(each), lift(level), lift(mean))) for each in (high, low))
    return proof.show(
        "the sum is the size times the mean",
        all_of(*(each < size for each in found)),
        [growing.at(k=size, level=mean), undone],
    )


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


def first_occurrence(added: Node, position: Node) -> tuple[Node, Node, Node] | None:
    """A sum over a set or a dict skips a key that came before.

    Gives the search for that, whether the entry at the position is kept, and its key.
    """
    for word in everywhere([added], "first"):
        if word.arguments[0] is position:
            *kept, same = conjuncts(make("apply", word.arguments[1], _EARLIER))
            is_plain = not any(position in variables(each) for each in kept)
            if is_plain and same.operator == "=" and same.arguments[1].sort == INT:
                is_kept = make("and", *kept or [constant(True)])
                return word, replaced(is_kept, _EARLIER, position), same.arguments[1]
    return None


def taken_at(lemma: Callable[..., Fact], *values: Node | Parts) -> Fact:
    """One of these lemmas. A formula is a function that gives terms, whose sort may be any."""
    given = [Parts(each.sort, (each,)) if isinstance(each, Node) else each for each in values]
    kinds = tuple(value.kind for value in given)
    bindings: dict[Node, Node] = {}
    for unknown, value in zip(_unknowns(kinds), given, strict=True):
        is_terms = value.kind not in _KINDS
        bindings |= (
            {lift(unknown): value.formulas[0]} if is_terms else parts_of(unknown).bound_to(value)
        )
    return _general(lemma, kinds).instance(bindings)


def _unknowns(kinds: tuple[str, ...]) -> list[Any]:
    return [
        Parameter(f"given{at}", _KINDS[kind]).unknown()
        if kind in _KINDS
        else term(variable(f"terms{at}", kind))
        for at, kind in enumerate(kinds)
    ]


@cache
def _general(lemma: Callable[..., Fact], kinds: tuple[str, ...]) -> Fact:
    name = lemma.__name__.replace("_", "-")
    return lemma(Proof(name), *_unknowns(kinds)).named(name, sentence_of(lemma))
