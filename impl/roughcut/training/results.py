"""What an experiment's results.json holds."""

from dataclasses import dataclass, field, replace
from pathlib import Path

import msgspec

from ..core.errors import InputError
from ..core.messages import location
from ..files.source import Source
from ..files.writing import write_atomically
from .settings import Settings

VERSION = 2
FILE_NAME = "results.json"


@dataclass
class Result:
    model: str
    corpus: str
    seed: int
    test: dict[str, float]
    epoch: int = 0
    development_score: float = 0.0
    weight: float | None = None
    """Of our loss, in a row that has it."""

    @property
    def key(self) -> tuple[str, str, int, float | None]:
        return self.model, self.corpus, self.seed, self.weight


@dataclass
class Results:
    format_version: int
    settings: Settings
    data: dict[str, str]
    """For each corpus, the size of each part and a digest of them all."""

    results: list[Result] = field(default_factory=list)
    cpu_seconds: float = 0.0
    label_gaps: bool = True
    """Whether step 2 labelled the gaps between spans too, as it always did in version 1."""

    def write(self, folder: Path) -> None:
        content = msgspec.json.format(msgspec.json.encode(self))
        write_atomically(folder / FILE_NAME, content)


def read_results(folder: Path) -> Results:
    file = folder / FILE_NAME
    try:
        saved = msgspec.json.decode(Source(file).text(), type=Results)
    except msgspec.DecodeError as error:
        raise InputError(f"{location(file)}: {error}") from None
    if saved.format_version > VERSION:
        cause = f"its format is version {saved.format_version}, and this one reads 1 and {VERSION}"
        raise InputError(f"{location(file)}: {cause}")
    if saved.format_version == 1:  # It had one weight, among its settings.
        for result in saved.results:
            if result.model.endswith("our loss"):
                result.weight = saved.settings.expected_minerr
        saved.format_version, saved.settings = VERSION, replace(saved.settings, expected_minerr=0.0)
    return saved
