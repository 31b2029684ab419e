"""What a result is worth to an application (Paroubek and Tannier, section 3.2).

A reward is worked out from the counts, so changing it never changes what matched.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple, Self

from msgspec import Struct

from .counts import f_score, number, ratio
from .layers import Layer
from .shapes import Exact, shaped


class Worth(NamedTuple):
    """Weighted counts: what was earned, out of what was predicted and what there was to find."""

    earned: Fraction
    predicted: Fraction
    expected: Fraction


class Rewarded(NamedTuple):
    precision: Fraction | None
    recall: Fraction | None
    f: Fraction | None


class _SavedFunction(Struct):
    beta: Exact
    weights: dict[str, Exact]
    credit: list[tuple[str, str, Exact]]


@dataclass(frozen=True)
class Reward:
    beta: Fraction = Fraction(1)
    """Recall counts β times as much as precision."""

    weights: Mapping[str, Fraction] = field(default_factory=dict)
    """What an annotation of each label is worth, where that is not 1."""

    credit: Mapping[tuple[str, str], Fraction] = field(default_factory=dict)
    """The share earned in the right place by a wrong label: by reference label, then predicted."""

    def weight(self, label: str) -> Fraction:
        return self.weights.get(label, Fraction(1))

    def earned(self, reference: str, prediction: str) -> Fraction:
        """For two labels in one place. The lesser weight keeps precision and recall within 1."""
        share = 1 if reference == prediction else self.credit.get((reference, prediction), 0)
        return share * min(self.weight(reference), self.weight(prediction))

    def worth(self, layer: Layer) -> Worth:
        right, wrong, missed = (
            sum((self.weight(label) * count for label, count in counts.items()), Fraction(0))
            for counts in (layer.tp, layer.fp, layer.fn)
        )
        partial = sum(
            self.earned(gold, guess) * count
            for (gold, guess), count in layer.confusions.items()
            if gold != guess
        )
        return Worth(right + partial, right + wrong, right + missed)

    def f(self, worth: Worth) -> Fraction | None:
        return f_score(worth.earned, worth.expected, worth.predicted, self.beta)

    def ratios(self, worth: Worth) -> Rewarded:
        precision, recall = (ratio(worth.earned, whole) for whole in worth[1:])
        return Rewarded(precision, recall, self.f(worth))

    def to_dict(self, layer: Layer) -> dict[str, Any]:
        """What a layer is worth, and this function in exact terms."""
        worth = self.worth(layer)
        figures = {"beta": self.beta} | worth._asdict() | self.ratios(worth)._asdict()
        return {name: number(figures[name]) for name in figures} | {"function": self.described()}

    def described(self) -> dict[str, Any]:
        return {
            "beta": str(self.beta),
            "weights": {label: str(weight) for label, weight in sorted(self.weights.items())},
            "credit": [[*labels, str(share)] for labels, share in sorted(self.credit.items())],
        }

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> Self:
        function = shaped(saved.get("function"), _SavedFunction)
        return cls(
            Fraction(function.beta),
            {label: Fraction(weight) for label, weight in function.weights.items()},
            {(gold, guess): Fraction(share) for gold, guess, share in function.credit},
        )
