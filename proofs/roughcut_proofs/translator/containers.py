"""Python's sets and dicts, written in Python on lists, and translated like any class."""

# Each defines equality, and none is hashed here.

import collections
from collections.abc import Iterable
from typing import Any, ClassVar

from . import intrinsics as raw
from .prelude import ABSENT


class SetLike:
    stands_for: ClassVar[type] = type({}.keys())

    def __iter__(self) -> Any:
        raise NotImplementedError

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return any(True for _ in self)

    def __contains__(self, wanted: Any, /) -> bool:
        raise NotImplementedError

    def like(self, entries: Iterable[Any]) -> Any:
        return Set(entries)

    def _operand(self, other: Any) -> Any:
        return _real_set(other) if self.stands_for is frozenset else _set(other)

    def __and__(self, other: Any) -> Any:
        return self.intersection(self._operand(other))

    def __or__(self, other: Any) -> Any:
        return self.union(self._operand(other))

    def __sub__(self, other: Any) -> Any:
        return self.difference(self._operand(other))

    def __xor__(self, other: Any) -> Any:
        return self.like(raw.known_distinct([*(self - other), *(other - self)]))

    def __le__(self, other: Any) -> bool:
        return self.issubset(_set(other))

    def __ge__(self, other: Any) -> Any:
        return _set(other) <= self

    def __lt__(self, other: Any) -> bool:
        return self <= other and not other <= self

    def __gt__(self, other: Any) -> Any:
        return _set(other) < self

    def __eq__(self, other: Any) -> Any:
        return self <= other and other <= self if _is_set(other) else NotImplemented

    def intersection(self, other: Any, /) -> Any:
        kept = _as_set(other)
        raw.share_types(self, kept)
        return self.like(entry for entry in self if entry in kept)

    def difference(self, other: Any, /) -> Any:
        dropped = _as_set(other)
        return self.like(entry for entry in self if entry not in dropped)

    def union(self, other: Any, /) -> Any:
        return self.like(raw.known_distinct([*self, *(e for e in _as_set(other) if e not in self)]))

    def symmetric_difference(self, other: Any, /) -> Any:
        return self ^ _as_set(other)

    def issubset(self, other: Any, /) -> bool:
        larger = _as_set(other)
        return all(entry in larger for entry in self)

    def issuperset(self, other: Any, /) -> bool:
        return all(entry in self for entry in _as_set(other))

    def isdisjoint(self, other: Any, /) -> bool:
        return not self.intersection(other)


def _is_set(value: Any) -> bool:
    return isinstance(value, SetLike)


def _set(value: Any) -> Any:
    return value if _is_set(value) else raw.unmodelled("put both sides of the operator in `set`")


def _real_set(value: Any) -> Any:
    """With a dict's keys on its right, an operator such as `|=` makes a new set."""
    return value if isinstance(value, FrozenSet) else _set(None)


def _as_set(value: Any) -> Any:
    return value if _is_set(value) else Set(raw.taken_early(value))


class FrozenSet(SetLike):
    stands_for: ClassVar[type] = frozenset

    def __init__(self, entries: Iterable[Any] = (), /) -> None:
        self._entries = raw.keys_of(entries)

    def __iter__(self) -> Any:
        return raw.in_any_order(raw.members(self._entries))

    def __contains__(self, wanted: Any, /) -> bool:
        return raw.as_key(wanted) in self._entries

    def like(self, entries: Iterable[Any]) -> Any:
        return FrozenSet(entries)

    def copy(self) -> Any:
        return self.like(self._entries)


class Set(FrozenSet):
    stands_for = set

    def like(self, entries: Iterable[Any]) -> Any:
        return Set(entries)

    def add(self, entry: Any, /) -> None:
        self._entries = raw.appended(self._entries, raw.as_key(entry))

    def update(self, entries: Iterable[Any], /) -> None:
        if raw.is_lazy(entries):  # It may look at this very set.
            for entry in entries:
                self.add(entry)
        else:
            self._entries = raw.extended_by(self._entries, raw.keys_of(entries))

    def discard(self, entry: Any, /) -> None:
        dropped = raw.as_key(entry)
        self._entries = raw.keys_of(each for each in self._entries if each != dropped)

    def remove(self, entry: Any, /) -> None:
        if entry not in self:
            raise KeyError
        self.discard(entry)

    def __ior__(self, other: Any) -> Any:
        self.update(_real_set(other))
        return self

    def __iand__(self, other: Any) -> Any:
        self._entries = raw.keys_of(self & _real_set(other))
        return self

    def __isub__(self, other: Any) -> Any:
        self._entries = raw.keys_of(self - _real_set(other))
        return self

    def __ixor__(self, other: Any) -> Any:
        self._entries = raw.keys_of(self ^ _real_set(other))
        return self


class Keys(SetLike):
    def __init__(self, mapping: Any) -> None:
        self._mapping = mapping

    def __iter__(self) -> Any:
        return iter(self._mapping)

    def __contains__(self, wanted: Any, /) -> bool:
        return wanted in self._mapping


