"""Text as LaTeX that prints it and does nothing else."""

import re
import unicodedata

_COMMANDS = {
    **{character: f"\\{character}" for character in "#$%&_{}"},
    "\\": r"\textbackslash{}",
    "^": r"\textasciicircum{}",
    "~": r"\textasciitilde{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': "{''}",
    "\u201c": "{``}",
    "\u201d": "{''}",
    "[": "{[}",
    "]": "{]}",
}
_MATHEMATICS = {
    **{"α": r"\alpha", "β": r"\beta", "≈": r"\approx", "²": "^2", "·": r"\cdot", "−": "-"},
    "γ": r"\gamma",
    **{"∪": r"\cup", "∩": r"\cap", "⊆": r"\subseteq", "≤": r"\leq", "≥": r"\geq", "≠": r"\neq"},
}
_ACCENTS = {
    "\u0300": "`",
    "\u0301": "'",
    "\u0302": "^",
    "\u0303": "~",
    "\u0308": '"',
    "\u0327": "c",
    "\u030c": "v",
}


def escaped(text: str) -> str:
    """ASCII only, so that it compiles under any engine. An unknown character shows its number."""
    quoted = re.sub(r'(?<!\S)"', "\u201c", unicodedata.normalize("NFC", text))
    return "".join(map(_character, quoted))


def _character(character: str) -> str:
    if character in _COMMANDS:
        return _COMMANDS[character]
    if character in _MATHEMATICS:
        return rf"\ensuremath{{{_MATHEMATICS[character]}}}"
    if character.isspace():
        return " "
    if character.isascii() and character.isprintable():
        return character
    letter, *marks = list(unicodedata.normalize("NFD", character))
    if letter.isascii() and letter.isalpha() and len(marks) == 1 and marks[0] in _ACCENTS:
        return rf"{{\{_ACCENTS[marks[0]]}{{{letter}}}}}"
    return f"{{[}}U+{ord(character):04X}{{]}}"
