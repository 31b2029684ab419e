"""Which field holds a side, be it a table's column or a record's key. If two could, none does."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import islice, permutations, product
from operator import eq
from typing import NamedTuple

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt

ROLES = ("reference", "prediction")
OF_TAGS = (*ROLES, "tags")
SPAN_TAG = re.compile(r"[BIMESLUWbimes]-.+|\(\w[^()*]*(?:\*\)?|\))|\*\)")
CELLS_TO_SURVEY = 2_000
ONE_RUN = "give each run a file of its own, or remove that field to pool them"

_TAG = re.compile(rf"[BIMESOo*]|{SPAN_TAG.pattern}|.*-[BI]")
_NUMBER = re.compile(r"[-+]?\d+(?:[-.,]\d+)?(?:[eE][-+]?\d+)?%?")
_MARK = re.compile(r"^[BIMESLUWbimes]-|-[BIMESLU]$|^[BIMES]$|[()*]")
_WHOLE_NAMES = {
    "words": r"tokens?|words?|forms?",
    "text": r"text|(gold|pred)\w* (token|word)s?",
    "sentence": r"(sent(ence)?|doc(ument)?) ?(idx?|index|n[or]|num(ber)?)?|sid",
    "index": r"id|idx|index",
    "offset": r"(char )?(start|begin|end|offsets?)( char| offset)?",
    "mention": r"(entity|mention|span|surface)( ?(text|name|form))?",
    "run": r"(model|run|seed|epoch|checkpoint)( ?(name|id))?|system ?(name|id)",
}
_WORDS_IN_NAMES = {
    # The first that fits any word of a name wins: `pred_score` holds no prediction.
    "confidence": r"scores?|prob\w*|conf\w*|logits?",
    "prediction": r"y?pred(s|ict\w*|tags?|labels?)?|guess|sys(tem)?|hyp\w*|outputs?|y?hat",
    "reference": r"gold\w*|y?true(tags?|labels?)?|(ground)?truth|gt|ref(erence)?s?|targets?",
    "layer": r"[ux]?pos|chunks?",
    "tags": r"(ner|bio|iob)?(tags?|labels?)|ner?|bio|iob|y|spans|entities|ents|annotations",
}


@lru_cache(maxsize=1024)
def meaning(name: str) -> str | None:
    """What a name says that its field holds, however its words are joined.

    >>> [meaning(name) for name in ("PredTag", "y_true", "ner_tags", "Sentence #", "notes")]
    ['prediction', 'reference', 'tags', 'sentence', None]
    """
    words = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    found = [key for key, form in _WHOLE_NAMES.items() if re.fullmatch(form, " ".join(words))]
    found += [
        key for key, form in _WORDS_IN_NAMES.items() if any(re.fullmatch(form, w) for w in words)
    ]
    return found[0] if found and found[:2] != ["prediction", "reference"] else None


def is_tag(cell: str) -> bool:
    return bool(_TAG.fullmatch(cell))


class Field:
    """What the first sentences show of one."""

    def __init__(self, index: int, name: str, cells: Iterable[str], options: Options) -> None:
        self.index, self.name, self.meaning = index, name, meaning(name)
        self.cells = list(islice(cells, CELLS_TO_SURVEY))
        relabelling = replace(options.relabelling, collapse_to=None, seen=set())
        tags, self.types = Counter[str](), Counter[str]()
        for cell, count in Counter(self.cells).items():
            first = cell.partition(options.alternatives or "\n")[0].strip()
            if tag := relabelling.label_map.get(first, first):
                tags[tag] += count
            label = None if tag in ("", "o", "*") else relabelling(_MARK.sub("", tag))
            if label is not None:
                self.types[label.casefold()] += count
        # Most cells may be something else that stands for O.
        sure = sum(count for tag, count in tags.items() if is_tag(tag))
        marked = sum(bool(SPAN_TAG.fullmatch(tag)) for tag in tags)
        self.is_tagged = 2 * sure > tags.total() or 2 * marked > len(tags)
        self.is_empty = not tags
        self.is_numeric = bool(self.types) and all(map(_NUMBER.fullmatch, self.types))

    def __str__(self) -> str:
        return quoted(self.name) if self.name else f"column {self.index + 1}"

    def is_like(self, other: "Field") -> bool:
        """Whether the two could annotate the same thing, as chunks and names cannot."""
        if not (self.types and other.types):
            return self.is_tagged and (other.is_tagged or OUTSIDE in other.cells)
        shared = sum(count for label, count in self.types.items() if label in other.types)
        return shared > 0 if self.is_tagged else 2 * shared > self.types.total()

    def is_copy_of(self, other: "Field") -> bool:
        return bool(self.cells and other.cells) and all(map(eq, self.cells, other.cells))


class Choice(NamedTuple):
    sides: Sequence[Field]
    """One for each role that the file has."""

    others: Sequence[Field]


def undecided(cause: str) -> InputError:
    return InputError(f"{cause}; choose with {spelt('columns')}")


def choose(
    fields: Sequence[Field],
    roles: Sequence[str],
    options: Options,
    reference: Choice | None,
    asked: Sequence[Field] = (),
) -> Choice:
    """`reference` is the choice in the reference's file, and `asked` what the user has chosen."""
    if not (asked and options.scheme):
        _require_whole_tags([*asked, *fields])
    if asked:
        return Choice(asked, fields)
    found = _holding_tags(fields, len(roles))
    if len(found) < len(roles):
        raise undecided(
            f"no name or tag says where the {roles[-1]} is"
            + ". A file scored alone needs both sides, or else give two files" * (len(roles) > 1)
        )
    if len(roles) > 1 and not any(each.name for each in fields):
        sides = found[-2:]
        for each in found[:-2]:
            if any(map(each.is_like, _narrowed(sides, lambda side: side.types))):
                raise undecided(f"{each} holds tags, but {sides[0]} would be scored")
    elif len(roles) > 1:
        first, second = ROLES if any(each.meaning == ROLES[0] for each in fields) else ROLES[::-1]
        if not any(each.meaning == first for each in fields):
            raise undecided(f"the reference could be {found[0]} or {found[1]}")
        named = _only(fields, first, None)
        other = _only([each for each in fields if each is not named], second, Choice([named], []))
        sides = [named, other] if first == ROLES[0] else [other, named]
        # To some, `output` is what a system should give.
        if sides[0].meaning is None and "output" in sides[1].name.lower():
            raise undecided(f"the reference could be {sides[0]} or {sides[1]}")
    else:
        sides = [_only(fields, roles[0], reference)]
    choice = Choice(sides, [each for each in fields if each not in sides])
    for own, other in product(sides, choice.others):
        is_meant = other.is_tagged and other.types and other.meaning in (None, "tags")
        if is_meant and not (own.is_tagged or own.is_empty):
            raise undecided(f"{other} holds tags, but {own} would be scored")
    if reference or len(roles) > 1:
        _require_a_prediction(choice, reference)
    return choice


