"""The spans of a reference that may give several answers.

A reading takes one answer for each token. Those with the fewest ill-formed spans count, so
`B-X|B-Y I-X|I-Y` is one span of either type, and never the two spans of `B-X I-Y`.
"""

from itertools import pairwise
from typing import NamedTuple

from ..core.errors import InputError
from ..core.options import Repair
from ..core.spelling import spelt
from ..tags.schemes import OUTSIDE_TAG, Scheme, Tag, junction
from .sentences import Sentence

_OUTSIDE = (OUTSIDE_TAG,)


class ReferenceSpan(NamedTuple):
    start: int
    end: int
    labels: frozenset[str | None]
    """All are acceptable."""


class OpenBoundary(NamedTuple):
    """The readings differ on whether a span starts or ends just before this token."""

    position: int


def reference_spans(
    sentence: Sentence, scheme: Scheme, repair: Repair
) -> list[ReferenceSpan] | OpenBoundary:
    spans: list[ReferenceSpan] = []
    start, is_dropped = 0, False
    labels: frozenset[str | None] = frozenset()
    open_boundary = None
    for position, pairs in _neighbours_in_best_readings(sentence, scheme):
        here, *others = {junction(scheme, *pair) for pair in pairs}
        if repair == "strict" and any(each.ill_formed for each in (here, *others)):
            location = sentence.reference.location(min(position, len(sentence.tokens) - 1))
            raise InputError(f"{location}: {no_valid_sequence(scheme)}")
        if others:
            open_boundary = open_boundary or OpenBoundary(min(position, len(sentence.tokens) - 1))
        if here.closes and not (repair == "discard" and (is_dropped or here.closes_badly)):
            spans.append(ReferenceSpan(start, position, labels))
        if here.opens:
            start, is_dropped = position, here.opens_badly
            labels = frozenset(tag.label for _, tag in pairs)
    return open_boundary or spans


def partly_read(sentence: Sentence, scheme: Scheme) -> list[int]:
    """The positions where the reference has an answer that no reading takes."""
    tokens = sentence.tokens
    return [
        position
        for position, pairs in _neighbours_in_best_readings(sentence, scheme)
        if position < len(tokens)
        and len({tag for _, tag in pairs}) < len(tokens[position].acceptable)
    ]


def no_valid_sequence(scheme: Scheme) -> str:
    return (
        f"no choice of tags makes the sentence valid {scheme.name.upper()} here; "
        f"{spelt('repair', 'conlleval')} or {spelt('repair', 'discard')} scores it all the same"
    )


def _neighbours_in_best_readings(
    sentence: Sentence, scheme: Scheme
) -> list[tuple[int, list[tuple[Tag, Tag]]]]:
    """For each gap that is not between two plain `O`, the pairs of tags that may stand round it."""
    answers = [_OUTSIDE, *(token.acceptable or _OUTSIDE for token in sentence.tokens), _OUTSIDE]
    gaps = [
        (position, [(previous, tag) for previous in before for tag in after])
        for position, (before, after) in enumerate(pairwise(answers))
        if not before == after == _OUTSIDE
    ]
    if all(len(pairs) == 1 for _, pairs in gaps):
        return gaps
    fewest = [{OUTSIDE_TAG: 0}]
    for _, pairs in gaps:
        reached: dict[Tag, int] = {}
        for previous, tag in pairs:
            count = fewest[-1][previous] + junction(scheme, previous, tag).ill_formed
            reached[tag] = min(count, reached.get(tag, count))
        fewest.append(reached)
    wanted = {OUTSIDE_TAG}
    for index, (_, pairs) in reversed(list(enumerate(gaps))):
        pairs[:] = [
            (previous, tag)
            for previous, tag in pairs
            if tag in wanted
            and fewest[index][previous] + junction(scheme, previous, tag).ill_formed
            == fewest[index + 1][tag]
        ]
        wanted = {previous for previous, _ in pairs}
    return gaps
