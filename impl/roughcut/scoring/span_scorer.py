"""Add up every measure of spans over the passages of one system."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise

from ..core.errors import InputError
from ..core.warnings import Warnings
from ..measures.ordered import ordered_cost
from ..measures.pieces import pieces
from ..sweeps import majority_sweep, minerr_sweep, minerrc_sweep, mislabelled_sweep
from .counts import Layer
from .figures import Figures
from .options import Options
from .passages import Passage, Span
from .relabelling import OUTSIDE
from .sections import Confusion, LabelErrors, SegmentationErrors
from .segments import Segments, segments
from .worst import Worst


class SpanScorer:
    """The sweeps are called directly: `segments` makes cuts that are valid by construction."""

    def __init__(self, options: Options, warnings: Warnings) -> None:
        self.spans = Layer()
        """The caller adds each passage's matches here, from spans that need not be flat."""

        self._notices = warnings
        self._units = self._passages = 0
        self._segmentation = SegmentationErrors()
        self._errors = LabelErrors()
        self._confusion: defaultdict[tuple[str, str], int] = defaultdict(int)
        self._worst = Worst(options.worst)
        self._totals: list[tuple[int, ...]] | None = [] if options.bootstrap else None

    def add(self, passage: Passage, gold: Sequence[Span], guess: Sequence[Span]) -> None:
        """Measure flat spans. `passage` is the prediction's, and gives the length and the place."""
        self._units += passage.length
        self._passages += 1
        if gold == guess:
            for start, end, label, _ in gold:
                self._confusion[label, label] += end - start
        else:
            self._compare(passage, segments(gold, passage.length), segments(guess, passage.length))
        if self._totals is not None:
            self._totals.append(tuple(self._running_totals().values()))

    def figures(self, unit: str) -> Figures:
        confusion = self._confusion_so_far()
        figures = Figures(self._units, unit, self._passages)
        figures.layers = {"spans": self.spans, "tokens": confusion.as_layer()}
        figures.sections = {
            "segmentation": self._segmentation,
            "errors": self._errors,
            "confusion": confusion,
            "worst": self._worst,
        }
        for column, name in enumerate(self._running_totals() if self._totals else ()):
            totals = [0, *(row[column] for row in self._totals or ())]
            figures.samples[name] = [after - before for before, after in pairwise(totals)]
        return figures

    def _compare(self, passage: Passage, gold: Segments, guess: Segments) -> None:
        for gold_index, guess_index, shared in pieces(gold.cuts, guess.cuts):
            self._confusion[gold.labels[gold_index], guess.labels[guess_index]] += shared

        numbers: dict[str, int] = {}
        gold_labels = [numbers.setdefault(label, len(numbers)) for label in gold.labels]
        guess_labels = [numbers.get(label, -1) for label in guess.labels]
        wrong = mislabelled_sweep(gold.cuts, guess.cuts, gold_labels, guess_labels)
        self._errors.total += wrong

        minerrc = 0
        if gold.cuts != guess.cuts:
            minerrc = minerrc_sweep(gold.cuts, guess.cuts)
            self._segmentation.minerrc += minerrc
            self._segmentation.minerr += minerr_sweep(gold.cuts, guess.cuts)
            self._segmentation.minerr_reversed += minerr_sweep(guess.cuts, gold.cuts)
            self._add_ordered(passage, gold, guess)
            scratch = [0] * len(numbers), [-1] * len(numbers), [0] * len(guess_labels)
            forced = majority_sweep(gold.cuts, guess.cuts, gold_labels, *scratch)
            self._errors.segmentation += forced
        if self._worst.admits(wrong, minerrc):
            self._worst.keep(passage, gold, guess, errors=wrong)

    def _add_ordered(self, passage: Passage, gold: Segments, guess: Segments) -> None:
        if self._segmentation.minerrc_ordered is None:
            return
        try:
            self._segmentation.minerrc_ordered += ordered_cost(gold.cuts, guess.cuts)
        except InputError:
            self._segmentation.minerrc_ordered = None
            message = "this passage is past the ordered MINERRC's size limit, so it is not given"
            self._notices.warn("ordered-too-large", passage.location, message)

    def _confusion_so_far(self) -> Confusion:
        units = Counter(self._confusion)
        units[OUTSIDE, OUTSIDE] += self._units - units.total()
        return Confusion(+units)

    def _running_totals(self) -> dict[str, int]:
        totals = {
            "tokens": self._units,
            "errors": self._errors.total,
            "minerr": self._segmentation.minerr,
            "minerr_reversed": self._segmentation.minerr_reversed,
            "minerrc": self._segmentation.minerrc,
        }
        for name, layer in {
            "spans": self.spans,
            "tokens": Confusion(Counter(self._confusion)).as_layer(),
        }.items():
            totals |= {f"{name}.{part}": count for part, count in layer.counts._asdict().items()}
        return totals
