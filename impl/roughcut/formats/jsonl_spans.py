"""JSON records that list spans: by their offsets in a text or among tokens, or as strings.

A span is `[start, end, label]`, or an object with these keys:

- start: `start`, `start_offset`, `start_char`, `begin`
- end: `end`, `end_offset`, `end_char`
- label: `label`, `type`, `entity_group`, `entity_type`, `category`, `tag`, `entity`
- what it quotes: `text`, or a pipeline's `word`; each is checked

An entity without offsets is `{"text": "Oslo", "label": "LOC"}`, `["Oslo", "LOC"]` or `{"LOC":
["Oslo"]}`. It is sought in the reference, whatever the spaces, and stands for one occurrence: by
preference a whole word, not yet taken, and after the entity before. If none is left, it is a false
positive, but a file whose entities seem to belong to other records is refused. Under a type, `""`
is no entity, and several in one string are refused.
"""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated, Any

from msgspec import Meta

from ..core.annotation import Annotation
from ..core.errors import InputError, NotUnderstoodError
from ..core.messages import quoted
from ..core.option_values import id2label
from ..core.options import Options
from ..core.shapes import Label, Whole, shaped
from ..core.spans import Span
from ..core.spelling import spelt
from ..files.json_text import shown
from ..files.source import LONGEST_TEXT
from .jsonl_exports import plain_spans
from .jsonl_fields import END_KEYS, LABEL_KEYS, QUOTING_KEYS, START_KEYS, Entry, kind_of, under
from .locating import cuts_a_word, located, squeezed
from .offsets import Quotation, differing_units, miscounting, span_over

Units = int | Sequence[str] | None

_Offsets: Any = tuple[Whole, Whole, Label]
_String: Any = tuple[str, Label]
_Length = Annotated[Whole, Meta(ge=0, le=LONGEST_TEXT)]
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_UTF_16 = "if they count UTF-16 units, as doccano's do, use {utf_16}"
_UTF_8 = "if they count bytes, use {utf_8}; if not, {code_points}"
_SEPARATOR = re.compile(r"[,;|\n]")
_SPANS_TO_WEIGH = 500
_UNITS_TO_KEEP, _STRAYS_TO_SEEK, _STRAYS_TO_REFUSE = 50_000, 2_000, 5
_SHIFTS = {
    f"they fit words if {way}. Mend them, or confirm them with {{code_points}}": shift
    for way, shift in {
        "ends are included": (0, 1),
        "they count from 1": (-1, 0),
        "all are 1 less": (-1, -1),
    }.items()
}


def units_of(entry: Entry) -> Units:
    """What a record says that its offsets count."""
    if (units := entry.tokens if entry.text is None else entry.text) is not None:
        return units
    length = entry.fields.get("length")
    return None if length is None else int(shaped(length, _Length, f"{entry.location}: 'length'"))


def require_same(own: Units, common: Units, entry: Entry, owner: Entry) -> None:
    sizes = [each if isinstance(each, int) else len(each or ()) for each in (own, common)]
    mine, theirs = (
        f"{size} {'tokens' if isinstance(each, list) else 'characters'}"
        for size, each in zip(sizes, (own, common), strict=True)
    )
    if not (isinstance(own, Sequence) and isinstance(common, Sequence)):
        if sizes[0] != sizes[1]:
            raise entry.error(f"the length is {sizes[0]}, but {owner.location} has {theirs}")
    elif type(own) is not type(common):
        raise entry.error(f"the spans are over {mine}, but those at {owner.location} over {theirs}")
    elif own != common:
        raise entry.error(
            f"the record differs from {owner.location}: {differing_units(common, own)}. "
            f"If it is the same sentence, use {spelt('align', True)}"
        )


