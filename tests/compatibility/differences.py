"""Where today's behaviour departs from a release's. Additions are no departure."""

import json
import lzma
import math
import re
import reprlib
import tomllib
from fnmatch import fnmatchcase
from pathlib import Path

from observing import WORDING, location

HERE = Path(__file__).parent
RELEASES = {
    path.name.removesuffix(".json.xz"): json.loads(lzma.decompress(path.read_bytes()))
    for path in sorted((HERE / "releases").glob("*.json.xz"))
}
assert RELEASES, "no release is recorded"
CORRECTIONS = tomllib.loads((HERE / "corrections.toml").read_text("utf-8")).get("correction", [])

_VERSION = re.compile(r"^roughcut:[^|]+")
_POSITIONAL = ("POSITIONAL_ONLY", "POSITIONAL_OR_KEYWORD")
_NAMED = ("POSITIONAL_OR_KEYWORD", "KEYWORD_ONLY")


def cases(part):
    """The release, the name and the recording of each case in one part of the recordings."""
    return [(name, *case) for name, release in RELEASES.items() for case in release[part].items()]


def assert_kept(case, recorded, now):
    __tracebackhide__ = True
    excused = [each["path"] for each in CORRECTIONS if fnmatchcase(case, each["case"])]
    lines = [
        f"  {path}: {change}"
        for path, change in differences(recorded, now, "")
        if not any(fnmatchcase(path, pattern) for pattern in excused)
    ]
    if lines:
        raise AssertionError("\n".join([f"{case}: {len(lines)} changed", *lines[:15]]))


def differences(old, new, path):
    """The path of each value that was lost or changed, such as `json.layers.spans.tp`."""
    key = path.rpartition(".")[2]
    if isinstance(old, dict) and isinstance(new, dict):
        for name, value in old.items():
            below = f"{path}.{name}".removeprefix(".")
            if name in new:
                yield from differences(value, new[name], below)
            else:
                yield below, f"was {reprlib.repr(value)}, is missing"
    elif isinstance(old, list) and isinstance(new, list):
        if key == "parameters":
            yield from _broken_calls(old, new, path)
            return
        if key == "skipped":
            old, new = (list(map(location, side)) for side in (old, new))
        if len(old) != len(new):
            yield path, f"had {len(old)} items, has {len(new)}: {old!s:.300} -> {new!s:.300}"
            return
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from differences(*pair, f"{path}.{index}")
    elif key not in WORDING and not _is_same(old, new):
        yield path, f"was {old!r:.300}, is {new!r:.300}"


def _is_same(old, new):
    if type(old) is not type(new):
        return False
    if isinstance(old, float):
        return math.isclose(old, new, rel_tol=1e-12)
    if isinstance(old, str):
        return _VERSION.sub("", old) == _VERSION.sub("", new)
    return old == new


def _broken_calls(old, new, path):
    """Each parameter through which a call that worked would now fail or mean something else."""
    kinds, named = [each["kind"] for each in new], {each["name"]: each for each in new}
    kept = set()
    for position, was in enumerate(old):
        name, kind = was["name"], was["kind"]
        if kind.startswith("VAR"):
            if kind not in kinds:
                yield f"{path}.{name}", "is missing"
            continue
        now = new[position] if kind in _POSITIONAL and position < len(new) else named.get(name)
        if now is None:
            if kind != "KEYWORD_ONLY" or "VAR_KEYWORD" not in kinds:
                yield f"{path}.{name}", "is missing"
            continue
        kept.add(now["name"])
        if (
            (kind in _POSITIONAL and now["kind"] not in _POSITIONAL)
            or (kind in _NAMED and (now["kind"] not in _NAMED or now["name"] != name))
            or now["required"] > was["required"]
            or ("default" in was and now.get("default", was["default"]) != was["default"])
        ):
            yield f"{path}.{name}", f"was {was}, is {now}"
    for now in new:
        if now["required"] and not now["kind"].startswith("VAR") and now["name"] not in kept:
            yield f"{path}.{now['name']}", "is new, and has no default"
