"""Check the values of options, and say which is wrong and why."""

import math
import reprlib
from collections.abc import Collection, Iterable, Mapping
from fractions import Fraction
from numbers import Rational, Real
from typing import Any

from ..core.arguments import is_integer
from ..core.errors import InputError
from .relabelling import OUTSIDE


def refusal(name: str, value: object, duty: str) -> InputError:
    return InputError(f"{name} is {reprlib.repr(value)}, but must be {duty}")


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise refusal(name, value, f"one of {', '.join(choices)}")


def require_integer(name: str, value: Any, *, least: int | None = None) -> None:
    if not is_integer(value) or (least is not None and value < least):
        raise refusal(name, value, "an integer" if least is None else f"an integer from {least}")


def text(name: str, value: object) -> str:
    if not isinstance(value, str) or not value:
        raise refusal(name, value, "a string that is not empty")
    return value


def entries(name: str, value: object) -> list[tuple[Any, Any]]:
    if not isinstance(value, Mapping):
        raise refusal(name, value, "a dict")
    return list(value.items())


def texts(name: str, value: object) -> list[str]:
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise refusal(name, value, "a list of strings")
    ordered = sorted(value, key=str) if isinstance(value, set | frozenset) else value
    return [text(f"{name}[{position}]", each) for position, each in enumerate(ordered)]


def amount(name: str, value: object, *, most: int = 10**9) -> Fraction:
    """A number from 0, exactly as it was written: 0.1 is a tenth."""
    if isinstance(value, bool) or not isinstance(value, Real) or not 0 <= value <= most:  # type: ignore[operator]
        raise refusal(name, value, f"a number from 0 to {most:,}")
    if isinstance(value, Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    return Fraction(repr(math.fabs(value)))


def representatives(name: str, groups: object) -> dict[str, str]:
    """Join groups that share a label. A class is called `O` if it holds it, else by its first."""
    if isinstance(groups, str) or not isinstance(groups, Iterable):
        raise refusal(name, groups, "a list of groups of labels")
    names: dict[str, str] = {}
    for position, group in enumerate(groups):
        labels = texts(f"{name}[{position}]", group)
        if len(labels) < 2:
            raise refusal(f"{name}[{position}]", group, "two labels or more")
        joined = [names.setdefault(label, label) for label in labels]
        winner = (
            OUTSIDE if OUTSIDE in joined else next(old for old in names.values() if old in joined)
        )
        names = {label: winner if old in joined else old for label, old in names.items()}
    return names


def two_labels(name: str, value: object) -> tuple[str, str]:
    if not isinstance(value, tuple) or len(value) != 2 or value[0] == value[1]:
        raise refusal(name, value, "a reference label and a different predicted one")
    return text(name, value[0]), text(name, value[1])


def require_encoding(name: str | None) -> None:
    try:
        "".encode(name or "utf-8")
    except (LookupError, ValueError):
        raise refusal("encoding", name, "the name of a text encoding, such as latin-1") from None


def require_columns(columns: object) -> None:
    if columns is not None and not (
        isinstance(columns, tuple | list)
        and len(columns) == 2
        and all(is_integer(column) and column != 0 for column in columns)
    ):
        raise refusal("columns", columns, "two column numbers, from 1 or back from -1")


def is_default(value: object, default: object) -> bool:
    if default is None:
        return value is None
    return not value if isinstance(default, tuple | dict) else value == default
