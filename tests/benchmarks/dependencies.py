"""`roughcut score` beside `udeval`, whole process: python tests/benchmarks/dependencies.py

It needs the `benchmarks` extra, and ROUGHCUT_CORPORA set to the folder of public corpora.
"""

import json
import os
import sys
import tempfile
from importlib.metadata import version
from pathlib import Path

from processes import best_of, roughcut, write_repeated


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
    print("| Copies | roughcut | udeval | Speed against udeval |\n|---|---|---|---|")
    for copies in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            paths = [write_repeated(each, copies, Path(folder)) for each in files]
            ours, theirs = best_of(
                roughcut("score", *paths, "--json"),
                [Path(sys.executable).with_name("udeval"), *paths, "--counts"],
                rounds=5,
            )
        require_same_counts(ours.output, theirs.output)
        cells = [f"{run.seconds:.2f} s, {run.mebibytes:.0f} MiB" for run in (ours, theirs)]
        ratio = theirs.seconds / ours.seconds
        print(f"| {copies} | {' | '.join(cells)} | {ratio:.2f} |", flush=True)


if __name__ == "__main__":
    main()
