"""Start a run on files or on lists: choose the format, and check that the options fit it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any, TypeGuard

from ..core.errors import InputError, PlainError
from ..core.messages import location
from ..core.option_values import choice
from ..core.options import OPTIONS, File, Options
from ..core.spelling import spelt
from ..core.warnings import Warnings
from ..files.source import STANDARD_INPUT, Source
from ..formats import FORMATS, format_named, guess_format
from ..formats.format import Format
from .batching import unbatched
from .comparison import Comparison
from .driver import run
from .progress import Progress


def scored(
    reference: Any, predictions: Sequence[tuple[str, Any]], options: Options, progress: Progress
) -> Comparison:
    """Each side is a path or a list, and each prediction has a name in case it is a list.

    With no prediction, the reference holds both sides.
    """
    both: tuple[str, Any] = ("reference", reference if _is_path(reference) else [])
    given = [("reference", reference), *(predictions or [both])]
    given += [] if options.normalise_to is None else [("normalise_to", options.normalise_to)]
    inputs = [_opened(name, each, side, options) for side, (name, each) in enumerate(given)]
    if sum(each.path == STANDARD_INPUT for each in inputs) > 1 + (not predictions):
        raise InputError("only one input can be standard input")
    first, are_files = inputs[0], all(_is_path(each) for _, each in given)
    try:
        choose = _format_of_files if are_files else _format_of_lists
        name, chosen = choose(inputs, len(predictions), options)
        _require_inputs(len(predictions), options)
        options = _with_files_read(options, first.warnings)
        if _is_path(options.choices):
            # A file with both sides serves as the reference, so only its column can be named.
            is_paired = name == "conll" and not predictions and not options.columns
            reading = options.with_contents(columns=(-2,)) if is_paired else options
            choices = chosen.read(first.afresh(), [first.beside(Path(options.choices))], reading)
            sentences = [item.prediction for item in unbatched(choices.items)]
            options = options.with_contents(choices=sentences)
        dataset = chosen.read(first, inputs[1:] if predictions else [], options)
        result = run(name, dataset, inputs, options, progress)
        return replace(result, guesses=first.warnings.guessed * are_files)
    except InputError as error:
        if are_files and not isinstance(error, PlainError):
            error.args = (f"{error}{first.warnings.guessed}",)
        raise
    except OSError as error:  # From looking at a path; readers word their own.
        name = location(error.filename or first.name)
        raise InputError(f"{name}: cannot be read: {error.strerror}") from None


def _is_path(given: object) -> TypeGuard[File]:
    return isinstance(given, str | PathLike)


def _opened(name: str, given: Any, side: int, options: Options) -> Source:
    warnings = Warnings(options.skip_damaged)
    if _is_path(given):
        return Source(Path(given), encoding=options.encodings[side > 0], warnings=warnings)
    from ..formats.lists import Lists

    return Lists(name, given, warnings)


def _format_of_files(
    sources: Sequence[Source], predictions: int, options: Options
) -> tuple[str, Format]:
    name = options.format or guess_format(sources[0], sources[1 : 1 + predictions])
    choice(spelt("format"), name, FORMATS)
    chosen, advice = format_named(name), f"{spelt('format')} names another"
    guessed = "" if options.format else f" (guessed from {sources[0].name}; {advice})"
    _require_fit(chosen, f"the format {name}{guessed}", options)
    if not predictions and not chosen.holds_both_sides:
        guessed = guessed and f" (it was guessed; {advice})"
        raise PlainError(f"the format {name} needs a reference and a prediction{guessed}")
    return name, chosen


def _format_of_lists(
    inputs: Sequence[Any], predictions: int, options: Options
) -> tuple[str, Format]:
    """Some may be files. Records go to the reader of JSON Lines, to mean what they would there."""
    from ..formats import lists

    files = [each for each in inputs if not isinstance(each, lists.Lists)]
    if idle := sorted(options.given & ({"format"} if files else {"format", "encoding"})):
        raise InputError(f"{spelt(idle[0])} applies only to files")
    if _is_path(options.choices):
        raise InputError(f"{spelt('choices')} must be a list of sentences, as some input is")
    for file in files:
        if (name := guess_format(file)) not in ("conll", "jsonl"):
            raise file.error(None, f"the format {name} needs a path for each side, not a list")
    # A pipeline that finds nothing gives only empty lists, and is scored with `tokens`.
    may_be_spans = options.tokens is not None and not files and not inputs[0].is_blank
    if files or any(each.holds_records or (may_be_spans and each.is_blank) for each in inputs):
        _require_fit(format_named("jsonl"), "records", options, besides="tokens")
        return "jsonl", format_named("jsonl")
    _require_fit(lists.FORMAT, "lists of tags, only to files", options)
    if not predictions:
        raise InputError("prediction is missing")
    return lists.NAME, lists.FORMAT


def _require_fit(chosen: Format, called: str, options: Options, besides: str = "") -> None:
    """An option that would have no effect is refused, so that nobody relies on it."""
    for name in OPTIONS:
        if name in options.given and name != besides and not chosen.takes(name):
            raise PlainError(f"{spelt(name)} does not apply to {called}")


def _require_inputs(predictions: int, options: Options) -> None:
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
        if _is_path(path := getattr(options, name))
    }
    return options.with_contents(**contents)
