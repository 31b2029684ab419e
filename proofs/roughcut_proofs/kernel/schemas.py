"""What the words over unknown sizes mean. These six schemas are all that the kernel assumes.

Each is true of the word's plain meaning, and says nothing where that meaning is an error.
"""

from typing import cast

from roughcut_spec.vocabulary import (
    Row,
    all_of,
    any_of,
    exists,
    for_all,
    if_else,
    implies,
    indices,
    negate,
    sequences,
)

from .formulas import ARROW, INT, Node, make
from .terms import called, curried, lift, parameters_for, term


def schema(word: Node, point: Node) -> Node:
    """The defining property of a word, taken at one point."""
    value, at = term(word), term(point)
    match word.operator, [term(argument) for argument in word.arguments]:
        case "fold", [size, start, step]:
            so_far, further = (
                term(make("fold", lift(end), *word.arguments[1:])) for end in (at, at + 1)
            )
            meaning = all_of(
                implies(size <= 0, value == start),
                implies(0 <= at, further == step(so_far)(at)),
            )
        case "first", [size, meets]:
            meaning = all_of(
                0 <= value,
                any_of(value <= size, value == 0),
                implies(value < size, meets(value)),
                implies(all_of(0 <= at, at < value), negate(meets(at))),
            )
        case "minimum", [size, keeps, entry]:
            attained = exists(indices(size), lambda i: all_of(keeps(i), entry(i) == value))
            candidate = all_of(0 <= at, at < size, keeps(at))
            meaning = implies(candidate, all_of(value <= entry(at), attained))
        case "digit", [_, base, _]:
            meaning = implies(0 < base, all_of(0 <= value, value < base))
        case "power", [base, length] if point.sort == ARROW + INT:
            # Here the point is a row of integers: if they are digits, some number spells it.
            row = Row(length, at)
            fits = for_all(row, lambda digit: all_of(0 <= digit, digit < base))
            spelt = exists(sequences(length, base), lambda digits: digits == row)
            meaning = implies(all_of(0 <= length, 0 <= base, fits), spelt)
        case "recursion", [measure, step, *given]:
            # A call that does not lower the measure is an error, as is 0 to the power -1.
            def again(*inner: int) -> int:
                size, error = called(measure, inner), term(make("power", lift(0), lift(-1)))
                call = term(make("recursion", *word.arguments[:2], *map(lift, inner)))
                is_lower = all_of(0 <= size, size < called(measure, given))
                return cast(int, if_else(is_lower, call, error))

            itself = term(curried(again, parameters_for(word.arguments[2:])))
            meaning = value == called(step, [itself, *given])
        case _:
            raise TypeError(f"`{word.operator}` has no defining schema at a point of {point.sort}")
    return lift(meaning)
