"""The passages that a reader should look at first."""

from dataclasses import asdict, dataclass, field
from typing import Any, Self

from ..measures.residual import minerr, minerrc
from .passages import Passage
from .segments import Segments


@dataclass
class Worst:
    """The passages with the most wrongly labelled units, then the greatest MINERRC."""

    limit: int
    passages: list[dict[str, Any]] = field(default_factory=list)

    def admits(self, errors: int, unmatched: int) -> bool:
        """Whether a passage with so many errors, and this MINERRC, is among the worst so far."""
        if len(self.passages) < self.limit:
            return bool(errors or unmatched)
        return self.limit > 0 and (errors, unmatched) > _badness(self.passages[-1])

    def keep(self, passage: Passage, gold: Segments, guess: Segments, *, errors: int) -> None:
        units = passage.units
        self._rank(
            {
                "place": passage.location,
                "errors": errors,
                "minerr": minerr(gold.cuts, guess.cuts),
                "minerr_reversed": minerr(guess.cuts, gold.cuts),
                "minerrc": minerrc(gold.cuts, guess.cuts),
                "length": passage.length,
                "units": units if units is None or isinstance(units, str) else list(units),
                "reference": gold.listed(),
                "prediction": guess.listed(),
            }
        )

    def _rank(self, *passages: dict[str, Any]) -> None:
        """On a tie, the earlier stays ahead."""
        self.passages = sorted([*self.passages, *passages], key=_badness, reverse=True)
        del self.passages[self.limit :]

    def __add__(self, other: Self) -> "Worst":
        both = Worst(min(self.limit, other.limit))
        both._rank(*self.passages, *other.passages)
        return both

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    @classmethod
    def from_dict(cls, saved: Any) -> Self:
        return cls(saved["limit"], list(saved["passages"]))


def _badness(passage: dict[str, Any]) -> tuple[int, int]:
    return passage["errors"], passage["minerrc"]
