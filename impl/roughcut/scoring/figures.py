"""What scoring one system yields: counts that add up exactly over shards of a corpus."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Protocol, Self, TypeVar

from .counts import Layer
from .passages import TaggedSentence


class Section(Protocol):
    """One key of the report. `from_dict` restores all that adding needs from its JSON."""

    def to_dict(self) -> Any: ...

    @classmethod
    def from_dict(cls, saved: Any) -> Self: ...

    def __add__(self, other: Any) -> "Section": ...


@dataclass
class Figures:
    tokens: int = 0
    """The units scored."""

    unit: str = "tokens"
    passages: int = 0
    """The sentences, documents, topics or items."""

    layers: dict[str, Layer] = field(default_factory=dict)
    """The first is the main one, which a reward applies to."""

    sections: dict[str, Section] = field(default_factory=dict)
    choices: dict[str, str] = field(default_factory=dict)
    """For the signature: each option or policy that affected a figure."""

    samples: dict[str, list[int]] = field(default_factory=dict)
    """If asked for, counts by passage for the bootstrap: `tokens`, `minerr`, `spans.tp`..."""

    reference: list[TaggedSentence] = field(default_factory=list)
    """If resolutions are asked for, the sentences to write them out with."""

    def __add__(self, other: "Figures") -> "Figures":
        return Figures(
            self.tokens + other.tokens,
            self.unit,
            self.passages + other.passages,
            _added(self.layers, other.layers),
            _added(self.sections, other.sections),
            self.choices,
        )


Part = TypeVar("Part", Layer, Section)


def _added(ones: Mapping[str, Part], others: Mapping[str, Part]) -> dict[str, Part]:
    both = {name: ones[name] + others[name] for name in ones if name in others}
    return {**ones, **others, **both}
