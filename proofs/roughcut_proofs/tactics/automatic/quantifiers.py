"""Choosing the points at which to read each `for_all`, `exists`, `first` and `minimum`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache

from roughcut_spec.vocabulary import all_of, implies

from ...kernel.formulas import INT, Node, constant, make, outline, variable, variables
from ...kernel.terms import lift, term
from ..patterns import WORDS, match, replaced, sides, subterms
from .bounds import ABOVE, BELOW
from .linear import ONE, coefficients, difference
from .models import Model
from .search import Search, Suggestion, definition_at

_POINT, _ENTRY = variable("#point", INT), variable("#entry", INT)
_ZERO = constant(0)


def unfolded(search: Search, word: Node) -> Iterator[Suggestion]:
    """What a word means whatever the point, such as that it is attained."""
    age = search.age(word)
    if word.operator == "first":
        yield definition_at(word, word, age + 1)
    elif word.operator == "digit":
        yield definition_at(word, _ZERO, age + 1)
    elif word.operator == "minimum" and not is_over_sequences(word):
        # Of its definition at 0, the bound on that entry would only bring in terms to no purpose.
        # Where it is bounded on one side alone, that entry is either all that matters, or idle.
        delay = 2 * (((word, BELOW) in search.bounds) - ((word, ABOVE) in search.bounds))
        definition = definition_at(word, _ZERO, age + 1 + delay)
        assumed, conclusion = sides(definition.formula)
        attained = implies(all_of(*map(term, assumed)), term(conclusion.arguments[1]))
        yield replace(definition, formula=lift(attained))


def is_over_sequences(word: Node) -> bool:
    return word.arguments[0].operator == "power"


def instances(
    search: Search, model: Model, oldest: int, is_sealed: Callable[[Node], bool], *, guesses: bool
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
        start += 3 * ((word, ABOVE) in search.bounds and (word, BELOW) not in search.bounds)
        best: dict[int, tuple[int, Node, Node]] = {}
        for point, source, doubt in _points(word, by_operator, model):
            age = max(start, search.age(source), *map(search.age, _minima_in(point))) + 1 + doubt
            position = model.value(point) if age <= oldest and (guesses or not doubt) else -1
            if 0 <= position < end and (position not in best or age < best[position][0]):
                best[position] = age, point, source
        for age, point, source in best.values():
            yield definition_at(word, point, age, source)


@cache
def _minima_in(point: Node) -> list[Node]:
    return [each for each in subterms(point) if each.operator == "minimum"]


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
        return _solved(trigger.arguments[1], found.arguments[1])
    if bindings := match(trigger, found, _POINT):
        return bindings[_POINT]
    if trigger.operator == "first" and trigger.arguments[0] is found.arguments[0]:
        # The same search for another value, such as whether `point + 1` is a cut.
        (pattern, parts), (other, wanted) = (outline(e.arguments[1]) for e in (trigger, found))
        pairs = zip(parts, wanted, strict=True) if pattern is other else ()
        match [pair for pair in pairs if pair[0] is not pair[1]]:
            case [(Node(sort="Int") as part, value)]:
                return _solved(part, value)
    if trigger.operator == "first" and (own := sought(trigger)) and (given := sought(found)):
        return _solved(own, given)
    return None


@cache
def sought(word: Node) -> Node | None:
    """The number that Python's `in` looks for."""
    match make("apply", word.arguments[1], _ENTRY):
        case Node("=", _, (Node("apply") as entry, Node(sort="Int") as value)):
            return value if _ENTRY in variables(entry) - variables(value) else None
    return None


def _solved(index: Node, wanted: Node) -> Node | None:
    if coefficients(index).get(_POINT) == 1:
        point = difference(wanted, difference(index, _POINT))
    else:
        point = difference(make("+", index, _POINT), wanted)
    return None if _POINT in variables(point) or _POINT not in variables(index) else point
