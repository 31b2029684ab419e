"""A model's output as tags: label ids, or a score for each label, in lists or in arrays.

An array is anything with `tolist`, so neither numpy nor torch is imported.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from math import exp, isnan
from typing import Any

from ..core import option_values
from ..core.errors import InputError
from ..core.messages import counted
from ..core.option_values import refusal


def plain(value: Any) -> Any:
    """An array as lists, and one of its elements as a number."""
    return value.tolist() if hasattr(value, "tolist") else value


def unmasked(reference: Sequence[Any], ignore_index: int | None) -> list[int]:
    """The positions of a sentence that are scored."""
    return [
        position
        for position, label in enumerate(map(plain, reference))
        if type(label) is not int or label != ignore_index
    ]


def _softmax(logits: Sequence[float]) -> list[float]:
    most = max(logits)
    odds = [exp(logit - most) for logit in logits]
    total = sum(odds)
    return [each / total for each in odds]


class LabelNames:
    def __init__(self, id2label: object) -> None:
        self._names = option_values.id2label("id2label", id2label)
        self._probabilities: Callable[[Sequence[float]], Sequence[float]] | None = None

    def weigh_as_in(self, rows: Iterable[Any]) -> None:
        """Make `tag` give each tag's probability. Unless all are from 0 to 1, scores are logits."""
        scores = (
            plain(score)
            for row in map(plain, rows)
            if isinstance(row, list | tuple)
            for score in row
        )
        are_logits = any(isinstance(each, int | float) and not 0 <= each <= 1 for each in scores)
        self._probabilities = _softmax if are_logits else list

    def tag(self, given: Any, *, takes_scores: bool) -> Any:
        """The name of an id, or of the first best of a row of scores. A tag stays as it is.

        An error's message lacks its subject, which is the caller's to add.
        """
        given = plain(given)
        if type(given) is int:
            if given not in self._names:
                known = f"{min(self._names)} to {max(self._names)}"
                raise InputError(f" is {given}, which id2label lacks; its ids are from {known}")
            return self._names[given]
        if isinstance(given, list | tuple) and takes_scores:
            scores = self._scores(given)
            if not self._probabilities:
                return self._names[scores.index(max(scores))]
            weights = defaultdict[str, float](float)  # Two ids may have one name.
            for number, probability in enumerate(self._probabilities(list(map(float, scores)))):
                weights[self._names[number]] += probability
            return weights
        if isinstance(given, list | tuple | float | bool):
            duty = "an integer id" + takes_scores * ", or a row with a score for each label"
            raise refusal("", given, duty)
        return self.tag(int(given), takes_scores=False) if isinstance(given, int) else given

    def _scores(self, row: Sequence[Any]) -> Sequence[float]:
        if len(row) != len(self._names):
            size = counted(len(self._names), "label")
            raise InputError(f" has {counted(len(row), 'score')}, but id2label has {size}")
        if max(self._names) >= len(row) or min(self._names) < 0:
            raise InputError(f" is a row of scores, so id2label needs the ids 0 to {len(row) - 1}")
        try:
            if not any(map(isnan, row)):
                return row
        except (TypeError, ValueError, OverflowError):
            pass
        raise refusal("", row, "a row of numbers, none of them NaN")
