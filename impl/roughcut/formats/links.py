"""Word alignment: a line of links such as `3-1 14p19` for each pair of sentences.

The reference is rough. Its sure links are the lower approximation, and its sure and possible
links together are the upper one.

A line has one sentence's links: `3-1` is sure, and `3p1` or `3?1` possible. Precision counts both
kinds, recall the sure ones, and `aer` is the alignment error rate. Predicted links count alike,
and once.

Positions count from 0, or from `--reference-base` and `--prediction-base`. If one side alone has
no position 0 and would match better from 1, its base must be named. Lines may start with a
sentence number, or be NAACL 2003's `0001 2 2 P`, which counts from 1 and may need `--format
links`. Sentences are then paired by number, and one that a side lacks has no links there.
A prediction may not go beyond the reference's sentences.
awesome-align's English-French output gets its own script's figures: precision 96.3%, recall 95.4%,
AER 4.1%.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ..core.annotation import Annotation
from ..core.errors import InputError, NotUnderstoodError
from ..core.items import Dataset, Item
from ..core.messages import quoted
from ..core.options import Options
from ..core.relations import Relation
from ..core.spelling import spelt
from ..files.source import Source
from .format import Format, in_turns
from .link_files import LINK, Sentence, layout_of, recognises, sentence_pairs

_Links = dict[tuple[int | str, ...], bool]
"""Whether each link is sure, by its two positions counted from 0."""


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    choices = {
        "reference-base": str(options.reference_base or 0),
        "prediction-base": str(options.prediction_base or 0),
    }
    items = in_turns(partial(_items, options=options), reference, predictions)
    return Dataset(items, {"relations"}, "links", layers=["links"], choices=choices)


@dataclass
class _LinkFile:
    source: Source
    base: int | None
    option: str
    is_naacl: bool
    """Then it counts from 1, and a word that is aligned to nothing is linked to 0."""

    first_link_line: int | None = None
    has_first_word: bool = False
    gain: int = 0
    """How many more links would match if it counted from 1."""

    def links(self, sentence: Sentence) -> _Links | None:
        """None for a damaged line that is skipped."""
        links: _Links = {}
        for line, item in ((line, item) for line, text in sentence for item in text.split()):
            if not (link := LINK.fullmatch(item)):
                cause = f"{quoted(item)} is not a link such as 3-1 (sure) or 3p1 (possible)"
                kind = InputError if self.first_link_line else NotUnderstoodError
                self.source.warnings.damaged(
                    kind(f"{self.source.location(line)}: {cause}"),
                    is_prediction=self.option == "prediction_base",
                )
                return None
            found = [int(link[side]) - (self.base or self.is_naacl) for side in (1, 3)]
            if min(found) < 0 and not self.is_naacl:
                # The flag is at fault, so skipping the line as damaged would only hide that.
                cause = (
                    f"the link {item} lies before the first word under "
                    f"{spelt(self.option, self.base)}"
                )
                raise self.source.error(line, cause)
            if min(found) < 0:
                message = "a link to position 0, no word, counts as any other"
                self.source.warn("null-links", line, message)
            positions = tuple("NULL" if each < 0 else each for each in found)
            if positions in links:
                message = "a repeated link counts once, as sure if one is"
                self.source.warn("repeated-link", line, message)
            links[positions] = links.get(positions, False) or link[2] == "-"
            self.first_link_line = self.first_link_line or line
            self.has_first_word |= 0 in positions or self.is_naacl
        return links

    @property
    def may_count_from_1(self) -> bool:
        return self.base is None and not self.has_first_word

    def weigh(self, own: _Links, other: _Links) -> None:
        if self.may_count_from_1:
            self.gain += sum(
                (tuple(int(each) - 1 for each in link) in other) - (link in other) for link in own
            )


def _items(reference: Source, prediction: Source, options: Options) -> Iterator[Item]:
    gold, guess = (
        _LinkFile(source, base, option, layout_of(source.opening()) == "naacl")
        for source, base, option in [
            (reference, options.reference_base, "reference_base"),
            (prediction, options.prediction_base, "prediction_base"),
        ]
    )
    for pair in sentence_pairs(reference, prediction):
        if pair is None:
            yield Item.left_out()
            continue
        line = pair[0][0][0] if pair[0] else None
        expected, found = gold.links(pair[0]), guess.links(pair[1])
        if expected is None:
            yield Item.left_out()
            continue
        found = found or {}
        gold.weigh(expected, found)
        guess.weigh(found, expected)
        if not all(found.values()):
            message = "predicted links count alike, sure or possible"
            prediction.warn("possible-prediction", pair[1][0][0], message)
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
    for own, other in ((gold, guess), (guess, gold)):
        if own.may_count_from_1 and own.gain > 0 and not other.may_count_from_1:
            raise own.source.error(
                own.first_link_line,
                f"no link has the position 0; say whether the file counts from 1 or from 0, as "
                f"in {spelt(own.option, 1)}",
            )


FORMAT = Format(read, {"reference_base", "prediction_base"}, recognises)
