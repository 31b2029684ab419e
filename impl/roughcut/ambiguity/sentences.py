"""A sentence with its tags interpreted: what is acceptable, and what may be chosen."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple

from ..core.annotation import Annotation, Answer
from ..core.errors import InputError
from ..core.relabelling import Relabelling
from ..tags.schemes import OUTSIDE_TAG, Scheme, Tag

_REMEMBERED = 20_000


class Candidate(NamedTuple):
    """One alternative. An unanswered item has just one, `UNANSWERED`."""

    text: str | None
    """The tag as it was written."""

    tag: Tag
    weight: Fraction | int = 1


UNANSWERED = Candidate(None, OUTSIDE_TAG)


@dataclass(frozen=True, slots=True, eq=False)
class Token:
    """Both sides of one item. Items that read alike share one, so it is hashed by identity."""

    acceptable: tuple[Tag, ...]
    """Empty if the reference leaves the item unanswered."""

    candidates: tuple[Candidate, ...]
    compares_marks: bool = True
    """False if a side has no marks: `B-X` is then the same answer as `X`."""

    def is_right(self, candidate: Candidate) -> bool:
        is_answered = candidate.text is not None
        return is_answered and self._answer(candidate.tag) in map(self._answer, self.acceptable)

    @property
    def answers(self) -> int:
        """How many different answers the candidates are, once relabelled."""
        return len({self._answer(tag) for text, tag, _ in self.candidates if text is not None})

    def _answer(self, tag: Tag) -> tuple[str, str | None]:
        return tag.mark if self.compares_marks else "", tag.label


class Sentence(NamedTuple):
    number: int
    """Its place in the corpus, from 0."""

    tokens: Sequence[Token]
    reference: Annotation
    prediction: Annotation

    def open_items(self, start: int, end: int) -> list[tuple[int, int]]:
        """Those between two positions that have alternatives, as (sentence, position)."""
        tokens = enumerate(self.tokens[start:end], start)
        return [(self.number, at) for at, token in tokens if len(token.candidates) > 1]


class SentenceParser:
    def __init__(self, reference: Scheme, prediction: Scheme, relabelling: Relabelling) -> None:
        self._reference_scheme, self._prediction_scheme = reference, prediction
        self._tag = lru_cache(_REMEMBERED)(partial(Scheme.parse, relabelling=relabelling))
        self._compares_marks = not {reference.name, prediction.name} & {"runs", "plain"}
        self._known: dict[tuple[Hashable, Hashable], Token] = {}

    def parse(self, number: int, reference: Annotation, prediction: Annotation) -> Sentence:
        if len(self._known) > _REMEMBERED:
            self._known.clear()
        tokens: list[Token] = []
        for key in zip(_keys(reference), _keys(prediction), strict=True):
            token = self._known.get(key)
            if token is None:
                token = self._known[key] = self._token(reference, prediction, len(tokens))
            tokens.append(token)
        return Sentence(number, tokens, reference, prediction)

    def decided(self, expected: Answer, found: Answer) -> Token:
        """Of two tags that are known to be sound."""
        return self._token(Annotation(1, tags=[expected]), Annotation(1, tags=[found]), 0)

    def _token(self, reference: Annotation, prediction: Annotation, position: int) -> Token:
        acceptable = self._candidates(reference, position, self._reference_scheme)
        candidates = self._candidates(prediction, position, self._prediction_scheme)
        tags = tuple(dict.fromkeys(each.tag for each in acceptable))
        return Token(tags, candidates or (UNANSWERED,), self._compares_marks)

    def _candidates(
        self, sentence: Annotation, position: int, scheme: Scheme
    ) -> tuple[Candidate, ...]:
        try:
            return tuple(
                Candidate(text, self._tag(scheme, text), weight)
                for text, weight in _weighted(sentence.tags[position])
            )
        except InputError as error:
            raise InputError(f"{sentence.location(position)}: {error}") from None


def _keys(sentence: Annotation) -> list[Hashable]:
    return [
        answer if isinstance(answer, str) or answer is None else tuple(answer.items())
        for answer in sentence.tags
    ]


def _weighted(answer: Answer) -> Sequence[tuple[str, Fraction | int]]:
    if answer is None:
        return []
    if isinstance(answer, str):
        return [(answer, 1)]
    given = [(text, weight) for text, weight in answer.items() if weight is not None]
    return given or [(text, 1) for text in answer]
