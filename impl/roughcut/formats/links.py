"""Word alignment: a line of links such as `3-1 14p19` for each pair of sentences.

The reference is rough. Its sure links are the lower approximation, and its sure and possible
links together are the upper one.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import repeat, zip_longest

from ..core.annotation import Annotation, Relation
from ..core.items import Dataset, Item
from ..core.messages import quoted
from ..core.options import Options
from ..files.source import Source
from .format import Format, in_turns

_LINK = re.compile("([0-9]{1,9})([-pP?])([0-9]{1,9})")

_Links = dict[tuple[int, int], bool]
"""Whether each link is sure, by its two positions counted from 0."""


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    choices = {
        "reference-base": str(options.reference_base),
        "prediction-base": str(options.prediction_base),
    }
    items = in_turns(partial(_items, options=options), reference, predictions)
    return Dataset(items, {"relations"}, "links", layers=["links"], choices=choices)


def recognises(opening: str) -> bool:
    items = opening.split()
    # The opening of a long file ends in the middle of a link.
    whole = items[:-1] if len(items) > 100 else items
    return bool(whole) and all(map(_LINK.fullmatch, whole))


@dataclass
class _LinkFile:
    source: Source
    base: int
    flag: str
    first_link_line: int | None = None
    has_first_word: bool = False

    def links(self, line: int, text: str) -> _Links | None:
        """None for a damaged line that is skipped."""
        links: _Links = {}
        for item in text.split():
            if not (link := _LINK.fullmatch(item)):
                cause = f"{quoted(item)} is not a link such as 3-1 (sure) or 3p1 (possible)"
                self.source.warnings.damaged(self.source.error(line, cause))
                return None
            positions = int(link[1]) - self.base, int(link[3]) - self.base
            if min(positions) < 0:
                # The flag is at fault, so skipping the line as damaged would only hide that.
                cause = f"the link {item} lies before the first word under {self.flag} {self.base}"
                raise self.source.error(line, cause)
            if positions in links:
                self.warn("repeated-link", line, "a repeated link counts once, as sure if one is")
            links[positions] = links.get(positions, False) or link[2] == "-"
            self.first_link_line = self.first_link_line or line
            self.has_first_word |= 0 in positions
        return links

    def warn(self, kind: str, line: int, message: str) -> None:
        self.source.warnings.warn(kind, self.source.location(line), message)

    def check_base(self) -> None:
        if self.first_link_line and not self.base and not self.has_first_word:
            message = f"no link has the position 0; if this file counts from 1, pass {self.flag} 1"
            self.warn(f"likely-{self.flag.removeprefix('--')}", self.first_link_line, message)


def _items(reference: Source, prediction: Source, options: Options) -> Iterator[Item]:
    gold = _LinkFile(reference, options.reference_base, "--reference-base")
    guess = _LinkFile(prediction, options.prediction_base, "--prediction-base")
    for line, texts in enumerate(_line_pairs(reference, prediction), 1):
        if texts is None:
            yield Item.left_out()
            continue
        expected, found = gold.links(line, texts[0]), guess.links(line, texts[1])
        if expected is None or found is None:
            yield Item.left_out()
            continue
        if not all(found.values()):
            guess.warn("possible-prediction", line, "predicted links count alike, sure or possible")
        sure = [Relation("link", each) for each in expected if expected[each]]
        possible = [Relation("link", each) for each in expected if not expected[each]]
        yield Item(
            Annotation(
                None, {"links": sure}, {"links": possible}, source=reference.name, line=line
            ),
            [Annotation(None, {"links": [Relation("link", each) for each in found]})],
            size=len(expected),
        )
    if gold.first_link_line is None:
        raise reference.error(None, "the file holds no links")
    gold.check_base()
    guess.check_base()


def _line_pairs(reference: Source, prediction: Source) -> Iterator[tuple[str, str] | None]:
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
            yield from repeat(("", ""), blank_pairs)
            yield gold, guess
            blank_pairs = 0
    yield from repeat(None, blank_pairs)


FORMAT = Format(read, {"reference_base", "prediction_base"}, recognises)
