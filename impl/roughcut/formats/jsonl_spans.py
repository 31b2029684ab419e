"""JSON records that list spans, over a text, over tokens or over a stated length."""

from collections.abc import Sequence
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.options import Options
from ..core.shapes import Label, Whole, shaped
from ..core.spans import Span
from ..files.json_text import shown
from ..files.source import LONGEST_TEXT
from .jsonl_fields import END_KEYS, START_KEYS, Entry
from .offsets import Quotation, differing_units, miscounting, span_over

_Offsets: Any = tuple[Whole, Whole, Label]
_Length = Annotated[Whole, Meta(ge=0, le=LONGEST_TEXT)]
_LABEL_KEYS = ("label", "type", "entity_group", "entity", "tag")


class _Medium(NamedTuple):
    """What a record's offsets count."""

    length: int
    units: Sequence[str] | None

    @property
    def in_characters(self) -> bool:
        return not isinstance(self.units, list)

    def __str__(self) -> str:
        return f"{self.length} {'characters' if self.in_characters else 'tokens'}"


def passages(entries: Sequence[Entry], options: Options) -> list[Annotation]:
    """Each side's spans. A side that lacks the text, or the tokens, takes the reference's."""
    media = [_medium(entry) for entry in entries]
    stated = [(entry, medium) for entry, medium in zip(entries, media, strict=True) if medium]
    if not stated:
        return _of_unknown_length(entries)
    owner, common = next((each for each in stated if each[1].units is not None), stated[0])
    found = []
    for entry, own in zip(entries, media, strict=True):
        medium = common
        if own and own.units is not None and options.align:
            medium = own
        elif own:
            _require_same(own, common, entry, owner)
        spans = _spans(entry, medium)
        units = medium.length if medium.units is None else medium.units
        found.append(Annotation(units, spans=spans, source=entry.location))
    return found


def _medium(entry: Entry) -> _Medium | None:
    if (text := entry.field("text", str)) is not None:
        return _Medium(len(text), text)
    if (tokens := entry.tokens()) is not None:
        return _Medium(len(tokens), tokens)
    length = entry.field("length", _Length)
    return None if length is None else _Medium(int(length), None)


def _require_same(own: _Medium, common: _Medium, entry: Entry, owner: Entry) -> None:
    if own.units is None or common.units is None:
        if own.length != common.length:
            raise entry.error(f"the length is {own.length}, but {owner.location} has {common}")
    elif own.in_characters != common.in_characters:
        raise entry.error(
            f"the spans are over {own}, but those at {owner.location} are over {common}"
        )
    elif own.units != common.units:
        raise entry.error(
            f"the record differs from {owner.location}: "
            f"{differing_units(common.units, own.units)}. "
            "If it is the same sentence, use --align"
        )


def _of_unknown_length(entries: Sequence[Entry]) -> list[Annotation]:
    sides = [_spans(entry, None) for entry in entries]
    length = max((span.end for spans in sides for span in spans), default=0)
    message = (
        "the record has no text, tokens or length, so it is taken to end with its last span on "
        "any side; the span counts are unaffected, but the figures in characters are not"
    )
    entries[0].source.warnings.warn("unknown-length", entries[0].location, message)
    return [
        Annotation(length, spans=spans, source=entry.location)
        for entry, spans in zip(entries, sides, strict=True)
    ]


def _spans(entry: Entry, medium: _Medium | None) -> list[Span]:
    text = medium.units if medium and isinstance(medium.units, str) else None
    length = medium.length if medium else None
    spans, quotations, errors = [], [], []
    for number, item in enumerate(entry.items or (), 1):
        location = f"{entry.location}, span {number}"
        start, end, label = _fields(item, location)
        quotation = None
        if text is not None and isinstance(item, dict) and isinstance(item.get("text"), str):
            quotations.append(quotation := Quotation([(start, end)], item["text"]))
        try:
            spans.append(span_over([(start, end)], label, length, location))
            if quotation and (cause := quotation.error(text or "")):
                raise InputError(f"{location}: {cause}")
        except InputError as error:
            errors.append(error)
    if errors:
        reason = miscounting(quotations, text or "")
        raise InputError(f"{errors[0]}. {reason}") if reason else errors[0]
    if text is not None:
        _survey(entry, spans, text)
    return spans


def _fields(item: Any, location: str) -> tuple[int, int, str]:
    """The start, the end and the label."""
    if isinstance(item, dict):
        item = [_under(keys, item, location) for keys in (START_KEYS, END_KEYS, _LABEL_KEYS)]
    start, end, label = shaped(item, _Offsets, f"{location}: as [start, end, label]")
    return int(start), int(end), label.strip()


def _under(keys: Sequence[str], item: dict[str, Any], location: str) -> Any:
    for key in keys:
        if key in item:
            return item[key]
    raise InputError(f"{location}: the span has no {keys[0]!r}: {shown(item)}")


def _survey(entry: Entry, spans: Sequence[Span], text: str) -> None:
    """Offsets in tokens are also valid in characters, so say if they look like the former."""
    tokens = entry.fields.get("tokens")
    if not isinstance(tokens, list) or any(span.end > len(tokens) for span in spans):
        return
    cuts = (cut for span in spans for cut in (span.start, span.end) if 0 < cut < len(text))
    if any(text[cut - 1 : cut + 1].isalnum() for cut in cuts):
        message = (
            "the offsets are read as characters of 'text', and cut a word; "
            "if they count 'tokens', remove 'text'"
        )
        entry.source.warnings.warn("offsets-in-tokens", entry.location, message)
