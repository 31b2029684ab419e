"""Which words of two treebanks correspond, by the rule of the CoNLL 2018 shared task.

Words that are whole tokens correspond if they cover the same characters. The words of a multiword
token have no characters of their own, so around one they are paired by their forms, as a longest
common subsequence that ignores case.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import inf

from ..alignment.axis import Extent
from ..core.errors import InputError
from .conllu_treebank import Treebank

MOST_COMPARISONS = 4_000_000
"""Reference words times predicted words, in one stretch of overlapping multiword tokens."""


class _Cursor:
    """The next word of one side."""

    start: float
    end: float

    def __init__(self, treebank: Treebank, tokens: Sequence[Extent]) -> None:
        self.treebank, self._tokens = treebank, tokens
        self.row = -1
        self.advance()

    def advance(self) -> None:
        self.row += 1
        owners = self.treebank.words.tokens
        self.is_spent = self.row >= len(owners)
        self.token = -1 if self.is_spent else owners[self.row]
        self.is_part = self.token in self.treebank.multiword
        self.start, self.end = (inf, inf) if self.is_spent else self._tokens[self.token]

    def is_within(self, end: float) -> bool:
        """A multiword token belongs to a stretch that it reaches into; a plain one must fit."""
        return self.start < end if self.is_part else self.end <= end

    def forms_since(self, row: int) -> list[str]:
        return [form.lower() for form in self.treebank.words.forms[row : self.row]]


def counterparts(
    reference: Treebank,
    prediction: Treebank,
    reference_tokens: Sequence[Extent],
    predicted_tokens: Sequence[Extent],
) -> dict[int, int]:
    """For each predicted word that has one, the row of its word in the reference."""
    gold, guess = _Cursor(reference, reference_tokens), _Cursor(prediction, predicted_tokens)
    found: dict[int, int] = {}
    while not (gold.is_spent or guess.is_spent):
        if gold.is_part or guess.is_part:
            found.update(_around_multiword(gold, guess))
        elif gold.start == guess.start and gold.end == guess.end:
            found[guess.row] = gold.row
            gold.advance()
            guess.advance()
        else:
            _earlier(gold, guess).advance()
    if reference.text.characters != prediction.text.characters:
        found |= dict(_between_pairs(reference, prediction, found))
    return found


def _between_pairs(
    reference: Treebank, prediction: Treebank, found: dict[int, int]
) -> Iterator[tuple[int, int]]:
    """Where one side lacks a multiword token's line, its words need not lie under that token."""
    banks = reference, prediction
    last = len(reference.words.forms), len(prediction.words.forms)
    pairs = [(-1, -1), *((gold, guess) for guess, gold in found.items()), last]
    for before, after in pairwise(pairs):
        gaps = [slice(start + 1, end) for start, end in zip(before, after, strict=True)]
        sides = list(zip(banks, gaps, strict=True))
        if any(not bank.multiword.isdisjoint(bank.words.tokens[gap]) for bank, gap in sides):
            golds, guesses = ([*map(str.lower, bank.words.forms[gap])] for bank, gap in sides)
            if len(golds) * len(guesses) <= MOST_COMPARISONS:
                for i, j in _common_subsequence(golds, guesses):
                    yield gaps[1].start + j, gaps[0].start + i


def _earlier(gold: _Cursor, guess: _Cursor) -> _Cursor:
    return gold if gold.start <= guess.start else guess


def _around_multiword(gold: _Cursor, guess: _Cursor) -> Iterator[tuple[int, int]]:
    """Pass over a stretch that no multiword token sticks out of, and pair its words."""
    opener, other = (gold, guess) if gold.is_part else (guess, gold)
    end, location = opener.end, opener.treebank.text.location(opener.token)
    if not other.is_part and other.start < opener.start:
        other.advance()
    first_gold, first_guess = gold.row, guess.row
    while gold.is_within(end) or guess.is_within(end):
        cursor = _earlier(gold, guess)
        end = max(end, cursor.end) if cursor.is_part else end
        cursor.advance()
    golds, guesses = gold.forms_since(first_gold), guess.forms_since(first_guess)
    if golds != guesses and len(golds) * len(guesses) > MOST_COMPARISONS:
        raise InputError(
            f"{location}: multiword tokens tie {len(golds):,} words of the reference to "
            f"{len(guesses):,} of the prediction, which are too many to compare"
        )
    for i, j in _common_subsequence(golds, guesses):
        yield first_guess + j, first_gold + i


def _common_subsequence(golds: Sequence[str], guesses: Sequence[str]) -> Iterator[tuple[int, int]]:
    """The positions of a longest one. On a tie, a word of the reference is passed over first."""
    if golds == guesses:
        yield from enumerate(range(len(golds)))
        return
    longest = [[0] * (len(guesses) + 1) for _ in range(len(golds) + 1)]
    for i in reversed(range(len(golds))):
        row, below = longest[i], longest[i + 1]
        for j in reversed(range(len(guesses))):
            row[j] = below[j + 1] + 1 if golds[i] == guesses[j] else max(below[j], row[j + 1])
    i = j = 0
    while longest[i][j]:
        if golds[i] == guesses[j]:
            yield i, j
            i, j = i + 1, j + 1
        elif longest[i + 1][j] == longest[i][j]:
            i += 1
        else:
            j += 1
