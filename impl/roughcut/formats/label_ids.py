"""A model's output as tags: label ids, or a score for each label, in lists or in arrays.

An array is anything with `tolist`, so neither numpy nor torch is imported.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate, compress, count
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


def _are_ids(array: Any) -> bool:
    """In a narrower type, `ignore_index` might wrap around."""
    return array.ndim == 2 and str(array.dtype).removeprefix("torch.") in ("int64", "int32")


def _where(is_kept: Any, array: Any) -> Any:
    if array.ndim == 3 and hasattr(array, "compress"):  # numpy's is four times as fast as indexing.
        return array.reshape(is_kept.size, array.shape[2]).compress(is_kept.ravel(), 0)
    return array[is_kept]


class Mask(Mapping[int, list[int]]):
    """For each row of an array of label ids that has masked positions, the others."""

    def __init__(self, is_kept: Any) -> None:
        self.is_kept = is_kept
        self.sizes: list[int] = is_kept.sum(1).tolist()

    @classmethod
    def of(cls, ids: Any, ignore_index: int | None) -> "Mask | None":
        if not _are_ids(ids):
            return None
        return cls(ids == ids if ignore_index is None else ids != ignore_index)

    def __getitem__(self, row: int) -> list[int]:
        if self.sizes[row] == self.is_kept.shape[1]:
            raise KeyError(row)
        return list(compress(count(), self.is_kept[row].tolist()))

    def __iter__(self) -> Iterator[int]:
        return compress(count(), map(self.is_kept.shape[1].__ne__, self.sizes))

    def __len__(self) -> int:
        return len(self.sizes) - self.sizes.count(self.is_kept.shape[1])


def are_strings(*sentences: list[Any]) -> bool:
    try:
        deque(map("".join, sentences), 0)  # Several times as fast as asking each tag.
    except TypeError:
        return False
    return True


def unmasked(reference: Sequence[Any], ignore_index: int | None) -> list[int]:
    """The positions of a sentence that are scored."""
    labels = reference if set(map(type, reference)) == {int} else map(plain, reference)
    return [
        position
        for position, label in enumerate(labels)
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

    def tags_under(self, mask: Mask, array: Any) -> list[Sequence[str]] | None:
        """What `tag` gives for each position that is kept, or None if it would refuse one."""
        is_kept, names = mask.is_kept, self._names
        are_scores = "float" in str(array.dtype) and names.keys() == set(range(len(names)))
        shape = (*is_kept.shape, len(names)) if are_scores else tuple(is_kept.shape)
        is_alike = type(array) is type(is_kept) and getattr(array, "device", None) == getattr(
            is_kept, "device", None
        )
        if not (is_alike and tuple(array.shape) == shape and (are_scores or _are_ids(array))):
            return None
        sentences: list[Sequence[str]] = []
        for first in range(0, len(array), _ROWS_AT_ONCE):
            rows = slice(first, first + _ROWS_AT_ONCE)
            kept = _where(is_kept[rows], array[rows])
            if are_scores and len(kept) and isnan(kept.max().item()):
                return None
            try:
                tags = picked(names, (kept.argmax(1) if are_scores else kept).tolist())
            except KeyError:
                return None
            ends = list(accumulate(mask.sizes[rows]))
            sentences += map(tags.__getitem__, map(slice, [0, *ends], ends))
        return sentences

    def tag(self, given: Any, *, takes_scores: bool) -> Any:
        """The name of an id, or of the first best of a row of scores. A tag stays as it is.

        An error's message lacks its subject, which is the caller's to add.
        """
        given = given if type(given) is int else plain(given)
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