def _narrowed(found: Sequence[Field], *tests: Callable[[Field], object]) -> Sequence[Field]:
    """A test that would leave none is passed over."""
    for test in tests:
        found = [*filter(test, found)] or found
    return found


def _holding_tags(fields: Sequence[Field], least: int = 1) -> Sequence[Field]:
    """Anything could be plain labels, so if too few show tags, all that are filled."""
    sure = [each for each in fields if each.is_tagged or each.meaning == "tags"]
    sure = list(_narrowed(sure, lambda each: each.meaning != "layer"))
    unknown = [each for each in fields if each.meaning in (None, "run", *ROLES)]
    found = [f for f in fields if f in sure or (f in unknown and any(map(f.is_like, sure)))]
    return found if len(found) >= least else [f for f in fields if f.name or not f.is_empty]


def _only(fields: Sequence[Field], role: str, other: Choice | None) -> Field:
    """The one field for a side. `other` has the other side, if that is known."""
    found = _narrowed(
        [each for each in fields if each.meaning == role] or _holding_tags(fields),
        lambda each: not each.is_empty,
        lambda each: each.meaning not in ROLES,
        lambda each: each.meaning != "confidence" or each.is_tagged,
        lambda each: other and each.is_like(other.sides[0]),
        lambda each: each.is_tagged or (each.meaning == role and not each.is_numeric),
        lambda each: other and not any(map(each.is_copy_of, other.others)),
        lambda each: not other and role == ROLES[0] and each.types,
    )
    if not (last := found[-1]).name:
        found = [each for each in found if each is last or each.is_like(last)]
    if role == ROLES[1] and other and other.sides[0].types:
        # Of `labels` and `mine`, or of two without names, the first may be the reference again.
        first = [each for each in found if each.meaning == "tags"] if last.name else found[:-1]
        if len(first) == 1 < len(found) and first[0].is_copy_of(other.sides[0]):
            found = [each for each in found if each is not first[0]]
    if len(found) > 1:
        raise undecided(f"the {role} could be {found[0]} or {found[1]}")
    return found[0]


