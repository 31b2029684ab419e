"""Choose the columns of tags and of words. If another column could be meant, nothing is scored."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from operator import eq
from typing import NamedTuple

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..files.source import Source
from .column_names import OF_TAGS, index_of, is_tag, meaning
from .columns import ONE_SENTENCE_A_LINE, SENTENCES_TO_SURVEY, Rows, Table, are_ids, are_span_tags

_NUMBER = re.compile(r"[-+]?\d+(?:[-.,]\d+)?(?:[eE][-+]?\d+)?%?")
_MARK = re.compile(r"^[BIMESLUWbimes]-|-[BIMESLU]$|^[BIMES]$|[()*]")
_ROLES = ("reference", "prediction")
_CELLS_TO_SURVEY = 2_000
_CHOOSE = "choose with --columns"


class Column:
    """What the first sentences show of one."""

    def __init__(self, index: int, name: str, sentences: Sequence[Rows], options: Options) -> None:
        self.index, self.name, self.meaning = index, name, meaning(name)
        cells = chain.from_iterable(rows.column(index) for rows in sentences)
        self.cells = list(islice(cells, _CELLS_TO_SURVEY))
        relabelling = replace(options.relabelling, collapse_to=None, seen=set())
        self.types: Counter[str] = Counter()
        tags = filled = 0
        for cell, count in Counter(self.cells).items():
            cell = cell.partition(options.alternatives or "\n")[0].strip()
            tag = relabelling.label_map.get(cell, cell)
            filled += count * bool(tag)
            tags += count * is_tag(tag)
            if (
                tag not in ("", OUTSIDE, "o", "*")
                and (own := relabelling(_MARK.sub("", tag))) is not None
            ):
                self.types[own.casefold()] += count
        self.is_empty, self.is_tagged = not filled, 2 * tags > filled
        self.is_numeric = bool(self.types) and all(map(_NUMBER.fullmatch, self.types))

    def __str__(self) -> str:
        return quoted(self.name) if self.name.strip() else f"column {self.index + 1}"

    def is_like(self, other: "Column") -> bool:
        """Whether the two could annotate the same thing, as chunks and names cannot."""
        if not (self.types and other.types):
            return self.is_tagged and (other.is_tagged or OUTSIDE in other.cells)
        shared = sum(count for label, count in self.types.items() if label in other.types)
        return shared > 0 if self.is_tagged else 2 * shared > self.types.total()

    def is_copy_of(self, other: "Column") -> bool:
        return all(map(eq, self.cells, other.cells))


class Layout(NamedTuple):
    sentences: Iterator[Rows | InputError]
    tags: Sequence[int]
    """The index of each role's column: negative if it is counted from the end."""

    words: int | None
    scored: Column
    others: Sequence[Column]


def surveyed(
    source: Source, options: Options, roles: Sequence[str], reference: Layout | None = None
) -> Layout:
    """`roles` says whose tags the file holds: without a header, in its last columns."""
    table = Table(source, options, is_alone=len(roles) > 1)
    rest = table.sentences()
    opening = list(islice(rest, SENTENCES_TO_SURVEY))
    if not (sound := [rows for rows in opening if isinstance(rows, Rows)]):
        if not opening:
            raise source.error(None, "the file is empty: no line holds a token")
        sound = [Rows(1, table.width, [OUTSIDE] * table.width)]
    width = sound[0].width
    sound = [rows for rows in sound if rows.width == width]
    row, where = sound[0].cells[:width], source.location(sound[0].line)
    names = table.names if len(table.names) == width else [""] * width
    columns = [Column(index, name, sound, options) for index, name in enumerate(names)]
    free = [each for each in columns if each.index not in table.ids]

    named = dict(zip(_ROLES, options.columns or (), strict=False))
    is_chosen = roles[-1] in named
    asked = [named.get(role, last) for last, role in enumerate(roles, -len(roles))]
    chosen = [columns[index_of(each, names, row, where)] for each in asked]
    is_by_name = bool(table.names) and not is_chosen
    if options.token_column is not None:
        words: Column | None = columns[index_of(options.token_column, names, row, where)]
    elif is_by_name:
        words = _words(free if len(free) > len(roles) else [])
    else:
        words = _words([each for each in free if each.meaning or each.index < chosen[0].index])
    free = [each for each in free if each is not words and each.meaning != "confidence"]
    try:
        if is_by_name:
            chosen = _by_name(free, roles, reference)
            asked = [each.index + 1 for each in chosen]
        others = [each for each in free if each not in chosen and not each.is_empty]
        is_whole = len(opening) < SENTENCES_TO_SURVEY and len(chosen[0].cells) < _CELLS_TO_SURVEY
        if is_whole:  # Then a copy would give the same figures.
            others = [each for each in others if not each.is_copy_of(chosen[0])]
        if not is_chosen and isinstance(opening[0], Rows):
            if len(opening) == 1 and width > len(roles) and are_span_tags(sound[0].cells):
                raise InputError(f"{ONE_SENTENCE_A_LINE}; if these are columns, {_CHOOSE}")
            (_require_no_doubt if is_by_name else _require_no_rival)(chosen, others, reference)
            _require_one_task(chosen, others, reference, options)
        _require_a_token_a_row(chosen[0], words, sound, options)
        for each in others if len(opening) == 1 and not table.ids else ():
            if not each.is_tagged and each.meaning not in OF_TAGS and are_ids(each.cells):
                raise InputError(
                    f"no line is blank, and {each} seems to say where sentences end; name it "
                    "with --sentence-column, or remove it"
                )
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    tags = [
        each.index - width * (isinstance(given, int) and given < 0)
        for each, given in zip(chosen, asked, strict=True)
    ]
    return Layout(chain(opening, rest), tags, words.index if words else None, chosen[0], others)


