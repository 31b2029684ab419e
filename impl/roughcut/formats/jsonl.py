"""JSON Lines: a record for each sentence or document, with a list of tags or of spans."""

import json
import re
from collections import deque
from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from typing import Any

from ..core.annotation import Annotation
from ..core.errors import InputError, caught
from ..core.items import Dataset, Item
from ..core.options import OPTIONS, Options
from ..core.spelling import spelt
from ..files.in_memory import RecordsInMemory
from ..files.json_records import JsonRecord
from ..files.source import Source
from .column_text import SENTENCE_A_ROW
from .fields import ROLES
from .format import Format, Writer
from .jsonl_exports import is_declined
from .jsonl_fields import Entry, Records, is_id
from .jsonl_records import Kind
from .jsonl_sides import UNKNOWN_LENGTH, Sides
from .jsonl_values import values_in
from .pairing import CountError, paired, require_one_order, require_rising, varying

_OPENING = re.compile(r'\s*(?:\{\s*["}]|\[\s*["\[{]|\[\]\s*\[|\[null\b|\[-?\d+[],])')
_OF_AMBIGUITY = ("ambiguity", "probabilities")
_OF_KEYS = ("columns", "token_column", "offsets", "id2label", "ignore_index")


def read(reference: Source, predictions: Sequence[Source] | None, options: Options) -> Dataset:
    """Each side has tags or spans. If they differ in that, they are compared as spans."""
    roles = ROLES if predictions == [] else ROLES[:1]
    has_markers = not isinstance(reference, RecordsInMemory) and "-DOCSTART-" in reference.opening()
    values = values_in(reference, options, roles[0])
    if options.tokens is not None:
        values = _with_words(list(values), reference, options.tokens)
    gold = Records(reference, values, roles, options)
    files = [gold]
    for source in predictions or ():
        files.append(
            Records(source, values_in(source, options, ROLES[1]), ROLES[1:], options, gold)
        )
    kinds = _kinds(files)
    idle = _OF_AMBIGUITY if "tags" in kinds else (*_OF_AMBIGUITY, "tags")
    items = _items(Sides(kinds, options), _rows(files), reference, has_markers)
    if set(kinds) == {"tags"}:
        return Dataset(items, {"tags"}, metrics={"potential"})
    if given := [name for name in options.given if OPTIONS[name].family in idle]:
        raise reference.error(None, f"{spelt(min(given))} applies to tags, but these are spans")
    if "tags" in kinds:
        implied = {"align": True} if "spans" in kinds else {}
        choices = dict.fromkeys(implied, "yes")
        return Dataset(items, {"tags", "spans"}, choices=choices, implied=implied)
    opening = list(islice(items, 1))
    unit = _unit(opening[0]) if opening else "characters"
    has_lengths = UNKNOWN_LENGTH not in reference.warnings.found
    if not has_lengths and (asked := options.given & {"window", "boundary_tolerance"}):
        raise reference.error(None, f"{spelt(min(asked))} needs each record's 'text' or 'length'")
    items = _in_one_unit(chain(opening, items), unit, reference if has_lengths else None)
    return Dataset(items, {"spans"}, unit, has_lengths=has_lengths)


def _items(
    sides: Sides, rows: Iterator[list[Entry]], reference: Source, has_markers: bool
) -> Iterator[Item]:
    """One record too many or too few shifts the rest, so that is the fault to name."""
    try:
        yield from sides.items(rows)
    except InputError as error:
        uneven: object = caught(deque, rows, 0) or error  # Read on to the end.
        if not isinstance(uneven, CountError):
            raise
        is_surplus = has_markers and str(uneven).startswith(f"{reference.name}:")
        raise InputError(f"{uneven}{'. A -DOCSTART- line is no sentence' * is_surplus}") from None


def _resolution(reference: Annotation, tags: Sequence[str | None], _: Options) -> list[str]:
    words = reference.tokens
    return [json.dumps(({"tokens": words} if words else {}) | {"tags": list(tags)})]


def _with_words(records: list[JsonRecord], source: Source, tokens: object) -> Iterator[JsonRecord]:
    from .lists import words_of

    given = RecordsInMemory("tokens", words_of(tokens, len(records)), source.warnings).values()
    for at, ((location, line, value), words) in enumerate(zip(records, given, strict=True)):
        if not isinstance(value, InputError):
            fields = value if isinstance(value, dict) else {"tags": value}
            own = None if isinstance(source, RecordsInMemory) else fields.get("tokens")
            if own not in (None, words):
                raise InputError(f"{location}: the words are not tokens[{at}]; leave out `tokens=`")
            value = fields | {"tokens": words}
        yield JsonRecord(location, line, value)


