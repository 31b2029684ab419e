"""Sums to put in place of those of a goal, which the automatic prover then shows to be equal."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import cast

from roughcut_spec import Row, Segmentation
from roughcut_spec.vocabulary import all_of, implies

from ..kernel.formulas import INT, Node, constant, make, variable, variables
from ..kernel.terms import lift, term
from ..tactics.automatic.induction import Series, of_sum
from ..tactics.automatic.linear import ONE, coefficients, differ_by_a_constant, difference
from ..tactics.automatic.premises import Restated
from ..tactics.automatic.quantifiers import sought
from ..tactics.patterns import (
    abstracted,
    conjuncts,
    is_operation,
    replaced,
    sides,
    subterms,
    with_parts,
)
from ..tactics.reasoning import Fact, Proof
from ..tactics.values import Parts, parts_of
from ..tactics.words import everywhere
from ..translator.logic import is_valid
from .pieces import are_apart, over_pairs, over_pieces, sum_by_pieces
from .reordering import (
    equal_terms_add_up,
    first_occurrence,
    over_values,
    shifted,
    sum_by_values,
    sum_shifts,
    summed,
    taken_at,
)

_AT, _OTHER, _KEY = (variable(name, INT) for name in ("#at", "#other", "#key"))


def restatements(goal: Node, at_hand: Sequence[Parts]) -> list[list[Restated]]:
    conclusions = (each for each in conjuncts(sides(goal)[1]) if each.operator == "=")
    paired = dict.fromkeys(pair for each in conclusions for pair in _opposite(*each.arguments))
    termwise = [each for pair in paired if (each := _by_terms(*pair))]
    ways = termwise if len(termwise) == len(paired) else [], [*_by_values(goal, at_hand)]
    return [each for each in ways if each]


def _opposite(one: Node, other: Node) -> Iterator[tuple[Node, Node]]:
    """The sums that stand in the same place on the two sides of an equation."""
    if one is not other and (one.operator, one.sort) == (other.operator, other.sort):
        if one.operator == "fold":
            yield one, other
        elif is_operation(one):
            for pair in zip(one.arguments, other.arguments, strict=False):
                yield from _opposite(*pair)


def _by_terms(old: Node, new: Node) -> Restated | None:
    one, other = of_sum(old, _AT), of_sum(new, _AT)
    if not (one and other and one.total is old and other.total is new):
        return None
    terms = [abstracted(each.term, _AT) for each in (one, other)]

    def lemmas() -> Iterator[Fact]:
        yield taken_at(equal_terms_add_up, *terms, parts_of(term(one.size)))
        for loop, each in zip((old, new), terms, strict=True):
            yield from _termwise(summed(term(loop.arguments[0]), term(each)), loop)

    return Restated(old, new, lemmas)


def _by_values(goal: Node, at_hand: Sequence[Parts]) -> Iterator[Restated]:
    """Sums over cuts, sets and dicts all become sums over positions, the outer ones first.

    Then `len(a & b)`, `len(a - b)` and `len(a)` can be compared term by term.
    """
    sentences = [each.formulas for each in at_hand if each.kind == "Segmentation"]
    loops = [(loop, of_sum(loop, _AT)) for loop in reversed(everywhere([goal], "fold"))]
    sums = [(loop, each) for loop, each in loops if each and each.total is loop]
    if not sentences or not any(everywhere([each.term], "first") for _, each in sums):
        return
    size, cuts = sentences[0]
    limit = make("+", make("apply", cuts, make("-", size, ONE)), ONE)
    runs: dict[Node, tuple[Node, Node]] = {}  # For each segmentation, some of its cuts.
    for loop, each in sums:
        if found := _first_of_its_key(each.term):
            yield _restated(loop, each.size, each.term, *found, limit)
            continue
        pairs = permutations([each for each in at_hand if each.kind == "Segmentation"], 2)
        if pieces := next(filter(None, (_by_pieces(loop, each, pair) for pair in pairs)), None):
            yield pieces
            continue
        yield from _from_zero(loop, each.size, each.term)
        for size, cuts in sentences:
            if key := _cut_of(each.size, each.term, size, cuts):
                runs.setdefault(cuts, (each.size, key))
                yield _restated(loop, each.size, each.term, _of_key(each.term, key), key, limit)
    for size, cuts in sentences:
        count, key = runs.get(cuts, (size, make("apply", cuts, _AT)))
        yield _restated(count, count, ONE, ONE, key, limit)


def _by_pieces(old: Node, rows: Series, pair: tuple[Parts, ...]) -> Restated | None:
    """A sum over all pairs of segments, to which only those that overlap add anything."""
    if not (columns := rows.term.operator == "fold" and of_sum(rows.term, _OTHER)):
        return None
    one, other = (Segmentation(Row(*map(term, each.formulas))) for each in pair)
    row, column, table = term(_AT), term(_OTHER), abstracted(abstracted(columns.term, _OTHER), _AT)
    rise = one.cuts[row] < one.cuts[row + 1], other.cuts[column] < other.cuts[column + 1]
    is_idle = implies(all_of(*rise, are_apart(one, other, row, column)), term(columns.term) == 0)
    if not is_valid(all_of(is_idle, term(rows.size) == one.size, term(columns.size) == other.size)):
        return None

    def lemmas() -> Iterator[Fact]:
        yield taken_at(sum_by_pieces, table, *pair)
        alike = _termwise(summed(other.size, term(table)(row)), rows.term)
        yield from _termwise(over_pairs(term(table), one, other, one.size), old, *alike)

    return Restated(old, lift(over_pieces(term(table), one, other, one.length)), lemmas)


def _of_key(added: Node, key: Node) -> Node:
    return with_parts(added, {key: _KEY})


def _first_of_its_key(added: Node) -> tuple[Node, Node] | None:
    """The term without its test for an earlier key, and the key, which is -1 if left out."""
    if not (found := first_occurrence(added, _AT)):
        return None
    earlier, kept, key = found
    rest = _of_key(with_parts(added, {make("<", earlier, _AT): constant(False)}), key)
    return rest, key if kept.value is True else make("ite", kept, key, constant(-1))


def _cut_of(count: Node, added: Node, size: Node, cuts: Node) -> Node | None:
    """The cut that stands for a term, in a sum over all the cuts or all but some at the ends."""
    if not differ_by_a_constant(size, count):
        return None
    read = (e for e in subterms(added) if e.operator == "apply" and e.arguments[0] is cuts)
    moving = [e for e in read if differ_by_a_constant(e.arguments[1], _AT)]
    inner = make("+", ONE, _AT) if difference(size, count).value == 2 else _AT
    return min(
        moving,
        key=lambda each: coefficients(each.arguments[1]).get(ONE, 0),
        default=make("apply", cuts, inner),
    )


def _restated(old: Node, size: Node, added: Node, by_key: Node, key: Node, limit: Node) -> Restated:
    original, terms = abstracted(added, _AT), abstracted(abstracted(by_key, _KEY), _AT)
    keys = Row(term(size), term(abstracted(key, _AT)))

    def lemmas() -> Iterator[Fact]:
        yield taken_at(sum_by_values, original, terms, parts_of(keys), parts_of(term(limit)))
        yield from _termwise(summed(keys.size, term(original)), old)

    return Restated(old, lift(over_values(term(terms), keys, term(limit))), lemmas)


def _from_zero(old: Node, size: Node, added: Node) -> Iterator[Restated]:
    """A sum over `range(1, tokens)` looks for a cut at 1 in its term 0."""
    found = filter(None, map(sought, everywhere([added], "first")))
    starts = {difference(each, _AT): each for each in found if _AT in variables(each)}
    if (
        all(each.operator == "constant" and cast(int, each.value) > 0 for each in starts)
        and len(starts) == 1
    ):
        ((start, key),) = starts.items()
        terms = abstracted(replaced(_of_key(added, key), _AT, difference(_KEY, start)), _KEY)

        def lemmas() -> Iterator[Fact]:
            yield taken_at(sum_shifts, terms, parts_of(term(size)), parts_of(term(start)))
            yield from _termwise(summed(term(size), lambda at: term(terms)(term(start) + at)), old)

        yield Restated(old, lift(shifted(term(terms), term(size), term(start))), lemmas)


def _termwise(plain: int, old: Node, *inner: Fact) -> Iterator[Fact]:
    """That a sum as the lemmas write it is the goal's own."""
    index = term(_AT if inner else _OTHER)
    if lift(plain) is not old:
        proof = Proof(
            "restated-sum", [0 <= term(lift(plain).arguments[0])] * (old.operator != "fold")
        )
        yield proof.termwise("the terms are the same", plain == term(old), inner, index=index)
