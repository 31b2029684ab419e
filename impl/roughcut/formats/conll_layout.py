"""Find a table's columns of tags and of words."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from ..core.errors import InputError
from ..core.options import Options
from ..core.relabelling import OUTSIDE
from ..core.spelling import spelt
from ..files.source import Source
from .columns import ONE_SENTENCE_A_LINE, SENTENCES_TO_SURVEY, Rows, Table
from .fields import CELLS_TO_SURVEY, ROLES, Choice, Field, choose, meaning, undecided
from .token_rows import of_one_run, repeats, require_no_spans, require_tokens


class Layout:
    """`roles` says whose tags the file holds. `gold` is for a prediction's own file."""

    def __init__(
        self, source: Source, options: Options, roles: Sequence[str], gold: Choice | None = None
    ) -> None:
        given = dict(zip(ROLES, options.columns or (), strict=False))
        asked = [given[role] for role in roles if role in given]
        options = replace(options, columns=(asked[0], asked[-1]) if asked else None)
        self.table = table = Table(source, options, is_alone=len(roles) > 1)
        rest = table.sentences()
        opening = list(islice(rest, SENTENCES_TO_SURVEY))
        sample = [rows for rows in opening if isinstance(rows, Rows)]
        if not (sample or options.skip_damaged) and isinstance(opening[0], InputError):
            raise opening[0]
        sample = sample or [Rows(1, table.width, [*[""] * table.width, OUTSIDE, OUTSIDE][2:])]
        width = sample[0].width
        sample = [rows for rows in sample if rows.width == width]
        fields = [
            Field(at, name, chain.from_iterable(rows.column(at) for rows in sample), options)
            for at, name in enumerate(table.names or [""] * width)
        ]
        used = max((each.index + 1 for each in fields if each.name or not each.is_empty), default=1)
        sides = [fields[table.index_of(each, used)] for each in asked]
        free = [each for each in fields if each not in sides and each.index not in table.ids]
        self.words = _words(free, len(roles) - len(sides))
        if options.token_column is not None:
            self.words = fields[table.index_of(options.token_column, used)]
        free = [each for each in free if each is not self.words]
        is_whole = len(opening) < SENTENCES_TO_SURVEY and len(fields[0].cells) < CELLS_TO_SURVEY
        if is_whole and not (roles[1:] or table.names):  # Of two equal columns, either will do.
            free = [*{tuple(each.cells): each for each in free}.values()]
        try:
            if not (sides or table.names):
                self._require_the_usual_order(free, len(roles), len(sample))
            if options.scheme is None:
                cells = [each for each in fields if each.index not in table.ids]
                require_no_spans(cells, is_alone=len(roles) > 1)
            self.choice = choose(free, roles, options, gold, sides)
            require_tokens(table, sample, self.words, self.choice, gold, options)
        except InputError as error:
            raise source.error(sample[0].line, str(error)) from None
        # Where sentences differ in width, a column stays as far from the end.
        places = zip(self.choice.sides, asked or [-1] * len(roles), strict=True)
        self.tags = [each.index - width * (str(how)[0] == "-") for each, how in places]
        self.sentences = of_one_run(
            chain(opening, rest), sample[0], self.words, self.choice, source
        )
        for each in self.choice.others if roles == ROLES[:1] and not asked else ():
            if each.is_tagged and not (each.types or each.meaning in ROLES):
                self.sentences = self._staying_blank(self.sentences, each)

    def _require_the_usual_order(self, free: Sequence[Field], sides: int, sentences: int) -> None:
        if self.table.width < sides:
            raise InputError(f"only 1 column; {spelt('delimiter')} says what separates them")
        are_tags = all(each.is_tagged for each in free) and any(each.types for each in free)
        if are_tags and free[sides:] and sentences == 1 and not self.words:
            raise undecided(f"{ONE_SENTENCE_A_LINE}. If these are columns")
        for line in self.table.comments if sides > 1 else ():
            said = [*map(meaning, re.findall(r"\w+", line))] if "text" not in line[:7] else []
            named = [each for each in said if each in ROLES]
            if named[:2] == [*ROLES[::-1]] or (said[1:] and said[-1:] == named == [ROLES[0]]):
                raise undecided("a comment above names the prediction first, but is no header")

    def _staying_blank(
        self, sentences: Iterator[Rows | InputError], column: Field
    ) -> Iterator[Rows | InputError]:
        """It was passed over since its first sentences have no span."""
        for rows in sentences:
            if isinstance(rows, Rows) and {*rows.column(column.index)} - {*column.cells, OUTSIDE}:
                where = self.table.source.location(rows.line)
                raise undecided(f"{where}: {column} has spans too, so it could be the reference")
            yield rows


def _words(fields: Sequence[Field], sides: int) -> Field | None:
    """Any two files would agree on the numbers of their tokens, so those are passed over."""
    filled = [each for each in fields if not each.is_empty]
    named = [each for key in ("words", "text") for each in filled if each.meaning == key]
    if len(filled) <= sides or not any(each.is_tagged or each.name for each in filled):
        filled = filled[: max(len(filled) - sides, 0)]  # Plain labels are known by coming last.
    unnamed = [each for each in filled if not (each.meaning or each.is_tagged or each.is_numeric)]
    return next(iter(named + sorted(unnamed, key=lambda each: repeats(each.cells))), None)
