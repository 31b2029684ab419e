"""A claim in mathematics, read off the text that is decided, so that the two cannot drift apart."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from types import FunctionType
from typing import cast

from ...claims.catalogue import claims
from ...claims.implementation.rewrites import Rewrite
from ...verifier.claim import Claim
from ...verifier.source import mentions
from .digests import Definition, definitions_under
from .functions import Reader, can_assume
from .glossary import FUNCTIONS
from .markup import phrase
from .notation import Math, Note, Phrase, joined, listed
from .papers import Paper
from .parameters import Given, Letters, introduced
from .terms import NoNotationError, Term, all_said, said
from .written import WRITTEN, of_a_rewrite


@dataclass(frozen=True)
class Statement:
    """For all that is `given`, with the `definitions`: the `assumptions` imply the `conclusion`."""

    given: list[Given]
    letters: dict[str, Math]  # Of each parameter.
    definitions: list[Phrase]
    assumptions: list[Phrase]
    conclusion: Phrase
    glosses: list[Phrase]
    papers: list[Paper]  # Those whose notation it uses.


@cache
def statement_of(claim: Claim) -> Statement | None:
    """None for a text with loops or the like, unless it is the catalogue's and is written out."""
    reader = Reader(helpers_assume=helpers_assume(claim))
    parameters, _ = introduced(claim, reader.letters)
    is_ours = claim.id in WRITTEN and claims()[claim.id].text is claim.text
    if is_ours or isinstance(claim, Rewrite):
        written = of_a_rewrite(claim) if isinstance(claim, Rewrite) else WRITTEN[claim.id]
        notes = [note for function in written.uses for note in FUNCTIONS[function].notes]
        notes += [Note(phrase(gloss)) for gloss in written.glosses]
        return stating(claim, map(phrase, written.assumptions), phrase(written.conclusion), notes)
    try:
        value = reader.body(cast(FunctionType, claim.text), parameters)
    except NoNotationError:
        return None
    assumptions = [said(each) for each in reader.assumptions]
    if ratios := [(each,) for each in dict.fromkeys(reader.ratios)]:
        assumptions.append((*listed(ratios), " are defined" if ratios[1:] else " is defined"))
    safe = [Term(each, bool, (each, " ends safely")) for each in reader.programs]
    return stating(claim, assumptions, all_said([*safe, *(value.conjuncts or [value])]))


def stating(
    claim: Claim, assumptions: Iterable[Phrase], conclusion: Phrase, more: Iterable[Note] = ()
) -> Statement:
    parameters, given = introduced(claim, Letters())
    assumed = list(dict.fromkeys(assumptions))
    notes = list(dict.fromkeys([*_notes([*assumed, conclusion]), *more]))
    return Statement(
        given,
        {name: term.math for name, term in parameters.items()},
        [note.phrase for note in notes if note.is_definition],
        assumed,
        conclusion,
        [note.phrase for note in notes if note.phrase and not note.is_definition],
        [note.paper for note in notes if note.paper],
    )


def _notes(phrases: Iterable[Phrase]) -> list[Note]:
    """Each after those that it needs."""
    pieces = (piece for each in phrases for piece in each if isinstance(piece, Math))
    direct = (note for piece in pieces for note in piece.notes)
    return [each for note in direct for each in (*_notes([note.phrase]), note)]


def helpers_assume(claim: Claim) -> bool:
    """Whether something that the claim's text calls could make an assumption."""
    return any(map(_assumes, definitions_under(claim)))


@cache
def _assumes(definition: Definition) -> bool:
    if isinstance(definition, type):  # A claim can use only those of the spec.
        return False
    return can_assume(tuple(value for _, value in mentions(definition)))


def clauses(statement: Statement, verbs: tuple[str, str]) -> list[Phrase]:
    """What each variable is, with the verb for one or for several."""
    return [
        (*listed((each,) for each in given.letters), verbs[len(given.letters) > 1], *given.noun)
        for given in statement.given
    ]


def sentences(statement: Statement, inference: str, proviso: str = "") -> list[Phrase]:
    """The statement as a theorem has it. `inference` leads to the conclusion."""
    first, *others = clauses(statement, (" be ", " be ")) or [()]
    later = clauses(statement, (" ", " "))[1:] if others else []
    parts: list[tuple[str, Phrase]] = [
        ("Let ", joined([first, *later], ", ", ", and ") if first else ()),
        ("Write ", listed(statement.definitions)),
        ("Assume that ", joined(statement.assumptions, ", that ", ", and that ")),
        (f"{inference} ", (*statement.conclusion, proviso)),
    ]
    return [(opening, *rest, ".") for opening, rest in parts if rest]


def explained(statement: Statement) -> Phrase:
    """The sentence that explains the symbols, where any need it."""
    glosses = joined(statement.glosses, "; ", "; and ")
    return ("Here ", *glosses, ".") if glosses else ()
