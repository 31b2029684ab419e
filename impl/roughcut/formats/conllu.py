"""Dependencies in CoNLL-U, across tokenisations, as the CoNLL 2018 shared task scores them.

The tokens and sentences of the two files may differ, and their characters only with `--align`.
Punctuation counts, and empty nodes and subtypes of DEPREL do not. XPOS, features, lemmas, CLAS,
MLAS, BLEX, enhanced dependencies and CoNLL-U Plus are not scored. Nor are tags in MISC, so a
prediction that changes only those is refused.

- `_` lowers a prediction's recall and not its precision. In a reference it is not scored.
- A sentence with several roots is scored. A cycle or a head outside it is damage, and under
  `--skip-damaged` such a prediction has no arcs. A malformed line is always an error.
- Under `--align`, a word with no counterpart is missed or false, and so is each arc to it.

On UD Czech-PUD (Kettnerová et al., CC BY-SA 4.0) against UDPipe 2, the counts are those of
`conll18_ud_eval.py`. F1 is 99.65% for `tokens`, 98.31% for `sentences`, 99.65% for `words`, 96.01%
for `upos`, 92.27% for `uas` and 89.10% for `las`.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise
from math import inf

from ..alignment.axis import Extent
from ..alignment.comparing import align_texts
from ..alignment.text import Text
from ..core.errors import InputError
from ..core.items import Dataset, Item, View
from ..core.messages import quoted
from ..core.options import Options
from ..core.protocol import Protocol
from ..core.spans import Span
from ..core.spelling import spelt
from ..files.source import Source
from .conllu_layers import LAYERS, sides
from .conllu_treebank import COLUMNS, UNSPECIFIED, Treebank, TreebankReader, columns_of
from .disrpt import has_marks
from .format import Format, in_turns
from .offsets import first_difference

PART_SIZE = 5_000
"""In characters: about how much of each file is held at a time, unless they are to be aligned."""

_FIRST_ID = re.compile(r"1|1-[0-9]+|0\.1")
_SPAN_TAG = re.compile("O|[BIESLU]-.+")
_TAG_IN_MISC = re.compile(r"[\t|](\w+=)[BS]-\w|\t[BS]-[\w-]+\r?$", re.MULTILINE)
_ANY_TAG_IN_MISC = re.compile(r"(?:^|[=|])(O|[BIESLU]-[\w-]+)(?=\||$)")
_HEAD = re.compile(r"^\d+(?:\t[^\t\n]*){5}\t\d", re.MULTILINE)


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    views: set[View] = {"relations", "segments"}
    return Dataset(
        in_turns(partial(_items, align=options.align), reference, predictions),
        views | {"alignment"} if options.align else views,
        "characters",
        protocol=Protocol(verbatim={"uas", "words", "sentences", "tokens"}),
        layers=LAYERS,
        is_valid=True,
    )


def recognises(opening: str) -> bool:
    """Whether a file that starts so is CoNLL-U, and no file of ten columns that ends in tags."""
    lines = (line for line in re.split("[\r\n]", opening) if line.strip() and line[0] != "#")
    rows = [columns_of(line) for line in lines]
    if not rows or len(rows[0]) != len(COLUMNS):
        return False
    name, _, _, _, _, _, head, _, enhanced, _ = rows[0]
    return (
        bool(_FIRST_ID.fullmatch(name))
        and (head == UNSPECIFIED or head.isdecimal())
        and (enhanced == UNSPECIFIED or enhanced[:1].isdecimal())
        and not any(_SPAN_TAG.fullmatch(row[-1]) for row in rows if len(row) == len(COLUMNS))
    )


def _items(reference: Source, prediction: Source, align: bool) -> Iterator[Item]:
    """One for each sentence of the reference."""
    if has_marks(opening := reference.opening()):
        message = (
            f"DISRPT's marks in the last column are not scored; {spelt('format', 'disrpt')} scores "
            "them"
        )
        reference.warn("discourse-marks", None, message)
    if re.search(r"[\t|]Entity=\(", opening):
        message = "coreference (Entity= in the last column) is not scored"
        reference.warn("coreference", None, message)
    if not has_marks(opening) and (tag := _TAG_IN_MISC.search(opening)):
        message = (
            f"tags ({tag[1]} in the last column) are not scored; give them a column alone"
            if tag[1]
            else f"tags in the last column are not scored; {spelt('format', 'conll')} scores them"
        )
        if not _HEAD.search(opening):
            raise reference.error(None, f"there are no trees, and {message}")
        if _only_tags_differ(opening, prediction.opening()):
            raise prediction.error(
                None,
                f"the trees start as the reference's and the tags do not, but {message}. To score "
                "the trees, remove this file's tags",
            )
        reference.warn("tags-in-misc", None, message)
    for gold, guess, judged in _parts(reference, prediction, inf if align else PART_SIZE):
        yield from _passages(gold, guess, judged, prediction, align)


def _only_tags_differ(*openings: str) -> bool:
    """Then the system is a tagger, and the trees that it copied would score 100%."""
    gold, guess = (
        [row for row in map(columns_of, each.splitlines()[:-1]) if len(row) == len(COLUMNS)]
        for each in openings
    )
    pairs = [*zip(gold, guess, strict=False)]
    tags = ([_ANY_TAG_IN_MISC.findall(row[-1]) for row in pair] for pair in pairs)
    return all(own[:-1] == other[:-1] for own, other in pairs) and any(
        found and found != expected for expected, found in tags
    )


def _parts(
    reference: Source, prediction: Source, size: float
) -> Iterator[tuple[Treebank, Treebank, set[str]]]:
    """Both files in parts that score as the whole does, with the fields that the reference has."""
    gold, guess = TreebankReader(reference), TreebankReader(prediction, is_prediction=True)
    if not gold.read_sentence():
        raise reference.error(None, "there is no sentence in this file")
    judged, least = set[str](), size
    while (gold if gold.characters <= guess.characters else guess).read_sentence():
        if least <= gold.characters == guess.characters:
            judged |= gold.treebank.words.specified()
            least = gold.characters * 1.1  # So that trying again takes linear time in all.
            # Otherwise it is still open whether the field of a word with no counterpart counts.
            is_settled = guess.treebank.words.specified() <= judged
            if is_settled and _end_alike(gold.treebank, guess.treebank):
                yield gold.treebank, guess.treebank, judged
                gold.begin_part()
                guess.begin_part()
                least = size
    yield gold.read_rest(), guess.read_rest(), judged | gold.treebank.words.specified()


def _end_alike(*banks: Treebank) -> bool:
    """Whether one text ends in the same plain token, past which no word is paired."""
    gold, guess = (each.text.tokens for each in banks)
    is_plain = all(each.words.tokens[-1] not in each.multiword for each in banks)
    return is_plain and gold[-1] == guess[-1] and "".join(gold) == "".join(guess)


def _passages(
    gold_bank: Treebank, guess_bank: Treebank, judged: set[str], prediction: Source, align: bool
) -> Iterator[Item]:
    if not align:
        _require_same_characters(gold_bank.text, guess_bank.text)
    alignment = align_texts(gold_bank.text, guess_bank.text, prediction.warnings)
    gold, guess, ends = sides(gold_bank, guess_bank, alignment.axis, judged)
    for passage, (start, end) in enumerate(pairwise([0, *ends])):
        if passage in gold.damaged_passages:
            yield Item.left_out()
            continue
        expected, found = gold.annotation(passage), guess.annotation(passage)
        expected.source = found.source = gold_bank.text.location(gold_bank.text.breaks[passage])
        # The tokens are the segmentation. Equal ones have no error, so they are spared.
        if gold.tokens[passage] != guess.tokens[passage]:
            expected.flat = _as_spans(gold.tokens[passage], start)
            found.flat = _as_spans(guess.tokens[passage], start)
        yield Item(expected, [found], size=end - start, evidence=alignment)


def _as_spans(tokens: Sequence[Extent], origin: int) -> list[Span]:
    return [Span(start - origin, end - origin, "token") for start, end in tokens]


def _require_same_characters(reference: Text, prediction: Text) -> None:
    if reference.characters == prediction.characters:
        return
    agreed = first_difference(reference.characters, prediction.characters)
    gold, guess = (bisect_right(text.offsets, agreed) - 1 for text in (reference, prediction))
    here, there = prediction.location(guess), reference.location(gold)
    found = quoted(prediction.excerpt(range(guess, len(prediction.tokens))))
    expected = quoted(reference.excerpt(range(gold, len(reference.tokens))))
    if guess == len(prediction.tokens):
        raise InputError(f"{here}: the prediction stops early: {there} goes on with {expected}")
    if gold == len(reference.tokens):
        cause = f"the prediction goes on with {found} after the reference ends at {there}"
    else:
        cause = f"the text is {found}, but {there} has {expected}"
    raise InputError(f"{here}: {cause}. {spelt('align', True)} scores texts that differ")


FORMAT = Format(read, {"align"}, recognises)
