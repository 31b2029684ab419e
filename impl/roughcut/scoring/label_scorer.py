"""Add up plain labels, such as parts of speech, which make no spans."""

from collections import Counter
from operator import ne

from .figures import Figures
from .options import Options
from .passages import Passage
from .sections import Confusion, LabelErrors
from .segments import Segments
from .worst import Worst


class LabelScorer:
    def __init__(self, options: Options) -> None:
        self._confusion = Confusion()
        self._passages = 0
        self._worst = Worst(options.worst)
        self._samples: dict[str, list[int]] | None = {} if options.bootstrap else None

    def add(self, passage: Passage, gold: list[str], guess: list[str]) -> None:
        self._passages += 1
        self._confusion.units.update(zip(gold, guess, strict=True))
        wrong = sum(map(ne, gold, guess))
        if self._worst.admits(wrong, 0):
            cuts = list(range(len(gold) + 1))
            self._worst.keep(passage, Segments(cuts, gold), Segments(cuts, guess), errors=wrong)
        if self._samples is not None:
            counts = Confusion(Counter(zip(gold, guess, strict=True))).as_layer().counts
            row = {f"tokens.{name}": count for name, count in counts._asdict().items()}
            for name, count in ({"tokens": len(gold), "errors": wrong} | row).items():
                self._samples.setdefault(name, []).append(count)

    def figures(self) -> Figures:
        units = self._confusion.units
        wrong = sum(count for (gold, guess), count in units.items() if gold != guess)
        figures = Figures(units.total(), "tokens", self._passages, samples=self._samples or {})
        figures.layers = {"tokens": self._confusion.as_layer()}
        figures.sections = {
            "errors": LabelErrors(wrong),
            "confusion": self._confusion,
            "worst": self._worst,
        }
        return figures
