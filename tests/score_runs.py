"""Score as a user does, by the command or its driver, and take the answer apart."""

import json
from copy import copy
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner

from roughcut.commands.score import score
from roughcut.core.options import Options
from roughcut.core.warnings import Warnings
from roughcut.scoring import bootstrap, driver, runs
from roughcut.scoring.batching import unbatched
from roughcut.scoring.progress import Progress
from roughcut.scoring.signature import parts_of

EXAMPLES = Path(__file__).parent / "examples"


def run(*arguments, stdin=None, command=score):
    arguments = [*map(str, arguments), "--json"]
    return CliRunner().invoke(command, arguments, input=stdin, catch_exceptions=False)


def run_on(*contents, flags=""):
    """Score the given contents, saved as the files `a`, `b`... of the working folder."""
    names = "abcd"[: len(contents)]
    for name, content in zip(names, contents, strict=True):
        Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return run(*names, *flags.split())


def report(result):
    assert result.exit_code == 0, result.stderr
    return json.loads(result.stdout)


def counts(saved, layer="spans"):
    return tuple(saved["layers"][layer][name] for name in ("tp", "fp", "fn"))


def warning_kinds(result):
    return [warning["kind"] for warning in report(result)["warnings"]]


def refusal(result):
    assert (result.exit_code, result.stdout) == (2, "")
    (message,) = result.stderr.splitlines()
    assert message.isprintable()
    return message.removeprefix("Error: ")


def saved(folder, name, content):
    if isinstance(content, Path):
        return content
    (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder / name


class Run:
    """A run of the driver on files, with what it was given on the way. The rest is of system 0."""

    def __init__(self, format_name, reference, *predictions, **options):
        self.rows = []
        """Each scored item's annotations, as its reader gave them."""

        self.samples = None
        """With `bootstrap`, the counts by item."""

        options = Options(format=format_name, **options)
        with (
            patch.object(runs, "run", self._run),
            patch.object(bootstrap, "bootstrap", self._sampled),
        ):
            paths = [("", each) for each in predictions]
            self.reports = runs.scored(reference, paths, options, Progress()).systems
        report = self.reports[0]
        self.figures, self.signature = report.figures, parts_of(report.signature)
        found = {each.kind: each for each in reversed(report.warnings)}
        self.warnings = Warnings(options.skip_damaged, found, report.skipped or [])

    @classmethod
    def of_texts(cls, format_name, folder, reference, prediction, **options):
        """Each side is a path, or the text or bytes of a file to be named `gold` or `guess`."""
        paths = saved(folder, "gold", reference), saved(folder, "guess", prediction)
        return cls(format_name, *paths, **options)

    def counts(self, layer):
        return tuple(self.figures.layers[layer].counts)

    def layers(self, system=0):
        return {name: tuple(layer.counts) for name, layer in self.reports[system].layers.items()}

    def section(self, key):
        return self.figures.sections[key].to_dict()

    def warning(self, kind):
        return str(self.warnings.found[kind])

    def _run(self, name, dataset, *arguments):
        return driver.run(name, replace(dataset, items=map(self._seen, dataset.items)), *arguments)

    def _seen(self, item):
        for each in unbatched([item]) if item.is_scored else ():
            self.rows.append([copy(side) for side in (each.reference, *each.predictions)])
        return item

    def _sampled(self, names, samples, **_):
        self.samples = samples[0]
        return {}
