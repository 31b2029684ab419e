"""Settle each side's scheme from its first sentences, and refuse where a guess would be unsafe."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ..core.annotation import Annotation
from ..core.batch import Batch
from ..core.errors import InputError
from ..core.messages import quoted
from ..core.option_values import choice, id2label
from ..core.options import Options
from ..core.relabelling import OUTSIDE, Relabelling
from ..core.spelling import spelt
from ..core.warnings import Warnings
from .brackets import are_brackets
from .lookalikes import (
    LABEL_ID,
    OF_PIECES,
    are_pieces,
    disguises,
    how_to_name,
    is_coreference,
    may_be_a_title,
)
from .schemes import (
    MARKS,
    MUST_CLOSE,
    OTHER_NAMES,
    Scheme,
    SchemeName,
    are_all_marked,
    guess_scheme,
    marks_in,
    renamed,
    shows_marks,
)

SAMPLE = 2_000
"""In sentences."""


class Sample:
    """The tags of one side's first sentences, as `--map` renames them."""

    def __init__(self, sentences: Sequence[Annotation], relabelling: Relabelling) -> None:
        self._sentences, self._relabelling = sentences, relabelling
        written, wanted = Counter[Any](), SAMPLE
        for each in sentences:
            if isinstance(each, Batch):
                taken = min(wanted, len(each.starts) - 1)
                written.update(each.tags[: each.starts[taken]])
                written[OUTSIDE] -= taken
            else:
                taken = 1
                written.update(
                    (tag for _, tag in _written(each)) if each.is_ambiguous else each.tags
                )
            if not (wanted := wanted - taken):
                break
        written = +written
        self.tags: Counter[str] = Counter()
        for tag, count in written.items():
            if name := renamed(tag, relabelling):
                self.tags[name] += count
        self.is_blank = self.tags.keys() <= {OUTSIDE}
        self.is_of_lines = bool(written) and _is_a_column(sentences[0])
        # Among other labels B is one more, but alone it is a chunk.
        self.is_chunked = written.keys() <= set("BIESLUO") and bool(written["B"] + written["I"])

    def location_of(self, wanted: str) -> str:
        return next(
            sentence.location(position)
            for sentence in self._sentences
            for position, tag in _written(sentence)
            if renamed(tag, self._relabelling) == wanted
        )

    def require_words(self) -> None:
        tokens = chain.from_iterable(each.tokens or () for each in self._sentences)
        if are_pieces([*islice(tokens, SAMPLE)]):
            raise InputError(f"{self._sentences[0].source}: {OF_PIECES}")

    @property
    def first_tag(self) -> str:
        return next(tag for tag in self.tags if tag != OUTSIDE)


def settle(
    samples: Sequence[Sample], warnings: Sequence[Warnings], options: Options
) -> list[Scheme]:
    """A scheme for the reference, which comes first, and for each prediction."""
    given = _named(options)
    names = [given[0], *[given[1]] * (len(samples) - 1)]
    if options.id2label is not None:
        return [_of_model(name, options) for name in names]
    for sample in samples[:1] if options.align else samples:
        sample.require_words()
    pooled = sum((each.tags for each in samples), Counter[str]())
    schemes = [
        guess_scheme(sample.tags, name) if name else _guess(sample, pooled)
        for sample, name in zip(samples, names, strict=True)
    ]
    if options.scheme is None:
        telling = [own for own, each in zip(schemes, samples, strict=True) if not each.is_blank]
        # A side with nothing but O follows the others.
        schemes = [
            telling[0] if telling and each.is_blank else own
            for own, each in zip(schemes, samples, strict=True)
        ]
        warnings[0].guesses[spelt("scheme")] = " and ".join(
            dict.fromkeys(own.name for own in schemes)
        )
    for scheme, sample in zip(schemes, samples, strict=True):
        if options.scheme is not None or scheme.name in MARKS:
            continue
        for tag, cause in disguises(sample.tags):
            raise InputError(f"{sample.location_of(tag)}: {quoted(tag)} {cause}")
        if not options.header and sample.is_of_lines and may_be_a_title(sample.tags, pooled):
            raise InputError(
                f"{sample.location_of(sample.first_tag)}: {quoted(sample.first_tag)} comes only "
                f"here. If the line is a title or header, use {spelt('header', True)}; if not, "
                f"{spelt('scheme', str(scheme))}"
            )
    return _reconciled(schemes, samples, warnings, options)


def _of_model(name: SchemeName | None, options: Options) -> Scheme:
    """By the tags that it could give, so that the scheme cannot change as it learns."""
    tags = [renamed(each, options.relabelling) for each in id2label("", options.id2label).values()]
    if name != "plain" and all(map(LABEL_ID.fullmatch, tags)):
        raise InputError(
            f"id2label holds only ids, such as {quoted(tags[0])}, which show no span and no O; "
            f"give the tags. If these are plain labels, use {spelt('scheme', 'plain')}"
        )
    marked = [tag for tag in tags if are_all_marked([tag])]
    if name or _is_typed(Counter(tags)) or (shows_marks(marked) and 2 * len(marked) >= len(tags)):
        scheme = guess_scheme(marked, name)
    else:
        scheme = Scheme("brackets" if are_brackets(tags) else _unmarked(tags))
    return _as_guessed(scheme, options)


