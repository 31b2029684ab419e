"""The whole prediction, kept in memory for resolutions and for narrowing."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TypeAlias

from .lattices import Lattice, Piece, Step, pieces
from .outcomes import Measure, Outcome, Point, Resolution
from .paths import best_path
from .sentences import Sentence

Choices: TypeAlias = dict[tuple[int, int], int]
"""By (sentence, position), the index of the candidate that is chosen."""

Value: TypeAlias = Callable[[Outcome], Point]


def towards(measure: Measure, extreme: Fraction, sign: int) -> Value:
    """A sum that is greatest where the measure attains its best (`sign` 1) or its worst (-1).

    It is 0 there, as it is where the measure is undefined; so the larger denominator breaks ties.
    """
    numerator, denominator = extreme.as_integer_ratio()

    def value(outcome: Outcome) -> Point:
        x, y = measure(outcome)
        return sign * (denominator * y - numerator * x), x

    return value


@dataclass
class Corpus:
    sentences: list[Sentence] = field(default_factory=list)
    lattices: list[Lattice] = field(default_factory=list)

    def open_pieces(self, numbers: Iterable[int]) -> list[tuple[int, Piece]]:
        """Those of the given sentences that hold a choice, each with its sentence."""
        return [
            (number, piece)
            for number in numbers
            for piece in pieces(self.lattices[number])
            if self.open_positions(number, piece)
        ]

    def open_positions(self, number: int, piece: Piece) -> list[int]:
        tokens = self.sentences[number].tokens[piece.start : piece.start + len(piece.steps)]
        return [at for at, token in enumerate(tokens, piece.start) if len(token.candidates) > 1]

    def resolution(self, choices: Mapping[tuple[int, int], int]) -> Resolution:
        """The tags that the choices stand for. An item without one takes its first."""
        tags = [[token.candidates[0].text for token in each.tokens] for each in self.sentences]
        for (number, position), choice in choices.items():
            if choice:
                tags[number][position] = (
                    self.sentences[number].tokens[position].candidates[choice].text
                )
        return tags


def best_choices(open_pieces: Iterable[tuple[int, Piece]], value: Value) -> Choices:
    choices: Choices = {}
    known: dict[tuple[Step, ...], list[int]] = {}
    for number, (start, steps) in open_pieces:
        if steps not in known:
            known[steps] = [arc.choice for arc in best_path(steps, value)]
        choices.update(((number, at), each) for at, each in enumerate(known[steps], start) if each)
    return choices
