"""One input of a run: its text however it was saved, and the warnings about it."""

import codecs
import json
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

from ..core.errors import InputError, PlainError
from ..core.messages import location
from ..core.spelling import spelt
from ..core.warnings import Warnings

LONGEST_LINE = 100_000
"""In characters. Without a limit, a file with no line ends would be read whole."""

LONGEST_TEXT = 50_000_000
"""In characters, for a file that must be read whole."""

STANDARD_INPUT = Path("-")

_CHUNK = 1 << 16  # Less than the longest line, so only a line that spans chunks can be too long.

# Zstandard, gzip, xz and bzip2. xopen is slow to load, and takes any text that starts with BZh.
_COMPRESSED = re.compile(rb"\(\xb5/\xfd|\x1f\x8b|\xfd7zXZ|BZh[1-9](?:1AY&SY|\x17rE8P\x90)")

_MARKED = ("utf-8-sig", "utf-16", "utf-32")
"""The encodings that a byte-order mark names. No other is ever guessed."""

# A decoder's own error cannot name the line. This handler leaves a lone surrogate, which no valid
# text holds, to be found once the lines are counted.
_UNDECODABLE = "\udcff"
_MARK_UNDECODABLE = "roughcut.mark-undecodable"
codecs.register_error(_MARK_UNDECODABLE, lambda error: (_UNDECODABLE, error.end))  # type: ignore[attr-defined,unused-ignore]

# Joining files leaves byte-order marks in the middle. One that is a whole column is a token.
_BYTE_ORDER_MARK = re.compile("^\ufeff+(?![ \t\ufeff])", re.MULTILINE)


