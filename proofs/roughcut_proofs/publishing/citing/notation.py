"""Pieces of mathematics, each written three ways at once: as text, as LaTeX and as MathML."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import IntEnum
from html import escape

from roughcut.output.latex_text import escaped

from .papers import Paper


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
    notes: "tuple[Note, ...]" = ()  # They go where it goes, so only what is printed is explained.
    scripts: str = ""  # Which of _ and ^ it ends in.


Phrase = tuple[str | Math | Paper, ...]
"""Words, with mathematics and citations among them."""


@dataclass(frozen=True)
class Note:
    """What a reader needs to be told about a symbol, or the paper that defines it."""

    phrase: Phrase = ()
    is_definition: bool = False
    paper: Paper | None = None


_SIGNS = {
    **{"≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "⊆": r"\subseteq", "⊇": r"\supseteq"},
    **{"∧": r"\wedge", "∨": r"\vee", "¬": r"\neg", "⇒": r"\Rightarrow", "⇔": r"\Leftrightarrow"},
    **{"∀": r"\forall", "∃": r"\exists", "∈": r"\in", "∉": r"\notin", "Σ": r"\sum"},
    **{"∩": r"\cap", "∪": r"\cup", "∖": r"\setminus", "·": r"\cdot", "⊕": r"\oplus"},
    **{"{": r"\{", "}": r"\}", "−": "-", "…": r"\ldots", "≈": r"\approx", "×": r"\times"},
}
_SPACED = set("=≠<>≤≥⊆⊇∧∨⇒⇔∈∉∩∪∖·⊕+−/≈×")
_SYMBOLS = {
    **{"α": r"\alpha", "β": r"\beta", "λ": r"\lambda", "π": r"\pi", "Ω": r"\Omega"},
    "γ": r"\gamma",
    **{"∅": r"\emptyset", "≈": r"{\approx}"},
}
LONGEST_WORD = 20
"""Characters that are sure to fit in a column."""


def sign(character: str, *, is_prefix: bool = False) -> Math:
    latex = _SIGNS.get(character, character)
    text = character + " " * (character in ",:")
    if character in _SPACED and not is_prefix:
        text, latex = f" {character} ", f" {latex} "
    else:
        latex += {",": r"\allowbreak ", ":": " "}.get(character, " " * latex[-1].isalpha())
    tight = ' stretchy="false"' * (character in "()[]{}") + ' lspace="0" rspace="0"' * (
        character == "|"
    )
    return Math(text, latex, f"<mo{tight}>{escape(character)}</mo>")


SPACE = Math(" ", r"\,", '<mspace width="0.17em"></mspace>')


def number(value: object) -> Math:
    return Math(str(value), str(value), f"<mn>{value}</mn>")


def letter(name: str) -> Math:
    """One letter or symbol, with any primes."""
    symbol = _SYMBOLS.get(name[0], name[0])
    latex = symbol + "'" * len(name[1:]) + " " * (symbol[1:].isalpha() and not name[1:])
    return Math(name, latex, f"<mi>{name}</mi>", scripts="^" * bool(name[1:]))


def upright(name: str) -> Math:
    font = "mathrm" if name.isascii() and name.isalnum() else "textup"
    parts = (name[n : n + LONGEST_WORD] for n in range(0, len(name), LONGEST_WORD))
    latex = r"\allowbreak".join(rf"\{font}{{{escaped(part)}}}" for part in parts)
    latex = f"\\{name} " if name in ("min", "max") else latex
    return Math(name, latex, f'<mi mathvariant="normal">{escape(name)}</mi>')


def row(*pieces: Math, binding: Binding = Binding.ATOM) -> Math:
    return Math(
        "".join(piece.text for piece in pieces),
        "".join(piece.latex for piece in pieces),
        "".join(piece.mathml for piece in pieces),
        binding,
        _notes(*pieces),
        pieces[-1].scripts if pieces else "",
    )


def _notes(*pieces: Math) -> tuple[Note, ...]:
    return tuple(dict.fromkeys(note for piece in pieces for note in piece.notes))


def noted(piece: Math, *notes: Note) -> Math:
    return replace(piece, notes=(*piece.notes, *notes))


def separated(separator: str, pieces: Iterable[Math], binding: Binding = Binding.ATOM) -> Math:
    spread = [each for piece in pieces for each in (sign(separator), piece)]
    return row(*spread[1:], binding=binding)


def bracketed(inner: Math, brackets: str = "()") -> Math:
    return row(sign(brackets[0]), inner, sign(brackets[1]))


def holding(piece: Math, binding: Binding) -> Math:
    """The piece, in brackets unless it holds together at least that tightly."""
    return piece if piece.binding >= binding else bracketed(piece)


def applied(function: Math, *arguments: Math) -> Math:
    return row(function, bracketed(separated(",", arguments)))


def scripted(base: Math, mark: str, script: Math) -> Math:
    """With a subscript, where the mark is _, or a superscript, where it is ^."""
    base = holding(base, Binding.ATOM)
    is_taken = mark in base.scripts
    latex, tag = f"{{{base.latex}}}" if is_taken else base.latex, "msub" if mark == "_" else "msup"
    is_short = len(script.text) == 1
    return Math(
        base.text + mark + (script.text if is_short else f"{{{script.text}}}"),
        latex.rstrip() + mark + (script.latex if len(script.latex) == 1 else f"{{{script.latex}}}"),
        f"<{tag}><mrow>{base.mathml}</mrow><mrow>{script.mathml}</mrow></{tag}>",
        notes=_notes(base, script),
        scripts=mark + base.scripts * (not is_taken),
    )


def approximated(side: str, inner: Math) -> Math:
    """The `lower` or the `upper` approximation, with a line on that side."""
    place = {"lower": "under", "upper": "over"}[side]
    line = f'<mrow class="{place}line">{inner.mathml}</mrow>'
    return Math(f"{side}({inner.text})", rf"\{place}line{{{inner.latex}}}", line, notes=inner.notes)


def joined(phrases: Iterable[Phrase], separator: str, last: str = "") -> Phrase:
    listed = list(phrases)
    gaps = ["", *[separator] * (len(listed) - 2), last or separator]
    return tuple(piece for gap, each in zip(gaps, listed, strict=False) for piece in (gap, *each))


def listed(phrases: Iterable[Phrase]) -> Phrase:
    return joined(phrases, ", ", " and ")
