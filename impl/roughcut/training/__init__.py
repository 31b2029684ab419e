"""The MINERR paper's model, and losses that give MINERR a gradient. It needs the `train` extra."""

from importlib.util import find_spec

for _name in ("torch", "transformers"):
    if find_spec(_name) is None:
        raise ModuleNotFoundError(
            f'training needs {_name}: in a clone of roughcut, run pip install ".[train]"',
            name=_name,
        )

from .chains import Chain, softmax_chain  # noqa: E402
from .crf import CRF  # noqa: E402
from .expected import expected_minerr, expected_minerr_reversed  # noqa: E402

__all__ = ["CRF", "Chain", "expected_minerr", "expected_minerr_reversed", "softmax_chain"]
