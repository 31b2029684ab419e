"""How a model is trained. The commands' flags hold the defaults."""

from dataclasses import dataclass
from math import isnan
from typing import Literal

from ..core.errors import InputError


@dataclass(frozen=True, kw_only=True)
class Settings:
    encoder: str
    window: int
    epochs: int
    batch_size: int
    learning_rate: float
    dropout: float
    seed: int
    labelled: bool
    """Whether it tells labels apart (step 2), or only finds spans (step 1)."""

    tags: Literal["binary", "bio"]
    crf: bool
    term: Literal["minerr", "minerrc"] | None
    """What step 2c adds to the cross-entropy."""

    expected_minerr: float
    """The weight of our loss."""

    def __post_init__(self) -> None:
        if isnan(self.learning_rate + self.dropout + self.expected_minerr):
            raise InputError("a rate or a weight must be a number, not nan")
