"""Files of word links: a line for each pair of sentences, numbered or not, or for each link."""

import re
from collections.abc import Iterator
from itertools import repeat, zip_longest
from typing import TypeAlias

from ..files.source import Source

LINK = re.compile("([0-9]{1,9})([-pP?])([0-9]{1,9})")

Sentence: TypeAlias = list[tuple[int, str]]
"""The lines that hold its links: each one's number, and its links as in `3-1 14p19`."""

# NAACL 2003: sentence, position, position, then S or P and a confidence, both optional.
_NAACL = re.compile(
    r"(\d{1,9})\s+(\d{1,9})\s+(\d{1,9})(?:\s+[\d.]+(?=\s+[SP]$))?(?:\s+([SP]))?(?:\s+[\d.eE-]+)?"
)
_NUMBERED = re.compile(r"(\d{1,9})(?:\s+(.*))?")


def layout_of(opening: str) -> str | None:
    """`naacl`, `numbered` or `lines`, by the first line that is not blank."""
    if not (first := opening.strip()[:200].splitlines()[:1]):
        return None
    if _NAACL.fullmatch(first[0].strip()):
        return "naacl"
    return "numbered" if _NUMBERED.fullmatch(first[0].strip()) else "lines"


def recognises(opening: str) -> bool:
    # The opening of a long file ends in the middle of a link.
    lines = [line.strip() for line in opening.splitlines() if line.strip()]
    lines = lines[:-1] if len(opening) > 4_000 and len(lines) > 1 else lines
    layout = layout_of(opening)
    if layout == "naacl":
        # Three columns of numbers may be classes, unless there are marks or padded numbers.
        rows = [_NAACL.fullmatch(line) for line in lines]
        return all(rows) and any(row and (row[4] or re.match(r"0\d", row[1])) for row in rows)
    if layout == "numbered" and not all(map(_NUMBERED.fullmatch, lines)):
        return False
    items = [item for line in lines for item in line.split()[layout == "numbered" :]]
    return bool(items) and all(map(LINK.fullmatch, items[:100]))


def sentence_pairs(
    reference: Source, prediction: Source
) -> Iterator[tuple[Sentence, Sentence] | None]:
    sources = reference, prediction
    layouts = [layout_of(source.opening()) or "lines" for source in sources]
    if layouts == ["lines", "lines"]:
        yield from _line_pairs(reference, prediction)
        return
    gold, guess = sides = list(map(_by_number, sources, layouts))
    if "lines" in layouts:
        plain = layouts.index("lines")
        lines, numbers = sides[plain], sides[1 - plain]
        least, most = min(numbers, default=1), max(numbers, default=1)
        first = least if least == 0 or most > len(lines) else 1
        sides[plain] = {first + index: each for index, each in enumerate(lines.values())}
        gold, guess = sides
    for number, expected in gold.items():
        if number not in guess and any(text for _, text in expected):
            message = f"the sentence has no line in {prediction.name}, so its links are missed"
            prediction.warnings.warn(
                "missing-sentence", reference.location(expected[0][0]), message
            )
        yield expected, guess.get(number, [])
    for number, found in guess.items():
        if number not in gold and any(text for _, text in found):
            message = "the reference lacks the sentence, so its links count as false"
            prediction.warn("unknown-sentence", found[0][0], message)
            yield [], found


def _by_number(source: Source, layout: str) -> dict[int, Sentence]:
    sentences: dict[int, Sentence] = {}
    for line, written in source.lines():
        text = written.strip()
        if layout == "lines":
            number = line
        elif not text:
            continue
        elif layout == "naacl" and (row := _NAACL.fullmatch(text)):
            number, text = int(row[1]), f"{row[2]}{'p' if row[4] == 'P' else '-'}{row[3]}"
        elif layout == "numbered" and (row := _NUMBERED.fullmatch(text)):
            number, text = int(row[1]), row[2] or ""
        else:
            form = "position position [S|P] [confidence]" if layout == "naacl" else "links..."
            raise source.error(line, f"the line is not `sentence {form}`, as the first is")
        sentences.setdefault(number, []).append((line, text))
    if layout == "lines" and not sentences:
        raise source.error(None, "the file is empty")
    return sentences


def _line_pairs(
    reference: Source, prediction: Source
) -> Iterator[tuple[Sentence, Sentence] | None]:
    """One for each line of the reference: None once both files have only blank lines left."""
    blank_pairs = 0
    ended: dict[Source, int] = {}
    for line, lines in enumerate(zip_longest(reference.lines(), prediction.lines()), 1):
        gold, guess = (each[1].strip() if each else "" for each in lines)
        for source, each in zip((reference, prediction), lines, strict=True):
            if each is None:
                ended.setdefault(source, line - 1)
        if not gold and not guess:
            blank_pairs += reference not in ended
        elif reference in ended:
            cause = f"the prediction goes on, but {reference.name} ends at line {ended[reference]}"
            raise prediction.error(line, cause)
        elif prediction in ended:
            raise prediction.error(
                ended[prediction] or 1,
                f"the prediction ends here, but {reference.location(line)} has links; "
                "a sentence with none needs a blank line",
            )
        else:
            yield from (([(blank, "")], []) for blank in range(line - blank_pairs, line))
            yield [(line, gold)], [(line, guess)]
            blank_pairs = 0
    yield from repeat(None, blank_pairs)
