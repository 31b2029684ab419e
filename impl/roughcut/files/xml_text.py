"""XML with every error located. No entity is expanded, and nothing outside the file is read."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.parsers import expat

from ..core.messages import quoted
from ..core.spelling import spelt
from .source import Source

DEEPEST = 100
"""Elements within one another."""

_DECLARATION = re.compile(r"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)["']""", re.ASCII)

# Only in a document that stands alone does expat refuse an entity that a DOCTYPE's file might
# declare. In any other, it drops one from an attribute without a word.
_STANDALONE = '<?xml version="1.0" standalone="yes"?>\n'


class Characters(NamedTuple):
    """At most one line's worth."""

    line: int
    text: str


class Element(NamedTuple):
    line: int
    name: str
    attributes: dict[str, str]
    content: list["Element | Characters"]

    def elements(self) -> Iterator["Element"]:
        """This one and all within it, in the order in which they start."""
        yield self
        for part in self.content:
            if isinstance(part, Element):
                yield from part.elements()


def parse_xml(source: Source) -> Element:
    """The root of a well-formed document."""
    # The file's own declaration becomes an instruction, which is ignored and may follow a blank.
    text = re.sub(r"\A(\s*<\?)xml", r"\1old", _in_declared_encoding(source).text())
    unclosed = [document := Element(0, "", {}, [])]

    def line() -> int:
        return parser.CurrentLineNumber - _STANDALONE.count("\n")

    def start(name: str, attributes: dict[str, str]) -> None:
        if len(unclosed) > DEEPEST:
            raise source.error(line(), f"elements are nested more than {DEEPEST} deep")
        unclosed[-1].content.append(element := Element(line(), name, attributes, []))
        unclosed.append(element)

    def refuse_entity(name: str, *_: object) -> None:
        cause = f"the entity {quoted(name)} is refused, as none is expanded; write its text instead"
        raise source.error(line(), cause)

    # With no handler for external entities, expat opens nothing that a DOCTYPE names.
    parser = expat.ParserCreate("UTF-8")
    parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = start, lambda _: unclosed.pop()
    parser.CharacterDataHandler = lambda text: unclosed[-1].content.append(Characters(line(), text))
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse((_STANDALONE + text).encode(errors="surrogatepass"), True)
    except expat.ExpatError as error:
        cause = f"invalid XML at column {error.offset + 1}: {expat.ErrorString(error.code)}"
        raise source.error(line(), cause) from None
    return next(each for each in document.content if isinstance(each, Element))


def _in_declared_encoding(source: Source) -> Source:
    """A byte-order mark or `--encoding` overrules the declaration. A pipe cannot be reopened."""
    declared = _DECLARATION.match(source.opening())
    if not declared or source.encoding or not source.path.is_file():
        return source
    try:
        fits = "<?xml".encode(declared[1]) == b"<?xml"
    except (LookupError, UnicodeError):
        cause = (
            f"the declared encoding {quoted(declared[1])} is unknown; name one with "
            f"{spelt('encoding')}"
        )
        raise source.error(1, cause) from None
    # A declaration of UTF-16 that could be read as ASCII was left over from converting the file.
    return Source(source.path, encoding=declared[1], warnings=source.warnings) if fits else source
