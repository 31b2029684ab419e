"""Writing a file so that nothing is lost: no input, no file of the user's, and no half of one."""

import mmap
import os
import re
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ..core.errors import InputError
from ..core.messages import location
from ..core.spelling import spelt


class OutputKind(NamedTuple):
    name: str
    """As in "a list of errors"."""

    pattern: bytes
    """A regular expression that such a file matches from its start, if roughcut wrote it."""

    def includes(self, path: Path) -> bool:
        with (
            path.open("rb") as file,
            mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content,
        ):
            return re.match(self.pattern, content, re.DOTALL) is not None


def require_writable(
    path: Path, inputs: Iterable[Path], kind: OutputKind | None = None, *, force: bool = False
) -> None:
    """Refuse, before a long run, a path that cannot be written or whose content would be missed.

    An input is never replaced, and nor is a file in an input folder unless it is of `kind`.
    If a `kind` is given, any file of another kind is replaced only by `force`.
    """
    with _located(path):
        if not path.parent.is_dir():
            raise InputError(f"{location(path)}: its folder does not exist")
        if path.is_dir():
            raise InputError(f"{location(path)}: cannot be written: it is a folder")
        if not path.is_file() or _descriptor(path) is not None:
            return
        # A rename would get round the permissions, and so would being root.
        if not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
            raise InputError(f"{location(path)}: cannot be written: it is read-only")
        is_own = kind is not None and (path.stat().st_size == 0 or kind.includes(path))
        places = [path] if is_own else [path, *path.resolve().parents]
        if any(_is_same(place, each) for each in inputs for place in places):
            raise InputError(f"{location(path)}: this is an input, and would be overwritten")
    if kind and not is_own and not force:
        raise InputError(
            f"{location(path)}: this file is not {kind.name} that roughcut wrote, so it was left "
            f"alone. Give the output another name, or replace the file with {spelt('force', True)}"
        )


def _is_same(path: Path, source: Path) -> bool:
    with suppress(OSError):
        return os.path.samestat(path.stat(), os.fstat(0) if str(source) == "-" else source.stat())
    return False


def _descriptor(path: Path) -> int | None:
    """The number of the open stream that a path such as /dev/stdout stands for."""
    if path.name.isdecimal() and path.parent.resolve() == Path("/dev/fd").resolve():
        return int(path.name)
    return _descriptor(path.parent / path.readlink()) if path.is_symlink() else None


def write_atomically(path: Path, content: str | bytes) -> None:
    require_writable(path, inputs=())
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    with _located(path):
        # A stream goes on from where it is, as after `>> log`. A device or a pipe is not replaced.
        if path.exists() and ((stream := _descriptor(path)) is not None or not path.is_file()):
            with open(path if stream is None else os.dup(stream), "wb") as file:  # noqa: PTH123
                file.write(data)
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
