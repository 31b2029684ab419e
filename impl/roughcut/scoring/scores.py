"""What scoring one system yields: counts that add up exactly over shards of a corpus."""

from dataclasses import dataclass, field

from ..core.layers import Layer
from ..core.sections import Section


@dataclass
class Scores(Section):
    tokens: int
    """The units scored."""

    unit: str
    passages: int
    """The sentences, documents, topics or items."""

    layers: dict[str, Layer] = field(default_factory=dict)
    """The first is the main one, which a reward applies to."""

    sections: dict[str, Section] = field(default_factory=dict)
