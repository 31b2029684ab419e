"""The proved sweeps as numba compiles them, and the arrays that they run on.

Nothing here imports numba or numpy until it is called.
"""

import sys
import warnings
from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeAlias

# numpy's own types would make the annotations depend on an optional package.
Int64Array: TypeAlias = Any


@cache
def numba_works() -> bool:
    """Whether numba imports. A broken installation costs a warning and speed, never a result."""
    try:
        import numba  # noqa: F401
    except Exception as error:  # A mismatched numpy or llvmlite raises more than ImportError.
        if not (isinstance(error, ModuleNotFoundError) and error.name == "numba"):
            warnings.warn(
                f"numba is installed but failed to import ({error!r}); "
                "roughcut gives the same results without it, more slowly",
                RuntimeWarning,
                stacklevel=1,
            )
        return False
    return True


@cache
def compiled(sweep: Callable[..., object]) -> Any:
    """The same source as machine code, for int64 arrays."""
    import numba

    # No cache on disk: it needs a writable folder, and could outlive the source that was proved.
    return numba.njit(sweep, cache=False)


def is_integer_array(values: Any) -> bool:
    """Whether `values` is a flat numpy array of integers, whose memory says all there is to it."""
    numpy = sys.modules.get("numpy")  # Whoever made an array has imported it.
    return (
        numpy is not None
        and type(values) in (numpy.ndarray, numpy.memmap)  # Other subclasses may mask entries.
        and values.ndim == 1
        and values.dtype.kind in "iu"
    )


def int64_array(integers: Sequence[int]) -> Int64Array | None:
    """Python integers or an integer array as native int64, or None if one does not fit."""
    import numpy

    values: Any = integers
    if not is_integer_array(values):
        try:
            return numpy.fromiter(values, numpy.int64, len(values))
        except OverflowError:
            return None
    if not numpy.can_cast(values.dtype, numpy.int64) and int(values.max(initial=0)) >= 2**63:
        return None
    return numpy.require(values, numpy.int64, ["C_CONTIGUOUS", "ALIGNED", "ENSUREARRAY"])
