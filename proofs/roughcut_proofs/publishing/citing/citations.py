"""What a citation of one result says. It is plain data, which `formats` sets in type.

It is pasted into someone else's paper, so it never says "we", and claims only what was shown.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib.metadata import version

from ...claims.catalogue import claims
from ...deciding import ANY_VALUES, Result
from ...translator.machine import TOKENS_FIT
from ...verifier.claim import Claim, Origin, Verdict
from ...verifier.inputs import Tags, limits
from ..explanation import CAVEAT, OF_A_PAPER, uses_letters
from . import mathematics
from .agreement import routes_to_assumptions
from .comparisons import assumed
from .counterexamples import breaks, instance
from .digests import digest
from .editions import code_fingerprint
from .mathematics import Statement, formulas_of, worded
from .notation import Phrase, listed
from .papers import Paper, located
from .phrases import quoted, with_formulas

WITHOUT_AN_ERROR = ", wherever the source of the claim raises no error"
"""A formula can have a value, and be false, where its code raises an error: −1 ∈ X, for one."""
SEARCHED = "by a solver's search of all values, which found no counterexample"
"""A bounded check of a claim on numbers alone lacks no size, but only a proof."""


@dataclass(frozen=True)
class Citation:
    id: str
    verdict: Verdict
    scope: str
    digest: str
    signature: str
    title: Phrase  # How it stands to a paper, such as "Corrects Lemma 1 of ...".
    statement: Statement
    proviso: str  # What limits a proof, if anything does.
    instance: Phrase  # The counterexample.
    in_words: str  # Its author's, which may say more than the statement, or something else.
    is_users: bool
    caveats: list[Phrase]  # Every format prints them all.

    @property
    def papers(self) -> list[Paper]:
        pieces = (
            piece for each in [self.title, *self.caveats, self.statement.papers] for piece in each
        )
        return list(dict.fromkeys(piece for piece in pieces if isinstance(piece, Paper)))


def is_citable(result: Result) -> bool:
    """A crash or a time limit refutes a function, but gives no counterexample to replay."""
    return result.verdict in (Verdict.PROVED, Verdict.BOUNDED) or bool(result.counterexample)


def _signature(result: Result) -> str:
    return (
        f"claim:{result.claim.id}|roughcut:{version('roughcut')}"
        f"|digest:{digest(result.claim)}|z3:{version('z3-solver')}|code:{code_fingerprint()}"
    )


def citation(result: Result) -> Citation:
    claim, case = result.claim, result.counterexample
    if not is_citable(result):
        raise ValueError(f"{claim.id} is {result.verdict}, which shows nothing to cite")
    known = [(each.values, each.shape) for each in filter(None, [case, *result.witnesses.values()])]
    formulas = formulas_of(claim, known, is_false=bool(case))
    if formulas and case and not breaks(case, formulas):  # It may hang on the rounding of floats.
        formulas = None
    if not case and routes_to_assumptions(claim) is None:  # Then a formula could lack one.
        formulas = None
    statement = worded(formulas) if formulas else mathematics.quoted(claim)
    replaced = [] if case else [claims()[id] for id in claim.repairs if id in claims()]
    title = _title(result, replaced)
    # A sentence in the catalogue's own letters would only say the formula again.
    is_worded = claim.text.__doc__ and not (uses_letters(claim) or claim.comparison or claim.cell)
    is_users = claim.origin is Origin.USER
    words = f"{claim.sentence} {claim.remark}" if is_users else claim.sentence
    return Citation(
        id=claim.id,
        verdict=result.verdict,
        scope=result.scope.description.replace(ANY_VALUES, SEARCHED),
        digest=digest(claim),
        signature=_signature(result),
        title=title,
        statement=statement,
        proviso=_proviso(result, is_quoted=not formulas),
        instance=instance(claim, case, formulas) if case else (),
        in_words=_as_a_sentence(words) if is_worded else "",
        is_users=is_users,
        caveats=list(dict.fromkeys(_caveats(result, replaced))),
    )


def _proviso(result: Result, *, is_quoted: bool) -> str:
    """What limits a result stands in its statement. A bounded check has all of its scope there."""
    claim, scope = result.claim, result.scope
    tags = [kind.description for kind in claim.kinds.values() if isinstance(kind, Tags)]
    stated = [] if is_quoted else [*assumed(claim), *limits(claim.kinds)]
    said = [*tags, "lists of equal length", *stated]
    caveats = (
        f", for inputs {each}" if each == TOKENS_FIT else f", {each}" for each in scope.caveats
    )
    conditions = "; ".join(each for each in scope.conditions if each not in said)
    rest = "".join(caveats) + f" (inputs: {conditions})" * bool(conditions)
    return WITHOUT_AN_ERROR * scope.wherever_defined + rest * (result.verdict != Verdict.BOUNDED)


def _as_a_sentence(text: str) -> str:
    return " ".join(text.split()) + "." * (not text.strip().endswith((".", "?", "!")))


def _prose(claim: Claim, text: str) -> Phrase:
    """A user's text stays text."""
    text = _as_a_sentence(text)
    return (text,) if claim.origin is Origin.USER else with_formulas(text)


def _places(sources: Sequence[str]) -> Phrase:
    by_paper: dict[Paper, list[Phrase]] = {}
    for paper, place in map(located, dict.fromkeys(sources)):
        if paper:
            by_paper.setdefault(paper, []).append((place + "," * ("," in place),))
    return listed((*listed(places), " of ", paper) for paper, places in by_paper.items())


def _title(result: Result, replaced: list[Claim]) -> Phrase:
    claim = result.claim
    if corrected := _places([each.source for each in replaced if each.origin in OF_A_PAPER]):
        return ("Corrects ", *corrected)
    place = _places([claim.source])
    is_theirs = claim.origin in OF_A_PAPER
    opening = ("Against " if result.counterexample else "After ") if is_theirs else "On "
    return (opening, *place) if place else ()


def _caveats(result: Result, replaced: list[Claim]) -> list[Phrase]:
    claim, (paper, place) = result.claim, located(result.claim.source)
    caveats: list[Phrase] = []
    if claim.by_definition and result.verdict is Verdict.PROVED:
        caveats.append(("It is true by definition.",))
    if claim.remark and claim.origin is not Origin.USER:
        caveats.append(("An unchecked remark: ", *_prose(claim, claim.remark)))
    for each in replaced:
        wording = (".",) if uses_letters(each) else (", ", *quoted(_prose(each, each.sentence)))
        caveats.append((f"It replaces claim `{each.id}`", *wording))
        if each.remark:
            caveats.append(("On the claim replaced: ", *_prose(each, each.remark)))
    if not result.counterexample:
        caveats += [(f"It replaces claim `{id}`.",) for id in claim.repairs if id not in claims()]
    if claim.origin is Origin.PAPER:
        caveats.append(("The attribution to the authors rests on a reading of their text.",))
    elif claim.origin is Origin.SLIP:
        caveats.append(("This is a slip of wording, whose intent is plain.",))
    elif paper and not replaced and claim.origin is Origin.OURS:
        caveats.append(("The statement is not a claim of that paper.",))
    if any(each.origin in OF_A_PAPER for each in [claim, *replaced]):
        caveats.append((CAVEAT,))
    if place and not paper and not place.startswith("roughcut."):
        caveats.append(("Source: ", *_prose(claim, place)))
    return caveats