class SpanReader:
    """One side's. Only all its spans together show whether their offsets count what is assumed."""

    def __init__(self, options: Options, *, is_reference: bool) -> None:
        self._is_reference = is_reference
        self._counted = options.offsets and options.offsets.split(",")[0 if is_reference else -1]
        self._names = {} if options.id2label is None else id2label("", options.id2label)
        self._weighed = self._weighed_as_bytes = 0
        self._doubts: dict[str, tuple[str, int]] = {}
        """For each other way of counting: where it first fits better, and by how much in all."""

        self._opening: list[Sequence[str]] = []
        self._kept = self._seen = self._absent_less_found = 0
        self._strays: dict[str, str] = {}
        """Where each entity is given that its text lacks, if the record does not quote the text."""

    def passage(self, entry: Entry, units: Units) -> Annotation:
        warn = entry.source.warnings.at(entry.location)
        items = list(plain_spans(entry.items or [], warn))
        if isinstance(units, str | list) and units:
            self._seen += len(units)
            if self._kept < _UNITS_TO_KEEP:
                self._opening.append(units)
                self._kept = self._seen
        if not items or any(kind_of(item) == "spans" for item in items):
            spans = self._by_offsets(items, units, entry) if items else []
            return Annotation(units, spans=spans, source=entry.location)
        if not isinstance(units, Sequence):
            raise entry.error(
                "entities without offsets need the text or the tokens, on some side. If these are "
                f"alternatives, use {spelt('scheme', 'plain')}"
            )
        strings = [_string(item, f"{entry.location}, span {n}") for n, item in enumerate(items, 1)]
        spans = located(strings, units)
        for item, (text, *_), span in zip(items, strings, spans, strict=True):
            self._absent_less_found += 1 if span.start == span.end else -1
            if span.start == span.end and isinstance(item, dict) and item.get("unlisted"):
                parts = located([(each, "", False) for each in _SEPARATOR.split(text)], units)
                if sum(each.start < each.end for each in parts) > 1:
                    cause = f"{quoted(text)} is several entities in one string; give a list of them"
                    raise NotUnderstoodError(f"{entry.location}: {cause}")
            if span.start == span.end and self._is_reference:
                raise entry.error(f"{quoted(text)} is not in the text, or not as often")
            if span.start == span.end:
                warn(
                    "absent-entities",
                    f"{quoted(text)} is not in the text as often, so it is a false positive",
                )
                if not (entry.text or entry.tokens) and len(self._strays) < _STRAYS_TO_SEEK:
                    self._strays.setdefault(text, entry.location)
        return Annotation(units, spans=spans, source=entry.location)

    def require_no_doubt(self) -> None:
        if self._absent_less_found > 0:
            texts = "\n".join(map(squeezed, self._opening))
            moved = [each for each in self._strays if squeezed(each) in texts]
            # A weak model's inventions are in other texts too, but few of them.
            are_many = 2 * len(moved) * self._seen > len(self._strays) * self._kept
            if are_many and len(moved) >= _STRAYS_TO_REFUSE:
                raise InputError(
                    f"{self._strays[moved[0]]}: most entities are not in their text, and some, as "
                    f"{quoted(moved[0])}, are in another record's; put the records in one order, "
                    "or confirm it by giving each its 'text'"
                )
        for advice, (location, gain) in self._doubts.items():
            if gain > (advice in _SHIFTS):
                cause = "the offsets do not seem to count characters"
                raise InputError(f"{location}: {cause}; {self._worded(advice)}")

    def _worded(self, advice: str) -> str:
        def either(name: str) -> str:
            own = f"{name},code-points" if self._is_reference else f"code-points,{name}"
            return f"{spelt('offsets', name)}, or {spelt('offsets', own)} if only this side's do"

        code_points = spelt("offsets", "code-points")
        return advice.format(
            utf_8=either("utf-8"), utf_16=either("utf-16"), code_points=code_points
        )

    def _by_offsets(self, items: Sequence[Any], units: Units, entry: Entry) -> list[Span]:
        text = units if isinstance(units, str) else ""
        length = len(units) if isinstance(units, Sequence) else units
        has_wide = not text.isascii() and bool(_TWO_UNITS.search(text))
        from_utf_16 = _characters_at(text, "utf-16-le", 2) if has_wide else {}
        moved = from_utf_16 if self._counted == "utf-16" else {}
        if self._counted == "utf-8":
            moved = _characters_at(text, "utf-8", 1)
        spans, quotations, errors = [], [], []
        for number, item in enumerate(items, 1):
            location = f"{entry.location}, span {number}"
            start, end, label = self._fields(item, location)
            if moved and text:
                # An offset inside a character moves to its end.
                start, end = (
                    next(filter(None, map(moved.get, range(at, at + 4))), at) if at > 0 else at
                    for at in (start, end)
                )
            fields = item if isinstance(item, dict) else {}
            if "entity_group" in fields:
                start = _as_a_pipeline_means(fields, start, end, units, location)
            quotation = fields.get("text") if text else None
            if isinstance(quotation, str):
                # Label Studio writes a line end as two characters, and several spaces as one.
                is_same = squeezed(quotation.replace("\\n", "")) == squeezed(text[start:end])
                quotations.append(
                    Quotation([(start, end)], text[start:end] if is_same else quotation)
                )
            try:
                spans.append(span_over([(start, end)], label, length, location))
                if isinstance(quotation, str) and (cause := quotations[-1].error(text)):
                    raise InputError(f"{location}: {cause}")
            except InputError as error:
                errors.append(error)
        if errors:
            reason = miscounting(quotations, text)
            if has_wide and not self._counted:
                raise NotUnderstoodError(
                    f"{errors[0]}. The text has emoji or the like; {self._worded(_UTF_16)}"
                )
            if not (reason or self._counted or text.isascii()):
                last = max(self._fields(item, "")[1] for item in items)
                if len(text) < last <= len(text.encode(errors="replace")):
                    reason = f"The text is not ASCII; {self._worded(_UTF_8)}"
            raise InputError(f"{errors[0]}. {reason}") if reason else errors[0]
        if spans and text and not (quotations or self._counted):
            self._weigh(spans, text, from_utf_16, entry)
        return spans

    def _weigh(
        self, spans: Sequence[Span], text: str, from_utf_16: dict[int, int], entry: Entry
    ) -> None:
        def misfit(start: int, end: int) -> bool:
            return cuts_a_word(text, start, end) or text[start:end] != text[start:end].strip()

        gains = {}
        if from_utf_16:
            moved = [[from_utf_16.get(at, -1) for at in span[:2]] for span in spans]
            misfits = sum(-1 in each or misfit(*each) for each in moved)
            # Where words do not show it, as in Chinese, doccano's own key does.
            is_doccanos = "Comments" in entry.fields and moved != [[*span[:2]] for span in spans]
            gains[_UTF_16] = sum(misfit(*span[:2]) for span in spans) - misfits or is_doccanos
        if not text.isascii() and self._weighed_as_bytes < _SPANS_TO_WEIGH:
            self._weighed_as_bytes += len(spans)
            from_bytes = _characters_at(text, "utf-8", 1)
            places = ((span[:2], [from_bytes.get(at, -1) for at in span[:2]]) for span in spans)
            gains[_UTF_8] = sum(
                misfit(*own) - 4 * (-1 in other or misfit(*other))
                for own, other in places
                if [*own] != other
            )
        if self._weighed < _SPANS_TO_WEIGH:
            self._weighed += len(spans)
            for advice, (first, last) in _SHIFTS.items():
                # One system's slips must not pass for another way of counting.
                gains[advice] = sum(
                    misfit(start, end)
                    - 4
                    * (
                        start + first < 0
                        or end + last > len(text)
                        or misfit(start + first, end + last)
                    )
                    for start, end, *_ in spans
                )
        if (tokens := entry.tokens) and len(tokens) < len(squeezed(text)):
            gains["if they count 'tokens', remove 'text'"] = sum(
                misfit(*span[:2]) if span.end <= len(tokens) else -LONGEST_TEXT for span in spans
            )
        for advice, gain in gains.items():
            location, before = self._doubts.get(advice, ("", 0))
            self._doubts[advice] = location or entry.location * (gain > 0), before + gain

    def _fields(self, item: Any, location: str) -> tuple[int, int, str]:
        """The start, the end and the label."""
        if isinstance(item, dict):
            if "entity" in item and ("index" in item or str(item["entity"])[:2] in ("B-", "I-")):
                raise NotUnderstoodError(
                    f"{location}: these are a pipeline's pieces of words, which were not "
                    'aggregated; run it with aggregation_strategy="first"'
                )
            parts = [(keys[0], under(keys, item)) for keys in (START_KEYS, END_KEYS, LABEL_KEYS)]
            for key in (key for key, part in parts if part is None):
                raise InputError(f"{location}: the span has no {key!r}: {shown(item)}")
            *ends, label = (part for _, part in parts)
            item = [*ends, self._names.get(label, str(label)) if type(label) is int else label]
        start, end, label = shaped(item, _Offsets, f"{location}: as [start, end, label]")
        return int(start), int(end), label.strip()


