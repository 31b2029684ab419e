"""The recordings of the releases, and where today departs from one. Additions are no departure."""

import json
import lzma
import math
import reprlib
import shlex
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

import pytest
from click.testing import CliRunner

from roughcut_proofs.cli import main

HERE = Path(__file__).parent
RELEASES = {
    path.name.removesuffix(".json.xz"): json.loads(lzma.decompress(path.read_bytes()))
    for path in sorted((HERE / "releases").glob("*.json.xz"))
}
assert RELEASES, "no release is recorded"
CORRECTIONS = tomllib.loads((HERE / "corrections.toml").read_text("utf-8")).get("correction", [])


def each_of(part):
    """Runs a test on the name and the recording of each case in one part of the recordings."""
    cases = [(name, *case) for name, release in RELEASES.items() for case in release[part].items()]
    ids = [f"{release} {case}" for release, case, _ in cases]
    return pytest.mark.parametrize(("release", "case", "recorded"), cases, ids=ids)


def lay_out(release, folder):
    """Write the release's examples, and the files that it saved."""
    for name, content in RELEASES[release]["files"].items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode("latin-1"))


def invoke(line):
    return CliRunner().invoke(main, shlex.split(line), catch_exceptions=False)


def assert_kept(case, departures):
    """`departures` has a path and a description of each."""
    __tracebackhide__ = True
    excused = [each["path"] for each in CORRECTIONS if fnmatchcase(case, each["case"])]
    lines = [
        f"  {path}: {change}"
        for path, change in departures
        if not any(fnmatchcase(path, pattern) for pattern in excused)
    ]
    if lines:
        raise AssertionError("\n".join([f"{case}: {len(lines)} changed", *lines[:40]]))


def differences(old, new, path=""):
    """The path of each value that was lost or changed, such as `layers.spans.tp`."""
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if isinstance(old, dict) and isinstance(new, dict):
        for key, value in old.items():
            below = f"{path}.{key}".removeprefix(".")
            if key in new:
                yield from differences(value, new[key], below)
            else:
                yield below, f"was {reprlib.repr(value)}, is missing"
    elif type(old) is not type(new) or not (
        math.isclose(old, new, rel_tol=1e-12) if isinstance(old, float) else old == new
    ):
        yield path, f"was {old!r:.300}, is {new!r:.300}"
