"""Which keys of a file's records hold an id, the text and each side's annotation."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any, NamedTuple

from ..core.errors import InputError, NotUnderstoodError
from ..core.messages import quoted
from ..core.option_values import id2label
from ..core.options import Options
from ..core.shapes import shaped
from ..core.spelling import spelt
from ..files.json_records import JsonRecord
from ..files.json_text import shown
from ..files.source import Source
from .fields import OF_TAGS, ONE_RUN, ROLES, Choice, Field, choose, is_tag, meaning, undecided
from .jsonl_exports import ONE_ANNOTATOR, RELATIONS, extents, is_quoting_span
from .jsonl_records import BARE, LABEL_KEYS, TEXT_KEYS, TOKEN_KEYS, Kind, Normaliser, kind_of, under
from .label_ids import are_strings
from .locating import squeezed
from .pairing import Record, of_both_sides

RECORDS_TO_SURVEY = 1_000

_Ids: Any = list[str | int]
_ID_KEY = re.compile(r"(?:.*[-_ ])?(?:g?uu?)?idx?|.*[a-z]I[Dd]|ID|index")
_BETWEEN_WORDS = re.compile(r"\W+")
_EMPTY = "is empty; give its tags, or [] if there is no span"
_MANY_SENTENCES = "a record holds many sentences; give each its own"
_NAME = re.compile(r"[\w./-]*")


class Entry(NamedTuple):
    """One side's part of a record."""

    source: Source
    location: str
    line: int | None
    """None if the line holds several records."""

    fields: dict[str, Any]
    items: list[Any] | None
    """Its tags or its spans. None if the side gave no answer."""

    text: str | None
    tokens: list[str] | None
    damage: InputError | None = None

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.location}: {cause}")


