"""JSON Lines: a record for each sentence or document, with a list of tags or of spans."""

import json
import re
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from ..core.annotation import Annotation
from ..core.errors import InputError
from ..core.items import Dataset, Item
from ..core.options import OPTIONS, Options
from ..core.spelling import spelt
from ..files.in_memory import RecordsInMemory
from ..files.json_records import JsonRecord, json_records
from ..files.source import Source
from . import conll
from .choosing import ROLES
from .format import Format, Writer
from .jsonl_exports import is_declined
from .jsonl_fields import LABEL_KEYS, Entry, Kind, Records, kind_of, under
from .jsonl_sides import Sides
from .pairing import paired

_OPENING = re.compile(r'\s*(?:\{\s*["}]|\[\s*["\[{]|\[\]\s*\[|\[null\b|\[-?\d+[],])')
_NO_COLUMNS = re.compile(
    r'(?m)^\s*(?:\{ *(?:"|}|\r?$)|\[ *(?:["\[\]{]|null|-?\d+[],]|\r?$))|\A\s*\Z'
)
_OF_AMBIGUITY = ("ambiguity", "probabilities")
_OF_KEYS = ("columns", "token_column", "offsets", "id2label", "ignore_index")


def read(reference: Source, predictions: Sequence[Source] | None, options: Options) -> Dataset:
    """Each side has tags or spans. If they differ in that, they are compared as spans."""
    roles = ROLES if predictions == [] else ROLES[:1]
    values = _values(reference, options, roles[0])
    if options.tokens is not None:
        values = _with_words(list(values), reference, options.tokens)
    gold = Records(reference, values, roles, options)
    files = [gold]
    for source in predictions or ():
        files.append(Records(source, _values(source, options, ROLES[1]), ROLES[1:], options, gold))
    kinds = _kinds(files)
    idle = _OF_AMBIGUITY if "tags" in kinds else (*_OF_AMBIGUITY, "tags")
    items = Sides(kinds, options).items(_rows(files))
    if set(kinds) == {"tags"}:
        return Dataset(items, {"tags"}, metrics={"potential"})
    if given := [name for name in options.given if OPTIONS[name].family in idle]:
        raise reference.error(None, f"{spelt(min(given))} applies to tags, but these are spans")
    if "tags" in kinds:
        implied = {"align": True} if "spans" in kinds else {}
        return Dataset(
            items, {"tags", "spans"}, choices=dict.fromkeys(implied, "yes"), implied=implied
        )
    opening = list(islice(items, 1))
    unit = _unit(opening[0]) if opening else "characters"
    return Dataset(_in_one_unit(chain(opening, items)), {"spans"}, unit)


def _resolution(reference: Annotation, tags: Sequence[str | None], _: Options) -> list[str]:
    words = reference.tokens
    return [json.dumps(({"tokens": words} if words else {}) | {"tags": list(tags)})]


def _values(source: Source, options: Options, role: str) -> Iterator[JsonRecord]:
    """The other side of a file of JSON may be in columns."""
    if isinstance(source, RecordsInMemory) or _NO_COLUMNS.search(source.opening()[:2_000]):
        yield from json_records(source, _is_array)
        return
    key = str(options.columns[ROLES.index(role)]) if options.columns else "tags"
    for each in conll.sentences(source, options, role):
        if isinstance(each, InputError):
            yield JsonRecord(source.name, None, each)
        else:
            fields = {"tokens": each.tokens, key: list(each.tags)}
            yield JsonRecord(each.location(), each.line, fields)


def _with_words(records: list[JsonRecord], source: Source, tokens: object) -> Iterator[JsonRecord]:
    from .lists import words_of

    given = RecordsInMemory("tokens", words_of(tokens, len(records)), source.warnings).values()
    for at, ((location, line, value), words) in enumerate(zip(records, given, strict=True)):
        if not isinstance(value, InputError):
            fields = value if isinstance(value, dict) else {"tags": value}
            if not isinstance(source, RecordsInMemory) and fields.get("tokens") not in (
                None,
                words,
            ):
                raise InputError(f"{location}: the words are not tokens[{at}]; leave out `tokens=`")
            value = fields | {"tokens": words}
        yield JsonRecord(location, line, value)


def _is_array(items: list[Any]) -> bool:
    """Whether a file's only list holds records, rather than one record's spans or weights."""

    def is_record(item: Any) -> bool:
        if not isinstance(item, dict):
            return kind_of(item) == "tags"
        types = set(map(type, item.values()))
        is_weights = bool(types) and types <= {int, float} and not item.keys() & {"id", "length"}
        is_entity = kind_of(item) != "tags" and isinstance(under(LABEL_KEYS, item), str)
        return list in types or not (is_weights or is_entity)

    return not items or any(map(is_record, items))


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
    """Those that all files have; or else each file's only one, if they hold the same ids."""
    common = [key for key in files[0].id_keys if all(key in each.id_keys for each in files)]
    if common or len(files) == 1:
        return [["id"] if "id" in common else common] * len(files) if files[1:] else [[]]
    if all(len(each.id_keys) == 1 for each in files):
        ids = [{str(fields.get(each.id_keys[0])) for fields in each.sample} for each in files]
        if all(2 * len(each & ids[0]) > len(each) for each in ids):
            return [each.id_keys for each in files]
    return [["id"]] * len(files)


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


def _in_one_unit(items: Iterator[Item]) -> Iterator[Item]:
    """Characters and tokens do not add up."""
    first = None
    for item in items:
        first = first or item
        if _unit(item) != _unit(first):
            raise InputError(
                f"{item.reference.location()}: the spans here count {_unit(item)}, and those at "
                f"{first.reference.location()} count {_unit(first)}; give every record 'text', "
                "or only 'tokens'"
            )
        yield item


FORMAT = Format(
    read,
    {"tags", "spans", "align", *_OF_AMBIGUITY, *_OF_KEYS},
    _OPENING.match,
    holds_both_sides=True,
    writer=Writer(".jsonl", _resolution),
    read_alone=lambda source, options: read(source, None, options),
)