def _unmarked(tags: Collection[str]) -> SchemeName:
    """`O` is outside every span, so labels beside it make spans."""
    return "runs" if OUTSIDE in tags else "plain"


def _as_guessed(scheme: Scheme, options: Options) -> Scheme:
    is_lenient = options.repair == "conlleval" or scheme.name not in MARKS
    return scheme._replace(lenient=options.scheme is None and is_lenient)


def _named(options: Options) -> tuple[SchemeName | None, SchemeName | None]:
    """The schemes that were asked for: the reference's, and the predictions'."""
    if options.scheme is None:
        return None, None
    names = [OTHER_NAMES.get(name, name) for name in options.scheme.lower().split(",", 1)]
    for name in names:
        choice(spelt("scheme"), name, [*MARKS, "runs", "plain"])
    return names[0], names[-1]


def _guess(sample: Sample, pooled: Counter[str]) -> Scheme:
    """All sides' tags decide where one side's say too little, as `S S S` or `* * *` do."""
    tags = sample.tags
    if not is_coreference(tags):
        if are_brackets(tags) or (tags.keys() == {"*"} and are_brackets(pooled)):
            return Scheme("brackets")
        is_marked = sample.is_blank or sample.is_chunked or _is_typed(tags)
        if is_marked or (are_all_marked(tags) and shows_marks(pooled)):
            own, common = guess_scheme(tags), guess_scheme(pooled)
            fits = marks_in(tags)[0].keys() <= set(MARKS[common.name])
            follows = own.name in MUST_CLOSE and common.name in MUST_CLOSE and fits
            return own._replace(name=common.name) if follows else own
    return Scheme(_unmarked(pooled))


def _is_typed(tags: Counter[str]) -> bool:
    return shows_marks([tag for tag in tags if len(tag) > 1])


def _reconciled(
    schemes: list[Scheme], samples: Sequence[Sample], warnings: Sequence[Warnings], options: Options
) -> list[Scheme]:
    is_guessed = options.scheme is None
    pairs = list(zip(samples, schemes, strict=True))
    spanned = [
        each for each, own in pairs if own.name not in ("plain", "runs") and not each.is_blank
    ]
    for index, (sample, scheme) in enumerate(pairs):
        if is_guessed and spanned and scheme.name in ("plain", "runs") and not sample.is_blank:
            _require_types_of(sample, spanned[0], options)
        if scheme.name == "plain" and any(own.name != "plain" for _, own in pairs):
            schemes[index] = Scheme("runs")
    marked = sorted({scheme.name.upper() for scheme in schemes if scheme.name != "runs"})
    if is_guessed and len(marked) > 1 and options.repair != "conlleval":
        raise InputError(
            f"the tags look like {' and '.join(marked)}, and {spelt('repair', options.repair)} "
            f"depends on which; name one or both, as in {spelt('scheme', 'iob2,bioes')}"
        )
    for scheme, sample, told in zip(schemes, samples, warnings, strict=True):
        names = schemes[0].name, scheme.name
        if names[0] != names[1] and "runs" not in names and not sample.is_blank:
            message = (
                f"the tags are {names[1].upper()} and the reference's {names[0].upper()}; spans "
                "are unaffected, but tag accuracy compares the tags as written"
            )
            told.warn("two-schemes", sample.location_of(sample.first_tag), message)
    return [_as_guessed(each, options) for each in schemes]


def _require_types_of(plain: Sample, spanned: Sample, options: Options) -> None:
    """Token labels can be scored against spans, but a column of words must not be."""
    parts = (part for tag in spanned.tags for part in (tag[2:], tag[:-2], tag.strip("(*)")))
    types = {*map(options.relabelling, filter(None, parts))}
    labels = {options.relabelling(tag) for tag in plain.tags if tag != OUTSIDE}
    if options.normalise_to is None and (2 * len(labels & types) < len(labels) or options.collapse):
        label, tag = plain.first_tag, spanned.first_tag
        advice = f"{spelt('scheme', 'iob2,runs')} reads labels as spans"
        if LABEL_ID.fullmatch(label):
            advice = f"If the labels are ids, {how_to_name(label)}"
        raise InputError(
            f"{plain.location_of(label)}: {quoted(label)} is a plain label, but {quoted(tag)} is a "
            f"span tag. {advice}; {spelt('columns')} picks other columns, or else give two files"
        )


def _is_a_column(sentence: Annotation) -> bool:
    return sentence.line is not None and sentence.token_a_line and not sentence.layers


def _written(sentence: Annotation) -> Iterator[tuple[int, str]]:
    for position, answer in enumerate(sentence.tags):
        for tag in (answer,) if isinstance(answer, str) else answer or ():
            yield position, tag
