"""Join sentences into batches, and part them for whatever needs one at a time."""

import sys
from collections.abc import Iterable, Iterator, Sequence

from ..core.annotation import Annotation
from ..core.batch import Batch, grouped, with_gaps
from ..core.items import Item
from ..core.spans import FlatSpans

_TOO_MUCH_TO_SHARE = sys.maxsize


def batched(items: Iterable[Item]) -> Iterator[Item]:
    """What a reader has joined already, or has more to say about, passes as it is.

    The items must be one system's, and any evidence must be the same for them all.
    """
    for group, starts in grouped(items, _room_for):
        if len(group) == 1:
            yield group[0]
        else:
            sides = zip(*[(item.reference, *item.predictions) for item in group], strict=True)
            reference, *predictions = (_joined(side, starts) for side in sides)
            yield Item(reference, predictions, system=group[0].system, evidence=group[0].evidence)


def unbatched(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        yield from map(item.passage, range(item.passages))


def _room_for(item: Item) -> int:
    reference = item.reference
    if not item.is_scored or item.name or item.size != reference.length or type(reference) is Batch:
        return _TOO_MUCH_TO_SHARE
    for side in (reference, *item.predictions):
        if side.is_ambiguous or side.layers or (side.spans and side.spans is not side.flat):
            return _TOO_MUCH_TO_SHARE
    return item.size


def _joined(sentences: Sequence[Annotation], starts: Sequence[int]) -> Batch:
    batch = Batch(starts[-1], starts=starts, as_read=sentences.__getitem__)
    if any(sentence.tags for sentence in sentences):
        batch.tags = with_gaps(sentence.tags for sentence in sentences)
    spans = [
        (offset + start, offset + end, label, ())
        for sentence, offset in zip(sentences, starts, strict=False)
        for start, end, label, _ in sentence.spans
    ]
    batch.spans = batch.flat = FlatSpans.of(spans)
    batch.repairs = [each for sentence in sentences for each in sentence.repairs]
    return batch
