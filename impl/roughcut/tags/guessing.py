"""Settle each side's scheme from its first sentences, and refuse where a guess would be unsafe."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import Any, get_args

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.messages import quoted
from ..core.option_values import choice
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.warnings import Warnings
from .schemes import UNTYPED, Scheme, SchemeName, guess_scheme

SAMPLE = 2_000
"""In sentences."""

# Read as plain labels, these would be scored without complaint.
_DISGUISES = {
    re.compile(r'"[^"]+"'): "is in quotation marks; save the file without them",
    re.compile(r".*[,;](?:O|[BI]-.+)"): "looks like several columns; separate them by tabs",
    re.compile(r"[bi]-.+|[BbIi][_:.].+"): "looks like a span tag, but those are written B-NP",
}


class Sample:
    """The tags of one side's first sentences."""

    def __init__(self, sentences: Sequence[Annotation]) -> None:
        self._sentences = sentences
        written: Any = (
            (tag for _, tag in _written(each)) if each.is_ambiguous else each.tags
            for each in sentences
        )
        self.tags: Counter[str] = Counter(chain.from_iterable(written))
        self.is_blank = self.tags.keys() <= {OUTSIDE}

    def location_of(self, wanted: str) -> str:
        return next(
            sentence.location(position)
            for sentence in self._sentences
            for position, tag in _written(sentence)
            if tag == wanted
        )

    @property
    def first_tag(self) -> str:
        return next(tag for tag in self.tags if tag != OUTSIDE)


def settle(
    samples: Sequence[Sample], warnings: Sequence[Warnings], options: Options
) -> list[Scheme]:
    """A scheme for the reference, which comes first, and for each prediction."""
    given = _named(options)
    names = [given[0], *[given[1]] * (len(samples) - 1)]
    guesses = [_guess(*each) for each in zip(samples, names, warnings, strict=True)]
    telling = [guess for guess, sample in zip(guesses, samples, strict=True) if not sample.is_blank]
    if given[0] is not None or not telling:
        return _reconciled(guesses, samples, warnings, options)
    # A side with nothing but O follows the others.
    guesses = [
        telling[0] if each.is_blank else guess for guess, each in zip(guesses, samples, strict=True)
    ]
    return _reconciled(guesses, samples, warnings, options)


def _named(options: Options) -> tuple[SchemeName | None, SchemeName | None]:
    """The schemes that were asked for: the reference's, and the predictions'."""
    if options.scheme is None:
        return None, None
    names: list[Any] = options.scheme.lower().split(",", 1)
    for name in names:
        choice("--scheme", name, get_args(SchemeName))
    return names[0], names[-1]


def _guess(sample: Sample, name: SchemeName | None, warnings: Warnings) -> Scheme:
    scheme = guess_scheme(sample.tags, name)
    if scheme.name != "plain":
        bare = [tag for tag in sample.tags if len(tag) == 1 and tag in "BIESLU"]
        if scheme.name != "runs" and bare and any(len(tag) > 1 for tag in sample.tags):
            message = f"{quoted(bare[0])} has no type, unlike other tags; its type is {UNTYPED}"
            warnings.warn("untyped-tags", sample.location_of(bare[0]), message)
        return scheme
    if name is None:
        _refuse_disguises(sample)
        if "0" in sample.tags and all(tag.isdigit() for tag in sample.tags):
            message = (
                "class numbers are read as plain labels: there are no spans, and 0 is not O. "
                "Write the tags' names, or confirm with --scheme plain"
            )
            warnings.warn("class-numbers", sample.location_of("0"), message)
    first = next(iter(sample.tags), OUTSIDE)
    if sample.tags[first] == 1 and sample.tags.total() > 20 * len(sample.tags):
        message = f"{quoted(first)} comes only here; if this line is a header, use --header"
        warnings.warn("possible-header", sample.location_of(first), message)
    return scheme


def _refuse_disguises(sample: Sample) -> None:
    causes = [
        (tag, cause)
        for tag in sample.tags
        for disguise, cause in _DISGUISES.items()
        if disguise.fullmatch(tag)
    ]
    if all(re.search(".[,;].", tag) for tag in sample.tags):
        causes.append((sample.first_tag, "looks like several columns; separate them by tabs"))
    if causes:
        tag, cause = causes[0]
        raise InputError(
            f"{sample.location_of(tag)}: {quoted(tag)} {cause}. "
            "If it is a plain label, use --scheme plain"
        )


def _reconciled(
    schemes: list[Scheme], samples: Sequence[Sample], warnings: Sequence[Warnings], options: Options
) -> list[Scheme]:
    is_guessed = options.scheme is None
    spanned = [
        each for each, scheme in zip(samples, schemes, strict=True) if scheme.name != "plain"
    ]
    for index, sample in enumerate(samples):
        if spanned and schemes[index].name == "plain":
            if is_guessed:
                _accept_as_runs(sample, spanned[0], warnings[index], options)
            schemes[index] = Scheme("runs")
    marked = sorted({scheme.name.upper() for scheme in schemes if scheme.name != "runs"})
    if is_guessed and len(marked) > 1 and options.repair != "conlleval":
        raise InputError(
            f"the tags look like {' and '.join(marked)}, and --repair {options.repair} depends on "
            "which; name it with --scheme, as in --scheme bioes or --scheme iob2,bioes"
        )
    for scheme, sample, told in zip(schemes, samples, warnings, strict=True):
        names = schemes[0].name, scheme.name
        if names[0] != names[1] and "runs" not in names and not sample.is_blank:
            message = (
                f"the tags are {names[1].upper()} and the reference's {names[0].upper()}; spans "
                "are unaffected, but tag accuracy compares the tags as written"
            )
            told.warn("two-schemes", sample.location_of(sample.first_tag), message)
    return [
        each._replace(
            lenient=is_guessed and (options.repair == "conlleval" or each.name == "plain")
        )
        for each in schemes
    ]


def _accept_as_runs(plain: Sample, spanned: Sample, warnings: Warnings, options: Options) -> None:
    """Token labels can be scored against spans, but a column of words must not be."""
    types = {
        options.relabelling(part) for tag in spanned.tags for part in (tag[2:], tag[:-2]) if part
    }
    labels = {options.relabelling(tag) for tag in plain.tags if tag != OUTSIDE}
    location = plain.location_of(plain.first_tag)
    found = (
        f"{quoted(plain.first_tag)} is a plain label, but {quoted(spanned.first_tag)} is a span tag"
    )
    if options.normalise_to is None and (2 * len(labels & types) < len(labels) or options.collapse):
        raise InputError(
            f"{location}: {found}. A file scored alone must end in both sides' tags; else give two "
            "files. --columns picks other columns, and --scheme iob2,runs reads labels as spans"
        )
    if options.normalise_to is None:
        warnings.warn(
            "labels-as-runs", location, f"{found}; each run of one label is read as a span"
        )


def _written(sentence: Annotation) -> Iterator[tuple[int, str]]:
    for position, answer in enumerate(sentence.tags):
        for tag in (answer,) if isinstance(answer, str) else answer or ():
            yield position, tag
