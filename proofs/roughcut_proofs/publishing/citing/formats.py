"""Citations as text, as LaTeX, as BibTeX and as single sentences."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.metadata import version
from textwrap import fill, indent

from roughcut.output.latex_text import escaped

from ...deciding import Result
from ...verifier.claim import Verdict
from ..explanation import WIDTH
from .citations import SEARCHED, Citation, citation
from .mathematics import Statement, clauses, defining, explained, sentences
from .notation import Math, Phrase, joined, listed
from .papers import Paper
from .phrases import as_clause, latex, latex_line, plain, typed


@dataclass(frozen=True)
class Heading:
    name: str
    environment: str


HEADINGS = {
    Verdict.PROVED: Heading("Theorem", "theorem"),
    Verdict.BOUNDED: Heading("Bounded check", "roughcutcheck"),
    Verdict.REFUTED: Heading("Counterexample", "roughcutcounterexample"),
}
"""Only a proof is called a theorem."""
IN_THE_SOURCE = "the source of the claim returns true wherever its assumptions hold"
DISPLAY = (
    r"\providecommand{\roughcutdisplay}[1]{{\par\addvspace{5pt}\small\upshape\raggedright"
    r"\leftskip=2em\parindent=-1em\lineskip=3pt\lineskiplimit=3pt\relpenalty=200"
    r"\binoppenalty=300\leavevmode#1\par\addvspace{5pt}}\noindent\ignorespaces}"
)
"""Unlike an equation, it breaks its own lines, and so fits a column of any width."""


def _stated(cited: Citation) -> list[Phrase]:
    """What stands in the environment. Quoted alone, it still claims no more than was shown."""
    inference = {
        Verdict.PROVED: "Then",
        Verdict.BOUNDED: f"Then, as far as was checked ({cited.scope}),",
        Verdict.REFUTED: "It does not follow that",
    }[cited.verdict]
    failure: list[Phrase] = [("This fails for ", *cited.instance, ".")] if cited.instance else []
    return [*sentences(cited.statement, inference, cited.proviso), *failure]


def _finding(cited: Citation) -> str:
    tool = f"with roughcut {version('roughcut')}"
    scope = cited.scope + "," * ("," in cited.scope or ";" in cited.scope)
    span = scope if scope.startswith(("up to", SEARCHED)) else f"for {scope}"
    return {
        Verdict.PROVED: f"Machine-checked for {scope} {tool}",
        Verdict.BOUNDED: f"Checked {span} {tool}, but not proved",
        Verdict.REFUTED: f"Refuted {tool} by a counterexample ({cited.scope}), replayed without "
        "the solver",
    }[cited.verdict]


def _label(cited: Citation) -> str:
    return f"claim `{cited.id}`, digest `{cited.digest}`"


def _by_id(cited: Citation) -> Phrase:
    return (f"`{cited.id}` (digest `{cited.digest}`)",)


def _provenance(
    citations: Sequence[Citation], called: Callable[[Citation], Phrase] = _by_id
) -> list[Phrase]:
    """One note for all the results, with a sentence for each way in which some were decided."""
    alike: dict[str, list[Citation]] = {}
    for cited in citations:
        alike.setdefault(_finding(cited), []).append(cited)
    named = {piece for cited in citations for piece in cited.title}
    used = [
        (p,)
        for p in dict.fromkeys(p for c in citations for p in c.statement.papers)
        if p not in named
    ]
    notes: list[Phrase] = [("Definitions from ", *listed(used), " are used.")] * bool(used)
    for finding, group in alike.items():
        if citations[1:]:
            each = map(called, group)
            notes.append((f"{finding}: ", *listed(each), "."))
        else:
            notes.append((f"{finding} ({_label(group[0])}).",))
        if group[0].verdict is Verdict.BOUNDED and SEARCHED not in finding:
            notes.append(("Nothing is shown beyond that scope.",))
    if own := [cited for cited in citations if cited.is_users]:
        whose = listed((f"`{cited.id}`",) for cited in own) if len(own) < len(citations) else ()
        subject = ("The claims" if own[1:] else "The claim", " " * bool(whose), *whose)
        notes.append((*subject, f" {'are' if own[1:] else 'is'} not among roughcut's own."))
    return notes


def _notes(cited: Citation) -> list[Phrase]:
    """What follows the statement, and is about it alone."""
    return [note for note in [explained(cited.statement), *cited.caveats] if note]


def _shared(citations: Sequence[Citation]) -> tuple[Statement | None, list[Citation]]:
    """The definitions of several results, to be given once, unless a name has two meanings."""
    statements = [cited.statement for cited in citations]
    definitions = {name: lines for each in statements for name, lines in each.definitions.items()}
    is_consistent = all(definitions[n] == d for s in statements for n, d in s.definitions.items())
    uses = [name for each in statements for name in each.definitions]
    if len(uses) == len(definitions) or not is_consistent:
        return None, list(citations)
    glosses = list(dict.fromkeys(g for each in statements for g in each.glosses_of_definitions))
    bare = (
        replace(each, definitions={}, glosses=[g for g in each.glosses if g not in glosses])
        for each in statements
    )
    rest = [replace(cited, statement=each) for cited, each in zip(citations, bare, strict=True)]
    return Statement([], [], (), definitions=definitions, glosses=glosses), rest


def _in_words(cited: Citation) -> Phrase:
    opening = {
        Verdict.PROVED: "The statement",
        Verdict.BOUNDED: "Within the scope checked",
        Verdict.REFUTED: "The false statement",
    }[cited.verdict]
    words = f"{opening}, in its author's unchecked words: {cited.in_words}"
    return (words,) * bool(cited.in_words)


def _sentence(cited: Citation) -> Phrase:
    statement = cited.statement
    premises = joined(
        [*clauses(statement, (" is ", " are ")), *statement.assumptions], ", ", ", and "
    )
    inference = {
        Verdict.PROVED: "then ",
        Verdict.BOUNDED: "then, as far as was checked, ",
        Verdict.REFUTED: "it does not follow that ",
    }[cited.verdict]
    opening = ("If ", *premises, ", ", inference) if premises else (inference.capitalize(),)
    defined = (joined(lines, ", ") for lines in statement.definitions.values())
    where = joined([*defined, *statement.abbreviations, *statement.glosses], "; ", "; and ")
    asides = [cited.title, *_provenance([cited]), *cited.caveats]
    conclusion = (IN_THE_SOURCE,) if statement.code else statement.conclusion
    return (
        *(*opening, *conclusion, cited.proviso),
        *((", as is shown by ", *cited.instance) if cited.instance else ()),
        *((", where ", *where) if where else ()),
        *(" (", *joined((as_clause(each) for each in asides if each), "; "), ")."),
    )


def _indented(lines: Iterable[Phrase]) -> str:
    def filled(line: Phrase) -> str:
        margin = "    " if any(getattr(each, "is_displayed", False) for each in line) else "  "
        is_code = getattr(line[0], "is_code", False)
        wrapped = partial(fill, width=WIDTH, initial_indent=margin, subsequent_indent=margin + "  ")
        return margin + plain(line) if is_code else wrapped(plain(line))

    return "\n".join(map(filled, lines))


def _paragraph(notes: Iterable[Phrase]) -> str:
    return fill(" ".join(map(plain, notes)), WIDTH, break_on_hyphens=False)


def as_text(citations: Sequence[Citation]) -> str:
    shared, citations = _shared(citations)
    blocks = (
        [_indented(defining(shared.definitions.values())), _paragraph([explained(shared)])]
        if shared
        else []
    )
    closing = _provenance(citations)
    for cited in citations:
        opening = (f"{HEADINGS[cited.verdict].name} ({cited.id}).",)
        notes = [*[(*cited.title, ".")] * bool(cited.title), *_notes(cited)]
        blocks += [_paragraph([opening, _in_words(cited)]), _indented(_stated(cited))]
        if citations[1:]:
            blocks.append(_paragraph(notes))
        else:
            closing = notes + closing
    references = (_paragraph([(f"Reference: {each.reference}.",)]) for each in _papers(citations))
    end = [_paragraph(closing), *references, *(cited.signature for cited in citations)]
    return "\n\n".join(filter(None, [*blocks, "\n".join(end)]))


def _sloppy(lines: Iterable[str]) -> str:
    return "\n".join([r"\begin{sloppypar}\noindent", *filter(None, lines), r"\end{sloppypar}"])


def _environment(cited: Citation, closing: list[Phrase]) -> str:
    """The title is not the optional argument, which LaTeX sets in a box that cannot break."""
    environment = HEADINGS[cited.verdict].environment
    # Nothing has checked an author's words, so they stay out of print.
    remark = fill(latex(_in_words(cited)), WIDTH, initial_indent="% ", subsequent_indent="% ")
    notes = [*_notes(cited), *closing]
    lines = [
        f"% {cited.signature}",
        remark,
        rf"\begin{{{environment}}}\label{{roughcut:{cited.id}}}\sloppy",
        rf"\textup{{({latex(cited.title)})}}" * bool(cited.title),
        *map(latex_line, _stated(cited)),
        rf"\end{{{environment}}}",
        _sloppy(map(latex, notes)) * bool(notes),
    ]
    return "\n".join(filter(None, lines))


def _papers(citations: Iterable[Citation]) -> list[Paper]:
    return list(dict.fromkeys(paper for cited in citations for paper in cited.papers))


def _with_packages(citations: Sequence[Citation], declarations: list[str], body: list[str]) -> str:
    papers = _papers(citations)
    head = [r"% Needs \usepackage{amsmath,amssymb}.", *declarations]
    head += [r"\providecommand{\citet}{\cite}"] * bool(papers)
    entries = "\n".join(["For the .bib file:", *(paper.bibtex for paper in papers)])
    return "\n\n".join(["\n".join(head), *body, *[indent(entries, "% ")] * bool(papers)])


def _by_number(cited: Citation) -> Phrase:
    reference = rf"{HEADINGS[cited.verdict].name}~\ref{{roughcut:{cited.id}}}"
    return Math("", reference, "", 0, is_code=True), f" ({_label(cited)})"


def as_latex(citations: Sequence[Citation]) -> str:
    declarations = [
        rf"\ifcsname {h.environment}\endcsname\else\newtheorem{{{h.environment}}}{{{h.name}}}\fi"
        for h in dict.fromkeys(HEADINGS[cited.verdict] for cited in citations)
    ]
    shared, citations = _shared(citations)
    closing = _provenance(citations, _by_number)
    body = [_environment(cited, closing * (not citations[1:])) for cited in citations]
    if shared:
        lines = [*defining(shared.definitions.values()), explained(shared)]
        body.insert(0, _sloppy(map(latex_line, lines)))
    if citations[1:]:
        body.append("\\smallskip\n" + _sloppy([r"\footnotesize\raggedright", *map(latex, closing)]))
    declarations += [DISPLAY] * any(r"\roughcutdisplay" in each for each in body)
    return _with_packages(citations, declarations, body)


def as_latex_sentences(citations: Sequence[Citation]) -> str:
    sentences = (f"% {each.signature}\n{latex(_sentence(each))}" for each in citations)
    body = [f"\\begin{{sloppypar}}\n{each}\n\\end{{sloppypar}}" for each in sentences]
    return _with_packages(citations, [], body)


def _entry(cited: Citation) -> str:
    def by_name(paper: Paper) -> str:
        return escaped(paper.reference)

    title = (f"{HEADINGS[cited.verdict].name} `{cited.id}`",)
    opening: list[Phrase] = [(*cited.title, ".")] if cited.title else []
    note = joined([*opening, *_stated(cited), *_notes(cited), *_provenance([cited])], " ")
    fields = {
        # With no year, a style can tell entries apart only by their authors.
        "author": f"{{roughcut, claim {cited.id}}}",
        "title": f"{{{latex(title)}}}",  # The pair of braces keeps its case.
        "howpublished": f"roughcut {escaped(version('roughcut'))}",
        "note": latex(note, by_name),
        "signature": cited.signature,
    }
    lines = (f"  {name} = {{{_balanced(text)}}}," for name, text in fields.items())
    return "\n".join([f"@misc{{roughcut:{cited.id},", *lines, "}"])


def _balanced(latex: str) -> str:
    """BibTeX counts even an escaped brace."""
    return latex.replace(r"\{", r"\ensuremath{\lbrace}").replace(r"\}", r"\ensuremath{\rbrace}")


def as_bibtex(citations: Sequence[Citation]) -> str:
    return "\n\n".join([*map(_entry, citations), *(paper.bibtex for paper in _papers(citations))])


def as_table(citations: Sequence[Citation]) -> str:
    """An index to the citations themselves, which hold the statements and their caveats."""

    def line(*cells: str) -> str:
        return " & ".join(rf"\raggedright {cell}" for cell in cells) + r" \tabularnewline"

    widths = "".join(rf"p{{{share}\linewidth}}" for share in (0.28, 0.1, 0.25, 0.22))
    rows = (line(typed(c.id), c.verdict, latex((c.scope,)), typed(c.digest)) for c in citations)
    versions = escaped(f"roughcut {version('roughcut')} with Z3 {version('z3-solver')}")
    return "\n".join(
        [
            r"% For an appendix in one-column layout. Needs \usepackage{longtable}.",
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


FORMATS: dict[str, Callable[[Sequence[Citation]], str]] = {
    "text": as_text,
    "latex": as_latex,
    "bibtex": as_bibtex,
    "sentence": lambda citations: "\n\n".join(plain(_sentence(each)) for each in citations),
    "latex-sentence": as_latex_sentences,
    "latex-table": as_table,
}


def citations(results: Sequence[Result], format: str) -> str:
    return FORMATS[format]([citation(result) for result in results])
