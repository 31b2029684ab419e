"""Record what a released commit does: `python tests/compatibility/record.py COMMIT`.

ROUGHCUT_CORPORA must name the public corpora. The result is `releases/VERSION.json.xz`.
"""

import ast
import json
import lzma
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from importlib import import_module
from importlib.metadata import version
from pathlib import Path

import release_cases as cases
from release_inputs import input_files

HERE = Path(__file__).resolve().parent
PACKAGES = ("spec", "impl", "proofs")


def main(commit):
    """Unpack the commit, and run `record` in a Python that imports roughcut from there."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=HERE.parents[1])
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        path = os.pathsep.join([*(str(Path(folder, name)) for name in PACKAGES), str(HERE)])
        _install_metadata(Path(folder))
        corpora = str(Path(os.environ["ROUGHCUT_CORPORA"]).resolve())
        Path(folder, "corpora").symlink_to(corpora)
        program = [sys.executable, "-c", f"import record; record.record({commit!r})"]
        subprocess.run(program, cwd=folder, env=os.environ | {"PYTHONPATH": path}, check=True)


def _install_metadata(tree):
    """Or the release would sign its reports with the version that is installed."""
    version = tomllib.loads((tree / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    folder = tree / "impl" / f"roughcut-{version}.dist-info"
    folder.mkdir()
    (folder / "METADATA").write_text(f"Name: roughcut\nVersion: {version}\n", "utf-8")


def record(commit):
    import observing

    assert Path(observing.roughcut.__file__).is_relative_to(Path.cwd()), "another copy is imported"
    files = {name: content.decode("latin-1") for name, content in input_files().items()}
    files |= observing.gathered("tests/examples") | {"needle.py": cases.NEEDLE}
    observing.lay_out(files, Path())
    pages = "".join(page.read_text("utf-8") for page in [Path("README.md"), *_pages()])
    documented = re.findall(r"^\$ roughcut (score .*)", pages.replace(" --csv", ""), re.MULTILINE)
    lines = [*documented, *(f"score {each}" for each in cases.SCORES)]
    scores = {line: observing.outcome(line) for line in lines}
    reports = {line: seen["json"] for line, seen in scores.items() if "json" in seen}
    rendered = [line for line in reports if line in documented or "--" not in line]
    shards = {
        " + ".join(each): [observing.outcome(f"score {part}")["json"] for part in each]
        for each in cases.SHARDS
    }
    verdicts = dict(re.findall(r"^\| `([^`]+)` \|.*\| (proved|bounded|refuted) \|", pages, re.M))
    recording = {
        "commit": commit,
        "files": files,
        "prelude": cases.PRELUDE,
        "scores": scores,
        "corpora": {
            f"score {each}": observing.without_text(observing.outcome(f"score {each}"))
            for each in cases.CORPORA
        },
        "merges": {
            name: {"shards": saved, "merged": observing.merged(saved)}
            for name, saved in shards.items()
        },
        "csv": {line: observing.csv_cells(reports[line]) for line in rendered},
        "calls": {each: observing.value_of(each, cases.PRELUDE) for each in cases.CALLS},
        "flags": observing.flags(),
        "names": _names(observing, [id for id in verdicts if verdicts[id] == "refuted"]),
        "claims": list(verdicts),
        "verdicts": {line: observing.shape(observing.outcome(line)) for line in cases.VERDICTS},
        "counterexamples": _counterexamples(observing),
    }
    packed = lzma.compress(json.dumps(recording).encode(), preset=9)
    (HERE / "releases" / f"{version('roughcut')}.json.xz").write_bytes(packed)


def _pages():
    return sorted(Path("docs").rglob("*.md"))


def _names(observing, refuted):
    modules = {name: names or _own_names(name) for name, names in cases.MODULES.items()}
    for path in (path for package in PACKAGES for path in sorted(Path(package).rglob("*.py"))):
        if re.search(r"^__all__ =", path.read_text("utf-8"), re.MULTILINE):
            name = ".".join(path.with_suffix("").parts[1:]).removesuffix(".__init__")
            modules[name] = list(import_module(name).__all__)
    snippets = observing.invoke(f"explain {' '.join(refuted)}").stdout
    for name, names in re.findall(r"^ *from (roughcut\S+) import (.*)", snippets, re.MULTILINE):
        modules.setdefault(name, []).extend(each.split()[0] for each in names.split(", "))
    found = {
        module: {name: observing.interface(getattr(import_module(module), name)) for name in names}
        for module, names in modules.items()
    }
    found |= {module: {name: {} for name in modules[module]} for module in cases.NAMES_ONLY}
    for function, keywords in cases.OPTIONS.items():
        module, name = function.split(":")
        parameters = found[module][name]["parameters"]
        if parameters[-1]["kind"] == "VAR_KEYWORD":
            option = {"kind": "KEYWORD_ONLY", "required": False}
            parameters[-1:] = [{"name": each} | option for each in keywords.split()]
    return found


def _own_names(module):
    """The public names that a module defines, as opposed to those that it imports."""
    tree = ast.parse(Path(import_module(module).__file__).read_text("utf-8"))
    imported = {
        alias.asname or alias.name
        for node in tree.body
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    return [name for name in vars(import_module(module)) if name[0] != "_" and name not in imported]


def _counterexamples(observing):
    line = "check needle.py:wrong_at_one_size --against minerr --budget 300"
    assert observing.outcome(line)["json"]["counterexample"]["size"] == 7919
    again = f"{line} --max-tokens 2 --max-segments 0"
    found = observing.outcome(again)["json"]["counterexample"]
    kept = {key: found[key] for key in ("size", "reference", "prediction", "found_by")}
    return {again: {"files": observing.gathered(".roughcut"), "counterexample": kept}}


if __name__ == "__main__":
    main(*sys.argv[1:])
