"""What each row of the table of properties asks: read from its claim, and checked."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from zlib import crc32

from roughcut_spec import Segmentation

from ...claims.measures.cells import Column, cell
from ...claims.measures.questions import Question
from ...verifier.claim import Origin, Verdict
from .agreement import Formulas
from .layout import inline
from .mathematics import checked
from .notation import Binding, Phrase, holding, joined, listed
from .phrases import phrase
from .trees import Tree
from .wording import notes_on, said, spoken_in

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
    return checked(claim, by_name=[m])


def _for_a_similarity(conclusion: Tree) -> Tree:
    """As the key tells the reader to turn it."""
    if conclusion.head != "chain" or any(side.value != "M" for side in conclusion.parts):
        return conclusion
    return replace(conclusion, value=tuple(_REVERSED.get(each, each) for each in conclusion.value))


def _formula(question: Question, has_similarity: bool) -> Phrase:
    asked = _asked(question, False)
    conditions = [each for each in asked.assumptions if each.value != "Defined"]
    premise = listed((holding(inline(each), Binding.RELATION),) for each in conditions)
    line = (*said(asked.conclusion), *((" if ", *premise) if premise else ()))
    other = _asked(question, has_similarity).conclusion
    if has_similarity and other != _for_a_similarity(asked.conclusion):
        return *line, "; for a similarity, ", *said(other)
    return line


def rows_for(questions: Sequence[Question], *, has_similarity: bool) -> Rows:
    asked = [_asked(each, False) for each in questions]
    given = dict.fromkeys(each for formulas in asked for each in formulas.parameters.given)
    widest = (g for g in given if not any({*g.letters} < {*other.letters} for other in given))
    variables = ((*g.noun, " (", *joined(zip(g.letters), ", "), ")") for g in widest)
    notes = (
        note
        for each in asked
        for note in notes_on(
            [*(a for a in each.assumptions if a.value != "Defined"), each.conclusion],
            {name: symbol for name, symbol in each.symbols.items() if name != "M"},
            spoken_in(each.conclusion),
        )
        if isinstance(note, tuple)
    )
    glosses = joined(dict.fromkeys(notes), "; ", "; and ")
    turning = " For a similarity, reverse each inequality between two values of $M$."
    key = (
        *phrase("A row's formula is what was decided, for a measure $M$ of a reference and a "),
        "prediction, and any ",
        *listed(variables),
        *phrase(". It is about the inputs on which $M$ has a value, unless it asks for one."),
        *phrase(turning * has_similarity),
        *((" Here ", *glosses, ".") if glosses else ()),
    )
    return Rows({each: _formula(each, has_similarity) for each in questions}, key)
