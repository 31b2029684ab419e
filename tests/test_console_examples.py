"""Each `console` block of the docs shows what its command really prints."""

import doctest
import re
import shlex
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut_proofs.cli import main

ROOT = Path(__file__).parent.parent
EXAMPLES = [
    pytest.param(commands, id=f"{page.name}: {commands[0][0]}")
    for page in [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
    for block in re.findall(r"```console\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
    if (commands := re.findall(r"^\$ roughcut (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE))
]


def test_the_docs_have_examples():
    assert len(EXAMPLES) >= 2


@pytest.mark.parametrize("commands", EXAMPLES)
def test_command_prints_what_the_docs_show(commands, monkeypatch, tmp_path):
    # A copy, since some commands write files. In the docs, `...` stands for any text.
    shutil.copytree(ROOT / "tests" / "examples", tmp_path / "tests" / "examples")
    monkeypatch.chdir(tmp_path)
    for command, shown in commands:  # One may read what an earlier one of its block wrote.
        printed = CliRunner().invoke(main, shlex.split(command), prog_name="roughcut").output
        printed = "\n".join(line.rstrip() for line in printed.strip().splitlines())
        if not doctest.OutputChecker().check_output(shown.strip(), printed, doctest.ELLIPSIS):
            assert printed == shown.strip()


def test_the_readme_shows_the_measure_that_it_proves():
    [shown] = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)
    assert shown in (ROOT / "tests/examples/purity.py").read_text("utf-8")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_between_pages_lead_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").rglob("*.md")]:
        for link in re.findall(r"\]\((?!https?:)([^)]+)", page.read_text(encoding="utf-8")):
            name, _, anchor = link.partition("#")
            target = page.parent / (name or page.name)
            assert target.exists(), f"{page.name} links to {link}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {link}"
