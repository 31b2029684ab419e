"""Pieces of mathematics, each written three ways at once: as text, as LaTeX and as MathML."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from html import escape

from roughcut.output.latex_text import escaped

from .papers import Paper


class Binding(IntEnum):
    """How tightly a piece holds together, which decides where brackets go."""

    CASES = 0
    QUANTIFIER = 1
    IMPLICATION = 2
    CONNECTIVE = 3
    RELATION = 4
    SERIES = 5  # A sum or an extreme over a range.
    SUM = 6
    PRODUCT = 7
    ATOM = 8


@dataclass(frozen=True)
class Math:
    text: str
    latex: str
    mathml: str
    width: float  # Roughly, in letters.
    binding: Binding = Binding.ATOM
    scripts: str = ""  # Which of _ and ^ it ends in.
    is_tall: bool = False
    is_displayed: bool = False  # Then its phrase has a line of its own.
    is_code: bool = False


Phrase = tuple[str | Math | Paper, ...]
"""Words, with mathematics and citations among them."""

_SIGNS = {
    **{"≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "⊆": r"\subseteq", "⊇": r"\supseteq"},
    **{"⊊": r"\subsetneq", "⊋": r"\supsetneq", "⌊": r"\lfloor", "⌋": r"\rfloor", "mod": r"\bmod"},
    **{"∧": r"\wedge", "∨": r"\vee", "¬": r"\neg", "⇒": r"\Rightarrow", "⇔": r"\Leftrightarrow"},
    **{"∀": r"\forall", "∃": r"\exists", "∈": r"\in", "∉": r"\notin", "Σ": r"\sum"},
    **{"∩": r"\cap", "∪": r"\cup", "∖": r"\setminus", "·": r"\cdot", "⊕": r"\oplus"},
    **{"{": r"\{", "}": r"\}", "−": "-", "…": r"\ldots", "/": r"/\penalty700"},
    **{"⟨": r"\langle", "⟩": r"\rangle"},
}
_SPACED = {*"=≠<>≤≥⊆⊇⊊⊋∧∨⇒⇔∈∉∩∪∖·⊕+−/", "mod"}
_SYMBOLS = {
    **{"α": r"\alpha", "β": r"\beta", "λ": r"\lambda", "Ω": r"\Omega", "γ": r"\gamma"},
    **{"∅": r"\emptyset", "≈": r"{\approx}", "∞": r"\infty"},
}
LONGEST_WORD = 20
"""Letters that are sure to fit in a column. TeX may break anything wider, and nothing narrower."""


def sign(character: str, *, is_prefix: bool = False) -> Math:
    latex = _SIGNS.get(character, character)
    text = character + " " * (character in ",:")
    if character in _SPACED and not is_prefix:
        text, latex = f" {character} ", f" {latex} "
    else:
        latex += {",": r"\penalty700 ", ":": " "}.get(character, " " * latex[-1].isalpha())
    tight = ' stretchy="false"' * (character in "()[]{}⟨⟩") + ' lspace="0" rspace="0"' * (
        character == "|"
    )
    return Math(text, latex, f"<mo{tight}>{escape(character)}</mo>", 0.8 * len(text))


SPACE = Math(" ", r"\,", '<mspace width="0.17em"></mspace>', 0.3)


def number(value: object) -> Math:
    return Math(str(value), str(value), f"<mn>{value}</mn>", len(str(value)))


def letter(name: str) -> Math:
    """One letter or symbol, with any primes."""
    symbol = _SYMBOLS.get(name[0], name[0])
    latex = symbol + "'" * len(name[1:]) + " " * (symbol[1:].isalpha() and not name[1:])
    return Math(name, latex, f"<mi>{name}</mi>", 1.3, scripts="^" * bool(name[1:]))


def word(name: str, font: str = "rm") -> Math:
    """In the font `rm`, `it` or `tt`, with any primes."""
    stem = name.rstrip("′")
    command = f"math{font}" if stem.isascii() and stem.isalnum() else f"text{font}"
    parts = (escaped(stem[n : n + LONGEST_WORD]) for n in range(0, len(stem), LONGEST_WORD))
    shape = r"\upshape " * (command in ("textrm", "texttt"))
    latex = r"\allowbreak".join(rf"\{command}{{{shape}{part}}}" for part in parts)
    latex = re.sub(r"\{(``|'')\}", r"\\symbol{34}", latex)  # Typewriter type has no curly quotes.
    latex = f"\\{name} " if name in ("min", "max") else latex + "'" * (len(name) - len(stem))
    mathml = f'<mi mathvariant="normal">{escape(name)}</mi>'
    width = len(name) + sum(map(str.isupper, name)) / 2
    return Math(name, latex, mathml, width, scripts="^" * (stem != name))


def between(words: str) -> Math:
    """Words inside a formula."""
    latex = rf"\allowbreak\ \textrm{{\upshape {words.strip()}}}\ "
    return Math(words, latex, f"<mtext>\u2002{words.strip()}\u2002</mtext>", len(words))


def row(*pieces: Math, binding: Binding = Binding.ATOM) -> Math:
    return Math(
        "".join(piece.text for piece in pieces),
        "".join(piece.latex for piece in pieces),
        "".join(piece.mathml for piece in pieces),
        sum(piece.width for piece in pieces),
        binding,
        pieces[-1].scripts if pieces else "",
        any(piece.is_tall for piece in pieces),
    )


def separated(separator: str, pieces: Iterable[Math], binding: Binding = Binding.ATOM) -> Math:
    spread = [each for piece in pieces for each in (sign(separator), piece)]
    return row(*spread[1:], binding=binding)


def bracketed(inner: Math, brackets: str = "()") -> Math:
    left, right = (
        replace(each, latex=size * inner.is_tall + each.latex)
        for each, size in zip(map(sign, brackets), (r"\Bigl", r"\Bigr"), strict=True)
    )
    whole = row(left, inner, right)
    if whole.width <= LONGEST_WORD:
        has_operator = re.search(r" \W |:", inner.text) or inner.is_tall
        return replace(whole, latex=f"{{{unbroken(whole)}}}" if has_operator else unbroken(whole))
    opening = r"\mathopen|" if left.latex == "|" else left.latex  # Or a sign after it is binary.
    return replace(whole, latex=rf"{opening}\penalty900 {inner.latex}{right.latex}")


def unbroken(piece: Math) -> str:
    return re.sub(r"\\allowbreak|\\penalty\d+", "", piece.latex).replace("|-", "|{-}").strip()


def holding(piece: Math, binding: Binding) -> Math:
    """The piece, in brackets unless it holds together at least that tightly."""
    return piece if piece.binding >= binding else bracketed(piece)


def scripted(base: Math, mark: str, script: Math) -> Math:
    """With a subscript, where the mark is _, or a superscript, where it is ^."""
    base = holding(base, Binding.ATOM)
    is_taken = mark in base.scripts
    latex, tag = f"{{{base.latex}}}" if is_taken else base.latex, "msub" if mark == "_" else "msup"
    return Math(
        base.text + mark + (script.text if len(script.text) == 1 else f"{{{script.text}}}"),
        latex.rstrip()
        + mark
        + (script.latex if len(script.latex) == 1 else f"{{{unbroken(script)}}}"),
        f"<{tag}><mrow>{base.mathml}</mrow><mrow>{script.mathml}</mrow></{tag}>",
        base.width + 0.65 * script.width,
        scripts=mark + base.scripts * (not is_taken),
        is_tall=base.is_tall,
    )


def approximated(side: str, inner: Math) -> Math:
    """The `lower` or the `upper` approximation, with a line on that side."""
    place = {"lower": "under", "upper": "over"}[side]
    line = f'<mrow class="{place}line">{inner.mathml}</mrow>'
    return Math(inner.text, rf"\{place}line{{{inner.latex}}}", line, inner.width)


def joined(phrases: Iterable[Phrase], separator: str, last: str = "") -> Phrase:
    listed = list(phrases)
    gaps = ["", *[separator] * (len(listed) - 2), last or separator]
    return tuple(piece for gap, each in zip(gaps, listed, strict=False) for piece in (gap, *each))


def listed(phrases: Iterable[Phrase]) -> Phrase:
    return joined(phrases, ", ", " and ")
