"""Scoring texts or files with a task's module, as the command would."""

from pathlib import Path
from typing import NamedTuple

from roughcut.core.warnings import Warnings
from roughcut.files.source import Source
from roughcut.formats.reading import Reading
from roughcut.model.task import evaluate_files
from roughcut.scoring.figures import Figures

EXAMPLES = Path(__file__).parent.parent / "examples" / "tasks"


class Run(NamedTuple):
    figures: Figures
    warnings: Warnings

    def counts(self, layer):
        return tuple(self.figures.layers[layer].counts)

    def section(self, key):
        return self.figures.sections[key].to_dict()

    def warning(self, kind):
        return str(self.warnings.found[kind])


def saved(folder, name, content):
    if isinstance(content, Path):
        return content
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


def run(module, folder, reference, prediction, *, skip_damaged=False, match=None, **options):
    """Each side is a path, or the text or bytes of a file to be named `gold` or `guess`."""
    warnings = Warnings(skip_damaged)
    sources = [
        Source(saved(folder, name, content), warnings=warnings)
        for name, content in (("gold", reference), ("guess", prediction))
    ]
    reading = Reading(**options)
    task = module.task(reading)
    protocol = task.protocol.overridden(matching=match)
    figures = evaluate_files(task, *sources, reading, protocol=protocol, keep_samples=True)
    return Run(figures, warnings)
