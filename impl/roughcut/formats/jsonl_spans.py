"""JSON records that list spans: by their offsets in a text or among tokens, or as strings.

A span is `[start, end, label]`, `[text, start, end, label]`, or an object with these keys:

- start: `start`, `start_offset`, `start_char`, `begin`
- end: `end`, `end_offset`, `end_char`
- label: `label`, `type`, `entity_group`, `entity_type`, `category`, `tag`, `entity`
- what it quotes: `text`, or a pipeline's `word`; each is checked

An entity without offsets is `{"text": "Oslo", "label": "LOC"}`, `["Oslo", "LOC"]` or `{"LOC":
["Oslo"]}`. It is sought in the reference, whatever the spaces, and stands for one occurrence: by
preference a whole word, not yet taken, and after the entity before. If none is left, it is a false
positive. Under a type, `""` is no entity, and several in one string are refused. So is what may
stand for no entity, until `--map None=O` drops it or `--map None=None` counts it.

A prediction without its text is refused if its entities or spans fit other records better.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence, Set
from itertools import accumulate, compress, pairwise, repeat
from typing import Annotated, Any, NamedTuple

from msgspec import Meta

from ..core.annotation import Annotation
from ..core.errors import InputError, NotUnderstoodError
from ..core.messages import quoted
from ..core.option_values import id2label
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.shapes import Label, Whole, shaped
from ..core.spans import Span
from ..core.spelling import spelt
from ..files.json_text import shown
from ..files.source import LONGEST_TEXT
from ..tags.lookalikes import PLACEHOLDER
from .fields import is_tag
from .jsonl_exports import plain_spans
from .jsonl_fields import Entry
from .jsonl_records import END_KEYS, LABEL_KEYS, QUOTING_KEYS, START_KEYS, kind_of, under
from .locating import cuts_a_word, located, squeezed
from .offsets import Quotation, differing_units, miscounting, span_over
from .pairing import OrderCheck

Units = int | Sequence[str] | None

_Offsets: Any = tuple[Whole, Whole, Label]
_String: Any = tuple[str, Label]
_Length = Annotated[Whole, Meta(ge=0, le=LONGEST_TEXT)]
_TWO_UNITS = re.compile("[\U00010000-\U0010ffff]")
_ENCODINGS = {
    "utf-16": "if they count UTF-16 units, as doccano's do, use {utf_16}",
    "utf-8": "if they count bytes, use {utf_8}; if not, {code_points}",
}
_CONFIRM = "Mend them, or confirm them with {code_points}"
_TOKENS = "if they count words, give 'tokens' and no 'text'; if not, use {code_points}"
_NOT_AGGREGATED = (
    "tags a token or a piece that was not aggregated. Run the pipeline with "
    'aggregation_strategy="first", or give each entity one span, or each word one tag'
)
_NO_LETTER = re.compile(r"[\W_]+")
_SEPARATOR = re.compile(r"[,;|\n]")
_NOTHING = re.compile(r"\W*(?:none|null|n/a|not? .*(?:found|entit.*))?\W*", re.IGNORECASE)
_SPANS_TO_WEIGH = 500
_SHIFTS = {
    "ends are included": (0, 1),
    "they count from 1": (-1, 0),
    "all are 1 less": (-1, -1),
    "ends are 1 less": (0, -1),
    "starts are 1 more": (1, 0),
    "all are 1 more": (1, 1),
}


class _Doubt(NamedTuple):
    """Another reading of a side's spans."""

    message: str
    least_gain: int


