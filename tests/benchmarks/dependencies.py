"""`roughcut score` beside `udeval`, whole process: python tests/benchmarks/dependencies.py

It needs the `benchmarks` extra, and ROUGHCUT_CORPORA set to the folder of public corpora.
"""

import json
import os
import subprocess
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

ROUNDS = 5
PROGRAMS = Path(sys.executable).parent


def run(command):
    """The output, the CPU time in seconds and the peak memory in megabytes."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        printed = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"{command[0]} failed")
    return printed, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def require_same_counts(ours, theirs):
    rows = ([cell.strip() for cell in line.split("|")] for line in theirs.splitlines())
    official = {row[0].lower(): row[1:4] for row in rows}
    for name, layer in json.loads(ours)["layers"].items():
        counts = layer["tp"], layer["tp"] + layer["fn"], layer["tp"] + layer["fp"]
        if list(map(str, counts)) != official[name]:
            sys.exit(f"{name}: roughcut counts {counts}, udeval {official[name]}")


def main():
    files = sorted((Path(os.environ["ROUGHCUT_CORPORA"]) / "ud-czech-pud").glob("*.conllu"))
    print(f"udtools {version('udtools')}\n")
    print("| Copies | roughcut | udeval | Ratio of times |\n|---|---|---|---|")
    for copies in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder) / each.name for each in files]
            for path, original in zip(paths, files, strict=True):
                path.write_bytes(original.read_bytes() * copies)
            commands = (
                [PROGRAMS / "roughcut", "score", *paths, "--json"],
                [PROGRAMS / "udeval", *paths, "--counts"],
            )
            rounds = [[run(command) for command in commands] for _ in range(ROUNDS)]
        ours, theirs = (min(runs, key=lambda each: each[1]) for runs in zip(*rounds, strict=True))
        require_same_counts(ours[0], theirs[0])
        cells = [f"{seconds:.2f} s, {memory:.0f} MB" for _, seconds, memory in (ours, theirs)]
        print(f"| {copies} | {' | '.join(cells)} | {ours[1] / theirs[1]:.2f} |", flush=True)


if __name__ == "__main__":
    main()
