"""Text measured in the columns of a terminal."""

import unicodedata
from collections.abc import Iterable

ELLIPSIS = "..."


def columns(text: str) -> int:
    """How wide printable text is: a wide character counts twice, and a combining one not at all."""
    return len(text) if text.isascii() else sum(map(_character_columns, text))


def padded(text: str, width: int, *, right: bool = False) -> str:
    padding = " " * (width - columns(text))
    return padding + text if right else text + padding


def shortened(text: str, width: int) -> str:
    """Cut from the middle, since paths and compound labels tend to differ at their ends.

    >>> shortened("Premise:12:Support", 13)
    'Premi...pport'
    >>> shortened("the quick brown fox jumps", 17)
    'the ... jumps'
    """
    if columns(text) <= width:
        return text
    room = max(0, width - len(ELLIPSIS))
    head = _fitting(text, room - room // 2)
    tail = _fitting(reversed(text), room // 2)
    while tail and not _character_columns(text[-tail]):
        tail -= 1  # A combining mark goes with its letter.
    start, end = text[:head], text[len(text) - tail :]
    # Whole words, where there are any.
    return (start[: start.rfind(" ") + 1] or start) + ELLIPSIS + end[max(0, end.find(" ")) :]


def _fitting(characters: Iterable[str], room: int) -> int:
    count = 0
    for character in characters:
        room -= _character_columns(character)
        if room < 0:
            break
        count += 1
    return count


def _character_columns(character: str) -> int:
    is_hangul_vowel_or_final = "\u1160" <= character <= "\u11ff"
    if is_hangul_vowel_or_final or unicodedata.category(character) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in ("W", "F") else 1
