"""Choose the columns of tags and of words. If another column could be meant, nothing is scored."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice, pairwise
from operator import eq, lt
from typing import NamedTuple

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt
from ..files.source import Source
from .choosing import CELLS_TO_SURVEY, ROLES, Column, by_name, require_no_copy, require_whole_tags
from .column_names import OF_TAGS, index_of, meaning
from .columns import ONE_SENTENCE_A_LINE, SENTENCES_TO_SURVEY, Rows, Table, are_ids, are_span_tags

_OFFSET = re.compile("[0-9]{1,9}")
_WITH_A_SCORE = re.compile(r"O[^\w.]\d*\.\d+")
_MENTIONS = re.compile(
    r"(?:entity|mention|span|surface)(?:[-_ ]?(?:text|name|form))?", re.IGNORECASE
)
_RUN = re.compile(
    r"(?:model|system|run|seed|epoch|checkpoint)(?:[-_ ]?(?:name|id))?", re.IGNORECASE
)


class Layout(NamedTuple):
    sentences: Iterator[Rows | InputError]
    tags: Sequence[int]
    """The index of each role's column: negative if it is counted from the end."""

    words: int | None
    scored: Column
    others: Sequence[Column]
    table: Table
    has_words: bool


def surveyed(
    source: Source, options: Options, roles: Sequence[str], reference: Layout | None = None
) -> Layout:
    """`roles` says whose tags the file holds: without a header, in its last columns."""
    if options.columns and len(roles) == 1 and len(set(map(type, options.columns))) > 1:
        own_column = options.columns[ROLES.index(roles[0])]  # A number needs no header.
        options = replace(options, columns=(own_column, own_column))
    table = Table(source, options, is_alone=len(roles) > 1)
    table.sentence_ids = [] if len(roles) == 1 else None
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
    columns = [
        Column(index, name, chain.from_iterable(rows.column(index) for rows in sound), options)
        for index, name in enumerate(names)
    ]
    free = [each for each in columns if each.index not in table.ids]

    named = dict(zip(ROLES, options.columns or (), strict=False))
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
    free = [c for c in free if c is not words and (c.meaning != "confidence" or c.is_tagged)]
    try:
        if is_by_name:
            require_whole_tags([c for c in free if c.meaning in OF_TAGS], free, options)
            chosen = by_name(free, roles, reference.scored if reference else None)
            asked = [each.index + 1 for each in chosen]
        others = [each for each in free if each not in chosen and not each.is_empty]
        require_whole_tags(chosen, others, options)
        for cell in filter(_WITH_A_SCORE.fullmatch, () if options.scheme else chosen[-1].cells):
            raise InputError(f"{quoted(cell)} is a tag joined to a score; remove the scores")
        is_whole = len(opening) < SENTENCES_TO_SURVEY and len(chosen[0].cells) < CELLS_TO_SURVEY
        if is_whole:  # Then a copy would give the same figures.
            others = [each for each in others if not each.is_copy_of(chosen[0])]
        if not is_chosen and isinstance(opening[0], Rows):
            if len(opening) == 1 and width > len(roles) and are_span_tags(sound[0].cells):
                raise InputError(
                    f"{ONE_SENTENCE_A_LINE}; if these are columns, choose with {spelt('columns')}"
                )
            if not is_by_name:
                _require_no_rival(chosen, others, reference)
                endings = (re.findall(r"\w+", line)[-2:] for line in table.comments)
                if len(roles) > 1 and any(
                    tuple(map(meaning, each)) == ROLES[::-1] for each in endings
                ):
                    raise InputError(
                        "a comment above names the prediction first, but without a header the "
                        f"reference comes first; choose with {spelt('columns')}"
                    )
            elif reference:
                own = [each for each in others if not any(map(each.is_copy_of, reference.others))]
                require_no_copy(chosen[0], own, reference.scored)
            elif len(roles) > 1:
                require_no_copy(chosen[1], [c for c in others if c.rivals(chosen[0])], chosen[0])
            _require_one_task(chosen, others, reference, options)
        _require_a_token_a_row(chosen[0], words, sound, options)
        if options.scheme is None and OUTSIDE not in chosen[0].cells and _lists_spans(columns):
            raise InputError(
                "each row looks like a span, and not a token; give spans in JSON Lines. If these "
                f"are tokens, name their scheme, as in {spelt('scheme', 'plain')}"
            )
        for each in others:
            if each.is_numeric and _is_shuffled([rows.column(each.index) for rows in sound]):
                raise InputError(
                    f"{each} seems to number the tokens, and is out of order; sort each "
                    "sentence's rows by it, or remove it"
                )
        for each in others if len(opening) == 1 and not table.ids else ():
            if not each.is_tagged and each.meaning not in OF_TAGS and are_ids(each.cells):
                raise InputError(
                    f"no line is blank, and {each} seems to say where sentences end; name it "
                    f"with {spelt('sentence_column')}, or remove it"
                )
    except InputError as error:
        raise InputError(f"{where}: {error}") from None
    tags = [
        each.index - width * (isinstance(given, int) and given < 0)
        for each, given in zip(chosen, asked, strict=True)
    ]
    at, has_words = (words.index, not words.is_numeric) if words else (None, False)
    sentences: Iterator[Rows | InputError] = chain(opening, rest)
    for each in others:
        if at is not None and _RUN.fullmatch(each.name) and not each.is_tagged:
            sentences = _of_one_run(sentences, each, [at, *table.ids], source)
    return Layout(sentences, tags, at, chosen[0], others, table, has_words)


