"""Join sentences of tags into batches, and part them for whatever needs one at a time."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from ..core.annotation import Annotation, Answer
from ..core.batch import Batch, grouped
from ..core.items import Item
from ..core.relabelling import OUTSIDE

_TOO_MUCH_TO_SHARE = sys.maxsize


def batched(items: Iterable[Item]) -> Iterator[Item]:
    """What a reader has joined already, or has more to say about, passes as it is."""
    for group, starts in grouped(items, _room_for):
        if len(group) == 1:
            yield group[0]
        else:
            sides = zip(*[(item.reference, *item.predictions) for item in group], strict=True)
            reference, *predictions = (_joined(side, starts) for side in sides)
            yield Item(reference, predictions)


def unbatched(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield from map(item.passage, range(item.passages))


def _room_for(item: Item) -> int:
    reference = item.reference
    is_plain = item.is_scored and not (item.name or item.system or item.evidence)
    if not is_plain or reference.is_ambiguous or isinstance(reference, Batch):
        return _TOO_MUCH_TO_SHARE
    for prediction in item.predictions:
        if prediction.is_ambiguous:
            return _TOO_MUCH_TO_SHARE
    return item.size


def _joined(sentences: Sequence[Annotation], starts: Sequence[int]) -> Batch:
    tags: list[Answer] = []
    for sentence in sentences:
        tags += sentence.tags
        tags.append(OUTSIDE)
    return Batch(len(tags), tags=tags, starts=starts, as_read=sentences.__getitem__)
