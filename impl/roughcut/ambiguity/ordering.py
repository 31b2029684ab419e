"""The decisions that a narrowing follows: their order and what is chosen, checked or by default."""

from collections.abc import Mapping, Sequence, Set
from numbers import Integral

from ..core.annotation import Annotation, Answer
from ..core.errors import InputError
from ..core.messages import counted, printable, quoted
from ..core.spelling import spelt
from .constrained import GaveUpError
from .constrained_parts import ConstrainedPart
from .constraint_files import Order
from .corpus import Corpus
from .lattices import Lattice, trimmed
from .outcomes import Choices
from .sentences import Sentence


def checked_order(corpus: Corpus, order: Sequence[tuple[int, int]] | None) -> list[tuple[int, int]]:
    """By default, every item that has alternatives, from left to right."""
    if order is None:
        return [
            (sentence.number, position)
            for sentence in corpus.sentences
            for position in sentence.open_positions(0, len(sentence.tokens))
        ]
    items: dict[tuple[int, int], None] = {}
    for index, given in enumerate(order):
        where = order.locations[index] if isinstance(order, Order) else f"order[{index}]"
        is_pair = isinstance(given, tuple | list) and len(given) == 2
        if not is_pair or not all(isinstance(each, Integral) and each >= 0 for each in given):
            shown = printable(repr(given)[:60])
            raise InputError(f"{where}: {shown} is not a (sentence, position), from 0")
        number, position = int(given[0]), int(given[1])
        if number >= len(corpus.sentences):
            size = counted(len(corpus.sentences), "sentence")
            raise InputError(f"{where}: no such sentence, as the prediction has {size}")
        sentence = corpus.sentences[number]
        if position >= len(sentence.tokens):
            raise InputError(
                f"{where}: no such token, as the sentence at {sentence.prediction.location()} "
                f"has {counted(len(sentence.tokens), 'token')}"
            )
        if (number, position) in items:
            location = sentence.prediction.location(position)
            raise InputError(f"{where}: the item at {location} is decided twice")
        items[number, position] = None
    return list(items)


def preferred_choices(corpus: Corpus, constrained: Sequence[ConstrainedPart]) -> Choices:
    """From left to right, the heaviest alternative that is still allowed; on a tie, the first."""
    choices: Choices = {}
    for sentence, lattice in zip(corpus.sentences, corpus.lattices, strict=True):
        if not sentence.open_positions(0, len(sentence.tokens)):
            continue
        state = 0
        for position, step in enumerate(trimmed(lattice, {})[:-1]):
            leaving = {arc.choice: arc.target for arc in step.arcs if arc.source == state}
            choice = next(filter(leaving.__contains__, _by_preference(sentence, position)))
            state = leaving[choice]
            if choice:
                choices[sentence.number, position] = choice
    for part in constrained:
        choices |= _preferred_under_constraints(corpus, part)
    return choices


def _by_preference(sentence: Sentence, position: int) -> list[int]:
    candidates = sentence.tokens[position].candidates
    return sorted(range(len(candidates)), key=lambda choice: -candidates[choice].weight)


def _preferred_under_constraints(corpus: Corpus, part: ConstrainedPart) -> Choices:
    """First choices are tried in runs that double while they are allowed, to spare the solver."""
    left = {item: _by_preference(corpus.sentences[item[0]], item[1]) for item in part.items}
    fixed: Choices = {}
    length = len(left)
    while run := part.items[len(fixed) : len(fixed) + length]:
        attempt = fixed | {item: left[item][0] for item in run}
        if part.allows(attempt):
            fixed, length = attempt, 2 * len(run)
        elif len(run) > 1:
            length = len(run) // 2
        elif len(left[run[0]]) > 1:
            del left[run[0]][0]
        else:
            raise GaveUpError("the constraints were never shown to have a resolution")
    return fixed


def given_choices(
    corpus: Corpus,
    constrained: Sequence[ConstrainedPart],
    resolution: Sequence[Sequence[str | None] | Annotation],
) -> Choices:
    if len(resolution) != len(corpus.sentences):
        raise InputError(
            f"choices: has {counted(len(resolution), 'sentence')}, "
            f"and the prediction has {len(corpus.sentences):,}"
        )
    given = list(map(_as_sentence, corpus.sentences, resolution))
    paths = list(map(_path, corpus.sentences, corpus.lattices, given))
    for part in constrained:
        fixed = {(number, at): paths[number][at] for number, at in part.items}
        if fixed and not part.allows(fixed):
            number, at = part.items[0]
            location = corpus.sentences[number].prediction.location(at)
            raise InputError(
                f"{given[number].location(at)}: "
                f"the choices break the constraints that bear on {location}"
            )
    return {
        (number, position): choice
        for number, path in enumerate(paths)
        for position, choice in enumerate(path)
        if choice
    }


def _as_sentence(sentence: Sentence, tags: Sequence[str | None] | Annotation) -> Annotation:
    if isinstance(tags, Annotation):
        return tags
    argument, location = f"choices[{sentence.number}]", sentence.prediction.location()
    if isinstance(tags, str) or not hasattr(tags, "__len__") or len(tags) != len(sentence.tokens):
        wanted = counted(len(sentence.tokens), "tag")
        raise InputError(f"{argument}: is not a list of {wanted}, as the sentence at {location} is")
    return Annotation(len(tags), tags=tags, source=argument)


def _path(sentence: Sentence, lattice: Lattice, given: Annotation) -> list[int]:
    path = []
    for position, (token, tag) in enumerate(zip(sentence.tokens, given.tags, strict=True)):
        texts: list[Answer] = [candidate.text for candidate in token.candidates]
        if tag not in texts:
            location = sentence.prediction.location(position)
            raise InputError(f"{given.location(position)}: {_no_choice(tag)} at {location}")
        path.append(texts.index(tag))
    if not trimmed(lattice, dict(enumerate(path)))[0].arcs:
        raise InputError(
            f"{given.location()}: is not a valid sequence, and {spelt('repair')} is strict"
        )
    return path


def _no_choice(tag: object) -> str:
    if tag is None:
        return "nothing is chosen for the item"
    if isinstance(tag, Mapping | Set):
        return "choose just one of the alternatives"
    shown = quoted(tag) if isinstance(tag, str) else printable(repr(tag)[:60])
    return f"{shown} is not an alternative"
