"""When the automatic prover adds up a sum in another way."""

from collections.abc import Iterator

from ..kernel.formulas import INT, Node, variable, variables
from ..kernel.smtlib import is_nonlinear
from ..kernel.terms import term
from ..tactics.automatic.induction import of_sum
from ..tactics.automatic.linear import coefficients
from ..tactics.automatic.premises import Summation
from ..tactics.patterns import abstracted, subterms
from ..tactics.reasoning import Fact
from ..tactics.values import Parts, parts_of
from ..tactics.words import everywhere
from . import reordering
from .reordering import taken_at

_COLUMN = variable("#column", INT)


def _number(node: Node) -> Parts:
    return parts_of(term(node))


def _terms(summed: Summation) -> Node:
    return abstracted(summed.term, summed.position)


def _entries(summed: Summation, sign: int) -> list[Node]:
    """The entries of rows that a term reads, moving forwards or backwards."""
    found = (each for each in subterms(summed.term) if each.operator == "apply")
    return [e for e in found if coefficients(e.arguments[1]).get(summed.position) == sign]


def _segmentations(summed: Summation) -> dict[Node, Parts]:
    return {each.formulas[-1]: each for each in summed.at_hand if each.kind == "Segmentation"}


def _is_of_tokens(size: Node, summed: Summation) -> bool:
    entries = (each for each in coefficients(size) if each.operator == "apply")
    return any(each.arguments[0] in _segmentations(summed) for each in entries)


def _backwards(summed: Summation) -> Iterator[Fact]:
    if _entries(summed, -1):
        yield taken_at(reordering.sum_reverses, _terms(summed), _number(summed.size))


def _by_columns(summed: Summation) -> Iterator[Fact]:
    row = summed.term.operator == "fold" and of_sum(summed.term, _COLUMN)
    if row and summed.position not in variables(row.size):
        table = abstracted(abstracted(row.term, _COLUMN), summed.position)
        yield taken_at(reordering.sums_swap, table, _number(summed.size), _number(row.size))


def _by_segments(summed: Summation) -> Iterator[Fact]:
    """Where a term looks for the segment of its token."""
    if summed.size.operator == "apply" and _is_of_tokens(summed.size, summed):
        for cuts, segmentation in _segmentations(summed).items():
            is_alone = {cuts} == variables(summed.term) & _segmentations(summed).keys()
            is_met = any(segmentation.formulas[0] in coefficients(e.size) for e in summed.others)
            if cuts in variables(summed.term) and (is_alone or is_met):
                yield taken_at(reordering.sum_by_segments, _terms(summed), segmentation)


def _by_keys(summed: Summation) -> Iterator[Fact]:
    """A sum over a dict or a set takes each key where it first occurs."""
    if not (found := reordering.first_occurrence(summed.term, summed.position)):
        return
    _, kept, key = found
    keys = _row("int", summed.size, key, summed.position)
    marks = _row("bool", summed.size, kept, summed.position)
    for inner in filter(None, (of_sum(w, _COLUMN) for w in everywhere([summed.term], "fold"))):
        match inner.term:
            case Node("ite", _, (Node("=", _, (owner, wanted)), amount, _)) if wanted is key:
                if not any(summed.position in variables(p) for p in (owner, amount, inner.size)):
                    owners, terms = _row("int", inner.size, owner), abstracted(amount, _COLUMN)
                    yield taken_at(reordering.sum_by_keys, terms, owners, keys, marks)


def _row(kind: str, size: Node, entry: Node, position: Node = _COLUMN) -> Parts:
    return Parts(f"Row[{kind}]", (size, abstracted(entry, position)))


def _factored(summed: Summation) -> Iterator[Fact]:
    if not is_nonlinear(summed.term) or summed.term.operator == "div":
        return
    left, right = summed.term.arguments
    is_product = summed.term.operator == "*"
    lemma = reordering.factor_comes_out if is_product else reordering.divisor_comes_out
    for rest, common in [(left, right), (right, left)][: 1 + is_product]:
        if summed.position not in variables(common):
            terms = abstracted(rest, summed.position)
            yield taken_at(lemma, terms, _number(summed.size), _number(common))


def _as_a_product(summed: Summation) -> Iterator[Fact]:
    is_constant = summed.position not in variables(summed.term)
    if variables(summed.term) and (is_constant or (summed.is_inner and is_nonlinear(summed.term))):
        yield taken_at(reordering.equal_terms_multiply, _terms(summed), _number(summed.size))


def _as_a_mean(summed: Summation) -> Iterator[Fact]:
    if summed.is_averaged:
        yield taken_at(reordering.mean_lies_between_terms, _terms(summed), _number(summed.size))


REORDERINGS = (
    _backwards,
    _by_columns,
    _by_segments,
    _by_keys,
    _factored,
    _as_a_product,
    _as_a_mean,
)
