"""What the page says about one result, and the paper under which it stands."""

import re
from collections.abc import Iterable, Iterator

from ...claims.catalogue import repairs_of, sections
from ...claims.sources import GUILLUY, PAROUBEK
from ...deciding import Result
from ...verifier.claim import Verdict
from ...verifier.sizes import OBJECTS
from ..citing import formats
from ..citing.citations import citation, is_citable
from ..citing.mathematics import statement_of
from ..citing.papers import PAPERS
from ..drawing import draw, in_brief
from ..explanation import KEY, has_a_program, lemmas, summary, unmet_obligation, uses_letters
from ..snippets import reproduction
from .definitions import Definitions
from .highlighting import highlighted
from .typesetting import statement

FORMATS = {"text": "text", "latex": "LaTeX", "bibtex": "BibTeX"}
PAPER_OF_SECTION = {"Segmentation": GUILLUY, "Rough evaluation": PAROUBEK, "Equation 8": PAROUBEK}


class Entry:
    def __init__(self, result: Result, definitions: Definitions) -> None:
        claim, case = result.claim, result.counterexample
        # Otherwise the parameters or the text itself may be what is wrong, or may never return.
        is_readable = is_citable(result) or result.verdict is Verdict.VACUOUS
        is_trivial = claim.by_definition and result.verdict is Verdict.PROVED
        cited = citation(result) if is_citable(result) else None
        stated = cited.statement if cited else statement_of(claim) if is_readable else None
        self.result, self.claim = result, claim
        self.summary = summary(result)
        self.scope = result.scope.description + "; true by definition" * is_trivial
        self.problem = _without_folders(result.problem)
        self.statement = statement(stated) if stated and not stated.code else []
        self.uses_notation = is_readable and uses_letters(claim)
        self.code, self.definitions = definitions.code_of(claim), definitions.links_under(claim)
        self.witnesses = {str(name): in_brief(each) for name, each in result.witnesses.items()}
        self.lemmas = lemmas(result)
        self.repaired_by = [repair.id for repair in repairs_of(claim)]
        self.signature = cited.signature if cited else ""
        self.citations = {name: formats.FORMATS[k]([cited]) for k, name in FORMATS.items() if cited}
        self.counterexample = case and {
            "drawing": draw(claim, case),
            "key": KEY * (OBJECTS in case.shape.sizes),
            "program": has_a_program(claim) and highlighted(reproduction(claim, case), {}),
            "fault": unmet_obligation(case),
        }


def by_paper(entries: Iterable[Entry]) -> Iterator[tuple[str, str, list[Entry]]]:
    """A title, a note and the entries of each section, in the catalogue's order."""
    left = {entry.claim: entry for entry in entries}
    for title, claims in sections().items():
        found = [left.pop(claim) for claim in claims if claim in left]
        if paper := PAPER_OF_SECTION.get(title):
            yield f"{paper}: {title}", f"On {PAPERS[paper].reference}.", found
        else:
            yield title, "", found
    note = "These were stated by a user of roughcut, and not by roughcut or the papers."
    yield "Users' own claims", note, list(left.values())


def _without_folders(problem: str) -> str:
    """A page gets passed on, and should not tell how its maker's disk is laid out."""
    return re.sub(
        r"(?<![^\s(])(?:[A-Za-z]:)?[/\\](?=\S)[^:()]*[/\\](?=[^/\\:]+\.py\b)", "", problem
    )
