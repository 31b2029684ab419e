"""One module for each format. Readers are tested, not proved."""

from importlib import import_module

from ..files.source import Source
from .format import Format

FORMATS: dict[str, tuple[str, ...]] = {
    "conll": (),
    "layers": (),
    "jsonl": (),
    "aurc": (),
    "cdcp": (".ann.json",),
    "brat": (".ann",),
    "senses": (),
    "conllu": (".conllu",),
    "timeml": (".tml",),
    "penn": (),
    "links": (),
    "trec": (),
}
"""Each module's name, with the endings that mark its files. The first to recognise a text wins."""


def format_named(name: str) -> Format:
    chosen: Format = import_module(f"{__name__}.{name}").FORMAT
    return chosen


def guess_format(reference: Source) -> str:
    """From the names of the files or else their first lines. CoNLL's reader checks the rest."""
    path = reference.path
    if path.is_dir():
        return _of_folder(reference)
    file_name = path.name.lower().removesuffix(".gz")
    for name, endings in FORMATS.items():
        for ending in endings:
            is_beside = file_name.endswith(".txt") and path.with_suffix(ending).is_file()
            if is_beside or file_name.endswith(ending):
                return name
    opening = reference.opening()
    fallback = "jsonl" if file_name.endswith((".json", ".jsonl", ".ndjson")) else "conll"
    return next((name for name in FORMATS if format_named(name).recognises(opening)), fallback)


def _of_folder(folder: Source) -> str:
    kinds = {ending: name for name in FORMATS for ending in format_named(name).in_folders}
    found = {name for ending, name in kinds.items() if next(folder.path.rglob(f"*{ending}"), None)}
    if len(found) != 1:
        listed = ", ".join(f"{ending} ({name})" for ending, name in kinds.items())
        advice = "; choose with --format" if found else ""
        raise folder.error(None, f"a folder must hold files of one kind: {listed}{advice}")
    return found.pop()
