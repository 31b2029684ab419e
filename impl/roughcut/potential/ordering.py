"""The decisions that a narrowing follows: their order and what is chosen, checked or by default."""

from collections.abc import Sequence
from numbers import Integral

from ..errors import InputError
from ..files.places import counted, printable, quoted
from .corpus import Choices, Corpus
from .lattices import Lattice, trimmed
from .sentences import Sentence


def checked_order(corpus: Corpus, order: Sequence[tuple[int, int]] | None) -> list[tuple[int, int]]:
    """By default, every item that has alternatives, from left to right."""
    if order is None:
        return [
            (sentence.number, position)
            for sentence in corpus.sentences
            for position, token in enumerate(sentence.tokens)
            if len(token.candidates) > 1
        ]
    items: dict[tuple[int, int], None] = {}
    for index, given in enumerate(order):
        is_pair = isinstance(given, tuple | list) and len(given) == 2
        if not is_pair or not all(isinstance(each, Integral) and each >= 0 for each in given):
            shown = printable(repr(given)[:60])
            raise InputError(f"order[{index}]: {shown} is not a (sentence, position), from 0")
        number, position = int(given[0]), int(given[1])
        if number >= len(corpus.sentences):
            size = counted(len(corpus.sentences), "sentence")
            raise InputError(f"order[{index}]: no such sentence, as the prediction has {size}")
        sentence = corpus.sentences[number]
        if position >= len(sentence.tokens):
            raise InputError(
                f"order[{index}]: no such token, as the sentence at {sentence.prediction.place()} "
                f"has {counted(len(sentence.tokens), 'token')}"
            )
        if (number, position) in items:
            place = sentence.prediction.place(position)
            raise InputError(f"order[{index}]: the item at {place} is decided twice")
        items[number, position] = None
    return list(items)


def preferred_choices(corpus: Corpus) -> Choices:
    """From left to right, the heaviest alternative that leaves a valid sequence; else the first."""
    choices: Choices = {}
    for sentence, lattice in zip(corpus.sentences, corpus.lattices, strict=True):
        if all(len(token.candidates) == 1 for token in sentence.tokens):
            continue
        state = 0
        for position, step in enumerate(trimmed(lattice, {})[:-1]):
            candidates = sentence.tokens[position].candidates
            leaving = [arc for arc in step.arcs if arc.source == state]
            arc = max(leaving, key=lambda arc: (candidates[arc.choice].weight, -arc.choice))
            state = arc.target
            if arc.choice:
                choices[sentence.number, position] = arc.choice
    return choices


def given_choices(corpus: Corpus, resolution: Sequence[Sequence[str | None]]) -> Choices:
    if len(resolution) != len(corpus.sentences):
        raise InputError(
            f"choices: has {counted(len(resolution), 'sentence')}, "
            f"and the prediction has {len(corpus.sentences):,}"
        )
    return {
        (sentence.number, position): choice
        for sentence, lattice, tags in zip(
            corpus.sentences, corpus.lattices, resolution, strict=True
        )
        for position, choice in enumerate(_path(sentence, lattice, tags))
        if choice
    }


def _path(sentence: Sentence, lattice: Lattice, tags: Sequence[str | None]) -> list[int]:
    argument, place = f"choices[{sentence.number}]", sentence.prediction.place
    if isinstance(tags, str) or not hasattr(tags, "__len__") or len(tags) != len(sentence.tokens):
        wanted = counted(len(sentence.tokens), "tag")
        raise InputError(f"{argument}: is not a list of {wanted}, as the sentence at {place()} is")
    path = []
    for position, (token, tag) in enumerate(zip(sentence.tokens, tags, strict=True)):
        texts = [candidate.text for candidate in token.candidates]
        if tag not in texts:
            shown = quoted(tag) if isinstance(tag, str) else printable(repr(tag)[:60])
            raise InputError(
                f"{argument}[{position}]: {shown} is not an alternative at {place(position)}"
            )
        path.append(texts.index(tag))
    if not trimmed(lattice, dict(enumerate(path)))[0].arcs:
        raise InputError(f"{argument}: is not a valid sequence, and --repair is strict")
    return path
