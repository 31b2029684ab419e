"""What the names in a header say of its columns, and the columns that options choose."""

import re
from collections.abc import Sequence
from itertools import groupby

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..files.source import Source

_TAGS = re.compile(
    r"(?:(?:gold|true|ref|reference|pred|predicted|prediction|guess|system|ner|ne|pos|chunk|bio|y)"
    r"[-_ ]?){0,2}(?:tags?|labels?)?|(?:tag|label)[-_ ](?:gold|true|pred)",
    re.IGNORECASE,
)
_WORDS = re.compile(r"#?(?:tokens?|words?|forms?|text)", re.IGNORECASE)
_SENTENCES = re.compile(
    r"(?:sent(?:ence)?|doc(?:ument)?)[-_ .]?(?:id|idx|index|no|nr|num|number|#)|sent(?:ence)?|sid",
    re.IGNORECASE,
)
_NO_TAGS = re.compile(r"score|prob|conf|logit", re.IGNORECASE)
_ROLES = {
    "reference": re.compile(r"(?<![a-z])(?:gold|true|truth|ref|reference)(?![a-z])"),
    "prediction": re.compile(r"(?<![a-z])(?:pred|predicted|prediction|guess|system)(?![a-z])"),
}


def is_header(cells: Sequence[str]) -> bool:
    """Whether a first line is obviously one: it names the tags, and the words or the sentences."""
    names = [name for cell in cells if (name := cell.strip())]
    if not names or any(name == "O" or name[:2] in ("B-", "I-") for name in names):
        return False
    first = names[0]
    if _TAGS.fullmatch(names[-1]) and (
        first.lower() in ("id", "#id") or (_TAGS.fullmatch(first) and len(first) > 3)
    ):
        return True
    has_words = any(_WORDS.fullmatch(name) or _SENTENCES.fullmatch(name) for name in names)
    named = sum(bool(_TAGS.fullmatch(name)) for name in names)
    return has_words and (bool(_TAGS.fullmatch(names[-1])) or named + (len(names) > 2) > 1)


def index_of(column: int | str, names: Sequence[str], row: Sequence[str], where: str) -> int:
    """The place in `row` of a column that is given by its name or its number."""
    if isinstance(column, str):
        found = [index for index, name in enumerate(names) if name == column]
        found = found or [at for at, name in enumerate(names) if name.lower() == column.lower()]
        if len(found) == 1:
            return found[0]
        cause = f"{'several columns are' if found else 'no column is'} named {quoted(column)}"
        raise InputError(f"{where}: {cause} in the header {quoted(' '.join(names).strip())}")
    if abs(column) <= len(row):
        return column - 1 if column > 0 else len(row) + column
    line = quoted(" ".join(row))
    if column != -2:
        raise InputError(f"{where}: there is no column {column} in {line}")
    raise InputError(
        f"{where}: only 1 column in {line}. A file scored alone needs the reference and the "
        "prediction in its last two columns; --delimiter says what separates them"
    )


def column_for(role: str, default: int, names: Sequence[str], source: Source) -> int:
    """Where a header puts the reference or the prediction, as a number back from -1."""
    numbered = dict(enumerate((name.lower() for name in names), -len(names)))
    of_tags = {at: name for at, name in numbered.items() if not _NO_TAGS.search(name)}
    found = [at for at, name in of_tags.items() if _ROLES[role].search(name)]
    taken = of_tags.get(default, "text")
    is_other = _WORDS.fullmatch(taken) or _SENTENCES.fullmatch(taken)
    if not found and (is_other or any(form.search(taken) for form in _ROLES.values())):
        found = [at for at, name in of_tags.items() if re.fullmatch("(?:tag|label)s?", name)]
    if len(found) > 1 and default not in found:
        first, second = (quoted(names[at]) for at in found[:2])
        cause = f"the {role} could be {first} or {second}; choose with --columns"
        raise source.error(None, cause)
    return found[0] if len(found) == 1 else default


def word_column(names: Sequence[str]) -> int | None:
    return next((index for index, name in enumerate(names) if _WORDS.fullmatch(name)), None)


def sentence_columns(
    names: Sequence[str],
    rows: Sequence[Sequence[str]],
    options: Options,
    source: Source,
    *,
    is_unbroken: bool,
) -> list[int]:
    """Those whose change ends a sentence. `rows` are the first, and may have no blank line."""
    if options.sentence_column is not None:
        return [index_of(options.sentence_column, names, rows[0], source.location())]
    if found := [index for index, name in enumerate(names) if _SENTENCES.fullmatch(name)]:
        return found
    if names and is_unbroken and len(names) > 2 and are_ids([row[0] for row in rows]):
        message = "column 1 seems to number sentences, so one ends wherever it changes"
        source.warn("sentence-column", None, message)
        return [0]
    return []


def are_ids(cells: Sequence[str]) -> bool:
    runs = [cell for cell, _ in groupby(cells)]
    return 1 < len(runs) == len(set(runs)) < len(cells) and all(run[-1].isdigit() for run in runs)
