"""The decisions that a narrowing follows: their order and what is chosen, checked or by default."""

from collections.abc import Mapping, Sequence, Set

from ..core.annotation import Annotation, Answer
from ..core.constraints import as_decision
from ..core.errors import InputError
from ..core.messages import counted, printable, quoted
from ..core.spelling import spelt
from .component import Component
from .constraint_files import Order
from .corpus import Corpus
from .lattices import Lattice, trimmed
from .outcomes import Choices
from .sentences import Sentence
from .solver import GaveUpError


def checked_order(corpus: Corpus, order: Sequence[tuple[int, int]] | None) -> list[tuple[int, int]]:
    """By default, every item that has alternatives, from left to right."""
    if order is None:
        return [item for each, lattice in corpus.open for item in each.open_items(0, len(lattice))]
    items: dict[tuple[int, int], None] = {}
    for index, given in enumerate(order):
        where = order.locations[index] if isinstance(order, Order) else f"order[{index}]"
        number, position = as_decision(given, f"{where}:")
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


def preferred_choices(corpus: Corpus) -> Choices:
    """From left to right, the heaviest alternative that is still allowed; on a tie, the first."""
    choices: Choices = {}
    for sentence, lattice in corpus.open:
        state = 0
        for position, step in enumerate(trimmed(lattice, {})[:-1]):
            leaving = {arc.choice: arc.target for arc in step.arcs if arc.source == state}
            choice = next(filter(leaving.__contains__, _by_preference(sentence, position)))
            state = leaving[choice]
            if choice:
                choices[sentence.number, position] = choice
    for part in corpus.components:
        choices |= _preferred_under_constraints(corpus, part)
    return choices


def _by_preference(sentence: Sentence, position: int) -> list[int]:
    candidates = sentence.tokens[position].candidates
    return sorted(range(len(candidates)), key=lambda choice: -candidates[choice].weight)


def _preferred_under_constraints(corpus: Corpus, part: Component) -> Choices:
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
    corpus: Corpus, resolution: Sequence[Sequence[str | None] | Annotation]
) -> Choices:
    if len(resolution) != len(corpus.sentences):
        raise InputError(
            f"choices: has {counted(len(resolution), 'sentence')}, "
            f"and the prediction has {len(corpus.sentences):,}"
        )
    given = list(map(_as_sentence, corpus.sentences, resolution))
    paths = list(map(_path, corpus.sentences, corpus.lattices, given))
    for part in corpus.components:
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
