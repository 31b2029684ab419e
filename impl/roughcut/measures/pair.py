"""Check a reference against a prediction, and choose the path that sweeps them.

The plain path takes any valid input and words every error. The compiled path takes only large
input that is valid and fits in 64 bits, which is what the proofs against overflow assume.
"""

from collections.abc import Callable, Sequence, Sized
from typing import Any, NamedTuple, TypeVar

from ..core.arguments import as_sequence
from ..core.errors import InputError
from ..sweeps import first_fault
from .compiled import Int64Array, compiled, int64_array, is_integer_array, numba_works
from .segmentation import Segmentation, SegmentationLike, checked_cuts, integer_cuts

# Cuts on both sides together. Loading numba and compiling a loop take about a second, which one
# call on fewer would not earn back.
COMPILE_FROM = 6_000_000

Counted = TypeVar("Counted", int, tuple[int, int])


class Pair(NamedTuple):
    """Valid cuts of the same tokens: int64 arrays if `is_compiled`, else Python integers."""

    reference: Sequence[int]
    prediction: Sequence[int]
    is_compiled: bool

    @property
    def tokens(self) -> int:
        return int(self.reference[-1])

    def row(self, numbers: list[int]) -> Any:
        """Label numbers or scratch space, in the form that this pair's sweeps take."""
        return int64_array(numbers) if self.is_compiled else numbers

    def sweep(self, loop: Callable[..., Counted], *rows: Any) -> Counted:
        """Run one of the proved loops over the two sets of cuts."""
        loop = compiled(loop) if self.is_compiled else loop
        return loop(self.reference, self.prediction, *rows)


def plain_pair(reference: SegmentationLike, prediction: SegmentationLike) -> Pair:
    """The two arguments as Python integers."""
    return _plain(_opened(reference, "reference"), _opened(prediction, "prediction"))


def fastest_pair(reference: SegmentationLike, prediction: SegmentationLike) -> Pair:
    """The two arguments, ready for the compiled path where it is safe and worth it."""
    gold, guess = _opened(reference, "reference"), _opened(prediction, "prediction")
    if _count(gold) + _count(guess) >= COMPILE_FROM and numba_works():
        gold_array, guess_array = _valid_int64(gold), _valid_int64(guess)
        if gold_array is not None and guess_array is not None and gold_array[-1] == guess_array[-1]:
            return Pair(gold_array, guess_array, True)
    return _plain(gold, guess)


def _opened(value: Any, name: str) -> Segmentation | Sequence[Any]:
    """Something that can be measured and read twice, without copying an array."""
    if type(value) in (list, tuple, Segmentation):
        return value  # type: ignore[no-any-return]
    cuts: Sequence[Any] = getattr(value, "cuts", value)
    return cuts if is_integer_array(cuts) else as_sequence(cuts, name, of="cuts")


def _count(cuts: Segmentation | Sized) -> int:
    return len(cuts.cuts if isinstance(cuts, Segmentation) else cuts)


def _plain(reference: object, prediction: object) -> Pair:
    gold, guess = _valid(reference, "reference"), _valid(prediction, "prediction")
    if gold[-1] != guess[-1]:
        raise InputError(
            f"prediction[{len(guess) - 1}] is {guess[-1]}, but the reference ends at {gold[-1]}: "
            "both must cover the same tokens"
        )
    return Pair(gold, guess, False)


def _valid(cuts: object, name: str) -> Sequence[int]:
    return cuts.cuts if isinstance(cuts, Segmentation) else checked_cuts(cuts, name)


def _valid_int64(cuts: Segmentation | Sequence[Any]) -> Int64Array | None:
    """None leaves the cuts to the plain path, so that both paths report the same error."""
    if isinstance(cuts, Segmentation):
        return cuts._int64_cuts
    try:
        array = int64_array(cuts if is_integer_array(cuts) else integer_cuts(cuts, "cuts"))
    except InputError:
        return None
    if array is None or len(array) < 2 or compiled(first_fault)(array) < len(array):
        return None
    return array
