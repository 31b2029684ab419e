"""Read a text file line by line, however it was saved, or say where it stops being text."""

import codecs
import io
import re
from collections.abc import Iterator
from pathlib import Path

from .errors import InputError

LONGEST_LINE = 100_000
"""In characters. Without a limit, a file with no line ends would be read whole."""

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_ENCODINGS = {
    codecs.BOM_UTF32_LE: "UTF-32",
    codecs.BOM_UTF32_BE: "UTF-32",
    codecs.BOM_UTF16_LE: "UTF-16",
    codecs.BOM_UTF16_BE: "UTF-16",
}
_ARCHIVES = {
    b"\x1f\x8b": "a gzip file; unpack it first",
    b"\xfd7zXZ\x00": "an xz file; unpack it first",
    b"PK\x03\x04": "a zip archive or a spreadsheet; unpack it, or save it as text",
}

# Files are decoded in blocks, so a decoder's own error cannot name the line. This handler leaves
# a lone surrogate, which no valid text holds, to be found when its line comes up.
_UNDECODABLE = "\udcff"
_MARK_UNDECODABLE = "roughcut.mark-undecodable"
codecs.register_error(_MARK_UNDECODABLE, lambda error: (_UNDECODABLE, error.end))

# Joining files leaves byte-order marks in the middle. One that is a whole column is a token.
_BYTE_ORDER_MARK = re.compile("\ufeff+(?![ \t\ufeff])")


def numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Yield each line without its line end, and its number, counted from 1."""
    try:
        with path.open("rb") as file:
            encoding = _encoding(path, start=file.peek())
            codec = "utf-8-sig" if encoding == "UTF-8" else encoding
            with io.TextIOWrapper(file, codec, errors=_MARK_UNDECODABLE, newline="") as text:
                for number, line in enumerate(_lines(text), start=1):
                    if fault := _fault(line, encoding):
                        raise InputError(f"{place(path, number)}: {fault}")
                    mark = _BYTE_ORDER_MARK.match(line)
                    yield number, line[mark.end() :] if mark else line
    except OSError as error:
        raise InputError(f"{place(path)}: cannot be read: {error.strerror or error}") from error


def place(path: Path, line: int | None = None) -> str:
    """`file:line`, with any character that a terminal would act on escaped."""
    name = str(path) if str(path).isprintable() else repr(str(path))
    return name if line is None else f"{name}:{line}"


def quoted(text: str) -> str:
    """A piece of a file for a message: escaped, and cut short."""
    return repr(text) if len(text) <= 60 else f"{text[:60]!r}..."


def _encoding(path: Path, *, start: bytes) -> str:
    for signature, advice in _ARCHIVES.items():
        if start.startswith(signature):
            raise InputError(f"{place(path, 1)}: this is {advice}")
    return next((name for mark, name in _ENCODINGS.items() if start.startswith(mark)), "UTF-8")


def _lines(text: io.TextIOWrapper) -> Iterator[str]:
    previous = ""
    while line := text.readline(LONGEST_LINE + len("\r\n")):
        # CRLF written in text mode on Windows becomes CR CR LF. Taken for two line ends, that
        # would put a blank line after every line.
        if not (line == "\r\n" and previous.endswith("\r")):
            yield line.rstrip("\r\n")
        previous = line


def _fault(line: str, encoding: str) -> str | None:
    if "\0" in line:
        return "a zero byte: this is a binary file, or UTF-16 without a byte-order mark"
    if _UNDECODABLE in line:
        return f"bytes that are not valid {encoding}; if this is text, save it as UTF-8"
    if len(line) > LONGEST_LINE:
        return f"the line is longer than {LONGEST_LINE:,} characters"
    return None
