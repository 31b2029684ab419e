"""One TimeML file: its text, and its events, times and temporal links with the ids resolved."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate, chain, starmap

from ..core.errors import InputError, caught
from ..core.messages import quoted
from ..core.relations import Extent, Ref, Relation
from ..files.source import Source
from ..files.xml_text import Characters, Element, parse_xml

CREATION_TIME = "CREATION_TIME"

_READ = ("EVENT", "TIMEX3", "MAKEINSTANCE", "TLINK")
_OLDER = ("TIMEX", "TIMEX2")
_LAYERS = {"EVENT": ("events", "class", ["eid", "eiid"]), "TIMEX3": ("times", "type", ["tid"])}
"""For each element: its layer, the attribute of its label, and those of its ids."""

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


class Text:
    """Its offsets leave out white space, so that laying a file out anew moves none."""

    def __init__(self) -> None:
        self._pieces: list[tuple[int, Characters]] = []
        self.length = 0

    def add(self, characters: Characters) -> None:
        self._pieces.append((self.length, characters))
        self.length += sum(map(len, characters.text.split()))

    def line_at(self, offset: int) -> int:
        return max((piece.line for start, piece in self._pieces if start <= offset), default=1)

    def words_at(self, offset: int) -> str:
        """The word that holds the offset, and the next few."""
        words = self._words()
        first = bisect_right(list(accumulate(map(len, words))), offset)
        # Some scripts have no spaces, so one word may be the whole text.
        skipped = max(offset - sum(map(len, words[:first])) - 20, 0)
        return " ".join(words[first : first + 4])[skipped:]

    def _words(self) -> list[str]:
        return "".join(piece.text for _, piece in self._pieces).split()

    def __str__(self) -> str:
        return "".join(self._words())


class Document:
    def __init__(self, source: Source, *, is_prediction: bool = False) -> None:
        self._source = source
        self.body, self.margin = Text(), Text()
        """What TEXT holds, or else the whole document; and the rest. DCT is part of neither."""

        self._mentions: dict[str, list[tuple[Element, Text, list[int]]]] = {
            "events": [],
            "times": [],
        }
        self._anchors: dict[tuple[str, str], tuple[Anchor, int]] = {}
        """With its line, by the attribute that gave its id and that id."""

        self.links: list[tuple[int, Relation]] = []
        root = parse_xml(source)
        if root.name.lower() != "timeml":
            raise self._fault(root, f"the root element is {quoted(root.name)}, not TimeML")
        tags = list(root.elements())
        self._add(root, self.margin if any(tag.name == "TEXT" for tag in tags) else self.body)
        # Links may come before the instances that they name.
        for name, add in (("MAKEINSTANCE", self._add_instance), ("TLINK", self._add_link)):
            for tag in (each for each in tags if each.name == name):
                if isinstance(error := caught(add, tag), InputError):
                    source.warnings.damaged(error, is_prediction=is_prediction)
        self._note_unscored(tags)

    @property
    def has_annotated_margin(self) -> bool:
        mentions = chain.from_iterable(self._mentions.values())
        return any(text is self.margin and start < end for _, text, (start, end) in mentions)

    def layers(self) -> dict[str, list[Relation]]:
        return {name: [*starmap(self._mention, own)] for name, own in self._mentions.items()}

    def _mention(self, tag: Element, text: Text, ends: Sequence[int]) -> Relation:
        """A tag with no text, such as the implied start of a duration, is known by its value."""
        label, (start, end) = _value(tag, _LAYERS[tag.name][1]).upper() or tag.name, ends
        if start == end:
            value = _value(tag, "value")
            return Relation(label, (f"value {value}" if value else f"offset {start}",))
        shift = 0 if text is self.body else self.body.length
        return Relation(label, (Extent(start + shift, end + shift),))

    def _add(self, tag: Element, text: Text, *, is_in_dct: bool = False) -> None:
        text, ends = self.body if tag.name == "TEXT" else text, [text.length]
        is_in_dct |= tag.name == "DCT"
        if tag.name == "TIMEX3" and (
            is_in_dct or _value(tag, "functionInDocument") == CREATION_TIME
        ):
            self._name(tag, "tid", CREATION_TIME)
        elif tag.name in _LAYERS:
            layer, _, ids = _LAYERS[tag.name]
            for attribute in ids:
                self._name(tag, attribute, Ref(layer, len(self._mentions[layer])))
            self._mentions[layer].append((tag, text, ends))
        for part in tag.content:
            if isinstance(part, Element):
                self._add(part, text, is_in_dct=is_in_dct)
            elif not is_in_dct:
                text.add(part)
        ends.append(text.length)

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
        self.links.append((tag.line, Relation(label, ends)))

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
