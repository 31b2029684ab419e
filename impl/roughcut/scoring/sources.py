"""Run a format's reader, and hand what it yields to the scorer that suits it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from ..core.errors import InputError
from ..core.warnings import Warnings
from ..files.source import Source
from ..formats.catalogue import FORMATS, Format
from ..formats.reading import Reading
from .figures import Figures
from .options import Options
from .passages import TaggedSentence
from .progress import Progress
from .spanned import relabelled, score_spanned
from .tagged import score_tagged

if TYPE_CHECKING:
    from ..model.task import Task


class Scored(NamedTuple):
    figures: Figures
    warnings: list[Warnings]
    """About every input that the figures come from."""


def score_rows(
    rows: Iterator[Sequence[Any]], warnings: Sequence[Warnings], options: Options
) -> list[Scored]:
    """Rows of tags or of spans, as readers yield them."""
    first = next(rows, None)
    rows = chain([] if first is None else [first], rows)
    if first is None or isinstance(first[0], TaggedSentence):
        return _with_notices(score_tagged(rows, warnings, options), warnings, options)
    if idle := sorted(options.given & FORMATS["jsonl"].options - FORMATS["brat"].options):
        raise InputError(f"--{idle[0]} applies to tags, but {first[0].location} has spans")
    mapped = ([relabelled(passage, options) for passage in row] for row in rows)
    return _with_notices(score_spanned(mapped, warnings, options), warnings, options)


def _with_notices(
    systems: Sequence[Figures], warnings: Sequence[Warnings], options: Options
) -> list[Scored]:
    if options.combine:
        return [Scored(systems[0], list(warnings))]
    shared = [warnings[0], *warnings[1 + len(systems) :]]
    return [Scored(each, [*shared, warnings[side]]) for side, each in enumerate(systems, 1)]


class Run(NamedTuple):
    format: Format
    reading: Reading
    options: Options
    progress: Progress

    def scored(self, reference: Source, predictions: Sequence[Source]) -> list[Scored]:
        module = self.format.module
        if not self.format.has_passages:
            task = module.task(self.reading)
            return [self._evaluated(task, reference.afresh(), each) for each in predictions]

        rows = module.read(reference, predictions, self.reading)
        systems = self._of_passages(rows, [reference, *predictions])
        if self.format.has_task and not self.options.given & {"combine", "normalise_to"}:
            for index, (system, prediction) in enumerate(zip(systems, predictions, strict=True)):
                # A reader that has kept the further layers offers them as a task of its own.
                task = rows.task(index) if hasattr(rows, "task") else module.task(self.reading)
                _extend(system.figures, self._evaluated(task, reference, prediction).figures)
        return systems

    def _of_passages(
        self, rows: Iterator[Sequence[Any]], sources: Sequence[Source]
    ) -> list[Scored]:
        warnings, options = [source.warnings for source in sources], self.options
        if self.format.name == "senses":
            options = replace(options, scheme="plain", potential=True)
            systems = score_rows(self.progress.counting(rows), warnings, options)
            for system in systems:
                system.figures.unit = "items"
            return systems
        if not options.align:
            return score_rows(self.progress.counting(rows), warnings, options)

        from .realigned import score_aligned

        sides: list[Any]
        if self.format.name == "conll":  # Its sentences need not correspond.
            sides = self.format.module.read_apart(sources[0], sources[1:], self.reading)
        else:
            sides = list(zip(*rows, strict=True)) or [[] for _ in sources]
        return _with_notices(score_aligned(sides, warnings, options), warnings, options)

    def _evaluated(self, task: "Task", reference: Source, prediction: Source) -> Scored:
        from ..model.task import evaluate_files

        options = self.options
        figures = evaluate_files(
            replace(task, read=lambda *inputs: self.progress.counting(task.read(*inputs))),
            reference,
            prediction,
            self.reading,
            protocol=task.protocol.overridden(
                relabelling=options.relabelling, matching=options.match
            ),
            keep_samples=bool(options.bootstrap),
        )
        return Scored(figures, [reference.warnings, prediction.warnings])


def _extend(figures: Figures, further: Figures) -> None:
    """Add the layers and sections that only the evaluation model gives."""
    pairs: list[tuple[dict[str, Any], dict[str, Any]]] = [
        (figures.layers, further.layers),
        (figures.sections, further.sections),
        (figures.choices, further.choices),
        (figures.samples, further.samples),
    ]
    for mine, theirs in pairs:
        mine.update({key: value for key, value in theirs.items() if key not in mine})
