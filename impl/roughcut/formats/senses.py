"""Senseval keys: `lemma.pos instance sense[/weight]... [!! comment]`, one item a line.

A line is `lemma.pos instance sense[/weight]...`, and `!!` starts a comment. An id like
`d000.s000.t000` needs no lemma. Items are paired by id. One that the prediction lacks is
unanswered, and one that the reference lacks is ignored. An item may not have two lines that differ.
Of a repeated sense the last counts. Weights count only if a line has all of them.

Several senses may be a set or candidates, so the report has both. `layers.senses` pools the (item,
sense) pairs, and `mean` averages over items, with 0 for an unanswered one. `potential` has the
ranges if any of the reference's senses is right. Induced senses are not mapped, and there are no
rank or cluster measures.

On SemEval-2013 Task 13 (Jurgens and Klapaftis), mean Jaccard is that of its scorer with
`--no-remapping`: 0.454581 for `semcor.mfs.key`, and 0.148853 for `all-senses.wn.key`.
"""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from ..core.annotation import Annotation
from ..core.errors import InputError, NotUnderstoodError
from ..core.items import Dataset, Item
from ..core.messages import quoted
from ..core.options import Options
from ..core.relations import Relation
from ..files.source import Source
from .format import Format, Writer

_LAYER = "senses"
_OPENING = re.compile(r"\s*(\S+)\.[nvjar][ \t]+(?:\1\.\S+|\S+[ \t]+\S+%\d:)")
# The keys of Raganato et al. (2017) have no lemma before the instance.
_INSTANCE = re.compile(r"\s*(?:\w+\.)?d\d+\.s\d+\.t\d+(?!\S)")
_FORM = "`lemma.pos instance sense[/weight]...`"

# The digits are limited because a weight becomes an exact fraction.
_WEIGHT = re.compile(r"[+-]?([0-9]{1,400}\.?|[0-9]{0,400}\.[0-9]{1,400})([eE][+-]?[0-9]{1,3})?")

_Senses: TypeAlias = Mapping[str, Fraction | None]


class _Entry(NamedTuple):
    line: int
    senses: _Senses


_Key: TypeAlias = dict[str, _Entry | None]
"""None for a damaged item. An id has two fields: Senseval numbers each word's instances afresh."""


def read(reference: Source, predictions: Sequence[Source], options: Options) -> Dataset:
    """Senses are alternatives, and also sets that are compared unweighted, as in SemEval-2013."""
    gold = _key(reference, weighs=False)
    if not any(gold.values()):
        raise reference.error(None, f"there is no item to score; each line is {_FORM}")
    guesses = [(source, _key(source, weighs=True)) for source in predictions]
    for source, guess in guesses:
        _note_unpaired(reference, gold, source, guess)

    def item(name: str, entry: _Entry) -> Item:
        # The reference's weights are ratings: every sense that has one is acceptable.
        expected = _annotation(reference, name, _Entry(entry.line, dict.fromkeys(entry.senses)))
        return Item(expected, [_annotation(source, name, key.get(name)) for source, key in guesses])

    return Dataset(
        (item(name, entry) for name, entry in gold.items() if entry),
        {"tags", "relations"},
        "items",
        "item",
        layers=[_LAYER],
        metrics={"mean"},
        implied={"scheme": "plain", "potential": True},
    )


def _resolution(reference: Annotation, tags: Sequence[str | None], _: Options) -> list[str]:
    return [f"{item} {tag}" for item, tag in zip(reference.tokens or (), tags, strict=True) if tag]


def _annotation(source: Source, item: str, entry: _Entry | None) -> Annotation:
    """A sentence of one token."""
    line, senses = entry or (None, {})
    open_senses = {sense: weight for sense, weight in senses.items() if weight != 0}
    return Annotation(
        [item],
        {_LAYER: [Relation(sense, (0,)) for sense in senses]},
        tags=[open_senses if len(open_senses) > 1 else next(iter(open_senses), None)],
        source=source.name,
        line=line,
        is_ambiguous=len(open_senses) != 1,
    )


