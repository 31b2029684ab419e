"""Pieces of mathematics, each written three ways at once: as text, as LaTeX and as MathML."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from html import escape

from roughcut.output.latex_text import escaped


class Binding(IntEnum):
    """How tightly a piece holds together, which decides where brackets go."""

    QUANTIFIER = 0
    IMPLICATION = 1
    CONNECTIVE = 2
    RELATION = 3
    SERIES = 4  # A sum or an extreme over a range.
    SUM = 5
    PRODUCT = 6
    ATOM = 7


@dataclass(frozen=True)
class Math:
    text: str
    latex: str
    mathml: str
    binding: Binding = Binding.ATOM


_SIGNS = {
    **{"≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "⊆": r"\subseteq", "⊇": r"\supseteq"},
    **{"∧": r"\wedge", "∨": r"\vee", "¬": r"\neg", "⇒": r"\Rightarrow", "⇔": r"\Leftrightarrow"},
    **{"∀": r"\forall", "∃": r"\exists", "∈": r"\in", "↦": r"\mapsto", "Σ": r"\sum"},
    **{"∩": r"\cap", "∪": r"\cup", "∖": r"\setminus", "∁": r"\complement", "·": r"\cdot"},
    **{"{": r"\{", "}": r"\}", "#": r"\#", "−": "-", "…": r"\ldots"},
}
_GREEK = {"α": r"\alpha", "β": r"\beta"}


def sign(character: str, *, spaced: bool = False) -> Math:
    latex = _SIGNS.get(character, character)
    after = {",": r"\allowbreak ", ":": ""}.get(character, " " * latex[-1].isalpha())
    text = f" {character} " if spaced else character + " " * (character in ",:")
    tight = ' stretchy="false"' * (character in "()[]{}") + ' lspace="0" rspace="0"' * (
        character in "|."
    )
    return Math(text, latex + after, f"<mo{tight}>{escape(character)}</mo>")


def number(value: object) -> Math:
    return Math(str(value), str(value), f"<mn>{value}</mn>")


def variable(name: str) -> Math:
    """One letter in the mathematical italic, and a word in the italic of text."""
    is_letter = len(name) == 1 and name.isascii() and name.isalpha()
    latex = _GREEK.get(name) or (name if is_letter else rf"\textit{{{escaped(name)}}}")
    style = ' class="word"' * (len(name) > 1)
    return Math(name, f"{{{latex}}}", f"<mi{style}>{escape(name)}</mi>")


def upright(name: str) -> Math:
    latex = _GREEK.get(name) or rf"\textup{{{escaped(name)}}}"
    return Math(name, f"{{{latex}}}", f"<mi>{escape(name)}</mi>")


def words(text: str) -> Math:
    spaced = escape(text).replace(" ", "&#160;")
    return Math(text, rf"\textup{{{escaped(text)}}}", f"<mtext>{spaced}</mtext>")


def row(*pieces: Math, binding: Binding = Binding.ATOM) -> Math:
    forms = zip(*((piece.text, piece.latex, piece.mathml) for piece in pieces), strict=True)
    text, latex, mathml = map("".join, forms) if pieces else ("", "", "")
    return Math(text, latex, mathml, binding)


def separated(separator: Math, pieces: Iterable[Math], binding: Binding = Binding.ATOM) -> Math:
    spread = [each for piece in pieces for each in (separator, piece)]
    return row(*spread[1:], binding=binding)


def bracketed(inner: Math, brackets: str = "()") -> Math:
    return row(sign(brackets[0]), inner, sign(brackets[1]))


def holding(piece: Math, binding: Binding) -> Math:
    """The piece, in brackets unless it holds together at least that tightly."""
    return piece if piece.binding >= binding else bracketed(piece)


def applied(function: Math, *arguments: Math) -> Math:
    return row(function, bracketed(separated(sign(","), arguments)))


def fraction(numerator: Math, denominator: Math) -> Math:
    """On one line, like the rest, so that a long formula can break anywhere."""
    pieces = holding(numerator, Binding.PRODUCT), holding(denominator, Binding.ATOM)
    return separated(sign("/", spaced=True), pieces, Binding.PRODUCT)


def indexed(base: Math, below: Math) -> Math:
    mathml = f"<msub><mrow>{base.mathml}</mrow><mrow>{below.mathml}</mrow></msub>"
    latex = rf"{{\textstyle {base.latex}}}_{{{below.latex}}}"
    return replace(base, text=f"{base.text}[{below.text}]", latex=latex, mathml=mathml)