def _of_one_run(
    sentences: Iterator[Rows | InputError], runs: Column, text: Sequence[int], source: Source
) -> Iterator[Rows | InputError]:
    """Runs on one text would be pooled. Those on different texts, such as folds, may be."""
    openings: dict[str, list[tuple[str, ...]]] = {OUTSIDE: []}  # A batch's gaps are no run.
    for rows in sentences:
        if isinstance(rows, Rows):
            names = rows.column(runs.index)
            for name in sorted({*names} - openings.keys()):
                start = names.index(name)
                end = [*names, OUTSIDE].index(OUTSIDE, start)
                cells = [*zip(*map(rows.column, text), strict=True)]
                opening = [cells[at] for at in range(start, end) if names[at] == name]
                if opening in openings.values():
                    cause = f"the text starts again where {runs} is {quoted(name)}"
                    raise source.error(rows.line, f"{cause}; give each run a file of its own")
                openings[name] = opening
        yield rows


def _words(columns: Sequence[Column]) -> Column | None:
    """Any two files would agree on the numbers of their tokens, so those are passed over."""
    named = [each for key in ("words", "text") for each in columns if each.meaning == key]
    unnamed = [each for each in columns if not (each.meaning or each.is_tagged or each.is_empty)]
    wordy = [each for each in unnamed if not each.is_numeric and not _repeats(each.cells)]
    return next(iter(named + wordy + unnamed), None)


def _repeats(cells: Sequence[object]) -> bool:
    return 2 * sum(map(eq, cells, cells[1:])) >= len(cells)


def _is_shuffled(sentences: Sequence[Sequence[str]]) -> bool:
    """Whether each sentence has consecutive numbers, and some in another order."""
    if not all(map(_OFFSET.fullmatch, chain.from_iterable(sentences))):
        return False
    numbers = [[*map(int, cells)] for cells in sentences]
    in_order = [[*range(min(own), min(own) + len(own))] for own in numbers]
    return numbers != in_order == [*map(sorted, numbers)]


def _lists_spans(columns: Sequence[Column]) -> bool:
    """Whether two columns could be starts and ends, or one is named for entities' text."""
    numbers = [
        [*map(int, each.cells)] for each in columns if all(map(_OFFSET.fullmatch, each.cells))
    ]
    has_offsets = any(
        all(map(lt, starts, ends)) and len(set(starts)) > 1 and not _repeats(starts)
        for starts, ends in pairwise(numbers)
    )
    return has_offsets or any(_MENTIONS.fullmatch(c.name) and not c.is_tagged for c in columns)


def _require_no_rival(
    chosen: Sequence[Column], others: Sequence[Column], reference: Layout | None
) -> None:
    """Without a header the tags come last, and only a copy of the reference may come before."""
    scored = [*chosen, reference.scored] if reference else chosen
    telling = [each for each in scored if each.types] or scored
    for each in others:
        is_before = each.index == chosen[0].index - 1 and each.types
        if reference and is_before and each.is_copy_of(reference.scored):
            continue
        is_plainer = each.is_tagged and not all(own.is_tagged for own in chosen)
        # If the last columns agree, the system's work may be in a column where the files differ.
        is_the_task = (
            reference
            and chosen[0].is_copy_of(reference.scored)
            and any(map(each.rivals, reference.others))
            and not any(map(each.is_copy_of, reference.others))
        )
        if is_plainer or is_the_task or any(map(each.is_like, telling)):
            raise InputError(
                f"{each} holds tags, but {chosen[0]} would be scored; choose with "
                f"{spelt('columns')}"
            )


def _require_one_task(
    chosen: Sequence[Column], others: Sequence[Column], reference: Layout | None, options: Options
) -> None:
    """Two sides with no label in common may be a system's failure, or the wrong columns."""
    gold, guess = reference.scored if reference else chosen[0], chosen[-1]
    if not (gold.types and guess.types) or gold.types.keys() & guess.types or options.collapse:
        return
    rivals = [each for each in others if each.meaning not in ROLES and each.is_like(gold)]
    rivals += [each for each in (reference.others if reference else others) if each.is_like(guess)]
    # Alone, `word lemma pos` and `word pos chunk name` are references of several layers.
    is_by_place = not (reference or gold.name) and (
        not (gold.is_tagged and guess.is_tagged) or bool(others)
    )
    is_by_place &= min(len(gold.types), len(guess.types)) > 1
    if is_by_place or any(each.types for each in rivals):
        raise InputError(
            f"{guess} has no label in common with the reference, taken from {gold}. A file scored "
            "alone must hold both sides' tags, or else give two files; choose with "
            f"{spelt('columns')}"
        )


def _require_a_token_a_row(
    tags: Column, words: Column | None, sentences: Sequence[Rows], options: Options
) -> None:
    for separator in filter("".join(tags.cells).__contains__, " ,;|"):
        rows = zip(tags.cells, words.cells if words else (), strict=False)
        sizes = [[cell.strip().count(separator) for cell in row] for row in rows]
        # Not all rows need agree, since a token may be the separator.
        alike = [own == other for own, other in sizes if own]
        if alike and (all(a == b for a, b in sizes) or 2 * sum(alike) > len(sizes)):
            raise InputError(f"{ONE_SENTENCE_A_LINE}, or else be a record of JSON Lines")
    is_spread = 3 * len(sentences) > 2 * len(tags.cells) > 2 and options.scheme is None
    if is_spread and any(rows.cells[tags.index].upper().startswith("I-") for rows in sentences[1:]):
        raise InputError(
            "most sentences have one token, yet spans go on; put the rows in order with no blank "
            f"line between them, or confirm the tags with {spelt('scheme')}"
        )
