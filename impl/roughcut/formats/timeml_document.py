"""One TimeML file: its text, and its events, times and temporal links with the ids resolved."""

from bisect import bisect_right
from dataclasses import dataclass, field
from itertools import accumulate
from typing import NamedTuple

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.relations import Ref
from ..files.source import Source
from ..files.xml_text import Characters, Element, parse_xml

CREATION_TIME = "CREATION_TIME"

_READ = ("EVENT", "TIMEX3", "MAKEINSTANCE", "TLINK")
_OLDER = ("TIMEX", "TIMEX2")
_LAYERS = {"EVENT": "events", "TIMEX3": "times"}
_LABEL_ATTRIBUTES = {"EVENT": "class", "TIMEX3": "type"}

# The attributes that may name each end of a TLINK, with the ids that each is looked up among.
# Files without MAKEINSTANCE, such as those in ISO-TimeML, link the events themselves.
_FIRST_END = {"eventInstanceID": ("eiid", "eid"), "eventID": ("eid", "eiid"), "timeID": ("tid",)}
_SECOND_END = {
    "relatedToEventInstance": ("eiid", "eid"),
    "relatedToEvent": ("eid", "eiid"),
    "relatedToTime": ("tid",),
}

Anchor = Ref | str
"""An event or a time of the text, or `CREATION_TIME`."""


@dataclass
class Text:
    """Its offsets leave out white space, so that laying a file out anew moves none."""

    pieces: list[Characters] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)
    length: int = 0

    def add(self, characters: Characters) -> None:
        self.pieces.append(characters)
        self.starts.append(self.length)
        self.length += sum(map(len, characters.text.split()))

    def line_at(self, offset: int) -> int:
        return self.pieces[bisect_right(self.starts, offset) - 1].line if self.pieces else 1

    def words_at(self, offset: int) -> str:
        """The word that holds the offset, and the next few."""
        words = self._words()
        first = bisect_right(list(accumulate(map(len, words))), offset)
        # Some scripts have no spaces, so one word may be the whole text.
        skipped = max(offset - sum(map(len, words[:first])) - 20, 0)
        return " ".join(words[first : first + 4])[skipped:]

    def _words(self) -> list[str]:
        return "".join(piece.text for piece in self.pieces).split()

    def __str__(self) -> str:
        return "".join(self._words())


@dataclass
class Mention:
    label: str
    value: str
    is_in_body: bool
    start: int
    end: int = 0


class Link(NamedTuple):
    line: int
    label: str
    first: Anchor
    second: Anchor


@dataclass
class Document:
    body: Text = field(default_factory=Text)
    """What TEXT holds, or the whole document if it has no such element. DCT is no part of it."""

    margin: Text = field(default_factory=Text)
    """The rest, such as a title."""

    mentions: dict[str, list[Mention]] = field(default_factory=lambda: {"events": [], "times": []})
    links: list[Link] = field(default_factory=list)

    @property
    def has_annotated_margin(self) -> bool:
        return any(
            not each.is_in_body and each.start < each.end
            for layer in self.mentions.values()
            for each in layer
        )


def read_document(source: Source) -> Document:
    return _DocumentReader(source).read()


