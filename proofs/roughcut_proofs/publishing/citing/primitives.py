"""Python's own functions and methods, and the words of the vocabulary, as mathematics."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Any

from roughcut_spec import Segmentation

from .blocks import Step
from .evaluating import Set
from .glossary import ADJACENT, CUTS, SEGMENT, applied
from .scopes import Each, Pattern, Value
from .trees import (
    EMPTY,
    FALSE,
    ONE,
    TRUE,
    ZERO,
    NoNotationError,
    Tree,
    added,
    call,
    choice,
    connected,
    constant,
    extreme,
    implication,
    name,
    negation,
    node,
    relation,
)
from .values import Fixed, Local, Spread

if TYPE_CHECKING:
    from .reading import Reader

_HOMES = "builtins", "itertools", "math", "fractions", "typing", "roughcut_spec.vocabulary"
_OF_THE_SPEC = "Segmentation", "Segment", "Subset.where", "share"


def primitive(function: Any) -> Callable[..., Value] | None:
    """Each takes the reader, and then the call's own arguments."""
    home = str(
        getattr(function, "__globals__", {}).get("__name__", getattr(function, "__module__", ""))
    )
    called = getattr(function, "__qualname__", "")
    is_ours = called in _OF_THE_SPEC and home.startswith("roughcut_spec.")
    is_given = is_ours or home in _HOMES or home.startswith(_HOMES[-1])
    return FUNCTIONS.get(called) if is_given else None


def _gathering(head: str) -> Callable[..., Tree]:
    def gather(reader: "Reader", source: Value, function: Value = None) -> Tree:
        return reader.gathered(head, source, function and reader.local(function))

    return gather


def _sum(reader: "Reader", source: Value, start: Value = ZERO) -> Tree:
    return added(reader.number(start), reader.gathered("Σ", source))


def _extreme(which: str, reader: "Reader", *given: Value, default: Value = None) -> Tree:
    source = given if given[1:] else given[0]
    best = reader.gathered(which, source)
    if default is None:
        return best
    has_entry = reader.gathered("∃", source, Local(lambda _: TRUE))
    return choice(has_entry, best, reader.tree(default))


def _connective(joiner: str, reader: "Reader", *given: Value) -> Tree:
    quantified = partial(reader.gathered, "∀" if joiner == "∧" else "∃")
    parts = (quantified(e.each) if isinstance(e, Spread) else reader.condition(e) for e in given)
    return connected(joiner, parts)


def _range(reader: "Reader", *ends: Value) -> Each:
    return reader.scope.interval(*map(reader.number, (ZERO, *ends)[-2:] if len(ends) < 3 else ends))


def _row(reader: "Reader", size: Value, entry: Value) -> Each:
    function = reader.local(entry)
    row = reader.scope.indexed(reader.number(size), function.apply, function.variable)
    return replace(row, cast=list)


def _zip(reader: "Reader", *sources: Value, strict: Value = FALSE) -> Value:
    if all(isinstance(each, tuple) for each in sources):
        return Fixed.of(zip(*sources, strict=False), iter)
    if strict == TRUE and (fixed := [len(each) for each in sources if isinstance(each, tuple)]):
        return _zip(reader, *(reader.unpacked(each, fixed[0]) for each in sources))
    sizes = [reader.size(each) for each in (sources[:1] if strict == TRUE else sources)]
    return reader.scope.indexed(
        extreme("min", dict.fromkeys(sizes)), lambda i: tuple(reader.entry(e, i) for e in sources)
    )


def _enumerate(reader: "Reader", source: Value, start: Value = ZERO) -> Each:
    def at(index: Tree) -> Value:
        return added(index, reader.number(start)), reader.entry(source, index)

    def open(pattern: Pattern) -> Value:
        is_named = isinstance(pattern, tuple) and start == ZERO
        return at(positions.open(pattern[0] if is_named else "i"))

    positions = reader.scope.interval(ZERO, reader.size(source))
    return Each(open, positions.size, at)


