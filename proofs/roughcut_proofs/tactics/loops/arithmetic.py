"""The few lemmas that hold of any code: on rising cuts, on sums, and on products and ratios."""

from functools import cache
from itertools import starmap
from typing import Any

from roughcut_spec import Segmentation
from roughcut_spec.vocabulary import (
    all_of,
    any_of,
    count,
    exists,
    first,
    for_all,
    if_else,
    implies,
    indices,
    larger,
    negate,
    smaller,
    total,
)

from ...kernel.formulas import ARROW, BOOL, INT, Node, function, make, substitute, variable
from ...kernel.terms import lift, term
from ..facts import reading
from ..reasoning import Fact, Proof, lemma

_AT, _FROM, _SIZE = (variable(f"#{name}", INT) for name in ("at", "from", "size"))


@lemma
def later_cut_is_greater(proof: Proof, cut: Segmentation, earlier: int, later: int) -> Fact:
    """A later cut lies further on. The solver is quicker with this than with how much further."""
    proof.assume(cut.is_valid, 0 <= earlier, later <= cut.size)
    rises = implies(earlier < later, cut.cuts[earlier] < cut.cuts[later])
    step = proof.induct("no segment is empty", rises, on=later, start=earlier, at=[later])
    return proof.show("so they rise", rises, step)


@cache
def _steady(sort: str) -> tuple[Fact, Node]:
    values = variable("#values", ARROW + sort)
    value, at = term(values), term(_AT)
    change = first(indices(term(_SIZE)), lambda step: value(step + 1) != value(step))
    stays = implies(at <= change, value(at) == value(0))
    return Proof("steady").induct("no step has changed it", stays, on=at, at=[at]), values


def steady(value: Node, position: Node, size: Node, at: Node) -> Fact:
    """A formula of a position keeps its first value, up to the first step that changes it."""
    fact, values = _steady(value.sort)
    row = function(lambda step: substitute(value, {position: step}))
    return fact.instance({values: row, _SIZE: size, _AT: at})


@cache
def _empty(start_sort: str, step_sort: str) -> tuple[Fact, list[Node]]:
    names = [_SIZE, variable("#start", start_sort), variable("#step", step_sort)]
    fold = make("fold", *names)
    is_start = implies(term(_SIZE) <= 0, term(fold) == term(names[1]))
    return Proof("empty").show("by its definition", is_start, reading(fold, lift(0))), names


@cache
def if_empty(fold: Node) -> Fact:
    """That part of a fold's definition which brings in no term of it."""
    fact, names = _empty(fold.sort, fold.arguments[2].sort)
    return fact.instance(dict(zip(names, fold.arguments, strict=True)))


KEPT = variable("#kept", ARROW + BOOL)


def counted(end: Node) -> Node:
    return lift(count(indices(term(end)), term(KEPT)))


@cache
def _counts_rise() -> Fact:
    proof, at, start = Proof("counts-rise"), term(_AT), term(_FROM)
    gain = term(counted(_AT)) - term(counted(_FROM))
    proof.assume(0 <= start)
    return proof.induct(
        "a step adds 0 or 1", all_of(0 <= gain, gain <= at - start), on=at, start=start
    )


def count_rises(kept: Node, earlier: Node, later: Node) -> Fact:
    return _counts_rise().instance({KEPT: kept, _FROM: earlier, _AT: later})


@cache
def _signs(operator: str, sort: str) -> tuple[Fact, list[Node]]:
    names = [variable(name, sort) for name in ("#left", "#right")]
    (a, b), value = map(term, names), term(make(operator, *names))
    laws = [
        implies(all_of(0 < a, 0 < b), 0 < value),
        implies(all_of(a < 0, 0 < b), value < 0),
    ]
    if operator == "*":
        laws += [value == b * a, implies(any_of(a == 0, b == 0), value == 0)]
    else:
        laws += [implies(all_of(a == 0, b != 0), value == 0)]
    return Proof("signs").calculate("by arithmetic", all_of(*laws)), names


def signs(node: Node) -> Fact:
    """What a linear solver can use of a product or a ratio of unknowns."""
    fact, names = _signs(node.operator, node.sort)
    return fact.instance(dict(zip(names, node.arguments, strict=True)))


def count_is_positive(kept: Node, size: Node) -> Fact:
    """A count is at most the number of positions, and is 0 only if there is nothing to count."""
    return _on_counts().instance({KEPT: kept, _SIZE: size, _AT: size})


def _later(kept: Any, size: Any) -> Any:
    """The second position that is kept, or the size."""
    earliest = first(indices(size), kept)
    return first(indices(size), lambda at: all_of(earliest < at, kept(at)))


