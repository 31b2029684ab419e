"""The part of a report that lists the sentences which a task's own rules leave out."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self


class Omission(NamedTuple):
    sentence: int
    """Counted from 1 in its file."""

    place: str
    kind: str
    reason: str


@dataclass
class Omissions:
    """The report's `left_out`."""

    sentences: list[Omission] = field(default_factory=list)

    def __add__(self, other: Self) -> "Omissions":
        return Omissions(self.sentences + other.sentences)

    def to_dict(self) -> dict[str, Any]:
        listed = [each._asdict() for each in self.sentences]
        return {"count": len(listed), "sentences": listed}

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        return cls([Omission(**each) for each in saved["sentences"]])
