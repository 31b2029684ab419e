"""Whether a proof of a function can be attempted at all."""

from collections.abc import Callable
from typing import Any

from ..claims.implementation.rewrites import FORMS, PROVABLE, language_obstacle
from .options import CheckOptions, Options


def key_of(name: str) -> str:
    return name.lower().replace("-", "_")


def obstacle(function: Callable[..., Any], against: str, options: Options) -> str:
    """Why `verify` cannot try to prove the function, or an empty string if it can."""
    if key_of(against) not in PROVABLE:
        return f"proofs are found only against {', '.join(PROVABLE)}"
    if options.form not in FORMS or options.arrays:
        return f"proofs are found only for functions that take lists of {', '.join(FORMS)}"
    if options.precondition:
        return "proofs are about every input, so they take no precondition"
    if isinstance(options, CheckOptions) and (options.tags or options.set):
        return "proofs are found only for functions of segmentations, with no parameter set"
    return language_obstacle(function, key_of(against), options.form)
