"""How large an instance is: its tokens, objects or items, and its numbers of segments."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import product


@dataclass(frozen=True)
class Dimension:
    key: str
    singular: str
    plural: str
    least: int = field(compare=False)
    whole: str = ""

    def amount(self, size: int) -> str:
        return f"{size} {self.singular if size == 1 else self.plural}"


TOKENS = Dimension("tokens", "token", "tokens", 1, "the sentence")
SECOND_TOKENS = Dimension(
    "second_tokens",
    "token in the second sentence",
    "tokens in the second sentence",
    1,
    "a second sentence",
)
OBJECTS = Dimension("objects", "object", "objects", 0)
ATTRIBUTES = Dimension("attributes", "attribute", "attributes", 0)
ITEMS = Dimension("items", "item", "items", 1)
LABELS = Dimension("labels", "label", "labels", 1)
ENTRIES = Dimension("entries", "entry", "entries", 1)


@dataclass(frozen=True)
class Shape:
    """Sizes, which may be unknown. A segmentation that `segments` omits has any number of them."""

    sizes: Mapping[Dimension, int]
    segments: Mapping[str, int] = field(default_factory=dict)
    known: Mapping[str, object] = field(default_factory=dict)  # Parameters that are not unknown.

    @property
    def total(self) -> int:
        return sum(self.sizes.values())

    def __str__(self) -> str:
        return " and ".join(dimension.amount(size) for dimension, size in self.sizes.items())


def shapes_up_to(dimensions: Iterable[Dimension], limit: int) -> list[Shape]:
    """Every choice of sizes up to the limit, smallest first."""
    listed = list(dimensions)
    choices = product(*(range(dimension.least, limit + 1) for dimension in listed))
    return [Shape(dict(zip(listed, sizes, strict=True))) for sizes in sorted(choices, key=sum)]
