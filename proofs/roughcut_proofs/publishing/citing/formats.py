"""Citations as text, as LaTeX, as BibTeX and as single sentences."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from itertools import groupby
from textwrap import fill, indent

from roughcut.output.latex_text import escaped

from ...verifier.claim import Verdict
from ...verifier.deciding import Result
from ..drawing import printable
from ..explanation import WIDTH
from .citations import Citation, citation
from .mathematics import clauses, explained, sentences
from .notation import LONGEST_WORD, Math, Phrase, joined
from .papers import Paper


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
SHORT = 26  # Characters of a formula, which fit in a column.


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
    return {
        Verdict.PROVED: f"Machine-checked for {scope} {tool}",
        Verdict.BOUNDED: f"Checked {scope} {tool}, but not proved",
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
    if cited.verdict is Verdict.REFUTED:
        opening = "This statement is false: "
    if cited.verdict is Verdict.BOUNDED:
        opening = "Within the scope checked: "
    return (opening, *cited.in_words) if cited.in_words else ()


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
        *(" (", *joined((_as_clause(each) for each in asides if each), "; "), ")."),
    )


_NAMES = "Algorithm|Definitions?|Lemma|Equation|Table|Case"
_OPENING_WORD = rf"(?!(?:{_NAMES}) \d)[A-Z](?=[a-z-]*\b)"


def _as_clause(sentences: Phrase) -> Phrase:
    """Sentences as clauses of a longer one: every word stays, and only the stops go."""

    def lowered(text: str) -> str:
        return re.sub(f"^{_OPENING_WORD}", lambda match: match[0].lower(), text)

    def run_on(text: str) -> str:
        first, *rest = re.split(r"(?<!\bal)(?<!\b[a-z]\.[a-z])\.(?: |$)", text)
        return "; ".join([first, *map(lowered, rest)])

    pieces = [run_on(each) if isinstance(each, str) else each for each in sentences]
    if isinstance(pieces[0], str):
        pieces[0] = lowered(pieces[0])
    if isinstance(pieces[-1], str):
        pieces[-1] = pieces[-1].removesuffix("; ")
    return tuple(pieces)


def _set(
    phrase: Phrase,
    words: Callable[[str], str],
    math: Callable[[Math], str],
    paper: Callable[[Paper], str],
) -> str:
    pieces: list[str] = []
    for kind, run in groupby(phrase, type):  # A quotation mark depends on the words before it.
        for piece in ["".join(map(str, run))] if kind is str else run:
            match piece:
                case Math():
                    pieces.append(math(piece))
                case Paper():
                    pieces.append(paper(piece))
                case _:
                    pieces.append(words(piece))
    return "".join(pieces)


def plain(phrase: Phrase) -> str:
    return printable(
        _set(phrase, _unticked, lambda math: " ".join(math.text.split()), lambda each: each.authors)
    )


def _unticked(text: str) -> str:
    return text if text.count("`") % 2 else text.replace("`", "")


def _latex(phrase: Phrase, paper: Callable[[Paper], str] = lambda p: rf"\citet{{{p.key}}}") -> str:
    typeset = _set(phrase, _prose, _inline, paper)
    return " ".join(typeset.split())


def _inline(math: Math) -> str:
    """TeX breaks a formula at its signs. Only a long stretch without any needs the commas too."""
    is_short = max(map(len, re.split(" [=≤≥<>+∧∨⇒⇔] ", math.text))) <= SHORT
    latex = math.latex.replace(r",\allowbreak ", ", ") if is_short else math.latex
    return f"${latex.strip()}$"


def _prose(text: str) -> str:
    """Escaped, with what stands between backticks in typewriter type."""
    pieces = re.sub(r'(?<=\()"', "\u201c", text.replace("<=", "≤")).split("`")
    if len(pieces) % 2 == 0:
        return _breakable(text)
    return "".join(_typed(each) if n % 2 else _breakable(each) for n, each in enumerate(pieces))


def _breakable(text: str) -> str:
    """A line may end inside a word that is too long for a column."""
    cut = re.sub(rf"([^\s-]{{{LONGEST_WORD}}})(?=\w)", "\\1\0", text)
    return r"\allowbreak{}".join(map(escaped, cut.split("\0")))


def _typed(text: str) -> str:
    """TeX does not break typewriter type by itself."""
    parts = re.split(r"(?<=[-._(])(?=\w)", text) if len(text) > LONGEST_WORD else [text]
    return r"\texttt{" + r"\allowbreak{}".join(map(_breakable, parts)) + "}"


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
            *[rf"\textup{{({_latex(cited.title)})}}"] * bool(cited.title),
            *map(_latex, _stated(cited)),
            rf"\end{{{environment}}}",
            *map(_latex, _notes(cited, in_words=True)),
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
    sentences = (f"% {each.signature}\n{_latex(_sentence(each))}" for each in citations)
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
        "title": f"{{{_latex(title, by_name)}}}",  # The pair of braces keeps its case.
        "howpublished": f"roughcut {escaped(version('roughcut'))}",
        "note": _latex(note, by_name),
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
    rows = (line(_typed(c.id), c.verdict, _prose(c.scope), _typed(c.digest)) for c in citations)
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
