"""How far a run has come. The command shows it; the scorer only counts."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")


class Progress:
    noun: str = "passages read"
    done: int = 0

    def start(self, noun: str) -> None:
        self.noun, self.done = noun, 0

    def advance(self) -> None:
        self.done += 1

    def counting(
        self, items: Iterable[Item], size: Callable[[Item], int] = lambda item: 1
    ) -> Iterator[Item]:
        for item in items:
            self.done += size(item)
            yield item