_CASE = _Doubt("most entities are in the text only in another case or punctuation; copy them", 3)
_UNITS = _Doubt(
    "hardly a span has the reference's offsets, and no text shows what they count. If one side "
    "counts tokens, convert it to characters; only if both count alike, use {code_points}",
    10,
)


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
        self._label_map, self._order = options.label_map, OrderCheck()
        self._mapped = options.relabelling.seen
        self._weighed, self._gains = Counter[str](), Counter[_Doubt]()
        self._places: dict[_Doubt, str] = {}
        """Where each other reading first fits better."""

    def passage(self, entry: Entry, units: Units, gold: Annotation | None) -> Annotation:
        warn = entry.source.warnings.at(entry.location)
        items = list(plain_spans(entry.items or [], warn, entry.location))
        for item in items:
            if isinstance(item, dict):
                self._require_whole_entity(item, entry.location)
        is_bare = gold is not None and not (entry.text or entry.tokens) and self._order.is_open
        if not items or any(kind_of(item) == "spans" for item in items):
            spans = self._by_offsets(items, units, entry) if items else []
            is_open = spans and not self._counted and self._weighed["compared"] < _SPANS_TO_WEIGH
            if gold and is_open and not (isinstance(units, str) and _are_quoted(items)):
                self._compare(spans, {span[:3] for span in gold.spans}, entry.location)
            if gold and is_open and gold.spans and not isinstance(units, Sequence):
                shared = len({span[:2] for span in spans} & {span[:2] for span in gold.spans})
                self._doubt(_UNITS, min(len(spans), len(gold.spans)) - 10 * shared, entry.location)
            if gold and is_bare:  # One span may be in another record by chance, but hardly two.
                self._order.add({*gold.spans}, [*pairwise(spans)], entry.location)
            return Annotation(units, spans=spans, source=entry.location)
        if not isinstance(units, Sequence):
            raise entry.error(
                "entities without offsets need the text or the tokens, on some side. If these are "
                f"alternatives, use {spelt('scheme', 'plain')}"
            )
        strings = [_string(item, f"{entry.location}, span {n}") for n, item in enumerate(items, 1)]
        letters, spans = _letters(units), located(strings, units)
        if not self._is_reference:
            are_absent = (
                span.start == span.end and not _holds(letters, text)
                for span, (text, *_) in zip(spans, strings, strict=True)
            )
            are_meant = [*map(self._is_an_entity, items, strings, are_absent, repeat(entry))]
            items, strings = [*compress(items, are_meant)], [*compress(strings, are_meant)]
            spans = [*compress(spans, are_meant)]
        if is_bare:
            self._order.add(letters, [[_letters(s[0])] for s in strings], entry.location)
        for item, (text, *_), span in zip(items, strings, spans, strict=True):
            is_found = span.start < span.end
            is_recased = not is_found and _holds(letters, text)
            self._doubt(_CASE, is_recased - is_found, entry.location)
            if is_found:
                continue
            absence = f"{quoted(text)} is not in the text as often"
            if self._is_reference:
                raise entry.error(absence)
            if isinstance(item, dict) and item.get("unlisted"):
                parts = located([(each, "", False) for each in _SEPARATOR.split(text)], units)
                if sum(each.start < each.end for each in parts) > 1:
                    cause = f"{quoted(text)} is several entities in one string; give a list of them"
                    raise NotUnderstoodError(f"{entry.location}: {cause}")
            warn("absent-entities", f"{absence}, so it is a false positive")
        return Annotation(units, spans=spans, source=entry.location)

    def _require_whole_entity(self, item: dict[str, Any], location: str) -> None:
        """With or without offsets, a pipeline may give parts of entities."""
        if {"entity", "index"} <= item.keys() and ("word" in item or kind_of(item) == "spans"):
            raise NotUnderstoodError(f"{location}: {quoted(str(item['entity']))} {_NOT_AGGREGATED}")
        if not PLACEHOLDER.fullmatch(label := str(item.get("entity_group"))):
            return
        # It joins neighbours with one id, which is right only if each type has just one.
        name = self._label_map.get(label)
        ids = [each for each, own in self._label_map.items() if own == name]
        if name != OUTSIDE and (name is None or is_tag(name) or len(ids) > 1):
            raise NotUnderstoodError(
                f"{location}: {quoted(label)} is an id, so the pipeline could not tell B, I and O "
                "apart. Set model.config.id2label to the model's tags, and run the pipeline again"
            )

    def _is_an_entity(
        self, item: Any, string: tuple[str, str, bool], is_absent: bool, entry: Entry
    ) -> bool:
        """A model may fill an empty list with a word, or add a list of remarks beside the types."""
        (text, label, _), fields = string, item if isinstance(item, dict) else {}
        is_alone = fields.get("alone", len(entry.items or ()) == 1)
        if (is_alone or is_absent) and text in self._label_map:
            self._mapped.add(text)
            return self._label_map[text] != OUTSIDE
        if not text.strip():
            return False
        is_null = _NOTHING.fullmatch(label)
        if (is_null or fields.get("foreign")) and label not in self._label_map:
            self._doubt_of(label, "no type", 3 if is_absent or is_null else -9, entry.location)
        elif is_absent and self._label_map.get(label) != OUTSIDE:
            gain = 3 if _NOTHING.fullmatch(text) else 1 if is_alone else -3
            self._doubt_of(text, "no entity", gain, entry.location)
        return True

    def _doubt_of(self, name: str, meaning: str, gain: int, location: str) -> None:
        dropped, kept = (spelt("label_map", {name: each}) for each in (OUTSIDE, name))
        message = f"{quoted(name)} may mean {meaning}; if so, use {dropped}, and if not, {kept}"
        self._doubt(_Doubt(message.replace("{", "{{").replace("}", "}}"), 3), gain, location)

    def require_no_doubt(self) -> None:
        self._order.require()
        for doubt, location in self._places.items():
            if self._gains[doubt] >= doubt.least_gain:
                raise InputError(f"{location}: {self._worded(doubt.message)}")

    def _doubt(self, doubt: _Doubt, gain: int, location: str) -> None:
        self._gains[doubt] += gain
        if gain > 0:
            self._places.setdefault(doubt, location)

    def _compare(self, spans: Sequence[Span], expected: Set[Any], location: str) -> None:
        """Note how many more spans would be right if all were moved alike."""
        self._weighed["compared"] += len(spans)
        loss = 3 * sum(span[:3] in expected for span in spans)
        for way, (first, last) in _SHIFTS.items():
            gain = sum((a + first, b + last, label) in expected for a, b, label, _ in spans)
            doubt = _Doubt(f"the offsets match the reference's if {way}. {_CONFIRM}", 5)
            self._doubt(doubt, gain - loss, location)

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
        moved = _characters_at(text, self._counted) if self._counted in _ENCODINGS else {}
        spans, quotations, errors = [], [], []
        for number, item in enumerate(items, 1):
            location = f"{entry.location}, span {number}"
            start, end, label = self._fields(item, location)
            if moved:  # An offset inside a character moves to its end.
                start, end = (
                    next(filter(None, map(moved.get, range(at, at + 4))), at) if at > 0 else at
                    for at in (start, end)
                )
            fields = item if isinstance(item, dict) else {}
            if "entity_group" in fields:
                start = _as_a_pipeline_means(fields, start, end, units, location)
            if text and isinstance(quotation := fields.get("text"), str):
                # Label Studio writes a line end as two characters, and several spaces as one.
                is_same = squeezed(quotation.replace("\\n", "")) == squeezed(text[start:end])
                quotations.append(
                    Quotation([(start, end)], text[start:end] if is_same else quotation)
                )
                if not is_same:
                    errors.append(f"{location}: {quotations[-1].error(text)}")
            try:
                spans.append(span_over([(start, end)], label, length, location))
            except InputError as error:
                errors.append(str(error))
        if errors and not self._counted and _TWO_UNITS.search(text):
            advice = self._worded(_ENCODINGS["utf-16"])
            raise NotUnderstoodError(f"{errors[0]}. The text has emoji or the like; {advice}")
        if errors:
            reason = miscounting(quotations, text)
            if isinstance(units, list) and "past the end" in errors[0]:
                reason = "Without a 'text', both sides' offsets must count the 'tokens'"
            elif not (reason or self._counted or text.isascii()):
                reason = f"The text is not ASCII; {self._worded(_ENCODINGS['utf-8'])}"
            raise InputError(". ".join(filter(None, [errors[0], reason])))
        is_settled = text.isascii() and self._weighed["shifted"] >= _SPANS_TO_WEIGH
        if spans and text and not (quotations or self._counted or is_settled):
            self._weigh([span[:2] for span in spans], text, entry)
        return spans

    def _weigh(self, places: Sequence[tuple[int, int]], text: str, entry: Entry) -> None:
        """Note how much better the spans fit words under each other way of counting."""

        def misfits(start: int, end: int) -> bool:
            is_padded = text[start:end] != text[start:end].strip()
            return (
                min(start, end) < 0 or end > len(text) or is_padded or cuts_a_word(text, start, end)
            )

        ways = {}
        for name, advice in () if text.isascii() else _ENCODINGS.items():
            if self._weighed[advice] < _SPANS_TO_WEIGH and (moved := _characters_at(text, name)):
                ways[advice, 1] = [(moved.get(a, -1), moved.get(b, -1)) for a, b in places]
        if self._weighed["shifted"] < _SPANS_TO_WEIGH:
            self._weighed["shifted"] += len(places)
            for way, (first, last) in [*_SHIFTS.items()][:3]:
                advice = f"they fit words if {way}. {_CONFIRM}"
                ways[advice, 2] = [(start + first, end + last) for start, end in places]
            if (words := len(entry.tokens or text.split())) < len(squeezed(text)):
                # Any tokens fit words.
                fitting = [(0, 0) if end <= words else (-1, -1) for _, end in places]
                ways[_TOKENS, 1 if entry.tokens else 5] = fitting
        for (advice, least_gain), others in ways.items():
            pairs = [pair for pair in zip(places, others, strict=True) if pair[0] != pair[1]]
            self._weighed[advice] += len(places)
            # One system's slips must not pass for another way of counting.
            gain = sum(misfits(*own) - 4 * misfits(*other) for own, other in pairs)
            if pairs and "Comments" in entry.fields and advice == _ENCODINGS["utf-16"]:
                gain = gain or 1  # Where words do not show it, as in Chinese, doccano's key does.
            message = f"the offsets do not seem to count characters; {advice}"
            self._doubt(_Doubt(message, least_gain), gain, entry.location)

    def _fields(self, item: Any, location: str) -> tuple[int, int, str]:
        """The start, the end and the label."""
        if isinstance(item, dict):
            parts = [(keys[0], under(keys, item)) for keys in (START_KEYS, END_KEYS, LABEL_KEYS)]
            for key in (key for key, part in parts if part is None):
                raise InputError(f"{location}: the span has no {key!r}: {shown(item)}")
            *ends, label = (part for _, part in parts)
            item = [*ends, self._names.get(label, str(label)) if type(label) is int else label]
        start, end, label = shaped(item, _Offsets, f"{location}: as [start, end, label]")
        if label[:2] in ("B-", "I-") and label not in self._label_map:
            raise NotUnderstoodError(f"{location}: {quoted(label)} {_NOT_AGGREGATED}")
        return int(start), int(end), label.strip()


