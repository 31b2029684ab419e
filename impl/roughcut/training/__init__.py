"""The MINERR paper's model, and losses that give MINERR a gradient. They need the `train` extra."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import load, predict, train
    from .chains import Chain, softmax_chain
    from .crf import CRF
    from .expected import expected_minerr, expected_minerr_reversed

__all__ = [
    "CRF",
    "Chain",
    "expected_minerr",
    "expected_minerr_reversed",
    "load",
    "predict",
    "softmax_chain",
    "train",
]


def require_extra() -> None:
    for name in ("torch", "transformers", "joblib"):
        if find_spec(name) is None:
            advice = 'in a clone of roughcut, run pip install ".[train]"'
            raise ModuleNotFoundError(f"training needs {name}: {advice}", name=name)


def __getattr__(name: str) -> Any:
    """Loading torch takes seconds, which a command must not spend to show its flags."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    require_extra()
    modules = (import_module(f".{each}", __name__) for each in ("expected", "crf", "chains", "api"))
    return next(getattr(module, name) for module in modules if hasattr(module, name))
