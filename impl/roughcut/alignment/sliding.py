"""Of equally good alignments, choose one that leaves out whole sentences.

If `The cat sat . The dog ran .` loses its first sentence, the remaining `The` is as similar to the
first as to the second, but only the second keeps the sentence and its spans together.
"""

from collections.abc import Iterator, Sequence
from itertools import islice

from .aligner import Link, gaps
from .text import Text


def slide_to_sentence_breaks(links: list[Link], reference: Text, prediction: Text) -> None:
    """Move links across a gap on one side, onto the same tokens, if the gap then fits sentences."""
    texts = reference, prediction
    breaks = [set(text.breaks) for text in texts]
    found = list(gaps(links, reference.tokens, prediction.tokens))
    ends = [position for position, _ in found[1:]] + [len(links)]
    start = 0
    for (position, gap), end in zip(found, ends, strict=False):
        side = 0 if gap.reference else 1
        left_out, moved_to = gap[side], position
        if not gap[1 - side] and not _fits(left_out, 0, breaks[side]):
            # Links of the next run stay put at its far end, so that the next gap keeps its size.
            last = end if end == len(links) and found[-1][0] < end else end - 1
            for movable in (range(position - 1, start - 1, -1), range(position, last)):
                if moved := _slide(links, movable, side, left_out, texts[side], breaks[side]):
                    moved_to = position + moved * movable.step
                    break
        start = moved_to


def _fits(left_out: range, shift: int, breaks: set[int]) -> bool:
    return left_out.start + shift in breaks and left_out.stop + shift in breaks


def _slide(
    links: list[Link], movable: range, side: int, left_out: range, text: Text, breaks: set[int]
) -> int:
    """Move the fewest links that make the gap fit, and return how many that is: 0 if none do."""
    jump = -movable.step * len(left_out)
    runs = [(links[at].reference, links[at].prediction)[side] for at in movable[: len(left_out)]]
    for count, shift in enumerate(_shifts(runs, jump, text.tokens), 1):
        if _fits(left_out, shift * movable.step, breaks):
            for at, run in islice(zip(movable, runs, strict=False), count):
                both = [links[at].reference, links[at].prediction]
                both[side] = range(run.start + jump, run.stop + jump)
                links[at] = links[at]._replace(reference=both[0], prediction=both[1])
            return count
    return 0


def _shifts(runs: Sequence[range], jump: int, tokens: Sequence[str]) -> Iterator[int]:
    """How far the gap has moved as each run jumps it, for as long as they land on equal tokens."""
    shift = 0
    for run in runs:
        if tokens[run.start : run.stop] != tokens[run.start + jump : run.stop + jump]:
            return
        shift += len(run)
        yield shift
