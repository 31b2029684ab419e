"""`--align`: score predictions that have their own tokens and sentences, in characters."""

from collections.abc import Iterable, Sequence

from ..alignment.passages import aligned
from ..alignment.section import Alignment
from ..alignment.sides import PlacedPassage
from ..core.errors import InputError
from ..core.warnings import Warnings
from .figures import Figures
from .options import Options
from .passages import Passage, TaggedSentence
from .schemes import SAMPLE, Sample
from .sections import Repairs
from .spanned import relabelled, score_spanned
from .tag_reader import TagReader
from .tagged import ASK_FOR_POTENTIAL, scheme_choices, tag_readers

Side = Sequence[TaggedSentence] | Sequence[Passage]


def score_aligned(
    sides: Sequence[Side], warnings: Sequence[Warnings], options: Options
) -> list[Figures]:
    """The reference comes first."""
    if asked := sorted(options.given & ASK_FOR_POTENTIAL):
        raise InputError(f"--{asked[0]} needs one tokenisation, so it cannot go with --align")
    tagged = [[each for each in side if isinstance(each, TaggedSentence)] for side in sides]
    if not any(tagged):
        passages = [
            [relabelled(each, options) for each in side if isinstance(each, Passage)]
            for side in sides
        ]
        return [
            _system(passages[0], passages[side], warnings[side], options)
            for side in range(1, len(sides))
        ]

    readers = tag_readers([Sample(side[:SAMPLE]) for side in tagged], warnings, options)
    gold, gold_repairs = _as_passages(tagged[0], readers[0], "reference")
    systems = []
    for side, reader, told in zip(tagged[1:], readers[1:], warnings[1:], strict=True):
        guess, repairs = _as_passages(side, reader, "prediction")
        figures = _system(gold, guess, told, options)
        if reader.scheme.name != "plain":
            figures.sections["repairs"] = Repairs(options.repair, gold_repairs, repairs)
        figures.choices |= scheme_choices(readers[0], reader, options)
        systems.append(figures)
    return systems


def _system(
    reference: Sequence[Passage],
    prediction: Sequence[Passage],
    warnings: Warnings,
    options: Options,
) -> Figures:
    section = Alignment()
    # Aligning moves the reference too, so what is noted of it belongs to this system.
    pairs = aligned(reference, prediction, section, warnings=warnings)
    (figures,) = score_spanned(pairs, [warnings, warnings], options)
    section.warn(warnings)
    figures.sections["alignment"] = section
    figures.layers["characters"] = figures.layers.pop("tokens")
    samples = figures.samples.items()
    figures.samples = {name.replace("tokens.", "characters."): each for name, each in samples}
    if section.has_tokens:
        figures.layers["tokens"] = section.tokens
    return figures


def _as_passages(
    sentences: Iterable[TaggedSentence], reader: TagReader, side: str
) -> tuple[list[Passage], int]:
    passages: list[Passage] = []
    repairs = 0
    for sentence in sentences:
        if sentence.is_ambiguous:
            raise InputError(f"{sentence.location()}: --align needs one tag for each token")
        if sentence.tokens is None and sentence.tags:
            raise InputError(
                f"{sentence.location()}: --align needs the tokens, and there are only tags"
            )
        spans, faults = reader.spans(sentence)
        if faults:
            repairs += len(faults)
            reader.note_repairs(sentence, faults, side)
        tokens, location = sentence.tokens or [], sentence.location
        passages.append(
            PlacedPassage(
                location(), len(sentence.tags), spans, tokens, False, token_location=location
            )
        )
    return passages, repairs
