"""A short way to write notation, for the glossary and for the statements that are written out.

A letter is a variable and a word a name. `_` and `^` take one sign or a group in braces, `lower{X}`
and `upper{X}` draw their line, `~` is a thin space, and `#1` is the first argument.
"""

import re
from collections.abc import Iterator, Sequence

from .notation import (
    SPACE,
    Math,
    Phrase,
    approximated,
    bracketed,
    letter,
    number,
    row,
    scripted,
    sign,
    upright,
)

_TOKEN = re.compile(r"(?:lower|upper)\{|#\d|[A-Za-z]{2,}\d*|\d+|[^\W\d_]′*|\S")
EQUIVALENCE = letter("≈")
"""A claim's only equivalence relation, which is not repeated under each approximation."""

_OPERAND = r"\(?(?:\d+|[A-Za-zαβ]²?|F1)\b"
_IN_PROSE = re.compile(rf"((?<![\w'`-]){_OPERAND}(?: [-+/=<] {_OPERAND})+|p≈|\b[kn]\b(?![-`]))")


def formula(markup: str, arguments: Sequence[Math] = ()) -> Math:
    return _group(iter(_TOKEN.findall(markup)), arguments)


def phrase(markup: str, arguments: Sequence[Math] = ()) -> Phrase:
    """Words, with formulas between dollar signs."""
    pieces = enumerate(markup.split("$"))
    return tuple(formula(piece, arguments) if n % 2 else piece for n, piece in pieces)


def with_formulas(prose: str) -> Phrase:
    """One of the catalogue's sentences, with the likes of `n + 1` set as mathematics."""
    pieces = enumerate(_IN_PROSE.split(prose))
    signs = str.maketrans({"-": "−", "²": "^2", "≈": "_≈"})
    return tuple(
        formula(piece.replace("F1", "F_1").translate(signs)) if n % 2 else piece
        for n, piece in pieces
    )


def _group(tokens: Iterator[str], arguments: Sequence[Math]) -> Math:
    pieces: list[Math] = []
    for token in tokens:
        if token == "}":
            break
        if token not in ("_", "^"):
            pieces.append(_piece(token, tokens, arguments))
            continue
        following = next(tokens)
        if following == "{":
            script = _group(tokens, arguments)
        else:
            script = EQUIVALENCE if following == "≈" else _piece(following, tokens, arguments)
        if script != EQUIVALENCE or not following.startswith("#"):
            pieces[-1] = scripted(pieces[-1], token, script)
    return pieces[0] if len(pieces) == 1 else row(*pieces)


def _piece(token: str, tokens: Iterator[str], arguments: Sequence[Math]) -> Math:
    if token.endswith("{"):
        inner = _group(tokens, arguments)
        return approximated(token[:-1], inner) if token[:-1] else bracketed(inner, "{}")
    if token.startswith("#"):
        return arguments[int(token[1]) - 1]
    if token.isdigit():
        return number(token)
    if (token[:2].isalpha() and token != "Σ") or token[1:].startswith("′") or token == "∅":
        return upright(token) if token[1:2].isalpha() else letter(token)
    return SPACE if token == "~" else sign(token)
