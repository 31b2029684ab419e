"""Lemmas on sums, counts and sequences."""

from roughcut_spec import Row
from roughcut_spec.vocabulary import (
    all_of,
    count,
    first,
    for_all,
    if_else,
    implies,
    indices,
    larger,
    sequences,
    smaller,
    total,
)

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import example, up_to
from .variables import k, within


def sum_of(terms: Row[int]) -> int:
    return total(terms, lambda value: value)


@lemma
def term_at_most_sum(proof: Proof, terms: Row[int], position: int) -> Fact:
    """A sum of terms that are not negative is at least zero, and at least each of its terms."""
    proof.assume(0 <= terms.size, for_all(terms, lambda value: 0 <= value))

    def holds(end: int) -> bool:
        partial = up_to(sum_of(terms), end)
        return all_of(0 <= partial, implies(within(position, end), terms[position] <= partial))

    growing = proof.induct(
        "each further term only adds", implies(k <= terms.size, holds(k)), on=k, at=[k]
    )
    return proof.show("take all the terms", holds(terms.size), growing.at(k=terms.size))


def sides_of(terms: Row[int], middle: int) -> tuple[Row[int], Row[int]]:
    return Row(middle, terms.at), Row(terms.size - middle - 1, lambda i: terms[middle + 1 + i])


@lemma
def sum_splits(proof: Proof, terms: Row[int], middle: int) -> Fact:
    """A sum is any one of its terms, and the sums on the two sides of that."""
    proof.assume(within(middle, terms.size))
    whole, (left, right) = sum_of(terms), sides_of(terms, middle)
    growing = proof.induct(
        "each further term is added to both",
        up_to(whole, middle + 1 + k) == sum_of(left) + terms[middle] + up_to(sum_of(right), k),
        definition(whole, middle),
        on=k,
    )
    goal = whole == sum_of(left) + terms[middle] + sum_of(right)
    return proof.show("take all the terms", goal, growing.at(k=right.size))


@lemma
def count_is_positive_with_a_member(proof: Proof, marks: Row[bool], position: int) -> Fact:
    """A count lies between 0 and the size, and is positive exactly when something is counted."""
    proof.assume(0 <= marks.size)
    earliest = first(marks, lambda mark: mark)

    def holds(end: int) -> bool:
        counted = up_to(count(marks, lambda mark: mark), end)
        return all_of(
            0 <= counted,
            counted <= end,
            (counted > 0) == (earliest < end),
            implies(all_of(within(position, end), marks[position]), counted > 0),
        )

    growing = proof.induct(
        "it stays 0 until the first member", implies(k <= marks.size, holds(k)), on=k, at=[k]
    )
    return proof.show("take the whole row", holds(marks.size), growing.at(k=marks.size))


@lemma
def count_of_interval(proof: Proof, size: int, low: int, high: int) -> Fact:
    """The positions of a range that lie in an interval are as many as the two have in common."""
    counted = count(indices(size), lambda position: all_of(low <= position, position < high))
    common = larger(smaller(size, high) - larger(low, 0), 0)
    return proof.induct("each position inside adds one to both", counted == common, on=size)


@lemma
def single_member_is_unique(proof: Proof, marks: Row[bool], one: int, other: int) -> Fact:
    """Two different members make a count at least 2."""
    proof.assume(within(one, marks.size), within(other, marks.size), one != other)
    proof.assume(marks[one], marks[other])
    counted = count(marks, lambda mark: mark)
    passed = if_else(one < k, 1, 0) + if_else(other < k, 1, 0)
    growing = proof.induct("each adds one when passed", up_to(counted, k) >= passed, on=k)
    return proof.show("both are passed by the end", counted >= 2, growing.at(k=marks.size))


def number_of(row: Row[int], choices: int) -> int:
    """The position of a row among all sequences of its length."""
    return first(sequences(row.size, choices), lambda digits: digits == row)


@lemma
def sequence_is_listed(proof: Proof, row: Row[int], choices: int, place: int) -> Fact:
    """Any row of numbers below `choices` is one of the `sequences`."""
    proof.assume(0 <= row.size, 0 <= choices, fits(row, choices))
    listed, number = sequences(row.size, choices), number_of(row, choices)
    return proof.show(
        "its entries are the digits of some number",
        all_of(
            within(number, listed.size),
            implies(within(place, row.size), listed[number][place] == row[place]),
        ),
        definition(listed.size, lambda position: row[position]),
        at=[place, example(for_all(row, lambda digit: within(digit, choices)))],
    )


def fits(row: Row[int], choices: int) -> bool:
    return for_all(row, lambda entry: within(entry, choices))
