"""How the benchmarks measure a whole process: its CPU time and its peak memory. Unix only."""

import os
import subprocess
import sys
import tempfile
from typing import NamedTuple


class Run(NamedTuple):
    seconds: float
    mebibytes: float
    output: str


def roughcut(*arguments):
    return [sys.executable, "-c", "from roughcut_proofs.cli import run; run()", *arguments]


def best_of(*commands, rounds=3):
    """Each command's quickest run. Taking turns spreads a busy spell over all of them."""
    with tempfile.TemporaryDirectory() as cache:
        # An installed package is compiled already; here the first round sees to that.
        environment = os.environ | {"PYTHONPYCACHEPREFIX": cache, "PYTHONDONTWRITEBYTECODE": ""}
        runs = [[_run(command, environment) for command in commands] for _ in range(rounds)]
    return [min(each) for each in zip(*runs, strict=True)]


def write_repeated(path, times, folder):
    """A file of sentences, with its own line ends, so many times over."""
    content = path.read_bytes().rstrip()
    content += b"\r\n\r\n" if b"\r" in content else b"\n\n"
    copy = folder / f"{times}-{path.name}"
    with copy.open("wb") as file:
        file.writelines([content] * times)
    return copy


def _run(command, environment):
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=environment, text=True, **pipes) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{command} failed"
    kibibytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Run(usage.ru_utime + usage.ru_stime, kibibytes / 1024, output)
