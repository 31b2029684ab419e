"""True and false positives and negatives, and equations 4 to 7 on their numbers."""

from fractions import Fraction
from typing import Any, NamedTuple

RATIOS = ("precision", "recall", "f1")
Amount = int | Fraction


def ratio(part: Amount, whole: Amount) -> Fraction | None:
    return Fraction(part, whole) if whole else None


def f_terms(matched: Any, expected: Any, predicted: Any, beta: Any = 1) -> tuple[Any, Any]:
    """The numerator and the denominator of Fβ, which add up over the parts of a corpus."""
    return (1 + beta**2) * matched, beta**2 * expected + predicted


def f_score(
    matched: Amount, expected: Amount, predicted: Amount, beta: Amount = 1
) -> Fraction | None:
    return ratio(*f_terms(matched, expected, predicted, beta))


def number(value: Fraction | None) -> float | None:
    """A ratio as JSON holds it."""
    return None if value is None else float(value)


class Counts(NamedTuple):
    tp: int
    fp: int
    fn: int

    @property
    def precision(self) -> Fraction | None:
        return ratio(self.tp, self.tp + self.fp)

    @property
    def recall(self) -> Fraction | None:
        return ratio(self.tp, self.tp + self.fn)

    @property
    def f1(self) -> Fraction | None:
        return f_score(self.tp, self.tp + self.fn, self.tp + self.fp)

    @property
    def jaccard(self) -> Fraction | None:
        return ratio(self.tp, self.tp + self.fp + self.fn)

    def to_dict(self) -> dict[str, Any]:
        return self._asdict() | {name: number(getattr(self, name)) for name in RATIOS}


class RoughCounts(NamedTuple):
    """Against a rough reference, whose sure relations are its lower approximation."""

    tp: int
    """Predictions that match a sure relation."""

    fp: int
    """Predictions that match neither a sure relation nor a possible one."""

    fn: int
    """Sure relations that were missed."""

    accepted: int
    """Predictions that match a relation that is only possible."""

    possible: int
    """Relations that are only possible, whether predicted or not."""

    @property
    def lower(self) -> Counts:
        """Against the sure relations alone."""
        return Counts(self.tp, self.fp + self.accepted, self.fn)

    @property
    def upper(self) -> Counts:
        """Against the sure and the possible relations alike."""
        return Counts(self.tp + self.accepted, self.fp, self.fn + self.possible - self.accepted)

    @property
    def precision(self) -> Fraction | None:
        return self.upper.precision

    @property
    def recall(self) -> Fraction | None:
        return self.lower.recall

    @property
    def f1(self) -> Fraction | None:
        precision, recall = self.precision, self.recall
        if precision and recall:
            return f_score(precision * recall, precision, recall)
        return Fraction(0) if 0 in (precision, recall) else None

    @property
    def jaccard(self) -> Fraction | None:
        """Against the sure relations and those possible ones that were predicted."""
        return ratio(self.tp + self.accepted, self.tp + self.accepted + self.fp + self.fn)

    @property
    def aer(self) -> Fraction | None:
        """The alignment error rate."""
        return ratio(self.fp + self.fn, 2 * self.tp + self.accepted + self.fp + self.fn)

    @property
    def alpha(self) -> Fraction | None:
        """Equation 7 on the reference: the sure relations over the sure and the possible."""
        return ratio(self.tp + self.fn, self.tp + self.fn + self.possible)

    def to_dict(self) -> dict[str, Any]:
        names = (*RATIOS, "jaccard", "aer", "alpha")
        return self._asdict() | {name: number(getattr(self, name)) for name in names}