def _words(columns: Sequence[Column]) -> Column | None:
    """Any two files would agree on the numbers of their tokens, so those are passed over."""
    named = [each for key in ("words", "text") for each in columns if each.meaning == key]
    unnamed = [each for each in columns if not (each.meaning or each.is_tagged or each.is_empty)]
    wordy = [each for each in unnamed if not each.is_numeric and not _repeats(each.cells)]
    return next(iter(named + wordy + unnamed), None)


def _repeats(cells: Sequence[str]) -> bool:
    return 2 * sum(map(eq, cells, cells[1:])) >= len(cells)


def _by_name(
    columns: Sequence[Column], roles: Sequence[str], reference: Layout | None
) -> list[Column]:
    """A name that tells the side decides. Without one, a single column must be left that fits."""
    chosen: dict[str, Column] = {}
    for role in sorted(roles, key=lambda role: all(each.meaning != role for each in columns)):
        other = reference.scored if reference else next(iter(chosen.values()), None)
        if not (found := [each for each in columns if each.meaning == role]):
            found = _holding_tags([each for each in columns if each.meaning not in _ROLES])
            if len(roles) == 1 and not any(each.is_tagged or each.meaning for each in found):
                found = [each for each in columns if each.meaning in _ROLES] or found
        found = [each for each in found if not each.is_numeric] or found
        if other:
            found = [each for each in found if each.is_like(other)] or found
        if other and reference:
            own = [each for each in found if each.meaning != "tags" or not each.is_copy_of(other)]
            found = own or found
        if len(found) > 1:
            raise InputError(f"the {role} could be {found[0]} or {found[1]}; {_CHOOSE}")
        if not found or found[0] in chosen.values():
            raise InputError(f"the header does not say which column is the {role}; {_CHOOSE}")
        chosen[role] = found[0]
    return [chosen[role] for role in roles]


def _holding_tags(columns: Sequence[Column]) -> list[Column]:
    sure = [each for each in columns if each.is_tagged or each.meaning == "tags"]
    alike = [each for each in columns if each in sure or any(map(each.is_like, sure))]
    return alike or [each for each in columns if not each.is_empty]


def _require_no_doubt(
    chosen: Sequence[Column], others: Sequence[Column], reference: Layout | None
) -> None:
    """A table may hold the reference, and beside it a prediction in a form that shows no tags."""
    if reference and chosen[0].meaning != "prediction" and chosen[0].is_copy_of(reference.scored):
        for each in others:
            is_known = (
                each.meaning in ("index", "layer", "text", "reference") or not each.name.strip()
            )
            is_shared = any(map(each.is_copy_of, reference.others))
            if not (is_known or is_shared):
                raise InputError(
                    f"{chosen[0]} repeats the reference, so the prediction could be {each}; "
                    + _CHOOSE
                )


def _require_no_rival(
    chosen: Sequence[Column], others: Sequence[Column], reference: Layout | None
) -> None:
    """Without a header the tags come last, and only a copy of the reference may come before."""
    scored = [*chosen, reference.scored] if reference else chosen
    telling = [each for each in scored if each.types] or scored
    for each in others:
        if reference and each.index == chosen[0].index - 1 and each.is_copy_of(reference.scored):
            continue
        is_plainer = each.is_tagged and not all(own.is_tagged for own in chosen)
        if is_plainer or any(map(each.is_like, telling)):
            raise InputError(f"{each} holds tags, but {chosen[0]} would be scored; {_CHOOSE}")


def _require_one_task(
    chosen: Sequence[Column], others: Sequence[Column], reference: Layout | None, options: Options
) -> None:
    """Two sides with no label in common may be a system's failure, or the wrong columns."""
    gold, guess = reference.scored if reference else chosen[0], chosen[-1]
    if not (gold.types and guess.types) or gold.types.keys() & guess.types or options.collapse:
        return
    rivals = [each for each in others if each.meaning not in _ROLES and each.is_like(gold)]
    rivals += [each for each in (reference.others if reference else others) if each.is_like(guess)]
    # Alone, `word lemma pos` and `word pos chunk name` are references of several layers.
    is_by_place = not (reference or gold.name) and (
        not (gold.is_tagged and guess.is_tagged) or bool(others)
    )
    is_by_place &= min(len(gold.types), len(guess.types)) > 1
    if is_by_place or any(each.types for each in rivals):
        raise InputError(
            f"{guess} has no label in common with the reference, taken from {gold}. A file scored "
            f"alone must hold both sides' tags, or else give two files; {_CHOOSE}"
        )


def _require_a_token_a_row(
    tags: Column, words: Column | None, sentences: Sequence[Rows], options: Options
) -> None:
    spaces = [cell.strip().count(" ") for cell in tags.cells]
    if words and any(spaces) and spaces == [cell.strip().count(" ") for cell in words.cells]:
        raise InputError(f"{ONE_SENTENCE_A_LINE}, or else be a record of JSON Lines")
    is_spread = len(sentences) == len(tags.cells) > 1 and options.scheme is None
    if is_spread and any(cell.upper().startswith("I-") for cell in tags.cells):
        raise InputError(
            "every sentence has one token, yet spans go on; remove the blank line after each "
            "token, or confirm the tags with --scheme"
        )
