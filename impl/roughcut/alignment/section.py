"""The report's `alignment`: how the two tokenisations differ, and what stayed unaligned."""

from dataclasses import asdict, dataclass, field, fields
from typing import Any, Self

from ..core.warnings import Warnings
from ..scoring.counts import Layer
from .text import Text

FIRST_PLACES = 5


@dataclass
class Stretches:
    """Runs of one side's tokens: counted, with the first few places."""

    count: int = 0
    tokens: int = 0
    characters: int = 0
    first: list[dict[str, str]] = field(default_factory=list)

    def add(self, text: Text, run: range) -> None:
        if not run:
            return
        self.count += 1
        self.tokens += len(run)
        self.characters += text.offsets[run.stop] - text.offsets[run.start]
        if len(self.first) < FIRST_PLACES:
            self.first.append({"place": text.location(run.start), "text": text.excerpt(run)})

    def __add__(self, other: Self) -> "Stretches":
        return Stretches(
            self.count + other.count,
            self.tokens + other.tokens,
            self.characters + other.characters,
            (self.first + other.first)[:FIRST_PLACES],
        )


_WARNINGS = {
    "unaligned_reference": "text without a counterpart in the prediction; its annotation is missed",
    "unaligned_prediction": "text without a counterpart in the reference; its annotation is wrong",
    "altered": "text that is spelt otherwise in the reference, and is scored as if it were not",
    "unsearched": "a stretch too unlike the reference to search; all of it is left unaligned",
}


@dataclass
class Alignment:
    tokens: Layer = field(default_factory=Layer)
    """Empty if either side is a text, and so has no tokens of its own. So is `sentences`."""

    sentences: Layer = field(default_factory=Layer)
    minerr: int = 0
    """Of the tokenisation, in characters, like the next two."""

    minerr_reversed: int = 0
    minerrc: int = 0
    unaligned_reference: Stretches = field(default_factory=Stretches)
    unaligned_prediction: Stretches = field(default_factory=Stretches)
    altered: Stretches = field(default_factory=Stretches)
    """Predicted tokens whose counterpart is spelt otherwise."""

    unsearched: Stretches = field(default_factory=Stretches)
    """Of the prediction's unaligned tokens, those in gaps whose search was given up."""

    joined: int = 0
    """The reference's sentence ends that are no cut, because a predicted span crosses them."""

    @property
    def has_tokens(self) -> bool:
        return any(self.tokens.counts)

    @property
    def texts_agree(self) -> bool:
        differences = self.unaligned_reference, self.unaligned_prediction, self.altered
        return not any(each.count for each in differences)

    def warn(self, warnings: Warnings) -> None:
        for name, message in _WARNINGS.items():
            stretches: Stretches = getattr(self, name)
            if stretches.count:
                location = stretches.first[0]["place"]
                warnings.warn(name.replace("_", "-"), location, message, count=stretches.count)

    def __add__(self, other: Self) -> "Alignment":
        names = (each.name for each in fields(self))
        return Alignment(*(getattr(self, name) + getattr(other, name) for name in names))

    def to_dict(self) -> dict[str, Any]:
        tokenisation = {
            "tokens": self.tokens.counts.to_dict(),
            "sentences": self.sentences.counts.to_dict(),
            "minerr": self.minerr,
            "minerr_reversed": self.minerr_reversed,
            "minerrc": self.minerrc,
        }
        return (tokenisation if self.has_tokens else {}) | {
            "method": "by characters" if self.texts_agree else "optimal between anchors",
            "unaligned": {
                "reference": asdict(self.unaligned_reference),
                "prediction": asdict(self.unaligned_prediction),
            },
            "altered": asdict(self.altered),
            "unsearched": asdict(self.unsearched),
            "joined": self.joined,
        }

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        return cls(
            _layer(saved.get("tokens"), "token"),
            _layer(saved.get("sentences"), "sentence"),
            saved.get("minerr", 0),
            saved.get("minerr_reversed", 0),
            saved.get("minerrc", 0),
            Stretches(**saved["unaligned"]["reference"]),
            Stretches(**saved["unaligned"]["prediction"]),
            Stretches(**saved["altered"]),
            Stretches(**saved["unsearched"]),
            saved["joined"],
        )


def _layer(counts: Any, label: str) -> Layer:
    return Layer.from_dict({"types": {label: counts} if counts else {}, "confusions": {}})