class Source:
    """A file, a folder, or `-` for standard input. A file may be compressed, and is read once."""

    def __init__(
        self, path: Path, *, encoding: str | None = None, warnings: Warnings | None = None
    ) -> None:
        self.path = path
        self.name = "<stdin>" if path == STANDARD_INPUT else location(path)
        self.encoding = self._given_encoding = encoding
        self.warnings = Warnings() if warnings is None else warnings
        self._unread: Iterator[str] | None = None
        self._kept: list[str] | None = None

    def beside(self, path: Path) -> "Source":
        """Another file of the same input, such as one in its folder."""
        return Source(path, encoding=self._given_encoding, warnings=self.warnings)

    @property
    def is_stream(self) -> bool:
        """Whether reading uses it up, as with a pipe."""
        return self.path == STANDARD_INPUT or self.path.is_fifo() or self.path.is_char_device()

    def afresh(self) -> "Source":
        """The same input from its start, with no warnings yet. A stream is held in memory."""
        warnings = Warnings(self.warnings.skip_damaged)
        copy = Source(self.path, encoding=self._given_encoding, warnings=warnings)
        if self.is_stream:
            if self._kept is None:
                self._kept = list(self._chunks())
            copy._kept, copy.encoding = self._kept, self.encoding
        return copy

    def location(self, line: int | None = None) -> str:
        return self.name if line is None else f"{self.name}:{line}"

    def error(self, line: int | None, cause: str) -> InputError:
        return InputError(f"{self.location(line)}: {cause}")

    def warn(self, kind: str, line: int | None, message: str, *, count: int = 1) -> None:
        self.warnings.warn(kind, self.location(line), message, count=count)

    def opening(self) -> str:
        """The first few thousand characters. Looking does not use them up, even from a pipe."""
        chunks = self._chunks()
        first = next(chunks, "")
        self._unread = chain([first], chunks)
        return first

    def text(self) -> str:
        """The whole text without its byte-order mark. Line ends stay as they are, for offsets."""
        chunks, size = [], 0
        for chunk in self._chunks():
            chunks.append(chunk)
            size += len(chunk)
            if size > LONGEST_TEXT:
                raise self.error(None, f"the file is longer than {LONGEST_TEXT:,} characters")
        text = "".join(chunks)
        self._require_text(text, first_line=1)
        return text

    def lines(self, *, longest: int = LONGEST_LINE) -> Iterator[tuple[int, str]]:
        """Each line without its line end, and its number, counted from 1."""
        for number, block in self.blocks(longest=longest):
            yield from enumerate(block[:-1].split("\n"), number)

    def statements(self) -> Iterator[tuple[int, str]]:
        """The lines that are neither blank nor a comment, which starts with #, trimmed."""
        lines = ((number, line.strip()) for number, line in self.lines())
        return ((number, line) for number, line in lines if line and not line.startswith("#"))

    def blocks(self, *, longest: int = LONGEST_LINE) -> Iterator[tuple[int, str]]:
        """Runs of whole lines, each line ending in LF, with the number of the first."""
        number, begun = 1, ""
        for chunk in _with_line_feeds(self._chunks()):
            if len(begun) + len(chunk.partition("\n")[0]) > longest:
                self._require_text(begun, first_line=number)
                raise self.error(number, f"the line is longer than {longest:,} characters")
            end = chunk.rfind("\n") + 1
            if end:
                block, begun = begun + chunk[:end], ""
                self._require_text(block, first_line=number)
                yield number, _BYTE_ORDER_MARK.sub("", block) if "\ufeff" in block else block
                number += block.count("\n")
            begun += chunk[end:]

    def _require_text(self, text: str, *, first_line: int) -> None:
        errors = {
            "\0": "a zero byte: this is a binary file, such as a zip archive; save a spreadsheet "
            "as CSV, and other data as JSON Lines, such as spaCy's with Doc.to_json. For UTF-16 "
            f"without a byte-order mark, use {spelt('encoding', 'utf-16-le')}",
            _UNDECODABLE: f"bytes that are not valid {self.encoding or 'UTF-8'}; "
            f"if this is text, name its encoding, as in {spelt('encoding', 'latin-1')}, "
            f"or one for each side, as in {spelt('encoding', 'latin-1,utf-8')}",
        }
        for character, cause in errors.items():
            if (position := text.find(character)) >= 0:
                raise self.error(first_line + text.count("\n", 0, position), cause)

    def _chunks(self) -> Iterator[str]:
        if self._kept is not None:
            return iter(self._kept)
        chunks, self._unread = self._unread or self._decoded(), None
        return chunks

    def _decoded(self) -> Iterator[str]:
        chunks = self._decompressed()
        first = next(chunks, b"")
        if (named := json.detect_encoding(first)) in _MARKED:
            self.encoding = named.upper()
        try:
            texts = codecs.iterdecode(
                chain([first], chunks), self.encoding or "UTF-8", _MARK_UNDECODABLE
            )
            yield next(texts, "").removeprefix("\ufeff")
            yield from texts
        except UnicodeError as error:
            raise self.error(1, f"this is not {self.encoding}: {error}") from None

    def _decompressed(self) -> Iterator[bytes]:
        try:
            is_piped = self.path == STANDARD_INPUT
            with nullcontext(sys.stdin.buffer) if is_piped else self.path.open("rb") as file:
                if not is_piped:
                    # xopen would believe a name, and a download may be unpacked but still `.gz`.
                    file.raw.name = ""  # type: ignore[union-attr]
                opened: Any = file
                if not hasattr(file, "peek") or _COMPRESSED.match(file.peek(10)):
                    from xopen import xopen

                    opened = xopen(file, "rb", threads=0)
                yield from iter(partial(opened.read, _CHUNK), b"")
        except MemoryError:
            raise
        except Exception as error:  # Each decompressor has errors of its own.
            cause = getattr(error, "strerror", None) or error
            raise PlainError(self.error(None, f"cannot be read: {cause}")) from None


def _with_line_feeds(chunks: Iterator[str]) -> Iterator[str]:
    """The same text with LF for every line end, and one at the end if it lacks it."""
    held, last = "", "\n"
    for chunk in chunks:
        text = held + chunk
        # What follows decides whether a final CR is a line end of its own.
        kept = max(len(text.rstrip("\r")), len(text) - 2)
        text, held = text[:kept], text[kept:]
        if "\r" in text:  # CRLF written in text mode on Windows becomes CR CR LF.
            text = text.replace("\r\r\n", "\r\n").replace("\r\n", "\n").replace("\r", "\n")
        last = text[-1:] or last
        yield text
    if held or last != "\n":
        yield "\n" * (len(held) or 1)
