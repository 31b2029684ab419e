"""The options that say how to read files."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Reading:
    """Each reader looks at those that concern its format."""

    alone: bool = False
    """One file holds both sides. The prediction's source then has its path, and is not read."""

    align: bool = False
    header: bool = False
    columns: tuple[int, int] | None = None
    """Of the reference's tags and the prediction's, counted from 1, or back from -1."""

    alternatives: str | None = None
    trust_offsets: bool = False
    annotator: str | None = None
    reference_annotator: str | None = None
    min_relevance: int = 1
    evalb_params: Path | None = None
    reference_base: int = 0
    prediction_base: int = 0
