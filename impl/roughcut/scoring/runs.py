"""From inputs to reports: choose the reader and the scorer, and sign the result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError
from ..files.notices import Notices
from ..files.source import STANDARD_INPUT, Source
from ..formats.catalogue import FORMATS, PARTICULAR_OPTIONS, Format, guess_format
from ..formats.reading import Reading
from .arguments import require_choice
from .comparison import Comparison
from .doubts import doubts
from .figures import Figures
from .options import Options
from .passages import TaggedSentence
from .progress import Progress
from .report import Report, joined
from .signature import signature
from .spanned import relabelled, score_spanned
from .tagged import LateAmbiguityError, score_tagged


class Scored(NamedTuple):
    figures: Figures
    notices: list[Notices]
    """About every input that the figures come from."""


def score_files(
    reference: Path, predictions: Sequence[Path], options: Options, progress: Progress
) -> Comparison:
    """With no prediction, the one file holds both sides."""
    paths = [reference, *(predictions or [reference])]
    if options.normalise_to is not None:
        paths.append(Path(options.normalise_to))
    if paths.count(STANDARD_INPUT) > 1 + (not predictions):
        raise InputError("only one input can be standard input")
    sources = [
        Source(path, encoding=options.encoding, notices=Notices(options.skip_damaged))
        for path in paths
    ]
    if options.format is not None:
        require_choice("format", options.format, FORMATS)
    chosen = FORMATS[options.format] if options.format else guess_format(sources[0])
    require_fit(chosen, options, predictions=len(predictions))
    reading = options.reading(alone=not predictions)

    try:
        systems = _scored(chosen, sources, reading, options, progress)
    except LateAmbiguityError:
        if any(source.is_stream for source in sources):
            raise
        return score_files(reference, predictions, replace(options, potential=True), progress)
    names = [source.name for source in sources[1 : 1 + (len(predictions) or 1)]]
    return reports(chosen.name, sources[0].name, names, systems, options, progress)


def require_fit(chosen: Format, options: Options, *, predictions: int) -> None:
    """An option that would have no effect is refused, so that nobody relies on it."""
    if idle := sorted(options.given & PARTICULAR_OPTIONS - chosen.options):
        raise InputError(
            f"--{idle[0].replace('_', '-')} does not apply to the format {chosen.name}"
        )
    if not predictions and not chosen.holds_both_sides:
        raise InputError(f"the format {chosen.name} needs a reference and a prediction")
    if not predictions and (needy := sorted(options.given & {"align", "normalise_to"})):
        raise InputError(
            f"--{needy[0].replace('_', '-')} needs the prediction in a file of its own"
        )
    if options.combine and predictions < 2:
        raise InputError("--combine needs two predictions or more")
    if options.align and options.normalise_to is not None:
        raise InputError("--normalise-to needs one tokenisation, so it cannot go with --align")


def score_rows(
    rows: Iterator[Sequence[Any]], notices: Sequence[Notices], options: Options
) -> list[Scored]:
    """Rows of tags or of spans, as readers yield them."""
    first = next(rows, None)
    rows = chain([] if first is None else [first], rows)
    if first is None or isinstance(first[0], TaggedSentence):
        systems = score_tagged(rows, notices, options)
    else:
        if idle := sorted(options.given & FORMATS["jsonl"].options - FORMATS["brat"].options):
            raise InputError(f"--{idle[0]} applies to tags, but {first[0].place} has spans")
        mapped = ([relabelled(passage, options) for passage in row] for row in rows)
        systems = score_spanned(mapped, notices, options)
    if options.combine:
        return [Scored(systems[0], list(notices))]
    shared = [notices[0], *notices[1 + len(systems) :]]
    return [Scored(each, [*shared, notices[side]]) for side, each in enumerate(systems, 1)]


def reports(
    format_name: str,
    reference_name: str,
    names: Sequence[str],
    systems: Sequence[Scored],
    options: Options,
    progress: Progress,
) -> Comparison:
    names = [" + ".join(names)] if options.combine else names
    # A record that is damaged in one input is left out for every system.
    everyone = {id(notices): notices for system in systems for notices in system.notices}
    skipped = list(dict.fromkeys(fault for each in everyone.values() for fault in each.skipped))
    if skipped and not any(system.figures.passages for system in systems):
        raise InputError(f"{skipped[0]}. No record of {reference_name} is left to score")
    signed = []
    for name, (figures, notices) in zip(names, systems, strict=True):
        warnings = [notice for each in notices for notice in each.found.values()]
        signed.append(
            Report(
                name,
                replace(figures, samples={}),
                signature(format_name, options, figures.choices),
                joined([*warnings, *doubts(figures, name, options)]),
                skipped if options.skip_damaged else None,
                options.reward if options.given & {"beta", "weights", "credit"} else None,
                tuple(options.distance),
            )
        )
    intervals = _intervals(names, systems, options, progress) if options.bootstrap else {}
    if len(signed) == 1:
        return Comparison([replace(signed[0], bootstrap=intervals)])
    return Comparison(signed, intervals)


def _scored(
    chosen: Format, sources: list[Source], reading: Reading, options: Options, progress: Progress
) -> list[Scored]:
    if not chosen.has_passages:
        return [
            _evaluated(chosen, sources[0], each, reading, options, progress) for each in sources[1:]
        ]
    again = [source.afresh() for source in sources] if chosen.has_task else []
    if options.align:
        from .realigned import score_aligned

        systems = [Scored(*each) for each in score_aligned(chosen, sources, reading, options)]
    else:
        rows = progress.counting(chosen.module.read(sources[0], sources[1:], reading))
        fixed = (
            replace(options, scheme="plain", potential=True) if chosen.name == "senses" else options
        )
        systems = score_rows(rows, [source.notices for source in sources], fixed)
    if again and not options.given & {"align", "combine", "normalise_to"}:
        for system, prediction in zip(systems, again[1:], strict=True):
            _join(system, _evaluated(chosen, again[0], prediction, reading, options, progress))
    return systems


def _evaluated(
    chosen: Format,
    reference: Source,
    prediction: Source,
    reading: Reading,
    options: Options,
    progress: Progress,
) -> Scored:
    from ..model.task import evaluate_files

    task = chosen.module.task(reading)
    counting = replace(task, read=lambda *inputs: progress.counting(task.read(*inputs)))
    protocol = task.protocol.overridden(relabelling=options.relabelling, matching=options.match)
    reference = reference.afresh()
    figures = evaluate_files(
        counting,
        reference,
        prediction,
        reading,
        protocol=protocol,
        keep_samples=bool(options.bootstrap),
    )
    return Scored(figures, [reference.notices, prediction.notices])


def _join(system: Scored, further: Scored) -> None:
    """Add the layers above the spans, and whatever only their reading had to say."""
    figures = system.figures
    for mine, theirs in (
        (figures.layers, further.figures.layers),
        (figures.sections, further.figures.sections),
        (figures.choices, further.figures.choices),
        (figures.samples, further.figures.samples),
    ):
        mine.update({key: value for key, value in theirs.items() if key not in mine})
    said = {kind for notices in system.notices for kind in notices.found}
    for notices in further.notices:
        found = {kind: notice for kind, notice in notices.found.items() if kind not in said}
        system.notices.append(Notices(found=found, skipped=notices.skipped))


def _intervals(
    names: Sequence[str], systems: Sequence[Scored], options: Options, progress: Progress
) -> dict[str, Any]:
    from .bootstrap import bootstrap

    samples = [system.figures.samples for system in systems]
    if not all(samples):
        raise InputError("--bootstrap needs passages with one score each, not a range")
    progress.start(f"of {options.bootstrap:,} resamples")
    return bootstrap(
        names, samples, resamples=options.bootstrap, seed=options.seed, progress=progress.advance
    )
