"""Score sentences whose tags may be undecided: ranges, and the usual figures if none is."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from ..core.errors import InputError
from ..core.warnings import Warnings
from ..files.source import Source
from ..potential.combining import combined
from ..potential.constraints import read_constraints
from ..potential.options import PotentialOptions
from ..potential.ordering import read_order
from ..potential.scorer import PotentialScorer
from .figures import Figures
from .options import Options
from .tag_reader import TagReader
from .tagged import DecidedScorer, Row, scheme_choices

# These count sentences, so leaving one out would shift them.
_BY_POSITION = frozenset({"constraints", "order", "choices", "narrowing", "resolutions"})


def score_ambiguous(
    rows: Iterator[Row],
    readers: Sequence[TagReader],
    warnings: Sequence[Warnings],
    options: Options,
) -> list[Figures]:
    _require_fit(options)
    if options.combine:
        if len({reader.scheme for reader in readers[1:]}) > 1:
            raise InputError("--combine needs one tagging scheme; name it with --scheme")
        rows = ([gold, combined(guesses)] for gold, *guesses in rows)
        readers, warnings = readers[:2], warnings[:2]
    wanted = _potential_options(options, warnings[0])
    scorers = [
        PotentialScorer(
            readers[0].scheme,
            reader.scheme,
            repair=options.repair,
            relabelling=options.relabelling,
            reward=options.reward,
            options=wanted,
            warnings=told,
        )
        for reader, told in zip(readers[1:], warnings[1:], strict=True)
    ]

    decided: DecidedScorer | None = DecidedScorer(readers, warnings, options)
    whole = Figures()
    for row in rows:
        try:
            # Every system first, so that a damaged sentence is left out for all of them.
            prepared = [
                each.prepare(row[0], guess) for each, guess in zip(scorers, row[1:], strict=True)
            ]
        except InputError as error:
            if not options.skip_damaged:
                raise
            warnings[0].damaged(error)
            continue
        whole.tokens += len(row[0].tags)
        whole.passages += 1
        if options.resolutions:
            whole.reference.append(replace(row[0], tokens=row[0].tokens or row[1].tokens))
        for scorer, sentence in zip(scorers, prepared, strict=True):
            scorer.count(sentence)
        if decided and any(sentence.is_ambiguous for sentence in row):
            decided = None
            _forget_repairs(warnings)
        if decided:
            decided.add(row)

    systems = (
        decided.figures()
        if decided
        else [Figures(whole.tokens, "tokens", whole.passages) for _ in scorers]
    )
    for figures, scorer, reader in zip(systems, scorers, readers[1:], strict=True):
        figures.sections["potential"] = scorer.finish()
        figures.reference = whole.reference
        figures.choices = scheme_choices(readers[0], reader, options)
        if "constraints" in options.given:  # Even none, so that such a shard merges with the rest.
            figures.choices["constraints"] = "yes"
    return systems


def _require_fit(options: Options) -> None:
    if idle := sorted(options.given & {"match", "normalise_to"}):
        raise InputError(f"--{idle[0].replace('_', '-')} does not apply to ambiguous tags")
    if options.skip_damaged and (counting := sorted(options.given & _BY_POSITION)):
        raise InputError(f"--{counting[0]} counts sentences, so it cannot go with --skip-damaged")


def _forget_repairs(warnings: Sequence[Warnings]) -> None:
    """They were counted only as far as the first ambiguous sentence."""
    for each in warnings:
        for kind in ("reference-repairs", "prediction-repairs"):
            each.found.pop(kind, None)


def _potential_options(options: Options, warnings: Warnings) -> PotentialOptions:
    constraints = options.constraints
    if isinstance(constraints, str | PathLike):
        source = Source(Path(constraints), encoding=options.encoding, warnings=warnings)
        constraints = read_constraints(source)
    order = options.order
    locations: Sequence[str] = ()
    if isinstance(order, str | PathLike):
        order, locations = read_order(Source(Path(order), encoding=options.encoding))
    assert not isinstance(options.choices, str | PathLike), "a file of choices is read first"
    return PotentialOptions(
        resolutions=options.resolutions,
        points=options.points,
        narrowing=options.narrowing,
        order=order,
        order_locations=locations,
        choices=options.choices,
        constraints=constraints,
        timeout=float(options.timeout),
    )
