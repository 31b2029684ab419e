"""Which keys of a JSON record hold its id, its text and one side's annotation."""

from dataclasses import dataclass
from functools import partial
from typing import Any, Literal, NamedTuple

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.shapes import shaped
from ..files.json_text import shown
from ..files.source import Source
from .jsonl_exports import plain_record

Kind = Literal["tags", "spans"]

_Id: Any = str | int
_TOKENS = list[str]
REFERENCE_KEYS = ("reference", "references", "gold")
PREDICTION_KEYS = ("prediction", "predictions", "predicted", "pred")
SPAN_KEYS = ("spans", "entities", "ents")
SHARED_KEYS = ("tags", "ner_tags", "labels", "label", *SPAN_KEYS)
START_KEYS = ("start", "start_offset", "start_char", "begin")
END_KEYS = ("end", "end_offset", "end_char")


class Entry(NamedTuple):
    """One side's part of a record."""

    source: Source
    location: str
    line: int | None
    """None if the line holds several records."""

    fields: dict[str, Any]
    key: str | None
    items: list[Any] | None
    """Its tags or its spans. None if the side gave no answer."""

    @property
    def kind(self) -> Kind | None:
        """None if an empty list leaves it open."""
        if self.key in SPAN_KEYS:
            return "spans"
        if not self.items:
            return None
        return "spans" if is_span(self.items[0]) else "tags"

    def field(self, key: str, shape: Any) -> Any:
        """None if the record lacks it."""
        value = self.fields.get(key)
        return None if value is None else shaped(value, shape, f"{self.location}: {key!r}")

    def tokens(self) -> list[str] | None:
        tokens: list[str] | None = self.field("tokens", _TOKENS)
        return tokens

    def error(self, cause: str) -> InputError:
        return InputError(f"{self.location}: {cause}")


@dataclass
class FieldFinder:
    """Finds one side's annotation in each record of a file, always under the same key."""

    source: Source
    own_keys: tuple[str, ...]
    """Keys that name the side. They come before those that either side may use."""

    shared_keys: tuple[str, ...] = SHARED_KEYS
    _key: str | None = None
    _is_found: bool = False
    _has_items: bool = False
    _first_lacking: Entry | None = None
    _first_beside: Entry | None = None
    """The first that is empty, though the record has spans under another key."""

    def entry(self, value: Any, location: str, line: int | None) -> Entry:
        if isinstance(value, list) and self.shared_keys:
            self._is_found = True
            return Entry(self.source, location, line, {}, None, value)
        if not isinstance(value, dict):
            expected = "a list or an object" if self.shared_keys else "an object with both sides"
            raise InputError(f"{location}: a record must be {expected}, not {shown(value)}")
        value = plain_record(
            value, partial(self._warn, location), is_prediction=self.own_keys == PREDICTION_KEYS
        )
        key = self._key_in(value, location)
        fields = value
        if key in self.own_keys and isinstance(inner := value.get(key), dict):
            fields, key = value | inner, _only(_lists(inner, SHARED_KEYS), location)
            if key is None:
                raise InputError(f"{location}: no tags or spans are in {shown(inner)}")
        items = None if key is None else fields.get(key)
        if items is not None and not isinstance(items, list):
            raise InputError(f"{location}: {key!r} must be a list, not {shown(items)}")
        entry = Entry(self.source, location, line, fields, key, items)
        self._has_items |= bool(items)
        if not self._has_items and self.shared_keys and any(map(fields.get, SPAN_KEYS)):
            self._first_beside = self._first_beside or entry
        if items is None:
            self._first_lacking = self._first_lacking or entry
            message = "the record has no tags or spans, and counts as unanswered"
            self.source.warnings.warn("unanswered-records", location, message)
        return entry

    def _warn(self, location: str, kind: str, message: str) -> None:
        if self.shared_keys:  # Otherwise the reference's finder has seen the same record.
            self.source.warnings.warn(kind, location, message)

    def require_found(self) -> None:
        """A key that no record has is more likely misspelt than unanswered throughout."""
        if (entry := self._first_beside) and not self._has_items:
            message = f"{entry.key!r} is scored and is always empty; the other spans are not read"
            self._warn(entry.location, "unread-spans", message)
        if self._first_lacking and not self._is_found:
            keys = ", ".join(map(repr, self.own_keys[:1] + self.shared_keys))
            advice = "" if self.shared_keys else ", which a file scored alone needs"
            raise self._first_lacking.error(
                f"no record has a list under {keys}{advice}; "
                f"this one has the keys {shown(list(self._first_lacking.fields))}"
            )

    def _key_in(self, fields: dict[str, Any], location: str) -> str | None:
        # Without this, a record that lacks `prediction` would be scored on a copy of the reference.
        if self._key in self.own_keys and not any(key in fields for key in self.own_keys):
            return None
        own = [key for key in self.own_keys if key in fields]
        key = _only(own or _lists(fields, self.shared_keys), location)
        if key is None:
            self._refuse_other_types(fields, location)
            return None
        if self._key is None and not own and self.own_keys == PREDICTION_KEYS:
            self._note_unread_predictions(fields, key, location)
        if self._key not in (None, key):
            raise InputError(
                f"{location}: the annotation is under {key!r}, but was under {self._key!r}"
            )
        self._key, self._is_found = key, True
        return key

    def _refuse_other_types(self, fields: dict[str, Any], location: str) -> None:
        for key in self.shared_keys:
            # `label` is often the class of the whole sentence.
            if fields.get(key) is not None and (key != "label" or key == self._key):
                raise InputError(f"{location}: {key!r} must be a list, not {shown(fields[key])}")

    def _note_unread_predictions(self, fields: dict[str, Any], key: str, location: str) -> None:
        for other, value in fields.items():
            if "pred" in other.lower() and isinstance(value, list):
                message = (
                    f"{key!r} is scored, not {quoted(other)}; name that 'prediction' to use it"
                )
                self.source.warnings.warn("unread-predictions", location, message)


def record_id(value: Any, location: str) -> str | None:
    """`7` and `"7"` are the same id."""
    found = value.get("id") if isinstance(value, dict) else None
    return None if found is None else str(shaped(found, _Id, f"{location}: 'id'"))


def is_span(item: Any) -> bool:
    if isinstance(item, dict):
        return any(key in item for key in START_KEYS) and any(key in item for key in END_KEYS)
    return (
        isinstance(item, list)
        and len(item) > 2
        and {type(item[0]), type(item[1])} <= {int, float}
        and isinstance(item[2], str)
    )


def _lists(fields: dict[str, Any], keys: tuple[str, ...]) -> list[str]:
    return [key for key in keys if isinstance(fields.get(key), list)]


def _only(keys: list[str], location: str) -> str | None:
    if len(keys) > 1:
        raise InputError(
            f"{location}: "
            f"both {keys[0]!r} and {keys[1]!r} could be the annotation; keep one, or name "
            "it 'reference' or 'prediction'"
        )
    return keys[0] if keys else None