def _kinds(files: Sequence[Records]) -> list[Kind]:
    """A side with only empty lists has no tags. One with no lists at all follows the others."""
    shown = [kind for file in files for kind in file.kinds]
    units = (fields.get(key) for fields in files[0].sample for key in ("text", "tokens", "length"))
    usual: Kind = next(filter(None, shown), "spans" if any(units) else "tags")
    blank: Kind = "strings" if "tags" in shown else usual
    has_lists = [
        any(each.get(key) == [] for each in file.sample) for file in files for key in file.keys
    ]
    return [kind or (blank if own else usual) for kind, own in zip(shown, has_lists, strict=True)]


def _id_keys(files: Sequence[Records]) -> list[list[str]]:
    """Those that all files have; or else one of each, if they hold the same ids."""
    common = [key for key in files[0].ids if all(key in each.ids for each in files)]
    words = files[0].words
    are_alike = len({*words}) == len(words) > 1 and all(each.words == words for each in files)
    if are_alike and any(
        {*f.marks[key]} != {*files[0].marks[key]} for f in files for key in common
    ):
        return [[]] * len(files)  # Each export has numbered the same texts afresh.
    if common or len(files) == 1:
        return [["id"] if "id" in common else common] * len(files) if files[1:] else [[]]
    for keys in product(*(each.ids for each in files)):
        first, *others = ({*each.marks[key]} for each, key in zip(files, keys, strict=True))
        if all(2 * len(each & first) > len(each) for each in others):
            return [[key] for key in keys]
    for each in files[1:]:
        _require_one_order(files[0], each)
    return [["id"]] * len(files)


def _require_one_order(gold: Records, guess: Records) -> None:
    """By their words, or else by whatever tells the records of both apart."""
    if gold.words and guess.words:
        require_one_order(gold.words, guess.words, guess.source)
        return
    expected, found = ({"text": each.words, **each.marks} for each in (gold, guess))
    for one, other in product(expected, found):
        # Under different names, two lists of numbers may overlap by chance.
        are_texts = expected[one] and not all(map(str.isdecimal, expected[one]))
        if are_texts or one == other or (is_id(one) and is_id(other)):
            require_one_order(expected[one], found[other], guess.source)
        if are_texts:
            require_one_order(varying(expected[one]), varying(found[other]), guess.source)
    for key, marks in found.items():
        marks = [*dict.fromkeys(marks)] if is_id(key) else marks
        require_rising(([*dict.fromkeys(each)] for each in expected.values()), marks, guess.source)


def _rows(files: Sequence[Records]) -> Iterator[list[Entry]]:
    reference, declined, kept = files[0].source, 0, 0
    accepted: dict[str | None, Any] = {}
    sides = [file.entries(keys) for file, keys in zip(files, _id_keys(files), strict=True)]
    for row in paired([file.source for file in files], sides, lambda gold: gold):
        gold, *guesses = chain.from_iterable(row)
        if is_declined(gold.fields):
            message = "the reference's annotator declined or never saw the record; it is left out"
            reference.warnings.warn("declined-records", gold.location, message)
            declined += 1
            continue
        is_judged = "answer" in gold.fields and gold.text
        if is_judged and accepted.setdefault(gold.text, gold.items) != gold.items:
            cause = "an earlier record has this text with other spans, as Prodigy's binary tasks do"
            raise gold.error(f"{cause}; merge them into one record")
        kept += 1
        yield [gold, *guesses]
    if declined and not kept:
        raise reference.error(None, "every record's answer is reject or ignore, or it has none")


def _unit(item: Item) -> str:
    return "tokens" if isinstance(item.reference.units, list) else "characters"


def _in_one_unit(items: Iterator[Item], unit: str, measured: Source | None) -> Iterator[Item]:
    """Characters and tokens do not add up. `measured` is a reference that began with a length."""
    for item in items:
        if measured and UNKNOWN_LENGTH in measured.warnings.found:
            cause = "unlike the first record, this has no 'text', 'tokens' or 'length'; add it"
            raise InputError(f"{item.reference.location()}: {cause}")
        if _unit(item) != unit:
            raise InputError(
                f"{item.reference.location()}: the spans here count {_unit(item)}, and the first "
                f"record's count {unit}; give every record 'text', or only 'tokens'"
            )
        yield item


FORMAT = Format(
    read,
    {"tags", "spans", "align", *_OF_AMBIGUITY, *_OF_KEYS},
    lambda opening: _OPENING.match(opening) or SENTENCE_A_ROW.match(opening),
    holds_both_sides=True,
    writer=Writer(".jsonl", _resolution),
    read_alone=lambda source, options: read(source, None, options),
)
