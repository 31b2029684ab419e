"""One module for each format. Readers are tested, not proved."""

import re
from collections.abc import Sequence
from importlib import import_module
from itertools import chain

from ..core.spelling import spelt
from ..files.source import Source
from .format import Format
from .unread import refuse_if_unread

FORMATS: dict[str, tuple[str, ...]] = {
    "disrpt": (),
    "conll": (),
    "layers": (),
    "jsonl": (),
    "aurc": (),
    "cdcp": (".ann.json",),
    "brat": (".ann", ".a2"),
    "senses": (),
    "conllu": (".conllu",),
    "timeml": (".tml",),
    "penn": (),
    "links": (),
    "trec": (),
}
"""Each module's name, with the endings that mark its files. The first to recognise a text wins."""

_SURELY_JSON = re.compile(
    r'\s*(?:\[\s*)*(?:\{\s*"[^"]*"\s*:|\[\s*"[^"]*"\s*[,\]])|\s*(?:\[\]|\{\})\s*\n|\s*\[\['
)


def format_named(name: str) -> Format:
    chosen: Format = import_module(f"{__name__}.{name}").FORMAT
    return chosen


def guess_format(reference: Source, predictions: Sequence[Source] = ()) -> str:
    """From the names of the files or else their first lines. CoNLL's reader checks the rest."""
    name = _of_folder(reference) if reference.path.is_dir() else _by_name(reference)
    name = name or _by_content(reference, [each for each in predictions if not each.path.is_dir()])
    reference.warnings.guesses[spelt("format")] = name
    return name


def _by_name(reference: Source) -> str | None:
    path = reference.path
    file_name = path.name.lower().removesuffix(".gz")
    for name, endings in FORMATS.items():
        for ending in endings:
            is_beside = file_name.endswith(".txt") and path.with_suffix(ending).is_file()
            if is_beside or file_name.endswith(ending):
                return name
    return None


def _by_content(reference: Source, predictions: Sequence[Source]) -> str:
    from .column_text import has_a_sentence_a_line

    opening = reference.opening()
    refuse_if_unread(reference)
    name = next((name for name in FORMATS if format_named(name).recognises(opening)), None)
    openings = chain([opening], (each.opening() for each in predictions))
    if name in (None, "conll") and any(map(has_a_sentence_a_line, openings)):
        name = "jsonl"
    for prediction in predictions if name in (None, "conll", "jsonl") else ():
        refuse_if_unread(prediction)
        if name != "jsonl" and _SURELY_JSON.match(prediction.opening()):
            name = _under_a_title(opening) or "jsonl"  # Its reader takes columns for a side.
    if name in (None, "links") and predictions:
        pair = opening, predictions[0].opening()
        name = next((each for each in FORMATS if format_named(each).recognises_pair(*pair)), name)
    is_named_json = re.search(r"\.(?:json|jsonl|ndjson)(?:\.gz)?$", reference.path.name.lower())
    return name or _under_a_title(opening) or ("jsonl" if is_named_json else "conll")


def _under_a_title(opening: str) -> str | None:
    """The format's own reader can then say what is wrong with the first line."""
    for _ in range(3):
        opening = opening.lstrip().partition("\n")[2]
        names = ("layers", "jsonl") if _SURELY_JSON.match(opening) else ("aurc",)
        if name := next((each for each in names if format_named(each).recognises(opening)), None):
            return name
    return None


def _of_folder(folder: Source) -> str:
    kinds = {ending: name for name in FORMATS for ending in format_named(name).in_folders}
    found = {name for ending, name in kinds.items() if next(folder.path.rglob(f"*{ending}"), None)}
    if len(found) != 1:
        listed = ", ".join(f"{ending} ({name})" for ending, name in kinds.items())
        advice = f"; choose with {spelt('format')}" if found else ""
        raise folder.error(None, f"a folder must hold files of one kind: {listed}{advice}")
    return found.pop()
