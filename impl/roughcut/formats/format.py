"""What the driver asks of a format. A format reads; it computes no score."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from typing import Any, NamedTuple

from ..core.annotation import Annotation
from ..core.items import Dataset, Item
from ..core.options import OPTIONS, Options
from ..files.source import Source


class Writer(NamedTuple):
    """Writes a resolution of an ambiguous prediction, so that it can be scored again."""

    suffix: str
    lines: Callable[[Annotation, Sequence[str | None], Options], Iterable[str]]
    """For one sentence, from its reference and the tags that were chosen."""


class Format(NamedTuple):
    read: Callable[[Any, Sequence[Any], Options], Dataset]
    """Given the reference's `Source` and each prediction's: none, if one file holds both sides."""

    options: Set[str] = frozenset()
    """Beyond those that all formats take: by name, or a family (`tags`, `spans`, `ambiguity`)."""

    recognises: Callable[[str], object] = lambda opening: False
    """Whether a file that starts so is in this format."""

    holds_both_sides: bool = False
    in_folders: Sequence[str] = ()
    """The endings of its files, if it reads folders of them."""

    writer: Writer | None = None
    read_alone: Callable[[Source, Options], Dataset] | None = None
    """For training: the tags or spans of a reference that has no prediction."""

    recognises_pair: Callable[[str, str], object] = lambda reference, prediction: False
    """For a reference that says too little alone: whether files that start so are in it."""

    def takes(self, name: str) -> bool:
        return (family := OPTIONS[name].family) is None or bool({name, family} & self.options)


def in_turns(
    read: Callable[[Source, Source], Iterable[Item]],
    reference: Source,
    predictions: Sequence[Source],
) -> Iterator[Item]:
    """For a reader of one prediction at a time. Each gets its own warnings about the reference."""
    for system, prediction in enumerate(predictions):
        own = reference.afresh()
        for item in read(own, prediction):
            item.system = system
            yield item
        prediction.warnings.start_with(own.warnings)
