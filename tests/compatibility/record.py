"""Record a release's promises: `python tests/compatibility/record.py COMMIT`.

They are what its user docs show, and the files that it writes. Both go to `releases/`.
"""

import doctest
import inspect
import json
import lzma
import os
import re
import shlex
import subprocess
import sys
import tempfile
import tomllib
from importlib import import_module
from pathlib import Path
from types import FunctionType, MethodType

FOR_DEVELOPERS = ("developing.md", "extending.md")
SAVED_WITH = ["", "--beta 2 --distance f1 --bootstrap 40", "--align", "--semeval", "--boundaries"]
NEEDLE = """
from roughcut.sweeps import minerr_sweep


def wrong_at_one_size(reference, prediction):
    if reference[-1] == 7919:
        return -1
    return minerr_sweep(reference, prediction)
"""
"""Sampling is most unlikely to find its bug, so a later run needs the saved counterexample."""


def main(commit):
    here = Path(__file__).resolve().parent
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=here.parents[1])
        subprocess.run(["tar", "x"], input=archive, cwd=folder, check=True)
        os.chdir(folder)
        install()
        recording = documented() | stored()
        os.chdir(here)
    packed = lzma.compress(json.dumps(recording).encode(), preset=9)
    (here / "releases" / f"{commit}.json.xz").write_bytes(packed)


def install():
    """Have `roughcut` below run this folder's code, and sign with this folder's version."""
    version = tomllib.loads(Path("pyproject.toml").read_text("utf-8"))["project"]["version"]
    (metadata := Path(f"impl/roughcut-{version}.dist-info")).mkdir()
    (metadata / "METADATA").write_text(f"Name: roughcut\nVersion: {version}\n", "utf-8")
    packages = [str(Path(name).resolve()) for name in ("spec", "impl", "proofs")]
    os.environ["PYTHONPATH"] = os.pathsep.join(packages)
    sys.path[:0] = packages
    if Path("docs/generate.py").exists():
        subprocess.run([sys.executable, "docs/generate.py"], check=True)


def roughcut(line):
    program = [sys.executable, "-c", "from roughcut_proofs.cli import main; main()"]
    return subprocess.run([*program, *shlex.split(line)], capture_output=True, text=True)


def user_pages():
    paths = [Path("README.md"), *sorted(Path("docs").rglob("*.md")), *Path("build").rglob("*.md")]
    return {each: each.read_text("utf-8") for each in paths if each.name not in FOR_DEVELOPERS}


def documented():
    pages = user_pages()
    text = "\n".join(pages.values())
    commands = re.findall(r"^  (\w+)  ", roughcut("--help").stdout, re.M)
    return {
        "names": names(pages),
        "flags": {
            name: re.findall(r"(?:^  |^  -\w, )(--[\w-]+)", roughcut(f"{name} --help").stdout, re.M)
            for name in commands
        },
        "commands": list(dict.fromkeys(re.findall(r"^\$ roughcut (.*)", text, re.M))),
        "claims": re.findall(r"^\| `([^`]+)` \|.*\| (?:proved|bounded|refuted) \|", text, re.M),
        "programs": {
            path.as_posix(): [each.source for each in examples if not each.exc_msg]
            for path, page in pages.items()
            if (examples := doctest.DocTestParser().get_examples(page))
            and path.stem != "training"
            and path.parent.name != "api"
        },
    }


def names(pages):
    """`module:name`, with its parameters where a page gives them."""
    examples = [path.read_text("utf-8") for path in Path("tests/examples").glob("*.py")]
    found = {}
    for text in [*pages.values(), *examples]:
        for module, listed in re.findall(r"from (roughcut\S*) import ([\w, ]+)$", text, re.M):
            found |= dict.fromkeys(f"{module}:{name.strip()}" for name in listed.split(","))
    for path, page in pages.items():
        if path.parent.name == "api" and path.stem != "index":
            found |= public_names(path.stem)
        for section in re.split(r"^## ", page, flags=re.M)[1:] if path.stem == "lemmas" else ():
            module, lemmas = section.split("`")[1], re.findall(r"^\*\*`(\w+)\(", section, re.M)
            found |= dict.fromkeys(f"{module}:{name}" for name in lemmas)
        forms = re.findall(r"^\| `(\w+)` \| `(\w+)\((report.*?)\)`", page, re.M)
        for module, name, call in forms if path.stem == "output" else ():
            found[f"roughcut.output.{module}:{name}"] = call
        for row in re.findall(r"`roughcut_proofs.inputs`:\n\n(.*?)\n\n", page, re.S):
            kinds = re.findall(r"(?:^\||,) `([A-Z]\w+)`", row, re.M)
            found |= dict.fromkeys(f"roughcut_proofs.inputs:{name}" for name in kinds)
    return {name: call for name, call in found.items() if not name.startswith("roughcut.training")}


def public_names(module):
    """What the reference of the API lists."""
    found = {}
    for name in import_module(module).__all__:
        value = getattr(import_module(module), name)
        found[f"{module}:{name}"] = parameters(value)
        if inspect.isclass(value) and value.__module__.startswith("roughcut"):
            for key, member in inspect.getmembers(value):
                if key[0] != "_" and isinstance(member, FunctionType | MethodType | property):
                    found[f"{module}:{name}.{key}"] = parameters(member)
    return found


def parameters(function):
    if not inspect.isfunction(function):
        return None
    shown = [
        each.replace(annotation=each.empty, default=each.empty if each.default is each.empty else 0)
        for each in inspect.signature(function).parameters.values()
        if each.name != "self"
    ]
    return str(inspect.Signature(shown))[1:-1]


def stored():
    lines = [each for each in documented()["commands"] if each.startswith("score ")]
    lines = dict.fromkeys(re.sub(r" --csv| --(errors|resolutions) \S+", "", each) for each in lines)
    runs = {
        f"{line} {more}".strip(): roughcut(f"{line} {more} --json")
        for line in lines
        for more in SAVED_WITH
    }
    Path("needle.py").write_text(NEEDLE, "utf-8")
    assert "7919" in roughcut("check needle.py:wrong_at_one_size --against minerr").stdout
    roughcut("certify bundle approximation-sandwich minerr-symmetric").check_returncode()
    folders = ["tests/examples", ".roughcut", "bundle"]
    paths = [Path("needle.py"), *(path for each in folders for path in Path(each).rglob("*"))]
    return {
        "reports": {line: json.loads(run.stdout) for line, run in runs.items() if run.stdout},
        "files": {
            path.as_posix(): path.read_bytes().decode("latin-1")
            for path in sorted(paths)
            if path.is_file() and "__pycache__" not in path.parts
        },
    }


if __name__ == "__main__":
    main(*sys.argv[1:])
