"""Score sentences of tags: one pass over the reference and every system."""

from collections.abc import Iterator, Sequence
from itertools import chain, islice
from operator import eq

from ..core.errors import InputError
from ..core.warnings import Warnings
from ..model.matching import match_spans
from .figures import Figures
from .label_scorer import LabelScorer
from .options import Options
from .passages import Passage, Span, TaggedSentence
from .schemes import SAMPLE, Sample, settle
from .sections import Repairs, TagAccuracy
from .segments import match_flat, normalised
from .span_scorer import SpanScorer
from .tag_reader import TagReader

Row = Sequence[TaggedSentence]
"""The reference, each prediction, and last the given spans if labels are to be normalised."""

Parsed = tuple[list[Span], list[int]]

ASK_FOR_POTENTIAL = frozenset(
    {"alternatives", "combine", "potential", "constraints", "resolutions", "points"}
    | {"narrowing", "order", "choices"}
)


class LateAmbiguityError(InputError):
    """The input must be read again, this time for its potential."""


def score_tagged(
    rows: Iterator[Row], warnings: Sequence[Warnings], options: Options
) -> list[Figures]:
    first = list(islice(rows, SAMPLE))
    samples = [Sample([row[side] for row in first]) for side in range(len(warnings))]
    readers = tag_readers(samples, warnings, options)
    rows = chain(first, rows)
    if options.given & ASK_FOR_POTENTIAL or any(each.is_ambiguous for row in first for each in row):
        from .ambiguous import score_ambiguous

        return score_ambiguous(rows, readers, warnings, options)

    scorer = DecidedScorer(readers, warnings, options)
    for row in rows:
        for sentence in row:
            if sentence.is_ambiguous:
                raise LateAmbiguityError(
                    f"{sentence.location()}: the first ambiguous or unanswered tag comes late; "
                    "score this input with --potential"
                )
        scorer.add(row)
    return scorer.figures()


def tag_readers(
    samples: Sequence[Sample], warnings: Sequence[Warnings], options: Options
) -> list[TagReader]:
    return [
        TagReader(scheme, repair=options.repair, relabelling=options.relabelling, warnings=told)
        for scheme, told in zip(settle(samples, warnings, options), warnings, strict=True)
    ]


class DecidedScorer:
    """Every system's figures, for rows in which each token has one tag."""

    def __init__(
        self, readers: Sequence[TagReader], warnings: Sequence[Warnings], options: Options
    ) -> None:
        self._readers, self._notices, self._options = readers, warnings, options
        self._is_normalised = options.normalise_to is not None
        sides = range(1, len(readers) - self._is_normalised)
        self._systems = [
            _System(readers[0], readers[side], warnings[side], options) for side in sides
        ]

    def add(self, row: Row) -> None:
        try:
            # Every side first, so that a damaged sentence is left out of every system's figures.
            parsed = list(map(TagReader.spans, self._readers, row))
        except InputError as error:
            self._notices[0].damaged(error)
            return
        if parsed[0][1]:
            self._readers[0].note_repairs(row[0], parsed[0][1], "reference")
        for side, system in enumerate(self._systems, 1):
            guess = parsed[side]
            if self._is_normalised:
                guess = normalised(guess[0], parsed[-1][0], len(row[0].tags)), guess[1]
            system.add(row[0], row[side], parsed[0], guess)

    def figures(self) -> list[Figures]:
        return [system.figures() for system in self._systems]


class _System:
    def __init__(
        self, gold: TagReader, guess: TagReader, warnings: Warnings, options: Options
    ) -> None:
        self._gold, self._guess, self._options = gold, guess, options
        is_plain = gold.scheme.name == "plain"
        self._scorer = LabelScorer(options) if is_plain else SpanScorer(options, warnings)
        self._accuracy = TagAccuracy()
        self._repairs = Repairs(options.repair)
        self._writes_alike = gold.scheme.suffixed == guess.scheme.suffixed

    def add(
        self, reference: TaggedSentence, prediction: TaggedSentence, gold: Parsed, guess: Parsed
    ) -> None:
        length = len(reference.tags)
        self._accuracy.total += length
        if self._writes_alike and reference.tags == prediction.tags:
            self._accuracy.correct += length
        else:
            answers = self._gold.answers(reference), self._guess.answers(prediction)
            self._accuracy.correct += sum(map(eq, *answers))
        self._repairs.reference += len(gold[1])
        if guess[1]:
            self._repairs.prediction += len(guess[1])
            self._guess.note_repairs(prediction, guess[1], "prediction")

        tokens = reference.tokens or prediction.tokens
        passage = Passage(prediction.location(), length, guess[0], tokens, False)
        if isinstance(self._scorer, LabelScorer):
            self._scorer.add(
                passage, self._gold.answers(reference), self._guess.answers(prediction)
            )
            return
        if self._options.match == "exact":
            match_flat(gold[0], guess[0], self._scorer.spans)
        else:
            match_spans(gold[0], guess[0], self._scorer.spans, match=self._options.match)
        self._scorer.add(passage, gold[0], guess[0])

    def figures(self) -> Figures:
        if isinstance(self._scorer, LabelScorer):
            figures = self._scorer.figures()
        else:
            figures = self._scorer.figures("tokens")
            figures.sections["repairs"] = self._repairs
        # A label is never the same answer as a tag, and normalising leaves no tags.
        has_marks = {reader.scheme.name != "runs" for reader in (self._gold, self._guess)}
        if len(has_marks) == 1 and self._options.normalise_to is None:
            figures.sections["tags"] = self._accuracy
        figures.choices = scheme_choices(self._gold, self._guess, self._options)
        return figures


def scheme_choices(gold: TagReader, guess: TagReader, options: Options) -> dict[str, str]:
    """conlleval's rule reads every scheme alike, so shards may differ in what was guessed."""
    names = [
        "auto" if scheme.lenient and scheme.name not in ("plain", "runs") else scheme.name
        for scheme in (gold.scheme, guess.scheme)
    ]
    choices = {"scheme": ",".join(dict.fromkeys(names))}
    return choices if names[0] == "plain" else choices | {"repair": options.repair}
