"""A phrase as plain text or as LaTeX. Whatever comes from a claim is escaped here."""

import re
from collections.abc import Callable, Sequence
from html import escape
from itertools import groupby

from roughcut.output.latex_text import escaped

from ..drawing import printable
from .layout import written
from .notation import LONGEST_WORD, Math, Phrase
from .papers import Paper
from .trees import Tree

_NAMES = "Algorithm|Definitions?|Lemma|Equation|Table|Case"
_OPENING_WORD = rf"(?!(?:{_NAMES}) \d)[A-Z](?=[a-z-]*\b)"


_OPERAND = r"(?:\d+|[A-Za-zαβ]²?|F1)\b"
_IN_PROSE = re.compile(rf"((?<![\w'`-]){_OPERAND}(?: [-+/=<] {_OPERAND})+|p≈|\b[kn]\b(?![-`]))")


def phrase(markup: str, arguments: Sequence[Tree] = ()) -> Phrase:
    """Words, with formulas between dollar signs, in which `#1` is the first argument."""
    pieces = enumerate(markup.split("$"))
    return tuple(written(each, arguments) if n % 2 else each for n, each in pieces)


def with_formulas(prose: str) -> Phrase:
    """One of the catalogue's sentences, with the likes of `n + 1` set as mathematics."""
    signs = str.maketrans({"-": "−", "²": "^2", "≈": "_≈"})
    pieces = enumerate(_IN_PROSE.split(prose))
    return tuple(
        written(each.replace("F1", "F_1").translate(signs)) if n % 2 else each for n, each in pieces
    )


def code_line(line: str) -> Math:
    depth = (len(line) - len(line.lstrip())) // 4
    latex = r"\quad" * depth + " " + typed(line.strip()).replace("'", r"\textquotesingle{}")
    mathml = f'<mspace width="{depth}em"></mspace><mtext>{escape(line.strip())}</mtext>'
    return Math(line, latex, mathml, len(line), is_displayed=True, is_code=True)


def as_clause(sentences: Phrase) -> Phrase:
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


def quoted(sentence: Phrase) -> Phrase:
    """In quotation marks, so that a false statement is not read on into what is said of it."""
    *body, last = sentence
    return ("\u201c", *body, last.removesuffix(".") if isinstance(last, str) else last, "\u201d.")


def plain(phrase: Phrase) -> str:
    text = _set(phrase, _unticked, lambda math: math.text, lambda each: each.authors)
    return printable(text.replace("et al..", "et al."))


def _unticked(text: str) -> str:
    text = re.sub("[\u201c\u201d]", '"', text)
    return text if text.count("`") % 2 else text.replace("`", "")


def latex(phrase: Phrase, paper: Callable[[Paper], str] = lambda p: rf"\citet{{{p.key}}}") -> str:
    return " ".join(_set(phrase, _prose, _set_in_latex, paper).split())


def _set_in_latex(math: Math) -> str:
    style = r"\displaystyle " * (math.is_displayed and math.is_tall)
    return math.latex if math.is_code else f"${style}{math.latex.strip()}$"


def latex_line(phrase: Phrase) -> str:
    """With a line of its own if it holds a displayed formula."""
    if not any(isinstance(each, Math) and each.is_displayed for each in phrase):
        return latex(phrase)
    indentation = r"\quad " * isinstance(phrase[0], str)  # It goes on with a definition.
    return rf"\roughcutdisplay{{{indentation}{latex(phrase)}}}"


def _prose(text: str) -> str:
    """Escaped, with what stands between backticks in typewriter type."""
    pieces = re.sub(r'(?<=\()"', "\u201c", text.replace("<=", "≤")).split("`")
    if len(pieces) % 2 == 0:
        return _breakable(text)
    return "".join(typed(each) if n % 2 else _breakable(each) for n, each in enumerate(pieces))


def _breakable(text: str) -> str:
    """A line may end inside a word that is too long for a column."""
    cut = re.sub(rf"([^\s-]{{{LONGEST_WORD}}})(?=\w)", "\\1\0", text)
    return r"\allowbreak{}".join(map(escaped, cut.split("\0")))


def typed(text: str) -> str:
    """TeX does not break typewriter type by itself."""
    parts = re.split(r"(?<=[-._(])(?=\w)", text) if len(text) > LONGEST_WORD else [text]
    return r"\texttt{" + r"\allowbreak{}".join(map(_breakable, parts)) + "}"