def _pairwise(reader: "Reader", source: Value) -> Value:
    if isinstance(source, Tree):
        pairs = applied(ADJACENT, [reader.explained(source)])
        return replace(pairs, cast=iter, is_partial=source.is_partial)
    size = added(reader.size(source), ONE, "−")
    return reader.scope.indexed(
        size, lambda i: tuple(reader.entry(source, e) for e in (i, added(i, ONE)))
    )


def _product(reader: "Reader", *sources: Value) -> Each:
    def open(pattern: Pattern) -> Value:
        wanted = pattern if isinstance(pattern, tuple) else ["x"] * len(sources)
        return tuple(reader.each(s).open(p) for s, p in zip(sources, wanted, strict=True))

    return Each(open)


def _sorted(reader: "Reader", source: Value) -> Tree:
    """A set is taken in rising order."""
    if not isinstance(reader.scope.sample(tree := reader.tree(source)), Set):
        raise NoNotationError("a sorted list")
    return replace(
        tree, cast=list if tree.cast is not set and reader.is_segmentation(tree) else sorted
    )


def _map(reader: "Reader", function: Value, source: Value) -> Value:
    local = reader.local(function)
    if isinstance(source, tuple):
        return Fixed.of(map(local.apply, source), iter)
    return reader.mapped(source, local.apply, local.variable)


def _filter(reader: "Reader", function: Value, source: Value) -> Each:
    def open(pattern: Pattern) -> Value:
        entry = reader.each(source).open(pattern)
        reader.scope.clauses.append(reader.condition(reader.call(function, entry)))
        return entry

    return Each(open)


def _first(reader: "Reader", source: Value, function: Value) -> Tree:
    size = reader.length(source)
    meets = Local(lambda index: reader.call(function, reader.entry(source, index)))
    return _next(reader, _filter(reader, meets, reader.scope.interval(ZERO, size)), size)


def _next(reader: "Reader", source: Value, default: Value) -> Tree:
    """The first entry, where that is the value of the clause's variable, which rises."""
    with reader.scope.opened() as clauses:
        entry = reader.each(source).open("x")
    if clauses[0].value != ("≤", "<") or entry != clauses[0].parts[1]:
        raise NoNotationError("the first entry of a list")
    return _extreme("min", reader, source, default=default)


def _fold(reader: "Reader", source: Value, start: Value, step: Value) -> Tree:
    so_far = name(f"#{len(reader.scope.ranges)}")
    with reader.scope.opened():
        reader.scope.ranging(relation(so_far, "∈", node("tuple", reader.tree(start))))
        with reader.scope.opened() as clauses:
            new = reader.call(step, so_far, reader.each(source).open("x"))
    return Step(reader, so_far, reader.tree(start), clauses, set(), FALSE).total(new)


def _by_cases(reader: "Reader", *cases: Value, otherwise: Value) -> Value:
    if not cases:
        return reader.call(otherwise)
    rest = partial(_by_cases, reader, *cases[1:], otherwise=otherwise)
    return reader.either(cases[0][0], partial(reader.call, cases[0][1]), rest)


def _ratio(reader: "Reader", top: Value, bottom: Value) -> Tree:
    return replace(reader.tree(reader.operation(top, "/", bottom)), is_partial=True)


def _if_defined(reader: "Reader", function: Value, *ratios: Value) -> Tree:
    value = reader.tree(reader.call(function, *ratios))
    if value.head in "+−·/" and {*ratios} <= {*value.walk()}:  # Arithmetic hands "undefined" on.
        return replace(value, is_partial=True)
    given = connected("∧", (call("Defined", each) for each in ratios))
    return reader.tree(reader.chosen(given, value, constant(None)))


def _fraction(reader: "Reader", top: Value, bottom: Value = ONE) -> Tree:
    if bottom != ONE:
        return reader.tree(reader.operation(top, "/", bottom))
    return constant(float(top.value)) if top.head == "text" else reader.number(top)


def _int(reader: "Reader", value: Value) -> Tree:
    reader.require(reader.scope.sort(reader.tree(value)) is bool, "rounding")
    return reader.number(value)


