"""Start a run on files or on lists: choose the format, and check that the options fit it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.messages import location
from ..core.option_values import choice
from ..core.options import OPTIONS, File, Options
from ..core.spelling import spelt
from ..core.warnings import Warnings
from ..files.in_memory import RecordsInMemory
from ..files.source import STANDARD_INPUT, Source
from ..formats import FORMATS, format_named, guess_format
from ..formats.format import Format
from .batching import unbatched
from .comparison import Comparison
from .driver import run
from .progress import Progress


def score_files(
    reference: Path, predictions: Sequence[Path], options: Options, progress: Progress
) -> Comparison:
    """With no prediction, the one file holds both sides."""
    paths: list[Any] = [reference, *(predictions or [reference])]
    paths += [] if options.normalise_to is None else [options.normalise_to]
    sources = [_source(path, side, options) for side, path in enumerate(paths)]
    if sum(source.path == STANDARD_INPUT for source in sources) > 1 + (not predictions):
        raise InputError("only one input can be standard input")
    try:
        name = options.format or guess_format(sources[0], sources[1 : 1 + len(predictions)])
        choice(spelt("format"), name, FORMATS)
        chosen = format_named(name)
        guessed = f" (guessed from {sources[0].name}; {spelt('format')} names another)"
        _require_fit(chosen, f"the format {name}{'' if options.format else guessed}", options)
        _require_inputs(chosen, len(predictions), name, options)
        options = _with_files_read(options, sources[0].warnings)
        if isinstance(options.choices, str | PathLike):
            choices = sources[0].beside(Path(options.choices))
            # A file with both sides serves as the reference, so only its column can be named.
            is_paired = name == "conll" and not predictions and not options.columns
            reading = options.with_contents(columns=(-2,)) if is_paired else options
            items = unbatched(chosen.read(sources[0].afresh(), [choices], reading).items)
            options = options.with_contents(choices=[item.prediction for item in items])
        dataset = chosen.read(sources[0], sources[1:] if predictions else [], options)
        result = run(name, dataset, sources, options, progress)
        return replace(result, guesses=sources[0].warnings.guessed)
    except InputError as error:
        # A file that is missing, or a list of constraints that conflict, owes nothing to a guess.
        if not re.search("guessed|cannot be read|\n", str(error)):
            error.args = (f"{error}{sources[0].warnings.guessed}",)
        raise
    except OSError as error:  # From looking at a path; readers word their own.
        name = location(error.filename or reference)
        raise InputError(f"{name}: cannot be read: {error.strerror}") from None


def score_lists(arguments: Sequence[tuple[str, Any]], options: Options) -> Comparison:
    """Each is a name and sentences: the reference, each prediction, any spans to normalise to.

    Some may be paths instead.
    """
    from ..formats import lists

    inputs: list[Any] = [
        _source(given, side, options)
        if isinstance(given, str | PathLike)
        else lists.Lists(name, given, Warnings(options.skip_damaged))
        for side, (name, given) in enumerate(arguments)
    ]
    files = [each for each in inputs if not isinstance(each, lists.Lists)]
    if idle := sorted(options.given & ({"format"} if files else {"format", "encoding"})):
        raise InputError(f"{spelt(idle[0])} applies only to files")
    if isinstance(options.choices, str | PathLike):
        raise InputError(f"{spelt('choices')} must be a list of sentences, as some input is")
    for file in files:
        if (name := guess_format(file)) not in ("conll", "jsonl"):
            raise file.error(None, f"the format {name} needs a path for each side, not a list")
    predictions = len(inputs) - 1 - (options.normalise_to is not None)
    if files or any(each.holds_records for each in inputs):
        return _score_records(inputs, predictions, options)
    _require_fit(lists.FORMAT, "lists of tags, only to files", options)
    if not predictions:
        raise InputError("prediction is missing")
    _require_inputs(lists.FORMAT, predictions, lists.NAME, options)
    options = _with_files_read(options, inputs[0].warnings)
    return run(lists.NAME, lists.read(inputs[0], inputs[1:], options), inputs, options, Progress())


def _source(path: File, side: int, options: Options) -> Source:
    warnings = Warnings(options.skip_damaged)
    return Source(Path(path), encoding=options.encodings[side > 0], warnings=warnings)


def _score_records(sources: list[Source], predictions: int, options: Options) -> Comparison:
    """By the reader of JSON Lines, so that they mean what they would in a file."""
    chosen = format_named("jsonl")
    _require_fit(chosen, "records", options, besides="tokens")
    _require_inputs(chosen, predictions, "jsonl", options)
    options = _with_files_read(options, sources[0].warnings)
    dataset = chosen.read(sources[0], sources[1:], options)
    if not predictions:
        sources.append(RecordsInMemory(sources[0].name, [], Warnings(options.skip_damaged)))
    return run("jsonl", dataset, sources, options, Progress())


def _require_fit(chosen: Format, called: str, options: Options, besides: str = "") -> None:
    """An option that would have no effect is refused, so that nobody relies on it."""
    for name in OPTIONS:
        if name in options.given and name != besides and not chosen.takes(name):
            raise InputError(f"{spelt(name)} does not apply to {called}")


def _require_inputs(chosen: Format, predictions: int, name: str, options: Options) -> None:
    if not predictions and not chosen.holds_both_sides:
        guessed = "" if options.format else f" (it was guessed; {spelt('format')} names another)"
        raise InputError(f"the format {name} needs a reference and a prediction{guessed}")
    if not predictions and (needy := sorted(options.given & {"align", "normalise_to"})):
        raise InputError(f"{spelt(needy[0])} needs the prediction in a file of its own")
    if options.combine and predictions < 2:
        raise InputError(f"{spelt('combine', True)} needs two predictions or more")
    if options.align and options.normalise_to is not None:
        raise InputError(
            f"{spelt('normalise_to')} needs one tokenisation, so it cannot go with "
            f"{spelt('align', True)}"
        )


def _with_files_read(options: Options, warnings: Warnings) -> Options:
    if not options.given & {"constraints", "order"}:
        return options
    from ..ambiguity.constraint_files import read_constraints, read_order

    readers: Mapping[str, Any] = {"constraints": read_constraints, "order": read_order}
    contents = {
        name: read(Source(Path(path), encoding=options.encodings[1], warnings=warnings))
        for name, read in readers.items()
        if isinstance(path := getattr(options, name), str | PathLike)
    }
    return options.with_contents(**contents)