def _characters_at(text: str, encoding: str, width: int) -> dict[int, int]:
    """Each offset in characters, by the offset in units of `width` bytes."""
    sizes = (len(each.encode(encoding, "replace")) // width for each in text)
    return {edge: at for at, edge in enumerate(accumulate(sizes, initial=0))}


def _string(item: Any, location: str) -> tuple[str, str, bool]:
    """The text, the label, and whether it is in order."""
    is_ordered = not isinstance(item, dict) or item.get("ordered", True)
    if isinstance(item, dict):
        key = next((key for key in QUOTING_KEYS if key in item), None)
        item = [item.get(key), under([each for each in LABEL_KEYS if each != key], item)]
        if isinstance(item[1], dict):
            raise InputError(f"{location}: the label must be a string, not {shown(item[1])}")
    text, label = shaped(item, _String, f"{location}: as an entity's text and its label")
    if label[:2] in ("B-", "I-"):
        raise NotUnderstoodError(f"{location}: {quoted(label)} tags one token; give a list of tags")
    return text, label.strip(), is_ordered


def _as_a_pipeline_means(
    item: dict[str, Any], start: int, end: int, units: Units, location: str
) -> int:
    """The start, less a space that a tokeniser took in. `word` may have lost case and accents."""

    def letters(text: str) -> list[str]:
        return list(filter(str.isalnum, unicodedata.normalize("NFKD", text.casefold())))

    word = str(item.get("word", "[UNK]"))
    found = units[start:end] if isinstance(units, str) else ""
    is_lost = re.search(r"\[UNK]|<unk>|\ufffd", word) or not isinstance(units, Sequence)
    if not is_lost and letters(word) != letters(found):
        raise NotUnderstoodError(
            f"{location}: {quoted(word)} is not at {start} to {end}; give the text that the "
            "pipeline read, under 'text'"
        )
    return end - len(found.lstrip()) if found.strip() and end <= len(units or ()) else start  # type: ignore[arg-type]