class _DocumentReader:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._document = Document()
        self._anchors: dict[tuple[str, str], tuple[Anchor, int]] = {}
        """With its line, by the attribute that gave its id and that id."""

    def read(self) -> Document:
        root = parse_xml(self._source)
        if root.name.lower() != "timeml":
            raise self._fault(root, f"the root element is {quoted(root.name)}, not TimeML")
        tags = list(root.elements())
        self._add_content(root, is_in_body=all(tag.name != "TEXT" for tag in tags))

        # Links may come before the instances that they name.
        for name, add in (("MAKEINSTANCE", self._add_instance), ("TLINK", self._add_link)):
            for tag in (each for each in tags if each.name == name):
                try:
                    add(tag)
                except InputError as error:
                    self._source.warnings.damaged(error)
        self._note_unscored(tags)
        return self._document

    def _add_content(self, parent: Element, *, is_in_body: bool, is_in_dct: bool = False) -> None:
        is_in_body, is_in_dct = (
            is_in_body or parent.name == "TEXT",
            is_in_dct or parent.name == "DCT",
        )
        text = self._document.body if is_in_body else self._document.margin
        for part in parent.content:
            if isinstance(part, Element):
                mention = self._mention(part, text.length, is_in_body, is_in_dct)
                self._add_content(part, is_in_body=is_in_body, is_in_dct=is_in_dct)
                if mention:
                    mention.end = text.length
            elif not is_in_dct:
                text.add(part)

    def _mention(
        self, tag: Element, start: int, is_in_body: bool, is_in_dct: bool
    ) -> Mention | None:
        if tag.name not in _LAYERS:
            return None
        is_creation_time = is_in_dct or _value(tag, "functionInDocument") == CREATION_TIME
        if tag.name == "TIMEX3" and is_creation_time:
            self._name(tag, "tid", CREATION_TIME)
            return None
        layer = self._document.mentions[_LAYERS[tag.name]]
        for attribute in ("eid", "eiid") if tag.name == "EVENT" else ("tid",):
            self._name(tag, attribute, Ref(_LAYERS[tag.name], len(layer)))
        label = _value(tag, _LABEL_ATTRIBUTES[tag.name]).upper() or tag.name
        layer.append(Mention(label, _value(tag, "value"), is_in_body, start))
        return layer[-1]

    def _name(self, tag: Element, attribute: str, anchor: Anchor) -> None:
        if name := _value(tag, attribute):
            earlier, line = self._anchors.setdefault((attribute, name), (anchor, tag.line))
            if earlier != anchor:
                raise self._fault(tag, f"the {attribute} {quoted(name)} is taken, on line {line}")

    def _add_instance(self, tag: Element) -> None:
        self._name(tag, "eiid", self._resolved(tag, {"eventID": ("eid",)}))

    def _add_link(self, tag: Element) -> None:
        if not (label := _value(tag, "relType").upper()):
            raise self._fault(tag, "the TLINK has no relType")
        ends = self._resolved(tag, _FIRST_END), self._resolved(tag, _SECOND_END)
        self._document.links.append(Link(tag.line, label, *ends))

    def _resolved(self, tag: Element, attributes: dict[str, tuple[str, ...]]) -> Anchor:
        """What the tag names, in whichever of the attributes it has."""
        anchors = {
            self._looked_up(tag, attribute, ids)
            for attribute, ids in attributes.items()
            if _value(tag, attribute)
        }
        if len(anchors) != 1:
            raise self._fault(tag, f"the {tag.name} needs exactly one of {', '.join(attributes)}")
        return anchors.pop()

    def _looked_up(self, tag: Element, attribute: str, ids: tuple[str, ...]) -> Anchor:
        name = _value(tag, attribute)
        for kind in ids:
            if (kind, name) in self._anchors:
                return self._anchors[kind, name][0]
        raise self._fault(
            tag,
            f"the {tag.name} has a dangling reference: its {attribute} is {quoted(name)}, "
            f"and nothing has that {ids[0]}",
        )

    def _note_unscored(self, tags: list[Element]) -> None:
        for tag in tags:
            if tag.name in ("SLINK", "ALINK"):
                message = "SLINK and ALINK elements are not scored, only TLINK"
                self._source.warn("other-links", tag.line, message)
            elif tag.name not in _READ and (tag.name.upper() in _READ or tag.name in _OLDER):
                raise self._fault(tag, f"{tag.name} elements are not read, only {', '.join(_READ)}")

    def _fault(self, tag: Element, cause: str) -> InputError:
        return self._source.error(tag.line, cause)


def _value(tag: Element, attribute: str) -> str:
    return tag.attributes.get(attribute, "").strip()
