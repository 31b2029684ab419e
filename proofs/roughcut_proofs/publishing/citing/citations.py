"""A result as a paragraph of text, as LaTeX, and as a BibTeX entry."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from textwrap import fill, indent

from roughcut.output.latex_text import escaped

from ...claims.sources import GUILLUY, PAROUBEK
from ...verifier.claim import Origin, Verdict
from ...verifier.deciding import Result
from ..drawing import printable, with_unit, written
from ..explanation import CAVEAT, NOTATION, WIDTH, assumptions
from ..snippets import definition_of
from .digests import digest
from .mathematics import Formula, formula_of
from .notation import Math, variable

CITABLE = Verdict.PROVED, Verdict.BOUNDED, Verdict.REFUTED
PAPERS = {
    GUILLUY: 'Guilluy, Méhats and Chouli, "Enhancing Transfer Learning Across Annotation Schemes '
    'with MINERR: A Novel Metric"',
    PAROUBEK: 'Paroubek and Tannier, "A Rough Set Formalization of Quantitative Evaluation with '
    'Ambiguity", LREC 2012, pages 2311-2317',
}


@dataclass(frozen=True)
class Heading:
    """Only a proof is called a theorem."""

    name: str
    environment: str
    lead: str
    inference: str  # What stands between the assumptions and the conclusion.


HEADINGS = {
    Verdict.PROVED: Heading("Theorem", "roughcuttheorem", "", "Then"),
    Verdict.BOUNDED: Heading(
        "Bounded check", "roughcutcheck", "Within the scope below: ", "Then, within that scope,"
    ),
    Verdict.REFUTED: Heading(
        "Counterexample",
        "roughcutcounterexample",
        "This statement is false: ",
        "It does not follow that",
    ),
}


def signature(result: Result) -> str:
    return (
        f"claim:{result.claim.id}|roughcut:{version('roughcut')}"
        f"|digest:{digest(result.claim)}|z3:{version('z3-solver')}"
    )


def finding(result: Result) -> str:
    """The verdict with its scope, in words that claim no more."""
    case, scope = result.counterexample, result.scope.description
    if case is not None:
        inputs = "; ".join(f"{name} {written(value)}" for name, value in case.values.items())
        values = ", ".join(
            f"{each.name} is {with_unit(each).strip()}" for each in case.statement.shown
        )
        return f"Refuted ({scope}), and replayed: {inputs}{f'. There, {values}' * bool(values)}."
    if result.verdict is Verdict.PROVED:
        return f"Proved for {scope}{'; true by definition' * result.claim.by_definition}."
    return f"Checked {scope}. It is not proved, and nothing is shown beyond that scope."


def provenance(result: Result) -> str:
    claim = result.claim
    source = claim.source
    for short, full in PAPERS.items():
        source = source.replace(short, full)
    parts = [f"Source: {source}." * bool(source), f"Origin: {claim.origin.meaning}."]
    is_erratum = result.counterexample and claim.origin in (Origin.PAPER, Origin.SLIP)
    return " ".join(filter(None, [*parts, CAVEAT if is_erratum else ""]))


def remark(result: Result) -> str:
    claim = result.claim
    has_letters = (
        claim.origin is not Origin.USER and {"classes", "prediction"} <= claim.kinds.keys()
    )
    return " ".join(f"{claim.remark} {NOTATION * has_letters}".split())


def _assuming(result: Result) -> str:
    """The assumptions that the run recorded, where there is no formula to state them."""
    recorded = assumptions(result)
    return f"Assuming {'; '.join(recorded)}." if recorded else ""


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def stated(
    formula: Formula,
    math: Callable[[Math], str],
    text: Callable[[str], str],
    inference: str = "The claim is that",
) -> list[str]:
    """The statement as sentences. The two functions write mathematics and words."""
    alike: dict[str, list[str]] = {}
    for name, meaning in formula.parameters:
        alike.setdefault(meaning, []).append(math(name))
    ranges = "; ".join(
        f"{_listed(names)}, {'each ' * (len(names) > 1)}{text(meaning)}"
        for meaning, names in alike.items()
    )
    length = f" The sentence has {math(variable('N'))} tokens." * formula.has_length
    lines = [f"Take any {ranges}.{length}"] * bool(ranges)
    if formula.definitions:
        lines.append(f"Let {'; '.join(map(math, formula.definitions))}.")
    if formula.in_code:
        lines.append(text(f"Defined in the claim's source: {', '.join(formula.in_code)}."))
    if formula.assumptions:
        lines.append(f"Assume {'; '.join(map(math, formula.assumptions))}.")
    return [*lines, f"{inference} {math(formula.conclusion)}."]


def as_text(result: Result) -> str:
    claim, heading, formula = result.claim, HEADINGS[result.verdict], formula_of(result.claim)
    if formula:
        lines = stated(formula, lambda piece: piece.text, str, heading.inference)
        statement = "\n".join(
            fill(line, WIDTH, initial_indent="  ", subsequent_indent="    ") for line in lines
        )
    else:
        statement = indent(f"{definition_of(claim)}\n{_assuming(result)}".rstrip(), "  ")
    opening = fill(f"{heading.name} ({claim.id}). {heading.lead}{claim.sentence}", WIDTH)
    closing = (fill(each, WIDTH) for each in (finding(result), remark(result), provenance(result)))
    return printable(
        "\n\n".join([opening, statement, "\n".join([*filter(None, closing), signature(result)])])
    )


def as_latex(results: Sequence[Result]) -> str:
    declarations = (
        rf"\ifcsname {h.environment}\endcsname\else\newtheorem{{{h.environment}}}{{{h.name}}}\fi"
        for h in HEADINGS.values()
    )
    preamble = "\n".join([r"% Needs \usepackage{amsmath,amssymb,longtable}.", *declarations])
    return "\n\n".join([preamble, *map(_environment, results), _table(results)])


def _prose(text: str) -> str:
    """Escaped, with what stands between backticks in typewriter type."""
    pieces = text.replace("<=", "≤").split("`")
    if len(pieces) % 2 == 0:
        return escaped(text)
    return "".join(_typed(piece) if n % 2 else escaped(piece) for n, piece in enumerate(pieces))


def _typed(text: str) -> str:
    return (
        r"\texttt{"
        + escaped(text)
        .replace(r"\textbar{}", r"\textbar\allowbreak{}")
        .replace("-", r"-\allowbreak{}")
        + "}"
    )


def _environment(result: Result) -> str:
    claim, heading, formula = result.claim, HEADINGS[result.verdict], formula_of(result.claim)
    if formula:
        statement = stated(formula, lambda piece: f"${piece.latex}$", _prose, heading.inference)
    else:
        lines = definition_of(claim).splitlines()
        code = (
            rf"\hspace*{{{(len(line) - len(line.lstrip())) / 2}em}}{_typed(line.strip())}"
            for line in lines
        )
        statement = [r"{\small " + "\\\\\n".join(code) + "}", _prose(_assuming(result))]
    notes = filter(None, [finding(result), remark(result), provenance(result)])
    return "\n".join(
        [
            rf"\begin{{{heading.environment}}}[{_typed(claim.id)}]\label{{roughcut:{claim.id}}}",
            rf"\raggedright {_prose(heading.lead + claim.sentence)}",
            r"\par\smallskip\upshape",
            "\n\\par ".join(statement),
            rf"\par\smallskip\small {' '.join(map(_prose, notes))}",
            rf"\par {_typed(signature(result))}",
            rf"\end{{{heading.environment}}}",
        ]
    )


def _table(results: Sequence[Result]) -> str:
    def line(*cells: str) -> str:
        return " & ".join(rf"\raggedright {cell}" for cell in cells) + r" \tabularnewline"

    widths = "".join(rf"p{{{share}\linewidth}}" for share in (0.29, 0.09, 0.26, 0.21))
    rows = (
        line(_typed(r.claim.id), r.verdict, _prose(r.scope.description), _typed(digest(r.claim)))
        for r in results
    )
    versions = escaped(f"roughcut {version('roughcut')} with Z3 {version('z3-solver')}")
    return "\n".join(
        [
            "% For an appendix, in one-column layout.",
            rf"{{\footnotesize\begin{{longtable}}{{{widths}}}",
            rf"\caption{{Claims decided by {versions}.}}\\",
            r"\hline",
            line("Claim", "Verdict", "Scope", "Digest"),
            r"\hline\endhead",
            *rows,
            r"\hline",
            r"\end{longtable}}",
        ]
    )


def as_bibtex(result: Result) -> str:
    claim, heading = result.claim, HEADINGS[result.verdict]
    note = " ".join(filter(None, [_assuming(result), finding(result), provenance(result)]))
    fields = {
        "key": "roughcut",
        "title": _prose(f"{heading.name} `{claim.id}`. {heading.lead}{claim.sentence}"),
        "howpublished": f"roughcut {escaped(version('roughcut'))}",
        "note": f"{_prose(note)} {_typed(signature(result))}",
    }
    # BibTeX counts even an escaped brace, and would change the case of a title without the pair.
    safe = {
        k: t.replace(r"\{", r"\textbraceleft{}").replace(r"\}", r"\textbraceright{}")
        for k, t in fields.items()
    }
    safe["title"] = f"{{{safe['title']}}}"
    lines = (f"  {name} = {{{text}}}," for name, text in safe.items())
    return "\n".join([f"@misc{{roughcut:{claim.id},", *lines, "}"])


def citations(results: Sequence[Result], format: str) -> str:
    if format == "latex":
        return as_latex(results)
    return "\n\n\n".join(map({"text": as_text, "bibtex": as_bibtex}[format], results))
