"""What the name of a column or a key says that it holds, and which line has the names."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ..core.errors import InputError
from ..core.messages import quoted
from ..core.options import Options
from ..core.spelling import spelt

SPAN_TAG = re.compile(r"[BIMESLUWbimes]-.+|\(\w[^()*]*(?:\*\)?|\))|\*\)")

_MEANINGS = {
    # The first that fits any word of a name wins: `pred_score` holds no prediction.
    "confidence": r"scores?|prob\w*|conf\w*|logits?",
    "prediction": r"y?pred(?:s|ict\w*|tags?|labels?)?|guess|sys(?:tem)?|hyp\w*|outputs?|y?hat",
    "reference": r"gold\w*|y?true(?:tags?|labels?)?|(?:ground)?truth|refs?|references?|targets?",
    "layer": r"[ux]?pos|chunks?",
    "tags": r"(?:ner|bio|iob)?(?:tags?|labels?)|ner?|bio|iob|y|spans|entities|ents|annotations",
}
_WHOLE_NAMES = {
    "words": r"tokens?|words?|forms?",
    "text": r"text|(gold|pred)\w* (token|word)s?",
    "sentence": r"(sent(ence)?|doc(ument)?) ?(idx?|index|n[or]|num(ber)?)|sent(ence)?|sid",
    "index": r"id|idx|index|start|end|offsets?",
}
OF_TAGS = ("reference", "prediction", "tags")


@lru_cache(maxsize=1024)
def meaning(name: str) -> str | None:
    """What a name says that its column holds, however its words are joined.

    >>> [meaning(name) for name in ("PredTag", "y_true", "ner_tags", "Sentence #", "notes")]
    ['prediction', 'reference', 'tags', 'sentence', None]
    """
    words = re.findall(r"[^\W\d_]+", re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower())
    for key, form in _WHOLE_NAMES.items():
        if re.fullmatch(form, " ".join(words)):
            return key
    found = [key for key, form in _MEANINGS.items() if any(re.fullmatch(form, w) for w in words)]
    return found[0] if found and found[:2] != ["prediction", "reference"] else None


def is_tag(cell: str) -> bool:
    return cell in {*"BIMESOo*"} or bool(SPAN_TAG.fullmatch(cell)) or cell[-2:] in ("-B", "-I")


def header_among(rows: Sequence[Sequence[str]], options: Options) -> int | None:
    """Which of a table's first rows names its columns. Only comments and titles may be above it."""
    chosen = *(options.columns or ()), options.token_column, options.sentence_column
    wanted = {each.lower() for each in chosen if isinstance(each, str)}
    has_marks = any(SPAN_TAG.fullmatch(cell) for row in rows for cell in row[1:])
    widest, first = 0, None
    for index, row in enumerate(rows[:30]):
        is_hashed = row[0].startswith("#")
        if is_hashed and (row[0] == "#" and "=" in "".join(row)):
            continue
        if not is_hashed and first is None:
            first = index
        if any(cell == "O" or SPAN_TAG.fullmatch(cell) for cell in row):
            if is_hashed:
                continue
            break
        # A comment may speak of gold tags too, so it must have a name for each column.
        fits = not is_hashed or len(row) - (row[0] == "#") in map(len, rows[index + 1 :][:3])
        is_named = not wanted.isdisjoint(cell.lower() for cell in row)
        size = sum(bool(cell.strip()) for cell in row)
        # A spreadsheet pads a title to the width of the header below it.
        below = next((each for each in rows[index + 1 :] if any(map(str.strip, each))), [])
        fits &= not (
            size < sum(bool(cell.strip()) for cell in below)
            and _are_names(below, has_marks=False)
            and not any(map(is_tag, below))
        )
        if fits and size > widest and (is_named or _are_names(row, has_marks and not is_hashed)):
            return index
        widest = widest if is_hashed else max(widest, size)
    if not (options.header or wanted) or first is None:
        return None
    lacks_tags = not any(map(is_tag, rows[first])) and has_marks
    is_above = first and not lacks_tags and len(rows[first - 1]) == len(rows[first])
    return first - 1 if is_above else first


def _are_names(row: Sequence[str], has_marks: bool) -> bool:
    """A token can be `word`, so one known name is enough only above span tags."""
    known = [found for cell in set(row) if (found := meaning(cell))]
    if len(known) > 1 and {*OF_TAGS, "layer"} & {*known}:
        return True
    is_known = bool({*known} - {"index", "confidence"}) or are_column_numbers(row)
    return has_marks and len(row) > 1 and is_known


def are_column_numbers(row: Sequence[str]) -> bool:
    """As pandas writes above columns that have no names."""
    cells = [cell for cell in row if cell.strip()]
    return len(cells) > 1 and cells == [*map(str, range(len(cells)))]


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
        f"prediction in its last two columns; {spelt('delimiter')} says what separates them"
    )
