"""How the benchmarks measure a whole process: its CPU time and its peak memory. Unix only."""

import atexit
import os
import shutil
import subprocess
import sys
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    output: str


def roughcut(*arguments):
    return [sys.executable, "-c", "from roughcut_proofs.cli import run; run()", *arguments]


def best_of(*commands, rounds=3):
    """Each command's quickest run. Taking turns spreads a busy spell over all of them."""
    runs = [[_run(command) for command in commands] for _ in range(rounds)]
    return [min(each) for each in zip(*runs, strict=True)]


def write_repeated(path, times, folder):
    """A file of sentences, with its own line ends, so many times over."""
    content = path.read_bytes().rstrip()
    content += b"\r\n\r\n" if b"\r" in content else b"\n\n"
    copy = folder / f"{times}-{path.name}"
    with copy.open("wb") as file:
        file.writelines([content] * times)
    return copy


@cache
def _environment():
    """An installed package is compiled already. Here a first run of the scorer sees to that."""
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder)
    environment = os.environ | {"PYTHONPYCACHEPREFIX": folder, "PYTHONDONTWRITEBYTECODE": ""}
    example = Path(__file__).parents[1] / "examples" / "arguments.conll"
    subprocess.run(
        roughcut("score", example, "--bootstrap", "1"), env=environment, capture_output=True
    )
    return environment


def _run(command):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=_environment(), text=True, **pipes) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{command} failed"
    kibibytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Run(usage.ru_utime + usage.ru_stime, kibibytes / 1024, output)
