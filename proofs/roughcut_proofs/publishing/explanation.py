"""One result in full, as text."""

import ast
from collections.abc import Iterable, Iterator
from functools import partial
from textwrap import fill, indent
from types import FunctionType

from ..claims.catalogue import repairs_of
from ..deciding import Result
from ..tactics.declaring import DeclaredClaim
from ..tactics.reasoning import Lemma
from ..translator.source import NoSourceError, source_of
from ..verifier.cases import Case
from ..verifier.claim import Claim, Origin, Verdict
from ..verifier.sizes import OBJECTS
from ..verifier.statements import assume, defined
from .citing.phrases import plain
from .citing.rows import key_to, stated
from .drawing import draw, in_brief, printable
from .mentions import definitions_under, mentions
from .snippets import definition_of, reproduction, with_closure_named

WIDTH = 96
OF_A_PAPER = Origin.PAPER, Origin.SLIP
NOTATION = (
    "R is the reference, H the prediction and p its precision; L and U are the approximations of "
    "H, and α is |L| / |U|. A resolution is a non-empty set between L and U."
)
KEY = "Objects with one letter form a class, and # marks a set's members."
CAVEAT = "The paper was read as a text extraction, which was not compared with the typeset version."


def assumptions(result: Result) -> list[str]:
    """What the claim assumes, from the instances on which its text ran to the end."""
    if result.claim.comparison:  # Its text is roughcut's, and says nothing to a reader.
        return list(result.claim.conditions)
    cases = filter(None, [*result.witnesses.values(), result.counterexample])
    made = [str(assumption) for case in cases for assumption in case.statement.assumptions]
    # Under a loop or an `if`, only other instances may reach one.
    is_searched = result.verdict in (Verdict.BOUNDED, Verdict.REFUTED)
    every = assumptions_written(result.claim) if is_searched else result.assumed
    made += [f"{text}, wherever the text reaches it" for text in every if text not in made]
    return [with_closure_named(result.claim, text) for text in dict.fromkeys(made)]


def summary(result: Result) -> str:
    """What stands beside a verdict. Nothing checks an author's words, so the assumptions follow."""
    claim = result.claim
    if claim.cell:
        return plain(stated(claim.cell))
    if claim.comparison or result.verdict is Verdict.UNKNOWN:  # The first has no author's words.
        return claim.sentence
    assumed = "; ".join(f"`{each.replace('`', '')}`" for each in assumptions(result))
    return claim.sentence + f" Assuming {assumed}." * bool(assumed)


def assumptions_written(claim: Claim) -> Iterator[str]:
    for function in [claim.text, *definitions_under(claim)]:
        if not isinstance(function, FunctionType):
            continue
        try:
            nodes = ast.walk(source_of(function).syntax)
        except NoSourceError:  # As for code that a library compiles itself.
            continue
        calls = {node.func: node for node in nodes if isinstance(node, ast.Call)}
        for node, word in mentions(function):
            if word is not assume and word is not defined:
                continue
            if isinstance(node, ast.expr) and (call := calls.get(node)):
                quoted = ast.unparse(call.args[0] if call.args else call)
                yield quoted + " is defined" * (word is defined)
            else:  # It is called under another name.
                line = getattr(node or source_of(function).syntax, "lineno", 0)
                yield f"whatever `{function.__name__}` hands to `{word.__name__}` from line {line}"


def lemmas(result: Result) -> list[Lemma]:
    """The lemmas under a proof, each after those that it uses."""
    ordered: dict[Lemma, None] = {}

    def visit(used: Iterable[Lemma]) -> None:
        for lemma in sorted(used, key=lambda lemma: lemma.name):
            if lemma not in ordered:
                visit(lemma.uses)
                ordered[lemma] = None

    visit(result.proof.lemmas if result.proof else [])
    return list(ordered)


def uses_letters(claim: Claim) -> bool:
    """Whether the claim's sentence may use the letters of NOTATION."""
    return claim.origin is not Origin.USER and {"classes", "prediction"} <= claim.kinds.keys()


def unmet_obligation(case: Case) -> str:
    """What the code broke, where the claim ran code."""
    obligations = case.statement.run.checks
    return next((each.description for each in obligations if not each.condition), "")


def is_automatic(result: Result) -> bool:
    """Whether the automatic prover found the whole proof."""
    claim = result.claim
    return bool(result.proof) and isinstance(claim, DeclaredClaim) and claim.is_left_to_the_prover


