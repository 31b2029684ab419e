"""Sentences and formulas as markup. Whatever comes from a claim is escaped here."""

import re
from xml.etree.ElementTree import Element, fromstring, tostring

from markupsafe import Markup, escape

from ..citing.mathematics import Statement, explained, sentences
from ..citing.notation import Math, Phrase
from ..drawing import printable

_BETWEEN_CLAUSES = set("=≠<>≤≥⊆⊇∧∨⇒⇔:")
_BETWEEN_TERMS = _BETWEEN_CLAUSES | set("+−·/∩∪∖↦,")


def prose(text: object) -> Markup:
    """Escaped, with what stands between backticks as code."""
    return Markup(re.sub(r"`([^`]+)`", r"<code>\1</code>", str(escape(printable(str(text))))))


def statement(stated: Statement) -> list[Markup]:
    lines = filter(None, [*sentences(stated, "The claim is that"), explained(stated)])
    # Punctuation moves into the formula before it, or it could begin a line.
    return [
        Markup(re.sub(r"(</math></span>)([.,;])", r"<mtext>\2</mtext>\1", line))
        for line in map(_line, lines)
    ]


def _line(phrase: Phrase) -> str:
    return "".join(breakable(each) if isinstance(each, Math) else prose(each) for each in phrase)


def breakable(math: Math) -> str:
    """Chromium breaks no line inside a `math` element, so a formula becomes several.

    Each clause is a box, which moves to the next line whole before it is broken between terms.
    """
    clauses: list[list[list[Element]]] = [[[]]]
    depth = 0
    for element in fromstring(f"<math>{math.mathml}</math>"):
        clauses[-1][-1].append(element)
        sign = element.text if element.tag == "mo" else None
        depth += (sign in ("(", "[", "{", "⟨")) - (sign in (")", "]", "}", "⟩"))
        if sign == "|":  # First in its element, it would grow taller than its partner.
            element.set("stretchy", "false")
        if sign in _BETWEEN_TERMS and len(clauses[-1][-1]) > 1:  # Not the sign of −1.
            element.set("form", "infix")  # Last in its element, it would lose its spacing.
            if depth == 0 and sign in _BETWEEN_CLAUSES:
                clauses.append([])
            clauses[-1].append([])
    return "".join(f'<span class="clause">{"".join(map(_math, each))}</span>' for each in clauses)


def _math(elements: list[Element]) -> str:
    return f"<math>{''.join(tostring(each, 'unicode', method='html') for each in elements)}</math>"
