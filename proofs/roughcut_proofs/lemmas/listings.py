"""Lemmas on listing the kept positions of a collection, and on rows that rise."""

from roughcut_spec import Row
from roughcut_spec.vocabulary import all_of, count, first, fold, for_all, if_else, implies, indices

from ..tactics.reasoning import Fact, Proof, definition, lemma
from ..tactics.words import up_to
from .variables import k, within


def rank(kept: Row[bool], position: int) -> int:
    """How many positions before this one are kept."""
    return count(indices(position), kept.at)


def ranked(kept: Row[bool], number: int) -> int:
    """The kept position that has this many before it."""
    return first(indices(kept.size), lambda at: all_of(kept.at(at), rank(kept, at) == number))


def after_last_stop(goes_on: Row[bool], token: int) -> int:
    return fold(indices(token), 0, lambda start, at: if_else(goes_on.at(at), start, at + 1))


def rises(row: Row[int]) -> bool:
    return for_all(indices(row.size - 1), lambda index: row[index] < row[index + 1])


@lemma
def rank_grows(proof: Proof, kept: Row[bool], early: int, late: int) -> Fact:
    """The rank never falls, gains at most one a position, and gains one past a kept position."""
    proof.assume(0 <= early)
    gain = rank(kept, late) - rank(kept, early)
    return proof.induct(
        "each position adds one or nothing",
        all_of(
            0 <= gain, gain <= late - early, implies(all_of(early < late, kept.at(early)), 0 < gain)
        ),
        definition(up_to(rank(kept, kept.size), 0), late),
        on=late,
        start=early,
    )


@lemma
def rank_is_in_range(proof: Proof, kept: Row[bool], position: int) -> Fact:
    """A kept position is the one that its rank picks out of the list."""
    proof.assume(within(position, kept.size), kept.at(position))
    number = rank(kept, position)
    found = ranked(kept, number)
    return proof.show(
        "any earlier kept position has a lower rank",
        all_of(within(number, rank(kept, kept.size)), found == position),
        [
            rank_grows(kept, *pair)
            for pair in [(0, position), (position, kept.size), (found, position)]
        ],
        definition(up_to(rank(kept, kept.size), 0), -1),
        at=[position],
    )


@lemma
def each_rank_is_taken(proof: Proof, kept: Row[bool], number: int) -> Fact:
    """Every entry of the list comes from a kept position."""
    proof.assume(0 <= number)
    found = ranked(kept, number)
    is_taken = all_of(within(found, kept.size), kept.at(found), rank(kept, found) == number)
    so_far = proof.induct(
        "the rank cannot pass a number without taking it",
        implies(all_of(k <= kept.size, number < rank(kept, k)), is_taken),
        on=k,
        at=[k],
    )
    return proof.show(
        "take all the positions",
        implies(number < rank(kept, kept.size), is_taken),
        so_far.at(k=kept.size),
        definition(rank(kept, kept.size), -1),
    )


@lemma
def later_is_greater(proof: Proof, row: Row[int], early: int, late: int) -> Fact:
    """In a row that rises, any later entry is greater."""
    proof.assume(rises(row), 0 <= early, late < row.size)
    return proof.induct(
        "each step rises", row[early] + (late - early) <= row[late], on=late, start=early, at=[late]
    )


@lemma
def last_stop_is_earlier(proof: Proof, goes_on: Row[bool], token: int) -> Fact:
    """A span starts inside the sentence, and no later than its token."""
    start = after_last_stop(goes_on, token)
    return proof.induct("it moves only to the next token", within(start, token + 1), on=token)
