"""A sum over pairs of segments that overlap, as a sum over the tokens where overlaps start."""

from typing import Any

from roughcut_spec import Segmentation
from roughcut_spec.vocabulary import any_of, for_all, if_else, implies, indices

from ..tactics.reasoning import Fact, Proof, definition
from .reordering import Terms, summed
from .segments import cuts_rise, same_sentence, token_has_segment
from .variables import i, j, k, t, within


def are_apart(one: Segmentation, other: Segmentation, row: int, column: int) -> bool:
    return any_of(one.cuts[row + 1] <= other.cuts[column], other.cuts[column + 1] <= one.cuts[row])


def over_pairs(table: Terms, one: Segmentation, other: Segmentation, rows: int) -> Any:
    return summed(rows, lambda row: summed(other.size, table(row)))


def over_pieces(table: Terms, one: Segmentation, other: Segmentation, tokens: int) -> Any:
    def gain(token: int) -> Any:
        row, column = one.segment_of[token], other.segment_of[token]
        is_start = any_of(one.cuts[row] == token, other.cuts[column] == token)
        return if_else(is_start, table(row)(column), 0)

    return summed(tokens, gain)


def sum_by_pieces(proof: Proof, table: Terms, one: Segmentation, other: Segmentation) -> Fact:
    """Two segments that overlap do so from one token on, which no other pair starts at."""

    def is_idle(row: int, column: int) -> Any:
        return implies(are_apart(one, other, row, column), table(row)(column) == 0)

    def in_row(row: int, columns: int) -> Any:
        return summed(columns, table(row))

    def holds(token: int) -> Any:
        row, column = one.segment_of[token], other.segment_of[token]
        passed = over_pairs(table, one, other, row) + in_row(row, column + 1)
        return over_pieces(table, one, other, token + 1) == passed

    def around(token: int) -> list[Any]:
        row, column = one.segment_of[token], other.segment_of[token]
        return [
            [token_has_segment(cut, token) for cut in (one, other)],
            before.at(i=row, j=column),
            after.at(i=row, k=column + 1, j=other.size),
            definition(in_row(row, column), column),
            definition(over_pairs(table, one, other, 0), row),
            definition(over_pieces(table, one, other, 0), token),
        ]

    idle = for_all(
        indices(one.size), lambda r: for_all(indices(other.size), lambda c: is_idle(r, c))
    )
    proof.assume(same_sentence(one, other), idle)
    in_a_row = proof.supposing(within(i, one.size), j <= other.size)
    before = in_a_row.induct(
        "earlier segments add nothing",
        implies(other.cuts[j] <= one.cuts[i], in_row(i, j) == 0),
        cuts_rise(other, j, j + 1),
        on=j,
        at=[i, j],
    )
    after = in_a_row.supposing(0 <= k, one.cuts[i + 1] <= other.cuts[k]).induct(
        "nor do later ones",
        in_row(i, j) == in_row(i, k),
        cuts_rise(other, k, j),
        on=j,
        start=k,
        at=[i, j],
    )
    growing = proof.induct(
        "a token starts a pair, or adds nothing",
        implies(t < one.length, holds(t)),
        around(t),
        around(t + 1),
        [_steps_by_one(cut) for cut in (one, other)],
        on=t,
    )
    last = one.length - 1
    return proof.show(
        "take all the tokens",
        over_pairs(table, one, other, one.size) == over_pieces(table, one, other, one.length),
        [growing.at(t=last), around(last), cuts_rise(one, 0, one.size)],
        cuts_rise(one, one.segment_of[last] + 1, one.size),
    )


def _steps_by_one(cut: Segmentation) -> list[Fact]:
    """From one token to the next, the segment is the same or the next."""
    here, there = cut.segment_of[t], cut.segment_of[t + 1]
    pairs = (0, here), (here + 1, there), (there + 1, here), (here + 1, there + 1)
    return [cuts_rise(cut, *pair) for pair in pairs]
