"""The label of each row of the table of properties: its claim, as a checked formula."""

from collections.abc import Sequence, Set
from dataclasses import dataclass, replace
from functools import cache
from zlib import crc32

from roughcut_spec import Segmentation

from ...claims.measures.cells import Cell, Column, cell
from ...claims.measures.questions import Question
from ...tactics.declaring import DECLARED
from ...verifier.claim import Origin, Verdict
from .agreement import Formulas
from .layout import inline
from .mathematics import checked
from .notation import Binding, Phrase, holding, joined, listed
from .operators import DEFINED
from .phrases import phrase
from .trees import Tree
from .wording import glosses_on, said, spoken_in

_REVERSED = dict(zip("<≤>≥", ">≥<≤", strict=True))


@dataclass(frozen=True)
class Rows:
    formulas: dict[Question, Phrase]
    key: Phrase  # How to read them.


def m(reference: Segmentation, prediction: Segmentation) -> int | None:
    """It has no property, so a formula that misplaced an argument would fail its check."""
    return crc32(repr((reference, prediction)).encode()) % 8 - 2 or None


@cache
def _asked(question: Question, is_similarity: bool) -> Formulas:
    claim = cell(Column("m", "M", m, is_similarity), question, Verdict.REFUTED, Origin.OURS)
    DECLARED.remove(claim)  # It is only written out, and never decided.
    formulas = checked(claim, by_name=[m])
    return replace(
        formulas, assumptions=[e for e in formulas.assumptions if e.value is not DEFINED]
    )


def _is_a_value(tree: Tree) -> bool:
    return tree.head == "call" and tree.value.function is m


def _reversed(conclusion: Tree) -> Tree:
    """As the key tells the reader to turn it."""
    if conclusion.head != "chain" or not all(map(_is_a_value, conclusion.parts)):
        return conclusion
    return replace(conclusion, value=tuple(_REVERSED.get(each, each) for each in conclusion.value))


def _formula(question: Question, directions: Set[bool]) -> Phrase:
    asked, *others = (_asked(question, each) for each in sorted(directions))
    premise = listed((holding(inline(each), Binding.RELATION),) for each in asked.assumptions)
    line = (*said(asked.conclusion), *((" if ", *premise) if premise else ()))
    if others and said(others[0].conclusion) != said(_reversed(asked.conclusion)):
        return *line, "; for a similarity, ", *said(others[0].conclusion)
    return line


def rows_for(questions: Sequence[Question], directions: Set[bool]) -> Rows:
    """`directions` has, for each measure, whether it is a similarity."""
    asked = [_asked(each, min(directions)) for each in questions]
    given = dict.fromkeys(each for formulas in asked for each in formulas.parameters.given)
    widest = (g for g in given if not any({*g.letters} < {*other.letters} for other in given))
    variables = ((*g.noun, " (", *joined(zip(g.letters), ", "), ")") for g in widest)
    trees = [tree for each in asked for tree in each.stated]
    spoken = [*(e for each in asked for e in spoken_in(each.conclusion))]
    spoken += [each for tree in trees for each in tree.walk() if _is_a_value(each)]
    glosses = joined(glosses_on(trees, spoken), "; ", "; and ")
    turning = " For a similarity, reverse each inequality between two values of $M$."
    key = (
        *phrase("Each formula is about a measure $M$ of a reference and a prediction, and any "),
        *listed(variables),
        *phrase(" on which $M$ has a value, unless it asks for one."),
        *phrase(turning * (len(directions) > 1)),
        *((" Here ", *glosses, ".") if glosses else ()),
    )
    return Rows({each: _formula(each, directions) for each in questions}, key)


def stated(place: Cell) -> Phrase:
    """A cell on its own."""
    column, question = place.column, place.question
    options = "".join(f", {place.claim.kinds[each].limit(each)}" for each in column.options)
    where = ", wherever it has a value" * (question.id != "total")
    formula = _formula(question, {column.is_similarity})
    return f"With {column.title} as M{options}{where}: ", *formula, "."


def key_to(place: Cell) -> Phrase:
    return rows_for([place.question], {place.column.is_similarity}).key