def _letters(text: Sequence[str]) -> str:
    """Without case, accents and punctuation."""
    return _NO_LETTER.sub("", unicodedata.normalize("NFKD", "".join(text).casefold()))


def _holds(letters: str, text: str) -> bool:
    return (own := _letters(text)) in letters and bool(own)


def _are_quoted(items: Sequence[Any]) -> bool:
    return any(isinstance(each, dict) and under(("text", "word"), each) for each in items)


def _characters_at(text: str, unit: str | None) -> dict[int, int]:
    """Each offset in characters, by the offset in such units. Nothing if they are the same."""
    if text.isascii() or (unit == "utf-16" and not _TWO_UNITS.search(text)):
        return {}
    encoding, width = ("utf-8", 1) if unit == "utf-8" else ("utf-16-le", 2)
    sizes = (len(each.encode(encoding, "replace")) // width for each in text)
    return {edge: at for at, edge in enumerate(accumulate(sizes, initial=0))}


def _string(item: Any, location: str) -> tuple[str, str, bool]:
    """The text, the label, and whether it is in order."""
    is_ordered = not isinstance(item, dict) or item.get("ordered", True)
    if isinstance(item, dict):
        key = next((key for key in QUOTING_KEYS if key in item), None)
        item = [item.get(key), under([each for each in LABEL_KEYS if each != key], item)]
    if isinstance(item, list) and dict in map(type, item[1:]):
        raise NotUnderstoodError(f"{location}: the label is {shown(item[-1])}; give just its name")
    text, label = shaped(item, _String, f"{location}: as an entity's text and its label")
    if label[:2] in ("B-", "I-"):
        raise NotUnderstoodError(f"{location}: {quoted(label)} {_NOT_AGGREGATED}")
    return text, label.strip(), is_ordered


def _as_a_pipeline_means(
    item: dict[str, Any], start: int, end: int, units: Units, location: str
) -> int:
    """The start, less a space that a tokeniser took in. `word` may have lost case and accents."""
    word = str(item.get("word", "[UNK]"))
    found = units[start:end] if isinstance(units, str) else ""
    is_lost = re.search(r"\[UNK]|<unk>|\ufffd", word) or not isinstance(units, Sequence)
    if not is_lost and _letters(word) != _letters(found):
        raise NotUnderstoodError(
            f"{location}: {quoted(word)} is not at {start} to {end}; give the text that the "
            "pipeline read, under 'text'"
        )
    return end - len(found.lstrip()) if found.strip() and end <= len(units or ()) else start  # type: ignore[arg-type]
