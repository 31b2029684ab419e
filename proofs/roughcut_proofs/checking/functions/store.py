"""Counterexamples kept between runs, one small JSON file each."""

import hashlib
import json
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from roughcut.core.errors import InputError
from roughcut.files.writing import write_atomically

from ..search.domains import Domain, Instance

FORMAT_VERSION = 1


@dataclass(frozen=True)
class Store:
    folder: Path
    function: str
    against: str

    def saved(self, domain: Domain) -> Iterator[Instance]:
        for path in sorted(self.folder.glob(f"{_digest([self.function, self.against])}-*.json")):
            try:
                stored = json.loads(path.read_bytes())
                if not isinstance(stored, dict) or "format_version" not in stored:
                    raise ValueError("it has no format version")
                if stored["format_version"] != FORMAT_VERSION:
                    raise ValueError(
                        f"its format version is {stored['format_version']!r}, "
                        f"and this roughcut reads {FORMAT_VERSION}"
                    )
                if not domain.admits(stored.get("instance")):
                    raise ValueError("it is not a valid input")
            except (OSError, ValueError, ArithmeticError, MemoryError, RecursionError) as error:
                warnings.warn(f"{path} was left alone and not tried: {error}", stacklevel=1)
            else:
                yield stored["instance"]

    def keep(self, instance: Instance) -> None:
        """A failure to save must not cost the user the finding itself."""
        stored = {
            "format_version": FORMAT_VERSION,
            "function": self.function,
            "against": self.against,
            "instance": instance,
        }
        path = self.folder / f"{_digest([self.function, self.against])}-{_digest(instance)}.json"
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if not path.exists():
                write_atomically(path, json.dumps(stored) + "\n")
        except (OSError, InputError) as error:
            warnings.warn(f"the counterexample could not be saved: {error}", stacklevel=1)


def _digest(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:12]
