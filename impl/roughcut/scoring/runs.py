"""From inputs to reports: choose the reader and the scorer, and sign the result."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.messages import location
from ..core.warnings import Warnings
from ..files.source import STANDARD_INPUT, Source
from ..formats.catalogue import FORMATS, PARTICULAR_OPTIONS, Format, guess_format
from .arguments import require_choice
from .comparison import Comparison
from .doubts import doubts
from .options import Options
from .progress import Progress
from .report import Report, joined
from .signature import signature
from .sources import Run, Scored
from .tagged import LateAmbiguityError


def score_files(
    reference: Path, predictions: Sequence[Path], options: Options, progress: Progress
) -> Comparison:
    """With no prediction, the one file holds both sides."""
    try:
        return _score_files(reference, predictions, options, progress)
    except OSError as error:  # From looking at a path; readers word their own.
        name = location(error.filename or reference)
        raise InputError(f"{name}: cannot be read: {error.strerror}") from None


def _score_files(
    reference: Path, predictions: Sequence[Path], options: Options, progress: Progress
) -> Comparison:
    paths = [reference, *(predictions or [reference])]
    if options.normalise_to is not None:
        paths.append(Path(options.normalise_to))
    if paths.count(STANDARD_INPUT) > 1 + (not predictions):
        raise InputError("only one input can be standard input")
    sources = [
        Source(path, encoding=options.encoding, warnings=Warnings(options.skip_damaged))
        for path in paths
    ]
    if options.format is not None:
        require_choice("format", options.format, FORMATS)
    chosen = FORMATS[options.format] if options.format else guess_format(sources[0])
    guessed_from = None if options.format else sources[0].name
    require_fit(chosen, options, predictions=len(predictions), guessed_from=guessed_from)
    reading = options.reading(alone=not predictions)
    if isinstance(options.choices, str | PathLike):
        choices = sources[0].beside(Path(options.choices))
        rows = chosen.module.read(sources[0].afresh(), [choices], replace(reading, alone=False))
        options = replace(options, choices=[row[1] for row in rows])

    try:
        systems = Run(chosen, reading, options, progress).scored(sources[0], sources[1:])
    except LateAmbiguityError:
        if any(source.is_stream for source in sources):
            raise
        return score_files(reference, predictions, replace(options, potential=True), progress)
    names = [source.name for source in sources[1 : 1 + (len(predictions) or 1)]]
    return reports(chosen.name, sources[0].name, names, systems, options, progress)


def require_fit(
    chosen: Format, options: Options, *, predictions: int, guessed_from: str | None = None
) -> None:
    """An option that would have no effect is refused, so that nobody relies on it."""
    guess = f" (guessed from {guessed_from}; --format names another)" if guessed_from else ""
    if idle := sorted(options.given & PARTICULAR_OPTIONS - chosen.options):
        raise InputError(
            f"--{idle[0].replace('_', '-')} does not apply to the format {chosen.name}{guess}"
        )
    if not predictions and not chosen.holds_both_sides:
        raise InputError(f"the format {chosen.name} needs a reference and a prediction{guess}")
    if not predictions and (needy := sorted(options.given & {"align", "normalise_to"})):
        raise InputError(
            f"--{needy[0].replace('_', '-')} needs the prediction in a file of its own"
        )
    if options.combine and predictions < 2:
        raise InputError("--combine needs two predictions or more")
    if options.align and options.normalise_to is not None:
        raise InputError("--normalise-to needs one tokenisation, so it cannot go with --align")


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
    everyone = {id(notices): notices for system in systems for notices in system.warnings}
    skipped = list(dict.fromkeys(error for each in everyone.values() for error in each.skipped))
    if skipped and not any(system.figures.passages for system in systems):
        raise InputError(f"{skipped[0]}. No record of {reference_name} is left to score")
    signed = []
    for name, (figures, notices) in zip(names, systems, strict=True):
        warnings = [warning for each in notices for warning in each.found.values()]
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
