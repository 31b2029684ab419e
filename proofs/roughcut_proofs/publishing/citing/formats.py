"""Citations as text, as LaTeX, as BibTeX and as single sentences."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from textwrap import fill, indent

from roughcut.output.latex_text import escaped

from ...verifier.claim import Verdict
from ...verifier.deciding import Result
from ..explanation import WIDTH
from .citations import Citation, citation
from .mathematics import clauses, explained, sentences
from .notation import Phrase, joined
from .papers import Paper
from .phrases import as_clause, latex, plain, quoted, typed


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
    tool, scope = f"with roughcut {version('roughcut')}", cited.scope + "," * ("," in cited.scope)
    span = scope if scope.startswith("up to") else f"for {scope}"
    return {
        Verdict.PROVED: f"Machine-checked for {scope} {tool}",
        Verdict.BOUNDED: f"Checked {span} {tool}, but not proved",
        Verdict.REFUTED: f"Refuted {tool} by a counterexample ({cited.scope}), replayed without "
        "the solver",
    }[cited.verdict]


def _label(cited: Citation) -> str:
    return f"claim `{cited.id}`, digest `{cited.digest}`"


def _notes(cited: Citation, *, in_words: bool) -> list[Phrase]:
    """What follows the statement."""
    beyond = " Nothing is shown beyond that scope." * (cited.verdict is Verdict.BOUNDED)
    notes = [
        explained(cited.statement),
        _in_words(cited, "In words: ") if in_words else (),
        *cited.caveats,
        (f"{_finding(cited)} ({_label(cited)}).{beyond}",),
    ]
    return [note for note in notes if note]


def _in_words(cited: Citation, opening: str = "") -> Phrase:
    if not cited.in_words:
        return ()
    whose = ", in its author's unchecked words" * cited.is_users
    if cited.verdict is Verdict.REFUTED:
        false = f"The false statement{whose}" if whose else "This statement is false"
        return (f"{false}: ", *quoted(cited.in_words))
    if cited.verdict is Verdict.BOUNDED:
        return (f"Within the scope checked{whose}: ", *cited.in_words)
    return (f"The statement{whose}: " if whose else opening, *cited.in_words)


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
    where = joined([*statement.definitions, *statement.glosses], "; ", "; and ")
    asides = [cited.title, (f"{_finding(cited)}, {_label(cited)}",), *cited.caveats]
    return (
        *(*opening, *statement.conclusion, cited.proviso),
        *((", as is shown by ", *cited.instance) if cited.instance else ()),
        *((", where ", *where) if where else ()),
        *(" (", *joined((as_clause(each) for each in asides if each), "; "), ")."),
    )


def _text(cited: Citation) -> str:
    opening = [(f"{HEADINGS[cited.verdict].name} ({cited.id}).",), _in_words(cited)]
    title: list[Phrase] = [(*cited.title, ".")] if cited.title else []
    statement = (fill(plain(each), WIDTH - 2, subsequent_indent="  ") for each in _stated(cited))
    notes = [*title, *_notes(cited, in_words=False)]
    references = (f"Reference: {paper.reference}." for paper in cited.papers)
    closing = [" ".join(plain(each).replace("al..", "al.") for each in notes), *references]
    return "\n\n".join(
        [
            fill(" ".join(map(plain, opening)), WIDTH),
            indent("\n".join(statement), "  "),
            "\n".join(
                [*(fill(each, WIDTH, break_on_hyphens=False) for each in closing), cited.signature]
            ),
        ]
    )


def _environment(cited: Citation) -> str:
    """The title is not the optional argument, which LaTeX sets in a box that cannot break."""
    environment = HEADINGS[cited.verdict].environment
    return "\n".join(
        [
            f"% {cited.signature}",
            r"\begin{sloppypar}",
            rf"\begin{{{environment}}}\label{{roughcut:{cited.id}}}",
            *[rf"\textup{{({latex(cited.title)})}}"] * bool(cited.title),
            *map(latex, _stated(cited)),
            rf"\end{{{environment}}}",
            *map(latex, _notes(cited, in_words=True)),
            r"\end{sloppypar}",
        ]
    )


def _papers(citations: Iterable[Citation]) -> list[Paper]:
    return list(dict.fromkeys(paper for cited in citations for paper in cited.papers))


def _with_packages(citations: Sequence[Citation], declarations: list[str], body: list[str]) -> str:
    papers = _papers(citations)
    head = [r"% Needs \usepackage{amsmath,amssymb}.", *declarations]
    head += [r"\providecommand{\citet}{\cite}"] * bool(papers)
    entries = "\n".join(["For the .bib file:", *(paper.bibtex for paper in papers)])
    return "\n\n".join(["\n".join(head), *body, *[indent(entries, "% ")] * bool(papers)])


def as_latex(citations: Sequence[Citation]) -> str:
    declarations = [
        rf"\ifcsname {h.environment}\endcsname\else\newtheorem{{{h.environment}}}{{{h.name}}}\fi"
        for h in dict.fromkeys(HEADINGS[cited.verdict] for cited in citations)
    ]
    return _with_packages(citations, declarations, [*map(_environment, citations)])


def as_latex_sentences(citations: Sequence[Citation]) -> str:
    sentences = (f"% {each.signature}\n{latex(_sentence(each))}" for each in citations)
    body = [f"\\begin{{sloppypar}}\n{each}\n\\end{{sloppypar}}" for each in sentences]
    return _with_packages(citations, [], body)


def _entry(cited: Citation) -> str:
    def by_name(paper: Paper) -> str:
        return escaped(paper.reference)

    title = joined(
        filter(None, [(f"{HEADINGS[cited.verdict].name} `{cited.id}`",), _in_words(cited)]), ". "
    )
    opening: list[Phrase] = [(*cited.title, ".")] if cited.title else []
    note = joined([*opening, *_stated(cited), *_notes(cited, in_words=False)], " ")
    fields = {
        # With no year, a style can tell entries apart only by their authors.
        "author": f"{{roughcut, claim {cited.id}}}",
        "title": f"{{{latex(title, by_name)}}}",  # The pair of braces keeps its case.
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
    "text": lambda citations: "\n\n\n".join(map(_text, citations)),
    "latex": as_latex,
    "bibtex": as_bibtex,
    "sentence": lambda citations: "\n\n".join(plain(_sentence(each)) for each in citations),
    "latex-sentence": as_latex_sentences,
    "latex-table": as_table,
}


def citations(results: Iterable[Result], format: str) -> str:
    return FORMATS[format]([citation(result) for result in results])
