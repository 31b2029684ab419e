"""Two treebanks as layers of relations, passage by passage, over the reference's words."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence, Set
from itertools import pairwise
from typing import Any

from ..alignment.axis import Axis, Layout
from ..core.annotation import Annotation
from .conllu_treebank import BLANKS, ROOT, UNSPECIFIED, Treebank, Words
from .conllu_words import counterparts

LAYERS = ("las", "uas", "upos", "words", "sentences", "tokens")


class PassageLayers:
    """What one treebank has in each passage."""

    def __init__(
        self,
        treebank: Treebank,
        layout: Layout,
        ends: Sequence[int],
        names: Sequence[int],
        passages: Iterable[int],
    ) -> None:
        """For each word, `names` has the reference's row for it, and `passages` its passage."""
        self._words, self._names = treebank.words, names
        self.tokens = _by_passage(layout.tokens, ends)
        self._sentences = _by_passage(layout.sentences, ends)
        self._rows: list[list[int]] = [[] for _ in ends]
        for row, passage in enumerate(passages):
            self._rows[passage].append(row)
        self.damaged_passages = {
            passage
            for tokens in treebank.damaged
            for passage in range(
                bisect_right(ends, layout.tokens[tokens[0]][0]),
                bisect_right(ends, layout.tokens[tokens[-1]][1] - 1) + 1,
            )
        }

    def annotation(self, passage: int) -> Annotation:
        names, tags = self._names, self._words.tags
        heads, relations = self._words.heads, self._words.relations
        las, uas, upos, words = [], [], [], []
        for row in self._rows[passage]:
            word = (names[row],)
            words.append(("word", word))
            if (tag := tags[row]) != UNSPECIFIED:
                upos.append((tag, word))
            if (head := heads[row]) is not None:
                arc = word if head == ROOT else (names[row], names[head])
                uas.append(("head", arc))
                if (relation := relations[row]) != UNSPECIFIED:
                    las.append((relation, arc))
        sentences = _over("sentence", self._sentences[passage])
        # Matching by equality takes plain pairs, which are made far faster than a `Relation`.
        layers: Any = las, uas, upos, words, sentences, _over("token", self.tokens[passage])
        return Annotation(None, dict(zip(LAYERS, layers, strict=True)), is_over_units=True)


def sides(
    reference: Treebank, prediction: Treebank, axis: Axis, judged: Set[str]
) -> tuple[PassageLayers, PassageLayers, list[int]]:
    """The two sides, and the column at which each passage ends.

    `judged` are the fields for which the reference's file has some value.
    """
    gold_tokens, guess_tokens = axis.reference.tokens, axis.prediction.tokens
    ends, _ = axis.passage_ends(guess_tokens)
    found = counterparts(reference, prediction, gold_tokens, guess_tokens)
    _blank_unjudged(reference.words, prediction.words, found, judged)
    gold_passages = [bisect_right(ends, gold_tokens[token][0]) for token in reference.words.tokens]
    guess_passages = (
        gold_passages[found[row]] if row in found else bisect_right(ends, guess_tokens[token][0])
        for row, token in enumerate(prediction.words.tokens)
    )
    # A word with no counterpart has a negative name, which matches nothing.
    names = [found.get(row, -1 - row) for row in range(len(prediction.words.tokens))]
    return (
        PassageLayers(reference, axis.reference, ends, range(len(gold_passages)), gold_passages),
        PassageLayers(prediction, axis.prediction, ends, names, guess_passages),
        ends,
    )


def _blank_unjudged(
    reference: Words, prediction: Words, found: dict[int, int], judged: Set[str]
) -> None:
    """Where the reference leaves a field unspecified, a prediction is neither right nor wrong."""
    for name, blank in BLANKS.items():
        gold, guess = getattr(reference, name), getattr(prediction, name)
        if name not in judged:
            guess[:] = [blank] * len(guess)
        elif blank in gold:
            for row, counterpart in found.items():
                if gold[counterpart] == blank:
                    guess[row] = blank


def _by_passage(
    extents: Sequence[tuple[int, int]], ends: Sequence[int]
) -> list[Sequence[tuple[int, int]]]:
    """Each goes to the passage in which it starts."""
    firsts = [bisect_left(extents, (column,)) for column in (0, *ends)]
    return [extents[first:last] for first, last in pairwise(firsts)]


def _over(label: str, extents: Iterable[tuple[int, int]]) -> list[tuple[str, tuple[int, int]]]:
    """Over the first and the last column, which the engine compares faster than an `Extent`."""
    return [(label, (start, end - 1)) for start, end in extents]
