"""The whole prediction, kept in memory for resolutions and for narrowing."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from .lattices import Lattice, pieces
from .outcomes import Measure, Outcome, Point, Resolution, Value
from .parts import FreePart, Part
from .sentences import Sentence


@dataclass
class Corpus:
    sentences: Sequence[Sentence]
    lattices: Sequence[Lattice]

    @cached_property
    def _first_choices(self) -> list[list[str | None]]:
        return [[token.candidates[0].text for token in each.tokens] for each in self.sentences]

    def free_parts(self, constrained: Iterable[Part]) -> Iterator[FreePart]:
        """The pieces that hold a choice, apart from those that are in the `constrained` parts."""
        taken = {item for part in constrained for item in part.items}
        for sentence, lattice in zip(self.sentences, self.lattices, strict=True):
            if not sentence.open_positions(0, len(lattice)):
                continue
            for start, steps in pieces(lattice):
                positions = sentence.open_positions(start, start + len(steps))
                if positions and (sentence.number, positions[0]) not in taken:
                    items = [(sentence.number, position) for position in positions]
                    yield FreePart(steps, start, items)

    def attaining(
        self, parts: Iterable[Part], measure: Measure, extreme: Fraction, sign: int
    ) -> Resolution:
        """A resolution at the measure's best (`sign` 1) or its worst (-1), which is `extreme`."""
        value = _towards(measure, extreme, sign)
        tags = list(map(list.copy, self._first_choices))
        for part in parts:
            for item, choice in part.best(value).items():
                tags[item[0]][item[1]] = self.text(item, choice)
        return tags

    def text(self, item: tuple[int, int], choice: int) -> str | None:
        return self.sentences[item[0]].tokens[item[1]].candidates[choice].text


def _towards(measure: Measure, extreme: Fraction, sign: int) -> Value:
    """A sum whose greatest value, 0, is reached where the measure is at the extreme.

    It is 0 too where the measure is undefined, so the larger denominator breaks ties.
    """
    numerator, denominator = extreme.as_integer_ratio()

    def value(outcome: Outcome) -> Point:
        x, y = measure(outcome)
        return sign * (denominator * y - numerator * x), x

    return value
