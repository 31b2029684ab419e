"""Files of word links: a line for each pair of sentences, numbered or not, or for each link."""

import re
from collections.abc import Iterator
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
    """None for each line of the reference after the last link of both files."""
    sources = reference, prediction
    layouts = [layout_of(source.opening()) or "lines" for source in sources]
    sides = list(map(_by_number, sources, layouts))
    if layouts.count("lines") == 1:
        plain = layouts.index("lines")
        lines, numbers = sides[plain], sides[1 - plain]
        if not lines:
            raise sources[plain].error(None, "the file is empty")
        least, most = min(numbers, default=1), max(numbers, default=1)
        first = least if least == 0 or most > len(lines) else 1
        sides[plain] = dict(enumerate(lines.values(), first))
    gold, guess = sides
    expected, found = (
        {number: own[0][0] for number, own in side.items() if any(text for _, text in own)}
        for side in sides
    )
    annotated = range(min(gold, default=0), max(gold, default=-1) + 1)
    for number, line in found.items():
        if number not in annotated:
            cause = f"the prediction goes on, but {reference.name} has no sentence {number}"
            raise prediction.error(line, f"{cause}; give only the sentences that it has")
        if number not in gold:
            message = "the reference has no link in the sentence, so these count as false"
            prediction.warn("unknown-sentence", line, message)
    is_by_line = layouts == ["lines", "lines"]
    for number in (number for number in expected if number not in guess):
        location = reference.location(expected[number])
        if is_by_line:
            cause = f"the prediction ends here, but {location} has links"
            raise prediction.error(len(guess) or 1, f"{cause}; a sentence with none needs a line")
        message = f"the sentence has no line in {prediction.name}, so its links are missed"
        prediction.warnings.warn("missing-sentence", location, message)
    last = max(expected | found, default=0) if is_by_line else annotated.stop
    for number in gold | found:
        yield (gold.get(number, []), guess.get(number, [])) if number <= last else None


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
    return sentences
