"""What the automatic prover is told of a word that goes through the segments of a sentence."""

from collections.abc import Iterator
from functools import cache

from roughcut_spec import Row, Segmentation
from roughcut_spec.vocabulary import implies

from ..kernel.formulas import INT, Node, make, outline, variable, variables
from ..kernel.terms import term
from ..tactics.automatic.induction import of_sum
from ..tactics.automatic.linear import differ_by_a_constant
from ..tactics.patterns import abstracted, subterms
from ..tactics.reasoning import Fact
from ..tactics.values import Parts, parts_of
from ..translator.logic import is_valid
from .reordering import lengths_add_up, lengths_find_segment, taken_at
from .segments import token_has_segment

_AT = variable("#at", INT)


@cache
def on_segments(word: Node, value: Parts) -> list[tuple[Fact, int]]:
    if value.kind != "Segmentation":
        return []
    size, cuts = value.formulas
    if word.operator == "fold":
        end = parts_of(term(word.arguments[0]))
        return [(taken_at(lengths_add_up, each, value, end), 1) for each in _lengths(word, cuts)]
    if not differ_by_a_constant(word.arguments[0], size):
        return []
    found = []
    match make("apply", word.arguments[1], _AT):
        case Node("<", _, (token, Node("fold") as loop)) if _AT not in variables(token):
            given = value, parts_of(term(token))
            found += [(taken_at(lengths_find_segment, e, *given), 1) for e in _lengths(loop, cuts)]
    # A position that it holds the cuts against lies in a segment, which is where to look.
    closed = dict.fromkeys(part for body in word.arguments[1:] for part in outline(body)[1])
    positions = (e for e in closed if e.sort == INT and variables(e) - {size, cuts})
    cut = Segmentation(Row(term(size), term(cuts)))
    inside = subterms(make("apply", word.arguments[-1], _AT))
    read = [each for each in inside if each.operator == "apply" and _AT in variables(each)]
    age = 2 if len(read) > 1 else 3  # One that reads a cut at a time seldom needs this.
    return found + [(token_has_segment(cut, term(e)), age) for e in positions if cuts in closed]


def _lengths(loop: Node, cuts: Node) -> Iterator[Node]:
    """Its terms, if they are the lengths of the segments, as in a list of each token's segment."""
    series = of_sum(loop, _AT)
    if series and variables(series.term) == {cuts, _AT} and _is_length(series.term, cuts):
        yield abstracted(series.term, _AT)


@cache
def _is_length(added: Node, cuts: Node) -> bool:
    length = term(cuts)(term(_AT) + 1) - term(cuts)(term(_AT))
    return is_valid(implies(length > 0, term(added) == length))
