"""Choosing the points at which to read each `for_all`, `exists`, `first` and `minimum`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from roughcut_spec.vocabulary import all_of, implies

from ...kernel.formulas import INT, Node, constant, make, variable, variables
from ...kernel.terms import lift, term
from ..patterns import WORDS, match, replaced, sides, subterms
from .linear import ONE, coefficients, difference
from .models import Model
from .search import Search, Suggestion, definition_at

_POINT = variable("#point", INT)
_ZERO = constant(0)


def unfolded(word: Node, age: int) -> Iterator[Suggestion]:
    """What a word means whatever the point, such as that it is attained."""
    if word.operator == "first":
        yield definition_at(word, word, age + 1)
    elif word.operator == "digit":
        yield definition_at(word, _ZERO, age + 1)
    elif word.operator == "minimum" and not is_over_sequences(word):
        # Of its definition at 0, the bound on that entry would only bring in terms to no purpose.
        definition = definition_at(word, _ZERO, age + 1)
        assumed, conclusion = sides(definition.formula)
        attained = implies(all_of(*map(term, assumed)), term(conclusion.arguments[1]))
        yield replace(definition, formula=lift(attained))


def is_over_sequences(word: Node) -> bool:
    return word.arguments[0].operator == "power"


def instances(
    search: Search, model: Model, oldest: int, is_sealed: Callable[[Node], bool]
) -> Iterator[Suggestion]:
    """Each word that matters, read at one term for each position that the terms suggest."""
    by_operator: dict[str, list[Node]] = {}
    for found in model.terms:
        by_operator.setdefault(found.operator, []).append(found)
    for word in [*by_operator.get("first", ()), *by_operator.get("minimum", ())]:
        if is_sealed(word):
            continue
        size = model.value(word.arguments[0])
        end = model.value(word) if word.operator == "first" else size
        # That an example is the earliest seldom matters, and nor does any one labelling.
        start = search.age(word) + 2 * (end < size) + 2 * is_over_sequences(word)
        best: dict[int, tuple[int, Node, Node]] = {}
        for point, source, doubt in _points(word, by_operator, model):
            age = max(start, search.age(source)) + 1 + doubt
            position = model.value(point) if age <= oldest else -1
            if 0 <= position < end and (position not in best or age < best[position][0]):
                best[position] = age, point, source
        for age, point, source in best.values():
            yield definition_at(word, point, age, source)


def _points(
    word: Node, terms: dict[str, list[Node]], model: Model
) -> Iterator[tuple[Node, Node, int]]:
    """Each with the term that suggests it, and how much of a guess it is."""
    size = word.arguments[0]
    for trigger in _triggers(word):
        for found in terms.get(trigger.operator, ()):
            if point := _point_that_gives(trigger, found):
                # Else `cuts[i]` would call for `cuts[i + 1]`, and that for the next, without end.
                row = trigger.arguments[0]
                others = (each for each in _triggers(word) if each.arguments[0] is row)
                is_whole = trigger.operator != "apply" or all(
                    each is trigger or replaced(each, _POINT, point) in model.terms
                    for each in others
                )
                yield point, found, 0 if is_whole else 2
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
    inside = dict.fromkeys(found for body in bodies for found in subterms(body))
    return [t for t in inside if t.operator in ("apply", *WORDS) and _POINT in variables(t)]


@cache
def _point_that_gives(trigger: Node, found: Node) -> Node | None:
    if trigger.operator == "apply" and trigger.arguments[0] is found.arguments[0]:
        index, wanted = trigger.arguments[1], found.arguments[1]
        sign = coefficients(index).get(_POINT)
        if sign == 1:
            point = difference(wanted, difference(index, _POINT))
        else:
            point = difference(make("+", index, _POINT), wanted)
        return None if _POINT in variables(point) else point
    bindings = match(trigger, found, _POINT)
    return bindings[_POINT] if bindings else None
