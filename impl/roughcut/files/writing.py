"""Writing a file so that an interruption leaves either the old one or the new."""

import os
from pathlib import Path

from ..core.errors import InputError
from ..core.messages import location


def write_atomically(path: Path, content: str | bytes) -> None:
    data = content.encode("utf-8", "backslashreplace") if isinstance(content, str) else content
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # A device or a pipe must be written to, not replaced.
            return
        target = path.resolve()  # A link stays a link.
        draft = target.with_name(f".{target.name}.{os.getpid()}.tmp")
        try:
            draft.write_bytes(data)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"{location(path)}: cannot be written: {error.strerror}") from None
