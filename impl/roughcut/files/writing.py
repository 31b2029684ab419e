"""Writing a file so that nothing is lost: not an input, nor the old content if writing fails."""

import os
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.messages import location

_read_by_run: list[dict[tuple[int, int], Path | None]] = []
"""For each run in progress, its inputs by device and inode, which no spelling disguises."""


@contextmanager
def protecting_inputs() -> Iterator[None]:
    """Within this, a file that any code has read, or imported, can no longer be replaced."""
    _watch_opening()
    _read_by_run.append({})
    protect(0)  # Standard input may be a file.
    try:
        yield
    finally:
        _read_by_run.pop()


def protect(file: Path | str | int) -> None:
    """Count a file as an input, even before it is read."""
    with suppress(OSError, ValueError):
        status = os.stat(file)  # noqa: PTH116 - it may be a descriptor.
        path = None if isinstance(file, int) else Path(os.fsdecode(file)).absolute()
        for inputs in _read_by_run:
            inputs[status.st_dev, status.st_ino] = path


def _is_input(status: os.stat_result) -> bool:
    """A new file may have the inode of one that was read and then deleted, so look again."""
    key = status.st_dev, status.st_ino
    for path in (inputs[key] for inputs in _read_by_run if key in inputs):
        with suppress(OSError):
            if path is None or os.path.samestat(status, path.stat()):
                return True
    return False


@cache
def _watch_opening() -> None:
    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open" and _read_by_run and not arguments[2] & os.O_WRONLY:
            protect(arguments[0])
            with suppress(TypeError, ValueError):  # An import may open only the compiled module.
                protect(source_from_cache(arguments[0]))

    sys.addaudithook(hook)


def require_writable(path: Path, *, updating: bool = False) -> None:
    """Refuse what `write_atomically` would, so that a long run does not end in nothing."""
    with _located(path):
        if not path.parent.is_dir():
            raise InputError(f"{location(path)}: its folder does not exist")
        if path.is_dir():
            raise InputError(f"{location(path)}: cannot be written: it is a folder")
        if not path.is_file():
            return
        status = path.stat()
    if not updating and _is_input(status):
        raise InputError(f"{location(path)}: this is an input, and would be overwritten")
    # A rename would get round the permissions, and so would being root.
    if not (status.st_mode & 0o222 and os.access(path, os.W_OK)):
        raise InputError(f"{location(path)}: cannot be written: it is read-only")


def write_atomically(path: Path, content: str | bytes, *, updating: bool = False) -> None:
    """`updating` is for a file that was read in order to be replaced."""
    require_writable(path, updating=updating)
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    with _located(path):
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must be written to, not replaced.
            return
        target = Path(os.path.realpath(path))  # A link stays a link.
        draft = target.with_name(f".roughcut-{os.urandom(8).hex()}.tmp")
        try:
            with draft.open("xb") as file:
                with suppress(FileNotFoundError):
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                file.write(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def _located(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"{location(path)}: cannot be written: {error.strerror}") from None
