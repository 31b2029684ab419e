"""The sides of one record, each as tags, as offsets or as strings, over the same units."""

from collections.abc import Iterator, Sequence
from itertools import chain, compress
from typing import Any

from ..core.annotation import Annotation, Answer
from ..core.errors import InputError, NotUnderstoodError, caught
from ..core.items import Item
from ..core.messages import counted
from ..core.options import Options
from ..files.json_text import shown
from ..tags.answers import answer
from ..tags.lookalikes import OF_PIECES, are_pieces
from .in_step import StepCheck
from .jsonl_fields import Entry
from .jsonl_records import QUOTING_KEYS, Kind, kind_of, under
from .jsonl_spans import SpanReader, Units, require_same, units_of
from .label_ids import LabelNames, are_strings
from .locating import squeezed
from .pairing import undamaged

UNKNOWN_LENGTH = "unknown-length"
_OF_A_TASK_DONE = ("answer", "annotator")


class Sides:
    def __init__(self, kinds: Sequence[Kind], options: Options) -> None:
        self._kinds, self._options, self._plain = kinds, options, set[str]()
        self._names = None if options.id2label is None else LabelNames(options.id2label)
        self._spans = [SpanReader(options, is_reference=not at) for at in range(len(kinds))]
        self._steps = [StepCheck() for _ in kinds]
        self._tagged = [at for at, kind in enumerate(kinds) if kind == "tags"]
        self._is_mixed = "tags" in kinds and len(set(kinds)) > 1

    def items(self, rows: Iterator[list[Entry]]) -> Iterator[Item]:
        for number, entries in enumerate(rows):
            found: list[Any] = []
            for side in range(len(entries)):
                try:
                    found.append(self._annotation(side, entries, found[0] if found else None))
                except NotUnderstoodError:
                    raise
                except InputError as error:
                    # A reference is left out only if it would be for any system.
                    alone = entries[:1] * len(entries)
                    if not side and str(caught(self._annotation, 0, alone, None)) != str(error):
                        raise
                    # Until one record has been read, the file may be sound in an unknown form.
                    is_known = number or error is entries[side].damage
                    found.append(error if is_known else NotUnderstoodError(error))
            if sides := undamaged(found, [each.source for each in entries], Annotation.emptied):
                if sides[0].units is None:
                    _end_with_the_last_span(sides, entries[0])
                yield Item(sides[0], sides[1:])
        for each in self._spans:
            each.require_no_doubt()

    def _annotation(self, side: int, entries: Sequence[Entry], gold: Any) -> Any:
        entry, kind = entries[side], self._kinds[side]
        if isinstance(gold, InputError):
            return gold
        if side and entry is entries[0]:  # It stands in for a record that could not be read.
            return gold.emptied()
        if entry.damage:
            raise entry.damage
        if entry.items is None and "annotation_id" not in entry.fields:
            if not side and kind != "tags" and entry.fields.keys().isdisjoint(_OF_A_TASK_DONE):
                raise entry.error("the reference may be unannotated; if it has no span, write []")
            message = "the record has no tags or spans, and counts as unanswered"
            entry.source.warnings.warn("unanswered-records", entry.location, message)
        tagged = [entries[at] for at in self._tagged]
        if kind != "tags" and tagged:
            units = self._beside_tags(entry, kind, _words(tagged[0], entries), tagged[0])
            return self._spans[side].passage(entry, units, gold)
        if kind != "tags":
            return self._spans[side].passage(entry, self._units(entry, entries), gold)
        if entry.items and kind_of(entry.items[0]) != "tags":
            raise entry.error("this is not a list of tags, as the first list read is")
        sentence = self._sentence(entry, tagged)
        if side and self._kinds[0] == "tags" and not self._options.align:
            self._steps[side].require(gold, sentence, entry.source)
        if self._is_mixed:
            sentence.units = _words(entry, entries)
            if sentence.tags and not sentence.units:
                how = "pass `tokens=` in Python, or give each record 'tokens'"
                raise entry.error(f"to be compared with spans, tags need their words; {how}")
            if sentence.is_ambiguous or len(sentence.units) != len(sentence.tags):
                raise entry.error("beside spans, each token needs its word and just one tag")
        return sentence

    def _sentence(self, entry: Entry, tagged: Sequence[Entry]) -> Annotation:
        """`tagged` are the sides that have tags. One without any has left each token unanswered."""
        tokens, values, ignored = entry.tokens, entry.items, self._options.ignore_index
        if values is None:
            known = (each for own in (entry, *tagged) for each in (own.items, own.tokens))
            if (first := next((each for each in known if each is not None), None)) is None:
                raise entry.error("neither side has tags or tokens for this record")
            values = [None] * len(first)
        if (mask := tagged[0].items) and type(mask[0]) is int and ignored in mask:
            kept = [label != ignored for label in mask]
            values = [*compress(values, kept)] if len(values) == len(kept) else values
            tokens = [*compress(tokens, kept)] if tokens and len(tokens) == len(kept) else tokens
        words = entry.fields.get("word_ids")
        if type(words) is list and len(words) == len(values) > len({*map(str, words)}):
            raise NotUnderstoodError(f"{entry.location}: 'word_ids' repeats, so {OF_PIECES}")
        if tokens is not None and len(tokens) != len(values):
            cause = f"{counted(len(values), 'tag')} for {counted(len(tokens), 'token')}"
            raise entry.error(OF_PIECES if are_pieces([*map(str, tokens + values)]) else cause)
        origin = entry.location if entry.line is None else entry.source.name
        units = len(values) if tokens is None else tokens
        found = Annotation(units, tags=values, source=origin, line=entry.line, token_a_line=False)
        # Most sentences have only tags that were met before, and need no converting.
        if not (are_strings(values) and self._plain.issuperset(values)):
            found.tags = [self._answer(each, found.location(at)) for at, each in enumerate(values)]
            found.is_ambiguous = not are_strings(found.tags)
        return found

    def _answer(self, value: Any, location: str) -> Answer:
        options = self._options
        if type(value) is int and self._names:
            (value,) = self._names.tags([value], lambda _: location, takes_scores=False)
        elif type(value) is int and (str(value) in options.label_map or options.scheme == "plain"):
            value = str(value)
        elif isinstance(value, dict) and {str, dict, list} & {*map(type, value.values())}:
            raise InputError(
                f"{location}: {shown(value)} is no tag, weights or span; give a tag as a string, "
                "and a span with 'start', 'end' and 'label'"
            )
        if (found := answer(value, location, options.alternatives)) == value and type(found) is str:
            self._plain.add(found)
        return found

    def _units(self, entry: Entry, entries: Sequence[Entry]) -> Units:
        """A side that lacks the text, or the tokens, takes another's."""
        own = units_of(entry)
        if type(own) in (str, list) and (self._options.align or own == units_of(entries[0])):
            return own
        stated = [(each, units_of(each)) for each in entries]
        owner, common = min(
            stated, key=lambda each: (type(each[1]) not in (str, list), each[1] is None)
        )
        if own is not None and own != common:
            require_same(own, common, entry, owner)
        return common

    def _beside_tags(self, entry: Entry, kind: Kind, words: list[str], tagged: Entry) -> Units:
        """Strings are sought among the words. Offsets keep their text, which is then aligned."""
        own = entry.tokens if entry.text is None else entry.text
        if own is not None and not self._options.align and squeezed(own) != squeezed(words):
            require_same(squeezed(own), squeezed(words), entry, tagged)
        items = entry.items or ()
        # A pipeline counts characters, even where its record has tokens.
        is_piped = any(type(each) is dict and "entity_group" in each for each in items)
        if kind == "strings" or (own is not None and (entry.text is not None or not is_piped)):
            return words if kind == "strings" else own
        if tagged.text or all(type(each) is dict and under(QUOTING_KEYS, each) for each in items):
            return tagged.text or " ".join(words)
        raise entry.error("the offsets could count characters or tokens; add 'text' or 'tokens'")


def _words(entry: Entry, entries: Sequence[Entry]) -> list[str]:
    known = chain(
        (each.tokens for each in (entry, *entries)),
        (each.text and each.text.split() for each in (entry, *entries)),
    )
    return list(next(filter(None, known), []))


def _end_with_the_last_span(sides: Sequence[Annotation], gold: Entry) -> None:
    message = "the record has no text, tokens or length, so only whole spans are scored"
    gold.source.warnings.warn(UNKNOWN_LENGTH, gold.location, message)
    length = max((span.end for each in sides for span in each.spans), default=0)
    for each in sides:
        each.units = length