def _note_unpaired(reference: Source, gold: _Key, prediction: Source, guess: _Key) -> None:
    if guess and guess.keys().isdisjoint(gold):
        error = prediction.error(None, f"none of these items is in {reference.name}")
        prediction.warnings.damaged(error, is_prediction=True)
    for item, entry in guess.items():
        if entry and item not in gold:
            message = "an item that the reference lacks is ignored"
            prediction.warn("unknown-item", entry.line, message)
    for item, entry in gold.items():
        if entry and item not in guess:
            message = f"an item that has no line in {prediction.name} counts as unanswered"
            prediction.warnings.warn("missing-item", reference.location(entry.line), message)


def _key(source: Source, *, weighs: bool) -> _Key:
    key: _Key = {}
    for line, text in source.lines():
        fields = text.partition("!!")[0].split()
        if not fields:
            continue
        if fields[0].startswith("#"):
            message = "a line that starts with # is read as a comment; a key's own mark is !!"
            source.warn("hash-comment", line, message)
            continue
        named = 1 if _INSTANCE.match(fields[0]) else 2
        item = " ".join(fields[:named])
        if len(fields) == named:
            outcome = "unanswered" if weighs else "left out"
            message = f"an item whose line has no sense is {outcome}"
            source.warn("no-sense", line, message)
            if not weighs:
                continue
        try:
            if len(fields) < named or "%" in fields[named - 1]:
                raise NotUnderstoodError(f"the line is not {_FORM}")
            senses = _senses(fields[named:], source, line, weighs=weighs)
            # Of the tasks' own scorers, some take the last line and some all the lines.
            if (first := key.setdefault(item, _Entry(line, senses))) and first.senses != senses:
                cause = f"the item has other senses on line {first.line}"
                raise InputError(f"{cause}; give them all on one line")
        except InputError as error:
            located = type(error)(f"{source.location(line)}: {error}")
            source.warnings.damaged(located, is_prediction=weighs)
            key[item] = None
    return key


def _senses(fields: Sequence[str], source: Source, line: int, *, weighs: bool) -> _Senses:
    """With `weighs`, the weights must be fit to choose a sense by."""
    if not fields:
        return {}
    senses = dict(map(_sense, fields))
    if len(senses) < len(fields):
        message = "a sense is given more than once on a line; it counts once, with its last weight"
        source.warn("repeated-sense", line, message)
    if not _WEIGHT.fullmatch(fields[0]) and any(map(_WEIGHT.fullmatch, fields[1:])):
        raise NotUnderstoodError("a number follows a sense; write a weight as sense/0.5")
    weights = [weight for weight in senses.values() if weight is not None]
    if not weighs or not weights:
        return senses
    if len(weights) < len(senses):
        message = "only some senses of a line have a weight, so none of its weights is used"
        source.warn("partial-weights", line, message)
        return dict.fromkeys(senses)
    if not any(weights):
        raise InputError("every sense has the weight 0")
    return senses


def _sense(text: str) -> tuple[str, Fraction | None]:
    # The weight follows the last slash: a few of WordNet's keys, such as 24/7%1:28:00::, hold one.
    sense, slash, weight = text.rpartition("/")
    if not slash or "%" in weight.rstrip("%"):
        sense, slash = text, ""
    if not sense or not sense.isprintable():
        raise InputError(f"the sense in {quoted(text)} is empty or holds an invisible character")
    if not slash:
        return sense, None
    if not _WEIGHT.fullmatch(weight):
        raise InputError(
            f"the weight in {quoted(text)} is not a finite number, such as 4, 0.25 or 1e-3"
        )
    if (value := Fraction(weight)) < 0:
        raise InputError(f"the weight in {quoted(text)} is negative")
    return sense, value


FORMAT = Format(
    read,
    {"ambiguity"},
    lambda opening: _OPENING.match(opening) or _INSTANCE.match(opening),
    writer=Writer(".key", _resolution),
)