def _segmentation(reader: "Reader", cuts: Value) -> Tree:
    tree = reader.as_set(cuts).noting(CUTS)
    return replace(
        tree if reader.scope.kind(tree) is Segmentation else node("as cuts", tree), cast=None
    )


def _subset(reader: "Reader", size: Value, condition: Value) -> Tree:
    everything = reader.scope.interval(ZERO, reader.number(size))
    return node(
        "as subset", reader.as_set(_filter(reader, condition, everything)), reader.number(size)
    )


FUNCTIONS: dict[str, Callable[..., Value]] = {
    **dict.fromkeys(["all", "for_all"], _gathering("∀")),
    **dict.fromkeys(["any", "exists"], _gathering("∃")),
    **dict.fromkeys(["total", "count"], _gathering("Σ")),
    **{"minimum": _gathering("min"), "maximum": _gathering("max"), "sum": _sum, "fsum": _sum},
    **dict.fromkeys(["min", "smaller"], partial(_extreme, "min")),
    **dict.fromkeys(["max", "larger"], partial(_extreme, "max")),
    **{"all_of": partial(_connective, "∧"), "any_of": partial(_connective, "∨")},
    **{"range": _range, "indices": _range, "Row": _row, "tabulate": _row, "zip": _zip},
    **{"enumerate": _enumerate, "pairwise": _pairwise, "product": _product, "sorted": _sorted},
    **{
        "list": lambda reader, *source: reader.copied(list, *source),
        "tuple": lambda reader, *source: reader.copied(tuple, *source),
        "map": _map,
        "filter": _filter,
    },
    **{"first": _first, "fold": _fold, "by_cases": _by_cases, "if_defined": _if_defined},
    **{
        "ratio": _ratio,
        "share": _ratio,
        "next": _next,
        "Fraction": _fraction,
        "quotient": _fraction,
        "float": _fraction,
    },
    **{"int": _int, "Segmentation": _segmentation, "Subset.where": _subset},
    **dict.fromkeys(["set", "frozenset"], lambda reader, source=(): reader.as_set(source)),
    "Segment": lambda reader, *ends: applied(SEGMENT, [*map(reader.number, ends)]),
    "cast": lambda reader, kind, value: value,
    "row_of": lambda reader, source: reader.copied(list, source),
    "len": lambda reader, source: reader.length(source),
    "abs": lambda reader, number: node("||", reader.number(number)),
    "floor": lambda reader, number: node("⌊⌋", reader.number(number)),
    "bool": lambda reader, value: reader.condition(value),
    "distance": lambda reader, one, other: node("||", reader.operation(one, "−", other)),
    "negate": lambda reader, value: negation(reader.condition(value)),
    "implies": lambda reader, *sides: implication(*map(reader.condition, sides)),
    "if_else": lambda reader, test, *sides: reader.chosen(reader.condition(test), *sides),
}


def _between_sets(sign: str, reader: "Reader", owner: Value, other: Value) -> Tree:
    sides = reader.as_set(owner), reader.as_set(other)
    return (
        relation(sides[0], sign, sides[1])
        if sign in "⊆⊇"
        else replace(node(sign, *sides), cast=set)
    )


METHODS: dict[str, Callable[..., Value]] = {
    "map": lambda reader, owner, function: reader.copied(list, _map(reader, function, owner)),
    "where": lambda reader, owner, function: reader.copied(list, _filter(reader, function, owner)),
    "items": lambda reader, owner: Fixed.of(owner.items(), range),
    "values": lambda reader, owner: Fixed.of(owner.values(), range),
    "keys": lambda reader, owner: Fixed.of(owner.keys(), range),
    "count": lambda reader, owner, entry: reader.gathered(
        "Σ", owner, Local(lambda each: reader.related(each, "=", entry))
    ),
    "isdisjoint": lambda reader, *sets: relation(_between_sets("∩", reader, *sets), "=", EMPTY),
    **{"issubset": partial(_between_sets, "⊆"), "issuperset": partial(_between_sets, "⊇")},
    **{"union": partial(_between_sets, "∪"), "intersection": partial(_between_sets, "∩")},
    "difference": partial(_between_sets, "∖"),
}