def _require_a_prediction(choice: Choice, reference: Choice | None) -> None:
    """All right, or no label right, is a figure only if no other field could be the one meant."""
    gold, guess = (reference or choice).sides[0], choice.sides[-1]
    if (gold.meaning, guess.meaning) == ROLES[::-1]:
        raise undecided(
            f"the reference would be {gold}, and the prediction {guess}. Swap the files"
        )
    known = [gold, *(reference.others if reference else ())]
    own = [each for each in choice.others if not any(map(each.is_copy_of, known))]
    # In CoNLL, `_` fills a column that is not used.
    own = [f for f in own if f.index > guess.index or {f.name or "_", *f.cells} != {"_"}]
    rivals = [f for f in own if f.is_like(gold) and (gold.types or f.meaning != "layer")]
    if reference and guess.meaning != ROLES[1]:
        rivals += [each for each in own if each.meaning in (None, *OF_TAGS)]
    if reference and not guess.name:
        rivals += [f for f in choice.others if f.is_tagged and f.index > guess.index]
        layers = [each for each in reference.others if each.is_tagged and each.types]
        for each in (each for each in own if each.types and any(map(each.is_like, layers))):
            raise undecided(f"the files differ in two layers, so the prediction could be {each}")
    if rivals and guess.is_copy_of(gold):
        raise undecided(f"{guess} repeats the reference, so the prediction could be {rivals[0]}")
    if gold.types and guess.types and gold.types.keys().isdisjoint(guess.types):
        rivals += [each for each in (reference or choice).others if each.is_like(guess)]
        # Alone, `word lemma pos` and `word pos chunk name` are references of several layers.
        is_by_place = not (reference or gold.name) and min(len(gold.types), len(guess.types)) > 1
        has_layers = is_by_place and (own or not (gold.is_tagged and guess.is_tagged))
        has_layers = has_layers or (gold.meaning == "layer") != (guess.meaning == "layer")
        if has_layers or any(each.types and each.meaning not in ROLES for each in rivals):
            raise undecided(
                f"{guess} has no label in common with the reference, taken from {gold}, as "
                f"{quoted(max(guess.types))} against {quoted(max(gold.types))}. A file scored "
                "alone needs both sides, or else give two files"
            )


def _require_whole_tags(fields: Sequence[Field]) -> None:
    """Marks may be in one field and types in another, and either alone gives other spans."""
    for marks, types in permutations(fields, 2):
        if {"B", OUTSIDE} <= {*marks.cells} <= {*"BIMESLUO"}:
            are_outside = (cell.strip(" -_") in ("", OUTSIDE) for cell in types.cells)
            is_paired = all(map(eq, map(OUTSIDE.__eq__, marks.cells), are_outside))
            if is_paired and not any(map(is_tag, {*types.cells} - {OUTSIDE})):
                raise InputError(
                    f"{marks} holds marks and {types} their types; join them, as in B-PER. One "
                    f"alone gives other spans, and needs {spelt('columns')} and {spelt('scheme')}"
                )
