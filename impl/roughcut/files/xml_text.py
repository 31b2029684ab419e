"""XML with every fault located. No entity is expanded, and nothing outside the file is read."""

import re
from typing import NamedTuple
from xml.parsers import expat

from ..core.messages import quoted
from .source import Source

DEEPEST = 100
"""Elements within one another."""

_DECLARATION = re.compile(r"""\s*<\?xml\s[^>]*?encoding\s*=\s*["']([\w.:-]+)["']""", re.ASCII)
_START_TAG = re.compile(rb"""(?:[^>"']++|"[^"]*+"|'[^']*+')*+""")
_OWN_ENTITY = re.compile(rb"&(?!#|(?:amp|lt|gt|quot|apos);)([^;]+);")


class Start(NamedTuple):
    line: int
    name: str
    attributes: dict[str, str]


class Characters(NamedTuple):
    """At most one line's worth."""

    line: int
    text: str


class End(NamedTuple):
    name: str


def markup(source: Source) -> list[Start | Characters | End]:
    """The tags and text of a well-formed document, in order."""
    whole = _in_declared_encoding(source).text()
    # XML forbids even a blank line before its declaration, and people leave one.
    text = whole.lstrip()
    lines_before = whole.count("\n", 0, len(whole) - len(text))
    encoded = text.encode(errors="surrogatepass")
    found: list[Start | Characters | End] = []
    depth = 0

    def line() -> int:
        return lines_before + parser.CurrentLineNumber

    def start(name: str, attributes: dict[str, str]) -> None:
        nonlocal depth
        depth += 1
        if depth > DEEPEST:
            raise source.error(line(), f"elements are nested more than {DEEPEST} deep")
        # After a DOCTYPE that names a file, expat drops an attribute's entity without a word.
        tag = _START_TAG.match(encoded, parser.CurrentByteIndex)
        if tag and (entity := _OWN_ENTITY.search(tag[0])):
            refuse_entity(entity[1].decode())
        found.append(Start(line(), name, attributes))

    def end(name: str) -> None:
        nonlocal depth
        depth -= 1
        found.append(End(name))

    def refuse_entity(name: str, *_: object) -> None:
        cause = f"the entity {quoted(name)} is refused, as none is expanded; write its text instead"
        raise source.error(line(), cause)

    # With no handler for external entities, expat opens nothing that a DOCTYPE names.
    parser = expat.ParserCreate("UTF-8")
    parser.specified_attributes = True
    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CharacterDataHandler = lambda text: found.append(Characters(line(), text))
    parser.EntityDeclHandler = parser.SkippedEntityHandler = refuse_entity
    try:
        parser.Parse(encoded, True)
    except expat.ExpatError as error:
        cause = f"invalid XML at column {error.offset + 1}: {expat.ErrorString(error.code)}"
        raise source.error(lines_before + error.lineno, cause) from None
    return found


def _in_declared_encoding(source: Source) -> Source:
    """A byte-order mark or `--encoding` overrules the declaration. A pipe cannot be reopened."""
    declared = _DECLARATION.match(source.opening())
    if not declared or source.encoding or not source.path.is_file():
        return source
    try:
        fits = "<?xml".encode(declared[1]) == b"<?xml"
    except (LookupError, UnicodeError):
        cause = f"the declared encoding {quoted(declared[1])} is unknown; name one with --encoding"
        raise source.error(1, cause) from None
    # A declaration of UTF-16 that could be read as ASCII was left over from converting the file.
    return Source(source.path, encoding=declared[1], warnings=source.warnings) if fits else source