def used(result: Result) -> list[str]:
    """The lemmas and claims that a proof names itself, without those that they rest on."""
    return sorted({lemma.name for lemma in result.proof.lemmas}) if result.proof else []


def found_from(names: list[str]) -> str:
    cited = f"the fact{'s' * (len(names) > 1)} called {', '.join(names)}"
    return f"found automatically, from {cited if names else 'the definitions alone'}"


def has_a_program(claim: Claim) -> bool:
    """Whether its text, with a counterexample filled in, runs on its own."""
    return not (claim.entry_point or claim.comparison)


def counterexample(result: Result) -> str:
    case = result.counterexample
    if case is None:
        return ""
    size = result.scope.description.capitalize()
    parts = [f"{size}. Replayed without the solver.", draw(result.claim, case)]
    if OBJECTS in case.shape.sizes:
        parts.append(KEY)
    if has_a_program(result.claim):
        parts.append("Reproduce:\n" + indent(reproduction(result.claim, case), "  "))
    if fault := unmet_obligation(case):
        parts.append(f"This does not hold: {fault}")
    return "\n\n".join(parts)


def explanation(result: Result) -> str:
    claim = result.claim
    words = summary(result) if claim.cell else claim.sentence  # Its assumptions have a list.
    lemma_lines = [f"{lemma.name}: {lemma.sentence}" for lemma in lemmas(result)]
    witness_lines = [f"{name}: {in_brief(case)}" for name, case in result.witnesses.items()]
    parts = [
        f"{result.verdict.upper()}  {claim.id}  ({result.scope.description})",
        fill("The false claim: " * bool(result.counterexample) + words, WIDTH),
        *(fill(paragraph, WIDTH) for paragraph in claim.remark.split("\n\n")),
        "\n".join(_field(name, text) for name, text in _facts(result) if text),
        _listed("For all", _parameters(result)),
        _listed("Assuming", assumptions(result)),
        counterexample(result),
        _listed("Witnesses that the assumptions can be met", witness_lines),
        _listed("Lemmas used, in summaries that may leave out assumptions", lemma_lines),
        "" if claim.comparison else "As decided:\n" + indent(definition_of(claim), "  "),
    ]
    return printable("\n\n".join(filter(None, parts)))


def _parameters(result: Result) -> list[str]:
    if result.verdict is Verdict.UNKNOWN:  # The parameters may be what is wrong.
        return []
    return [f"{name}: {kind.description}" for name, kind in result.claim.kinds.items()]


def _facts(result: Result) -> list[tuple[str, str]]:
    claim = result.claim
    agreed = f"{result.cases_enumerated:,} small cases agree, on plain values"
    holds = result.verdict in (Verdict.PROVED, Verdict.BOUNDED)
    return [
        ("Origin", f"{claim.origin}: {claim.origin.meaning}"),
        ("Source", claim.source),
        ("Note", "true by definition" * (claim.by_definition and holds)),
        ("Repairs", ", ".join(claim.repairs)),
        ("Repair", _ids(repairs_of(claim)) or claim.remedy),
        ("Caveat", CAVEAT * (bool(result.counterexample) and claim.origin in OF_A_PAPER)),
        ("Notation", NOTATION * (result.verdict is not Verdict.UNKNOWN and uses_letters(claim))),
        ("Notation", plain(key_to(claim.cell)) if claim.cell else ""),
        ("Proof", found_from(used(result)) * is_automatic(result)),
        ("Obstacle", claim.obstacle),
        ("Checked", agreed * holds),
        ("Read", claim.entry_point.file if claim.entry_point else ""),
        ("Tested", result.tested),
        ("Expected", claim.expected * (not result.is_expected)),
        ("Problem", result.problem),
    ]


def _ids(claims: list[Claim]) -> str:
    return ", ".join(claim.id for claim in claims)


def _field(name: str, text: str) -> str:
    margin = " " * 10
    first, *rest = text.split("\n")
    wrap = partial(fill, width=WIDTH, break_on_hyphens=False, break_long_words=False)
    lines = [wrap(first, initial_indent=f"{name:<10}", subsequent_indent=margin)]
    lines += [wrap(line, initial_indent=margin, subsequent_indent=margin + "    ") for line in rest]
    return "\n".join(lines)


def _listed(heading: str, entries: list[str]) -> str:
    lines = (fill(entry, WIDTH, initial_indent="  ", subsequent_indent="    ") for entry in entries)
    return "\n".join([f"{heading}:", *lines]) if entries else ""