@cache
def _on_counts(*, of_one: bool = False) -> Fact:
    at, size, so_far = term(_AT), term(_SIZE), term(counted(_AT))
    earliest = first(indices(size), term(KEPT))
    holds = all_of(0 <= so_far, so_far <= at, (0 < so_far) == (earliest < at))
    if of_one:
        holds = implies(at <= _later(term(KEPT), size), so_far == if_else(earliest < at, 1, 0))
    return Proof("counts").induct("a step adds 0 or 1", implies(at <= size, holds), on=at, at=[at])


@cache
def _in_one_stretch() -> Fact:
    kept, at, places = term(KEPT), term(_AT), indices(term(_SIZE))
    start = first(places, kept)
    stop = first(places, lambda each: all_of(start < each, negate(kept(each))))
    again = first(places, lambda each: all_of(stop < each, kept(each)))
    passed = larger(smaller(at, stop) - start, 0)
    holds = implies(at <= again, term(counted(_AT)) == passed)
    proof = Proof("stretch")
    counts = proof.induct("only a step inside it adds 1", holds, on=at, at=[at])
    ends = all_of(implies(0 <= at, holds), implies(start < stop, kept(stop - 1)))
    return proof.show("and its last position is kept", ends, counts, at=[stop - 1])


def count_of_a_stretch(kept: Node, size: Node) -> Fact:
    """If the positions that are kept follow one another, their count is the length of that run."""
    return _in_one_stretch().instance({KEPT: kept, _SIZE: size, _AT: size})


def ranked(size: Node, rank: Node) -> Node:
    """The position of an entry of a filtered list."""

    def has_the_rank(at: Any) -> Any:
        return all_of(term(KEPT)(at), term(counted(lift(at))) == term(rank))

    return lift(first(indices(term(size)), has_the_rank))


@cache
def _ranks_differ() -> Fact:
    at, found = term(_AT), term(ranked(_SIZE, counted(_AT)))
    proof = Proof("ranks", [0 <= at, at < term(_SIZE), term(KEPT)(at)])
    rises = count_rises(KEPT, lift(found + 1), _AT), reading(counted(lift(found)), lift(found))
    return proof.show("an earlier entry has a lower rank", found == at, rises, at=[at])


def has_its_rank(kept: Node, size: Node, at: Node) -> Fact:
    return _ranks_differ().instance({KEPT: kept, _SIZE: size, _AT: at})


LINKS, ROWS, COLUMNS = (
    variable("#links", ARROW + ARROW + BOOL),
    variable("#rows", INT),
    variable("#columns", INT),
)


def linked(rows: Any, columns: Any, links: Any) -> Any:
    """How many rows have a link to some column."""
    return count(indices(rows), lambda row: exists(indices(columns), links(row)))


@cache
def counted_either_way() -> Fact:
    """If links are one to one, as many rows have one as columns do: both count the links."""
    rows, columns, across, at = term(ROWS), term(COLUMNS), term(LINKS), term(_AT)
    proof, row = Proof("either-way", [0 <= rows, 0 <= columns]), term(_FROM)

    def down(column: Any) -> Any:
        return lambda row: across(row)(column)

    def links_in(outer: Any, inner: Any, links: Any) -> Any:
        return total(indices(outer), lambda each: count(indices(inner), links(each)))

    def are_single(outer: Any, inner: Any, links: Any) -> Any:
        return for_all(indices(outer), lambda each: inner <= _later(links(each), inner))

    def as_links(outer: Any, inner: Any, links: Any) -> Fact:
        single = {KEPT: lift(links(at)), _SIZE: lift(inner), _AT: lift(inner)}
        return (
            proof.supposing(are_single(outer, inner, links))
            .induct(
                "each has one link at most",
                implies(at <= outer, linked(at, inner, links) == links_in(at, inner, links)),
                _on_counts(of_one=True).instance(single),
                on=at,
                at=[at],
            )
            .instance({_AT: lift(outer)})
        )

    zero = term(lift(0))
    in_column = lift(count(indices(row), down(at)))
    grown = links_in(at, row, down) + count(indices(at), across(row))
    one_more = (
        Proof("either-way")
        .induct(
            "a row adds its links",
            all_of(
                links_in(at, zero, down) == 0,
                implies(0 <= row, links_in(at, row + 1, down) == grown),
            ),
            reading(in_column, _FROM),
            reading(lift(count(indices(zero), down(at))), _FROM),
            on=at,
        )
        .instance({_AT: COLUMNS})
    )
    swapped = proof.induct(
        "add row after row",
        links_in(row, columns, across) == links_in(columns, row, down),
        one_more,
        on=row,
    ).instance({_FROM: ROWS})
    sides = (rows, columns, across), (columns, rows, down)
    return proof.supposing(*starmap(are_single, sides)).show(
        "both are the number of links",
        linked(rows, columns, across) == linked(columns, rows, down),
        starmap(as_links, sides),
        swapped,
    )
