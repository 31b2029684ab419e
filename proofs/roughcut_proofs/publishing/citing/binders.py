"""Sums, extremes, quantifiers, lists and sets that range over collections."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce

from roughcut_spec import Subset

from .evaluating import SEQUENCES
from .operators import REPEATS, as_tuple, collection, condition, number, size
from .sorts import NUMBERS, TRUTH, Record, Sort, require
from .trees import (
    NEUTRAL,
    ONE,
    TRUE,
    ZERO,
    Tree,
    Variable,
    added,
    connected,
    implication,
    least,
    name,
    negation,
    node,
    relation,
)

Pattern = str | tuple["Pattern", ...]
"""The names that the code gives to an entry."""

OMEGA = name("Ω", NUMBERS)


def interval(start: Tree, stop: Tree) -> Tree:
    if (start, stop) == (ZERO, node("||", OMEGA)):
        return Tree("as", (OMEGA,), lambda omega: range(len(omega)), NUMBERS)
    return node("range", number(start), added(number(stop), ONE, "−"), sort=NUMBERS)


def opened(source: Tree, pattern: Pattern = "x") -> tuple[Tree, list[Tree]]:
    """An entry, and the clauses by which it ranges. Those of a comprehension are taken over."""
    if source.head == "as" and source.parts[0].head in ("list", "range") and _is_a_list(source):
        source = source.parts[0]
    if source.head == "list":
        body, *clauses = source.parts
        wanted = _names_for(body, pattern)
        fresh = {
            each: replace(each, wanted=wanted.get(each, each.wanted)) for each in _own(clauses)
        }
        return body.renamed(fresh), [each.renamed(fresh) for each in clauses]
    if source.sort.kind is iter:  # Here it is read, once.
        source = replace(source, sort=replace(source.sort, kind=list))
    first = source.parts[0] if source.head == "range" else None

    def bound(wanted: Pattern, sort: Sort) -> Tree:
        if isinstance(wanted, tuple) and sort.kind is Record:
            return as_tuple([bound(*pair) for pair in zip(wanted, sort.entries, strict=True)])
        variable = Variable(wanted if isinstance(wanted, str) else "x")
        return name(replace(variable, least=least(first)) if first else variable, sort)

    entry = bound(pattern, source.sort.entry)
    return entry, [node("binds", entry, collection(source))]


def _is_a_list(tree: Tree) -> bool:
    return issubclass(tree.sort.kind, SEQUENCES) and not tree.sort.convention


def _names_for(entry: Tree, pattern: Pattern) -> dict[Variable, str]:
    if isinstance(pattern, str):
        return {entry.value: pattern} if entry.head == "name" and pattern != "x" else {}
    pairs = zip(entry.parts if entry.head == "tuple" else (), pattern, strict=False)
    return {key: wanted for pair in pairs for key, wanted in _names_for(*pair).items()}


def _own(clauses: Sequence[Tree]) -> set[Variable]:
    return {each for clause in clauses if clause.head == "binds" for each in clause.parts[0].names}


def generator(body: Tree, clauses: Sequence[Tree]) -> Tree:
    require(body.sort.kind is not iter, "an iterator that is kept")
    return node(
        "list", body, *(each for each in clauses if each != TRUE), sort=Sort(iter, (body.sort,))
    )


def mapped(source: Tree, function: Callable[[Tree], Tree], variable: str = "x") -> Tree:
    entry, clauses = opened(source, variable)
    return generator(function(entry), clauses)


def in_order(source: Tree) -> Tree:
    """For where the order of the entries counts. Python gives a set's in any order."""
    if source.sort.kind is Subset:
        return source.marked("a set is listed in rising order")
    if source.sort.kind is not iter:
        return collection(source, SEQUENCES)
    if source.head != "list":
        return source
    body, *clauses = source.parts
    ranges = (
        node("binds", e.parts[0], in_order(e.parts[1])) if e.head == "binds" else e for e in clauses
    )
    return _unambiguous(replace(source, parts=(body, *ranges)))


def gathered(head: str, source: Tree) -> Tree:
    """A binder over the entries, in its shortest form."""
    body, clauses = opened(source)
    if head in "∀∃":
        if (head, body, clauses[1:]) == ("∃", TRUE, []):
            return relation(size(clauses[0].parts[1]), ">", ZERO)
        return reduce(partial(_quantified, head), reversed(clauses), condition(body))
    if head == "collect":
        sort = Sort(set, (body.sort,), is_distinct=True)
        if clauses[1:] and body == clauses[0].parts[0] and not _own(clauses[1:]):
            return node(head, body, clauses[0], connected("∧", clauses[1:]), sort=sort)
        return _unambiguous(node(head, body, *clauses, sort=sort))
    body = number(body)
    while body.head == "if" and NEUTRAL[head] in body.parts[1:]:
        test, then, otherwise = body.parts
        is_kept = otherwise == NEUTRAL[head]
        body, clauses = (
            then if is_kept else otherwise,
            [*clauses, test if is_kept else negation(test)],
        )
    if (head, body.head) == ("Σ", "1[]"):
        body, clauses = ONE, [*clauses, body.parts[0]]
    first, *rest = clauses
    if (head, body) == ("Σ", ONE) and not _own(rest):
        if not rest:
            return size(first.parts[1])
        if first.parts[1].sort.is_distinct:
            return node("||", gathered("collect", generator(first.parts[0], clauses)))
        body, rest = node("1[]", connected("∧", rest)), []
    may_repeat = not all(e.parts[1].sort.is_distinct for e in [first, *rest] if e.head == "binds")
    return _unambiguous(node(head, body, first, *rest)).marked(REPEATS * (head == "Σ") * may_repeat)


def _unambiguous(binder: Tree) -> Tree:
    """A condition `n ∈ B` on some other variable would seem to bind it anew."""
    clauses = binder.parts[1:]
    for each in (clause for clause in clauses if clause.value in (("∈",), ("≤", "<"))):
        subject = each.parts[len(each.value) - 1]
        is_pattern = all(part.head in ("name", "tuple") for part in subject.walk())
        require(not is_pattern or subject.names <= _own(clauses), "a condition that seems to bind")
    return binder


def _quantified(head: str, body: Tree, clause: Tree) -> Tree:
    """A condition goes into the body, since `x ∈ A` before the colon would seem to bind x anew."""
    if clause.head != "binds":
        return implication(clause, body) if head == "∀" else connected("∧", [clause, body])
    inner, *clauses = body.parts if body.head == head else [body]
    return node(head, inner, clause, *clauses, sort=TRUTH)
