"""Find the files of stand-off annotation, where each document has a text and annotations."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from os.path import exists, isdir  # Unlike `Path`'s, they bear a name that is too long.
from pathlib import Path

from ..core.errors import InputError
from ..core.messages import counted, quoted
from ..files.source import STANDARD_INPUT, Source

TEXT_SUFFIX = ".txt"


def annotation_files(sources: Sequence[Source], suffix: str) -> list[list[Source]]:
    """For each document, its annotation file in each input. Folders are paired by relative name."""
    folders = [source for source in sources if _is_folder(source)]
    if not folders:
        return [[_annotations_for(source, suffix) for source in sources]]
    if len(folders) < len(sources):
        file = next(source for source in sources if source not in folders)
        if file.path != STANDARD_INPUT:
            file.opening()  # It may just not be there.
        raise file.error(None, f"this is a file, but {folders[0].name} is a folder; give one kind")
    listings = [_listing(folder, suffix) for folder in folders]
    for folder, listing in zip(folders[1:], listings[1:], strict=True):
        _require_all(listings[0], folders[0], listing, folder, suffix)
        _require_all(listing, folder, listings[0], folders[0], suffix)
    return [
        [folder.beside(listing[name]) for folder, listing in zip(folders, listings, strict=True)]
        for name in sorted(listings[0])
    ]


def file_beside(annotations: Source, suffix: str, ending: str = TEXT_SUFFIX) -> Source | None:
    if annotations.path == STANDARD_INPUT:
        return None
    path = annotations.path
    stem = _stem(path.name, suffix) or Path(path.name.removesuffix(".gz")).stem
    return _sibling(annotations, stem, ending)


def _annotations_for(source: Source, suffix: str) -> Source:
    """A user may name a document by its text."""
    if (stem := _stem(source.path.name, TEXT_SUFFIX)) is None:
        return source
    if found := _sibling(source, stem, suffix):
        return found
    source.opening()  # It may just not be there.
    raise source.error(None, f"there is no {quoted(stem + suffix)} beside this text")


def _sibling(source: Source, stem: str, suffix: str) -> Source | None:
    for ending in (suffix, suffix.upper(), f"{suffix}.gz"):
        if exists(path := source.path.parent / f"{stem}{ending}"):  # noqa: PTH110
            return source.beside(path)
    return None


def _is_folder(source: Source) -> bool:
    return source.path != STANDARD_INPUT and isdir(source.path)  # noqa: PTH112


def _stem(name: str, suffix: str) -> str | None:
    name = name.removesuffix(".gz")
    return name[: -len(suffix)] if name.lower().endswith(suffix) else None


def _listing(folder: Source, suffix: str) -> dict[str, Path]:
    """Each document's annotation file, by its name within the folder."""
    listing: dict[str, Path] = {}
    texts: dict[str, Path] = {}
    for path in _files(folder):
        # macOS stores accents in names apart from their letters.
        name = unicodedata.normalize("NFC", path.relative_to(folder.path).as_posix())
        if stem := _stem(name, TEXT_SUFFIX):
            texts[stem] = path
        elif (stem := _stem(name, suffix)) and listing.setdefault(stem, path) != path:
            cause = f"{quoted(listing[stem].name)} is for the same document; keep one"
            raise folder.beside(path).error(None, cause)
    if not listing:
        raise folder.error(None, f"the folder holds no {suffix} files")
    if bare := sorted(texts.keys() - listing.keys()):
        message = f"the text has no {suffix} file, and is not scored"
        first = folder.beside(texts[bare[0]]).location()
        folder.warnings.warn("texts-without-annotations", first, message, count=len(bare))
    return listing


def _files(folder: Source) -> Iterator[Path]:
    """All but hidden files, such as an editor's copies. A linked folder is visited once."""

    def refuse(error: OSError) -> None:
        raise folder.beside(Path(error.filename)).error(None, f"cannot be read: {error.strerror}")

    visited = set()
    for directory, inner, names in os.walk(folder.path, onerror=refuse, followlinks=True):
        is_new = (real := os.path.realpath(directory)) not in visited
        visited.add(real)
        inner[:] = sorted(name for name in inner if is_new and name[0] != ".")
        yield from (Path(directory, name) for name in sorted(names) if is_new and name[0] != ".")


def _require_all(
    wanted: dict[str, Path], owner: Source, listing: dict[str, Path], folder: Source, suffix: str
) -> None:
    if missing := sorted(wanted.keys() - listing.keys()):
        others = f", nor {counted(len(missing) - 1, 'other')}" if missing[1:] else ""
        raise InputError(
            f"{folder.name}: there is no {quoted(missing[0] + suffix)}{others}, though "
            f"{owner.name} has it. Both sides need a file for each document, even with no spans"
        )