class Items:
    """The items of a dict, or only its values."""

    def __init__(self, mapping: Any, has_keys: bool) -> None:
        self._mapping, self._has_keys = mapping, has_keys

    def __iter__(self) -> Any:
        mapping = self._mapping
        if raw.lists_each_key_once(mapping):
            return (item if self._has_keys else item[1] for item in mapping.added)
        return ((key, mapping._at(key)) if self._has_keys else mapping._at(key) for key in mapping)

    def __len__(self) -> int:
        return len(self._mapping)

    def __contains__(self, wanted: Any, /) -> bool:
        if self._has_keys and isinstance(wanted, tuple):
            raw.as_key(wanted[:1])  # Python looks it up by its hash.
        return wanted in iter(self)

    def __eq__(self, other: Any) -> Any:
        return raw.unmodelled("compare the dicts themselves, or put their items in `set`")


class Dict:
    """Keys that are strings have a slot each. For others it lists what was set, and what added."""

    stands_for: ClassVar[type] = dict
    listed: Any
    assigned: Any
    added: Any

    def __init__(self, given: Any = (), /, **named: Any) -> None:
        raw.start(self)
        self.update(given, **named)

    def _gained(self, key: Any) -> Any:
        return sum(amount for each, amount in self.added if each == key)

    def _at(self, key: Any) -> Any:
        """The value of a key that is there, or 0."""
        if raw.unmixed(self, key):
            found = raw.slot(self, key)
            return 0 if found is ABSENT else found
        latest = next((value for each, value in reversed(self.assigned) if each == key), 0)
        if raw.is_plainly_empty(self.added):
            return latest
        return self._gained(key) if raw.is_zero(latest) else raw.amount(latest) + self._gained(key)

    def __contains__(self, key: Any, /) -> bool:
        if raw.unmixed(self, key):
            return raw.slot(self, key) is not ABSENT
        return raw.as_key(key) in self.listed

    def __getitem__(self, key: Any, /) -> Any:
        if key not in self:
            raise KeyError
        return raw.present(raw.slot(self, key)) if raw.is_named(key) else self._at(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._set(key, value)

    def _set(self, key: Any, value: Any) -> None:
        if raw.unmixed(self, key):
            raw.put(self, key, value)
            return
        amount = raw.gain(value, self._at(raw.as_key(key)))
        if amount is not None:
            self.added = raw.appended(self.added, (key, amount))
        elif raw.is_plainly_empty(self.added):
            self.assigned = raw.appended(self.assigned, (key, value))
        else:
            rest = raw.amount(value) - self._gained(key)
            self.assigned = raw.appended(self.assigned, (key, rest))
        self.listed = raw.appended(self.listed, key)

    def __iter__(self) -> Any:
        if raw.is_plainly_empty(self.listed):
            return raw.names(self)
        raw.unmixed(self, 0)  # Another way to here may have filled slots.
        return raw.distinct(self.listed)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __eq__(self, other: Any) -> bool:
        if not isinstance(other, Dict):
            return NotImplemented
        if isinstance(self, Counter) and isinstance(other, Counter):
            return all(self[key] == other[key] for side in (self, other) for key in side)
        is_within = all(key in other and self._value(key) == other._value(key) for key in self)
        return is_within and all(key in self for key in other)

    def _value(self, key: Any) -> Any:
        return Dict.__getitem__(self, key) if raw.is_named(key) else self._at(key)

    def get(self, key: Any, default: Any = None, /) -> Any:
        if raw.is_zero(default):
            return self._at(key)
        return self._value(key) if key in self else default

    def setdefault(self, key: Any, default: Any = None, /) -> Any:
        if key not in self:
            self[key] = default
        return self._value(key)

    def pop(self, key: Any, default: Any = ABSENT, /) -> Any:
        if not raw.unmixed(self, key):
            raw.unmodelled("only keys that are strings can be taken out")
        if key not in self and default is ABSENT:
            raise KeyError
        found = self.get(key, default)
        raw.put(self, key, ABSENT)
        return found

    def update(self, given: Any = (), /, **named: Any) -> None:
        if isinstance(given, Dict):
            fill(self, given, given._value)
        else:
            for key, value in raw.no_mapping(given):
                self[key] = value
        fill(self, named, named.__getitem__)

    def __ior__(self, other: Any) -> Any:
        return _updated(self, other)

    def __or__(self, other: Any) -> Any:
        if isinstance(other, DefaultDict) and not isinstance(self, DefaultDict):
            raw.unmodelled("use `update`")  # The result would be a `defaultdict`.
        return _updated(self.copy(), other) if isinstance(other, Dict) else NotImplemented

    def keys(self) -> Any:
        return Keys(self)

    def values(self) -> Any:
        return Items(self, False)

    def items(self) -> Any:
        return Items(self, True)

    def copy(self) -> Any:
        return raw.copied(self)


def spread(mapping: Any, other: Any) -> None:
    """`**` in a display."""
    mapping.update(other if isinstance(other, Dict) else raw.unmodelled("`**` takes a dict"))


def _updated(mapping: Any, other: Any) -> Any:
    mapping.update(other)
    return mapping


def fill(mapping: Any, keys: Iterable[Any], value_at: Any) -> Any:
    """Give each key a value that depends on it alone, so that their order hardly matters."""
    listed, is_known = raw.in_some_order(keys)
    for key in listed:
        mapping[key] = raw.purely(value_at, key) if not is_known else value_at(key)
    if not is_known:
        raw.forget_order(mapping)
    return mapping


def from_keys(keys: Iterable[Any], value: Any = None, /) -> Any:
    return fill(Dict(), keys, lambda _: value)


class DefaultDict(Dict):
    stands_for = collections.defaultdict

    def __init__(self, factory: Any, given: Any = (), /) -> None:
        raw.start(self)
        self._factory = (
            factory if raw.is_function(factory) else raw.unmodelled("give it a function")
        )
        self.update(given)

    def __getitem__(self, key: Any, /) -> Any:
        if self._factory is int and not raw.unmixed(self, key):
            self.listed = raw.appended(self.listed, raw.as_key(key))
            return self._at(key)
        if key not in self:
            self[key] = self._factory()
        return self._value(key)


class SetsByKey(DefaultDict):
    """`defaultdict(set)`. It lists each entry with its key, so that a loop only appends."""

    def __init__(self) -> None:
        raw.start(self)
        self.pairs = self.listed

    def __contains__(self, key: Any, /) -> bool:
        return raw.as_key(key) in self.listed

    def __getitem__(self, key: Any, /) -> Any:
        self.listed = raw.appended(self.listed, raw.as_key(key))
        return SetOfKey(self, key)

    def __iter__(self) -> Any:
        return raw.members(self.listed)

    def _value(self, key: Any) -> Any:
        return SetOfKey(self, key)

    _at = _value

    def get(self, key: Any, default: Any = None, /) -> Any:
        return SetOfKey(self, key) if key in self else default

    def _set(self, *_: Any) -> Any:
        raw.unmodelled("only `add` to the sets of a `defaultdict(set)`, or use a plain dict")

    pop = copy = _set


class SetOfKey(Set):
    def __init__(self, mapping: Any, key: Any) -> None:
        self._mapping, self._key = mapping, raw.as_key(key)

    @property
    def _entries(self) -> Any:
        return raw.keys_of(entry for key, entry in self._mapping.pairs if key == self._key)

    def add(self, entry: Any, /) -> None:
        self._mapping.pairs = raw.appended(self._mapping.pairs, (self._key, raw.as_key(entry)))

    update = discard = __iand__ = __isub__ = __ixor__ = SetsByKey._set


def default_dict(factory: Any, /, *given: Any) -> Any:
    return SetsByKey() if factory is set and not given else DefaultDict(factory, *given)


class Counter(Dict):
    stands_for = collections.Counter

    def __init__(self, given: Any = (), /) -> None:
        raw.start(self)
        self.update(given)

    def __getitem__(self, key: Any, /) -> Any:
        return self._at(key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._set(key, raw.amount(value))

    def update(self, given: Any = (), /) -> None:  # type: ignore[override]
        if isinstance(given, Dict):
            for key in given:
                self._add(key, raw.amount(given._value(key)))
        elif given is not None:
            for key in raw.no_mapping(given):
                self._add(key, 1)

    def _add(self, key: Any, amount: Any) -> None:
        if raw.unmixed(self, key):
            raw.put(self, key, self._at(key) + amount)
        else:
            self.added = raw.appended(self.added, (raw.as_key(key), amount))
            self.listed = raw.appended(self.listed, key)

    def total(self) -> Any:
        return sum(self.values())

    def _positive(self, other: Any, keys: Any, combine: Any) -> Any:
        if not isinstance(other, Counter):
            raw.unmodelled("put both sides of the operator in `Counter`")

        def count(key: Any) -> Any:
            return combine(self[key], other[key])

        kept = raw.in_any_order(raw.keys_of(key for key in keys if count(key) > 0))
        if raw.is_plainly_empty(self.listed) or raw.is_plainly_empty(other.listed):
            return fill(Counter(), kept, count)
        made = Counter()
        made.listed = raw.known_distinct(kept)
        made.added = raw.known_distinct((key, count(key)) for key in kept)
        return made

    def __and__(self, other: Any) -> Any:
        return self._positive(other, self, lambda one, more: min(more, one))

    def __or__(self, other: Any) -> Any:
        return self._positive(other, self.keys() | other.keys(), max)

    def __add__(self, other: Any) -> Any:
        return self._positive(other, self.keys() | other.keys(), lambda one, more: one + more)

    def __sub__(self, other: Any) -> Any:
        return self._positive(other, self.keys() | other.keys(), lambda one, less: one - less)

    def __iadd__(self, other: Any) -> Any:
        return raw.unmodelled("use `update`")

    __isub__ = __iand__ = __ior__ = __iadd__
