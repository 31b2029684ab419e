"""How a model is trained: the defaults and limits of the flags and of the keywords."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, get_type_hints

from msgspec import Meta

from ..core.shapes import shaped
from ..core.spelling import spelt

READING = (
    *("format", "encoding", "skip_damaged", "trust_offsets", "offsets", "id2label"),
    *("header", "columns", "token_column", "sentence_column", "delimiter"),
    *("scheme", "repair", "cut_at", "label_map"),
)
"""The options of scoring that say how to read a corpus."""


@dataclass(frozen=True, kw_only=True)
class Settings:
    encoder: str = "google-bert/bert-base-uncased"
    window: Annotated[int, Meta(ge=8)] = 256
    epochs: Annotated[int, Meta(ge=1)] = 5
    batch_size: Annotated[int, Meta(ge=1)] = 8
    learning_rate: Annotated[float, Meta(gt=0, le=1)] = 3e-5
    dropout: Annotated[float, Meta(ge=0, le=0.9)] = 0.1
    seed: Annotated[int, Meta(ge=0, le=2**32)] = 0
    labelled: bool = False
    """Whether it tells labels apart (step 2), or only finds spans (step 1)."""

    tags: Literal["binary", "bio"] = "bio"
    crf: bool = False
    term: Literal["minerr", "minerrc"] | None = None
    """What step 2c adds to the cross-entropy."""

    expected_minerr: Annotated[float, Meta(ge=0, le=1000)] = 0.0
    """The weight of our loss."""


SHAPES = get_type_hints(Settings, include_extras=True)


def checked(**given: Any) -> Settings:
    return Settings(
        **{name: shaped(value, SHAPES[name], spelt(name)) for name, value in given.items()}
    )
