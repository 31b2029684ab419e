"""Records given from Python, which a reader of JSON takes in place of a file."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from numbers import Real
from pathlib import Path
from typing import Any

from ..core.errors import InputError
from ..core.warnings import Warnings
from .source import Source


class RecordsInMemory(Source):
    def __init__(self, name: str, sentences: Sequence[Any], warnings: Warnings) -> None:
        super().__init__(Path(), warnings=warnings)
        self.name, self.sentences = name, sentences

    def values(self) -> Iterator[Any]:
        """Each record as it would be read back from a file, or the error if it cannot be."""
        for index, record in enumerate(self.sentences):
            try:
                yield json.loads(json.dumps(record, default=_as_json, skipkeys=True))
            except (ValueError, RecursionError) as error:
                yield InputError(f"{self.name}[{index}]: this cannot be read as JSON: {error}")


def _as_json(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Set):
        return sorted(value, key=str)
    if isinstance(value, Real):
        return float(value)
    if isinstance(value, Iterable):
        return list(value)
    # Harmless under a key that is not read, and refused under one that is.
    return {"python": type(value).__name__}