class Records:
    """A file's records. The first ones settle under which key each of its sides is."""

    def __init__(
        self,
        source: Source,
        values: Iterator[JsonRecord],
        roles: Sequence[str],
        options: Options,
        reference: "Records | None" = None,
    ) -> None:
        self.source, self._roles, self._options = source, roles, options
        gold = reference.choice.sides[0] if reference else None
        self._types = gold.types.keys() if gold and gold.is_tagged else set()
        plain = Normaliser(source, options, self._types, is_prediction=ROLES[1] in roles).plain
        rest = ((location, line, plain(value, location)) for location, line, value in values)
        opening = list(islice(rest, RECORDS_TO_SURVEY))
        self._records = chain(opening, rest)
        self.sample = [fields for *_, fields in opening if isinstance(fields, dict)]
        self._known = dict.fromkeys(chain.from_iterable(self.sample))
        try:
            self.choice: Choice = self._chosen(reference)
            self.keys = [each.name for each in self.choice.sides]
            self.kinds: list[Kind | None] = []
            for key in self.keys:
                self.kinds.append(self._kind(key, reference or self))
        except InputError as error:
            raise InputError(f"{opening[0][0]}: {error}") from None
        self._beside = {name for each in self.sample if self.keys[-1] in each for name in each}
        first = next(iter(self.sample), {})
        texts = (under(TEXT_KEYS + TOKEN_KEYS, fields) for fields in self.sample)
        self.words = [squeezed(each) for each in texts if each and are_strings(each)]
        self.ids = [key for key in first if _ID_KEY.fullmatch(key) and first[key] is not None]
        keys = [key for key in first if type(first[key]) in (str, int) and key not in self.keys]
        marks = {
            key: [squeezed(str(each.get(key))) for each in self.sample] for key in keys + self.ids
        }
        self.marks = {
            key: own for key, own in marks.items() if key in self.ids or _tell_apart(key, own)
        }
        """The first values of each key that tells records apart."""

    def _of_one_run(self) -> Iterator[tuple[str, int | None, Any]]:
        """In a file scored alone. In two, a second run would lack its counterparts."""
        first = next(iter(self.sample), {})
        runs = [key for key in first if meaning(key) == "run" and key not in self.keys]
        opening = {str(each["id"]): each for each in reversed(self.sample) if "id" in each}
        for location, line, fields in self._records:
            own = fields if isinstance(fields, dict) else {}
            for key in (key for key in runs if own.get(key, first[key]) != first[key]):
                raise InputError(
                    f"{location}: {quoted(key)} goes on to {shown(own[key])}; {ONE_RUN}"
                )
            earlier, key = opening.get(str(own.get("id")), own), self.keys[0]
            if (
                earlier is not own
                and earlier.get(key) == own.get(key)
                and "annotation_id" not in own
            ):
                raise InputError(
                    f"{location}: an earlier record has the same id and reference; {ONE_RUN}"
                )
            yield location, line, fields

    def entries(self, id_keys: Sequence[str]) -> Iterator[Record[list[Entry]]]:
        """Only `id` must be unique: the sentences of one `doc_id` are taken in order."""
        seen: Counter[str | None] = Counter()
        tasks: dict[str, list[set[str]]] = {}
        for location, line, fields in self._of_one_run() if self._roles[1:] else self._records:
            key = None
            if isinstance(fields, dict):
                self._require_no_other_answer(fields, location)
                if "id" in fields and fields.get("annotation_id"):  # A record for each annotator.
                    spans = [extents(fields.get(each)) for each in self.keys]
                    if (first := tasks.setdefault(str(fields["id"]), spans)) != spans:
                        raise InputError(f"{location}: {ONE_ANNOTATOR}")
                    if first is not spans:
                        continue
            try:
                if isinstance(fields, InputError):
                    raise fields
                found = list(map(fields.get, id_keys))
                if not {str, int}.issuperset(map(type, found)):
                    found = [] if None in found else shaped(found, _Ids, f"{location}: the id")
                key = ", ".join(map(str, found)) if found else None
                seen[key] += 1
                if key and seen[key] > 1 and "id" not in id_keys:
                    key = f"{key} ({seen[key]})"
                entries = [self._entry(each, fields, location, line) for each in self.keys]
            except InputError as error:
                if self._roles[1:]:
                    raise of_both_sides(error, self.source) from None
                yield Record(location, key, error)
            else:
                yield Record(location, key, entries)

    def _require_no_other_answer(self, fields: dict[str, Any], location: str) -> None:
        """An answer in another place or form is no damage, so it must not count as empty."""
        key = self.keys[-1]
        if isinstance(answer := fields.get(key), str) and answer.count("```") > 3:
            raise InputError(f"{location}: {quoted(key)} holds several fenced answers; keep one")
        for other in () if key in fields or not self._beside else fields.keys() - self._beside:
            if fields[other] and isinstance(fields[other], list) and other != BARE:
                cause = f"this record has {quoted(other)} in place of {quoted(key)}"
                raise InputError(f"{location}: {cause}; give all answers one key")

    def _chosen(self, reference: "Records | None") -> Choice:
        def field(key: str, *others: str) -> Field:
            return Field(0, key, self._cells(key, *others), self._options)

        if columns := self._options.columns:
            keys = [str(columns[ROLES.index(role)]) for role in self._roles]
            for key in keys:
                if self.sample and self._known.keys().isdisjoint([key, BARE]):
                    raise InputError(f"no record has the key {quoted(key)}")
            return Choice([field(key, BARE) for key in keys], [])
        found = [field(key, BARE) for key in self._known if key != BARE and self._may_annotate(key)]
        if not found and (not self.sample or (BARE in self._known and len(self._roles) == 1)):
            return Choice([field(BARE)] * len(self._roles), [])
        if not found and kind_of(self.sample[0]) == "spans":
            raise InputError("this is one span; wrap the spans of each sentence in a list")
        for key in () if found else self.sample[0]:
            if meaning(key) in OF_TAGS and re.search(r"\s", str(value := self.sample[0][key])):
                cause = f"{quoted(key)} holds {shown(value)}, which is no list of tags or spans"
                raise InputError(f"{cause}; give JSON. Markup and numpy's arrays are not read")
            if meaning(key) in OF_TAGS and is_tag(str(value)):
                cause = f"{quoted(key)} holds one tag, so there is a record for each token"
                raise InputError(f"{cause}; save the table as CSV, or list each sentence's tags")
        if not found:
            cause = f"no list of tags or spans is under the keys {shown(list(self.sample[0]))}"
            if any("." in key for key in self._known):
                raise InputError(f"{cause}; move each answer to an outer key, such as 'prediction'")
            raise InputError(f"{cause}. Markup is not read, and a row for each token only as CSV")
        names = [each.name for each in found]
        found = [each for each in found if not _is_wrapped(each.name, names)]
        are_many = names[2:] or all("." in name for name in names)
        if not reference and are_many and all(map(self._quotes_its_texts, names)):
            raise InputError("entities are listed by type; give each side's as [text, label]")
        if found[1:] and reference and len(self.sample) == 1 < len(reference.sample):
            raise InputError(_MANY_SENTENCES)
        choice = choose(found, self._roles, self._options, reference.choice if reference else None)
        guess = choice.sides[0]
        if reference and guess.meaning != ROLES[1] and _repeats(guess, reference.choice.sides[0]):
            # The system's answer may be beside it, in a form that is not read.
            for key in (each for each in self._known if each != BARE):
                is_new = key not in reference._known and key.partition(".")[0] != guess.name
                if is_new and not guess.name.startswith(key) and self._may_be_an_answer(key):
                    cause = f"{guess} repeats the reference, so the prediction could be"
                    raise undecided(f"{cause} {quoted(key)}")
        return choice

    def _may_be_an_answer(self, key: str) -> bool:
        """Anything but a number, a name, the text or another layer."""
        values = [each for fields in self.sample if (each := fields.get(key))]
        is_known = key in TEXT_KEYS + TOKEN_KEYS or meaning(key) == "layer"
        if is_known and all(map(are_strings, values)):
            return False
        return not all(_NAME.fullmatch(str(each)) for each in values)

    def _kind(self, key: str, reference: "Records") -> Kind | None:
        items = list(islice(self._items(key, BARE), 200))
        if holds_sentences(items):
            raise InputError(_MANY_SENTENCES)
        # If no record can be read, the form is unknown, and skipping them all would score nothing.
        for fields in () if items else self.sample:
            if type(value := fields.get(key)) is dict and value:
                raise InputError(
                    f"{quoted(key)} must be a list of tags or entities, not {shown(value)}"
                )
        if not items or self._options.scheme == "plain":
            return kind_of(items[0]) if items else None
        advice = f"If they are plain labels, use {spelt('scheme', 'plain')}"
        if are_strings(items) and not any(map(is_tag, items)) and self._quotes_its_texts(key):
            cause = (
                f"{quoted(items[0])} and the rest are in the text, as entities with no label are"
            )
            raise InputError(f"{cause}; give each its label. {advice}")
        if not all(type(each) is list and [*map(type, each)] == [str, str] for each in items):
            return kind_of(items[0])
        # Two strings are alternatives if the first can be a tag, and else an entity and its label.
        words, tags = zip(*items, strict=True)
        if all(map(is_tag, tags)) and 2 * sum(map(is_tag, words)) < len(words) and "O" in tags:
            raise InputError(
                f"{shown(items[0])} is a word and its tag; list them under 'tokens' and 'tags'"
            )
        gold, has_tags = reference.choice.sides[0], reference.kinds[:1] == ["tags"]
        labels = gold.types if has_tags or self._types else ()
        if all(first.casefold() in labels for first in words) and not any(
            is_tag(second) or second.casefold() in labels for second in tags
        ):
            raise InputError(f"{shown(items[0])} has its label first; give each as [text, label]")
        if any(is_tag(first) or first.casefold() in labels for first in words):
            return "tags"
        if has_tags and not gold.is_tagged:
            raise InputError(
                f"{shown(items[0])} could be two alternatives, or a word and its label. {advice}"
            )
        return "strings"

    def _quotes_its_texts(self, key: str) -> bool:
        """Whether each string under the key is in the text of its record."""
        for fields in self.sample:
            text = under(TEXT_KEYS + TOKEN_KEYS, fields)
            words = f" {_BETWEEN_WORDS.sub(' ', str(text or ''))} "
            own = fields.get(key, fields.get(BARE))
            for each in own if isinstance(own, list) else ():
                if not text or f" {_BETWEEN_WORDS.sub(' ', str(each)).strip()} " not in words:
                    return False
        return True

    def _may_annotate(self, key: str) -> bool:
        last = key.rpartition(".")[2]
        if meaning(last) in ("words", "text", "sentence", "confidence") or last in RELATIONS:
            return False
        types = {type(fields[key]) for fields in self.sample if key in fields}
        is_named = meaning(key) in OF_TAGS
        is_unanswered = types == {type(None)} and meaning(key) in ROLES
        return is_unanswered or (list in types and (is_named or any(self._cells(key))))

    def _items(self, *keys: str) -> Iterator[Any]:
        lists = (fields.get(key) for fields in self.sample for key in keys)
        return chain.from_iterable(each for each in lists if isinstance(each, list))

    def _cells(self, *keys: str) -> Iterator[str]:
        """Each tag, or for a span its label as a tag."""
        given = self._options.id2label
        names = {} if given is None else id2label("", given)
        for item in self._items(*keys):
            if kind_of(item) != "tags":
                at = 2 + is_quoting_span(item)
                label = item[at] if type(item) is list else under(("labels", *LABEL_KEYS), item)
                label = label[0] if label and type(label) is list else label
                # What follows a line end only tells a copy from another span of that label.
                yield "" if label is None else f"B-{label}\n{item}"
            elif isinstance(item, list | dict):
                is_choice = isinstance(item, list) or {*map(type, item.values())} <= {int, float}
                yield str(next(iter(item), "")) if is_choice else ""
            else:
                yield names.get(item, str(item)) if item is not None else ""

    def _entry(self, key: str, fields: dict[str, Any], location: str, line: int | None) -> Entry:
        for new in fields.keys() - self._known.keys() if not self._options.columns else ():
            if meaning(new) in OF_TAGS and isinstance(fields[new], list):
                cause = f"{quoted(new)} comes first here, and {quoted(key)} has been scored"
                raise NotUnderstoodError(undecided(f"{location}: {cause}"))
        items = fields.get(key, fields.get(BARE) if len(self.keys) == 1 else None)
        if items == "" and "annotator" in fields:  # Label Studio's cell for a task with no span.
            items = None
        elif isinstance(items, dict) and [*map(type, items.values())] == [list]:
            (items,) = items.values()
        elif isinstance(items, dict) and kind_of(items) != "tags" and under(LABEL_KEYS, items):
            items = [items]
        if items is not None and not isinstance(items, list):
            cause = f"must be a list, not {shown(items)}" if items != "" else _EMPTY
            error = InputError(f"{location}: {quoted(key)} {cause}")
            return Entry(self.source, location, line, fields, None, None, None, error)
        if "." in key and isinstance(inner := fields.get(key.partition(".")[0]), dict):
            fields = fields | inner
        text, tokens = under(TEXT_KEYS, fields), under(TOKEN_KEYS, fields)
        text = text if type(text) is str else None
        tokens = tokens if type(tokens) is list and are_strings(tokens) else None
        return Entry(self.source, location, line, fields, items, text, tokens)


def is_id(key: str) -> bool:
    return bool(_ID_KEY.fullmatch(key)) or meaning(key) == "sentence"


def _is_wrapped(key: str, keys: Sequence[str]) -> bool:
    """A model may answer now with a list, and now with `{"entities": [...]}`."""
    outer, _, inner = key.partition(".")
    return outer in keys and meaning(inner) in OF_TAGS


def _tell_apart(key: str, values: Sequence[str]) -> bool:
    return meaning(key) not in OF_TAGS and 10 * len({*values}) > 9 * len(values) > 18


def _repeats(guess: Field, gold: Field) -> bool:
    """Whether it has as many spans of each type, in whatever order and form."""
    found, expected = (
        Counter(cell[2:].partition("\n")[0] for cell in each.cells if cell[:2] == "B-")
        for each in (guess, gold)
    )
    return guess.types == gold.types or (bool(found) and found == expected)


def holds_sentences(items: Sequence[Any]) -> bool:
    """Whether each is a sentence's list. Alternatives neither repeat nor hold lists or objects."""
    return all(type(each) is list and kind_of(each) == "tags" for each in items) and any(
        len(each) > len({*map(str, each)}) or {list, dict} & {*map(type, each)} for each in items
    )
