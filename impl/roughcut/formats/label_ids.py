"""A model's output as tags: label ids, or a score for each label, in lists or in arrays.

An array is anything with `tolist`, so neither numpy nor torch is imported.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from itertools import accumulate
from math import exp, isnan
from typing import Any

from ..core import option_values
from ..core.errors import InputError
from ..core.messages import counted
from ..core.option_values import refusal
from ..core.spans import picked

_ROWS_AT_ONCE = 1_000


def plain(value: Any) -> Any:
    """An array as lists, and one of its elements as a number."""
    return value.tolist() if hasattr(value, "tolist") else value


def is_array(value: Any) -> bool:
    """Of numpy or torch. A subclass may hide entries."""
    return type(value).__name__ in ("ndarray", "Tensor")


def are_strings(*sentences: Sequence[Any]) -> bool:
    try:
        deque(map("".join, sentences), 0)  # Several times as fast as asking each tag.
    except TypeError:
        return False
    return True


def _are_ids(array: Any) -> bool:
    """In a narrower type, `ignore_index` might wrap around."""
    return array.ndim == 2 and str(array.dtype).removeprefix("torch.") in ("int64", "int32")


def _where(is_kept: Any, array: Any) -> Any:
    if array.ndim == 3 and hasattr(array, "compress"):  # numpy's is four times as fast as indexing.
        return array.reshape(is_kept.size, array.shape[2]).compress(is_kept.ravel(), 0)
    return array[is_kept]


def _softmax(logits: Sequence[float]) -> list[float]:
    most = max(logits)
    odds = [exp(logit - most) for logit in logits]
    total = sum(odds)
    return [each / total for each in odds]


class LabelNames:
    def __init__(self, id2label: object) -> None:
        self._names = option_values.id2label("id2label", id2label)
        self._are_consecutive = self._names.keys() == set(range(len(self._names)))
        self._probabilities: Callable[[Sequence[float]], Sequence[float]] | None = None

    def weigh_as_in(self, rows: Iterable[Any]) -> None:
        """Make `tags` give probabilities. Unless all are from 0 to 1, scores are logits."""
        lists = (row for row in map(plain, rows) if isinstance(row, list | tuple))
        scores = (plain(score) for row in lists for score in row)
        are_logits = any(isinstance(each, int | float) and not 0 <= each <= 1 for each in scores)
        self._probabilities = _softmax if are_logits else list

    def tags_of(self, array: Any, ids: Any, ignore_index: int | None) -> list[Any] | None:
        """What `tags` gives wherever `ids` is not masked, or None unless both are sound arrays."""
        kinds = {(type(each), getattr(each, "device", None)) for each in (array, ids)}
        if len(kinds) > 1 or not (is_array(ids) and _are_ids(ids)):
            return None
        names = self._names
        are_scores = "float" in str(array.dtype) and self._are_consecutive
        shape = (*ids.shape, len(names)) if are_scores else tuple(ids.shape)
        if tuple(array.shape) != shape or not (are_scores or _are_ids(array)):
            return None
        sentences: list[Any] = []
        for first in range(0, len(array), _ROWS_AT_ONCE):
            own = ids[first : first + _ROWS_AT_ONCE]
            is_kept = own == own if ignore_index is None else own != ignore_index
            kept = _where(is_kept, array[first : first + _ROWS_AT_ONCE])
            if are_scores and len(kept) and isnan(kept.max().item()):
                return None
            try:
                tags = picked(names, (kept.argmax(1) if are_scores else kept).tolist())
            except KeyError:
                return None
            ends = list(accumulate(is_kept.sum(1).tolist()))
            sentences += map(tags.__getitem__, map(slice, [0, *ends], ends))
        return sentences

    def tags(
        self, given: Sequence[Any], locate: Callable[[int], str], *, takes_scores: bool
    ) -> list[Any]:
        """The name of each id, or of the first best in a row of scores. A tag stays as it is."""
        if {*map(type, given)} == {int} and self._names.keys() >= {*given}:
            return [*picked(self._names, given)]
        tags: list[Any] = []
        try:
            for each in given:
                tags.append(self._tag(plain(each), takes_scores))
        except InputError as error:
            raise InputError(f"{locate(len(tags))}{error}") from None
        return tags

    def _tag(self, given: Any, takes_scores: bool) -> Any:
        """An error's message lacks its subject."""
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
        if isinstance(given, int) and given not in self._names:
            known = f"its ids are from {min(self._names)} to {max(self._names)}"
            raise InputError(f" is {given}, which id2label lacks; {known}")
        return self._names[given] if isinstance(given, int) else given

    def _scores(self, row: Sequence[Any]) -> Sequence[float]:
        if len(row) != len(self._names):
            size = counted(len(self._names), "label")
            raise InputError(f" has {counted(len(row), 'score')}, but id2label has {size}")
        if not self._are_consecutive:
            raise InputError(f" is a row of scores, so id2label needs the ids 0 to {len(row) - 1}")
        with suppress(TypeError, ValueError, OverflowError):
            if not any(map(isnan, row)):
                return row
        raise refusal("", row, "a row of numbers, none of them NaN")
