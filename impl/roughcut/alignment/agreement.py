"""Stretches of characters on which two texts agree, in time near linear for ordinary text.

Phrases that occur once in each text pin the two together. Between those, an edit script of least
length says which characters agree. That alone would take quadratic time, and it scatters what
follows a missing paragraph over that paragraph.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import compress, count
from typing import NamedTuple

_PHRASE = 12
"""In characters."""

_PHRASES = re.compile("." * _PHRASE, re.DOTALL)

_MOST_WORK = 5 * 10**10
"""Characters times edits, for one edit script: a few seconds."""


class Stretch(NamedTuple):
    """Where it starts in each text, and its length."""

    reference: int
    prediction: int
    length: int

    @property
    def shift(self) -> int:
        return self.prediction - self.reference


def agreeing_stretches(reference: str, prediction: str) -> list[Stretch]:
    """Stretches that are in order on both sides, and do not overlap."""
    if reference == prediction:
        return [Stretch(0, 0, len(reference))]
    stretches = [Stretch(0, 0, 0)]
    end = Stretch(len(reference), len(prediction), 0)
    for landmark in [*_longest_chain(_landmarks(reference, prediction)), end]:
        last = stretches[-1]
        i, j = last.reference + last.length, last.prediction + last.length
        if landmark.prediction < j:
            continue
        between = _unedited(reference[i : landmark.reference], prediction[j : landmark.prediction])
        for row, column, length in between:
            if length:
                _append(stretches, Stretch(i + row, j + column, length))
        _append(stretches, landmark)
    return _without_coincidences(stretches)


def _append(stretches: list[Stretch], new: Stretch) -> None:
    last = stretches[-1]
    if new.shift == last.shift and new.reference == last.reference + last.length:
        stretches[-1] = Stretch(last.reference, last.prediction, last.length + new.length)
    else:
        stretches.append(new)


def _landmarks(reference: str, prediction: str) -> list[Stretch]:
    """The middle of each three phrases in a row that occur once in each text.

    One such phrase proves little: in repetitive text it may be the same slip made in two places.
    """
    phrases = [reference[at : at + _PHRASE] for at in range(0, len(reference), _PHRASE)]
    wanted = set(phrases)
    in_reference, in_prediction = _only_places(reference, wanted), _only_places(prediction, wanted)
    places = [in_prediction.get(each) if each in in_reference else None for each in phrases]
    return [
        Stretch(number * _PHRASE, at, _PHRASE)
        for number, at in enumerate(places[1:-1], 1)
        if at and (places[number - 1], places[number + 1]) == (at - _PHRASE, at + _PHRASE)
    ]


def _only_places(text: str, phrases: set[str]) -> dict[str, int]:
    """Where each of the phrases that occur just once begins."""
    places: dict[str, int] = {}
    for first in range(_PHRASE):
        found = _PHRASES.findall(text, first)
        for at in compress(count(first, _PHRASE), map(phrases.__contains__, found)):
            phrase = found[at // _PHRASE]
            places[phrase] = -1 if phrase in places else at
    return {phrase: at for phrase, at in places.items() if at >= 0}


def _longest_chain(landmarks: Sequence[Stretch]) -> list[Stretch]:
    """The most landmarks that are in order in the prediction too, by patience sorting."""
    tops: list[int] = []
    piles = []
    for landmark in landmarks:
        pile = bisect_left(tops, landmark.prediction)
        tops[pile : pile + 1] = [landmark.prediction]
        piles.append(pile)
    chain: list[Stretch] = []
    for landmark, pile in zip(reversed(landmarks), reversed(piles), strict=True):
        if pile == len(tops) - 1 - len(chain):
            chain.append(landmark)
    return chain[::-1]


def _unedited(reference: str, prediction: str) -> Iterator[Stretch]:
    """What a shortest edit script leaves alone; of texts too far apart, only their common ends."""
    if not reference or not prediction:
        return
    from rapidfuzz.distance import Levenshtein, Postfix, Prefix

    start = Prefix.similarity(reference, prediction)
    end = Postfix.similarity(reference[start:], prediction[start:])
    gold, guess = reference[start : len(reference) - end], prediction[start : len(prediction) - end]
    yield Stretch(0, 0, start)
    shorter, longer = sorted([len(gold), len(guess)])
    if shorter:
        most = min(longer - shorter // 2, _MOST_WORK // shorter)
        edits = Levenshtein.distance(gold, guess, score_cutoff=most, score_hint=64)
        if edits <= most:
            # Levenshtein's script is found in linear memory, which Indel's is not.
            for block in Levenshtein.editops(gold, guess, score_hint=edits).as_matching_blocks():
                yield Stretch(start + block.a, start + block.b, block.size)
    yield Stretch(len(reference) - end, len(prediction) - end, end)


def _without_coincidences(stretches: Sequence[Stretch]) -> list[Stretch]:
    """Drop a short stretch beside a longer jump: it may agree with skipped text by chance."""

    def is_safe(position: int) -> bool:
        if position in (0, len(stretches) - 1):
            return True
        before, stretch, after = stretches[position - 1 : position + 2]
        jump = max(abs(stretch.shift - before.shift), abs(after.shift - stretch.shift))
        return stretch.length >= min(jump, _PHRASE)

    return [each for position, each in enumerate(stretches) if is_safe(position)]
