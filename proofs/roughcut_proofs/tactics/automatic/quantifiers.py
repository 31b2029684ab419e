"""Choosing the points at which to read each `for_all`, `exists`, `first` and `minimum`."""

from collections.abc import Callable, Iterator
from functools import cache

from ...kernel.formulas import INT, Node, constant, make, variable, variables
from ..patterns import WORDS, match, subterms
from .linear import ONE, coefficients, difference
from .models import Model
from .search import Search, Suggestion, definition_at

_POINT = variable("#point", INT)
_ZERO = constant(0)


def unfolded(term: Node, age: int) -> Iterator[Suggestion]:
    """What a word means whatever the point, such as that it is attained."""
    if term.operator == "first":
        yield definition_at(term, term, age + 1)
    elif term.operator == "digit" or (term.operator == "minimum" and not is_over_sequences(term)):
        yield definition_at(term, _ZERO, age + 1)
    elif term.operator == "fold" and term.arguments[0].operator == "constant":
        yield definition_at(term, constant(-1), age + 1)


def is_over_sequences(word: Node) -> bool:
    return word.arguments[0].operator == "power"


def instances(
    search: Search, model: Model, oldest: int, is_sealed: Callable[[Node], bool]
) -> Iterator[Suggestion]:
    """Each word that matters, read at one term for each position that the terms suggest."""
    by_operator: dict[str, list[Node]] = {}
    for term in model.terms:
        by_operator.setdefault(term.operator, []).append(term)
    for word in [*by_operator.get("first", ()), *by_operator.get("minimum", ())]:
        if is_sealed(word):
            continue
        size = model.value(word.arguments[0])
        end = model.value(word) if word.operator == "first" else size
        # That an example is the earliest seldom matters, and nor does any one labelling.
        start = search.age(word) + 2 * (end < size) + 2 * is_over_sequences(word)
        best: dict[int, tuple[int, Node, Node]] = {}
        for point, source, doubt in _points(word, by_operator):
            age = max(start, search.age(source)) + 1 + doubt
            position = model.value(point) if age <= oldest else -1
            if 0 <= position < end and (position not in best or age < best[position][0]):
                best[position] = age, point, source
        for age, point, source in best.values():
            yield definition_at(word, point, age, source)


def _points(word: Node, terms: dict[str, list[Node]]) -> Iterator[tuple[Node, Node, int]]:
    """Each with the term that suggests it, and how much of a guess it is."""
    size = word.arguments[0]
    for trigger in _triggers(word):
        for term in terms.get(trigger.operator, ()):
            if point := _point_that_gives(trigger, term):
                yield point, term, 0
    for other in terms.get("first", ()):
        if other is not word and is_over_sequences(other) == is_over_sequences(word):
            yield other, other, 0 if other.arguments[0] is size else 2
    for name in terms.get("variable", ()):
        if name.sort == INT:
            yield name, name, 1
    yield _ZERO, word, 1
    yield difference(size, ONE), word, 2


@cache
def _triggers(word: Node) -> list[Node]:
    """The entries and inner words that the word looks at, at a position yet to be chosen."""
    bodies = [make("apply", body, _POINT) for body in word.arguments[1:]]
    inside = dict.fromkeys(term for body in bodies for term in subterms(body))
    return [t for t in inside if t.operator in ("apply", *WORDS) and _POINT in variables(t)]


@cache
def _point_that_gives(trigger: Node, term: Node) -> Node | None:
    if trigger.operator == "apply" and trigger.arguments[0] is term.arguments[0]:
        index, wanted = trigger.arguments[1], term.arguments[1]
        sign = coefficients(index).get(_POINT)
        if sign == 1:
            point = difference(wanted, difference(index, _POINT))
        else:
            point = difference(make("+", index, _POINT), wanted)
        return None if _POINT in variables(point) else point
    bindings = match(trigger, term, _POINT)
    return bindings[_POINT] if bindings else None
