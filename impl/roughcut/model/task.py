"""A task is a reader and a protocol, with no scorer of its own.

A format's module has `task(reading) -> Task`. Its reader yields a `Pair` for each passage:

    def read(reference: Source, prediction: Source, reading: Reading) -> Iterator[Pair]:
        ...
        yield Pair(
            Annotation(None, {"documents": [Relation("relevant", (each,)) for each in judged]}),
            Annotation(None, {"documents": [Relation("relevant", (each,)) for each in found]}),
            place=reference.place(line),
            name=topic,
            size=len(judged),
        )

    def task(reading: Reading) -> Task:
        return Task(read, layers=["documents"], unit="documents", passage="topic", mean="listed")

The reader reports the faults of its files, with their lines. The engine validates what it is
given all the same, but can name only the pair's `place`.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..core.errors import InputError
from ..files.source import Source
from ..formats.reading import Reading
from ..scoring.counts import Counts
from ..scoring.figures import Figures, Section
from .annotation import Annotation
from .matching import Matcher
from .mean import AVERAGED, Mean
from .protocol import Protocol
from .rough import RoughCounts, RoughLayer
from .validation import validate_pair

_NOTHING = RoughCounts(0, 0, 0, 0, 0)


class Pair(NamedTuple):
    """Both sides of one passage. No relation matches one in another passage."""

    reference: Annotation
    prediction: Annotation
    location: str = ""
    """For messages: `file:line`."""

    name: str = ""
    """For a listing by passage, such as the topic."""

    size: int | None = None
    """How many units to report as scored, if not the reference's `length`."""


class LeftOut(NamedTuple):
    """A passage that the task's rules leave out. The reader says why, in a notice.

    It counts for nothing, but keeps its place, so that systems can be resampled together.
    """

    location: str = ""


class Extra(NamedTuple):
    """A section for the report, such as `alignment`. Those with the same key are added up."""

    key: str
    section: Section


Reader = Callable[[Source, Source, Reading], Iterable[Pair | LeftOut | Extra]]


@dataclass(frozen=True)
class Task:
    read: Reader
    protocol: Protocol = field(default_factory=Protocol)
    layers: Sequence[str] = ()
    """Reported even if empty, in this order and before any others. The first is the main one."""

    unit: str = "tokens"
    passage: str = "sentence"
    mean: Literal["listed", "unlisted"] | None = None
    """Whether to average the main layer's ratios over passages too, and to list each passage."""

    choices: Mapping[str, str] = field(default_factory=dict)
    """For the signature: each option of the reader that affects a figure."""


def evaluate_files(
    task: Task,
    reference: Source,
    prediction: Source,
    reading: Reading,
    *,
    protocol: Protocol | None = None,
    keep_samples: bool = False,
) -> Figures:
    """Score one prediction. For a user's μ and matching, pass `task.protocol.overridden(...)`."""
    matcher = Matcher(protocol or task.protocol, task.layers)
    figures = Figures(unit=task.unit, layers=matcher.layers, choices=dict(task.choices))
    mean = None
    if task.mean:
        mean = Mean(task.layers[0], task.passage, each=[] if task.mean == "listed" else None)
        figures.sections["mean"] = mean
    history: list[tuple[int, Mapping[str, RoughCounts]]] = []

    for item in task.read(reference, prediction, reading):
        if isinstance(item, Extra):
            earlier = figures.sections.get(item.key)
            figures.sections[item.key] = item.section if earlier is None else earlier + item.section
            continue
        size, counts = 0, {}
        if isinstance(item, Pair):
            location = item.location or reference.name
            counts = _added(item, matcher, location)
            size = (item.reference.length or 0) if item.size is None else item.size
            figures.passages += 1
            figures.tokens += size
            if mean:
                main = counts.get(mean.layer, _NOTHING).lower
                mean.add(item.name, main)
                _note_undefined(main, location, task.passage, prediction)
        if keep_samples:
            history.append((size, counts))

    if keep_samples:
        figures.samples = _samples(history, figures)
    return figures


def _added(pair: Pair, matcher: Matcher, location: str) -> dict[str, RoughCounts]:
    try:
        validate_pair(pair.reference, pair.prediction)
        return matcher.add(pair.reference, pair.prediction)
    except InputError as error:
        raise InputError(f"{location}: {error}") from None


def _note_undefined(counts: Counts, location: str, passage: str, source: Source) -> None:
    if not counts.tp and any(getattr(counts, ratio) is None for ratio in AVERAGED):
        source.warnings.warn(
            "undefined-as-zero",
            location,
            f"one side has nothing for this {passage}, so a ratio has nothing to divide by; "
            "it counts as 0 in the mean",
        )


def _samples(
    history: Sequence[tuple[int, Mapping[str, RoughCounts]]], figures: Figures
) -> dict[str, list[int]]:
    samples = {"tokens": [size for size, _ in history]}
    for name, layer in figures.layers.items():
        rows = [counts.get(name, _NOTHING) for _, counts in history]
        views = {name: [row.lower for row in rows]}
        if isinstance(layer, RoughLayer):
            # No one TP, FP and FN give both its precision and its recall.
            views = {f"{name}/lower": views[name], f"{name}/upper": [row.upper for row in rows]}
        for view, passages in views.items():
            for part in Counts._fields:
                samples[f"{view}.{part}"] = [getattr(counts, part) for counts in passages]
    return samples
