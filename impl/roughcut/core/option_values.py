"""Check the value of an option, and say what is wrong with it. Each is given its name first."""

import math
import reprlib
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from numbers import Rational, Real
from os import PathLike
from typing import Any

from .arguments import is_integer
from .errors import InputError
from .relabelling import OUTSIDE


def refusal(name: str, value: object, duty: str) -> InputError:
    shown = value if isinstance(value, Fraction) else reprlib.repr(value)
    return InputError(f"{name} is {shown}, but must be {duty}")


def is_default(value: object, default: object) -> bool:
    if default is None:
        return value is None
    return not value if isinstance(default, tuple | dict) else value == default


def switch(name: str, value: object) -> None:
    if not isinstance(value, bool):
        raise refusal(name, value, "True or False")


def choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise refusal(name, value, f"one of {', '.join(choices)}")


def each_among(name: str, value: object, choices: Collection[str]) -> None:
    for each in _texts(name, value):
        choice(f"a measure of {name}", each, choices)


def names(name: str, value: object) -> None:
    if len(listed := _texts(name, value)) > len(set(listed)) or not isinstance(value, Sequence):
        raise refusal(name, value, "a list with a different name for each system")


def integer(name: str, value: Any, least: int | None = None, most: float = math.inf) -> int:
    if not is_integer(value) or (least is not None and not least <= value <= most):
        bounds = f" from {least}" * (least is not None) + f" to {most:,}" * (most < math.inf)
        raise refusal(name, value, f"an integer{bounds}")
    return int(value)


count, positive = partial(integer, least=0), partial(integer, least=1)
resamples = partial(count, most=1_000_000)


def text(name: str, value: object) -> str:
    if not isinstance(value, str) or not value:
        raise refusal(name, value, "a string that is not empty")
    return value


def file(name: str, value: object) -> None:
    if not isinstance(value, str | PathLike):
        raise refusal(name, value, "a path")


def encoding(name: str, value: object) -> None:
    try:
        for each in text(name, value).split(",", 1):
            "".encode(each)
    except (LookupError, ValueError):
        raise refusal(name, value, "the name of a text encoding, such as latin-1") from None


def offsets(name: str, value: object) -> None:
    for each in text(name, value).split(",", 1):
        choice(name, each, ("code-points", "utf-16", "utf-8"))


def _is_column(value: object) -> bool:
    return (is_integer(value) or isinstance(value, str)) and bool(value)


def column(name: str, value: object) -> None:
    if not _is_column(value):
        raise refusal(name, value, "a column's name, or its number from 1 or back from -1")


def columns(name: str, value: object) -> None:
    if not (isinstance(value, tuple | list) and len(value) == 2 and all(map(_is_column, value))):
        raise refusal(name, value, "two column numbers, from 1 or back from -1, or two names")


def delimiter(name: str, value: object) -> None:
    if value != "tab" and (len(text(name, value)) > 1 or value in ('"', "\r", "\n")):
        raise refusal(name, value, "one character, or tab")


def seconds(name: str, value: object) -> None:
    _amount(name, value, most=10**6)


def share(name: str, value: object) -> Fraction:
    return _amount(name, value, most=1)


def below_one(name: str, value: object) -> Fraction:
    if (amount := share(name, value)) == 1:
        raise refusal(name, value, "less, since no span shares more than the whole")
    return amount


def beta(name: str, value: object) -> Fraction:
    if not (amount := _amount(name, value)):
        raise refusal(name, 0, "greater")
    return amount


def label_map(name: str, value: object) -> None:
    for old, new in _entries(name, value):
        if old != "":  # That one stands for an empty cell.
            text(f"a key of {name}", old)
        text(f"{name}[{old!r}]", new)


def id2label(name: str, value: Any) -> dict[int, str]:
    """A model's `config.json` has the ids as strings."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if isinstance(value, str) or not isinstance(value, Mapping | Sequence) or not value:
        raise refusal(name, value, "a list of tags, or a dict of them by id")
    names: dict[int, str] = {}
    for key, tag in value.items() if isinstance(value, Mapping) else enumerate(value):
        if not (is_integer(key) or (isinstance(key, str) and key.isdecimal())) or int(key) in names:
            raise refusal(f"a key of {name}", key, "an integer id that no other key has")
        names[int(key)] = text(f"{name}[{key!r}]", tag)
    return names


def ignored_id(name: str, value: object) -> None:
    if value is not None:
        integer(name, value)


def weights(name: str, value: object) -> dict[str, Fraction]:
    return {
        text(f"a key of {name}", label): _amount(f"{name}[{label!r}]", worth)
        for label, worth in _entries(name, value)
    }


def credit(name: str, value: object) -> dict[tuple[str, str], Fraction]:
    return {
        _two_labels(f"a key of {name}", labels): _amount(f"{name}[{labels!r}]", share, most=1)
        for labels, share in _entries(name, value)
    }


def representatives(name: str, groups: object) -> dict[str, str]:
    """Join groups that share a label. A class is called `O` if it holds it, else by its first."""
    if isinstance(groups, str) or not isinstance(groups, Iterable):
        raise refusal(name, groups, "a list of groups of labels")
    names: dict[str, str] = {}
    for position, group in enumerate(groups):
        labels = _texts(f"{name}[{position}]", group)
        if len(labels) < 2:
            raise refusal(f"{name}[{position}]", group, "two labels or more")
        joined = [names.setdefault(label, label) for label in labels]
        winner = (
            OUTSIDE if OUTSIDE in joined else next(old for old in names.values() if old in joined)
        )
        names = {label: winner if old in joined else old for label, old in names.items()}
    return names


def _entries(name: str, value: object) -> list[tuple[Any, Any]]:
    if not isinstance(value, Mapping):
        raise refusal(name, value, "a dict")
    return list(value.items())


def _texts(name: str, value: object) -> list[str]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise refusal(name, value, "a list of strings")
    ordered = sorted(value, key=str) if isinstance(value, set | frozenset) else value
    return [text(f"{name}[{position}]", each) for position, each in enumerate(ordered)]


def _amount(name: str, value: object, *, most: int = 10**9) -> Fraction:
    """A number from 0, exactly as it was written: 0.1 is a tenth."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= value <= most:  # type: ignore[operator]
        raise refusal(name, value, f"a number from 0 to {most:,}")
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return Fraction(repr(math.fabs(value)))


def _two_labels(name: str, value: object) -> tuple[str, str]:
    if not isinstance(value, tuple) or len(value) != 2 or value[0] == value[1]:
        raise refusal(name, value, "a reference label and a different predicted one")
    return text(name, value[0]), text(name, value[1])
