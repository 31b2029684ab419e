"""What the page says about one result."""

import re
from dataclasses import dataclass

from markupsafe import Markup

from ...claims.catalogue import repairs_of
from ...deciding import Result
from ...tactics.reasoning import Lemma
from ...verifier.claim import Claim, Verdict
from ...verifier.sizes import OBJECTS
from ..citing import formats
from ..citing.citations import CITABLE, citation, signature
from ..citing.mathematics import statement_of
from ..drawing import draw, in_brief
from ..explanation import KEY, lemmas, unmet_obligation, uses_letters
from ..snippets import reproduction
from .definitions import Definitions
from .highlighting import highlighted
from .typesetting import statement

FORMATS = {"text": "text", "latex": "LaTeX", "bibtex": "BibTeX"}


@dataclass(frozen=True)
class Counterexample:
    drawing: str
    key: str
    program: Markup | None
    fault: str  # The obligation that the code broke, where the claim ran code.


@dataclass(frozen=True)
class Entry:
    result: Result
    claim: Claim
    scope: str
    problem: str
    statement: list[Markup]  # Empty where the claim can only be quoted as code.
    uses_notation: bool
    code: Markup
    definitions: list[tuple[str, str]]  # Names with their anchors.
    counterexample: Counterexample | None
    witnesses: dict[str, str]
    lemmas: list[Lemma]
    repaired_by: list[str]
    signature: str
    citations: dict[str, str]


def entry_for(result: Result, definitions: Definitions) -> Entry:
    claim, is_citable = result.claim, result.verdict in CITABLE
    # Behind `unknown`, the parameters or the text itself may be what is wrong.
    is_readable = result.verdict is not Verdict.UNKNOWN
    formula = statement_of(claim) if is_readable else None
    is_trivial = claim.by_definition and result.verdict is Verdict.PROVED
    cited = [citation(result)] if is_citable else []
    return Entry(
        result=result,
        claim=claim,
        scope=result.scope.description + "; true by definition" * is_trivial,
        problem=_without_folders(result.problem),
        statement=statement(formula) if formula else [],
        uses_notation=is_readable and uses_letters(claim),
        code=definitions.code_of(claim),
        definitions=definitions.links_under(claim),
        counterexample=_counterexample(result),
        witnesses={str(name): in_brief(case) for name, case in result.witnesses.items()},
        lemmas=lemmas(result),
        repaired_by=[repair.id for repair in repairs_of(claim)],
        signature=signature(result) if is_citable else "",
        citations={name: formats.FORMATS[key](cited) for key, name in FORMATS.items() if cited},
    )


def _counterexample(result: Result) -> Counterexample | None:
    case = result.counterexample
    if case is None:
        return None
    return Counterexample(
        drawing=draw(result.claim, case),
        key=KEY * (OBJECTS in case.shape.sizes),
        program=None
        if result.claim.entry_point
        else highlighted(reproduction(result.claim, case), {}),
        fault=unmet_obligation(case),
    )


def _without_folders(problem: str) -> str:
    """A page gets passed on, and should not tell how its maker's disk is laid out."""
    return re.sub(
        r"(?<![^\s(])(?:[A-Za-z]:)?[/\\](?=\S)[^:()]*[/\\](?=[^/\\:]+\.py\b)", "", problem
    )
