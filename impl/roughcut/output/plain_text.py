"""Text measured in the columns of a terminal."""

from collections.abc import Iterable
from itertools import accumulate, takewhile

from rich.cells import cell_len

ELLIPSIS = "..."


def padded(text: str, width: int, *, right: bool = False) -> str:
    padding = " " * (width - cell_len(text))
    return padding + text if right else text + padding


def shortened(text: str, width: int) -> str:
    """Cut from the middle, since paths and compound labels tend to differ at their ends.

    >>> shortened("Premise:12:Support", 13)
    'Premi...pport'
    >>> shortened("the quick brown fox jumps", 17)
    'the ... jumps'
    """
    if cell_len(text) <= width:
        return text
    room = max(0, width - len(ELLIPSIS))
    head = _fitting(text, room - room // 2)
    tail = _fitting(reversed(text), room // 2)
    while tail and not cell_len(text[-tail]):
        tail -= 1  # A combining mark goes with its letter.
    start, end = text[:head], text[len(text) - tail :]
    # Whole words, where there are any.
    return (start[: start.rfind(" ") + 1] or start) + ELLIPSIS + end[max(0, end.find(" ")) :]


def _fitting(characters: Iterable[str], room: int) -> int:
    return len(list(takewhile(lambda used: used <= room, accumulate(map(cell_len, characters)))))
