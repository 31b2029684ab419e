"""The functions of Python and the words of the vocabulary that have a formula."""

import itertools
import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any

from roughcut_spec import Row, Segmentation, Subset, vocabulary
from roughcut_spec.ratios import share

from .binders import gathered, generator, in_order, interval, mapped, opened
from .operators import (
    ADJACENT,
    as_tuple,
    collection,
    condition,
    converted,
    display,
    entry,
    number,
    operation,
    related,
    size,
    sliced,
    truth,
)
from .sorts import RATIO, SEGMENTATION, SUBSET, Record, Sort
from .trees import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Tree,
    added,
    call,
    choice,
    connected,
    constant,
    extreme,
    implication,
    least,
    negation,
    node,
)


@dataclass(frozen=True)
class Local:
    """A function that takes and gives values of a citation."""

    apply: Callable[..., Any]
    variable: str = "x"
    function: Any = None  # If it is one of Python's.


def _map(function: Local, source: Tree) -> Tree:
    return mapped(source, function.apply, function.variable)


def _filter(function: Local, source: Tree) -> Tree:
    each, clauses = opened(source, function.variable)
    return generator(each, [*clauses, condition(function.apply(each))])


def _over(head: str, source: Tree, function: Local) -> Tree:
    return gathered(head, _map(function, source))


def _extreme(which: str, *given: Tree, default: Tree | None = None) -> Tree:
    if given[1:]:
        return extreme(which, map(number, given))
    has_entry = gathered("∃", mapped(given[0], lambda _: TRUE)) if default else TRUE
    return choice(has_entry, gathered(which, given[0]), default or ZERO)


def _fold(source: Tree, start: Tree, step: Local) -> Tree:
    which = {vocabulary.smaller: "min", vocabulary.larger: "max"}[step.function]
    return extreme(which, [number(start), gathered(which, source)]).marked(OF_NOTHING)


def as_sequence(kind: Any, source: Tree) -> Tree:
    sort = replace(source.sort, kind=kind, entries=(source.sort.entry,), is_partial=False)
    convert = vocabulary.row_of if kind in (Row, vocabulary.Collection) else kind
    return converted(in_order(source), convert, replace(sort, is_input=False))


def _as_set(source: Tree | None = None) -> Tree:
    if source is None or not source.sort.is_distinct:
        return gathered("collect", source) if source else display([], set)
    sort = replace(source.sort, kind=set, is_input=False, extent="")
    return converted(collection(source), set, sort)


def _row(length: Tree, function: Local | None = None) -> Tree:
    """Its `size` is the number given, so it has one here only if that is not negative."""
    positions = interval(ZERO, length)
    made = _map(function, positions) if function else positions
    return as_sequence(Row if least(length) >= 0 else vocabulary.Collection, made)


def _pairwise(source: Tree) -> Tree:
    source = as_sequence(list, source)
    pair = Sort(Record, (source.sort.entry,) * 2)
    return call(ADJACENT, source, sort=Sort(iter, (pair,), is_distinct=source.sort.is_distinct))


def _zip(*sources: Tree, strict: Tree = FALSE) -> Tree:
    if sources[1:] == (sliced(sources[0], ONE, None),):
        return _pairwise(sources[0])
    positions = interval(
        ZERO, extreme("min", map(size, sources[:1] if strict == TRUE else sources))
    )
    return mapped(positions, lambda i: as_tuple([entry(each, i) for each in sources]), "i")


def _enumerate(source: Tree, start: Tree = ZERO) -> Tree:
    positions = interval(ZERO, size(source))
    return mapped(positions, lambda i: as_tuple([added(i, number(start)), entry(source, i)]), "i")


def _product(*sources: Tree) -> Tree:
    entries, clauses = zip(*map(opened, sources), strict=True)
    return generator(as_tuple(entries), [each for some in clauses for each in some])


def _quotient(top: Tree, bottom: Tree = ONE) -> Tree:
    if bottom != ONE:
        return operation(top, "/", bottom)
    return constant(float(top.value)) if top.value in ("inf", "-inf") else number(top)


def _subset(universe: Tree, function: Local) -> Tree:
    def convert(members: set[int], size: int) -> Subset:
        return Subset.of(members, universe=size)

    return converted(
        _as_set(_filter(function, interval(ZERO, universe))), convert, SUBSET, universe
    )


OF_NOTHING = "a maximum over nothing is $−∞$, and a minimum $∞$"
FUNCTIONS: dict[Any, Callable[..., Tree]] = {
    **{all: partial(gathered, "∀"), vocabulary.for_all: partial(_over, "∀")},
    **{any: partial(gathered, "∃"), vocabulary.exists: partial(_over, "∃")},
    **dict.fromkeys([vocabulary.total, vocabulary.count], partial(_over, "Σ")),
    **{vocabulary.minimum: partial(_over, "min"), vocabulary.maximum: partial(_over, "max")},
    **dict.fromkeys([min, vocabulary.smaller], partial(_extreme, "min")),
    **dict.fromkeys([max, vocabulary.larger], partial(_extreme, "max")),
    **dict.fromkeys(
        [sum, math.fsum], lambda xs, start=ZERO: added(number(start), gathered("Σ", xs))
    ),
    **dict.fromkeys([Row, vocabulary.tabulate, vocabulary.indices], _row),
    **dict.fromkeys([Fraction, float, vocabulary.quotient], _quotient),
    **dict.fromkeys(
        [vocabulary.ratio, share], lambda a, b: replace(operation(a, "/", b), sort=RATIO)
    ),
    **{list: partial(as_sequence, list), tuple: partial(as_sequence, tuple)},
    **{set: _as_set, frozenset: _as_set, vocabulary.row_of: partial(as_sequence, Row)},
    **{map: _map, filter: _filter, zip: _zip, enumerate: _enumerate, len: size, bool: condition},
    **{itertools.pairwise: _pairwise, itertools.product: _product},
    **{Subset.where: _subset, vocabulary.fold: _fold},
    Segmentation: lambda cuts: converted(in_order(cuts), Segmentation, SEGMENTATION),
    range: lambda one, other=None: interval(one, other) if other else interval(ZERO, one),
    abs: lambda x: node("||", number(x)),
    int: lambda x: number(truth(x)),
    math.floor: lambda x: node("⌊⌋", number(x)),
    vocabulary.distance: lambda one, other: node("||", operation(number(one), "−", other)),
    vocabulary.all_of: lambda *given: connected("∧", map(truth, given)),
    vocabulary.any_of: lambda *given: connected("∨", map(truth, given)),
    vocabulary.negate: lambda x: negation(truth(x)),
    vocabulary.implies: lambda one, other: implication(truth(one), truth(other)),
    vocabulary.if_else: lambda test, *sides: choice(truth(test), *sides),
}
METHODS: dict[str, Callable[..., Tree]] = {
    "map": lambda owner, function: as_sequence(owner.sort.kind, _map(function, owner)),
    "where": lambda owner, test: as_sequence(vocabulary.Collection, _filter(test, owner)),
    "count": lambda owner, x: gathered("Σ", mapped(owner, lambda each: related(each, "=", x))),
}
"""Of rows, and of other sequences."""
