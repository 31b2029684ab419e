"""What a result is worth to an application (Paroubek and Tannier, section 3.2).

A reward is worked out from the counts, so changing it never changes what matched.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from .counts import Layer


class Worth(NamedTuple):
    """Weighted counts: what was earned, out of what was predicted and what there was to find."""

    earned: Fraction
    predicted: Fraction
    expected: Fraction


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
        whole = self.beta**2 * worth.expected + worth.predicted
        return (1 + self.beta**2) * worth.earned / whole if whole else None
